"""What goes wrong with input, in words fit to show to a reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import UnionType

QUOTE_LIMIT = 60


class Stud8Error(ValueError):
    """Input that cannot be used. `field` and `seat` say where it was, when that is known.

    >>> issubclass(s8.Stud8Error, ValueError)
    True
    """

    def __init__(self, message: str, field: str = "", seat: int | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.seat = seat

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone: the fault is in the cell, not in the library."""
        return [f"{type(self).__name__}: {self}"]


class MalformedInput(Stud8Error):
    """Input that cannot be read, or that can be read in two ways.

    >>> s8.card("1h")
    Traceback (most recent call last):
    stud8lib.game.errors.MalformedInput: Can't read "1h": is 1h meant to be Ah or 10h?
    """


class IllegalInput(Stud8Error):
    """Input that reads well but breaks a rule of the game or a stated limit.

    >>> s8.cards("Ah Ah")
    Traceback (most recent call last):
    stud8lib.game.errors.IllegalInput: The ace of hearts appears twice in "Ah Ah".
    """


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


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Name the file in any error raised inside."""
    try:
        yield
    except Stud8Error as error:
        raise type(error)(f"{quote(name)} can't be read. {error}", "file") from error


def expect(value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse an argument of the wrong type in words, before it can fail somewhere deeper."""
    if not isinstance(value, kind):
        raise MalformedInput(f"This needs {wanted}, but was given {quote(value)}.")
