"""The same deal in a game with another smallest chip: every amount is that many times as much."""

from dataclasses import astuple, replace

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.dealing import GiveRuling
from stud8lib.coach.questions.pots import PotQuestion
from stud8lib.coach.questions.table import TableQuestion
from stud8lib.game.betting import Stakes
from stud8lib.game.chips import Amount
from stud8lib.game.deal import Hand, deal


def stakes_in(stakes: Stakes, chip: Amount) -> Stakes:
    return Stakes(*(part * chip for part in astuple(stakes)))


def _hand_in(hand: Hand, chip: Amount) -> Hand:
    stacks = {seat.name: (seat.stack + seat.paid) * chip for seat in hand.seats}
    cards = {seat.name: seat.cards for seat in hand.seats}
    first = deal(stacks, stakes_in(hand.stakes, chip), cards, hand.house, 0, chip)
    return replace(first, deck=hand.deck).act(*(action.kind for action in hand.log))


def question_in(question: Question, chip: Amount) -> Question:
    """`question` is one that was dealt with chips of 1. A ruling has its amounts in its words."""
    if isinstance(question, GiveRuling):
        return question
    if chip != 1 and isinstance(question, TableQuestion):
        return replace(question, hand=_hand_in(question.hand, chip))
    if chip != 1 and isinstance(question, PotQuestion):
        showdown = question.showdown
        seats = tuple(replace(seat, paid=seat.paid * chip) for seat in showdown.seats)
        pot = None if showdown.pot is None else showdown.pot * chip
        return replace(question, showdown=replace(showdown, seats=seats, pot=pot, chip=chip))
    return question
