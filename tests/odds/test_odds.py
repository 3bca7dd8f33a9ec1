import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations

import pytest

import stud8lib as s8
from stud8lib.game.cards import unseen
from stud8lib.game.words import percentages
from stud8lib.odds.draws import high_outs, low_outs
from stud8lib.odds.equity import MEASURES, outcome_of, plan_runouts
from stud8lib.odds.ranking import KEYS, TABLE, category_of, rank_seven
from tests.support import load
from tests.widgets.support import text, widgets

ODDS = load("odds")


def test_the_counts_of_all_hands():
    census = s8.census()
    assert census.hands == ODDS["seven_card_hands"]
    assert census.highs == ODDS["high_counts"]
    assert {str(top): n for top, n in census.lows.items()} == ODDS["low_counts_by_top_card"]


@pytest.mark.parametrize("case", ODDS["low_chance"], ids=lambda case: case["hand"])
def test_low_chance(case):
    chance = s8.low_chance(case["hand"], case["dead"])
    assert chance == Fraction(case["chance"])
    assert sum(s8.low_chance_by_top(case["hand"], case["dead"]).values()) == chance
    if "published_percent" in case:
        assert round(float(chance) * 100, 2) == case["published_percent"]


def test_low_chance_by_top_card_matches_the_published_counts():
    assert s8.low_chance_by_top("") == {
        int(top): Fraction(count, ODDS["seven_card_hands"])
        for top, count in ODDS["low_counts_by_top_card"].items()
    }


def test_low_chance_by_top_card_matches_dealing_every_card():
    hand, dead = s8.cards("Ac 3d 7h 7s 4c"), s8.cards("2c 2d 5h Ks")
    lows = [s8.best_low([*hand, *more]) for more in combinations(unseen(hand + dead), 2)]
    tops = Counter(low.ranks[0] for low in lows if low)
    expected = {top: Fraction(tops[top], len(lows)) for top in (5, 6, 7, 8)}
    assert s8.low_chance_by_top(hand, dead) == expected


def test_outs():
    hand = s8.cards("Ac 2c 3c 4c Kd Qd")
    live = unseen([*hand, *s8.cards("5d 6c")])
    assert Counter(card.rank for card in low_outs(hand, live)) == {5: 3, 6: 3, 7: 4, 8: 4}
    assert set(s8.cards("5h 9c Kh")) <= set(high_outs(hand, live))
    assert s8.card("9h") not in high_outs(hand, live)
    assert not low_outs(s8.cards("Ac Ad 2s Kh Qd"), live)


@pytest.mark.parametrize("case", ODDS["equity"], ids=lambda case: str(case["deals"]))
def test_exact_equity(case):
    result = s8.equity(case["hands"], case["dead"])
    assert (result.exact, result.deals) == (True, case["deals"])
    assert list(result.shares) == [Fraction(share) for share in case["shares"]]


def test_each_measure_matches_settling_every_deal():
    hands = {"A": "Ac 2c 3d 4c 6h Kc", "B": "Ad 2h 3s 4d 6s Qh", "C": "Kd Kh 9s 9d 5h Jc 5s"}
    live = unseen(s8.cards(" ".join(hands.values())))
    counts, deals = Counter(), 0
    for a, b in permutations(live, 2):
        dealt = hands | {"A": f"{hands['A']} {a}", "B": f"{hands['B']} {b}"}
        result = s8.settle(dealt, pot=120)
        won, (pot,) = result.awards["A"], result.pots
        deals += 1
        counts.update(share=Fraction(won, 120), scoop=won == 120, quartered=0 < won <= 30)
        counts.update(nothing=won == 0, high="A" in pot.high.winners, low="A" in pot.low.winners)
    result = s8.equity(list(hands.values()))
    assert result.unseen == 33
    for measure in MEASURES:
        assert result.chances(measure)[0] == Fraction(counts[measure], deals)


def test_sampled_intervals_cover_the_exact_value_95_times_in_100():
    case = ODDS["equity"][0]
    covered = [
        low <= Fraction(share) <= high
        for seed in range(400)
        for share, (low, high) in zip(
            case["shares"],
            s8.equity(case["hands"], samples=500, seed=seed).intervals(),
            strict=True,
        )
    ]
    assert 0.93 < sum(covered) / len(covered) < 0.97


def test_sampling_is_seeded_and_says_that_it_sampled():
    hands = ["Ac 2c 3d", "?? ?? Ks"]
    result = s8.equity(hands, seed=5)
    assert (result.exact, result.unseen, result.deals) == (False, 48, 100_000)
    assert result.shares == s8.equity(hands, seed=5).shares != s8.equity(hands, seed=6).shares


def test_an_interrupted_run_changes_no_later_result(monkeypatch):
    hands, ranked = ["Ac 2c 3d", "?? ?? Ks"], []

    def interrupted(keys):
        ranked.append(keys)
        if len(ranked) == 500:
            raise KeyboardInterrupt
        return rank_seven(keys)

    monkeypatch.setitem(plan_runouts.__globals__, "rank_seven", interrupted)
    with pytest.raises(KeyboardInterrupt):
        s8.equity(hands, samples=1100, seed=8)
    again = s8.equity(hands, samples=1100, seed=8)
    assert again.deals == 1100 and len(ranked) == 500 + 2 * 1100  # and no deal is made twice
    backwards = map(plan_runouts(hands, samples=1100, seed=8).batch, reversed(range(6)))
    assert sum(backwards, Counter()) == again.tally


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["??"] * 7, {"dead": "2c 2d 2h 2s"}, "needs 49 more cards, and has only 48"),
        (["??"] * 8, {}, "2 to 7 hands"),
        (["Ac", "Ac"], {}, "hand 1 and hand 2"),
        (["Ac", "Ad"], {"dead": "Ad"}, "hand 2 and the dead cards"),
        (["Ac", "Ad"], {"samples": 0}, "number of samples"),
    ],
)
def test_equity_that_cannot_be_found(hands, options, message):
    with pytest.raises(s8.Stud8Error, match=message):
        s8.equity(hands, **options)


def every_pattern():
    """One hand for each multiset of ranks with no flush, and one for each set of suited ranks."""
    for ranks in combinations_with_replacement(range(2, 15), 7):
        if max(Counter(ranks).values()) <= 4:
            yield [s8.Card(rank, index % 4) for index, rank in enumerate(ranks)]
    for size in (5, 6, 7):
        for number, ranks in enumerate(combinations(range(2, 15), size)):
            suit = number % 4
            extras = [s8.Card(2 + number * n % 13, (suit + n) % 4) for n in range(1, 8 - size)]
            yield [s8.Card(rank, suit) for rank in ranks] + extras


def test_the_fast_path_and_the_plain_search_agree_on_every_pattern():
    highs, lows, hands = set(), set(), 0
    for hand in every_pattern():
        high, low = rank_seven([KEYS[card] for card in hand])
        plain_low = s8.best_low(hand)
        highs.add((high, s8.best_high(hand).key))
        lows.add((low, plain_low.key if plain_low else ()))
        hands += 1
    assert len(TABLE) == 49_205  # so no two patterns of ranks share a sum
    assert hands == 49_205 + 1287 + 1716 + 1716
    assert (len(highs), len(lows)) == (4824, 57)
    for pairs in (highs, lows):
        fast, plain = zip(*sorted(pairs), strict=True)
        assert len(set(fast)) == len(fast)
        assert list(plain) == sorted(set(plain))


def test_the_fast_path_finds_a_flush_in_every_pattern_of_suits():
    for suits in combinations_with_replacement(range(4), 7):
        hand = list(map(s8.Card, (2, 3, 5, 7, 9, 11, 13), suits))
        high, _ = rank_seven([KEYS[card] for card in hand])
        assert category_of(high) == s8.best_high(hand).category


@pytest.mark.parametrize(
    ("shares", "shown"),
    [
        ([0.256, 0.367, 0.377], ["25%", "37%", "38%"]),
        ([0.004, 0.498, 0.498], ["0.4%", "49.8%", "49.8%"]),
        ([0.0001, 0.9999], ["<0.1%", ">99.9%"]),
        ([0, 1], ["0%", "100%"]),
    ],
)
def test_shares_add_up_to_a_hundred_and_nothing_possible_is_shown_as_impossible(shares, shown):
    assert percentages(shares) == shown


def test_the_calculators_bars_add_up_to_a_hundred():
    shown = text(widgets.odds(["8c 7d 2h", "As 3d 4c", "Ks Kd 7c"]))
    assert sum(map(int, re.findall(r"(\d+)% of the pot", shown))) == 100


def test_the_quick_outcome_of_a_deal_has_the_winners_that_settle_gives():
    ties = 0
    for seed in range(400):
        count = 2 + seed % 6
        cards = s8.random_cards(7 * count, seed=seed)
        hands = {str(seat): cards[7 * seat : 7 * seat + 7] for seat in range(count)}
        (pot,) = s8.settle(hands, pot=840, rules="lesson").pots
        winners = [half.winners if half else () for half in (pot.high, pot.low)]
        assert outcome_of(hands.values()) == tuple(sum(1 << int(n) for n in w) for w in winners)
        ties += any(len(names) > 1 for names in winners)
    assert ties
