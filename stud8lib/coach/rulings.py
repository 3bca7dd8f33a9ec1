"""A dealer's rulings, as they are read from `rulings.toml`. That file explains each field."""

import pkgutil
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from stud8lib.coach.mistakes import RULES
from stud8lib.coach.mistakes.base import Rule, Section
from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.houses import RULEBOOKS, House
from stud8lib.game.words import listed


class Situation(NamedTuple):
    text: str
    options: Sequence[str]
    right: Mapping[str, int]
    also_right: Mapping[str, int] = {}
    street: int = 3
    actions: str = ""
    about: str = "b"
    sight: str = ""
    says: Mapping[str, str] = {}
    bets: Mapping[str, str] = {}
    needs: str = ""


class Ruling(NamedTuple):
    """Any wrong option is this mistake, so its title names the subject and guesses at no reason."""

    id: str
    title: str
    truth: str
    section: Section
    situations: Sequence[Situation]
    sources: Mapping[str, str]
    differences: Mapping[str, str] = {}

    def cited(self, book: str) -> str:
        differs = self.differences.get(book, "")
        return f"See {self.sources[book]} of {RULEBOOKS[book]}. {differs}".strip()

    def situations_in(self, house: House) -> list[int]:
        """The numbers of those that the house's rulebook settles or, failing that, the WSOP's."""
        ours, general = (
            [number for number, one in enumerate(self.situations, 1) if book in one.right]
            for book in (house.rulebook, "wsop")
        )
        return ours or general


def _ruling(name: str, row: dict[str, Any]) -> Ruling:
    situations = [Situation(**one) for one in row.pop("situations", ())]
    return Ruling(name, section=Section(*row.pop("section")), situations=situations, **row)


_TABLE = tomllib.loads((pkgutil.get_data(__name__, "rulings.toml") or b"").decode())
RULINGS = {name: _ruling(name, row) for name, row in _TABLE.items()}

# Everything that a miss can be put down to, by its id.
MISTAKES: dict[str, type[Rule] | Ruling] = {**RULES, **RULINGS}


def find_ruling(name: str) -> Ruling:
    if str(name) not in RULINGS:
        raise MalformedInput(
            f"There's no ruling called {quote(name)}. Choose from {listed(RULINGS)}."
        )
    return RULINGS[name]
