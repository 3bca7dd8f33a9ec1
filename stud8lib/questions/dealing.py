"""A live dealer's work: gathering the bets into pots, and calling for the first hand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import htpy as h

from stud8lib.coach.mistakes import GATHERING_RULES, SHOWING_RULES
from stud8lib.coach.mistakes.base import Rule
from stud8lib.coach.story import Pile, Step
from stud8lib.game import table_work
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.pots import build_pots, uncalled
from stud8lib.game.table_work import shows_first
from stud8lib.game.words import agreeing, capital, does, listed, named, the_pot
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, AnyPart, Number, OneOf
from stud8lib.questions.reply import Phase, Reply
from stud8lib.questions.turns import TableQuestion, seats_to_tap
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.table import acting, said, street_so_far, table_felt, table_spots, words


class GatherBets(TableQuestion):
    """How much goes into each pot? `hand` is at the end of a round with a short all-in."""

    topic = "gather"
    prompt = "Gather the bets. How much goes where?"
    hint = "Take the smallest all-in's amount from every bet. The rest goes on the side."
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

    def story(self) -> list[Step]:
        hand, bets = self.hand, table_work.bets_in_front(self.hand)
        steps = [
            Step(f"{does(name, 'get')} {money(chips)} back, uncalled.")
            for name, chips in uncalled(hand.seats).items()
            if name in bets
        ]
        piles: tuple[Pile, ...] = ()
        for name, part in self.pots.items():
            each = {one: table_work.gathered(hand, {one: bet})[name] for one, bet in bets.items()}
            taken = listed(
                f"{money(chips)} from {named(one)}" for one, chips in each.items() if chips
            )
            piles = (*piles, Pile(name, self.answer[part]))
            steps.append(Step(f"For {the_pot(name)}, take {taken}.", piles=piles))
        return steps

    @property
    def point(self) -> str:
        return listed(f"{money(self.answer[part])} {part.label.lower()}" for part in self.parts)

    @property
    def because(self) -> str:
        return " ".join(step.sentence for step in self.steps)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        much = "too much" if given[wrong[0]] > self.answer[wrong[0]] else "too little"
        return [f"You've put {much} {wrong[0].label.lower()}."]

    def _felt(self, piles: Sequence[Pile], is_divided: bool) -> h.Node:
        """The table. Once the bets are divided, each says how much goes into each pot."""
        hand, bets = self.hand, table_work.bets_in_front(self.hand)

        def shown(spot: Spot) -> Spot:
            shares = table_work.gathered(hand, {spot.name: bets.get(spot.name, 0)}).values()
            parts = " + ".join(money(chips) for chips in shares if chips)
            return replace(spot, note=said(parts)) if is_divided and parts else spot

        spots = list(map(shown, table_spots(hand, self.street)))
        return table_felt(hand, self.street, spots, [Pile(capital(n), chips) for n, chips in piles])

    def picture(self, step: Step | None = None) -> h.Node:
        """The table with no total in the middle, since a live dealer isn't told one."""
        return self._felt((step and step.piles) or (), step is not None)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        """The table and a box for each pot. After a miss, it shows the reader's own piles."""
        amounts = self.answer if reply.is_over else {}
        if reply.phase is Phase.MISSED:
            amounts = reply.given()
        piles = [Pile(name, amounts[part]) for name, part in self.pots.items() if amounts]
        boxes = h.div(".s8-gathering")[(inputs.box(reply, part) for part in self.parts)]
        return Scene(self._felt(piles, reply.is_over), boxes)


class WhoShowsFirst(TableQuestion):
    topic = "shows-first"
    prompt = "The betting is over. Who shows first?"
    hint = "Did anyone bet on seventh street? That's the only street that counts."
    suspects = SHOWING_RULES

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to show", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).shows_first()}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.working()

    def story(self) -> list[Step]:
        name, (_, raised) = self.answer[self.parts[0]], table_work.last_round(self.hand)
        checked = f"{agreeing(name, 'was')} first, and nobody bet"
        did = "raised last" if len(raised) > 1 else "bet" if raised else checked
        main, *sides = build_pots(self.hand.seats)
        waiting = [one for one in main.players if sides and one not in sides[0].players]
        later = f" {named(waiting, opens=True)}, in the main pot only, can wait." if waiting else ""
        return [Step(f"On seventh street, {named(name)} {did}.{later}")]

    @property
    def point(self) -> str:
        return f"{does(self.answer[self.parts[0]], 'show')} first"

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return [does(given[self.parts[0]], "don't") + " have to show first."]

    def picture(self, step: Step | None = None) -> h.Node:
        first = self.answer[self.parts[0]] if step else None
        spots = acting(table_spots(self.hand, 7, amounts=False), first)
        return [table_felt(self.hand, 7, spots, ()), words(street_so_far(self.hand))]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        spots = seats_to_tap(table_spots(self.hand, 7, amounts=False), self.parts[0], reply)
        return Scene(table_felt(self.hand, 7, spots, ()), words(street_so_far(self.hand)))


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
