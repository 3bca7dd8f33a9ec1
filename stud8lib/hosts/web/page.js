// The published page's side of its widgets: events travel to one worker that runs Python.

import { BOOK, entryFor, Keeper } from "./keeping.js";
import { noteIfFinished, showProgress } from "./progress.js";
import { Widget } from "./widget.js";

function announceEdition() {
  const banner = document.createElement("p");
  banner.className = "s8-edition";
  banner.setAttribute("role", "status");
  banner.textContent = "A new edition of the book is ready. Reload the page to read it.";
  document.querySelector("article")?.prepend(banner);
}

function keepMemory() {
  new Worker(new URL("worker.js", import.meta.url), { type: "module", name: "memory" });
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

/** On a phone, Contents is a drawer that would go on covering the section that it led to. */
function closeDrawersOnceUsed() {
  document.addEventListener("click", ({ target }) => {
    target.closest("dialog a[href^='#']")?.closest("dialog").close();
  });
}

/** `early` holds whatever the worker said before this module had loaded. */
export function start(worker, early) {
  printInTheLightTheme();
  closeDrawersOnceUsed();
  showProgress();
  const search = document.querySelector(".s8-search");
  if (search) import("./search.js").then(({ startSearch }) => startSearch(search));
  if (!worker) return keepOffline();
  const replies = new Map();
  let ready = false;

  const roots = [...document.querySelectorAll(".stud8-widget")];
  const widgets = roots.map((root, id) => {
    worker.postMessage({ id, state: root.dataset.state }); // from now on the worker holds it
    const keeper = new Keeper(entryFor(root, roots));
    const widget = new Widget(root, {
      book: BOOK,
      send: (event, upload) =>
        new Promise((resolve, reject) => {
          replies.set(id, ({ reply, fault }) =>
            fault ? reject(new Error(fault)) : resolve(reply),
          );
          worker.postMessage({ id, event, upload });
        }),
      replied(reply) {
        keeper.replied(reply);
        root.toggleAttribute("data-done", reply.done);
        if (reply.done) noteIfFinished();
      },
      get ready() {
        return ready;
      },
    });
    keeper.start(widget);
    return widget;
  });

  worker.onmessage = worker.onerror = ({ data }) => {
    if (data?.ready) {
      ready = true;
      document.documentElement.dataset.python = "ready";
      keepOfflineOnceIdle(!data.remembered);
    } else if (data && !data.failure) {
      replies.get(data.id)(data);
    } else {
      const reason = data?.failure ?? "the file worker.js could not be loaded.";
      for (const widget of widgets) {
        widget.stop(`Python cannot start: ${reason} The lesson and its answers still work.`);
      }
      keepOffline(); // a newer edition may be the cure
    }
  };
  early.forEach(worker.onmessage);
}
