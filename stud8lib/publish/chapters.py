"""The chapters as files: finding, copying and refreshing them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat.sign import NotebookNotary

from stud8lib.hosts.notebook import VIEW_TYPE

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the book inside the package. In a checkout it is beside it.
SOURCE = _PACKAGE / "_source" if (_PACKAGE / "_source").is_dir() else _PACKAGE.parent


def chapters() -> list[Path]:
    return sorted((SOURCE / "book").glob("*.ipynb"))


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Without its kernel a stored widget shows as an error, so only its HTML is kept."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(VIEW_TYPE, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's pre-save hook."""
    if model["type"] == "notebook":
        strip_widgets(model["content"])


def copy_chapters(folder: Path) -> Iterator[Path]:
    """Copy each chapter that `folder` lacks, and trust the copy so that it keeps its styles."""
    folder.mkdir(parents=True, exist_ok=True)
    for chapter in chapters():
        try:
            with (folder / chapter.name).open("xb") as copy:
                copy.write(chapter.read_bytes())
        except FileExistsError:
            continue
        NotebookNotary().sign(nbformat.read(chapter, as_version=4))
        yield folder / chapter.name


def refresh(path: Path) -> None:
    """Run a notebook, and store its outputs in it."""
    notebook = nbformat.read(path, as_version=4)
    where = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, record_timing=False, resources=where).execute()
    strip_widgets(notebook)
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)
