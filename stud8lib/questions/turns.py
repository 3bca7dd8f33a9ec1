"""Questions about a hand in play: whose turn it is, and what it costs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach.commentary import why_not_leader, why_turn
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
from stud8lib.game.showdown import Seat
from stud8lib.game.words import STREETS, ActionKind, capital, does, named
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, AnyPart, Number, OneOf
from stud8lib.questions.reply import Phase, Reply
from stud8lib.views.controls import bar, note
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.readings import sitting_out
from stud8lib.views.table import acting, said, street_so_far, table_felt, table_spots, words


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
        return f"{capital(STREETS[self.hand.street])} street. Who's first?"

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to act", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).first()}

    def story(self) -> list[Step]:
        return [Step(why_turn(self.hand))]

    @property
    def hint(self) -> str:
        if self.hand.street == 3:
            return "Look for the lowest up card. Aces are high, and clubs are the lowest suit."
        return "Read each player's up cards as a high hand. Pairs count, but draws don't."

    @property
    def point(self) -> str:
        name = self.answer[self.parts[0]]
        return (
            f"{does(name, 'bring')} it in"
            if self.hand.street == 3
            else f"{does(name, 'act')} first"
        )

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        hand, name = self.hand, given[self.parts[0]]
        if name == hand.leader:
            return [f"{does(name, 'be')} all-in, so can't act."]
        return [why_not_leader(hand, name)]

    def picture(self, step: Step | None = None) -> h.Node:
        hand = self.hand
        spots = _boards_read(hand, "") if step else table_spots(hand, hand.street, amounts=False)
        return table_felt(hand, hand.street, spots, ())

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        hand, (part,) = self.hand, self.parts
        spots = table_spots(hand, hand.street, amounts=False)
        if reply.is_over:
            spots = _boards_read(hand, reply.given()[part])
        shown = table_felt(hand, hand.street, seats_to_tap(spots, part, reply), ())
        return Scene(shown, reply.phase is Phase.ANSWERING and note("Tap the player."))


@dataclass(frozen=True)
class HowMuch(TableQuestion):
    action: ActionKind = "call"

    topic = "call"
    parts = (Number("Chips"),)
    suspects = BETTING_RULES

    @property
    def setting(self) -> object:
        return self.hand, self.action

    @property
    def player(self) -> str:
        return self.hand.betting.waiting[0]

    @property
    def prompt(self) -> str:
        verb = self.action.replace("-", " ")
        return f"How much does it cost {named(self.player)} to {verb}?"

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).cost(self.action)}

    @property
    def hint(self) -> str:
        street, size = STREETS[self.hand.street], money(self.hand.betting.size)
        return f"A full bet on {street} street is {size}. Has this player put any in already?"

    @property
    def point(self) -> str:
        return f"{does(self.player, 'put')} in {money(self.hand.options[self.action])}"

    def story(self) -> list[Step]:
        return [Step(self.hand.why_amount(self.action))]

    def evidence(self, rule: type[Rule]) -> list[str]:
        return [*super().evidence(rule), self.because]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        typed, cost = given[self.parts[0]], self.hand.options[self.action]
        return [f"{money(typed)} is too much." if typed > cost else f"{money(typed)} isn't enough."]

    def _felt(self, is_solved: bool) -> h.Node:
        """The table. Once it's solved, each bet shows its amount, and so does the answer."""
        hand, cost = self.hand, self.hand.options[self.action]

        def shown(spot: Spot, seat: Seat) -> Spot:
            if spot.name != hand.to_act:
                return spot
            if is_solved:
                return replace(spot, note=said(f"Adds {money(cost)}"))
            is_short = cost == seat.stack  # then the stack is part of the question
            return replace(spot, paid=f"has {money(cost)}") if is_short else spot

        seats = list(map(shown, table_spots(hand, hand.street, amounts=is_solved), hand.seats))
        return table_felt(hand, hand.street, acting(seats, hand.to_act), None if is_solved else ())

    def picture(self, step: Step | None = None) -> h.Node:
        return [self._felt(step is not None), not step and words(street_so_far(self.hand))]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        so_far = not reply.is_over and words(street_so_far(self.hand))
        return Scene(self._felt(reply.is_over), [so_far, bar(inputs.box(reply, self.parts[0]))])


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
            spot = replace(spot, note=said(in_short(high_of(hand.lead_boards[spot.name]))))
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
        return replace(
            spot, look="", press=inputs.option(reply, part, option, "", "s8-cover", spot.name)
        )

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
