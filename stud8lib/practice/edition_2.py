"""Edition 2 of the drills, at three levels. It is frozen: its seeds are in links and on sheets."""

from collections.abc import Callable, Iterator
from functools import partial

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import IsThereALow, PickFives
from stud8lib.coach.questions.pots import DividePot, WhoWins
from stud8lib.practice import edition_1, scenes, shapes, table_scenes
from stud8lib.practice.shapes import Hands, suited
from stud8lib.practice.showdowns import among, close_highs, hidden_flush, tied_highs
from stud8lib.practice.topics import Target, Topic

AnyScene = Callable[..., Question | None]

SEATS = {1: range(3, 4), 2: range(4, 6), 3: range(5, 8)}  # at the table, by level
HANDS = {1: 2, 2: 3, 3: 4}  # at the showdown, by level

bare_low, paired_low = suited(shapes.bare_low), suited(shapes.paired_low)
paired_near_low, nine_low = suited(shapes.paired_near_low), suited(shapes.nine_low)
one_straight, one_wheel = suited(shapes.one_straight), suited(shapes.one_wheel)
two_lows, close_lows = suited(shapes.two_lows), suited(shapes.close_lows)
tied_lows, no_lows = suited(shapes.tied_low), suited(shapes.no_lows)
low_and_high, wheel_and_high = suited(shapes.low_and_high), suited(shapes.wheel_and_high)
straight_and_low, three_pair = suited(shapes.straight_and_low), suited(shapes.three_pair)
three_handed, one_low_of_three = suited(shapes.three_handed), suited(shapes.one_low_of_three)
live_draw, dead_draw = suited(shapes.live_draw), suited(shapes.dead_draw)
four_to_a_low, nine_and_high = suited(shapes.four_to_a_low), suited(shapes.nine_and_high)


def _at_the_table(*rows: tuple[str, AnyScene, int]) -> Iterator[Target]:
    """Each row is a mistake, its scene, and the first level to have it."""
    for mistake, scene, first in rows:
        for level in range(first, 4):
            yield Target(mistake, partial(scene, seats=SEATS[level]), level)


def _at_the_showdown(scene: AnyScene, *rows: tuple[str, Hands, int]) -> Iterator[Target]:
    """Each row is a mistake, the two hands that catch it, and the first level to have it."""
    for mistake, hands, first in rows:
        for level in range(first, 4):
            yield Target(mistake, partial(scene, among(HANDS[level], hands)), level)


def _alone(scene: AnyScene, *rows: tuple[str, Hands, int]) -> Iterator[Target]:
    """Each row is a mistake, the hand that catches it, and its level."""
    for mistake, hands, level in rows:
        yield Target(mistake, partial(scene, among(1, hands)), level)


def _side_pots(*rows: tuple[str, Hands, int]) -> Iterator[Target]:
    """From three hands with one all-in to five with two."""
    for mistake, hands, first in rows:
        for level, players, all_ins in ((1, 3, 1), (2, 4, 1), (3, 5, 2))[first - 1 :]:
            yield Target(mistake, partial(scenes.side_pots, all_ins, among(players, hands)), level)


_TARGETS = {
    "bring-in": _at_the_table(
        ("ace-brings-in", partial(table_scenes.first_to_act, range(3, 4)), 1),
        ("razz-order", partial(table_scenes.first_to_act, range(3, 4)), 1),
        ("door-tie-by-seat", table_scenes.equal_doors, 2),
    ),
    "leader": _at_the_table(
        ("razz-order", partial(table_scenes.first_to_act, range(4, 8)), 1),
        ("last-leader-leads", partial(table_scenes.first_to_act, range(4, 7)), 1),
        ("board-kickers-ignored", partial(table_scenes.twin_boards, False), 1),
        ("four-flush-beats-pair", table_scenes.four_flush, 2),
        ("tied-boards-by-suit", partial(table_scenes.twin_boards, True), 2),
        ("tied-boards-by-seat", partial(table_scenes.twin_boards, True), 2),
    ),
    "call": _at_the_table(
        ("ante-counts-toward-call", partial(table_scenes.facing_a_bet, range(3, 4)), 1),
        ("completion-adds-full-bet", table_scenes.completing, 1),
        ("completion-adds-full-bet", partial(table_scenes.facing_a_bet, range(3, 4)), 2),
        ("forgets-own-wager", partial(table_scenes.facing_a_bet, range(3, 5)), 1),
        ("open-pair-big-bet", partial(table_scenes.facing_a_bet, range(4, 5)), 2),
        ("small-bet-on-late-streets", partial(table_scenes.facing_a_bet, range(5, 7)), 1),
        ("short-all-in-is-a-bet", table_scenes.short_all_in, 3),
        ("half-a-bet-is-completed", table_scenes.short_all_in, 3),
    ),
    "is-low": _alone(
        partial(scenes.one_hand, IsThereALow),
        ("ace-never-low", bare_low, 1),
        ("eight-does-not-qualify", bare_low, 1),
        *[("razz-no-qualifier", nine_low, 1)] * 2,
        ("straight-or-flush-spoils-low", one_straight, 2),
        ("pair-spoils-low", paired_low, 2),
        *[("counts-cards-not-ranks", paired_near_low, 2)] * 2,
        ("omaha-two-plus-three", bare_low, 3),
        ("pair-spoils-low", paired_low, 3),
        *[("counts-cards-not-ranks", paired_near_low, 3)] * 2,
    ),
    "which-low": _at_the_showdown(
        scenes.lows_only,
        ("adds-low-ranks", two_lows, 1),
        ("reads-low-upward", two_lows, 1),
        ("top-card-only", close_lows, 1),
        ("straight-or-flush-spoils-low", straight_and_low, 2),
        ("sixth-card-breaks-low-tie", tied_lows, 2),
        ("suit-breaks-low-tie", tied_lows, 2),
        ("counts-cards-not-ranks", no_lows, 1),
    ),
    "fives": _alone(
        partial(scenes.one_hand, PickFives),
        ("one-five-for-both", bare_low, 1),
        ("ace-never-low", bare_low, 1),
        ("counts-cards-not-ranks", paired_near_low, 2),
        ("wheel-is-no-straight", one_wheel, 2),
        ("omaha-two-plus-three", paired_low, 2),
        ("three-pair", three_pair, 3),
        ("first-good-high", hidden_flush, 3),
    ),
    "halves": _at_the_showdown(
        partial(scenes.one_pot, WhoWins),
        ("one-five-for-both", low_and_high, 1),
        ("nobody-scoops", two_lows, 1),
        ("kickers-ignored", close_highs, 1),
        ("three-pair", three_pair, 2),
        ("wheel-always-scoops", wheel_and_high, 1),
        ("wheel-is-no-straight", wheel_and_high, 2),
        ("sixth-card-breaks-high-tie", tied_highs, 2),
        ("suit-breaks-high-tie", tied_highs, 2),
        ("first-good-high", hidden_flush, 3),
    ),
    "divide": _at_the_showdown(
        partial(scenes.one_pot, DividePot),
        ("every-low-is-paid", two_lows, 1),
        ("low-half-held-over", no_lows, 1),
        ("razz-no-qualifier", nine_and_high, 1),
        ("nobody-scoops", two_lows, 1),
        ("pair-spoils-low", low_and_high, 2),
        ("kickers-ignored", close_highs, 2),
        ("winners-share-equally", tied_lows, 2),
        ("winners-share-equally", tied_highs, 3),
    ),
    "quarters": _at_the_showdown(
        scenes.equal_stakes,
        ("winners-share-equally", tied_lows, 1),
        ("winners-share-equally", tied_highs, 2),
        ("award-is-profit", tied_lows, 1),
        ("suit-breaks-low-tie", tied_lows, 1),
        ("sixth-card-breaks-high-tie", tied_highs, 2),
    ),
    "side-pots": _side_pots(
        ("no-side-pots", three_handed, 1),
        ("beaten-low-is-dead", three_handed, 1),
        ("outside-low-splits-side-pot", one_low_of_three, 1),
        ("folded-chips-left-out", three_handed, 2),
    ),
    "odd-chips": [
        *_at_the_showdown(
            scenes.odd_pot,
            ("odd-chip-to-low", low_and_high, 1),
            ("odd-chip-to-low", tied_lows, 2),
            ("odd-chip-by-seat", tied_lows, 1),
            ("odd-chip-by-seat", tied_highs, 2),
            ("suit-breaks-low-tie", tied_lows, 2),
        ),
        Target("merges-pots", scenes.two_odd_pots, 3),
    ],
    "can-low": [
        *_alone(
            scenes.draw,
            ("ace-never-low", live_draw, 1),
            ("razz-no-qualifier", dead_draw, 1),
            ("eight-does-not-qualify", live_draw, 1),
            ("counts-cards-not-ranks", dead_draw, 2),
            ("seen-cards-are-live", live_draw, 2),
            ("folded-cards-are-live", live_draw, 2),
        ),
        *_alone(
            scenes.dead_outs,
            ("seen-cards-are-live", four_to_a_low, 3),
            ("folded-cards-are-live", four_to_a_low, 3),
        ),
    ],
}
_RETITLED = {"call": "What it costs"}

TOPICS = {
    name: Topic(_RETITLED.get(name, edition_1.TOPICS[name].title), tuple(targets))
    for name, targets in _TARGETS.items()
}
