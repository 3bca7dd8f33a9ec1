// Keeps the page steady across an update: what the reader is touching stays where it is, what
// they need next comes into view, and chips are seen to travel.

import { identity } from "./morph.js";

const SLIVER = 3; // pixels that may be hidden before it is worth moving the page

const HEADER = 50;
const DOUBLE_TAP_MS = 400;
const CONTROLS = "a, button, summary, label";
// A second tap lands a little way from the first, and a touch screen moves it on to a nearby link.
const ACROSS = [-48, -24, 0, 24, 48];
const DOWN = [-48, -32, -16, 0, 16, 32, 48];
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function scroller(node) {
  for (let box = node.parentElement; box && box !== document.body; box = box.parentElement) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY);
    if (scrolls && box.scrollHeight > box.clientHeight && !box.closest(".stud8-widget")) return box;
  }
  return document.scrollingElement;
}

/** Call before an update. Call what it returns afterwards, to put `node` back where it was. */
export function hold(node) {
  const top = node?.isConnected ? node.getBoundingClientRect().top : null;
  return () => {
    if (top === null || !node.isConnected || !node.getClientRects().length) return;
    const moved = node.getBoundingClientRect().top - top;
    if (Math.abs(moved) >= 1) scroller(node).scrollBy({ top: moved, behavior: "instant" });
  };
}

/** Each element that asks to be seen, by what it is showing: its `data-show`, or else its text. */
export function shown(body) {
  const nodes = [...body.querySelectorAll("[data-show]")];
  return new Map(nodes.map((node) => [node, node.dataset.show || node.textContent]));
}

/** True if both ends of it are on the screen, and under no header or dock. */
function isInView(node) {
  const { top, bottom, left, width } = node.getBoundingClientRect();
  const ends = [top + SLIVER, bottom - SLIVER];
  return ends.every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
}

/** Scroll as little as will show them all. If they do not all fit, the first is shown. One that's
 * taller than the screen is shown from its prompt, or else up from its buttons. */
export function reveal(nodes) {
  for (const node of nodes.toReversed()) {
    const end = node.querySelector(".s8-title") ? "start" : "end";
    const isTall = node.matches(".s8-question") && node.offsetHeight > innerHeight - HEADER;
    if (!isInView(node))
      node.scrollIntoView({ block: isTall ? end : "nearest", behavior: "instant" });
  }
}

/** With the control that was held now gone, a widget that has shrunk may have left the screen. */
export function keepInSight(root) {
  const { top, bottom } = root.getBoundingClientRect();
  const isLost = bottom < innerHeight / 4 || top > (innerHeight * 3) / 4;
  if (isLost) root.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Scroll to whatever follows a widget, in the page. */
export function goOnFrom(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  let node = root.closest(".cell") ?? root;
  do {
    while (!node.nextElementSibling && node.parentElement) node = node.parentElement;
    node = node.nextElementSibling;
  } while (node && !node.offsetHeight);
  if (!node) return;
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "start", behavior: "instant" });
}

const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest(CONTROLS);

export function controlsNear({ clientX: x, clientY: y }) {
  const found = ACROSS.flatMap((across) => DOWN.map((down) => controlAt(x + across, y + down)));
  return [...new Set(found.filter(Boolean))];
}

/** Do this once the next frame has been painted, or sooner if a finger comes down or lifts. */
function beforeTheNextTap(work) {
  const done = new AbortController();
  const now = () => {
    if (!done.signal.aborted) work();
    done.abort();
  };
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, now, { capture: true, signal: done.signal });
  }
  requestAnimationFrame(() => requestAnimationFrame(now));
}

/** Call at a click, and call what it returns after each change. Any control within reach of the
 * finger that wasn't so `before` sits out the rest of the double tap. If the one that was tapped
 * has gone, or is marked `data-once`, all those within reach do. Looking for them is slow, so the
 * change is painted first. */
export function guardAgainstDoubleTap(click, before) {
  const tapped = click.target.closest(CONTROLS);
  if (!tapped || !click.detail) return () => {}; // a key has no place on the screen
  const was = identity(tapped);
  const until = performance.now() + DOUBLE_TAP_MS;
  const guard = () => {
    const left = until - performance.now();
    if (left <= 0) return;
    const [near, under] = [controlsNear(click), controlAt(click.clientX, click.clientY)];
    const isSame = (node) => identity(node) === was && !("once" in node.dataset);
    const isStillThere = under ? isSame(under) : near.some(isSame);
    for (const node of near) {
      const isKnown = isStillThere && (isSame(node) || before.includes(node));
      if (!isKnown) node.animate({ pointerEvents: ["none", "none"] }, left);
    }
  };
  return () => beforeTheNextTap(guard);
}

/** Call before an update. Afterwards, each new `data-from` flies in from that `data-token`, and
 * each `data-to` that has gone from a seat flies off to its own. */
export function travel(body) {
  if (calm()) return () => {};
  const all = (name) => [...body.querySelectorAll(`[data-${name}]`)];
  const frame = () => body.getBoundingClientRect();
  const box = (node) => {
    const [{ x, y, width, height }, origin] = [node.getBoundingClientRect(), frame()];
    return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y };
  };
  const places = new Map(all("token").map((node) => [node.dataset.token, box(node)]));
  const old = new Set(all("from"));
  const seated = [...body.querySelectorAll(".s8-place [data-to]")];
  const leaving = seated.map((node) => [node, box(node), node.closest(".s8-place")]);
  const path = (from, to) => `${from.x - to.x}px ${from.y - to.y}px`;
  const timing = { duration: 380, easing: "ease-out", fill: "backwards" };
  // Everything is measured before anything moves, or the page would be laid out for each flight.
  return () => {
    const gone = leaving.filter(
      ([node, , seat]) => !node.isConnected && places.has(node.dataset.to) && seat.isConnected,
    );
    const arrivals = all("from").filter((node) => !old.has(node) && places.has(node.dataset.from));
    for (const [node, , seat] of gone) {
      Object.assign(node, { inert: true, style: "position: absolute; inset: 0 auto auto 0" });
      seat.parentElement.append(node);
    }
    const boxes = new Map([...arrivals, ...gone.map(([node]) => node)].map((n) => [n, box(n)]));
    arrivals.forEach((node, index) => {
      const start = path(places.get(node.dataset.from), boxes.get(node));
      const delay = (240 * index) / arrivals.length;
      node.animate({ translate: [start, "0 0"], opacity: [0, 1, 1] }, { ...timing, delay });
    });
    for (const [node, from] of gone) {
      const translate = [from, places.get(node.dataset.to)].map((to) => path(to, boxes.get(node)));
      node.animate({ translate, opacity: [1, 1, 0] }, timing).onfinish = () => node.remove();
    }
  };
}

/** Dragging on a `data-drag` element sets the slider inside it. A finger must be on its grip. */
export function drag(event) {
  const column = event.target.closest("[data-drag]");
  const slider = column?.querySelector("input:enabled");
  if (!slider || (event.pointerType === "touch" && !event.target.matches(".s8-grip"))) return;
  const follow = ({ clientY }) => {
    const { bottom, height } = column.getBoundingClientRect();
    const before = slider.value;
    slider.value = (slider.max * (bottom - clientY)) / height;
    if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  column.setPointerCapture(event.pointerId);
  column.onpointermove = follow;
  column.onlostpointercapture = () => {
    column.onpointermove = null;
  };
  follow(event);
}
