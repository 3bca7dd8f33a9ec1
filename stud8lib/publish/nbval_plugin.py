"""What pytest and nbval need to know about our outputs.

Installing stud8lib turns this on for every notebook, so it must leave other people's alone. It
imports the rest of the library only for a notebook, since that may have no dependencies installed.
"""

from collections.abc import Generator
from typing import Any

import pytest

# The drawing varies with matplotlib's version, so a chart's numbers are compared instead.
_OUR_CHART = r"(?s)\A<svg.*var\(--s8-ink.*"
_ADDRESS = r" at 0x[0-9a-fA-F]+"  # of an object in memory, which is different in every run


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--stud8", action="store_true", help="Fail a notebook's unrun cells too.")


def _is_checked(item: Any) -> bool:
    return bool(item.config.getoption("stud8")) and bool(item.cell.source.strip())


def pytest_runtest_setup(item: Any) -> None:
    notebook = item.parent
    if not hasattr(notebook, "sanitize_patterns"):
        return
    from stud8lib.publish.chapters import has_blanket_tags
    from stud8lib.views.style import NOT_STORED

    notebook.sanitize_patterns.update({NOT_STORED.pattern: "", _OUR_CHART: ""})
    if _is_checked(item):  # `stud8 check` compares no pictures
        notebook.skip_compare = (*{*notebook.skip_compare, "image/svg+xml"},)
        notebook.sanitize_patterns[_ADDRESS] = ""
        if item.cell.source.rstrip().endswith(";"):  # Jupyter then shows no value, but nbval would
            item.cell.source = f"{item.cell.source.rstrip()} None"
    if has_blanket_tags(notebook.nb):
        item.options["check_exception"] = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Generator[None, Any, Any]:
    """Show a changed answer as the words that a reader would see, not as one long line of HTML."""
    report = yield
    if call.when != "call" or getattr(item, "test_outputs", None) is None:
        return report
    from stud8lib.publish.chapters import cell_title, difference
    from stud8lib.views.figures import OUTDATED

    is_ours = "s8 mathjax_ignore" in str(item.cell.outputs) or _is_checked(item)
    change = ""
    if report.failed and is_ours:
        change = difference(item.cell.outputs, item.test_outputs, in_brief=True)
    if change:
        report.longrepr = f"The answer has changed. {cell_title(item.cell.source)}\n{change}"
    if _is_checked(item) and item.cell.execution_count is None:
        report.outcome = "failed"
        report.longrepr = f"This hasn't been run. {cell_title(item.cell.source)}\n{change}"
    if any(OUTDATED in output.get("text", "") for output in item.test_outputs):
        report.outcome = "failed"
        report.longrepr = (
            "The text doesn't agree with its deal. Correct the text and this check of it, or put"
            f" the deal back.\n{item.cell.source}"
        )
    return report
