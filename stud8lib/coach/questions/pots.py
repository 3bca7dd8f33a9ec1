"""Questions about winners and chips."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import CHIP_RULES, WINNER_RULES
from stud8lib.coach.mistakes.base import Mistake, PotReader, Rule
from stud8lib.coach.questions.base import Departure, Question
from stud8lib.coach.questions.cards import high_names, low_readings, reader_of
from stud8lib.coach.questions.parts import Answer, AnyPart, Award, Net, Number, Winners
from stud8lib.coach.story import Step
from stud8lib.game.chips import Amount, AmountLike, amount, money
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Half, Settlement
from stud8lib.game.showdown import Players, Showdown, read_showdown
from stud8lib.game.terms import SIDES
from stud8lib.game.words import capital, listed


@dataclass(frozen=True)
class PotQuestion(Question):
    showdown: Showdown

    @property
    def setting(self) -> object:
        return self.showdown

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

    def has_premise(self, rule: type[Rule]) -> bool:
        return self.dealer(rule).has_premise()

    def departure(self, rule: type[Rule]) -> Departure:
        """A misreading that leaves a loser losing is no part of the answer, so is not counted."""
        dealer = self.dealer(rule)
        winning = {
            (name, side)
            for pot in self.result.pots
            for side in SIDES
            for name in dealer.winners(side, pot.players) + dealer.right.winners(side, pot.players)
        }
        misread = winning.intersection(dealer.reader.misread(self.showdown.hands))
        return Departure(len(misread), len(dealer.misjudged))


class WhoWins(PotQuestion):
    topic = "halves"
    prompt = "Who wins each half?"
    suspects = WINNER_RULES

    @cached_property
    def parts(self) -> list[Winners]:
        """An uncontested pot has no high or low to ask about."""
        names, several = tuple(self.showdown.hands), self.result.has_side_pots
        return [
            Winners(capital(f"{pot.name}, {side}" if several else side), names, side, index)
            for index, pot in reversed(list(enumerate(self.result.pots)))
            for side in SIDES
            if pot.is_contested
        ]

    def solve(self, rule: type[Rule]) -> Answer:
        dealer, answer = self.dealer(rule), dict[AnyPart, frozenset[str]]()
        theirs = dealer.pots()
        for part in self.parts:
            pot = theirs[0] if len(theirs) == 1 else self.result.pots[part.pot]
            answer[part] = frozenset(dealer.winners(part.side or "high", pot.players))
        return answer

    def hints(self) -> list[str]:
        return [
            "Find the best high, then start again for low. Mark everyone who ties.",
            high_names(self.showdown.hands),
            " ".join(low_readings(self.showdown.hands)),
        ]

    def story(self) -> list[Step]:
        result, steps, won = self.result, story.readings(self.showdown.hands), []
        for pot in filter(lambda pot: pot.is_contested, result.pots_as_awarded):
            title = capital(pot.name) if result.has_side_pots else "The winners"
            for side in SIDES:
                steps += [replace(one, title=title) for one in story.pot_contest(result, pot, side)]
            low = f"low to {listed(pot.low.winners)}" if pot.low else "there is no low"
            won += explain.in_pot(
                result, pot, [f"High goes to {listed(pot.high.winners)}, and {low}."]
            )
        return [*steps, Step(" ".join(won), "The result", tuple(result.highs))]

    def evidence(self, rule: type[Rule]) -> list[str]:
        """It names no amounts, since the chips may be the next thing asked."""
        pots = self.result.pots_as_awarded
        eligible = [f"{capital(pot.name)}: {listed(pot.players)}." for pot in pots]
        return PotReader.evidence(self.dealer(rule)) or eligible

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        result = self.result
        return [
            line
            for part in self.parts
            if part in wrong
            for line in explain.winners_of(result, result.pots[part.pot], part.side or "high")
        ]


@dataclass(frozen=True)
class DividePot(PotQuestion):
    """With `net_of`, it also asks what that player gained or lost."""

    net_of: str = ""

    prompt = "Who gets how much?"
    suspects = (*CHIP_RULES, *WINNER_RULES)

    @property
    def topic(self) -> str:
        if self.result.has_side_pots:
            return "side-pots"
        if self.result.has_odd_chip:
            return "odd-chips"
        return "quarters" if any(half.is_tied for half in self.result.pots[0].halves) else "divide"

    @property
    def setting(self) -> object:
        return self.showdown, self.net_of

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

    def awarded(self, given: Answer) -> Answer:
        """An answer without any uncalled bet that it hands back. That's as right as leaving it."""
        result = self.result
        pushed = sum(given[Award(name)] for name in self.showdown.hands)
        for name, back in result.returned.items():
            if pushed == result.total + back and given.get(Award(name), 0) >= back:
                return {**given, Award(name): given[Award(name)] - back}
        return given

    def differences(self, given: Answer, other: Answer) -> list[AnyPart]:
        return super().differences(self.awarded(given), other)

    def hints(self) -> list[str]:
        result = self.result
        hints = ["Cards, then winners, then chips. Halve a pot first. A tie divides its own half."]
        if self.showdown.pot is None:
            hints.append("Hand back any uncalled bet. Then take out each pot, and divide it.")
            pots = result.pots_as_awarded
            hints.append(
                " ".join(f"{explain.pot_title(p)}, for {listed(p.players)}." for p in pots)
            )
        hints.append(" ".join(self._winners()))
        if result.has_odd_chip:
            hints.append(explain.odd_chip_rules(self.house))
        return hints

    def story(self) -> list[Step]:
        *steps, last = story.settling(self.result)
        net = f" {self._net()}" if self.net_of else ""
        return [*steps, replace(last, sentence=last.sentence + net)]

    def _net(self) -> str:
        return f"{self.net_of}: {explain.net_result(self.result, self.net_of)}"

    def _winners(self) -> Iterator[str]:
        result = self.result
        for pot in result.pots_as_awarded:
            won = [next(explain.who_wins(result, pot, half)) for half in pot.halves]
            yield from explain.in_pot(result, pot, won)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        """The earliest step that the awards show to have gone wrong."""
        result, chip = self.result, self.showdown.chip
        paid = {name: self.awarded(given)[Award(name)] for name in self.showdown.hands}
        errors = {name: abs(paid[name] - result.awards[name]) for name in paid}
        takings = [explain.takings(result, name) for name in paid if errors[name]]
        if not takings:
            return ["The awards are right.", self._net()]
        if sum(paid.values()) != result.total:
            total, theirs = money(result.total), money(sum(paid.values()))
            sums = f"There is {total} to award, and your awards add up to {theirs}."
            return [sums, *explain.returns(result), *takings]
        if any(chips % chip for chips in paid.values()):
            return ["A chip cannot be split.", *self._odd_chips(), *takings]
        if result.has_odd_chip and max(errors.values()) == chip:
            return ["All but an odd chip is right.", *self._odd_chips(errors), *takings]
        if any(bool(paid[name]) != bool(result.awards[name]) for name in paid):
            return ["Look again at who wins.", *self._winners(), *takings]
        return ["Right players, but wrong amounts.", *self._winners(), *takings]

    def _odd_chips(self, errors: Mapping[str, Amount] | None = None) -> Iterator[str]:
        """The rule behind each odd chip that could have gone to one of the players in error."""
        result = self.result

        def is_in_error(half: Half) -> bool:
            return errors is None or any(errors[name] for name in half.winners)

        for pot in result.pots_as_awarded:
            uneven = pot.low and pot.low.amount != pot.high.amount
            if uneven and all(map(is_in_error, pot.halves)):
                yield from explain.in_pot(result, pot, explain.how_halved(pot))
            for half in filter(is_in_error, pot.halves):
                if half.odd_chips:
                    tie = next(explain.who_wins(result, pot, half))
                    yield from explain.in_pot(result, pot, [tie, *explain.how_shared(result, half)])


def contested(result: Settlement) -> Showdown:
    expect(result, Settlement, "a result of settle()")
    if not result.is_contested:
        raise IllegalInput("There is nothing to ask: only one player is left in this pot.")
    return result.showdown


def diagnose(
    players: Players,
    awards: Mapping[str, AmountLike],
    pot: AmountLike | None = None,
    rules: str | House = "lesson",
    community: CardsLike | None = None,
    chip: AmountLike = 1,
) -> list[Mistake]:
    """Every mistake that gives this payout, likeliest first. A name left out gets nothing."""
    showdown = read_showdown(players, pot, rules, community, chip)
    expect(awards, Mapping, "a mapping of names to awards")
    given = {seat.name: amount(awards.get(seat.name, 0)) for seat in showdown.seats}
    for name in awards:
        if name not in given:
            raise IllegalInput(f"There is an award for {quote(name)}, who has no seat.")
    if len(showdown.hands) < 2 or any(given[name] for name in given.keys() - showdown.hands.keys()):
        return []  # no wrong rule in the catalogue pays a folded hand
    answer: Answer = {Award(name): chips for name, chips in given.items()}
    question = DividePot(showdown)
    if not question.differences(answer, question.answer):
        return []
    return [rule.mistake(question.evidence(rule)) for rule in question.culprits(answer)]
