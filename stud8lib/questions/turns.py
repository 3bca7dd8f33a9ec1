"""Questions about a hand in play: whose turn it is, and what it costs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach.commentary import why_turn
from stud8lib.coach.explain import deciding_place, in_short
from stud8lib.coach.mistakes import BETTING_RULES, ORDER_RULES
from stud8lib.coach.mistakes.base import Rule, TableReader
from stud8lib.coach.story import Step
from stud8lib.game.cards import Card
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Hand, deal
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.hands import high_of
from stud8lib.game.houses import House
from stud8lib.game.words import STREETS, ActionKind, capital
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, Number, OneOf
from stud8lib.questions.reply import Reply
from stud8lib.views.chips import chips
from stud8lib.views.controls import bar
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.readings import sitting_out
from stud8lib.views.table import acting, street_so_far, table_felt, table_spots


@dataclass(frozen=True)
class TableQuestion(Question):
    hand: Hand

    @property
    def setting(self) -> object:
        return self.hand

    @property
    def house(self) -> House:
        return self.hand.house

    def reader(self, rule: type[Rule]) -> TableReader:
        return rule(self.hand) if issubclass(rule, TableReader) else TableReader(self.hand)

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.reader(rule).evidence()

    def has_premise(self, rule: type[Rule]) -> bool:
        return self.reader(rule).has_premise()

    @property
    def is_tall(self) -> bool:
        return len(self.hand.seats) > 6

    def in_chips(self, chip: Amount) -> Question:
        if chip == 1:
            return self
        hand = self.hand
        stacks = {seat.name: (seat.stack + seat.paid) * chip for seat in hand.seats}
        held = {seat.name: seat.cards for seat in hand.seats}
        first = deal(stacks, hand.stakes.times(chip), held, hand.house, 0, chip)
        actions = (action.kind for action in hand.log)
        return replace(self, hand=replace(first, deck=hand.deck).act(*actions))


class WhoIsFirst(TableQuestion):
    suspects = ORDER_RULES

    @property
    def topic(self) -> str:
        return "bring-in" if self.hand.street == 3 else "leader"

    @property
    def prompt(self) -> str:
        return f"{capital(STREETS[self.hand.street])} street. Who is first?"

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to act", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).first()}

    def hints(self) -> list[str]:
        if self.hand.street == 3:
            return [
                "Only the up cards matter, and the lowest one brings in.",
                "The ace is high. Equal ranks go clubs, diamonds, hearts, spades, lowest first.",
            ]
        shown = (f"{name} shows {high_of(board)}." for name, board in self.hand.lead_boards.items())
        return ["Read each board as a high hand. Pairs count, and draws do not.", " ".join(shown)]

    def story(self) -> list[Step]:
        return [Step(why_turn(self.hand))]

    def picture(self, step: Step | None = None) -> h.Element:
        hand = self.hand
        spots = _boards_read(hand, "") if step else table_spots(hand, hand.street, amounts=False)
        return table_felt(hand, hand.street, spots, "", amounts=False)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        hand, (part,) = self.hand, self.parts
        spots = table_spots(hand, hand.street, amounts=False)
        if reply.verdict:
            spots = _boards_read(hand, reply.given()[part])

        foot = f"{hand.to_act} is first." if reply.verdict else "Tap a seat."
        return Scene(
            table_felt(hand, hand.street, seats_to_tap(spots, part, reply), foot, amounts=False)
        )


@dataclass(frozen=True)
class HowMuch(TableQuestion):
    action: ActionKind = "call"

    topic = "call"
    parts = (Number("Chips"),)
    suspects = BETTING_RULES

    @property
    def setting(self) -> object:
        return self.hand, self.action

    def evidence(self, rule: type[Rule]) -> list[str]:
        return super().evidence(rule) + self.working()

    @property
    def prompt(self) -> str:
        verb = self.action.replace("-", " ")
        return f"How much must {self.hand.to_act} put in to {verb}?"

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).cost(self.action)}

    def hints(self) -> list[str]:
        street, size = STREETS[self.hand.street], money(self.hand.betting.size)
        return [
            "Find the wager on this street, then take off what the player already has in on it.",
            f"A full bet on {street} street is {size}.",
        ]

    def story(self) -> list[Step]:
        cost = money(self.hand.options[self.action])
        return [Step(f"{self.hand.to_act} puts in {cost}. {self.hand.why_amount(self.action)}")]

    def _felt(self, is_solved: bool) -> h.Element:
        """Once solved, every wager shows its chips, and so does what the player must add."""
        hand = self.hand
        cost = hand.options[self.action]

        def shown(spot: Spot, stack: object) -> Spot:
            if spot.name != hand.to_act:
                return spot
            if is_solved:
                have = hand.betting.wagers.get(spot.name, 0)
                adds = h.span(".s8-did.s8-spoke")[
                    f"{money(have)} in, adds " if have else "adds ", chips(cost)
                ]
                return replace(spot, aside=adds)
            is_short = cost == stack  # then the stack is part of the question
            return replace(spot, note=[spot.note, is_short and f" has {money(cost)}"])

        spots = table_spots(hand, hand.street, amounts=is_solved)
        seats = [shown(spot, seat.stack) for spot, seat in zip(spots, hand.seats, strict=True)]
        return table_felt(
            hand, hand.street, acting(seats, hand.to_act), street_so_far(hand), is_solved
        )

    def picture(self, step: Step | None = None) -> h.Node:
        return self._felt(step is not None)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        return Scene(self._felt(reply.verdict is not None), bar(reply.box(self.parts[0])))


def _telling_cards(hand: Hand, name: str, rival: str) -> list[Card]:
    """What settles it between two boards: the kicker that differs, or else the top rank."""
    mine, theirs = (high_of(hand.lead_boards[one]) for one in (name, rival))
    place = deciding_place(mine, theirs) if mine.category == theirs.category else None
    return [card for card in mine.cards if card.rank == mine.cards[place or 0].rank]


def _boards_read(hand: Hand, picked: str) -> list[Spot]:
    """The leader's board against the one that the reader picked, with the others dimmed."""
    rival = picked if picked in hand.boards else hand.leader

    def shown(spot: Spot) -> Spot:
        if spot.name not in hand.boards:
            return spot
        if hand.street > 3:
            named = h.span(".s8-did")[in_short(high_of(hand.lead_boards[spot.name]))]
            spot = replace(spot, aside=named)
        if spot.name == hand.leader:
            return spot.marking(_telling_cards(hand, spot.name, rival), "lifted", "decides")
        if spot.name == rival != hand.to_act:
            return spot.marking(_telling_cards(hand, rival, hand.leader), "loses")
        return sitting_out(spot)

    return acting([shown(s) for s in table_spots(hand, hand.street, amounts=False)], hand.to_act)


def seats_to_tap(spots: Sequence[Spot], part: OneOf, reply: Reply) -> list[Spot]:
    def pressable(spot: Spot) -> Spot:
        if spot.name not in part.names:
            return spot
        option = part.names.index(spot.name)
        return replace(spot, look="", press=reply.option(part, option, "", "s8-cover", spot.name))

    return list(map(pressable, spots))


@live
def ask_first(hand: Hand) -> Question:
    """Ask who is first to act. `hand` comes from `s8.deal`, at the start of a street.

    >>> widgets.ask_first(hand)
    """
    expect(hand, Hand, "a hand from deal()")
    if not (hand.to_act and hand.opening):
        raise IllegalInput("To ask who is first, give a hand at the start of a street.")
    return WhoIsFirst(hand)


@live
def ask_amount(hand: Hand, action: str = "call") -> Question:
    """Ask what an action costs the player whose turn it is. `hand` comes from `s8.deal`.

    >>> widgets.ask_amount(hand.act("bring-in"), "complete")
    """
    expect(hand, Hand, "a hand from deal()")
    return HowMuch(hand, hand.legal(action))
