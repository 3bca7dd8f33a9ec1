"""The catalogue of wrong rules. Each can be run, and overrides one step of the real engine."""

from collections.abc import Iterator
from typing import TypeVar

from stud8lib.coach.mistakes import hands, money, table, winners
from stud8lib.coach.mistakes.base import CardReader, Rule, TableReader

R = TypeVar("R", bound=Rule)


def _catalogue(kind: type[R]) -> Iterator[type[R]]:
    """In the order that they are offered when several fit one answer."""
    for module in (winners, money, hands, table):
        for rule in vars(module).values():
            if isinstance(rule, type) and issubclass(rule, kind) and "id" in vars(rule):
                yield rule


CARD_RULES = {rule.id: rule for rule in _catalogue(CardReader)}
TABLE_RULES = {rule.id: rule for rule in _catalogue(TableReader)}
TITLES = {rule.id: rule.title for rule in (*CARD_RULES.values(), *TABLE_RULES.values())}
