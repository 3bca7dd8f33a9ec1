// For teaching from a projector: a button for the full screen, and the keys that a clicker sends.

import { element } from "./effects.js";

const FORWARD = ["ArrowRight", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];

/** A clicker turns pages and asks for the answer. It never answers or bets for the class. */
function buttonFor(root, key) {
  const usable = (selector) => root.querySelector(`.s8-main ${selector}:not([aria-disabled])`);
  if (BACK.includes(key)) return usable("[value='-1']") ?? usable("[data-key=back]");
  const onward = usable(
    ".s8-primary:is([data-do=turn], [data-do=beat], [data-do=next], [data-do=step])",
  );
  return onward ?? usable(":is([data-do=hint], [data-do=tell][value=open])");
}

export function readyToProject(root) {
  const isFull = () => document.fullscreenElement === root;
  const button = element("button", { type: "button", className: "s8-full-screen" }, "Full screen");
  button.onclick = (event) => {
    event.stopPropagation();
    if (isFull()) document.exitFullscreen();
    else root.requestFullscreen();
  };
  if (document.fullscreenEnabled) root.append(button);
  root.addEventListener("fullscreenchange", () => {
    button.textContent = isFull() ? "Leave full screen" : "Full screen";
  });
  root.tabIndex = -1; // so that a click on the felt sends the keys here
  root.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isOurs = [...FORWARD, ...BACK].includes(key) && !(altKey || ctrlKey || metaKey);
    const hasPages = root.querySelector(".s8-main :is([data-do=turn], [data-do=beat])");
    if (!isOurs || !(isFull() || hasPages) || target.matches("input, textarea, select")) return;
    event.preventDefault();
    if (!root.hasAttribute("aria-busy")) buttonFor(root, key)?.click();
    root.focus({ preventScroll: true });
  });
}
