"""A live dealer's work. The rulings here are read from the three rulebooks."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

import htpy as h
import pytest

import stud8lib as s8
from stud8lib.coach.rulings import RULINGS
from stud8lib.game.hands import high_of
from stud8lib.practice.dealers_hand import jobs_for
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.awards import DividePot
from stud8lib.questions.dealing import GatherBets
from stud8lib.questions.parts import Award
from stud8lib.views.text import plain_text
from tests import plain_rules
from tests.support import STAKES, case_named, mark, seeds_of
from tests.widgets.support import Tab, answer, attempts, tap, text, twice, widgets

FOUR = case_named("betting", "bring-in")
TO_FIFTH = "bring-in call call call check check check check"
OAK = s8.House("oak", "Oak Room", odd_chip_high="seat", odd_chip_low="seat")

# Words of the ruling in each situation, by the WSOP, the TDA and Robert. None where it is silent.
RULED = {
    "announcing": [("any pairs", None, "any pairs"), ("rank and suit", None, None)],
    "check-raise": [("raise stands", None, "raise stands")],
    "words-bind": [("must raise",) * 3, ("has checked", None, "has checked")],
    "string-raise": [("It's a call",) * 3, ("must raise",) * 3],
    "oversized-chip": [("It's a call",) * 3],
    "several-chips": [("It's a call", "It's a call", "must make it 60")],
    "show-order": [("must show first",) * 3],
    "show-all-seven": [("all seven",) * 3, ("without showing", "without showing", None)],
    "cards-speak": [("wins high",) * 3],
    "speak-up": [("Stop",) * 3],
    "misdeal": [("Misdeal",) * 3] * 3,
    "late-misdeal": [("Too late",) * 3, ("Misdeal", None, "Misdeal")],
    "duplicate-card": [("is void",) * 3],
    "exposed-down-card": [("door card",) * 3, ("Misdeal", None, None), (None, None, "is dead")],
    "wrong-bring-in": [("takes it back", None, "takes it back"), ("stands", None, "stands")],
    "absent-player": [("live", "dead, and the ante stays", "live"), ("and the bring-in",) * 3],
    "picked-up-cards": [("has folded",) * 3, ("live", None, "live")],
    "fold-to-no-bet": [("stays folded", None, "stays folded")],
    "out-of-turn": [("held to", "held to", None), ("may fold, call or raise",) * 3],
    "short-bet": [("make it up",) * 3, ("must call", None, "must call")],
    "early-card": [("no new burn", "no new burn", "one more for each")],
    "last-card-up": [("all-in", "replaced", "all-in"), ("Everyone", "replaced", "all-in")],
    "pot-order": [],
}


def played(actions, rules="lesson", **stacks):
    hand = s8.deal(FOUR["stacks"] | stacks, STAKES, FOUR["cards"], rules, seed=1)
    return hand.act(*f"{TO_FIFTH} {actions}".split())


def named(verdict):
    return [mistake.id for mistake in verdict.mistakes]


@pytest.mark.parametrize("ruling", RULINGS)
def test_each_ruling_is_its_rulebooks_and_a_silent_book_is_never_cited(ruling):
    assert len(RULED[ruling]) == len(RULINGS[ruling].situations)
    for number, rulings in enumerate(RULED[ruling], 1):
        for book, words in zip(("wsop", "tda", "roberts"), rulings, strict=True):
            question = widgets.ask_ruling(ruling, number, rules=book).question
            assert (question.book == book) == bool(words)
            assert (words or "") in question.right
            rights = [mark(question, option).right for option in question.options]
            says_both = (ruling, number, question.book) == ("absent-player", 1, "wsop")
            assert sorted(rights) == [False, says_both, True]


def test_an_empty_seat_may_be_ruled_by_either_of_the_wsops_two_rules():
    widget = widgets.ask_ruling("absent-player")
    for option in ("The hand is live", "The hand is dead, and the ante stays in"):
        shown = text(answer(widget, [option]))
        assert "both count" in shown and "✗" not in shown and shown.count("[✓") == 2
    wrong = ["The hand is dead, and the ante goes back"]
    missed = answer(widget, wrong)
    assert "✗" in text(missed) and "→" not in text(missed)
    assert text(answer(tap(missed, "Try again"), wrong)).count("[→") == 2
    (part,) = widget.question.parts
    assert part.brief(widget.question.right).count("Box") == 2  # in a key's marking grid


def asked(ruling, situation=1):
    """The question, and each player's cards, for many seeds."""
    for seed in range(40):
        question = widgets.ask_ruling(ruling, situation, seed).question
        yield question, {seat.name: seat.cards for seat in question.hand.seats}


def test_the_pot_is_pushed_in_halves_only_if_there_is_a_low_and_to_the_second_best_hand():
    for question, hands in asked("speak-up"):
        has_low = any(len({c.low_rank for c in h if c.low_rank <= 8}) > 4 for h in hands.values())
        assert ("half" in question.text) == has_low
        second, best = sorted(map(s8.best_high, hands.values()))[-2:]
        told = re.findall("|".join(hands), question.text)
        assert [s8.best_high(hands[name]) for name in told] == [second, best]


@pytest.mark.parametrize("situation", [1, 2])
def test_the_wrong_bring_in_is_the_second_lowest_card(situation):
    for question, hands in asked("wrong-bring-in", situation):
        lowest, second, *_ = sorted(hands, key=lambda name: hands[name][2])
        wrong, following = re.findall("|".join(hands), question.text)
        assert wrong == second and hands[lowest][2].label in question.text
        assert list(hands).index(following) == (list(hands).index(wrong) + 1) % 4


def test_a_player_who_claims_the_best_high_is_not_beaten_by_a_board():
    for question, hands in asked("show-all-seven"):
        shown = s8.best_high(hands[question.text.split()[0]][:6])
        assert all(shown >= high_of(board) for board in question.hand.boards.values())


def test_two_chips_of_25_face_a_bet_of_30():
    assert {question.hand.log[-1].chips for question, _ in asked("several-chips")} == {30}


def test_a_duplicate_card_is_on_the_felt_twice():
    widget = widgets.ask_ruling("duplicate-card")
    hand = widget.question.hand
    felt = plain_text(str(h.div[replace(widget.question, text="").picture()]))
    assert felt.count(hand.boards[hand.leader][0].label) == 2


@pytest.mark.parametrize("topic", ["procedure", "rulings"])
@pytest.mark.parametrize(
    ("edition", "house"), [(3, "lesson"), (4, "lesson"), (4, "tda"), (4, "roberts")]
)
def test_the_length_of_an_option_does_not_give_the_answer_away(topic, edition, house):
    questions = [s8.drill(topic, f"{edition}-{n}", house).question for n in range(200)]
    for choose in (min, median_low, max):
        hits = 0
        for question in questions:
            length = choose(map(len, question.options))
            guesses = [option for option in question.options if len(option) == length]
            hits += guesses.count(question.right) / len(guesses)
        assert hits / len(questions) < 0.45


@pytest.mark.parametrize("topic", ["procedure", "rulings"])
@pytest.mark.parametrize("house", ["lesson", "tda", "roberts"])
def test_a_paper_of_ten_does_not_repeat_a_situation(topic, house):
    for number in range(8):
        questions = plan_worksheet(f"4-{number}", topic, 10, rules=house).questions("A")
        stories = {re.sub(r"[A-Z]\w+|\d+", "", one.text)[:60] for one in questions}
        assert len(stories) == 10


def test_a_miss_under_another_rulebook_is_told_that_books_answer_and_source():
    widget = widgets.ask_ruling("last-card-up", rules="tda")
    shown = text(twice(widget, ["Everyone gets theirs face up"]))
    assert "That card is replaced. See" in shown and "10-B of the TDA's rules" in shown
    assert "right by" not in shown


def test_an_answer_that_another_rulebook_gives_is_credited_to_it():
    widget = widgets.ask_ruling("last-card-up", rules="tda")
    shown = text(answer(widget, ["The rest go down, and that player may declare all-in"]))
    assert "right by the WSOP's rules and Robert's Rules, but not by the TDA's rules" in shown


@pytest.mark.parametrize(
    ("actions", "stacks", "into"),
    [
        ("bet call call call", {"Max": 16}, [48, 24]),
        ("bet call call raise call fold", {"Max": 16}, [48, 64]),
        ("bet call call call", {"Max": 16, "Tessa": 9}, [20, 21, 16]),
        ("bet call call fold", {"Max": 16, "Tessa": 9}, [15, 14]),  # Eli gets 8 back
    ],
)
def test_gathering_the_bets(actions, stacks, into):
    question = widgets.ask_gather(played(actions, **stacks)).question
    assert list(question.answer.values()) == into


def test_mistakes_in_gathering_are_named():
    question = widgets.ask_gather(played("bet call call raise call fold", Max=16)).question
    assert named(mark(question, 112, 0)) == ["one-pot-for-every-bet"]
    assert named(mark(question, 36, 56)) == ["folded-bets-left-out"]
    assert named(mark(question, 47, 65)) == []


def gathered_chip_by_chip(hand):
    """Each chip of the last round goes into the pot that its place in its owner's total decides."""
    street, pots = hand.log[-1].street, Counter()
    tops = sorted({seat.paid for seat in hand.seats if not seat.folded and not seat.stack})
    matched = sorted(seat.paid for seat in hand.seats)[-2]
    for seat in hand.seats:
        bet = sum(a.chips for a in hand.log if (a.player, a.street) == (seat.name, street))
        for chip in range(seat.paid - bet + 1, min(seat.paid, matched) + 1):
            pots[sum(chip > top for top in tops)] += 1
    return [pots[index] for index in sorted(pots)]


def test_gathering_agrees_with_a_second_opinion():
    questions = [s8.drill("gather", seed).question for seed in seeds_of("gather", 150)]
    dealt = (job.question for n in range(60) for job in jobs_for(6, s8.HOUSES["lesson"], 1, n))
    for question in (*questions, *(one for one in dealt if isinstance(one, GatherBets))):
        assert list(question.answer.values()) == gathered_chip_by_chip(question.hand)


@pytest.mark.parametrize(
    ("sixth", "seventh", "first"),
    [
        ("check check check check", "check check check check", "Eli"),
        ("check bet call call call", "check check check check", "Eli"),
        ("check check check check", "check check bet call call call", "Max"),
        ("check check check check", "bet raise call call call", "Tessa"),
    ],
)
def test_who_shows_first(sixth, seventh, first):
    hand = played(f"check check check check {sixth} {seventh}")
    assert mark(widgets.ask_shows_first(hand).question, first).right


def test_under_the_tda_nobody_is_first_to_show_after_an_all_in():
    actions = "bet call call call check check check bet call call"
    assert mark(widgets.ask_shows_first(played(actions, Max=16)).question, "Eli").right
    with pytest.raises(s8.Stud8Error):
        widgets.ask_shows_first(played(actions, "tda", Max=16))


@pytest.mark.parametrize("house", [*s8.HOUSES.values(), OAK], ids=lambda house: house.id)
def test_pushing_pot_by_pot_pays_what_a_second_opinion_pays(house):
    for seed in range(40):
        jobs = jobs_for(3 + seed % 6, house, 1, seed)
        result, pushed = jobs[-1].hand.settlement, Counter()
        pushes = [job for job in jobs if isinstance(job.question, DividePot)]
        for job in pushes:
            pushed.update({n: job.question.answer[Award(n)] for n in job.question.showdown.hands})
        assert pushed == Counter(plain_rules.awards(result.showdown))
        sizes = [len(job.question.showdown.hands) for job in pushes]
        assert all(outer < inner for outer, inner in pairwise(sizes))


def test_all_ins_quarters_and_odd_chips_come_up_often():
    results = [jobs_for(5, s8.HOUSES["lesson"], 1, n)[-1].hand.settlement for n in range(100)]
    halves = [[half for pot in one.pots for half in pot.halves] for one in results]
    assert sum(len(one.pots) > 1 for one in results) > 50
    assert sum(any(half.is_tied for half in some) for some in halves) > 25
    assert sum(any(pot.amount % 2 for pot in one.pots) for one in results) > 25


def test_a_hand_ends_in_a_scorecard_of_first_tries_and_its_misses_reach_the_review():
    tab = Tab(widgets.deal_a_hand(4, seed=3))
    (part,), count = tab.widget.question.parts, len(tab.widget.jobs)
    right = part.picks_for(tab.widget.question.answer[part])[0]
    assert tab.send("next", "0").widget.step == 0 and "You say" not in tab.text
    for pick in ((right + 1) % 4, right):
        tab.send("choose", f"answer0:0 {pick}").send("check")
    assert "✓ Omar brings it in" in tab.text and "brings it in for 3" in tab.text
    widget = tab.reloaded().widget
    for _ in range(count - 1):
        widget = tap(widget, "Continue")
        widget = answer(widget, widget.question.answer)
        assert "You say" in text(widget)
    assert f"{count - 1} of {count} right first time" in text(tap(widget, "Continue"))
    (miss,) = attempts(Tab(widgets.practice()).stored(tab.entries).widget)
    assert (miss.topic, miss.right) == ("bring-in", False)


@pytest.mark.parametrize(
    ("ruling", "situation", "bets", "stray", "mucked"),
    [
        ("early-card", 1, 2, 1, 0),
        ("fold-to-no-bet", 1, 0, 0, 1),
        ("out-of-turn", 1, 1, 0, 0),
        ("out-of-turn", 2, 2, 0, 0),
        ("wrong-bring-in", 1, 1, 0, 0),
        ("wrong-bring-in", 2, 2, 0, 0),
        ("short-bet", 1, 2, 0, 0),
        ("misdeal", 3, 0, 2, 0),
        ("show-all-seven", 2, 0, 0, 3),
    ],
)
def test_a_ruling_shows_its_mishap(ruling, situation, bets, stray, mucked):
    html = widgets.ask_ruling(ruling, situation).html()
    marks = ('"s8-bet"', "out of place", '<div class="s8-muck">')
    assert [html.count(mark) for mark in marks] == [bets, stray, mucked]


def test_a_miss_in_gathering_shows_on_the_felt():
    widget = widgets.ask(s8.drill("gather", "3-1"))
    wrong = [1 + chips for chips in widget.question.answer.values()]
    for shown, amounts in (
        (answer(widget, wrong), wrong),
        (twice(widget, wrong), [n - 1 for n in wrong]),
    ):
        middle = plain_text(shown.html().partition('"s8-middle"')[2].partition("s8-message")[0])
        assert [int(n) for n in re.findall(r": (\d+)", middle)] == amounts
