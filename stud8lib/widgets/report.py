"""A class's hand-ins, as a gradebook."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import MalformedInput, Stud8Error, expect, located
from stud8lib.practice import hand_ins
from stud8lib.practice.gradebook import Gradebook, make_gradebook
from stud8lib.practice.results import class_report, report_files
from stud8lib.views.controls import bar, box, button, file_field, fold, link_to, problem, text_area
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget, Work

KEPT_LIMIT = 1_000_000  # characters in all, or about 1,000 hand-ins

Files = tuple[tuple[str, str], ...]


@lru_cache(maxsize=2)
def _gradebook(files: Files, assignment: str) -> Gradebook:
    return make_gradebook(((name, text.encode("latin-1")) for name, text in files), assignment)


def _to_keep(content: bytes) -> str:
    """Of anything but a hand-in, the file's name is all that we need."""
    with suppress(Stud8Error):
        hand_ins.read_hand_in(content)
        return content.decode("latin-1")
    return ""


@dataclass(frozen=True)
class Report(Widget):
    kind = "report"
    files: Files = kept(())  # each one's name, and its bytes as text
    assignment: str = kept("")
    unkept: int = kept(0)  # how many files there were, if they were too many to store

    @property
    def setting(self) -> object:
        return self.form

    @property
    def value(self) -> Gradebook:
        return _gradebook(self.files, self.assignment)

    def with_value(self, value: Any) -> Self:
        """A mapping of file names to their bytes."""
        if value == self.value:
            return self
        expect(value, Mapping, "a mapping of file names to their bytes")
        return replace(self, files=())._adding(value.items())

    @property
    def is_too_large(self) -> bool:
        return sum(len(text) for _, text in self.files) > KEPT_LIMIT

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

    def _adding(self, files: Iterable[tuple[str, bytes]]) -> Self:
        new = ((name, _to_keep(content)) for name, content in hand_ins.unpacked(files))
        after = replace(self, files=(*self.files, *new), unkept=0)
        _gradebook(after.files, after.assignment)  # which refuses too many
        return after

    def on_files(self, event: Event) -> Self:
        return self._adding(event.files)

    def on_paste(self, event: Event) -> Self:
        pasted = self.typed("pasted").encode(errors="replace")
        if not any(_to_keep(content) for _, content in hand_ins.unpacked([("", pasted)])):
            raise MalformedInput(
                "There's no whole hand-in here. One starts with stud8-hand-in.", "pasted"
            )
        return self.filled({"pasted": ""})._adding([(f"Paste {len(self.files) + 1}", pasted)])

    def on_edit(self, event: Event) -> Self:
        with located("assignment"):
            _gradebook(self.files, self.typed("assignment"))
        return replace(self, assignment=self.typed("assignment"))

    def on_save(self, event: Event) -> Self:
        return self.downloading(event.value, report_files(self.value)[event.value])

    def menu(self) -> h.Node:
        return bar(self.text_field("Only the homework with this link", "assignment"))

    def view(self) -> h.Node:
        book, label = self.value, "One or more, as your students sent them"
        saving = bar(
            button("Download the gradebook", "save", "gradebook.csv", primary=True),
            button("Download every answer", "save", "report.csv"),
            button("Download this report", "save", "report.html"),
        )
        return [
            bar(file_field("Add hand-in files, or a zip", "files", hand_ins.TOTAL_LIMIT, True)),
            problem(self.message("file")),
            fold(
                "Paste hand-ins",
                text_area(label, "pasted", self.typed("pasted"), self.message("pasted")),
                bar(button("Add them", "paste")),
            ),
            self._storage_note(),
            h.div(".s8-report", data_show=len(self.files) or None)[class_report(book, link_to)],
            bool(book.reports) and saving,
        ]


@live
def report() -> Report:
    """Mark a class's hand-ins, as the `stud8 report` command does.

    >>> widgets.report()
    """
    return Report()
