// "Show the Python" as a cell to edit and run. Its code comes from the page or from the reader.

import { element } from "./effects.js";
import { BOOK, pageName } from "./keeping.js";
import { Shelf } from "./storage.js";

let worker = null;
let finish = null; // ends the run that is under way

function stop(reason) {
  worker?.terminate();
  worker = null;
  finish?.({ error: reason });
}

function run(code) {
  if (finish) stop("Stopped, to run another cell.");
  worker ??= new Worker(new URL("cell-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    finish = (result) => {
      finish = null;
      if (result.isFatal) stop();
      resolve(result);
    };
    worker.onmessage = ({ data }) => finish(data);
    worker.onerror = () => finish?.({ error: "Python couldn't be loaded.", isFatal: true });
    worker.postMessage([code, document.querySelector("[data-course]")?.dataset.course ?? ""]);
  });
}

/** An edit is stored under a name that only the same original code has. It's still found if the
 * author has since added comments. */
function entryFor(code, shelf) {
  const add = (sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2 ** 32;
  const nameOf = (text) => `code/${pageName(location)}/${[...text].reduce(add, 0).toString(16)}`;
  const names = [code, code.replace(/^#.*\n/gm, "")].map(nameOf);
  return names.find((name) => shelf.get(name)) ?? names[0];
}

function show(output, { printed, value, error, html }, wake) {
  const text = (words, className) =>
    words ? [element("pre", { className, tabIndex: 0 }, words)] : [];
  const view = element("div", { innerHTML: html ?? "" });
  output.replaceChildren(
    ...text(printed, ""),
    ...text(value, ""),
    view,
    ...text(error, "s8-problem"),
  );
  if (!(printed || value || error || html)) output.textContent = "It ran, with nothing to show.";
  for (const root of view.querySelectorAll(".stud8-widget")) wake(root);
}

/** An edit of code that the author has since changed gets a cell of its own, at the end. */
export function openStrayEdits(wake) {
  const [shelf, places] = [new Shelf(BOOK), [...document.querySelectorAll("[data-code]")]];
  const homes = places.map(({ dataset }) => entryFor(dataset.code, shelf));
  for (const entry of Object.keys(shelf.read([`code/${pageName(location)}/`]))) {
    if (homes.includes(entry)) continue;
    const place = element("div", { className: "s8 s8-run-it" });
    const said = element("p", {}, "You edited a cell that has since changed. Here's your code.");
    Object.assign(place.dataset, { code: "", entry });
    document.querySelector("article").append(element("div", {}, said, place));
    openCell(place, wake);
  }
}

/** `wake` brings to life a widget that the code has made. */
export function openCell(place, wake) {
  const { code } = place.dataset;
  const shelf = new Shelf(BOOK);
  const entry = place.dataset.entry ?? entryFor(code, shelf);
  const editor = element("textarea", { ariaLabel: "Python code", spellcheck: false, wrap: "off" });
  const output = element("div", { className: "s8-cell-output" });
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  let setAside = null;
  let running = null; // this cell's run, while it is under way
  editor.setAttribute("autocapitalize", "off");
  editor.setAttribute("autocorrect", "off");
  output.setAttribute("aria-live", "polite");

  function edit(text) {
    if (editor.value !== text) editor.value = text;
    editor.rows = Math.min(text.split("\n").length + 1, 30);
  }

  function keep() {
    edit(editor.value);
    const isEdited = editor.value !== code;
    shelf.put({ [entry]: isEdited ? JSON.stringify({ version: 1, code: editor.value }) : "" });
    reset.textContent = setAside !== null && !isEdited ? "Undo reset" : "Reset";
  }

  async function start() {
    output.textContent = worker && !finish ? "Running…" : "Starting Python…";
    const thisRun = run(editor.value);
    running = thisRun;
    halt.disabled = false;
    const result = await thisRun;
    if (running !== thisRun) return; // it was started again, or its code was replaced
    running = null;
    halt.disabled = true;
    show(output, result, wake);
    if (result.isFatal) output.append(button("Try again", start));
  }

  /** Put other code in the editor. Whatever the last code was doing or showing goes with it. */
  function load(text) {
    if (running) stop();
    running = null;
    halt.disabled = true;
    edit(text);
    output.textContent = text === code ? "" : "This is your edit. Press Run to see what it gives.";
  }

  function reread() {
    const kept = String(shelf.record(entry).code ?? code);
    if (kept !== editor.value) load(kept);
  }

  const go = Object.assign(button("Run", start), { className: "s8-primary" });
  const halt = Object.assign(
    button("Stop", () => stop("Stopped.")),
    { disabled: true },
  );
  const reset = button("Reset", () => {
    const isEdited = editor.value !== code;
    if (isEdited) setAside = editor.value;
    load(isEdited ? code : (setAside ?? code));
    keep();
  });
  editor.oninput = keep;
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    start();
  };
  shelf.watch([entry], reread, reread);
  edit(code);
  reread();
  place.replaceChildren(editor, element("div", { className: "s8-bar" }, go, halt, reset), output);
  place.parentElement.classList.add("s8-editing");
}
