// Keeps the page steady across an update: what the reader is touching stays where it is, what
// they need next comes into view, and chips are seen to travel.

const SLIVER = 3; // pixels that may be hidden before it is worth moving the page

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

/** Scroll as little as will show them all. If they do not all fit, the first is shown. */
export function reveal(nodes) {
  for (const node of nodes.toReversed()) {
    if (!isInView(node)) node.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

/** With the control that was held now gone, a widget that has shrunk may have left the screen. */
export function keepInSight(root) {
  const { top, bottom } = root.getBoundingClientRect();
  const isLost = bottom < innerHeight / 4 || top > (innerHeight * 3) / 4;
  if (isLost) root.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Call before an update. Afterwards, each new `data-from` flies in from that `data-token`. */
export function travel(body) {
  if (calm()) return () => {};
  const tokens = [...body.querySelectorAll("[data-token]")];
  const places = new Map(tokens.map((node) => [node.dataset.token, centre(node, body)]));
  const old = new Set(body.querySelectorAll("[data-from]"));
  return () => {
    for (const node of body.querySelectorAll("[data-from]")) {
      const from = places.get(node.dataset.from);
      if (!from || old.has(node)) continue;
      const to = centre(node, body);
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      node.animate({ translate }, { duration: 320, easing: "ease-out" });
    }
  };
}

function centre(node, body) {
  const [box, frame] = [node.querySelector(".s8-aside") ?? node, body].map((one) =>
    one.getBoundingClientRect(),
  );
  return { x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y };
}

/** A finger anywhere on a `data-drag` element sets the slider inside it, from bottom to top. */
export function drag(event) {
  const column = event.target.closest("[data-drag]");
  const slider = column?.querySelector("input:enabled");
  if (!slider) return;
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
