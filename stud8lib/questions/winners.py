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
from stud8lib.game.chips import Amount
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.hands import best
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Showdown, read_hands
from stud8lib.game.words import SIDES, capital, listed
from stud8lib.questions.base import Departure, Question, Scene
from stud8lib.questions.cards import QUALIFY_HINT, CardQuestion, high_names, low_readings, reader_of
from stud8lib.questions.parts import NO_LOW, Answer, AnyPart, Winners
from stud8lib.questions.reply import Reply
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways, compared, sitting_out
from stud8lib.views.showdown import MARKERS, spots_of


class WhichLow(CardQuestion):
    topic = "which-low"
    prompt = "Who has the best low?"

    @cached_property
    def parts(self) -> tuple[Winners]:
        return (Winners("Best low", tuple(self.hands), "low"),)

    def solve(self, rule: type[Rule]) -> Answer:
        lows = {name: reader_of(rule).low(hand) for name, hand in self.hands.items()}
        return {self.parts[0]: frozenset(best(lows, lows))}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return super().evidence(rule) + [step.sentence for step in self._contest()]

    def hints(self) -> list[str]:
        return [
            QUALIFY_HINT,
            "Say each low from its highest card down. The first difference decides.",
            " ".join(low_readings(self.hands)),
        ]

    def story(self) -> list[Step]:
        wins, *losses = self._contest()
        return [*story.readings(self.hands, self.sides), *losses, wins]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        (part,) = self.parts
        shown, said = _judged(spots, part, part.names, reply) if reply.verdict else (spots, "")
        foot = said or "Tap Lo for the winner, or for all who tie."
        return Scene(
            felt(_with_markers(shown, [part], reply), foot=foot), beside=_no_low(part, reply)
        )

    def _contest(self) -> list[Step]:
        return story.contest(self.hands, "low", "Nobody has a low.")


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

    def dealer(self, rule: type[Rule]) -> PotReader:
        """How someone who follows this rule settles the showdown."""
        if issubclass(rule, PotReader):
            return rule(self.showdown)
        return PotReader(self.showdown, reader_of(rule))

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.dealer(rule).evidence()

    def has_premise(self, rule: type[Rule]) -> bool:
        return self.dealer(rule).has_premise()

    def departure(self, rule: type[Rule]) -> Departure:
        """A misreading that leaves a loser losing is no part of the answer, so is not counted."""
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
        """What each player paid shows only where it matters."""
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
    prompt = "Who wins each half?"
    suspects = WINNER_RULES

    @cached_property
    def parts(self) -> list[Winners]:
        """An uncontested pot has no high or low to ask about."""
        names, several = tuple(self.showdown.hands), self.result.has_side_pots
        return [
            Winners(capital(f"{pot.name}, {side}" if several else side), names, side, index)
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

    def hints(self) -> list[str]:
        return [
            "Find the best high, then start again for low. Mark everyone who ties.",
            high_names(self.showdown.hands),
            " ".join(low_readings(self.showdown.hands)),
        ]

    def story(self) -> list[Step]:
        result, steps, won = self.result, story.readings(self.showdown.hands), []
        for pot in filter(lambda pot: pot.is_contested, result.pots_as_awarded):
            title = capital(pot.name) if result.has_side_pots else "The winners"
            for side in SIDES:
                steps += [replace(one, title=title) for one in story.pot_contest(result, pot, side)]
            low = f"low to {listed(pot.low.winners)}" if pot.low else "there is no low"
            won += explain.in_pot(
                result, pot, [f"High goes to {listed(pot.high.winners)}, and {low}."]
            )
        return [*steps, Step(" ".join(won), "The result", tuple(result.highs))]

    def evidence(self, rule: type[Rule]) -> list[str]:
        """It names no amounts, since the chips may be the next thing asked."""
        pots = self.result.pots_as_awarded
        eligible = [f"{capital(pot.name)}: {listed(pot.players)}." for pot in pots]
        return PotReader.evidence(self.dealer(rule)) or eligible

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        result = self.result
        return [
            line
            for part in self.parts
            if part in wrong
            for line in explain.winners_of(result, result.pots[part.pot], part.side or "high")
        ]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        """One pot at a time. Every seat has markers, since who is eligible is part of the self."""
        focus = next(part for part in self.parts if part == reply.focused)
        by_pot = {part.pot: [p for p in self.parts if p.pot == part.pot] for part in self.parts}
        pots, said = self.result.pots, "Tap Hi and Lo for the winners, and all who tie."
        eligible = [name for name in pots[focus.pot].players if name in focus.names]
        if focus in reply.wrong:
            spots, said = _judged(spots, focus, eligible, reply)
        elif reply.verdict:
            spots, said = (
                [both_ways(s) if s.name in eligible else sitting_out(s) for s in spots],
                "",
            )
        head = None
        if self.result.has_side_pots:
            tabs = [reply.tab(parts, capital(pots[index].name)) for index, parts in by_pot.items()]
            head = h.div(".s8-pills")[tabs]
        marked = _with_markers(spots, by_pot[focus.pot], reply)
        return Scene(felt(marked, head, said), beside=_no_low(by_pot[focus.pot][1], reply))


def _with_markers(spots: Sequence[Spot], parts: Sequence[Winners], reply: Reply) -> list[Spot]:
    def marker(part: Winners, name: str) -> h.Element:
        side = part.side or "high"
        text, look = MARKERS[side], f"s8-marker s8-{side}"
        return reply.option(part, part.names.index(name), text, look, f"{text}: {name} wins {side}")

    return [
        replace(spot, aside=[marker(part, spot.name) for part in parts if spot.name in part.names])
        for spot in spots
    ]


def _no_low(part: Winners, reply: Reply) -> h.Element:
    return reply.option(part, len(part.names), NO_LOW, "s8-choice s8-low")


def _judged(
    spots: Sequence[Spot], part: Winners, eligible: Sequence[str], reply: Reply
) -> tuple[list[Spot], str]:
    """The winner against whoever the reader got wrong, or else against the next best."""
    right, given = reply.question.answer[part], reply.given()[part]
    winner = min(right, key=lambda name: (name not in given, name), default="")
    rival = min((right ^ given) - {winner}, default="")
    shown, decided = compared(spots, part.side or "high", eligible, winner, rival)
    if rival and rival not in eligible:
        return shown, f"{rival} is not in this pot"
    return shown, decided or "No hand here has five low ranks"


def contested(result: Settlement) -> Showdown:
    expect(result, Settlement, "a result of settle()")
    if not result.is_contested:
        raise IllegalInput("There is nothing to ask: only one player is left in this pot.")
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
