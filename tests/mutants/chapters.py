"""Running the chapters in this process, and comparing what a reader sees with what is stored."""

import ast
import json
import re
from pathlib import Path

BOOK = Path(__file__).parents[2] / "book"
_UNSEEN = re.compile(r"<div hidden data-stud8>.*", re.DOTALL)


def _stored(cell):
    for output in reversed(cell["outputs"]):
        data = output["data"]
        return "".join(data.get("text/html", data["text/plain"]))
    return None


def _shown(value):
    """What a cell's last expression shows. A chart is judged by its numbers, as nbval judges it."""
    if value is None:
        return None
    if hasattr(value, "state"):
        from stud8lib.hosts.notebook import stored_page

        return stored_page(value.state)
    if hasattr(value, "numbers"):
        return value.numbers()
    if hasattr(value, "_repr_html_"):
        return value._repr_html_()
    from IPython.lib.pretty import pretty

    return pretty(value)


def _compiled(cell):
    """Asserts are left out: a check that the reader cannot see proves nothing to them."""
    *body, last = ast.parse("".join(cell["source"])).body
    ends_in_a_value = isinstance(last, ast.Expr)
    statements = ast.Module(body if ends_in_a_value else [*body, last], [])
    value = ast.Expression(last.value) if ends_in_a_value else "None"
    return compile(statements, "cell", "exec", optimize=1), compile(value, "cell", "eval")


def _chapter(path):
    cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
    cells = [cell for cell in cells if "ipywidgets" not in "".join(cell["source"])]  # no answer
    return [(*_compiled(cell), _stored(cell)) for cell in cells]


# The page that catches most comes first, and the slowest last.
_ORDER = sorted(BOOK.glob("*.ipynb"), key=lambda p: (p.stem != "every-rule", p.stem[:2] == "11", p))
CHAPTERS = {path.stem: _chapter(path) for path in _ORDER}


def first_to_fail(chapters):
    """The first of these chapters that shows something else, or that stops with an error."""
    for name in chapters:
        names = {}
        for statements, value, stored in CHAPTERS[name]:
            try:
                exec(statements, names)
                shown = _shown(eval(value, names))
            except Exception:
                return name
            if _UNSEEN.sub("", shown or "") != _UNSEEN.sub("", stored or ""):
                return name
    return None
