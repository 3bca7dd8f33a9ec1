"""A showdown on the felt: as it lies, at each step of its settling, and paid."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach import explain, story
from stud8lib.coach.story import Pile, Step
from stud8lib.game.cards import Cards
from stud8lib.game.chips import Amount, money, name_and_amount, signed
from stud8lib.game.houses import LESSON
from stud8lib.game.settlement import DividedPot, Settlement
from stud8lib.game.showdown import Seat, Showdown
from stud8lib.game.words import Side, named
from stud8lib.views.cards import tag
from stud8lib.views.chips import chips
from stud8lib.views.controls import fold, grid, lines
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import at_step, sitting_out

MARKERS: dict[Side, str] = {"high": "Hi", "low": "Lo"}


def _spot(showdown: Showdown, seat: Seat, with_paid: bool) -> Spot:
    paid = f"put in {money(seat.paid)}" if with_paid and showdown.pot is None else ""
    paid += f" ({money(seat.dead)} dead)" if paid and seat.dead else ""
    if seat.folded:
        return Spot(seat.name, Cards(), "folded", paid=paid, look="out")
    if seat.mucked:
        return replace(
            sitting_out(dealt(seat.name, seat.cards)), note="mucked", paid=paid, look="out"
        )
    hand = showdown.hands[seat.name] if seat.cards else Cards()
    return replace(dealt(seat.name, hand, showdown.community), paid=paid)


def spots_of(showdown: Showdown, with_paid: bool = True) -> list[Spot]:
    """A showdown's seats. Folded ones are left out unless we show what each put in."""
    seats = [seat for seat in showdown.seats if with_paid or not seat.folded]
    return [_spot(showdown, seat, with_paid) for seat in seats]


def terms_of(showdown: Showdown, with_piles: bool = True) -> str:
    """Whatever is unusual about how this pot is divided."""
    facts = [
        f"{money(size)} of the chips are a side pot for {named(names)}."
        for size, names in (showdown.side_pots if with_piles else ())
    ]
    facts += [f"Smallest chip: {money(showdown.chip)}."] if showdown.chip != 1 else []
    facts += [f"After a rake of {money(showdown.total_rake)}."] if showdown.total_rake else []
    facts += ["The antes are dead money."] if any(seat.dead for seat in showdown.seats) else []
    facts += [f"House: {showdown.house.name}."] if showdown.house != LESSON else []
    return " ".join(facts)


def piles_row(piles: Iterable[Pile]) -> h.Element:
    def one(index: int, pile: Pile) -> h.Element:
        label = h.small[pile.label, h.span(".s8-unseen")[":" if pile.label else "Pot:"]]
        return h.div(".s8-pile", data_token=f"pile {index}")[label, " ", chips(pile.amount), " "]

    return h.div(".s8-piles")[[one(index, pile) for index, pile in enumerate(piles)]]


def whole_pot(showdown: Showdown) -> list[Pile]:
    is_one_pot = showdown.pot is not None and not showdown.side_pots
    return [Pile("Pot" if is_one_pot else "All the chips", showdown.in_the_middle)]


def as_it_lies(showdown: Showdown) -> h.Node:
    """The cards and the money, with nothing of the answer."""
    head = piles_row(whole_pot(showdown))
    return felt(spots_of(showdown), head, terms_of(showdown) or None, "plain")


def stack(amount: Amount, came_from: str = "pile 0") -> h.Element:
    """A player's chips. They're keyed by their amount, so that each change flies in."""
    return h.span(".s8-stack", data_key=str(amount), data_from=came_from)[chips(amount)]


def _aside(spot: Spot, step: Step) -> h.Node:
    side = step.side if spot.name in step.winners else None
    won = side and h.span(class_=["s8-marker s8-won", f"s8-{side}"])[MARKERS[side]]
    return [won, " ", spot.name in step.stacks and stack(step.stacks[spot.name])]


def step_felt(spots: Sequence[Spot], step: Step, piles: Iterable[Pile] | None = None) -> h.Node:
    """One step of a worked answer. `piles` are in the middle until the step has its own."""
    shown, decided = at_step(spots, step)
    head = None if piles is None else piles_row(piles if step.piles is None else step.piles)
    return felt([replace(spot, aside=_aside(spot, step)) for spot in shown], head, decided)


def paid_felt(result: Settlement, spots: Sequence[Spot] | None = None) -> h.Node:
    """Every hand read both ways, with the chips that it has won."""
    won = {name: amount for name, amount in result.awards.items() if amount}
    step = replace(story.ending(result), stacks=won)
    shown, _ = at_step(spots or spots_of(result.showdown, with_paid=False), step)
    paid = [replace(spot, aside=_aside(spot, step)) for spot in shown]
    return felt(paid, foot=terms_of(result.showdown) or None)


def _pot_line(result: Settlement, pot: DividedPot) -> h.Element:
    shares = []
    for half in pot.halves:
        marker = "" if half.side == "uncontested" else f"{MARKERS[half.side]}: "
        for share in half.shares:
            shares.append(tag(half.side, marker + name_and_amount(share.player, share.amount)))
    alone = "the only hand shown" if explain.is_mucked_to(pot) else "uncontested"
    why = "" if pot.low else "no low" if pot.is_contested else alone
    return h.li[
        h.i(class_=f"s8-swatch s8-pot-{result.pots.index(pot) % 4}"),
        h.b[explain.pot_title(pot)],
        [[" ", share] for share in shares],
        why and [" ", h.span(".s8-note")[why]],
    ]


def pot_lines(result: Settlement) -> h.Element:
    """Where each pot went, in the order awarded."""
    back = [
        h.li[h.i(".s8-swatch.s8-uncalled"), h.b[f"{money(amount)} back to {name}"], " uncalled"]
        for name, amount in result.returned.items()
    ]
    return h.ul(".s8-pots")[back, [_pot_line(result, pot) for pot in result.pots_as_awarded]]


def totals(result: Settlement) -> h.Node:
    """What each paid beside what they won, where that is known."""
    if result.showdown.pot is not None:
        return None
    seats, net = result.showdown.seats, result.net
    back = [money(result.returned.get(seat.name, 0)) for seat in seats]
    columns = {
        "Put in": [money(seat.paid) for seat in seats],
        **({"Back": back} if result.returned else {}),
        "Won": [money(result.awards[seat.name]) for seat in seats],
        "Net": [signed(net[seat.name]) for seat in seats],
    }
    return grid(["Player", *columns], list(zip(result.awards, *columns.values(), strict=True)))


def ruling(result: Settlement) -> h.Node:
    return [[h.p[h.b[title]], lines(said)] for title, said in story.ruling(result)]


def ledger(result: Settlement) -> h.Element:
    return h.div(".s8-ledger")[
        paid_felt(result), pot_lines(result), totals(result), fold("Why", ruling(result))
    ]
