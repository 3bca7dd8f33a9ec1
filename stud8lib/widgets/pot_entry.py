"""A pot as somebody is entering it. Each part is kept as typed, so it may not be sound yet."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from stud8lib.game.chips import as_typed
from stud8lib.game.showdown import MOST_PLAYERS, Showdown
from stud8lib.practice.links import check_is_plain


class Entrant(NamedTuple):
    name: str = ""
    cards: str = ""
    paid: str = ""
    folded: bool = False
    all_in: int = 0  # 1 for whoever was all-in for the least, 2 for the next, and so on
    is_ranked: bool = True  # if not, we know only that they had more than the all-ins below
    place: int = 0  # clockwise from the dealer, from 1, if we've had to ask


@dataclass(frozen=True)
class PotEntry:
    players: tuple[Entrant, ...] = (Entrant(), Entrant())
    counting: Literal["not yet", "piles", "paid"] = "not yet"
    piles: tuple[str, ...] = ("",)  # the main pot first. A side pot that has gone keeps its text
    side_pots: int = 0
    chip: str = ""
    rake: str = ""
    community: str = ""
    is_clockwise: bool = False  # whether the players are known to sit in this order

    def name(self, seat: int) -> str:
        return " ".join(self.players[seat].name.split()) or f"Player {seat + 1}"

    def in_pot(self, number: int) -> list[int]:
        """The seats that can win a pot. The main pot is number 0."""
        return [
            seat
            for seat, one in enumerate(self.players)
            if not one.folded and not 0 < one.all_in <= number
        ]

    @property
    def amounts(self) -> dict[str, str]:
        """Each field for chips that's in use, and what has been typed in it."""
        if self.counting == "paid":
            return {f"paid-{seat}": one.paid.strip() for seat, one in enumerate(self.players)}
        piles = range(1 + self.side_pots) if self.counting == "piles" else ()
        return {pile_field(number): self.piles[number].strip() for number in piles}

    @property
    def to_compare(self) -> tuple[int, int] | None:
        """Two all-in seats, if we still have to ask which had less."""
        for seat, one in enumerate(self.players):
            if not one.is_ranked:
                ranks = [other.is_ranked and other.all_in for other in self.players]
                return ranks.index(one.all_in), seat
        return None

    def with_players(self, players: Iterable[Entrant]) -> Self:
        """These players, with their all-ins numbered afresh and a side pot for each."""
        seated = [one._replace(all_in=0, is_ranked=True) if one.folded else one for one in players]
        ranks = sorted({one.all_in for one in seated if one.is_ranked} - {0})
        for seat, one in enumerate(seated):
            if one.all_in:
                seated[seat] = one._replace(all_in=1 + bisect_left(ranks, one.all_in))
        for seat, one in enumerate(seated):
            if one.all_in > len(ranks):  # there's nobody left to compare them with
                seated[seat] = one._replace(is_ranked=True)
                ranks.append(one.all_in)
        entry = replace(self, players=tuple(seated))
        count = sum(len(entry.in_pot(number + 1)) > 1 for number in range(len(ranks)))
        blanks = ("",) * (1 + count - len(self.piles))
        return replace(entry, side_pots=count, piles=self.piles + blanks)

    def changed(self, seat: int, **changes: Any) -> Self:
        players = list(self.players)
        players[seat] = players[seat]._replace(**changes)
        return self.with_players(players)

    def compared(self, had_less: int | None) -> Self:
        """Take the answer to `to_compare`, which is None if they had the same."""
        if not self.to_compare:
            return self
        known, new = self.to_compare
        rank = self.players[new].all_in
        if had_less == known:
            return self.changed(new, all_in=rank + 1)
        players = [
            one._replace(all_in=one.all_in + 1)
            if had_less == new and one.is_ranked and one.all_in >= rank
            else one
            for one in self.players
        ]
        return replace(self, players=tuple(players)).changed(new, is_ranked=True)

    def seated(self, clockwise: list[int]) -> Self:
        """With these seats known to be the first, in this order."""
        places = {seat: place for place, seat in enumerate(clockwise, 1)}
        players = (one._replace(place=places.get(seat, 0)) for seat, one in enumerate(self.players))
        return replace(self, players=tuple(players))

    @property
    def placed(self) -> list[int]:
        places = sorted((one.place, seat) for seat, one in enumerate(self.players))
        return [seat for place, seat in places if place]


def pile_field(number: int) -> str:
    return f"pot-{number}" if number else "pot"


def entry_of(showdown: Showdown) -> PotEntry:
    check_is_plain(showdown)
    whole, sides = showdown.pot, showdown.side_pots
    players = []
    for seat in showdown.seats:
        out_of = [number for number, (_, names) in enumerate(sides, 1) if seat.name not in names]
        paid = as_typed(seat.paid) if whole is None else ""
        players.append(Entrant(seat.name, str(seat.cards), paid, seat.folded, min(out_of or [0])))
    return PotEntry(
        tuple(players),
        "paid" if whole is None else "piles",
        ("" if whole is None else as_typed(whole), *(as_typed(size) for size, _ in sides)),
        len(sides),
        as_typed(showdown.chip),
        as_typed(showdown.total_rake) if showdown.total_rake else "",
        str(showdown.community or ""),
        is_clockwise=True,
    )


# A form is how an entry is typed and stored. Work on an author's pot is stored under a digest of
# its form, so these names, and the order in which they're written, must stay as they are.


def form_of(entry: PotEntry) -> dict[str, str]:
    def seats(is_listed: Iterable[bool]) -> str:
        return " ".join(str(seat) for seat, is_so in enumerate(is_listed) if is_so)

    form = {"seats": str(len(entry.players)), "mode": "paid" if entry.counting == "paid" else "pot"}
    if entry.counting != "not yet":
        form["pot"] = entry.piles[0]
    form |= {"chip": entry.chip, "rake": entry.rake, "community": entry.community}
    for seat, one in enumerate(entry.players):
        form |= {f"name-{seat}": one.name, f"cards-{seat}": one.cards, f"paid-{seat}": one.paid}
        form[f"folded-{seat}"] = "yes" if one.folded else ""
    ranks = max(one.all_in for one in entry.players)
    for number in range(1, max(ranks + 1, len(entry.piles))):
        form["sides"] = str(entry.side_pots)
        form[f"pot-{number}"] = "".join(entry.piles[number:][:1])
        form[f"out-{number}"] = seats(0 < one.all_in <= number for one in entry.players)
    if ranks > entry.side_pots:
        form["all-ins"] = str(ranks)
    if unranked := seats(not one.is_ranked for one in entry.players):
        form["unranked"] = unranked
    if not entry.is_clockwise:
        form["order"] = " ".join(map(str, entry.placed))
    return form


def entry_in(form: Mapping[str, str]) -> PotEntry:
    def text(name: str) -> str:
        return form.get(name, "")

    def seats(name: str) -> list[int]:
        return [int(seat) for seat in text(name).split()]

    sides = int(text("sides") or 0)
    ranks = range(1, 1 + int(text("all-ins") or sides))
    players = tuple(
        Entrant(
            text(f"name-{seat}"),
            text(f"cards-{seat}"),
            text(f"paid-{seat}"),
            folded=bool(text(f"folded-{seat}")),
            all_in=next((rank for rank in ranks if seat in seats(f"out-{rank}")), 0),
            is_ranked=seat not in seats("unranked"),
        )
        for seat in range(min(int(text("seats")), MOST_PLAYERS))
    )
    typed = [number for number in range(MOST_PLAYERS) if text(pile_field(number))]
    entry = PotEntry(
        players,
        "paid" if text("mode") == "paid" else "piles" if "pot" in form else "not yet",
        tuple(text(pile_field(number)) for number in range(1 + max([sides, *typed]))),
        sides,
        text("chip"),
        text("rake"),
        text("community"),
        is_clockwise="order" not in form,
    )
    return entry.seated(seats("order"))
