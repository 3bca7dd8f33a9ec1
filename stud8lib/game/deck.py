"""Dealing the streets, and what happens when the deck runs short."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from stud8lib.game.cards import DECK, Card, Cards
from stud8lib.game.errors import IllegalInput
from stud8lib.game.showdown import Seat


def runs_short(seats: Sequence[Seat]) -> bool:
    """Seventh street needs two more cards than there are players.

    The three burn cards count, since they are shuffled back if needed. Folded cards do not.
    """
    left = len(DECK) - sum(len(seat.cards) for seat in seats)
    return left < sum(not seat.folded for seat in seats) + 2


@dataclass(frozen=True)
class Deck:
    """Deals each player's `fixed` cards first, then cards from `order`.

    Nobody sees a burn card, so burning changes no chance and only `runs_short` counts them.
    A record of a real hand sets `shares_last` to say whether there was a community card.
    """

    order: Cards
    fixed: Mapping[str, Cards]
    shares_last: bool | None = None

    def deal(self, seats: Sequence[Seat], street: int) -> tuple[tuple[Seat, ...], Card | None]:
        """The seats with their cards for this street, and the community card if there is one."""
        dealt = {card for seat in seats for card in seat.cards}
        promised = {card for seat in seats if not seat.folded for card in self._fixed(seat)}
        stub = [card for card in self.order if card not in dealt]
        free = [card for card in stub if card not in promised]
        if street == 7 and (runs_short(seats) if self.shares_last is None else self.shares_last):
            return tuple(seats), (free or stub)[0]
        after = []
        for seat in seats:
            held = list(seat.cards)
            while len(held) < street and not seat.folded:
                if len(held) < len(self._fixed(seat)):
                    held.append(self._fixed(seat)[len(held)])
                elif free:
                    held.append(free.pop(0))
                else:
                    raise IllegalInput(
                        f"So many cards are fixed that none is left for {seat.name}."
                    )
            after.append(seat if seat.folded else replace(seat, cards=Cards(held)))
        return tuple(after), None

    def _fixed(self, seat: Seat) -> Cards:
        return self.fixed.get(seat.name, Cards())
