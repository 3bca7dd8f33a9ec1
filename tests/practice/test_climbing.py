"""What Practice asks next of a reader who is always right, always wrong, or in between."""

from itertools import pairwise

from stud8lib.practice.topics import TOPICS
from tests.widgets.support import (
    answer,
    do,
    figures,
    tap,
    text,
    widgets,
)


def practised(outcomes, **form):
    """Each question as it is first shown, to a reader who is right or wrong in this order."""
    widget, shown = widgets.practice().filled(form), []
    for number, is_right in enumerate(outcomes):
        widget = do(widget, "next", now=1000 * number)
        widget = do(widget, "next", now=1000 * number) if widget.is_resting else widget
        shown.append(widget)
        widget = answer(widget, widget.question.answer) if is_right else do(widget, "tell", "open")
    return shown


def test_it_starts_easy_and_rises_through_every_topic():
    shown = practised([True] * 110)
    assert shown[0].topic in ("is-low", "bring-in")
    assert {one.drill.level for one in shown[:5]} == {1}
    assert all(one.drill.level > 1 for one in shown[15:])
    assert {one.topic for one in shown} == set(TOPICS)
    assert {one.drill.level for one in shown[-10:]} == {3}


def test_one_topic_rises_after_two_rights_and_falls_after_two_misses():
    shown = practised([True] * 4 + [False] * 2 + [True], topic="divide")
    assert [one.drill.level for one in shown] == [1, 1, 2, 2, 3, 3, 2]


def test_two_misses_bring_the_skill_beneath():
    widget = widgets.practice().filled({"topic": "quarters"})
    for now in (1, 2):
        widget = do(do(widget, "next", now=now), "tell", "open")
    easier = do(widget, "edit", topic="")
    assert (easier.topic, easier.drill.level) == ("divide", 1)


def test_a_reader_who_misses_everything_still_meets_new_topics_and_half_are_not_reviews():
    shown = practised([False] * 60)
    assert len({one.topic for one in shown}) >= 10
    assert any(one.is_review for one in shown)
    assert not any(first.is_review and second.is_review for first, second in pairwise(shown))


def test_a_mixed_question_is_not_labelled_until_it_is_tried():
    for widget in practised([True] * 30):
        label = f"{TOPICS[widget.topic].title} · "
        assert label not in text(widget) and not widget.link
        tried = do(widget, "tell", "open")
        assert label in text(tried) and widget.topic in tried.link


def test_progress_is_shown_by_mistake():
    widget = do(widgets.practice(), "link", "#q=1.which-low.1")
    missed = answer(widget, widget.question.answer_with(widget.drill.target))
    assert f"{missed.reply.verdict.mistakes[0].title} | 1 | 0 | Yes" in text(missed)


def test_practice_opens_on_a_question_and_goes_in_rounds_of_ten():
    widget = widgets.practice()
    for number in range(1, 11):
        assert f"{number} of 10" in text(widget)
        right = widget.question.answer
        widget = answer(widget, right) if number > 2 else do(widget, "tell", "open")
        widget = do(widget, "next", now=number)
    assert figures(widget) == [8, 10]
    assert "1 of 10" in text(tap(widget, "Another round"))
