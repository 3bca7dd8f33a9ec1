"""Notebooks as files: reading one, and copying this book's for a class."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
import yaml

from stud8lib.game.course import CONFIG
from stud8lib.game.errors import Stud8Error, in_file
from stud8lib.publish.course import TOC, chapters, contents_of, has_course, place_of
from stud8lib.publish.files import write_whole
from stud8lib.views.stored import keep_answers_only

_HOW = "*To bring this page to life, choose **Run → Run All Cells**. Click a grey line to edit it.*"
_INSTALL = "*If `stud8lib` is missing, first run `%pip install {}`, a file from the book's site.*"
_BLANK = Path(__file__).with_name("blank")
_ABOUT_THE_TOC = """\
# The pages of your book, in order. A notebook that isn't listed here stays private.
# The pattern takes in every page whose name starts with a number, such as 01-lows.ipynb.
"""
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
    return nbformat.v4.to_notebook_json(whole)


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


def _settings_for(folder: Path, notebooks: Iterable[Path]) -> dict[Path, bytes]:
    """The two files that make a new course safe however it's built."""
    root, *rest = (path.stem for path in sorted(notebooks, key=place_of))
    entries = [{"glob": "[0-9]*"}, *({"file": name} for name in rest if not name[0].isdigit())]
    contents = _ABOUT_THE_TOC + yaml.safe_dump(contents_of(root, entries), sort_keys=False)
    return {folder / CONFIG: (_BLANK / CONFIG).read_bytes(), folder / TOC: contents.encode()}


def copy_chapters(folder: Path) -> list[Path]:
    """Copy each chapter that `folder` lacks. If it's a new course, it gets its settings too."""
    missing = [chapter for chapter in chapters() if not os.path.lexists(folder / chapter.name)]
    copies = {folder / chapter.name: for_class(read_notebook(chapter)) for chapter in missing}
    settings = _settings_for(folder, chapters())
    is_new = not has_course(folder) and not any(map(os.path.lexists, settings))
    write_whole((settings if is_new else {}) | copies)
    return list(copies)


def start_course(folder: Path) -> list[Path]:
    """Write a blank course, and give its notebooks."""
    notebooks = {folder / path.name: path.read_bytes() for path in sorted(_BLANK.glob("*.ipynb"))}
    files = _settings_for(folder, notebooks) | notebooks
    for path in files:
        if os.path.lexists(path):
            raise Stud8Error(f"{path} is already there. Choose another folder.")
    write_whole(files)
    return list(notebooks)
