"""Saving a played hand as PHH."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal

from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand
from stud8lib.game.errors import expect
from stud8lib.game.houses import house_record
from stud8lib.history.phh import VARIANT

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
    """The hand so far as the text of a `.phh` file. `_house` and `_chip` are our own fields."""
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
