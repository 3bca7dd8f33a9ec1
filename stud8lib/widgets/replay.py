"""Load a hand history, step through a hand, and check the site's payout."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.coach.commentary import Beat, beats
from stud8lib.coach.explain import how_it_ended
from stud8lib.game.cards import HIDDEN
from stud8lib.game.chips import money
from stud8lib.game.errors import IllegalInput, expect, in_file, located
from stud8lib.game.settlement import Settlement
from stud8lib.history import loading
from stud8lib.history.loading import Entry, Skipped
from stud8lib.history.replay import RecordedHand
from stud8lib.practice.shares import Shares
from stud8lib.views import controls
from stud8lib.views.controls import bar, button, fold, lines, main_bar, news, note, select, stage
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.record import against_the_record
from stud8lib.views.showdown import pot_lines, ruling
from stud8lib.views.table import action_log, beat_felt, showdown_felt, words
from stud8lib.views.values import view_of
from stud8lib.widgets.look_back import LookBack
from stud8lib.widgets.records import Work

BATCH = 40  # hands read between two updates of the page
PAGE = 100  # hands in the list at a time, and problems shown
KEPT_LIMIT = 200_000  # characters, or about 60 hands

_split = lru_cache(maxsize=2)(loading.split_hands)


@lru_cache(maxsize=2)
def _replayed(entry: Entry) -> tuple[RecordedHand, list[Beat]]:
    hand = loading.read_entry(entry)
    assert isinstance(hand, RecordedHand)  # it was read once already
    dealt = max(hand.record.last_street, 3)
    return hand, [beat for beat in beats(hand.steps()) if beat.street <= dealt]


@lru_cache(maxsize=4)
def _shares(entry: Entry, name: str) -> Shares:
    return Shares(_replayed(entry)[0].steps(), name)


def _kind(hand: RecordedHand) -> str:
    """A few words for the list of hands: the pot's size, and how it was won."""
    result = hand.settlement
    if result is None:
        return "not settled"
    pot = f"pot {money(result.total + result.showdown.total_rake)}"
    if sum(chips > 0 for chips in result.awards.values()) > 1:
        return f"{pot}, split pot"
    return f"{pot}, showdown" if result.highs else pot


@dataclass(frozen=True)
class Replay(LookBack):
    """A hand history. To save memory it keeps a label for each hand, and reads one when it's
    chosen.
    """

    kind = "replay"
    source: str = kept("")
    chosen: int = kept(0)
    step: int = kept(0)
    is_excerpt: bool = kept(False)  # whether `source` is one hand of a history too long to keep
    choosing: bool = kept(False)  # whether the form for another history is open
    read: int = 0
    hands: tuple[tuple[int, str], ...] = ()
    disputed: tuple[int, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    stopped: bool = False

    @property
    def texts(self) -> tuple[Entry, ...]:
        every = _split(self.source) if self.source else ()
        return every[: self.read] if self.stopped else every

    @property
    def live_only(self) -> str:
        return "" if self.hands else "This steps through a hand history, and checks its payout."

    def story(self) -> h.Node:
        if not self.hands:
            return None
        recorded, told = self.current
        return [action_log(told[-1].hand), view_of(recorded)]

    def folded(self) -> None:
        return None

    @property
    def setting(self) -> object:
        return self.source

    @property
    def work(self) -> Work:
        """What to store. A browser has little room, so of a long history it's the hand on show."""
        form = {"text": self.typed("text")} if len(self.typed("text")) <= KEPT_LIMIT else {}
        others = {name: text for name, text in self.form.items() if name != "text"}
        work = {**super().work, "form": others | form if "text" in self.form else others}
        if len(self.source) <= KEPT_LIMIT:
            return work
        shown = self.texts[self.hands[self.chosen][0]].text if self.hands else ""
        return {**work, "source": shown, "chosen": 0, "is_excerpt": True}

    def _unread(self) -> Self:
        return replace(self, read=0, hands=(), disputed=(), skipped=(), stopped=False)

    def resumed(self) -> Self:
        widget = super().resumed()._unread()
        while widget.read < len(widget.texts):
            widget = widget.on_tick(Event("tick"))
        return widget

    @property
    def current(self) -> tuple[RecordedHand, list[Beat]]:
        if not self.hands:
            raise IllegalInput("Open a hand history first.")
        return _replayed(self.texts[self.hands[self.chosen][0]])

    @property
    def settlement(self) -> Settlement | None:
        hand, steps = self.current
        return hand.settlement if self.step == len(steps) - 1 else None

    @property
    def _known_players(self) -> list[str]:
        """Those whose cards we know and who had a turn, unless a hand that stayed is hidden."""
        hand = self.current[1][-1].hand
        known = [seat.name for seat in hand.seats if HIDDEN not in seat.cards]
        if not self.settlement or hand.boards.keys() - known:
            return []
        return [name for name in known if any(action.player == name for action in hand.log)]

    @property
    def looked_back_on(self) -> Shares:
        names, chosen = self._known_players, self.typed("player")
        if not names:
            raise IllegalInput("To look back, we need a finished hand whose cards are known.")
        stayed = max(names, key=self.current[1][-1].hand.boards.__contains__)
        return _shares(
            self.texts[self.hands[self.chosen][0]], chosen if chosen in names else stayed
        )

    @property
    def value(self) -> RecordedHand | None:
        return self.current[0] if self.hands else None

    def with_value(self, value: Any) -> Self:
        """Load the text of a history, or show one of the hands that are loaded."""
        lines = [self.texts[index].line for index, _ in self.hands]
        if isinstance(value, RecordedHand) and value.record.line in lines:
            return self.on_show(Event("show", str(lines.index(value.record.line))))
        expect(value, str, "the text of a hand history")
        return self.loaded(value).resumed()

    def loaded(self, text: str) -> Self:
        with located("text"):
            _split(text)
        fresh = replace(self._unread().not_looking_back(), chosen=0, step=0, choosing=False)
        fresh = fresh.losing("the last history") if self.hands else fresh
        return replace(fresh, source=text, is_excerpt=False).on_tick(Event("tick"))

    def on_paste(self, event: Event) -> Self:
        return self.loaded(self.typed("text"))

    def on_file(self, event: Event) -> Self:
        ((name, content),) = event.files
        with in_file(name):
            return self.loaded(loading.decoded(content))

    def on_another(self, event: Event) -> Self:
        return replace(self, choosing=not self.choosing)

    def on_stop(self, event: Event) -> Self:
        return replace(self, stopped=self.stopped or self.read < len(self.texts))

    def on_tick(self, event: Event) -> Self:
        if self.is_looking_back:
            return self.worked_on()
        hands: list[tuple[int, str]] = []
        disputed, skipped = [], []
        batch = self.texts[self.read : self.read + BATCH]
        for index, one in enumerate(map(loading.read_entry, batch), self.read):
            if isinstance(one, Skipped):
                skipped.append(one)
                continue
            label = f"{one.record.title}, {_kind(one)}"
            if one.differs_by_an_unconfirmed_rule:
                label += ", an odd chip differs"
            elif one.disagreements:
                disputed.append(len(self.hands) + len(hands))
                label += ", record disagrees"
            hands.append((index, label))
        return replace(
            self,
            read=self.read + len(batch),
            hands=self.hands + tuple(hands),
            disputed=self.disputed + tuple(disputed),
            skipped=self.skipped + tuple(skipped),
        )

    def on_show(self, event: Event) -> Self:
        chosen = min(max(int(event.value), 0), max(len(self.hands) - 1, 0))
        return replace(self.not_looking_back(), chosen=chosen, step=0)

    def on_edit(self, event: Event) -> Self:
        if "player" in event.fields:
            return self.not_looking_back().on_look(Event("look"))
        picked = event.fields.get("hand") or event.fields.get("page")
        return self.on_show(Event("show", picked)) if picked else self

    def on_beat(self, event: Event) -> Self:
        step = min(max(self.step + int(event.value), 0), len(self.current[1]) - 1)
        return replace(self.not_looking_back(), step=step)

    def _opener(self) -> h.Element:
        return h.div[
            bar(controls.file_field("Open a file", "file", loading.SIZE_LIMIT)),
            controls.problem(self.message("file")),
            controls.text_area(
                "Or paste a history", "text", self.typed("text"), self.message("text")
            ),
            bar(button("Load the pasted text", "paste", primary=True)),
        ]

    def _report(self) -> h.Node:
        broken = [skip.reason for skip in self.skipped if not skip.game]
        more = [f"And {len(broken) - PAGE:,} more."] if len(broken) > PAGE else []
        where = f" in {len(self.disputed):,} of them" if len(self.hands) > 1 else ""
        disputed = f" The record disagrees with the engine{where}."
        later = [index for index in self.disputed if index > self.chosen] or self.disputed
        return [
            h.p(data_say=True, data_show=True)[
                loading.summary(len(self.hands), self.skipped),
                bool(self.disputed) and disputed,
                self.is_excerpt and " Only this hand was kept. Open the file again for the rest.",
                self.stopped and " Loading was stopped before the end.",
            ],
            bool(broken) and not self.hands and lines(broken[:PAGE] + more),
            bool(broken and self.hands) and fold("What was left out", lines(broken[:PAGE] + more)),
            bool(later) and bar(button("Next disagreement", "show", later[0], data_key="disputed")),
        ]

    def _chooser(self) -> h.Node:
        count, first = len(self.hands), self.chosen // PAGE * PAGE
        pages = {str(n): f"{n + 1} to {min(n + PAGE, count)}" for n in range(0, count, PAGE)}
        hands = {str(n): f"{n + 1}. {self.hands[n][1]}" for n in range(first, count)[:PAGE]}
        return count > 1 and bar(
            count > PAGE and select("Hands", "page", str(first), pages),
            select("Choose a hand", "hand", str(self.chosen), hands),
            button(
                "Next hand",
                "show",
                self.chosen + 1,
                enabled=self.chosen + 1 < count,
                data_key="next",
            ),
        )

    def _looking_back(self) -> h.Node:
        names = {name: name for name in self._known_players}
        whose = select("Whose share", "player", self.looked_back_on.name, names)
        done = button("Back to the result", "beat", 0, primary=True, data_focus=True)
        return [self.look_back("", done), bar(whose)]

    def _stepper(self) -> h.Node:
        if self.is_looking_back:
            return self._looking_back()
        recorded, told = self.current
        beat, last, result = told[self.step], len(told) - 1, self.settlement
        everyone = [seat.name for seat in beat.hand.seats]
        felt, said = beat_felt(beat, everyone), words(beat.sentence())
        if result:
            felt = showdown_felt(beat.hand, result, everyone)
            said = words(how_it_ended(result))
        buttons = main_bar(
            button("Back", "beat", -1, enabled=self.step > 0),
            button("Next action", "beat", 1, enabled=self.step < last, primary=True),
            button("Look back", "look")
            if self._known_players
            else button("To the end", "beat", 10**6, enabled=self.step < last),
        )
        where = note(f"{recorded.record.title}, step {self.step + 1} of {last + 1}")
        return [
            stage(
                felt,
                said,
                buttons,
                h.div(".s8-asking")[where],
                data_show=f"hand {self.chosen}",
                data_tool="replay",
            ),
            h.div(".s8-ending")[
                result is not None
                and [pot_lines(result), against_the_record(recorded), fold("Why", ruling(result))],
                self.step == last and not result and news(" ".join(recorded.notes)),
            ],
            fold("The action so far", action_log(beat.hand)),
        ]

    def view(self) -> h.Node:
        if self.read < len(self.texts):
            label = f"Reading hand {self.read:,} of {len(self.texts):,}"
            return h.div(".s8-loading", data_tick=0)[
                controls.progress(label, self.read, len(self.texts)),
                bar(button("Stop", "stop", data_focus=True)),
            ]
        opening = self.choosing or not self.hands
        return [
            bool(self.hands) and [self._stepper(), self._chooser()],
            bool(self.texts) and self._report(),
            bool(self.hands)
            and bar(button("Open your own history", "another", aria_expanded=str(opening).lower())),
            opening and self._opener(),
        ]


@live
def replay(text: str = "") -> Replay:
    """Step through a hand history. `text` is one to start on, and the reader can open their own.

    >>> widgets.replay()
    """
    expect(text, str, "the text of a hand history")
    return Replay().loaded(text) if text else Replay()
