from collections import Counter
from functools import cache

import pytest

import stud8lib as s8
from stud8lib.coach.mistakes import RULES
from stud8lib.coach.rulings import MISTAKES
from stud8lib.practice.drills import Seed, targets, topics_for
from stud8lib.practice.topics import CURRENT, EDITIONS, TOPICS
from stud8lib.questions.parts import Award, Choice
from stud8lib.questions.written import written
from tests import plain_rules
from tests.support import seats_of, seeds_of

pytestmark = pytest.mark.slow

OAK = s8.House("oak", "Oak Room", odd_chip_high="seat", odd_chip_low="seat")
each_topic = pytest.mark.parametrize("topic", TOPICS)


@cache
def dealt(topic):
    """Dealt once, for all the tests that look at many."""
    return [s8.drill(topic, seed) for seed in seeds_of(topic, 150)]


def test_every_mistake_has_a_drill():
    assert all(map(topics_for, MISTAKES))
    for house in (s8.HOUSES["lesson"], s8.HOUSES["tda"], OAK):
        drilled = {one.mistake for topic in TOPICS for one in targets(topic, CURRENT, house)}
        assert all(id in drilled or rule.is_right_in(house) for id, rule in RULES.items())


@each_topic
def test_each_deal_is_legal_and_catches_its_mistake(topic):
    for drill in dealt(topic):
        question, seats = drill.question, seats_of(drill.question)
        cards = [card for seat in seats for card in seat.cards]
        assert len(s8.cards(cards)) == len(cards)  # this refuses a card that is dealt twice
        assert len({seat.name for seat in seats}) == len(seats)
        assert question.mark(question.answer).right
        mistaken = question.answer_with(drill.target)
        assert not question.mark(mistaken).right
        assert written(
            {part: mistaken[part] for part in question.parts_due(mistaken)}
        )  # can be entered
        assert question.hint and question.point and 0 < len(question.steps) <= 10


@pytest.mark.parametrize("topic", ["divide", "quarters", "side-pots", "odd-chips"])
@pytest.mark.parametrize("rules", ["lesson", "roberts", OAK])
def test_a_drill_pays_what_a_second_opinion_pays(topic, rules):
    for seed in seeds_of(topic, 12):
        question = s8.drill(topic, seed, rules).question
        awards = plain_rules.awards(question.showdown)
        assert all(question.answer[Award(n)] == awards[n] for n in question.showdown.hands)


def test_with_no_seed_each_drill_is_fresh_and_can_be_had_again():
    drills = [s8.drill("call", None) for _ in range(5)]
    assert len({drill.seed for drill in drills}) == 5
    assert all(str(drill.seed).startswith(f"{max(EDITIONS)}-") for drill in drills)
    assert all(s8.drill("call", str(drill.seed)) == drill for drill in drills)


@pytest.mark.parametrize("typed", ["2-77", " 2 - 77 ", "2–77"])
def test_a_seed_names_its_edition(typed):
    assert s8.drill("call", typed).seed == Seed(2, 77)
    assert s8.drill("call", typed).question != s8.drill("call", 77).question


@pytest.mark.parametrize(("seed", "message"), [("99-1", "newer edition"), ("-5", "isn't a seed")])
def test_a_seed_that_cannot_be_dealt(seed, message):
    with pytest.raises(s8.Stud8Error, match=message):
        s8.drill("call", seed)


def as_a_guess(question):
    """The answer in terms that carry from deal to deal: positions for names and for cards."""
    return tuple(
        frozenset(part.picks_for(value)) if isinstance(part, Choice) else value
        for part, value in question.answer.items()
    )


@each_topic
def test_no_fixed_guess_does_much_better_than_chance(topic):
    questions = [drill.question for drill in dealt(topic)]
    chance = sum(1 / len(getattr(q.parts[0], "options", range(10))) for q in questions) / len(
        questions
    )
    (_, hits), *_ = Counter(map(as_a_guess, questions)).most_common()
    assert hits / len(questions) < chance + 0.1


@pytest.mark.parametrize("topic", ["divide", "quarters", "side-pots", "odd-chips"])
def test_no_seat_is_the_usual_winner(topic):
    firsts = 0
    for drill in dealt(topic):
        awards = list(drill.question.result.awards.values())
        firsts += awards[0] == max(awards) != awards[1]
    assert 0.15 < firsts / len(dealt(topic)) < 0.5


@each_topic
def test_deals_vary(topic):
    hands = [seats_of(drill.question)[0].cards for drill in dealt(topic)]
    assert len(set(hands)) > 0.8 * len(hands)
    assert len({card for hand in hands for card in hand}) == 52


@cache
def second_edition(topic):
    return [s8.drill(topic, Seed(2, number)) for number in range(400)]


@each_topic
@pytest.mark.parametrize("house", [s8.HOUSES["lesson"], s8.HOUSES["tda"], OAK])
def test_every_topic_has_every_level(topic, house):
    assert {target.level for target in targets(topic, max(EDITIONS), house)} == {1, 2, 3}


def test_levels_run_from_two_plain_hands_to_five_with_two_all_ins():
    sizes = {
        (topic, drill.level, len(drill.question.showdown.hands), len(drill.question.result.pots))
        for topic in ("divide", "side-pots")
        for drill in second_edition(topic)
    }
    assert sizes == {
        *(("divide", level, level + 1, 1) for level in (1, 2, 3)),
        *(("side-pots", 1, 3, 2), ("side-pots", 2, 4, 2), ("side-pots", 3, 5, 3)),
    }


def test_most_tied_highs_have_kickers():
    halves = [d.question.result.pots[0].high for d in second_edition("quarters")]
    kinds = Counter(half.shares[0].hand.category.label for half in halves if half.is_tied)
    assert len(kinds) >= 4 and kinds["straight"] < 0.35 * kinds.total()


def test_dead_cards_sometimes_decide_whether_a_low_can_be_made():
    questions = [drill.question for drill in second_edition("can-low")]
    dead = [[card for seat in q.others for card in seat.cards] for q in questions]
    pairs = zip(questions, dead, strict=True)
    assert sum(s8.low_chance(q.hand) > 0 == s8.low_chance(q.hand, seen) for q, seen in pairs) > 30


def test_boards_are_often_tied():
    tied = ["tie for the" in d.question.because for d in second_edition("leader")]
    assert sum(tied) > 40


@pytest.mark.parametrize("highs", [1, 2, 3])
def test_counting_high_cards_does_not_answer_is_low(highs):
    hands = [seats_of(drill.question)[0].cards for drill in second_edition("is-low")]
    guessed = [
        (sum(card.low_rank > 8 for card in hand) < highs) == bool(s8.best_low(hand))
        for hand in hands
    ]
    assert sum(guessed) < 0.62 * len(hands)
