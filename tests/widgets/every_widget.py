"""One of each widget, and a reader who clicks and types at random."""

import re
from functools import lru_cache
from itertools import chain

import pytest

import stud8lib as s8
from stud8lib.game.luck import Luck
from stud8lib.views.interaction import Event
from tests.history.support import sample
from tests.support import STAKES, case_named, settle_case
from tests.widgets.support import Tab, elements, widgets

SEVEN = "Ah 2h 4h 6h 8h 3c 5d"

POT = settle_case(case_named("showdowns", "uncalled-and-folded"))

HAND = s8.deal({"<i>A": 50, "B": 50, "C": 9}, STAKES, seed=2)

ACTIONS = "bring-in call call check check check"

DEEP = s8.deal({"A": 500, "B": 500, "C": 500}, STAKES, seed=2).act("bring-in", "call", "call")

SCRIPT = [(cue, "<i>{pot}") for cue in ("first", "check", "high", "showdown", "push", "finish")]

WIDGETS = {
    "deal": widgets.deal(SEVEN),
    "pick_five": widgets.pick_five(SEVEN),
    "search": widgets.search(SEVEN),
    "compare_lows": widgets.compare_lows("8-6-4-2-A", "8-7-3-2-A"),
    "divide": widgets.divide(POT),
    "exercise": widgets.exercise(POT),
    "ask_awards": widgets.ask_awards(POT, net="Eli"),
    "ask_draw": widgets.ask_draw("Ac 2d 3h 7s Kc", "4d", "5c"),
    "ask_winners": widgets.ask_winners(POT),
    "ask_likelier": widgets.ask_likelier("Ac 2d 3h", "Ac 2d Kh"),
    "walkthrough": widgets.walkthrough(HAND, ACTIONS),
    "track": widgets.track(HAND, ACTIONS, "B"),
    "play": widgets.play(),
    "practice": widgets.practice(),
    "deal_a_hand": widgets.deal_a_hand(),
    "exam": widgets.exam(),
    "sprint": widgets.sprint(),
    "homework": widgets.homework(),
    "report": widgets.report(),
    "ask_low": widgets.ask_low(SEVEN),
    "ask_fives": widgets.ask_fives(SEVEN),
    "ask_best_low": widgets.ask_best_low({"A": SEVEN, "B": "As 2s 3s 4s 7d Kd Kc"}),
    "ask_first": widgets.ask_first(HAND),
    "ask_amount": widgets.ask_amount(HAND.act("bring-in"), "complete"),
    "ask_gather": widgets.ask(s8.drill("gather", "3-1")),
    "ask_shows_first": widgets.ask_shows_first(DEEP.act(*["check"] * 12)),
    "ask_ruling": widgets.ask_ruling("last-card-up"),
    "ask_choice": widgets.ask_choice("<i>x", ["<i>a", "b", "c"], "b", "<i>y", hand=HAND),
    "worksheets": widgets.worksheets(1),
    "my_house": widgets.my_house(),
    "guided_hand": widgets.guided_hand(DEEP, "check " * 12, "A", SCRIPT),
    "reveal": widgets.reveal(POT),
    "odds": widgets.odds(["Ks Kd Qc 9h Jd 4s", "Ac 2c 3d 5h 9c Td"]),
    "settle_pot": widgets.settle_pot(POT),
    "an_empty_pot": widgets.settle_pot(),
    "replay": widgets.replay(sample("raked-side-pot.txt") + sample("tournament.txt")),
}

TYPING = [
    "",
    " ",
    "3",
    "60",
    "2,50",
    "1,250",
    "-4",
    "<i>x",
    "Qs",
    "?? ??",
    SEVEN,
    "9" * 3000,
    "\ud800",
    "²",
]

CONTROL = re.compile(r"</?(?:button|option|input|select|textarea|div[^>]* data-tick)\b[^>]*>")

each_widget = pytest.mark.parametrize("name", WIDGETS)


_parsed = lru_cache(maxsize=4096)(elements)  # most controls are the same from tap to tap


def possible_events(html, luck):
    field = None
    for tag, attributes in chain.from_iterable(map(_parsed, CONTROL.findall(html))):
        field = attributes.get("name", field)
        if tag == "button" and "data-do" in attributes and "aria-disabled" not in attributes:
            yield Event(attributes["data-do"], attributes.get("value") or "", now=luck.below(10**9))
        elif tag == "option":
            yield Event("edit", fields={field: attributes["value"] or ""})
        elif tag in ("input", "textarea") and "name" in attributes:
            yield Event("edit", fields={field: luck.pick(TYPING)})
        if "data-tick" in attributes:
            yield Event("tick")


def used(name, seed, steps=25):
    """Each state of a tab in which things are clicked and typed at random."""
    tab, luck = Tab(WIDGETS[name]), Luck("used", name, seed)
    for _ in range(steps):
        events = [e for e in possible_events(tab.reply["html"], luck) if "house" not in e.fields]
        action = luck.pick(sorted({event.action for event in events}))
        yield tab.handle(luck.pick([event for event in events if event.action == action]))
