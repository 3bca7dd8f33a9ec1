"""Holding a chapter's text to the engine, without stopping a teacher who has changed its deal."""

from collections.abc import Iterator
from contextlib import contextmanager

OUTDATED = "The text above was written for another deal, and does not agree with this one."


@contextmanager
def as_the_text_says() -> Iterator[None]:
    """A failed `assert` inside becomes a line of output, which fails nbval and `stud8 check`."""
    try:
        yield
    except Exception:
        print(OUTDATED)
