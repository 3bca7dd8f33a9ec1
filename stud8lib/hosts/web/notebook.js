// The notebook's side of a widget: events travel to the kernel as custom messages.

const PIECE_BYTES = 4_000_000;
const KERNEL_PATIENCE_MS = 8000;

/** anywidget loads one file, so the shared modules come as text and are linked here. */
function importShared(sources) {
  const url = (name) => {
    const linked = sources[name].replace(/"\.\/(\w+\.js)"/g, (_, other) => `"${url(other)}"`);
    return URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
  };
  return import(url("widget.js"));
}

async function render({ model, el }) {
  const { Widget } = await importShared(model.get("modules"));
  const pending = new Map();
  const receive = ({ id, reply, fault }) => {
    if (pending.has(id)) pending.get(id)(reply, fault);
    else if (reply) widget.follow(JSON.parse(reply), id === undefined);
  };
  model.on("msg:custom", receive);

  const send = (message, upload = new Uint8Array()) =>
    new Promise((resolve, reject) => {
      const id = Math.random();
      const slow = setTimeout(() => {
        widget.status.textContent =
          "Waiting for the kernel. If it was restarted, choose Run All Cells.";
      }, KERNEL_PATIENCE_MS);
      pending.set(id, (reply, fault) => {
        clearTimeout(slow);
        pending.delete(id);
        if (fault) reject(new Error(fault));
        else resolve(reply);
      });
      const text = new TextEncoder().encode(`${message}\n`);
      const bytes = new Uint8Array(text.length + upload.length);
      bytes.set(text);
      bytes.set(upload, text.length);
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        const piece = bytes.slice(start, start + PIECE_BYTES);
        model.send({ id, last: start + PIECE_BYTES >= bytes.length }, undefined, [piece.buffer]);
      }
    });

  el.classList.add("s8-in-a-notebook");
  el.innerHTML = model.get("first");
  // JupyterLab would take Enter and letters for itself. We leave it only the key that saves.
  el.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    el.toggleAttribute("data-lm-suppress-shortcuts", !((ctrlKey || metaKey) && key === "s"));
  });
  el.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-notebook]");
    if (link) Object.assign(link, { href: link.dataset.notebook, target: "_blank" });
  });
  const widget = new Widget(el.firstElementChild, {
    send,
    canAnswer: () => true,
    book: "notebook",
  });
  widget.notify({ action: "edit" }); // a second view of the same widget starts where the first is
  return () => model.off("msg:custom", receive);
}

export default { render };
