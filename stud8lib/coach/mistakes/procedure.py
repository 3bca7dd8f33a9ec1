"""Rulings that come up in running an ordinary hand."""

from stud8lib.coach.mistakes.base import Section
from stud8lib.coach.mistakes.rulings import Ruling, Situation, first_in

CHAPTER = "12-running-a-hand"
CHECKED_ROUND = "check check check check"


class Announcing(Ruling):
    id = "announcing"
    title = "Announcing too much or too little"
    truth = (
        "Announce the low card, the high board, raises and pairs, and never a possible"
        " straight or flush."
    )
    section = Section(CHAPTER, "What you announce")
    sources = {"wsop": "rule 229", "tda": "recommended procedure 12", "roberts": "the Stud section"}
    differences = {
        "tda": "It speaks only of announcing bets.",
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
                "The low card, by rank and suit",
                "Nothing: the players must find the low card",
                "The low card, and who has a good low start",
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
            ("The raise stands", "{a} may only call or fold", "It stands only if nobody objects"),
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
            ("{b} must raise to {two_bets}", "It is a call: chips speak", "{b} may choose again"),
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
        "A raise is spoken first or made in one motion. Half a raise or more, in one motion,"
        " must be completed."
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
                "It is a raise to {bet_and_a_half}",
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
            ("It is a call", "It is a raise to {two_bets}", "Ask {b} which was meant"),
            first_in(),
            street=5,
            actions="bet",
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
        "To win any part of a pot a hand must show all seven cards, unless it is the only one left."
    )
    section = Section(CHAPTER, "Cards speak")
    sources = {"wsop": "rule 143", "tda": "rules 13 and 17", "roberts": "the Showdown section"}
    situations = (
        Situation(
            "{b} turns up two down cards, keeps the third hidden, and claims the high half."
            " Nobody has mucked.",
            (
                "{b} must show all seven to win anything",
                "Five cards are enough for high",
                "{b} can win high, but not low",
            ),
            first_in(),
            street=7,
            actions=CHECKED_ROUND,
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
            "{best} turns up all seven cards and says “I missed”. They make {best_high}, the"
            " best high here.",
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
            "You reach to push the high half to {worst}. A player who sat this hand out says"
            " “{best} has that beaten”.",
            (
                "Stop, and read the hands again",
                "Go on: only those in the pot may object",
                "Go on, unless {best} objects too",
            ),
            first_in(),
            street=7,
            actions=CHECKED_ROUND,
            about="best",
            sight="all",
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
    ShowOrder,
    ShowAllSeven,
    CardsSpeak,
    SpeakUp,
)
