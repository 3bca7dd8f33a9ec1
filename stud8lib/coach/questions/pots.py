"""Questions about winners and chips."""

from collections.abc import Mapping
from dataclasses import dataclass

from stud8lib.coach import explain
from stud8lib.coach.mistakes.base import CardReader, Mistake
from stud8lib.coach.questions.base import NO_LOW, Answer, Part
from stud8lib.coach.questions.cards import CardQuestion
from stud8lib.game.chips import AmountLike, amount, as_typed, money, signed_amount
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.showdown import Players, read_showdown
from stud8lib.game.words import capital, listed


class WhoWins(CardQuestion):
    prompt = "Who wins each half? Choose everyone who ties."

    @property
    def parts(self) -> list[Part]:
        names, pots = tuple(self.showdown.hands), self.dealer.result.pots
        return [
            Part(
                f"{side}:{index}",
                capital((f"{pot.name}, " if pots[1:] else "") + side),
                "some",
                options,
            )
            for index, pot in enumerate(pots)
            for side, options in (("high", names), ("low", (*names, NO_LOW)))
        ]

    def solve(self, reader: CardReader) -> Answer:
        answer, theirs = {}, reader.pots()
        for index, pot in enumerate(self.dealer.result.pots):
            eligible = theirs[0].players if len(theirs) == 1 else pot.players
            players = [name for name in eligible if name in self.showdown.hands]
            answer[f"high:{index}"] = "\n".join(reader.high_winners(players))
            answer[f"low:{index}"] = "\n".join(reader.low_winners(players)) or NO_LOW
        return answer

    def hints(self) -> list[str]:
        return [
            "Read every hand for high and find the best. Then start again for low.",
            " ".join(f"{name} makes {high}." for name, high in self.dealer.highs.items()),
            " ".join(self.low_readings()),
        ]

    def working(self) -> list[str]:
        verdicts = dict.fromkeys(tuple(self._verdict(part)) for part in self.parts)
        return [line for verdict in verdicts for line in verdict]

    def slip(self, part: Part, given: Answer) -> str:
        return " ".join(self._verdict(part))

    def _verdict(self, part: Part) -> list[str]:
        result, (side, index) = self.dealer.result, part.key.split(":")
        pot = result.pots[int(index)]
        half = pot.high if side == "high" or pot.high.side == "uncontested" else pot.low
        lines = list(explain.who_wins(result, pot, half)) if half else [explain.no_low(result, pot)]
        where = f"{capital(pot.name)}, among {listed(pot.players)}: " if result.pots[1:] else ""
        return [where + lines[0], *lines[1:]]


@dataclass(frozen=True)
class DividePot(CardQuestion):
    """With `net_of`, it also asks what that player gained or lost."""

    net_of: str = ""

    @property
    def prompt(self) -> str:
        uncalled = (
            " Leave out any uncalled bet." if self.showdown.pot is None and not self.net_of else ""
        )
        return f"How much is each player awarded?{uncalled}"

    @property
    def parts(self) -> list[Part]:
        parts = [Part(f"award:{name}", name, "number") for name in self.showdown.hands]
        net = Part("net", f"{self.net_of}'s net result, plus or minus", "signed")
        return [*parts, net] if self.net_of else parts

    def solve(self, reader: CardReader) -> Answer:
        answer = {f"award:{name}": as_typed(reader.result.awards[name]) for name in reader.highs}
        return answer | ({"net": as_typed(reader.net(self.net_of))} if self.net_of else {})

    def hints(self) -> list[str]:
        result = self.dealer.result
        pots = [f"{explain.pot_title(pot)}, for {listed(pot.players)}." for pot in result.pots]
        winners = [
            next(explain.who_wins(result, pot, half)) for pot in result.pots for half in pot.halves
        ]
        hints = ["Cards, then winners, then chips. Halve a pot first. A tie divides its own half."]
        if self.showdown.pot is None:
            hints.append(" ".join(pots))
        hints.append(" ".join(dict.fromkeys(winners)))
        if result.has_odd_chip:
            hints.append("An odd chip goes to high between halves, and by suit within a half.")
        return hints

    def working(self) -> list[str]:
        result = self.dealer.result
        totals = [explain.takings(result, name) for name in self.showdown.hands]
        net = [f"{self.net_of}: {explain.net_result(result, self.net_of)}"] if self.net_of else []
        return totals + net

    def slip(self, part: Part, given: Answer) -> str:
        result = self.dealer.result
        if part.key == "net":
            return f"The awards are right. {self.working()[-1]}"
        paid = {
            n: signed_amount(given.get(f"award:{n}", "").strip() or 0) for n in self.dealer.highs
        }
        if sum(paid.values()) != result.total:
            sums = (
                f"There is {money(result.total)} to award, and your awards add up to"
                f" {money(sum(paid.values()))}."
            )
            return " ".join(["Start with the pot.", *explain.returns(result), sums])
        misjudged = [name for name in paid if bool(paid[name]) != bool(result.awards[name])]
        if misjudged:
            winners = " ".join(WhoWins(self.showdown).working())
            return f"Look again at who wins. {winners} {explain.takings(result, misjudged[0])}"
        split = any(chips % self.showdown.chip for chips in paid.values())
        steps = ["A chip cannot be split." if split else "Right players, but wrong amounts."]
        for pot in result.pots:
            steps += [f"{explain.pot_title(pot)}.", *explain.how_halved(result, pot)]
            for half in pot.halves:
                if half.shares[1:]:
                    steps += [
                        next(explain.who_wins(result, pot, half)),
                        *explain.how_shared(result, half),
                    ]
        return " ".join([*steps, explain.takings(result, part.label)])


def diagnose(
    players: Players,
    awards: Mapping[str, AmountLike],
    pot: AmountLike | None = None,
    rules: str | House = "lesson",
    community: CardsLike | None = None,
    chip: AmountLike = 1,
) -> list[Mistake]:
    """Every mistake that gives this wrong payout. A player left out of `awards` gets nothing."""
    showdown = read_showdown(players, pot, rules, community, chip)
    given = {seat.name: amount(awards.get(seat.name, 0)) for seat in showdown.seats}
    for name in awards:
        if name not in given:
            raise IllegalInput(f"There is an award for {quote(name)}, who has no seat.")
    if len(showdown.hands) < 2 or any(given[name] for name in given.keys() - showdown.hands.keys()):
        return []  # no wrong rule in the catalogue pays a folded hand
    answer = {f"award:{name}": as_typed(chips) for name, chips in given.items()}
    return list(DividePot(showdown).mark(answer).mistakes)
