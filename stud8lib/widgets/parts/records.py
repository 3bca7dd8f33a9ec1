"""The part of a widget that holds the reader's history, and exports and imports all their work."""

from dataclasses import dataclass, field, replace
from typing import Self

import htpy as h

from stud8lib.game.errors import in_file
from stud8lib.game.words import counted
from stud8lib.practice import export, progress
from stud8lib.practice.review import History
from stud8lib.views.controls import bar, button, file_field, fold, news, problem
from stud8lib.widgets.base import Effects, Event
from stud8lib.widgets.parts.house_choice import HouseChoice

_NO_HISTORY = History()


@dataclass(frozen=True, kw_only=True)
class Records(HouseChoice):
    history: History = field(default=_NO_HISTORY, metadata={"unsent": True})  # a page has its own
    damaged: int = 0
    imported: tuple[tuple[str, str], ...] = ()  # the entries for the host to merge in

    @property
    def storage(self) -> tuple[str, ...]:
        return (*super().storage, progress.PREFIX)

    def on_stored(self, event: Event) -> Self:
        attempts, damaged = progress.read_store(event.data)
        after = replace(super().on_stored(event), imported=())
        if event.value == "all":
            return replace(after, history=History(attempts), damaged=damaged)
        return replace(after, history=self.history.adding(attempts))

    def on_import(self, event: Event) -> Self:
        ((name, content),) = event.files
        with in_file(name):
            attempts, entries, damaged = export.read_file(content)
        new = self.history.unknown(attempts)
        said = f"Imported {counted(len(new), 'new answer')}."
        said += f" {counted(damaged, 'damaged record')} had to be left out." if damaged else ""
        # The newest go first, in case the browser has no room for them all.
        stored = (*entries.items(), *((one.key, one.stored) for one in reversed(new)))
        return replace(self, history=self.history.adding(new), imported=stored, news=said)

    def on_export(self, event: Event) -> Self:
        return self

    def effects(self, event: Event) -> Effects:
        if event.action == "import" and not self.error[1]:
            return {"merge": dict(self.imported)}
        if event.action == "export":
            text = export.write_file(self.history.attempts.values(), event.data)
            return {"download": {"name": "stud8-progress.json", "text": text}}
        return super().effects(event)

    def damage_report(self) -> h.Element:
        said = (
            f"Your saved progress has {counted(self.damaged, 'record')} that cannot be read."
            " Nothing has been overwritten, and you can go on practising."
        )
        return h.div(".s8-storage")[problem(said if self.damaged else "")]

    def export_fold(self) -> h.Element:
        return fold(
            "Export, import or erase",
            bar(
                button("Export all my work", "export", data_with_storage=True, id="export"),
                h.button(type="button", data_erase=True)["Erase all my work"],
            ),
            bar(file_field("Import my work", "import", export.FILE_LIMIT)),
            problem(self.message("file")),
            news(self.news),
        )
