"""A class's hand-ins, marked afresh and set side by side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.game.errors import expect, located
from stud8lib.practice import hand_ins
from stud8lib.practice.results import class_report, report_files
from stud8lib.views.controls import bar, box, button, file_field, link_to, problem
from stud8lib.views.interaction import Event, kept, live
from stud8lib.widgets.base import Widget, Work

KEPT_LIMIT = 1_000_000  # characters in all, or about 1,000 hand-ins

Files = tuple[tuple[str, str], ...]


@lru_cache(maxsize=2)
def _report(files: Files, assignment: str) -> hand_ins.Report:
    return hand_ins.make_report(
        ((name, text.encode("latin-1")) for name, text in files), assignment
    )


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
    def value(self) -> hand_ins.Report:
        return _report(self.files, self.assignment)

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
        new = ((name, content.decode("latin-1")) for name, content in files)
        after = replace(self, files=(*self.files, *new), unkept=0)
        _report(after.files, after.assignment)  # which refuses too many
        return after

    def on_files(self, event: Event) -> Self:
        return self._adding(event.files)

    def on_edit(self, event: Event) -> Self:
        with located("assignment"):
            _report(self.files, self.typed("assignment"))
        return replace(self, assignment=self.typed("assignment"))

    def on_save(self, event: Event) -> Self:
        return self.downloading(event.value, report_files(self.value)[event.value])

    def view(self) -> h.Node:
        report = self.value
        saving = bar(
            button("Download the report", "save", "report.html"),
            button("Download as CSV", "save", "report.csv"),
        )
        return [
            bar(file_field("Add hand-in files", "files", hand_ins.FILE_LIMIT, multiple=True)),
            problem(self.message("file")),
            self._storage_note(),
            bar(self.text_field("Only this homework link (optional)", "assignment")),
            h.div(".s8-report", data_show=len(self.files) or None)[class_report(report, link_to)],
            bool(report.students) and saving,
        ]


@live
def report() -> Report:
    """Mark a class's hand-ins, as the `stud8 report` command does.

    >>> widgets.report()
    """
    return Report()
