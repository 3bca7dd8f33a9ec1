"""A widget with the reader's work on it: what is stored, and what can be brought back.

Every widget is kept in this one way. A record holds those of its `kept` fields that differ from
how the widget opened, and is stored under a name that only the same deal has.
"""

import sys
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import htpy as h

from stud8lib.game.errors import Stud8Error
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.questions.reply import ANSWER
from stud8lib.views.controls import bar, button
from stud8lib.views.interaction import Event
from stud8lib.widgets.base import Loss, Widget
from stud8lib.widgets.records import DAMAGED, Work, read_record, write_record

MOST_ASIDE = 8
_NO_WORK = ("edit", "export", "import")  # unless typing comes with them
_IMPORTED = "imported"  # what web/merging.js sets aside
_OTHER_TAB = "the other tab's work"
_OUR_FAULT = "Sorry, we couldn't bring back your saved work here. That's probably our fault."
_LOCKED = "It's been left as it is, so what you do here won't be saved."
_TOO_LATE = "The cards changed just as you tapped, so that tap didn't count."


class Aside(NamedTuple):
    """Work that can be brought back. `left` is what took its place."""

    what: str
    work: Work
    left: Work | None = None

    @property
    def label(self) -> str:
        return f"Bring back {'my other work' if self.what == _IMPORTED else self.what}"


class Unread(NamedTuple):
    """A stored record that we can't show, and why."""

    record: str
    why: str


def name_of(widget: Widget) -> str:
    return f"{widget.kind}-{fingerprint(widget.setting):08x}"


@dataclass(frozen=True)
class Desk:
    first: Widget
    widget: Widget
    aside: tuple[Aside, ...] = ()
    was_finished: bool = False
    is_touched: bool = False  # by the reader, in this tab
    is_resumed: bool = False  # from a stored record
    unread: Unread | None = None  # while there is one, it must not be written over
    said: str = ""

    @property
    def work(self) -> Work:
        """What has changed since it opened. It's empty until the reader touches the widget."""
        if not (self.is_touched or self.is_resumed):
            return {}
        opened = self.first.work
        return {name: value for name, value in self.widget.work.items() if value != opened[name]}

    @property
    def record(self) -> str:
        """The text to store, which is empty if there's nothing to keep."""
        aside = [[one.what, one.work] for one in self.aside]
        work = self.work
        return write_record(work, aside=aside, done=self.was_finished) if work or aside else ""

    def _showing(self, work: Work) -> Self:
        whole = {name: work.get(name, value) for name, value in self.first.work.items()}
        return replace(self, widget=self.widget.with_work(whole))

    def _setting_aside(self, loss: Loss, work: Work) -> Self:
        if work == self.work:
            return self
        droppable = [one for one in self.aside if one.what != _IMPORTED]
        rest = self._without(droppable[0]) if len(droppable) >= MOST_ASIDE else self
        return replace(self, aside=(*rest.aside, Aside(loss.what, work, self.work)), said=loss.said)

    def _without(self, aside: Aside) -> Self:
        return replace(self, aside=tuple(one for one in self.aside if one is not aside))

    @property
    def _on_offer(self) -> dict[str, Aside]:
        """The last thing that was set aside, and imported work however much has come since."""
        imported = [one for one in self.aside if one.what == _IMPORTED]
        return {one.what: one for one in (*imported[-1:], *self.aside[-1:])}

    def _read(self, record: str) -> Self | Unread:
        """This desk with a stored record's work on it.

        We call a record damaged only if its shape is wrong, or it holds something that the widget
        refuses in so many words. Any other failure could be a fault in our own code.
        """
        try:
            work, aside, typed, is_done = read_record(record, self.first.work)
            desk = self._showing(work)
            if typed:
                desk = replace(desk, widget=desk.widget.update(Event("edit", fields=typed)))
            desk.widget.html()
        except Stud8Error:
            return Unread(record, DAMAGED)
        except ConnectionError:  # the page fetches what it lacks, and sends the record again
            raise
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return Unread(record, _OUR_FAULT)
        desk = replace(desk, aside=tuple(Aside(*one) for one in aside))
        return replace(desk, was_finished=is_done, is_resumed=True, unread=None)

    def _opened(self, aside: Aside) -> Widget | Unread:
        """The widget with this work on it. If it's a student's paper, it asks who's there."""
        desk = self._read(write_record(aside.work))
        if isinstance(desk, Unread):
            return desk
        return desk.widget.update(Event("arrive")) if desk.widget.is_private else desk.widget

    def update(self, event: Event) -> Self:
        desk = self if event.is_passive else replace(self, said="")
        if event.seen not in ("", self.widget.subject):
            return desk._too_late(event)
        match event.action:
            case "resume":
                return desk._resumed(event.value)
            case "other-tab":
                return desk._told_of(event.value)
            case "restart":
                return desk._typed(event)._restarted()
            case "bring-back":
                desk = desk._typed(event)
                chosen = desk._on_offer.get(event.value)
                return desk._brought_back(chosen) if chosen else desk
            case "unlock":
                return replace(desk._typed(event), unread=None)
            case "reread":
                return desk._resumed(desk.unread.record) if desk.unread else desk
            case "link" if known := self._on_the_link(event.value):
                return known
        return desk._passed_on(event)

    def _too_late(self, event: Event) -> Self:
        """Drop a tap, or a typed answer, that was meant for other cards. Other typing is kept.

        If the reader's own last tap changed the cards, it was a double tap and needs no remark.
        """
        fields = {name: text for name, text in event.fields.items() if not name.startswith(ANSWER)}
        desk = self._typed(replace(event, fields=fields))
        return desk if self.is_touched or event.action == "edit" else replace(desk, said=_TOO_LATE)

    def _typed(self, event: Event) -> Self:
        return self._passed_on(replace(event, action="edit")) if event.fields else self

    def _passed_on(self, event: Event) -> Self:
        widget = self.widget.update(event)
        is_act = bool(event.fields) or not (event.is_passive or event.action in _NO_WORK)
        desk = replace(self, is_touched=self.is_touched or is_act)
        is_done = self.was_finished or widget.is_finished is True
        after = replace(desk, widget=widget, was_finished=is_done)
        if widget.loss is None or (event.action == "link" and not self.work):
            return after
        before = desk if event.action == "edit" else desk._typed(event)
        return after._setting_aside(widget.loss, before.work)

    def _resumed(self, record: str) -> Self:
        """Put a stored record's work back. An empty record means that it's all been erased."""
        if not record:
            return type(self)(self.first, self._showing({}).widget)
        desk = self._read(record)
        if isinstance(desk, Unread):
            return replace(self, unread=desk)
        return replace(desk, widget=replace(desk.widget, news=self.widget.news), said="")

    def _told_of(self, record: str) -> Self:
        """Follow another tab's work, or just offer to if the reader has used this tab too."""
        other = self._read(record)
        if isinstance(other, Unread):
            return replace(self, unread=other)
        if self.widget.is_private or other.widget.is_private:
            return self
        if not self.is_touched:
            return other
        aside = [one for one in self.aside if one.what != _OTHER_TAB]
        known = [self.work, *(one.work for one in aside)]
        aside += [one for one in other.aside if one.what != _OTHER_TAB and one.work not in known]
        ours = replace(self, aside=tuple(aside), unread=None)
        return ours._setting_aside(Loss(_OTHER_TAB, "Another tab has changed this."), other.work)

    def _restarted(self) -> Self:
        blank = replace(self._showing(self.widget.given_work), was_finished=False, is_touched=True)
        if self.widget.is_private:
            return blank
        return blank._setting_aside(Loss("my work", "Started again."), self.work)

    def _brought_back(self, chosen: Aside) -> Self:
        """Show work that was set aside, and set aside whatever has been done since."""
        rest, widget = replace(self._without(chosen), is_touched=True), self._opened(chosen)
        if isinstance(widget, Unread):  # if it's our fault, it stays on offer for a later edition
            return replace(rest if widget.why == DAMAGED else self, said=widget.why)
        back = replace(rest, widget=widget)
        is_as_left = chosen.left == self.work and chosen.what != _OTHER_TAB
        if is_as_left or not self.work or self.widget.is_private:
            return back
        if chosen.what == _IMPORTED:  # to the back of the queue, so that each import gets its turn
            return replace(back, aside=(Aside(_IMPORTED, self.work), *back.aside))
        return back._setting_aside(Loss("the other work"), self.work)

    def _on_the_link(self, link: str) -> Self | None:
        """Find the work that's been done on this link already, so a reload can't wipe it."""
        if not link or link == self.widget.link:
            return self
        for one in self.aside:
            if isinstance(widget := self._opened(one), Widget) and widget.link == link:
                return replace(self._without(one), said="")._brought_back(one._replace(left=None))
        return None

    def html(self) -> str:
        """The widget, with the ways back in its menu, or under it if there's something to say."""
        said = f"{self.unread.why} {_LOCKED}" if self.unread else self.said
        has_own_work = bool(self.work) and self.work != self.widget.given_work
        can_restart = has_own_work and not self.widget.is_private  # which has its own way out
        restart = can_restart and button("Start again", "restart", data_once=True)
        back = [button(one.label, "bring-back", what) for what, one in self._on_offer.items()]
        if not said:
            return self.widget.html(bool(restart or back) and bar(restart, back))
        offer: h.Node = back
        if self.unread:
            is_ours = self.unread.why == _OUR_FAULT
            offer = button("Try again", "reread") if is_ours else button("Save over it", "unlock")
        notice = h.div(".s8-ways-back")[h.span(data_say=True)[said], offer]
        return self.widget.html(restart and bar(restart)) + str(notice)
