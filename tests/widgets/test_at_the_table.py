import pytest
from hypothesis import given
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib import widgets
from stud8lib.history.loading import read_histories
from stud8lib.practice import links, opponents
from stud8lib.widgets.base import Event
from tests.history.support import sample
from tests.support import STAKES, case_named, each_case, settle_case
from tests.widgets.support import answer, do, elements, run_ticks, text

DISPUTED = settle_case(case_named("showdowns", "uncalled-and-folded"))


def called_down(widget):
    while widget.hand.to_act:
        options = widget.hand.options
        widget = do(widget, "act", next(a for a in ("check", "call", "bring-in") if a in options))
    return widget


@pytest.mark.parametrize("seats", range(2, 9))
def test_only_legal_actions_are_offered_and_no_down_card_leaks(seats):
    widget = widgets.play(seats, seed=seats + 1)
    offered = [a["value"] for _, a in elements(widget.html()) if a.get("data-do") == "act"]
    assert offered == list(widget.hand.options)
    hidden = [c for seat in widget.hand.seats if seat.name != "Hero" for c in seat.cards[:2]]
    assert not any(card.name in widget.html() for card in hidden)


def test_the_ledger_waits_until_the_hands_are_read():
    widget = called_down(widgets.play(4, seed=11))
    assert "Who wins each half?" in text(widget) and "The ledger" not in text(widget)
    assert "The ledger" in text(answer(widget, widget.question.answer))
    saved = widget.effects(Event("save"))["download"]["text"]
    assert read_histories(saved).hands[0].settlement.net == widget.settlement.net


def test_undo_and_seeds():
    start = widgets.play(4, seed=11)
    assert do(do(start, "act", "fold"), "undo").hand == start.hand
    other = do(start, "new", now=5)
    assert other.hand != start.hand
    assert do(other, "repeat", seed="11").hand == start.hand


def test_opponents_do_not_see_the_readers_down_cards():
    def log(seed, down):
        cards = {"Hero": f"{down} Ks", "A": "3c 4c 2c", "B": "9d 9h Td"}
        return opponents.play_until(
            s8.deal(dict.fromkeys(cards, 99), STAKES, cards), "Hero", seed
        ).log

    assert all(log(seed, "Kc Kd") == log(seed, "7s 2h") for seed in range(30))


def test_scoring_counts_only_the_first_try():
    widget = do(widgets.practice(), "link", "#q=1.is-low.5")
    right = widget.question.answer
    missed = answer(widget, [not value for value in right.values()])
    (attempt,) = answer(missed, right).attempts
    assert not attempt.right and widget.drill.target in attempt.mistakes
    assert [one.right for one in answer(do(widget, "tell"), right).attempts] == [False]


def test_practice_goes_on_when_storage_is_blocked():
    widget = do(widgets.practice().update(Event("store", data=None)), "next", now=1)
    widget = answer(widget, widget.question.answer)
    assert "not letting the book save" in text(widget) and "1 of 1" in text(widget)


def test_a_pot_typed_in_money():
    widget = do(widgets.settle_pot(), "settle", mode="pot", pot="$1,250.25", chip="0,25")
    assert "Player 1 needs 7 cards" in text(widget)
    widget = do(widget, "edit", cards_0="as2c3d4h5s9c10d", cards_1="K♠ K♦ K♣ Q♠ Q♥ 8♦ 7♣")
    assert "Player 1 | 625\nPlayer 2 | 625.25" in text(widget)
    assert 'Does "1.250" mean 1250 or 1.25?' in text(do(widget, "edit", pot="1.250"))


def test_removing_a_player_keeps_the_others_typing():
    result = do(widgets.settle_pot(DISPUTED), "remove", 1).result
    assert result.awards == {"Nora": 83, "Tessa": 83, "Max": 0}


@each_case("showdowns")
def test_a_link_reopens_its_pot(case):
    opened = do(widgets.settle_pot(), "link", links.pot_link(settle_case(case).showdown))
    assert {name: opened.result.awards[name] for name in case["awards"]} == case["awards"]


@given(st.integers(0, 300), st.integers(0, 20), st.text(max_size=4))
def test_a_damaged_link_never_opens_a_different_pot(start, cut, junk):
    link = links.pot_link(DISPUTED.showdown)
    try:
        showdown = links.read_pot_link(link[:start] + junk + link[start + cut :])
    except s8.Stud8Error:
        return
    assert showdown in (None, DISPUTED.showdown)


@pytest.mark.parametrize(
    ("widget", "link", "message"),
    [
        (widgets.settle_pot(), "#pot=1.abc", "damaged"),
        (widgets.settle_pot(), "#pot=99.abc", "newer edition"),
        (widgets.settle_pot(), "#pot=1." + "A" * 20_000, "too long"),
        (widgets.practice(), "#q=1.call", "damaged"),
        (widgets.practice(), "#q=1.poker.3", "no topic"),
    ],
    ids=["cut", "newer", "long", "no seed", "no topic"],
)
def test_a_bad_link_gets_a_message(widget, link, message):
    assert message in text(do(widget, "link", link))


def test_a_long_history_loads_in_batches():
    widget = do(widgets.replay(), "file", sample("tournament.txt") * 60)
    assert "Reading hand 40 of 180" in text(widget)
    assert "Loading was stopped" in text(do(widget, "stop"))
    assert "120 Stud/8 hands loaded. Skipped 60 hands of other games" in text(run_ticks(widget))


def test_a_replay_ends_beside_the_record():
    widget = do(widgets.replay(sample("raked-side-pot.txt")), "move", 10**6)
    assert "Engine" not in text(widget)
    assert "Ann | 3.44 | 3.44" in text(do(widget, "open-ledger"))


def test_pasted_text_that_is_no_history_is_kept():
    shown = text(do(widgets.replay(), "paste", text="my notes"))
    assert "my notes" in shown and "PokerStars text" in shown


@pytest.mark.parametrize(
    ("link", "given"),
    [("divide.1", [228]), ("quarters.1", [126, 42]), ("can-low.1", [True]), ("call.1", [" "])],
)
def test_an_unfinished_answer_costs_no_try(link, given):
    widget = answer(do(widgets.practice(), "link", f"#q=1.{link}"), given)
    assert widget.error[1] and not widget.attempts and widget.verdict is None


def test_an_answer_that_is_still_on_show_does_not_score_after_a_reset():
    widget = do(widgets.practice(), "link", "#q=1.call.1")
    answered = answer(do(widget, "tell"), [48])
    assert not do(do(answered, "reset"), "check").attempts
    assert "48" not in text(do(answered, "reset"))
    saved = answered.update(Event("stored", data={answered.attempts[0].key: ""}))
    assert not do(saved.update(Event("store", data={})), "check").attempts  # by another tab


def test_practice_keeps_to_the_chosen_level():
    widget = do(widgets.practice(), "edit", level="3")
    assert {do(widget, "next", now=now).drill.level for now in range(20)} == {3}
