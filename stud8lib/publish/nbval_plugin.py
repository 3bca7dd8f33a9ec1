"""What pytest and nbval need to know about our outputs.

Installing stud8lib turns this on for every notebook, so it must leave other people's alone. It
imports the rest of the library only for a notebook, since that may have no dependencies installed.
"""

from collections.abc import Generator
from typing import Any

import pytest

# The drawing varies with matplotlib's version, so a chart's numbers are compared instead.
_OUR_CHART = r"(?s)\A<svg.*var\(--s8-ink.*"
_DISAGREES = "The text doesn't agree with its deal."


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--stud8", action="store_true", help="Check notebooks as a build runs them.")
    parser.addoption("--stud8-allow-errors", action="store_true", help="A cell may raise.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("stud8"):
        from stud8lib.publish.kernels import use_socket_files

        use_socket_files()


def _is_checked(item: Any) -> bool:
    return bool(item.config.getoption("stud8")) and bool(item.cell.source.strip())


def pytest_itemcollected(item: Any) -> None:
    """nbval counts cells from 0. We give each the number that JupyterLab shows beside it."""
    if hasattr(item, "cell_num") and _is_checked(item):
        item.cell_num = item.cell.execution_count or item.cell_num + 1
        tags, own = item.cell.metadata.get("tags", ()), item.parent.nb.metadata.get("execution", {})
        item.options["skip"] |= "skip-execution" in tags
        if own.get("allow_errors", item.config.getoption("stud8_allow_errors")):
            item.options["check_exception"] = True


def pytest_runtest_setup(item: Any) -> None:
    notebook = item.parent
    if not hasattr(notebook, "sanitize_patterns"):
        return
    from stud8lib.publish.answers import ACCIDENTAL
    from stud8lib.publish.chapters import NEEDS_A_KERNEL, has_blanket_tags
    from stud8lib.views.stored import FELT

    notebook.sanitize_patterns.update({FELT.pattern: "", _OUR_CHART: ""})
    for stored in (output.get("data", {}) for output in item.cell.outputs):
        if stored.get("text/html") == NEEDS_A_KERNEL:  # which we stored for an ordinary ipywidget
            del stored["text/html"]
    if _is_checked(item):  # `stud8 check` compares no pictures
        notebook.skip_compare = (*{*notebook.skip_compare, "image/svg+xml"},)
        notebook.sanitize_patterns[ACCIDENTAL] = ""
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
    from stud8lib.publish.answers import cell_title, difference
    from stud8lib.views.text_checks import OUTDATED

    is_ours = "s8 mathjax_ignore" in str(item.cell.outputs) or _is_checked(item)
    change = ""
    if report.failed and is_ours:
        change = difference(item.cell.outputs, item.test_outputs, in_brief=True)
    if change:
        report.longrepr = f"The answer has changed. {cell_title(item.cell.source)}\n{change}"
    if _is_checked(item) and item.cell.execution_count is None:
        report.outcome = "failed"
        report.longrepr = f"This hasn't been run. {cell_title(item.cell.source)}\n{change}"
    printed = "".join(output.get("text", "") for output in item.test_outputs)
    if OUTDATED in printed:
        report.outcome = "failed"
        values = printed.partition(OUTDATED)[2].replace(OUTDATED, "").strip()
        report.longrepr = (
            f"{_DISAGREES} {values}\nCorrect the text and this check of it, or put the deal back."
        )
    return report


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    """Advise a refresh, unless some text disagrees with its deal: that wouldn't help."""
    failures = [str(report.longrepr) for report in terminalreporter.stats.get("failed", ())]
    if config.getoption("stud8") and failures and not any(_DISAGREES in one for one in failures):
        terminalreporter.write_line("Where a new answer is the right one, stud8 refresh stores it.")
