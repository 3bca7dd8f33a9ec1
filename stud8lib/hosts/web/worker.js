// Runs Pyodide and the library off the page's thread. One worker serves every widget on a page.

import { keepMemory, startFromMemory } from "./memory.js";
import { allowLateImports, startPython } from "./python.js";
import "./settings.js"; // so that it is fetched beside them, and not after

let toBytes;

async function start() {
  if (self.name === "memory") return keepMemory().catch(console.info).then(close);
  const remembered = await startFromMemory();
  const pyodide = remembered ?? (await startPython());
  allowLateImports(pyodide);
  toBytes = pyodide.toPy;
  const { restore } = pyodide.pyimport("stud8lib.hosts.session");
  postMessage({ ready: true, remembered: Boolean(remembered) });
  return restore;
}

const started = start().catch((error) => {
  const [reason] = `${error?.message ?? error}`.trim().split("\n").slice(-1);
  postMessage({ failure: reason });
});

const states = new Map();
const sessions = new Map();
const queues = new Map(); // each widget's events are answered in turn, without holding up another's
const retries = []; // what to call when the reader asks for a failed download again

/** A widget is woken when it is first used, or else when there is nothing better to do. */
function session(id, restore) {
  if (!sessions.has(id)) sessions.set(id, restore(states.get(id)));
  return sessions.get(id);
}

function wakeEach([id, ...others], restore) {
  if (id === undefined) return;
  try {
    if (!sessions.has(id)) session(id, restore).desk.html(); // the first view is much the slowest
  } catch {
    // It will fail again if the reader uses it, and then they're told.
  }
  setTimeout(wakeEach, 0, others, restore);
}

started.then((restore) => restore && setTimeout(() => wakeEach([...states.keys()], restore), 50));

/** An event that needs a download which fails is held, with those behind it, for another try. */
async function answer({ id, event, upload }) {
  const restore = await started;
  if (!restore) return;
  try {
    const given = upload ? [event, toBytes(upload)] : [event];
    postMessage({ id, reply: session(id, restore).handle(...given) });
    given[1]?.destroy();
  } catch (error) {
    if (error.type !== "ConnectionError") return postMessage({ id, fault: error.message });
    postMessage({ dropped: true });
    await new Promise((resolve) => retries.push(resolve));
    await answer({ id, event, upload });
  }
}

self.onmessage = ({ data }) => {
  const { id, state, retry } = data;
  if (state) states.set(id, state);
  else if (retry) for (const goOn of retries.splice(0)) goOn();
  else
    queues.set(
      id,
      Promise.resolve(queues.get(id)).then(() => answer(data)),
    );
};
