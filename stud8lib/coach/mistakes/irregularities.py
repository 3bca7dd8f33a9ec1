"""Rulings for when something goes wrong."""

from stud8lib.coach.mistakes.base import Section
from stud8lib.coach.mistakes.rulings import Ruling, Situation, first_in

CHAPTER = "13-when-something-goes-wrong"

_BRING_IN = (
    "{next_lowest} takes it back, and {a} brings in",
    "It stands, and play goes on",
    "Misdeal",
)
_LAST_CARD = (
    "The rest go down, and that player may declare all-in",
    "Everyone gets theirs face up",
    "That card is replaced",
)
_TOO_LATE = ("Too late: the hand is played", "Misdeal", "Misdeal, if most of the table agrees")
_OUT_OF_TURN = ("{b} is held to the bet", "{b} may fold, call or raise", "{b}'s hand is dead")


class Misdeal(Ruling):
    id = "misdeal"
    title = "Misruling a bad deal"
    truth = (
        "It is a misdeal if you start at the wrong seat, leave a player out, find two boxed cards,"
        " or give someone too many or too few cards and cannot simply put it right."
    )
    section = Section(CHAPTER, "A bad deal")
    sources = {"wsop": "rules 108 and 122", "tda": "rule 35", "roberts": "the Misdeals section"}
    differences = {
        "wsop": "It also lists two cards exposed by the dealer, and a card out of sequence.",
        "tda": (
            "It makes no allowance in stud for a card too many or too few, and it also lists"
            " dealing to a seat that should have no cards."
        ),
        "roberts": (
            "It also lists two cards exposed by the dealer, a card out of sequence, and dealing"
            " to a seat that should have no cards."
        ),
    }
    situations = (
        Situation(
            "The first card went to {second}, not to {first}. It is noticed before anyone has"
            " acted.",
            ("Misdeal", "Pass each hand back one seat", "Play on: the cards are random anyway"),
            first_in(),
            about="second",
        ),
        Situation(
            "{b} anted and is at the table, but was dealt no cards. Nobody has acted.",
            (
                "Misdeal, so shuffle and deal again",
                "Deal {b} three cards now",
                "Give {b} the ante back, and play on",
            ),
            first_in(),
            sight="none",
        ),
        Situation(
            "As you deal the first cards, two of them turn out to be face up in the deck.",
            (
                "Misdeal, so shuffle and deal again",
                "Replace both, and play on",
                "They play as they fall",
            ),
            first_in(),
            about="",
        ),
    )


class LateMisdeal(Ruling):
    id = "late-misdeal"
    title = "Misruling a late call of misdeal"
    truth = "Once two players have acted after the bring-in, it is too late for a misdeal."
    section = Section(CHAPTER, "A late complaint")
    sources = {"wsop": "rule 109", "tda": "rules 35 and 36", "roberts": "the Misdeals section"}
    differences = {
        "wsop": "Its rule 23, though, sets no time limit on finding two boxed cards.",
        "tda": "It is too late after two actions of which one puts in chips, or after any three.",
    }
    situations = (
        Situation(
            "{a} brings in, and {b} and {c} call. Then {d} points out that the first card went"
            " to the wrong seat.",
            _TOO_LATE,
            first_in(),
            actions="bring-in call call",
            about="d",
        ),
        Situation(
            "{a} brings in. Before acting, {b} points out that the first card went to the wrong"
            " seat.",
            _TOO_LATE,
            {"wsop": 1, "roberts": 1},
            actions="bring-in",
        ),
    )


class DuplicateCard(Ruling):
    id = "duplicate-card"
    title = "Misruling a duplicate card"
    truth = (
        "If the same card turns up twice, the hand is void however far it has gone, and everyone"
        " gets their chips back."
    )
    section = Section(CHAPTER, "A late complaint")
    sources = {"wsop": "rule 116", "tda": "rule 35", "roberts": "the Irregularities section"}
    situations = (
        Situation(
            "On sixth street {b} stops the game and turns over a down card. It is the {door}, and"
            " so is {a}'s door card.",
            (
                "The hand is void, and all the chips go back",
                "Too late: the hand is played",
                "{b} is out, and the others play on",
            ),
            first_in(),
            street=6,
            sight="duplicate",
        ),
    )


class ExposedDownCard(Ruling):
    id = "exposed-down-card"
    title = "Misruling an exposed down card"
    truth = (
        "A first or second card that is exposed becomes the door card, and the third is dealt down."
    )
    section = Section(CHAPTER, "A down card turns over")
    sources = {
        "wsop": "rule 218",
        "tda": "recommended procedure 10-A",
        "roberts": "the Stud section",
    }
    differences = {
        "wsop": ("All three exposed is a misdeal. In its tournaments, so is either down card."),
        "tda": "That player can be the bring-in.",
        "roberts": (
            "If it is the low card, the next player opens, and may fold. Both down"
            " cards exposed is a dead hand, with the ante returned. In a tournament it"
            " is a misdeal."
        ),
    }
    situations = (
        Situation(
            "{b}'s second card turns over as you pitch it.",
            (
                "It is the door card, and the third goes down",
                "It is replaced, and becomes the burn",
                "{b} chooses whether to keep it",
            ),
            first_in(),
            sight="second up",
        ),
        Situation(
            "All three of {b}'s first cards land face up.",
            ("Misdeal", "They play as they lie", "Two are turned down, and play goes on"),
            first_in("wsop"),
            sight="three up",
        ),
        Situation(
            "In a cash game, both of {b}'s down cards land face up.",
            (
                "The hand is dead, and the ante goes back",
                "They play face up, and the third card goes down",
                "Both are replaced",
            ),
            first_in("roberts"),
            sight="two up",
        ),
    )


class WrongBringIn(Ruling):
    id = "wrong-bring-in"
    title = "Misruling a wrong bring-in"
    truth = (
        "A wrong bring-in is corrected until the next player acts. After that it stands, and"
        " the true low card owes nothing."
    )
    section = Section(CHAPTER, "The wrong player brings in")
    sources = {"wsop": "rule 222", "roberts": "the Stud section"}
    situations = (
        Situation(
            "You call the wrong card, and {next_lowest} brings in. Before {after_next_lowest} acts,"
            " someone points to the {door}.",
            _BRING_IN,
            first_in("wsop", "roberts"),
            about="next_lowest",
        ),
        Situation(
            "You call the wrong card. {next_lowest} brings in, and {after_next_lowest} calls. Then"
            " someone points to the {door}.",
            _BRING_IN,
            {"wsop": 1, "roberts": 1},
            about="next_lowest",
        ),
    )


class AbsentPlayer(Ruling):
    id = "absent-player"
    title = "Misruling an empty seat"
    truth = (
        "A player who is still away when their turn comes has a dead hand, and loses the ante and"
        " any bring-in."
    )
    section = Section(CHAPTER, "An empty seat")
    sources = {
        "wsop": "rules 83 and 225",
        "tda": "rule 30 and recommended procedure 10-C",
        "roberts": "the Stud section",
    }
    differences = {
        "wsop": (
            "Its two rules disagree. The stud rule, 225, waits for the player's turn, but the"
            " general rule, 83, kills the hand of anyone who misses the deal. Ask which your room"
            " uses."
        ),
        "tda": (
            "The hand is dead unless the player is at the seat when the first deal"
            " ends. It still posts any bring-in, and gets no fourth street."
        ),
    }
    situations = (
        Situation(
            "{c} anted and walked off, and missed the whole deal. {a} brings in, and {c} sits"
            " down while {b} is thinking.",
            (
                "The hand is live",
                "The hand is dead, and the ante stays in",
                "The hand is dead, and the ante goes back",
            ),
            {"wsop": 0, "tda": 1, "roberts": 0},
            actions="bring-in",
            about="c",
            also_right={"wsop": 1},
        ),
        Situation(
            "{a} anted and walked off, is dealt the low card, and does not come back.",
            ("{a} loses the ante and the bring-in", "{a} loses only the ante", "{a} loses nothing"),
            first_in(),
            about="a",
        ),
    )


class PickedUpCards(Ruling):
    id = "picked-up-cards"
    title = "Misruling up cards that are picked up"
    truth = (
        "Facing a bet, to pick up the up cards, turn them down or mix them in is to fold. At"
        " the showdown, picking them up is not."
    )
    section = Section(CHAPTER, "Cards off the table")
    sources = {"wsop": "rules 110 and 227", "tda": "rule 66", "roberts": "the Stud section"}
    differences = {"tda": "It names only picking them up."}
    situations = (
        Situation(
            "{a} bets. {b} picks up the up cards, looks through all five, and then says “call”.",
            ("{b} has folded", "The call stands", "{b} may call, but may not raise later"),
            first_in(),
            street=5,
            actions="bet",
        ),
        Situation(
            "The betting is over. {b} picks up all seven cards to sort them, and then lays them"
            " face up.",
            ("The hand is live", "{b} has folded", "The hand can win only high"),
            first_in("wsop", "roberts"),
            street=7,
            actions="check check check check",
        ),
    )


class FoldToNoBet(Ruling):
    id = "fold-to-no-bet"
    title = "Misruling a fold to no bet"
    truth = "A seat that folds with no bet to face goes on being dealt cards until someone bets."
    section = Section(CHAPTER, "A fold to no bet")
    sources = {"wsop": "rule 226", "tda": "rule 58", "roberts": "the Stud section"}
    differences = {"tda": "It says only that the fold is binding, and can be penalised."}
    situations = (
        Situation(
            "{a} is first, and folds with no bet to face. The others check. Who is dealt fifth"
            " street?",
            (
                "Everyone, but {a}'s hand stays folded",
                "Only {b}, {c} and {d}",
                "Everyone, and {a}'s hand is live again",
            ),
            first_in("wsop", "roberts"),
            street=4,
            about="a",
        ),
    )


class OutOfTurn(Ruling):
    id = "out-of-turn"
    title = "Misruling action out of turn"
    truth = (
        "A player who acts too early is held to it, unless someone who was skipped then bets or"
        " raises."
    )
    section = Section(CHAPTER, "Out of turn")
    sources = {"wsop": "rule 136", "tda": "rule 53", "roberts": "the Betting section"}
    differences = {
        "tda": "A fold out of turn always binds.",
        "roberts": (
            "It only may bind, and a call in between releases it. Whoever checks out of"
            " turn may not then bet or raise."
        ),
    }
    situations = (
        Situation(
            "While {a} is thinking, {b} says “bet”. Then {a} checks.",
            _OUT_OF_TURN,
            first_in("wsop", "tda"),
            street=5,
        ),
        Situation(
            "While {a} is thinking, {b} says “bet”. Then {a} bets.",
            _OUT_OF_TURN,
            {"wsop": 1, "tda": 1, "roberts": 1},
            street=5,
        ),
    )


class ShortBet(Ruling):
    id = "short-bet"
    title = "Misruling a bet that is too small"
    truth = (
        "A wager that is too small is brought up to size, if it is noticed before the round"
        " is over."
    )
    section = Section(CHAPTER, "A bet that is too small")
    sources = {"wsop": "rule 142", "tda": "rule 52", "roberts": "the Betting section"}
    differences = {
        "wsop": "Nobody who called may change to a raise.",
        "tda": "On seventh street it can be corrected until the showdown starts.",
        "roberts": "Nobody who called may change to a raise.",
    }
    situations = (
        Situation(
            "{a} bets {small}, and {b} calls {small}. Then {c} points out that this is fifth"
            " street.",
            (
                "Both make it up to {big}",
                "The bet stays at {small} for this street",
                "Both take their chips back, and start again",
            ),
            first_in(),
            street=5,
            about="c",
        ),
        Situation(
            "{a} bets {small}, and {b} calls. Told that the bet is {big}, {b} now wants to raise.",
            (
                "{b} must call {big}",
                "{b} may raise to {two_bets}",
                "{b} may take the chips back, and fold",
            ),
            first_in("wsop", "roberts"),
            street=5,
        ),
    )


class EarlyCard(Ruling):
    id = "early-card"
    title = "Misruling a card dealt too soon"
    truth = "A card that is dealt before the betting is over does not play."
    section = Section(CHAPTER, "A card too soon")
    sources = {
        "wsop": "rules 127 and 231",
        "tda": "recommended procedure 5-D",
        "roberts": "the Stud section",
    }
    differences = {
        "roberts": (
            "Once the betting is over, it is set aside with one more for each remaining player,"
            " and you burn and deal. A player who has seen an early last card, or mixed it in,"
            " keeps it and can only check, call or fold on sixth street."
        )
    }
    situations = (
        Situation(
            "{a} bets and {b} calls. You burn, and turn up the next card for {first}. But {c} and"
            " {d} have not acted.",
            (
                "Shuffle it back now, and later deal with no new burn",
                "Set it aside, with one more for each remaining player",
                "It plays, as long as neither {c} nor {d} goes on to raise",
            ),
            {"wsop": 0, "tda": 0, "roberts": 1},
            street=4,
            actions="bet call",
            about="first",
        ),
    )


class LastCardUp(Ruling):
    id = "last-card-up"
    title = "Misruling a last card dealt face up"
    truth = (
        "If the first player's last card is dealt up, all are. If another's is, the rest go"
        " down, and that player may declare all-in."
    )
    section = Section(CHAPTER, "The last card face up")
    sources = {
        "wsop": "rule 234",
        "tda": "recommended procedure 10-B",
        "roberts": "the Stud section",
    }
    differences = {
        "wsop": "Sixth street's leader still leads.",
        "tda": "The card is replaced, if there is betting to come.",
        "roberts": (
            "With three players or more, the rest always go down, and that player may"
            " declare all-in. The best board leads, counting that card."
        ),
    }
    situations = (
        Situation(
            "{first} has a last card, face down. You deal {second}'s face up by mistake.",
            _LAST_CARD,
            {"wsop": 0, "tda": 2, "roberts": 0},
            street=7,
            about="second",
            sight="last up",
        ),
        Situation(
            "You begin seventh street by dealing {first}'s card face up.",
            _LAST_CARD,
            {"wsop": 1, "tda": 2, "roberts": 0},
            street=7,
            about="first",
            sight="last up",
        ),
    )


RULINGS = (
    Misdeal,
    LateMisdeal,
    DuplicateCard,
    ExposedDownCard,
    WrongBringIn,
    AbsentPlayer,
    PickedUpCards,
    FoldToNoBet,
    OutOfTurn,
    ShortBet,
    EarlyCard,
    LastCardUp,
)
