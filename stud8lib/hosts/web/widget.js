// The script that both hosts share. It turns clicks and typing into events, sends them one at a
// time, and shows the HTML that comes back. It holds no rule of poker and no lesson text.

import { echo, typeOnDeck } from "./echo.js";
import { copy, download } from "./effects.js";
import { identity, morph } from "./morph.js";
import { readyToProject } from "./projector.js";
import {
  controlsNear,
  drag,
  goOnFrom,
  guardAgainstDoubleTap,
  hold,
  keepInSight,
  reveal,
  shown,
  travel,
} from "./steady.js";
import { eraseEverything, Shelf } from "./storage.js";

const TYPING_PAUSE_MS = 600;
const PATIENCE_MS = 250;
const DRAG_MS = 40;
const TAP_ENDS_MS = 100; // after the finger lifts, if no click has come of it
const REPLACE_THE_WORK = ["resume", "other-tab", "link"];
const KEPT = "Still loading. Your tap will count.";
const DROPPED = "Still loading, so that tap didn't count.";

/** The text that an element asks to have announced, with each card's name in place of its face. */
function spoken(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const words = node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join("");
  return node.matches("b, span:not([role])") ? words : ` ${words} `;
}

export class Widget {
  #queue = Promise.resolve();
  #waiting = 0;
  #unsent = new Map(); // typed, and not yet sent
  #unanswered = new Map(); // typed, and not yet shown back by Python
  #timers = {};
  #early = []; // the reader's events that are waiting for Python to arrive
  #echoes = 0; // how many events are on show already, and still to be answered
  #touched = null; // the control that the reader last used
  #html = "";
  #inReach = []; // the controls around the finger, found while it's still down to save time
  #guard = () => {};
  #pressing = null; // while a button is held down, a promise that it has been let go
  #letGo = () => {};

  /** `host.send(json, bytes)` resolves to Python's reply, which `host.replied` may also see. A host
   * that can keep the reader waiting has `explain`, to say why, and `waiting`, to keep their taps. */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.shelf = new Shelf(host.book);
    this.body = root.querySelector("fieldset");
    this.status = this.#region("s8-status");
    this.voice = this.#region("s8-spoken");
    this.said = this.#announcements();
    this.body.disabled = false;
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("input", ({ target }) => this.#input(target));
    root.addEventListener("change", ({ target }) => target.type === "file" && this.#file(target));
    root.addEventListener("keydown", (event) => this.#key(event));
    const opened = ({ target }) => {
      const isByReader = target.open && target.firstChild === this.#touched;
      if (isByReader && target.matches(".s8-fold:not(.s8-more *)")) reveal([target]);
      if (isByReader && target.matches(".s8-more")) reveal([target.lastElementChild]);
    };
    root.addEventListener("toggle", opened, { capture: true });
    root.addEventListener("pointerdown", (event) => {
      this.#inReach = controlsNear(event);
      if (event.target.closest("button")) this.#holdStill();
      drag(event);
    });
    root.addEventListener("pointerup", ({ target }) => {
      if (this.body.disabled && target.closest("button")) host.explain?.(DROPPED);
    });
    document.addEventListener("pointerdown", ({ target }) => {
      const menu = root.querySelector(".s8-more[open]");
      if (menu && !menu.contains(target)) menu.open = false;
    });
    if (root.closest("h1 + .cell")) {
      // A page that opens on its deck takes typing at once.
      addEventListener("keydown", (e) => e.target === document.body && typeOnDeck(this.body, e));
    }
    if (root.dataset.storage) this.#watchStorage(root.dataset.storage.split(" "));
    readyToProject(root);
    this.#scheduleTick();
  }

  /** An event from the host or a timer. It leaves unfinished typing alone. */
  notify(event) {
    return this.#enqueue({ fields: {}, ...event }, false);
  }

  /** Show what another view has led to, or else Python. Only one view keeps the clock. */
  follow({ html }, isFromPython) {
    this.#steadily(() => this.#render(html), null, false);
    this.#html = html;
    if (isFromPython) this.#scheduleTick();
    else clearTimeout(this.#timers.tick);
  }

  /** What the reader has done that Python hasn't yet seen, as events. */
  get unanswered() {
    const fields = Object.fromEntries(this.#unanswered);
    return [...this.#early, ...(this.#unanswered.size ? [{ action: "edit", fields }] : [])];
  }

  /** Does again what the reader did before a reload. */
  redo({ action, value, fields, seen }) {
    for (const field of this.body.querySelectorAll("[name]")) {
      if (!(field.name in fields)) continue;
      field.value = fields[field.name];
      this.#typed(field);
    }
    this.#act(action, value, seen && { seen });
  }

  /** The view on show is about to be replaced, so no tap is taken until `events` are answered. */
  async open(reason, events) {
    this.body.disabled = true;
    this.host.explain(reason);
    await Promise.all(events.map((event) => this.notify(event)));
    this.body.disabled = false;
    this.root.toggleAttribute("data-opened", true);
  }

  #region(name) {
    const region = this.root.appendChild(document.createElement("div"));
    region.className = name;
    region.setAttribute("role", "status");
    region.setAttribute("aria-live", "polite");
    return region;
  }

  #watchStorage(beginnings) {
    let more = {};
    const all = () =>
      this.notify({ action: "stored", value: "all", data: this.shelf.read(beginnings) });
    const some = (entries) => {
      Object.assign(more, entries);
      this.#later("storage", 50, () => {
        const isRemoval = Object.values(more).includes("");
        if (isRemoval) all();
        else this.notify({ action: "stored", value: "more", data: more });
        more = {};
      });
    };
    this.shelf.watch(beginnings, some, all);
    if (Object.keys(this.shelf.read(beginnings)).length) all();
  }

  #later(name, delay, work) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(work, delay);
  }

  /** A button that changed between the press and the release would lose its click. */
  #holdStill() {
    this.#letGo();
    const lifted = new AbortController();
    this.#pressing = new Promise((resolve) => {
      this.#letGo = () => resolve(lifted.abort());
    });
    const letGo = this.#letGo;
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => setTimeout(letGo, TAP_ENDS_MS), { signal: lifted.signal });
    }
  }

  #click(event) {
    const { target } = event;
    this.#letGo();
    if (!target.closest(".s8-dock")) this.root.toggleAttribute("data-used", true);
    const button = target.closest("button");
    this.#touched = target.closest("button, summary");
    this.#guard = guardAgainstDoubleTap(event, this.#inReach);
    if (!button?.dataset.do) this.#guard(); // a fold opens by itself, say
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const { dataset } = button;
    if ("onward" in dataset) return goOnFrom(this.root);
    if ("erase" in dataset) return eraseEverything();
    if ("copy" in dataset) return this.#copy(button);
    // Until Python has answered one tap, the next would be made on a view that is out of date.
    if (this.root.hasAttribute("data-waiting")) return this.host.explain(DROPPED);
    const data = "withStorage" in dataset ? this.shelf.read([""]) : undefined;
    this.#act(dataset.do, button.value, { data });
  }

  /** Typing that is under way is sent first, since it may change what there is to copy. */
  async #copy(button) {
    if (this.#unanswered.size) await this.#act("edit");
    if (!button.isConnected || button.closest("[inert]")) {
      this.status.textContent = "Nothing was copied, because what you have typed isn't finished.";
    } else if (await copy(button.dataset.copy)) {
      this.status.textContent = "Copied.";
      this.#later("status", 2000, () => this.#showWaiting());
    }
  }

  #typed({ name, value }) {
    this.#unsent.set(name, value);
    this.#unanswered.set(name, value);
  }

  #input(field) {
    if (!field.name) return;
    this.#typed(field);
    this.#touched = field;
    this.root.toggleAttribute("data-used", true);
    if (field.matches("select")) this.#act("edit");
    else if (field.type === "range")
      this.#later("typing", this.#waiting ? DRAG_MS : 0, () => this.#act("edit"));
    else this.#later("typing", TYPING_PAUSE_MS, () => this.#act("edit"));
  }

  #key(event) {
    typeOnDeck(this.body, event);
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input[name]")) return;
    event.preventDefault();
    const action = event.target.closest("[data-enter]")?.dataset.enter ?? "edit";
    const fields = [...this.body.querySelectorAll(`input[data-enter="${action}"]`)];
    const empty = fields.slice(fields.indexOf(event.target) + 1).find(({ value }) => !value);
    if (empty) empty.focus();
    else this.#act(action);
  }

  async #file(input) {
    const { do: action, limit } = input.dataset;
    const size = limit < 1e6 ? `${limit / 1e3} KB` : `${limit / 1e6} MB`;
    const files = [...input.files].filter((file) => file.size <= limit);
    const refusals = [...input.files]
      .filter((file) => file.size > limit)
      .map(({ name }) => `“${name}” can't be opened. It's over the limit of ${size}.`);
    const what = files.length === 1 ? `“${files[0].name}”` : `${files.length} files`;
    try {
      if (files.length) {
        this.status.replaceChildren(`Reading ${what}…`, document.createElement("progress"));
        const upload = new Uint8Array(await new Blob(files).arrayBuffer());
        await this.#act(action, "", { upload, sizes: files.map(({ name, size }) => [name, size]) });
      }
    } catch (error) {
      refusals.push(`${what} can't be opened. ${error.message}`);
    }
    if (refusals.length) this.status.textContent = refusals.join(" ");
    input.value = "";
  }

  #act(action, value = "", { upload, ...more } = {}) {
    clearTimeout(this.#timers.typing);
    const fields = Object.fromEntries(this.#unsent);
    this.#unsent.clear();
    const seen = this.body.querySelector("[data-subject]")?.dataset.subject;
    return this.#enqueue({ action, value, fields, seen, ...more }, true, upload);
  }

  #enqueue(event, byReader, upload) {
    const busy = event.action !== "tick";
    if (busy && this.#waiting++ === 0) this.root.setAttribute("aria-busy", "true");
    const mustWait = byReader && !this.host.canAnswer(event);
    const isAboutToChange = REPLACE_THE_WORK.includes(event.action) && !this.host.canAnswer(event);
    if (isAboutToChange) this.root.toggleAttribute("data-waiting", true);
    const isEchoed = mustWait && echo(this.body, event);
    if (isEchoed) {
      this.#echoes++;
      this.#guard();
    }
    if (mustWait) this.#keepForPython(event, isEchoed, upload);
    else if (byReader && !upload) this.#later("status", PATIENCE_MS, () => this.#showWaiting());
    const message = JSON.stringify({ ...event, now: Date.now() });
    this.#queue = this.#queue.then(async () => {
      let fault = "";
      try {
        const reply = await this.host.send(message, upload).finally(async () => {
          await this.#pressing;
          this.#early = this.#early.filter((other) => other !== event);
          if (isEchoed) this.#echoes--;
        });
        this.#apply(JSON.parse(reply), event, byReader);
      } catch (error) {
        console.error(error);
        fault = "Sorry, that didn't work. It's our fault, and what you typed is still here.";
        for (const name of Object.keys(event.fields))
          this.#unsent.set(name, this.#unanswered.get(name));
      }
      if (busy && --this.#waiting === 0) {
        this.root.removeAttribute("aria-busy");
        this.root.removeAttribute("data-waiting");
      }
      this.host.waiting?.();
      if (fault || (busy && !this.#waiting)) {
        clearTimeout(this.#timers.status);
        this.status.textContent = fault;
      }
    });
    return this.#queue;
  }

  /** A tap that can't be shown is the last that we take, until Python has answered it. */
  #keepForPython(event, isEchoed, upload) {
    if (!(upload || event.data)) this.#early.push(event);
    this.host.waiting?.();
    if (isEchoed || event.action === "edit") return;
    this.root.toggleAttribute("data-waiting", true);
    this.host.explain(KEPT);
  }

  #showWaiting() {
    this.status.textContent = this.#waiting ? "Working…" : "";
  }

  #apply(reply, event, byReader) {
    for (const [name, value] of Object.entries(event.fields)) {
      if (this.#unanswered.get(name) === value) this.#unanswered.delete(name);
    }
    // This view is out of date if later taps are on show already, or if one is waiting for a tick.
    const isStale = this.#echoes || (event.action === "tick" && this.#waiting);
    const render = () => this.#render(reply.html);
    if (!isStale) this.#steadily(render, byReader && event, reply.html === this.#html);
    this.#html = reply.html;
    if (reply.download) download(reply.download);
    if (reply.store) this.shelf.add(reply.store);
    if (reply.put) this.shelf.put(reply.put);
    this.host.replied?.(reply);
    if (reply.merge) this.shelf.merge(reply.merge); // last, so that nothing is written over it
    this.#guard();
    this.#scheduleTick();
  }

  /** `act` is the reader's event, if this is the answer to one. Typing never scrolls the page. */
  #steadily(render, act, isRepeat) {
    const active = document.activeElement;
    const isOurs = act || this.root.contains(active) || active.closest(".s8-announcement");
    // In a tool, a button may give way to the seat that it has added, and the deck stays by itself.
    const held = isOurs ? this.#touched : active.closest(".stud8-widget *");
    const restore = hold(held?.matches("[data-tool] [data-once], .s8-entry *") ? null : held);
    const arrive = travel(this.body);
    const before = shown(this.body);
    render();
    restore();
    arrive();
    const menu =
      act && this.#touched?.matches("button") && this.body.querySelector(".s8-more[open]");
    if (menu && !menu.querySelector(".s8-problem")) menu.open = false;
    if (!act || (act.action === "edit" && this.#touched?.matches("input, textarea"))) return;
    if (!this.#touched?.isConnected) keepInSight(this.root);
    const isNew = ([node, what]) =>
      before.get(node) !== what || (isRepeat && node.matches(".s8-problem"));
    const news = [...shown(this.body)].filter(isNew).map(([node]) => node);
    const isSeat = (node) => node.matches(".s8-seat");
    reveal([...news.filter((node) => !isSeat(node)), ...news.filter(isSeat)]);
    const now = document.activeElement;
    if (now !== active && now.matches("[data-grab] input")) reveal([now]);
  }

  #render(html) {
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const fields = [...fresh.content.querySelectorAll("[name]")];
    const values = new Map(fields.map(({ name, value }) => [name, value]));
    const hadGrab = this.body.querySelector("[data-grab] input");
    morph(this.body, fresh.content);
    for (const field of this.body.querySelectorAll("[name]")) {
      const value = this.#unanswered.get(field.name) ?? values.get(field.name);
      if (field.value !== value) field.value = value;
    }
    const grab = this.body.querySelector("[data-grab] input");
    if (grab && grab !== hadGrab) grab.focus({ preventScroll: true });
    else if (focused && !focused.isConnected) this.#refocus(focused);
    const said = this.#announcements();
    const news = said.filter((words) => !this.said.includes(words));
    if (news.length) this.voice.textContent = news.join(" ");
    this.said = said;
  }

  /** The focused control has gone: move to its twin, or to where the view says to go on from. */
  #refocus(lost) {
    const visible = (selector) =>
      [...this.body.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
    const twin = visible(lost.nodeName).find((node) => identity(node) === identity(lost));
    (twin ?? visible("[data-focus]")[0] ?? visible("button")[0])?.focus({ preventScroll: true });
  }

  #announcements() {
    const nodes = [...this.body.querySelectorAll("[data-say]")];
    return nodes.map((node) => spoken(node).replace(/\s+/g, " ").trim()).filter(Boolean);
  }

  #scheduleTick() {
    const ticking = this.body.querySelector("[data-tick]");
    if (!ticking) return clearTimeout(this.#timers.tick);
    this.#later("tick", Number(ticking.dataset.tick), () => {
      // An event that is waiting will set the next tick, so one more now would double them.
      if (this.root.isConnected && !this.#waiting) this.notify({ action: "tick" });
    });
  }
}
