"""A widget with the reader's work on it: what is stored, and what can be brought back.

Every widget is kept in this one way. A record holds those of its `kept` fields that differ from
how the widget opened, and is stored under a name that only the same deal has.
"""

import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import htpy as h

from stud8lib.practice.fingerprints import fingerprint
from stud8lib.views.controls import button
from stud8lib.widgets.base import Event, Loss, Widget, Work

VERSION = 1
MOST_ASIDE = 8

_NOT_THE_READERS = ("tick", "stored", "page")
_OTHER_TAB = "the other tab's work"
_DAMAGED = "Your saved work here is damaged, or from a newer edition, so this starts afresh."


class Aside(NamedTuple):
    """Work that can be brought back. `left` is what took its place."""

    what: str
    work: Work
    left: Work | None = None


def name_of(widget: Widget) -> str:
    return f"{widget.kind}-{fingerprint(widget.setting):08x}"


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(part) for name, part in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Desk:
    first: Widget
    widget: Widget
    aside: tuple[Aside, ...] = ()
    was_finished: bool = False
    is_touched: bool = False  # by the reader, in this tab
    said: str = ""

    @property
    def work(self) -> Work:
        opened = self.first.work
        return {name: value for name, value in self.widget.work.items() if value != opened[name]}

    @property
    def record(self) -> str:
        """Empty if there is nothing to keep."""
        aside = [[one.what, one.work] for one in self.aside]
        saved = {"version": VERSION, "work": self.work, "aside": aside, "done": self.was_finished}
        return json.dumps(saved, separators=(",", ":")) if saved["work"] or aside else ""

    def _showing(self, work: Work) -> Self:
        whole = {name: work.get(name, value) for name, value in self.first.work.items()}
        return replace(self, widget=replace(self.widget, **whole).resumed())

    def _setting_aside(self, loss: Loss, work: Work) -> Self:
        if work == self.work:
            return self
        aside = (*self.aside, Aside(loss.what, work, self.work))
        return replace(self, aside=aside[-MOST_ASIDE:], said=loss.said)

    def _read(self, record: str) -> Self | None:
        """Stored text can hold anything, so it is sound only if the widget can show it."""
        try:
            saved = _frozen(json.loads(record))
            aside = tuple(Aside(str(what), dict(work)) for what, work in saved.get("aside", ()))
            desk = self._showing(saved.get("work", {}))
            if typed := saved.get("typed"):  # the page closed before this had been sent
                desk = replace(desk, widget=desk.widget.update(Event("edit", fields=typed)))
            desk.widget.html()
        except Exception:
            return None
        desk = replace(desk, aside=aside, was_finished=saved.get("done") is True)
        return desk if saved.get("version") == VERSION else None

    def update(self, event: Event) -> Self:
        desk = self if event.action in _NOT_THE_READERS else replace(self, said="")
        match event.action:
            case "resume":
                return desk._resumed(event.value)
            case "other-tab":
                return desk._told_of(event.value)
            case "restart":
                return desk._typed(event)._restarted()
            case "bring-back":
                return desk._typed(event)._brought_back()
            case "link" if known := desk._on_the_link(event.value):
                return known
        return desk._passed_on(event)

    def _typed(self, event: Event) -> Self:
        return self._passed_on(replace(event, action="edit")) if event.fields else self

    def _passed_on(self, event: Event) -> Self:
        widget, loss = self.widget.update(event), self.widget.loss(event)
        after = replace(
            self, widget=widget, was_finished=self.was_finished or widget.is_finished is True
        )
        if event.action not in _NOT_THE_READERS and widget.work != self.widget.work:
            after = replace(after, is_touched=True)
        if loss is None or widget.error[1] or (event.action == "link" and not self.work):
            return after
        before = self if event.action == "edit" else self._typed(event)
        return after._setting_aside(loss, before.work)

    def _resumed(self, record: str) -> Self:
        """With no record, all was erased."""
        if not record:
            return type(self)(self.first, self._showing({}).widget)
        return self._read(record) or replace(self, said=_DAMAGED)

    def _told_of(self, record: str) -> Self:
        """A tab that the reader has not used follows the other. Otherwise it offers to."""
        other = self._read(record)
        if other is None or not self.is_touched:
            return other or self
        ours = replace(self, aside=tuple(one for one in self.aside if one.what != _OTHER_TAB))
        return ours._setting_aside(Loss(_OTHER_TAB, "Another tab has changed this."), other.work)

    def _restarted(self) -> Self:
        blank = replace(self._showing({}), was_finished=False, is_touched=True)
        return blank._setting_aside(Loss("my work", "Started again."), self.work)

    def _brought_back(self) -> Self:
        """Anything done in the meantime is set aside in its turn."""
        if not self.aside:
            return self
        *earlier, last = self.aside
        rest = replace(self, aside=tuple(earlier), is_touched=True)
        back = rest._read(json.dumps({"version": VERSION, "work": last.work}))
        if back is None:
            return replace(rest, said=_DAMAGED)
        back = replace(rest, widget=back.widget)
        is_as_left = last.left == self.work and last.what != _OTHER_TAB
        return (
            back
            if is_as_left or not self.work
            else back._setting_aside(Loss("the other work"), self.work)
        )

    def _on_the_link(self, link: str) -> Self | None:
        """A reload brings the link to what was on show, and must not wipe the work done on it."""
        if not link or link == self.widget.link:
            return self
        for one in self.aside:
            other = self._read(json.dumps({"version": VERSION, "work": one.work}))
            if other and other.widget.link == link:
                rest = tuple(kept for kept in self.aside if kept is not one)
                return replace(self, aside=(*rest, one._replace(left=None)))._brought_back()
        return None

    def html(self) -> str:
        """The widget, and under it the ways back."""
        foot = [
            self.said and h.span(data_say=True)[self.said],
            bool(self.work) and button("Start again", "restart", data_once=True),
            bool(self.aside) and button(f"Bring back {self.aside[-1].what}", "bring-back"),
        ]
        ways_back = h.div(".s8-ways-back.s8-loud" if self.said else ".s8-ways-back")[foot]
        return self.widget.html() + (str(ways_back) if any(foot) else "")
