"""One running widget. Both hosts pass it events as JSON, and get back HTML and effects."""

import json

import htpy as h
from markupsafe import Markup

from stud8lib.game.errors import IllegalInput
from stud8lib.hosts import state
from stud8lib.views.controls import FRAME, problem_in
from stud8lib.widgets.base import Event, Widget


class Session:
    def __init__(self, widget: Widget) -> None:
        self.widget = widget

    def handle(self, message: str) -> str:
        event = Event(**json.loads(message))
        widget = self.widget.update(event)
        reply = json.dumps({"html": widget.html(), **widget.effects(event)})
        self.widget = widget  # only now, so that a fault leaves the last good state
        return reply


def restore(saved: str) -> Session:
    return Session(state.loads(saved))


def first_view(widget: Widget, with_state: bool = True) -> str:
    """The widget as a page stores it: whole, but disabled until a host takes over."""
    html = widget.html()
    if problem := problem_in(html):  # the author must hear of it, and not the reader
        raise IllegalInput(f"This widget would open on an error. {problem}")
    root = h.div(
        f"{FRAME}.stud8-widget",
        data_state=with_state and state.dumps(widget),
        data_links=widget.opens_links,
        data_channel=widget.channel or None,
        data_storage=widget.storage or None,
    )
    return str(root[h.fieldset(disabled=True)[Markup(html)]])
