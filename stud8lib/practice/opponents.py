"""Opponents that keep a practice hand moving. They are no model of good play."""

from collections.abc import Collection, Iterable, Iterator

from stud8lib.game.cards import Cards
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Category, high_of, low_cards
from stud8lib.game.luck import Luck
from stud8lib.game.words import ActionKind


def choose(
    own: Cards, boards: Iterable[Cards], options: Collection[ActionKind], luck: Luck
) -> ActionKind:
    """An action, from nothing but the player's own cards and the opponents' up cards."""
    high, lows = high_of(own), len(low_cards(own))
    ahead = all(high > high_of(board) for board in boards)
    strong = lows >= min(5, len(own)) or high.category >= Category.TWO_PAIR
    hopeful = lows + 7 - len(own) > 5 or (ahead and high.category >= Category.ONE_PAIR)
    wishes: list[ActionKind] = ["bring-in", "check"]
    if luck.random() < (0.7 if strong else 0.25 if hopeful else 0):
        raises: list[ActionKind] = ["raise"] if strong and luck.random() < 0.4 else []
        wishes = ["bet", "complete", *raises, *wishes]
    if strong or hopeful or luck.random() < 0.6:
        wishes.append("call")
    return next((wish for wish in wishes if wish in options), "fold")


def play_until(hand: Hand, reader: str, seed: int) -> Iterator[Hand]:
    """This hand, and then after each opponent's action, until the reader's turn or the end."""
    yield hand
    while hand.to_act and hand.to_act != reader:
        name = hand.to_act
        (own,) = (seat.cards for seat in hand.seats if seat.name == name)
        held = Cards([*own, hand.community]) if hand.community else own
        boards = [board for other, board in hand.boards.items() if other != name]
        hand = hand.act(choose(held, boards, hand.options, Luck("opponent", seed, len(hand.log))))
        yield hand
