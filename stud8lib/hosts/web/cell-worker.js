// Runs the reader's own code, in a worker of its own so that Stop can end it and nothing else.

import { allowLateImports, startPython } from "./python.js";

async function start() {
  const pyodide = await startPython({}, "library.pack");
  allowLateImports(pyodide);
  return pyodide.pyimport("stud8lib.hosts.cells").run;
}

let started;

self.onmessage = async ({ data: [code, course] }) => {
  try {
    started ??= start();
    postMessage(JSON.parse((await started)(code, course)));
  } catch (error) {
    postMessage({ error: `Python stopped: ${error.message}`, isFatal: true });
  }
};
