// Between two questions there's prose to read, and often no button in sight. Then this bar is the
// way on: it turns the page, and stops where the next widget begins.

import { element } from "./effects.js";

const [SLACK, BAR] = [8, 56]; // pixels

const header = () => Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

/** Each widget, as far as its main buttons, and the link that ends the chapter. */
function stops() {
  const nodes = document.querySelectorAll(".stud8-widget:not(.s8-cell-output *), .s8-next");
  return [...nodes].map((node) => ({
    node,
    top: node.getBoundingClientRect().top,
    bottom: (node.querySelector(".s8-question") ?? node).getBoundingClientRect().bottom,
  }));
}

/** One that's whole on the screen has buttons of its own, and so has one that fills it. */
function isAtHand({ top, bottom }) {
  const [startsAbove, endsBelow] = [top < header() + SLACK, bottom > innerHeight];
  return startsAbove ? bottom > header() + innerHeight / 4 : !endsBelow;
}

const nextStop = () => stops().find(({ top }) => top > header() + SLACK);

export function offerTheWayOn() {
  const button = element("button", { type: "button", className: "s8-primary" }, "Read on ↓");
  const bar = element("div", { className: "s8 s8-onward", hidden: true }, button);
  const show = () => {
    const next = nextStop();
    bar.hidden = !next || next.top < innerHeight - BAR - SLACK || stops().some(isAtHand);
  };
  // It stops short of the next widget, so as not to cover it, and then brings all of it up.
  button.onclick = () => {
    const { node, top } = nextStop();
    const [page, left] = [0.85 * (innerHeight - header() - BAR), top - (innerHeight - BAR)];
    if (left < BAR) node.scrollIntoView({ behavior: "instant" });
    else scrollBy({ top: Math.min(page, left), behavior: "instant" });
    show();
  };
  for (const type of ["scroll", "resize"]) addEventListener(type, show, { passive: true });
  document.querySelector("article").append(bar);
  new ResizeObserver(show).observe(bar.parentElement);
}
