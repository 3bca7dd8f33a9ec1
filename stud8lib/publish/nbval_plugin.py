"""What pytest and nbval need to know about our outputs. Installing stud8lib turns it on."""

from difflib import unified_diff
from typing import Any

import pytest

from stud8lib.views.style import EMBEDDED
from stud8lib.views.text import plain_text

_DRAWING = "image/svg+xml"  # it varies with matplotlib, and a chart's numbers are checked instead


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        notebook: Any = item.parent
        if hasattr(notebook, "sanitize_patterns") and _DRAWING not in notebook.skip_compare:
            notebook.sanitize_patterns[EMBEDDED.pattern] = ""
            notebook.skip_compare += (_DRAWING,)


@pytest.hookimpl(tryfirst=True)
def pytest_assertrepr_compare(left: object, right: object) -> list[str] | None:
    """Show a changed answer as the words that a reader would see, not as one long line of HTML."""
    if not all(isinstance(one, str) and one.startswith('<div class="s8') for one in (left, right)):
        return None
    stored, fresh = (plain_text(str(one)) for one in (left, right))
    if stored == fresh:
        stored, fresh = (str(one).replace("><", ">\n<") for one in (left, right))
    changes = unified_diff(
        stored.split("\n"), fresh.split("\n"), "stored", "engine", lineterm="", n=1
    )
    return ["The answer has changed:", *changes]
