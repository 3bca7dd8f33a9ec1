"""House profiles: the few rules on which card rooms differ."""

from dataclasses import dataclass
from typing import Literal

from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.words import listed


@dataclass(frozen=True)
class House:
    """`unconfirmed` names fields on which the source is silent. They hold the lesson's value."""

    id: str
    title: str
    cap: int | None = 4
    cap_lifted: Literal["round-begins-heads-up", "heads-up", "two-dealt-in", "never"] = (
        "round-begins-heads-up"
    )
    tied_boards: Literal["seat", "suit"] = "seat"
    odd_chip_high: Literal["highest-of-five", "highest-of-seven"] = "highest-of-five"
    odd_chip_low: Literal["highest-of-five", "lowest-of-seven"] = "highest-of-five"
    evens_out: bool = True
    unconfirmed: tuple[str, ...] = ()


LESSON = House("lesson", "This book")
HOUSES = {
    house.id: house
    for house in (
        LESSON,
        House("wsop", "WSOP live", cap=5),
        House(
            "tda",
            "TDA",
            cap_lifted="two-dealt-in",
            tied_boards="suit",
            evens_out=False,
            unconfirmed=("cap",),
        ),
        House(
            "roberts",
            "Robert's Rules",
            cap_lifted="heads-up",
            odd_chip_high="highest-of-seven",
            odd_chip_low="lowest-of-seven",
        ),
        House(
            "pokerstars",
            "PokerStars",
            cap_lifted="never",
            unconfirmed=("tied_boards", "odd_chip_high", "odd_chip_low", "evens_out"),
        ),
    )
}


def house(rules: str | House) -> House:
    """The profile of that name, in any letter case."""
    if isinstance(rules, House):
        return rules
    found = HOUSES.get(str(rules).strip().lower())
    if found is None:
        raise MalformedInput(
            f"There is no house called {quote(rules)}. Choose {listed(HOUSES, 'or')}.", "house"
        )
    return found
