import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import EightOrBetterLowHand, StandardHighHand

import stud8lib as s8
from stud8lib.game.cards import DECK
from stud8lib.game.hands import all_lows

LOW_HEAVY = [card for card in DECK if card.low_rank <= 9]
sevens = st.one_of(
    st.lists(st.sampled_from(pool), min_size=7, max_size=7, unique=True)
    for pool in (DECK, LOW_HEAVY, [card for card in DECK if card.suit < 2])
)


def compare(first, second):
    if first is None or second is None:
        return (first is not None) - (second is not None)
    return (first > second) - (first < second)


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("Ah 2h 3h 4h 5h Kc Kd", "a straight flush to the five"),
        ("9c 9d 9h 9s Kc Kd Kh", "four nines"),
        ("6c 6d 6h Kc Kd Kh 2s", "a full house, kings full of sixes"),
        ("Ah 2h 4h 6h 8h 3c 5d", "an ace-high flush"),
        ("Ac 2d 3h 4s 5c 6d Kh", "a straight to the six"),
        ("Qs Qd Qc Jh 7d 6c 3h", "three queens"),
        ("Kc Kd Qc Qd 9s 9h Js", "two pair, kings and queens"),
        ("Ac Ad 2s 4h 6c 8d Qs", "a pair of aces"),
        ("Qc Kd Ah 2s 3c 7d 8h", "ace high"),
    ],
)
def test_names_of_high_hands(hand, name):
    assert str(s8.best_high(hand)) == name


def test_the_ladder_of_lows():
    lows = [str(low) for low in all_lows()]
    assert (len(lows), lows[0], lows[1], lows[-1]) == (56, "5-4-3-2-A", "6-4-3-2-A", "8-7-6-5-4")


@given(sevens, sevens)
def test_ranking_agrees_with_pokerkit(first, second):
    texts = ["".join(map(str, hand)) for hand in (first, second)]
    for ours, theirs in ((s8.best_high, StandardHighHand), (s8.best_low, EightOrBetterLowHand)):
        assert compare(*map(ours, texts)) == compare(*map(theirs.from_game_or_none, texts))


@given(sevens, st.permutations(range(7)), st.permutations(range(4)))
def test_order_and_suits_change_no_rank(hand, order, suits):
    changed = [s8.Card(hand[index].rank, suits[hand[index].suit]) for index in order]
    assert s8.best_high(changed) == s8.best_high(hand)
    assert s8.best_low(changed) == s8.best_low(hand)


@given(sevens)
def test_the_best_hands_are_the_best_of_21_selections(hand):
    found = s8.selections(hand)
    assert len({frozenset(one.cards) for one in found}) == 21
    assert max(one.high for one in found) == s8.best_high(hand)
    assert max((one.low for one in found if one.low), default=None) == s8.best_low(hand)


@pytest.mark.parametrize("hand", ["Ah Kd", "Ah Kd Qc Js Th 9c 8d 7s", "Ah Kd Qc Js ??"])
def test_a_hand_that_cannot_be_read_is_quoted(hand):
    with pytest.raises(s8.IllegalInput, match=hand[:5]):
        s8.best_high(hand)
