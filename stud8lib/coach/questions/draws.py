"""Questions about hands that are still being dealt."""

from collections.abc import Iterable

from stud8lib.coach import explain
from stud8lib.coach.mistakes import CARD_RULES
from stud8lib.coach.mistakes.base import CardReader
from stud8lib.coach.questions.base import Answer, Part
from stud8lib.coach.questions.cards import CardQuestion
from stud8lib.game.cards import RANK_NAMES, Cards, rank_plural, unseen
from stud8lib.game.words import counted, listed, percent
from stud8lib.odds.draws import low_chance


def _copies(count: int, rank: int) -> str:
    return f"one {RANK_NAMES[rank]}" if count == 1 else f"{RANK_NAMES[count]} {rank_plural(rank)}"


class CanMakeLow(CardQuestion):
    """The first seat is the hand, still being dealt. The others hold the cards seen elsewhere."""

    prompt = "Can this hand still make a low?"

    @property
    def parts(self) -> list[Part]:
        return [
            Part("can", "Can it get there by seventh street?", "one", ("Yes", "No")),
            Part("outs", "If so, how many unseen cards bring a new low rank?", "number"),
        ]

    @property
    def hand(self) -> Cards:
        return self.showdown.seats[0].cards

    def suspects(self) -> Iterable[str]:
        steps = {"low_cards", "dead_cards"}
        return [
            rule.id
            for rule in CARD_RULES.values()
            if any(getattr(rule, step) is not getattr(CardReader, step) for step in steps)
        ]

    def outs(self, reader: CardReader) -> Cards | None:
        """The cards that help, or None if no cards to come can make a low."""
        hand, have = self.hand, len(reader.low_cards(self.hand))
        live = unseen([*hand, *reader.dead_cards()])
        outs = Cards(card for card in live if len(reader.low_cards(Cards([*hand, card]))) > have)
        reachable = have + min(7 - len(hand), len({card.rank for card in outs}))
        return outs if reachable >= 5 else None

    def solve(self, reader: CardReader) -> Answer:
        outs = self.outs(reader)
        return {"can": "No" if outs is None else "Yes", "outs": str(len(outs or ()))}

    def meanings(self, answer: Answer) -> dict[str, object]:
        return super().meanings({**answer, "outs": "0"} if answer.get("can") == "No" else answer)

    def hints(self) -> list[str]:
        return [
            "Count the different low ranks. Each card to come can add one at most.",
            "Each missing rank has four cards. Take off every one that you have seen.",
        ]

    def working(self) -> list[str]:
        outs, to_come = self.outs(self.dealer), counted(7 - len(self.hand), "card")
        holds = f"The hand holds {explain.low_ranks(self.hand)}, with {to_come} to come."
        if outs is None:
            return [holds, "It cannot reach five, so it will never make a low."]
        ranks = [card.low_rank for card in outs]
        left = listed(_copies(ranks.count(rank), rank) for rank in sorted(set(ranks)))
        return [holds, f"It can get there. Still unseen are {left}: {counted(len(outs), 'card')}."]


class WhichDraw(CardQuestion):
    """Each hand is from a deal of its own, with no other card seen."""

    prompt = "These hands are from separate deals. Which is likelier to finish with a low?"

    @property
    def parts(self) -> list[Part]:
        return [Part("hand", "Likelier", "some", tuple(self.showdown.hands))]

    def suspects(self) -> Iterable[str]:
        return ()

    def solve(self, reader: CardReader) -> Answer:
        chances = {name: low_chance(hand) for name, hand in self.showdown.hands.items()}
        return {"hand": "\n".join(n for n in chances if chances[n] == max(chances.values()))}

    def hints(self) -> list[str]:
        return ["For each hand, how many new ranks does it need, and how many cards are to come?"]

    def working(self) -> list[str]:
        return [
            f"{name} has {explain.low_ranks(hand)} and {counted(7 - len(hand), 'card')} to come:"
            f" {percent(low_chance(hand))}."
            for name, hand in self.showdown.hands.items()
        ]
