"""Rulings that come up in running an ordinary hand."""

from stud8lib.coach.mistakes.base import Section
from stud8lib.coach.mistakes.rulings import Ruling, Situation, first_in
from stud8lib.game.deal import Hand
from stud8lib.game.hands import Category, high_of

CHAPTER = "12-running-a-hand"
CHECKED_ROUND = "check check check check"


def _has_a_clear_best_high(hand: Hand) -> bool:
    *_, runner_up, best = sorted(high_of(seat.cards) for seat in hand.seats)
    return best != runner_up and best.category >= Category.TWO_PAIR


class Announcing(Ruling):
    id = "announcing"
    title = "Announcing too much or too little"
    truth = (
        "Announce the low card, the high board, raises and pairs, and never a possible"
        " straight or flush."
    )
    section = Section(CHAPTER, "What you announce")
    sources = {
        "wsop": "rule 229",
        "tda": "rule 12 and recommended procedure 12",
        "roberts": "the Stud section",
    }
    differences = {
        "tda": "It asks only that you announce bets and raises, and the hands at the showdown.",
        "roberts": "It lets some low-stakes games be an exception.",
    }
    situations = (
        Situation(
            "Sixth street is out. What do you announce?",
            (
                "The high board, and any pairs",
                "The high board, and any possible flush",
                "The high board, and the best low draw",
            ),
            first_in("wsop", "roberts"),
            street=6,
            about="",
        ),
        Situation(
            "The door cards are out. What do you announce?",
            (
                "The lowest door card, by both rank and suit",
                "Nothing: the players find the low card",
                "The low card, and any good low start",
            ),
            first_in("wsop"),
            about="",
        ),
    )


class CheckRaise(Ruling):
    id = "check-raise"
    title = "Misruling a check-raise"
    truth = "A player who has checked may raise when the bet comes back."
    section = Section(CHAPTER, "Words and chips")
    sources = {"wsop": "rule 128", "roberts": "the Betting section"}
    situations = (
        Situation(
            "{a} checked, {b} bet, and {c} and {d} called. Now {a} says “raise”.",
            (
                "The raise stands like any other",
                "{a} may only call or fold",
                "It stands only if nobody else objects",
            ),
            first_in("wsop", "roberts"),
            street=4,
            actions="check bet call call",
            about="a",
        ),
    )


class WordsBind(Ruling):
    id = "words-bind"
    title = "Misruling what a player said"
    truth = "What a player says in turn is binding, and a tap on the table is a check."
    section = Section(CHAPTER, "Words and chips")
    sources = {"wsop": "rule 135", "tda": "rules 3 and 40", "roberts": "the Betting section"}
    situations = (
        Situation(
            "{a} bets. {b} says “raise”, has another look at the boards, and puts in only {big}.",
            (
                "{b} must raise, and make it {two_bets}",
                "It is a call: chips speak",
                "{b} may choose again",
            ),
            first_in(),
            street=5,
            actions="bet",
        ),
        Situation(
            "{a} is first, taps the table twice, and then picks up chips to bet.",
            ("{a} has checked", "{a} may bet, as nothing was said", "{a} has folded"),
            first_in("wsop", "roberts"),
            street=5,
            about="a",
        ),
    )


class StringRaise(Ruling):
    id = "string-raise"
    title = "Misruling a silent raise"
    truth = (
        "A raise is spoken first or made in one motion. Half a raise or more, in small chips and"
        " in one motion, must be completed."
    )
    section = Section(CHAPTER, "Words and chips")
    sources = {"wsop": "rule 140", "tda": "rules 43 and 56", "roberts": "the Betting section"}
    situations = (
        Situation(
            "{a} bets {big}. {b} silently puts in {big}, goes back to the stack, and adds {big}"
            " more.",
            ("It is a call", "It is a raise to {two_bets}", "The hand is dead"),
            first_in(),
            street=5,
            actions="bet",
        ),
        Situation(
            "{a} bets {big}. {b} silently puts in {bet_and_a_half} in small chips, in one motion.",
            (
                "{b} must raise to {two_bets}",
                "It is a call, with change due",
                "It stands as a raise to {bet_and_a_half}",
            ),
            first_in(),
            street=5,
            actions="bet",
        ),
    )


class OversizedChip(Ruling):
    id = "oversized-chip"
    title = "Misruling one large chip"
    truth = "One oversized chip, put in silently against a bet, is a call."
    section = Section(CHAPTER, "Words and chips")
    sources = {"wsop": "rule 141", "tda": "rule 44", "roberts": "the Betting section"}
    situations = (
        Situation(
            "{a} bets {big}. {b} says nothing, and tosses in one chip worth far more than a raise.",
            (
                "It is a call, with change due",
                "It is a raise to {two_bets}",
                "Ask {b} which was meant",
            ),
            first_in(),
            street=5,
            actions="bet",
        ),
    )


class SeveralChips(Ruling):
    id = "several-chips"
    title = "Misruling several large chips"
    truth = (
        "Several chips put in silently are only a call if the player could not have called with"
        " one fewer."
    )
    section = Section(CHAPTER, "Words and chips")
    sources = {"wsop": "rules 140 and 141", "tda": "rule 45", "roberts": "the Betting section"}
    differences = {
        "roberts": "Only a single chip is excused, so a bet and a half in several chips is a raise."
    }
    situations = (
        Situation(
            "{a} bets 30. {b} says nothing, and puts in two chips of 25 together.",
            (
                "It is a call, and {b} gets 20 back",
                "It is a raise, and {b} must make it 60",
                "It stands as a raise to 50",
            ),
            {"wsop": 0, "tda": 0, "roberts": 1},
            street=5,
            actions="bet",
            fits=lambda hand: hand.stakes.big_bet == 30,
        ),
    )


class ShowOrder(Ruling):
    id = "show-order"
    title = "Misruling who must show"
    truth = (
        "The last to bet or raise on seventh street shows first or, with no bet, the first to act."
    )
    section = Section(CHAPTER, "Who shows first")
    sources = {"wsop": "rule 149", "tda": "rules 16 and 17", "roberts": "the Showdown section"}
    differences = {
        "tda": "Once a player is all-in and the betting is over, every hand is turned up."
    }
    situations = (
        Situation(
            "{a} bets, {b} raises, and everyone calls. Now each waits for another to show.",
            ("{b} must show first", "{a} must show first", "{d} must show first"),
            first_in(),
            street=7,
            actions="bet raise call call call",
            about="",
        ),
    )


class ShowAllSeven(Ruling):
    id = "show-all-seven"
    title = "Misruling a hand that is not shown"
    truth = (
        "A hand wins nothing until all seven cards are face up, unless everyone else has given up."
    )
    section = Section(CHAPTER, "Cards speak")
    sources = {"wsop": "rule 143", "tda": "rules 13 and 17", "roberts": "the Showdown section"}
    situations = (
        Situation(
            "{best_of_six} turns up two down cards, keeps the third hidden, and claims to have the"
            " best high. Nobody has mucked.",
            (
                "{best_of_six} must show all seven to win anything",
                "Five cards are enough for high",
                "{best_of_six} can win high, but not low",
            ),
            first_in(),
            street=7,
            actions=CHECKED_ROUND,
            about="best_of_six",
            sight="one hidden",
        ),
        Situation(
            "The betting is over. Everyone but {b} mucks, and {b} has shown nothing.",
            (
                "{b} takes the pot without showing",
                "{b} must show all seven first",
                "{b} takes half, unless there is a low to show",
            ),
            first_in("wsop", "tda"),
            street=7,
            actions=CHECKED_ROUND,
        ),
    )


class CardsSpeak(Ruling):
    id = "cards-speak"
    title = "Misruling a miscalled hand"
    truth = "A hand that is face up is worth what its cards make, whatever its owner says."
    section = Section(CHAPTER, "Cards speak")
    sources = {"wsop": "rule 144", "tda": "rule 12", "roberts": "the Showdown section"}
    differences = {
        "wsop": "A deliberate miscall can forfeit the pot.",
        "tda": "A deliberate miscall can be penalised.",
        "roberts": "A deliberate miscall can forfeit the pot.",
    }
    situations = (
        Situation(
            "{best} turns up all seven cards and says “I think I'm beaten”. They make"
            " {best_high}, the best high here.",
            (
                "{best} wins high",
                "{best} has given the hand up",
                "{best} wins high only by noticing it",
            ),
            first_in(),
            street=7,
            actions=CHECKED_ROUND,
            about="best",
            sight="all",
            fits=_has_a_clear_best_high,
        ),
    )


class SpeakUp(Ruling):
    id = "speak-up"
    title = "Misruling an objection"
    truth = "Anyone who sees a wrong amount, or a pot going to the wrong player, should say so."
    section = Section(CHAPTER, "Cards speak")
    sources = {"wsop": "rule 145", "tda": "rule 12", "roberts": "the Showdown section"}
    situations = (
        Situation(
            "You reach to push {high_prize} to {runner_up}. A player who sat this hand out"
            " says “{best} has that beaten”.",
            (
                "Stop, and read the hands again before you push",
                "Go on: only those in the pot may object",
                "Go on, unless {best} objects too",
            ),
            first_in(),
            street=7,
            actions=CHECKED_ROUND,
            about="best",
            sight="all",
            fits=_has_a_clear_best_high,
        ),
    )


class PotOrder(Ruling):
    id = "pot-order"
    title = "Awarding the pots in the wrong order"
    truth = "The last side pot is awarded first, and the main pot last."
    section = Section(CHAPTER, "Pushing the pots")
    sources = {"wsop": "rule 153", "tda": "the examples to rule 16"}


RULINGS = (
    Announcing,
    CheckRaise,
    WordsBind,
    StringRaise,
    OversizedChip,
    SeveralChips,
    ShowOrder,
    ShowAllSeven,
    CardsSpeak,
    SpeakUp,
)
