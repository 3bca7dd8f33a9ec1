"""Setting the scene for a drill about a hand in play: seats, stakes and the action so far.

Each function makes one attempt, and returns None if the draw gave something unusable. `seats` is
how many to deal in: by default three to six on third street, and three or four later.
"""

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Card, Cards, unseen
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand, deal
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.terms import ActionKind
from stud8lib.practice.scenes import NAMES

STAKES = tuple(
    Stakes(ante, bring_in, small, 2 * small)
    for ante, bring_in, small in (
        *((1, 3, 10), (1, 2, 6), (1, 3, 8), (2, 5, 15), (3, 5, 20)),
        *((2, 4, 12), (5, 10, 30), (5, 15, 40), (10, 15, 50), (4, 8, 25)),
    )
)
_QUIET: tuple[ActionKind, ...] = ("bring-in", "check", "call")


def _checked_to(hand: Hand, street: int) -> Hand:
    while hand.street < street:
        options = hand.options
        cheapest = next(kind for kind in _QUIET if kind in options)
        hand = hand.record(cheapest, options[cheapest])
    return hand


def table_on(
    luck: Luck, house: House, boards: list[Cards], street: int, seats: range | None
) -> Hand:
    """Some seats have set up cards. All check or call down to this street."""
    names = luck.sample(NAMES, luck.pick(seats or range(3, 7 if street == 3 else 5)))
    stub = luck.shuffled(unseen(card for board in boards for card in board))
    seated = zip(luck.shuffled(names), boards, strict=False)
    fixed = {name: [stub.pop(), stub.pop(), *board] for name, board in seated}
    hand = deal(dict.fromkeys(names, 2000), luck.pick(STAKES), fixed, house, luck.below(10**9))
    return _checked_to(hand, street)


def stacks_short_for(names: list[str], deep: Hand, luck: Luck) -> dict[str, Amount]:
    """Starting stacks that leave these players less than a bet on the street that `deep` is on."""
    paid, most = deep.stakes.ante + deep.stakes.bring_in, int(deep.betting.size) - 1
    stacks = {seat.name: seat.stack + seat.paid for seat in deep.seats}
    return stacks | {name: paid + luck.between(1, most) for name in names}


def dealt_again(deep: Hand, stacks: dict[str, Amount], seed: int) -> Hand:
    """The same cards, checked down to the same street, from other stacks."""
    cards = {seat.name: seat.cards for seat in deep.seats}
    return _checked_to(deal(stacks, deep.stakes, cards, deep.house, seed), deep.street)


def _pair(luck: Luck, rank: int) -> Cards:
    return Cards(Card(rank, suit) for suit in luck.sample(range(4), 2))


def first_to_act(streets: range, luck: Luck, house: House, seats: range | None = None) -> Question:
    return WhoIsFirst(table_on(luck, house, [], luck.pick(streets), seats))


def equal_doors(luck: Luck, house: House, seats: range | None = None) -> Question:
    doors = [Cards([card]) for card in _pair(luck, luck.between(2, 7))]
    return WhoIsFirst(table_on(luck, house, doors, 3, seats))


def four_flush(luck: Luck, house: House, seats: range | None = None) -> Question:
    paired, *ranks = luck.sample(range(2, 15), 5)
    suit = luck.below(4)
    boards = [_pair(luck, paired), Cards(Card(rank, suit) for rank in ranks)]
    return WhoIsFirst(table_on(luck, house, boards, 6, seats))


def twin_boards(is_tied: bool, luck: Luck, house: House, seats: range | None = None) -> Question:
    """Two strong boards with the same ranks or, unless `is_tied`, the same but for a last card."""
    street, top = luck.between(4, 6), luck.between(12, 14)
    suits = luck.shuffled(range(4))
    twins = [[Card(top, suit)] for suit in suits[:2]]
    if street > 4 and luck.below(2):
        twins = [[*twin, Card(top, suit)] for twin, suit in zip(twins, suits[2:], strict=True)]
    for rank in luck.sample(range(2, top), street - 2 - len(twins[0]) - (0 if is_tied else 1)):
        twins = [[*twin, card] for twin, card in zip(twins, _pair(luck, rank), strict=True)]
    boards = [Cards(luck.shuffled(twin)) for twin in twins]
    return WhoIsFirst(table_on(luck, house, boards, street, seats))


def facing_a_bet(
    streets: range, luck: Luck, house: House, seats: range | None = None
) -> Question | None:
    street = luck.pick(streets)
    boards = [_pair(luck, luck.between(2, 14))] if street == 4 else []
    hand = table_on(luck, house, boards, street, seats)
    for _ in range(luck.between(1, len(hand.seats) + 1)):
        wishes = ("bring-in", "bring-in", "bet", "call", "call", "complete", "complete", "raise")
        hand = hand.act(luck.pick([wish for wish in wishes if wish in hand.options]))
        if hand.street != street or not hand.to_act:
            return None
    return HowMuch(hand)


def completing(luck: Luck, house: House, seats: range | None = None) -> Question:
    return HowMuch(table_on(luck, house, [], 3, seats).act("bring-in"), "complete")


def short_all_in(luck: Luck, house: House, seats: range | None = None) -> Question | None:
    """The leader bets all-in for less than a bet, and the next player wants to put it up."""
    deep = table_on(luck, house, [], luck.between(4, 6), seats)
    hand = dealt_again(deep, stacks_short_for([deep.leader], deep, luck), seed=0).act("bet")
    kind = hand.betting.wager_kind
    return HowMuch(hand, kind) if kind in hand.options else None
