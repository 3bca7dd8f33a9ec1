"""Setting up a drill about cards or a pot: names, seats and chips.

Each function makes one attempt, and returns None if the draw gave something unusable.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from stud8lib.game.cards import Cards, unseen
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.game.words import NAMES
from stud8lib.odds.draws import low_outs
from stud8lib.practice import shapes
from stud8lib.practice.shapes import Hands
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.cards import CardQuestion
from stud8lib.questions.draws import CanMakeLow
from stud8lib.questions.winners import PotQuestion, WhichLow
from stud8lib.views.felt import LONE_HAND

SetUp: TypeAlias = Callable[[Luck, House], Question | None]


class Target(NamedTuple):
    """A mistake's id, with a set-up that is likely to catch it, at a level from 1 (plain) to 3.

    It is used only under the houses that it `suits`.
    """

    mistake: str
    set_up: SetUp
    level: int = 1
    suits: Callable[[House], bool] = lambda _: True


def shuffled_hands(luck: Luck, deal: Hands) -> list[Cards]:
    return luck.shuffled(Cards(luck.shuffled(hand)) for hand in deal(luck))


def seats_for(luck: Luck, hands: list[Cards], paid: list[int]) -> list[Seat]:
    return list(map(Seat, luck.shuffled(NAMES), hands, paid))


def one_hand(kind: type[CardQuestion], deal: Hands, luck: Luck, _: House) -> Question | None:
    hands = shuffled_hands(luck, deal)
    return kind({LONE_HAND: hands[0]}) if hands else None


def _showdown(deal: Hands, luck: Luck, house: House) -> Showdown:
    hands = shuffled_hands(luck, deal)
    seats = tuple(seats_for(luck, hands, [0] * len(hands)))
    return Showdown(seats, 12 * luck.between(4, 40) if hands else 0, house)


def lows_only(deal: Hands, luck: Luck, house: House) -> Question | None:
    hands = _showdown(deal, luck, house).hands
    return WhichLow(hands) if hands else None


def one_pot(kind: type[PotQuestion], deal: Hands, luck: Luck, house: House) -> Question | None:
    showdown = _showdown(deal, luck, house)
    return kind(showdown) if showdown.seats else None


def odd_pot(deal: Hands, luck: Luck, house: House) -> Question | None:
    hands = shuffled_hands(luck, deal)
    seats = tuple(seats_for(luck, hands, [0] * len(hands)))
    pot = 4 * luck.between(10, 74) + luck.between(1, 3)  # it will not go into quarters
    question = DividePot(Showdown(seats, pot, house))
    return question if hands and question.result.has_odd_chip else None


def equal_stakes(deal: Hands, luck: Luck, house: House) -> Question | None:
    hands = shuffled_hands(luck, deal)
    seats = tuple(seats_for(luck, hands, [4 * luck.between(5, 40)] * len(hands)))
    return DividePot(Showdown(seats, None, house), luck.pick(seats).name) if hands else None


def two_odd_pots(luck: Luck, house: House) -> Question | None:
    """Three hands, one all-in, and two folded players whose chips make both pots odd."""
    hands = shuffled_hands(luck, shapes.suited(shapes.one_low_of_three))
    if not hands:
        return None
    short = 2 * luck.between(5, 19) + 1
    paid = [
        *luck.shuffled([short, *[luck.between(70, 120)] * 2]),
        short + luck.pick([5, 11, 21]),
        3,
    ]
    seats = seats_for(luck, [*hands, Cards(), Cards()], paid)
    seated = luck.shuffled(replace(seat, folded=not seat.cards) for seat in seats)
    return DividePot(Showdown(tuple(seated), None, house))


def draw(deal: Hands, luck: Luck, _: House) -> Question | None:
    hands = shuffled_hands(luck, deal)
    if not hands:
        return None
    stub = luck.shuffled(unseen(hands[0]))
    sizes = [len(hands[0]) - 2] * luck.between(1, 2) + [luck.between(1, 2) for _ in "ab"]
    others = [
        Seat(name, Cards(stub.pop() for _ in range(size)), folded=size < 3)
        for name, size in zip(luck.shuffled(NAMES), sizes, strict=False)
    ]
    return CanMakeLow(hands[0], tuple(others))


def side_pots(all_ins: int, deal: Hands, luck: Luck, house: House) -> Question | None:
    """So many players all-in for different amounts. With four hands or more, someone has folded."""
    hands = shuffled_hands(luck, deal)
    if not hands:
        return None
    *short, full = sorted(luck.sample(range(20, 200, 4), all_ins + 1))
    paid = [*short, *[full] * (len(hands) - all_ins)]
    if len(hands) > 3:
        paid[-1] += luck.pick([0, 0, 12, 20])  # uncalled
        hands, paid = [*hands, Cards()], [*luck.shuffled(paid), luck.pick(range(4, 20, 4))]
    seats = luck.shuffled(replace(s, folded=not s.cards) for s in seats_for(luck, hands, paid))
    question = DividePot(Showdown(tuple(seats), None, house))
    return None if question.result.has_odd_chip else question


def dead_outs(deal: Hands, luck: Luck, _: House) -> Question | None:
    """Sixth street at a busy table, where all of the outs have been seen, or nearly all."""
    hands = shuffled_hands(luck, deal)
    if not hands:
        return None
    outs = luck.shuffled(low_outs(hands[0], unseen(hands[0])))
    blanks = luck.shuffled(unseen([*hands[0], *outs]))
    sizes = (4, 4, 4, 3, 3, 2)
    seen = luck.shuffled([*outs[luck.pick([0, 0, 1, 2]) :], *blanks][: sum(sizes)])
    others = [
        Seat(name, Cards(seen.pop() for _ in range(size)), folded=size < 4)
        for name, size in zip(luck.shuffled(NAMES), sizes, strict=False)
    ]
    return CanMakeLow(hands[0], tuple(others))
