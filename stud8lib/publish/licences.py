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
_OTHERS = Path(__file__).with_name("notices.txt").read_text("utf-8").format(pyodide=PYODIDE_VERSION)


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
