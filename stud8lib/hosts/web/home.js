// The front page. During the lesson its button leads on, and after the check it's a home.

import { element } from "./effects.js";
import { pageName } from "./keeping.js";

const PASS = 0.8; // as in widgets/exam_view.py
const TOOLS = {
  "play-a-hand": "Against three regulars",
  "settle-a-pot": "Tap in the cards",
  practice: "Rounds of ten",
};

const all = (selector) => [...document.querySelectorAll(selector)];
const menu = () => all(".bd-docs-nav a.reference.internal").slice(1);
const page = (name) => menu().find((link) => pageName(link).split("/").pop() === name);
const linkTo = ({ href }, ...words) => element("a", { href }, ...words);

/** Practice notes when each review falls due. Whatever has been missed since then is due now. */
function reviewsDue(shelf) {
  const { as_of: asOf = 0, due = {} } = shelf.record("reviews");
  const names = new Set(Object.keys(due).filter((name) => due[name] <= Date.now()));
  for (const name of Object.keys(shelf.read(["stud8.practice."]))) {
    const { at, right, topic, mistakes } = shelf.record(name);
    if (at > asOf && right === false) names.add(mistakes?.[0] ?? topic);
  }
  return names.size;
}

function reviews(shelf) {
  const [due, practice] = [reviewsDue(shelf), page("practice")];
  const words = `Review ${due} question${due === 1 ? "" : "s"}`;
  return due && practice ? linkTo(practice, words) : "";
}

/** The first unfinished page of the front page's own list. With no list, it goes by the menu, where
 * some pages have nothing to finish, so it starts from the one that was last open. */
function nextInTheLesson(shelf, isDone) {
  const listed = all(".s8-front ~ section ol a.reference");
  const last = menu().findIndex((link) => pageName(link) === shelf.record("place").page);
  return (listed.length ? listed : menu().slice(Math.max(last, 0))).find((link) => !isDone(link));
}

function leadOn(shelf, isDone) {
  const [chapter, check] = [nextInTheLesson(shelf, isDone), page("exam")];
  if (!(chapter || check)) return;
  const button = document.querySelector(".s8-next") ?? element("p", { className: "s8-next" });
  if (!button.isConnected) document.querySelector(".s8-front").after(button);
  const next = chapter
    ? linkTo({ href: `${chapter.href.split("#")[0]}#continue` }, `Continue: ${chapter.textContent}`)
    : linkTo(check, "Take the players' check");
  button.replaceChildren(next, element("small", {}, reviews(shelf)));
}

function tile([name, about]) {
  if (!page(name)) return "";
  const words = [element("b", {}, page(name).textContent), element("small", {}, about)];
  const picture = element("span", { className: `s8-picture s8-${name}`, ariaHidden: "true" });
  picture.append(
    ...all(".s8-fan .s8-card")
      .slice(-3)
      .map((card) => card.cloneNode(true)),
  );
  return linkTo(page(name), picture, element("span", {}, ...words));
}

function showHome(shelf, { right, out_of: outOf }) {
  const said = right >= PASS * outOf ? "You can read a split pot" : "You've finished the lesson";
  const score = `Players' check: ${right} of ${outOf}`;
  const banner = [element("b", {}, said), page("exam") ? linkTo(page("exam"), score) : score];
  const home = element(
    "div",
    { className: "s8 s8-home" },
    element("header", {}, ...banner, element("span", {}, reviews(shelf))),
    element("nav", { ariaLabel: "Tools" }, ...Object.entries(TOOLS).map(tile)),
  );
  document.querySelector(".s8-front").before(home);
}

export function offerWhatIsNext(shelf, isDone) {
  document.querySelector(".s8-home")?.remove();
  const check = shelf.record("check");
  if (check.out_of) showHome(shelf, check);
  else if (shelf.get("place") || menu().some(isDone)) leadOn(shelf, isDone);
}
