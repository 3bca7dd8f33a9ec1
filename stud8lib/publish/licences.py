"""The licence notices of everything that the published site bundles."""

import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from stud8lib.publish.bundle import BUNDLED, PYODIDE_VERSION

_THEME = (
    *("sphinx", "sphinx-book-theme", "pydata-sphinx-theme", "myst-nb", "pygments"),
    *("sphinx-copybutton", "sphinx-design", "sphinx-togglebutton", "sphinx-thebe"),
    "pagefind",
)
_OTHERS = f"""\
Pyodide {PYODIDE_VERSION}

Copyright the Pyodide contributors and Mozilla. It is used unmodified, under the Mozilla Public
License 2.0: https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
It is built with Emscripten (MIT licence, copyright the Emscripten authors), and contains CPython,
whose licence follows.

The typefaces are Inter (copyright the Inter Project Authors) and Source Serif 4 (copyright Adobe),
under the SIL Open Font License 1.1. Each has its licence beside its files under _static.

A page with maths uses MathJax (copyright the MathJax Consortium), under the Apache License 2.0,
which is beside it under _static.

The theme's scripts, styles and icons include Bootstrap (MIT), Font Awesome Free (icons CC BY 4.0,
fonts SIL OFL 1.1, code MIT) and clipboard.js (MIT). Each keeps its notice in or beside its file
under _static.
"""


def _python_licence() -> str:
    """The text that came with this Python. Some distributions keep it elsewhere."""
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = (file.read_text("utf-8") for place in places for file in place.glob("LICENSE*.txt"))
    return next(texts, "Python Software Foundation License: https://docs.python.org/3/license.html")


def _notice(name: str) -> str:
    package = distribution(name)
    files = [
        file
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith("LICEN")
    ]
    return "\n\n".join(
        [f"{package.name} {package.version}", *(f.read_text("utf-8") for f in files)]
    )


def licences() -> str:
    parts = [_OTHERS, f"Python\n\n{_python_licence()}", *map(_notice, (*BUNDLED, *_THEME))]
    return f"\n\n{'=' * 79}\n\n".join(["This site bundles the following software.", *parts])
