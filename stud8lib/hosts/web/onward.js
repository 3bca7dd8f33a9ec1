// Between two questions there's prose to read, and often no button in sight. Then this bar is the
// way on: it turns the page, and stops where the next widget begins.

import { element } from "./effects.js";

const [SLACK, BAR] = [8, 56]; // pixels

const header = () => Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

/** To measure anything inside a distant output, the browser would have to lay it out. */
const box = (node) => (node.closest("[data-distant]") ?? node).getBoundingClientRect();

/** Each widget, as far as its main buttons, and the link that ends the chapter. */
function stops() {
  const nodes = document.querySelectorAll(".stud8-widget:not(.s8-cell-output *), .s8-next");
  return [...nodes].map((node) => ({
    node,
    top: box(node).top,
    bottom: box(node.querySelector(".s8-question") ?? node).bottom,
  }));
}

/** One that's whole on the screen has buttons of its own, and so has one that fills it. */
function isAtHand({ top, bottom }) {
  const [startsAbove, endsBelow] = [top < header() + SLACK, bottom > innerHeight];
  return startsAbove ? bottom > header() + innerHeight / 4 : !endsBelow;
}

const isAhead = ({ top }) => top > header() + SLACK;

export function offerTheWayOn() {
  let inUse = null; // the widget that the reader has last touched
  const button = element("button", { type: "button", className: "s8-primary" }, "Read on ↓");
  const bar = element("div", { className: "s8 s8-onward", hidden: true }, button);
  const show = () => {
    const all = stops();
    const next = all.find(isAhead);
    const isInUse = next?.node === inUse && next?.top < innerHeight;
    bar.hidden = !next || isInUse || all.some(isAtHand);
    // Once the next widget is in sight, the button moves up to the top bar so as not to cover it.
    const isAloft = !bar.hidden && next.top < innerHeight - BAR - SLACK;
    bar.classList.toggle("s8-aloft", isAloft);
    document.querySelector(".s8-where")?.classList.toggle("s8-making-way", isAloft);
  };
  // It stops just short of the next widget, and the next tap brings all of that up.
  button.onclick = () => {
    const { node, top } = stops().find(isAhead);
    const [page, left] = [0.85 * (innerHeight - header() - BAR), top - (innerHeight - BAR)];
    if (left < BAR) node.scrollIntoView({ behavior: "instant" });
    else scrollBy({ top: Math.min(page, left), behavior: "instant" });
    show();
  };
  addEventListener("click", ({ target }) => {
    inUse = target.closest(".stud8-widget");
    show();
  });
  for (const type of ["scroll", "resize"]) addEventListener(type, show, { passive: true });
  document.querySelector("article").append(bar);
  new ResizeObserver(show).observe(bar.parentElement);
}
