"""What a history says happened in one hand, in terms common to every format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import HIDDEN, Card, Cards
from stud8lib.game.chips import Amount
from stud8lib.game.errors import IllegalInput, Stud8Error
from stud8lib.game.houses import House
from stud8lib.game.showdown import Seat


class BadHand(Stud8Error):
    """A hand that is cut off or impossible."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line = line


class Cancelled(BadHand):
    """A hand that the site called off."""


class OtherGame(Stud8Error):
    def __init__(self, game: str) -> None:
        super().__init__(f"This hand is {game}, not Stud/8.")
        self.game = game


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except (BadHand, OtherGame):
        raise
    except Stud8Error as error:
        raise BadHand(line, str(error)) from error


MoveKind: TypeAlias = Literal["fold", "check", "call", "check-or-call", "bring-in", "wager"]


class Move(NamedTuple):
    """`chips` is what a call or bring-in adds, if the record says, or what a wager is raised to."""

    line: int
    street: int
    player: str
    kind: MoveKind
    chips: Amount | None = None


@dataclass(frozen=True)
class Record:
    """`seats` have paid their antes and hold every card known, with `HIDDEN` for the rest.

    The fields from `rake` on are the site's own account of the payout, where it gives one.
    """

    title: str
    line: int
    last_line: int
    stakes: Stakes
    house: House
    chip: Amount
    seats: tuple[Seat, ...]
    community: Card | None
    moves: tuple[Move, ...]
    last_street: int
    notes: tuple[str, ...] = ()
    may_stop: bool = False  # whether its format lets a record stop before the hand ends
    rake: Amount = 0
    pots: tuple[Amount, ...] = ()
    awards: Mapping[str, Amount] | None = None
    returned: Mapping[str, Amount] | None = None
    net: Mapping[str, Amount] | None = None


def with_shown(name: str, held: Cards, shown: Cards) -> Cards:
    """Put newly shown cards in the hidden places. Sites do not all show them in dealt order."""
    new = [card for card in shown.known if card not in held]
    if len(new) > held.count(HIDDEN):
        raise IllegalInput(f"{name} shows {shown}, but was dealt {held}.")
    return Cards(new.pop(0) if card == HIDDEN and new else card for card in held)
