import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import Automation, FixedLimitSevenCardStudHighLowSplitEightOrBetter

import stud8lib as s8
from stud8lib.coach.commentary import why_turn
from tests import plain_rules
from tests.support import STAKES, case_named, each_case, random_play

FOUR = case_named("betting", "bring-in")
TO_FIFTH = ["bring-in", *["call"] * 3, *["check"] * 4]


def four_seats(rules="lesson", **stacks):
    return s8.deal(FOUR["stacks"] | stacks, STAKES, FOUR["cards"], rules, seed=1)


@each_case("betting")
def test_betting(case):
    hand = s8.deal(case["stacks"], STAKES, case["cards"], case.get("rules", "lesson"), seed=1)
    hand = hand.act(*case["actions"])
    assert (hand.street, hand.options) == (case["street"], case["options"])
    assert hand.to_act == case["to_act"]
    assert (hand.community is not None) == case.get("community", False)


def test_an_illegal_action_lists_the_legal_ones():
    with pytest.raises(s8.IllegalInput, match=r'"fold".*bring-in \(3\) or complete \(10\)'):
        four_seats().act("fold")


def test_acting_leaves_the_old_value_alone():
    before = four_seats()
    after = before.act("bring-in")
    assert (before.log, before.pot, after.pot) == ((), 4, 7)
    assert str(after.log[0]) == "Tessa brings in for 3"


def test_a_hand_says_why():
    hand = four_seats()
    assert "4♣" in why_turn(hand) and "Suits break the tie" in why_turn(hand)
    owing = hand.act("bring-in", "complete", "call", "call")
    assert "already has 3 in, which leaves 7" in owing.why_amount("call")


def test_everyone_folds():
    hand = four_seats().act("bring-in", "complete", "fold", "fold", "fold")
    assert (hand.to_act, hand.options, hand.settlement.returned) == (None, {}, {"Max": 7})
    assert hand.settlement.net == {"Nora": -1, "Eli": -1, "Tessa": -4, "Max": 6}


def test_short_all_ins_add_up_to_reopen_the_betting():
    hand = four_seats(Max=29, Nora=35).act(*TO_FIFTH, "bet", "call", "raise", "complete")
    assert (hand.to_act, hand.options) == ("Eli", {"fold": 0, "call": 11, "raise": 31})


def test_an_all_in_leader_passes_the_turn_clockwise():
    hand = four_seats(Nora=4).act("bring-in", "call", "call", "call")
    assert (hand.leader, hand.to_act) == ("Nora", "Eli")


def test_nobody_raises_when_every_opponent_is_all_in():
    hand = four_seats(Max=11).act("bring-in", "complete", "fold", "fold")
    assert hand.options == {"fold": 0, "call": 7}
    assert len(hand.act("call").settlement.highs) == 2


@pytest.mark.parametrize(
    ("rules", "lifted"),
    [("lesson", False), ("tda", False), ("roberts", True), ("pokerstars", False)],
)
def test_the_cap_when_a_round_becomes_heads_up(rules, lifted):
    hand = four_seats(rules).act("bring-in", "complete", "fold", "fold", *["raise"] * 3)
    assert ("raise" in hand.options) == lifted


def test_a_capped_round_stays_capped_under_roberts():
    hand = four_seats("roberts").act("bring-in", "complete", *["raise"] * 3, "fold", "fold")
    assert hand.options == {"fold": 0, "call": 10}


@pytest.mark.parametrize(("rules", "lifted"), [("lesson", True), ("tda", False)])
def test_the_cap_when_a_later_round_begins_heads_up(rules, lifted):
    hand = four_seats(rules).act("bring-in", "call", "fold", "fold", "bet", *["raise"] * 3)
    assert ("raise" in hand.options) == lifted


@pytest.mark.parametrize(("folds", "shared"), [(0, True), (1, True), (2, False)])
def test_when_eight_players_run_the_deck_short(folds, shared):
    hand = s8.deal(dict.fromkeys("ABCDEFGH", 500), STAKES, seed=3)
    hand = hand.act("bring-in", *["fold"] * folds, *["call"] * (7 - folds))
    hand = hand.act(*["check"] * 3 * (8 - folds))
    assert (hand.street, hand.community is not None) == (7, shared)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stacks": {"A": 0, "B": 9}}, 'stack of "0"'),
        ({"stakes": s8.Stakes(1, 10, 10, 20)}, "under the small bet"),
        ({"cards": {"Z": "Ah"}}, '"Z", who has no seat'),
        ({"cards": {"A": "Ah", "B": "Ah"}}, "two places"),
        ({"seed": "x"}, "isn't a seed"),
    ],
)
def test_a_deal_that_cannot_be_made(options, message):
    with pytest.raises(s8.Stud8Error, match=message):
        s8.deal(**{"stacks": {"A": 9, "B": 9}, "stakes": STAKES} | options)


@given(
    st.integers(0, 10**6),
    st.lists(st.integers(1, 12) | st.integers(1, 300), min_size=2, max_size=8),
    st.sampled_from(list(s8.HOUSES)),
)
def test_random_legal_play(seed, chips, rules):
    stacks = dict(zip("ABCDEFGH", chips, strict=False))
    states = random_play(seed, stacks, rules)
    end = states[-1]
    dealt = [card for seat in end.seats for card in seat.cards] + [end.community]
    assert len(set(dealt)) == len(dealt)
    assert all(0 < seat.paid <= stacks[seat.name] for seat in end.seats)
    assert all(seat.paid + seat.stack == stacks[seat.name] for seat in end.seats)
    assert sum(end.settlement.net.values()) == 0
    assert all(s.to_act in why_turn(s) and all(map(s.why_amount, s.options)) for s in states[:-1])


@given(st.integers(0, 10**6), st.integers(2, 7))
def test_order_and_amounts_agree_with_pokerkit(seed, count):
    names = "ABCDEFG"[:count]
    states = random_play(seed, dict.fromkeys(names, 1000), "pokerstars")
    undealt = [list(seat.cards) for seat in states[-1].seats]
    automatic = (Automation.ANTE_POSTING, Automation.BET_COLLECTION)
    peer = FixedLimitSevenCardStudHighLowSplitEightOrBetter.create_state(
        automatic, True, 1, 3, 10, 20, 1000, count, mode="Cash-game"
    )
    with warnings.catch_warnings(action="ignore"):  # it warns of a fold with no bet to face
        for state, action in zip(states, states[-1].log, strict=False):
            if peer.can_burn_card("??"):
                peer.burn_card("??")
            while peer.actor_index is None:
                peer.deal_hole(str(undealt[peer.hole_dealee_index].pop(0)))
            assert names[peer.actor_index] == state.to_act
            raises = bool(state.options.keys() & {"bet", "complete", "raise"})
            assert peer.can_complete_bet_or_raise_to() == raises
            if action.kind == "fold":
                peer.fold()
            elif action.kind == "bring-in":
                peer.post_bring_in()
            elif action.kind in ("check", "call"):
                assert peer.check_or_call().amount == action.chips
            else:
                peer.complete_bet_or_raise_to(action.to)


def eight_on_sixth(rules, seed=3):
    hand = s8.deal(dict.fromkeys("ABCDEFGH", 500), STAKES, rules=rules, seed=seed)
    return hand.act("bring-in", *["call"] * 7, *["check"] * 16)


@pytest.mark.parametrize(
    ("rules", "left", "shared"),
    [("lesson", 2, False), ("lesson", 3, True), ("roberts", 4, False), ("roberts", 5, True)],
)
def test_four_cards_are_enough_for_four_under_roberts(rules, left, shared):
    hand = eight_on_sixth(rules).act("bet", *["call"] * (left - 1), *["fold"] * (8 - left))
    assert (hand.street, hand.community is not None) == (7, shared)


def test_under_roberts_the_community_card_counts_for_the_lead():
    changed = 0
    for seed in range(60):
        hand, lesson = (eight_on_sixth(r, seed).act(*["check"] * 8) for r in ("roberts", "lesson"))
        fives = {name: f"{board} {hand.community}".split() for name, board in hand.boards.items()}
        assert hand.to_act == plain_rules.winners("high", fives)[0]
        changed += hand.to_act != lesson.to_act
    assert changed > 10


@pytest.mark.parametrize(
    ("rules", "held"), [("lesson", 4), ("tda", 4), ("wsop", 6), ("roberts", 6)]
)
def test_a_fold_to_no_bet_is_dealt_to_until_somebody_bets(rules, held):
    hand = four_seats(rules).act("bring-in", *["call"] * 3, "fold", *["check"] * 6)
    assert "Nora" not in hand.boards and hand.street == 6
    end = hand.act("bet", "call", "call", "check", "check", "check")
    assert (len(end.seats[0].cards), end.settlement.awards["Nora"]) == (held, 0)


def test_a_fold_to_a_bet_is_dealt_no_more():
    hand = four_seats("wsop").act("bring-in", *["call"] * 3, "bet", "fold", "call", "call")
    assert [len(seat.cards) for seat in hand.seats] == [5, 4, 5, 5]


def test_completing_a_short_raise_is_not_called_a_full_bet():
    hand = four_seats(Nora=13).act("bring-in", "complete", "raise")
    assert hand.options["complete"] == 20
    assert "adds the small bet of 10 to the 10 before it, to make 20" in hand.why_amount("complete")
    assert "a full bet" not in hand.why_amount("complete")
