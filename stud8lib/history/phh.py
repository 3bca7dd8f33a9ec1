"""Reading and writing PHH, the Poker Hand History format."""

from __future__ import annotations

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import Any

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import HIDDEN, Card, Cards
from stud8lib.game.chips import PLACES_LIMIT, Amount, amount, smallest_chip
from stud8lib.game.deal import Hand
from stud8lib.game.errors import MalformedInput, Stud8Error, expect, quote
from stud8lib.game.houses import ODD_CHIP_RULES, House, house_record, recorded_house
from stud8lib.game.notation import card, cards
from stud8lib.game.showdown import NAME_LIMIT, Seat, check_names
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
# The format has no field for a cap, or for odd chips.
_UNCAPPED = House("phh", "This book, with no cap", cap=None, unconfirmed=ODD_CHIP_RULES)
_REQUIRED = {"variant", "actions", "starting_stacks"}
_TABLE = r"^[ \t]{0,99}\[(?P<table>[\w'\" .-]{1,99})\][ \t]*(?:#.*)?$"
# A hand can start in the middle of a line, where it was pasted straight after another.
_FIELD = r"(?:^[ \t]{0,99}|(?<=[^\s#{,])(?=variant ?= ?[\"']))(?P<field>\w{1,99})[ \t]*="
_FIELDS = re.compile(_FIELD, re.MULTILINE)
_TABLES_AND_FIELDS = re.compile(f"{_TABLE}|{_FIELD}", re.MULTILINE)
_OTHER_LINE = re.compile(r"^[ \t]*+[^\s#\[\]\"']", re.MULTILINE)
_LAST_PARAGRAPH = re.compile(r".*\n[ \t]*\n(?=[ \t]*[\w#])", re.DOTALL)
_NOT_TOML = (ValueError, ArithmeticError, RecursionError)


def _breaks(text: str) -> Iterator[int]:
    """Where a hand may start: at a table, as in a `.phhs` file, or where a field comes again."""
    seen: set[str] = set()
    for mark in _TABLES_AND_FIELDS.finditer(text):
        table, field = mark["table"], mark["field"]
        if table and (table.startswith("_") or "._" in table):  # a user's own, within a hand
            seen = set(_REQUIRED)
        elif table or field in seen:
            yield mark.start()
            seen = set() if table else {field}
        else:
            seen.add(field)


def _starts(text: str) -> Iterator[int]:
    """Where each hand starts. Text with none of a hand's fields goes with the one above."""
    above = 0
    for start, end in pairwise([0, *_breaks(text), len(text)]):
        names = set(_FIELDS.findall(text[start:end]))
        if not names & _REQUIRED:
            continue
        # A hand can open with fields that the one above lacks. A blank line shows whose they are.
        gap = _FIELDS.match(text, start) and _LAST_PARAGRAPH.match(text, above, start)
        is_ours = gap and names.isdisjoint(_FIELDS.findall(text, gap.end(), start))
        yield gap.end() if gap and is_ours else start
        above = start


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each hand starts and ends: from its first field to its last, without notes."""
    if "variant" not in text:
        return
    for start, end in pairwise([*_starts(text), len(text)]):
        hand = text[start:end]
        fields = list(_FIELDS.finditer(hand))
        length = len(hand)
        if note := _OTHER_LINE.search(hand, fields[-1].end()):
            with suppress(*_NOT_TOML):  # then that line is part of the last field, and no note
                tomllib.loads(hand[fields[-1].start() : note.start()])
                length = note.start()
        yield start + fields[0].start(), start + length


def _float(text: str) -> Decimal:
    """Read a float without the noise that sums leave, as in 0.30000000000000004."""
    return Decimal(str(round(float(text), PLACES_LIMIT)))


def _fields(text: str, first_line: int) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=_float)
    except _NOT_TOML as error:
        where = re.search(r"at line (\d+)", str(error))
        line = int(where[1]) - 1 if where else text.rstrip().count("\n")
        raise BadHand(first_line + line, "This line is cut off, or isn't valid PHH.") from error


def _listed(fields: dict[str, Any], name: str, count: int | None = None) -> list[Any]:
    value = fields.get(name)
    if not isinstance(value, list) or count not in (None, len(value)):
        wanted = "a list" if count is None else f"a list with an entry for each of {count} players"
        raise MalformedInput(f"The field {name} must be {wanted}.")
    return value


def _amounts(fields: dict[str, Any], name: str, names: list[str]) -> dict[str, Amount]:
    return dict(zip(names, map(amount, _listed(fields, name, len(names))), strict=True))


def _antes(fields: dict[str, Any], stacks: dict[str, Amount]) -> tuple[dict[str, Amount], bool]:
    """What each paid, and whether it is dead money, which even a short ante can win whole."""
    names = list(stacks)
    due = _amounts(fields, "antes", names[::-1] if len(names) == 2 else names)
    paid = {name: min(due[name], stack) for name, stack in stacks.items()}
    if fields.get("ante_trimming_status") is not True:
        return paid, len(set(paid.values())) > 1
    if len(set(due.values())) == 1:
        return paid, False
    second = sorted(paid.values())[-2]
    return {name: min(ante, second) for name, ante in paid.items()}, False


def _distinct(names: list[str]) -> list[str]:
    """Add their seats to the names of any players who share one."""
    short = [name[: NAME_LIMIT - 5] if len(name) > NAME_LIMIT else name for name in names]
    counts = Counter(name.casefold() for name in short)
    return [
        name if counts[name.casefold()] == 1 else f"{name[: NAME_LIMIT - 5]} (p{place})"
        for place, name in enumerate(short, 1)
    ]


def _places(chips: Amount) -> int:
    return max(0, -int(Decimal(chips).normalize().as_tuple().exponent))


def _chip(fields: dict[str, Any], played: list[Amount], results: list[Amount]) -> Amount:
    """The smallest chip: our own field's, or else 1, a cent, or less if an amount needs it."""
    with suppress(Stud8Error):
        return smallest_chip(fields.get("_chip", ""))
    # A pot divided exactly in three has endless places, and says nothing of the chips.
    divided = (places if places < 7 else 2 for places in map(_places, results))
    places = max([*map(_places, played), *divided])
    return Decimal(10) ** -max(places, 2) if places else 1


def _house(fields: dict[str, Any]) -> House:
    """Read `_house` if it's ours, which it is if it names a profile or has our version."""
    given = fields.get("_house", "")
    if isinstance(given, dict) and {"version", "id", "title"} <= given.keys():
        return recorded_house(given)
    with suppress(Stud8Error):
        return recorded_house(given)
    return _UNCAPPED


class _Actions:
    def __init__(self, names: list[str]) -> None:
        self.players = {f"p{number}": name for number, name in enumerate(names, 1)}
        self.held = dict.fromkeys(names, Cards())
        self.mucked: set[str] = set()
        self.shown: set[str] = set()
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
                chips = amount(
                    _float(to) if re.fullmatch(r"\d+\.\d+(?:e-\d+)?|\de-\d+", to) else to
                )
                self.moves.append(Move(line, self.street, name, "wager", chips))
            case [player, "sm"] if name := self.players.get(player):
                self.mucked.add(name)
            case [player, "sm", shown] if name := self.players.get(player):
                self.held[name] = with_shown(name, self.held[name], cards(shown.strip("-")))
                self.shown.add(name)
            case _:
                raise MalformedInput(f"{quote(action)} isn't an action in this hand.")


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
    names = _distinct([str(name).strip() or f"Player {n}" for n, name in enumerate(named, 1)])
    check_names(names)
    unknown = [isinstance(stack, Decimal) and stack.is_infinite() for stack in given]
    stacks = {
        name: amount(UNKNOWN_STACK * big if endless else stack)
        for name, stack, endless in zip(names, given, unknown, strict=True)
    }
    antes, are_dead = _antes(fields, stacks)

    actions, position, line = _Actions(names), 0, first_line
    for action in map(str, _listed(fields, "actions")):
        found = max(text.find(action, position), position)
        line, position = line + text.count("\n", position, found), found + 1
        with at_line(line):
            actions.read(line, action)

    finish = "finishing_stacks" in fields and not any(unknown)
    after = _amounts(fields, "finishing_stacks", names) if finish else {}
    awards = _amounts(fields, "winnings", names) if "winnings" in fields and not finish else None
    net = {name: after[name] - stacks[name] for name in after}
    wagers = [move.chips or 0 for move in actions.moves]
    played = [bring_in, small, big, *stacks.values(), *antes.values(), *wagers]

    def seat(name: str, held: Cards) -> Seat:
        """A hand that stays hidden while others are shown, or while others are paid, is mucked."""
        is_passed_over = HIDDEN in held and bool(
            actions.shown or any((net or awards or {}).values())
        )
        ante, mucked = antes[name], name in actions.mucked or is_passed_over
        return Seat(name, held, ante, stacks[name] - ante, False, mucked, ante if are_dead else 0)

    return Record(
        f"Hand {fields['hand']}"[:40] if "hand" in fields else f"Hand at line {first_line}",
        first_line,
        line,
        Stakes(max(antes.values()), bring_in, small, big),
        _house(fields),
        _chip(fields, played, [*after.values(), *(awards or {}).values()]),
        tuple(seat(name, held) for name, held in actions.held.items()),
        actions.community,
        tuple(actions.moves),
        actions.street,
        notes=(
            (f"Unknown stacks are shown as {UNKNOWN_STACK:,} big bets.",) if any(unknown) else ()
        ),
        may_stop=True,
        awards=awards,
        net=net or None,
    )


def read_hand(text: str, first_line: int) -> Record:
    with at_line(first_line):
        return _record(_fields(text, first_line), text, first_line)


_CODES = {"bring-in": "pb", "fold": "f", "check": "cc", "call": "cc"}


def _number(chips: Amount) -> str:
    return f"{Decimal(chips):f}"


def _numbers(amounts: Iterable[Amount]) -> str:
    return f"[{', '.join(map(_number, amounts))}]"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_toml(item)}' for key, item in value.items())}}}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _actions(hand: Hand) -> Iterator[str]:
    player = {seat.name: f"p{number}" for number, seat in enumerate(hand.seats, 1)}
    for street in range(3, hand.street + 1):
        folded = [one.player for one in hand.log if one.kind == "fold" and one.street < street]
        for seat in hand.seats:
            dealt = seat.cards[0 if street == 3 else street - 1 : street]
            if dealt and seat.name not in folded:  # PHH cannot deal to a folded seat
                yield f"d dh {player[seat.name]} {''.join(map(str, dealt))}"
        if street == 7 and hand.community:
            yield f"d db {hand.community}"
        for action in hand.log:
            if action.street == street:
                code = _CODES.get(action.kind, f"cbr {_number(action.to)}")
                yield f"{player[action.player]} {code}"
    if not hand.to_act and len(hand.boards) > 1:
        for seat in hand.seats:
            if not seat.folded:
                yield f"{player[seat.name]} sm {''.join(map(str, seat.cards))}"


def to_phh(hand: Hand) -> str:
    """The hand so far as the text of a `.phh` file. `_house` and `_chip` are our own fields.

    >>> text = s8.to_phh(hand.act("bring-in", "fold"))
    """
    expect(hand, Hand, "a hand from deal()")
    seats, stakes, result = hand.seats, hand.stakes, hand.settlement
    dead = [seat.dead for seat in (seats[::-1] if len(seats) == 2 else seats)]
    fields = {
        "variant": f'"{VARIANT}"',
        "ante_trimming_status": _toml(not any(dead)),
        "antes": _numbers(dead if any(dead) else [stakes.ante] * len(seats)),
        "bring_in": _number(stakes.bring_in),
        "small_bet": _number(stakes.small_bet),
        "big_bet": _number(stakes.big_bet),
        "starting_stacks": _numbers(seat.stack + seat.paid for seat in seats),
        "actions": json.dumps(list(_actions(hand)), indent=2),
        "players": _toml([seat.name for seat in seats]),
        "_house": _toml(house_record(hand.house)),
        "_chip": _number(hand.chip),
    }
    if result:
        fields["finishing_stacks"] = _numbers(s.stack + s.paid + result.net[s.name] for s in seats)
    return "".join(f"{name} = {value}\n" for name, value in fields.items())
