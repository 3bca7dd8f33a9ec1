"""What every widget is: a frozen state, `update(event) -> state` and `view() -> HTML`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeAlias

import htpy as h
from markupsafe import Markup

from stud8lib.game import notation
from stud8lib.game.cards import Cards
from stud8lib.game.errors import IllegalInput, Stud8Error, located
from stud8lib.views import controls

# What a host can do for a widget: download, store, forget and fragment. See docs/writing.md.
Effects: TypeAlias = Mapping[str, object]


@dataclass(frozen=True)
class Event:
    """`fields` holds what was typed since the last event. `now` is the reader's clock, in ms."""

    action: str
    value: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    now: int = 0
    data: Mapping[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class Widget:
    """A button whose action is `next` is answered by the method `on_next`.

    `form` holds each field exactly as it was typed, so no error can lose a reader's typing.
    """

    form: Mapping[str, str] = field(default_factory=dict)
    picking: str = ""  # the field whose card picker is open
    page: str = ""  # the address of the page, for a widget that makes links
    error: tuple[str, str] = ("", "")  # where the last event went wrong, and how

    opens_links: ClassVar[bool] = False  # whether the page sends it `link` events
    storage: ClassVar[str] = ""  # the prefix of the stored entries that it is sent

    def view(self) -> h.Node:
        raise NotImplementedError

    def effects(self, event: Event) -> Effects:
        """What the host should do, now that `event` has led to this state."""
        return {}

    def update(self, event: Event) -> Self:
        typed = replace(self, form={**self.form, **event.fields}, error=("", ""))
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
        room = self.most_cards(name) - len(held)
        if room < 1:
            raise IllegalInput("There is no room for another card. Take one out first.", name)
        added = self.filled({name: str(Cards([*held, tapped]))})
        return added if room > 1 else replace(added, picking="")

    def on_clear(self, event: Event) -> Self:
        return self.filled({event.value: ""})

    def most_cards(self, name: str) -> int:
        return 7

    def typed(self, name: str) -> str:
        return self.form.get(name, "")

    def filled(self, fields: Mapping[str, str]) -> Self:
        return replace(self, form={**self.form, **fields})

    def cards_in(self, *names: str) -> Cards:
        """The cards in those of these fields that can be read."""
        found = []
        for name in names:
            with suppress(Stud8Error):
                found += list(notation.cards(self.typed(name)))
        return Cards(found)

    def message(self, name: str, error: Stud8Error | None = None) -> str:
        """What to show beside a field: the last event's error or else `error`, if about it."""
        if self.error[0] == name:
            return self.error[1]
        return str(error) if error and place_of(error) == name else ""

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
        picking = self.picking == name
        toggle = controls.button(
            "Done" if picking else "Pick",
            "picker",
            name,
            aria_expanded=str(picking).lower(),
            aria_label=f"{'Done' if picking else 'Pick'}: {label}",
        )
        return h.div(".s8-cards-field", data_key=name)[
            controls.bar(self.text_field(label, name, error, placeholder="Ah 2d 10s …"), toggle),
            picking
            and h.div[
                controls.bar(
                    controls.button("Clear", "clear", name),
                    hidden and controls.button("Add an unknown card", "tap", f"?? {name}"),
                ),
                controls.card_picker(name, self.cards_in(name), taken or ()),
            ],
        ]

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        from stud8lib.hosts.notebook import show_widget

        return show_widget(self)


def place_of(error: Stud8Error) -> str:
    """The name of the field that an error is about."""
    return error.field if error.seat is None else f"{error.field}-{error.seat}"
