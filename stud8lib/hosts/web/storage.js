// The browser's storage, as entries with names. Practice's answers belong to the reader, in
// whichever book they gave them. Every other entry belongs to one book.

import { announce, element } from "./effects.js";
import { merge } from "./merging.js";

const OURS = "stud8.";
const ANSWERS = `${OURS}practice.`;
const BLOCKED =
  "This browser isn't letting the book save your work. You can go on, but it will be lost when " +
  "you leave this page. The Practice page can export your answers to a file.";
const FULL =
  "This browser has no room left to save your work. You can go on, but what you do now will be " +
  "lost when you leave this page. The Practice page can export your work, and then erase it.";

const NEWER =
  "That wasn't saved, because a newer edition of the book has saved something in its place. " +
  "Reload the page to get that edition.";

let hasWarned = false;

function orElse(fallback, work) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

const everyKey = () => orElse([], () => Object.keys(localStorage));
const stored = (key) => orElse("", () => localStorage.getItem(key) ?? "");
const versionOf = (text) => orElse(0, () => JSON.parse(text).version);
const isNewer = (old, text) => old && versionOf(old) > versionOf(text);

/** Tells this page's widgets, as the browser tells other tabs. No `keys` means all of them. */
function tell(keys, writer) {
  dispatchEvent(new CustomEvent("stud8-stored", { detail: { keys, writer } }));
}

function write(entries, writer, isQuiet) {
  const written = [];
  try {
    for (const [key, text] of entries) {
      if (text && isNewer(stored(key), text)) {
        if (!isQuiet) announce(NEWER);
        continue;
      }
      if (text) localStorage.setItem(key, text);
      else localStorage.removeItem(key);
      written.push(key);
    }
  } catch (error) {
    if (isQuiet) return false;
    if (!hasWarned) announce(error.name === "QuotaExceededError" ? FULL : BLOCKED);
    hasWarned = true;
  }
  if (written.length) tell(written, writer);
  return written.length === entries.length;
}

/** Adds to what is stored, and says what arrived. */
function writeMerged(entries) {
  const { changes, said } = merge(entries, stored);
  if (write(changes) && said) announce(said);
}

/** For a shared computer. What was erased stays in this page's memory until it is left. */
export function eraseEverything() {
  const keys = everyKey().filter((key) => key.startsWith(OURS));
  const erased = keys.map((key) => [key, localStorage.getItem(key)]);
  for (const key of keys) localStorage.removeItem(key);
  orElse(null, () => {
    localStorage.setItem(`${OURS}erased`, "now"); // other tabs see it come and go
    localStorage.removeItem(`${OURS}erased`);
  });
  tell(null);
  const bringBack = () => writeMerged(erased);
  const undo = element("button", { type: "button", onclick: bringBack }, "Bring it all back");
  announce("All your work has been erased from this browser.", undo);
  undo.focus();
}

export class Shelf {
  constructor(book) {
    this.own = `${OURS}book:${book}:`;
  }

  #key(name) {
    return name.startsWith(ANSWERS) ? name : this.own + name;
  }

  #among(keys, beginnings) {
    const starts = beginnings.map((name) => this.#key(name));
    return keys.filter((key) => starts.some((start) => key.startsWith(start)));
  }

  #entries(keys, beginnings) {
    const found = this.#among(keys, beginnings);
    return Object.fromEntries(found.map((key) => [key.replace(this.own, ""), stored(key)]));
  }

  #keyed(entries) {
    return Object.entries(entries).map(([name, text]) => [this.#key(name), text]);
  }

  count(beginnings) {
    return this.#among(everyKey(), beginnings).length;
  }

  get(name) {
    return stored(this.#key(name));
  }

  /** A record's fields, or none if it cannot be read. */
  record(name) {
    return { ...orElse({}, () => JSON.parse(this.get(name))) };
  }

  /** Every entry whose name has one of these beginnings. */
  read(beginnings) {
    return this.#entries(everyKey(), beginnings);
  }

  /** Empty text removes an entry. A quiet write is one that the reader would not miss. */
  put(entries, isQuiet = false) {
    write(this.#keyed(entries), this, isQuiet);
  }

  merge(entries) {
    writeMerged(this.#keyed(entries));
  }

  /** An entry that is there already is left: it is a first try, or damaged and left as found. */
  add(entries) {
    this.put(Object.fromEntries(Object.entries(entries).filter(([name]) => !this.get(name))));
  }

  /** `changed` is given entries that others wrote, and whether that was on this page. `reread` is
   * called if all may have changed. */
  watch(beginnings, changed, reread) {
    const hear = (keys, isHere) => {
      if (!keys) return reread();
      const entries = this.#entries(keys, beginnings);
      if (Object.keys(entries).length) changed(entries, isHere);
    };
    addEventListener("stud8-stored", ({ detail }) => {
      if (detail.writer !== this) hear(detail.keys, true);
    });
    addEventListener("storage", ({ key }) => hear(key && key !== `${OURS}erased` ? [key] : null));
    addEventListener("pageshow", ({ persisted }) => persisted && reread()); // after Back
  }
}
