"""The game's own words, and the small pieces of English that join them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, TypeAlias

Side: TypeAlias = Literal["high", "low"]
ActionKind: TypeAlias = Literal["fold", "check", "bring-in", "call", "bet", "complete", "raise"]

SIDES: tuple[Side, ...] = ("high", "low")
WAGERS: tuple[ActionKind, ...] = ("bet", "complete", "raise")  # each puts the wager up


STREETS = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}

NAMES = ("Nora", "Eli", "Tessa", "Max", "Ida", "Omar", "June", "Theo")  # for made-up players


def listed(items: Iterable[object], last: str = "and") -> str:
    """`Nora, Eli and Max`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: Fraction | float) -> str:
    """Rounding never turns a possibility into an impossibility, or into a certainty."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{float(chance):.1%}"


def squeezed(name: object) -> str:
    """A name without its letter case, spaces or punctuation, so that any spelling finds it."""
    return "".join(filter(str.isalnum, str(name))).casefold()
