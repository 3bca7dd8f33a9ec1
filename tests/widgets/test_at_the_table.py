import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.practice import links
from stud8lib.views.text import plain_text
from tests.history.support import sample
from tests.support import STAKES, case_named, each_case, settle_case
from tests.widgets.support import (
    answer,
    attempts,
    do,
    run_ticks,
    text,
    upload,
    widgets,
)

DISPUTED = settle_case(case_named("showdowns", "uncalled-and-folded"))


def test_the_pots_to_push_are_the_ones_on_the_table():
    asked = Counter()
    for seed in range(12):
        start = widgets.deal_a_hand(5, seed)
        for step, job in enumerate(start.jobs):
            if job.name == "The order of the pots":
                html = start.at_step(step).html()
                middle = plain_text(html.partition("s8-piles")[2].partition("s8-message")[0])
                assert re.findall(r": (\d+)", middle) == re.findall(r"\((\d+)\)", job.question.text)
                assert "s8-bet" not in html and "hidden card" not in html
                asked[job.question.text.split()[-1]] += 1
    assert asked["first?"] and asked["next?"]


def test_a_replay_names_the_winners_of_every_pot():
    shown = text(do(widgets.replay(sample("raked-side-pot.txt")), "beat", 10**6))
    assert "In the side pot: " in shown and "In the main pot: " in shown


def test_scoring_counts_only_the_first_try():
    widget = do(widgets.practice(), "link", "#q=1.is-low.5")
    right = widget.question.answer
    missed = answer(widget, [not value for value in right.values()])
    (attempt,) = attempts(answer(missed, right))
    assert not attempt.right and widget.drill.target in attempt.mistakes
    assert [one.right for one in attempts(answer(do(widget, "tell", "open"), right))] == [False]


def test_a_pot_typed_in_money():
    widget = do(widgets.settle_pot(), "edit", pot="$1,250.25", chip="0,25")
    widget = do(widget, "edit", cards_0="as2c3d4h5s9c10d", cards_1="K♠ K♦ K♣ Q♠ Q♥ 8♦ 7♣")
    assert list(map(str, widget.value.awards.values())) == ["625.00", "625.25"]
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
    widget = upload(widgets.replay(), "file", sample("tournament.txt") * 60)
    assert '<progress value="40" max="180">' in widget.html()
    assert run_ticks(do(widget, "stop")).read == 40
    whole = run_ticks(widget)
    assert (len(whole.hands), len(whole.skipped)) == (120, 60) and "120" in text(whole)


def test_a_replay_ends_beside_the_record():
    widget = do(widgets.replay(sample("raked-side-pot.txt")), "beat", 10**6)
    assert "Ann | 3.44 | 3.44" in text(widget)


def test_pasted_text_that_is_no_history_is_kept():
    shown = text(do(widgets.replay(), "paste", text="my notes"))
    assert "my notes" in shown and "PokerStars text" in shown


@pytest.mark.parametrize(
    ("link", "given"),
    [("divide.1", [228]), ("quarters.1", [126, 42]), ("can-low.1", [True]), ("call.1", [" "])],
)
def test_an_unfinished_answer_costs_no_try(link, given):
    widget = answer(do(widgets.practice(), "link", f"#q=1.{link}"), given)
    assert widget.error[1] and not attempts(widget) and widget.reply.verdict is None


def test_practice_keeps_to_the_chosen_level():
    widget = do(widgets.practice(), "edit", level="3")
    assert {do(widget, "next", now=now).drill.level for now in range(20)} == {3}


def test_replay_marks_its_list_and_reads_a_winner_whose_caller_mucks():
    cards = {"A": "Ac 2c 3c 4c 7c Kd Qh", "B": "Kc Ks 9c 9d Jh 5s Th"}
    hand = s8.deal(dict.fromkeys(cards, 99), STAKES, cards, seed=1).act(
        "bring-in", "call", *["check"] * 8
    )
    mucked = s8.to_phh(hand).replace("p2 sm KcKs9c9dJh5sTh", "p2 sm")
    widget = do(widgets.replay(mucked), "beat", 10**6)
    assert "Flush, 7-4-3-2-A" in text(widget) and "ncontested" not in text(widget)
    assert widget.hands[0][1].endswith("showdown")
    labels = [label for _, label in widgets.replay(sample("tournament.txt")).hands]
    assert labels[0].endswith("pot 2") and labels[1].endswith("split pot")


def test_a_raked_pot_is_named_as_its_history_names_it():
    total = re.search(r"Total pot \D?([\d.]+)", sample("raked-side-pot.txt"))[1]
    widget = widgets.replay(f"{sample('raked-side-pot.txt')}\n\n" * 2)
    assert f"pot {total}," in text(widget)
    assert "less a rake of" in text(do(widget, "beat", 10**6))
