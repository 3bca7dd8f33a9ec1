"""The shapes of hand, and the one set-up, that only edition 1 of the drills deals."""

from stud8lib.game.cards import Cards
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.game.words import NAMES
from stud8lib.practice.set_ups import seats_for, shuffled_hands
from stud8lib.practice.shapes import Hands, Ranks, a_low, a_near_low, filled, maybe, tied_low
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question


def one_low(luck: Luck) -> list[Ranks]:
    return [a_low(luck)]


def one_near_low(luck: Luck) -> list[Ranks]:
    return [a_near_low(luck)]


def tied_high(luck: Luck) -> list[Ranks]:
    start = luck.between(3, 7)
    straight = list(range(start, start + 5))
    tied = [filled(luck, straight, range(1, start + 2)) for _ in "ab"]
    return [*tied, *maybe(luck, a_low)]


def either_tie(luck: Luck) -> list[Ranks]:
    return luck.pick([tied_low, tied_low, tied_high])(luck)


def all_in(deal: Hands, luck: Luck, house: House) -> Question | None:
    """One player or two all-in, and sometimes a folded player or an uncalled bet."""
    hands = shuffled_hands(luck, deal)
    if len(hands) < 3:
        return None
    *short, full = sorted(luck.sample(range(20, 180, 4), len(hands) - 1))
    stakes = luck.shuffled([*short, full, full + luck.pick([0, 0, 0, 12, 20])])
    seats = seats_for(luck, hands, stakes)
    if luck.below(2):
        name = luck.pick([name for name in NAMES if all(name != seat.name for seat in seats)])
        folded = Seat(name, Cards(), luck.pick(range(4, 20, 4)), folded=True)
        seats.insert(luck.below(len(seats) + 1), folded)
    return DividePot(Showdown(tuple(seats), None, house))
