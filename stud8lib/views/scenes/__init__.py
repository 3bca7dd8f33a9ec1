"""Each kind of question on the felt: to be answered, as it is dealt, and as it is worked."""

from collections.abc import Sequence

import htpy as h

from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import CardQuestion, IsThereALow, PickFives, WhichLow
from stud8lib.coach.questions.dealing import GatherBets, GiveRuling, WhoShowsFirst
from stud8lib.coach.questions.draws import CanMakeLow, WhichDraw
from stud8lib.coach.questions.pots import DividePot, PotQuestion, WhoWins
from stud8lib.coach.questions.table import HowMuch, WhoIsFirst
from stud8lib.coach.story import Step
from stud8lib.views import showdown
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import at_step
from stud8lib.views.scenes import awards, dealing, draws, fives, turns, winners
from stud8lib.views.scenes.reply import Reply, Scene


def spots_for(question: Question) -> list[Spot]:
    """The seats of a question about cards or a pot. What each paid shows only where it matters."""
    if isinstance(question, PotQuestion):
        with_paid = isinstance(question, DividePot) or question.result.has_side_pots
        return showdown.spots_of(question.showdown, with_paid)
    hands = question.hands if isinstance(question, CardQuestion) else {}
    return [dealt(name, hand) for name, hand in hands.items()]


def to_answer(question: Question, reply: Reply, spots: Sequence[Spot]) -> Scene:
    match question:
        case PickFives():
            return fives.pick_fives(question, reply, spots)
        case IsThereALow():
            return fives.is_there_a_low(question, reply, spots[0])
        case WhichLow():
            return winners.which_low(question, reply, spots)
        case WhoWins():
            return winners.who_wins(question, reply, spots)
        case DividePot():
            return awards.divide_pot(question, reply, spots)
        case CanMakeLow():
            return draws.can_make_low(question, reply)
        case WhichDraw():
            return draws.which_draw(question, reply, spots)
        case WhoIsFirst():
            return turns.who_is_first(question, reply)
        case HowMuch():
            return turns.how_much(question, reply)
        case GatherBets():
            return dealing.gather_bets(question, reply)
        case WhoShowsFirst():
            return Scene(dealing.showing_felt(question, False, reply))
        case GiveRuling():
            return dealing.give_ruling(question, reply)
    raise TypeError(f"{type(question).__name__} has no scene")


def picture(question: Question, step: Step | None = None) -> h.Node:
    """The felt with nothing to press: at one step of the worked answer, or else as it is dealt."""
    spots = spots_for(question)
    match question:
        case WhoIsFirst():
            return turns.first_felt(question, step is not None)
        case HowMuch():
            return turns.cost_felt(question, step is not None)
        case GatherBets():
            return dealing.bets_felt(question, step)
        case WhoShowsFirst():
            return dealing.showing_felt(question, step is not None)
        case GiveRuling():
            return dealing.ruling_felt(question)
        case CanMakeLow():
            return draws.draw_felt(question, step is not None, bool(step and step.players))
        case WhichDraw():
            return felt(draws.with_chances(spots, step.players if step else ()), foot="")
        case DividePot():
            pot = showdown.whole_pot(question.showdown)
            return (
                showdown.step_felt(spots, step, pot)
                if step
                else showdown.as_it_lies(question.showdown)
            )
    if step and len(spots) > 1:
        return showdown.step_felt(spots, step)
    return felt(at_step(spots, step)[0] if step else spots, layout="plain")
