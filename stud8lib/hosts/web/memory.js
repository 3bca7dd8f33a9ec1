// Python's memory once it has started and imported the library, kept so that a later page can
// begin there. It is made on the reader's device, since it is larger than all else put together.
// Pyodide's options for this are private, so a browser test checks that the copy really loads.

import { startPython } from "./python.js";

// The service worker removes a cache of this family when a new edition takes its place.
const cacheName = `stud8 ${new URL("../../", import.meta.url)} memory`;
const address = new URL("memory", import.meta.url);

const stored = async () => self.caches?.match(address, { cacheName }).catch(() => null);

export async function startFromMemory() {
  const found = await stored();
  if (!found) return null;
  try {
    const memory = found.arrayBuffer().then((_loadSnapshot) => ({ _loadSnapshot }));
    return await startPython(memory);
  } catch (error) {
    console.info(error);
    await caches.delete(cacheName);
    return null;
  }
}

export async function keepMemory() {
  if (await stored()) return;
  const pyodide = await startPython({ _makeSnapshot: true });
  pyodide.runPython("from stud8lib.hosts.late_imports import import_the_rest; import_the_rest()");
  const cache = await caches.open(cacheName);
  await cache.put(address, new Response(pyodide.makeMemorySnapshot()));
}
