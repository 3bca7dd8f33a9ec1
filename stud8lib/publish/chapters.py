"""Notebooks as files: reading one, and copying this book's for a class."""

import json
import os
import re
from pathlib import Path
from typing import Any

import nbformat

from stud8lib.game.errors import Stud8Error, in_file
from stud8lib.publish.course import chapters
from stud8lib.publish.files import write_whole
from stud8lib.views.controls import note
from stud8lib.views.stored import FELT, as_a_page

VIEW_TYPE = "application/vnd.jupyter.widget-view+json"

NEEDS_A_KERNEL = as_a_page(note("Run this notebook to try this one out."), data_live=True)
_HOW = "*To bring this page to life, choose **Run → Run All Cells**. Click a grey line to edit it.*"
_INSTALL = "*If `stud8lib` is missing, first run `%pip install {}`, a file from the book's site.*"
_MAY_RAISE = "raises-exception"
# The keys that each kind of cell and output has, and what to take for one that is missing.
_TEXT: dict[str, Any] = {"id": "", "source": "", "metadata": {}}
_KEYS: dict[str, dict[str, Any]] = {
    "markdown": _TEXT,
    "raw": _TEXT,
    "code": {**_TEXT, "outputs": [], "execution_count": None},
    "stream": {"name": "stdout", "text": ""},
    "error": {"ename": "", "evalue": "", "traceback": []},
    "display_data": {"data": {}, "metadata": {}},
    "execute_result": {"data": {}, "metadata": {}, "execution_count": None},
}


def keep_answers_only(notebook: dict[str, Any]) -> None:
    """Store each output as a page. With no kernel, a live widget would only show an error."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(VIEW_TYPE, None):
                output["metadata"] = {}
                data.setdefault("text/html", NEEDS_A_KERNEL)
            if "text/html" in data:
                data["text/html"] = FELT.sub("", "".join(data["text/html"]))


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


def _tidied(part: Any, kind: str) -> Any:
    """A cell or an output without stray keys, which JupyterLab ignores and nbformat refuses."""
    known = {key: part.get(key) or usual for key, usual in _KEYS[part[kind]].items()}
    pasted = {"attachments": part.attachments} if part.get("attachments") else {}
    return nbformat.from_dict({kind: part[kind], **known, **pasted})


def parse_notebook(text: str) -> Any:
    try:
        notebook = nbformat.from_dict(json.loads(text))
        if notebook.nbformat < 4:
            notebook = nbformat.reads(text, as_version=4)
        cells, ids = [_tidied(cell, "cell_type") for cell in notebook.cells], set()
        for number, cell in enumerate(cells):
            if cell.id in ids or not re.fullmatch(r"[\w-]{1,64}", str(cell.id), re.ASCII):
                cell.id = f"cell-{number}"
            ids.add(cell.id)
            if cell.cell_type == "code":
                cell.outputs = [_tidied(output, "output_type") for output in cell.outputs]
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise Stud8Error("It isn't a Jupyter notebook, or it is damaged.") from error
    whole = {
        "cells": cells,
        "metadata": notebook.get("metadata", {}),
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    notebook = nbformat.v4.to_notebook_json(whole)
    if has_blanket_tags(notebook):
        for cell in notebook.cells:
            if _MAY_RAISE in cell.metadata.get("tags", ()):
                cell.metadata.tags.remove(_MAY_RAISE)
    return notebook


def read_notebook(path: Path) -> Any:
    with in_file(path.name):
        try:
            return parse_notebook(path.read_text("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Stud8Error("It isn't a Jupyter notebook, since it isn't in UTF-8.") from error


def makes_a_question(cell: Any) -> bool:
    """Whether to fold this cell's code because it could give an answer away."""
    asks = re.search(r"\bask_(choice|awards)\(", cell.source) or "data-asks" in str(cell.outputs)
    return bool(asks) and "show-input" not in cell.metadata.get("tags", ())


def for_class(notebook: Any, wheel: str = "") -> bytes:
    """A chapter that opens looking like the lesson. A download says which `wheel` to install."""
    keep_answers_only(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        tags = set(cell.metadata.get("tags", ()))
        if tags & {"hide-input", "hide-cell", "remove-cell"} or makes_a_question(cell):
            cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    is_live = any("data-live" in str(cell.outputs) for cell in cells)
    needs_us = wheel and any("stud8lib" in cell.source for cell in cells)
    advice = (_HOW if is_live else "", _INSTALL.format(wheel) if needs_us else "")
    if said := "\n\n".join(filter(None, advice)):
        how = nbformat.v4.new_markdown_cell(
            said, id="how-to-run", metadata={"tags": ["remove-cell"]}
        )
        notebook.cells = [how, *(cell for cell in notebook.cells if cell.id != how.id)]
    return f"{nbformat.v4.writes(notebook)}\n".encode(errors="replace")


def copy_chapters(folder: Path) -> list[Path]:
    """Copy each chapter that `folder` lacks."""
    missing = [chapter for chapter in chapters() if not os.path.lexists(folder / chapter.name)]
    copies = {folder / chapter.name: for_class(read_notebook(chapter)) for chapter in missing}
    write_whole(copies)
    return list(copies)


def start_course(folder: Path) -> list[Path]:
    """Write a blank course, and give its notebooks."""
    blank = Path(__file__).with_name("blank")
    files = {folder / path.name: path.read_bytes() for path in sorted(blank.glob("*.*"))}
    for path in files:
        if os.path.lexists(path):
            raise Stud8Error(f"{path} is already there. Choose another folder.")
    write_whole(files)
    return [path for path in files if path.suffix == ".ipynb"]
