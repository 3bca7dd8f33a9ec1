"""What goes wrong with input, in words fit to show to a reader."""

from collections.abc import Iterator
from contextlib import contextmanager

QUOTE_LIMIT = 60


class Stud8Error(ValueError):
    """Input that cannot be used. `field` and `seat` say where it was, when that is known."""

    def __init__(self, message: str, field: str = "", seat: int | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.seat = seat


class MalformedInput(Stud8Error):
    """Input that cannot be read, or that can be read in two ways."""


class IllegalInput(Stud8Error):
    """Input that reads well but breaks a rule of the game or a stated limit."""


def quote(value: object) -> str:
    """The input in quotation marks, cut short if it is long."""
    text = " ".join(str(value)[: 4 * QUOTE_LIMIT].split())
    return f'"{text[:QUOTE_LIMIT]}…"' if len(text) > QUOTE_LIMIT else f'"{text}"'


@contextmanager
def located(field: str, seat: int | None = None) -> Iterator[None]:
    """Mark any error raised inside with the field, and the seat, that it is about."""
    try:
        yield
    except Stud8Error as error:
        error.field, error.seat = field, seat
        raise
