// The published page's side of its widgets: events travel to one worker that runs Python.

import { BOOK } from "./keeping.js";
import { Widget } from "./widget.js";

export function newWorker(name) {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
}

export class Engine {
  #widgets = [];
  #replies = new Map();
  #isReady = false;

  /** `started` is called once Python is ready or has failed, with whether it began from nothing. */
  constructor(worker, early, started) {
    this.worker = worker;
    worker.onmessage = worker.onerror = ({ data }) => {
      if (data?.ready) {
        this.#isReady = true;
        document.documentElement.dataset.python = "ready";
        started(!data.remembered);
      } else if (data && !data.failure) {
        this.#replies.get(data.id)(data);
      } else {
        const reason = data?.failure ?? "the file worker.js could not be loaded.";
        for (const widget of this.#widgets) {
          widget.stop(`Python cannot start: ${reason} The lesson and its answers still work.`);
        }
        started(false); // a newer edition may be the cure
      }
    };
    queueMicrotask(() => early.forEach(worker.onmessage)); // once the page's widgets are known
  }

  wake(root, replied) {
    const id = this.#widgets.length;
    this.worker.postMessage({ id, state: root.dataset.state }); // from now on the worker holds it
    const send = (event, upload) =>
      new Promise((resolve, reject) => {
        this.#replies.set(id, ({ reply, fault }) =>
          fault ? reject(new Error(fault)) : resolve(reply),
        );
        this.worker.postMessage({ id, event, upload });
      });
    const widget = new Widget(root, { book: BOOK, send, replied, isReady: () => this.#isReady });
    this.#widgets.push(widget);
    return widget;
  }
}
