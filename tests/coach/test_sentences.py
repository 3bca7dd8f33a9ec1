"""Sentences that have to fit their subject: none or one of something, or a player called You."""

import re

import pytest

import stud8lib as s8
from stud8lib.coach import story
from stud8lib.questions.awards import DividePot
from stud8lib.questions.dealing import WhoShowsFirst
from stud8lib.questions.turns import WhoIsFirst
from stud8lib.questions.winners import WhoWins
from tests.support import mark, random_play
from tests.widgets.support import text, widgets


@pytest.mark.parametrize(
    ("low", "said"),
    [("5-4-3-2-A", "no low beats it"), ("6-4-3-2-A", "1 low beats it"), ("6-5-3-2-A", "2 lows")],
)
def test_the_lows_that_beat_one_are_counted(low, said):
    assert said in text(widgets.compare_lows(low, "8-7-6-5-4"))


def test_a_hand_with_no_low_card_does_not_have_only_none():
    shown = text(widgets.compare_lows("K-Q-J-10-9", "8-7-6-5-4"))
    assert "No low cards" in shown and "only 0" not in shown


@pytest.mark.parametrize(
    ("picked", "said"),
    [
        ({"The first"}, "Not quite. The first isn't more likely."),
        ({"The first", "The second"}, "Not quite. They aren't equally likely."),
    ],
)
def test_a_wrong_guess_at_the_likelier_low_says_what_is_wrong(picked, said):
    assert str(mark(widgets.ask_likelier("Ac 2d Kh", "Ac 2d 3h").question, picked)) == said


def test_a_pot_that_one_player_takes_is_not_said_to_be_split():
    short = s8.Player("Eli", "Ks Kd Kc Qs Qh 8d 7c", paid=40)
    wheel = s8.Player("Nora", "As 2c 3d 4h 5s 9c Td", paid=60)
    result = s8.settle([short, wheel, s8.Player("Max", paid=60, folded=True)])
    assert "split" not in DividePot(result.showdown).because


def sentences_about(states):
    last, result = states[-1], states[-1].settlement
    questions = [WhoIsFirst(hand) for hand in states[:-1] if hand.opening]
    if result.is_contested:
        questions += [WhoWins(result.showdown), DividePot(result.showdown, "You")]
    if any(action.street == 7 for action in last.log) and all(s.stack for s in last.seats):
        questions += [WhoShowsFirst(last)] * result.is_contested
    yield from map(str, last.log)
    yield from (line for passage in story.ruling(result) for line in passage.lines)
    for question in questions:
        yield from (question.prompt, question.because, *question.working())


def test_a_player_called_you_is_spoken_to():
    hands = (
        random_play(seed, {"Ann": 400, "You": 30 + 9 * seed, "Bob": 400}) for seed in range(40)
    )
    said = {sentence for states in hands for sentence in sentences_about(states)}
    wrong = re.compile(
        r"\b[Yy]ou(?:'s| (?:also )?\w+s\b| \w+ \d+ and is)|[a-z,] You\b|(?:^|\. )you"
    )
    assert not [sentence for sentence in said if wrong.search(sentence)]
    for words in ("You win high", "and are all-in", "your ", "from you", "You have the lowest"):
        assert any(words in sentence for sentence in said), words
