"""Driving a widget with no browser."""

from html.parser import HTMLParser

from stud8lib.coach.questions.parts import Choice
from stud8lib.views.text import plain_text
from stud8lib.widgets.base import Event


def do(widget, action, value="", now=0, **fields):
    typed = {name.replace("_", "-"): text for name, text in fields.items()}
    return widget.update(Event(action, str(value), typed, now))


def enter(widget, given):
    """Tap and type these values into the parts of the question on show, in order."""
    values = given.values() if isinstance(given, dict) else given
    for part, value in zip(widget.question.parts, values, strict=False):
        slot = widget.slot(part)
        if isinstance(part, Choice):
            for option in (*widget.picked(part), *part.picks_for(value)):
                widget = do(widget, "choose", f"{slot} {option}")
        else:
            widget = widget.update(Event("edit", fields={slot: str(value)}))
    return widget


def answer(widget, given):
    return do(enter(widget, given), "check")


def text(widget):
    return plain_text(widget.html())


def elements(html):
    """Every start tag, with its attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def run_ticks(widget):
    while "data-tick" in widget.html():
        widget = do(widget, "tick")
    return widget
