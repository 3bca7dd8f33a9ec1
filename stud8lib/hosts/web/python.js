// Starts Pyodide with the library, in a worker.

import settings from "./settings.js";

const indexURL = new URL(settings.pyodide, import.meta.url).href;
const missing = (name) => new Error(`the file ${name.split("/").pop()} couldn't be loaded.`);

let loaded = 0;

function counted(chunk, stream) {
  loaded += chunk.length;
  if (self.name === "engine" && settings.compiled) postMessage({ loaded: loaded / settings.bytes });
  stream.enqueue(chunk);
}

async function download(address) {
  const response = await fetch(new URL(address, import.meta.url)).catch(() => null);
  if (!response?.ok) throw missing(address);
  return response.body.pipeThrough(new TransformStream({ transform: counted }));
}

/** An archive is gzipped whole: that is smaller, and Python then has nothing to inflate. */
async function unpacked(name) {
  const body = await download(name);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Pyodide would not ask for this until later, and would wait for ever if it failed. */
async function compileWasm() {
  const headers = { "Content-Type": "application/wasm" }; // whatever the host calls it
  const body = await download(`${indexURL}pyodide.asm.wasm`);
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}

/** Python's import cannot wait for a promise, so this request blocks the worker. */
function downloadArchive(pyodide, name) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(name, name === "late.zip" ? import.meta.url : indexURL), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    // There's no connection, and so no status.
  }
  if (request.status !== 200) return "";
  pyodide.FS.writeFile(`/${name}`, new Uint8Array(request.response));
  return `/${name}`;
}

/** `options` go to Pyodide. They may be a promise, so that nothing else waits for them. */
export async function startPython(options = {}, library = "engine.pack") {
  const load = (name) => import(indexURL + name).catch(() => Promise.reject(missing(name)));
  const [wasm, loader, core, engine, stdlib] = await Promise.all([
    compileWasm(),
    load(`pyodide.${settings.suffix}`),
    load(`pyodide.asm.${settings.suffix}`),
    unpacked(library),
    settings.compiled ? unpacked("stdlib.pack") : null,
  ]);
  // Pyodide takes no compiled module, so while it starts, these two hand it ours.
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  self.fetch = async (url, init) =>
    `${url}`.endsWith(".wasm") ? new Response() : fetch(url, init);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  const pyodide = await loader
    .loadPyodide({
      indexURL,
      createPyodideModule: core.default, // not a supported option: see docs/publishing.md
      lockFileContents: settings.lock ?? undefined, // it lists no packages, since none is loaded
      ...(stdlib && { stdLibURL: URL.createObjectURL(new Blob([stdlib])) }),
      ...(await options),
    })
    .finally(() => {
      self.fetch = fetch;
      WebAssembly.instantiateStreaming = instantiateStreaming;
    });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(engine));
  // Importing makes many objects and no garbage, so the collector is told to look less often.
  pyodide.runPython("import gc, sys; gc.set_threshold(50_000); sys.path.insert(0, '/engine.zip')");
  return pyodide;
}

export function allowLateImports(pyodide) {
  if (!settings.compiled) return;
  pyodide.pyimport("stud8lib.hosts.late_imports").allow((name) => downloadArchive(pyodide, name));
}
