"""The kinds of thing that a question can ask for, and the value that answers each."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Generic, Self, TypeAlias, TypeVar

from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, amount, money, signed_amount
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.hands import high_of
from stud8lib.game.notation import cards
from stud8lib.game.words import Side, listed, the_pot

V = TypeVar("V")
Picks: TypeAlias = tuple[int, ...]  # positions among a part's options

NO_LOW = "No low"


@dataclass(frozen=True)
class Part(ABC, Generic[V]):
    """One thing to answer, with a value of type `V`."""

    label: str

    @abstractmethod
    def written(self, value: V) -> str:
        """The value as an answer key gives it."""

    def brief(self, value: V) -> str:
        """The value as a marking grid gives it."""
        return self.written(value).replace(" and ", ", ")

    def meaning(self, value: V) -> object:
        """What a value comes to, so that equally good answers are equal."""
        return value


AnyPart: TypeAlias = Part[Any]
Answer: TypeAlias = Mapping[AnyPart, Any]


@dataclass(frozen=True)
class Number(Part[Amount]):
    """A count or an amount, which is typed."""

    def read(self, text: str) -> Amount:
        if not text.strip():
            raise IllegalInput("Type a number here first.")
        return signed_amount(text)

    def written(self, value: Amount) -> str:
        return money(value)


@dataclass(frozen=True)
class Award(Number):
    """What the player named by `label` takes from the pots."""

    def read(self, text: str) -> Amount:
        if not text.strip():
            raise IllegalInput(f"Say what {self.label} gets, or 0 for nothing.")
        return super().read(text)


@dataclass(frozen=True)
class Net(Number):
    """A gain or a loss."""


@dataclass(frozen=True)
class Choice(Part[V]):
    """A part that is answered by picking from `options`."""

    @property
    @abstractmethod
    def options(self) -> tuple[str, ...]: ...

    @abstractmethod
    def value_of(self, picks: Picks) -> V: ...

    @abstractmethod
    def picks_for(self, value: V) -> Picks: ...

    def right_picks(self, answer: V) -> Picks:
        """The options to show as right, once a question with this answer is over."""
        return self.picks_for(answer)

    def picks_named(self, value: object) -> Picks:
        """The picks for an answer that is given in Python: an option, or several."""
        given = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
        words = {"True": "Yes", "False": "No", "None": NO_LOW}
        names = [one if one in self.options else words.get(one, one) for one in map(str, given)]
        names = names or [NO_LOW]
        for name in names:
            if name not in self.options:
                raise IllegalInput(
                    f"{self.label}: {quote(name)} isn't one of {listed(self.options)}."
                )
        return tuple(dict.fromkeys(map(self.options.index, names)))

    def toggled(self, picks: Picks, option: int) -> Picks:
        """The picks after a tap on this option."""
        return (option,)

    def read(self, picks: Picks) -> V:
        if not picks:
            raise IllegalInput("Choose an answer first.")
        if reduce(self.toggled, picks, Picks()) != picks:  # no run of taps leads to them
            chosen = listed(self.options[pick] for pick in picks)
            raise IllegalInput(f"{self.label}: the answer can't be {chosen} at once.")
        return self.value_of(picks)

    def written(self, value: V) -> str:
        return listed(self.options[pick] for pick in self.picks_for(value))


@dataclass(frozen=True)
class YesOrNo(Choice[bool]):
    options = ("Yes", "No")

    def value_of(self, picks: Picks) -> bool:
        return picks == (0,)

    def picks_for(self, value: bool) -> Picks:
        return (0,) if value else (1,)


@dataclass(frozen=True)
class OneOf(Choice[str]):
    names: tuple[str, ...]

    @property
    def options(self) -> tuple[str, ...]:
        return self.names

    def value_of(self, picks: Picks) -> str:
        return self.names[picks[0]]

    def picks_for(self, value: str) -> Picks:
        return (self.names.index(value),)

    def brief(self, value: str) -> str:
        return value if len(value) < 12 else f"Box {self.names.index(value) + 1}"


def _toggled(picks: Picks, option: int, no_low: int) -> Picks:
    """Add a pick or take it back. "No low" can't go with any other, so it replaces them."""
    if option in picks:
        return tuple(pick for pick in picks if pick != option)
    if option == no_low:
        return (option,)
    return (*(pick for pick in picks if pick != no_low), option)


@dataclass(frozen=True)
class Winners(Choice[frozenset[str]]):
    """Everyone who wins or ties. For low that can be nobody. `pot` counts from the main pot."""

    names: tuple[str, ...]
    side: Side | None = None
    pot: int = 0
    pot_name: str = ""  # if there's more than one pot

    @property
    def options(self) -> tuple[str, ...]:
        return (*self.names, NO_LOW) if self.side == "low" else self.names

    def toggled(self, picks: Picks, option: int) -> Picks:
        return _toggled(picks, option, len(self.names))

    def read(self, picks: Picks) -> frozenset[str]:
        if self.side and not picks:
            otherwise = f", or press {NO_LOW}" if self.side == "low" else ""
            where = f" in {the_pot(self.pot_name)}" if self.pot_name else ""
            raise IllegalInput(f"Tap who wins {self.side}{where}{otherwise}.")
        return super().read(picks)

    def value_of(self, picks: Picks) -> frozenset[str]:
        return frozenset(name for pick, name in enumerate(self.names) if pick in picks)

    def picks_for(self, value: frozenset[str]) -> Picks:
        picks = tuple(pick for pick, name in enumerate(self.names) if name in value)
        return picks or (len(self.names),)


@dataclass(frozen=True)
class Five(Choice[Cards]):
    """The five of a player's seven that play one way. No cards at all means no low."""

    side: Side
    player: str
    hand: Cards = field(repr=False)

    @property
    def options(self) -> tuple[str, ...]:
        labels = tuple(card.label for card in self.hand)
        return (*labels, NO_LOW) if self.side == "low" else labels

    def toggled(self, picks: Picks, option: int) -> Picks:
        after = _toggled(picks, option, len(self.hand))
        if len(after) > 5:
            raise IllegalInput("That's five already. Tap one to put it back.")
        return after

    def picks_named(self, value: Any) -> Picks:
        return super().picks_named([card.label for card in cards(value or "")])

    def completed(self, picks: Picks) -> Picks:
        """If just two cards are picked, they're the two to leave out, so give the other five."""
        every = range(len(self.hand))
        return tuple(pick for pick in every if pick not in picks) if len(picks) == 2 else picks

    def read(self, picks: Picks) -> Cards:
        if len(self.completed(picks)) != 5 and picks != (len(self.hand),):
            otherwise = f", or press {NO_LOW}" if self.side == "low" else ""
            raise IllegalInput(
                f"For {self.side}, tap five cards to play or two to leave out{otherwise}."
            )
        return super().read(self.completed(picks))

    def value_of(self, picks: Picks) -> Cards:
        return Cards(card for pick, card in enumerate(self.hand) if pick in picks)

    def picks_for(self, value: Cards) -> Picks:
        return tuple(map(self.hand.index, value)) or (len(self.hand),)

    def written(self, value: Cards) -> str:
        return value.label or NO_LOW

    def brief(self, value: Cards) -> str:
        return "".join(str(card)[0] for card in value) or NO_LOW

    def meaning(self, value: Cards) -> object:
        return high_of(value) if self.side == "high" else sorted(card.low_rank for card in value)


POT = "Pot"
MOST_PILES = 24


@dataclass(frozen=True)
class Piles:
    """The chips in the middle and at the seats. `held` is the place of the pile in hand."""

    chip: Amount
    names: tuple[str, ...]
    middle: tuple[Amount, ...]
    held: int = 0
    stacks: Mapping[str, Amount] = field(default_factory=dict)
    labels: tuple[str, ...] = ("",)  # for each pile. The halves of a `POT` are High and Low
    pushed: tuple[tuple[str, str], ...] = ()  # each pile's label, and who was given it

    def after(self, move: str) -> Self:
        """A move is `hold 1`, `cut 2`, `take 120` or `push 0`, to the first of `names`."""
        kind, _, number = move.partition(" ")
        if not self.middle:
            raise IllegalInput("There's nothing left in the middle. Press Undo to take some back.")
        match kind:
            case "hold":
                return replace(self, held=min(int(number), len(self.middle) - 1))
            case "cut":
                return self._cut(int(number))
            case "take":
                return self._take(amount(number, self.chip))
        return self._push(self.names[int(number) % len(self.names)])

    def _becomes(self, *piles: Amount, in_two: bool = False) -> Self:
        label = self.labels[self.held]
        is_halved = label == POT and in_two
        named = ["High", "Low"] if is_halved else []
        named += ["" if label == POT else label] * (len(piles) - len(named))
        labels = (*self.labels[: self.held], *named, *self.labels[self.held + 1 :])
        middle = (*self.middle[: self.held], *piles, *self.middle[self.held + 1 :])
        if len(middle) > MOST_PILES:
            raise IllegalInput("That's too many piles. Give some to the players first.")
        held = max(min(self.held, len(middle) - 1), 0)
        return replace(self, middle=middle, labels=labels, held=held)

    def _cut(self, parts: int) -> Self:
        """Cut the pile in hand into equal piles. Whatever is left over becomes single chips."""
        each, left_over = divmod(int(self.middle[self.held] // self.chip), parts)
        if not each:
            raise IllegalInput(f"There are too few chips in that pile to split it in {parts}.")
        piles = [each * self.chip] * parts + [self.chip] * left_over
        return self._becomes(*piles, in_two=parts == 2)

    def _take(self, chips: Amount) -> Self:
        pile = self.middle[self.held]
        if not 0 < chips < pile:
            raise IllegalInput(
                f"Take more than nothing, and less than the {money(pile)} in the pile."
            )
        return self._becomes(chips, pile - chips)

    def _push(self, name: str) -> Self:
        stack = self.stacks.get(name, 0) + self.middle[self.held]
        pushed = (*self.pushed, (self.labels[self.held], name))
        return replace(self._becomes(), stacks={**self.stacks, name: stack}, pushed=pushed)
