// Keeps each widget's work in the browser, and gives it back when its page is opened again.

import { safeguard } from "./safekeeping.js";
import { Shelf } from "./storage.js";

export const BOOK = new URL("../../", import.meta.url).pathname;

/** A page's name in the book: `book/practice`, whether or not the host shows `.html`. */
export function pageName({ pathname }) {
  return decodeURIComponent(pathname.slice(BOOK.length)).replace(/\.html$/, "");
}

/** Two widgets on a page can be given the same deal. */
function entryFor(root, roots) {
  const twins = roots.filter(({ dataset }) => dataset.name === root.dataset.name);
  return `work/${pageName(location)}/${root.dataset.name}/${twins.indexOf(root)}`;
}

/** The mark says which widget wrote this address, so that it isn't taken for someone's link. */
function setFragment(fragment, writer) {
  history.replaceState({ writer }, "", location.pathname + location.search + fragment);
}

export class Keeper {
  #shelf = new Shelf(BOOK);
  #known = ""; // the record as this page last read or wrote it
  #isLocked = false;
  #widget = null; // once it has opened
  #waited = ""; // the events that this page last stored for Python

  constructor(root, roots) {
    this.root = root;
    this.entry = entryFor(root, roots);
    this.waitingEntry = this.entry.replace("work", "waiting");
  }

  /** If this widget has moved here from another page, its work comes along. */
  fetchMoved() {
    const pages = document.querySelector("[data-moved-from]")?.dataset.movedFrom ?? "[]";
    const entryOn = (page) => this.entry.replace(/[^/]+(?=\/[^/]+\/\d+$)/, page);
    const old = [JSON.parse(pages)]
      .flat()
      .map(entryOn)
      .find((name) => this.#shelf.get(name));
    if (!old || this.#shelf.get(this.entry)) return;
    this.#shelf.put({ [this.entry]: this.#shelf.get(old), [old]: "" }, true);
  }

  get isDone() {
    return this.#shelf.record(this.entry).done === true;
  }

  replied({ keep, fragment, locked, store, done }) {
    if (keep !== undefined && this.#isLocked) this.#write(""); // the reader chose to save over it
    if (keep !== undefined) this.#write(keep);
    this.#isLocked = locked;
    if (store || (keep && done)) safeguard(this.#shelf, this.root);
    if (fragment !== undefined && fragment !== location.hash) setFragment(fragment, this.entry);
  }

  #write(record) {
    this.#known = record;
    this.#shelf.put({ [this.entry]: record });
  }

  #read() {
    this.#known = this.#shelf.get(this.entry);
    return this.#known;
  }

  /** Taps and typing that Python hasn't seen yet are kept too, so that a reload loses none. */
  keepWaiting() {
    const events = this.#isLocked ? [] : this.#widget?.unanswered;
    const record = events?.length ? JSON.stringify({ version: 2, events }) : "";
    if (!events || record === this.#waited) return;
    this.#waited = record;
    this.#shelf.put({ [this.waitingEntry]: record }, true);
  }

  async start(widget) {
    const { version, events: kept } = this.#shelf.record(this.waitingEntry);
    const waiting = [1, 2].includes(version) && Array.isArray(kept) ? kept : [];
    const events = this.#read() ? [{ action: "resume", value: this.#known }] : [];
    this.#waited = this.#shelf.get(this.waitingEntry);
    events.push(...waiting);
    const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (this.#known && isNewVisit) events.push({ action: "arrive" });
    const { writer } = history.state ?? {};
    const isForUs = "links" in widget.root.dataset && (writer ?? this.entry) === this.entry;
    const hasLink = isForUs && location.hash.includes("=");
    if ("links" in widget.root.dataset) this.#followLinks(widget);
    this.#follow(widget);
    if (hasLink) {
      const opensThePage = widget.root.closest("h1 + .cell");
      if (!opensThePage) widget.root.scrollIntoView({ behavior: "instant" });
      const value = this.#known && writer ? "" : location.hash;
      await widget.open("Opening the link…", [...events, { action: "link", value }]);
    } else if (this.#known) {
      await widget.open("Bringing back your work…", events);
    } else {
      widget.root.toggleAttribute("data-opened", true);
      for (const event of waiting) widget.redo(event);
    }
    this.#widget = widget;
    this.keepWaiting();
  }

  #follow(widget) {
    // On this page only an import writes the record, and it has merged our work in already.
    const heard = (_, isHere) => {
      const [before, value] = [this.#known, this.#read()];
      if (!value && before) widget.notify({ action: "resume" });
      else if (value !== before) widget.notify({ action: isHere ? "resume" : "other-tab", value });
    };
    this.#shelf.watch([this.entry], heard, heard);
    addEventListener("pagehide", () => this.keepWaiting());
    document.addEventListener("visibilitychange", () => this.keepWaiting());
  }

  #followLinks(widget) {
    widget.notify({ action: "page", value: location.href.split("#")[0] });
    // Unlike hashchange, this also comes when the link that's on show is opened again.
    addEventListener("popstate", () => {
      if (!location.hash.includes("=")) return;
      widget.root.scrollIntoView({ behavior: "instant" });
      widget.notify({ action: "arrive" });
      widget.notify({ action: "link", value: location.hash });
    });
  }
}
