"""House profiles: the few rules on which card rooms differ."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Literal, TypeAlias, get_args

from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.words import Side, listed, squeezed

CapLifted: TypeAlias = Literal["round-begins-heads-up", "heads-up", "two-dealt-in", "never"]
TiedBoards: TypeAlias = Literal["seat", "suit"]
HighOddChip: TypeAlias = Literal["highest-of-five", "highest-of-seven", "seat"]
LowOddChip: TypeAlias = Literal["highest-of-five", "lowest-of-seven", "seat"]
OddChipRule: TypeAlias = HighOddChip | LowOddChip
LastChip: TypeAlias = Literal["by-half", "as-high"]
Rulebook: TypeAlias = Literal["wsop", "tda", "roberts"]

TITLE_LIMIT = 60
CAP_LIMIT = 100

CHOICES: dict[str, tuple[object, ...]] = {
    "cap_lifted": get_args(CapLifted),
    "tied_boards": get_args(TiedBoards),
    "odd_chip_high": get_args(HighOddChip),
    "odd_chip_low": get_args(LowOddChip),
    "evens_out": (True, False),
    "last_chip": get_args(LastChip),
    "spare_cards": (0, 1, 2),
    "community_leads": (True, False),
    "deals_to_folded": (True, False),
    "rulebook": get_args(Rulebook),
}
RULES = ("cap", *CHOICES)
ODD_CHIP_RULES = ("odd_chip_high", "odd_chip_low", "evens_out", "last_chip")


@dataclass(frozen=True)
class House:
    """The few rules on which card rooms differ. Any that you leave out are as in this book.

    `unconfirmed` names the rules on which the room's own rulebook is silent.

    >>> oak = s8.House("oak", "Oak Room", cap=5, odd_chip_high="seat")
    """

    id: str
    title: str
    cap: int | None = 4
    cap_lifted: CapLifted = "round-begins-heads-up"
    tied_boards: TiedBoards = "seat"
    odd_chip_high: HighOddChip = "highest-of-five"
    odd_chip_low: LowOddChip = "highest-of-five"
    evens_out: bool = True
    unconfirmed: tuple[str, ...] = ()
    last_chip: LastChip = "by-half"  # which rule places a chip that evening out leaves over
    spare_cards: int = 2  # beyond one each, for everyone to get a seventh card of their own
    community_leads: bool = False  # whether a community card counts for who is first
    deals_to_folded: bool = False  # whether a seat that folds to no bet is still dealt to
    rulebook: Rulebook = "wsop"  # whose rulings it follows when something goes wrong

    def __post_init__(self) -> None:
        _check_text("id", self.id)
        _check_text("title", self.title)
        if isinstance(self.cap, Integral) and not isinstance(self.cap, bool):
            object.__setattr__(self, "cap", int(self.cap))
        if self.cap is not None and not (type(self.cap) is int and 1 <= self.cap <= CAP_LIMIT):
            raise IllegalInput(
                f"A house's cap is None or from 1 to {CAP_LIMIT} bets, not {quote(self.cap)}."
            )
        for rule, choices in CHOICES.items():
            _check_choice(rule, getattr(self, rule), choices)
        if not isinstance(self.unconfirmed, tuple | list):
            raise IllegalInput(f"A house's unconfirmed is a list, not {quote(self.unconfirmed)}.")
        for rule in self.unconfirmed:
            _check_choice("unconfirmed", rule, RULES)
        object.__setattr__(self, "unconfirmed", tuple(self.unconfirmed))

    @property
    def is_standard(self) -> bool:
        """Whether this is one of the book's own profiles, unchanged."""
        return HOUSES.get(self.id) == self

    @property
    def name(self) -> str:
        """The title as a reader sees it. A changed profile must not pass for the original."""
        borrowed = any(self.title == other.title for other in HOUSES.values())
        return f"{self.title} (changed)" if borrowed and not self.is_standard else self.title

    @property
    def odd_chips_unconfirmed(self) -> bool:
        return any(rule in self.unconfirmed for rule in ODD_CHIP_RULES)

    def odd_chip(self, side: Side) -> OddChipRule:
        return self.odd_chip_high if side == "high" else self.odd_chip_low


def _check_text(field: str, value: object) -> None:
    is_line = isinstance(value, str) and value.strip() and value.isprintable()
    if not is_line or len(str(value)) > TITLE_LIMIT:
        raise IllegalInput(
            f"A house's {field} is one line of up to {TITLE_LIMIT} characters, not {quote(value)}."
        )


def _check_choice(rule: str, value: object, choices: tuple[object, ...]) -> None:
    if type(value) is not type(choices[0]) or value not in choices:
        allowed = listed(map(repr, choices), "or")
        raise IllegalInput(f"A house's {rule} can be {allowed}, but not {quote(value)}.")


LESSON = House("lesson", "This book")
HOUSES = {
    house.id: house
    for house in (
        LESSON,
        House("wsop", "WSOP live", cap=5, deals_to_folded=True, unconfirmed=("community_leads",)),
        House(
            "tda",
            "TDA",
            cap_lifted="two-dealt-in",
            tied_boards="suit",
            evens_out=False,
            unconfirmed=("cap", "deals_to_folded"),
            rulebook="tda",
        ),
        House(
            "roberts",
            "Robert's Rules",
            cap_lifted="heads-up",
            odd_chip_high="highest-of-seven",
            odd_chip_low="lowest-of-seven",
            last_chip="as-high",
            spare_cards=0,
            community_leads=True,
            deals_to_folded=True,
            rulebook="roberts",
        ),
        House(
            "pokerstars",
            "PokerStars",
            cap_lifted="never",
            unconfirmed=("tied_boards", *ODD_CHIP_RULES, "spare_cards", "community_leads"),
        ),
    )
}
_BY_NAME = {squeezed(name): one for one in HOUSES.values() for name in (one.id, one.title)}


def house(rules: str | House) -> House:
    """The profile with that id or title, however it is spelled."""
    if isinstance(rules, House):
        return rules
    found = _BY_NAME.get(squeezed(rules))
    if found is None:
        raise MalformedInput(
            f"There's no house called {quote(rules)}. Choose {listed(HOUSES, 'or')}.", "house"
        )
    return found


def _rulebook_by_id(name: object) -> object:
    """A version 1 record names no rulebook, so it goes by the house's id."""
    return name if name in CHOICES["rulebook"] else LESSON.rulebook


def house_record(rules: House) -> str | dict[str, object]:
    """A house as a link or a file holds it: a profile's id, or how it differs from the lesson."""
    return rules.id if rules.is_standard else full_record(rules)


def full_record(rules: House) -> dict[str, object]:
    """Stored work is found by this record, so we write version 1 whenever that can say it all."""
    record: dict[str, object] = {"version": 1}
    for field in fields(rules):
        if field.name != "rulebook" and getattr(rules, field.name) != field.default:
            record[field.name] = getattr(rules, field.name)
    if rules.cap is None:
        record["cap"] = "none"  # TOML has no null
    if rules.rulebook != _rulebook_by_id(rules.id):
        record |= {"version": 2, "rulebook": rules.rulebook}
    return record


def recorded_house(record: str | Mapping[str, Any]) -> House:
    """The house that `house_record` wrote."""
    if not isinstance(record, Mapping):
        return house(record)
    given = dict(record)
    version = given.pop("version", None)
    known = {field.name for field in fields(House)}
    if version not in (1, 2) or not {"id", "title"} <= given.keys() <= known:
        raise MalformedInput("These house rules are damaged, or from a newer edition of the book.")
    if given.get("cap") == "none":
        given["cap"] = None
    given.setdefault("rulebook", _rulebook_by_id(given["id"]))
    return House(**given)
