"""Questions about a live dealer's work."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from stud8lib.coach.mistakes import GATHERING_RULES, RULINGS, SHOWING_RULES, procedure
from stud8lib.coach.mistakes.base import Mistake, Rule
from stud8lib.coach.mistakes.rulings import BOOKS, Sight
from stud8lib.coach.questions.base import Verdict
from stud8lib.coach.questions.parts import Answer, Number, OneOf
from stud8lib.coach.questions.table import TableQuestion
from stud8lib.coach.story import Pile, Step
from stud8lib.game import table_work
from stud8lib.game.chips import money
from stud8lib.game.pots import build_pots, the_pot, uncalled
from stud8lib.game.words import listed


class GatherBets(TableQuestion):
    """`hand` is at the end of a round in which a player went all-in for less than the others."""

    topic = "gather"
    prompt = "Gather the bets. How much goes where?"
    suspects = GATHERING_RULES

    @property
    def street(self) -> int:
        return self.hand.log[-1].street

    @cached_property
    def pots(self) -> dict[str, Number]:
        into = self.reader(Rule).gathered()
        return {name: Number(f"Into {the_pot(name)}") for name, chips in into.items() if chips}

    @property
    def parts(self) -> list[Number]:
        return list(self.pots.values())

    def solve(self, rule: type[Rule]) -> Answer:
        into = self.reader(rule).gathered()
        return {part: into[name] for name, part in self.pots.items()}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.working()

    def hints(self) -> list[str]:
        return [
            "Count only the bets in front of the players, folded or not. Hand back any uncalled.",
            "Take the smallest all-in's amount from every bet. Then do the same with what is left.",
        ]

    def story(self) -> list[Step]:
        hand, bets = self.hand, table_work.bets_in_front(self.hand)
        steps = [
            Step(f"{name} gets {money(chips)} back, uncalled.")
            for name, chips in uncalled(hand.seats).items()
            if name in bets
        ]
        piles: tuple[Pile, ...] = ()
        for name, part in self.pots.items():
            each = {one: table_work.gathered(hand, {one: bet})[name] for one, bet in bets.items()}
            taken = listed(f"{money(chips)} from {one}" for one, chips in each.items() if chips)
            piles = (*piles, Pile(name, self.answer[part]))
            steps.append(Step(f"For {the_pot(name)}, take {taken}.", piles=piles))
        sums = listed(f"{money(chips)} into {the_pot(name)}" for name, chips in piles)
        return [*steps, Step(f"That puts {sums}.", piles=piles)]


class WhoShowsFirst(TableQuestion):
    topic = "shows-first"
    prompt = "The betting is over. Who shows first?"
    suspects = SHOWING_RULES

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("First to show", tuple(self.hand.boards)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.reader(rule).shows_first()}

    def evidence(self, rule: type[Rule]) -> list[str]:
        return self.working()

    def hints(self) -> list[str]:
        return ["Was there a bet on seventh street? Only that street counts."]

    def story(self) -> list[Step]:
        name, (_, raised) = self.answer[self.parts[0]], table_work.last_round(self.hand)
        did = "raised last" if len(raised) > 1 else "bet" if raised else "was first, and nobody bet"
        main, *sides = build_pots(self.hand.seats)
        waiting = [one for one in main.players if sides and one not in sides[0].players]
        later = f" {listed(waiting)}, in the main pot only, can wait." if waiting else ""
        return [Step(f"On seventh street {name} {did}, so {name} shows first.{later}")]


@dataclass(frozen=True)
class _OneRuling(OneOf):
    """Where more than one option is `accepted`, they all count as the same answer."""

    accepted: tuple[str, ...]

    def meaning(self, value: str) -> object:
        return self.accepted if value in self.accepted else (value,)

    def brief(self, value: str) -> str:
        return " or ".join(map(super().brief, self.accepted if value in self.accepted else [value]))


@dataclass(frozen=True)
class GiveRuling(TableQuestion):
    """`by_book` pairs each rulebook that settles it with its option, and `book` is the one asked.

    A rulebook that gives two answers is listed twice. The seat `about` has `sight`.
    """

    ruling: str
    book: str
    situation: str
    options: tuple[str, ...]
    option_ids: tuple[str, ...]
    by_book: tuple[tuple[str, str], ...]
    about: str = ""
    sight: Sight = ""

    @property
    def accepted(self) -> tuple[str, ...]:
        return tuple(option for book, option in self.by_book if book == self.book)

    @property
    def right(self) -> str:
        return self.accepted[0]

    @property
    def topic(self) -> str:
        return (
            "procedure" if RULINGS[self.ruling].section.chapter == procedure.CHAPTER else "rulings"
        )

    @property
    def setting(self) -> object:
        return self.hand, self.ruling, self.book, self.option_ids

    @property
    def prompt(self) -> str:
        return f"Your ruling, by {BOOKS[self.book]}?"

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (_OneRuling("Ruling", self.options, self.accepted),)

    @property
    def suspects(self) -> Sequence[type[Rule]]:
        return (RULINGS[self.ruling],)

    def solve(self, rule: type[Rule]) -> Answer:
        wrong = next(option for option in self.options if option not in self.accepted)
        return {self.parts[0]: wrong if rule in self.suspects else self.right}

    def mark(self, given: Answer) -> Verdict:
        """The general rule is the WSOP's, so the verdict leads with this rulebook's own answer."""
        chosen = given[self.parts[0]]
        if chosen in self.accepted:
            return Verdict()
        ruling, (*reasons, answer) = RULINGS[self.ruling], self.working()
        if agreeing := [BOOKS[book] for book, option in self.by_book if option == chosen]:
            credit = f"Your answer is right by {listed(agreeing)}."
            answer = f"{credit} But by {BOOKS[self.book]}: {self.right}."
        mistake = Mistake(ruling.id, ruling.title, answer, tuple(reasons), "", ruling.section)
        return Verdict(self.parts, (mistake,), (answer, *reasons))

    def hints(self) -> list[str]:
        return [f"Think back to “{RULINGS[self.ruling].section.heading}”."]

    def story(self) -> list[Step]:
        ruling = RULINGS[self.ruling]
        is_general = self.book == "wsop" or self.book not in ruling.differences
        general = ruling.truth if is_general else f"At the WSOP: {ruling.truth}"
        answer = f"The ruling: {self.right}."
        if len(self.accepted) > 1:
            both = listed(f"“{option}”" for option in self.accepted)
            answer = f"This rulebook gives two answers, and both count: {both}."
        return [Step(general), Step(ruling.cited(self.book)), Step(answer)]
