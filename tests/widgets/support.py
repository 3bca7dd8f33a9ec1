"""Driving a widget with no browser."""

from html.parser import HTMLParser

from stud8lib.views.text import plain_text
from stud8lib.widgets.base import Event


def do(widget, action, value="", now=0, **fields):
    typed = {name.replace("_", "-"): text for name, text in fields.items()}
    return widget.update(Event(action, str(value), typed, now))


def choose(widget, part, *options):
    for option in options:
        widget = do(widget, "choose", f"{part}\t{option}")
    return widget


def answer(widget, given):
    return widget.update(Event("check", fields={widget.prefix + k: v for k, v in given.items()}))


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
