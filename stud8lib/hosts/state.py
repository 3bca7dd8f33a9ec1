"""A widget's state as JSON, so that a page can carry it to the worker.

A value is tagged with the name of its class and never with its module, so moving code changes no
stored output.
"""

import json
import re
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from importlib import import_module
from typing import Any

from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards

# Where each tag's class lives. A widget needs no entry: `PickFive` is in `widgets.pick_five`.
_HOMES = {
    "game.betting": ("Round", "Stakes"),
    "game.deck": ("Deck",),
    "game.houses": ("House",),
    "game.showdown": ("Seat", "Showdown"),
    "game.deal": ("Action", "Hand"),
    "history.loading": ("Skipped",),
    "coach.questions.cards": ("IsThereALow", "PickFives", "WhichLow"),
    "coach.questions.dealing": ("GatherBets", "GiveRuling", "WhoShowsFirst"),
    "coach.questions.draws": ("CanMakeLow", "WhichDraw"),
    "coach.questions.pots": ("DividePot", "WhoWins"),
    "coach.questions.table": ("HowMuch", "WhoIsFirst"),
}


def _class_tagged(tag: str) -> Any:
    """Its module is imported only now, so a page loads no more than its own widgets use."""
    widget = "widgets" + re.sub("[A-Z]", r"_\g<0>", tag).lower().replace("_", ".", 1)
    home = next((module for module, tags in _HOMES.items() if tag in tags), widget)
    return getattr(import_module(f"stud8lib.{home}"), tag)


def _encode(value: object) -> object:
    tag = type(value).__name__
    if isinstance(value, Card | Cards | Decimal):
        return {"$": tag, "text": str(value)}
    if isinstance(value, tuple):
        return [_encode(item) for item in value]
    if isinstance(value, dict):
        return {"$": "dict", "items": [[key, _encode(item)] for key, item in value.items()]}
    if is_dataclass(value):
        given = (
            (field, getattr(value, field.name))
            for field in fields(value)
            if "unsent" not in field.metadata
        )
        changed = {f.name: _encode(v) for f, v in given if f.default is MISSING or v != f.default}
        return {"$": tag, **changed}
    return value


def _decode(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decode, value))
    if not isinstance(value, dict):
        return value
    parts = {name: _decode(part) for name, part in value.items()}
    match parts.pop("$"):
        case "Card":
            return notation.cards(parts["text"])[0]
        case "Cards":
            return notation.cards(parts["text"])
        case "Decimal":
            return Decimal(parts["text"])
        case "dict":
            return dict(parts["items"])
        case tag:
            return _class_tagged(tag)(**parts)


def dumps(state: object) -> str:
    return json.dumps(_encode(state), separators=(",", ":"))


def loads(text: str) -> Any:
    """Rebuild a state that `dumps` wrote. It comes from the book's own pages, never a reader."""
    return _decode(json.loads(text))
