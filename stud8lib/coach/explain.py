"""A settlement in words. Every sentence is derived from the settlement's own record."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from stud8lib.game import houses
from stud8lib.game.cards import Cards, rank_label
from stud8lib.game.chips import money, name_and_amount, signed
from stud8lib.game.hands import Category, H, High, Low, best, high_of, low_cards, low_of
from stud8lib.game.houses import HOUSES, House
from stud8lib.game.odd_chips import Claim
from stud8lib.game.pots import uncalled
from stud8lib.game.settle import Dealer
from stud8lib.game.settlement import DividedPot, Half, Settlement
from stud8lib.game.showdown import Showdown
from stud8lib.game.words import (
    Side,
    agreeing,
    capital,
    counted,
    does,
    listed,
    named,
    the_pot,
    whose,
)

PLACES = ("top", "second", "third", "fourth", "fifth")


def deciding_place(first: High | Low, second: High | Low) -> int | None:
    """The position of the first rank that differs; None for a tie."""
    pairs = enumerate(zip(first.ranks, second.ranks, strict=True))
    return next((place for place, (one, other) in pairs if one != other), None)


def why_beaten(name: str, loser: High | Low, winner: High | Low) -> str:
    """`Eli's 8-7-3-2-A loses at the second card, 7 against 6.`"""
    place = deciding_place(loser, winner)
    if place is None or (isinstance(loser, High) and str(loser) != str(winner)):
        return f"{does(name, 'have')} {loser}."
    worse, better = loser.ranks[place], winner.ranks[place]
    ranks = f"{rank_label(worse)} against {rank_label(better)}"
    if isinstance(loser, Low):
        return f"{whose(name, opens=True)} {loser} loses at the {PLACES[place]} card, {ranks}."
    has, loses = agreeing(name, "have"), agreeing(name, "lose")
    return f"{named(name, opens=True)} also {has} {loser}, but {loses} on the kicker, {ranks}."


def how_decided(winner: High | Low, loser: High | Low) -> str:
    """`8 ties 8, then 6 beats 7`."""
    if isinstance(winner, High) and isinstance(loser, High) and winner.category != loser.category:
        return f"{capital(winner.category.label)} beats {loser.category.label}"
    place = deciding_place(winner, loser)
    if place is None:
        return "All five ranks tie"
    beats = f"{rank_label(winner.ranks[place])} beats {rank_label(loser.ranks[place])}"
    tied = "-".join(map(rank_label, winner.ranks[:place]))
    return f"{tied} ties {tied}, then {beats}" if tied else beats


def in_short(high: High) -> str:
    """`Two pair`, for where there is no room for the whole name."""
    sets = (Category.ONE_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
    is_short = high.category in (Category.HIGH_CARD, *sets)
    return capital(str(high).removeprefix("a ") if is_short else high.category.label)


def low_ranks(hand: Cards) -> str:
    """`4 different low ranks (A, 2, 4, 6)`."""
    ranks = [rank_label(card.low_rank) for card in low_cards(hand)]
    if not ranks:
        return "no card of eight or lower"
    different = "different low rank" if len(ranks) > 1 else "low rank"
    return f"{counted(len(ranks), different)} ({', '.join(ranks)})"


def reading(name: str, hand: Cards, side: Side) -> str:
    five = high_of(hand) if side == "high" else low_of(hand)
    if five is None:
        there = "are only" if len(low_cards(hand)) > 1 else "is only" if low_cards(hand) else "is"
        why = f"It takes five low ranks, and there {there} {low_ranks(hand)}."
        return f"{does(name, 'have')} no low. {why}"
    return f"{whose(name, opens=True)} best {side} is {five}, with {five.cards.label}."


def contest(side: str, hands: Mapping[str, H]) -> Iterator[str]:
    """Which of these hands wins, and why each other does not."""
    winners = best(hands, hands)
    top = hands[winners[0]]
    win = f"{does(winners, 'tie')} for" if len(winners) > 1 else does(winners, "win")
    yield f"{win} {side} with {top}."
    for name, hand in hands.items():
        if name not in winners:
            yield why_beaten(name, hand, top)


def is_mucked_to(pot: DividedPot) -> bool:
    """Whether the pot was called to the end, and then everyone else in it mucked."""
    return not pot.is_contested and len(pot.players) > 1


def who_wins(result: Settlement, pot: DividedPot, half: Half) -> Iterator[str]:
    if half.side == "uncontested":
        how = "with the only hand shown" if is_mucked_to(pot) else "uncontested"
        yield f"{does(half.winners, 'take')} it {how}."
    else:
        fives = result.fives(half.side).items()
        yield from contest(half.side, {name: five for name, five in fives if name in pot.players})


def in_pot(result: Settlement, pot: DividedPot, sentences: Iterable[str]) -> list[str]:
    """The sentences, with the pot that they are about named first if there are several."""
    first, *rest = sentences
    where = f"In {the_pot(pot.name)}: " if result.has_side_pots else ""
    return [where + first, *rest]


def winners_of(result: Settlement, pot: DividedPot, side: Side) -> list[str]:
    """Who wins one side of a contested pot, and why."""
    half = pot.high if side == "high" else pot.low
    return in_pot(result, pot, who_wins(result, pot, half) if half else [no_low(result, pot)])


def _winning_hands(result: Settlement, pot: DividedPot) -> str:
    said = [next(who_wins(result, pot, half)) for half in pot.halves]
    if pot.is_contested and not pot.low:
        said.append("Nobody in it has a low." if any(result.lows.values()) else "Nobody has a low.")
    return " ".join(in_pot(result, pot, said))


def how_it_ended(result: Settlement) -> str:
    """Who won each pot, and with what: `Eli wins high with three kings. Nobody has a low.`"""
    left = [seat.name for seat in result.showdown.seats if not seat.folded]
    if len(left) == 1:
        return f"Everyone else folded, so {does(left, 'take', opens=False)} the pot."
    return " ".join(_winning_hands(result, pot) for pot in result.pots_as_awarded)


def _winners(result: Settlement) -> list[str]:
    """Everyone who wins a half, even if it's too small to give them a chip."""
    return [name for name, sides in result.sides_won.items() if sides]


def outcome(result: Settlement) -> str:
    """`Nora scoops!`, or `Eli wins high, and Nora wins low`."""
    winners = _winners(result)
    if len(winners) == 1:
        return f"{does(winners, 'scoop')}!"
    if result.has_side_pots:
        return f"{named(winners, opens=True)} each win something"
    (pot,) = result.pots
    high, low = pot.high, pot.low

    def won(half: Half, opens: bool) -> str:
        return f"{does(half.winners, 'share' if half.is_tied else 'win', opens)} {half.side}"

    if low is None:
        return won(high, opens=True)
    return (
        f"{won(high, opens=True)}{'. ' if low.is_tied else ', and '}{won(low, opens=low.is_tied)}"
    )


def payout(result: Settlement) -> str:
    """`Nora gets 60 and Eli gets 60`, and then any uncalled bet."""
    paid = {name: money(chips) for name, chips in result.awards.items() if chips}
    won = [f"{does(name, 'get', opens=not n)} {paid[name]}" for n, name in enumerate(paid)]
    if len(_winners(result)) == 1:
        won = [f"{does(name, 'scoop')} all {chips}" for name, chips in paid.items()]
    back = (
        f", and an uncalled {money(n)} goes back to {named(who)}"
        for who, n in result.returned.items()
    )
    return (listed(won) or "The pot is empty") + "".join(back)


def no_low(result: Settlement, pot: DividedPot) -> str:
    outside = [name for name, low in result.lows.items() if low and name not in pot.players]
    aside = f" A low from {named(outside, 'or')} doesn't count in this pot." if outside else ""
    return f"Nobody in this pot has a low, so high takes it all.{aside}"


def how_built(result: Settlement, pot: DividedPot) -> Iterator[str]:
    if pot.paid_in:
        paid = listed(f"{money(chips)} from {named(name)}" for name, chips in pot.paid_in)
        yield f"{capital(the_pot(pot.name))} has {paid}."
        yield f"{named(pot.players, opens=True)} can win it."
    if pot.rake:
        yield f"A rake of {money(pot.rake)} comes off, which leaves {money(pot.amount)}."
    if mucked := [name for name in pot.players if name not in result.showdown.hands]:
        yield f"{named(mucked, opens=True)} mucked, so can't win."


def how_halved(pot: DividedPot) -> Iterator[str]:
    if pot.low and pot.amount and not pot.low.amount:
        yield "A single chip can't be split, so it goes to high."
    elif pot.low:
        odd = " The odd chip goes to high." if pot.high.amount != pot.low.amount else ""
        high, low = money(pot.high.amount), money(pot.low.amount)
        yield f"Split it into {high} for high and {low} for low.{odd}"


def how_shared(result: Settlement, half: Half) -> Iterator[str]:
    """How a tied half is divided, and the rule behind each odd chip."""
    if not half.is_tied:
        return
    paid = listed(f"{money(share.amount)} to {named(share.player)}" for share in half.shares)
    yield f"They share {money(half.amount)}: {paid}."
    if not half.odd_chips:
        return
    goes = "The odd chips go" if len(half.odd_chips) > 1 else "The odd chip goes"
    goes += f" to {named(half.odd_chips)}"
    if half.evened:
        yield f"{goes}. The same players tie both ways, so the odd chips are shared out evenly."
        return
    house, community = result.showdown.house, result.showdown.community
    if half.side == "low" and half.odd_chip_rule != house.odd_chip_low:
        yield "The same players tie both ways, so this house places the last chip as for high."
    claims = {share.player: share.claim for share in half.shares if share.claim}
    if community and any(claim.after_community for claim in claims.values()):
        yield f"The {community.label} is the community card, so the next card decides."
    yield f"{goes}, {_why_those(half, claims)}."


def _why_those(half: Half, claims: Mapping[str, Claim]) -> str:
    """Why the odd chips went to the players that they did: `because Eli's 7♥ beats Nora's 7♦`."""
    if not claims:
        return "by seat, clockwise from the dealer"
    cards = {name: f"{whose(name)} {claim.card.label}" for name, claim in claims.items()}
    lucky = listed(cards[name] for name in half.odd_chips)
    others = listed(cards[name] for name in cards if name not in half.odd_chips)
    if half.odd_chip_rule != "highest-of-five":
        end = "lowest" if half.odd_chip_rule == "lowest-of-seven" else "highest"
        return f"for the {end} of all seven cards: {lucky} against {others}"
    on_suit = " on suit" if len({claim.card.rank for claim in claims.values()}) == 1 else ""
    return f"because {lucky} {'beats' if len(half.odd_chips) == 1 else 'beat'} {others}{on_suit}"


def returns(result: Settlement) -> Iterator[str]:
    for name, chips in result.returned.items():
        yield f"Nobody called {whose(name)} last {money(chips)}, so it goes back."


def _source(result: Settlement, pot: DividedPot, half: Half) -> str:
    """`for high in the main pot`."""
    alone = "with the only hand shown" if is_mucked_to(pot) else "uncontested"
    side = alone if half.side == "uncontested" else f"for {half.side}"
    if len(result.pots) == 1:
        return side
    return f"{side} in {the_pot(pot.name)}"


def takings(result: Settlement, name: str) -> str:
    """`Eli gets 125: 50 for high in the side pot and 75 for high in the main pot.`"""
    parts = [
        f"{money(share.amount)} {_source(result, pot, half)}"
        for pot in result.pots_as_awarded
        for half in pot.halves
        for share in half.shares
        if share.player == name
    ]
    if not parts:
        return f"{does(name, 'get')} nothing."
    if len(parts) == 1:
        return f"{does(name, 'get')} {parts[0]}."
    return f"{does(name, 'get')} {money(result.awards[name])}: {listed(parts)}."


def net_result(result: Settlement, name: str) -> str:
    paid = next(seat.paid for seat in result.showdown.seats if seat.name == name)
    back = f" and had {money(result.returned[name])} returned" if name in result.returned else ""
    put_in = f"{named(name, opens=True)} put in {money(paid)}"
    return f"{put_in}{back}, so that's {signed(result.net[name])}."


def pot_title(pot: DividedPot) -> str:
    """`Main pot: 150`. A raked pot is given as it was counted, with what comes off it."""
    less = f", less a rake of {money(pot.rake)}" if pot.rake else ""
    return f"{capital(pot.name)}: {money(pot.amount + pot.rake)}{less}"


def unconfirmed(house: House, among: Collection[str] = houses.ODD_CHIP_RULES) -> str:
    """A warning for a house whose profile borrows any of these rules from this book."""
    rules = dict.fromkeys(
        houses.OPTIONS[rule].subject for rule in house.unconfirmed if rule in among
    )
    if not rules:
        return ""
    return f"We couldn't confirm {house.name}'s rule on {listed(rules)}, so this uses the book's."


def under_each_house(result: Settlement) -> dict[House, Settlement]:
    """Under each of the book's profiles, and then this showdown's own house if it is another."""
    every = [*HOUSES.values(), result.showdown.house]
    return {house: Dealer(replace(result.showdown, house=house)).settle() for house in every}


def other_houses(result: Settlement) -> list[str]:
    """A sentence for each house that would pay differently."""
    lines = []
    for house, other in under_each_house(result).items():
        changes = [
            f"{name_and_amount(named(name), chips)} ({signed(chips - result.awards[name])})"
            for name, chips in other.awards.items()
            if chips != result.awards[name]
        ]
        if changes:
            unsure = " (its odd-chip rule is unconfirmed)" if house.odd_chips_unconfirmed else ""
            lines.append(f"{house.name}{unsure} would pay {listed(changes)}.")
    return lines


LOPSIDED = 20  # a limit bet is never this many times all that its caller paid


class Doubt(NamedTuple):
    amounts: str  # the two that don't fit together, by which we know it whatever its words
    sentence: str


def doubts(showdown: Showdown) -> list[Doubt]:
    """Payments that no real hand would give, and so are likely to have been mistyped."""
    if showdown.pot is not None:
        return []
    live = [seat for seat in showdown.seats if not seat.folded]
    most, returned, found = max(seat.paid for seat in live), uncalled(showdown.seats), []
    for seat in showdown.seats:
        excess, paid = returned.get(seat.name, 0), money(seat.paid)
        if seat.folded and seat.paid > most:
            said = (
                f"{seat.name} folded, but put in {paid}. Nobody who's still in put in"
                f" more than {money(most)}, so there was no bet to fold to."
            )
            found.append(Doubt(f"{paid} {money(most)}", said))
        elif not (seat.folded or seat.paid) and most:
            said = f"{does(seat.name, 'be')} still in, but put in nothing, not even an ante."
            found.append(Doubt("", said))
        elif len(live) > 1 and 0 < LOPSIDED * (seat.paid - excess) < excess:
            called = money(seat.paid - excess)
            said = f"{seat.name} put in {paid}, and nobody else more than {called}."
            found.append(Doubt(f"{paid} {called}", f"{said} No limit bet is that large."))
    return found
