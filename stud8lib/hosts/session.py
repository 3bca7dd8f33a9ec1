"""One running widget. Both hosts pass it events as JSON, and get back HTML and effects."""

import json
import sys
from dataclasses import MISSING, fields, is_dataclass, replace
from decimal import Decimal
from importlib import import_module
from typing import Any, cast

import htpy as h
from markupsafe import Markup

from stud8lib.game import notation
from stud8lib.game.cards import Card, Cards
from stud8lib.game.errors import IllegalInput
from stud8lib.hosts.desk import Desk, name_of
from stud8lib.questions.base import Question
from stud8lib.views.controls import FRAME
from stud8lib.views.interaction import Event
from stud8lib.widgets.asking import Ask
from stud8lib.widgets.base import Widget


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
        return {"$": f"{type(value).__module__}.{tag}", **changed}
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
            module, _, name = tag.rpartition(".")  # a page imports only what its widgets use
            return getattr(import_module(module), name)(**parts)


def write_state(state: object) -> str:
    return json.dumps(_encode(state), separators=(",", ":"))


def read_state(text: str) -> Any:
    """Rebuild a state that `write_state` wrote. It comes from our own pages, never a reader."""
    return _decode(json.loads(text))


_FROM_STORAGE = ("resume", "other-tab", "reread")


class Session:
    def __init__(self, widget: Widget) -> None:
        self.desk = Desk(widget, widget)

    def handle(self, message: str, upload: bytes = b"") -> str:
        event = Event(**json.loads(message), upload=bytes(upload))
        before, desk = self.desk, self.desk.update(event)
        widget, record = desk.widget, desk.record
        reply = {"html": desk.html(), "done": desk.was_finished, **widget.effects}
        is_changed = record != before.record or before.unread
        if desk.unread:
            reply["locked"] = True
        elif is_changed and event.action not in _FROM_STORAGE:
            reply["keep"] = record
        is_link_opened = event.action == "link" and not widget.error[1]
        is_opening = event.action == "resume" and event.value
        if is_link_opened or (widget.link != before.widget.link and not is_opening):
            reply["fragment"] = widget.link
        # Only now, so that a fault leaves the last good state.
        self.desk = replace(desk, widget=replace(widget, effects={})) if widget.effects else desk
        return json.dumps(reply)

    def show(self, widget: Widget) -> str:
        """The reply for a state that Python has set."""
        self.desk = replace(self.desk, widget=widget)
        return json.dumps({"html": self.desk.html()})


def restore(saved: str) -> Session:
    return Session(read_state(saved))


def first_view(widget: Widget, with_state: bool = True) -> str:
    """The widget as a web page has it: whole, but disabled until a host takes over."""
    html = widget.html()
    if (start := html.find('<span class="s8-problem"')) >= 0:
        from stud8lib.views.text import plain_text  # a published page has no other use for it

        problem = plain_text(html[start:]).splitlines()[0]
        raise IllegalInput(f"This widget would open on an error. {problem}")
    root = h.div(
        f"{FRAME}.stud8-widget",
        data_state=with_state and write_state(widget),
        data_name=name_of(widget),
        data_asks=widget.is_finished is not None,
        data_by_choosing=widget.is_by_choosing,
        data_links=widget.link is not None,
        data_storage=" ".join(widget.storage) or None,
    )
    return str(root[h.fieldset(disabled=True)[Markup(html), h.div(".s8-still")[widget.folded()]]])


def running(made: object) -> object:
    """A widget or a question as its function gives it: an ipywidget, if there can be one."""
    widget = Ask(made) if isinstance(made, Question) else made
    if sys.platform == "emscripten":  # a cell that is run in the page hands it to the page
        return widget
    from stud8lib.hosts.notebook import LiveWidget

    return LiveWidget(cast(Widget, widget))
