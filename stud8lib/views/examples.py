"""Figures that prove one rule each: a few hands ranked, a pot paid, a turn priced."""

import htpy as h

from stud8lib.coach import turns
from stud8lib.game.cards import unseen
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.errors import MalformedInput, expect, quote
from stud8lib.game.notation import CardsLike, cards, exactly
from stud8lib.game.settlement import Settlement
from stud8lib.game.terms import SIDES, Side
from stud8lib.game.words import STREETS, capital, listed
from stud8lib.odds.draws import read_draw
from stud8lib.views.controls import fold, lines, note
from stud8lib.views.deck import outs_grid
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.figures import Figure, figure
from stud8lib.views.readings import five_of, one_way
from stud8lib.views.showdown import paid_felt, pot_lines, ruling, spots_of


def ranked(side: Side, *hands: CardsLike) -> Figure:
    """Hands of five to seven cards, best first for `"high"` or `"low"`. Ties share a place."""
    if side not in SIDES:
        raise MalformedInput(f'Hands are ranked for "high" or for "low", not {quote(side)}.')
    held = [exactly(hand, 5, 7, "A hand") for hand in hands]
    fives = {hand: five_of(hand, side) for hand in held}
    keys = {hand: (1, *five.key) if five else (0,) for hand, five in fives.items()}
    spots = []
    for hand in sorted(held, key=keys.__getitem__, reverse=True):
        place = 1 + sum(key > keys[hand] for key in keys.values())
        spots.append(one_way(Spot(f"{place}." if fives[hand] else "", hand), side, slide=True))
    return figure(felt(spots, layout="plain"))


def paid(result: Settlement) -> Figure:
    """A showdown and what it pays, with the ruling folded beneath."""
    expect(result, Settlement, "a result of settle()")
    shown = paid_felt(result, spots_of(result.showdown))
    return figure(shown, pot_lines(result), fold("Why", ruling(result)))


def turn(hand: Hand) -> Figure:
    """This street's betting so far, and what the next player may do. It shows no cards."""
    expect(hand, Hand, "a hand from deal()")
    done = [str(action) for action in hand.log if action.street == hand.street]
    house = f", under {hand.house.name}" if hand.house.id != "lesson" else ""
    setting = f"{capital(STREETS[hand.street])} street, bets of {money(hand.betting.size)}{house}."
    if not hand.to_act:
        outcome, reasons = "The hand is over.", []
    else:
        outcome = f"{hand.to_act} may {hand.choices()}."
        reasons = [turns.why_amount(hand, kind) for kind, cost in hand.options.items() if cost]
        reasons.append(hand.betting.bar_to_raising(hand.to_act))
    return figure(
        h.div(".s8-verdict.s8-turn")[
            note(f"{setting} {listed(done, 'and then')}{'.' if done else ''}"),
            h.p[h.b[outcome]],
            fold("Why", lines(filter(None, [turns.why_turn(hand), *reasons]))),
        ]
    )


def outs(hand: CardsLike, dead: CardsLike = "") -> Figure:
    """The deck, with the cards that would help this hand."""
    (_, live), held = read_draw(hand, dead), cards(hand)
    return figure(
        felt([dealt("", held)], layout="plain"), outs_grid(held, live, unseen([*held, *live]))
    )
