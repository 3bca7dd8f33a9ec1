"""Setting up a drill about a hand in play: seats, stakes and the action so far.

Each function makes one attempt, and returns None if the draw gave something unusable. `seats` is
how many to deal in: by default three to six on third street, and three or four later.
"""

from stud8lib.game import table_work
from stud8lib.game.cards import Card, Cards
from stud8lib.game.deal import Hand
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.words import ActionKind
from stud8lib.questions.base import Question
from stud8lib.questions.dealing import WhoShowsFirst, bets_to_gather
from stud8lib.questions.rulings import which_pot
from stud8lib.questions.tables import stacks_short_for, table_on, with_stacks
from stud8lib.questions.turns import HowMuch, WhoIsFirst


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
    hand = with_stacks(deep, stacks_short_for([deep.leader], deep, luck), seed=0).act("bet")
    kind = hand.betting.wager_kind
    return HowMuch(hand, kind) if kind in hand.options else None


_LIVELY: tuple[ActionKind, ...] = (
    *("bet", "bet", "check", "call", "call", "call"),
    *("complete", "raise", "fold"),
)


def _round_played(hand: Hand, luck: Luck) -> Hand:
    street = hand.street
    while hand.to_act and hand.street == street:
        options, betting = hand.options, hand.betting
        may_fold = "call" in options and len(betting.stacks) > 2 and betting.bets < 4
        wishes = [wish for wish in _LIVELY if wish in options and (wish != "fold" or may_fold)]
        kind = "call" if betting.bets > 2 and "call" in wishes else luck.pick(wishes)
        hand = hand.record(kind, options[kind])
    return hand


def _with_short_stacks(count: int, street: int, luck: Luck, house: House, seats: range) -> Hand:
    """Deal a table where so many players are nearly out of chips on this street."""
    deep = table_on(luck, house, [], street, seats)
    stacks = stacks_short_for(luck.sample([seat.name for seat in deep.seats], count), deep, luck)
    return with_stacks(deep, stacks, luck.below(10**9))


def gathering(all_ins: int, luck: Luck, house: House, seats: range) -> Question | None:
    hand = _with_short_stacks(all_ins, luck.between(4, 5), luck, house, seats)
    return bets_to_gather(_round_played(hand, luck))


def showing(all_ins: int, luck: Luck, house: House, seats: range) -> Question | None:
    """Ask who shows first. Under the TDA nobody is all-in, since then every hand is shown."""
    if all_ins and house.rulebook != "tda":
        hand = _round_played(_with_short_stacks(all_ins, 6, luck, house, seats), luck)
    else:
        hand = table_on(luck, house, [], 7, seats)
    hand = _round_played(hand, luck)
    return WhoShowsFirst(hand) if table_work.shows_first(hand) else None


def pot_order(luck: Luck, house: House) -> Question | None:
    hand = _round_played(_with_short_stacks(2, 7, luck, house, range(4, 5)), luck)
    return which_pot(hand, luck) if len(hand.boards) > 1 else None
