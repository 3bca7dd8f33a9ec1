"""Who acts first. `boards` maps each player still in to their up cards, in seat order."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from stud8lib.game.cards import HIDDEN, Cards
from stud8lib.game.hands import best, high_of
from stud8lib.game.houses import House

Boards: TypeAlias = Mapping[str, Cards]


def low_card(boards: Boards) -> str:
    """The lowest door card brings in. The ace is high, and clubs are the lowest suit."""
    return min(boards, key=lambda name: boards[name][0])


def best_boards(boards: Boards) -> list[str]:
    """Everyone who shows the best high hand, clockwise from the dealer."""
    return best({name: high_of(board) for name, board in boards.items()}, boards)


def break_tie(boards: Boards, tied: Sequence[str], house: House) -> str:
    """Of equal boards the first clockwise leads or, in some houses, the highest card by suit."""
    if house.tied_boards == "suit":
        return max(tied, key=lambda name: sorted(boards[name], reverse=True))
    return tied[0]


def leader(boards: Boards, street: int, house: House) -> str:
    """Whose cards are first to speak on this street."""
    return low_card(boards) if street == 3 else break_tie(boards, best_boards(boards), house)


def possible_leaders(boards: Boards, street: int) -> list[str]:
    """Who might lead in a record with unknown up cards, or from a room that breaks ties its way."""
    known = {name: board for name, board in boards.items() if HIDDEN not in board}
    first = [] if not known else [low_card(known)] if street == 3 else best_boards(known)
    return first + [name for name in boards if name not in known]


def clockwise(names: Sequence[str], first: str) -> list[str]:
    start = names.index(first)
    return [*names[start:], *names[:start]]
