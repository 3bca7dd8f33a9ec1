"""Wrong ways to count: the chips in a pot, a player's profit, the cards still to come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from stud8lib.coach import explain
from stud8lib.coach.mistakes.base import PotReader, Section
from stud8lib.coach.mistakes.winners import DIVIDING, SIDE_POTS
from stud8lib.game.chips import Amount, money
from stud8lib.game.houses import House
from stud8lib.game.pots import Pot, build_pots
from stud8lib.game.settlement import Half, Settlement
from stud8lib.game.words import SIDES, Side, capital, named, the_pot

ODD_CHIPS = "08-odd-chips"


class _MisplacesChips(PotReader):
    """Has the right winners. Most such rules change a payout only where their premise holds."""

    def has_premise(self) -> bool:
        return True

    def evidence(self) -> list[str]:
        right = self.right.result
        wrong = [name for name, chips in right.awards.items() if chips != self.result.awards[name]]
        return [explain.takings(right, name) for name in wrong]


class LowHalfHeldOver(_MisplacesChips):
    id = "low-half-held-over"
    title = "Holding back the low half"
    truth = "If nobody has a low, high takes the whole pot. Nothing is saved for the next hand."
    section = Section(DIVIDING, "Split it in half first")

    def divide(self, amount: Amount, players: Sequence[str]) -> tuple[Half, ...]:
        paid = amount if self.low_winners(players) else self.halve(amount)[0]
        return super().divide(paid, players)

    def evidence(self) -> list[str]:
        hands = self.showdown.hands
        short = [explain.reading(name, hands[name], "low") for name in hands if not self.lows[name]]
        return short + super().evidence()


class WinnersShareEqually(_MisplacesChips):
    id = "winners-share-equally"
    title = "Sharing the pot equally among the winners"
    truth = "Split the pot in half first. Players who tie share only their own half."
    section = Section(DIVIDING, "A tie shares its own half")

    def divide(self, amount: Amount, players: Sequence[str]) -> tuple[Half, ...]:
        winners = dict.fromkeys(self.high_winners(players) + self.low_winners(players))
        return (self.share("high", amount, list(winners)),)

    def evidence(self) -> list[str]:
        result = self.right.result
        ties = [
            explain.winners_of(result, pot, side)[0]
            for pot in result.pots_as_awarded
            for side, half in zip(SIDES, pot.halves, strict=False)
            if half.is_tied
        ]
        return ties + super().evidence()

    def has_premise(self) -> bool:
        """Some pot's winners are due unequal parts of it, odd chips aside."""
        halved = [(pot.high.winners, pot.low.winners) for pot in self.right.result.pots if pot.low]
        return any(
            high != low and (len(high) != len(low) or set(high) & set(low)) for high, low in halved
        )


class _BuildsPots(_MisplacesChips):
    @cached_property
    def result(self) -> Settlement:
        """A rake given pot by pot would not fit these pots, so its total is taken."""
        return type(self)(replace(self.showdown, rake=self.showdown.total_rake)).settle()

    def evidence(self) -> list[str]:
        pots = [
            f"{capital(the_pot(pot.name))} is {money(pot.amount)}, for {named(pot.players)}."
            for pot in self.right.result.pots_as_awarded
        ]
        return pots + super().evidence()


class NoSidePots(_BuildsPots):
    id = "no-side-pots"
    title = "Playing it all as one pot"
    truth = "If you're all-in, you can only win as much from each player as you put in yourself."
    section = Section(SIDE_POTS, "Who can win each pot")

    def pots(self) -> list[Pot]:
        pots = super().pots()
        return [replace(pots[0], amount=sum(pot.amount for pot in pots))]

    def has_premise(self) -> bool:
        """Someone wins the main pot who is not in every side pot."""
        main, *sides = self.right.result.pots
        winners = {name for half in main.halves for name in half.winners}
        return any(winners - set(side.players) for side in sides)


class FoldedChipsLeftOut(_BuildsPots):
    id = "folded-chips-left-out"
    title = "Leaving out a folded player's chips"
    truth = "When a player folds, their chips stay in the pot."
    section = Section(SIDE_POTS, "Folded chips and uncalled bets")

    def pots(self) -> list[Pot]:
        if self.showdown.pot is not None:
            return super().pots()
        return build_pots(
            [replace(s, paid=0, dead=0) if s.folded else s for s in self.showdown.seats]
        )


class MergesPots(_BuildsPots):
    id = "merges-pots"
    title = "Pushing two pots together"
    truth = "Split each pot by itself, with its own odd chips, even if the same players win both."
    section = Section("fine-points", "Odd chips")

    def pots(self) -> list[Pot]:
        merged: dict[object, Pot] = {}
        for pot in super().pots():
            players = [name for name in pot.players if name in self.highs]
            winners = (tuple(self.high_winners(players)), tuple(self.low_winners(players)))
            earlier = merged.get(winners)
            merged[winners] = (
                replace(earlier, amount=earlier.amount + pot.amount) if earlier else pot
            )
        return list(merged.values())


class OddChipToLow(_MisplacesChips):
    id = "odd-chip-to-low"
    title = "Giving the odd chip to low"
    truth = "When a pot won't split evenly, the odd chip goes to high."
    section = Section(ODD_CHIPS, "Between the halves")

    def halve(self, amount: Amount) -> tuple[Amount, Amount]:
        return super().halve(amount)[::-1]

    def evidence(self) -> list[str]:
        return [
            f"Of the {money(pot.amount)} in {the_pot(pot.name)}, {money(pot.high.amount)} is for"
            f" {pot.high.shares[0].hand} and {money(pot.low.amount)} for {pot.low.shares[0].hand}."
            for pot in self.right.result.pots_as_awarded
            if pot.low and pot.low.amount != pot.high.amount
        ]


class OddChipBySeat(_MisplacesChips):
    id = "odd-chip-by-seat"
    title = "Giving the odd chip by seat"
    truth = "When players tie here, their cards decide who gets the odd chip, and not their seats."
    section = Section(ODD_CHIPS, "When players tie")
    elsewhere = "Odd chips do go by seat in games with a button, and in many home games."
    fits_by_chance = True  # between two players, there's only one wrong place for the chip

    @classmethod
    def is_right_in(cls, house: House) -> bool:
        return "seat" in (house.odd_chip_high, house.odd_chip_low)

    def odd_chip_order(self, side: Side, winners: Sequence[str]) -> list[str]:
        return list(winners)

    def evidence(self) -> list[str]:
        result = self.right.result
        odd = [half for pot in result.pots_as_awarded for half in pot.halves if half.odd_chips]
        return [line for half in odd for line in explain.how_shared(result, half)]


class AwardIsProfit(_MisplacesChips):
    id = "award-is-profit"
    title = "Counting your own chips as profit"
    truth = "Some of the chips that you win were yours to begin with, so take off what you put in."
    section = Section(DIVIDING, "Getting quartered")

    def net(self, name: str) -> Amount:
        return self.result.awards[name]

    def evidence(self) -> list[str]:
        result = self.result
        winners = [name for name, chips in result.awards.items() if chips]
        return [f"{explain.takings(result, n)} {explain.net_result(result, n)}" for n in winners]
