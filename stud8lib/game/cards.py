"""Cards, and the deck that they come from."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, SupportsIndex

from stud8lib.game.display import Shown
from stud8lib.game.errors import IllegalInput

ACE = 14
RANK_LETTERS = "?A23456789TJQKA"  # indexed by rank; an ace that plays low is 1
RANK_NAMES = (
    *("unknown", "ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king", "ace"),
)
SUIT_LETTERS = "cdhs"  # lowest first, for the few rules that rank suits
SUIT_SIGNS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
UP_CARDS = slice(2, 6)  # cards are dealt two down, four up, one down


def rank_label(rank: int) -> str:
    """The rank as it is printed on a card."""
    return "10" if rank == 10 else RANK_LETTERS[rank]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{RANK_NAMES[rank]}s"


class Card(NamedTuple):
    """One playing card. Cards sort by rank with the ace high, then by suit.

    >>> s8.card("Ah").name
    'ace of hearts'
    """

    rank: int
    suit: int

    @property
    def low_rank(self) -> int:
        return 1 if self.rank == ACE else self.rank

    @property
    def label(self) -> str:
        return rank_label(self.rank) + SUIT_SIGNS[self.suit] if self.rank else "??"

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}" if self.rank else "hidden card"

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_LETTERS[self.suit] if self.rank else "??"

    def __repr__(self) -> str:
        return f"card({str(self)!r})"


HIDDEN = Card(0, 0)


def _as_a_card(given: object) -> object:
    """Text is read as a card, so that `"Ac" in hand` means what it says."""
    if not isinstance(given, str):
        return given
    from stud8lib.game.notation import card  # which needs this module first

    return card(given)


class Cards(tuple[Card, ...], Shown):
    """A tuple of cards. A player's are in the order dealt.

    >>> s8.cards("Ac 2d 3h 4s").up
    cards('3h 4s')
    """

    __slots__ = ()

    @property
    def label(self) -> str:
        return " ".join(card.label for card in self)

    @property
    def known(self) -> "Cards":
        return Cards(card for card in self if card != HIDDEN)

    @property
    def up(self) -> "Cards":
        return Cards(self[UP_CARDS])

    @property
    def face_down(self) -> "Cards":
        """The hand as an opponent sees it."""
        up = range(len(self))[UP_CARDS]
        return Cards(card if index in up else HIDDEN for index, card in enumerate(self))

    def __contains__(self, card: object) -> bool:
        return tuple.__contains__(self, _as_a_card(card))

    def count(self, card: object, /) -> int:
        return tuple.count(self, _as_a_card(card))

    def index(self, card: object, /, *bounds: SupportsIndex) -> int:
        return tuple.index(self, _as_a_card(card), *bounds)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"cards({str(self)!r})"


DECK = Cards(Card(rank, suit) for rank in range(2, ACE + 1) for suit in range(4))


def unseen(seen: Iterable[Card]) -> Cards:
    """The rest of the deck."""
    gone = set(seen)
    return Cards(card for card in DECK if card not in gone)


def check_distinct(holdings: Mapping[str, Cards]) -> None:
    """Refuse a card that is in two places. The error's `seat` is the second holder's position."""
    holders: dict[Card, str] = {}
    for seat, (holder, held) in enumerate(holdings.items()):
        for card in held.known:
            if card in holders:
                raise IllegalInput(
                    f'The {card.name} ("{card}") is in two places: {holders[card]} and {holder}.',
                    "cards",
                    seat,
                )
            holders[card] = holder
