"""A widget's state as JSON, so that a page can carry it to the worker."""

import json
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from importlib import import_module
from typing import Any

from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards


def _encode(value: object) -> object:
    if isinstance(value, Card | Cards | Decimal):
        return {"$": type(value).__name__, "text": str(value)}
    if isinstance(value, tuple):
        items = [_encode(item) for item in value]
        return items if type(value) is tuple else {"$": _path(value), "items": items}
    if isinstance(value, dict):
        return {"$": "dict", "items": [[key, _encode(item)] for key, item in value.items()]}
    if is_dataclass(value):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        changed = {f.name: _encode(v) for f, v in given if f.default is MISSING or v != f.default}
        return {"$": _path(value), **changed}
    return value


def _path(value: object) -> str:
    return f"{type(value).__module__.removeprefix('stud8lib.')}:{type(value).__name__}"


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
        case path:
            module, _, name = path.partition(":")
            kind = getattr(import_module(f"stud8lib.{module}"), name)
            return kind(*parts["items"]) if issubclass(kind, tuple) else kind(**parts)


def dumps(state: object) -> str:
    return json.dumps(_encode(state), separators=(",", ":"))


def loads(text: str) -> Any:
    """Rebuild a state that `dumps` wrote. It comes from the book's own pages, never a reader."""
    return _decode(json.loads(text))
