"""What a reader sees after a right answer, a wrong one and a second wrong one."""

import re

import pytest
from bs4 import BeautifulSoup

import stud8lib as s8
from stud8lib.hosts.session import first_view
from stud8lib.practice.topics import TOPICS
from stud8lib.views.interaction import Event
from stud8lib.views.text import plain_text
from tests.support import STAKES, case_named, settle_case
from tests.widgets.support import (
    answer,
    buttons,
    do,
    tap,
    text,
    twice,
    verdicts,
    widgets,
)

each_topic = pytest.mark.parametrize("topic", TOPICS)


def asked(topic):
    """Some questions, each with the wrong answer that it was dealt to catch."""
    for number in range(8):
        widget = widgets.ask(s8.drill(topic, f"4-{number}"))
        wrong = widget.question.answer_with(widget.question.aim)
        yield widget, {part: wrong[part] for part in widget.question.parts_due(wrong)}


def dock(widget):
    html = widget.html().partition("s8-dock")[2].partition("s8-more")[0]
    return [one["name"] for one in buttons(html)]


def missed(widget, wrong):
    widget = answer(widget, wrong)
    return widget if widget.reply.verdict else do(widget, "check")  # chips were left in the middle


@each_topic
def test_a_right_answer_says_what_it_means_and_leads_on(topic):
    for widget, _ in asked(topic):
        assert dock(widget) in (["Show me"], ["Show me", "Answer"])
        right = answer(
            widget,
            {
                p: widget.question.answer[p]
                for p in widget.question.parts_due(widget.question.answer)
            },
        )
        assert f"✓ {widget.question.point}" in text(right) and right.is_finished
        assert dock(right) == ["Show me why", "Continue"]
        assert do(right, "check").html() == do(right, "again").html() == right.html()


@each_topic
def test_a_first_miss_keeps_the_answer_back_unless_only_one_is_left(topic):
    for widget, wrong in asked(topic):
        first = missed(widget, wrong)
        if not widget.question.has_two_answers:
            assert dock(first) == ["Show me", "Try again"] and not first.reply.is_done
            assert not re.search("s8-(missed|decides|add|change|dead)\\b", first.html())
            assert widget.question.point not in text(first).partition("✗ ")[2].split("\n")[1:2]
            first = missed(tap(first, "Try again"), wrong)
        assert dock(first) == ["Show me why", "Continue"]
        assert first.is_finished and "✗" in text(first)


@each_topic
def test_one_door_leads_to_a_hint_and_then_the_answer(topic):
    widget, _ = next(asked(topic))
    hinted = tap(widget, "Show me")
    assert widget.question.hint in text(hinted) and not hinted.is_finished
    assert widget.question.point in text(tap(hinted, "Show me"))
    assert widget.question.working()[-1] in plain_text(first_view(widget))  # with no JavaScript


def test_one_tap_answers_a_question_with_one_right_option():
    lows = {"Nora": "Ac 2s 4h 6c 8d Qs Kh", "Eli": "Ah 2d 4s 6d 8c Kd Qh"}
    assert verdicts(tap(widgets.ask_best_low(lows), "It's a tie")) == ["s8-right"]
    assert verdicts(tap(widgets.ask_low(lows["Nora"]), "Yes")) == ["s8-right"]


def test_a_guess_is_not_told_that_it_used_the_rules_of_razz():
    doors = {"Ida": "2c 3c Kc", "Max": "4d 5d 2h", "June": "6s 7s 9d"}
    hand = s8.deal(dict.fromkeys(doors, 500), STAKES, doors)
    shown = text(tap(widgets.ask_first(hand), "Ida"))
    assert "Ida's K♣ isn't the lowest card" in shown and "Likely cause: " in shown
    assert "Razz" not in shown


def test_what_each_player_put_in_stays_when_the_chips_are_corrected():
    widget = twice(
        widgets.ask_awards(settle_case(case_named("showdowns", "exercise-6"))), [125, 125, 0]
    )
    assert "Nora put in 50" in text(widget) and "Eli put in 100" in text(widget)


def test_a_pick_that_was_crossed_out_does_not_come_back_with_the_next_tap():
    hands = {
        "Nora": "As 2c 3d 4h 7s 9c Td",
        "Eli": "Ks Kd Kc Qs Jh 8d 7c",
        "Tessa": "Ah 2h 5c 6d 8h Jd Qc",
    }
    missed = tap(widgets.ask_winners(s8.settle(hands, pot=120)), "Hi: Eli", "Lo: Tessa", "Answer")
    for taps in (["Lo: Nora"], ["Lo: Tessa", "Lo: Nora"], ["Try again", "Lo: Nora"]):
        assert tap(missed, *taps, "Answer").reply.verdict.right


def test_a_step_that_was_missed_twice_has_a_cross_and_reopens_on_its_correction():
    winners = tap(widgets.exercise(settle_case(case_named("showdowns", "exercise-4"))), "Winners")
    missed = twice(winners, [{"Nora"}, {"Nora", "Eli"}])
    moved_on = tap(missed, "Continue")
    assert "[✗ Winners]" in text(moved_on) and "✓ Winners" not in text(moved_on)
    assert text(tap(moved_on, "✗ Winners")) == text(missed)
    shown = tap(winners, "Show me", "Show me the answer", "Chips")
    assert "Tessa wins high" in text(tap(shown, "• Winners")) and "✓ Winners" not in text(shown)


def test_an_exercise_says_whose_cards_it_is_asking_about():
    first = widgets.exercise(settle_case(case_named("showdowns", "exercise-4")))
    assert "Pick Nora's best five" in text(first)
    assert "Pick Eli's best five" in text(tap(first, "Read Eli"))


def test_swapping_the_two_halves_gets_a_remark():
    hands = {"Nora": "As 2c 3d 4h 7s 9c Td", "Eli": "Ks Kd Kc Qs Jh 8d 7c"}
    halved = tap(widgets.ask_awards(s8.settle(hands, pot=120)), "Split in 2")
    swapped = tap(halved, "Push to Nora", "Push to Eli", "Answer")
    assert swapped.reply.verdict.right and "the High pile wasn't Nora's" in text(swapped)
    assert "wasn't" not in text(tap(halved, "Push to Eli", "Push to Nora", "Answer"))


def test_a_corrected_number_is_marked_by_the_button_that_still_says_try_again():
    hand = s8.deal({"A": 500, "B": 500}, STAKES, seed=1).act("bring-in", "complete")
    missed = answer(widgets.ask_amount(hand), [10])
    assert verdicts(missed.update(Event("again", fields={"answer:0": "7"}))) == ["s8-right"]
    assert not verdicts(do(do(missed, "again"), "again"))


def test_a_wrong_answer_counts_towards_finishing_a_chapter():
    hands = {"Nora": "As 2c 3d 4h 7s 9c Td", "Eli": "Ks Kd Kc Qs Jh 8d 7c"}
    asked = widgets.ask_awards(s8.settle(hands, pot=120))
    missed = answer(asked, [120, 0])
    assert not asked.is_finished and missed.is_finished and not missed.reply.is_over


@pytest.mark.parametrize(
    ("cards", "pot", "pick", "said"),
    [
        ("2c 3d 6h 7s Kc Qd", 100, "No,", "forgotten the chips already in the pot"),
        ("2c 3d 6h 7s Kc Qd", 50, "Yes,", "counted the whole pot"),
        ("Ac 4d 7h Ks Qd", 50, "Yes,", "overrated your chances"),
    ],
)
def test_a_wrong_price_says_what_was_probably_forgotten(cards, pot, pick, said):
    asked = widgets.ask_price(cards, {"Eli": "Js Jd Jc 9h Th Kd"}, pot=pot, call=20)
    assert said in text(tap(asked, pick))


def test_only_a_winner_wears_a_pill():
    hands = {"Nora": "As 2c 3d 4h 7s 9c Td", "Eli": "Ks Kd Kc 8s 6h 5d 4c"}
    hands["Max"] = "8d 7c 6c 3s 2h Qh Qd"
    right = answer(widgets.ask_awards(s8.settle(hands, pot=120)), [60, 60, 0])
    pills = BeautifulSoup(right.html(), "html.parser").select(".s8-about .s8-tag")
    assert [pill.text for pill in pills] == ["7-4-3-2-A", "Three kings"]
