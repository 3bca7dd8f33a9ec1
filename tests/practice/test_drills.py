from collections import Counter

import pytest

import stud8lib as s8
from stud8lib.coach.mistakes import TITLES
from stud8lib.coach.questions.table import TableQuestion
from stud8lib.practice.drills import TOPICS, topics_for

SEEDS = range(200)
each_topic = pytest.mark.parametrize("topic", TOPICS)


def seats_of(question):
    return (question.hand if isinstance(question, TableQuestion) else question.showdown).seats


def test_every_mistake_has_a_drill():
    assert len(TITLES) == 41
    assert all(map(topics_for, TITLES))


@each_topic
def test_each_deal_is_legal_and_catches_its_mistake(topic):
    for seed in SEEDS:
        drill = s8.drill(topic, seed)
        question, seats = drill.question, seats_of(drill.question)
        dealt = [card for seat in seats for card in seat.cards]
        assert len(s8.cards(dealt)) == len(dealt)  # this refuses a card that is dealt twice
        assert len({seat.name for seat in seats}) == len(seats)
        assert question.mark(question.answer).right
        verdict = question.mark(question.solve(question.reader(drill.target)))
        assert not verdict.right
        assert drill.target in [mistake.id for mistake in verdict.mistakes]
        assert question.hints() and question.working()


@pytest.mark.parametrize("topic", ["divide", "quarters", "side-pots", "odd-chips"])
@pytest.mark.parametrize("rules", ["lesson", "roberts"])
def test_a_drill_pays_what_settle_pays(topic, rules):
    for seed in range(40):
        question = s8.drill(topic, seed, rules).question
        pot = question.showdown.pot
        players = [
            s8.Player(seat.name, seat.cards, None if pot else seat.paid, seat.folded)
            for seat in question.showdown.seats
        ]
        awards = s8.settle(players, pot, rules).awards
        assert all(question.answer[f"award:{n}"] == str(awards[n]) for n in question.showdown.hands)


def as_a_guess(question):
    """The answer in terms that carry from deal to deal: positions for names and for cards."""
    guess = []
    for part in question.parts:
        choices = [*part.options, *map(str, part.cards)]
        answer = question.answer[part.key].splitlines()
        guess.append(tuple(sorted(map(choices.index, answer)) if choices else answer))
    return tuple(guess)


@each_topic
def test_no_fixed_guess_does_much_better_than_chance(topic):
    questions = [s8.drill(topic, seed).question for seed in SEEDS]
    chance = sum(1 / (len(q.parts[0].options) or 10) for q in questions) / len(questions)
    (_, hits), *_ = Counter(map(as_a_guess, questions)).most_common()
    assert hits / len(questions) < chance + 0.1


@pytest.mark.parametrize("topic", ["divide", "quarters", "side-pots", "odd-chips"])
def test_no_seat_is_the_usual_winner(topic):
    firsts = 0
    for seed in SEEDS:
        awards = list(s8.drill(topic, seed).question.dealer.result.awards.values())
        firsts += awards[0] == max(awards) != awards[1]
    assert 0.15 < firsts / len(SEEDS) < 0.5


@each_topic
def test_deals_vary(topic):
    hands = [seats_of(s8.drill(topic, seed).question)[0].cards for seed in SEEDS]
    assert len(set(hands)) > 0.8 * len(hands)
    assert len({card for hand in hands for card in hand}) == 52
