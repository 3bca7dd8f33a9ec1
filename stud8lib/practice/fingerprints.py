"""A number for each deal, under which the work that a reader does on it is stored."""

import json
import zlib
from collections.abc import Mapping
from decimal import Decimal

from stud8lib.earlier.owners import FIRST_CALLED
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.houses import House, house_record
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.questions.base import Question


def _spelled(value: object) -> object:
    match value:
        case str():
            return FIRST_CALLED.get(value, value)
        case Card() | Cards():
            return str(value)
        case Decimal() | int() if not isinstance(value, bool):
            return money(value)
        case House():
            return house_record(value)
        case Seat():
            paid = (value.paid, value.dead) if value.dead else value.paid
            value = (value.name, value.cards, paid, value.stack, value.folded, value.mucked)
        case Stakes():
            value = (value.ante, value.bring_in, value.small_bet, value.big_bet)
        case Showdown():
            pots = (value.pot, value.side_pots) if value.side_pots else value.pot
            value = (value.seats, pots, value.house, value.community, value.chip, value.rake)
        case Hand():
            actions = [action.kind for action in value.log]
            value = (value.seats, value.stakes, value.house, value.community, actions)
        case Question():
            value = (value.topic, value.setting)
        case Mapping():
            value = list(value.items())
    return [_spelled(item) for item in value] if isinstance(value, tuple | list) else value


def fingerprint(*values: object) -> int:
    """A number that stands for a deal, so that stored work is never shown against another.

    It's made from cards, chips and rules alone. Readers have stored these, so never change that.
    """
    return zlib.crc32(json.dumps(_spelled(values), sort_keys=True).encode())
