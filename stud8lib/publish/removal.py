"""Takes out of a notebook whatever its `remove-` tags keep off the page.

This is done before Jupyter Book sees the notebook, so no part of the site can give it away.
"""

import ast
import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from stud8lib.publish.runnable import needed

_NO_CODE = "# The code of this cell isn't published."
_SET_UP = re.compile(r"get_ipython\(\)\.run_line_magic\('(run|pip|load_ext|matplotlib|config)'")


def _removed(cell: Any, settings: Mapping[str, Any]) -> set[str]:
    """Any of "cell", "input", "output", "stdout" and "stderr", in every way that MyST-NB reads."""
    tags = cell.metadata.get("tags", ())
    parts = {tag[len("remove-") :] for tag in tags if tag.startswith(("remove-", "remove_"))}
    for part, option in (("input", "remove_code_source"), ("output", "remove_code_outputs")):
        if cell.metadata.get("mystnb", {}).get(option, settings.get(f"nb_{option}")):
            parts.add(part)
    return parts | {"input", "output"} if "cell" in parts else parts


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:  # a cell that is never run
        return []


def _is_only_a_check(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.With):
        return "as_the_text_says" in ast.unparse(statement.items[0])
    return isinstance(statement, ast.Assert | ast.Import | ast.ImportFrom)


def for_readers(notebook: Any, settings: Mapping[str, Any]) -> tuple[Any, bool]:
    """A copy to publish, and whether it has lost any code other than checks and unused imports."""
    public = deepcopy(notebook)
    cells = [
        (cell, _removed(cell, settings), _statements(cell.source) if "outputs" in cell else [])
        for cell in public.cells
    ]
    wanted = set()
    for cell, removed, statements in cells:
        if "outputs" in cell:
            cell.outputs = [
                one for one in cell.outputs if not removed & {"output", one.get("name")}
            ]
        if "input" not in removed:
            wanted.update(statements)
        elif "stud8-widget" in str(cell.get("outputs")):  # it is live only if its line is run
            wanted.update(statements[-1:])
        wanted.update(one for one in statements if _SET_UP.match(ast.unparse(one)))
    every = [one for _, _, statements in cells for one in statements]
    kept = needed(every, wanted) | {one: one for one in wanted}
    public.cells = []
    for cell, removed, statements in cells:
        if "cell" in removed or ("input" in removed and "outputs" in cell):
            # Writing the code out afresh drops its comments too.
            code = "\n".join(ast.unparse(kept[one]) for one in statements if one in kept)
            if not code and not cell.get("outputs"):
                continue
            cell.source = code or _NO_CODE
        public.cells.append(cell)
    return public, not all(one in kept or _is_only_a_check(one) for one in every)
