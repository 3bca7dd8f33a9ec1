"""Chapter 1's guided hand, and the replies that the build stores for it and for questions."""

import json
import random

import nbformat
import pytest

import stud8lib as s8
from stud8lib.coach import script
from stud8lib.hosts.session import Session
from stud8lib.publish.ahead import NOW, replies_of
from tests.support import ROOT
from tests.widgets.support import buttons, do, run_ticks, text, widgets


def shown_by(chapter, cell):
    """The widget that a chapter's cell ends on."""
    source = nbformat.read(ROOT / "book" / f"{chapter}.ipynb", as_version=4).cells[cell].source
    names = {"s8": s8, "widgets": widgets, "FIRST_HAND": script.FIRST_HAND}
    exec(source.replace("\nwidgets.", "\nshown = widgets."), names)
    return names["shown"]


FIRST_HAND, FIRST_SHOWDOWN = shown_by("01-the-game", 3), shown_by("01-the-game", 5)


def taps_in(html):
    usable = (one for one in buttons(html) if "data-do" in one and "aria-disabled" not in one)
    return [
        (one["data-do"], one.get("value") or "") for one in usable if one["data-do"] != "restart"
    ]


@pytest.mark.parametrize("seed", range(8))
def test_random_taps_always_reach_the_scoop(seed):
    widget, chance, said = FIRST_HAND, random.Random(seed), ""
    for _ in range(400):
        said += text(widget := run_ticks(widget))
        if not (taps := taps_in(widget.html())):
            break
        widget = do(widget, *chance.choice(taps))
        assert not widget.error[1]
    assert "12 of the 40" in said and "You scoop! +203" in said  # 304, less the 101 put in
    assert "That's the whole game" in text(widget)


@pytest.mark.parametrize("widget", [FIRST_HAND, FIRST_SHOWDOWN], ids=["hand", "showdown"])
def test_a_stored_reply_is_the_one_that_python_gives(widget):
    table, chance = replies_of(widget), random.Random(1)
    for _ in range(12):
        session, state = Session(widget), table["states"][0]
        for _ in range(60):
            if not state["taps"]:
                break
            tapped, (to, *_) = chance.choice(list(state["taps"].items()))
            action, _, value = tapped.partition(" ")
            reply = session.handle(json.dumps({"action": action, "value": value, "now": NOW}))
            state = table["states"][to]
            assert json.loads(reply)["html"] == table["views"][state["reply"]["html"]]
            assert session.desk.record == state["reply"]["keep"]


def test_every_first_try_at_three_hands_is_stored():
    states = replies_of(FIRST_SHOWDOWN)["states"]
    work = [json.loads(state["reply"]["keep"] or "{}").get("work", {}) for state in states]
    tries = {str([sorted(picks) for picks in one["checked"]]) for one in work if "checked" in one}
    assert len(tries) == 7 * 8  # anyone can win high, and anyone or nobody can win low


def test_a_script_can_go_on_after_the_first_player_folds():
    hand = s8.deal({"A": 99, "B": 99}, (1, 3, 10, 20), {"A": "As Ks 2c", "B": "Ad Kd 9c"}, seed=1)
    widget = widgets.guided_hand(
        hand, "bring-in complete fold", "B", [("look", "It's the {door}.")]
    )
    assert "It's the 2♣." in text(widget)
