// What the page has to say about Python's download. It goes in the top bar, so it covers nothing.

import { element } from "./effects.js";

function line() {
  const found = document.querySelector(".s8-loading-line");
  if (found) return found;
  const made = element("p", { className: "s8-loading-line", role: "status" });
  document.querySelector("article").prepend(made); // a course can have a theme without our bar
  return made;
}

/** With no words, it goes away. A screen reader is spared the percentage, which keeps changing. */
export function showNotice(words, { fraction, retry } = {}) {
  const notice = line();
  if (notice.firstChild?.data !== words) notice.replaceChildren(...(words ? [words] : []));
  for (const old of [...notice.children]) if (!(retry && old.matches("button"))) old.remove();
  if (retry && !notice.lastElementChild) {
    notice.append(element("button", { type: "button", onclick: retry }, "Try again"));
  } else if (words && fraction !== undefined) {
    const percent = Math.min(Math.floor(100 * fraction), 99);
    notice.append(element("b", { ariaHidden: "true" }, `${percent}%`));
  }
}
