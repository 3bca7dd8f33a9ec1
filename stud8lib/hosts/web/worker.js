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

/** A widget is woken when it is first used, or else when there is nothing better to do. */
function session(id, restore) {
  if (!sessions.has(id)) sessions.set(id, restore(states.get(id)));
  return sessions.get(id);
}

function wakeNext(restore) {
  const asleep = [...states.keys()].find((id) => !sessions.has(id));
  if (asleep === undefined) return;
  session(asleep, restore).desk.html(); // the first view is much the slowest to draw
  setTimeout(wakeNext, 0, restore);
}

started.then((restore) => restore && setTimeout(wakeNext, 50, restore));

self.onmessage = async ({ data: { id, state, event, upload } }) => {
  if (state) return states.set(id, state);
  const restore = await started;
  if (!restore) return;
  try {
    const given = upload ? [event, toBytes(upload)] : [event];
    postMessage({ id, reply: session(id, restore).handle(...given) });
    given[1]?.destroy();
  } catch (error) {
    postMessage({ id, fault: error.message });
  }
};
