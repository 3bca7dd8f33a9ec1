"""Dividing a pot by hand: piles that are cut, drawn from and pushed to the seats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from stud8lib.game.chips import Amount, amount, money
from stud8lib.game.errors import IllegalInput
from stud8lib.game.showdown import Showdown

MOST_PILES = 24


@dataclass(frozen=True)
class Piles:
    """`held` is the position of the pile in hand. It moves on by itself, to save a tap."""

    chip: Amount
    names: tuple[str, ...]
    middle: tuple[Amount, ...]
    held: int = 0
    stacks: Mapping[str, Amount] = field(default_factory=dict)

    def after(self, move: str) -> Self:
        """A move is `hold 1`, `cut 2`, `take 120` or `push 0`, to the first of `names`."""
        kind, _, number = move.partition(" ")
        if not self.middle:
            raise IllegalInput("Every chip has been pushed. Press Undo to take some back.")
        match kind:
            case "hold":
                return replace(self, held=min(int(number), len(self.middle) - 1))
            case "cut":
                return self._cut(int(number))
            case "take":
                return self._take(amount(number, self.chip))
        return self._push(self.names[int(number) % len(self.names)])

    def _becomes(self, *piles: Amount) -> Self:
        middle = (*self.middle[: self.held], *piles, *self.middle[self.held + 1 :])
        if len(middle) > MOST_PILES:
            raise IllegalInput("That is too many piles. Push some to the seats first.")
        return replace(self, middle=middle, held=max(min(self.held, len(middle) - 1), 0))

    def _cut(self, parts: int) -> Self:
        """What will not divide stays as single chips."""
        each, left_over = divmod(int(self.middle[self.held] // self.chip), parts)
        if not each:
            raise IllegalInput(f"There are too few chips in that pile to cut it in {parts}.")
        return self._becomes(*[each * self.chip] * parts, *[self.chip] * left_over)

    def _take(self, chips: Amount) -> Self:
        pile = self.middle[self.held]
        if not 0 < chips < pile:
            raise IllegalInput(
                f"Take more than nothing, and less than the {money(pile)} in the pile."
            )
        return self._becomes(chips, pile - chips)

    def _push(self, name: str) -> Self:
        stack = self.stacks.get(name, 0) + self.middle[self.held]
        return replace(self._becomes(), stacks={**self.stacks, name: stack})


def in_the_middle(showdown: Showdown) -> Amount:
    """All that was paid, less rake. Building the pots from it is the dealer's job."""
    paid = sum(seat.paid for seat in showdown.seats) if showdown.pot is None else showdown.pot
    return paid - showdown.total_rake


def untouched(showdown: Showdown) -> Piles:
    return Piles(showdown.chip, tuple(showdown.hands), (in_the_middle(showdown),))
