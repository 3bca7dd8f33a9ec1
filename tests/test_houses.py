"""A house is a value: checked when it is made, and the same wherever it goes."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.game.houses import house_record, recorded_house
from stud8lib.history.loading import read_histories
from stud8lib.hosts.session import read_state, write_state
from stud8lib.practice import links
from stud8lib.practice.drills import Seed
from stud8lib.practice.topics import TOPICS
from stud8lib.questions.parts import Award
from stud8lib.views.interaction import Event
from stud8lib.views.text import plain_text
from stud8lib.widgets.house_choice import house_key
from tests import plain_rules
from tests.support import case_named, houses, load, players_of, random_play
from tests.widgets.support import answer, do, paid, tap, text, widgets

OAK = s8.House("oak", "Oak Room", cap=5, odd_chip_high="seat", odd_chip_low="seat")
WHEELS = {"A": "As 2c 3d 4h 5s 9c Td", "B": "Ah 2h 3c 4d 5c 9d Th"}
TIES = [case for case in load("showdowns") if case["id"].startswith(("odd", "tied", "two-odd"))]


def in_the_page(widget):
    return read_state(write_state(widget))


@pytest.mark.parametrize(
    "rule",
    [
        {"odd_chip_high": "banana"},
        {"odd_chip_high": "lowest-of-seven"},
        {"odd_chip_low": None},
        {"cap": 0},
        {"cap": "5"},
        {"cap": True},
        {"cap_lifted": "always"},
        {"tied_boards": "rank"},
        {"evens_out": "False"},
        {"unconfirmed": "cap"},
        {"unconfirmed": ["rake"]},
        {"title": " "},
        {"id": "a\nb"},
    ],
    ids=str,
)
def test_a_house_is_checked_when_it_is_made(rule):
    with pytest.raises(s8.IllegalInput, match=f"house's {next(iter(rule))} "):
        replace(OAK, **rule)


def test_an_odd_chip_by_seat_goes_to_the_first_winner_clockwise():
    players = players_of(case_named("showdowns", "two-odd-chips"))
    result = s8.settle(players, pot=100, rules=OAK)
    assert result.awards == {"Nora": 17, "Eli": 17, "Tessa": 16, "Max": 50}
    assert "go to Nora and Eli, by seat, clockwise" in plain_text(result._repr_html_())


@pytest.mark.parametrize("make", [widgets.divide, widgets.settle_pot])
def test_a_changed_profile_keeps_its_change_and_says_so(make):
    uneven = replace(s8.HOUSES["lesson"], evens_out=False)
    widget = in_the_page(make(s8.settle(WHEELS, pot=102, rules=uneven)))
    assert "This book (changed)" in text(widget) and paid(widget) == {"A": 52, "B": 50}
    standard = do(widget, "edit", house="lesson")
    assert paid(standard) == {"A": 51, "B": 51}
    assert paid(do(standard, "edit", house=house_key(uneven))) == {"A": 52, "B": 50}


@pytest.mark.parametrize("house", [OAK, replace(OAK, odd_chip_low="highest-of-five")])
def test_a_rule_that_is_right_in_the_house_is_never_drilled_or_blamed(house):
    drills = [
        s8.drill("odd-chips", Seed(edition, n), house) for edition in (1, 2) for n in range(40)
    ]
    assert "odd-chip-by-seat" not in {drill.target for drill in drills}
    players = players_of(case_named("showdowns", "two-odd-chips"))
    for awards in ((17, 17, 16, 50), (16, 17, 17, 50)):
        given = dict(zip(("Nora", "Eli", "Tessa", "Max"), awards, strict=True))
        assert "odd-chip-by-seat" not in [m.id for m in s8.diagnose(players, given, 100, house)]


@settings(max_examples=60)
@given(houses, st.sampled_from(TIES), st.integers(60, 71))
def test_every_widget_and_link_pays_what_settle_pays(house, case, pot):
    result = s8.settle(players_of(case), pot=pot, rules=house)
    awards = plain_rules.awards(result.showdown)
    assert result.awards == awards
    linked = do(widgets.settle_pot(), "link", links.pot_link(result.showdown))
    for widget in (widgets.divide(result), widgets.settle_pot(result), linked):
        shown = in_the_page(widget).result
        assert (shown.showdown.house, shown.awards) == (house, awards)
    for widget in (widgets.ask_awards(result), tap(widgets.exercise(result), "Chips")):
        assert answer(in_the_page(widget), awards).reply.verdict.right
    told = do(in_the_page(widgets.reveal(result)), "turn", 99)
    assert paid(told) == {name: chips for name, chips in awards.items() if chips}


@pytest.mark.slow
@settings(max_examples=25)
@given(houses, st.integers(0, 10**6))
def test_every_drill_and_sheet_follows_the_house(house, number):
    for topic in TOPICS:
        drill = s8.drill(topic, Seed(3, number), house)
        link = links.question_link(topic, drill.seed, house)
        assert do(widgets.practice(), "link", link).question == drill.question
    assert do(in_the_page(widgets.practice(house)), "next", topic="call").question.house == house
    maker = do(
        in_the_page(widgets.worksheets(number, house)), "edit", topics="odd-chips", count="3"
    )
    key = plain_text(
        maker.update(Event("save", "key.html")).update(Event("tick")).effects["download"]["text"]
    )
    assert f"House: {house.name}" in key
    for drill in maker.sheet.drills("A"):
        showdown = drill.question.showdown
        awards = plain_rules.awards(replace(showdown, house=house))
        assert all(drill.question.answer[Award(name)] == awards[name] for name in showdown.hands)
        assert "\n".join(f"{name} {awards[name]}" for name in showdown.hands) in key


@settings(max_examples=60)
@given(houses, st.integers(0, 10**6), st.lists(st.integers(1, 200), min_size=2, max_size=7))
def test_play_and_phh_follow_the_house(house, seed, chips):
    assert do(in_the_page(widgets.play(rules=house)), "new").hand.house == house
    played = random_play(seed, dict(zip("ABCDEFG", chips, strict=False)), house)[-1]
    (read,) = read_histories(s8.to_phh(played)).hands
    assert (read.settlement.showdown.house, read.settlement.pots) == (house, played.settlement.pots)


@pytest.mark.parametrize(
    ("profile", "book"), [("tda", "tda"), ("roberts", "roberts"), ("lesson", "wsop")]
)
def test_a_profile_saved_as_your_own_keeps_its_rulebook(profile, book):
    saved = do(do(widgets.my_house(), "edit", house=profile), "save").value
    reopened = recorded_house(house_record(saved))
    assert (reopened.id, reopened.rulebook) == ("own", book)
    assert widgets.ask_ruling("several-chips", rules=reopened).question.book == book


@pytest.mark.parametrize(
    ("record", "book"),
    [
        ({"version": 1, "id": "own", "title": "Mine", "cap": 5}, "wsop"),
        ({"version": 1, "id": "tda", "title": "Mine", "cap": 5}, "tda"),
        ({"version": 2, "id": "own", "title": "Mine", "cap": 5, "rulebook": "roberts"}, "roberts"),
    ],
)
def test_each_version_of_a_house_record_reads_and_is_written_back_the_same(record, book):
    house = recorded_house(record)
    assert (house.cap, house.rulebook, house_record(house)) == (5, book, record)


@pytest.mark.parametrize(
    ("rule", "typed", "value", "words"),
    [
        *[("cap", str(bets), bets, str(bets)) for bets in (3, 4, 5, 6)],
        ("cap", "None", None, "No cap"),
        ("spare_cards", "0", 0, "One for each player"),
        ("spare_cards", "1", 1, "One for each player, and 1 more"),
    ],
)
def test_a_choice_in_the_form_gives_the_house_that_it_says(rule, typed, value, words):
    form = widgets.my_house().update(Event("edit", fields={rule: typed}))
    assert f'<option value="{typed}" selected>{words}</option>' in form.html()
    assert getattr(do(form, "save").value, rule) == value
