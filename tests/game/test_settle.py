import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.game.cards import DECK
from tests import plain_rules
from tests.support import case_named, each_case, houses, players_of, settle_case

WHEEL, FULL, FLUSH = "As 2c 3d 4h 5s 9c Td", "Ks Kd Kc Qs Qh 8d 7c", "Ah 2h 3h 6h 8h Jd Tc"


@each_case("showdowns")
def test_showdowns(case):
    result = settle_case(case)
    assert list(result.awards.items()) == [
        (player["name"], case["awards"][player["name"]]) for player in case["players"]
    ]
    assert result.returned == case.get("returned", {})
    for side, hands, read in (
        ("high", result.highs, s8.best_high),
        ("low", result.lows, s8.best_low),
    ):
        for name, five in case.get(side, {}).items():
            if five is None:
                assert hands[name] is None
            else:  # either card of a pair may be the one that plays
                assert [c.rank for c in hands[name].cards] == [c.rank for c in s8.cards(five)]
                assert read(hands[name].cards) == read(five)


def test_a_settlement_carries_its_reasons():
    result = settle_case(case_named("showdowns", "uncalled-and-folded"))
    main, side = result.pots
    assert (main.amount, main.players) == (115, ("Nora", "Eli", "Tessa"))
    assert (side.amount, side.players) == (88, ("Nora", "Tessa"))
    assert (main.high.amount, main.low.amount, main.low.odd_chips) == (58, 57, ("Eli",))
    assert [str(share.claim.card) for share in main.low.shares] == ["7d", "7s"]
    assert result.net == {"Nora": -9, "Eli": -8, "Tessa": 21, "Max": -4}


@pytest.mark.parametrize(
    ("pot", "chip", "awards"), [("1.25", "0.25", ("0.50", "0.75")), (35, 5, (15, 20))]
)
def test_the_odd_chip_is_one_smallest_chip(pot, chip, awards):
    result = s8.settle({"A": WHEEL, "B": FULL}, pot=pot, chip=chip)
    assert list(result.awards.values()) == [Decimal(award) for award in awards]


@pytest.mark.parametrize(("rake", "pots"), [(10, [140, 100]), (160, [0, 90]), ([6, 4], [144, 96])])
def test_rake_comes_off_the_main_pot_unless_given_by_pot(rake, pots):
    result = s8.settle(players_of(case_named("showdowns", "exercise-6")), rake=rake)
    assert [pot.amount for pot in result.pots] == pots


def test_an_odd_chip_looks_past_the_community_card():
    players = {"A": "6c 4d 3h 2s Kc Kd", "B": "6s 4c 3d 2h Qs Jd", "C": "Th Td Tc 9h 9c Kh"}
    assert s8.settle(players, pot=102, community="7s").awards == {"A": 25, "B": 26, "C": 51}


def test_the_last_player_in_need_not_show():
    result = s8.settle([s8.Player("A", paid=30), s8.Player("B", paid=10, folded=True)])
    assert (result.awards, result.returned) == ({"A": 20, "B": 0}, {"A": 20})


def test_a_mucked_hand_closes_a_pot_but_cannot_win_it():
    players = [s8.Player("A", WHEEL, 51, mucked=True), s8.Player("B", FULL, 100)]
    result = s8.settle([*players, s8.Player("C", FLUSH, 100)])
    assert result.awards == {"A": 0, "B": 77 + 49, "C": 76 + 49}


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (
            {"Nora": WHEEL, "Eli": FULL.replace("Ks", "As")},
            {},
            'ace of spades \\("As"\\).*Nora.*Eli',
        ),
        ({"A": WHEEL, "B": "Ks Kd"}, {}, 'B needs 7 cards, but "Ks Kd" has 2'),
        ({"A": WHEEL, "B": FULL.replace("Ks", "??")}, {}, r'hidden card in "\?\? Kd'),
        ({"Al": WHEEL, "al ": FULL}, {}, 'Two players are called "al"'),
        (dict.fromkeys("ABCDEFGHI", ""), {}, '"I" would be a ninth'),
        ({"A": WHEEL}, {}, "at least two"),
        ({"A": WHEEL, "B": FULL}, {"pot": -5}, '"-5" is negative'),
        ({"A": WHEEL, "B": FULL}, {"pot": 12, "chip": 5}, '"12" isn.t a multiple'),
        ({"A": WHEEL, "B": FULL}, {"pot": 1.1 * 3}, "If you mean 3.3,"),
        ({"A": WHEEL, "B": FULL}, {"chip": 0}, 'can.t be "0"'),
        ({"A": WHEEL, "B": FULL}, {"rules": "vegas"}, 'no house called "vegas"'),
        ({"A": WHEEL, "B": FULL}, {"rake": 101}, '"101" is more than the pot'),
        ({"A": WHEEL, "B": FULL}, {"community": "5h"}, "needs 6 cards"),
        ({"A": WHEEL[3:], "B": FULL[3:]}, {"community": "Kd"}, "B's hand and the community"),
        ({"A": WHEEL, "B": FULL}, {"pot": None}, 'what "A" put in'),
        ([s8.Player("A", WHEEL, 5), s8.Player("B", FULL, 5)], {}, "not both"),
        ([s8.Player("A", folded=True), s8.Player("B", folded=True)], {}, "Every player has folded"),
    ],
)
def test_bad_input_is_quoted(players, options, message):
    with pytest.raises(s8.Stud8Error, match=message):
        s8.settle(players, **{"pot": 100} | options)


@st.composite
def tables(draw):
    """Few ranks, so that ties and odd chips are common."""
    count = draw(st.integers(2, 5))
    deck = draw(st.permutations([card for card in DECK if card.low_rank <= max(7, 2 * count)]))
    return [
        s8.Player(
            f"P{seat}",
            deck[7 * seat : 7 * seat + 7],
            paid=draw(st.integers(0, 40)),
            folded=seat > 0 and draw(st.integers(0, 3)) == 0,
        )
        for seat in range(count)
    ]


@given(tables(), st.sampled_from(list(s8.HOUSES)))
def test_chips_are_conserved(players, rules):
    result = s8.settle(players, rules=rules)
    paid = sum(player.paid for player in players)
    assert sum(result.awards.values()) + sum(result.returned.values()) == paid
    assert sum(result.net.values()) == 0
    assert all(result.awards[player.name] == 0 for player in players if player.folded)


@given(tables(), st.sampled_from(list(s8.HOUSES)), st.data())
def test_seats_change_no_award(players, rules, data):
    reseated = data.draw(st.permutations(players))
    assert s8.settle(reseated, rules=rules).awards == s8.settle(players, rules=rules).awards


@given(tables(), houses)
def test_a_second_opinion_pays_the_same(players, house):
    result = s8.settle(players, rules=house)
    assert result.awards == plain_rules.awards(result.showdown)


def piles_made_by(players):
    """The piles as a dealer would leave them, worked out by taking a layer at a time."""
    left, piles = {one.name: one.paid for one in players}, []
    most, second = sorted(left, key=left.get)[:-3:-1]
    left[most] = left[second]  # an uncalled bet has gone back already
    while live := [one.name for one in players if left[one.name] and not one.folded]:
        layer = min(left[name] for name in live)
        piles.append((sum(min(chips, layer) for chips in left.values()), live))
        left = {name: max(chips - layer, 0) for name, chips in left.items()}
    return piles


@pytest.mark.parametrize(
    "house",
    [*s8.HOUSES, s8.House("oak", "Oak", odd_chip_high="seat", odd_chip_low="seat")],
    ids=str,
)
def test_settling_from_the_piles_agrees_with_settling_from_what_each_paid(house):
    with_side_pots = with_odd_ties = 0
    for seed in range(150):
        luck = random.Random(seed)
        deck = luck.sample([card for card in s8.DECK if card.low_rank <= 7], 28)  # for many ties
        stakes = [luck.choice((7, 18, 18, 43, 60, 60)) for _ in range(luck.randint(2, 4))]
        players = [s8.Player(f"P{n}", deck[7 * n :][:7], paid) for n, paid in enumerate(stakes)]
        players.append(s8.Player("Out", paid=luck.randint(1, sorted(stakes)[-2]), folded=True))
        (main, _), *sides = piles_made_by(players)
        lying = [s8.Player(one.name, one.cards, folded=one.folded) for one in players]
        rake = luck.randint(0, 3)
        from_piles = s8.settle(lying, main, house, rake=rake, side_pots=sides)
        from_paid = s8.settle(players, rules=house, rake=rake)
        assert from_piles.awards == from_paid.awards
        with_side_pots += bool(sides)
        with_odd_ties += any(half.odd_chips for pot in from_paid.pots for half in pot.halves)
    assert with_side_pots > 40 and with_odd_ties > 10


@pytest.mark.parametrize(
    ("pot", "side_pots", "message"),
    [
        (90, [(40, ["A", "B", "C"])], "Nobody is left out of the side pot"),
        (90, [(40, [])], "Nobody is in the side pot"),
        (90, [(40, ["A", "B"]), (20, ["C"])], "C can't be in side pot 2"),
        (90, [(40, ["A", "Z"])], "has no seat"),
        (90, [(1, ["A", "B"])], "The side pot can't be 1"),
        (2, [(40, ["A", "B"])], "The main pot can't be 2"),
        (90, [40], "its size and who is in it"),
    ],
)
def test_piles_that_no_hand_could_make_are_refused(pot, side_pots, message):
    hands = {name: s8.DECK[7 * n :][:7] for n, name in enumerate("ABC")}
    with pytest.raises(s8.Stud8Error, match=message):
        s8.settle(hands, pot, side_pots=side_pots)
