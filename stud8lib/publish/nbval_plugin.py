"""What pytest and nbval need to know about our outputs. Installing stud8lib turns it on."""

from difflib import unified_diff

import pytest

from stud8lib.views.style import EMBEDDED
from stud8lib.views.text import plain_text


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        patterns = getattr(item.parent, "sanitize_patterns", None)  # only a notebook has any
        if patterns is not None:
            patterns[EMBEDDED.pattern] = ""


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
