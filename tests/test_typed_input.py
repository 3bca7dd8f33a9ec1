"""What people type in a notebook, or carry over from other tools."""

from decimal import Decimal
from inspect import signature

import numpy as np
import pytest

import stud8lib as s8
from stud8lib import charts
from stud8lib.hosts.session import first_view
from stud8lib.practice.topics import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.widgets.base import Widget
from tests.history.support import sample
from tests.support import STAKES
from tests.widgets.support import do, tap, text, widgets

WHEEL, FULL = "As 2c 3d 4h 5s 9c Td", "Ks Kd Kc Qs Qh 8d 7c"
HANDS = {"A": WHEEL, "B": FULL}


@pytest.mark.parametrize(
    "hand",
    ["As2s3s,Ah2h3h", "As2s3s | As2h3h", "KsKd9c+", "KsKd+ 9c", "As-5s 2h", "As-5s", "8s6s4s-"],
)
def test_text_that_could_be_a_range_is_asked_about(hand):
    for call in (lambda: s8.equity([hand, "Qc Qd Jh"]), lambda: s8.low_chance(hand)):
        with pytest.raises(s8.MalformedInput, match="a range of hands"):
            call()


@pytest.mark.parametrize("hand", ["As,2s,3s", "As-2s-3s", "As + 2s + 3s", "(As 2s), 3s", "As2s/3s"])
def test_a_separator_is_no_range(hand):
    assert s8.low_chance(hand) == s8.low_chance("As 2s 3s")


@pytest.mark.parametrize("hand", ["X X Ks", "(x x) Ks", "**Ks", "[* *] K♠", "Xx Xx Ks"])
def test_unknown_cards_are_read_and_kept(hand):
    assert str(s8.equity([hand, "Qc Qd Jh"], samples=10).hands[0]) == "?? ?? Ks"


def test_nothing_has_outs_on_seventh_street():
    hidden = "?? ?? 2h 3h 4h 5h ??"
    for shown in (text(widgets.odds([hidden, FULL])), repr(widgets.outs(hidden))):
        assert "it has no outs" in shown and "helps" not in shown


@pytest.mark.parametrize(
    ("paid", "folded", "doubt"),
    [
        (("5.50", "5.50", "150"), "yes", "Player 3 folded, but put in 150"),
        (("550", "5.50", "1.50"), "yes", "Player 1 put in 550, and nobody else more than 5.50"),
        (("0", "5.50", "1.50"), "yes", "Player 1 is still in, but put in nothing"),
    ],
)
def test_payments_that_no_hand_could_give_are_queried(paid, folded, doubt):
    fields = {f"paid_{seat}": chips for seat, chips in enumerate(paid)}
    form = do(widgets.settle_pot(), "add", cards_0=WHEEL, cards_1=FULL, chip="0.25")
    asked = do(form, "edit", mode="paid", folded_2=folded, **fields)
    assert doubt in text(asked) and not (asked.value or asked.link)
    assert tap(asked, "These amounts are right").value
    assert do(asked, "edit", paid_0="5.50", paid_2="1.50").value


@pytest.mark.parametrize(
    ("pot", "chip", "half"),
    [
        (np.int64(100), np.int32(1), 50),
        (100.0, 1, 50),
        (2.5, 0.25, Decimal("1.25")),
        (np.float32(0.2), np.float64(0.1), Decimal("0.1")),
    ],
)
def test_numbers_are_read_as_written(pot, chip, half):
    awards = s8.settle(HANDS, pot=pot, chip=chip).awards
    assert awards == {"A": half, "B": half} and type(awards["A"]) is type(half)


def test_numpy_integers_work_wherever_integers_do():
    four = np.int64(4)
    assert s8.equity(["As 2s 3s", "Kc Kd Qh"], samples=four, seed=four).deals == 4
    assert s8.House("oak", "Oak", cap=four) == s8.House("oak", "Oak", cap=4)
    assert s8.drill("call", four) == s8.drill("call", 4)
    assert first_view(widgets.play(four, four)) == first_view(widgets.play(4, 4))


@pytest.mark.parametrize("no", ["False", "no", "", float("nan"), None, np.False_, 0])
def test_only_a_yes_folds_a_player(no):
    players = [s8.Player("A", WHEEL, 10, no, no), s8.Player("B", FULL, 10)]
    players.append(s8.Player("C", float("nan"), 2, np.True_))
    assert s8.settle(players).awards == {"A": 11, "B": 11, "C": 0}


def test_stakes_can_be_a_tuple():
    assert s8.deal({"A": 9, "B": 9}, (1, 3, 10, 20), seed=1).stakes == STAKES


def test_every_name_on_show_is_accepted_back():
    for house in s8.HOUSES.values():
        assert s8.settle(HANDS, 2, house.title.replace("'", "’")).showdown.house == house
    assert [s8.drill(topic.title, "3-1").topic for topic in TOPICS.values()] == list(TOPICS)
    for typed in ("side pots, Is there a low?", "side pots is-low"):
        assert plan_worksheet(1, typed).topics == ("is-low", "side-pots")


RESULT = s8.settle([s8.Player("A", WHEEL, 10), s8.Player("B", FULL, 10)])
HAND = s8.deal({"A": 99, "B": 99}, STAKES, seed=1)
SOUND = {
    **dict.fromkeys(("hand", "cards", "first"), WHEEL),
    **{"second": FULL, "hands": HANDS, "players": HANDS, "pot": 10, "awards": {"A": 10}},
    **{"result": RESULT, "results": {"One": RESULT}, "drill": s8.drill("call", 1), "side": "low"},
    **{"stacks": {"A": 99, "B": 99}, "stakes": STAKES, "topic": "call"},
    **{"actions": "bring-in call", "seat": "A", "ruling": "misdeal"},
    **{"script": [("look", "Hello")], "function": lambda *given: None},
}
OTHERWISE = {
    **dict.fromkeys(("equity", "odds"), {"hands": [WHEEL, FULL]}),  # noqa: RUF024
    **dict.fromkeys(  # noqa: RUF024
        ("ask_draw", "outs", "dead_cards", "draw_by_street"),
        {"hand": "As 2c 3d", "cards": "As 2c 3d"},
    ),
    "card": {"text": "As"},
    "ask_amount": {"action": "complete"},
    "ask_gather": {"hand": s8.drill("gather", "4-1").question.hand},
    "ask_shows_first": {"hand": HAND.act("bring-in", "call", *["check"] * 8)},
    "ask_rather": {"hands": "Ac 2c 3c"},
    "ranked": {"hands": WHEEL},
    "ask_price": {"against": {"B": FULL}, "call": 1},
    "ask_choice": {"text": "Q", "options": ["A", "B"], "right": "A", "reason": "R", "hand": None},
}
WRONG = [None, 3, 2.5, "text", [], [3], {"A": 3}, {3: 3}, object(), s8.Player("A"), RESULT, HAND]
PUBLIC = [
    getattr(module, name)
    for module in (s8, widgets, charts)
    for name in module.__all__
    if name.islower() and name != "live"
]


TAKING_ARGUMENTS = [function for function in PUBLIC if signature(function).parameters]


def call(function, given):
    """Two of the functions take any number of hands, and so can't be given them by name."""
    if function is widgets.ask_rather:
        return function(given["hands"], "Kd 9h 4s")
    if function is widgets.ranked:
        return function(given["side"], given["hands"], FULL)
    return function(**given)


@pytest.mark.parametrize("function", TAKING_ARGUMENTS, ids=lambda function: function.__name__)
def test_an_argument_of_the_wrong_type_works_or_raises_stud8_error(function, tmp_path):
    parameters, path = signature(function).parameters, tmp_path / "hands.txt"
    path.write_text(sample("tournament.txt"), "utf-8")
    sound = SOUND | {name: HAND for name, one in parameters.items() if one.annotation == "Hand"}
    sound |= {"path": path} | OTHERWISE.get(function.__name__, {})
    given = {name: sound[name] for name in parameters if name in sound}
    given |= {"cards": None} if function is s8.deal else {}
    call(function, given)  # or else a refusal below might be about some other argument
    faults = []
    for name in parameters:
        for wrong in WRONG:
            try:
                made = call(function, given | {name: wrong})
                if isinstance(made, Widget):
                    first_view(made)
            except s8.Stud8Error:
                pass
            except Exception as error:
                faults.append((name, wrong, error))
    assert not faults
