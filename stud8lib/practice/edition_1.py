"""Edition 1 of the drills. It is frozen: its seeds are in links and on printed sheets."""

from functools import partial

from stud8lib.coach.questions.cards import IsThereALow, PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.practice import scenes, shapes, table_scenes
from stud8lib.practice.topics import Target, Topic, shaped_topic

TOPICS = {
    "bring-in": Topic(
        "Who brings in",
        (
            Target("ace-brings-in", partial(table_scenes.first_to_act, range(3, 4))),
            Target("razz-order", partial(table_scenes.first_to_act, range(3, 4))),
            Target("door-tie-by-seat", table_scenes.equal_doors),
        ),
    ),
    "leader": Topic(
        "Who leads",
        (
            Target("razz-order", partial(table_scenes.first_to_act, range(4, 8))),
            Target("last-leader-leads", partial(table_scenes.first_to_act, range(4, 7))),
            Target("four-flush-beats-pair", table_scenes.four_flush),
        ),
    ),
    "call": Topic(
        "How much to call",
        (
            Target("ante-counts-toward-call", partial(table_scenes.facing_a_bet, range(3, 4))),
            Target("completion-adds-full-bet", partial(table_scenes.facing_a_bet, range(3, 4))),
            Target("forgets-own-wager", partial(table_scenes.facing_a_bet, range(3, 5))),
            Target("open-pair-big-bet", partial(table_scenes.facing_a_bet, range(4, 5))),
            Target("small-bet-on-late-streets", partial(table_scenes.facing_a_bet, range(5, 7))),
        ),
    ),
    "is-low": shaped_topic(
        "Is there a low?",
        partial(scenes.one_hand, IsThereALow),
        ("ace-never-low", shapes.one_low),
        ("eight-does-not-qualify", shapes.one_low),
        ("pair-spoils-low", shapes.one_low),
        ("omaha-two-plus-three", shapes.one_low),
        ("straight-or-flush-spoils-low", shapes.one_straight),
        *[("counts-cards-not-ranks", shapes.one_near_low)] * 3,
        *[("razz-no-qualifier", shapes.one_near_low)] * 2,
    ),
    "which-low": shaped_topic(
        "Which low wins",
        scenes.lows_only,
        ("adds-low-ranks", shapes.two_lows),
        ("reads-low-upward", shapes.two_lows),
        ("top-card-only", shapes.close_lows),
        ("straight-or-flush-spoils-low", shapes.straight_and_low),
        ("sixth-card-breaks-low-tie", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("counts-cards-not-ranks", shapes.no_lows),
    ),
    "fives": shaped_topic(
        "Pick both fives",
        partial(scenes.one_hand, PickFives),
        ("one-five-for-both", shapes.one_low),
        ("omaha-two-plus-three", shapes.one_low),
        ("ace-never-low", shapes.one_low),
        ("wheel-is-no-straight", shapes.one_wheel),
        ("counts-cards-not-ranks", shapes.one_near_low),
    ),
    "halves": shaped_topic(
        "Who wins each half",
        partial(scenes.one_pot, WhoWins),
        ("three-pair", shapes.three_pair),
        ("nobody-scoops", shapes.two_lows),
        ("wheel-always-scoops", shapes.wheel_and_high),
        ("wheel-is-no-straight", shapes.wheel_and_high),
        ("sixth-card-breaks-high-tie", shapes.tied_high),
        ("suit-breaks-high-tie", shapes.tied_high),
        ("one-five-for-both", shapes.low_and_high),
    ),
    "divide": shaped_topic(
        "Divide the pot",
        partial(scenes.one_pot, DividePot),
        ("every-low-is-paid", shapes.two_lows),
        ("low-half-held-over", shapes.no_lows),
        ("razz-no-qualifier", shapes.no_lows),
        ("nobody-scoops", shapes.two_lows),
        ("pair-spoils-low", shapes.low_and_high),
        ("winners-share-equally", shapes.either_tie),
    ),
    "quarters": shaped_topic(
        "Quarters",
        scenes.equal_stakes,
        ("winners-share-equally", shapes.either_tie),
        ("award-is-profit", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("sixth-card-breaks-high-tie", shapes.tied_high),
    ),
    "side-pots": shaped_topic(
        "Side pots",
        scenes.all_in,
        ("no-side-pots", shapes.three_handed),
        ("beaten-low-is-dead", shapes.three_handed),
        ("outside-low-splits-side-pot", shapes.one_low_of_three),
        ("folded-chips-left-out", shapes.three_handed),
    ),
    "odd-chips": Topic(
        "Odd chips",
        (
            Target("odd-chip-to-low", partial(scenes.odd_pot, shapes.suited(shapes.low_and_high))),
            Target("odd-chip-to-low", partial(scenes.odd_pot, shapes.suited(shapes.tied_low))),
            Target("odd-chip-by-seat", partial(scenes.odd_pot, shapes.suited(shapes.tied_low))),
            Target("odd-chip-by-seat", partial(scenes.odd_pot, shapes.suited(shapes.tied_high))),
            Target("suit-breaks-low-tie", partial(scenes.odd_pot, shapes.suited(shapes.tied_low))),
            Target("merges-pots", scenes.two_odd_pots),
        ),
    ),
    "can-low": shaped_topic(
        "Can it still make a low?",
        scenes.draw,
        *[("folded-cards-are-live", shapes.live_draw)] * 2,
        ("ace-never-low", shapes.live_draw),
        ("eight-does-not-qualify", shapes.live_draw),
        *[("counts-cards-not-ranks", shapes.dead_draw)] * 2,
        *[("razz-no-qualifier", shapes.dead_draw)] * 2,
    ),
}
