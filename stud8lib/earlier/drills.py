"""How earlier editions dealt their drills. Their seeds are in links and on printed sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stud8lib.coach.rulings import RULINGS
from stud8lib.earlier import deals
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.practice import set_ups, shapes, table_set_ups
from stud8lib.practice.set_ups import Target
from stud8lib.practice.shapes import Shape, suited
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.cards import IsThereALow
from stud8lib.questions.fives import PickFives
from stud8lib.questions.rulings import situation_dealt
from stud8lib.questions.winners import PotQuestion, WhoWins


def _shaped(set_up: Callable[..., Question | None], *rows: tuple[str, Shape]) -> tuple[Target, ...]:
    """Targets with one set-up, and a shape of hands for each mistake."""
    return tuple(Target(mistake, partial(set_up, suited(shape))) for mistake, shape in rows)


EDITION_1 = {
    "bring-in": (
        Target("ace-brings-in", partial(table_set_ups.first_to_act, range(3, 4))),
        Target("razz-order", partial(table_set_ups.first_to_act, range(3, 4))),
        Target("door-tie-by-seat", table_set_ups.equal_doors),
    ),
    "leader": (
        Target("razz-order", partial(table_set_ups.first_to_act, range(4, 8))),
        Target("last-leader-leads", partial(table_set_ups.first_to_act, range(4, 7))),
        Target("four-flush-beats-pair", table_set_ups.four_flush),
    ),
    "call": (
        Target("ante-counts-toward-call", partial(table_set_ups.facing_a_bet, range(3, 4))),
        Target("completion-adds-full-bet", partial(table_set_ups.facing_a_bet, range(3, 4))),
        Target("forgets-own-wager", partial(table_set_ups.facing_a_bet, range(3, 5))),
        Target("open-pair-big-bet", partial(table_set_ups.facing_a_bet, range(4, 5))),
        Target("small-bet-on-late-streets", partial(table_set_ups.facing_a_bet, range(5, 7))),
    ),
    "is-low": _shaped(
        partial(set_ups.one_hand, IsThereALow),
        ("ace-never-low", deals.one_low),
        ("eight-does-not-qualify", deals.one_low),
        ("pair-spoils-low", deals.one_low),
        ("omaha-two-plus-three", deals.one_low),
        ("straight-or-flush-spoils-low", shapes.one_straight),
        *[("counts-cards-not-ranks", deals.one_near_low)] * 3,
        *[("razz-no-qualifier", deals.one_near_low)] * 2,
    ),
    "which-low": _shaped(
        set_ups.lows_only,
        ("adds-low-ranks", shapes.two_lows),
        ("reads-low-upward", shapes.two_lows),
        ("top-card-only", shapes.close_lows),
        ("straight-or-flush-spoils-low", shapes.straight_and_low),
        ("sixth-card-breaks-low-tie", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("counts-cards-not-ranks", shapes.no_lows),
    ),
    "fives": _shaped(
        partial(set_ups.one_hand, PickFives),
        ("one-five-for-both", deals.one_low),
        ("omaha-two-plus-three", deals.one_low),
        ("ace-never-low", deals.one_low),
        ("wheel-is-no-straight", shapes.one_wheel),
        ("counts-cards-not-ranks", deals.one_near_low),
    ),
    "halves": _shaped(
        partial(set_ups.one_pot, WhoWins),
        ("three-pair", shapes.three_pair),
        ("nobody-scoops", shapes.two_lows),
        ("wheel-always-scoops", shapes.wheel_and_high),
        ("wheel-is-no-straight", shapes.wheel_and_high),
        ("sixth-card-breaks-high-tie", deals.tied_high),
        ("suit-breaks-high-tie", deals.tied_high),
        ("one-five-for-both", shapes.low_and_high),
    ),
    "divide": _shaped(
        partial(set_ups.one_pot, DividePot),
        ("every-low-is-paid", shapes.two_lows),
        ("low-half-held-over", shapes.no_lows),
        ("razz-no-qualifier", shapes.no_lows),
        ("nobody-scoops", shapes.two_lows),
        ("pair-spoils-low", shapes.low_and_high),
        ("winners-share-equally", deals.either_tie),
    ),
    "quarters": _shaped(
        set_ups.equal_stakes,
        ("winners-share-equally", deals.either_tie),
        ("award-is-profit", shapes.tied_low),
        ("suit-breaks-low-tie", shapes.tied_low),
        ("sixth-card-breaks-high-tie", deals.tied_high),
    ),
    "side-pots": _shaped(
        deals.all_in,
        ("no-side-pots", shapes.three_handed),
        ("beaten-low-is-dead", shapes.three_handed),
        ("outside-low-splits-side-pot", shapes.one_low_of_three),
        ("folded-chips-left-out", shapes.three_handed),
    ),
    "odd-chips": (
        Target("odd-chip-to-low", partial(set_ups.odd_pot, suited(shapes.low_and_high))),
        Target("odd-chip-to-low", partial(set_ups.odd_pot, suited(shapes.tied_low))),
        Target("odd-chip-by-seat", partial(set_ups.odd_pot, suited(shapes.tied_low))),
        Target("odd-chip-by-seat", partial(set_ups.odd_pot, suited(deals.tied_high))),
        Target("suit-breaks-low-tie", partial(set_ups.odd_pot, suited(shapes.tied_low))),
        Target("merges-pots", set_ups.two_odd_pots),
    ),
    "can-low": _shaped(
        set_ups.draw,
        *[("folded-cards-are-live", shapes.live_draw)] * 2,
        ("ace-never-low", shapes.live_draw),
        ("eight-does-not-qualify", shapes.live_draw),
        *[("counts-cards-not-ranks", shapes.dead_draw)] * 2,
        *[("razz-no-qualifier", shapes.dead_draw)] * 2,
    ),
}


def as_edition_1_saw_it(question: Question) -> Question:
    """It chose its deals with no regard to a house's `last_chip`."""
    if not isinstance(question, PotQuestion):
        return question
    rules = replace(question.house, last_chip="by-half")
    return replace(question, showdown=replace(question.showdown, house=rules))


def edition_3_ruling(ruling: str, luck: Luck, house: House) -> Question | None:
    """It had one target for each ruling, and picked the situation as it dealt."""
    return situation_dealt(ruling, luck.pick(RULINGS[ruling].situations_in(house)), luck, house)
