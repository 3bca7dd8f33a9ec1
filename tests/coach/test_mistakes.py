import pytest

import stud8lib as s8
from stud8lib import widgets
from stud8lib.coach import explain
from stud8lib.coach.mistakes import CARD_RULES, TABLE_RULES
from stud8lib.coach.mistakes.base import CardReader
from stud8lib.coach.questions.cards import PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.game.settle import Dealer
from stud8lib.history.loading import read_histories
from stud8lib.practice.drills import TOPICS
from tests.history.support import sample
from tests.support import STAKES, case_named, each_case, players_of, settle_case

FOUR = case_named("betting", "bring-in")
LIMPED = ["bring-in", "call", "call", "call"]


@each_case("mistakes")
def test_each_wrong_payout_is_diagnosed(case):
    found = {m.id: m for m in s8.diagnose(players_of(case), case["wrong"], case.get("pot"))}
    assert case["id"] in found
    assert len(found[case["id"]].explanation) > len(CARD_RULES[case["id"]].truth) + 20
    assert s8.diagnose(players_of(case), case["awards"], case.get("pot")) == []


@each_case("showdowns")
def test_a_right_answer_is_never_diagnosed(case):
    options = {key: case[key] for key in ("pot", "rules", "community") if key in case}
    assert s8.diagnose(players_of(case), case["awards"], **options) == []


def assert_each_wrong_answer_is_named(question):
    for mistake in filter(question.is_changed_by, question.suspects()):
        verdict = question.mark(question.solve(question.reader(mistake)))
        assert mistake in [found.id for found in verdict.mistakes]


@each_case("showdowns")
@pytest.mark.parametrize("kind", [PickFives, WhoWins, DividePot])
def test_every_wrong_rule_can_be_explained_on_every_deal(case, kind):
    assert_each_wrong_answer_is_named(kind(settle_case(case).showdown))


@pytest.mark.parametrize("name", ["raked-side-pot.txt", "tournament.txt", "community-card.txt"])
def test_every_wrong_rule_can_be_explained_on_a_recorded_hand(name):
    showdown = read_histories(sample(name)).hands[-1].settlement.showdown
    assert_each_wrong_answer_is_named(WhoWins(showdown))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_wrong_rule_can_be_explained_on_a_drill(topic):
    for seed in range(12):
        assert_each_wrong_answer_is_named(s8.drill(topic, seed).question)


def test_a_rule_from_another_game_says_so():
    case = case_named("mistakes", "razz-no-qualifier")
    (mistake,) = s8.diagnose(players_of(case), case["wrong"], case["pot"])
    assert "Razz" in mistake.explanation


def test_the_right_reader_changes_no_step_of_the_dealer():
    assert not {name for name in vars(Dealer) if name[0] != "_"} & set(vars(CardReader))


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
    verdict = question.mark({question.parts[0].key: answer})
    assert mistake in TABLE_RULES
    assert mistake in [found.id for found in verdict.mistakes]


def test_an_award_taken_for_profit():
    question = DividePot(settle_case(case_named("showdowns", "exercise-6")).showdown, "Tessa")
    awards = {"award:Nora": "75", "award:Eli": "125", "award:Tessa": "50"}
    assert question.mark(awards | {"net": "-50"}).right
    assert [m.id for m in question.mark(awards | {"net": "50"}).mistakes] == ["award-is-profit"]


def test_folded_cards_taken_for_live():
    question = widgets.ask_draw("Ac 2d 3h 7s Kc", showing="4d Qs 8h", folded="5c 5h").question
    assert question.mark({"can": "Yes", "outs": "12"}).right
    (mistake,) = question.mark({"can": "Yes", "outs": "14"}).mistakes
    assert mistake.id == "folded-cards-are-live"


@pytest.mark.parametrize(
    ("awards", "step"),
    [((60, 60, 100), "add up to 220"), ((0, 239, 1), "who wins"), ((61, 59, 120), "amounts")],
)
def test_with_no_mistake_that_fits_the_first_wrong_step_is_shown(awards, step):
    question = DividePot(settle_case(case_named("showdowns", "exercise-4")).showdown)
    verdict = question.mark({p.key: str(n) for p, n in zip(question.parts, awards, strict=True)})
    assert not verdict.mistakes
    assert step in verdict.first_slip


def test_a_ruling_says_everything():
    result = settle_case(case_named("showdowns", "uncalled-and-folded"))
    text = " ".join(line for passage in explain.ruling(result) for line in passage.lines)
    for fact in ("last 39 from Tessa", "4 from Max", "58 for high and 57 for low", "Eli's 7♠"):
        assert fact in text


def test_another_house_is_named_with_the_difference():
    result = settle_case(case_named("showdowns", "odd-chip-tied-low"))
    assert explain.other_houses(result) == [
        "Robert's Rules would pay Nora 25 (−1) and Eli 26 (+1)."
    ]


def test_an_uncontested_side_pot_is_not_said_to_have_no_low():
    short = s8.Player("Eli", "Ks Kd Kc Qs Qh 8d 7c", paid=40)
    wheel = s8.Player("Nora", "As 2c 3d 4h 5s 9c Td", paid=60)
    result = s8.settle([short, wheel, s8.Player("Max", paid=60, folded=True)])
    working = " ".join(WhoWins(result.showdown).working())
    assert "Nobody in this pot has a low" not in working
    assert working.count("Nora takes it uncontested") == 1
