"""Holding a chapter's text to its deal."""

import ast
import linecache
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_tb

OUTDATED = "The text above was written for another deal, and doesn't agree with this one."


def _what_differs(test: ast.expr, value_of: Callable[[ast.expr], object]) -> str:
    match test:
        case ast.BoolOp(op=ast.And(), values=parts):
            return _what_differs(next((p for p in parts if not value_of(p)), parts[0]), value_of)
        case ast.Compare(left=deal, ops=[ast.Eq() | ast.Is()], comparators=[text]):
            if isinstance(deal, ast.Constant):
                deal, text = text, deal
            return (
                f"{ast.unparse(deal)} is {value_of(deal)!r}, but the text says {value_of(text)!r}."
            )
        case ast.Compare(left=left, comparators=others):
            values = " against ".join(repr(value_of(one)) for one in (left, *others))
            return f"The text says that {ast.unparse(test)}, but it's {values}."
    return f"The text says that {ast.unparse(test)}, and that isn't so."


def _explained(error: Exception) -> str:
    """For a failed `assert`, we find it in the cell's source and work out both of its sides."""
    frame, line = list(walk_tb(error.__traceback__))[-1]

    def value_of(node: ast.expr) -> object:
        return eval(ast.unparse(node), frame.f_globals | dict(frame.f_locals))

    if isinstance(error, AssertionError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))):
            if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or line):
                return _what_differs(node.test, value_of)
    return f"Checking it gave {error!r}."


@contextmanager
def as_the_text_says() -> Iterator[None]:
    """Check a figure in your text. If an `assert` inside fails, so do nbval and `stud8 check`.

    It prints both values and doesn't raise, so Run All carries on after a teacher changes a deal.

    >>> with widgets.as_the_text_says():
    ...     assert result.awards["Nora"] == 60
    """
    try:
        yield
    except Exception as error:
        print(OUTDATED, _explained(error))
