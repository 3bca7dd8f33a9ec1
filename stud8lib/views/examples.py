"""Figures that prove one rule each: a few hands ranked, a pot paid, a turn priced."""

import htpy as h

from stud8lib.coach import explain, turns
from stud8lib.game.cards import unseen
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.errors import MalformedInput, quote
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.settlement import Settlement
from stud8lib.game.terms import SIDES, Side
from stud8lib.game.words import STREETS, capital, listed
from stud8lib.odds.draws import read_draw
from stud8lib.views import cards
from stud8lib.views.controls import fold, lines, note
from stud8lib.views.deck import outs_grid
from stud8lib.views.figures import Figure, awards_in_words, figure
from stud8lib.views.ledger import showdown_scene


def ranked(side: Side, *hands: CardsLike) -> Figure:
    """Hands of five to seven cards, best first for `"high"` or `"low"`. Ties share a place."""
    if side not in SIDES:
        raise MalformedInput(f'Hands are ranked for "high" or for "low", not {quote(side)}.')
    held = [exactly(hand, 5, 7, "A hand") for hand in hands]
    fives = {hand: high_of(hand) if side == "high" else low_of(hand) for hand in held}
    keys = {hand: (1, *five.key) if five else (0,) for hand, five in fives.items()}
    rows = []
    for hand in sorted(held, key=keys.__getitem__, reverse=True):
        five, place = fives[hand], 1 + sum(key > keys[hand] for key in keys.values())
        said = f"{place}. {capital(str(five))}" if five else f"No low: {explain.low_ranks(hand)}"
        picked = five.cards if five and len(hand) > 5 else ()
        rows.append(h.div(".s8-holder")[h.b[said, " "], cards.dealt(hand, picked)])
    return figure(h.div(".s8-felt")[rows])


def paid(result: Settlement) -> Figure:
    """A showdown and what it pays, with the ruling folded beneath."""
    ruling = [[h.p[h.b[passage.title]], lines(passage.lines)] for passage in explain.ruling(result)]
    pays = h.p[h.b[f"It pays {awards_in_words(result)}."]]
    return figure(showdown_scene(result.showdown), pays, fold("Why", ruling))


def turn(hand: Hand) -> Figure:
    """This street's betting so far, and what the next player may do. It shows no cards."""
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
        h.div(".s8-verdict")[
            note(f"{setting} {listed(done, 'and then')}{'.' if done else ''}"),
            h.p[h.b[outcome]],
            fold("Why", lines(filter(None, [turns.why_turn(hand), *reasons]))),
        ]
    )


def outs(hand: CardsLike, dead: CardsLike = "") -> Figure:
    """The deck, with the cards that would help this hand."""
    held, live = read_draw(hand, dead)
    return figure(
        h.div(".s8-felt")[cards.dealt(held)], outs_grid(held, live, unseen([*held, *live]))
    )
