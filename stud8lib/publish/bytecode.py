"""Compiles the engine, and what it uses of the standard library, so that no reader's phone has to.

`compile.mjs` runs this inside Pyodide, where these paths are in a file system of its own. It makes
`stdlib.zip` and `engine.zip`, which every page starts on, and `late.zip`, for what the lesson and
the players' tools don't need.
"""

import py_compile
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.machinery import FrozenImporter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LATE = tuple(
    f"stud8lib/{folder}/{name}"
    for folder, names in {
        "coach": ["script"],
        "history": [""],
        "hosts": ["cells"],
        "odds": ["census"],
        "practice": [
            *("class_files", "dealers_hand", "gradebook", "hand_ins"),
            *("papers", "results", "sheets", "worksheet"),
        ],
        "questions": ["diagnosis"],
        "views": ["code_checks", "figures", "record", "stored", "style", "text", "values"],
        "widgets": ["deal_a_hand", "exam", "my_house", "replay", "report", "setting_work"],
    }.items()
    for name in names
)
KEPT_WHOLE = ("_pyodide/", "pyodide/")  # they read their own docstrings


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def loaded_with(files: Iterable[str]) -> set[str]:
    """Every module that is loaded once these are. Those frozen into Python need no file."""
    for file in files:
        if file.startswith("stud8lib/") and file.endswith(".py"):
            import_module(module_of(file))
    return {name for name in sys.modules if not FrozenImporter.find_spec(name)}


def write_compiled(sources: ZipFile, files: Iterable[str], archive: ZipFile) -> None:
    for file in files:
        path, name = sources.extract(file, "/unpacked"), file
        if file.endswith(".py"):
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            optimize = 0 if file.startswith(KEPT_WHOLE) else 2  # 2 drops docstrings and asserts
            py_compile.compile(path, f"{path}c", file, True, optimize, mode)
            path, name = f"{path}c", f"{file}c"
        archive.writestr(ZipInfo(name), Path(path).read_bytes(), archive.compression)


def main() -> None:
    stdlib = ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    engine = ZipFile("/sources.zip")
    sys.path.insert(0, "/sources.zip")
    first = loaded_with(file for file in engine.namelist() if not file.startswith(LATE))
    import_module("stud8lib.history.loading").decoded("é".encode("cp1252"))
    encodings = {"encodings.utf_16_le", "encodings.utf_16_be", "encodings.utf_16"}
    late = (loaded_with(engine.namelist()) | encodings) - first

    def files(sources: ZipFile, modules: set[str]) -> list[str]:
        return [file for file in sources.namelist() if module_of(file) in modules]

    tables, styles = (
        [f for f in engine.namelist() if f.endswith(end)] for end in (".toml", ".css")
    )
    with ZipFile("/engine.zip", "w") as archive:
        write_compiled(engine, files(engine, first) + tables, archive)
    with ZipFile("/late.zip", "w", ZIP_DEFLATED) as archive:
        write_compiled(engine, files(engine, late) + styles, archive)
        write_compiled(stdlib, files(stdlib, late), archive)
    with ZipFile("/stdlib.zip", "w") as archive:
        write_compiled(stdlib, files(stdlib, first), archive)
        every = {module_of(file) for file in stdlib.namelist() if file.endswith(".py")}
        left_out = {"late.zip": late, "python_stdlib.zip": every - first - late}
        listed = {name: " ".join(sorted(modules)) for name, modules in left_out.items()}
        library = " ".join(sorted(name for name in first if name.startswith("stud8lib.")))
        lists = f"ARCHIVES = {listed!r}\nLIBRARY = {library!r}"
        archive.writestr(ZipInfo("stud8_left_out.py"), lists)


if __name__ == "__main__":
    main()
