"""The drills, as one table: each topic, and the mistakes that it sets out to catch.

A seed that someone has written down deals the same cards for ever, so the order of the topics and
of their rows is a stored format. To add a row or a topic, raise `CURRENT` and give it that as its
`since`. Edition 1 was laid out differently, and is frozen in `earlier/drills.py`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from stud8lib.coach.mistakes.base import Section
from stud8lib.coach.mistakes.hands import LOWS, SEVEN
from stud8lib.coach.mistakes.money import ODD_CHIPS
from stud8lib.coach.mistakes.table import BETTING, DEALING, ORDER
from stud8lib.coach.mistakes.winners import DIVIDING, SIDE_POTS
from stud8lib.coach.rulings import RULINGS
from stud8lib.earlier.drills import EDITION_1, edition_3_ruling
from stud8lib.game.houses import House
from stud8lib.practice import set_ups as pots
from stud8lib.practice import shapes
from stud8lib.practice import table_set_ups as tables
from stud8lib.practice.set_ups import SetUp, Target
from stud8lib.practice.shapes import Hands, among, close_highs, hidden_flush, suited, tied_highs
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.cards import IsThereALow
from stud8lib.questions.fives import PickFives
from stud8lib.questions.rulings import situation_dealt
from stud8lib.questions.winners import WhoWins

CURRENT = 4

AnySetUp: TypeAlias = Callable[..., Question | None]
AtLevel: TypeAlias = Callable[[int], SetUp]


class Row(NamedTuple):
    """A mistake, how to deal for it, and its levels. A level given twice comes up more."""

    mistake: str
    set_up: AtLevel | None  # a ruling brings its own
    levels: str = "123"
    since: int = 2


class Topic(NamedTuple):
    """`beneath` is the easier topic that it stands on, and `section` is where it's taught."""

    title: str
    beneath: str
    section: Section
    rows: list[Row]


def _table(set_up: AnySetUp, *given: object) -> AtLevel:
    seats = {1: range(3, 4), 2: range(4, 6), 3: range(5, 8)}
    return lambda level: partial(set_up, *given, seats=seats[level])


def _dealing(set_up: AnySetUp, all_ins: int) -> AtLevel:
    return lambda level: partial(set_up, all_ins, seats=range(level + 2, level + 3))


def _showdown(set_up: AnySetUp, hands: Hands) -> AtLevel:
    return lambda level: partial(set_up, among(level + 1, hands))


def _alone(set_up: AnySetUp, shape: Hands) -> AtLevel:
    return lambda _: partial(set_up, among(1, shape))


def _side_pots(hands: Hands) -> AtLevel:
    """From three hands with one all-in to five with two."""
    return lambda level: partial(pots.side_pots, 2 if level == 3 else 1, among(level + 2, hands))


def _rulings(level: str, names: str) -> list[Row]:
    return [Row(name, None, level, since=3) for name in names.split()]


bare_low, paired_low = suited(shapes.bare_low), suited(shapes.paired_low)
paired_near_low, nine_low = suited(shapes.paired_near_low), suited(shapes.nine_low)
one_straight, one_wheel = suited(shapes.one_straight), suited(shapes.one_wheel)
two_lows, close_lows = suited(shapes.two_lows), suited(shapes.close_lows)
tied_low, no_lows = suited(shapes.tied_low), suited(shapes.no_lows)
low_and_high, wheel_and_high = suited(shapes.low_and_high), suited(shapes.wheel_and_high)
straight_and_low, three_pair = suited(shapes.straight_and_low), suited(shapes.three_pair)
three_handed, one_low_of_three = suited(shapes.three_handed), suited(shapes.one_low_of_three)
live_draw, dead_draw = suited(shapes.live_draw), suited(shapes.dead_draw)
four_to_a_low, nine_and_high = suited(shapes.four_to_a_low), suited(shapes.nine_and_high)

_is_low = partial(_alone, partial(pots.one_hand, IsThereALow))
_fives = partial(_alone, partial(pots.one_hand, PickFives))
_which_low = partial(_showdown, pots.lows_only)
_halves = partial(_showdown, partial(pots.one_pot, WhoWins))
_divide = partial(_showdown, partial(pots.one_pot, DividePot))
_quarters = partial(_showdown, pots.equal_stakes)
_odd_pot = partial(_showdown, pots.odd_pot)

TOPICS = {
    "bring-in": Topic(
        "Who brings in",
        "",
        Section(ORDER, "The bring-in"),
        [
            Row("ace-brings-in", _table(tables.first_to_act, range(3, 4))),
            Row("razz-order", _table(tables.first_to_act, range(3, 4))),
            Row("door-tie-by-seat", _table(tables.equal_doors), "23"),
        ],
    ),
    "leader": Topic(
        "Who leads",
        "bring-in",
        Section(ORDER, "The best board goes first"),
        [
            Row("razz-order", _table(tables.first_to_act, range(4, 8))),
            Row("last-leader-leads", _table(tables.first_to_act, range(4, 7))),
            Row("board-kickers-ignored", _table(tables.twin_boards, False)),
            Row("four-flush-beats-pair", _table(tables.four_flush), "23"),
            Row("tied-boards-by-suit", _table(tables.twin_boards, True), "23"),
            Row("tied-boards-by-seat", _table(tables.twin_boards, True), "23"),
        ],
    ),
    "call": Topic(
        "What it costs",
        "leader",
        Section(BETTING, "Completing"),
        [
            Row("ante-counts-toward-call", _table(tables.facing_a_bet, range(3, 4))),
            Row("completion-adds-full-bet", _table(tables.completing)),
            Row("completion-adds-full-bet", _table(tables.facing_a_bet, range(3, 4)), "23"),
            Row("forgets-own-wager", _table(tables.facing_a_bet, range(3, 5))),
            Row("open-pair-big-bet", _table(tables.facing_a_bet, range(4, 5)), "23"),
            Row("small-bet-on-late-streets", _table(tables.facing_a_bet, range(5, 7))),
            Row("short-all-in-is-a-bet", _table(tables.short_all_in), "3"),
            Row("half-a-bet-is-completed", _table(tables.short_all_in), "3"),
        ],
    ),
    "is-low": Topic(
        "Is there a low?",
        "",
        Section(LOWS, "Pairs"),
        [
            Row("ace-never-low", _is_low(bare_low), "1"),
            Row("eight-does-not-qualify", _is_low(bare_low), "1"),
            Row("razz-no-qualifier", _is_low(nine_low), "11"),
            Row("straight-or-flush-spoils-low", _is_low(one_straight), "2"),
            Row("pair-spoils-low", _is_low(paired_low), "2"),
            Row("counts-cards-not-ranks", _is_low(paired_near_low), "22"),
            Row("omaha-two-plus-three", _is_low(bare_low), "3"),
            Row("pair-spoils-low", _is_low(paired_low), "3"),
            Row("counts-cards-not-ranks", _is_low(paired_near_low), "33"),
        ],
    ),
    "which-low": Topic(
        "Which low wins",
        "is-low",
        Section(LOWS, "Compare from the top"),
        [
            Row("adds-low-ranks", _which_low(two_lows)),
            Row("reads-low-upward", _which_low(two_lows)),
            Row("top-card-only", _which_low(close_lows)),
            Row("straight-or-flush-spoils-low", _which_low(straight_and_low), "23"),
            Row("sixth-card-breaks-low-tie", _which_low(tied_low), "23"),
            Row("suit-breaks-low-tie", _which_low(tied_low), "23"),
            Row("counts-cards-not-ranks", _which_low(no_lows)),
        ],
    ),
    "fives": Topic(
        "Find the high and the low",
        "is-low",
        Section(SEVEN, "Any five of the seven"),
        [
            Row("one-five-for-both", _fives(bare_low), "1"),
            Row("ace-never-low", _fives(bare_low), "1"),
            Row("counts-cards-not-ranks", _fives(paired_near_low), "2"),
            Row("wheel-is-no-straight", _fives(one_wheel), "2"),
            Row("omaha-two-plus-three", _fives(paired_low), "2"),
            Row("three-pair", _fives(three_pair), "3"),
            Row("first-good-high", _fives(hidden_flush), "3"),
        ],
    ),
    "halves": Topic(
        "Who wins each half",
        "which-low",
        Section("01-the-game", "Who wins"),
        [
            Row("one-five-for-both", _halves(low_and_high)),
            Row("nobody-scoops", _halves(two_lows)),
            Row("kickers-ignored", _halves(close_highs)),
            Row("three-pair", _halves(three_pair), "23"),
            Row("wheel-always-scoops", _halves(wheel_and_high)),
            Row("wheel-is-no-straight", _halves(wheel_and_high), "23"),
            Row("sixth-card-breaks-high-tie", _halves(tied_highs), "23"),
            Row("suit-breaks-high-tie", _halves(tied_highs), "23"),
            Row("first-good-high", _halves(hidden_flush), "3"),
        ],
    ),
    "divide": Topic(
        "Divide the pot",
        "halves",
        Section(DIVIDING, "Split it in half first"),
        [
            Row("every-low-is-paid", _divide(two_lows)),
            Row("low-half-held-over", _divide(no_lows)),
            Row("razz-no-qualifier", _divide(nine_and_high)),
            Row("nobody-scoops", _divide(two_lows)),
            Row("pair-spoils-low", _divide(low_and_high), "23"),
            Row("kickers-ignored", _divide(close_highs), "23"),
            Row("winners-share-equally", _divide(tied_low), "23"),
            Row("winners-share-equally", _divide(tied_highs), "3"),
        ],
    ),
    "quarters": Topic(
        "Quarters",
        "divide",
        Section(DIVIDING, "A tie shares its own half"),
        [
            Row("winners-share-equally", _quarters(tied_low)),
            Row("winners-share-equally", _quarters(tied_highs), "23"),
            Row("award-is-profit", _quarters(tied_low)),
            Row("suit-breaks-low-tie", _quarters(tied_low)),
            Row("sixth-card-breaks-high-tie", _quarters(tied_highs), "23"),
        ],
    ),
    "side-pots": Topic(
        "Side pots",
        "divide",
        Section(SIDE_POTS, "Who can win each pot"),
        [
            Row("no-side-pots", _side_pots(three_handed)),
            Row("beaten-low-is-dead", _side_pots(three_handed)),
            Row("outside-low-splits-side-pot", _side_pots(one_low_of_three)),
            Row("folded-chips-left-out", _side_pots(three_handed), "23"),
        ],
    ),
    "odd-chips": Topic(
        "Odd chips",
        "quarters",
        Section(ODD_CHIPS, "When players tie"),
        [
            Row("odd-chip-to-low", _odd_pot(low_and_high)),
            Row("odd-chip-to-low", _odd_pot(tied_low), "23"),
            Row("odd-chip-by-seat", _odd_pot(tied_low)),
            Row("odd-chip-by-seat", _odd_pot(tied_highs), "23"),
            Row("suit-breaks-low-tie", _odd_pot(tied_low), "23"),
            Row("merges-pots", lambda _: pots.two_odd_pots, "3"),
        ],
    ),
    "can-low": Topic(
        "Can it still make a low?",
        "is-low",
        Section("10-exposed-cards", "When a low is out of reach"),
        [
            Row("ace-never-low", _alone(pots.draw, live_draw), "1"),
            Row("razz-no-qualifier", _alone(pots.draw, dead_draw), "1"),
            Row("eight-does-not-qualify", _alone(pots.draw, live_draw), "1"),
            Row("counts-cards-not-ranks", _alone(pots.draw, dead_draw), "2"),
            Row("seen-cards-are-live", _alone(pots.draw, live_draw), "2"),
            Row("folded-cards-are-live", _alone(pots.draw, live_draw), "2"),
            Row("seen-cards-are-live", _alone(pots.dead_outs, four_to_a_low), "3"),
            Row("folded-cards-are-live", _alone(pots.dead_outs, four_to_a_low), "3"),
        ],
    ),
    "gather": Topic(
        "Side pots from the bets",
        "call",
        Section(DEALING, "Side pots from the bets"),
        [
            Row("one-pot-for-every-bet", _dealing(tables.gathering, 1), "12", since=3),
            Row("folded-bets-left-out", _dealing(tables.gathering, 1), "2", since=3),
            Row("one-pot-for-every-bet", _dealing(tables.gathering, 2), "3", since=3),
        ],
    ),
    "shows-first": Topic(
        "Who shows first",
        "leader",
        Section(DEALING, "Who shows first"),
        [
            Row("last-to-act-shows-first", _dealing(tables.showing, 0), "1", since=3),
            Row("best-board-shows-first", _dealing(tables.showing, 0), "1", since=3),
            Row("first-bettor-shows-first", _dealing(tables.showing, 0), "2", since=3),
            Row("last-to-act-shows-first", _dealing(tables.showing, 0), "2", since=3),
            Row("best-board-shows-first", _dealing(tables.showing, 1), "3", since=3),
        ],
    ),
    "procedure": Topic(
        "Running a hand",
        "shows-first",
        Section(DEALING, "Words and chips"),
        [
            Row("several-chips", None, "3", since=4),
            *_rulings("1", "check-raise words-bind cards-speak"),
            *_rulings("2", "announcing oversized-chip show-order show-all-seven"),
            *_rulings("3", "string-raise speak-up"),
            Row("pot-order", lambda _: tables.pot_order, "3", since=3),
        ],
    ),
    "rulings": Topic(
        "When something goes wrong",
        "procedure",
        Section("13-when-something-goes-wrong", "In short"),
        [
            Row("duplicate-card", None, "2", since=4),
            *_rulings("1", "misdeal exposed-down-card picked-up-cards short-bet"),
            *_rulings("2", "late-misdeal wrong-bring-in absent-player fold-to-no-bet"),
            *_rulings("3", "out-of-turn early-card last-card-up"),
        ],
    ),
}
EASIEST_FIRST = (
    *("is-low", "bring-in", "which-low", "fives", "leader", "halves", "call", "divide", "quarters"),
    *("can-low", "side-pots", "odd-chips", "shows-first", "gather", "procedure", "rulings"),
)


def _is_asked_in(ruling: str, number: int, house: House) -> bool:
    return number in RULINGS[ruling].situations_in(house)


def _targets(row: Row, edition: int) -> Iterator[Target]:
    """A row's targets. From edition 4 a ruling has one for each of its situations."""
    for level in map(int, row.levels if edition >= row.since else ""):
        if row.set_up:
            yield Target(row.mistake, row.set_up(level), level)
        elif edition == 3:
            yield Target(row.mistake, partial(edition_3_ruling, row.mistake), level)
        else:
            for number, _ in enumerate(RULINGS[row.mistake].situations, 1):
                set_up = partial(situation_dealt, row.mistake, number)
                yield Target(row.mistake, set_up, level, partial(_is_asked_in, row.mistake, number))


# Each edition's topics, with their targets.
EDITIONS = {1: EDITION_1} | {
    edition: {
        name: targets
        for name, topic in TOPICS.items()
        if (targets := tuple(one for row in topic.rows for one in _targets(row, edition)))
    }
    for edition in range(2, CURRENT + 1)
}
