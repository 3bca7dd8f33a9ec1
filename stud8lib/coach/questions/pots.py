"""Questions about winners and chips."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach import explain
from stud8lib.coach.mistakes import HAND_RULES, POT_RULES
from stud8lib.coach.mistakes.base import Mistake, PotReader, Rule
from stud8lib.coach.questions.base import Question
from stud8lib.coach.questions.cards import high_names, low_readings, reader_of
from stud8lib.coach.questions.parts import Answer, AnyPart, Award, Net, Number, Winners
from stud8lib.game.chips import AmountLike, amount, money
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Players, Showdown, read_showdown
from stud8lib.game.terms import SIDES
from stud8lib.game.words import capital, listed


@dataclass(frozen=True)
class PotQuestion(Question):
    showdown: Showdown

    suspects = (*POT_RULES, *HAND_RULES)

    @property
    def house(self) -> House:
        return self.showdown.house

    @cached_property
    def result(self) -> Settlement:
        return self.dealer(Rule).result

    def dealer(self, rule: type[Rule]) -> PotReader:
        """How someone who follows this rule settles the showdown."""
        if issubclass(rule, PotReader):
            return rule(self.showdown)
        return PotReader(self.showdown, reader_of(rule))

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.dealer(rule).evidence()


class WhoWins(PotQuestion):
    prompt = "Who wins each half? Choose everyone who ties."

    @cached_property
    def parts(self) -> list[Winners]:
        names, several = tuple(self.showdown.hands), self.result.has_side_pots
        return [
            Winners(capital(f"{pot.name}, {side}" if several else side), names, side, index)
            for index, pot in enumerate(self.result.pots)
            for side in SIDES
        ]

    def solve(self, rule: type[Rule]) -> Answer:
        dealer, answer = self.dealer(rule), dict[AnyPart, frozenset[str]]()
        theirs = dealer.pots()
        for part in self.parts:
            pot = theirs[0] if len(theirs) == 1 else self.result.pots[part.pot]
            players = [name for name in pot.players if name in self.showdown.hands]
            winners = dealer.high_winners if part.side == "high" else dealer.low_winners
            answer[part] = frozenset(winners(players))
        return answer

    def hints(self) -> list[str]:
        return [
            "Read every hand for high and find the best. Then start again for low.",
            high_names(self.showdown.hands),
            " ".join(low_readings(self.showdown.hands)),
        ]

    def working(self) -> list[str]:
        verdicts = dict.fromkeys(tuple(self._verdict(part)) for part in self.parts)
        return [line for verdict in verdicts for line in verdict]

    def slip(self, part: AnyPart, given: Answer) -> str:
        assert isinstance(part, Winners)
        return " ".join(self._verdict(part))

    def _verdict(self, part: Winners) -> list[str]:
        result, pot = self.result, self.result.pots[part.pot]
        half = pot.high if part.side == "high" or pot.high.side == "uncontested" else pot.low
        lines = list(explain.who_wins(result, pot, half)) if half else [explain.no_low(result, pot)]
        where = (
            f"{capital(pot.name)}, among {listed(pot.players)}: " if result.has_side_pots else ""
        )
        return [where + lines[0], *lines[1:]]


@dataclass(frozen=True)
class DividePot(PotQuestion):
    """With `net_of`, it also asks what that player gained or lost."""

    net_of: str = ""

    @property
    def prompt(self) -> str:
        uncalled = (
            " Leave out any uncalled bet." if self.showdown.pot is None and not self.net_of else ""
        )
        return f"How much is each player awarded?{uncalled}"

    @cached_property
    def parts(self) -> list[Number]:
        awards: list[Number] = [Award(name) for name in self.showdown.hands]
        net = [Net(f"{self.net_of}'s net result, plus or minus")] if self.net_of else []
        return [*awards, *net]

    def solve(self, rule: type[Rule]) -> Answer:
        dealer = self.dealer(rule)
        awards = dealer.result.awards
        return {
            part: dealer.net(self.net_of) if isinstance(part, Net) else awards[part.label]
            for part in self.parts
        }

    def hints(self) -> list[str]:
        result = self.result
        pots = [f"{explain.pot_title(pot)}, for {listed(pot.players)}." for pot in result.pots]
        winners = [
            next(explain.who_wins(result, pot, half)) for pot in result.pots for half in pot.halves
        ]
        hints = ["Cards, then winners, then chips. Halve a pot first. A tie divides its own half."]
        if self.showdown.pot is None:
            hints.append(" ".join(pots))
        hints.append(" ".join(dict.fromkeys(winners)))
        if result.has_odd_chip:
            hints.append(explain.odd_chip_rules(self.house))
        return hints

    def working(self) -> list[str]:
        result = self.result
        totals = [explain.takings(result, name) for name in self.showdown.hands]
        net = [f"{self.net_of}: {explain.net_result(result, self.net_of)}"] if self.net_of else []
        return totals + net

    def slip(self, part: AnyPart, given: Answer) -> str:
        result = self.result
        if isinstance(part, Net):
            return f"The awards are right. {self.working()[-1]}"
        paid = {name: given[Award(name)] for name in self.showdown.hands}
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
                if half.is_tied:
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
    answer: Answer = {Award(name): chips for name, chips in given.items()}
    return list(DividePot(showdown).mark(answer).mistakes)
