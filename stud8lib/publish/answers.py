"""A notebook's stored answers: running it to refresh or check them, and saying what has changed."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from difflib import unified_diff
from pathlib import Path
from typing import Any

from nbformat.v4 import writes

from stud8lib.game.errors import Stud8Error, quote
from stud8lib.game.words import counted
from stud8lib.publish.chapters import read_notebook
from stud8lib.publish.files import write_whole
from stud8lib.views.stored import FELT, NEEDS_A_KERNEL, keep_answers_only
from stud8lib.views.text import plain_text
from stud8lib.views.text_checks import OUTDATED

Outputs = Iterable[Mapping[str, Any]]

# An address in memory, a cell's temporary file and a styled table's id differ in every run.
_ACCIDENTAL = re.compile(r" at 0x[0-9a-fA-F]+|(?<!\S)\S*ipykernel_\d+[/\\]\d+\.py|\bT_[0-9a-f]{5}")
CHANGED = "The answer has changed."
_VARIES = "It's different every time it runs. To leave it out, add the line: # NBVAL_IGNORE_OUTPUT"
_LINES_IN_BRIEF = 2


def _markup(outputs: Outputs, kinds: str = "text/(?!plain)|application/json") -> str:
    """The outputs' HTML, Markdown and so on. Pictures vary with the version of what drew them."""
    forms = (form for output in outputs for form in output.get("data", {}).items())
    markup = "".join(str(content) for kind, content in forms if re.match(kinds, kind))
    return _ACCIDENTAL.sub("", FELT.sub("", markup)).replace(NEEDS_A_KERNEL, "")


def _printed(outputs: Outputs, stream: str = "stdout") -> str:
    """All that a cell printed. How the kernel cuts it into pieces depends on timing."""
    return "".join(output["text"] for output in outputs if output.get("name") == stream)


def _words(outputs: Outputs) -> list[str]:
    def shown(output: Mapping[str, Any]) -> str:
        if html := _markup([output], "text/html"):
            return plain_text(html)
        if "ename" in output:
            return f"{output['ename']}: {output['evalue']}"
        return str(output.get("data", {}).get("text/plain", ""))

    said = (_printed(outputs), _printed(outputs, "stderr"), *map(shown, outputs))
    return [line for text in said for line in _ACCIDENTAL.sub("", text).splitlines()]


def cell_title(source: str) -> str:
    """Name a cell by its last line, which is usually the one that shows something."""
    return f"In the cell that ends: {source.strip().splitlines()[-1].strip()[:70]}"


def difference(stored: Outputs, fresh: Outputs, in_brief: bool = False) -> str:
    """Say how a cell's outputs have changed. It's empty if they haven't."""
    changes = list(unified_diff(_words(stored), _words(fresh), lineterm="", n=0))[2:]
    was, now = ([line[1:] for line in changes if line[0] == mark] for mark in "-+")
    if not (was or now) and _markup(stored) != _markup(fresh):
        return "  The words are the same, but the page is drawn differently."
    most = _LINES_IN_BRIEF if in_brief else None
    lines = [f"  was: {line}" for line in was[:most]] + [f"  now: {line}" for line in now[:most]]
    if more := len(was) + len(now) - len(lines):
        lines.append(f"  and {counted(more, 'more line')}")
    return "\n".join(lines)


def is_python(notebook: Any) -> bool:
    kernel = notebook.metadata.get("kernelspec", {})
    usual = "python" if re.search("py|^$", kernel.get("name", "")) else ""
    return bool(kernel.get("language", usual).lower().startswith("python"))


def why_it_stopped(name: object, error: BaseException) -> str:
    """One of nbclient's errors, in a few lines."""
    if hasattr(error, "name"):
        return f"{name} needs the kernel {quote(error.name)}, which isn't here."
    said = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
    cell = re.search(r"^-{10,}\n(.*?)\n-{10,}$", said, re.DOTALL | re.MULTILINE)
    raised = re.findall(r"^\w+(?:Error|Exception|Input|Warning)\b.*", said, re.MULTILINE)
    why = (raised or said.splitlines())[-1 if hasattr(error, "ename") else 0]
    where = [cell_title(cell[1])] if cell else []
    return "\n".join([f"{name} didn't run to its end.", *where, f"  {why}"])


def executed(notebook: Any, path: Path, execute: Mapping[str, Any]) -> Any:
    """A copy of the notebook with fresh outputs, run at this path under these `execute` settings.

    Whichever Python its author had, it runs in this one, as it does in a build.
    """
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    from stud8lib.publish.kernels import use_socket_files

    use_socket_files()
    notebook, settings = deepcopy(notebook), {**execute, **notebook.metadata.get("execution", {})}
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=this_python if is_python(notebook) else None,
        record_timing=False,
        resources={"metadata": {"path": path.parent}},
        allow_errors=bool(settings.get("allow_errors")),
        timeout=settings.get("timeout"),
        extra_arguments=["--Application.log_level=CRITICAL"] if is_python(notebook) else [],
    )
    try:
        client.execute(cleanup_kc=True)
    except (NoSuchKernel, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise Stud8Error(why_it_stopped(path, error)) from error
    keep_answers_only(notebook)
    if is_python(notebook):
        notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


def refresh(path: Path, execute: Mapping[str, Any]) -> list[str]:
    """Run a notebook, store its outputs in it, and say how each has changed."""
    stored = read_notebook(path)
    try:
        fresh = executed(stored, path, execute)
    except Stud8Error as error:
        raise Stud8Error(f"{error}\nIt was left as it was.") from error
    write_whole({path: f"{writes(fresh)}\n".encode()})
    return [
        f"{cell_title(new.source)}\n{change}"
        for old, new in zip(stored.cells, fresh.cells, strict=True)
        if (change := difference(old.get("outputs", []), new.get("outputs", [])))
    ]


def disagreement(outputs: Outputs) -> str:
    """What a cell's `as_the_text_says` found wrong, if anything."""
    if values := _printed(outputs).partition(OUTDATED)[2].replace(OUTDATED, "").strip():
        cure = "Correct the text and this check of it, or put the deal back."
        return f"The text doesn't agree with its deal. {values}\n{cure}"
    return ""


def _is_compared(cell: Any) -> bool:
    """Whether nbval would compare this cell's outputs, going by its comments and tags."""
    from nbval.plugin import find_comment_markers, find_metadata_tags

    if cell.cell_type != "code" or "skip-execution" in cell.metadata.get("tags", ()):
        return False
    marks = dict([*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)])
    return bool(cell.source.strip() and marks.get("check", True) and not marks.get("skip"))


def check(path: Path, execute: Mapping[str, Any]) -> list[str]:
    """Run a notebook just as `refresh` does, and say what's wrong with its stored answers."""
    stored = read_notebook(path)
    cells = {index: cell for index, cell in enumerate(stored.cells) if _is_compared(cell)}
    if any(cell.execution_count is None for cell in cells.values()):
        return [f"{path.name} hasn't been run to its end. To store its answers: stud8 refresh"]
    fresh, again, faults = executed(stored, path, execute), None, []
    for index, cell in cells.items():
        outputs, where = fresh.cells[index].outputs, f"{path.name} [{cell.execution_count}]:"
        if wrong := disagreement(outputs):
            faults.append(f"{where} {wrong}")
        elif change := difference(cell.outputs, outputs, in_brief=True):
            again = again or executed(stored, path, execute)
            varies = difference(outputs, again.cells[index].outputs)
            what = _VARIES if varies else CHANGED
            faults.append(f"{where} {what}\n{cell_title(cell.source)}\n{change}")
    return faults
