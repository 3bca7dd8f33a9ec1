"""The chapters as files: finding, copying and refreshing them, and saying what has changed."""

import os
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from difflib import unified_diff
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from stud8lib.game.errors import Stud8Error, quote
from stud8lib.game.words import counted
from stud8lib.publish.files import write_whole
from stud8lib.views.style import EMBEDDED, NOT_STORED, styled
from stud8lib.views.text import plain_text

Outputs = Iterable[Mapping[str, Any]]

_LINES_IN_BRIEF = 2


def _html(outputs: Outputs) -> str:
    return "".join(NOT_STORED.sub("", one.get("data", {}).get("text/html", "")) for one in outputs)


def _words(outputs: Outputs) -> list[str]:
    def said(output: Mapping[str, Any]) -> str:
        if "text/html" in output.get("data", ()):
            return plain_text(_html([output]))
        if "ename" in output:
            return f"{output['ename']}: {output['evalue']}"
        return str(output.get("text") or output.get("data", {}).get("text/plain", ""))

    return [line for output in outputs for line in said(output).splitlines()]


def cell_title(source: str) -> str:
    """A cell's last line is usually the one that shows something."""
    return f"In the cell that ends: {source.strip().splitlines()[-1].strip()[:70]}"


def difference(stored: Outputs, fresh: Outputs, in_brief: bool = False) -> str:
    """Empty if nothing has changed."""
    changes = list(unified_diff(_words(stored), _words(fresh), lineterm="", n=0))[2:]
    was, now = ([line[1:] for line in changes if line[0] == mark] for mark in "-+")
    if not (was or now) and _html(stored) != _html(fresh):
        return "  The words are the same, but the page is drawn differently."
    most = _LINES_IN_BRIEF if in_brief else None
    lines = [f"  was: {line}" for line in was[:most]] + [f"  now: {line}" for line in now[:most]]
    if more := len(was) + len(now) - len(lines):
        lines.append(f"  and {counted(more, 'more line')}")
    return "\n".join(lines)


CELL_SECONDS = 600
VIEW_TYPE = "application/vnd.jupyter.widget-view+json"

_HOW = "*To bring this page to life, choose **Run → Run All Cells**. Click a grey line to edit it.*"
_INSTALL = "*If `stud8lib` is missing, first run `%pip install {}`, a file from the book's site.*"
_MAY_RAISE = "raises-exception"
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the book inside the package. In a checkout it is beside it.
SOURCE = _PACKAGE / "_source" if (_PACKAGE / "_source").is_dir() else _PACKAGE.parent


def chapters() -> list[Path]:
    return sorted((SOURCE / "book").glob("*.ipynb"))


def keep_answers_only(notebook: dict[str, Any], left_out: re.Pattern[str] = NOT_STORED) -> None:
    """Of a live widget only its HTML is kept: without its kernel it would show as an error."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "text/html" in data:
                if data.pop(VIEW_TYPE, None):
                    output["metadata"] = {}
                data["text/html"] = left_out.sub("", "".join(data["text/html"]))


def before_save(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's pre-save hook."""
    if model["type"] == "notebook":
        keep_answers_only(model["content"])


def has_blanket_tags(notebook: Any) -> bool:
    """Whether it is a copy from version 2.0.0, which tagged every cell `raises-exception`.

    We can tell because even the cell that imports the library has the tag, and that cell is either
    folded away or raises nothing.
    """
    return any(
        _MAY_RAISE in cell.metadata.get("tags", ())
        and re.search(r"^(import|from) stud8lib", cell.source, re.MULTILINE)
        and (
            "cellView" in cell.metadata
            or (cell.execution_count and "ename" not in str(cell.outputs))
        )
        for cell in notebook.cells
        if cell.cell_type == "code"
    )


def read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # some editors add ids regardless
        for number, cell in enumerate(notebook.cells):
            cell.setdefault("id", f"cell-{number}")
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise Stud8Error(f"{path} isn't a Jupyter notebook, or it is damaged.") from error
    if has_blanket_tags(notebook):
        for cell in notebook.cells:
            if _MAY_RAISE in cell.metadata.get("tags", ()):
                cell.metadata.tags.remove(_MAY_RAISE)
    return notebook


def for_class(path: Path, wheel: str = "") -> bytes:
    """A chapter that opens looking like the lesson. A download says which `wheel` to install."""
    notebook = read_notebook(path)
    keep_answers_only(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        if {"hide-input", "remove-cell"} & set(cell.metadata.get("tags", ())):
            cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    shown = [
        out.data for cell in cells for out in cell.outputs if "text/html" in out.get("data", ())
    ]
    is_live = any("stud8-widget" in data["text/html"] for data in shown)
    needs_us = wheel and any("stud8lib" in cell.source for cell in cells)
    if said := "\n\n".join([_HOW] * is_live + [_INSTALL.format(wheel)] * bool(needs_us)):
        how = nbformat.v4.new_markdown_cell(
            said, id="how-to-run", metadata={"tags": ["remove-cell"]}
        )
        notebook.cells = [how, *(cell for cell in notebook.cells if cell.id != how.id)]
    for data in shown[:1]:
        data["text/html"] = styled(data["text/html"])
    return f"{nbformat.writes(notebook)}\n".encode()


def copy_chapters(folder: Path) -> list[Path]:
    """Copy each chapter that `folder` lacks, and trust the copy so that it keeps its styles."""
    missing = [chapter for chapter in chapters() if not os.path.lexists(folder / chapter.name)]
    copies = {folder / chapter.name: for_class(chapter) for chapter in missing}
    write_whole(copies)
    for copy in copies:
        NotebookNotary().sign(read_notebook(copy))
    return list(copies)


def start_course(folder: Path) -> None:
    """Its notebook is run at once, so that it opens with its answers and passes its check."""
    blank = Path(__file__).with_name("blank")
    files = {folder / path.name: path.read_bytes() for path in sorted(blank.iterdir())}
    for path in files:
        if os.path.lexists(path):
            raise Stud8Error(f"{path} is already there. Choose another folder.")
    write_whole(files)
    refresh(folder / "start-here.ipynb")
    NotebookNotary().sign(read_notebook(folder / "start-here.ipynb"))


def is_python(notebook: Any) -> bool:
    return bool(
        notebook.metadata.get("kernelspec", {}).get("language", "python").lower() == "python"
    )


def executed(notebook: Any, path: Path, allow_errors: bool = False) -> Any:
    """A copy of the notebook with fresh outputs, run as if it were at this path.

    Whichever Python its author had, it runs in this one, as it does under `stud8 check`.
    """
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    notebook = deepcopy(notebook)
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    started: list[Any] = []
    client = NotebookClient(
        notebook,
        km=this_python if is_python(notebook) else None,
        record_timing=False,
        resources={"metadata": {"path": path.parent}},
        allow_errors=allow_errors,
        timeout=CELL_SECONDS,
        extra_arguments=["--Application.log_level=CRITICAL"] * is_python(notebook),
        on_cell_execute=lambda cell, **_: started.append(cell),
    )
    try:
        client.execute(cleanup_kc=True)
    except NoSuchKernel as error:
        raise Stud8Error(
            f"{path} needs the kernel {quote(error.name)}, which isn't here."
        ) from error
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raised = _words(one for one in started[-1].outputs if "ename" in one)
        why = " ".join(raised) or str(error).splitlines()[0]
        raise Stud8Error(
            f"{path} didn't run to its end, and was left as it was.\n"
            f"{cell_title(started[-1].source)}\n  {why}"
        ) from error
    keep_answers_only(notebook, EMBEDDED)
    if is_python(notebook):
        notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


def refresh(path: Path) -> list[str]:
    """Run a notebook, store its outputs in it, and say how each has changed."""
    stored = read_notebook(path)
    fresh = executed(stored, path)
    keep_answers_only(fresh)
    write_whole({path: f"{nbformat.writes(fresh)}\n".encode()})
    return [
        f"{cell_title(new.source)}\n{change}"
        for old, new in zip(stored.cells, fresh.cells, strict=True)
        if (change := difference(old.get("outputs", []), new.get("outputs", [])))
    ]
