import stud8lib as s8
from stud8lib.coach import explain, story
from stud8lib.questions.awards import DividePot
from stud8lib.questions.winners import WhoWins
from stud8lib.views.text import plain_text
from tests.support import case_named, mark, settle_case
from tests.widgets.support import widgets

THREE_POTS = settle_case(case_named("showdowns", "side-pot-without-low"))


def told(result):
    return " ".join(line for passage in story.ruling(result) for line in passage.lines)


def test_a_ruling_says_everything():
    result = settle_case(case_named("showdowns", "uncalled-and-folded"))
    text = " ".join(line for passage in story.ruling(result) for line in passage.lines)
    for fact in ("Tessa's last 39", "4 from Max", "58 for high and 57 for low", "Eli's 7♠"):
        assert fact in text


def test_another_house_is_named_with_the_difference():
    result = settle_case(case_named("showdowns", "odd-chip-tied-low"))
    assert explain.other_houses(result) == [
        "Robert's Rules would pay Nora 25 (−1) and Eli 26 (+1)."
    ]


def test_an_uncontested_side_pot_is_not_asked_about():
    short = s8.Player("Eli", "Ks Kd Kc Qs Qh 8d 7c", paid=40)
    wheel = s8.Player("Nora", "As 2c 3d 4h 5s 9c Td", paid=60)
    result = s8.settle([short, wheel, s8.Player("Max", paid=60, folded=True)])
    question = WhoWins(result.showdown)
    assert [part.label for part in question.parts] == ["Main pot, high", "Main pot, low"]
    assert mark(question, {"Eli"}, {"Nora"}).right
    assert "Nobody in this pot has a low" not in told(result)


def test_pots_are_awarded_from_the_last_side_pot():
    assert [pot.name for pot in THREE_POTS.pots] == ["main pot", "side pot 1", "side pot 2"]
    question = DividePot(THREE_POTS.showdown)
    for telling in (
        " ".join(passage.title for passage in story.ruling(THREE_POTS)),
        plain_text(THREE_POTS._repr_html_()),
        " ".join(step.title for step in widgets.reveal(THREE_POTS).question.steps),
        WhoWins(THREE_POTS.showdown).because,
        question.because,
    ):
        places = [telling.lower().index(name) for name in ("side pot 2", "side pot 1", "main pot")]
        assert places == sorted(places)
        assert "the side pot 2" not in telling.lower()


def test_a_community_card_that_is_passed_over_is_said_to_be():
    hands = {"Ann": "8h 7c 4c 3c 2d Kd", "Bob": "7s 4d 3d 2h Qd Qh"}
    result = s8.settle(hands, pot=6, community="8s")
    assert result.awards == {"Ann": 1, "Bob": 5}
    assert "The 8♠ is the community card, so the next card decides" in told(result)
    assert "Bob's 7♠ beats Ann's 7♣ on suit" in told(result)


def test_the_last_chip_under_roberts_is_explained_by_all_seven():
    result = settle_case(case_named("showdowns", "tied-both-ways-roberts"))
    assert "highest of all seven cards: Eli's K♠ against Nora's Q♦" in told(result)
