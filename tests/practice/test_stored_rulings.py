"""Answers to rulings, sheet codes and edition 4's seeds keep their meaning in every release.

The keys and the codes in `cases/format-5.json` were recorded from release 2.0.0.
"""

import pytest

import stud8lib as s8
from stud8lib.coach.rulings import RULINGS
from stud8lib.game.luck import Luck
from stud8lib.hosts.desk import name_of
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.practice.topics import EDITIONS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.written import written
from tests.stored import OAK, digest, in_three_houses, substance
from tests.support import load
from tests.widgets.support import widgets

FIFTH = load("format-5")
HOUSES = ("lesson", "tda", "roberts", OAK)


def key_and_right_pick(widget):
    return f"{name_of(widget)} {written(widget.question.answer)}"


def keys_of(ruling):
    return digest(
        key_and_right_pick(widgets.ask_ruling(ruling, number, seed, house))
        for number in range(1, len(RULINGS[ruling].situations) + 1)
        for seed, house in enumerate(HOUSES * 2)
    )


def keys_of_drills(topic):
    drills = (s8.drill(topic, f"3-{n}", HOUSES[n % 4]) for n in range(120))
    return digest(key_and_right_pick(widgets.ask(drill)) for drill in drills)


def keys_of_hands_to_deal():
    hands = (widgets.deal_a_hand(3 + seed % 6, seed) for seed in range(30))
    return digest(str(fingerprint(question)) for hand in hands for question in hand.questions)


@pytest.mark.parametrize("ruling", FIFTH["ruling keys"] | FIFTH["later ruling keys"])
def test_a_ruling_keeps_its_key_however_it_is_worded(ruling, monkeypatch):
    recorded = (FIFTH["ruling keys"] | FIFTH["later ruling keys"])[ruling]
    assert keys_of(ruling) == recorded
    reworded = tuple(
        one._replace(text="What now?", options=("One", "Two", "Three"))
        for one in RULINGS[ruling].situations
    )
    monkeypatch.setitem(RULINGS, ruling, RULINGS[ruling]._replace(situations=reworded))
    assert "Two" in widgets.ask_ruling(ruling).question.options
    assert keys_of(ruling) == recorded


def test_drills_and_hands_to_deal_keep_their_keys():
    for topic, recorded in FIFTH["drill keys"].items():
        assert keys_of_drills(topic) == recorded
    assert keys_of_hands_to_deal() == FIFTH["keys of 30 hands to deal"]


def test_renaming_the_pots_changes_no_key(monkeypatch):
    def asked():
        (target,) = (t for t in EDITIONS[3]["procedure"] if t.mistake == "pot-order")
        return [target.set_up(Luck(seed), s8.HOUSES["lesson"]) for seed in range(10)]

    before = asked()
    monkeypatch.setattr("stud8lib.questions.rulings.the_pot", lambda name: f"our {name}")
    after = asked()
    assert before != after and list(map(fingerprint, before)) == list(map(fingerprint, after))


def test_a_sheet_on_the_default_terms_keeps_its_code():
    assert {seed: plan_worksheet(seed).code for seed in FIFTH["codes"]} == FIFTH["codes"]


def test_sheets_with_different_answers_have_different_codes():
    links = load("format-1")["pot link"], load("format-2")["pot link"]
    terms = [{}, {"rules": "tda"}, {"rules": OAK}, {"chip": 5}, {"chip": "0.25"}]
    terms += [{"deals": link} for link in links]
    assert len({plan_worksheet("3-7", **one).code for one in terms}) == len(terms)
    assert plan_worksheet("3-7", chip="1.00").code == plan_worksheet("3-7").code


@pytest.mark.parametrize("topic", EDITIONS[4])
def test_a_seed_of_edition_4_gives_the_same_question(topic):
    assert digest(in_three_houses(topic, 4)) == FIFTH["edition 4 in three houses"][topic]


def a_worksheet():
    return digest(map(substance, plan_worksheet("4-7", count=48, rules="tda").drills("B")))


def test_a_seed_of_edition_4_gives_the_same_worksheet():
    assert a_worksheet() == FIFTH["edition 4 worksheet"]
