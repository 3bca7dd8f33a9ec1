"""One round of fixed-limit betting. It knows chips and turns, and nothing of cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from stud8lib.game.chips import Amount
from stud8lib.game.houses import House
from stud8lib.game.order import clockwise


@dataclass(frozen=True)
class Stakes:
    ante: Amount
    bring_in: Amount
    small_bet: Amount
    big_bet: Amount

    def bet(self, street: int) -> Amount:
        """The small bet on third and fourth street, open pair or not, and the big bet after."""
        return self.small_bet if street <= 4 else self.big_bet


def cap_for(house: House, dealt_in: int, with_chips: int) -> int | None:
    """The cap on a round that begins with `with_chips` players who are not all-in."""
    lifted = {
        "round-begins-heads-up": with_chips == 2,
        "heads-up": with_chips == 2,
        "two-dealt-in": dealt_in == 2,
        "never": False,
    }
    return None if lifted[house.cap_lifted] else house.cap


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

    @property
    def with_chips(self) -> list[str]:
        return [name for name, stack in self.stacks.items() if stack]

    @property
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

    def is_open_to(self, name: str) -> bool:
        """Less than half a bet does not reopen the betting. Short all-ins add up."""
        return name not in self.acted_at or 2 * (self.level - self.acted_at[name]) >= self.size

    def options(self, name: str) -> dict[str, Amount]:
        """Each legal action, with the chips that it adds."""
        stack, owed = self.stacks[name], self.owed(name)
        options: dict[str, Amount] = {} if name == self.forced else {"fold": 0}
        if self.bring_in is not None:
            owed = self.bring_in
            options["bring-in"] = min(owed, stack)
        else:
            options["call" if owed else "check"] = min(owed, stack)
        if stack > owed and len(self.with_chips) > 1 and not self.capped and self.is_open_to(name):
            completing = self.bring_in is not None or self.level > self.full
            action = "complete" if completing else "raise" if self.level else "bet"
            options[action] = min(self.next_level - self.wagers.get(name, 0), stack)
        return options

    def after(self, action: str, chips: Amount) -> "Round":
        """The round once the player to act has done this."""
        name, waiting = self.waiting[0], self.waiting[1:]
        if action == "fold":
            stacks = {other: stack for other, stack in self.stacks.items() if other != name}
            return replace(self, stacks=stacks, waiting=waiting)._lift_cap()
        stacks = {**self.stacks, name: self.stacks[name] - chips}
        wager = self.wagers.get(name, 0) + chips
        level = max(self.level, wager, self.bring_in or 0)  # a short bring-in is still owed in full
        full, bets, acted_at = self.full, self.bets, self.acted_at
        if level > self.level:
            waiting = tuple(other for other in clockwise(list(stacks), name)[1:] if stacks[other])
            if action != "bring-in" and 2 * (level - full) >= self.size:  # half a bet is a bet
                if bets == 0 or level >= self.next_level:
                    acted_at = {}
                full, bets = level, bets + 1
        return replace(
            self,
            stacks=stacks,
            waiting=waiting,
            bring_in=None,
            forced=None,
            wagers={**self.wagers, name: wager},
            level=level,
            full=full,
            bets=bets,
            acted_at={**acted_at, name: level},
        )._lift_cap()

    def _lift_cap(self) -> "Round":
        lifts = self.lifts_heads_up and len(self.with_chips) == 2 and not self.capped
        return replace(self, cap=None) if lifts else self
