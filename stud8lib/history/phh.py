"""Reading one hand in the Poker Hand History format (PHH)."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import Amount, amount, smallest_chip
from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.houses import House, recorded_house
from stud8lib.game.notation import card, cards
from stud8lib.game.showdown import Seat, check_names
from stud8lib.history.record import BadHand, Move, MoveKind, OtherGame, Record, at_line, with_shown

VARIANT = "F7S/8"
UNKNOWN_STACK = 1000  # big bets, for a stack recorded as `inf`

_GAMES = {
    "FT": "Limit Hold'em",
    "NT": "No-Limit Hold'em",
    "NS": "Short-Deck Hold'em",
    "PO": "Pot-Limit Omaha",
    "FO/8": "Omaha Hi-Lo",
    "F7S": "Seven-Card Stud",
    "FR": "Razz",
    "N2L1D": "Deuce-to-Seven Single Draw",
    "F2L3D": "Deuce-to-Seven Triple Draw",
    "FB": "Badugi",
}
_KINDS: dict[str, MoveKind] = {"pb": "bring-in", "f": "fold", "cc": "check-or-call"}
_UNCAPPED = House("phh", "This book, with no cap", cap=None)  # the format has no field for one
_VARIANT = re.compile(r"^[ \t]{0,99}variant[ \t]*=", re.MULTILINE)
_TABLE = re.compile(r"^[ \t]{0,99}\[[\w'\" .-]{1,99}\][ \t]*(?:#.*)?$", re.MULTILINE)
_FIELD = re.compile(r"^[ \t]{0,99}\w{1,99}[ \t]*=", re.MULTILINE)


def starts(text: str) -> Iterator[int]:
    """A `.phhs` file has a table for each hand, and a `.phh` file is one hand with none."""
    if variant := _VARIANT.search(text):
        tables = [table.start() for table in _TABLE.finditer(text)]
        if not tables or tables[0] > variant.start():
            yield 0
        yield from tables


def _fields(text: str, first_line: int) -> dict[str, Any]:
    first = _FIELD.search(text)
    start = first.start() if first else len(text)  # after the table's name, or a note
    try:
        return tomllib.loads("\n" * text.count("\n", 0, start) + text[start:], parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        line = int(where[1]) - 1 if where else text.rstrip().count("\n")
        raise BadHand(first_line + line, "This line is cut off, or is not valid PHH.") from error


def _listed(fields: dict[str, Any], name: str, count: int | None = None) -> list[Any]:
    value = fields.get(name)
    if not isinstance(value, list) or count not in (None, len(value)):
        wanted = "a list" if count is None else f"a list with an entry for each of {count} players"
        raise MalformedInput(f"The field {name} must be {wanted}.")
    return value


def _amounts(fields: dict[str, Any], name: str, names: list[str]) -> dict[str, Amount]:
    return dict(zip(names, map(amount, _listed(fields, name, len(names))), strict=True))


def _antes(fields: dict[str, Any], stacks: dict[str, Amount]) -> dict[str, Amount]:
    names = list(stacks)
    due = _amounts(fields, "antes", names[::-1] if len(names) == 2 else names)
    paid = {name: min(due[name], stack) for name, stack in stacks.items()}
    even = all(paid[name] == min(max(due.values()), stacks[name]) for name in names)
    if even:
        return paid
    if not fields.get("ante_trimming_status"):
        raise IllegalInput("The antes are unequal and count as dead money, which is not supported.")
    second = sorted(paid.values())[-2]
    return {name: min(ante, second) for name, ante in paid.items()}


class _Actions:
    def __init__(self, names: list[str]) -> None:
        self.players = {f"p{number}": name for number, name in enumerate(names, 1)}
        self.held = dict.fromkeys(names, Cards())
        self.mucked: set[str] = set()
        self.moves: list[Move] = []
        self.community: Card | None = None

    @property
    def street(self) -> int:
        return max(map(len, self.held.values())) + bool(self.community)

    def read(self, line: int, action: str) -> None:
        match action.partition("#")[0].split():
            case []:
                pass
            case ["d", "db", shared] if not self.community:
                self.community = card(shared)
            case ["d", "dh", player, dealt] if name := self.players.get(player):
                self.held[name] = cards([*self.held[name], *cards(dealt)])
            case [player, verb] if verb in _KINDS and (name := self.players.get(player)):
                self.moves.append(Move(line, self.street, name, _KINDS[verb]))
            case [player, "cbr", to] if name := self.players.get(player):
                chips = amount(Decimal(to) if re.fullmatch(r"\d+\.\d+", to) else to)
                self.moves.append(Move(line, self.street, name, "wager", chips))
            case [player, "sm"] if name := self.players.get(player):
                self.mucked.add(name)
            case [player, "sm", shown] if name := self.players.get(player):
                self.held[name] = with_shown(name, self.held[name], cards(shown.strip("-")))
            case _:
                raise MalformedInput(f"{quote(action)} is not an action in this hand.")


def _record(fields: dict[str, Any], text: str, first_line: int) -> Record:
    variant = fields.get("variant")
    if not isinstance(variant, str):
        raise MalformedInput("The hand has no variant.")
    if variant != VARIANT:
        raise OtherGame(_GAMES.get(variant, f"the variant {quote(variant)}"))
    for name in ("bring_in", "small_bet", "big_bet"):
        if name not in fields:
            raise MalformedInput(f"The field {name} is missing.")
    bring_in, small, big = (amount(fields[name]) for name in ("bring_in", "small_bet", "big_bet"))
    given = _listed(fields, "starting_stacks")
    named = _listed(fields, "players", len(given)) if "players" in fields else [""] * len(given)
    names = [str(name).strip() or f"Player {seat}" for seat, name in enumerate(named, 1)]
    check_names(names)
    unknown = [isinstance(stack, Decimal) and stack.is_infinite() for stack in given]
    stacks = {
        name: amount(UNKNOWN_STACK * big if endless else stack)
        for name, stack, endless in zip(names, given, unknown, strict=True)
    }
    antes = _antes(fields, stacks)

    actions, position, line = _Actions(names), 0, first_line
    for action in map(str, _listed(fields, "actions")):
        found = max(text.find(action, position), position)
        line, position = line + text.count("\n", position, found), found + 1
        with at_line(line):
            actions.read(line, action)

    finish = "finishing_stacks" in fields and not any(unknown)
    after = _amounts(fields, "finishing_stacks", names) if finish else {}
    awards = _amounts(fields, "winnings", names) if "winnings" in fields and not finish else None
    sums = [bring_in, small, big, *stacks.values(), *antes.values(), *after.values()]
    # The format has no field for the smallest chip: it is 1, or a cent if any amount needs one.
    chip = 1 if all(chips % 1 == 0 for chips in sums) else Decimal("0.01")
    return Record(
        f"Hand {fields['hand']}"[:40] if "hand" in fields else f"Hand at line {first_line}",
        first_line,
        line,
        Stakes(max(antes.values()), bring_in, small, big),
        recorded_house(fields["_house"]) if "_house" in fields else _UNCAPPED,
        smallest_chip(fields.get("_chip", chip)),
        tuple(
            Seat(name, held, antes[name], stacks[name] - antes[name], mucked=name in actions.mucked)
            for name, held in actions.held.items()
        ),
        actions.community,
        tuple(actions.moves),
        actions.street,
        notes=(
            (f"Unknown stacks are shown as {UNKNOWN_STACK:,} big bets.",) if any(unknown) else ()
        ),
        awards=awards,
        net={name: after[name] - stacks[name] for name in after} or None,
    )


def read_hand(text: str, first_line: int) -> Record:
    with at_line(first_line):
        return _record(_fields(text, first_line), text, first_line)
