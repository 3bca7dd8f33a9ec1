"""What must hold of all widgets, whatever is clicked or typed."""

from dataclasses import fields, replace
from itertools import chain

from stud8lib.game.luck import Luck
from stud8lib.hosts.session import read_state, write_state
from stud8lib.views.interaction import Event
from stud8lib.widgets.asking import Asking
from stud8lib.widgets.house_choice import house_key
from tests.widgets.every_widget import WIDGETS, each_widget, possible_events, used


@each_widget
def test_nothing_clicked_or_typed_breaks_a_widget(name):
    for seed in range(6):
        widget, luck, stale = WIDGETS[name], Luck(name, seed), []
        html = widget.html()
        for _ in range(40):
            events = list(possible_events(html, luck)) or [Event("edit")]  # it's over
            action = luck.pick(sorted({event.action for event in events}))
            event = luck.pick([event for event in events if event.action == action])
            clicks = [one for one in stale if not one.fields]  # a click can wait behind another
            event, stale = luck.pick(clicks) if clicks and not luck.below(5) else event, events
            widget = widget.update(event)
            html = widget.html()
            assert "<i>" not in html
            for field, typed in event.fields.items():
                assert typed == (
                    house_key(widget.house) if field == "house" else widget.typed(field)
                )


# What a reload is meant to drop: a message, an open keypad, a running animation or clock.
PASSING = {"error", "news", "picking", "playing", "now", "shown_at", "rulings", "top"}


def at_rest(widget):
    """The whole page that a widget shows, once its passing states are over."""
    passing = {f.name: f.default for f in fields(widget) if f.name in PASSING}
    rested = replace(widget.resumed(), **passing)
    return (rested.entering(taking=False) if isinstance(rested, Asking) else rested).html()


@each_widget
def test_a_reload_at_any_moment_shows_the_same_thing(name):
    for tab in chain(used(name, 0), used(name, 1)):
        if not tab.session.desk.is_touched or getattr(tab.widget, "topic", None) == "":
            continue  # it has only dealt itself a hand, or an opening question
        again = tab.reloaded()
        assert "damaged" not in again.reply["html"] or "damaged" in tab.reply["html"]
        assert at_rest(again.widget) == at_rest(tab.widget)
        assert again.widget.link == tab.widget.link


@each_widget
def test_starting_again_can_be_undone_even_after_a_reload(name):
    tab = next(tab for tab in used(name, 2, 200) if "Start again" in tab.text)
    work = tab.widget.work
    assert tab.send("restart").widget.work == WIDGETS[name].work
    assert tab.reloaded().tap("Bring back my work").widget.work == work


@each_widget
def test_a_first_state_reaches_the_worker_whole(name):
    assert read_state(write_state(WIDGETS[name])).html() == WIDGETS[name].html()
