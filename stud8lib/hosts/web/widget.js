// The script that both hosts share. It turns clicks and typing into events, sends them one at a
// time, and shows the HTML that comes back. It holds no rule of poker and no lesson text.

import { copy, download, readFile, storage } from "./effects.js";
import { identity, morph } from "./morph.js";
import { drag, hold, reveal, shown, travel } from "./steady.js";

const TYPING_PAUSE_MS = 600;
const PATIENCE_MS = 250;
const DRAG_MS = 40;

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
  #stopped = false;
  #touched = null; // the control that the reader last used
  #html = "";

  /** `host.send(json)` resolves to Python's reply. `host.setFragment` is optional. */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.body = root.querySelector("fieldset");
    this.status = this.#region("s8-status");
    this.voice = this.#region("s8-spoken");
    this.said = this.#announcements();
    this.body.disabled = false;
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("input", ({ target }) => this.#input(target));
    root.addEventListener("change", ({ target }) => target.type === "file" && this.#file(target));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("pointerdown", drag);
    if (root.dataset.channel) this.#listen(root.dataset.channel);
    if (root.dataset.storage) this.#watchStorage(root.dataset.storage);
    this.#scheduleTick();
  }

  /** An event from the host or a timer. It leaves unfinished typing alone. */
  notify(event) {
    this.#enqueue({ ...event, fields: {} }, false);
  }

  /** Python is not coming: say why, and leave the lesson as it stands. */
  stop(reason) {
    this.#stopped = true;
    this.body.disabled = true;
    this.root.removeAttribute("aria-busy");
    this.status.textContent = reason;
  }

  #region(name) {
    const region = this.root.appendChild(document.createElement("div"));
    region.className = name;
    region.setAttribute("role", "status");
    region.setAttribute("aria-live", "polite");
    return region;
  }

  #watchStorage(prefix) {
    this.storage = storage(prefix);
    this.notify(this.storage.read());
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(prefix)) {
        this.#later("storage", 100, () => this.notify(this.storage.read()));
      }
    });
  }

  /** In a notebook, a channel reaches no further than that notebook. */
  #page() {
    return this.root.closest(".jp-Notebook") ?? document;
  }

  #listen(channel) {
    document.addEventListener("stud8-share", ({ target, detail }) => {
      const isOurs = target !== this.root && target.dataset.channel === channel;
      if (isOurs && this.#page().contains(target)) this.notify({ action: "shared", value: detail });
    });
  }

  #later(name, delay, work) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(work, delay);
  }

  async #click({ target }) {
    const fold = target.closest("summary")?.parentElement;
    this.#touched = target.closest("button, summary");
    if (fold?.dataset.do) return this.#act(fold.dataset.do, fold.open ? "" : "open");
    const button = target.closest("button");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    if (button.dataset.do) {
      this.#act(button.dataset.do, button.value);
    } else if (await copy(button.dataset.copy)) {
      this.status.textContent = "Copied.";
      this.#later("status", 2000, () => this.#showWaiting());
    }
  }

  #input(field) {
    if (!field.name) return;
    this.#unsent.set(field.name, field.value);
    this.#unanswered.set(field.name, field.value);
    this.#touched = field;
    if (field.matches("select")) this.#act("edit");
    else if (field.type === "range")
      this.#later("typing", this.#waiting ? DRAG_MS : 0, () => this.#act("edit"));
    else this.#later("typing", TYPING_PAUSE_MS, () => this.#act("edit"));
  }

  #key(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input[name]")) return;
    event.preventDefault();
    const action = event.target.closest("[data-enter]")?.dataset.enter ?? "edit";
    const fields = [...this.body.querySelectorAll(`input[data-enter="${action}"]`)];
    const empty = fields.slice(fields.indexOf(event.target) + 1).find(({ value }) => !value);
    if (empty) empty.focus();
    else this.#act(action);
  }

  async #file(input) {
    const [file] = input.files;
    if (!file) return;
    try {
      if (file.size > Number(input.dataset.limit)) this.#act("too-large");
      else this.#act(input.dataset.do, await readFile(file));
    } catch (error) {
      this.status.textContent = `That file could not be opened. ${error.message}`;
    }
    input.value = "";
  }

  #act(action, value = "") {
    clearTimeout(this.#timers.typing);
    const fields = Object.fromEntries(this.#unsent);
    this.#unsent.clear();
    this.#enqueue({ action, value, fields }, true);
  }

  #enqueue(event, byReader) {
    if (this.#stopped) return;
    const busy = event.action !== "tick";
    if (busy && this.#waiting++ === 0) this.root.setAttribute("aria-busy", "true");
    if (byReader)
      this.#later("status", this.host.ready ? PATIENCE_MS : 0, () => this.#showWaiting());
    const message = JSON.stringify({ ...event, now: Date.now() });
    this.#queue = this.#queue.then(async () => {
      let fault = "";
      try {
        this.#apply(JSON.parse(await this.host.send(message)), event, byReader);
      } catch (error) {
        console.error(error);
        fault = "That did not work, through a fault in the book. What you typed is still here.";
        for (const name of Object.keys(event.fields))
          this.#unsent.set(name, this.#unanswered.get(name));
      }
      if (busy && --this.#waiting === 0) this.root.removeAttribute("aria-busy");
      if (!this.#stopped && (fault || (busy && !this.#waiting))) {
        clearTimeout(this.#timers.status);
        this.status.textContent = fault;
      }
    });
  }

  #showWaiting() {
    if (this.#stopped) return;
    const why = this.host.ready ? "Working…" : "Waiting for Python to start. Your click is kept.";
    this.status.textContent = this.#waiting ? why : "";
  }

  #apply(reply, event, byReader) {
    for (const [name, value] of Object.entries(event.fields)) {
      if (this.#unanswered.get(name) === value) this.#unanswered.delete(name);
    }
    this.#steadily(() => this.#render(reply.html), byReader && event, reply.html === this.#html);
    this.#html = reply.html;
    if (reply.share) {
      this.root.dispatchEvent(
        new CustomEvent("stud8-share", { bubbles: true, detail: reply.share }),
      );
    }
    if (reply.download) download(reply.download);
    if (reply.store) this.notify(this.storage.write(reply.store));
    if (reply.forget) this.notify(this.storage.forget());
    if (reply.fragment !== undefined) this.host.setFragment?.(reply.fragment);
    this.#scheduleTick();
  }

  /** `act` is the reader's event, if this is the answer to one. Typing never scrolls the page. */
  #steadily(render, act, isRepeat) {
    const active = document.activeElement;
    const isOurs = act || this.root.contains(active);
    const restore = hold(isOurs ? this.#touched : active.closest(".stud8-widget *"));
    const arrive = travel(this.body);
    const before = shown(this.body);
    render();
    restore();
    arrive();
    if (!act || (act.action === "edit" && this.#touched?.matches("input, textarea"))) return;
    const isNew = ([node, what]) =>
      before.get(node) !== what || (isRepeat && node.matches(".s8-problem"));
    const news = [...shown(this.body)].filter(isNew).map(([node]) => node);
    reveal(news.filter((node) => !node.matches(".s8-seat") || node.closest(".s8-tall")));
  }

  #render(html) {
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const fields = [...fresh.content.querySelectorAll("[name]")];
    const values = new Map(fields.map(({ name, value }) => [name, value]));
    const hadGrab = this.body.querySelector("[data-grab]");
    morph(this.body, fresh.content);
    for (const field of this.body.querySelectorAll("[name]")) {
      const value = this.#unanswered.get(field.name) ?? values.get(field.name);
      if (field.value !== value) field.value = value;
    }
    const grab = this.body.querySelector("[data-grab] input");
    if (grab && !hadGrab) grab.focus({ preventScroll: true });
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
      if (this.root.isConnected) this.notify({ action: "tick" });
    });
  }
}
