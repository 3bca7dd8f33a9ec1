"""Every kind of practice can be dealt under every house, and no search goes on for ever."""

import json
from dataclasses import replace
from itertools import product

import pytest

import stud8lib as s8
from stud8lib.coach.rulings import RULINGS
from stud8lib.game.houses import ODD_CHIP_RULES, OPTIONS
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.practice.drills import Seed, drill, seeds_for, targets
from stud8lib.practice.papers import Paper
from stud8lib.practice.progress import Attempt
from stud8lib.practice.review import History, next_question
from stud8lib.practice.topics import CURRENT, EDITIONS, TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.views.interaction import Event
from tests.widgets.support import Tab, widgets

pytestmark = pytest.mark.slow

NO_RAISES = s8.House("x", "X", cap=1)

CHOICES = {rule: list(one.choices) for rule, one in OPTIONS.items() if rule != "cap"}


def some_house(cap, cap_lifted):
    luck = Luck("house", cap, cap_lifted)
    rules = {rule: luck.pick(choices) for rule, choices in CHOICES.items()}
    name = luck.pick(["x", "tda", "roberts"])
    return s8.House(name, "X", cap, **rules | {"cap_lifted": cap_lifted})


def assert_each_target_is_dealt(topic, edition, house):
    for mistake, level in {(one.mistake, one.level) for one in targets(topic, edition, house)}:
        seed = next(seeds_for(topic, 0, house, mistake, level, edition))
        assert drill(topic, seed, house).question.aim == mistake


@pytest.mark.parametrize("cap", [1, 2, 3, 100, None])
@pytest.mark.parametrize("cap_lifted", CHOICES["cap_lifted"])
def test_everything_is_dealt_under_any_house(cap, cap_lifted):
    house = some_house(cap, cap_lifted)
    for topic in TOPICS:
        assert_each_target_is_dealt(topic, CURRENT, house)
        assert {one.level for one in targets(topic, CURRENT, house)} == {1, 2, 3}
    sprint = widgets.sprint(house).update(Event("start"))
    assert len(replace(sprint, levels=(1, 2, 3)).questions) == 3
    for seats in range(3, 9):
        assert widgets.deal_a_hand(seats, seats, house).jobs[-1].hand.settlement


def test_odd_chips_are_dealt_under_every_way_of_giving_them():
    for rules in product(*(CHOICES[rule] for rule in ODD_CHIP_RULES)):
        house = s8.House("x", "X", **dict(zip(ODD_CHIP_RULES, rules, strict=True)))
        for edition in (1, CURRENT):
            assert_each_target_is_dealt("odd-chips", edition, house)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_paper_of_any_edition_is_dealt_where_nobody_may_raise(edition):
    for topic in {"call", "shows-first", "procedure"} & EDITIONS[edition].keys():
        for number in range(30):
            question = drill(topic, Seed(edition, number), NO_RAISES).question
            assert question.catches(question.aim)
    paper = Paper("", plan_worksheet(Seed(edition, 1), count=20, rules=NO_RAISES))
    assert all(paper[index].mark(paper[index].answer).right for index in range(20))


def test_every_ruling_can_be_asked_where_nobody_may_raise():
    for name, ruling in RULINGS.items():
        for number, _ in enumerate(ruling.situations, 1):
            assert widgets.ask_ruling(name, number, rules=NO_RAISES).question.ruling == name


def test_a_review_waits_for_a_house_in_which_it_can_be_dealt():
    mistake = "first-bettor-shows-first"
    history = History([Attempt("shows-first", Seed(0, 1), mistake, 0, False, (mistake,))])
    assert next_question(history, 1, s8.HOUSES["lesson"]).is_review
    assert not next_question(history, 1, NO_RAISES).is_review


def test_a_search_that_cannot_succeed_ends():
    with pytest.raises(s8.Stud8Error, match="No suitable question"):
        keep_trying(lambda: None)
    with pytest.raises(s8.Stud8Error, match="No suitable question"):
        next(seeds_for("is-low", 0, NO_RAISES, level=4))


def test_a_stored_sprint_at_a_level_that_does_not_exist_is_damaged():
    record = json.dumps({"version": 1, "work": {"levels": [4]}})
    assert "damaged" in Tab(widgets.sprint(), record).text
