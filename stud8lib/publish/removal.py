"""Takes out of a notebook whatever its author has removed. Only plain imports are left of it."""

import ast
import json
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from myst_nb.core.config import NbParserConfig
from myst_nb.core.nb_to_tokens import nb_node_to_dict
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbformat.v4 import new_code_cell, writes

from stud8lib.publish.chapters import read_notebook
from stud8lib.publish.pages import BuildError
from stud8lib.publish.runnable import as_python

_NO_CODE = "# The code of this cell isn't published."
_PARTS = ("cell", "input", "output", "stdout", "stderr")
_A_TAG = re.compile(r'^(:?tags:.*|.*tags(=|":).*| *- *\W?)remove[-_](cell|input)\b', re.M)


def removed_parts(notebook: Any, settings: NbParserConfig) -> list[set[str]]:
    """Which of `_PARTS` each cell has lost: by a tag or by a setting at any level."""
    own = nb_node_to_dict(notebook.metadata.get(settings.metadata_key, {}))

    def parts(cell: Any) -> set[str]:
        def setting(name: str) -> Any:
            mine = cell.metadata.get(settings.cell_metadata_key) or cell.metadata.get("render", {})
            return mine.get(name, own.get(name, getattr(settings, name)))

        tags = cell.metadata.get("tags", ())
        found = {part for part in _PARTS if f"remove-{part}" in tags or f"remove_{part}" in tags}
        if cell.cell_type != "code":
            return found & {"cell"}
        if "cell" in found or setting("remove_code_source"):
            found.add("input")
        if "cell" in found or setting("remove_code_outputs"):
            found.add("output")
        return found | {"stderr"} if "remove" in str(setting("output_stderr")) else found

    return [parts(cell) for cell in notebook.cells]


def imports_in(source: str) -> str:
    """A cell's imports, written out afresh so that their comments are dropped."""
    try:
        statements = ast.parse(as_python(source)).body
    except SyntaxError:  # a cell that is never run, or that isn't Python
        return ""
    imports = (one for one in statements if isinstance(one, ast.Import | ast.ImportFrom))
    return "\n".join(map(ast.unparse, imports))


def has_removed_code(removed: list[set[str]]) -> bool:
    return any("input" in parts for parts in removed)


def in_brief(error: Any) -> str:
    """An error's type and message. The rest of a traceback quotes code."""
    return f"{error.ename}: {error.evalue}"


def unindented(stderr: str) -> str:
    """A warning or a printed traceback indents the code that it quotes, so those lines go."""
    plain = re.sub(r"(?m)\x1b\[[\d;]*m|^ +\| ", "", stderr)  # no colours, and no group's frame
    return re.sub(r"(?m)^[ \t].*\n?", "", plain)


def for_readers(notebook: Any, settings: NbParserConfig) -> Any:
    """A copy to publish."""
    public, removed = deepcopy(notebook), removed_parts(notebook, settings)
    cells = []
    public.metadata.pop("widgets", None)  # the state of every ipywidget, shown or not
    for cell, parts in zip(public.cells, removed, strict=True):
        if cell.cell_type == "code":
            cell.outputs = [one for one in cell.outputs if not parts & {"output", one.get("name")}]
        for output in cell.get("outputs", ()) if has_removed_code(removed) else ():
            if "traceback" in output:
                output.traceback = [in_brief(output)]
            elif output.get("name") == "stderr":
                output.text = unindented(output.text)
        if "input" in parts and (code := imports_in(cell.source) or (cell.outputs and _NO_CODE)):
            tags = ["remove-cell" if "cell" in parts else "remove-input"]
            kept = {name: cell[name] for name in ("id", "outputs", "execution_count")}
            cells.append(new_code_cell(code, metadata={"tags": tags}, **kept))
        elif not parts & {"cell", "input"}:
            cells.append(cell)
    public.cells = cells
    return public


def _as_markdown(notebook: Any) -> str:
    notebook.metadata.pop("source_map", None)
    blocks = [f"---\n{yaml.safe_dump(json.loads(json.dumps(notebook.metadata)))}---"]
    for cell in notebook.cells:
        about = json.dumps(cell.metadata)
        if cell.cell_type == "markdown":
            blocks.append(f"+++ {about}\n\n{cell.source}")
        else:
            blocks.append(f"````{{{cell.cell_type}-cell}}\n---\n{about}\n---\n{cell.source}\n````")
    return "\n\n".join(blocks) + "\n"


def refuse_removed_text(name: str, text: str) -> None:
    """Refuse a text page with removed cells. We can only take them out of a notebook."""
    if _A_TAG.search(text):
        raise BuildError(
            f"{name} has a cell with a remove- tag, but anyone can download that file whole."
            " Delete the cell, or save the file as a notebook."
        )


def clean(copy: Path, settings: NbParserConfig) -> None:
    """Take the removed cells out of a file in the site. If we can't, the file goes altogether."""
    content = copy.read_bytes()
    text, is_ipynb = content.decode("utf-8-sig", "replace"), copy.suffix.lower() == ".ipynb"
    if "remove" not in text and not (settings.remove_code_source or settings.remove_code_outputs):
        return
    try:
        if is_ipynb:
            content = writes(for_readers(read_notebook(copy), settings)).encode()
        elif is_myst_markdown_notebook(text):
            content = _as_markdown(
                for_readers(read_myst_markdown_notebook(text), settings)
            ).encode()
        else:
            refuse_removed_text(copy.name, text)
    finally:
        copy.unlink()
    copy.write_bytes(content)
