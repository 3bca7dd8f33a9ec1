"""A widget's replies, worked out when the book is built, so that a page can answer before Python
has arrived. `update` is pure and most questions have few states, so we just try every tap.
"""

from heapq import heappop, heappush
from html.parser import HTMLParser
from typing import Any

from stud8lib.hosts.desk import Desk
from stud8lib.views.interaction import Event
from stud8lib.widgets.base import Widget

MOST_STATES = 600
NOW = 1_111_111_111_111  # stands for the time of a tap. The script puts the real one in its place
_FIRST = ("choose", "check", "act", "next", "tick", "step", "focus")  # the rest is help, or undoing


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
        if tag == "button" and "aria-disabled" not in given and (action := given.get("data-do")):
            self.found.append((action, given.get("value") or ""))


def _passing(widget: Widget) -> object:
    """What is on show beside the reader's work: a message, or how far a hand has played."""
    return widget.error, widget.news, getattr(widget, "beat", 0)


def replies_of(widget: Widget) -> dict[str, Any]:
    """`states` has each state's reply, whose `html` is a place in `views`, and where its taps lead.

    The nearest states come first, with answers ahead of help. A tap that leads past the limit
    isn't listed, and waits for Python.
    """
    views: dict[str, int] = {}
    places: dict[object, int] = {}
    states: list[dict[str, Any]] = []
    waiting: list[tuple[int, int, Desk]] = []

    def place_of(desk: Desk, cost: int) -> int | None:
        key = desk.record, _passing(desk.widget)
        if key not in places and len(states) < MOST_STATES:
            places[key] = len(states)
            view = views.setdefault(desk.html(), len(views))
            reply = {"html": view, "done": desk.was_finished, "keep": desk.record}
            states.append({"reply": reply, "taps": {}})
            heappush(waiting, (cost, places[key], desk))
        return places.get(key)

    place_of(Desk(widget, widget), 0)
    while waiting:
        cost, place, desk = heappop(waiting)
        state = states[place]
        for action, value in _Taps(list(views)[state["reply"]["html"]]).found:
            if action == "restart":
                continue
            after = desk.update(Event(action, value, now=NOW))
            step = 1 if action in _FIRST and not desk.widget.entries.misses else 4
            if (to := place_of(after, cost + step)) is not None:
                effects = after.widget.effects
                state["taps"][f"{action} {value}"] = [to, effects] if effects else [to]
        state["rests"] = _passing(desk.widget.resumed()) == _passing(desk.widget)
    return {"now": NOW, "views": list(views), "states": states}
