"""A cell as a reader can run it in the page: by itself, after just the set-up that it needs."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache

import htpy as h

from stud8lib.hosts.cells import NEEDS_A_NOTEBOOK

_MUTATORS = {"append", "extend", "insert", "add", "update", "pop", "remove", "sort", "clear"}


def _names(node: ast.AST, context: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _imported(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _defines(statement: ast.stmt) -> set[str]:
    """The names that it gives a wholly new value."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return set(map(_imported, statement.names))
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return {name for target in targets for name in _names(target, ast.Store)}


def _changes(statement: ast.stmt) -> set[str]:
    """The names whose values it may change: `seats[0] = …`, `seats.append(…)`, or in a loop."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    changed = (
        set() if isinstance(statement, ast.Assign | ast.Expr) else _names(statement, ast.Store)
    )
    for part in ast.walk(statement):
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            changed |= _names(part.value, ast.Load)
        if isinstance(part, ast.Attribute) and part.attr in _MUTATORS:
            changed |= _names(part.value, ast.Load)
    return changed


@cache
def _statements(source: str) -> list[ast.stmt]:
    """A cell with IPython's own syntax has none that can be run here."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def _set_up(earlier: Sequence[str], source: str) -> Iterator[str]:
    """The earlier statements that the cell depends on, last first."""
    needed = {"s8"}  # an edit is likely to want the library, whether or not the cell does
    for statement in reversed(_statements(source)):
        needed = needed - _defines(statement) | _names(statement, ast.Load)
    for cell in reversed(earlier):
        for statement in reversed(_statements(cell)):
            if not needed & (_defines(statement) | _changes(statement)):
                continue
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement = copy(statement)
                statement.names = [one for one in statement.names if _imported(one) in needed]
                yield ast.unparse(statement)
            else:
                first = min(
                    one.lineno for one in [statement, *getattr(statement, "decorator_list", ())]
                )
                yield "\n".join(cell.splitlines()[first - 1 : statement.end_lineno])
            needed = needed - _defines(statement) | _names(statement, ast.Load)


def with_set_up(earlier: Sequence[str], source: str) -> str:
    set_up = "\n".join(reversed(list(_set_up(earlier, source))))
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
