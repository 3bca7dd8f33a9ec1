// The published page's side of its widgets. Events go to one worker that runs Python. Until it has
// started, a widget whose replies were stored by the build looks them up instead.

import { BOOK } from "./keeping.js";
import { Widget } from "./widget.js";

export function newWorker(name) {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
}

/** Follows one widget through its stored replies, for as long as each event is among them. */
class Replies {
  #table = null;
  #at = 0;

  constructor(name) {
    this.loaded = name && this.#load(name).catch(() => {}); // then it just waits for Python
  }

  async #load(name) {
    const { body } = await fetch(new URL(`../replies/${name}.pack`, import.meta.url));
    this.#table = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
  }

  /** The state that an event leads to, and what the host is to do. */
  find({ action, value = "", fields }) {
    const states = this.#table?.states;
    if (!states || Object.keys(fields).length) return null;
    if (action === "arrive") return [this.#at];
    if (action !== "resume") return states[this.#at].taps[`${action} ${value}`];
    const at = states.findIndex(({ reply, rests }) => rests && reply.keep === value);
    return at < 0 ? null : [at];
  }

  follow(event) {
    const [to, effects = {}] = this.find(event) ?? [];
    if (to === undefined) return this.leave();
    const { states, views, now } = this.#table;
    const { html, keep, done } = states[to].reply;
    const isKept = event.action === "resume" || keep === states[this.#at].reply.keep;
    const timed = JSON.parse(JSON.stringify(effects).replaceAll(now, event.now));
    this.#at = to;
    return JSON.stringify({ ...timed, html: views[html], done, ...(!isKept && { keep }) });
  }

  leave() {
    this.#table = null;
  }

  get isInUse() {
    return Boolean(this.#table);
  }
}

export class Engine {
  #widgets = [];
  #waiting = []; // what to do with each reply, in the order that the events were sent
  #unsent = [];
  #isReady = false;
  #failure = "";

  /** `started` is called once Python is ready or has failed, with whether it began from nothing. */
  constructor(started) {
    this.started = started;
  }

  /** With no worker yet, it starts one as soon as the stored replies have arrived. */
  async start(worker, early = []) {
    if (!worker) await Promise.all(this.#widgets.map(({ replies }) => replies.loaded));
    try {
      this.worker = worker ?? newWorker("engine");
    } catch (error) {
      return this.#fail(`the browser would not start a worker (${error.message}).`);
    }
    this.worker.onmessage = this.worker.onerror = ({ data }) => this.#hear(data);
    for (const message of this.#unsent) this.worker.postMessage(message);
    early.forEach(this.worker.onmessage);
  }

  #hear(data) {
    if (!data || data.failure) {
      this.#fail(data?.failure ?? "the file worker.js couldn't be loaded.");
    } else if (data.ready) {
      this.#isReady = true;
      document.documentElement.dataset.python = "ready";
      this.#showLoading();
      this.started(!data.remembered);
    } else if ("loaded" in data) {
      this.#showLoading(data.loaded);
    } else {
      this.#waiting.shift()(data);
    }
  }

  #fail(reason) {
    this.#failure = `Python can't start: ${reason} You can still read every answer.`;
    for (const { widget, replies } of this.#widgets) {
      if (!replies.isInUse) widget.stop(this.#failure);
    }
    this.started(false); // a newer edition may be the cure
  }

  #showLoading(fraction = this.loaded) {
    this.loaded = fraction;
    for (const { widget, replies } of this.#widgets) {
      const mustWait = !(this.#isReady || this.#failure || replies.isInUse);
      widget.showLoading(mustWait ? (fraction ?? 0) : null);
    }
  }

  #post(message) {
    if (this.worker) this.worker.postMessage(message);
    else this.#unsent.push(message);
  }

  wake(root, replied) {
    const [id, replies] = [this.#widgets.length, new Replies(root.dataset.ahead)];
    this.#post({ id, state: root.dataset.state }); // from now on the worker holds it
    // Python is given every event, even those that are answered here, so that it can take over.
    const send = async (event, upload) => {
      if (!this.#isReady) await replies.loaded;
      const early = this.#isReady ? replies.leave() : replies.follow(JSON.parse(event));
      const answered = new Promise((resolve) => this.#waiting.push(resolve));
      this.#post({ id, event, upload });
      if (early) return early;
      if (this.#failure) widget.stop(this.#failure);
      else if (!this.#isReady) this.#showLoading();
      const { reply, fault } = await answered;
      if (fault) throw new Error(fault);
      return reply;
    };
    const canAnswer = (event) => this.#isReady || Boolean(replies.find(event));
    const widget = new Widget(root, { book: BOOK, send, replied, canAnswer });
    this.#widgets.push({ widget, replies });
    return widget;
  }
}
