import pytest

import stud8lib as s8
from tests.support import STAKES, case_named, load, settle_case
from tests.widgets.support import (
    answer,
    blamed,
    cards_marked,
    do,
    enter,
    figures,
    in_error,
    paid,
    run_ticks,
    tap,
    text,
    verdicts,
    widgets,
)

ACES = "Ac Ad 2s 4h 6c 8d Qs"


def test_dealing_a_low_deals_a_low():
    hands = {do(widgets.deal(ACES), "deal", "low", now).typed("hand") for now in range(20)}
    assert len(hands) == 20
    assert all(map(s8.best_low, hands))


def test_bad_cards_are_kept_and_explained_beside_the_field():
    widget = do(widgets.deal(ACES), "edit", hand="Ah Kx")
    assert "[Ah Kx]" in text(widget) and '"x"' in text(widget) and in_error(widget) == ["hand"]


def test_tapping_adds_and_removes_cards_but_never_wipes_typing():
    widget = do(widgets.deal(ACES), "slot", "hand 6")
    assert do(widget, "tap", "Kh").typed("hand") == "Ac Ad 2s 4h 6c 8d Kh"
    assert do(widget, "tap", "Kh", hand="Ah K").typed("hand") == "Ah K"


@pytest.mark.parametrize("ace", ["Ac", "Ad"])
def test_every_equally_good_selection_is_right(ace):
    fives = s8.cards("Ac Ad Qs 8d 6c"), s8.cards(f"{ace} 2s 4h 6c 8d")
    assert verdicts(widget := answer(widgets.pick_five(ACES), fives)) == ["s8-right"]
    assert s8.card(ace).name in cards_marked(widget, "low")  # and not the other ace


def test_an_unfinished_answer_is_not_marked():
    widget = do(enter(widgets.pick_five(ACES), [s8.cards("Ac")]), "check")
    assert widget.reply.verdict is None
    assert widget.error[0] == "answer:0" and widget.error[1] in text(widget)


def test_new_cards_clear_the_answer():
    widget = do(enter(widgets.pick_five(ACES), [s8.cards("Ac")]), "deal")
    assert not any(widget.reply.entered)


def test_the_search_plays_to_the_best_hands():
    shown = text(run_ticks(do(widgets.search("Ah 2h 4h 6h 8h 3c 5d"), "play")))
    assert "FlushA♥ 8♥ 6♥ 4♥ 2♥\n5-4-3-2-A5♦ 4♥ 3♣ 2♥ A♥" in shown
    assert "[A ♥ 2 ♥ 4 ♥ 6 ♥ 8 ♥ Flush 8642A, best high]" in shown


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (
            "8-6-4-2-A",
            "8732a",
            "first hand wins. The second hand's 8-7-3-2-A loses at the second card",
        ),
        ("8 4 3 2 A", "7c 6d 5h 4s 2c", "The second hand wins."),
        ("A2345", "5,4,3,2,A,A,K", "the lows tie"),
        ("A-A-2-4-6", "8-7-6-5-4", "The first hand has 4 different low ranks"),
        ("86421", "8 7 6 5 4 10", "8-7-6-5-4 loses at the second"),
    ],
)
def test_comparing_lows(first, second, verdict):
    assert verdict in text(widgets.compare_lows(first, second))


def test_dividing_follows_the_pot_and_the_house():
    widget = widgets.divide(settle_case(case_named("showdowns", "exercise-4")))
    assert paid(do(widget, "edit", pot="102")) == {"Nora": 26, "Eli": 25, "Tessa": 51}
    assert paid(do(widget, "edit", pot="102", house="roberts"))["Eli"] == 26
    assert paid(tap(widget, "One chip more"))["Tessa"] == 121
    assert in_error(do(widget, "edit", pot="-3")) == ["pot"]
    assert "s8-problem" in do(widget, "edit", pot="").html()


@pytest.mark.parametrize("case", load("showdowns")[:6], ids=lambda case: case["id"])
def test_each_exercise_accepts_its_known_answer(case):
    widget = widgets.exercise(settle_case(case))
    for step, name in enumerate(case["high"]):
        fives = [s8.cards(case[side][name] or "") for side in ("high", "low")]
        widget = answer(do(widget, "step", step), fives)
        assert widget.reply.verdict.right
    assert "[✓ Cards] [Winners] [Chips]" in text(widget)
    assert answer(tap(widget, "Chips"), case["awards"]).reply.verdict.right


def test_an_exercise_marks_the_cards_and_names_a_mistake():
    widget = widgets.exercise(settle_case(case_named("showdowns", "exercise-1")))
    wheel = s8.cards("Ah 2h 3c 4h 5d")
    assert blamed(answer(widget, [wheel, wheel])) == "first-good-high"
    widget = tap(widgets.exercise(settle_case(case_named("showdowns", "exercise-4"))), "Chips")
    assert blamed(answer(widget, [80, 80, 80])) == "winners-share-equally"


def test_the_walkthrough_asks_before_it_tells():
    case = case_named("betting", "owes-seven")
    hand = s8.deal(case["stacks"], STAKES, case["cards"], seed=1)
    widget = widgets.walkthrough(hand, "bring-in complete call call call bet")
    answers = [list(question.answer.values()) for question in widget.questions]
    assert answers == [["Tessa"], [10], [7], ["Nora"], [10]]
    assert widget.question.point not in text(widget)
    assert widget.question.point in text(tap(widget, "Tessa"))
    for given in answers[:-1]:
        widget = tap(
            do(widget, "tell", "open") if given != [7] else answer(widget, given), "Continue"
        )
    assert "2 of 5" in text(answer(widget, [10]))


def test_the_tracker_keeps_folded_cards_dead():
    cards = {"A": "Ac 2d 3h 4s", "B": "Kc Kd 5c", "C": "Qc Qd 6c 7c"}
    hand = s8.deal(dict.fromkeys(cards, 99), STAKES, cards, seed=1)
    shown = tap(widgets.track(hand, "bring-in fold call", "A"), "Deal on")
    assert cards_marked(shown, "crossed") == ["five of clubs", "six of clubs", "seven of clubs"]
    assert figures(shown, "call")[:2] == [13, 45]


def test_sampled_odds_sharpen_and_can_be_stopped():
    widget = widgets.odds(["Ks Kd Qc 9h Jd 4s", "Ac 2c 3d 5h 9c Td"])
    assert "73.4%" in text(widget) and (widget.value.exact, widget.value.deals) == (True, 1560)
    started = do(do(widget, "edit", cards_0="?? ?? Ks"), "tick")
    assert "200 deals" in text(started) and "400 deals" in text(do(started, "tick"))
    assert "400 deals" not in text(do(do(started, "stop"), "tick"))


def test_reading_an_exercises_hands_out_of_order_skips_nothing_that_is_due():
    widget = tap(widgets.exercise(settle_case(case_named("showdowns", "exercise-4"))), "Read Eli")
    seen = []
    for _ in range(4):
        seen.append(widget.step)
        widget = answer(widget, widget.question.answer)
        widget = widget if widget.is_finished else tap(widget, "Continue")
    assert seen == [1, 0, 3, 4]


def test_odds_are_bars_that_change_when_a_card_is_tapped():
    widget = widgets.odds(["Ks Kd Qc 9h Jd 4s 4h", "Ac 2c 3d 5h 9c Td 7s"])
    assert text(widget).count("50% of the pot") == 2
    swapped = run_ticks(do(tap(widget, "seven of spades"), "tap", "Qs"))
    assert swapped.value.chances("scoop") == (1, 0) and "100.0%" in text(swapped)
