"""Who gets how much: piles that are cut and pushed to the seats, or amounts that are typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import CHIP_RULES, WINNER_RULES
from stud8lib.coach.mistakes.base import Rule
from stud8lib.coach.rulings import MISTAKES
from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, money
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.settlement import Half, Settlement
from stud8lib.game.words import agreeing, capital, does, listed, named, squeezed, the_pot, whose
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.parts import POT, Answer, AnyPart, Award, Net, Number, Piles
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
    """Who gets how much? With `net_of`, it also asks what that player gained or lost."""

    net_of: str = ""

    suspects = (*CHIP_RULES, *WINNER_RULES)

    @property
    def prompt(self) -> str:
        net = f", and what's {whose(self.net_of)} net result" if self.net_of else ""
        return f"Who gets how much{net}?"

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
        net = (
            [Net(f"{whose(self.net_of, opens=True)} net result, plus or minus")]
            if self.net_of
            else []
        )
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

    def _is_out_by_an_odd_chip(self, given: Answer) -> bool:
        awarded, due = self.awarded(given), self.result.awards
        most = max(abs(awarded[Award(name)] - due[name]) for name in self.showdown.hands)
        return self.result.has_odd_chip and most == self.showdown.chip

    def _has_only_the_sign_wrong(self, given: Answer) -> bool:
        wrong = self.differences(given, self.answer)
        return all(isinstance(part, Net) and given[part] == -self.answer[part] for part in wrong)

    def may_be_chance(self, rule: type[Rule], given: Answer) -> bool:
        """Also true if just an odd chip or a minus sign is wrong: that's too little to go on."""
        if rule in WINNER_RULES and self._is_out_by_an_odd_chip(given):
            return True
        if rule.id != self.aim and self._has_only_the_sign_wrong(given):
            return True
        return super().may_be_chance(rule, given)

    def differences(self, given: Answer, other: Answer) -> list[AnyPart]:
        return super().differences(self.awarded(given), other)

    @property
    def hint(self) -> str:
        if self.result.returned:
            return "Give back whatever nobody called. All the rest can be won, even folded chips."
        if self.result.has_side_pots:
            return "An all-in player can only win what they matched. Split each pot by itself."
        return "Find the winners first. High and low each get half, and a tie shares only its half."

    @property
    def point(self) -> str:
        return explain.payout(self.result)

    @property
    def because(self) -> str:
        result = self.result
        if self.net_of:
            return explain.net_result(result, self.net_of)
        why = explain.how_it_ended(result)
        if result.has_side_pots:
            pots = (f"{money(pot.amount)} in {the_pot(pot.name)}" for pot in result.pots_as_awarded)
            why = f"There's {listed(pots)}, and each pot is won separately."
        elif result.has_odd_chip:
            why = " ".join(self._odd_chips())
        return " ".join([*explain.returns(result), why])

    def story(self) -> list[Step]:
        net = replace(story.ending(self.result), sentence=self.because)
        steps = story.settling(self.result)
        return [*steps, net] if self.net_of else list(steps)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        """The earliest step that the chips show to have gone wrong."""
        result, chip = self.result, self.showdown.chip
        paid = {name: self.awarded(given)[Award(name)] for name in self.showdown.hands}
        errors = {name: abs(paid[name] - result.awards[name]) for name in paid}
        if not any(errors.values()):
            if self._has_only_the_sign_wrong(given):
                asked = f"{agreeing(self.net_of, 'be')} {named(self.net_of)} up or down?"
                return [f"The chips are right, but {asked}"]
            return [f"The chips are right, but {whose(self.net_of)} net result isn't."]
        if sum(paid.values()) != result.total:
            total, theirs = money(result.total), money(sum(paid.values()))
            return [
                f"You've paid out {theirs}, and there's {total} to win.",
                *explain.returns(result),
            ]
        if any(chips % chip for chips in paid.values()):
            return ["You can't split a chip.", " ".join(self._odd_chips())]
        if self._is_out_by_an_odd_chip(given):
            return ["An odd chip went to the wrong player.", " ".join(self._odd_chips(errors))]
        if loser := next((name for name in paid if paid[name] and not result.awards[name]), ""):
            return [does(loser, "don't") + " win anything."]
        if any(result.awards[name] and not paid[name] for name in paid):
            return ["You've left out a winner."]
        return ["You've got the right players, but the wrong amounts."]

    def quibble(self, reply: Reply) -> str:
        """The halves are the same size, so swapping them gives the right amounts by luck."""
        winners = {capital(half.side): half.winners for half in self.result.pots[0].halves}
        for label, name in () if reply.typing or not reply.piles else reply.piles.pushed:
            if label in winners and name not in winners[label]:
                return f"The amounts are right, but the {label} pile wasn't {whose(name)} to win."
        return ""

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
        label = "" if self.result.has_side_pots or self.result.returned else POT
        middle = (showdown.in_the_middle,)
        return Piles(showdown.chip, tuple(showdown.hands), middle, labels=(label,))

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
        net = [inputs.box(reply, part) for part in self.parts if isinstance(part, Net)]
        tools = bool(net) and bar(net)
        if reply.is_over:
            return Scene(self._paid(reply, spots), tools)

        def shown(spot: Spot) -> Spot:
            if spot.name not in showdown.hands:
                return spot
            part = Award(spot.name)
            return replace(
                spot, aside=inputs.box(reply, part) if reply.typing else _tray(spot.name, piles)
            )

        head = piles_row(whole_pot(showdown)) if reply.typing else _middle(reply, piles)
        foot = "Split the pot, or tap the box beside a player to give them these chips."
        if self.result.has_side_pots or self.result.returned:
            foot = (
                "Take an amount out, split a pile, or tap a player's box to give them these chips."
            )
        if reply.typing or not piles.middle:
            foot = "Type what each player wins." if reply.typing else ""
        return Scene(felt(list(map(shown, spots)), head, f"{terms_of(showdown)} {foot}"), tools)

    def _paid(self, reply: Reply, spots: Sequence[Spot]) -> h.Node:
        """The right stacks, with how far out each of the reader's was."""
        given, hands = reply.given(), self.showdown.hands
        back = self.result.returned if self.awarded(given) != given else {}
        due = {name: self.result.awards[name] + back.get(name, 0) for name in hands}
        overpaid = next((name for name in hands if given[Award(name)] > due[name]), "")

        def shown(spot: Spot) -> Spot:
            if spot.name not in hands:
                return spot
            held = dealt(spot.name, spot.cards, self.showdown.community)
            read = both_ways(held, self.result.sides_won[spot.name])
            tray = _corrected(given[Award(spot.name)], due[spot.name], overpaid)
            look = "corrected" if Award(spot.name) in reply.wrong else ""
            return replace(read, aside=tray, look=look, paid=spot.paid)

        said = [
            f"{whose(name, opens=True)} stack includes the uncalled {money(chips)}."
            for name, chips in back.items()
        ]
        foot = " ".join([terms_of(self.showdown), *said])
        return felt(list(map(shown, spots)), piles_row(whole_pot(self.showdown)), foot)


def _middle(reply: Reply, piles: Piles) -> h.Node:
    """The piles, and beside them whichever tools can be used just now."""
    held = [
        button(
            [label and h.small[label], " ", chips(amount)],
            "move",
            f"hold {index}",
            pressed=index == piles.held,
            look="s8-pile",
            aria_label=f"{label or 'Pile of'} {money(amount)}",
            data_token="held" if index == piles.held else None,
            data_from="held" if index else None,
        )
        for index, (amount, label) in enumerate(zip(piles.middle, piles.labels, strict=True))
    ]
    tools: h.Node = [
        bool(held)
        and [
            [button(f"Split in {n}", "move", f"cut {n}", look="s8-pill") for n in (2, 3)],
            button("Take…", "taking", look="s8-pill", aria_label="Take an amount out of the pile"),
        ],
        bool(reply.moves) and button("Undo", "undo-move", look="s8-pill"),
    ]
    if reply.taking:
        tools = [
            h.div(".s8-taking", data_grab=True)[inputs.field(reply, "Take out", TAKE, "take")],
            button("Take", "take", look="s8-pill"),
            button("Cancel", "taking", look="s8-pill"),
        ]
    return [
        h.div(".s8-piles", role="group", aria_label="Piles in the middle")[held],
        h.div(".s8-pills.s8-tools")[tools],
    ]


def _tray(name: str, piles: Piles) -> h.Node:
    has = piles.stacks.get(name, 0)
    return button(
        stack(has, "held"),
        "move",
        f"push {piles.names.index(name)}",
        look="s8-tray",
        aria_label=f"Push to {name}, who {agreeing(name, 'have')} {money(has)}",
    )


def _corrected(given: Amount, due: Amount, overpaid: str) -> h.Element:
    """The right stack. Chips that went astray are seen to come from a seat that had too many."""
    if given == due:
        return h.span(".s8-tray.s8-right")[stack(due, ""), h.span(".s8-sign-of")["✓"]]
    source = f"seat {overpaid}" if overpaid and given < due else ""
    change = h.span(".s8-change")[" not ", digits(money(given))]
    return h.span(".s8-tray.s8-wrong")[stack(due, source), change]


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
        ids = (rule.id for rule in DividePot.suspects)
        raise IllegalInput(f"There's no mistake called {quote(catch)}. Use {listed(ids, 'or')}.")
    if net and (net not in list(result.awards) or showdown.pot is not None):
        raise IllegalInput(
            f"A net result needs a player called {quote(net)}, and what each put in."
        )
    return DividePot(showdown, net or "", aim=names.get(squeezed(catch), ""))
