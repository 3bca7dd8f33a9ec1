"""Boiling a dealt question down to what its seed has to keep giving."""

import hashlib

import stud8lib as s8
from stud8lib.game.luck import Luck
from stud8lib.practice.drills import Seed
from stud8lib.practice.topics import EDITIONS
from stud8lib.questions.parts import Five, Number
from stud8lib.questions.rulings import GiveRuling
from stud8lib.questions.turns import TableQuestion
from stud8lib.questions.winners import PotQuestion
from tests.support import seats_of

OAK = s8.House("oak", "Oak Room", cap=None, odd_chip_high="seat", odd_chip_low="seat")


def deal_of(drill, pot=0):
    """All that a question shows, without any wording that may be improved."""
    question, setting = drill.question, [pot]
    if isinstance(question, TableQuestion | GiveRuling):
        stakes, log = question.hand.stakes, question.hand.log
        setting = [stakes.ante, stakes.bring_in, stakes.small_bet, *(a.kind for a in log)]
    elif isinstance(question, PotQuestion):
        setting = [question.showdown.pot]
    dealt = [f"{seat.name} {seat.cards} {seat.paid} {seat.folded}" for seat in seats_of(question)]
    return " | ".join(map(str, [drill.target, *setting, *dealt]))


def recorded(part, value):
    if isinstance(part, Number):
        return str(value)
    if isinstance(part, Five):
        return "\n".join(map(str, value)) or "No low"
    if part.label == "Ruling":
        return str(part.picks_for(value))
    return "\n".join(part.options[pick] for pick in part.picks_for(value))


def unshown_pot(drill):
    """The record has the pot that a which-low drill draws last of all, and never shows."""
    (scene, *_) = (t.set_up for t in EDITIONS[1][drill.topic] if t.mistake == drill.target)
    luck, drawn = Luck("drill", 1, drill.topic, drill.seed.number), []
    between = luck.between
    luck.between = lambda *bounds: drawn.append(between(*bounds)) or drawn[-1]
    while scene(luck, s8.HOUSES["lesson"]) != drill.question:
        pass
    return 12 * drawn[-1]


def substance(drill):
    """A question's deal and its answer."""
    is_first_which_low = (drill.topic, drill.seed.edition) == ("which-low", 1)
    answer = [recorded(part, value) for part, value in drill.question.answer.items()]
    return " | ".join([deal_of(drill, unshown_pot(drill) if is_first_which_low else 0), *answer])


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def in_three_houses(topic, edition):
    houses = ("lesson", "tda", OAK)
    return (substance(s8.drill(topic, Seed(edition, n), houses[n % 3])) for n in range(150))
