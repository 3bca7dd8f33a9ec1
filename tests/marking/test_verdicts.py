"""A right answer is marked right however it is put, and a wrong one is blamed fairly."""

import pytest

import stud8lib as s8
from tests.marking.support import ACES, FULL_HOUSE, SIDE_POT, SPLIT, WHEEL, named, question

STAKES = s8.Stakes(1, 3, 10, 20)
CARDS = {
    "Nora": "Jc 7h 4h 4s 2d 9c Kd",
    "Eli": "3s 6c Ad Kh As Tc 8h",
    "Tessa": "2h 3d 4c 8d 5c Jh 6s",
}
TO_FIFTH = ["bring-in", "call", "call", *["check"] * 3]
NO_CARDS = s8.cards("")


def table(*actions, **short):
    return s8.deal(dict.fromkeys(CARDS, 500) | short, STAKES, CARDS, seed=1).act(*actions)


def mark(asked, *values):
    return asked.mark(dict(zip(asked.parts, values, strict=False)))


def wrong_parts(asked, *values):
    return [asked.parts.index(part) for part in mark(asked, *values).wrong_parts]


# A question, its answer, and for each part the values that are wrong.
ANSWERS = {
    "a low": (("low", ACES), [True], [[False]]),
    "no low": (("low", FULL_HOUSE), [False], [[True]]),
    "tied lows": (
        ("best_low", {"A": "6c 4d 3h 2s Ac Kc Qd", "B": "6d 4h 3s 2c Ad Kd Jc"}),
        [{"A", "B"}],
        [[{"A"}, {"B"}, set()]],
    ),
    "fives": (
        ("fives", ACES),
        [s8.cards("Ac Ad Qs 8d 6c"), s8.cards("Ac 2s 4h 6c 8d")],
        [[s8.cards("Ac Ad Qs 8d 4h")], [s8.cards("Ac Ad 2s 4h 6c"), NO_CARDS]],
    ),
    "winners": (
        ("winners", SIDE_POT),
        [{"Eli"}, {"Tessa"}, {"Eli"}, {"Nora"}],
        [[{"Tessa"}], [{"Nora"}, set()], [{"Eli", "Nora"}], [{"Tessa"}]],
    ),
    "awards and a net result": (
        ("awards", SIDE_POT, "Tessa"),
        [75, 125, 50, -50],
        [[74, 76], [124, 126], [0, 51], [50, -51]],
    ),
    "first": (("first", table()), ["Tessa"], [["Nora", "Eli"]]),
    "amount": (("amount", table("bring-in", "complete", "call")), [7], [[6, 10]]),
    "outs": (("draw", "Ac 2d 3h 4s Kc Qd", "5d", "6c"), [True, 14], [[False], [13, 16]]),
    "likelier": (
        ("likelier", "Ac 2d Kh", "Ac 2d 3h"),
        [{"The second"}],
        [[{"The first"}, {"The first", "The second"}]],
    ),
    "gathering": (
        ("gather", table(*TO_FIFTH, "bet", "call", "call", Tessa=13)),
        [27, 22],
        [[26, 49], [0, 23]],
    ),
    "showing": (
        ("shows_first", table(*TO_FIFTH, *["check"] * 6, "bet", "raise", "raise", "call", "call")),
        ["Nora"],
        [["Eli", "Tessa"]],
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_right_and_each_wrong_part_is_picked_out(name):
    given, right, wrongs = ANSWERS[name]
    asked = question(*given)
    verdict = mark(asked, *right)
    assert verdict.right and not verdict.mistakes and not verdict.slips
    for index, values in enumerate(wrongs):
        for value in values:
            answer = [*right[:index], value, *right[index + 1 :]]
            verdict = mark(asked, *answer)
            assert not verdict.right and verdict.slips
            assert wrong_parts(asked, *answer) == [index]


def test_every_wrong_part_is_picked_out_and_not_only_the_first():
    assert wrong_parts(question("awards", SIDE_POT), 125, 125, 0) == [0, 2]


def test_equally_good_cards_are_right_in_any_order():
    asked = question("fives", "Ac Ad 2s 3h 4c 5d 5s")
    for ace in ("Ac", "Ad"):
        for five in ("5d", "5s"):
            wheel = s8.cards(f"3h {five} {ace} 2s 4c")
            assert mark(asked, wheel, s8.cards(wheel[::-1])).right


def test_the_right_ranks_are_wrong_for_high_if_they_miss_the_flush():
    asked = question("fives", "Ah Kh 9h 5h 2h 2c Qd")
    assert mark(asked, s8.cards("Ah Kh 9h 5h 2h"), NO_CARDS).right
    assert wrong_parts(asked, s8.cards("Ah Kh 9h 5h 2c"), NO_CARDS) == [0]


def test_a_low_that_is_claimed_with_none_there_is_wrong():
    asked, high = question("fives", FULL_HOUSE), s8.cards("Ks Kd Kc Qs Qh")
    assert mark(asked, high, NO_CARDS).right
    assert wrong_parts(asked, high, s8.cards("Ks Qs Qh 8d 7c")) == [1]


def test_outs_are_not_asked_of_someone_who_says_that_there_is_no_draw():
    hopeless = question("draw", "Ac 2d Kh Ks Qc Qd")
    assert mark(hopeless, False).right and mark(hopeless, False, 9).right
    assert wrong_parts(hopeless, True, 0) == [0]
    assert hopeless.parts_due({}) == hopeless.parts


@pytest.mark.parametrize(
    ("given", "answer", "mistake"),
    [
        (("awards", SIDE_POT), [125, 125, 0], "no-side-pots"),
        (("winners", SIDE_POT), [{"Eli"}, {"Nora"}, {"Eli"}, {"Nora"}], "no-side-pots"),
        (("awards", SPLIT), [100, 0], "wheel-always-scoops"),
        (("low", ACES), [False], "pair-spoils-low"),
    ],
)
def test_a_known_mistake_is_named(given, answer, mistake):
    assert mistake in named(mark(question(*given), *answer))


def test_an_answer_that_no_mistake_gives_is_blamed_on_none():
    verdict = mark(question("awards", SPLIT), 63, 37)
    assert not verdict.right and not verdict.mistakes


def test_a_mistake_is_known_to_change_an_answer_or_not():
    assert question("awards", SIDE_POT).catches("no-side-pots")
    assert not question("awards", SPLIT).catches("no-side-pots")


def test_of_mistakes_that_fit_as_well_the_one_that_was_set_comes_first():
    scoop = s8.settle({"A": "7c 6d 5h 4s 2c Kc Kd", "B": "8c 4d 3h 2s Ac Qd Jh"}, pot=100)
    for meant in ("adds-low-ranks", "nobody-scoops", "reads-low-upward"):
        assert named(mark(question("awards", scoop, catch=meant), 50, 50))[0] == meant
    # This one also needs a hand to be misread, so it is less likely even though it was set.
    unlikely = "pair-spoils-low"
    assert named(mark(question("awards", scoop, catch=unlikely), 50, 50))[-1] == unlikely


def test_omahas_rule_is_named_only_if_it_was_set_or_the_picked_cards_show_it():
    omaha, hand = "omaha-two-plus-three", "Kc Qd 2h 3s 4c 5d 7h"
    result = s8.settle({"A": hand, "B": "Ks Kd Kh Qs Qh Js 9h"}, pot=100)
    for meant in ("", "adds-low-ranks", omaha, "top-card-only"):
        verdict = mark(question("awards", result, catch=meant), 0, 100)
        assert (omaha in named(verdict)) == (meant == omaha)

    fives = question("fives", "Kc Qd 2h 3h 4h 5h 7h")
    (rule,) = (rule for rule in fives.suspects if rule.id == omaha)
    assert omaha in named(fives.mark(fives.solve(rule)))
    only_missed_the_low = question("fives", "Kc Kd 7h 5s 4c 3d 2h")
    assert omaha not in named(mark(only_missed_the_low, s8.cards("Kc Kd 7h 5s 4c"), NO_CARDS))


@pytest.mark.parametrize(
    ("rules", "right", "mistake"),
    [("lesson", "Ida", "tied-boards-by-suit"), ("tda", "Max", "tied-boards-by-seat")],
)
def test_the_house_decides_what_is_right_and_what_is_a_mistake(rules, right, mistake):
    tied = {"Ida": "2c 3c Kc 7s", "Max": "2d 3d Ks 7h", "June": "Ac 5d 4c 9h"}
    hand = s8.deal(dict.fromkeys(tied, 500), STAKES, tied, rules, seed=1)
    asked = question("first", hand.act("bring-in", "call", "call"))
    (other,) = {"Ida", "Max"} - {right}
    assert mark(asked, right).right and named(mark(asked, other)) == [mistake]


def test_a_mistake_that_cannot_be_made_on_this_deal_is_not_named():
    """Leaving out the folded chips would leave less in the pot than the rake."""
    hands = {"A": WHEEL, "B": FULL_HOUSE}
    players = [s8.Player(n, hands.get(n, ""), paid=1, folded=n not in hands) for n in "ABCDEF"]
    verdict = mark(question("awards", s8.settle(players, rake=3)), 3, 0)
    assert "folded-chips-left-out" not in named(verdict) and verdict.mistakes


@pytest.mark.parametrize(
    ("rules", "right"),
    [
        ("tda", "That card is replaced"),
        ("wsop", "The rest go down, and that player may declare all-in"),
    ],
)
def test_a_ruling_is_marked_by_the_rulebook_that_was_asked_for(rules, right):
    asked = question("ruling", "last-card-up", rules=rules)
    (part,) = asked.parts
    assert [option for option in part.options if mark(asked, option).right] == [right]
    assert asked.answer == {part: right}


@pytest.mark.parametrize(
    ("rules", "chosen", "credit"),
    [
        ("wsop", "That card is replaced", "the TDA's rules"),
        ("tda", "The rest go down", "the WSOP's rules and Robert's Rules"),
        ("tda", "Everyone gets theirs face up", ""),
    ],
)
def test_a_wrong_ruling_is_credited_only_to_the_rulebooks_that_give_it(rules, chosen, credit):
    asked = question("ruling", "last-card-up", rules=rules)
    (option,) = (one for one in asked.parts[0].options if one.startswith(chosen))
    said = mark(asked, option).slips[0]
    assert said.startswith(f"That's right by {credit}, but not" if credit else "That isn't")


def test_the_mistake_behind_a_ruling_always_gives_another_answer():
    for seed in range(12):
        asked = s8.drill("rulings", f"3-{seed}").question
        assert asked.catches(asked.ruling)


def test_where_a_rulebook_gives_two_answers_both_are_right():
    asked = question("ruling", "absent-player", rules="wsop")
    (part,) = asked.parts
    live, dead = "The hand is live", "The hand is dead, and the ante stays in"
    wrong = "The hand is dead, and the ante goes back"
    for option, is_right in {live: True, dead: True, wrong: False}.items():
        assert mark(asked, option).right == is_right
        assert asked.differences({part: option}, asked.answer) == ([] if is_right else [part])


def test_the_starting_hand_with_the_biggest_share_is_the_one_to_hold():
    asked = question("rather", "9h Tc 2d", "As Ad Ac")
    (part,) = asked.parts
    assert [mark(asked, name).right for name in part.options] == [False, True]


def test_an_odd_chip_is_blamed_on_the_seats_only_if_that_was_the_catch():
    """Between two players, any wrong guess at an odd chip looks like going by seat."""
    flushes = {"Eli": "Kc Qc 7c 5c 3c Td Js", "Nora": "Kh Qh 7h 5h 3h Ts Jd"}
    tied = s8.settle(flushes, pot=51)
    assert not mark(question("awards", tied), 26, 25).mistakes
    assert mark(question("awards", tied, catch="odd-chip-by-seat"), 26, 25).mistakes


def test_a_missing_minus_sign_is_blamed_on_nothing_unless_that_was_the_catch():
    """Tessa put in 100 and gets 50, so her loss is the same size as her award."""
    slip = mark(question("awards", SIDE_POT, "Tessa"), 75, 125, 50, 50)
    assert "up or down" in str(slip) and not slip.mistakes
    for other in (-25, -75):
        assert "up or down" not in str(
            mark(question("awards", SIDE_POT, "Tessa"), 75, 125, 50, other)
        )
    caught = mark(question("awards", SIDE_POT, "Tessa", "award-is-profit"), 75, 125, 50, 50)
    assert named(caught) == ["award-is-profit"]
    assert not named(mark(question("awards", SIDE_POT, "Tessa", "no-side-pots"), 75, 125, 50, 50))
