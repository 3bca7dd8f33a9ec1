"""A hand in play: an immutable value that joins dealing, order and betting."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property

from stud8lib.game import notation, order
from stud8lib.game.betting import Round, Stakes, cap_for, why_it_costs
from stud8lib.game.cards import DECK, Card, Cards, check_distinct
from stud8lib.game.chips import Amount, AmountLike, amount, money
from stud8lib.game.course import choose_terms
from stud8lib.game.deck import Deck
from stud8lib.game.display import Shown
from stud8lib.game.errors import IllegalInput, MalformedInput, expect, quote
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Player, Seat, check_names
from stud8lib.game.words import STREETS, WAGERS, ActionKind, agreeing, does, listed

_VERBS: dict[ActionKind, tuple[str, str]] = {  # each with the words that follow it
    "fold": ("fold", ""),
    "check": ("check", ""),
    "bring-in": ("bring", " in for {chips}"),
    "call": ("call", " {chips}"),
    "bet": ("bet", " {chips}"),
    "complete": ("complete", " to {to}"),
    "raise": ("raise", " to {to}"),
}


@dataclass(frozen=True)
class Action:
    """One line of the log. `chips` were added, to make a wager of `to` on the street."""

    street: int
    player: str
    kind: ActionKind
    chips: Amount
    to: Amount
    all_in: bool

    def told(self, opens: bool = True) -> str:
        """`Nora calls 15 and is all-in`. Say whether it `opens` its sentence, for `You call`."""
        verb, rest = _VERBS[self.kind]
        amount = rest.format(chips=money(self.chips), to=money(self.to))
        all_in = f" and {agreeing(self.player, 'be')} all-in" if self.all_in else ""
        return f"{does(self.player, verb, opens)}{amount}{all_in}"

    def __str__(self) -> str:
        return self.told()


@dataclass(frozen=True, repr=False)
class Hand(Shown):
    """A hand in play, from `deal`. It never changes: `act` gives you a new one.

    >>> hand.act("bring-in").options
    {'fold': 0, 'call': 3, 'complete': 10}
    """

    stakes: Stakes
    house: House
    chip: Amount
    deck: Deck
    seats: tuple[Seat, ...]
    street: int
    leader: str
    betting: Round
    community: Card | None = None
    log: tuple[Action, ...] = ()

    @property
    def to_act(self) -> str | None:
        return self.betting.to_act

    @property
    def options(self) -> dict[ActionKind, Amount]:
        return self.betting.options(self.to_act) if self.to_act else {}

    @property
    def pot(self) -> Amount:
        return sum(seat.paid for seat in self.seats)

    @property
    def boards(self) -> order.Boards:
        return {seat.name: seat.cards.up for seat in self.seats if not seat.folded}

    @property
    def lead_boards(self) -> order.Boards:
        """The boards as they count for the lead: in some houses, with the community card."""
        shared = [self.community] if self.community and self.house.community_leads else []
        return {name: Cards([*board, *shared]) for name, board in self.boards.items()}

    @property
    def dealt_in(self) -> list[str]:
        """Who gets the next card. Some houses deal to a folded seat until somebody bets."""
        if not self.house.deals_to_folded:
            return list(self.boards)
        last_bet = max((action.street for action in self.log if action.chips), default=0)
        since = [action.player for action in self.log if action.street > last_bet]
        return [seat.name for seat in self.seats if not seat.folded or seat.name in since]

    @property
    def opening(self) -> bool:
        """Whether nobody has acted yet on this street."""
        return not self.log or self.log[-1].street < self.street

    @cached_property
    def settlement(self) -> Settlement | None:
        """The division of the pot, once the hand is over."""
        if self.to_act:
            return None
        players = [Player(s.name, s.cards, s.paid, s.folded, dead=s.dead) for s in self.seats]
        shared = [self.community] if self.community else None
        return settle(players, rules=self.house, community=shared, chip=self.chip)

    def act(self, *actions: str) -> Hand:
        """The hand after these actions, taken in turn."""
        hand = self
        for action in actions:
            kind = hand.legal(action)
            hand = hand.record(kind, hand.options[kind])
        return hand

    def record(self, kind: ActionKind, chips: Amount) -> Hand:
        """Apply an action without checking it, as a hand history needs."""
        name = self.betting.waiting[0]
        betting = self.betting.after(kind, chips)
        seats = tuple(
            replace(seat, paid=seat.paid + chips, stack=seat.stack - chips, folded=kind == "fold")
            if seat.name == name
            else seat
            for seat in self.seats
        )
        all_in = betting.stacks.get(name) == 0
        action = Action(self.street, name, kind, chips, betting.wagers.get(name, 0), all_in)
        return replace(self, seats=seats, betting=betting, log=(*self.log, action))._deal_on()

    def led_by(self, name: str) -> Hand:
        """This street from its start, with `name` holding the lead."""
        betting = _open_round(self.seats, self.street, name, self.stakes, self.house)
        return replace(self, leader=name, betting=betting)

    def choices(self) -> str:
        """The legal actions in words: `fold, call (7) or raise (17)`."""
        options = self.options.items()
        return listed((f"{kind} ({money(cost)})" if cost else kind for kind, cost in options), "or")

    def why_amount(self, action: str) -> str:
        """Why this action costs what it does."""
        return why_it_costs(self.betting, self.street, self.legal(action))

    def legal(self, action: str) -> ActionKind:
        """The action as `options` spells it. An illegal one raises, and lists the legal ones."""
        typed = "-".join(str(action).lower().replace("_", " ").split())
        if not self.to_act:
            raise IllegalInput(f"The hand is over, so nobody can {quote(action)}.")
        for kind in self.options:
            if kind == typed:
                return kind
        barred = self.betting.bar_to_raising(self.to_act) if typed in WAGERS else ""
        message = f"{self.to_act} can't {quote(action)} now, but may {self.choices()}."
        raise IllegalInput(f"{message} {barred}".strip())

    def _deal_on(self) -> Hand:
        """Deal streets until someone has a turn or the hand is over."""
        hand = self
        while not hand.to_act and hand.street < 7 and len(hand.betting.stacks) > 1:
            street = hand.street + 1
            seats, community = hand.deck.deal(hand.seats, hand.dealt_in, street, hand.house)
            hand = replace(hand, seats=seats, street=street, community=community)
            hand = hand.led_by(order.leader(hand.lead_boards, street, hand.house))
        return hand

    def __hash__(self) -> int:
        return hash((self.seats, self.log))

    def __repr__(self) -> str:
        turn = f"{self.to_act} to act" if self.to_act else "over"
        return f"<Hand: {STREETS[self.street]} street, pot {money(self.pot)}, {turn}>"


def _open_round(
    seats: Sequence[Seat], street: int, leader: str, stakes: Stakes, rules: House
) -> Round:
    stacks = {seat.name: seat.stack for seat in seats if not seat.folded}
    waiting = tuple(name for name in order.clockwise(list(stacks), leader) if stacks[name])
    return Round(
        size=stakes.bet(street),
        cap=cap_for(rules, len(seats), len(waiting)),
        stacks=stacks,
        waiting=waiting,
        bring_in=stakes.bring_in if street == 3 else None,
        forced=leader if street == 3 else None,
        lifts_heads_up=rules.cap_lifted == "heads-up",
    )


def start(anted: Sequence[Seat], stakes: Stakes, deck: Deck, rules: House, chip: Amount) -> Hand:
    """Deal third street to seats that have paid their antes."""
    seats, _ = deck.deal(anted, [seat.name for seat in anted], 3, rules)
    first = order.leader({seat.name: seat.cards.up for seat in seats}, 3, rules)
    betting = _open_round(seats, 3, first, stakes, rules)
    return Hand(stakes, rules, chip, deck, seats, 3, first, betting)._deal_on()


def _anted(stacks: Mapping[str, AmountLike], stakes: Stakes, chip: Amount) -> list[Seat]:
    seats = []
    for name, given in stacks.items():
        stack = amount(given, chip)
        if not stack:
            raise IllegalInput(f"{name} can't be dealt in with a stack of {quote(given)}.")
        ante = min(stakes.ante, stack)
        seats.append(Seat(name, Cards(), paid=ante, stack=stack - ante))
    return seats


def _four_amounts(stakes: Stakes | Sequence[AmountLike]) -> Sequence[AmountLike]:
    parts = astuple(stakes) if isinstance(stakes, Stakes) else stakes
    if not isinstance(parts, tuple | list) or len(parts) != 4:
        raise MalformedInput(
            f"The stakes are an ante, a bring-in, a small bet and a big bet, not {quote(stakes)}."
        )
    return parts


def deal(
    stacks: Mapping[str, AmountLike],
    stakes: Stakes | Sequence[AmountLike],
    cards: Mapping[str, notation.CardsLike] | None = None,
    rules: str | House | None = None,
    seed: int | None = None,
    chip: AmountLike | None = None,
) -> Hand:
    """Take the antes and deal third street to `stacks`, clockwise from the dealer.

    `cards` fixes the first cards of any player, in the order dealt. The seed deals the rest.
    `rules` and `chip` are as for `settle`.

    >>> s8.deal({"Nora": 500, "Eli": 500}, s8.Stakes(1, 3, 10, 20), {"Eli": "Ah Kd 2c"}).to_act
    'Eli'
    """
    expect(stacks, Mapping, "a mapping of names to stacks")
    expect(cards, Mapping | None, "a mapping of names to cards")
    check_names(list(stacks))
    bets = _four_amounts(stakes)
    house, unit = choose_terms(rules, chip, [*bets, *stacks.values()])
    stakes = Stakes(*(amount(bet, unit) for bet in bets))
    if not 0 < stakes.bring_in < stakes.small_bet <= stakes.big_bet:
        raise IllegalInput(
            f"{stakes} can't be played: the bring-in must be above zero and under the small bet,"
            " and the big bet at least the small one."
        )
    fixed = {name: notation.cards(held) for name, held in (cards or {}).items()}
    for name, held in fixed.items():
        if name not in stacks:
            raise IllegalInput(f"There are cards for {quote(name)}, who has no seat.")
        notation.exactly(held, 0, 7, name)
    check_distinct({f"{name}'s hand": held for name, held in fixed.items()})
    deck = Deck.shuffled(read_seed(seed), fixed)
    return start(_anted(stacks, stakes, unit), stakes, deck, house, unit)


def random_cards(count: int = 7, seed: int | None = None, dead: notation.CardsLike = "") -> Cards:
    """So many cards off a shuffled deck, without any that are `dead`. A seed always gives the same.

    >>> start = s8.cards("Ac 2d 3h")
    >>> len(start + s8.random_cards(4, seed=1, dead=start))
    7
    """
    gone = set(notation.cards(dead))
    left = [card for card in Luck("cards", read_seed(seed)).shuffled(DECK) if card not in gone]
    if count not in range(len(left) + 1):
        raise IllegalInput(f"The deck has {len(left)} cards, so it can't deal {quote(count)}.")
    return Cards(left[: int(count)])
