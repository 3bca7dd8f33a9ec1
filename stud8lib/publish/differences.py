"""How a cell's output has changed, in the words that a reader would see."""

from collections.abc import Iterable, Mapping
from difflib import unified_diff
from typing import Any

from stud8lib.views.style import EMBEDDED
from stud8lib.views.text import plain_text

Outputs = Iterable[Mapping[str, Any]]


def _html(outputs: Outputs) -> str:
    return "".join(EMBEDDED.sub("", one.get("data", {}).get("text/html", "")) for one in outputs)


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


def difference(stored: Outputs, fresh: Outputs) -> str:
    """Empty if nothing has changed."""
    changes = unified_diff(_words(stored), _words(fresh), lineterm="", n=0)
    marks = {"-": "  was: ", "+": "  now: "}
    lines = [marks[line[0]] + line[1:] for line in list(changes)[2:] if line[0] in marks]
    if not lines and _html(stored) != _html(fresh):
        return "  The words are the same, but the page is drawn differently."
    return "\n".join(lines)
