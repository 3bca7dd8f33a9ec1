"""From a pot as it has been entered to its ruling, and to whatever we must ask first."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from stud8lib.game.chips import Amount, amount, smallest_chip
from stud8lib.game.errors import IllegalInput, Stud8Error, quote
from stud8lib.game.houses import House
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Player
from stud8lib.widgets.pot_entry import PotEntry

_USUAL_CHIPS = [amount(chip) for chip in ("25", "10", "5", "1", ".50", ".25", ".10", ".05", ".01")]


def payout(entry: PotEntry, house: House, seats: Sequence[int] = ()) -> Settlement:
    """Who gets how much, among these seats or else all of them."""
    seats = seats or list(dict.fromkeys([*entry.placed, *range(len(entry.players))]))
    is_each = entry.counting == "paid"
    players = []
    for seat in seats:
        one, name = entry.players[seat], entry.name(seat)
        if is_each and not one.paid.strip():
            raise IllegalInput(f"Say what {quote(name)} put in.", "paid", seat)
        players.append(Player(name, one.cards, one.paid if is_each else None, one.folded))
    sides = [
        (entry.piles[number], [entry.name(seat) for seat in entry.in_pot(number)])
        for number in range(1, 1 if is_each else 1 + entry.side_pots)
    ]
    community, chip, rake = entry.community.strip(), entry.chip.strip(), entry.rake.strip()
    pot = None if is_each else entry.piles[0]
    return settle(players, pot, house, community, chip or 1, rake or 0, sides)


def winners(entry: PotEntry, house: House, seats: Sequence[int] = ()) -> Settlement:
    """The ruling with no amounts, which is the payout of pots that are all empty."""
    empty = replace(entry, counting="piles", piles=("0",) * len(entry.piles), rake="")
    return payout(empty, house, seats or range(len(entry.players)))


def unasked_side_pot(entry: PotEntry) -> bool:
    """Whether there's a side pot that nobody has been left out of."""
    return any(entry.in_pot(n) == entry.in_pot(n + 1) for n in range(entry.side_pots))


def tied_by_seat(entry: PotEntry, result: Settlement) -> list[int]:
    """The seats that share a half, if the house gives that half's odd chip by seat."""
    house = result.showdown.house
    if "seat" not in (house.odd_chip_high, house.odd_chip_low):
        return []
    halves = (half for pot in result.pots for half in pot.halves if half.is_tied)
    names = {name for half in halves for name in half.winners}
    return [seat for seat in range(len(entry.players)) if entry.name(seat) in names]


def unplaced(entry: PotEntry, result: Settlement) -> list[int]:
    """The tied seats that we must ask about, since their order would move an odd chip."""
    house, placed = result.showdown.house, entry.placed
    rest = [seat for seat in tied_by_seat(entry, result) if seat not in placed]
    for seat in () if entry.is_clockwise else rest:
        others = [other for other in range(len(entry.players)) if other not in (*placed, seat)]
        first, last = [*placed, seat, *others], [*placed, *others, seat]
        if payout(entry, house, first).awards != payout(entry, house, last).awards:
            return rest
    return []


def chips_that_fit(entry: PotEntry) -> list[Amount]:
    """If the smallest chip can't pay what has been typed, a few that can."""
    with suppress(Stud8Error):
        chip = smallest_chip(entry.chip.strip() or 1)
        typed = [amount(text) for text in (*entry.amounts.values(), entry.rake) if text.strip()]
        if any(one % chip for one in typed):
            return [unit for unit in _USUAL_CHIPS if not any(one % unit for one in typed)][:3]
    return []
