"""Editions 1 and 2 of Play. Their opponents call too much, and 2 stacks the deck with lows."""

from stud8lib.game.cards import DECK, Card, Cards
from stud8lib.game.hands import QUALIFIER, Category, high_of, low_cards
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.game.words import ActionKind
from stud8lib.practice import shapes
from stud8lib.practice.drills import Seed
from stud8lib.practice.regulars import Turn


def decide(turn: Turn, down: list[Card], seed: Seed, actions_so_far: int) -> ActionKind:
    own, luck = Cards([*down, *turn.showing]), Luck("opponent", seed, actions_so_far)
    high, lows = high_of(own), len(low_cards(own))
    ahead = all(high > high_of(board) for board in turn.boards)
    strong = lows >= min(5, len(own)) or high.category >= Category.TWO_PAIR
    hopeful = lows + 7 - len(own) > 5 or (ahead and high.category >= Category.ONE_PAIR)
    hopeful |= seed.edition > 1 and lows == 4 and len(own) < 7
    wishes: list[ActionKind] = ["bring-in", "check"]
    if luck.random() < (0.7 if strong else 0.25 if hopeful else 0):
        raises: list[ActionKind] = ["raise"] if strong and luck.random() < 0.4 else []
        wishes = ["bet", "complete", *raises, *wishes]
    if strong or hopeful or luck.random() < (0.6 if seed.edition == 1 or len(own) == 3 else 0.35):
        wishes.append("call")
    return next((wish for wish in wishes if wish in turn.options), "fold")


def _lively_cards(reader: str, opponents: list[str], luck: Luck) -> dict[str, Cards]:
    """One hand in eight has two equal lows, and half of the rest start the reader on a low."""
    if luck.below(8) == 0:
        tied = keep_trying(lambda: shapes.suited(shapes.tied_low)(luck))[:2]
        ordered = [Cards([*held[:3], *luck.shuffled(held[3:])]) for held in tied]
        return dict(zip((reader, luck.pick(opponents)), ordered, strict=True))
    low_start = Cards(luck.sample([card for card in DECK if card.low_rank <= QUALIFIER], 3))
    return {reader: low_start} if luck.below(2) else {}


def seated(reader: str, opponents: list[str], seed: Seed) -> tuple[list[str], dict[str, Cards]]:
    """Everyone in their order, with the reader anywhere, and any cards that are fixed."""
    fixed = _lively_cards(reader, opponents, Luck("lively", seed)) if seed.edition == 2 else {}
    place = Luck("seat", seed).below(len(opponents) + 1)
    return [*opponents[:place], reader, *opponents[place:]], fixed
