"""Setting the scene for a drill about a live dealer's work.

Each function makes one attempt, and returns None if the draw gave something unusable.
"""

from stud8lib.coach.mistakes import RULINGS
from stud8lib.coach.mistakes.rulings import rulebook
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.dealing import GatherBets, GiveRuling, WhoShowsFirst
from stud8lib.game import table_work
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.houses import HOUSES, House
from stud8lib.game.luck import Luck
from stud8lib.game.order import clockwise
from stud8lib.game.pots import build_pots, pot_name, the_pot
from stud8lib.game.words import capital, listed
from stud8lib.practice.option_ids import option_id
from stud8lib.practice.table_scenes import dealt_again, stacks_short_for, table_on

_LIVELY = ("bet", "bet", "check", "call", "call", "call", "complete", "raise", "fold")


def _round_played(hand: Hand, luck: Luck) -> Hand:
    street = hand.street
    while hand.to_act and hand.street == street:
        may_fold = "call" in hand.options and len(hand.boards) > 2 and hand.betting.bets < 4
        wishes = [wish for wish in _LIVELY if wish in hand.options and (wish != "fold" or may_fold)]
        hand = hand.act("call" if hand.betting.bets > 2 and "call" in wishes else luck.pick(wishes))
    return hand


def _with_short_stacks(count: int, street: int, luck: Luck, house: House, seats: range) -> Hand:
    """So many players are nearly out of chips as this street begins."""
    deep = table_on(luck, house, [], street, seats)
    stacks = stacks_short_for(luck.sample([seat.name for seat in deep.seats], count), deep, luck)
    return dealt_again(deep, stacks, luck.below(10**9))


def bets_to_gather(hand: Hand) -> GatherBets | None:
    question = GatherBets(hand)
    return question if len(hand.boards) > 1 and len(question.parts) > 1 else None


def gathering(all_ins: int, luck: Luck, house: House, seats: range) -> Question | None:
    hand = _with_short_stacks(all_ins, luck.between(4, 5), luck, house, seats)
    return bets_to_gather(_round_played(hand, luck))


def showing(all_ins: int, luck: Luck, house: House, seats: range) -> Question | None:
    """The TDA turns every hand up after an all-in, so under its rules nobody is all-in."""
    if all_ins and house.id != "tda":
        hand = _round_played(_with_short_stacks(all_ins, 6, luck, house, seats), luck)
    else:
        hand = table_on(luck, house, [], 7, seats)
    hand = _round_played(hand, luck)
    return WhoShowsFirst(hand) if table_work.shows_first(hand) else None


def which_pot(hand: Hand, luck: Luck, awarded: int = 0) -> GiveRuling | None:
    """`awarded` pots have been pushed already."""
    pots = build_pots(hand.seats)
    names = [capital(the_pot(pot_name(index, len(pots)))) for index in range(len(pots) - awarded)]
    if len(names) < 2:
        return None
    sizes = listed(
        f"{name.lower()} ({money(pot.amount)})" for name, pot in zip(names, pots, strict=False)
    )
    told = f"In the middle are {sizes}. Which do you award {'next' if awarded else 'first'}?"
    book = "tda" if hand.house.id == "tda" else "wsop"
    order = luck.shuffled(range(len(names)))
    options = tuple(names[index] for index in order)
    ids = tuple(option_id("pot-order", len(pots), index, {}) for index in order)
    return GiveRuling(hand, "pot-order", book, told, options, ids, ((book, names[-1]),))


def pot_order(luck: Luck, house: House) -> Question | None:
    hand = _round_played(_with_short_stacks(2, 7, luck, house, range(4, 5)), luck)
    return which_pot(hand, luck) if len(hand.boards) > 1 else None


def _cast(hand: Hand) -> dict[str, str]:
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
        "small": money(stakes.small_bet),
        "big": money(stakes.big_bet),
        "bet_and_a_half": money(stakes.big_bet + stakes.small_bet),
        "two_bets": money(2 * stakes.big_bet),
    }


def told(ruling: str, number: int, luck: Luck, house: House) -> GiveRuling | None:
    """A ruling's situation, under the house's own rulebook or else the first that settles it."""
    situation = RULINGS[ruling].situations[number - 1]
    actions, book = situation.actions.split(), rulebook(house)
    book = book if book in situation.right else next(iter(situation.right))
    if house.cap == 1 and "raise" in actions:  # nobody could raise at this house's own table
        house = HOUSES[book]
    hand = table_on(luck, house, [], situation.street, range(4, 5))
    if not situation.fits(hand):
        return None
    cast = _cast(hand)
    options = [option.format_map(cast) for option in situation.options]
    order = luck.shuffled(range(len(options)))
    answers = [*situation.right.items(), *situation.also_right.items()]
    return GiveRuling(
        hand.act(*actions),
        ruling,
        book,
        situation.text.format_map(cast),
        tuple(options[index] for index in order),
        tuple(option_id(ruling, number, index, cast) for index in order),
        tuple((one, options[index]) for one, index in answers),
        cast.get(situation.about, ""),
        situation.sight,
    )


def ruling_on(ruling: str, luck: Luck, house: House) -> Question | None:
    return told(ruling, luck.pick(RULINGS[ruling].situations_in(house)), luck, house)
