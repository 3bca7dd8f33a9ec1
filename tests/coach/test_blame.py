"""A mistake is named only where its premise holds, and the likeliest is named first."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

import stud8lib as s8
from stud8lib.game.luck import Luck
from stud8lib.questions.awards import DividePot
from stud8lib.questions.fives import PickFives
from stud8lib.questions.winners import WhoWins
from tests.coach.premises import ABOUT_HIGH_OR_CHIPS, PREMISES, TABLE_PREMISES, Deal, steps_astray
from tests.support import STAKES, case_named, mark, seeds_of, settle_case
from tests.widgets.support import answer, text, widgets

pytestmark = pytest.mark.slow

POT_TOPICS = ["halves", "divide", "quarters", "side-pots", "odd-chips"]
FOUR = case_named("betting", "bring-in")
TO_FIFTH = ["bring-in", *["call"] * 3, *["check"] * 4]


def seeds(topic):
    """A pot is asked in four ways, so it needs fewer deals."""
    return seeds_of(topic, 20 if topic in POT_TOPICS else 40)


def named(verdict):
    return [mistake.id for mistake in verdict.mistakes]


def test_an_odd_chip_to_low_is_not_sharing_equally():
    question = s8.drill("odd-chips", 9).question
    awards = {"June": 0, "Max": 105, "Nora": 103}
    assert named(mark(question, *(awards[part.label] for part in question.parts))) == [
        "odd-chip-to-low"
    ]


def test_an_odd_chip_to_the_wrong_seven_names_nothing_and_shows_the_seven():
    hands = {
        "Ida": "7c 7s 5d 4d 3c 2c Kc",
        "Max": "7h 5c 4c 3d 2d Jc Qd",
        "Tessa": "Th Td Tc 9h 9c Kh Qh",
    }
    verdict = mark(widgets.ask_awards(s8.settle(hands, pot=83)).question, 20, 21, 42)
    assert not verdict.mistakes
    assert "odd chip" in verdict.slips[0] and "Ida's 7♠" in " ".join(verdict.slips)


def test_a_question_about_lows_says_nothing_about_high():
    widget = widgets.ask_best_low({"Ida": "7s 5d 4c 3h 2s 8c Kd", "Max": "7d 5c 4h 3s Ad Qc Qd"})
    first, *_ = mistakes = mark(widget.question, {"Ida"}).mistakes
    assert "at the fifth card, 2 against A" in first.explanation
    assert not any("high" in one.title + one.explanation for one in mistakes)


def test_a_kicker_from_a_third_pair_is_three_pair():
    question = widgets.ask_fives("Jc Jh 8s 8d 4c 4h 6s").question
    first, *_ = mark(question, s8.cards("Jc Jh 8s 8d 4c"), s8.cards("")).mistakes
    assert first.id == "three-pair" and "the six is the kicker" in first.explanation


def test_the_first_companion_catches_the_first_good_high():
    question = DividePot(settle_case(case_named("showdowns", "exercise-1-companion")).showdown)
    assert named(mark(question, 60, 60))[0] == "first-good-high"


def test_of_two_mistakes_as_likely_the_one_that_was_meant_comes_first():
    result = settle_case(case_named("showdowns", "exercise-3-companion"))
    for meant in ("razz-no-qualifier", "counts-cards-not-ranks"):
        assert named(mark(widgets.ask_awards(result, catch=meant).question, 50, 50))[0] == meant


@pytest.mark.parametrize(
    ("stacks", "actions", "action", "chips", "mistake"),
    [
        ({}, ["bring-in"], "complete", 13, "completion-adds-full-bet"),
        ({"Eli": 9}, [*TO_FIFTH, "bet"], "complete", 25, "short-all-in-is-a-bet"),
        ({"Eli": 19}, [*TO_FIFTH, "bet"], "raise", 20, "half-a-bet-is-completed"),
    ],
)
def test_putting_the_wager_up_wrongly(stacks, actions, action, chips, mistake):
    hand = s8.deal(FOUR["stacks"] | stacks, STAKES, FOUR["cards"], seed=1).act(*actions)
    assert named(mark(widgets.ask_amount(hand, action).question, chips))[0] == mistake


@pytest.mark.parametrize(
    ("rules", "given", "mistake"),
    [("lesson", "B", "tied-boards-by-suit"), ("tda", "A", "tied-boards-by-seat")],
)
def test_tied_boards_are_blamed_by_the_house(rules, given, mistake):
    case = case_named("betting", "tied-boards")
    hand = s8.deal(case["stacks"], STAKES, case["cards"], rules, seed=1).act(*case["actions"])
    assert named(mark(widgets.ask_first(hand).question, given)) == [mistake]


def test_missing_a_low_is_not_put_down_to_omaha():
    assert not mark(widgets.ask_low("Kc Qd 2h 3s 4c 5d 7h").question, False).mistakes


def test_a_wrong_rule_that_cannot_be_run_is_no_suspect():
    hands = {"A": "As 2c 3d 4h 5s 9c Td", "B": "Ks Kd Kc Qs Qh 8d 7c"}
    players = [s8.Player(n, hands.get(n, ""), paid=1, folded=n not in hands) for n in "ABCDEF"]
    widget = answer(widgets.ask_awards(s8.settle(players, rake=3)), [3, 0])
    assert "Likely cause: giving a wheel both halves" in text(widget)


def wrong_answers(question, luck):
    """What each wrong rule answers, and answers that no rule made: any winners, or a moved chip."""
    for rule in question.suspects:
        yield question.solve(rule)
    for _ in range(6):
        given = dict(question.answer)
        part = luck.pick(question.parts)
        if hasattr(part, "names"):
            picks = luck.sample(range(len(part.options)), 1)
            given[part] = part.value_of(tuple(picks))
        elif hasattr(part, "hand"):
            given[part] = s8.cards(luck.pick(list(combinations(part.hand, 5))))
        elif isinstance(question, DividePot):
            moved = luck.pick([1, given[part] // 2, given[part]])
            given[part] -= moved
            given[luck.pick(question.parts)] += moved
        yield given


@cache  # a question remembers its own working, so the second sweep needn't do it again
def variations(topic, seed):
    """The drill, and its deal with no aim, asked in each other way and with an odd pot."""
    question = s8.drill(topic, seed).question
    if topic not in POT_TOPICS:
        return [question]
    showdown = question.showdown
    first_hand = dict([next(iter(showdown.hands.items()))])
    odd = replace(showdown, pot=showdown.pot and showdown.pot + 1 + seed.number % 3)
    return [question, WhoWins(showdown), PickFives(first_hand), DividePot(odd)]


@pytest.mark.parametrize("topic", [*POT_TOPICS, "is-low", "which-low", "fives"])
def test_every_mistake_that_is_named_has_its_premise_in_the_deal(topic):
    blamed = Counter()
    for seed in seeds(topic):
        for question in variations(topic, seed):
            deal = Deal(question)
            for given in wrong_answers(question, Luck(topic, seed)):
                for mistake in named(question.mark(given)):
                    assert PREMISES[mistake](deal), (str(seed), mistake)
                    assert "low" not in topic or mistake not in ABOUT_HIGH_OR_CHIPS
                    blamed[mistake] += 1
    assert len(blamed) >= 7


@pytest.mark.parametrize("topic", ["bring-in", "leader", "call"])
@pytest.mark.parametrize("rules", ["lesson", "tda"])
def test_every_mistake_named_at_the_table_has_its_premise(topic, rules):
    blamed = set()
    for seed in seeds(topic):
        question = s8.drill(topic, seed, rules).question
        (part,) = question.parts
        for value in getattr(part, "names", range(0, 130)):
            for mistake in named(mark(question, value)):
                assert TABLE_PREMISES[mistake](question.hand, value), (str(seed), mistake)
                blamed.add(mistake)
    assert len(blamed) >= 3


@pytest.mark.parametrize("topic", [*POT_TOPICS, "is-low", "which-low", "fives"])
def test_one_wrong_rule_is_blamed_first_or_one_that_is_no_less_likely(topic):
    for seed in seeds(topic):
        for question in variations(topic, seed):
            for rule in (rule for rule in question.suspects if question.catches(rule.id)):
                given = question.solve(rule)
                mistakes = named(question.mark(given))
                if rule.id not in mistakes:
                    assert is_excused(rule, question, given), (str(seed), rule.id)
                    continue
                first = next(one for one in question.suspects if one.id == mistakes[0])
                theirs, ours = steps_astray(rule, question), steps_astray(first, question)
                assert ours <= theirs
                assert ours < theirs or rule.id != question.aim or first is rule


def is_excused(rule, question, given):
    """A rule may go unnamed if it fits by chance, or if all that it moved was odd chips."""
    if rule.id == "omaha-two-plus-three":
        return question.aim != rule.id
    net = question.parts[-1]
    if rule.id == "award-is-profit" and given[net] == -question.answer[net]:  # or a missed sign
        return question.aim != rule.id
    slack = 2 * len(question.result.pots)
    return all(abs(given[part] - question.answer[part]) <= slack for part in question.parts)
