// Where the reader has got to: the bar, ticks on the path, and the way back to the next question.

import { element } from "./effects.js";
import { offerWhatIsNext } from "./home.js";
import { BOOK, pageName } from "./keeping.js";
import { offerTheWayOn } from "./onward.js";
import { Shelf } from "./storage.js";

const shelf = new Shelf(BOOK);
const here = pageName(location);
const all = (selector) => [...document.querySelectorAll(selector)];
const isDone = (link) => Boolean(shelf.get(`done/${pageName(link)}`));
const isTool = () => all("[data-storage]").length > 0;
const questions = () => (isTool() ? [] : all("[data-asks]:not(.s8-cell-output *)"));
const undone = () => questions().filter((root) => !root.hasAttribute("data-done"));
const front = () => document.querySelector(".s8-front");

function tick() {
  for (const link of all(".bd-docs-nav a.reference.internal, .s8-front ~ section ol a")) {
    link.querySelector(".s8-tick")?.remove();
    const look = { className: "s8-tick", role: "img", ariaLabel: "finished" };
    if (isDone(link)) link.append(element("span", look, "✓"));
  }
}

/** The prose that leads up to the next question comes first, so it starts from there. */
function goToTheTeaching() {
  let node = undone()[0]?.closest(".cell");
  const isPast = (one) => !one || one.querySelector("[data-done]");
  while (node && !isPast(node.previousElementSibling)) node = node.previousElementSibling;
  node?.scrollIntoView({ behavior: "instant" });
}

const goToTheNextQuestion = () => undone()[0]?.scrollIntoView({ behavior: "instant" });

function showThisPage() {
  const [count, left] = [questions().length, undone().length];
  const bar = document.querySelector(".s8-progress");
  if (!count || !bar) return;
  Object.assign(bar, { max: count, value: count - left, hidden: false });
  const ending = all(".s8-next").at(-1);
  if (!ending || front()) return;
  const words = left === 1 ? "1 question" : `${left} questions`;
  const back = element("button", { type: "button", onclick: goToTheNextQuestion }, "Go back to it");
  if (left > 1) back.textContent = "Go back to them";
  const note = element("p", { className: "s8-left-undone" });
  note.append(...(left ? [`You have ${words} left here. `, back] : ["✓ You've done them all."]));
  document.querySelector(".s8-left-undone")?.remove();
  ending.before(note);
}

function show() {
  tick();
  if (front()) offerWhatIsNext(shelf, isDone);
}

export function showProgress() {
  if (questions().length && !front()) {
    shelf.put({ place: JSON.stringify({ version: 1, page: here }) }, true);
    offerTheWayOn();
  }
  show();
  showThisPage();
  shelf.watch(["done/", "place", "check", "reviews"], show, show);
  if (location.hash !== "#continue") return;
  history.replaceState(null, "", location.pathname);
  if (undone().length < questions().length) goToTheTeaching();
}

/** A chapter is finished once each of its questions has been answered, rightly or not. */
export function noteProgress() {
  showThisPage();
  if (!questions().length || undone().length || shelf.get(`done/${here}`)) return;
  shelf.put({ [`done/${here}`]: JSON.stringify({ version: 1 }) });
  show();
}
