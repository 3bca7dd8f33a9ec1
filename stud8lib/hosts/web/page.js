// The published page's side of its widgets: events travel to one worker that runs Python.

import { Widget } from "./widget.js";

function announceEdition() {
  const banner = document.createElement("p");
  banner.className = "s8-edition";
  banner.setAttribute("role", "status");
  banner.textContent = "A new edition of the book is ready. Reload the page to read it.";
  document.querySelector("article")?.prepend(banner);
}

function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (workers.controller)
      workers.addEventListener("controllerchange", announceEdition, { once: true });
    workers.register(new URL("../../offline.js", import.meta.url)).catch(console.info);
  } catch {
    // Service workers need HTTPS and site storage. Without them the book still works online.
  }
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

function setFragment(fragment) {
  if (fragment !== location.hash) {
    history.replaceState(history.state, "", location.pathname + location.search + fragment);
  }
}

function followLinks(widget) {
  const open = () => {
    widget.notify({ action: "link", value: location.hash });
    if (location.hash.includes("=")) widget.root.scrollIntoView({ behavior: "instant" });
  };
  widget.notify({ action: "page", value: location.href.split("#")[0] });
  open();
  addEventListener("hashchange", open);
}

/** `early` holds whatever the worker said before this module had loaded. */
export function start(worker, early) {
  printInTheLightTheme();
  closeDrawersOnceUsed();
  if (!worker) return keepOffline();
  const replies = new Map();
  let ready = false;

  const widgets = [...document.querySelectorAll(".stud8-widget")].map((root, id) => {
    worker.postMessage({ id, state: root.dataset.state }); // from now on the worker holds it
    const send = (event) =>
      new Promise((resolve, reject) => {
        replies.set(id, ({ reply, fault }) => (fault ? reject(new Error(fault)) : resolve(reply)));
        worker.postMessage({ id, event });
      });
    const widget = new Widget(root, {
      send,
      setFragment,
      get ready() {
        return ready;
      },
    });
    if ("links" in root.dataset) followLinks(widget);
    return widget;
  });

  worker.onmessage = worker.onerror = ({ data }) => {
    if (data?.ready) {
      ready = true;
      document.documentElement.dataset.python = "ready";
      setTimeout(keepOffline, 1000); // after any waiting click has had its answer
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
