"""Who wins: the best of several lows, or each half of each pot. Markers go on the seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import WINNER_RULES
from stud8lib.coach.mistakes.base import PotReader, Rule
from stud8lib.coach.story import Step
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.hands import best, low_of
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown, read_hands
from stud8lib.game.words import SIDES, capital, does, named
from stud8lib.questions import inputs
from stud8lib.questions.base import Departure, Question, Scene
from stud8lib.questions.cards import CardQuestion, reader_of
from stud8lib.questions.parts import NO_LOW, Answer, AnyPart, Winners
from stud8lib.questions.reply import Phase, Reply
from stud8lib.views.controls import button
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways, compared, sitting_out
from stud8lib.views.showdown import MARKERS, spots_of


class WhichLow(CardQuestion):
    topic = "which-low"
    prompt = "Who has the best low?"
    hint = "Read each low from its highest card down. The first difference decides it."

    @cached_property
    def parts(self) -> tuple[Winners]:
        return (Winners("Best low", tuple(self.hands), "low"),)

    def solve(self, rule: type[Rule]) -> Answer:
        lows = {name: reader_of(rule).low(hand) for name, hand in self.hands.items()}
        return {self.parts[0]: frozenset(best(lows, lows))}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return [*super().evidence(rule), self.because]

    @property
    def point(self) -> str:
        winners = [name for name in self.hands if name in self.answer[self.parts[0]]]
        if len(winners) > 1:
            return does(winners, "tie")
        return f"{does(winners, 'have')} the best low" if winners else "Nobody has a low"

    def story(self) -> list[Step]:
        short = " ".join(step.sentence for step in story.readings(self.hands, self.sides))
        return [story.contest(self.hands, "low", short)]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        (part,) = self.parts
        return [_slip(part, given[part], self.answer[part], self.hands), self.because]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        (part,) = self.parts
        shown, said = _judged(spots, part, part.names, reply) if reply.is_over else (spots, "")
        how = "Tap Lo for the winner."
        if not self.has_two_answers:
            how += " If it's a tie, tap each."
        others = [self.has_two_answers and inputs.tie(reply, part), _no_low(part, reply)]
        foot = [h.p[said or how], h.div(".s8-pills")[others]]
        return Scene(felt(_with_markers(shown, [part], reply), foot=foot))


@dataclass(frozen=True)
class PotQuestion(Question):
    showdown: Showdown

    @property
    def setting(self) -> object:
        return self.showdown

    @property
    def house(self) -> House:
        return self.showdown.house

    @cached_property
    def result(self) -> Settlement:
        return self.dealer(Rule).result

    @cached_property
    def _dealers(self) -> dict[type[Rule], PotReader]:
        return {}

    def dealer(self, rule: type[Rule]) -> PotReader:
        """A dealer who follows this rule. We keep each, so that it settles the pot only once."""
        if rule not in self._dealers:
            self._dealers[rule] = (
                rule(self.showdown)
                if issubclass(rule, PotReader)
                else PotReader(self.showdown, reader_of(rule))
            )
        return self._dealers[rule]

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.dealer(rule).evidence()

    def has_premise(self, rule: type[Rule]) -> bool:
        return self.dealer(rule).has_premise()

    def departure(self, rule: type[Rule]) -> Departure:
        """Count what the rule gets wrong. A misread hand that loses anyway doesn't count."""
        dealer = self.dealer(rule)
        winning = {
            (name, side)
            for pot in self.result.pots
            for side in SIDES
            for name in dealer.winners(side, pot.players) + dealer.right.winners(side, pot.players)
        }
        misread = winning.intersection(dealer.reader.misread(self.showdown.hands))
        return Departure(len(misread), len(dealer.misjudged))

    def spots(self) -> list[Spot]:
        """The seats. What each player put in shows only if there are side pots."""
        return spots_of(self.showdown, with_paid=self.result.has_side_pots)

    def in_chips(self, chip: Amount) -> Question:
        if chip == 1:
            return self
        showdown = self.showdown
        seats = tuple(replace(seat, paid=seat.paid * chip) for seat in showdown.seats)
        pot = None if showdown.pot is None else showdown.pot * chip
        return replace(self, showdown=replace(showdown, seats=seats, pot=pot, chip=chip))


class WhoWins(PotQuestion):
    topic = "halves"
    prompt = "Who wins high, and who wins low?"
    hint = "Find the best high hand first. Then start again for low, with all seven cards."
    suspects = WINNER_RULES

    @cached_property
    def parts(self) -> list[Winners]:
        """High and low for each pot that more than one player can win."""
        names, several = tuple(self.showdown.hands), self.result.has_side_pots
        return [
            Winners(capital(f"{pot.name}, {side}"), names, side, index, pot.name)
            if several
            else Winners(capital(side), names, side, index)
            for index, pot in reversed(list(enumerate(self.result.pots)))
            for side in SIDES
            if pot.is_contested
        ]

    def solve(self, rule: type[Rule]) -> Answer:
        dealer, answer = self.dealer(rule), dict[AnyPart, frozenset[str]]()
        theirs = dealer.pots()
        for part in self.parts:
            pot = theirs[0] if len(theirs) == 1 else self.result.pots[part.pot]
            answer[part] = frozenset(dealer.winners(part.side or "high", pot.players))
        return answer

    def evidence(self, rule: type[Rule]) -> list[str]:
        """Say where the rule goes wrong, but with no amounts: those may be asked next."""
        pots = self.result.pots_as_awarded
        eligible = [f"{capital(pot.name)}: {named(pot.players)}." for pot in pots]
        return PotReader.evidence(self.dealer(rule)) or eligible

    @property
    def point(self) -> str:
        return explain.outcome(self.result)

    @property
    def because(self) -> str:
        return explain.how_it_ended(self.result)

    def story(self) -> list[Step]:
        result = self.result
        return [
            replace(
                story.pot_contest(result, result.pots[one.pot], one.side or "high"), title=one.label
            )
            for one in self.parts
        ]

    def working(self) -> list[str]:
        """In a fold the steps have no titles, so each says which pot it's about."""
        point, *steps = super().working()
        said = [point]
        for part, step in zip(self.parts, steps, strict=True):
            said += explain.in_pot(self.result, self.result.pots[part.pot], [step])
        return said

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        part = next(part for part in self.parts if part in wrong)
        pot = self.result.pots[part.pot]
        eligible = {name: hand for name, hand in self.showdown.hands.items() if name in pot.players}
        slip = _slip(part, given[part], self.answer[part], eligible)
        why = " ".join(explain.winners_of(self.result, pot, part.side or "high"))
        return [*explain.in_pot(self.result, pot, [slip]), why]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        """One pot's markers. Every seat has them, since who can win is part of the question."""
        focus = next(part for part in self.parts if part == reply.focused)
        by_pot = {part.pot: [p for p in self.parts if p.pot == part.pot] for part in self.parts}
        pots, halves = self.result.pots, by_pot[focus.pot]
        how = "Tap Hi and Lo by the winners. In a tie, tap each one."
        said = how if reply.phase is Phase.ANSWERING else ""
        eligible = [name for name in pots[focus.pot].players if name in focus.names]
        if reply.is_over and focus in reply.wrong:
            spots, said = _judged(spots, focus, eligible, reply)
        elif reply.is_over:
            won = {
                name: [half.side for half in pots[focus.pot].halves if name in half.winners]
                for name in eligible
            }
            spots = [both_ways(s, won[s.name]) if s.name in won else sitting_out(s) for s in spots]
        head = None
        if self.result.has_side_pots:
            tabs = [
                inputs.tab(reply, parts, capital(pots[index].name))
                for index, parts in by_pot.items()
            ]
            head = h.div(".s8-pills")[tabs]
        is_all_wrong = reply.is_over and all(part in reply.wrong for part in halves)
        other = next(part for part in halves if part != focus)
        turn = button(
            f"See {other.side}", "focus", reply.slots[other], look="s8-pill", data_key="other"
        )
        foot = h.div(".s8-pills")[h.p[said], turn if is_all_wrong else _no_low(halves[1], reply)]
        return Scene(felt(_with_markers(spots, halves, reply), head, foot))


def _with_markers(spots: Sequence[Spot], parts: Sequence[Winners], reply: Reply) -> list[Spot]:
    def marker(part: Winners, name: str) -> h.Node:
        side = part.side or "high"
        text, look = MARKERS[side], f"s8-marker s8-{side}"
        label = f"{text}: {does(name, 'win')} {side}"
        return inputs.option(reply, part, part.names.index(name), text, look, label)

    return [
        replace(spot, aside=[marker(part, spot.name) for part in parts if spot.name in part.names])
        for spot in spots
    ]


def _no_low(part: Winners, reply: Reply) -> h.Node:
    return inputs.option(reply, part, len(part.names), NO_LOW, "s8-pill s8-low")


def _slip(
    part: Winners, given: frozenset[str], right: frozenset[str], eligible: Mapping[str, Cards]
) -> str:
    name = next((name for name in part.names if name in given - right), "")
    if not name:
        return f"Someone else ties for {part.side}." if given else "Somebody does have a low."
    if name not in eligible:
        return f"{name} can't win this pot."
    if part.side == "low" and not low_of(eligible[name]):
        return does(name, "don't") + " have a low."
    return does(name, "don't") + f" have the best {part.side}."


def _judged(
    spots: Sequence[Spot], part: Winners, eligible: Sequence[str], reply: Reply
) -> tuple[list[Spot], str]:
    """The winner against whoever the reader got wrong, or else against the next best."""
    right, given = reply.question.answer[part], reply.given()[part]
    winner = min(right, key=lambda name: (name not in given, name), default="")
    rival = min((right ^ given) - {winner}, default="")
    shown, decided = compared(spots, part.side or "high", eligible, winner, rival)
    if rival and rival not in eligible:
        return shown, f"{does(rival, 'be')}n't in this pot"
    return shown, decided or "No hand here has five low ranks"


def contested(result: Settlement) -> Showdown:
    expect(result, Settlement, "a result of settle()")
    if not result.is_contested:
        raise IllegalInput("There's nothing to ask: only one player is left in this pot.")
    return result.showdown


@live
def ask_best_low(hands: Mapping[str, CardsLike]) -> Question:
    """Ask which of these hands has the best low.

    >>> widgets.ask_best_low({"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "As 2s 3s 5d 7d 9c Tc"})
    """
    return WhichLow(read_hands(hands))


@live
def ask_winners(result: Settlement) -> Question:
    """Ask who wins each half of each pot. `result` comes from `s8.settle`.

    >>> widgets.ask_winners(result)
    """
    return WhoWins(contested(result))
