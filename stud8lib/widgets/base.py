"""What every widget is: a frozen state, `update(event) -> state` and `view() -> HTML`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self, cast

import htpy as h
from markupsafe import Markup

from stud8lib.game.errors import IllegalInput, Stud8Error
from stud8lib.game.houses import LESSON, House
from stud8lib.practice.progress import PREFIX
from stud8lib.questions.base import Question
from stud8lib.views import controls
from stud8lib.views.controls import fold
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.house_choice import (
    HOUSE_ENTRY,
    HouseChoice,
    choice_of,
    house_key,
    keyed_house,
)
from stud8lib.widgets.records import Work, kept_fields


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
    page: str = ""  # the address of the page, for a widget that makes links
    error: tuple[str, str] = ("", "")  # where the last event went wrong, and how
    news: str = ""  # what the last event did. Like an error, it goes with the next
    effects: Mapping[str, Any] = field(default_factory=dict)  # and what it asks of the host
    loss: Loss | None = None  # and what it threw away
    houses: HouseChoice = field(default_factory=lambda: choice_of(LESSON))
    shelf: Mapping[str, str] = field(default_factory=dict)  # the book's entries that it knows of

    def view(self) -> h.Node:
        raise NotImplementedError

    def menu(self) -> h.Node:
        """Settings, seeds and files, which go behind one button."""
        return None

    def menu_parts(self) -> list[h.Node]:
        """All that's in the menu. A base class can add controls of its own here."""
        return [self.menu()]

    def story(self) -> h.Node:
        """All that it steps through, told at once, for a reader who can't press anything."""
        return None

    def folded(self) -> h.Node:
        """The answer or the story, in a fold that replaces the buttons where nothing can run."""
        return (story := self.story()) and fold("Read it all", story)

    @property
    def live_only(self) -> str:
        """A sentence to say what it is, if it makes no sense until somebody can use it."""
        return ""

    @property
    def setting(self) -> object:
        """The deal that it opens on. Stored work is given back only to the same setting."""
        chip = self.houses.chip
        return (self.form, self.houses.given) + (() if chip == 1 else (chip,))

    @property
    def subject(self) -> str:
        """Stands for the question or the hand on show, so that a late tap can't land on another."""
        return ""

    @property
    def value(self) -> Any:
        """What Python reads of a live widget."""
        return None

    def with_value(self, value: Any) -> "Widget":
        if value != self.value:
            raise IllegalInput("This widget's value can't be set.")
        return self

    @property
    def on_paper(self) -> Sequence[Question]:
        """The questions that a printed lesson asks in its place."""
        return ()

    @property
    def on_a_page(self) -> Sequence[Question]:
        """The questions that a stored notebook asks in its place."""
        return self.on_paper

    @property
    def work(self) -> Work:
        return kept_fields(self)

    def with_work(self, work: Work) -> Self:
        return replace(self, **{name: work[name] for name in kept_fields(self)}).resumed()

    @property
    def given_work(self) -> Work:
        """The part of its work that was set for the reader, which "Start again" leaves."""
        return {}

    @property
    def is_private(self) -> bool:
        """Whether its work is one student's, and so mustn't be offered back to another."""
        return False

    def resumed(self) -> Self:
        """This widget once its work has been put back, with all else made to agree."""
        return replace(self, error=("", ""), news="")

    @property
    def is_finished(self) -> bool | None:
        """None unless its chapter counts it as a question to be answered."""
        return None

    @property
    def is_by_choosing(self) -> bool:
        """Whether it needs only taps, and has few enough states for a build to store its views."""
        return False

    @property
    def link(self) -> str | None:
        """The fragment that opens what is on show. Unless it is None, `link` events come."""
        return None

    @property
    def storage(self) -> tuple[str, ...]:
        """How the names begin of the stored entries that it is sent, in `stored` events."""
        return () if self.houses.given else (HOUSE_ENTRY,)

    def update(self, event: Event) -> Self:
        widget, typed = replace(self, effects={}, loss=None), dict(event.fields)
        if not event.is_passive:  # a message stays until the reader does something else
            widget = replace(widget, error=("", ""), news="")
        if "house" in typed and not (self.houses.given or "house" in self.form):
            widget = widget.with_chosen_house(keyed_house(typed.pop("house")))
        widget = widget.filled(typed)
        try:
            return widget.handled(event)
        except Stud8Error as error:
            return replace(widget, error=(place_of(error), str(error)))

    def handled(self, event: Event) -> Self:
        return cast(Self, getattr(self, event.handler)(event))

    def doing(self, **effects: Any) -> Self:
        """Ask the host to `download`, `store`, `put`, or `merge`. See docs/writing.md."""
        if put := effects.get("put", {}):  # it adds to whatever this event has put already
            effects["put"] = self.effects.get("put", {}) | put
        return replace(self, effects={**self.effects, **effects}, shelf={**self.shelf, **put})

    def downloading(self, name: str, text: str) -> Self:
        return self.doing(download={"name": name, "text": text})

    def losing(self, what: str, said: str = "") -> Self:
        """Say what this event has thrown away, so that the host offers to bring it back."""
        return replace(self, loss=Loss(what, said))

    def html(self, ways_back: h.Node = None) -> str:
        """The view, under the last event's error if the view has no field to put it beside."""
        menu = [one for one in (*self.menu_parts(), ways_back) if one]
        more = h.details(".s8-more")[h.summary(aria_label="More")["⋯"], h.div[menu]]
        view = Markup(h.fragment[self.view(), bool(menu) and more])
        problem = controls.problem(self.error[1])
        unplaced = str(problem) not in view and problem
        return str(h.fragment[h.div(".s8-notice", data_subject=self.subject)[unplaced], view])

    # Its house

    @property
    def house(self) -> House:
        """The house to follow: a link's, or else the author's, the reader's or the course's."""
        key, houses = self.form.get("house"), self.houses
        return keyed_house(key) if key else houses.given or houses.chosen or houses.usual

    def with_house(self, rules: House) -> Self:
        return self.filled(dict.fromkeys(("house", "offered"), house_key(rules)))

    def with_chosen_house(self, rules: House) -> Self:
        """Follow this house, and store it as the reader's choice for the whole book."""
        houses = replace(self.houses, chosen=rules)
        return replace(self, houses=houses).doing(put=houses.entry)

    def house_field(self) -> h.Node:
        return self.houses.field(self.house, keyed_house(self.form.get("offered", LESSON.id)))

    # Events and fields

    def on_edit(self, event: Event) -> Self:
        return self

    def on_stored(self, event: Event) -> Self:
        """Take in the browser's entries: `all` of them, or `more` that have changed."""
        known = {} if event.value == "all" else self.shelf
        fresh = {name: text for name, text in event.data.items() if not name.startswith(PREFIX)}
        after = replace(self, shelf={**known, **fresh})
        try:
            return replace(after, houses=self.houses.as_stored(event))
        except Stud8Error as error:
            return replace(after, error=("", str(error)))

    def on_arrive(self, event: Event) -> Self:
        """Someone has come to the page anew, and not by a reload or Back."""
        return self

    def on_page(self, event: Event) -> Self:
        return replace(self, page=event.value)

    def typed(self, name: str) -> str:
        return self.form.get(name, "")

    def filled(self, texts: Mapping[str, str]) -> Self:
        return replace(self, form={**self.form, **texts})

    def message(self, name: str, error: Stud8Error | None = None) -> str:
        """What to show beside a field: the last event's error or else `error`, if about it.

        A field that is untouched is not in error.
        """
        if self.error[0] == name:
            return self.error[1]
        return str(error) if error and name in self.form and place_of(error) == name else ""

    def text_field(
        self, label: str, name: str, error: Stud8Error | None = None, **attributes: h.Attribute
    ) -> h.Node:
        message = self.message(name, error)
        return controls.text_field(label, name, self.typed(name), message, **attributes)

    def _repr_mimebundle_(self, **_: object) -> object:
        from stud8lib.hosts.notebook import LiveWidget

        return LiveWidget(self)._repr_mimebundle_()


def place_of(error: Stud8Error) -> str:
    """The name of the field that an error is about."""
    return error.field if error.seat is None else f"{error.field}-{error.seat}"
