"""The odds calculator. It works a little at each tick, so the rest of the page stays live."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import repeat
from typing import Any, Self

import htpy as h

from stud8lib.game import notation
from stud8lib.game.cards import DECK
from stud8lib.game.errors import Stud8Error
from stud8lib.game.notation import CardsLike
from stud8lib.game.words import percentages
from stud8lib.odds.equity import (
    DEFAULT_SAMPLES,
    MOST_HANDS,
    Equity,
    Outcome,
    Runouts,
    equity_from,
    plan_runouts,
)
from stud8lib.views.chances import SHARE_LEGEND, equity_table, outs_grid, share_bar
from stud8lib.views.controls import (
    bar,
    button,
    fading,
    fold,
    passing_bar,
    problem,
    progress,
    select,
    title,
)
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.card_entry import CardEntry

SEED = 1
_SIZES = {str(size): f"{size:,}" for size in (10_000, DEFAULT_SAMPLES, 1_000_000)}


@lru_cache(maxsize=4)
def _plan(inputs: tuple[str, ...]) -> Runouts | Stud8Error:
    *hands, dead, samples = inputs
    try:
        runouts = plan_runouts(hands, dead, seed=SEED)
    except Stud8Error as error:
        return error
    return runouts if runouts.samples is None else replace(runouts, samples=int(samples))


@dataclass(frozen=True)
class Odds(CardEntry):
    kind = "odds"
    count: int = kept(2)
    done: int = 0
    tally: tuple[tuple[Outcome, int], ...] = ()
    stopped: bool = False
    worked: tuple[str, ...] = kept(())  # the last inputs that could be read, which the tally is for

    @property
    def setting(self) -> object:
        return self.form

    @property
    def fields(self) -> list[str]:
        return [*(f"cards-{seat}" for seat in range(self.count)), "dead"]

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(map(self.typed, [*self.fields, "samples"]))

    def resumed(self) -> Self:
        return replace(super().resumed(), done=0, tally=(), stopped=False)

    @property
    def value(self) -> Equity | None:
        """None until every deal has been counted or sampled."""
        runouts = _plan(self.worked)
        if isinstance(runouts, Stud8Error) or self.done < runouts.batches:
            return None
        return equity_from(runouts, dict(self.tally))

    def with_value(self, value: Any) -> Odds:
        return _worked_out(value.hands if isinstance(value, Equity) else value, self.worked[-2])

    @property
    def room(self) -> dict[str, int]:
        return dict.fromkeys(self.fields, 7) | {"dead": len(DECK)}

    def is_short(self, field: str) -> bool:
        """No hand has to be filled, since whatever it lacks is dealt out."""
        return False

    def update(self, event: Event) -> Self:
        after = super().update(event)
        if after.inputs == self.worked or isinstance(_plan(after.inputs), Stud8Error):
            return after
        return replace(after, worked=after.inputs, done=0, tally=(), stopped=False)

    def on_tick(self, event: Event) -> Self:
        """Work out a little more: not much, because a tap has to wait for it.

        The first batches fill the table of hands, so they're the slowest, and go one at a time.
        """
        runouts = _plan(self.worked)
        if self.stopped or isinstance(runouts, Stud8Error):
            return self
        count = min(1 + self.done // 20, 10 // len(runouts.hands))
        batches = range(self.done, runouts.batches)[:count]
        tally = sum(map(runouts.batch, batches), Counter(dict(self.tally)))
        return replace(self, done=self.done + len(batches), tally=tuple(sorted(tally.items())))

    def on_stop(self, event: Event) -> Self:
        return replace(self, stopped=not self.stopped)

    def on_hands(self, event: Event) -> Self:
        """Add a hand or remove the last. Its cards stay in the form, in case it comes back."""
        return replace(self, count=min(max(self.count + int(event.value), 2), MOST_HANDS))

    def _outs(self, runouts: Runouts) -> h.Node:
        seat = min(int(self.typed("outs")), len(runouts.hands) - 1)
        choices = {str(index): f"Hand {index + 1}" for index in range(len(runouts.hands))}
        return [
            bar(select("Show the outs of", "outs", str(seat), choices)),
            outs_grid(runouts.given[seat], runouts.live, self.held("dead").known),
        ]

    def _spot(self, seat: int, result: Equity | None) -> Spot:
        name, share = f"cards-{seat}", None
        if result and seat < len(result.hands):
            part, scoops = (float(result.chances(one)[seat]) for one in ("share", "scoop"))
            share = share_bar(part, scoops, percentages(result.shares)[seat])
        spot = Spot(f"Hand {seat + 1}", self.held(name), press=share, look="chances")
        return self.slots(spot, name, blanks=1)

    def view(self) -> h.Node:
        plan, runouts = _plan(self.inputs), _plan(self.worked)
        error = plan if isinstance(plan, Stud8Error) else None
        assert isinstance(runouts, Runouts)  # it starts from hands that can be worked out
        finished, sampled = self.done >= runouts.batches, runouts.samples is not None
        running = not (finished or self.stopped)
        # Part of an exact count is no fair sample, so it is not shown.
        is_fair = finished or (sampled and self.done)
        result = equity_from(runouts, dict(self.tally)) if is_fair else None
        spots = [self._spot(seat, result) for seat in range(self.count)]
        if self.held("dead") or self.picking.startswith("dead"):
            spots.append(self.slots(Spot("Dead cards", self.held("dead")), "dead", blanks=1))
        labels = [*(f"Hand {seat + 1}" for seat in range(self.count)), "Dead cards"]
        boxes = map(self.cards_field, labels, self.fields, repeat(error))
        can_hide = self.ready and self.ready.field != "dead"
        deck = self.deck(can_hide and button("Unknown", "tap", "??"))
        figures = equity_table(result) if result else None
        working = not finished and bar(
            progress("Stopped" if self.stopped else "Dealing it out", self.done, runouts.batches),
            button("Go on" if self.stopped else "Stop", "stop"),
        )
        return [
            title("Share of the pot, if nobody folds", data_tool="odds"),
            h.div(class_={"s8-out-of-date": bool(error)}, data_say=not running)[
                felt(
                    spots,
                    foot=[SHARE_LEGEND, h.span(".d-print-none")["Tap a card to change it."]],
                    layout="plain",
                )
            ],
            h.div(".s8-unplaced")[deck, problem(str(error) if error and not error.field else "")],
            h.div(".s8-run", data_tick=0 if running else None)[working],
            fold(
                "Type the cards, or add a hand",
                list(boxes),
                bar(
                    button("Add a hand", "hands", 1, enabled=self.count < MOST_HANDS),
                    button("Remove the last", "hands", -1, enabled=self.count > 2),
                    button("Add dead cards", "slot", f"dead {len(DECK)}"),
                ),
            ),
            fold(
                "All the figures",
                fading(bool(error), figures, self._outs(runouts)),
                sampled
                and bar(select("Deals to sample", "samples", self.typed("samples"), _SIZES)),
            ),
            not self.ready and passing_bar(),
        ]


def _worked_out(hands: Sequence[CardsLike], dead: CardsLike) -> Odds:
    plan_runouts(hands, dead)
    form = {f"cards-{seat}": str(notation.cards(hand)) for seat, hand in enumerate(hands)}
    form |= {"dead": str(notation.cards(dead)), "samples": str(DEFAULT_SAMPLES), "outs": "0"}
    widget = Odds(len(hands), form=form).update(Event("edit"))
    while (after := widget.on_tick(Event("tick"))).done > widget.done:
        widget = after
    return widget


@live
def odds(hands: Sequence[CardsLike], dead: CardsLike = "") -> Odds:
    """Show the odds calculator, starting with these hands worked out.

    >>> widgets.odds(["Ac 2c 3d 5h 9c Td", "Ks Kd Qc 9h Jd 4s"], dead="4c")
    """
    return _worked_out(hands, dead)
