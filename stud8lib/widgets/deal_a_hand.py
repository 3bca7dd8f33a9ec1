"""Deal a hand to opponents, and do the dealer's jobs as they come."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import htpy as h

from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.words import capital
from stud8lib.practice.dealers_hand import Job, jobs_for
from stud8lib.questions.base import Question
from stud8lib.views.cards import prose
from stud8lib.views.controls import bar, box, button, fold, grid, main_bar, note, stage
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.table import action_log, empty_table, words
from stud8lib.widgets.house_choice import keyed_house
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.seeded_table import SeededTable
from stud8lib.widgets.series import Series


@dataclass(frozen=True)
class DealAHand(SeededTable, Series):
    kind = "deal_a_hand"
    live_only = "This is a table where you do the dealer's jobs, one by one."
    sizes = range(3, 9)
    first_tries: tuple[bool, ...] = kept(())  # for each job so far, whether it was right
    is_over: bool = kept(False)

    @cached_property
    def jobs(self) -> tuple[Job, ...]:
        return jobs_for(self.seats, keyed_house(self.dealt_under), self.houses.chip, self.seed or 0)

    @cached_property
    def questions(self) -> Sequence[Question]:
        return [job.question for job in self.jobs]

    @property
    def is_finished(self) -> None:
        return None

    @property
    def is_tried(self) -> bool:
        return len(self.first_tries) > self.step

    @property
    def is_under_way(self) -> bool:
        return bool(self.first_tries)

    def dealt(self, seed: int) -> Self:
        return replace(super().dealt(seed).unanswered(), first_tries=(), is_over=False)

    def on_new(self, event: Event) -> Self:
        return self.dealt(Luck("dealer", event.now, self.seed).below(10**6))

    def _tried(self, is_right: bool) -> Self:
        return self if self.is_tried else replace(self, first_tries=(*self.first_tries, is_right))

    def on_check(self, event: Event) -> Self:
        marked = super().on_check(event)
        return marked._tried(marked.reply.verdict.right) if marked.reply.verdict else marked

    def on_tell(self, event: Event) -> Self:
        """Show the answer. If the reader hasn't tried yet, that counts as a miss."""
        told = super().on_tell(event)
        return told if self.is_tried else told._tried(False).remembering(None, event.now)

    def on_next(self, event: Event) -> Self:
        if not self.is_tried or event.value != str(self.step):
            return self
        is_last = self.step + 1 == len(self.jobs)
        return replace(self, is_over=True) if is_last else self.at_step(self.step + 1)

    def _job(self) -> h.Node:
        """The job on show. Hands are labelled with their seats, since they may be laid in rows."""
        job, reply = self.jobs[self.step], self.reply
        says = (
            reply.is_done
            and h.p(".s8-dealer-says", data_say=True)[
                h.small["You say "], "“", prose(job.call), "”"
            ]
        )
        seats = {seat.name: f"seat {number}" for number, seat in enumerate(job.hand.seats, 1)}
        spots = [replace(s, paid=f"{seats[s.name]} {s.paid}".strip()) for s in job.question.spots()]
        which = f"{capital(job.pot)}, job" if job.pot else "Job"
        place = note(f"{which} {self.step + 1} of {len(self.jobs)}")
        onward = button("Continue", "next", self.step, primary=True, data_focus=True)
        key = f"{self.seed} {self.seats} {self.step}"
        return question_view(reply, onward, key, place, spots, says)

    def _scorecard(self) -> h.Node:
        names = [job.name for job in self.jobs]
        right = Counter(name for name, won in zip(names, self.first_tries, strict=True) if won)
        rows = [(name, f"{right[name]} of {count}") for name, count in Counter(names).items()]
        is_clean = all(self.first_tries)
        said = "A clean hand." if is_clean else "What you missed will come back in Practice."
        score = f"{right.total()} of {len(names)} right first time"
        return [box("right" if is_clean else "", score, said), grid(["Job", "Right"], rows)]

    def menu(self) -> h.Node:
        hand = self.jobs[self.step].hand
        return [
            self.table_fields(),
            note("Your change starts with the next hand." if self.is_changed else ""),
            not self.is_over and bar(button("Deal another hand", "new")),
            self.seed is not None
            and bool(hand.log)
            and fold("The action so far", action_log(hand)),
        ]

    def folded(self) -> h.Node:
        return self.seed is not None and super().folded()

    def view(self) -> h.Node:
        if self.seed is None:
            return stage(empty_table(self.seats), words("Shuffling…"), None, data_tick=0)
        if self.is_over:
            again = button("Deal another hand", "new", primary=True, data_focus=True)
            return stage(None, self._scorecard(), main_bar(again), data_show="over")
        return self._job()


@live
def deal_a_hand(
    seats: int = 5, seed: int | None = None, rules: str | House | None = None
) -> DealAHand:
    """Put the reader in the dealer's seat at a 10/20 table of three to eight.

    >>> widgets.deal_a_hand(seats=5, seed=1)
    """
    widget = DealAHand.of(seats, rules)
    return widget if seed is None else widget.dealt(read_seed(seed))
