"""Building the main pot and the side pots from what each player paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stud8lib.game.chips import Amount, money
from stud8lib.game.errors import IllegalInput
from stud8lib.game.showdown import Seat


@dataclass(frozen=True)
class Pot:
    """`amount` is what there is to award, after `rake`. `players` are those eligible for it."""

    amount: Amount
    players: tuple[str, ...]
    paid_in: tuple[tuple[str, Amount], ...] = ()
    rake: Amount = 0


def uncalled(seats: Sequence[Seat]) -> dict[str, Amount]:
    """What the largest stake has over the second largest goes back."""
    largest, second, *_ = sorted(seats, key=lambda seat: seat.staked, reverse=True)
    excess = largest.staked - second.staked
    return {largest.name: excess} if excess else {}


def build_pots(seats: Sequence[Seat]) -> list[Pot]:
    """Each distinct amount staked by a player still in closes a pot.

    Folded chips stay in the pots that they reach, and any above the last level join the last pot.
    Dead money all goes in the main pot.
    """
    returned = uncalled(seats)
    paid = {seat.name: seat.staked - returned.get(seat.name, 0) for seat in seats}
    dead = {seat.name: seat.dead for seat in seats}
    live = [seat.name for seat in seats if not seat.folded]
    levels = sorted({paid[name] for name in live})
    pots = []
    floor: Amount = 0
    for level in levels:
        ceiling = max(paid.values()) if level == levels[-1] else level
        layer = {
            name: min(chips, ceiling) - floor + dead.pop(name, 0) for name, chips in paid.items()
        }
        paid_in = tuple((name, chips) for name, chips in layer.items() if chips > 0)
        eligible = tuple(name for name in live if paid[name] >= level)
        pots.append(Pot(sum(chips for _, chips in paid_in), eligible, paid_in))
        floor = level
    return [pot for pot in pots if pot.amount] or pots


def take_rake(pots: Sequence[Pot], rake: Amount | tuple[Amount, ...]) -> list[Pot]:
    """A total comes off the main pot first. A tuple says how much comes off each pot."""
    if isinstance(rake, tuple):
        parts = list(rake)
    else:
        parts, owed = [], rake
        for pot in pots[:-1]:
            parts.append(min(owed, pot.amount))
            owed -= parts[-1]
        parts.append(owed)
    if len(parts) != len(pots):
        raise IllegalInput(f"The rake has {len(parts)} parts for {len(pots)} pots.", "rake")
    if any(part > pot.amount for pot, part in zip(pots, parts, strict=True)):
        raise IllegalInput(f'A rake of "{money(sum(parts))}" is more than the pot holds.', "rake")
    return [
        replace(pot, amount=pot.amount - part, rake=part)
        for pot, part in zip(pots, parts, strict=True)
    ]
