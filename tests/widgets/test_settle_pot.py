"""Settling a pot while the table waits: cards first, and then the chips as they lie."""

import json
import re
from decimal import Decimal
from itertools import permutations
from random import Random

import pytest
from bs4 import BeautifulSoup

import stud8lib as s8
from stud8lib.coach import aloud
from stud8lib.game.words import listed
from stud8lib.practice import links
from stud8lib.practice.papers import read_paper_link
from stud8lib.widgets.pot_entry import Entrant, PotEntry, pile_field
from tests import plain_rules
from tests.support import FULL, LOW, SAME_LOW, TWO_PAIR, load
from tests.widgets.support import (
    Tab,
    buttons,
    cards_marked,
    do,
    in_error,
    paid,
    tap,
    text,
    verdicts,
    widgets,
)

WORSE_LOW = "8h 7h 3h 2h Ac Jd Tc"
BY_SEAT = s8.House("oak", "Oak", odd_chip_high="seat", odd_chip_low="seat")


def tapped(widget, *hands):
    for number, hand in enumerate(hands):
        widget = tap(widget, "Another player") if number > 1 else widget
        for card in hand.split():
            widget = do(widget, "tap", card)
    return widget


def rows(widget):
    """The ruling: each pot, with who takes its high and who takes its low."""
    found = BeautifulSoup(widget.html(), "html.parser").select(".s8-ruling > table > tbody > tr")
    return [[" ".join(cell.text.split()) for cell in row] for row in found]


def test_fourteen_taps_give_a_ruling_with_no_button_and_no_amount():
    almost = tapped(widgets.settle_pot(), LOW, FULL[:-3])
    assert "kings full of queens so far" in text(almost) and "s8-verdict" not in almost.html()
    ruled = do(almost, "tap", "7c")
    assert rows(ruled) == [["Pot", "Player 2", "Player 1"]] and text(ruled).count("½") == 2


def test_a_used_card_cannot_be_tapped_again_and_any_card_can_be_changed():
    widget = tapped(widgets.settle_pot(), "As 2c")
    keys = {
        b["value"]: "aria-disabled" in b for b in buttons(widget.html()) if b["data-do"] == "tap"
    }
    assert len(keys) == 52 and {card for card in keys if keys[card]} == {"As", "2c"}
    assert do(widget, "tap", "As").typed("cards-0") == "As 2c"
    changed = do(do(tap(widget, "ace of spades"), "tap", "Kh"), "tap", "3d")
    assert changed.typed("cards-0") == "Kh 2c 3d"
    assert tap(changed, "⌫ Undo").typed("cards-0") == "Kh 2c"
    assert tap(changed, "two of clubs", "⌫ Undo").typed("cards-0") == "Kh 3d"
    assert tap(tapped(widgets.settle_pot(), LOW), "⌫ Undo").typed("cards-0") == LOW[:-3]


def test_a_hand_that_is_half_entered_holds_the_ruling_back():
    widget = tapped(widgets.settle_pot(), LOW, FULL, "6h 4s")
    assert not verdicts(widget) and "½" not in text(widget) and not widget.link


def test_pasted_hands_go_one_to_a_seat_and_a_tap_never_wipes_typing():
    pasted = do(widgets.settle_pot(), "edit", cards_0=f"{LOW}, {FULL}; {SAME_LOW}".upper())
    assert [pasted.typed(f"cards-{seat}") for seat in range(3)] == [LOW, FULL, SAME_LOW]
    mistyped = do(widgets.settle_pot(), "tap", "Qs", cards_0="Ah K")
    assert mistyped.typed("cards-0") == "Ah K" and in_error(mistyped) == ["cards-0"]
    assert in_error(do(widgets.settle_pot(), "edit", cards_0=LOW, cards_1=LOW)) == ["cards-1"]


@pytest.mark.parametrize(
    ("hands", "shares", "reason"),
    [
        ([LOW, FULL, SAME_LOW], "¼ ½ ¼", "the same five ranks for low"),
        (["Ac 2d 3h 4s 5c Kh Qd", "7s 4d 3c 2s Ah Js Jd"], "All", "at the top card, 7 against 5"),
        (["As Ad Kc Jh 9d 8c 2s", "Ah Ac Kd Js Tc 9h Qs"], "All", "five different ranks"),
        (["As Ad Kc Jh 9d 8c 9s", "Ah Ac Qd Js 9c 9h 8s"], "All", "on the kicker, Q against K"),
        (["Ac 2d 3h 4s 4c Kh Qd", FULL], "All", "only 4 different low ranks"),
        (["2c 3d 4h 5s 6c Th Jd", FULL], "½ ½", "A straight doesn't spoil it"),
    ],
)
def test_the_shares_and_the_reason_that_settles_it(hands, shares, reason):
    result = s8.settle(dict(zip("ABC", hands, strict=False)), pot=0)
    found = aloud.shares(result.pots[0])
    assert " ".join(found[name] for name in sorted(found)) == shares
    assert reason in " ".join(aloud.remarks(result))


def with_a_side_pot():
    widget = do(tapped(widgets.settle_pot(), LOW, FULL, SAME_LOW, TWO_PAIR), "edit", name_0="Nora")
    return do(tap(widget, "Nora was all-in", "Count the chips"), "edit", pot="153", pot_1="100")


def test_one_tap_gives_a_side_pot_its_own_winners_and_its_link_keeps_them():
    ruled = tap(tapped(widgets.settle_pot(), LOW, FULL, WORSE_LOW), "Player 1 was all-in")
    expected = [["Side pot", "Player 2", "Player 3"], ["Main pot", "Player 2", "Player 1"]]
    assert rows(ruled) == expected and "Player 1 isn't in it" in text(ruled)
    assert len(cards_marked(ruled, "low")) == 10  # so neither low is shown as a loser
    assert rows(tap(ruled, "Count the chips")) == expected and "½" not in text(ruled)
    stored = load("format-12")
    assert ruled.link == stored["an uncounted side pot"]
    assert rows(do(widgets.settle_pot(), "link", ruled.link)) == expected
    assert rows(tap(ruled, "Player 1 was all-in")) == [["Pot", "Player 2", "Player 1"]]


def test_an_amount_never_runs_into_a_name_that_ends_in_a_digit():
    ruled = with_a_side_pot()
    assert not re.search(r"Player \d \d", text(ruled))
    tied = s8.settle({"Seat 1": LOW, "Seat 2": FULL, "3rd": SAME_LOW}, pot=102)
    assert repr(tied) == "<Settlement: Seat 1: 26, Seat 2: 51, 3rd 25>"
    for shown in (tied._repr_html_(), widgets.by_house(tied)._repr_html_()):
        assert "Seat 2: 51" in shown and not re.search(r"Seat \d \d", shown)


def test_counting_fills_in_the_same_rows():
    ruled = with_a_side_pot()
    assert paid(ruled) == {"Nora": 38, "Player 2": 127, "Player 3": 88}
    assert rows(ruled) == [
        ["Side pot", "Player 2: 50", "Player 3: 50"],
        ["Main pot", "Player 2: 77", "Nora 38, Player 3: 38"],
    ]
    half_counted = do(ruled, "edit", pot_1="")
    assert half_counted.value is None and not half_counted.link
    assert tap(ruled, "Nora was all-in", "Nora was all-in").value == ruled.value


@pytest.mark.parametrize("seed", range(60))
def test_the_ruling_with_no_amounts_is_the_one_that_the_amounts_give(seed):
    random = Random(seed)
    count, deck = random.randint(3, 7), [str(card) for card in s8.random_cards(52, seed)]
    hands = [" ".join(deck[7 * seat :][:7]) for seat in range(count)]
    put_in = [*random.choices([12, 24, 36, 48, 60], k=count - 2), 60, 60]
    random.shuffle(put_in)
    tab = Tab(tapped(widgets.settle_pot(), *hands))
    for seat in random.sample(range(count), count):
        if put_in[seat] < 60:
            tab.tap(f"Player {seat + 1} was all-in")
        while tab.widget.entry.to_compare and (random.random() < 0.5):
            answer_who_had_less(tab, put_in)
    while tab.widget.entry.to_compare:
        assert not rows(tab.widget) and not tab.widget.link
        tab = answer_who_had_less(tab.reloaded(), put_in)
    players = [s8.Player(f"Player {n + 1}", hands[n], put_in[n]) for n in range(count)]
    counted = s8.settle(players)
    assert counted.awards == plain_rules.awards(counted.showdown)
    assert [row[1:] for row in rows(tab.widget)] == [
        [listed(pot.high.winners), listed(pot.low.winners) if pot.low else "No low"]
        for pot in reversed(counted.pots)
    ]
    piles = {pile_field(n): str(pot.amount) for n, pot in enumerate(counted.pots)}
    assert tab.tap("Count the chips").send("edit", **piles).widget.value.awards == counted.awards


def answer_who_had_less(tab, put_in):
    one, other = sorted(tab.widget.entry.to_compare, key=put_in.__getitem__)
    return tab.send("less", "" if put_in[one] == put_in[other] else str(one))


def test_a_stored_pot_opens_on_the_question_that_was_waiting():
    stored = load("format-12")
    tab = Tab(widgets.settle_pot()).send("edit", cards_0=f"{LOW} {FULL} {SAME_LOW} {TWO_PAIR}")
    assert json.loads(tab.tap("Player 1 was", "Player 3 was").record) == stored["two all-ins"]
    assert "all-in for less?" in Tab(widgets.settle_pot(), json.dumps(stored["two all-ins"])).text
    work = load("format-8")["a pot's work"]
    work["work"]["form"]["out-1"] = ""  # a side pot had been added, and nobody left out of it
    unfinished = Tab(widgets.settle_pot(), json.dumps(work))
    assert "Who was all-in?" in unfinished.text and not unfinished.widget.link
    assert unfinished.tap("Nora was all-in").widget.value.awards["Player 3"] == 88


def test_removing_a_player_leaves_the_same_others_out_of_the_side_pot():
    ruled = tap(with_a_side_pot(), "Player 3 was all-in", "Nora was all-in", "Remove Nora")
    assert ruled.value.showdown.side_pots == ((100, ("Player 1", "Player 3")),)


def test_an_amount_that_the_chip_cannot_pay_offers_chips_that_can():
    asking = do(tapped(widgets.settle_pot(), LOW, FULL), "edit", pot="37.50")
    offered = [one["name"] for one in buttons(asking.html()) if one.get("data-do") == "chip"]
    assert offered == ["0.50", "0.25", "0.10"] and asking.value is None
    assert set(paid(tap(asking, "0.25")).values()) == {Decimal("18.75")}


def test_a_doubt_is_asked_once_whoever_is_renamed_and_however_it_was_stored():
    typed = {"mode": "paid", "cards_0": LOW, "cards_1": FULL, "paid_0": "5000", "paid_1": "50"}
    tab = Tab(widgets.settle_pot()).send("edit", **typed).tap("These amounts are right")
    assert tab.send("edit", name_0="Nora").widget.value
    record = json.loads(tab.record)
    assert record["work"]["confirmed"] == load("format-12")["a confirmed doubt"]
    record["work"]["confirmed"] = ["Player 1 put in 5000, and nobody else more than 50."]
    assert Tab(widgets.settle_pot(), json.dumps(record)).widget.value
    assert not tab.send("edit", paid_0="6000").widget.value


def test_a_losing_hand_is_sorted_and_its_best_cards_are_not_dimmed():
    ruled = tapped(widgets.settle_pot(), "Td 2c 9c As 6s 4h 3d", "5d 3c 2s 4c Ah Kd Ks")
    assert cards_marked(ruled, "dimmed") == ["king of diamonds", "king of spades"]
    shifts = re.findall(r"--shift:(-?\d)", ruled.html().partition("seat 1")[0])
    assert shifts[0] == "5"  # the ten goes behind the low


def test_a_link_with_side_pots_opens_as_it_was_and_can_be_set_as_homework():
    stored = load("format-8")
    assert with_a_side_pot().link == stored["pot link"]
    awards = {"Nora": 38, "Player 2": 127, "Player 3": 88, "Player 4": 0}
    assert do(widgets.settle_pot(), "link", stored["pot link"]).value.awards == awards
    assert (
        Tab(widgets.settle_pot(), json.dumps(stored["a pot's work"])).widget.value.awards == awards
    )
    made = do(widgets.homework(), "make", deals=stored["pot link"], count="0").value
    assert made == stored["homework link"]
    question = read_paper_link(made)[0]
    assert list(question.answer.values()) == list(awards.values())
    assert "100 of the chips are a side pot for Player 2" in str(question.picture())


def test_a_ruling_with_no_chips_can_be_shared_but_not_set_as_homework():
    link = tapped(widgets.settle_pot(), LOW, FULL).link
    assert text(do(widgets.settle_pot(), "link", link)).count("½") == 2
    assert do(widgets.homework(), "make", deals=link).error[0] == "deals"


@pytest.mark.parametrize(("pot", "questions"), [(120, 0), (122, 1), (124, 2)])
@pytest.mark.parametrize("clockwise", list(permutations([0, 2, 3])))
def test_seat_order_is_asked_for_only_when_an_odd_chip_depends_on_it(pot, questions, clockwise):
    hands = [LOW, FULL, SAME_LOW, "6d 4d 3c 2s Ad Js Th"]
    widget = tapped(widgets.settle_pot().with_chosen_house(BY_SEAT), *hands)
    widget = do(widget, "edit", pot=str(pot))
    for seat in clockwise[:questions]:
        assert not (paid(widget) or widget.link)
        widget = do(widget, "first", seat)
    seated = {f"Player {seat + 1}": hands[seat] for seat in (*clockwise, 1)}
    awards = plain_rules.awards(s8.settle(seated, pot, BY_SEAT).showdown)
    assert paid(widget) == awards
    assert do(widgets.settle_pot(), "link", widget.link).value.awards == awards


def test_the_rare_things_are_still_there():
    widget = tap(widgets.settle_pot(), "Add a community card")
    widget = tapped(do(widget, "tap", "5h"), LOW[:-3], FULL[:-3], "")
    widget = do(tap(widget, "Player 3 folded"), "edit", mode="paid", chip="0,25", rake="0.50")
    widget = do(widget, "edit", paid_0="$5", paid_1="5", paid_2="1.25")
    assert paid(widget) == {"Player 1": Decimal("5.25"), "Player 2": Decimal("5.50")}
    assert links.read_pot_link(widget.link).community == s8.card("5h")


def test_a_new_pot_keeps_the_chip_and_the_last_one_can_be_brought_back():
    tab = Tab(widgets.settle_pot()).send("edit", cards_0=LOW, cards_1=FULL, chip="5", pot="55")
    assert tab.tap("New pot").widget.ready == ("cards-0", 0) and tab.widget.typed("chip") == "5"
    assert paid(tab.reloaded().tap("Bring back the last pot").widget)["Player 2"] == 30


def test_a_new_pot_keeps_the_names_and_one_tap_leaves_somebody_out():
    names = {"name_0": "Nora", "name_1": "Eli", "name_2": "Tessa"}
    again = tap(do(with_a_side_pot(), "edit", **names), "New pot")
    assert again.entry == PotEntry(tuple(Entrant(name) for name in names.values()))
    ruled = tapped(tap(again, "Leave out Eli"), LOW, FULL)
    assert rows(ruled) == [["Pot", "Tessa", "Nora"]]
    assert tap(ruled, "Eli is still in").ready == ("cards-1", 0)
    assert tap(ruled, "New pot").entry == again.entry


@pytest.mark.parametrize(("pot", "changed", "asks"), [(120, 122, True), (122, 126, False)])
def test_a_link_gives_only_the_seat_order_that_its_maker_was_asked_for(pot, changed, asks):
    made = s8.settle({"Ann": SAME_LOW, "Bo": FULL, "Cy": LOW}, pot, BY_SEAT)
    opened = do(widgets.settle_pot(), "link", links.pot_link(made.showdown))
    assert opened.value.awards == made.awards
    assert ("Who sits first" in text(do(opened, "edit", pot=str(changed)))) == asks


def test_a_pot_of_one_chip_is_neither_scooped_nor_cut_in_half():
    said = text(widgets.settle_pot(s8.settle({"Ann": LOW, "Bo": FULL}, 1)))
    assert "Bo 1 | Ann 0" in said.replace("\xa0", " ") and "single chip" in said
    assert "scoop" not in said and "in half" not in said
