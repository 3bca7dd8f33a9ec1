"""Setting a drill's scene: names, seats, chips and the action so far.

Each function makes one attempt, and returns None if the draw gave something unusable.
"""

from dataclasses import replace

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import LONE_HAND, CardQuestion, WhichLow
from stud8lib.coach.questions.draws import CanMakeLow
from stud8lib.coach.questions.pots import DividePot, PotQuestion
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Card, Cards, unseen
from stud8lib.game.deal import Hand, deal
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.practice import shapes
from stud8lib.practice.shapes import Shape

NAMES = ("Nora", "Eli", "Tessa", "Max", "Ida", "Omar", "June", "Theo")
STAKES = tuple(
    Stakes(ante, bring_in, small, 2 * small)
    for ante, bring_in, small in (
        *((1, 3, 10), (1, 2, 6), (1, 3, 8), (2, 5, 15), (3, 5, 20)),
        *((2, 4, 12), (5, 10, 30), (5, 15, 40), (10, 15, 50), (4, 8, 25)),
    )
)


def _hands(luck: Luck, shape: Shape) -> list[Cards]:
    dealt = shapes.deal_ranks(luck, shape(luck)) or []
    return luck.shuffled(Cards(luck.shuffled(hand)) for hand in dealt)


def _seats(luck: Luck, hands: list[Cards], paid: list[int]) -> list[Seat]:
    return list(map(Seat, luck.shuffled(NAMES), hands, paid))


def one_hand(kind: type[CardQuestion], shape: Shape, luck: Luck, _: House) -> Question | None:
    hands = _hands(luck, shape)
    return kind({LONE_HAND: hands[0]}) if hands else None


def _showdown(shape: Shape, luck: Luck, house: House) -> Showdown:
    hands = _hands(luck, shape)
    seats = tuple(_seats(luck, hands, [0] * len(hands)))
    return Showdown(seats, 12 * luck.between(4, 40) if hands else 0, house)


def lows_only(shape: Shape, luck: Luck, house: House) -> Question | None:
    hands = _showdown(shape, luck, house).hands
    return WhichLow(hands) if hands else None


def one_pot(kind: type[PotQuestion], shape: Shape, luck: Luck, house: House) -> Question | None:
    showdown = _showdown(shape, luck, house)
    return kind(showdown) if showdown.seats else None


def odd_pot(shape: Shape, luck: Luck, house: House) -> Question | None:
    hands = _hands(luck, shape)
    seats = tuple(_seats(luck, hands, [0] * len(hands)))
    pot = 4 * luck.between(10, 74) + luck.between(1, 3)  # it will not go into quarters
    question = DividePot(Showdown(seats, pot, house))
    return question if hands and question.result.has_odd_chip else None


def equal_stakes(shape: Shape, luck: Luck, house: House) -> Question | None:
    hands = _hands(luck, shape)
    seats = tuple(_seats(luck, hands, [4 * luck.between(5, 40)] * len(hands)))
    return DividePot(Showdown(seats, None, house), luck.pick(seats).name) if hands else None


def two_odd_pots(luck: Luck, house: House) -> Question | None:
    """Three hands, one all-in, and two folded players whose chips make both pots odd."""
    hands = _hands(luck, shapes.one_low_of_three)
    if not hands:
        return None
    short = 2 * luck.between(5, 19) + 1
    paid = [
        *luck.shuffled([short, *[luck.between(70, 120)] * 2]),
        short + luck.pick([5, 11, 21]),
        3,
    ]
    seats = _seats(luck, [*hands, Cards(), Cards()], paid)
    seated = luck.shuffled(replace(seat, folded=not seat.cards) for seat in seats)
    return DividePot(Showdown(tuple(seated), None, house))


def all_in(shape: Shape, luck: Luck, house: House) -> Question | None:
    """One player or two all-in, and sometimes a folded player or an uncalled bet."""
    hands = _hands(luck, shape)
    if len(hands) < 3:
        return None
    *short, full = sorted(luck.sample(range(20, 180, 4), len(hands) - 1))
    seats = _seats(luck, hands, luck.shuffled([*short, full, full + luck.pick([0, 0, 0, 12, 20])]))
    if luck.below(2):
        name = luck.pick([name for name in NAMES if all(name != seat.name for seat in seats)])
        folded = Seat(name, Cards(), luck.pick(range(4, 20, 4)), folded=True)
        seats.insert(luck.below(len(seats) + 1), folded)
    return DividePot(Showdown(tuple(seats), None, house))


def draw(shape: Shape, luck: Luck, _: House) -> Question | None:
    hands = _hands(luck, shape)
    if not hands:
        return None
    stub = luck.shuffled(unseen(hands[0]))
    sizes = [len(hands[0]) - 2] * luck.between(1, 2) + [luck.between(1, 2) for _ in "ab"]
    others = [
        Seat(name, Cards(stub.pop() for _ in range(size)), folded=size < 3)
        for name, size in zip(luck.shuffled(NAMES), sizes, strict=False)
    ]
    return CanMakeLow(hands[0], tuple(others))


def _table(luck: Luck, house: House, boards: list[Cards], street: int) -> Hand:
    """Three to six seats, some with set up cards, checked or called down to this street."""
    names = luck.sample(NAMES, luck.between(3, 6 if street == 3 else 4))
    stub = luck.shuffled(unseen(card for board in boards for card in board))
    seated = zip(luck.shuffled(names), boards, strict=False)
    fixed = {name: [stub.pop(), stub.pop(), *board] for name, board in seated}
    hand = deal(dict.fromkeys(names, 2000), luck.pick(STAKES), fixed, house, luck.below(10**9))
    while hand.street < street:
        hand = hand.act(next(a for a in ("bring-in", "check", "call") if a in hand.options))
    return hand


def _pair(luck: Luck, rank: int) -> Cards:
    return Cards(Card(rank, suit) for suit in luck.sample(range(4), 2))


def first_to_act(streets: range, luck: Luck, house: House) -> Question:
    return WhoIsFirst(_table(luck, house, [], luck.pick(streets)))


def equal_doors(luck: Luck, house: House) -> Question:
    doors = [Cards([card]) for card in _pair(luck, luck.between(2, 7))]
    return WhoIsFirst(_table(luck, house, doors, 3))


def four_flush(luck: Luck, house: House) -> Question:
    paired, *ranks = luck.sample(range(2, 15), 5)
    suit = luck.below(4)
    boards = [_pair(luck, paired), Cards(Card(rank, suit) for rank in ranks)]
    return WhoIsFirst(_table(luck, house, boards, 6))


def facing_a_bet(streets: range, luck: Luck, house: House) -> Question | None:
    street = luck.pick(streets)
    hand = _table(luck, house, ([_pair(luck, luck.between(2, 14))] if street == 4 else []), street)
    for _ in range(luck.between(1, len(hand.seats) + 1)):
        wishes = ("bring-in", "bring-in", "bet", "call", "call", "complete", "complete", "raise")
        hand = hand.act(luck.pick([wish for wish in wishes if wish in hand.options]))
        if hand.street != street or not hand.to_act:
            return None
    return HowMuch(hand)
