"""A hand that is worth dealing, as the jobs that it gives the dealer. A seed's hand is frozen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Action, Hand, deal
from stud8lib.game.hands import high_of
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.table_work import shows_first
from stud8lib.game.words import NAMES, capital, listed, the_pot
from stud8lib.practice import shapes
from stud8lib.practice.shapes import among
from stud8lib.questions.awards import DividePot
from stud8lib.questions.base import Question
from stud8lib.questions.dealing import WhoShowsFirst, bets_to_gather
from stud8lib.questions.rulings import which_pot
from stud8lib.questions.turns import HowMuch, WhoIsFirst
from stud8lib.questions.winners import WhoWins

STAKES = Stakes(1, 3, 10, 20)
_SHAPES = (
    shapes.tied_low,
    shapes.tied_low,
    shapes.three_handed,
    shapes.one_low_of_three,
    shapes.two_lows,
)


class Job(NamedTuple):
    """One thing for the dealer to do. `call` is what they'd say then, and `hand` the table."""

    name: str
    question: Question
    call: str
    hand: Hand
    pot: str = ""  # the name of the one that is being pushed


def _showdown_hands(seats: int, luck: Luck) -> Sequence[Cards] | None:
    return among(min(luck.between(3, 4), seats), shapes.suited(luck.pick(_SHAPES)))(luck)


def _played(seats: int, house: House, chip: Amount, luck: Luck) -> list[Hand]:
    """Play a hand in which three or four stay to the end, and up to two are all-in."""
    names = luck.sample(NAMES, seats)
    hands = keep_trying(lambda: _showdown_hands(seats, luck))
    staying = {
        name: luck.shuffled(held) for name, held in zip(luck.shuffled(names), hands, strict=False)
    }
    short = list(staying)[: min(luck.pick([0, 1, 1, 1, 2]), len(staying) - 2)]
    stacks = {name: chip * (luck.between(14, 62) if name in short else 500) for name in names}
    states = [deal(stacks, STAKES.times(chip), staying, house, luck.below(10**9), chip)]
    while (hand := states[-1]).to_act:
        is_leaving = hand.to_act not in staying and (hand.street > 3 or luck.below(2))
        wishes = ["bring-in", "check", "fold"] if is_leaving else ["bring-in", "check", "call"]
        is_bold = not is_leaving and luck.below(10) < (2 if hand.betting.bets else 5)
        if is_bold and hand.betting.bets < 3:
            wishes = ["bring-in", "bet", "complete", "raise", *wishes]
        states.append(hand.act(next(wish for wish in wishes if wish in hand.options)))
    return states


def _leader_call(hand: Hand) -> str:
    if hand.street == 3:
        door, owed = hand.boards[hand.leader][0], money(hand.stakes.bring_in)
        return f"{capital(door.name)} is low. {hand.to_act} brings it in for {owed}."
    best = high_of(hand.lead_boards[hand.leader])
    all_in = f" {hand.leader} is all-in." if hand.leader != hand.to_act else ""
    return f"High board, {best}.{all_in} {hand.to_act} is first."


def _amount_call(action: Action) -> str:
    if action.kind == "call":
        return f"{money(action.chips)} to call, {action.player}."
    did = {"bet": "Bet,", "complete": "Complete, to", "raise": "Raise, to"}[action.kind]
    return f"{did} {money(action.to)}."


def _betting_jobs(states: list[Hand], luck: Luck) -> Iterator[Job]:
    """For each street: who leads, one amount, and any bets to gather for a side pot."""
    priced = [
        (before, after)
        for before, after in pairwise(states)
        if after.log[-1].chips and after.log[-1].kind != "bring-in" and not after.log[-1].all_in
    ]
    streets = {before.street for before, _ in priced}
    asked = [luck.pick([one for one, _ in priced if one.street == n]) for n in sorted(streets)]
    for before, after in pairwise(states):
        if before.opening:
            name = "The bring-in" if before.street == 3 else "The leaders"
            yield Job(name, WhoIsFirst(before), _leader_call(before), before)
        if any(before is one for one in asked):
            question = HowMuch(before, after.log[-1].kind)
            yield Job("The bets", question, _amount_call(after.log[-1]), before)
        is_round_over = after.street > before.street or not after.to_act
        if is_round_over and (gather := bets_to_gather(after)):
            all_in = [one.player for one in after.log if one.all_in and one.street == before.street]
            call = f"{listed(all_in)} all-in. Further bets are on the side."
            yield Job("Side pots", gather, call, after)


def _pot_call(pot: DividedPot) -> str:
    said = [f"{capital(pot.name)}{', no low' if pot.is_contested and not pot.low else ''}."]
    for half in pot.halves:
        shares = listed(f"{money(share.amount)} to {share.player}" for share in half.shares)
        said.append(f"{capital(half.side)}, {shares}.")
    return " ".join(said)


def _showdown_jobs(hand: Hand, result: Settlement, luck: Luck) -> Iterator[Job]:
    if first := shows_first(hand):
        yield Job(
            "Who shows first", WhoShowsFirst(hand), f"Showdown. {first}, your cards please.", hand
        )
    read = (
        f"{name}, {high}, {result.lows[name] or 'no low'}." for name, high in result.highs.items()
    )
    yield Job("Reading the hands", WhoWins(result.showdown), " ".join(read), hand)
    for awarded, pot in enumerate(result.pots_as_awarded):
        if order := which_pot(hand, luck, awarded):
            call = f"{capital(the_pot(pot.name))}, between {listed(pot.players)}."
            yield Job(
                "The order of the pots", order, call if pot.is_contested else _pot_call(pot), hand
            )
        if pot.is_contested:
            seats = tuple(
                replace(s, paid=0) for s in result.showdown.seats if s.name in pot.players
            )
            alone = replace(result.showdown, seats=seats, pot=pot.amount)
            yield Job("Cutting and pushing", DividePot(alone), _pot_call(pot), hand, pot.name)


@lru_cache(maxsize=4)
def jobs_for(seats: int, house: House, chip: Amount, seed: int) -> tuple[Job, ...]:
    luck = Luck("dealer", 1, seats, seed)
    states = _played(seats, house, chip, luck)
    result = states[-1].settlement
    assert result is not None
    return (*_betting_jobs(states, luck), *_showdown_jobs(states[-1], result, luck))
