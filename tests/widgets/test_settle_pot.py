"""Settling a pot while the table waits: cards first, and then the chips as they lie."""

import json
from decimal import Decimal
from itertools import permutations

import pytest
from bs4 import BeautifulSoup

import stud8lib as s8
from stud8lib.coach import aloud
from stud8lib.practice import links
from stud8lib.practice.papers import read_paper_link
from tests import plain_rules
from tests.support import load
from tests.widgets.support import (
    Tab,
    buttons,
    do,
    in_error,
    paid,
    tap,
    text,
    verdicts,
    widgets,
)

LOW, FULL = "As 2c 3d 4h 6s 9c Td", "Ks Kd Kc Qs Qh 8d 7c"
SAME_LOW, TWO_PAIR = "6h 4s 3s 2h Ac Jd Tc", "9s 9h 5d 5c 8s Jh 2d"
BY_SEAT = s8.House("oak", "Oak", odd_chip_high="seat", odd_chip_low="seat")


def tapped(widget, *hands):
    for number, hand in enumerate(hands):
        widget = tap(widget, "Another player") if number > 1 else widget
        for card in hand.split():
            widget = do(widget, "tap", card)
    return widget


def test_fourteen_taps_give_a_ruling_with_no_button_and_no_amount():
    almost = tapped(widgets.settle_pot(), LOW, FULL[:-3])
    assert "kings full of queens so far" in text(almost) and "s8-verdict" not in almost.html()
    ruled = do(almost, "tap", "7c")
    assert (
        "Player 2 wins high, and Player 1 wins low" in text(ruled) and text(ruled).count("½") == 2
    )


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
    assert [pasted.typed(f"cards-{seat}") for seat in pasted.seats] == [LOW, FULL, SAME_LOW]
    mistyped = do(widgets.settle_pot(), "tap", "Qs", cards_0="Ah K")
    assert mistyped.typed("cards-0") == "Ah K" and in_error(mistyped) == ["cards-0"]
    assert in_error(do(widgets.settle_pot(), "edit", cards_0=LOW, cards_1=LOW)) == ["cards-1"]


@pytest.mark.parametrize(
    ("hands", "shares", "reason"),
    [
        ([LOW, FULL, SAME_LOW], "¼ ½ ¼", "the same five ranks for low"),
        (["Ac 2d 3h 4s 5c Kh Qd", "7s 4d 3c 2s Ah Js Jd"], "All", "at the top card, 7 against 5"),
        (["As Ad Kc Jh 9d 8c 2s", "Ah Ac Kd Js Tc 9h Qs"], "All", "five different ranks"),
        (["As Ad Kc Jh 9d 8c 9s", "Ah Ac Qd Js 9c 9h 8s"], "All", "fifth card, Q against K"),
        (["Ac 2d 3h 4s 4c Kh Qd", FULL], "All", "only 4 different low ranks"),
        (["2c 3d 4h 5s 6c Th Jd", FULL], "½ ½", "A straight doesn't spoil it"),
    ],
)
def test_the_shares_and_the_reason_that_settles_it(hands, shares, reason):
    result = s8.settle(dict(zip("ABC", hands, strict=False)), pot=0)
    found = aloud.shares(result.pots[0])
    assert " ".join(found[name] for name in sorted(found)) == shares
    assert reason in aloud.deciding_reason(result)


def with_a_side_pot():
    widget = tapped(widgets.settle_pot(), LOW, FULL, SAME_LOW, TWO_PAIR)
    widget = do(tap(widget, "Count the chips"), "edit", pot="153", name_0="Nora")
    return do(tap(widget, "+ Side pot"), "edit", pot_1="100")


def test_a_side_pot_is_one_more_pile_and_a_tap_on_whoever_is_not_in_it():
    asking = with_a_side_pot()
    assert "Who isn't in the side pot?" in text(asking) and asking.value is None
    ruled = tap(asking, "Nora is in the side pot")
    assert paid(ruled) == {"Nora": 38, "Player 2": 127, "Player 3": 88}
    side, main = aloud.how_to_pay(ruled.value)
    assert "Pay the side pot first" in text(ruled) and "50 to Player 3 for low" in side
    assert "77 to Player 2 for high" in main and "38 each" in main and "odd chip" in main


def test_removing_a_player_leaves_the_same_others_out_of_the_side_pot():
    ruled = tap(with_a_side_pot(), "Player 3 is in the side pot", "Remove Nora")
    assert ruled.value.showdown.side_pots == ((100, ("Player 1", "Player 3")),)


def test_a_link_with_side_pots_opens_as_it_was_and_can_be_set_as_homework():
    stored = load("format-8")
    ruled = tap(with_a_side_pot(), "Nora is in the side pot")
    assert ruled.link == stored["pot link"]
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


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Player 1", "Player 2", "Christopher"], ["1", "2", "Christ"]),
        (["Robert A", "Robert B", ""], ["A", "B", "3"]),
        (["Christopher", "Christine", "Al"], ["1", "2", "Al"]),
    ],
)
def test_whoever_is_in_a_side_pot_can_be_told_apart(names, labels):
    widget = tapped(widgets.settle_pot(), LOW, FULL, SAME_LOW)
    widget = widget.filled({f"name-{seat}": name for seat, name in enumerate(names)})
    html = tap(tap(widget, "Count the chips"), "+ Side pot").html()
    assert [
        one.text for one in BeautifulSoup(html, "html.parser").select("[data-do=out]")
    ] == labels


@pytest.mark.parametrize(("pot", "changed", "asks"), [(120, 122, True), (122, 126, False)])
def test_a_link_gives_only_the_seat_order_that_its_maker_was_asked_for(pot, changed, asks):
    made = s8.settle({"Ann": SAME_LOW, "Bo": FULL, "Cy": LOW}, pot, BY_SEAT)
    opened = do(widgets.settle_pot(), "link", links.pot_link(made.showdown))
    assert opened.value.awards == made.awards
    assert ("Who sits first" in text(do(opened, "edit", pot=str(changed)))) == asks


def test_a_pot_of_one_chip_is_neither_scooped_nor_cut_in_half():
    said = text(widgets.settle_pot(s8.settle({"Ann": LOW, "Bo": FULL}, 1)))
    assert "Bo gets 1" in said and "single chip" in said
    assert "scoop" not in said and "in half" not in said
