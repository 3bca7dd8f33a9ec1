"""Questions about hands that are still being dealt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach import explain
from stud8lib.coach.mistakes import DRAW_RULES
from stud8lib.coach.mistakes.base import CardReader, Rule
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import LONE_HAND, CardQuestion, reader_of
from stud8lib.coach.questions.parts import Answer, AnyPart, Number, Winners, YesOrNo
from stud8lib.coach.story import Step
from stud8lib.game.cards import RANK_NAMES, Cards, rank_plural, unseen
from stud8lib.game.showdown import Seat
from stud8lib.game.words import counted, listed, percent
from stud8lib.odds.draws import low_chance, low_draw

SHOWING, FOLDED = "An opponent", "Others"  # whose cards have been seen, if they have no names
FIRST, SECOND = "The first", "The second"
CAN = YesOrNo("Can it get there by seventh street?")
OUTS = Number("If so, its outs: unseen cards of a new low rank")


def _copies(count: int, rank: int) -> str:
    return f"one {RANK_NAMES[rank]}" if count == 1 else f"{RANK_NAMES[count]} {rank_plural(rank)}"


@dataclass(frozen=True)
class CanMakeLow(Question):
    """`hand` is still being dealt. `others` hold the cards that have been seen elsewhere."""

    hand: Cards
    others: tuple[Seat, ...]

    topic = "can-low"
    prompt = "Can this hand still make a low?"
    parts = (CAN, OUTS)
    suspects = DRAW_RULES

    @property
    def setting(self) -> object:
        return self.hand, self.others

    def outs(self, rule: type[Rule] = Rule) -> Cards | None:
        """The cards that help, or None if no cards to come can make a low."""
        reader = reader_of(rule)
        return low_draw(self.hand, unseen([*self.hand, *reader.dead_cards(self.others)]), reader)

    def solve(self, rule: type[Rule]) -> Answer:
        outs = self.outs(rule)
        return {CAN: outs is not None, OUTS: len(outs or ())}

    def asked(self, given: Answer) -> Sequence[AnyPart]:
        return self.parts if given.get(CAN, True) else (CAN,)

    def evidence(self, rule: type[Rule]) -> list[str]:
        dead = reader_of(rule).dead_cards(self.others)
        missed = Cards(card for seat in self.others for card in seat.cards if card not in dead)
        missed = Cards(card for card in missed if card in (self.outs(rule) or ()))
        if missed:
            return [f"Seen already: {missed.label}."]
        return [f"This hand holds {explain.low_ranks(self.hand)} in {self.hand.label}."]

    def hints(self) -> list[str]:
        return [
            "Count the different low ranks. Each card to come can add one at most.",
            "Each missing rank has four cards. Take off every one that you have seen.",
        ]

    def story(self) -> list[Step]:
        holds, answer = self._sentences()
        return [Step(holds), Step(answer, players=(LONE_HAND,))]

    def _sentences(self) -> list[str]:
        outs, to_come = self.outs(), counted(7 - len(self.hand), "card")
        holds = f"The hand holds {explain.low_ranks(self.hand)}, with {to_come} to come."
        if outs is None and low_draw(self.hand, unseen(self.hand), CardReader()):
            return [holds, "It cannot: too many of the cards that it needs have been seen."]
        if outs is None:
            return [holds, "It cannot reach five low ranks, so it will never make a low."]
        ranks = [card.low_rank for card in outs]
        left = listed(_copies(ranks.count(rank), rank) for rank in sorted(set(ranks)))
        return [holds, f"It can get there. Still unseen are {left}: {counted(len(outs), 'card')}."]


class WhichDraw(CardQuestion):
    """Each hand is from a deal of its own, with no other card seen."""

    topic = "can-low"
    prompt = "In separate deals, which is likelier to make a low?"
    suspects = ()

    @cached_property
    def parts(self) -> tuple[Winners]:
        return (Winners("Likelier", tuple(self.hands)),)

    def solve(self, rule: type[Rule]) -> Answer:
        chances = {name: low_chance(hand) for name, hand in self.hands.items()}
        likeliest = (name for name in chances if chances[name] == max(chances.values()))
        return {self.parts[0]: frozenset(likeliest)}

    def hints(self) -> list[str]:
        return ["For each hand, how many new ranks does it need, and how many cards are to come?"]

    def story(self) -> list[Step]:
        steps = [
            Step(
                f"{name} has {explain.low_ranks(hand)} and {counted(7 - len(hand), 'card')} to"
                f" come: {percent(low_chance(hand))}.",
                players=(name,),
            )
            for name, hand in self.hands.items()
        ]
        (likelier, *tied) = self.answer[self.parts[0]]
        said = "They are equally likely." if tied else f"{likelier} is likelier."
        return [*steps, Step(said, players=tuple(self.hands))]
