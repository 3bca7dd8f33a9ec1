"""Giving a ruling: a situation told in words, over a table that the engine has dealt."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach.mistakes.base import Mistake
from stud8lib.coach.mistakes.table import DEALING
from stud8lib.coach.rulings import RULINGS, find_ruling
from stud8lib.coach.story import Step
from stud8lib.earlier.records import option_names
from stud8lib.game.cards import HIDDEN, Card, Cards
from stud8lib.game.chips import amount, money
from stud8lib.game.course import course_house
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.hands import Category, high_of, low_of
from stud8lib.game.houses import HOUSES, RULEBOOKS, House, house
from stud8lib.game.luck import Luck, keep_trying, read_seed
from stud8lib.game.order import clockwise
from stud8lib.game.pots import build_pots
from stud8lib.game.showdown import Seat
from stud8lib.game.words import capital, listed, pot_name, the_pot
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.choice import MultipleChoice
from stud8lib.questions.parts import Answer, AnyPart
from stud8lib.questions.tables import table_on
from stud8lib.views.cards import loose
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import live
from stud8lib.views.table import (
    acting,
    bet,
    oval,
    said,
    showdown_felt,
    table_felt,
    table_spots,
    words,
)

# For each sight that has a card out of place, where that card is among the player's.
_STRAY = {"second up": -1, "last up": -1, "early": -1, "duplicate": 0}


@dataclass(frozen=True, kw_only=True)
class GiveRuling(MultipleChoice):
    """`by_book` pairs each rulebook that settles it with its option, and `book` is the one asked.

    A rulebook that gives two answers is listed twice. The seat `about` has `sight`.
    """

    hand: Hand
    ruling: str
    book: str
    option_ids: tuple[str, ...]
    by_book: tuple[tuple[str, str], ...]
    about: str = ""
    sight: str = ""
    says: tuple[tuple[str, str], ...] = ()  # a player, and what they said or did
    bets: tuple[tuple[str, str], ...] = ()  # a player, and the amount in front of them

    label = "Ruling"

    @property
    def topic(self) -> str:
        is_routine = RULINGS[self.ruling].section.chapter == DEALING
        return "procedure" if is_routine else "rulings"

    @property
    def setting(self) -> object:
        return self.hand, self.ruling, self.book, self.option_ids

    @property
    def prompt(self) -> str:
        return f"What's the ruling, by {RULEBOOKS[self.book]}?"

    @property
    def hint(self) -> str:
        return f"Think back to “{RULINGS[self.ruling].section.heading}”."

    @property
    def point(self) -> str:
        if len(self.accepted) > 1:
            return "This rulebook gives two answers, and both count"
        return self.right

    def story(self) -> list[Step]:
        ruling = RULINGS[self.ruling]
        is_general = self.book == "wsop" or self.book not in ruling.differences
        cited = Step(ruling.cited(self.book))
        if is_general and len(self.accepted) == 1:
            return [Step(ruling.truth), cited]
        return [cited, Step(f"At the WSOP: {ruling.truth}")]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        chosen = given[self.parts[0]]
        if agreeing := [RULEBOOKS[book] for book, option in self.by_book if option == chosen]:
            return [f"That's right by {listed(agreeing)}, but not by {RULEBOOKS[self.book]}."]
        return ["That isn't the ruling."]

    def mark(self, given: Answer) -> Verdict:
        """Put a miss down to the ruling itself. We don't guess at what the reader thought."""
        if given[self.parts[0]] in self.accepted:
            return Verdict()
        ruling = RULINGS[self.ruling]
        mistake = Mistake(ruling.id, ruling.title, "", (self.because,), "", ruling.section)
        return Verdict(self.parts, (mistake,), tuple(self.slips(given, self.parts)))

    def _cards_seen(self, spot: Spot, seat: Seat) -> Sequence[Card]:
        """The cards of one seat, as the mishap has left them."""
        hand, held, sight = self.hand, seat.cards, self.sight
        if seat.name != self.about:
            is_later = hand.seats.index(seat) > [*hand.boards, ""].index(self.about)
            others = {
                **dict.fromkeys(("second up", "two up"), (HIDDEN, HIDDEN)),
                "boxed": (HIDDEN,),
                "last up": spot.cards[:6] if is_later else spot.cards,
                "others mucked": (),
            }
            return others.get(sight, spot.cards)
        theirs: dict[str, Sequence[Card]] = {
            "second up": [HIDDEN, held[2]],
            "two up": held[:2],
            "three up": held[:3],
            "last up": [*spot.cards[:6], held[-1]],
            "one hidden": [*held[:6], HIDDEN],
            "duplicate": [hand.boards[hand.leader][0], *spot.cards[1:]],
            "early": [*spot.cards, self._stub[0]],
            "picked up": [HIDDEN] * len(held),
            "folded": [],
            "none": [],
        }
        return theirs.get(sight, spot.cards)

    @cached_property
    def _stub(self) -> Cards:
        dealt = {card for seat in self.hand.seats for card in seat.cards}
        return Cards(card for card in self.hand.deck.order if card not in dealt)

    def felt(self) -> h.Node:
        hand, says, bets = self.hand, dict(self.says), dict(self.bets)
        if self.ruling == "pot-order" and hand.settlement:  # each option is a pot still to push
            return showdown_felt(hand, hand.settlement, (), waiting=len(self.options))

        def shown(spot: Spot, seat: Seat) -> Spot:
            spot = replace(spot, cards=Cards(self._cards_seen(spot, seat)), paid="")
            if not spot.cards and self.sight != "none":
                spot = replace(spot, look="out", paid="folded", note=None)
            if seat.name == self.about and self.sight in _STRAY:
                spot = spot.marking([spot.cards[_STRAY[self.sight]]], "stray")
            note = said(says[seat.name]) if seat.name in says else spot.note
            out = bet(amount(bets[seat.name].replace(",", ""))) if seat.name in bets else spot.aside
            return replace(spot, note=note, aside=out)

        spots = table_spots(hand, hand.street, list(hand.boards) if self.sight == "all" else ())
        seats = acting(list(map(shown, spots, hand.seats)), self.about)
        if self.sight == "boxed":
            return oval(seats, loose(self._stub[:2], "stray"))
        return table_felt(hand, hand.street, seats, ())

    def caption(self) -> h.Node:
        return words(self.text)


def _option_ids(ruling: str, number: int, count: int) -> list[str]:
    """What readers' answers are stored as, however the options come to be worded."""
    return option_names(ruling, number) or [f"{ruling} {number} {index}" for index in range(count)]


def which_pot(hand: Hand, luck: Luck, awarded: int = 0) -> GiveRuling | None:
    """Ask which pot to push next, when `awarded` pots have been pushed already."""
    pots = build_pots(hand.seats)
    names = [capital(the_pot(pot_name(index, len(pots)))) for index in range(len(pots) - awarded)]
    if len(names) < 2:
        return None
    sizes = listed(
        f"{name.lower()} ({money(pot.amount)})" for name, pot in zip(names, pots, strict=False)
    )
    situation = f"In the middle are {sizes}. Which do you push {'next' if awarded else 'first'}?"
    book = "tda" if hand.house.rulebook == "tda" else "wsop"
    order = luck.shuffled(range(len(names)))
    options = tuple(names[index] for index in order)
    stored = _option_ids("pot-order", len(pots), len(names))
    ids = tuple(stored[index] for index in order)
    return GiveRuling(
        hand=hand,
        ruling="pot-order",
        book=book,
        text=situation,
        options=options,
        accepted=(names[-1],),
        option_ids=ids,
        by_book=((book, names[-1]),),
    )


def _has_a_clear_best_high(hand: Hand) -> bool:
    *_, runner_up, best = sorted(high_of(seat.cards) for seat in hand.seats)
    return best != runner_up and best.category >= Category.TWO_PAIR


_NEEDS: dict[str, Callable[[Hand], bool]] = {
    "a clear best high": _has_a_clear_best_high,
    "a big bet of 30": lambda hand: hand.stakes.big_bet == 30,
}


def cast(hand: Hand) -> dict[str, str]:
    """What a situation's text can refer to. Option ids use these too, so keep what each means."""
    names, stakes = [seat.name for seat in hand.seats], hand.stakes
    highs = {seat.name: high_of(seat.cards) for seat in hand.seats}
    *_, runner_up, best = sorted(highs, key=highs.__getitem__)
    next_lowest = sorted(names, key=lambda name: hand.boards[name][0])[1]
    has_low = any(low_of(seat.cards) for seat in hand.seats)
    return {
        **dict(zip("abcd", clockwise(names, hand.leader), strict=True)),
        "first": names[0],
        "second": names[1],
        "best": best,
        "best_high": str(highs[best]),
        "runner_up": runner_up,
        "best_of_six": max(hand.seats, key=lambda seat: high_of(seat.cards[:6])).name,
        "high_prize": "the high half" if has_low else "the whole pot",
        "door": hand.boards[hand.leader][0].label,
        "next_lowest": next_lowest,
        "after_next_lowest": clockwise(names, next_lowest)[1],
        "bring_in": money(stakes.bring_in),
        "small": money(stakes.small_bet),
        "big": money(stakes.big_bet),
        "bet_and_a_half": money(stakes.big_bet + stakes.small_bet),
        "two_bets": money(2 * stakes.big_bet),
    }


def situation_dealt(ruling: str, number: int, luck: Luck, house: House) -> GiveRuling | None:
    """A ruling's situation, under the house's own rulebook or else the first that settles it."""
    situation = RULINGS[ruling].situations[number - 1]
    actions = situation.actions.split()
    book = house.rulebook if house.rulebook in situation.right else next(iter(situation.right))
    if house.cap == 1 and "raise" in actions:  # nobody could raise at this house's own table
        house = HOUSES[book]
    hand = table_on(luck, house, [], situation.street, range(4, 5))
    if situation.needs and not _NEEDS[situation.needs](hand):
        return None
    names = cast(hand)
    options = [option.format_map(names) for option in situation.options]
    ids = [one.format_map(names) for one in _option_ids(ruling, number, len(options))]
    order = luck.shuffled(range(len(options)))
    answers = [*situation.right.items(), *situation.also_right.items()]
    return GiveRuling(
        hand=hand.act(*actions),
        ruling=ruling,
        book=book,
        text=situation.text.format_map(names),
        options=tuple(options[index] for index in order),
        accepted=tuple(options[index] for one, index in answers if one == book),
        option_ids=tuple(ids[index] for index in order),
        by_book=tuple((one, options[index]) for one, index in answers),
        about=names.get(situation.about, ""),
        sight=situation.sight,
        says=tuple((names[who], text.format_map(names)) for who, text in situation.says.items()),
        bets=tuple((names[who], text.format_map(names)) for who, text in situation.bets.items()),
    )


@live
def ask_ruling(
    ruling: str, situation: int = 1, seed: int = 1, rules: str | House | None = None
) -> Question:
    """Ask for a dealer's ruling, by its id. Some rulings have more than one `situation`.

    >>> widgets.ask_ruling("misdeal", situation=2)
    """
    known = find_ruling(ruling)
    if situation not in range(1, len(known.situations) + 1):
        raise IllegalInput(f"This ruling has no situation {quote(situation)}.")
    luck = Luck("ruling", known.id, read_seed(seed))
    asked_in = course_house() if rules is None else house(rules)
    return keep_trying(lambda: situation_dealt(known.id, int(situation), luck, asked_in))
