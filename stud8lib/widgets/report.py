"""A class's hand-ins, as a gradebook."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import MalformedInput, Stud8Error, expect, located
from stud8lib.practice.class_files import TOTAL_LIMIT, File, unpacked
from stud8lib.practice.gradebook import Gradebook, gradebook_of
from stud8lib.practice.hand_ins import read_hand_in
from stud8lib.practice.results import by_student, overview, report_files, slides
from stud8lib.views.controls import (
    bar,
    box,
    button,
    file_field,
    fold,
    link_to,
    main_bar,
    problem,
    text_area,
)
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget
from stud8lib.widgets.records import Work

KEPT_LIMIT = 1_000_000  # characters in all, or about 1,000 hand-ins

# Each file's name and its bytes as text. One that can't be read has no bytes, and then the reason.
Files = tuple[tuple[str, ...], ...]


@lru_cache(maxsize=2)
def _gradebook(files: Files, assignment: str, now: int) -> Gradebook:
    found = (File(name, text.encode("latin-1"), *trouble) for name, text, *trouble in files)
    return gradebook_of(found, assignment, now)


def _to_keep(file: File) -> tuple[str, ...]:
    try:
        read_hand_in(file.content)
    except Stud8Error as error:
        return file.name, "", file.trouble or str(error)
    return file.name, file.content.decode("latin-1")


@dataclass(frozen=True)
class Report(Widget):
    kind = "report"
    live_only = "This marks a class's hand-ins, and makes a gradebook."
    files: Files = kept(())
    added_at: int = kept(0)  # when the last were added, so that we know a date in the future
    assignment: str = kept("")
    unkept: int = kept(0)  # how many files there were, if they were too many to store
    slide: int = 0

    @property
    def setting(self) -> object:
        return self.form

    @property
    def value(self) -> Gradebook:
        return _gradebook(self.files, self.assignment, self.added_at)

    def with_value(self, value: Any) -> Self:
        """Report on these files, given as a mapping of their names to their bytes."""
        if value == self.value:
            return self
        expect(value, Mapping, "a mapping of file names to their bytes")
        return replace(self, files=())._adding(value.items(), now=0)

    @property
    def is_too_large(self) -> bool:
        return sum(len(text) for _, text, *_ in self.files) > KEPT_LIMIT

    @property
    def work(self) -> Work:
        dropped = {"files": (), "unkept": len(self.files)} if self.is_too_large else {}
        return {**super().work, **dropped}

    def _storage_note(self) -> h.Node:
        if self.unkept:
            said = f"Your last {self.unkept:,} files were too many for this browser to keep."
            return box("", "Please add the files again", said)
        said = "These files are too many for this browser to keep once you leave the page."
        return self.is_too_large and box("", "Download the report before you go", said)

    def _adding(self, files: Iterable[tuple[str, bytes]], now: int) -> Self:
        new = map(_to_keep, unpacked(files, already=len(self.files)))
        return replace(self, files=(*self.files, *new), added_at=now, unkept=0, slide=0)

    def on_files(self, event: Event) -> Self:
        return self._adding(event.files, event.now)

    def on_paste(self, event: Event) -> Self:
        pasted = f"Paste {len(self.files) + 1}", self.typed("pasted").encode(errors="replace")
        after = self._adding([pasted], event.now)
        if not any(text for _, text, *_ in after.files[len(self.files) :]):
            raise MalformedInput(
                "There's no whole hand-in here. One starts with stud8-hand-in.", "pasted"
            )
        return after.filled({"pasted": ""})

    def on_edit(self, event: Event) -> Self:
        with located("assignment"):
            _gradebook(self.files, self.typed("assignment"), self.added_at)
        return replace(self, assignment=self.typed("assignment"), slide=0)

    def on_next(self, event: Event) -> Self:
        return replace(self, slide=int(event.value))

    def on_save(self, event: Event) -> Self:
        return self.downloading(event.value, report_files(self.value)[event.value])

    def menu(self) -> h.Node:
        return bar(self.text_field("Only the homework with this link", "assignment"))

    def _most_missed(self) -> h.Node:
        """The slide on show, of the questions missed most. On the full screen, it's alone."""
        every = slides(self.value)
        if not every:
            return None
        at = min(self.slide, len(every) - 1)
        has_next = at + 1 < len(every)
        if not every[at].answer:
            onward = "Show the answer"
        else:
            onward = "Go on" if has_next and every[at + 1].answer else "Next question"
        return every[at].view(
            main_bar(
                button("Back", "next", at - 1, enabled=at > 0, data_key="back"),
                button(onward, "next", at + 1, primary=True, enabled=has_next, data_key="next"),
            )
        )

    def view(self) -> h.Node:
        book, label = self.value, "One or more, as your students sent them"
        saving = bar(
            button("Download the gradebook", "save", "gradebook.csv", primary=True),
            button("Download every answer", "save", "report.csv"),
            button("Download this report", "save", "report.html"),
        )
        return [
            bar(file_field("Add hand-in files, or a zip", "files", TOTAL_LIMIT, True)),
            problem(self.message("file")),
            fold(
                "Paste hand-ins",
                text_area(label, "pasted", self.typed("pasted"), self.message("pasted")),
                bar(button("Add them", "paste")),
            ),
            self._storage_note(),
            h.div(".s8-report", data_show=len(self.files) or None)[
                overview(book), self._most_missed(), by_student(book, link_to)
            ],
            bool(book.reports) and saving,
        ]


@live
def report() -> Report:
    """Mark a class's hand-ins, as the `stud8 report` command does.

    >>> widgets.report()
    """
    return Report()
