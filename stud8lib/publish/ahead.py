"""A widget's replies, worked out when the book is built, so that a page can answer before Python
has arrived. `update` is pure and most questions have few states, so we just try every tap.
"""

import gzip
import json
import os
import re
from heapq import heappop, heappush
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from stud8lib.hosts.desk import Desk
from stud8lib.hosts.session import read_state
from stud8lib.publish.caches import digest
from stud8lib.views.interaction import Event
from stud8lib.widgets.asking import Asking
from stud8lib.widgets.base import Widget

MOST_STATES = 600
NOW = 1_111_111_111_111  # stands for the time of a tap. The script puts the real one in its place
_FIRST = ("choose", "check", "act", "next", "tick", "step", "focus")  # the rest is help, or undoing
_DETOUR = 8  # so that counts as this many taps
_BY_CHOOSING = re.compile(r'(data-state="(?P<state>[^"]*)"[^>]*) data-by-choosing')


class _Taps(HTMLParser):
    """The action and value of each event that a view can send, apart from typing."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, str]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if "data-tick" in given:
            self.found.append(("tick", ""))
        action = given.get("data-do")
        if tag == "button" and action and action != "restart" and "aria-disabled" not in given:
            self.found.append((action, given.get("value") or ""))


def _passing(widget: Widget) -> object:
    """What is on show beside the reader's work: a message, or how far a hand has played."""
    return widget.error, widget.news, getattr(widget, "beat", 0)


def replies_of(widget: Widget) -> dict[str, Any]:
    """`states` has each state's reply, whose `html` is a place in `views`, and where its taps lead.

    The nearest states come first, and first tries before second ones. A tap that leads past the
    limit isn't listed, and waits for Python.
    """
    views: dict[str, int] = {}
    places: dict[object, int] = {}
    states: list[dict[str, Any]] = []
    desks: list[Desk] = []
    untried: list[tuple[int, int, str, str]] = []  # a tap's cost, its state, its action and value

    def add(desk: Desk, cost: int) -> None:
        html, shown = desk.html(), desk.widget
        reply = {"html": views.setdefault(html, len(views)), "done": desk.was_finished}
        rests = _passing(shown.resumed()) == _passing(shown)
        has_missed = isinstance(shown, Asking) and shown.entries.misses
        for action, value in _Taps(html).found:
            step = 1 if action in _FIRST and not has_missed else _DETOUR
            heappush(untried, (cost + step, len(states), action, value))
        places[desk.record, _passing(shown)] = len(states)
        states.append({"reply": reply | {"keep": desk.record}, "taps": {}, "rests": rests})
        desks.append(desk)

    add(Desk(widget, widget), 0)
    while untried and len(states) < MOST_STATES:
        cost, place, action, value = heappop(untried)
        after = desks[place].update(Event(action, value, now=NOW))
        if (key := (after.record, _passing(after.widget))) not in places:
            add(after, cost)
        effects = [after.widget.effects] if after.widget.effects else []
        states[place]["taps"][f"{action} {value}"] = [places[key], *effects]
    return {"now": NOW, "views": list(views), "states": states}


def with_replies(html: str, folder: Path) -> str:
    """Store each widget's replies in a file in this folder, and name that file in its tag."""

    def named(found: re.Match[str]) -> str:
        name = digest(found["state"])
        if not (pack := folder / f"{name}.pack").exists():
            replies = replies_of(read_state(unescape(found["state"])))
            draft = folder / f"{os.getpid()}.draft"  # another page may be storing the same ones
            text = json.dumps(replies, separators=(",", ":"))
            draft.write_bytes(gzip.compress(text.encode(), mtime=0))
            draft.replace(pack)
        return f'{found[1]} data-ahead="{name}"'

    return _BY_CHOOSING.sub(named, html)
