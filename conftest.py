"""Set-up shared by the tests and by nbval's run of the chapters."""

from difflib import unified_diff

import matplotlib.font_manager  # noqa: F401  (a first, slow run would print a notice into a cell)
import pytest
from hypothesis import settings

from stud8lib.views.text import plain_text

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_assertrepr_compare(left, right):
    """Show a changed answer as the words that a reader would see, not as one long line of HTML."""
    if not all(
        isinstance(side, str) and side.startswith('<div class="s8') for side in (left, right)
    ):
        return None
    words = [plain_text(side).splitlines() for side in (left, right)]
    markup = [side.replace("><", ">\n<").splitlines() for side in (left, right)]
    sides = words if words[0] != words[1] else markup
    return ["The answer has changed:", *unified_diff(*sides, "stored", "engine", lineterm="", n=1)]
