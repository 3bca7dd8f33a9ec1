from dataclasses import replace

import pytest

import stud8lib as s8
from stud8lib.coach.mistakes import RULES
from stud8lib.coach.mistakes.base import CardReader, PotReader
from stud8lib.game.hands import Reader
from stud8lib.game.settle import Dealer
from stud8lib.history.loading import read_histories
from stud8lib.questions.awards import DividePot
from stud8lib.questions.winners import WhoWins
from tests.history.support import sample
from tests.support import STAKES, case_named, each_case, mark, players_of, settle_case
from tests.widgets.support import widgets

FOUR = case_named("betting", "bring-in")
LIMPED = ["bring-in", "call", "call", "call"]


@each_case("mistakes")
def test_each_wrong_payout_is_diagnosed(case):
    found = {m.id: m for m in s8.diagnose(players_of(case), case["wrong"], case.get("pot"))}
    assert case["id"] in found
    assert len(found[case["id"]].explanation) > len(RULES[case["id"]].truth) + 20
    assert s8.diagnose(players_of(case), case["awards"], case.get("pot")) == []


@each_case("showdowns")
def test_a_right_answer_is_never_diagnosed(case):
    options = {key: case[key] for key in ("pot", "rules", "community") if key in case}
    assert s8.diagnose(players_of(case), case["awards"], **options) == []


def assert_each_wrong_rule_can_be_explained(question):
    """This guards against a crash or an empty explanation. `test_blame` checks the blame."""
    for rule in (rule for rule in question.suspects if question.catches(rule.id)):
        assert all(m.evidence for m in question.mark(question.solve(rule)).mistakes)


@each_case("showdowns")
def test_every_wrong_rule_can_be_explained_on_every_deal(case):
    showdown = settle_case(case).showdown
    for question in (WhoWins(showdown), DividePot(showdown)):
        assert_each_wrong_rule_can_be_explained(question)


@pytest.mark.parametrize("name", ["raked-side-pot.txt", "tournament.txt", "community-card.txt"])
def test_every_wrong_rule_can_be_explained_on_a_recorded_hand(name):
    showdown = read_histories(sample(name)).hands[-1].settlement.showdown
    assert_each_wrong_rule_can_be_explained(WhoWins(showdown))


@pytest.mark.parametrize(
    ("mistake", "hand", "high", "low"),
    [
        ("ace-never-low", "Ac 2d 3h 5s 6c 7d Kh", "Ac Kh 7d 6c 5s", "7d 6c 5s 3h 2d"),
        ("eight-does-not-qualify", "Ac 2d 3h 5s 8c Qd Kh", "Ac Kh Qd 8c 5s", ""),
        ("razz-no-qualifier", "Ac 2d 3h 5s 9c Qd Kh", "Ac Kh Qd 9c 5s", "9c 5s 3h 2d Ac"),
        ("pair-spoils-low", "Ac 2d 3h 5s 7c Kd Kh", "Kd Kh Ac 7c 5s", ""),
        ("counts-cards-not-ranks", "Ac Ad 3h 5s 7c Qd Kh", "Ac Ad Kh Qd 7c", "7c 5s 3h Ac Ad"),
        (
            "straight-or-flush-spoils-low",
            "2c 3d 4h 5s 6c 8d Kh",
            "2c 3d 4h 5s 6c",
            "8d 5s 4h 3d 2c",
        ),
        ("first-good-high", "Ah 2h 4h 6h 8h 3c 5d", "Ah 2h 3c 4h 5d", "Ah 2h 3c 4h 5d"),
        ("omaha-two-plus-three", "Kc Qd 2h 3h 5h 7h 8h", "Kc Qd 7h 5h 3h", ""),
        ("one-five-for-both", "Ac 2d 3h 5s 7c Qd Kh", "Ac Kh Qd 7c 5s", ""),
        ("wheel-is-no-straight", "Ac 2d 3h 4s 5c Qd Kh", "Ac Kh Qd 5c 4s", "Ac 2d 3h 4s 5c"),
    ],
)
def test_mistakes_in_picking_fives(mistake, hand, high, low):
    verdict = mark(widgets.ask_fives(hand).question, s8.cards(high), s8.cards(low))
    assert mistake in [found.id for found in verdict.mistakes]


def test_a_rule_from_another_game_says_so():
    case = case_named("mistakes", "razz-no-qualifier")
    (mistake,) = s8.diagnose(players_of(case), case["wrong"], case["pot"])
    assert "Razz" in mistake.explanation


def test_the_right_reader_changes_no_step_of_the_dealer():
    for engine, reader in ((Dealer, PotReader), (Reader, CardReader)):
        assert not {name for name in vars(engine) if name[0] != "_"} & set(vars(reader))


@pytest.mark.parametrize(
    ("mistake", "cards", "actions", "answer"),
    [
        ("ace-brings-in", {}, [], "Eli"),
        ("razz-order", {}, [], "Max"),
        ("razz-order", {}, LIMPED, "Tessa"),
        ("door-tie-by-seat", {}, [], "Nora"),
        ("last-leader-leads", {}, [*LIMPED, *["check"] * 4], "Nora"),
        ("four-flush-beats-pair", {"Max": "9d Td 9h Qh 5h 3h"}, [*LIMPED, *["check"] * 8], "Max"),
        ("open-pair-big-bet", {}, [*LIMPED, "bet"], "20"),
        ("small-bet-on-late-streets", {}, [*LIMPED, *["check"] * 4, "bet"], "10"),
        ("completion-adds-full-bet", {}, ["bring-in", "complete"], "13"),
        ("ante-counts-toward-call", {}, ["bring-in", "complete", "call", "call"], "6"),
        ("forgets-own-wager", {}, ["bring-in", "complete", "call", "call"], "10"),
    ],
)
def test_mistakes_of_order_and_money(mistake, cards, actions, answer):
    hand = s8.deal(FOUR["stacks"], STAKES, FOUR["cards"] | cards, seed=1).act(*actions)
    question = (widgets.ask_amount if answer.isdigit() else widgets.ask_first)(hand).question
    verdict = mark(question, int(answer) if answer.isdigit() else answer)
    assert mistake in [found.id for found in verdict.mistakes]
    assert all(found.elsewhere[:3] != "It " for found in verdict.mistakes)


def test_an_award_taken_for_profit():
    question = DividePot(settle_case(case_named("showdowns", "exercise-6")).showdown, "Tessa")
    assert mark(question, 75, 125, 50, -50).right
    elis = replace(question, net_of="Eli")
    assert [m.id for m in mark(elis, 75, 125, 50, 125).mistakes] == ["award-is-profit"]


def test_folded_cards_taken_for_live():
    question = widgets.ask_draw("Ac 2d 3h 7s Kc", showing="4d Qs 8h", folded="5c 5h").question
    assert mark(question, True, 12).right
    (mistake,) = mark(question, True, 14).mistakes
    assert mistake.id == "folded-cards-are-live"


@pytest.mark.parametrize(
    ("awards", "step"),
    [
        ((60, 60, 100), "paid out 220"),
        ((0, 239, 1), "left out a winner"),
        ((61, 59, 120), "amounts"),
    ],
)
def test_with_no_mistake_that_fits_the_first_wrong_step_is_shown(awards, step):
    question = DividePot(settle_case(case_named("showdowns", "exercise-4")).showdown)
    verdict = mark(question, *awards)
    assert not verdict.mistakes
    assert step in verdict.slips[0]
