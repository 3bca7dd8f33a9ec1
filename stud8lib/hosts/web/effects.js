// What the browser does on a widget's behalf: saving a file, copying, and speaking to the reader.

export function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A message that stays on the screen, wherever the page is scrolled to, until it is closed. */
export function announce(message, ...controls) {
  document.querySelector(".s8-announcement")?.remove();
  const close = element("button", { type: "button" }, "Close");
  const box = element("div", { className: "s8 s8-announcement", role: "alert" });
  box.append(element("p", {}, message), ...controls, close);
  box.onclick = ({ target }) => target.matches("a, button") && box.remove();
  return document.body.appendChild(box);
}

/** A page on plain HTTP has no clipboard API. The old command, or else the reader, copies it. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const area = element("textarea", { value: text, readOnly: true, ariaLabel: "Text to copy" });
    const box = announce("This browser won't copy for you. Copy from here:", area);
    area.focus();
    area.select();
    if (!document.execCommand("copy")) return false;
    box.remove();
    focused.focus({ preventScroll: true });
    return true;
  }
}
