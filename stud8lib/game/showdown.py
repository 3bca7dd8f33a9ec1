"""Who is at the showdown, with which cards and chips. Input is checked here, once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import isnan
from typing import TypeAlias

from stud8lib.game.cards import Card, Cards, check_distinct
from stud8lib.game.chips import Amount, AmountLike, amount, money
from stud8lib.game.course import choose_terms
from stud8lib.game.errors import IllegalInput, MalformedInput, expect, located, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike, cards, exactly
from stud8lib.game.words import capital, named, pot_name, the_pot

MOST_PLAYERS = 8
NAME_LIMIT = 60

_YES, _NO = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0", "", "<na>")


@dataclass(frozen=True)
class Player:
    """One player at a showdown, for `settle`. A mucked hand got there but can't win.

    `dead` is any part of `paid` that nobody has to match, such as one ante posted for the table.

    >>> nora = s8.Player("Nora", "As 2c 3d 4h 5s 9c Td", paid=50)
    """

    name: str
    cards: CardsLike = ""
    paid: AmountLike | None = None
    folded: bool = False
    mucked: bool = False
    dead: AmountLike = 0


SidePots: TypeAlias = Iterable[
    tuple[AmountLike, Iterable[str]]
]  # each one's size, and who is in it
Players: TypeAlias = Iterable[Player] | Mapping[str, CardsLike]


@dataclass(frozen=True)
class Seat:
    """A player whose cards and chips have been read. `stack` is what is left to bet."""

    name: str
    cards: Cards
    paid: Amount = 0
    stack: Amount = 0
    folded: bool = False
    mucked: bool = False
    dead: Amount = 0

    @property
    def staked(self) -> Amount:
        """What this seat paid that the others had to match."""
        return self.paid - self.dead


@dataclass(frozen=True)
class Showdown:
    """`pot` is None when it is made up of what each seat paid. `rake` is a total, or one a pot."""

    seats: tuple[Seat, ...]
    pot: Amount | None
    house: House
    community: Card | None = None
    chip: Amount = 1
    rake: Amount | tuple[Amount, ...] = 0
    side_pots: tuple[tuple[Amount, tuple[str, ...]], ...] = ()  # if `pot` is only the main one

    @property
    def total_rake(self) -> Amount:
        return sum(self.rake) if isinstance(self.rake, tuple) else self.rake

    @property
    def in_the_middle(self) -> Amount:
        """All that was paid, less rake. Building the pots from it is the dealer's job."""
        paid = sum(seat.paid for seat in self.seats) if self.pot is None else self.pot
        return paid + sum(size for size, _ in self.side_pots) - self.total_rake

    @property
    def is_shown_down(self) -> bool:
        """Whether hands were turned up. If all but one were then mucked, that one may be known."""
        called = sum(not seat.folded for seat in self.seats) > 1
        return called and all(len(hand.known) == 7 for hand in self.hands.values())

    @cached_property
    def hands(self) -> dict[str, Cards]:
        """The cards of each player who can win, with the community card if there is one."""
        shared = [self.community] if self.community else []
        return {
            seat.name: Cards([*seat.cards, *shared])
            for seat in self.seats
            if not (seat.folded or seat.mucked)
        }


def check_names(names: Sequence[str]) -> None:
    """Two to eight players, each with a name of their own."""
    if len(names) > MOST_PLAYERS:
        raise IllegalInput(
            f"{quote(names[MOST_PLAYERS])} would be a ninth player. Stud seats eight at most."
        )
    if len(names) < 2:
        found = f"only {quote(names[0])}" if names else "none"
        raise IllegalInput(f"A hand needs at least two players, but there is {found}.")
    taken = set()
    for seat, name in enumerate(names):
        with located("name", seat):
            if not isinstance(name, str) or not name.strip():
                raise MalformedInput(f"Seat {seat + 1} needs a name, but has {quote(name)}.")
            if len(name) > NAME_LIMIT:
                raise IllegalInput(f"The name {quote(name)} is over {NAME_LIMIT} characters.")
            if name.strip().casefold() in taken:
                raise IllegalInput(f"Two players are called {quote(name)}. Rename one of them.")
        taken.add(name.strip().casefold())


def read_hands(hands: Mapping[str, CardsLike]) -> dict[str, Cards]:
    """Seven cards for each of several players, with no chips."""
    expect(hands, Mapping, "a mapping of names to cards")
    check_names(list(hands))
    read = {name: exactly(held, 7, 7, name) for name, held in hands.items()}
    check_distinct({f"{name}'s hand": held for name, held in read.items()})
    return read


def _is_blank(value: object) -> bool:
    """A table's empty cell comes as None or as NaN."""
    return value is None or (isinstance(value, float) and isnan(value))


def _yes_or_no(value: object, what: str) -> bool:
    word = "" if _is_blank(value) else str(value).strip().lower()
    if word not in _YES + _NO:
        raise MalformedInput(f"{what} must be True or False, not {quote(value)}.")
    return word in _YES


def _plain(player: Player) -> Player:
    """The same player, whether typed in Python or read from a table."""
    expect(player, Player, "a Player")
    return replace(
        player,
        cards="" if _is_blank(player.cards) else player.cards,
        paid=None if _is_blank(player.paid) else player.paid,
        folded=_yes_or_no(player.folded, f"{player.name}'s folded"),
        mucked=_yes_or_no(player.mucked, f"{player.name}'s mucked"),
    )


def _seat(player: Player, index: int, must_show: int, chip: Amount) -> Seat:
    with located("cards", index):
        if must_show and not (player.folded or player.mucked):
            beside = " (beside the community card)" if must_show == 6 else ""
            held = exactly(player.cards, must_show, must_show, f"{player.name}{beside}")
        else:
            held = cards(player.cards)
            if len(held) > 7:
                raise IllegalInput(f"{player.name} can't hold {len(held)} cards: {quote(held)}.")
    with located("paid", index):
        paid = 0 if player.paid is None else amount(player.paid, chip)
        dead = amount(player.dead, chip)
        if dead > paid:
            raise IllegalInput(f"{player.name}'s dead money is more than everything they put in.")
    return Seat(player.name, held, paid, 0, player.folded, player.mucked, dead)


def _pot(players: Sequence[Player], pot: AmountLike | None, chip: Amount) -> Amount | None:
    for seat, player in enumerate(players):
        if pot is not None and player.paid is not None:
            raise IllegalInput(
                f"Give either the pot, {quote(pot)}, or what each player put in, not both.", "pot"
            )
        if pot is None and player.paid is None:
            said = (
                f"Say what {quote(player.name)} put in with paid=, or give the whole pot as pot=."
            )
            raise IllegalInput(said, "paid", seat)
    with located("pot"):
        return None if pot is None else amount(pot, chip)


def _pairs(side_pots: SidePots) -> list[tuple[AmountLike, list[str]]]:
    try:
        piles = islice(side_pots, MOST_PLAYERS)
        return [(size, [who] if isinstance(who, str) else list(who)) for size, who in piles]
    except (TypeError, ValueError) as error:
        raise MalformedInput(
            "Each side pot is its size and who is in it, as in side_pots=[(100, ['Eli', 'Tessa'])]."
        ) from error


def _side_pots(
    piles: Sequence[tuple[AmountLike, list[str]]],
    main: Amount | None,
    seats: Sequence[Seat],
    chip: Amount,
) -> tuple[tuple[Amount, tuple[str, ...]], ...]:
    """Each all-in leaves a player out of every later pot, so each has fewer than the one before."""
    if main is None:
        raise IllegalInput("Give either side_pots or what each player put in, not both.")
    live = tuple(seat.name for seat in seats if not seat.folded)
    pots = [(main, live)]
    for number, (size, names) in enumerate(piles, 1):
        this, last = (the_pot(pot_name(n, len(piles) + 1)) for n in (number, number - 1))
        with located("side_pots"):
            for name in names:
                if name not in [seat.name for seat in seats]:
                    raise IllegalInput(f"{quote(name)} is in {this}, but has no seat.")
            players = tuple(name for name in live if name in names)
            if late := [name for name in players if name not in pots[-1][1]]:
                raise IllegalInput(
                    f"{named(late, opens=True)} can't be in {this} without being in {last}."
                )
            if not players:
                raise IllegalInput(f"Nobody is in {this}. Somebody has to be able to win it.")
            if players == pots[-1][1]:
                raise IllegalInput(f"Nobody is left out of {this}, so it's just part of {last}.")
        with located(f"pot-{number}"):
            pots.append((amount(size, chip), players))
    is_counted = any(size for size, _ in pots)  # pots that are all 0 still have their winners
    for number, (size, players) in enumerate(pots):
        if is_counted and size < len(players) * chip:
            this = the_pot(pot_name(number, len(pots)))
            raise IllegalInput(
                f"{capital(this)} can't be {money(size)}: that isn't a chip from each player.",
                f"pot-{number}" if number else "pot",
            )
    return tuple(pots[1:])


def read_showdown(
    players: Players,
    pot: AmountLike | None = None,
    rules: str | House | None = None,
    community: CardsLike | None = None,
    chip: AmountLike | None = None,
    rake: AmountLike | Sequence[AmountLike] = 0,
    side_pots: SidePots = (),
) -> Showdown:
    if isinstance(players, Mapping):
        players = (Player(name, held) for name, held in players.items())
    expect(players, Iterable, "a list of players, as in settle([nora, eli])")
    seated = [_plain(player) for player in islice(players, MOST_PLAYERS + 1)]
    check_names([player.name for player in seated])
    showing = sum(not (player.folded or player.mucked) for player in seated)
    if not showing:
        raise IllegalInput("Every player has folded. Someone must be left to take the pot.")
    rakes = [rake] if isinstance(rake, str) or not isinstance(rake, Sequence) else rake
    paid = [chips for player in seated for chips in (player.paid, player.dead)]
    piles = _pairs(side_pots)
    house, unit = choose_terms(rules, chip, [pot, *paid, *rakes, *(size for size, _ in piles)])
    with located("community"):
        shared = exactly(community, 1, 1, "The community card") if community else Cards()
    must_show = 7 - len(shared) if showing > 1 else 0
    seats = tuple(_seat(player, index, must_show, unit) for index, player in enumerate(seated))
    holdings = {f"{seat.name}'s hand": seat.cards for seat in seats}
    check_distinct(holdings)
    with located("community"):
        check_distinct(holdings | {"the community card": shared})
    with located("rake"):
        parts = tuple(amount(part, unit) for part in rakes)
    taken = parts if rakes is rake else parts[0]
    total = _pot(seated, pot, unit)
    sides = _side_pots(piles, total, seats, unit) if piles else ()
    return Showdown(seats, total, house, shared[0] if shared else None, unit, taken, sides)
