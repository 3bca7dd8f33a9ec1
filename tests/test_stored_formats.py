"""What readers have stored must open, unchanged, in every later release.

The files `cases/format-*.json` are records of what releases wrote. Never rewrite one: a new format
gets a new file.
"""

import json
from dataclasses import replace

import pytest

import stud8lib as s8
from stud8lib.history.loading import read_histories
from stud8lib.hosts.desk import name_of
from stud8lib.practice import fingerprints, links, progress
from stud8lib.practice.drills import Seed
from stud8lib.practice.gradebook import make_gradebook
from stud8lib.practice.papers import read_paper_link
from stud8lib.practice.topics import EDITIONS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.cards import IsThereALow
from stud8lib.questions.written import written
from stud8lib.views.interaction import Event
from stud8lib.widgets.asking import Ask
from tests.stored import OAK, deal_of, digest, in_three_houses, substance
from tests.support import case_named, load, seats_of, settle_case
from tests.widgets.every_widget import SEVEN, WIDGETS
from tests.widgets.support import Tab, called_down, on_screen, tap, widgets

STORED, DEALS, SECOND = load("format-1"), load("format-1-deals"), load("format-2")
THIRD, FOURTH = load("format-3"), load("format-4")
WORK = THIRD["work"] | FOURTH["work"]
EVERY_FIELD = load("format-4-work")


# Whether a worked answer was a list, and whether a showdown had been uncovered. Neither is a choice
# any more, so a hand that was at its showdown opens paid, with no question about it. Nor are
# the seconds that were spent on each question of a paper used any more. Settle a pot rules
# without being asked, and always in the same place.
RETIRED = {"asked", "shared", "all_told", "opened", "spent"}


def without_the_retired(name, work):
    """Replay once asked about the showdown. It doesn't now, so it keeps no answer."""
    gone = RETIRED | ({"picks", "focus", "checked", "hints", "told"} if name == "replay" else set())
    return {field: value for field, value in work.items() if field not in gone}


@pytest.mark.parametrize("topic", STORED["seed 1"])
def test_a_seed_gives_the_same_question(topic):
    assert substance(s8.drill(topic, 1)) == STORED["seed 1"][topic]
    assert digest(substance(s8.drill(topic, n)) for n in range(200)) == STORED["200 seeds"][topic]


def test_a_seed_gives_the_same_worksheet():
    sheet = plan_worksheet(2026, count=20, versions=2, rules="roberts")
    assert digest(substance(drill) for drill in sheet.drills("B")) == STORED["worksheet"]


@pytest.mark.parametrize("house", DEALS)
def test_a_seed_gives_the_same_deals_in_every_house(house):
    dealt = {topic: [s8.drill(topic, n, house) for n in range(1000, 1060)] for topic in EDITIONS[1]}
    dealt["worksheet"] = plan_worksheet(7, count=30, rules=house).drills("A")
    assert {name: digest(map(deal_of, drills)) for name, drills in dealt.items()} == DEALS[house]


def test_a_seed_gives_the_same_deal():
    assert [str(seat.cards) for seat in widgets.play(4, seed=11).hand.seats] == STORED["play"]


def test_links_open():
    disputed = settle_case(case_named("showdowns", "uncalled-and-folded"))
    assert links.read_pot_link(STORED["pot link"]) == disputed.showdown
    assert links.read_question_link("#q=1.side-pots.8") == (
        "side-pots",
        Seed(1, 8),
        s8.HOUSES["lesson"],
    )


def test_progress_opens():
    attempt = progress.Attempt(
        "call", Seed(1, 5), "forgets-own-wager", 1000, False, ("forgets-own-wager",)
    )
    assert progress.read_store(STORED["storage"]) == ([attempt], 0)
    assert list(STORED["storage"]) == [attempt.key]
    assert progress.read_file(STORED["export"]).attempts == [attempt]


@pytest.mark.parametrize("topic", EDITIONS[2])
def test_a_seed_of_edition_2_gives_the_same_question(topic):
    assert digest(in_three_houses(topic, 2)) == SECOND["150 seeds in three houses"][topic]


def test_a_seed_of_edition_2_gives_the_same_worksheet():
    assert (
        digest(map(substance, plan_worksheet("2-7", count=30).drills("B"))) == SECOND["worksheet"]
    )


def test_format_2_links_and_houses_open():
    assert links.read_question_link(SECOND["question link"]) == (
        "call",
        Seed(2, 5),
        s8.HOUSES["lesson"],
    )
    assert links.read_question_link(SECOND["link with a house"]) == ("call", Seed(2, 5), OAK)
    showdown = settle_case(case_named("showdowns", "odd-102") | {"rules": OAK}).showdown
    assert links.read_pot_link(SECOND["pot link"]) == showdown
    assert read_histories(SECOND["phh"]).hands[0].settlement.showdown.house == OAK


def test_format_2_progress_opens_beside_format_1():
    attempt = progress.Attempt("call", Seed(2, 5), "forgets-own-wager", 2000, True)
    (older, newer), damaged = progress.read_store(STORED["storage"] | SECOND["storage"])
    assert (older.seed, newer, damaged) == (Seed(1, 5), attempt, 0)
    assert list(SECOND["storage"]) == [attempt.key]
    assert progress.read_file(SECOND["export"]).attempts == [older, attempt]


def test_a_new_link_that_is_cut_short_never_opens_another_question():
    link = links.question_link("call", Seed(2, 481516))
    for end in range(len("#q="), len(link)):
        with pytest.raises(s8.Stud8Error, match="cut short"):
            links.read_question_link(link[:end])


@pytest.mark.parametrize("name", WORK)
def test_work_in_a_widget_opens_under_the_name_that_it_was_stored_by(name):
    stored_as, record = WORK[name]
    tab = Tab(WIDGETS[name], record)
    assert name_of(WIDGETS[name]) == stored_as
    assert json.loads(tab.session.desk.record)["work"] == without_the_retired(
        name, json.loads(record)["work"]
    )


@pytest.mark.parametrize("name", EVERY_FIELD)
def test_the_same_thing_is_on_screen_when_stored_work_is_opened(name):
    assert name_of(WIDGETS[name]) == EVERY_FIELD[name]["name"]
    for case in EVERY_FIELD[name]["records"]:
        tab = Tab(WIDGETS[name], json.dumps(case["record"]))
        shown, then = on_screen(tab.reply["html"]), case["shows"]
        same = {"play": ["cards", "typed"], "replay": ["cards", "typed"]}.get(name, then.keys())
        same = same - {"cards"} if name == "odds" else same  # its cards were only in its fields
        if name == "track":  # it now draws the cards that are needed too
            assert set(then["cards"].split(", ")) <= set(shown["cards"].split(", "))
            same = same - {"cards"}
        for field, typed in then["typed"].items():  # a player who has folded is now a button
            if f"+ {typed}" in tab.text:
                shown["typed"][field] = typed
        assert {part: shown[part] for part in same if then[part]} == {
            part: then[part] for part in same if then[part]
        }
        work = without_the_retired(name, case["record"]["work"])
        assert json.loads(tab.session.desk.record) == case["record"] | {"work": work}


def test_no_key_depends_on_what_a_hand_with_no_owner_is_called(monkeypatch):
    before = name_of(widgets.ask_low(SEVEN))
    monkeypatch.setitem(fingerprints.FIRST_CALLED, "Your hand", "This hand")
    assert name_of(Ask(IsThereALow({"Your hand": s8.cards(SEVEN)}))) == before


def test_stored_work_still_means_what_it_did():
    shown = Tab(WIDGETS["exercise"], THIRD["an exercise"]).text
    assert "[✓ Cards] [✓ Winners] [Chips]" in shown and "playing it all as one pot" in shown


def test_format_3_progress_and_a_chosen_house_open():
    (miss,), entries, damaged = progress.read_file(THIRD["export"])
    assert (miss.topic, miss.is_drill, miss.mistakes, damaged) == (
        "side-pots",
        False,
        ("no-side-pots",),
        0,
    )
    assert progress.read_store(THIRD["storage"]) == ([miss], 0)
    assert list(THIRD["storage"]) == [miss.key]
    assert widgets.play().update(Event("stored", data=entries)).house == OAK


@pytest.mark.parametrize("topic", EDITIONS[3])
def test_a_seed_of_edition_3_gives_the_same_question(topic):
    assert digest(in_three_houses(topic, 3)) == FOURTH["150 seeds in three houses"][topic]


def asked(questions):
    """Each one's cards, and its answer as a paper stores it."""
    return digest(f"{[str(s.cards) for s in seats_of(q)]} {written(q.answer)}" for q in questions)


def hands_to_deal():
    return (q for seed in range(30) for q in widgets.deal_a_hand(3 + seed % 6, seed).questions)


def a_sprint():
    return replace(widgets.sprint(), seed=7, levels=(1, 2, 3) * 10).questions


def test_a_seed_gives_the_same_hand_to_deal_and_the_same_sprint():
    assert asked(hands_to_deal()) == FOURTH["30 hands to deal"]
    assert asked(a_sprint()) == FOURTH["a sprint"]
    assert Tab(widgets.sprint()).stored(FOURTH["storage"]).widget.best == 14


def test_a_students_paper_and_a_list_of_houses_open():
    stored = load("format-5-entries")
    tab = Tab(widgets.exam(), link=FOURTH["homework link"], entries=stored)
    assert [one.title for one in (tab.widget.houses.own, *tab.widget.houses.others)] == [
        "Oak",
        "Elm",
    ]
    assert (tab.send("begin", name="ZOË").tap("Yes").widget.step, len(tab.widget.questions)) == (
        2,
        17,
    )


def test_a_homework_link_and_its_hand_in_mean_what_they_did():
    paper = read_paper_link(FOURTH["homework link"])
    assert (paper.title, len(paper), paper.sheet.house) == ("Week 1", 17, OAK)
    assert asked(paper) == FOURTH["its questions"]
    (student,) = make_gradebook([("a", FOURTH["hand-in"].encode())], paper.link).reports[0].students
    assert student.name == "Zoë"
    assert [step for step, one in enumerate(student.marks) if not one.right] == [2, 5]


@pytest.mark.parametrize("name", load("format-10"))
def test_the_link_of_a_players_check_asks_what_it_did(name):
    stored = load("format-10")[name]
    paper = read_paper_link(stored["link"])
    assert (asked(paper), paper.link) == (stored["questions"], stored["link"])


def test_a_seed_of_edition_2_gives_the_same_hand_to_play():
    def played(seed):
        hand = tap(widgets.play(2 + seed % 7, f"2-{seed}"), "Call|Check|Bring").caught_up().hand
        return f"{[str(seat.cards) for seat in hand.seats]} {[one.kind for one in hand.log]}"

    assert digest(map(played, range(60))) == load("format-6")["60 hands to play"]


def test_a_seed_of_edition_3_gives_the_same_hand_to_play():
    def played(seed):
        hand = called_down(widgets.play(2 + seed % 7, f"3-{seed}")).hand
        return f"{[str(seat.cards) for seat in hand.seats]} {[one.kind for one in hand.log]}"

    assert digest(map(played, range(200))) == load("format-9")["200 hands to play"]


def test_what_the_front_page_is_told():
    check = Tab(widgets.exam()).tap("Take the players' check").send("finish")
    assert json.loads(check.entries["check"]) == load("format-9")["check"]
    practice = Tab(widgets.practice(), link="#q=1.is-low.5").send("tell", "open", now=5000)
    assert json.loads(practice.entries["reviews"]) == load("format-9")["reviews"]


@pytest.mark.parametrize("name", load("format-6")["work"])
def test_format_6_work_opens(name):
    stored_as, record, shows = load("format-6")["work"][name]
    assert name_of(WIDGETS[name]) == stored_as
    assert shows in Tab(WIDGETS[name], json.dumps(record)).text
