"""Running a cell that the reader has edited in the page."""

import ast
import json
import re
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pprint import pformat
from typing import Any

from stud8lib.game.course import join_course
from stud8lib.game.errors import Stud8Error
from stud8lib.hosts.session import first_view
from stud8lib.views.stored import felt_of
from stud8lib.widgets.base import Widget

OUTPUT_LIMIT = 20_000  # characters
NEEDS_A_NOTEBOOK = {"charts", "matplotlib", "ipywidgets", "pandas", "numpy", "IPython"}
_CELL = "<cell>"


class _Printed(StringIO):
    """Keeps the start of what is printed. Printing too much never makes the code fail."""

    def write(self, text: str) -> int:
        room = OUTPUT_LIMIT - self.tell()
        if room >= 0:
            super().write(text[:room])
            if len(text) > room:
                super().write(f"\nOnly the first {OUTPUT_LIMIT:,} characters are shown.")
        return len(text)


def _last_value(code: str) -> Any:
    tree, names = ast.parse(code, _CELL), {"__name__": "__main__"}
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, _CELL, "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), _CELL, "eval"), names)


def _shown(value: Any) -> dict[str, str]:
    if isinstance(value, Widget):
        return {"html": first_view(value)}
    if hasattr(value, "_repr_html_") and not isinstance(value, type):
        return {"html": felt_of(value._repr_html_())}
    return {} if value is None else {"value": pformat(value, sort_dicts=False)[:OUTPUT_LIMIT]}


def _failed_import(error: ImportError) -> str:
    said = str(error).partition(" (")[0]  # without the path of the file that Python looked in
    if NEEDS_A_NOTEBOOK.intersection(re.findall(r"\w+", said)):
        return "That needs a notebook. Download this page as one to run it."
    return (
        f"{type(error).__name__}: {said}. Check the spelling."
        " A page can import stud8lib and Python's own modules."
    )


def _explained(error: BaseException, code: str) -> str:
    """The error and the reader's own line, with none of the library's."""
    frames = traceback.extract_tb(error.__traceback__)
    numbers = [frame.lineno for frame in frames if frame.filename == _CELL]
    said = str(error) if isinstance(error, Stud8Error) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        numbers, said = [error.lineno], f"Python can't read this line: {error.msg}."
    elif isinstance(error, ImportError):
        said = _failed_import(error)
    if not (numbers and numbers[-1]):
        return said
    line = "".join(code.split("\n")[numbers[-1] - 1 : numbers[-1]]).strip()
    return f"Line {numbers[-1]}: {line}\n{said}"


def run(code: str, course: str = "") -> str:
    """JSON with what was `printed`, and then one of `html`, `value` and `error`.

    If it `isFatal`, the code wasn't to blame, and it's worth another try in a new worker.
    """
    printed = _Printed()
    if course:
        join_course(course)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            result = _shown(_last_value(code))
    except ConnectionError as error:
        result = {"error": str(error), "isFatal": "yes"}
    except BaseException as error:  # even exit() must not take the worker with it
        result = {"error": _explained(error, code)}
    return json.dumps({"printed": printed.getvalue(), **result})
