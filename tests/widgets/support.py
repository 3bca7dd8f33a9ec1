"""Driving a widget with no browser."""

import json
import re
from decimal import Decimal
from functools import wraps
from html.parser import HTMLParser
from inspect import unwrap
from types import SimpleNamespace

import stud8lib.widgets
from stud8lib.hosts.session import Session
from stud8lib.questions.base import Question
from stud8lib.questions.parts import Choice
from stud8lib.views.interaction import Event
from stud8lib.views.text import plain_text
from stud8lib.widgets.asking import Ask


def plain(function):
    """A widget's function, giving the plain state that a host would run."""

    @wraps(function)
    def made(*args, **kwargs):
        state = unwrap(function)(*args, **kwargs)
        return Ask(state) if isinstance(state, Question) else state

    return made


widgets = SimpleNamespace(
    __all__=stud8lib.widgets.__all__,
    **{name: plain(getattr(stud8lib.widgets, name)) for name in stud8lib.widgets.__all__},
)


def do(widget, action, value="", now=0, **fields):
    typed = {name.replace("_", "-"): text for name, text in fields.items()}
    return widget.update(Event(action, str(value), typed, now))


def enter(widget, given):
    """Tap and type these values into the parts of the question on show, in order."""
    values = given.values() if isinstance(given, dict) else given
    for part, value in zip(widget.question.parts, values, strict=False):
        slot = widget.reply.slots[part]
        if isinstance(part, Choice) and widget.question.is_answered_by(part.picks_for(value)):
            widget = do(widget, "choose", " ".join(map(str, [slot, *part.picks_for(value)])))
        elif isinstance(part, Choice):
            for option in (*widget.reply.picked(part), *part.picks_for(value)):
                widget = do(widget, "choose", f"{slot} {option}")
        else:
            widget = widget if widget.reply.is_typed(part) else do(widget, "typing")
            widget = widget.update(Event("edit", fields={slot: str(value)}))
    return widget


def _press(html, name):
    found = (b for b in buttons(html) if b["name"].startswith(tuple(name.split("|"))))
    button = next((b for b in found if "aria-disabled" not in b), None)
    assert button, f"there is no button called {name}"
    return button["data-do"], button.get("value") or ""


def tap(widget, *names):
    """Press each button whose name begins so, as a reader would: it must be there to press."""
    for name in names:
        widget = do(widget, *_press(widget.html(), name))
    return widget


def buttons(html):
    for opening, inside in re.findall(r"(<button.*?>)(.*?)</button>", html):
        ((_, attributes),) = elements(opening)
        labels = [a["aria-label"] for _, a in elements(opening + inside) if "aria-label" in a]
        yield attributes | {"name": labels[0] if labels else plain_text(inside)}


def cards_marked(widget, mark):
    """The names of the cards on the felt that have this mark, in the order of the page."""
    found = (a for _, a in elements(widget.html()) if f"s8-{mark}" in a.get("class", "").split())
    return [a["aria-label"].split(",")[0] for a in found if "s8-card" in a["class"]]


def paid(widget):
    """Who has how many chips beside their cards."""
    seats = re.split(r'data-token="seat ', widget.html())[1:]
    stacks = ((s.partition('"')[0], re.search(r'"s8-stack" data-key="([^"]*)"', s)) for s in seats)
    return {name: Decimal(stack[1]) for name, stack in stacks if stack}


def answer(widget, given):
    return do(enter(widget, given), "check")


def sat(link, wrong=(), name="Ann"):
    """A homework that is finished, with the mistake that each of the `wrong` was set to catch."""
    widget = do(do(widgets.exam(), "link", link), "begin", now=1000, name=name)
    for step, question in enumerate(widget.questions):
        given = question.answer_with(question.aim) if step in wrong else question.answer
        widget = do(enter(widget, given), "check", now=1000 + 4000 * (step + 1))
    return do(widget, "finish")


def twice(widget, given, again=None):
    """A miss, and then a second one, after which the right answer is on show."""
    missed = answer(widget, given)
    return missed if missed.reply.is_over else answer(tap(missed, "Try again"), again or given)


def text(widget):
    return plain_text(widget.html())


def elements(html):
    """Every start tag, with its attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def on_screen(html):
    """What a reader would miss if it were gone, with none of the wording or the layout."""
    found = elements(html)
    looks = [(tag, set(a.get("class", "").split()), a) for tag, a in found]
    cards = {a["aria-label"].split(",")[0] for _, look, a in looks if "s8-card" in look}
    boxes = [a for tag, a in found if tag == "input" and a.get("type") == "text"]
    pressed = [a for _, a in found if a.get("aria-pressed") == "true"]
    verdicts = [look & {"s8-right", "s8-wrong"} for _, look, _ in looks if "s8-verdict" in look]
    return {
        "cards": ", ".join(sorted(cards - {"hidden card"})),
        "typed": {a["name"]: a["value"] for a in boxes if a["value"]},
        "picked": sorted(a["value"] for a in pressed if a["data-do"] in ("choose", "topic")),
        "chips": sorted(re.findall(r'"s8-stack" data-key="([^"]*)"', html)),
        "verdicts": sorted(look for one in verdicts for look in one),
    }


def _html(shown):
    return shown.reply["html"] if isinstance(shown, Tab) else shown.html()


def actions(shown):
    """What the buttons of a widget or a tab do, whatever they're called."""
    return {a["data-do"] for _, a in elements(_html(shown)) if "data-do" in a}


def figures(shown, look="headline"):
    """The numbers in the first paragraph with this look, such as a score's."""
    said = re.search(rf'<p class="s8-{look}".*?</p>', _html(shown))[0]
    return [int(one) for one in re.findall(r"[+-]?\d+", plain_text(said).replace("−", "-"))]


def in_error(shown):
    """The names of the fields that are marked as wrong, if there's a message to say why."""
    html = _html(shown)
    marked = [a["name"] for _, a in elements(html) if a.get("aria-invalid") == "true"]
    return marked if "s8-problem" in html else []


def verdicts(shown):
    return on_screen(_html(shown))["verdicts"]


def blamed(widget):
    """The id of the mistake that the reader is told is the likely cause."""
    verdict = widget.reply.verdict
    assert verdict.cause in text(widget)
    return verdict.mistakes[0].id


def run_ticks(widget):
    while "data-tick" in widget.html():
        widget = do(widget, "tick")
    return widget


def upload(widget, action, content, name="file.txt"):
    content = content.encode() if isinstance(content, str) else content
    return widget.update(Event(action, upload=content, sizes=[(name, len(content))]))


def attempts(widget):
    return list(widget.history.attempts.values())


class Tab:
    """A widget as a page runs it, with the record and the entries that the page would store."""

    def __init__(self, widget, record="", link="", entries=None):
        self.session, self.record, self.entries = Session(widget), record, dict(entries or {})
        if entries:
            self.stored(entries)
        self.send("resume", record)
        if link:
            self.send("link", link)

    def send(self, action, value="", now=0, **fields):
        typed = {name.replace("_", "-"): text for name, text in fields.items()}
        return self.handle(Event(action, value, typed, now))

    def handle(self, event):
        message = {name: part for name, part in vars(event).items() if name != "upload"}
        self.reply = json.loads(self.session.handle(json.dumps(message), event.upload))
        self.record = self.reply.get("keep", self.record)
        self.entries |= self.reply.get("store", {}) | self.reply.get("put", {})
        self.entries |= self.reply.get("merge", {})
        return self

    def tap(self, *names):
        for name in names:
            self.send(*_press(self.reply["html"], name))
        return self

    def stored(self, entries):
        return self.handle(Event("stored", "all", data=entries))

    def reloaded(self, link=""):
        return Tab(self.session.desk.first, self.record, link, self.entries)

    def visited_anew(self, link=""):
        again = self.reloaded().send("arrive")
        return again.send("link", link) if link else again

    @property
    def widget(self):
        return self.session.desk.widget

    @property
    def text(self):
        return plain_text(self.reply["html"])


def at_the_showdown(widget):
    while widget.hand.to_act:
        widget = tap(widget, "Check|Call|Bring").caught_up()
    return widget


def called_down(widget):
    return do(at_the_showdown(widget), "push")
