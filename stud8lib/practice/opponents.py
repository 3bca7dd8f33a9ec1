"""The table that a reader plays at: its deals, and the opponents' turns.

A seed gives the same hand for ever, so it names its edition. Edition 3 has an honest deck and the
regulars. The first two have opponents who call too much, and edition 2 stacks the deck with lows.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import DECK, Cards
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand, deal
from stud8lib.game.hands import QUALIFIER, Category, high_of, low_cards
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.game.words import NAMES, ActionKind
from stud8lib.practice import regulars, shapes
from stud8lib.practice.drills import Seed
from stud8lib.practice.shapes import suited

READER = "Hero"
STAKES, STACK = Stakes(1, 3, 10, 20), 1000
EDITION = 3


def _as_of_old(
    own: Cards, boards: Iterable[Cards], options: Collection[ActionKind], luck: Luck, edition: int
) -> ActionKind:
    """What an opponent does in editions 1 and 2."""
    high, lows = high_of(own), len(low_cards(own))
    ahead = all(high > high_of(board) for board in boards)
    strong = lows >= min(5, len(own)) or high.category >= Category.TWO_PAIR
    hopeful = lows + 7 - len(own) > 5 or (ahead and high.category >= Category.ONE_PAIR)
    hopeful |= edition > 1 and lows == 4 and len(own) < 7
    wishes: list[ActionKind] = ["bring-in", "check"]
    if luck.random() < (0.7 if strong else 0.25 if hopeful else 0):
        raises: list[ActionKind] = ["raise"] if strong and luck.random() < 0.4 else []
        wishes = ["bet", "complete", *raises, *wishes]
    if strong or hopeful or luck.random() < (0.6 if edition == 1 or len(own) == 3 else 0.35):
        wishes.append("call")
    return next((wish for wish in wishes if wish in options), "fold")


def choose(hand: Hand, seed: Seed, character: regulars.Character | None = None) -> ActionKind:
    """The next action, from nothing but that player's own cards and the others' up cards."""
    turn = regulars.turn_in(hand)
    (seat,) = (seat for seat in hand.seats if seat.name == hand.to_act)
    down = [card for card in seat.cards if card not in turn.showing]
    if seed.edition < 3:
        own, luck = Cards([*down, *turn.showing]), Luck("opponent", seed, len(hand.log))
        return _as_of_old(own, turn.boards, turn.options, luck, seed.edition)
    return regulars.decide(turn._replace(who=character or turn.who), down)


def play_until(hand: Hand, reader: str, seed: Seed) -> Iterator[Hand]:
    """This hand, and then after each opponent's action, until the reader's turn or the end."""
    yield hand
    while hand.to_act and hand.to_act != reader:
        hand = hand.act(choose(hand, seed))
        yield hand


def _lively_cards(opponents: list[str], luck: Luck) -> dict[str, Cards]:
    """One hand in eight has two equal lows, and half of the rest start the reader on a low."""
    if luck.below(8) == 0:
        tied = keep_trying(lambda: suited(shapes.tied_low)(luck))[:2]
        ordered = [Cards([*held[:3], *luck.shuffled(held[3:])]) for held in tied]
        return dict(zip((READER, luck.pick(opponents)), ordered, strict=True))
    low_start = Cards(luck.sample([card for card in DECK if card.low_rank <= QUALIFIER], 3))
    return {READER: low_start} if luck.below(2) else {}


@lru_cache(maxsize=256)
def played(
    seats: int, house: House, chip: Amount, seed: Seed, actions: tuple[str, ...]
) -> tuple[Hand, ...]:
    """Each state of the hand, through the reader's actions and the opponents' in between."""
    if actions:
        before = played(seats, house, chip, seed, actions[:-1])
        return (*before, *play_until(before[-1].act(actions[-1]), READER, seed))
    names = list(NAMES[: seats - 1])
    fixed = _lively_cards(names, Luck("lively", seed)) if seed.edition == 2 else None
    names.insert(Luck("seat", seed).below(seats) if seed.edition < 3 else len(names), READER)
    stacks = dict.fromkeys(names, STACK * chip)
    first = deal(stacks, STAKES.times(chip), fixed, house, seed.number, chip)
    return tuple(play_until(first, READER, seed))
