"""Questions about hands that are still being dealt."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from stud8lib.coach import explain
from stud8lib.coach.mistakes import DRAW_RULES
from stud8lib.coach.mistakes.base import CardReader, Rule
from stud8lib.coach.story import Step
from stud8lib.game import notation
from stud8lib.game.cards import RANK_NAMES, Cards, check_distinct, rank_plural, unseen
from stud8lib.game.chips import money
from stud8lib.game.errors import IllegalInput
from stud8lib.game.hands import Reader, low_cards
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.showdown import Seat
from stud8lib.game.words import counted, listed, percent, percentages
from stud8lib.odds.draws import low_chance, low_draw
from stud8lib.odds.equity import equity
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.cards import CardQuestion, reader_of
from stud8lib.questions.parts import Answer, AnyPart, Number, OneOf, Picks, Winners, YesOrNo
from stud8lib.questions.reply import Reply
from stud8lib.views.cards import loose
from stud8lib.views.chances import SHARE_LEGEND, share_bar
from stud8lib.views.controls import bar
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import lifting

SHOWING, FOLDED = "An opponent", "Others"  # whose cards have been seen, if they have no names
FIRST, SECOND = "The first", "The second"
CAN = YesOrNo("Can it get there by seventh street?")
OUTS = Number("How many outs does it have?")


def _copies(count: int, rank: int) -> str:
    return f"one {RANK_NAMES[rank]}" if count == 1 else f"{RANK_NAMES[count]} {rank_plural(rank)}"


@dataclass(frozen=True)
class CanMakeLow(Question):
    """Can this unfinished `hand` make a low? `others` have the cards seen elsewhere."""

    hand: Cards
    others: tuple[Seat, ...]

    topic = "can-low"
    prompt = "Can this hand still make a low?"
    hint = "Count its low ranks. Each missing rank has four cards, less any that you can see."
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

    def parts_due(self, given: Answer) -> Sequence[AnyPart]:
        return self.parts if given.get(CAN, True) else (CAN,)

    def evidence(self, rule: type[Rule]) -> list[str]:
        dead = reader_of(rule).dead_cards(self.others)
        missed = Cards(card for seat in self.others for card in seat.cards if card not in dead)
        missed = Cards(card for card in missed if card in (self.outs(rule) or ()))
        if missed:
            return [f"Seen already: {missed.label}."]
        return [f"This hand holds {explain.low_ranks(self.hand)} in {self.hand.label}."]

    def is_answered_by(self, picks: Picks) -> bool:
        return picks == CAN.picks_for(False)

    @property
    def has_two_answers(self) -> bool:
        return self.outs() is None

    @property
    def point(self) -> str:
        outs = self.outs()
        return "It can't make a low" if outs is None else f"It has {counted(len(outs), 'out')}"

    def story(self) -> list[Step]:
        outs, to_come = self.outs(), counted(7 - len(self.hand), "card")
        holds = f"It has {explain.low_ranks(self.hand)}, with {to_come} to come."
        if outs is None and low_draw(self.hand, unseen(self.hand), CardReader()):
            return [Step(f"{holds} Too many of the cards that it needs are gone.")]
        if outs is None:
            return [Step(f"{holds} That can't add up to five.")]
        ranks = [card.low_rank for card in outs]
        left = listed(_copies(ranks.count(rank), rank) for rank in sorted(set(ranks)))
        return [Step(f"{holds} Its outs are {left}.")]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        if CAN in wrong:
            return ["It can't get there." if given[CAN] else "It can still get there."]
        count = "fewer" if given[OUTS] > self.answer[OUTS] else "more"
        return [f"It can get there, but it has {count} outs than {money(given[OUTS])}."]

    def _felt(self, is_read: bool, is_counted: bool, *more: h.Node) -> h.Node:
        """The cards. Once the outs are counted, dead ones are ringed and live ones laid out."""
        own = dealt("The hand", self.hand)
        wanted = low_draw(self.hand, unseen(self.hand), Reader()) or ()
        others = []
        for seat in self.others:
            spot = Spot(seat.name, seat.cards, "folded" if seat.folded else "showing", look="seen")
            if is_counted:
                spot = spot.marking([card for card in seat.cards if card in wanted], "dead")
                spot = spot.marking([card for card in seat.cards if card not in wanted], "dimmed")
            others.append(spot)
        outs = sorted(self.outs() or (), key=lambda card: card.low_rank)
        live = is_counted and [h.b[f"{counted(len(outs), 'out')} "], loose(outs)]
        foot: h.Node = [h.div(".s8-outs")[live], more]
        return felt([_drawing(own) if is_read else own, *others], foot=foot, layout="plain")

    def picture(self, step: Step | None = None) -> h.Node:
        return self._felt(step is not None, step is not None)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        is_marked, can = reply.is_over, reply.picked(CAN) == (0,)
        return Scene(
            self._felt(is_marked, is_marked, inputs.pills(reply, CAN)),
            can and bar(inputs.box(reply, OUTS)),
        )


class WhichDraw(CardQuestion):
    """Which hand is likelier to make a low? Each is from a deal of its own."""

    topic = "can-low"
    prompt = "Which hand is more likely to make a low?"
    hint = "How many more low ranks does each hand need, and how many cards has it got to come?"
    suspects = ()

    @cached_property
    def parts(self) -> tuple[Winners]:
        return (Winners("Likelier", tuple(self.hands)),)

    def solve(self, rule: type[Rule]) -> Answer:
        chances = {name: low_chance(hand) for name, hand in self.hands.items()}
        likeliest = (name for name in chances if chances[name] == max(chances.values()))
        return {self.parts[0]: frozenset(likeliest)}

    @property
    def point(self) -> str:
        likelier, *tied = self.answer[self.parts[0]]
        return "They're equally likely" if tied else f"{likelier} is more likely"

    def story(self) -> list[Step]:
        chances = (
            f"{name} has {explain.low_ranks(hand)} and {counted(7 - len(hand), 'card')} to come,"
            f" so it gets there {percent(low_chance(hand))} of the time."
            for name, hand in self.hands.items()
        )
        return [Step(" ".join(chances), players=tuple(self.hands))]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        picked, *tied = given[self.parts[0]]
        return ["They aren't equally likely." if tied else f"{picked} isn't more likely."]

    def picture(self, step: Step | None = None) -> h.Node:
        return felt(_with_chances(self.spots(), step.players if step else ()), foot="")

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        (part,) = self.parts
        seats = [
            replace(
                spot,
                aside=inputs.option(reply, part, i, "This", "s8-pill s8-low", f"This: {spot.name}"),
            )
            for i, spot in enumerate(_with_chances(spots, part.names if reply.is_over else ()))
        ]
        return Scene(felt(seats, foot=h.div(".s8-pills")[inputs.tie(reply, part)]))


@dataclass(frozen=True)
class WhichStart(CardQuestion):
    """The hands are all in one pot. `shares` has each one's share, and how often it scoops.

    Those take a second to work out, so that is done once, when the question is made.
    """

    shares: tuple[tuple[float, float], ...]

    topic = "can-low"
    prompt = "Which would you rather hold?"
    hint = "Which of these could win both halves?"
    suspects = ()

    @cached_property
    def parts(self) -> tuple[OneOf]:
        return (OneOf("The best share", tuple(self.hands)),)

    def solve(self, rule: type[Rule]) -> Answer:
        return {self.parts[0]: self.parts[0].names[self.shares.index(max(self.shares))]}

    @property
    def point(self) -> str:
        return f"{self.answer[self.parts[0]]} is the one to have"

    @property
    def _figures(self) -> dict[str, str]:
        return dict(zip(self.hands, percentages([share for share, _ in self.shares]), strict=True))

    def story(self) -> list[Step]:
        (_, scoops), share = max(self.shares), self._figures[self.answer[self.parts[0]]]
        most, scooper = max(zip((scooped for _, scooped in self.shares), self.hands, strict=True))
        said = f"It scoops {scoops:.0%} of the time."
        if most > scoops:
            said = f"{scooper} scoops more often, but this one wins more from split pots."
        takes = f"Counting scoops and split pots, it takes {share} of the chips on average."
        return [Step(f"{takes} {said}")]

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        return [f"{given[self.parts[0]]} doesn't win the most."]

    def _felt(self, is_solved: bool, reply: Reply | None = None) -> h.Node:
        def shown(index: int, name: str) -> Spot:
            pick = (
                inputs.option(reply, self.parts[0], index, "This", "s8-pill", f"This: {name}")
                if reply
                else None
            )
            bar = is_solved and share_bar(*self.shares[index], self._figures[name])
            return Spot("", self.hands[name], aside=pick, press=bar, look="start")

        spots = [shown(index, name) for index, name in enumerate(self.hands)]
        return felt(
            spots, foot=SHARE_LEGEND if is_solved else "These hands are up against each other."
        )

    def picture(self, step: Step | None = None) -> h.Node:
        return self._felt(step is not None)

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        return Scene(self._felt(reply.is_over, reply))


def _drawing(spot: Spot) -> Spot:
    counting = low_cards(spot.cards)
    note = f"{counted(len(counting), 'low rank')}, {7 - len(spot.cards)} to come"
    return replace(lifting(spot, counting, "low"), note=note, order=tuple(counting))


def _with_chances(spots: Sequence[Spot], names: Collection[str]) -> list[Spot]:
    def shown(spot: Spot) -> Spot:
        chance = h.span(".s8-said.s8-low")[percent(low_chance(spot.cards))]
        return replace(read := _drawing(spot), note=[chance, " · ", read.note])

    return [shown(spot) if spot.name in names else spot for spot in spots]


@live
def ask_draw(cards: CardsLike, showing: CardsLike = "", folded: CardsLike = "") -> Question:
    """Ask whether a hand can still make a low, and with how many outs, given the cards seen.

    >>> widgets.ask_draw("Ac 2d 3h 7s Kc", showing="4d 9s", folded="5c")
    """
    held = exactly(cards, 3, 6, "A hand that is still drawing")
    others = [
        Seat(SHOWING, notation.cards(showing)),
        Seat(FOLDED, notation.cards(folded), folded=True),
    ]
    check_distinct({"the hand": held, "showing": others[0].cards, "folded": others[1].cards})
    return CanMakeLow(held, tuple(seat for seat in others if seat.cards))


@live
def ask_likelier(first: CardsLike, second: CardsLike) -> Question:
    """Ask which of two unfinished hands is likelier to make a low.

    >>> widgets.ask_likelier("Ac 2d 3h", "Ac 2d Kh")
    """
    hands = {FIRST: first, SECOND: second}
    return WhichDraw({name: exactly(hand, 3, 7, name) for name, hand in hands.items()})


@live
def ask_rather(*hands: CardsLike) -> Question:
    """Ask which of these starting hands takes the biggest share of a pot, if nobody folds.

    >>> widgets.ask_rather("Ac 2d 4h", "Ks Kd 7c", "9h Tc Jd")
    """
    held = [exactly(hand, 3, 6, "A hand that is still drawing") for hand in hands]
    found = equity(held, samples=40_000, seed=1)
    *_, (_, second), (best, _) = sorted(found.intervals("share"))
    if best <= second:
        raise IllegalInput("The two best of these hands are too close to call.")
    both = zip(found.shares, found.chances("scoop"), strict=True)
    shares = tuple((float(share), float(scoops)) for share, scoops in both)
    return WhichStart({hand.label: hand for hand in held}, shares)
