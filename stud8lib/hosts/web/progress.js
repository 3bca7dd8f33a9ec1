// Where the reader has got to: ticks in the menu, and the way back from the start page.

import { element } from "./effects.js";
import { BOOK, pageName } from "./keeping.js";
import { eraseEverything, Shelf } from "./storage.js";

const shelf = new Shelf(BOOK);
const here = pageName(location);
const menu = () => [...document.querySelectorAll(".bd-docs-nav a.reference.internal")];
const isDone = (link) => Boolean(shelf.get(`done/${pageName(link)}`));

function tickTheMenu() {
  for (const link of menu()) {
    link.querySelector(".s8-tick")?.remove();
    const tick = { className: "s8-tick", role: "img", ariaLabel: "finished" };
    if (isDone(link)) link.append(element("span", tick, "✓"));
  }
}

/** The page that was last open or, if that is finished, the next that is not. */
function offerToContinue() {
  document.querySelector(".s8-continue")?.remove();
  const links = menu();
  const last = links.findIndex((link) => pageName(link) === shelf.record("place").page);
  const next = last < 0 ? null : links.slice(last).find((link) => !isDone(link));
  if (!next) return;
  const words = `Continue: ${next.textContent.trim()}`;
  const link = element("a", { className: "s8-continue", href: next.href }, words);
  document.querySelector(".s8-front")?.after(link);
}

function show() {
  tickTheMenu();
  offerToContinue();
}

export function showProgress() {
  const isChapter = menu().some((link) => pageName(link) === here);
  if (isChapter && !document.querySelector(".s8-front")) {
    shelf.put({ place: JSON.stringify({ version: 1, page: here }) }, true);
  }
  show();
  shelf.watch(["done/", "place"], show, show);
  document.querySelector("footer [data-erase]")?.addEventListener("click", eraseEverything);
}

/** A chapter is finished once each of its questions has been answered rightly. */
export function noteIfFinished() {
  const questions = [...document.querySelectorAll("[data-asks]:not(.s8-cell-output *)")];
  if (!questions.length || !questions.every((root) => root.hasAttribute("data-done"))) return;
  if (shelf.get(`done/${here}`)) return;
  shelf.put({ [`done/${here}`]: JSON.stringify({ version: 1 }) });
  show();
}
