"""What pytest and nbval need to know about our outputs. Installing stud8lib turns it on."""

from collections.abc import Generator
from typing import Any

import pytest

from stud8lib.publish.differences import cell_title, difference
from stud8lib.views.style import EMBEDDED

_DRAWING = "image/svg+xml"  # it varies with matplotlib, and a chart's numbers are checked instead


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--stud8", action="store_true", help="Fail a notebook's unrun cells too.")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        notebook: Any = item.parent
        if hasattr(notebook, "sanitize_patterns") and _DRAWING not in notebook.skip_compare:
            notebook.sanitize_patterns[EMBEDDED.pattern] = ""
            notebook.skip_compare += (_DRAWING,)


def _is_checked(item: Any) -> bool:
    return (
        hasattr(item, "cell")
        and bool(item.config.getoption("stud8"))
        and bool(item.cell.source.strip())
    )


def pytest_runtest_setup(item: Any) -> None:
    """A teaching copy lets every cell raise, for the sake of Run All. A check lets none."""
    if _is_checked(item):
        item.options["check_exception"] = False


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Generator[None, Any, Any]:
    """Show a changed answer as the words that a reader would see, not as one long line of HTML."""
    report = yield
    if call.when != "call" or not hasattr(item, "cell") or item.test_outputs is None:
        return report
    is_ours = "s8 mathjax_ignore" in str(item.cell.outputs) or _is_checked(item)
    change = difference(item.cell.outputs, item.test_outputs) if report.failed and is_ours else ""
    if change:
        report.longrepr = f"The answer has changed. {cell_title(item.cell.source)}\n{change}"
    if _is_checked(item) and item.cell.execution_count is None:
        report.outcome = "failed"
        report.longrepr = f"This has not been run. {cell_title(item.cell.source)}\n{change}"
    return report
