"""The chapters as files: finding, copying and refreshing them."""

import os
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.sign import NotebookNotary

from stud8lib.game.errors import Stud8Error, quote
from stud8lib.hosts.notebook import VIEW_TYPE
from stud8lib.publish.files import write_whole
from stud8lib.views.style import EMBEDDED

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the book inside the package. In a checkout it is beside it.
SOURCE = _PACKAGE / "_source" if (_PACKAGE / "_source").is_dir() else _PACKAGE.parent


def chapters() -> list[Path]:
    return sorted((SOURCE / "book").glob("*.ipynb"))


def keep_answers_only(notebook: dict[str, Any]) -> None:
    """Of a live widget only its HTML is kept: without its kernel it would show as an error."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "text/html" in data:
                data.pop(VIEW_TYPE, None)
                data["text/html"] = EMBEDDED.sub("", "".join(data["text/html"]))


def before_save(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's pre-save hook."""
    if model["type"] == "notebook":
        keep_answers_only(model["content"])


def read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise Stud8Error(f"{path} is not a Jupyter notebook, or it is damaged.") from error
    return notebook


def copy_chapters(folder: Path) -> list[Path]:
    """Copy each chapter that `folder` lacks, and trust the copy so that it keeps its styles."""
    missing = [chapter for chapter in chapters() if not os.path.lexists(folder / chapter.name)]
    write_whole({folder / chapter.name: chapter.read_bytes() for chapter in missing})
    for chapter in missing:
        NotebookNotary().sign(read_notebook(chapter))
    return [folder / chapter.name for chapter in missing]


def refresh(path: Path) -> None:
    """Run a notebook, and store its outputs in it. If anything fails, it is left as it was."""
    notebook, where = read_notebook(path), {"metadata": {"path": path.parent}}
    try:
        NotebookClient(notebook, record_timing=False, resources=where).execute()
    except NoSuchKernel as error:
        raise Stud8Error(
            f"{path} asks for the kernel {quote(error.name)}, which is not installed here."
            " Open it in JupyterLab, choose another kernel and save it."
        ) from error
    except (CellExecutionError, DeadKernelError) as error:
        raise Stud8Error(f"{path} was left as it was. {error}") from error
    keep_answers_only(notebook)
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    write_whole({path: f"{nbformat.writes(notebook)}\n".encode()})
