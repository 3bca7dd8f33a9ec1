// Where the reader has got to: the bar, ticks on the path, and the way back to the next question.

import { element } from "./effects.js";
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

/** Practice notes when each review falls due. Whatever has been missed since then is due now. */
function reviewsDue() {
  const { as_of: asOf = 0, due = {} } = shelf.record("reviews");
  const names = new Set(Object.keys(due).filter((name) => due[name] <= Date.now()));
  for (const name of Object.keys(shelf.read(["stud8.practice."]))) {
    const { at, right, topic, mistakes } = shelf.record(name);
    if (at > asOf && right === false) names.add(mistakes?.[0] ?? topic);
  }
  return names.size;
}

/** The first unfinished page of the front page's own list. With no list, it goes by the menu, where
 * some pages have nothing to finish, so it starts from the one that was last open. */
function nextInTheLesson(menu) {
  const listed = all(".s8-front ~ section ol a.reference");
  const last = menu.findIndex((link) => pageName(link) === shelf.record("place").page);
  return (listed.length ? listed : menu.slice(Math.max(last, 0))).find((link) => !isDone(link));
}

/** The front page's one button: the lesson, the players' check, reviews that are due, then Play. */
function offerWhatIsNext() {
  const menu = all(".bd-docs-nav a.reference.internal").slice(1);
  if (!shelf.get("place") && !menu.some(isDone)) return;
  const page = (name) => menu.find((link) => pageName(link).endsWith(`/${name}`));
  const [chapter, check, due] = [nextInTheLesson(menu), shelf.record("check"), reviewsDue()];
  const reviews = due === 1 ? "1 review" : `${due} reviews`;
  const offers = [
    [chapter, `Continue: ${chapter?.textContent}`, "#continue"],
    [!check.out_of && page("exam"), "Take the players' check"],
    [due && page("practice"), "Review what you missed"],
    [page("play-a-hand"), "Play a hand"],
  ];
  const [next, words, fragment = ""] = offers.find(([link]) => link) ?? [];
  if (!next) return;
  const facts = [
    check.out_of && `Players' check: ${check.right} of ${check.out_of}`,
    due && `${reviews} due`,
  ];
  const button = document.querySelector(".s8-next") ?? element("p", { className: "s8-next" });
  if (!button.isConnected) front().after(button);
  button.replaceChildren(
    element("a", { href: next.href.split("#")[0] + fragment }, words),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  );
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
  if (front()) offerWhatIsNext();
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

/** A chapter is finished once each of its questions has been answered. */
export function noteProgress() {
  showThisPage();
  if (!questions().length || undone().length || shelf.get(`done/${here}`)) return;
  shelf.put({ [`done/${here}`]: JSON.stringify({ version: 1 }) });
  show();
}
