// Run by the build: node compile.mjs PYODIDE_FOLDER ENGINE_ZIP
// Replaces the archive's sources with bytecode for Pyodide's own Python, so that no reader's phone
// has to compile them.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/sources.zip", readFileSync(archive));
pyodide.runPython(`
import py_compile, zipfile
from pathlib import Path

with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/engine.zip", "w") as engine:
    for name in sources.namelist():
        path = sources.extract(name, "/sources")
        if name.endswith(".py"):
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            path = py_compile.compile(path, dfile=name, doraise=True, invalidation_mode=mode)
            name += "c"
        engine.writestr(zipfile.ZipInfo(name), Path(path).read_bytes(), zipfile.ZIP_DEFLATED)
`);
writeFileSync(archive, pyodide.FS.readFile("/engine.zip"));
