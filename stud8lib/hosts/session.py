"""One running widget. Both hosts pass it events as JSON, and get back HTML and effects."""

import json
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from stud8lib.game.errors import IllegalInput
from stud8lib.hosts import state
from stud8lib.hosts.desk import Desk, name_of
from stud8lib.views.controls import FRAME, problem_in
from stud8lib.widgets.base import Event, Widget

_FROM_STORAGE = ("resume", "other-tab")


class Session:
    def __init__(self, widget: Widget) -> None:
        self.desk = Desk(widget, widget)

    def handle(self, message: str, upload: bytes = b"") -> str:
        event = Event(**json.loads(message), upload=bytes(upload))
        before, desk = self.desk, self.desk.update(event)
        widget, record = desk.widget, desk.record
        reply = {"html": desk.html(), "done": desk.was_finished, **widget.effects(event)}
        is_changed = record != before.record or before.is_locked
        if desk.is_locked:
            reply["locked"] = True
        elif is_changed and event.action not in _FROM_STORAGE:
            reply["keep"] = record
        is_link_opened = event.action == "link" and not widget.error[1]
        is_opening = event.action == "resume" and event.value
        if is_link_opened or (widget.link != before.widget.link and not is_opening):
            reply["fragment"] = widget.link
        self.desk = desk  # only now, so that a fault leaves the last good state
        return json.dumps(reply)

    def show(self, widget: Widget) -> str:
        """The reply for a state that Python has set."""
        self.desk = replace(self.desk, widget=widget)
        return json.dumps({"html": self.desk.html()})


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
        data_name=name_of(widget),
        data_asks=widget.is_finished is not None,
        data_links=widget.link is not None,
        data_channel=widget.channel or None,
        data_storage=" ".join(widget.storage) or None,
    )
    return str(root[h.fieldset(disabled=True)[Markup(html)]])
