"""A live dealer's work: gathering the bets into pots, and calling for the first hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import htpy as h

from stud8lib.coach.mistakes import GATHERING_RULES, SHOWING_RULES
from stud8lib.coach.mistakes.base import Rule
from stud8lib.coach.story import Pile, Step
from stud8lib.game import table_work
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.pots import build_pots, the_pot, uncalled
from stud8lib.game.table_work import shows_first
from stud8lib.game.words import capital, listed
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, Number, OneOf
from stud8lib.questions.reply import Reply
from stud8lib.questions.turns import TableQuestion, seats_to_tap
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.table import acting, street_so_far, table_felt, table_spots


class GatherBets(TableQuestion):
    """`hand` is at the end of a round in which a player went all-in for less than the others."""

    topic = "gather"
    prompt = "Gather the bets. How much goes where?"
    suspects = GATHERING_RULES

    @property
    def street(self) -> int:
        return self.hand.log[-1].street

    @cached_property
    def pots(self) -> dict[str, Number]:
        into = self.reader(Rule).gathered()
        return {name: Number(f"Into {the_pot(name)}") for name, chips in into.items() if chips}

    @property
    def parts(self) -> list[Number]:
        return list(self.pots.values())

    def solve(self, rule: type[Rule]) -> Answer:
        into = self.reader(rule).gathered()
        return {part: into[name] for name, part in self.pots.items()}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.working()

    def hints(self) -> list[str]:
        return [
            "Count only the bets in front of the players, folded or not. Hand back any uncalled.",
            "Take the smallest all-in's amount from every bet. Then do the same with what is left.",
        ]

    def story(self) -> list[Step]:
        hand, bets = self.hand, table_work.bets_in_front(self.hand)
        steps = [
            Step(f"{name} gets {money(chips)} back, uncalled.")
            for name, chips in uncalled(hand.seats).items()
            if name in bets
        ]
        piles: tuple[Pile, ...] = ()
        for name, part in self.pots.items():
            each = {one: table_work.gathered(hand, {one: bet})[name] for one, bet in bets.items()}
            taken = listed(f"{money(chips)} from {one}" for one, chips in each.items() if chips)
            piles = (*piles, Pile(name, self.answer[part]))
            steps.append(Step(f"For {the_pot(name)}, take {taken}.", piles=piles))
        sums = listed(f"{money(chips)} into {the_pot(name)}" for name, chips in piles)
        return [*steps, Step(f"That puts {sums}.", piles=piles)]

    def picture(self, step: Step | None = None) -> h.Element:
        """The middle is not counted, as a live dealer is never handed totals."""
        hand, street = self.hand, self.street
        piles = (step and step.piles) or ()
        gathered = " · ".join(f"{capital(name)} +{money(chips)}" for name, chips in piles)
        foot = gathered or "Count only these bets. Uncalled chips go back."
        return table_felt(hand, street, table_spots(hand, street), foot, amounts=False)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        return Scene(self.picture(), h.div(".s8-gathering")[map(reply.box, self.parts)])


class WhoShowsFirst(TableQuestion):
    topic = "shows-first"
    prompt = "The betting is over. Who shows first?"
    suspects = SHOWING_RULES

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to show", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).shows_first()}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.working()

    def hints(self) -> list[str]:
        return ["Was there a bet on seventh street? Only that street counts."]

    def story(self) -> list[Step]:
        name, (_, raised) = self.answer[self.parts[0]], table_work.last_round(self.hand)
        did = "raised last" if len(raised) > 1 else "bet" if raised else "was first, and nobody bet"
        main, *sides = build_pots(self.hand.seats)
        waiting = [one for one in main.players if sides and one not in sides[0].players]
        later = f" {listed(waiting)}, in the main pot only, can wait." if waiting else ""
        return [Step(f"On seventh street {name} {did}, so {name} shows first.{later}")]

    def _felt(self, spots: Sequence[Spot]) -> h.Element:
        return table_felt(self.hand, 7, spots, street_so_far(self.hand), amounts=False)

    def picture(self, step: Step | None = None) -> h.Node:
        first = self.answer[self.parts[0]] if step else None
        return self._felt(acting(table_spots(self.hand, 7, amounts=False), first))

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        spots = table_spots(self.hand, 7, amounts=False)
        return Scene(self._felt(seats_to_tap(spots, self.parts[0], reply)))


def bets_to_gather(hand: Hand) -> GatherBets | None:
    question = GatherBets(hand)
    return question if len(hand.boards) > 1 and len(question.parts) > 1 else None


@live
def ask_gather(hand: Hand) -> Question:
    """Ask how much of a round's bets goes into each pot, when someone is all-in for less.

    >>> widgets.ask_gather(s8.drill("gather", seed="4-1").question.hand)
    """
    expect(hand, Hand, "a hand from deal()")
    question = bets_to_gather(hand) if hand.log and (hand.opening or not hand.to_act) else None
    if question is None:
        raise IllegalInput("To ask this, give a hand at the end of a round that made a side pot.")
    return question


@live
def ask_shows_first(hand: Hand) -> Question:
    """Ask who shows first, in a hand from `s8.deal` that has been played to the end.

    >>> widgets.ask_shows_first(hand.act("bring-in", "call", *["check"] * 8))
    """
    expect(hand, Hand, "a hand from deal()")
    if not shows_first(hand):
        raise IllegalInput(
            "To ask who shows first, give a hand whose seventh street was played out."
        )
    return WhoShowsFirst(hand)
