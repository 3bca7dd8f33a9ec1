"""Who gets how much: piles that are cut and pushed to the seats, or amounts that are typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import CHIP_RULES, WINNER_RULES
from stud8lib.coach.mistakes.base import Mistake, Rule
from stud8lib.coach.rulings import MISTAKES
from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, AmountLike, amount, money, signed
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Half, Settlement
from stud8lib.game.showdown import Players, read_showdown
from stud8lib.game.words import listed, squeezed
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import Answer, AnyPart, Award, Net, Number, Piles
from stud8lib.questions.reply import TAKE, Reply
from stud8lib.questions.winners import PotQuestion, contested
from stud8lib.views.cards import prose
from stud8lib.views.chips import chips, digits
from stud8lib.views.controls import bar, button
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways
from stud8lib.views.showdown import (
    as_it_lies,
    piles_row,
    spots_of,
    stack,
    step_felt,
    terms_of,
    whole_pot,
)


@dataclass(frozen=True)
class DividePot(PotQuestion):
    """With `net_of`, it also asks what that player gained or lost."""

    net_of: str = ""

    prompt = "Who gets how much?"
    suspects = (*CHIP_RULES, *WINNER_RULES)

    @property
    def topic(self) -> str:
        if self.result.has_side_pots:
            return "side-pots"
        if self.result.has_odd_chip:
            return "odd-chips"
        return "quarters" if any(half.is_tied for half in self.result.pots[0].halves) else "divide"

    @property
    def setting(self) -> object:
        return self.showdown, self.net_of

    @cached_property
    def parts(self) -> list[Number]:
        awards: list[Number] = [Award(name) for name in self.showdown.hands]
        net = [Net(f"{self.net_of}'s net result, plus or minus")] if self.net_of else []
        return [*awards, *net]

    def solve(self, rule: type[Rule]) -> Answer:
        dealer = self.dealer(rule)
        awards = dealer.result.awards
        return {
            part: dealer.net(self.net_of) if isinstance(part, Net) else awards[part.label]
            for part in self.parts
        }

    def awarded(self, given: Answer) -> Answer:
        """An answer without any uncalled bet that it hands back. That's as right as leaving it."""
        result = self.result
        pushed = sum(given[Award(name)] for name in self.showdown.hands)
        for name, back in result.returned.items():
            if pushed == result.total + back and given.get(Award(name), 0) >= back:
                return {**given, Award(name): given[Award(name)] - back}
        return given

    def differences(self, given: Answer, other: Answer) -> list[AnyPart]:
        return super().differences(self.awarded(given), other)

    def hints(self) -> list[str]:
        result = self.result
        hints = ["Cards, then winners, then chips. Halve a pot first. A tie divides its own half."]
        if self.showdown.pot is None:
            hints.append("Hand back any uncalled bet. Then take out each pot, and divide it.")
            pots = result.pots_as_awarded
            hints.append(
                " ".join(f"{explain.pot_title(p)}, for {listed(p.players)}." for p in pots)
            )
        hints.append(" ".join(self._winners()))
        if result.has_odd_chip:
            hints.append(explain.odd_chip_rules(self.house))
        return hints

    def story(self) -> list[Step]:
        *steps, last = story.settling(self.result)
        net = f" {self._net()}" if self.net_of else ""
        return [*steps, replace(last, sentence=last.sentence + net)]

    def _net(self) -> str:
        return f"{self.net_of}: {explain.net_result(self.result, self.net_of)}"

    def _winners(self) -> Iterator[str]:
        result = self.result
        for pot in result.pots_as_awarded:
            won = [next(explain.who_wins(result, pot, half)) for half in pot.halves]
            yield from explain.in_pot(result, pot, won)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        """The earliest step that the awards show to have gone wrong."""
        result, chip = self.result, self.showdown.chip
        paid = {name: self.awarded(given)[Award(name)] for name in self.showdown.hands}
        errors = {name: abs(paid[name] - result.awards[name]) for name in paid}
        takings = [explain.takings(result, name) for name in paid if errors[name]]
        if not takings:
            return ["The awards are right.", self._net()]
        if sum(paid.values()) != result.total:
            total, theirs = money(result.total), money(sum(paid.values()))
            sums = f"There is {total} to award, and your awards add up to {theirs}."
            return [sums, *explain.returns(result), *takings]
        if any(chips % chip for chips in paid.values()):
            return ["A chip cannot be split.", *self._odd_chips(), *takings]
        if result.has_odd_chip and max(errors.values()) == chip:
            return ["All but an odd chip is right.", *self._odd_chips(errors), *takings]
        if any(bool(paid[name]) != bool(result.awards[name]) for name in paid):
            return ["Look again at who wins.", *self._winners(), *takings]
        return ["Right players, but wrong amounts.", *self._winners(), *takings]

    def _odd_chips(self, errors: Mapping[str, Amount] | None = None) -> Iterator[str]:
        """The rule behind each odd chip that could have gone to one of the players in error."""
        result = self.result

        def is_in_error(half: Half) -> bool:
            return errors is None or any(errors[name] for name in half.winners)

        for pot in result.pots_as_awarded:
            uneven = pot.low and pot.low.amount != pot.high.amount
            if uneven and all(map(is_in_error, pot.halves)):
                yield from explain.in_pot(result, pot, explain.how_halved(pot))
            for half in filter(is_in_error, pot.halves):
                if half.odd_chips:
                    tie = next(explain.who_wins(result, pot, half))
                    yield from explain.in_pot(result, pot, [tie, *explain.how_shared(result, half)])

    def spots(self) -> list[Spot]:
        return spots_of(self.showdown)

    @property
    def piles(self) -> Piles:
        showdown = self.showdown
        return Piles(showdown.chip, tuple(showdown.hands), (showdown.in_the_middle,))

    def picture(self, step: Step | None = None) -> h.Node:
        if step is None:
            return as_it_lies(self.showdown)
        return step_felt(self.spots(), step, whole_pot(self.showdown))

    def worked_on_paper(self) -> h.Node:
        passages = story.ruling(self.result)
        return [h.p[h.b[f"{heading}. "], prose(" ".join(said))] for heading, said in passages]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        showdown, piles = self.showdown, reply.piles
        assert piles is not None
        is_typed = reply.typing
        given, due = (reply.given(), self.answer) if reply.verdict else ({}, {})
        back = self.result.returned if given and self.awarded(given) != given else {}
        due = {**due, **{Award(name): due[Award(name)] + chips for name, chips in back.items()}}
        overpaid = [n for n in showdown.hands if due and given[Award(n)] > due[Award(n)]]

        def shown(spot: Spot) -> Spot:
            part = Award(spot.name)
            if spot.name not in showdown.hands:
                return spot
            if due:
                tray = _corrected(given[part], due[part], overpaid[0] if overpaid else "")
                read = both_ways(dealt(spot.name, spot.cards, showdown.community))
                return replace(read, aside=tray, look="corrected" if part in reply.wrong else "")
            return replace(spot, aside=reply.box(part) if is_typed else _tray(spot.name, piles))

        head = piles_row(whole_pot(showdown)) if is_typed or due else _middle(piles)
        if due:
            said = ["These are the right stacks."] if overpaid or reply.wrong else []
            said += [
                f"{name}'s includes the uncalled {money(chips)}." for name, chips in back.items()
            ]
            foot = " ".join(said)
        elif is_typed:
            foot = "Type what each player is awarded."
        else:
            foot = "Cut the lit pile, or tap who gets it." if piles.middle else "Now check it."
        seats = [shown(spot) for spot in spots]
        return Scene(felt(seats, head, terms_of(showdown) or foot), _tools(reply))


def _middle(piles: Piles) -> h.Element:
    return h.div(".s8-piles", role="group", aria_label="Piles in the middle")[
        [
            button(
                chips(amount),
                "move",
                f"hold {index}",
                pressed=index == piles.held,
                look="s8-pile",
                aria_label=f"Pile of {money(amount)}",
                data_token="held" if index == piles.held else None,
                data_from="held" if index else None,
            )
            for index, amount in enumerate(piles.middle)
        ]
    ]


def _tray(name: str, piles: Piles) -> h.Element:
    has = piles.stacks.get(name, 0)
    return button(
        stack(has, "held"),
        "move",
        f"push {piles.names.index(name)}",
        look="s8-tray",
        aria_label=f"Push to {name}, who has {money(has)}",
    )


def _corrected(given: Amount, due: Amount, overpaid: str) -> h.Element:
    """The right stack. Chips that went astray are seen to come from a seat that had too many."""
    if given == due:
        return h.span(".s8-tray.s8-right")[stack(due, ""), h.span(".s8-sign-of")["✓"]]
    source = f"seat {overpaid}" if overpaid and given < due else ""
    change = h.span(".s8-change")[
        h.span(".s8-unseen")[f" not {money(given)}: "], digits(signed(due - given))
    ]
    return h.span(".s8-tray.s8-wrong")[stack(due, source), change]


def _tools(reply: Reply) -> h.Node:
    is_typed, net = reply.typing, [reply.box(p) for p in reply.slots if isinstance(p, Net)]
    can_move = not is_typed and bool(reply.piles and reply.piles.middle)
    tools: h.Node = [
        [button(f"Cut in {n}", "move", f"cut {n}", enabled=can_move) for n in (2, 3)],
        button("Take", "taking", enabled=can_move, aria_label="Take an amount out of the pile"),
        button("Undo", "undo-move", enabled=not is_typed),
        button("Chips" if is_typed else "Type", "typing"),
    ]
    if reply.taking:
        tools = [
            h.div(".s8-taking", data_grab=True)[reply.field("Take out", TAKE, "take")],
            button("Take", "take"),
            button("Cancel", "taking"),
        ]
    return [h.div(".s8-bar.s8-tools")[tools], bool(net) and bar(net)]


@live
def ask_awards(result: Settlement, net: str = "", catch: str = "") -> Question:
    """Ask who gets how much. `result` comes from `s8.settle`.

    `net` names a player, to ask what they won or lost too. `catch` is the id or title of the
    mistake that you built the deal for, which is then named first.

    >>> widgets.ask_awards(result)
    """
    showdown = contested(result)
    names = {
        squeezed(name): rule.id for rule in MISTAKES.values() for name in (rule.id, rule.title)
    }
    if catch and squeezed(catch) not in names:
        raise IllegalInput(f"There is no mistake called {quote(catch)}.")
    if net and (net not in list(result.awards) or showdown.pot is not None):
        raise IllegalInput(f"A net result needs a player called {quote(net)}, and what each paid.")
    return DividePot(showdown, net or "", aim=names.get(squeezed(catch), ""))


def diagnose(
    players: Players,
    awards: Mapping[str, AmountLike],
    pot: AmountLike | None = None,
    rules: str | House = "lesson",
    community: CardsLike | None = None,
    chip: AmountLike = 1,
) -> list[Mistake]:
    """Every mistake that gives this payout, likeliest first. A name left out gets nothing.

    >>> hands = {"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}
    >>> s8.diagnose(hands, {"Nora": 51, "Eli": 50}, pot=101)[0].id
    'odd-chip-to-low'
    """
    showdown = read_showdown(players, pot, rules, community, chip)
    expect(awards, Mapping, "a mapping of names to awards")
    given = {seat.name: amount(awards.get(seat.name, 0)) for seat in showdown.seats}
    for name in awards:
        if name not in given:
            raise IllegalInput(f"There is an award for {quote(name)}, who has no seat.")
    if len(showdown.hands) < 2 or any(given[name] for name in given.keys() - showdown.hands.keys()):
        return []  # no wrong rule in the catalogue pays a folded hand
    answer: Answer = {Award(name): chips for name, chips in given.items()}
    question = DividePot(showdown)
    if not question.differences(answer, question.answer):
        return []
    return [rule.mistake(question.evidence(rule)) for rule in question.culprits(answer)]
