"""What readers have stored must open, unchanged, in every later release.

`cases/format-1.json` is a record of format 1. Never rewrite it: a new format gets a new file.
"""

import hashlib

import pytest

import stud8lib as s8
from stud8lib import widgets
from stud8lib.coach.questions.table import TableQuestion
from stud8lib.practice import links, progress
from stud8lib.practice.drills import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from tests.support import case_named, load, settle_case

STORED = load("format-1")


def substance(drill):
    """A question's deal and answer, without any wording that may be improved."""
    question = drill.question
    if isinstance(question, TableQuestion):
        hand = question.hand
        seats = hand.seats
        setting = [
            hand.stakes.ante,
            hand.stakes.bring_in,
            hand.stakes.small_bet,
            *(a.kind for a in hand.log),
        ]
    else:
        seats, setting = question.showdown.seats, [question.showdown.pot]
    dealt = [f"{seat.name} {seat.cards} {seat.paid} {seat.folded}" for seat in seats]
    return " | ".join(map(str, [drill.target, *setting, *dealt, *question.answer.values()]))


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seed_gives_the_same_question(topic):
    assert substance(s8.drill(topic, 1)) == STORED["seed 1"][topic]
    assert digest(substance(s8.drill(topic, n)) for n in range(200)) == STORED["200 seeds"][topic]


def test_a_seed_gives_the_same_worksheet():
    sheet = plan_worksheet(2026, count=20, versions=2, rules="roberts")
    assert digest(substance(drill) for drill in sheet.drills("B")) == STORED["worksheet"]


def test_a_seed_gives_the_same_deal():
    assert [str(seat.cards) for seat in widgets.play(4, seed=11).hand.seats] == STORED["play"]


def test_links_open():
    disputed = settle_case(case_named("showdowns", "uncalled-and-folded"))
    assert links.read_pot_link(STORED["pot link"]) == disputed.showdown
    assert links.read_question_link("#q=1.side-pots.8") == ("side-pots", 8)


def test_progress_opens():
    attempt = progress.Attempt("call", 5, "forgets-own-wager", 1000, False, ("forgets-own-wager",))
    assert progress.read_store(STORED["storage"]) == ([attempt], 0)
    assert list(STORED["storage"]) == [attempt.key]
    assert progress.read_file(STORED["export"]) == [attempt]
