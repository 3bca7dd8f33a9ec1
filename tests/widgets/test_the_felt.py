"""Answering on the cards and chips, and being answered there."""

import re

import pytest

import stud8lib as s8
from stud8lib.practice.drills import Seed
from stud8lib.practice.topics import TOPICS
from stud8lib.views.interaction import Event
from stud8lib.views.style import stylesheet
from tests.support import EXERCISE_4_TAPS, STAKES, case_named, each_case, settle_case
from tests.widgets.support import (
    answer,
    blamed,
    buttons,
    cards_marked,
    do,
    elements,
    paid,
    tap,
    text,
    twice,
    widgets,
)

FOUR = settle_case(case_named("showdowns", "exercise-4"))
SIX = settle_case(case_named("showdowns", "exercise-6"))
LOWS = {"Nora": "Ac 2s 4h 6c 8d Qs Kh", "Eli": "Ah 2d 3s 7c 8c Kd Qh"}
ACES = "Ac Ad 2s 4h 6c 8d Qs"


def test_exercise_4_takes_18_taps_and_draws_each_card_once():
    widget = widgets.exercise(FOUR)
    for name in EXERCISE_4_TAPS:
        widget = tap(widget, name)
        assert len(cards_marked(widget, "card")) == 21
    assert len(EXERCISE_4_TAPS) == 18 and widget.is_finished


def test_a_wrong_five_rings_only_the_swap():
    widget = twice(
        widgets.ask_fives(ACES), [s8.cards("Ac Ad Qs 8d 4h"), s8.cards("Ad 2s 4h 6c Qs")]
    )
    assert (cards_marked(widget, "drop"), cards_marked(widget, "add")) == (
        ["four of hearts"],
        ["six of clubs"],
    )
    low = tap(widget, "✗ Low")  # either ace will do, so the one picked is not in the swap
    assert cards_marked(low, "drop") + cards_marked(low, "add") == [
        "queen of spades",
        "eight of diamonds",
    ]


def test_lows_slide_into_order_and_the_deciding_column_lights():
    widget = tap(widgets.ask_best_low(LOWS), "Lo: Eli")
    assert cards_marked(widget, "decides") + cards_marked(widget, "loses") == [
        "six of clubs",
        "seven of clubs",
    ]
    assert "8 ties 8, then 6 beats 7" in text(widget)
    shifts = [a.get("style") for _, a in elements(widget.html()) if a.get("class") == "s8-slot"]
    assert shifts[:5] == ["--shift:4", "--shift:2", None, "--shift:-2", "--shift:-4"]
    names = [button["name"] for button in buttons(widget.html())]
    assert {"Lo: Nora wins low, the answer", "Lo: Eli wins low, wrong"} <= set(names)


def test_each_wrong_half_can_be_seen():
    widget = twice(widgets.ask_winners(FOUR), [{"Nora"}, {"Nora"}])
    assert "Full house beats flush" in text(widget) and "Tessa wins high" in text(widget)
    low = text(tap(widget, "See low"))
    assert "All five ranks tie" in low and "tie for low" in low and "wins high" not in low[40:]


def test_who_is_first_and_outs_are_answered_on_the_cards():
    boards = {"Ida": "2c 3c Ac 9d", "Max": "4d 5d Ah Jc", "June": "6s 7s Kd Qh"}
    hand = s8.deal(dict.fromkeys(boards, 500), STAKES, boards, seed=1).act(
        "bring-in", "call", "call"
    )
    first = tap(widgets.ask_first(hand), "June", "Ida")
    assert cards_marked(first, "decides") + cards_marked(first, "loses") == [
        "jack of clubs",
        "nine of diamonds",
    ]
    draw = twice(widgets.ask_draw("Ac 2d 3h 7s Kc", "4d Qs", "5c 9d"), [True, 16])
    assert cards_marked(draw, "dead") == [
        "four of diamonds",
        "five of clubs",
    ] and "14 outs" in text(draw)


def test_a_verdict_gives_away_no_later_step():
    widget = tap(
        widgets.exercise(SIX),
        "Winners",
        "Hi: Eli",
        "Lo: Nora",
        "Main pot",
        "Hi: Eli",
        "Lo: Nora",
        "Answer",
    )
    said = text(widget)
    assert blamed(widget) == "no-side-pots"
    assert not any(figure in said for figure in ("150", "125", "75"))


@each_case("mistakes")
def test_every_wrong_division_can_be_made_by_hand_and_is_diagnosed_as_if_typed(case):
    question = widgets.ask_awards(settle_case(case), catch=case["id"])
    widget, wrong = question, {n: case["wrong"][n] for n in question.question.showdown.hands}
    for name, chips in wrong.items():
        if chips and chips < widget.reply.piles.middle[0]:
            widget = widget.update(Event("take", fields={"answer-take": str(chips)}))
        widget = tap(widget, f"Push to {name}") if chips else widget
    widget = tap(widget, "Answer")
    widget = widget if widget.reply.verdict else tap(widget, "Answer")  # chips were left
    assert widget.reply.verdict == answer(question, wrong).reply.verdict
    assert case["id"] in [mistake.id for mistake in widget.reply.verdict.mistakes]
    assert paid(widget) == wrong  # the reader's own, since they have another try
    assert paid(twice(question, wrong)) == {name: case["awards"][name] for name in wrong}


def test_what_will_not_divide_stays_as_single_chips():
    widget = tap(widgets.ask_awards(settle_case(case_named("showdowns", "odd-101"))), "Split in 3")
    assert widget.reply.piles.middle == (33, 33, 33, 1, 1)
    refused = tap(widget, "Pile of 1", "Split in 2")
    assert refused.reply.piles.middle == (33, 33, 33, 1, 1) and "s8-problem" in refused.html()
    assert tap(widget, "Pile of 1", "Undo").reply.piles.middle == (101,)


def test_chips_left_in_the_middle_cost_no_try_until_they_are_left_on_purpose():
    half = tap(widgets.ask_awards(FOUR), "Split in 2", "Push to Tessa", "Answer")
    assert half.reply.verdict is None and "120" in half.error[1] in text(half)
    players = [
        s8.Player("A", "As 2c 3d 4h 5s 9c Td", 10),
        s8.Player("B", "Ks Kd Kc Qs Qh 8d 7c", 20),
    ]
    widget = tap(
        widgets.ask_awards(s8.settle(players)), "Split in 3", "Push to A", "Push to B", "Answer"
    )
    assert tap(widget, "Answer").reply.verdict.right


def test_trying_again_keeps_typing_and_what_was_right():
    typed = tap(answer(widgets.ask_awards(FOUR), [80, 80, 80]), "Try again")
    assert typed.reply.verdict is None and text(typed).count("[80]") == 3
    marked = tap(widgets.ask_winners(FOUR), "Hi: Tessa", "Lo: Nora", "Answer", "Try again")
    assert tap(marked, "Lo: Eli", "Answer").reply.verdict.right
    crossed = tap(widgets.ask_winners(FOUR), "Hi: Tessa", "Lo: Nora", "Lo: Tessa", "Answer")
    assert tap(crossed, "Try again", "Lo: Eli", "Answer").reply.verdict.right


@pytest.mark.parametrize("topic", TOPICS)
def test_a_worked_answer_steps_through_the_one_felt(topic):
    for number in range(6):
        widget = widgets.ask(s8.drill(topic, Seed(3, number)))
        closed, widget = widget, do(widget, "tell", "open")
        for _ in widget.question.steps:
            assert (
                widget.html().count('"s8-felt') == widget.html().count('aria-current="step"') == 1
            )
            last, widget = widget, do(widget, "turn", 1)
        felts = [
            re.split('<p class="s8-call|</div><div class="s8-message', one.html())[0]
            for one in (last, closed)
        ]
        is_redrawn = felts[0] != felts[1]
        assert is_redrawn == (topic not in ("procedure", "rulings"))  # a ruling moves nothing
        assert do(widget, "tell", "").html().startswith(felts[1])
        assert widget.question.point in text(last) and "[Continue]" in text(last)


def test_the_projector_pays_the_side_pot_first():
    widget, stacks = widgets.reveal(SIX), []
    for _ in widget.question.steps:
        widget = do(widget, "turn", 1)
        stacks += [paid(widget)] if paid(widget) not in stacks else []
    assert stacks == [
        {},
        {"Eli": 50},
        {"Eli": 50, "Tessa": 50},
        {"Eli": 125, "Tessa": 50},
        {"Nora": 75, "Eli": 125, "Tessa": 50},
    ]


def test_dragging_a_column_moves_the_slices_and_not_the_scale():
    widget = widgets.divide(SIX)
    dragged = do(widget, "edit", drag_0="20")
    assert (dragged.typed("paid-0"), dragged.top) == ("20", widget.top)
    assert [pot.amount for pot in dragged.value.pots] == [60, 160]


@pytest.mark.parametrize(
    ("widget", "typed"),
    [
        (widgets.deal(ACES), {"hand": "Ah K"}),
        (widgets.pick_five(ACES), {"hand": ""}),
        (widgets.search(ACES), {"hand": "Ah"}),
        (widgets.compare_lows("86421", "87321"), {"first": "8-6"}),
        (widgets.divide(SIX), {"paid_0": ""}),
        (widgets.settle_pot(SIX), {"paid_0": "x"}),
        (widgets.odds(["Ks Kd Qc 9h Jd 4s", "Ac 2c 3d 5h 9c Td"]), {"cards_0": "K"}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_unfinished_input_dims_the_last_result(widget, typed):
    after = do(widget, "edit", **typed)
    assert "s8-stale" in after.html() and "s8-stale" not in widget.html()
    assert after.html().count("s8-felt") == widget.html().count("s8-felt")
    assert after.html().count("s8-odds") == widget.html().count("s8-odds")


def test_a_card_of_a_low_is_changed_on_the_decks_row_of_ranks():
    widget = tap(widgets.compare_lows("86421", "87321"), "six")
    assert do(widget, "tap", "5s").value == ("8-5-4-2-A", "87321")
    assert not do(widget, "tap", "5s").ready


def test_wording_at_the_end_of_a_deal():
    done = widgets.odds(["Ks Kd Qc 9h Jd 4s 4h", "Ac 2c 3d 5h 9c Td 7s"])
    assert "Every card has been dealt" in text(done) and "has no outs" in text(done)
    cards = {"A": "Ac 2d 3h 4s 6c Kd Qh", "B": "Kc Ks 9c 9d Jh Js Th"}
    hand = s8.deal(dict.fromkeys(cards, 99), STAKES, cards, seed=1)
    tracked = tap(widgets.track(hand, "bring-in call" + " check" * 6, "A"), *["Deal on"] * 4)
    assert "a 6-4-3-2-A low" in text(tracked)


def test_the_styles_hold_where_an_untrusted_notebook_drops_inline_variables():
    """Those that the stylesheet sets itself all begin `--s8-`."""
    assert set(re.findall(r"var\((--(?!s8-)[\w-]+)\)", stylesheet())) == set()
    assert "var(--count, 1)" in stylesheet()


def test_no_rule_makes_a_tap_restyle_every_card():
    """A browser restyles whatever any rule names after a `:has()`, and all if it names nothing."""
    selectors = re.findall(r"[^{};/]*:has\([^{}/]*(?=\{)", stylesheet())
    while any("(" in one for one in selectors):
        selectors = [re.sub(r"\([^()]*\)", "", one) for one in selectors]
    after = [part.partition(":has")[2].split() for one in selectors for part in one.split(",")]
    named = {words[-1] for words in after if words and not words[-1].startswith(":nth")}
    assert ".s8-dock" in named and not named & {":not", "*", "b", "button", ".s8-card", ".s8-slot"}


# Ida takes the low half of a main pot of 120, Max all the rest, and his last 40 was not called.
UNCALLED = s8.settle(
    [
        s8.Player("Ida", "Ac 2d 3h 4s 6c Kd Qh", paid=40),
        s8.Player("Max", "Js Jd Jc 9s 9h 8d 2c", paid=100),
        s8.Player("Theo", paid=60, folded=True),
    ]
)


def pushed(**stacks):
    widget = widgets.ask_awards(UNCALLED)
    for name, amount in stacks.items():
        if amount < sum(widget.reply.piles.middle):
            widget = do(widget, "take", answer_take=str(amount))
        widget = tap(widget, f"Push to {name}")
    return tap(widget, "Answer")


def test_an_uncalled_bet_can_be_handed_back_or_left_out():
    assert pushed(Ida=60, Max=140).reply.verdict.right
    assert paid(pushed(Ida=60, Max=140)) == {"Ida": 60, "Max": 140}
    assert "Max gets 100, and an uncalled 40 goes back to Max" in text(pushed(Ida=60, Max=140))
    assert widgets.ask_awards(UNCALLED).question.steps[-1].stacks == {"Ida": 60, "Max": 140}
    assert tap(pushed(Ida=60, Max=100), "Answer").reply.verdict.right
    assert not pushed(Ida=100, Max=100).reply.verdict.right
    assert answer(widgets.ask_awards(UNCALLED), [60, 140]).reply.verdict.right
    assert not answer(widgets.ask_awards(UNCALLED), [60, 120]).reply.verdict.right


@pytest.mark.parametrize("left", [30, 40, 50])
def test_the_warning_about_chips_left_over_does_not_give_away_the_uncalled_bet(left):
    widget = pushed(Ida=60, Max=140 - left)
    assert widget.reply.verdict is None and str(left) in widget.error[1] in text(widget)


def test_the_columns_say_when_a_folded_player_had_no_bet_to_fold_to():
    shown = text(do(widgets.divide(UNCALLED), "edit", drag_2="130"))
    assert "Theo folded, but put in 130" in shown


@pytest.mark.parametrize(
    ("widget", "given"),
    [
        (widgets.ask_low("Ah 2h 4h 6h 8h 3c 5d"), ["Yes", "No"]),
        (widgets.ask_winners(UNCALLED), {"Main pot, high": "Max", "Main pot, low": ["Ida", None]}),
        (widgets.ask_first(s8.deal({"A": 9, "B": 9}, (1, 2, 4, 8), seed=1)), ["A", "B"]),
    ],
)
def test_answers_that_rule_each_other_out_cannot_be_given_together(widget, given):
    with pytest.raises(s8.Stud8Error, match="at once"):
        widget.with_value(given)


def test_a_walkthrough_counts_first_tries():
    hand = s8.deal({"A": 99, "B": 99, "C": 99}, (1, 3, 10, 20), seed=2)
    widget = widgets.walkthrough(hand, "bring-in complete")
    widget = do(answer(widget, widget.question.answer), "step", 1)
    assert "1 of 2 right" in text(answer(answer(widget, [13]), [10]))
    assert "2 of 2 right" in text(answer(widget, [10]))


def test_the_halves_are_labelled_and_a_hint_leaves_the_chips_alone():
    split = tap(widgets.ask_awards(FOUR), "Split in 2")
    assert [one["name"] for one in buttons(split.html())][:2] == [
        "High 120",
        "Low 120",
    ]
    missed = tap(split, "Push to Nora", "Push to Eli", "Answer")
    assert paid(tap(missed, "Show me")) == paid(missed) == {"Nora": 120, "Eli": 120, "Tessa": 0}


def test_a_verdict_says_why_the_odd_chip_went_where_it_did():
    hands = {"Nora": "Kh Qh 7h 5h 3h 2c Ad", "Eli": "Kc Qc 7c 5c 3c Td Js"}
    right = answer(widgets.ask_awards(s8.settle(hands, pot=102)), [77, 25])
    assert "The odd chip goes to Nora" in text(right) and "K♥ beats Eli's K♣" in text(right)


def test_shares_add_up_and_a_hand_that_scoops_more_is_explained():
    asked = tap(widgets.ask_rather("Ks Kd 7c", "9h Tc Jd", "Ac 2d 4h"), "This: A")
    assert sum(map(int, re.findall(r"<b>(\d+)%</b>", asked.html()))) == 100
    assert "K♠ K♦ 7♣ scoops more often" in text(asked)
