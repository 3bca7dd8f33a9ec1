import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.history.loading import read_histories
from stud8lib.practice import links, opponents
from stud8lib.practice.drills import Seed
from stud8lib.views.text import plain_text
from tests.history.support import sample
from tests.support import STAKES, case_named, each_case, settle_case
from tests.widgets.support import (
    answer,
    attempts,
    buttons,
    cards_marked,
    do,
    paid,
    run_ticks,
    tap,
    text,
    upload,
    widgets,
)

DISPUTED = settle_case(case_named("showdowns", "uncalled-and-folded"))


def act(widget, action):
    return do(widget, "act", f"{action} {len(widget.hand.log)}")


def called_down(widget):
    while widget.hand.to_act:
        options = widget.hand.options
        action = next(a for a in ("check", "call", "bring-in") if a in options)
        widget = do(act(widget, action), "skip")
    return widget


def told(widget):
    """What the foot of the felt says at each beat, until the reader is needed."""
    said = []
    while "data-tick" in widget.html():
        said.append(plain_text(widget.html().split('"s8-call" data-say>')[1].partition("</p>")[0]))
        widget = do(widget, "tick")
    return said, widget


@pytest.mark.parametrize("seats", range(2, 9))
def test_only_legal_actions_are_offered_and_no_down_card_leaks(seats):
    widget = widgets.play(seats, seed=seats + 1)
    offered = [
        b for b in buttons(widget.html()) if b["data-do"] == "act" and "aria-disabled" not in b
    ]
    assert [button["value"].split()[0] for button in offered] == list(widget.hand.options)
    hidden = [c for seat in widget.hand.seats if seat.name != "Hero" for c in seat.cards[:2]]
    assert not any(card.name in widget.html() for card in hidden)


def test_a_hand_ends_on_the_table_with_one_button_and_its_result_carries_over():
    widget, total = called_down(widgets.play(4, seed=11)), 0
    result = widget.settlement
    assert paid(widget) == {name: chips for name, chips in result.awards.items() if chips}
    assert "You win the high half: +41" in text(widget) and result.net["Hero"] == 41
    assert [one["name"] for one in buttons(widget.html().partition("s8-more")[0])] == ["Next hand"]
    saved = do(widget, "save").effects["download"]["text"]
    assert read_histories(saved).hands[0].settlement.net == result.net
    for now in range(3):
        total += widget.settlement.net["Hero"]
        widget = called_down(do(do(widget, "new", now=now), "skip"))
    total += widget.settlement.net["Hero"]
    assert f"After 4 hands: {total:+}".replace("-", "−") in text(widget)


def test_scoops_splits_and_quarters_all_come_up():
    endings = [text(called_down(widgets.play(4, f"2-{seed}"))) for seed in range(120)]
    for ending in (
        "You scoop! +",
        "You win the low half",
        "You win the high half",
        "Not this time",
    ):
        assert sum(ending in shown for shown in endings) >= 5
    quarters = [
        re.search(r"Quartered: you put in (\d+) and got (\d+) back", one) for one in endings
    ]
    assert sum(map(bool, quarters)) >= 3


def test_after_a_fold_the_rest_of_the_hand_is_told():
    start = widgets.play(5, seed=998210)
    said, end = told(tap(start, "Fold"))
    actions = [
        f"{action}.".replace("Hero folds", "You fold")
        for action in end.hand.log[len(start.hand.log) :]
    ]
    assert [line for line in said if " street." not in line] == actions and len(actions) == 20
    streets = [line for line in said if " street." in line]
    assert [line.split()[0] for line in streets] == ["Fourth", "Fifth", "Sixth", "Seventh"]
    assert all("best hand showing" in line or "tie for" in line for line in streets)
    assert "You folded: −1" in text(end)


def test_a_double_tap_does_not_act_on_a_street_not_yet_seen():
    start = widgets.play(2, seed=3)
    (call,) = (b for b in buttons(start.html()) if b.get("data-key") == "Call")
    once = do(start, "act", call["value"])
    assert do(once, "act", call["value"]) == once
    assert do(do(once, "skip"), "act", call["value"]).actions == once.actions


def test_play_opens_on_a_fresh_deal():
    assert len({do(widgets.play(), "tick", now=now).seed for now in range(5)}) == 5


def test_the_community_card_lies_with_the_readers_own():
    widget = next(
        w for seed in range(200) if (w := called_down(widgets.play(8, seed))).hand.community
    )
    assert cards_marked(do(widget, "undo"), "shared") == [widget.hand.community.name] * 2


def test_undo_and_seeds():
    start = widgets.play(4, seed=11)
    assert do(act(start, "fold"), "undo").hand == start.hand
    other = do(start, "new", now=5)
    assert other.hand != start.hand
    assert do(other, "repeat", seed="11").hand == start.hand
    typed = do(start, "edit", seed="55")
    assert "The hand on the table is seed 11" in text(typed)
    assert act(typed, "fold").typed("seed") == do(typed, "edit", seats="5").typed("seed") == "11"


def test_dealing_a_seed_keeps_the_finished_hand_in_the_score():
    won = called_down(widgets.play(4, seed=11))  # +41
    folded = do(act(do(do(won, "repeat", seed="11"), "skip"), "fold"), "skip")  # and an ante
    assert "After 2 hands: +40" in text(folded)


def test_the_reader_is_called_you_all_through_play():
    for widget in (called_down(widgets.play(4, 11)), do(act(widgets.play(4, 11), "fold"), "skip")):
        shown = plain_text(re.sub("</?(details|summary)[^>]*>", " ", widget.html()))
        assert "Third street: " in shown and "You put in" in shown
        assert not re.search(r"Hero|\b[Yy]ou(?:'s| (?:has|is|wins|gets|makes|calls|folds))", shown)


def test_seventh_street_does_not_claim_that_the_lead_is_the_same():
    widget = called_down(widgets.play(5, "2-247"))
    leaders = {beat.street: beat.hand.leader for beat in widget.beats if not beat.is_action}
    assert leaders[6] != leaders[7]
    said, _ = told(replace(widget, beat=0))
    assert any("Seventh street" in line for line in said) and "hasn't changed" not in str(said)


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


def test_opponents_do_not_see_the_readers_down_cards():
    def log(seed, down):
        cards = {"Hero": f"{down} Ks", "A": "3c 4c 2c", "B": "9d 9h Td"}
        hand = s8.deal(dict.fromkeys(cards, 99), STAKES, cards)
        return [state.log for state in opponents.play_until(hand, "Hero", Seed(1 + seed % 2, seed))]

    assert all(log(seed, "Kc Kd") == log(seed, "7s 2h") for seed in range(30))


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
    assert "Reading hand 40 of 180" in text(widget)
    assert "Loading was stopped" in text(do(widget, "stop"))
    assert "120 Stud/8 hands loaded. Skipped 60 hands of other games" in text(run_ticks(widget))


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
    assert "Flush 7-4-3-2-A" in text(widget) and "ncontested" not in text(widget)
    assert widget.hands[0][1].endswith("showdown")
    labels = [label for _, label in widgets.replay(sample("tournament.txt")).hands]
    assert labels[0].endswith("pot 2") and labels[1].endswith("split pot")
