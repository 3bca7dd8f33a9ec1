"""A question that is told in words and answered from a list: a teacher's own, or a ruling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Rule
from stud8lib.coach.story import Step
from stud8lib.game import notation
from stud8lib.game.cards import Cards
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.houses import LESSON, House
from stud8lib.game.words import listed
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, AnyPart, OneOf, Picks
from stud8lib.questions.reply import Reply
from stud8lib.views.cards import BOLD, with_bold
from stud8lib.views.felt import LONE_HAND, Spot, dealt, felt
from stud8lib.views.interaction import live
from stud8lib.views.table import table

TEXT_LIMIT, OPTION_LIMIT, MOST_OPTIONS = 600, 200, 8


def _unmarked(text: str) -> str:
    """The text without its **bold**, for a heading, which is all bold anyway."""
    return BOLD.sub(r"\1", text)


@dataclass(frozen=True)
class _OneOption(OneOf):
    """Where more than one option is `accepted`, they all count as the same answer."""

    accepted: tuple[str, ...]

    def meaning(self, value: str) -> object:
        return self.accepted if value in self.accepted else (value,)

    def right_picks(self, answer: str) -> Picks:
        return tuple(map(self.names.index, self.accepted))

    def written(self, value: str) -> str:
        return _unmarked(super().written(value))

    def brief(self, value: str) -> str:
        return " or ".join(map(super().brief, self.accepted if value in self.accepted else [value]))


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(Question):
    """It can show a `hand` on the table, or some `cards`."""

    text: str
    options: tuple[str, ...]
    accepted: tuple[str, ...]
    reason: str = ""
    hand: Hand | None = None
    cards: Cards = field(default_factory=Cards)

    label = "Answer"

    @property
    def topic(self) -> str:
        return ""  # no drill practises a teacher's own question

    @property
    def setting(self) -> object:
        return self.text, self.options, self.accepted, self.hand, self.cards

    @property
    def house(self) -> House:
        return self.hand.house if self.hand else LESSON

    @property
    def prompt(self) -> str:
        return _unmarked(self.text)

    def worded(self, text: str) -> Markup:
        return with_bold(text)

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (_OneOption(self.label, self.options, self.accepted),)

    @property
    def right(self) -> str:
        return self.accepted[0]

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.right}

    def answer_with(self, mistake: str) -> Answer:
        return {self.parts[0]: next(one for one in self.options if one not in self.accepted)}

    @property
    def point(self) -> str:
        return _unmarked(self.right).removesuffix(".")

    def story(self) -> list[Step]:
        return [Step(self.reason)]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return ["That isn't it."]

    def felt(self) -> h.Node:
        if self.hand:
            return table(self.hand)
        return bool(self.cards) and felt([dealt(LONE_HAND, self.cards)], layout="plain")

    def caption(self) -> h.Node:
        return None

    def picture(self, step: Step | None = None) -> h.Node:
        return [self.felt(), self.caption()]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        (part,) = self.parts
        options = [
            inputs.option(reply, part, n, with_bold(text), "s8-choice", _unmarked(text))
            for n, text in enumerate(part.options)
        ]
        choices = h.div(".s8-options", role="group", aria_label=part.label)[options]
        return Scene(self.felt(), [self.caption(), choices])


def _words(given: object, what: str, limit: int) -> str:
    expect(given, str | int | float, f"{what.lower()} as text")
    words = " ".join(str(given).split())
    if not 0 < len(words) <= limit:
        raise IllegalInput(f"{what} needs from 1 to {limit} characters, and has {len(words):,}.")
    return words


def read_choice(
    text: str,
    options: Sequence[str],
    right: str,
    reason: str,
    cards: notation.CardsLike = "",
    hand: Hand | None = None,
) -> MultipleChoice:
    expect(options, list | tuple, "a list of options")
    expect(hand, Hand | None, "a hand from deal()")
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise IllegalInput(f"Give from 2 to {MOST_OPTIONS} options, not {len(options):,}.")
    choices = tuple(_words(one, "An option", OPTION_LIMIT) for one in options)
    known = {one.casefold(): one for one in choices}
    if len(known) < len(choices):
        raise IllegalInput("Two of the options are the same.")
    answer = known.get(_words(right, "The right answer", OPTION_LIMIT).casefold())
    if answer is None:
        spelled = listed(map(quote, choices), "or")
        raise IllegalInput(f"The right answer must be {spelled}, not {quote(right)}.")
    shown = notation.exactly(cards, 0, 7, "The hand")
    if hand and shown:
        raise IllegalInput("Show either cards or a hand at the table, but not both.")
    return MultipleChoice(
        text=_words(text, "The question", TEXT_LIMIT),
        options=choices,
        accepted=(answer,),
        reason=_words(reason, "The reason", TEXT_LIMIT),
        hand=hand,
        cards=shown,
    )


@live
def ask_choice(
    text: str,
    options: Sequence[str],
    right: str,
    reason: str,
    cards: notation.CardsLike = "",
    hand: Hand | None = None,
) -> Question:
    """Ask a question of your own. `right` is one of the `options`, and `reason` says why.

    Its words can have **bold**. It can show some `cards`, or a `hand` from `s8.deal`. To set it on
    a worksheet or in a homework, put it among their `deals`.

    >>> widgets.ask_choice("Who antes?", ["The dealer", "Everyone"], "Everyone", "It's stud.")
    """
    return read_choice(text, options, right, reason, cards, hand)
