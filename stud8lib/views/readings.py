"""Showing on the cards what a hand makes, and why one hand beats another."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach.explain import deciding_place, how_decided, in_short
from stud8lib.coach.story import Step
from stud8lib.game.cards import Card, Cards
from stud8lib.game.hands import five_of, high_of, low_cards, low_of
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import SIDES, Side, capital, counted, does
from stud8lib.views.cards import tag
from stud8lib.views.felt import LONE_HAND, Spot


def lifting(spot: Spot, cards: Collection[Card], *marks: str) -> Spot:
    """These cards lift, and the others dim."""
    others = [card for card in spot.cards if card not in cards]
    return spot.marking(cards, "lifted", *marks).marking(others, "dimmed")


def one_way(spot: Spot, side: Side, slide: bool = False) -> Spot:
    """The five that play. A hand with no low shows the ranks that it does have."""
    five = five_of(spot.cards, side)
    if five is None:
        counting = low_cards(spot.cards)[::-1]
        spot = spot.marking([card for card in spot.cards if card not in counting], "dimmed")
        short = f"No low: only {counted(len(counting), 'low rank')}" if counting else "No low cards"
        return replace(spot, note=short, order=tuple(counting) if slide else ())
    note = h.span(class_=f"s8-said s8-{side}")[capital(str(five))]
    return replace(lifting(spot, five.cards, side), note=note, order=five.cards if slide else ())


def _made(hand: Cards, won: Collection[str]) -> h.Node:
    """What a hand makes each way. Only a side that it has won gets a pill."""
    low = low_of(hand)
    made = {"high": in_short(high_of(hand)), "low": str(low) if low else "no low"}
    pills = [side for side in made if side in won and (low or side == "high")]
    rest = ", ".join(text for side, text in made.items() if side not in pills)
    return [[tag(side, made[side]), " "] for side in pills], rest


def both_ways(
    spot: Spot, won: Collection[str] = (), highs: Collection[Card] = (), lows: Collection[Card] = ()
) -> Spot:
    """A bar above each card that plays high, and one below each that plays low.

    `highs` and `lows` are for when the reader has picked other cards that are just as good.
    """
    high, low = high_of(spot.cards), low_of(spot.cards)
    highs, lows = highs or high.cards, lows or (low.cards if low else ())
    spot = spot.marking(highs, "high").marking(lows, "low")
    spot = spot.marking([card for card in spot.cards if card not in (*highs, *lows)], "dimmed")
    return replace(spot, note=_made(spot.cards, SIDES if spot.name == LONE_HAND else won))


def compared(
    spots: Sequence[Spot], side: Side, players: Collection[str], winner: str = "", rival: str = ""
) -> tuple[list[Spot], str]:
    """The hands slide into order, and the deciding column lights. Also how it was decided.

    Without a `rival`, the winner is set against the best of the others.
    """
    fives = {s.name: five for s in spots if s.name in players and (five := five_of(s.cards, side))}
    others = [name for name in fives if name != winner]
    if rival not in others:
        rival = max(others, key=lambda name: fives[name].key, default="")
    shown = {
        spot.name: one_way(spot, side, slide=True) if spot.name in players else sitting_out(spot)
        for spot in spots
    }
    if not (winner and rival):
        return list(shown.values()), f"{does(winner, 'have')} the only low" if winner else ""
    top, beaten = fives[winner], fives[rival]
    place = deciding_place(top, beaten)
    if place is not None and (side == "low" or top.key[0] == beaten.key[0]):
        shown[winner] = shown[winner].marking([top.cards[place]], "decides")
        shown[rival] = shown[rival].marking([beaten.cards[place]], "loses")
    return list(shown.values()), how_decided(top, beaten)


def sitting_out(spot: Spot) -> Spot:
    return spot.marking(spot.cards, "dimmed")


def at_step(spots: Sequence[Spot], step: Step) -> tuple[list[Spot], str]:
    """The cards as one step of a worked answer has them, and a line for the foot of the felt."""
    if step.side and len(step.players) > 1:
        winner = step.winners[0] if step.winners else ""
        return compared(spots, step.side, step.players, winner)

    def shown(spot: Spot) -> Spot:
        if spot.name not in step.players:
            return sitting_out(spot) if step.players else spot
        if step.side is None:
            return both_ways(spot, step.won.get(spot.name, ()))
        return replace(one_way(spot, step.side, step.side == "low"), spotlight=step.sentence)

    return [shown(spot) for spot in spots], ""


def as_it_won(spot: Spot, result: Settlement) -> Spot:
    """A hand at a showdown. The cards that won slide to the front, and the rest are dimmed.

    A hand that won nothing is sorted in the same way, since its owner will want to see why.
    """
    high, low = result.highs[spot.name], result.lows[spot.name]
    fives: dict[str, Cards] = {"high": high.cards} | ({"low": low.cards} if low else {})
    won = {side: five for side, five in fives.items() if side in result.sides_won[spot.name]}
    shown = list(won.values()) or list(fives.values())[::-1]
    playing = [card for five in shown for card in five if card in spot.cards]
    for side, five in won.items():
        spot = spot.marking(five, side)
    spot = spot.marking([card for card in spot.cards if card not in playing], "dimmed")
    note = _made(result.showdown.hands[spot.name], won)
    return replace(spot, note=note, order=tuple(dict.fromkeys(playing)))
