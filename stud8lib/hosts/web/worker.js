// Runs Pyodide and the library off the page's thread. One worker serves every widget on a page.

import settings from "./settings.js";

// Pyodide only logs a failed download or a failed compilation, and then waits for ever.
const broken = new Promise((_, reject) => {
  const { fetch } = self;
  self.fetch = async (url, options) => {
    const response = await fetch(url, options).catch(() => null);
    if (response?.ok) return response;
    const error = new Error(`the file ${String(url).split("/").pop()} could not be loaded.`);
    reject(error);
    throw error;
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const headers = { "Content-Type": "application/wasm" }; // whatever the host calls it
    const typed = new Response((await source).body, { headers });
    return instantiateStreaming(typed, imports).catch(reject);
  };
});

const indexURL = new URL(settings.pyodide, import.meta.url).href;

/** Python's import cannot wait for a promise, so this request blocks the worker. */
function downloadWholeLibrary(pyodide) {
  const request = new XMLHttpRequest();
  request.open("GET", `${indexURL}python_stdlib.zip`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error("the file python_stdlib.zip could not be loaded.");
  pyodide.FS.writeFile("/whole.zip", new Uint8Array(request.response));
  return "/whole.zip";
}

async function start() {
  const load = (name) =>
    import(indexURL + name).catch(() => {
      throw new Error(`the file ${name} could not be loaded.`);
    });
  const options = { indexURL };
  if (settings.compiled) options.stdLibURL = new URL("stdlib.zip", import.meta.url).href;
  const [pyodide, engine] = await Promise.all([
    Promise.all([load(`pyodide.${settings.suffix}`), load(`pyodide.asm.${settings.suffix}`)]).then(
      ([loader, core]) => loader.loadPyodide({ ...options, createPyodideModule: core.default }),
    ),
    fetch(new URL("engine.zip", import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(engine));
  pyodide.runPython("import sys; sys.path.insert(0, '/engine.zip')");
  if (settings.compiled) {
    pyodide.pyimport("stud8lib.hosts.late_imports").allow(() => downloadWholeLibrary(pyodide));
  }
  return pyodide.pyimport("stud8lib.hosts.session").restore;
}

const started = Promise.race([start(), broken]).then(
  (restore) => {
    postMessage({ ready: true });
    return restore;
  },
  (error) =>
    postMessage({
      failure: String(error?.message ?? error)
        .trim()
        .split("\n")
        .pop(),
    }),
);

const sessions = new Map();

self.onmessage = async ({ data: { id, state, event } }) => {
  const restore = await started;
  if (!restore) return;
  if (state) return sessions.set(id, restore(state));
  try {
    postMessage({ id, reply: sessions.get(id).handle(event) });
  } catch (error) {
    postMessage({ id, fault: error.message });
  }
};
