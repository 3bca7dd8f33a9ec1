"""What makes a view interactive: the events that it sends, and the state that is kept for it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from io import BytesIO
from typing import Any, ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True)
class Event:
    """`fields` holds what was typed since the last event. `now` is the reader's clock, in ms.

    `seen` is the widget's `subject` as it was on the screen when the reader did this.
    """

    action: str
    value: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    now: int = 0
    data: Mapping[str, str] = field(default_factory=dict)  # entries in the browser's storage
    upload: bytes = b""  # the content of each file that was chosen, one after another
    sizes: Sequence[tuple[str, int]] = ()  # and each one's name and length
    seen: str = ""

    @property
    def is_passive(self) -> bool:
        """Whether the host sent it by itself, and not because the reader did something."""
        return self.action in ("tick", "stored", "page", "arrive")

    @property
    def handler(self) -> str:
        """The name of the method that answers it."""
        return f"on_{self.action.replace('-', '_')}"

    @property
    def files(self) -> list[tuple[str, bytes]]:
        content = BytesIO(self.upload)
        return [(name, content.read(size)) for name, size in self.sizes]


def kept(default: T) -> T:
    """A field that is part of the reader's work. Its name and its values are a stored format."""
    if isinstance(default, dict):
        return cast(T, field(default_factory=dict, metadata={"kept": True}))
    return field(default=default, metadata={"kept": True})


def live(make: Callable[P, object]) -> Callable[P, Any]:
    """Makes a function that returns a widget, or a question, return it up and running.

    >>> pile = widgets.live(lambda: Pile())  # doctest: +SKIP
    """

    @wraps(make)
    def made(*args: P.args, **kwargs: P.kwargs) -> Any:
        from stud8lib.hosts.session import running

        return running(make(*args, **kwargs))

    signature = inspect.signature(make)
    vars(made)["__signature__"] = signature.replace(return_annotation=signature.empty)
    return made
