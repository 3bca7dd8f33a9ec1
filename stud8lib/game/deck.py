"""Dealing the streets, and what happens when the deck runs short."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from stud8lib.game.cards import DECK, Card, Cards
from stud8lib.game.errors import IllegalInput
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.showdown import Seat


def runs_short(seats: Sequence[Seat], players: int, house: House) -> bool:
    """Seventh street needs a card for each player, and in most houses two to spare.

    The three burn cards count, since they are shuffled back if needed. Folded cards do not.
    """
    left = len(DECK) - sum(len(seat.cards) for seat in seats)
    return left < players + house.spare_cards


@dataclass(frozen=True)
class Deck:
    """Deals each player's `fixed` cards first, then cards from `order`.

    Nobody sees a burn card, so burning changes no chance and only `runs_short` counts them.
    A record of a real hand sets `shares_last` to say whether there was a community card.
    """

    order: Cards
    fixed: Mapping[str, Cards]
    shares_last: bool | None = None

    @classmethod
    def shuffled(cls, seed: int, fixed: Mapping[str, Cards]) -> "Deck":
        return cls(Cards(Luck("deal", seed).shuffled(DECK)), fixed)

    def deal(
        self, seats: Sequence[Seat], names: Collection[str], street: int, house: House
    ) -> tuple[tuple[Seat, ...], Card | None]:
        """The seats once `names` have this street's cards, and any community card."""
        dealt = {card for seat in seats for card in seat.cards}
        promised = {card for name in names for card in self.fixed.get(name, ())}
        stub = [card for card in self.order if card not in dealt]
        free = [card for card in stub if card not in promised]
        shares_last = self.shares_last
        if shares_last is None:
            shares_last = runs_short(seats, len(names), house)
        if street == 7 and shares_last:
            return tuple(seats), (free or stub)[0]
        cards = iter(free)
        after = (
            self._filled(seat, street, cards) if seat.name in names else seat for seat in seats
        )
        return tuple(after), None

    def _filled(self, seat: Seat, street: int, free: Iterator[Card]) -> Seat:
        held = [*seat.cards, *self.fixed.get(seat.name, ())[len(seat.cards) : street]]
        held += islice(free, street - len(held))
        if len(held) < street:
            raise IllegalInput(f"So many cards are fixed that none is left for {seat.name}.")
        return replace(seat, cards=Cards(held))
