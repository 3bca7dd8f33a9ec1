"""Questions about reading the cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach import explain
from stud8lib.coach.mistakes import CARD_RULES
from stud8lib.coach.mistakes.base import CardReader
from stud8lib.coach.questions.base import NO_LOW, Answer, Part, Question
from stud8lib.game.cards import Cards
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.houses import LESSON
from stud8lib.game.notation import cards
from stud8lib.game.showdown import Seat, Showdown

QUALIFY_HINT = "A low is five different ranks, all eight or lower. The ace counts as one."
HOLDER = "This hand"


def alone(hand: Cards, *others: Seat) -> Showdown:
    """One hand to be read by itself, with any cards that other players have shown."""
    return Showdown((Seat(HOLDER, hand), *others), 0, LESSON)


def _lines(hand: Cards) -> str:
    return "\n".join(map(str, hand))


@dataclass(frozen=True)
class CardQuestion(Question[CardReader]):
    showdown: Showdown

    def reader(self, mistake: str = "") -> CardReader:
        return CARD_RULES[mistake](self.showdown) if mistake else self.dealer

    def suspects(self) -> Iterable[str]:
        return CARD_RULES

    @cached_property
    def dealer(self) -> CardReader:
        return CardReader(self.showdown)

    def low_readings(self) -> list[str]:
        hands, lows = self.showdown.hands, self.dealer.lows
        return [explain.low_reading(name, hand, lows[name]) for name, hand in hands.items()]


class IsThereALow(CardQuestion):
    prompt = "Do these seven cards make a low?"

    @property
    def parts(self) -> list[Part]:
        return [Part("low", "Is there a low?", "one", ("Yes", "No"))]

    def solve(self, reader: CardReader) -> Answer:
        return {"low": "Yes" if reader.lows[HOLDER] else "No"}

    def hints(self) -> list[str]:
        return [QUALIFY_HINT, "Set aside every card above eight, then any rank that repeats."]

    def working(self) -> list[str]:
        return self.low_readings()


class WhichLow(CardQuestion):
    prompt = "Who has the best low?"

    @property
    def parts(self) -> list[Part]:
        return [Part("low", "Best low (all who tie)", "some", (*self.showdown.hands, NO_LOW))]

    def solve(self, reader: CardReader) -> Answer:
        return {"low": "\n".join(reader.low_winners(list(self.showdown.hands))) or NO_LOW}

    def hints(self) -> list[str]:
        return [
            QUALIFY_HINT,
            "Say each low from its highest card down. The first difference decides.",
            " ".join(self.low_readings()),
        ]

    def working(self) -> list[str]:
        result = self.dealer.result
        pot = result.pots[0]
        verdict = explain.who_wins(result, pot, pot.low) if pot.low else ["Nobody has a low."]
        return [*self.low_readings(), *verdict]


class PickFives(CardQuestion):
    prompt = "Pick the best five cards for high, and then for low."

    @property
    def parts(self) -> list[Part]:
        parts = []
        for name, hand in self.showdown.hands.items():
            whose = "For" if name == HOLDER else f"{name}, for"
            parts.append(Part(f"high:{name}", f"{whose} high", "high", cards=hand))
            parts.append(Part(f"low:{name}", f"{whose} low", "low", (NO_LOW,), hand))
        return parts

    def solve(self, reader: CardReader) -> Answer:
        highs = {f"high:{name}": _lines(high.cards) for name, high in reader.highs.items()}
        lows = {f"low:{n}": _lines(low.cards) if low else NO_LOW for n, low in reader.lows.items()}
        return highs | lows

    def hints(self) -> list[str]:
        return [
            "For high, look for five of a suit, then five in a row, then ranks that repeat.",
            f"For low, start again from all seven. {QUALIFY_HINT}",
            " ".join(f"{name} makes {high}." for name, high in self.dealer.highs.items()),
        ]

    def working(self) -> list[str]:
        highs = [explain.high_reading(name, high) for name, high in self.dealer.highs.items()]
        return [line for pair in zip(highs, self.low_readings(), strict=True) for line in pair]

    def slip(self, part: Part, given: Answer) -> str:
        name, text = part.key.partition(":")[2], given[part.key]
        if part.kind == "high":
            picked, best = high_of(cards(text)), self.dealer.highs[name]
            fault = "the kickers could be better" if str(picked) == str(best) else "there is better"
            return f"Your five make {picked}, but {fault}. {explain.high_reading(name, best)}"
        reading = explain.low_reading(name, part.cards, self.dealer.lows[name])
        if text == NO_LOW:
            return reading
        low = low_of(cards(text))
        fault = f"make {low}, but there is lower" if low else "are not five different low ranks"
        return f"Your five {fault}. {reading}"
