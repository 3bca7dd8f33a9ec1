"""What a dealer's ruling is: a rule with its sources, and the situations that call for it.

The engine plays out none of these. Each is told in words, over a table that it has dealt.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from stud8lib.coach.mistakes.base import Rule
from stud8lib.game.deal import Hand
from stud8lib.game.houses import House

BOOKS = {"wsop": "the WSOP's rules", "tda": "the TDA's rules", "roberts": "Robert's Rules"}

# What is unusual about the cards of the seat concerned; or `all`, when every hand is face up.
Sight: TypeAlias = Literal[
    "", "second up", "two up", "three up", "last up", "one hidden", "duplicate", "none", "all"
]


class Situation(NamedTuple):
    """`right` says which option each rulebook gives. A book that is silent or unclear is left out.

    In the text, `a` to `d` are the players in the order that they act on `street`, and `first`
    and `second` are the first two to be dealt to. The hand is checked down to that street, and
    then `actions` are taken. A deal is used only if it `fits`. Where a rulebook contradicts
    itself, `also_right` has its other answer.

    Stored answers refer to situations and options by their places, so reword them as you like, but
    never add one to a released ruling, take one out or change their order.
    """

    text: str
    options: tuple[str, ...]
    right: Mapping[str, int]
    street: int = 3
    actions: str = ""
    about: str = "b"
    sight: Sight = ""
    fits: Callable[[Hand], bool] = lambda _: True
    also_right: Mapping[str, int] = {}


def first_in(*books: str) -> dict[str, int]:
    """These rulebooks, or all three, give the first option."""
    return dict.fromkeys(books or BOOKS, 0)


class Ruling(Rule):
    """Any wrong option is this mistake, so its title names the subject and guesses at no reason."""

    sources: ClassVar[Mapping[str, str]]
    differences: ClassVar[Mapping[str, str]] = {}
    situations: ClassVar[tuple[Situation, ...]] = ()

    @classmethod
    def cited(cls, book: str) -> str:
        return f"See {cls.sources[book]} of {BOOKS[book]}. {cls.differences.get(book, '')}".strip()

    @classmethod
    def situations_in(cls, house: House) -> list[int]:
        """The numbers of those that the house's rulebook settles or, failing that, the WSOP's."""
        ours, general = (
            [number for number, one in enumerate(cls.situations, 1) if book in one.right]
            for book in (rulebook(house), "wsop")
        )
        return ours or general


def rulebook(house: House) -> str:
    """A house with no rulebook of its own for a live table follows the WSOP's."""
    return house.id if house.id in BOOKS else "wsop"
