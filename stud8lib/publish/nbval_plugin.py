"""What pytest and nbval need to know about our outputs.

Installing stud8lib turns this on for every notebook, so it must leave other people's alone. It
imports the rest of the library only for a notebook, since that may have no dependencies installed.
"""

from collections.abc import Generator
from typing import Any

import pytest

# The drawing varies with matplotlib's version, so a chart's numbers are compared instead.
_OUR_CHART = r"(?s)\A<svg.*var\(--s8-ink.*"


def pytest_runtest_setup(item: Any) -> None:
    notebook = item.parent
    if not hasattr(notebook, "sanitize_patterns"):
        return
    from stud8lib.views.stored import FELT, NEEDS_A_KERNEL

    notebook.sanitize_patterns.update({FELT.pattern: "", _OUR_CHART: ""})
    for stored in (output.get("data", {}) for output in item.cell.outputs):
        if stored.get("text/html") == NEEDS_A_KERNEL:  # which we stored for an ordinary ipywidget
            del stored["text/html"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Generator[None, Any, Any]:
    """Show a changed answer as the words that a reader would see, not as one long line of HTML."""
    report = yield
    if call.when != "call" or getattr(item, "test_outputs", None) is None:
        return report
    from stud8lib.publish.answers import CHANGED, cell_title, difference, disagreement

    is_ours = report.failed and "s8 mathjax_ignore" in str(item.cell.outputs)
    if wrong := disagreement(item.test_outputs):
        report.outcome, report.longrepr = "failed", wrong
    elif is_ours and (change := difference(item.cell.outputs, item.test_outputs, in_brief=True)):
        report.longrepr = f"{CHANGED} {cell_title(item.cell.source)}\n{change}"
    return report
