// Run by the build: node compile.mjs PYODIDE_FOLDER RELEASE_FOLDER
// Runs bytecode.py in Pyodide, since bytecode belongs to one version of Python.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, release] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// A traceback keeps its lines but not its columns, which are a quarter of the bytecode.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", readFileSync(join(release, "engine.zip")));
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf-8"));
for (const name of ["engine.zip", "late.zip", "stdlib.zip"]) {
  writeFileSync(join(release, name), pyodide.FS.readFile(`/${name}`));
}
