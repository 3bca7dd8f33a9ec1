"""Play: a fair deal, sound opponents, reading the showdown, and looking back."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

import stud8lib as s8
from stud8lib.coach import prices
from stud8lib.coach.facts import the_start
from stud8lib.game.cards import DECK
from stud8lib.game.houses import LESSON, OPTIONS
from stud8lib.history.loading import read_histories
from stud8lib.odds.equity import Equity
from stud8lib.practice import opponents
from stud8lib.practice.drills import Seed
from stud8lib.practice.opponents import choose
from stud8lib.practice.shares import Shares
from stud8lib.views.text import plain_text
from tests import plain_rules
from tests.widgets.support import (
    Tab,
    actions,
    answer,
    at_the_showdown,
    buttons,
    called_down,
    cards_marked,
    do,
    figures,
    paid,
    run_ticks,
    tap,
    text,
    widgets,
)


def told(widget):
    """What the foot of the felt says at each beat, until the reader is needed."""
    said = []
    while "data-tick" in widget.html():
        said.append(plain_text(widget.html().split('"s8-call" data-say>')[1].partition("</p>")[0]))
        widget = do(widget, "tick")
    return said, widget


@pytest.mark.parametrize("seats", range(2, 9))
def test_only_legal_actions_are_offered_and_no_down_card_leaks(seats):
    widget = widgets.play(seats, seed=seats + 1)
    offered = [
        b for b in buttons(widget.html()) if b["data-do"] == "act" and "aria-disabled" not in b
    ]
    assert [button["value"].split()[0] for button in offered] == list(widget.hand.options)
    hidden = [c for seat in widget.hand.seats if seat.name != "Hero" for c in seat.cards[:2]]
    assert not any(card.name in widget.html() for card in hidden)


def test_a_hand_ends_on_the_table_and_its_result_carries_over():
    widget, total = called_down(widgets.play(4, seed=11)), 0
    result = widget.settlement
    assert paid(widget) == {"You": result.awards["Hero"], "Tessa": result.awards["Tessa"]}
    assert figures(widget) == [41] and result.net["Hero"] == 41
    offered = [one["name"] for one in buttons(widget.html().partition("s8-more")[0])]
    assert offered == ["Look back", "Next hand"]
    saved = do(widget, "save").effects["download"]["text"]
    assert read_histories(saved).hands[0].settlement.net == result.net
    for now in range(3):
        total += widget.settlement.net["Hero"]
        widget = called_down(do(widget, "new", now=now))
    total += widget.settlement.net["Hero"]
    assert figures(widget, "note") == [4, total]


def test_scoops_splits_and_quarters_all_come_up():
    endings = [text(called_down(widgets.play(4, f"2-{seed}"))) for seed in range(120)]
    for ending in (
        "You scoop! +",
        "You win the low half",
        "You win the high half",
        "Not this time",
        " scoops: you're down ",
    ):
        assert sum(ending in shown for shown in endings) >= 5
    quarters = [
        re.search(r"Quartered: you put in (\d+) and got (\d+) back", one) for one in endings
    ]
    assert sum(map(bool, quarters)) >= 3


def test_a_double_tap_does_not_act_on_a_street_not_yet_seen():
    start = widgets.play(2, seed=3)
    (call,) = (b for b in buttons(start.html()) if b.get("data-key") == "Call")
    once = do(start, "act", call["value"])
    assert do(once, "act", call["value"]) == once
    assert do(once.caught_up(), "act", call["value"]).actions == once.actions


def test_play_opens_on_a_fresh_deal():
    assert len({do(widgets.play(), "tick", now=now).seed for now in range(5)}) == 5


def test_the_community_card_lies_with_the_readers_own():
    widget = next(
        w for seed in range(200) if (w := called_down(widgets.play(8, seed))).hand.community
    )
    assert cards_marked(do(widget, "undo"), "shared") == [widget.hand.community.name] * 2


def test_undo_and_seeds():
    start = widgets.play(4, seed=11)
    assert do(tap(start, "Call"), "undo").hand == start.hand
    other = do(start, "new", now=5)
    assert other.hand != start.hand
    assert do(other, "repeat", seed="11").hand == start.hand
    typed = do(start, "edit", seed="55")
    assert "The hand on the table is seed 11" in text(typed)
    assert tap(typed, "Call").typed("seed") == do(typed, "edit", seats="5").typed("seed") == "11"


def test_dealing_a_seed_keeps_the_finished_hand_in_the_score():
    won = called_down(widgets.play(4, seed=11))  # +41
    folded = tap(do(won, "repeat", seed="11"), "Fold")  # and an ante
    assert figures(folded, "note") == [2, 40]


def test_the_reader_is_called_you_all_through_play():
    folded = widgets.play(4, 11).hand.act("fold")
    for widget in (called_down(widgets.play(4, 11)), widgets.play(4, 11).with_value(folded)):
        shown = plain_text(re.sub("</?(details|summary)[^>]*>", " ", widget.html()))
        assert "Third street: " in shown and "You put in" in shown
        assert not re.search(r"Hero|\b[Yy]ou(?:'s| (?:has|is|wins|gets|makes|calls|folds))", shown)


def test_seventh_street_names_the_new_leader_when_the_old_one_has_folded():
    widget = called_down(widgets.play(5, "2-247"))
    leaders = {beat.street: beat.hand.leader for beat in widget.beats if not beat.is_action}
    assert leaders[6] != leaders[7]
    said, _ = told(replace(widget, beat=0))
    (seventh,) = (line for line in said if "Seventh street" in line)
    assert f"{leaders[7]} has the best hand showing" in seventh and leaders[6] not in seventh


def test_a_fair_deck_gives_every_seat_the_same_cards():
    """Three different low ranks come 56 * 4**3 times in 22,100, and any three low cards 4,960."""
    deals = [opponents.played(4, LESSON, 1, Seed(3, number), ())[0] for number in range(3000)]
    assert {tuple(seat.name for seat in hand.seats) for hand in deals} == {
        ("Nora", "Eli", "Tessa", "Hero")
    }
    for place in range(4):
        starts = [hand.seats[place].cards for hand in deals]
        lows = sum(all(plain_rules.low_rank(str(card)) <= 8 for card in one) for one in starts)
        assert lows / 3000 == pytest.approx(4960 / 22100, abs=0.025)
        dealt, even = Counter(card for one in starts for card in one), 9000 / 52
        chi_square = sum((dealt[card] - even) ** 2 / even for card in DECK)
        assert chi_square < 88  # by chance it's over that one time in a thousand


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_no_opponent_acts_on_a_card_that_it_cannot_see(edition):
    kinds = set()
    for number in range(40):
        widget, luck = called_down(widgets.play(5, Seed(edition, number))), Random(number)
        for hand in {beat.hand for beat in widget.beats if beat.hand.to_act}:
            seen = {
                c for s in hand.seats for c in (s.cards if s.name == hand.to_act else s.cards.up)
            }
            others = luck.sample([card for card in DECK if card not in seen], 52 - len(seen))
            seats = [
                replace(seat, cards=s8.Cards(c if c in seen else others.pop() for c in seat.cards))
                for seat in hand.seats
            ]
            swapped = replace(hand, seats=tuple(seats), deck=None)
            chosen = opponents.choose(hand, widget.whole_seed)
            assert opponents.choose(swapped, widget.whole_seed) == chosen
            kinds.add(chosen)
    assert kinds >= {"fold", "call", "check", "bet", "raise"}


def test_a_fold_on_third_street_is_one_tap_and_can_be_taken_back():
    tab = Tab(widgets.play(4, seed=11))
    (fold,) = (one["value"] for one in buttons(tab.reply["html"]) if one["name"] == "Fold")
    fresh = tab.send("act", fold).widget
    assert (
        fresh.edition == 3 and fresh.hand.to_act == "Hero" and "data-tick" not in tab.reply["html"]
    )
    assert figures(tab, "note") == [1, -1] and tab.send("act", fold).widget.hand == fresh.hand
    assert tab.tap("Bring back the last hand").widget.hand == widgets.play(4, seed=11).hand


def test_folding_when_a_check_is_free_asks_first():
    widget = widgets.play(2, seed=3)
    while "check" not in widget.hand.options:
        widget = tap(widget, "Call|Bring").caught_up()
    asked = tap(widget, "Fold")
    assert "fold-anyway" in actions(asked) and asked.hand == widget.hand
    assert tap(asked, "Check").actions[-1] == "check"
    assert do(asked, "fold-anyway").actions[-1] == "fold"


def test_the_reader_reads_the_showdown_before_the_chips_move():
    widget = at_the_showdown(widgets.play(4, seed=11))
    assert "choose" in actions(widget) and not paid(widget)
    assert "+41" not in widget.html() and "Who got what" not in widget.html()
    high, low = widget.question.answer.values()
    assert high == {"You"} and "✓" in text(answer(widget, [high, low]))
    missed = answer(widget, [low, high])
    (stored,) = missed.effects["store"].values()
    assert "✗" in text(missed) and json.loads(stored)["topic"] == "halves"
    assert "+41" in text(tap(widget, "Skip"))
    assert not tap(answer(widget, [high, low]), "Push the chips", "Next hand").entries.picks


def dealt_out(hands, dead, luck):
    """The first hand's share of one deal, by the plain rules."""
    gone = {*dead, *(card for hand in hands for card in hand)}
    stub = luck.sample([str(card) for card in DECK if str(card) not in gone], 52 - len(gone))
    whole = {
        n: (*hand, *(stub.pop() for _ in range(7 - len(hand)))) for n, hand in enumerate(hands)
    }
    halves = [won for side in ("high", "low") if (won := plain_rules.winners(side, whole))]
    return sum((0 in won) / len(won) for won in halves) / len(halves)


def bars(widget):
    return [one["name"] for one in buttons(widget.html()) if one.get("data-do") == "look"]


@pytest.mark.parametrize("seed", range(6))
def test_an_old_edition_looks_back_with_hindsight_and_the_price_and_no_blame(seed):
    widget = run_ticks(tap(called_down(widgets.play(4, f"2-{seed}")), "Look back"))
    luck = Random(seed)
    for number, moment in enumerate(widget.looked_back_on.moments):
        hand, said = moment.hand, text(do(widget, "look", number))
        assert "ith hindsight" in said and "too much" not in said and "worth" not in said
        held = {seat.name: [str(card) for card in seat.cards] for seat in hand.seats}
        hands = [held.pop(name) for name in sorted(hand.boards, key="Hero".__ne__)]
        dead = [card for cards in held.values() for card in cards]
        deals = 1 if hand.street == 7 else 200
        share = sum(dealt_out(hands, dead, luck) for _ in range(deals)) / deals
        figure = int(re.search(r"had \D*(\d+)%", said)[1])
        assert figure == pytest.approx(100 * share, abs=0.5 if deals == 1 else 11)
        if hand.street > 3 and (call := hand.options.get("call")):
            owed = sum(hand.betting.level - hand.betting.wagers.get(one, 0) for one in hand.boards)
            assert f"Calling {call} needed {call / (hand.pot + owed):.0%}" in said


def with_other_down_cards(states, luck):
    """The same hand with other hidden cards, with which the regulars would do just the same."""
    end, kinds = states[-1], [action.kind for action in states[-1].log]
    stacks = {seat.name: seat.stack + seat.paid for seat in end.seats}
    cards = {seat.name: list(seat.cards) for seat in end.seats}
    for _ in range(400):
        name, place = luck.choice(list(cards)[:-1]), luck.choice([0, 1, 6])
        spare = [card for card in end.deck.order if not any(card in one for one in cards.values())]
        if place >= len(cards[name]):
            continue
        tried = cards | {
            name: [*cards[name][:place], luck.choice(spare), *cards[name][place + 1 :]]
        }
        again = list(accumulate(kinds, s8.Hand.act, initial=s8.deal(stacks, end.stakes, tried)))
        theirs = (
            (one, kind) for one, kind in zip(again, kinds, strict=False) if one.to_act != "Hero"
        )
        if all(choose(one, Seed(3, 0)) == kind for one, kind in theirs):
            cards, states = tried, again
            if luck.random() < 0.15:
                break
    return states


@pytest.mark.parametrize("seed", [1, 4, 5, 8, 11])
def test_the_verdict_is_the_same_whatever_the_hidden_cards_were(seed):
    def looked_back(states):
        shares = Shares(states, "Hero", against_regulars=True)
        while len(shares.found) < len(shares.moments):
            shares.work_on()
        return prices.verdict(shares.found, "You"), [one.shares for one in shares.found.values()]

    states = called_down(widgets.play(4, f"3-{seed}")).looked_back_on.states
    other = with_other_down_cards(states, Random(seed))
    assert other[-1].seats != states[-1].seats and other[-1].log == states[-1].log
    assert looked_back(other) == looked_back(states)


def weighed(actions, share):
    """The verdict on Eli's last action, if he had this share for certain."""
    cards = {"Nora": "Kc Kd Ks Kh Qs Qh Qd", "Eli": "9c 4d 2h 3s 8c Jd Th"}
    first = s8.deal({"Nora": 500, "Eli": 500}, (1, 3, 10, 20), cards)
    states = list(accumulate(actions.split(), s8.Hand.act, initial=first))
    wins = Counter({(1, 0): round(1000 * share), (2, 0): round(1000 * (1 - share))})
    last = prices.moments_of(states, "Eli", 4)[-1]
    return prices.verdict({last: Equity((None, None), 0, True, wins)}, "You")


TO_FIFTH = "complete call bet call bet"  # 62 in the pot, and 20 to call: that needs 24%
TO_THE_RIVER = f"{TO_FIFTH} call bet call bet"  # 142, and 20 to call: 12%


@pytest.mark.parametrize(
    ("actions", "share", "said"),
    [
        (f"{TO_FIFTH} call", 0.10, "Your call on fifth street cost too much."),
        (f"{TO_FIFTH} call", 0.22, "There's no clear mistake here."),
        (f"{TO_FIFTH} call", 0.25, "Your call was worth its price."),
        (
            f"{TO_FIFTH} fold",
            0.36,
            "There's no clear mistake here.",
        ),  # to the end, 60 of 162 is 37%
        (f"{TO_FIFTH} fold", 0.45, "Your fold on fifth street gave up too much."),
        (f"{TO_THE_RIVER} fold", 0.20, "Your fold on seventh street gave up too much."),
        (f"{TO_THE_RIVER} call", 0.00, "Your call on seventh street cost too much."),
        ("bring-in call check check", 0.00, "There was no bet to call after third street."),
    ],
)
def test_only_a_clear_gap_is_called_a_mistake(actions, share, said):
    assert weighed(actions, share) == said


def test_their_cards_are_one_more_tap():
    looking = run_ticks(tap(called_down(widgets.play(4, "3-11")), "Look back"))
    assert "hidden card" in looking.html() and "plays this way" in text(looking)
    assert "hidden card" not in tap(looking, "Their cards").html()


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("8c 2d Kh", "isn't a good start"),
        ("Ac 2d 3h", "in a row are **a good start"),
        ("Ac 5d 2h", "under six is **a good start"),
        ("8h 2h 5h", "one suit are **a good start"),
        ("8c 7d 2h", "not one of the good starts"),
        ("9c 9d 9h", "best start"),
        ("Ks Kd 7c", "playing for half"),
        ("9h Tc Jd", "isn't a good start"),
    ],
)
def test_third_street_says_whether_it_is_a_good_start(cards, said):
    assert said in the_start(s8.cards(cards))


def test_the_next_hand_does_not_wait_for_the_figures():
    looking = tap(called_down(widgets.play(4, seed=11)), "Look back")
    assert "Working it out" in text(looking) and "data-tick" in looking.html()
    assert "s8-shares" not in tap(do(looking, "tick"), "Next hand").html()


def test_a_replay_looks_back_for_any_player_whose_cards_are_known():
    played = called_down(widgets.play(4, seed=11))
    end = do(widgets.replay(do(played, "save").effects["download"]["text"]), "beat", 99)
    theirs = run_ticks(do(tap(end, "Look back"), "edit", player="Hero"))
    assert bars(theirs)[-1].startswith("7th street: 50%") and "Hero had 50%" in text(theirs)
    saved = do(played, "save").effects["download"]["text"]
    hidden = saved.replace(str(next(iter(played.hand.settlement.showdown.hands.values()))[0]), "??")
    assert "look" not in actions(do(widgets.replay(hidden), "beat", 99))


@pytest.mark.parametrize(("pot", "back", "right"), [(100, 24, "Yes"), (50, 14, "No")])
def test_the_price_of_half_a_pot(pot, back, right):
    """Any ace, four, five or eight makes the low: 16 of the 40 cards, for half the pot."""
    asked = widgets.ask_price("2c 3d 6h 7s Kc Qd", {"Eli": "Js Jd Jc 9h Th Kd"}, pot, 20)
    assert back == 16 / 40 * (pot + 20) / 2
    said = text(tap(asked, right))
    assert "✓" in said and "half the pot 40% of the time" in said and f"back {back}." in said
    with pytest.raises(s8.IllegalInput, match="too close"):
        widgets.ask_price("2c 3d 6h 7s Kc Qd", {"Eli": "Js Jd Jc 9h Th Kd"}, 80, 20)


def test_leaving_a_hand_for_another_seed_costs_what_was_put_in():
    playing = tap(widgets.play(4, "3-11"), "Call|Check|Bring").caught_up()
    (paid_in,) = (seat.paid for seat in playing.hand.seats if seat.name == opponents.READER)
    assert playing.hand.to_act and paid_in > 1
    assert f"After 1 hand: −{paid_in}" in text(do(playing, "repeat", seed="3-12"))


@pytest.mark.parametrize("rule", OPTIONS)
def test_a_house_may_leave_any_rule_unconfirmed(rule):
    house = s8.House("oak", "Oak", unconfirmed=(rule,))
    assert "couldn't confirm Oak's rule" in text(widgets.play(4, "3-1", house))


def test_the_example_in_the_docs_deals_todays_regulars():
    example = widgets.play.__doc__.rpartition(">>>")[2]
    assert eval(example.strip()).edition == opponents.EDITION
