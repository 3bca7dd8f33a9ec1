"""Who gets a chip that a tied half leaves over."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from stud8lib.game.cards import Card, Cards
from stud8lib.game.hands import High, Low


class Claim(NamedTuple):
    """A card that can speak for a player. The stronger claim is the greater."""

    strength: tuple[int, int]
    card: Card
    after_community: bool = False  # whether the community card would have been stronger


def highest_by_suit(five: High | Low) -> list[Claim]:
    """Each card ranks as the hand uses it, so an ace is low in a low or a wheel."""
    used = zip(five.ranks, five.cards, strict=True)
    return [Claim((rank, card.suit), card) for rank, card in used]


def highest_of_seven(seven: Cards) -> list[Claim]:
    return [Claim((card.rank, card.suit), card) for card in seven]


def lowest_of_seven(seven: Cards) -> list[Claim]:
    return [Claim((-card.low_rank, -card.suit), card) for card in seven]


def claims(rule: str, five: High | Low, seven: Cards) -> list[Claim]:
    """A player's claims under this rule, best first. No card counts where seats decide."""
    match rule:
        case "highest-of-five":
            found = highest_by_suit(five)
        case "highest-of-seven":
            found = highest_of_seven(seven)
        case "lowest-of-seven":
            found = lowest_of_seven(seven)
        case "seat":
            found = []
    return sorted(found, reverse=True)


def own_claim(ranked: Sequence[Claim], community: Card | None) -> Claim | None:
    """The community card is everyone's and can decide nothing, so the next card speaks."""
    if not ranked:
        return None
    first, second, *_ = ranked
    return second._replace(after_community=True) if first.card == community else first


def evenly(in_line: Sequence[str], served: Collection[str]) -> list[str]:
    """Whoever already has an odd chip from this pot goes to the back of the line."""
    waiting = [name for name in in_line if name not in served]
    return waiting + [name for name in in_line if name in served]
