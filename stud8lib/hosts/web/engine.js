// The published page's side of its widgets. Events go to one worker that runs Python. Until it has
// started, a widget whose replies were stored by the build looks them up instead.

import { BOOK } from "./keeping.js";
import { showNotice } from "./notice.js";
import { Widget } from "./widget.js";

const STALL_MS = 15_000;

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
  #stored = []; // each widget's replies
  #waiting = []; // for each widget, what to do with each reply, in the order of its events
  #sent = []; // all that Python has been told before it's ready, in case it must be started again
  #isReady = false;
  #hasFailed = false;
  #trouble = "";
  #reason = ""; // why the reader is waiting, if it's more than that the page has just opened
  #fraction = 0;
  #watchdog = 0;

  /** `started` is called once Python is ready or has failed, with whether it began from nothing. */
  constructor(started) {
    this.started = started;
  }

  /** With no worker yet, it starts one as soon as the stored replies have arrived. */
  async start(worker, early = []) {
    if (!worker) await Promise.all(this.#stored.map((replies) => replies.loaded));
    this.worker?.terminate();
    this.#hasFailed = false;
    try {
      this.worker = worker ?? newWorker("engine");
    } catch {
      return this.#fail("This browser won't let the book start.");
    }
    this.worker.onmessage = this.worker.onerror = ({ data }) => this.#hear(data);
    for (const message of this.#sent) this.worker.postMessage(message);
    this.#hear({ loaded: 0 });
    early.forEach(this.worker.onmessage);
  }

  #hear(data) {
    if (data && "id" in data) return this.#waiting[data.id].shift()(data);
    if (data?.dropped) return this.#offerToFetchAgain();
    if (this.#hasFailed) return; // its other files may still be arriving
    clearTimeout(this.#watchdog);
    if (!data || data.failure) {
      console.info(data?.failure);
      return this.#fail("The book didn't finish loading.");
    }
    this.#trouble = "";
    this.#isReady = Boolean(data.ready);
    this.#fraction = data.loaded;
    if (data.ready) {
      this.#sent = [];
      document.documentElement.dataset.python = "ready";
      this.started(!data.remembered);
    } else {
      const stalled = () => {
        this.#trouble = "Loading has stalled.";
        this.#show();
      };
      // Once it's all here, a slow phone can take a while to start it.
      this.#watchdog = setTimeout(stalled, data.loaded < 1 ? STALL_MS : 4 * STALL_MS);
    }
    this.#show();
  }

  /** Python is here, but a part of the book that it fetches late is not. */
  #offerToFetchAgain() {
    const retry = () => {
      showNotice("");
      this.worker.postMessage({ retry: true });
    };
    showNotice("The connection dropped.", { retry });
  }

  #fail(trouble) {
    this.#hasFailed = true;
    this.#trouble = trouble;
    this.#show();
    this.started(false); // a newer edition may be the cure
  }

  #show() {
    const isNeeded = !this.#isReady && this.#stored.some((replies) => !replies.isInUse);
    document.documentElement.toggleAttribute("data-trouble", isNeeded && this.#trouble !== "");
    if (!isNeeded) showNotice("");
    else if (this.#trouble) showNotice(this.#trouble, { retry: () => this.start() });
    else showNotice(this.#reason || "Getting ready…", { fraction: this.#fraction });
  }

  #post(message) {
    if (!this.#isReady) this.#sent.push(message);
    this.worker?.postMessage(message);
  }

  /** `keeper` is told of each reply, and of the taps that are waiting. */
  wake(root, keeper = {}) {
    const [id, replies] = [this.#stored.length, new Replies(root.dataset.ahead)];
    this.#stored.push(replies);
    this.#waiting.push([]);
    this.#post({ id, state: root.dataset.state }); // from now on the worker holds it
    // Python is given every event, even those that are answered here, so that it can take over.
    const send = async (event, upload) => {
      if (!this.#isReady) await replies.loaded;
      const early = this.#isReady ? replies.leave() : replies.follow(JSON.parse(event));
      const answered = new Promise((resolve) => this.#waiting[id].push(resolve));
      this.#post({ id, event, upload });
      if (early) return early;
      if (!this.#isReady) this.#show();
      const { reply, fault } = await answered;
      if (fault) throw new Error(fault);
      return reply;
    };
    const canAnswer = (event) => this.#isReady || Boolean(replies.find(event));
    const explain = (reason) => {
      this.#reason = reason;
      if (this.worker && !this.#isReady) this.#show();
    };
    return new Widget(root, { book: BOOK, send, canAnswer, explain, ...keeper });
  }
}
