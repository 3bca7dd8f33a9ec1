"""One question in a chapter, with its own folded answer."""

from collections.abc import Mapping
from dataclasses import dataclass

import htpy as h

from stud8lib.coach.mistakes import RULES, find_ruling
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import LONE_HAND, IsThereALow, PickFives, WhichLow
from stud8lib.coach.questions.dealing import WhoShowsFirst
from stud8lib.coach.questions.draws import FIRST, FOLDED, SECOND, SHOWING, CanMakeLow, WhichDraw
from stud8lib.coach.questions.pots import DividePot, WhoWins, contested
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.game import notation
from stud8lib.game.cards import check_distinct
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.houses import House, house
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Seat, read_hands
from stud8lib.game.table_work import shows_first
from stud8lib.game.words import squeezed
from stud8lib.practice.dealer_scenes import bets_to_gather, told
from stud8lib.practice.drills import Drill
from stud8lib.practice.search import search
from stud8lib.widgets.parts.asking import Asking


@dataclass(frozen=True)
class Ask(Asking):
    kind = "ask"
    given_question: Question

    @property
    def question(self) -> Question:
        return self.given_question

    @property
    def setting(self) -> object:
        return self.question

    @property
    def on_paper(self) -> list[Question]:
        return [self.question]

    @property
    def is_finished(self) -> bool:
        return bool(self.verdict and self.verdict.right)

    def view(self) -> h.Node:
        return self.asked()


def ask(drill: Drill) -> Ask:
    """One generated question, unscored."""
    expect(drill, Drill, "a question from drill()")
    return Ask(drill.question)


def ask_low(hand: CardsLike) -> Ask:
    """Do these seven cards make a low?"""
    return Ask(IsThereALow({LONE_HAND: exactly(hand, 7, 7, "A hand")}))


def ask_fives(hand: CardsLike) -> Ask:
    """Which five play for high, and which for low?"""
    return Ask(PickFives({LONE_HAND: exactly(hand, 7, 7, "A hand")}))


def ask_best_low(hands: Mapping[str, CardsLike]) -> Ask:
    """Which of these hands has the best low?"""
    return Ask(WhichLow(read_hands(hands)))


def ask_winners(result: Settlement) -> Ask:
    """Who wins each half of each pot?"""
    return Ask(WhoWins(contested(result)))


def ask_awards(result: Settlement, net: str = "", catch: str = "") -> Ask:
    """What is each player awarded and, if `net` names one, what did that player gain or lose?

    `catch` is the id or title of the mistake that the deal was built for, which is named first.
    """
    showdown = contested(result)
    names = {squeezed(name): rule.id for rule in RULES.values() for name in (rule.id, rule.title)}
    if catch and squeezed(catch) not in names:
        raise IllegalInput(f"There is no mistake called {quote(catch)}.")
    if net and (net not in list(result.awards) or showdown.pot is not None):
        raise IllegalInput(f"A net result needs a player called {quote(net)}, and what each paid.")
    return Ask(DividePot(showdown, net or "", aim=names.get(squeezed(catch), "")))


def ask_first(hand: Hand) -> Ask:
    """Who is first on this street?"""
    expect(hand, Hand, "a hand from deal()")
    if not (hand.to_act and hand.opening):
        raise IllegalInput("To ask who is first, give a hand at the start of a street.")
    return Ask(WhoIsFirst(hand))


def ask_amount(hand: Hand, action: str = "call") -> Ask:
    """How much does this action cost the player whose turn it is?"""
    expect(hand, Hand, "a hand from deal()")
    return Ask(HowMuch(hand, hand.legal(action)))


def ask_gather(hand: Hand) -> Ask:
    """How much of the bets that have just been made goes into each pot?"""
    expect(hand, Hand, "a hand from deal()")
    question = bets_to_gather(hand) if hand.log and (hand.opening or not hand.to_act) else None
    if question is None:
        raise IllegalInput("To ask this, give a hand at the end of a round that made a side pot.")
    return Ask(question)


def ask_shows_first(hand: Hand) -> Ask:
    """Who is first to show?"""
    expect(hand, Hand, "a hand from deal()")
    if not shows_first(hand):
        raise IllegalInput(
            "To ask who shows first, give a hand whose seventh street was played out."
        )
    return Ask(WhoShowsFirst(hand))


def ask_ruling(
    ruling: str, situation: int = 1, seed: int = 1, rules: str | House = "lesson"
) -> Ask:
    """What is the ruling in the first, or a later, of the situations that call for this one?"""
    known = find_ruling(ruling)
    if situation not in range(1, len(known.situations) + 1):
        raise IllegalInput(f"This ruling has no situation {quote(situation)}.")
    luck = Luck("ruling", known.id, read_seed(seed))
    return Ask(search(lambda: told(known.id, int(situation), luck, house(rules))))


def ask_draw(hand: CardsLike, showing: CardsLike = "", folded: CardsLike = "") -> Ask:
    """Can this hand still make a low, and how many cards help?"""
    held = exactly(hand, 3, 6, "A hand that is still drawing")
    others = [
        Seat(SHOWING, notation.cards(showing)),
        Seat(FOLDED, notation.cards(folded), folded=True),
    ]
    check_distinct({"the hand": held, "showing": others[0].cards, "folded": others[1].cards})
    return Ask(CanMakeLow(held, tuple(seat for seat in others if seat.cards)))


def ask_likelier(first: CardsLike, second: CardsLike) -> Ask:
    """Which of two unfinished hands is likelier to make a low?"""
    hands = {FIRST: first, SECOND: second}
    return Ask(WhichDraw({name: exactly(hand, 3, 7, name) for name, hand in hands.items()}))
