"""What Play and Deal a hand share: a table that's dealt from a seed, and when to deal it again."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import htpy as h

from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.houses import House
from stud8lib.views.controls import bar, select
from stud8lib.views.interaction import Event, kept
from stud8lib.widgets.base import Widget
from stud8lib.widgets.house_choice import choice_of, house_key


@dataclass(frozen=True, kw_only=True)
class SeededTable(Widget):
    """If it has no seed, it deals a fresh hand once it's running."""

    sizes: ClassVar[range]
    seats: int = kept(0)
    seed: int | None = kept(None)
    dealt_under: str = kept("lesson")  # a hand in play keeps the house that it began in

    @classmethod
    def of(cls, seats: int, rules: str | House | None) -> Self:
        if str(seats) not in map(str, cls.sizes):
            least, *_, most = cls.sizes
            raise IllegalInput(f"This table has from {least} to {most} seats, not {quote(seats)}.")
        return cls(seats=int(seats), form={"seats": str(seats)}, houses=choice_of(rules))

    @property
    def is_under_way(self) -> bool:
        """Whether the reader has done anything in this hand."""
        raise NotImplementedError

    def on_new(self, event: Event) -> Self:
        raise NotImplementedError

    def dealt(self, seed: int) -> Self:
        """Deal this seed to the table that the reader has chosen."""
        seats, house = int(self.typed("seats")), house_key(self.house)
        fresh = replace(self, seed=seed, seats=seats, dealt_under=house)
        return fresh.losing("the last hand") if self.is_under_way else fresh

    @property
    def is_changed(self) -> bool:
        """Whether the reader has chosen another table than the one that was dealt to."""
        chosen = self.typed("seats"), house_key(self.house)
        return self.seed is not None and chosen != (str(self.seats), self.dealt_under)

    def as_chosen(self) -> Self:
        """Deal again if the seats or the house are changed before the reader has begun."""
        return self.dealt(self.seed or 0) if self.is_changed and not self.is_under_way else self

    def update(self, event: Event) -> Self:
        return super().update(event).as_chosen()

    def on_tick(self, event: Event) -> Self:
        return self.on_new(event) if self.seed is None else self

    def table_fields(self) -> h.Node:
        sizes = {str(count): str(count) for count in self.sizes}
        return bar(select("Seats", "seats", self.typed("seats"), sizes), self.house_field())
