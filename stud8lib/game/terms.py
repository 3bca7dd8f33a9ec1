"""The game's vocabularies."""

from typing import Literal, TypeAlias

Side: TypeAlias = Literal["high", "low"]
ActionKind: TypeAlias = Literal["fold", "check", "bring-in", "call", "bet", "complete", "raise"]

SIDES: tuple[Side, ...] = ("high", "low")
WAGERS: tuple[ActionKind, ...] = ("bet", "complete", "raise")  # each puts the wager up
