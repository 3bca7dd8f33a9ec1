"""What every widget is: a frozen state, `update(event) -> state` and `view() -> HTML`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from io import BytesIO
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar, cast

import htpy as h
from markupsafe import Markup

from stud8lib.coach.questions.base import Question
from stud8lib.game import notation
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount
from stud8lib.game.errors import IllegalInput, Stud8Error, located
from stud8lib.game.houses import House
from stud8lib.views import controls

# What a host can do for a widget: download, store, put, merge and share. See docs/writing.md.
Effects: TypeAlias = Mapping[str, object]
# All that a reader has done in a widget: text, numbers, and tuples and mappings of them.
Work: TypeAlias = Mapping[str, Any]

T = TypeVar("T")


def kept(default: T) -> T:
    """A field that is part of the reader's work. Its name and its values are a stored format."""
    if isinstance(default, dict):
        return cast(T, field(default_factory=dict, metadata={"kept": True}))
    return field(default=default, metadata={"kept": True})


def as_work(stored: Any) -> Any:
    """Stored JSON as a widget's fields hold it, with tuples for its lists."""
    if isinstance(stored, dict):
        return {name: as_work(part) for name, part in stored.items()}
    return tuple(map(as_work, stored)) if isinstance(stored, list) else stored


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


class Loss(NamedTuple):
    """What an event throws away, and a sentence to say so if it might go unnoticed."""

    what: str
    said: str = ""


@dataclass(frozen=True, kw_only=True)
class Widget:
    """A button whose action is `next` is answered by the method `on_next`.

    `form` holds each field exactly as it was typed, so no error can lose a reader's typing.
    """

    kind: ClassVar[str] = "own"  # how the name of its stored work begins, so never to be changed
    form: Mapping[str, str] = kept({})
    picking: str = ""  # the field whose card picker is open
    page: str = ""  # the address of the page, for a widget that makes links
    error: tuple[str, str] = ("", "")  # where the last event went wrong, and how
    news: str = ""  # what the last event did. Like an error, it goes with the next

    def view(self) -> h.Node:
        raise NotImplementedError

    @property
    def setting(self) -> object:
        """The deal that it opens on. Stored work is given back only to the same setting."""
        return self.form

    @property
    def value(self) -> Any:
        """What Python reads of a live widget."""
        return None

    def with_value(self, value: Any) -> "Widget":
        raise IllegalInput("This widget has no value to set.")

    def in_course(self, house: House, chip: Amount) -> Self:
        """This widget in a course whose tools have their own house and smallest chip."""
        return self

    @property
    def on_paper(self) -> Sequence[Question]:
        """The questions that a printed lesson asks in its place."""
        return ()

    @property
    def work(self) -> Work:
        return {f.name: getattr(self, f.name) for f in fields(self) if "kept" in f.metadata}

    @property
    def given_work(self) -> Work:
        """The part of its work that was set for the reader, and so outlasts "Start again"."""
        return {}

    @property
    def is_private(self) -> bool:
        """Whether its work is one person's. It then keeps that itself, and none is set aside."""
        return False

    def resumed(self) -> Self:
        """This widget once its work has been put back, with all else made to agree."""
        return replace(self, picking="", error=("", ""), news="")

    def loss(self, event: Event) -> Loss | None:
        """If this event would throw work away, the host offers to bring it back."""
        return Loss("the cards") if event.action == "clear" else None

    @property
    def is_finished(self) -> bool | None:
        """None unless its chapter counts it as a question to be answered."""
        return None

    @property
    def link(self) -> str | None:
        """The fragment that opens what is on show. Unless it is None, `link` events come."""
        return None

    @property
    def storage(self) -> tuple[str, ...]:
        """How the names begin of the stored entries that it is sent, in `stored` events."""
        return ()

    @property
    def channel(self) -> str:
        """Widgets on one page with the same channel are sent what each other shares."""
        return ""

    def effects(self, event: Event) -> Effects:
        """What the host should do, now that `event` has led to this state."""
        return {}

    def update(self, event: Event) -> Self:
        typed = self.filled(event.fields)
        if event.action not in ("stored", "arrive"):  # no act of the reader's, so a message stands
            typed = replace(typed, error=("", ""), news="")
        try:
            updated: Self = getattr(typed, f"on_{event.action.replace('-', '_')}")(event)
        except Stud8Error as error:
            return replace(typed, error=(place_of(error), str(error)))
        return updated

    def html(self) -> str:
        """The view, under the last event's error if the view has no field to put it beside."""
        view, problem = (
            Markup(h.fragment[n]) for n in (self.view(), controls.problem(self.error[1]))
        )
        return str(h.fragment[h.div(".s8-notice")[problem not in view and problem], view])

    def on_edit(self, event: Event) -> Self:
        return self

    def on_stored(self, event: Event) -> Self:
        """The value is `all`, or `more` for just the entries that have changed."""
        return self

    def on_arrive(self, event: Event) -> Self:
        """Someone has come to the page anew, and not by a reload or Back."""
        return self

    def on_page(self, event: Event) -> Self:
        return replace(self, page=event.value)

    def on_picker(self, event: Event) -> Self:
        return replace(self, picking="" if self.picking == event.value else event.value)

    def on_tap(self, event: Event) -> Self:
        """Add a card to a field, or take it out. Text that cannot be read is left as it is."""
        text, _, name = event.value.partition(" ")
        with located(name):
            (tapped,), held = notation.cards(text), notation.cards(self.typed(name))
        if tapped in held.known:
            return self.filled({name: str(Cards(card for card in held if card != tapped))})
        if len(held) >= self.most_cards(name):
            raise IllegalInput("There is no room for another card. Take one out first.", name)
        return self.filled({name: str(Cards([*held, tapped]))})

    def on_clear(self, event: Event) -> Self:
        return self.filled({event.value: ""})

    def most_cards(self, name: str) -> int:
        return 7

    def typed(self, name: str) -> str:
        return self.form.get(name, "")

    def filled(self, texts: Mapping[str, str]) -> Self:
        return replace(self, form={**self.form, **texts})

    def cards_in(self, *names: str) -> Cards:
        """The cards in those of these fields that can be read."""
        found = []
        for name in names:
            with suppress(Stud8Error):
                found += list(notation.cards(self.typed(name)))
        return Cards(found)

    def message(self, name: str, error: Stud8Error | None = None) -> str:
        """What to show beside a field: the last event's error or else `error`, if about it.

        A field that is untouched, or is still being filled by taps, is not in error.
        """
        if self.error[0] == name:
            return self.error[1]
        is_due = name in self.form and self.picking != name
        return str(error) if error and is_due and place_of(error) == name else ""

    def text_field(
        self, label: str, name: str, error: Stud8Error | None = None, **attributes: h.Attribute
    ) -> h.Element:
        message = self.message(name, error)
        return controls.text_field(label, name, self.typed(name), message, **attributes)

    def cards_field(
        self,
        label: str,
        name: str,
        error: Stud8Error | None = None,
        taken: Cards | None = None,
        hidden: bool = False,
    ) -> h.Element:
        """Cards to type or to tap. With `hidden`, a card can be marked as unknown."""
        unknown = hidden and controls.button("Add an unknown card", "tap", f"?? {name}")
        keys = self.picking == name and controls.card_picker(name, self.cards_in(name), taken or ())
        return self.keyed_field(label, name, error, "Ah 2d 10s …", keys, unknown)

    def keyed_field(
        self,
        label: str,
        name: str,
        error: Stud8Error | None,
        sample: str,
        keys: h.Node,
        *more: h.Node,
    ) -> h.Element:
        """A field with `keys` that unfold beneath it. Any message goes last, so no key moves."""
        picking, message = self.picking == name, self.message(name, error)
        word = "Done" if picking else "Pick"
        toggle = controls.button(
            word, "picker", name, aria_expanded=str(picking).lower(), aria_label=f"{word}: {label}"
        )
        field = controls.text_field(
            label,
            name,
            self.typed(name),
            aria_invalid=controls.invalid(message),
            placeholder=sample,
        )
        clear = controls.button("Clear", "clear", name)
        return h.div(".s8-cards-field", data_key=name)[
            controls.bar(field, toggle),
            picking and h.div(".s8-keypad", data_show=name)[keys, controls.bar(clear, more)],
            controls.problem(message),
        ]

    def _repr_mimebundle_(self, **_: object) -> object:
        from stud8lib.hosts.notebook import LiveWidget

        return LiveWidget(self)._repr_mimebundle_()


def place_of(error: Stud8Error) -> str:
    """The name of the field that an error is about."""
    return error.field if error.seat is None else f"{error.field}-{error.seat}"
