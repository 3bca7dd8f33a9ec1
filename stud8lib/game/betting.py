"""One round of fixed-limit betting. It knows chips and turns, and nothing of cards."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property

from stud8lib.game.chips import Amount, money
from stud8lib.game.houses import House
from stud8lib.game.order import clockwise
from stud8lib.game.words import STREETS, ActionKind, agreeing, counted, does, named


@dataclass(frozen=True)
class Stakes:
    """The size of the game: its ante, bring-in and two bets.

    >>> s8.Stakes(ante=1, bring_in=3, small_bet=10, big_bet=20).bet(street=5)
    20
    """

    ante: Amount
    bring_in: Amount
    small_bet: Amount
    big_bet: Amount

    def bet(self, street: int) -> Amount:
        """The small bet on third and fourth street, open pair or not, and the big bet after."""
        return self.small_bet if street <= 4 else self.big_bet

    def times(self, chip: Amount) -> "Stakes":
        """The same game for chips that are worth this much each."""
        return Stakes(*(part * chip for part in astuple(self)))


def cap_for(house: House, dealt_in: int, with_chips: int) -> int | None:
    """The cap on a round that begins with `with_chips` players who are not all-in."""
    match house.cap_lifted:
        case "round-begins-heads-up" | "heads-up":
            return None if with_chips == 2 else house.cap
        case "two-dealt-in":
            return None if dealt_in == 2 else house.cap
        case _:
            return house.cap


@dataclass(frozen=True)
class Round:
    size: Amount
    cap: int | None
    stacks: Mapping[str, Amount]  # chips behind, for each player still in
    waiting: tuple[str, ...]  # who has yet to answer the last wager, next first
    bring_in: Amount | None = None  # set on third street, until someone opens
    forced: str | None = None  # the low card, who may not fold instead of opening
    lifts_heads_up: bool = False
    wagers: Mapping[str, Amount] = field(default_factory=dict)
    level: Amount = 0  # the wager to match
    full: Amount = 0  # the level at the last wager that counted as a bet
    bets: int = 0
    acted_at: Mapping[str, Amount] = field(default_factory=dict)  # the level at each last turn

    @cached_property
    def with_chips(self) -> list[str]:
        return [name for name, stack in self.stacks.items() if stack]

    @cached_property
    def to_act(self) -> str | None:
        if len(self.stacks) < 2 or not self.waiting:
            return None
        name = self.waiting[0]
        return None if self.with_chips == [name] and not self.owed(name) else name

    @property
    def capped(self) -> bool:
        return self.cap is not None and self.bets >= self.cap

    @property
    def next_level(self) -> Amount:
        """A bet or a raise adds one bet. Over a bring-in or a short all-in, it completes one."""
        return self.full + self.size

    def owed(self, name: str) -> Amount:
        return self.level - self.wagers.get(name, 0)

    def is_half_a_bet(self, chips: Amount) -> bool:
        return 2 * chips >= self.size

    def is_open_to(self, name: str) -> bool:
        """Less than half a bet does not reopen the betting. Short all-ins add up."""
        return name not in self.acted_at or self.is_half_a_bet(self.level - self.acted_at[name])

    def bar_to_raising(self, name: str) -> str:
        """What stops this player from putting the wager up; empty if nothing does."""
        if self.capped:
            return f"The betting is capped at {counted(self.bets, 'bet')}."
        if len(self.with_chips) < 2:
            return "Every opponent is all-in, so there's nobody to raise."
        if not self.is_open_to(name):
            return f"An all-in of under half a bet doesn't reopen the betting for {named(name)}."
        if self.stacks[name] <= (self.bring_in or self.owed(name)):
            return f"{does(name, 'have')} too few chips to raise."
        return ""

    @property
    def wager_kind(self) -> ActionKind:
        """What it is called to put the wager up now."""
        if self.bring_in is not None or self.level > self.full:
            return "complete"
        return "raise" if self.level else "bet"

    def options(self, name: str) -> dict[ActionKind, Amount]:
        """Each legal action, with the chips that it adds."""
        stack, owed = self.stacks[name], self.owed(name)
        options: dict[ActionKind, Amount] = {} if name == self.forced else {"fold": 0}
        if self.bring_in is not None:
            options["bring-in"] = min(self.bring_in, stack)
        else:
            options["call" if owed else "check"] = min(owed, stack)
        if not self.bar_to_raising(name):
            options[self.wager_kind] = min(self.next_level - self.wagers.get(name, 0), stack)
        return options

    def after(self, action: ActionKind, chips: Amount) -> "Round":
        """The round once the player to act has done this."""
        name = self.waiting[0]
        if action == "fold":
            return self._without(name)._with_cap_reviewed()
        betting = self._paid(name, chips)
        if betting.level > self.level:
            betting = betting._back_round_from(name)
            if action != "bring-in" and self.is_half_a_bet(betting.level - self.full):
                betting = betting._counted_as_a_bet(name)
        return betting._with_cap_reviewed()

    def _without(self, name: str) -> "Round":
        stacks = {other: stack for other, stack in self.stacks.items() if other != name}
        return replace(self, stacks=stacks, waiting=self.waiting[1:])

    def _paid(self, name: str, chips: Amount) -> "Round":
        """A bring-in that is posted short is still owed in full by the others."""
        wager = self.wagers.get(name, 0) + chips
        level = max(self.level, wager, self.bring_in or 0)
        return replace(
            self,
            stacks={**self.stacks, name: self.stacks[name] - chips},
            waiting=self.waiting[1:],
            bring_in=None,
            forced=None,
            wagers={**self.wagers, name: wager},
            level=level,
            acted_at={**self.acted_at, name: level},
        )

    def _back_round_from(self, name: str) -> "Round":
        """When the wager goes up, however little, everyone else with chips must answer it."""
        others = clockwise(list(self.stacks), name)[1:]
        return replace(self, waiting=tuple(other for other in others if self.stacks[other]))

    def _counted_as_a_bet(self, name: str) -> "Round":
        """Half a bet or more is a full bet. The first one of a street is open to all to raise."""
        acted_at = self.acted_at if self.bets else {name: self.level}
        return replace(self, full=self.level, bets=self.bets + 1, acted_at=acted_at)

    def _with_cap_reviewed(self) -> "Round":
        """Some houses lift the cap once two are left, unless it has been reached."""
        lifts = self.lifts_heads_up and len(self.with_chips) == 2 and not self.capped
        return replace(self, cap=None) if lifts else self


def _why_wager(betting: Round, street: int, action: ActionKind) -> str:
    to = money(betting.next_level)
    size = f"the {'small' if street <= 4 else 'big'} bet of {money(betting.size)}"
    if action == "bet":
        return f"On {STREETS[street]} street a bet is {size}"
    if action == "raise":
        reason = f"A raise adds {size}, to make {to}"
        if betting.full % betting.size:
            return f"Half a bet or more, from one all-in or several, counts as a full bet. {reason}"
        return reason
    if betting.bets:
        return (
            "An all-in that adds under half a bet doesn't count as a raise. Completing the raise"
            f" adds {size} to the {money(betting.full)} before it, to make {to}"
        )
    reason = f"Completing makes it a full bet of {to}"
    if street > 3:
        return f"An all-in of under half a bet doesn't count as a bet. {reason}"
    return reason


def why_it_costs(betting: Round, street: int, action: ActionKind) -> str:
    name = betting.waiting[0]
    chips, have = betting.options(name)[action], betting.wagers.get(name, 0)
    if action in ("fold", "check"):
        return "Folding gives up the hand." if action == "fold" else "There's no bet to call."
    if action == "bring-in":
        target = betting.bring_in or 0
        reason = f"The bring-in is {money(target)}"
    elif action == "call":
        target = betting.level
        reason = f"The bet is {money(target)}"
        if betting.bets > 1 and target == betting.bets * betting.size:
            reason += f" ({betting.bets} bets of {money(betting.size)})"
    else:
        target, reason = betting.next_level, _why_wager(betting, street, action)
    if have:
        already = f"{named(name)} already {agreeing(name, 'have')} {money(have)} in"
        reason += f", and {already}, which leaves {money(target - have)}"
    if chips < target - have:
        return f"{reason}. {does(name, 'have')} only {money(chips)}, and would be all-in."
    return f"{reason}." + (" The ante doesn't count." if street == 3 and action == "call" else "")
