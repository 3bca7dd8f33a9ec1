"""What makes a view interactive: the events that it sends, and the state that is kept for it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from io import BytesIO
from typing import Any, ParamSpec, TypeVar, cast

from stud8lib.game.chips import Amount
from stud8lib.game.houses import House

T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True)
class Event:
    """`fields` holds what was typed since the last event. `now` is the reader's clock, in ms."""

    action: str
    value: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    now: int = 0
    data: Mapping[str, str] = field(default_factory=dict)  # entries in the browser's storage
    upload: bytes = b""  # the content of each file that was chosen, one after another
    sizes: Sequence[tuple[str, int]] = ()  # and each one's name and length

    @property
    def files(self) -> list[tuple[str, bytes]]:
        content = BytesIO(self.upload)
        return [(name, content.read(size)) for name, size in self.sizes]


def kept(default: T) -> T:
    """A field that is part of the reader's work. Its name and its values are a stored format."""
    if isinstance(default, dict):
        return cast(T, field(default_factory=dict, metadata={"kept": True}))
    return field(default=default, metadata={"kept": True})


def course() -> tuple[House, Amount]:
    """The house and the smallest chip of the course that a cell is running in."""
    from stud8lib.hosts.settings import this_course

    return this_course()


def follows_the_course(show: Callable[P, T]) -> Callable[P, T]:
    """Has a function show any deal that names no house under the course's own."""

    @wraps(show)
    def shown(*args: Any, **kwargs: Any) -> T:
        from stud8lib.hosts.settings import in_this_course

        named: Any = {name: in_this_course(given) for name, given in kwargs.items()}
        return show(*cast(Any, map(in_this_course, args)), **named)

    return shown


def live(make: Callable[P, object]) -> Callable[P, Any]:
    """Makes a function that returns a widget, or a question, return it up and running.

    >>> pile = widgets.live(lambda: Pile())  # doctest: +SKIP
    """

    @wraps(make)
    def made(*args: P.args, **kwargs: P.kwargs) -> Any:
        from stud8lib.hosts.session import running

        return running(follows_the_course(make)(*args, **kwargs))

    signature = inspect.signature(make)
    vars(made)["__signature__"] = signature.replace(return_annotation=signature.empty)
    return made
