"""A cell as a reader can run it in the page: by itself, after just the set-up that it needs."""

import ast
import re
from collections.abc import Iterator, Sequence

import htpy as h

from stud8lib.hosts.cells import NEEDS_A_NOTEBOOK
from stud8lib.publish.needs import needed


def _statements(source: str) -> list[ast.stmt]:
    """A cell with IPython's own syntax has none that can be run here."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def _set_up(earlier: Sequence[str], source: str) -> Iterator[str]:
    """The earlier statements that the cell depends on, as they were written."""
    cells = {statement: cell for cell in earlier for statement in _statements(cell)}
    own = _statements(source)
    for statement, part in needed([*cells, *own], own).items():
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield ast.unparse(part)
        else:
            first = min(
                one.lineno for one in [statement, *getattr(statement, "decorator_list", ())]
            )
            yield "\n".join(cells[statement].splitlines()[first - 1 : statement.end_lineno])


def with_set_up(earlier: Sequence[str], source: str) -> str:
    set_up = "\n".join(_set_up(earlier, source))
    return f"{set_up}\n\n{source}".strip()


def runnable(earlier: Sequence[str], source: str) -> str:
    """What goes under a cell's code in the page."""
    code = with_set_up(earlier, source)
    imports = [one for one in _statements(code) if isinstance(one, ast.Import | ast.ImportFrom)]
    words = {word for one in imports for word in re.findall(r"\w+", ast.unparse(one))}
    if words & NEEDS_A_NOTEBOOK or not _statements(source):
        what = "draws a chart, so it" if words & {"charts", "matplotlib"} else "cell"
        said = f"This {what} needs a notebook. Download this page as one to run it."
        return str(h.div(".s8.s8-run-it")[h.p(".s8-note")[said]])
    start = h.button(".pst-js-only", type="button")["Edit and run"]
    return str(h.div(".s8.s8-run-it", data_code=code)[start])
