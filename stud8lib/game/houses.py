"""House profiles: the few rules on which card rooms differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.words import Side, listed, squeezed

T = TypeVar("T")

TITLE_LIMIT = 60
CAP_LIMIT = 100

_YES_OR_NO = {True: "yes", False: "no"}
_BY_SEAT = "first clockwise from the dealer"
_BY_THE_FIVE = "best suit on the top card that plays"


class Option(NamedTuple):
    """A rule that a house can choose.

    `title` heads it in the form and the tables, and `subject` names it in a sentence. `choices`
    has each value that it can take, in words.
    """

    title: str
    subject: str
    choices: Mapping[Any, str]


def option(default: T, title: str, subject: str, choices: Mapping[T, str]) -> T:
    return field(default=default, metadata={"option": Option(title, subject, choices)})


@dataclass(frozen=True)
class House:
    """The few rules on which card rooms differ. Any that you leave out are as in this book.

    `unconfirmed` names the rules on which the room's own rulebook is silent.

    >>> oak = s8.House("oak", "Oak Room", cap=5, odd_chip_high="seat")
    """

    id: str
    title: str
    cap: int | None = option(  # these are the usual ones, but it can be any number
        4, "Bets on a street", "the cap", {3: "3", 4: "4", 5: "5", 6: "6", None: "no cap"}
    )
    cap_lifted: str = option(
        "round-begins-heads-up",
        "The cap is lifted",
        "the cap",
        {
            "round-begins-heads-up": "if a round begins heads-up",
            "heads-up": "once heads-up, unless capped",
            "two-dealt-in": "with two left in the event",
            "never": "never",
        },
    )
    tied_boards: str = option(
        "seat",
        "Tied boards: who leads",
        "tied boards",
        {"seat": _BY_SEAT, "suit": "highest card by suit"},
    )
    odd_chip_high: str = option(
        "highest-of-five",
        "Odd chip in a tied high",
        "odd chips",
        {
            "highest-of-five": _BY_THE_FIVE,
            "highest-of-seven": "highest of all seven cards",
            "seat": _BY_SEAT,
        },
    )
    odd_chip_low: str = option(
        "highest-of-five",
        "Odd chip in a tied low",
        "odd chips",
        {
            "highest-of-five": _BY_THE_FIVE,
            "lowest-of-seven": "lowest of all seven cards",
            "seat": _BY_SEAT,
        },
    )
    evens_out: bool = option(
        True,
        "The same players tie both ways",
        "odd chips",
        {True: "shared as evenly as possible", False: "each half by itself"},
    )
    unconfirmed: tuple[str, ...] = ()
    last_chip: str = option(  # it has no title, since it's told as a part of `evens_out`
        "by-half",
        "",
        "odd chips",
        {"by-half": "", "as-high": ", with a last chip placed as for high"},
    )
    spare_cards: int = option(
        2,
        "Cards needed for everyone's own seventh",
        "a short deck",
        {
            0: "one for each player",
            1: "one for each player, and 1 more",
            2: "one for each player, and 2 more",
        },
    )
    community_leads: bool = option(
        False, "A community card counts for the lead", "the lead with a community card", _YES_OR_NO
    )
    deals_to_folded: bool = option(
        False, "A seat that folds to no bet is dealt to", "a fold to no bet", _YES_OR_NO
    )
    rulebook: str = option(
        "wsop",
        "When something goes wrong, it follows",
        "irregular deals",
        {"wsop": "the WSOP's rules", "tda": "the TDA's rules", "roberts": "Robert's Rules"},
    )

    def __post_init__(self) -> None:
        _check_text("id", self.id)
        _check_text("title", self.title)
        if isinstance(self.cap, Integral) and not isinstance(self.cap, bool):
            object.__setattr__(self, "cap", int(self.cap))
        if self.cap is not None and not (type(self.cap) is int and 1 <= self.cap <= CAP_LIMIT):
            raise IllegalInput(
                f"A house's cap is None or from 1 to {CAP_LIMIT} bets, not {quote(self.cap)}."
            )
        for rule, one in OPTIONS.items():
            if rule != "cap":
                _check_choice(rule, getattr(self, rule), tuple(one.choices))
        if not isinstance(self.unconfirmed, tuple | list):
            raise IllegalInput(f"A house's unconfirmed is a list, not {quote(self.unconfirmed)}.")
        for rule in self.unconfirmed:
            _check_choice("unconfirmed", rule, tuple(OPTIONS))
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

    def odd_chip(self, side: Side) -> str:
        return self.odd_chip_high if side == "high" else self.odd_chip_low

    def in_words(self, rule: str) -> str:
        value = getattr(self, rule)
        words = OPTIONS[rule].choices.get(value, str(value))
        return words + self.in_words("last_chip") if rule == "evens_out" and value else words


OPTIONS: dict[str, Option] = {
    one.name: one.metadata["option"] for one in fields(House) if one.metadata
}
TITLES = {rule: one.title for rule, one in OPTIONS.items() if one.title}
ODD_CHIP_RULES = tuple(rule for rule, one in OPTIONS.items() if one.subject == "odd chips")
RULEBOOKS = OPTIONS["rulebook"].choices


def _check_text(name: str, value: object) -> None:
    is_line = isinstance(value, str) and value.strip() and value.isprintable()
    if not is_line or len(str(value)) > TITLE_LIMIT:
        raise IllegalInput(
            f"A house's {name} is one line of up to {TITLE_LIMIT} characters, not {quote(value)}."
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
    return name if name in list(RULEBOOKS) else LESSON.rulebook


def house_record(rules: House) -> str | dict[str, object]:
    """A house as a link or a file holds it: a profile's id, or how it differs from the lesson."""
    return rules.id if rules.is_standard else full_record(rules)


def full_record(rules: House) -> dict[str, object]:
    """Stored work is found by this record, so we write version 1 whenever that can say it all."""
    record: dict[str, object] = {"version": 1}
    for one in fields(rules):
        if one.name != "rulebook" and getattr(rules, one.name) != one.default:
            record[one.name] = getattr(rules, one.name)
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
    known = {one.name for one in fields(House)}
    if version not in (1, 2) or not {"id", "title"} <= given.keys() <= known:
        raise MalformedInput("These house rules are damaged, or from a newer edition of the book.")
    if given.get("cap") == "none":
        given["cap"] = None
    given.setdefault("rulebook", _rulebook_by_id(given["id"]))
    return House(**given)
