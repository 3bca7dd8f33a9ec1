"""Play a hand from one seat, against simple opponents."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.coach.commentary import Beat, beats
from stud8lib.coach.explain import unconfirmed
from stud8lib.game import houses
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import HIDDEN, Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Hand, deal
from stud8lib.game.errors import IllegalInput, quote
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS
from stud8lib.game.words import WAGERS, ActionKind, capital
from stud8lib.history.phh import to_phh
from stud8lib.practice.opponents import play_until
from stud8lib.questions.tables import NAMES
from stud8lib.views.chances import deck_grid, marks_for
from stud8lib.views.controls import bar, button, fold, lines, note, select
from stud8lib.views.felt import Spot, felt
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.showdown import spots_of
from stud8lib.views.table import action_log, beat_felt, pushed
from stud8lib.widgets.asking import Ending
from stud8lib.widgets.house_choice import choice_of, house_key, keyed_house

READER = "Hero"
STAKES = Stakes(1, 3, 10, 20)
STACK = 1000
ACTION_MS, STREET_MS = 800, 2000  # how long each kind of beat stays
_SEATS = {str(count): str(count) for count in range(2, MOST_PLAYERS + 1)}
# Each button keeps its place, whichever of its actions is on offer.
_BUTTONS: dict[str, tuple[ActionKind, ...]] = {
    "Fold": ("fold",),
    "Call": ("check", "call", "bring-in"),
    "Raise": WAGERS,
}


@lru_cache(maxsize=256)
def _played(
    seats: int, house: House, chip: Amount, seed: int, actions: tuple[str, ...]
) -> tuple[Hand, ...]:
    """Each state of the hand, through the reader's actions and the opponents' in between."""
    if actions:
        before = _played(seats, house, chip, seed, actions[:-1])
        return (*before, *play_until(before[-1].act(actions[-1]), READER, seed))
    names = list(NAMES[: seats - 1])
    names.insert(Luck("seat", seed).below(seats), READER)
    stacks, stakes = dict.fromkeys(names, STACK * chip), STAKES.times(chip)
    return tuple(play_until(deal(stacks, stakes, None, house, seed, chip), READER, seed))


@lru_cache(maxsize=4)
def _beats(
    seats: int, house: House, chip: Amount, seed: int, actions: tuple[str, ...]
) -> list[Beat]:
    return beats(_played(seats, house, chip, seed, actions))


def _label(hand: Hand, action: ActionKind) -> str:
    cost, have = hand.options[action], hand.betting.wagers.get(READER, 0)
    if action not in ("complete", "raise"):
        return capital(action) + (f" {money(cost)}" if cost else "")
    return f"{capital(action)} to {money(have + cost)}"


@dataclass(frozen=True)
class Play(Ending):
    """With no seed yet, it deals a fresh hand as soon as it is running."""

    kind = "play"
    seats: int = kept(4)
    seed: int | None = kept(None)
    dealt_under: str = kept("lesson")  # a hand in play keeps the house that it began in
    actions: tuple[str, ...] = kept(())
    beat: int = 0  # how far the telling has got

    @cached_property
    def beats(self) -> list[Beat]:
        return _beats(
            self.seats,
            keyed_house(self.dealt_under),
            self.houses.chip,
            self.seed or 0,
            self.actions,
        )

    @property
    def hand(self) -> Hand:
        return self.beats[-1].hand

    @property
    def is_caught_up(self) -> bool:
        return self.seed is not None and self.beat >= len(self.beats) - 1

    @property
    def settlement(self) -> Settlement | None:
        return self.hand.settlement if self.is_caught_up else None

    @property
    def value(self) -> Hand | None:
        return None if self.seed is None else self.hand

    def with_value(self, value: Any) -> Self:
        """A seed to deal, or a hand that this deal has passed through."""
        if not isinstance(value, Hand):
            return self._dealt(read_seed(value)).on_skip(Event("skip"))
        actions = tuple(action.kind for action in value.log if action.player == READER)
        if value.deck != self.hand.deck:
            raise IllegalInput("That hand is from another deal. Give its seed instead.")
        return replace(self.unanswered(), actions=actions).on_skip(Event("skip"))

    def _dealt(self, seed: int) -> Self:
        fresh = self.unanswered().filled({"seed": str(seed)})
        seated = replace(fresh, seats=int(self.typed("seats")), dealt_under=house_key(self.house))
        dealt = replace(seated, seed=seed, actions=(), beat=0)
        return dealt.losing("the last hand") if self.actions else dealt

    def _fresh(self, now: int) -> Self:
        return self._dealt(Luck("new", now, self.seed).below(10**6))

    @property
    def _is_changed(self) -> bool:
        """Whether the reader has chosen another table than the one that was dealt to."""
        chosen = self.typed("seats"), house_key(self.house)
        return self.seed is not None and chosen != (str(self.seats), self.dealt_under)

    def _as_chosen(self) -> Self:
        """Until the reader has acted, nothing is lost by dealing again."""
        return self._dealt(self.seed or 0) if self._is_changed and not self.actions else self

    def update(self, event: Event) -> Self:
        return super().update(event)._as_chosen()

    def resumed(self) -> Self:
        return super().resumed()._as_chosen().on_skip(Event("skip"))

    def on_new(self, event: Event) -> Self:
        return self._fresh(event.now)

    def on_repeat(self, event: Event) -> Self:
        return self._dealt(read_seed(self.typed("seed")))

    def on_tick(self, event: Event) -> Self:
        if self.seed is None:
            return self._fresh(event.now)
        return self if self.is_caught_up else replace(self, beat=self.beat + 1)

    def on_skip(self, event: Event) -> Self:
        return self if self.seed is None else replace(self, beat=len(self.beats) - 1)

    def on_act(self, event: Event) -> Self:
        """A button is for one turn, so a second tap cannot act on a street not yet seen."""
        action, _, turn = event.value.partition(" ")
        if not self.is_caught_up or turn != str(len(self.hand.log)):
            return self
        acted = self.filled({"seed": str(self.seed)})
        return replace(acted, actions=(*self.actions, self.hand.legal(action)), beat=self.beat + 1)

    def on_undo(self, event: Event) -> Self:
        return replace(self.unanswered(), actions=self.actions[:-1]).on_skip(event)

    def on_save(self, event: Event) -> Self:
        return self.downloading(f"stud8-{self.seed}.phh", to_phh(self.hand))

    def _buttons(self) -> h.Element:
        options = self.hand.options if self.is_caught_up else {}

        def one(name: str, kinds: tuple[ActionKind, ...]) -> h.Element:
            kind = next((kind for kind in kinds if kind in options), None)
            label = _label(self.hand, kind) if kind else name
            value, primary = f"{kind} {len(self.hand.log)}", bool(kind) and kind != "fold"
            return button(
                label,
                "act",
                value,
                enabled=bool(kind),
                primary=primary,
                data_key=name,
                data_focus=name == "Call",
            )

        return h.div(".s8-bar.s8-main")[[one(name, kinds) for name, kinds in _BUTTONS.items()]]

    def _table(self) -> h.Node:
        if self.seed is None:
            backs = [Spot("", Cards([HIDDEN] * 3)) for _ in range(self.seats)]
            return h.div(data_tick=0)[felt(backs, foot="Shuffling…", layout="table")]
        beat = self.beats[min(self.beat, len(self.beats) - 1)]
        if self.is_caught_up and self.hand.to_act:
            beat = beat._replace(sentence=f"{beat.sentence} Your turn.", player=READER)
        if result := self.settlement:
            beat = beat._replace(hand=pushed(self.hand, result))
        pause = None if self.is_caught_up else ACTION_MS if beat.is_action else STREET_MS
        return h.div(data_tick=pause)[beat_felt(beat, [READER])]

    def _paid_spots(self, result: Settlement) -> list[Spot]:
        """Each seat with its stack once the pot has been paid."""
        spots = spots_of(result.showdown, with_paid=False)
        return [
            replace(s, paid=f"stack {money(STACK * self.houses.chip + result.net[s.name])}")
            for s in spots
        ]

    def _costs(self) -> h.Node:
        hand = self.hand
        if not (self.is_caught_up and hand.to_act):
            return None
        reasons = [hand.why_amount(action) for action, cost in hand.options.items() if cost]
        return lines(filter(None, [*reasons, hand.betting.bar_to_raising(READER)]))

    def _settings(self) -> h.Node:
        is_other = self.seed is not None and self.typed("seed").strip() != str(self.seed)
        playing = f"This hand has {self.seats} seats, under {self.hand.house.name}."
        return h.div(".s8-group")[
            bar(select("Seats", "seats", self.typed("seats"), _SEATS), self.house_field()),
            bar(
                self.text_field("Seed", "seed", inputmode="numeric", data_enter="repeat"),
                button("Deal this seed", "repeat"),
            ),
            note(f"Not dealt yet. The hand on the table is seed {self.seed}." if is_other else ""),
            note(f"{playing} Your change starts with the next deal." if self._is_changed else ""),
            note(unconfirmed(self.house, houses.RULES)),
        ]

    def view(self) -> h.Node:
        result = self.settlement
        shown = self.beats[min(self.beat, len(self.beats) - 1)]
        is_showdown = result is not None and bool(result.highs)
        if result and is_showdown:
            top = [
                note(shown.sentence, data_say=True),
                self.ending(result, self._paid_spots(result)),
            ]
        else:
            top = [h.div(".s8-question")[self._table(), self._buttons()]]
        third = (
            button("Save as PHH", "save")
            if result
            else button("Skip", "skip", enabled=not self.is_caught_up)
        )
        return [
            h.div(".s8-playing", data_show=f"{self.seed} {self.seats} {len(self.actions)}")[
                top,
                h.div(".s8-bar.s8-main.s8-again")[
                    button("Undo", "undo", enabled=bool(self.actions)),
                    button("New deal", "new", primary=bool(result)),
                    third,
                ],
            ],
            h.div(".s8-costs")[self.ledger(result) if result else self._costs()],
            self.seed is not None
            and [
                fold("The action so far", action_log(shown.hand)),
                fold("Live and dead cards", deck_grid(marks_for(shown.hand, READER, shown.street))),
            ],
            self._settings(),
        ]


@live
def play(seats: int = 4, seed: int | None = None, rules: str | House | None = None) -> Play:
    """Let the reader play a 10/20 hand at a table of two to eight.

    >>> widgets.play(seats=4, seed=1)
    """
    if str(seats) not in _SEATS:
        raise IllegalInput(f"A table has from two to eight seats, not {quote(seats)}.")
    widget = Play(int(seats), None, form={"seats": str(seats)}, houses=choice_of(rules))
    return widget if seed is None else widget._dealt(read_seed(seed)).on_skip(Event("skip"))
