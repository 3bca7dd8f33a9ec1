// What every published page does once it has loaded.

import { openCell, openStrayEdits } from "./cells.js";
import { download } from "./effects.js";
import { Engine, newWorker } from "./engine.js";
import { BOOK, Keeper, pageName } from "./keeping.js";
import { noteProgress, showProgress } from "./progress.js";
import { controlsNear, guardAgainstDoubleTap } from "./steady.js";
import { eraseEverything, Shelf } from "./storage.js";

const MANY_OUTPUTS = 20;

function announceEdition() {
  const banner = document.createElement("p");
  banner.className = "s8-edition";
  banner.setAttribute("role", "status");
  banner.textContent = "A new edition of the book is ready. Reload the page to read it.";
  document.querySelector("article")?.prepend(banner);
}

function keepMemory() {
  newWorker("memory");
}

function keepOffline(lacksMemory = false) {
  try {
    const workers = navigator.serviceWorker;
    if (lacksMemory && workers.controller) keepMemory();
    else if (lacksMemory) workers.addEventListener("controllerchange", keepMemory, { once: true });
    if (workers.controller)
      workers.addEventListener("controllerchange", announceEdition, { once: true });
    workers.register(new URL("../../offline.js", import.meta.url)).catch(console.info);
  } catch {
    // Service workers need HTTPS and site storage. Without them the book still works online.
  }
}

/** The download must not slow the answer to a click that was waiting for Python. */
function keepOfflineOnceIdle(lacksMemory) {
  const isBusy = () => document.querySelector(".stud8-widget[aria-busy]");
  setTimeout(() => (isBusy() ? keepOfflineOnceIdle : keepOffline)(lacksMemory), 1000);
}

/** Paper is white, whatever the screen is. */
function printInTheLightTheme() {
  const { dataset } = document.documentElement;
  let theme = null;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme ?? dataset.theme;
    theme = null;
  });
}

/** The build can't know the site's address, so it's put into the line that installs the library. */
async function saveNotebook(event) {
  event.preventDefault();
  const [{ href }, wheel] = [event.currentTarget, document.querySelector("[data-wheel]").href];
  const text = await (await fetch(href)).text();
  const name = decodeURIComponent(href.split("/").pop());
  download({
    name,
    text: text.replace(/%pip install stud8lib-\S+\.whl/, () => `%pip install ${wheel}`),
  });
}

function wireUpTheMenu() {
  const [shelf, { dataset }] = [new Shelf(BOOK), document.documentElement];
  const python = document.querySelector("[data-show-python]");
  if (!python) return;
  const showPython = () => document.body.classList.toggle("s8-with-python", python.checked);
  python.checked = shelf.record("python").shown === true;
  python.onchange = () => {
    shelf.put({ python: JSON.stringify({ version: 1, shown: python.checked }) }, true);
    showPython();
  };
  showPython();
  document.querySelector("[data-theme-switch]").onclick = () => {
    dataset.mode = dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    for (const name of ["mode", "theme"]) localStorage.setItem(name, dataset.theme);
  };
  document
    .querySelector("[data-download][href$='.ipynb']")
    ?.addEventListener("click", saveNotebook);
  document.querySelector(".s8-menu [data-erase]").onclick = ({ target }) => {
    target.closest("dialog")?.close();
    eraseEverything();
  };
}

/** For `boot.js` to use after a reload. */
function keepHeights(roots) {
  const rule = ({ dataset, offsetHeight }) =>
    `[data-name="${dataset.name}"]:not([data-opened]) { height: ${offsetHeight}px; overflow: clip }`;
  addEventListener("pagehide", () => {
    sessionStorage.setItem(`stud8 heights ${location.pathname}`, roots.map(rule).join(""));
  });
}

/** On a page with dozens of outputs, the browser would go through them all at every tap. */
function skipDistantOutputs() {
  const outputs = document.querySelectorAll(".cell_output");
  if (outputs.length <= MANY_OUTPUTS) return;
  const mark = (seen) => seen.target.toggleAttribute("data-distant", !seen.isIntersecting);
  const watcher = new IntersectionObserver((all) => all.forEach(mark), { rootMargin: "50%" });
  for (const output of outputs) watcher.observe(output);
}

/** A cell opens when its fold does, at a tap, or at once if the reader has edited one here. */
function offerCells(wake) {
  const isEdited = Object.keys(new Shelf(BOOK).read([`code/${pageName(location)}/`])).length > 0;
  for (const place of document.querySelectorAll("[data-code]")) {
    const open = () => place.querySelector("textarea") || openCell(place, wake);
    place.firstElementChild.onclick = () => {
      open();
      place.firstElementChild.focus();
    };
    place.closest("details:not(.s8-section)")?.addEventListener("toggle", open);
    if (isEdited) open();
  }
  if (isEdited) openStrayEdits(wake);
}

/** A fold or the menu can bring a link under the finger. Each widget guards its own taps. */
function guardOutsideWidgets(click) {
  if (!click.target.closest(".stud8-widget")) guardAgainstDoubleTap(click, controlsNear(click))();
}

/** `early` holds whatever the worker said before this module had loaded. */
export function start(worker, early) {
  printInTheLightTheme();
  wireUpTheMenu();
  addEventListener("click", guardOutsideWidgets, { capture: true });
  const search = document.querySelector(".s8-search");
  if (search) import("./search.js").then(({ startSearch }) => startSearch(search));

  const engine = new Engine(keepOfflineOnceIdle);
  const roots = [...document.querySelectorAll(".stud8-widget")];
  for (const root of roots) {
    const keeper = new Keeper(root, roots);
    const replied = (reply) => {
      keeper.replied(reply);
      if (reply.done === root.hasAttribute("data-done")) return;
      root.toggleAttribute("data-done", reply.done);
      noteProgress();
    };
    keeper.fetchMoved();
    root.toggleAttribute("data-done", keeper.isDone);
    keeper.start(engine.wake(root, { replied, waiting: () => keeper.keepWaiting() }));
  }
  showProgress();
  keepHeights(roots);
  skipDistantOutputs();
  let isStarted = roots.length > 0;
  if (isStarted) engine.start(worker, early);
  else keepOffline();
  offerCells((root) => {
    if (!isStarted) engine.start();
    isStarted = true;
    engine.wake(root);
  });
}
