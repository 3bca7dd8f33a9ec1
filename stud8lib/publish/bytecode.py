"""Compiles the engine, and what it uses of the standard library, so that no reader's phone has to.

`compile.mjs` runs this inside Pyodide, where these paths are in a file system of its own.
"""

import py_compile
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import FrozenImporter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LAYERS = ("game", "odds", "history", "coach", "practice", "views", "widgets")
KEPT_WHOLE = ("stud8lib/", "_pyodide/", "pyodide/")


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def modules_in_use(engine: ZipFile) -> set[str]:
    """Every module that is loaded once Pyodide has started and each widget has been imported.

    Those that are frozen into Python itself need no file.
    """
    sys.path.insert(0, str(engine.filename))
    folders = tuple(f"stud8lib/{layer}/" for layer in LAYERS)
    for file in engine.namelist():
        if file.startswith(folders) and file.endswith(".py"):
            import_module(module_of(file))
    import_module("stud8lib.hosts.session")
    import_module("stud8lib.views.style").stylesheet()  # a worksheet reads it from the archive
    return {name for name in sys.modules if not FrozenImporter.find_spec(name)}


def write_compiled(sources: ZipFile, files: Iterable[str], archive: ZipFile) -> None:
    for file in files:
        path, name = sources.extract(file, "/unpacked"), file
        if file.endswith(".py"):
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            optimize = 0 if file.startswith(KEPT_WHOLE) else 2  # 2 drops docstrings and asserts
            py_compile.compile(path, f"{path}c", file, True, optimize, mode)
            path, name = f"{path}c", f"{file}c"
        archive.writestr(ZipInfo(name), Path(path).read_bytes(), ZIP_DEFLATED)


def main() -> None:
    stdlib = ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    engine = ZipFile("/sources.zip")
    used = modules_in_use(engine)
    files = {module_of(file): file for file in stdlib.namelist() if file.endswith(".py")}
    with ZipFile("/engine.zip", "w") as archive:
        write_compiled(engine, engine.namelist(), archive)
    with ZipFile("/stdlib.zip", "w") as archive:
        write_compiled(stdlib, [files[name] for name in sorted(files.keys() & used)], archive)
        left_out = " ".join(sorted(files.keys() - used))
        archive.writestr(ZipInfo("stud8_left_out.py"), f"NAMES = {left_out!r}", ZIP_DEFLATED)


if __name__ == "__main__":
    main()
