"""Play hand after hand from one seat, with a coach who sticks to the facts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, Self

import htpy as h

from stud8lib.coach.commentary import Beat, as_you, beats
from stud8lib.coach.explain import unconfirmed
from stud8lib.coach.facts import coach_line, seen_by
from stud8lib.game import houses
from stud8lib.game.chips import Amount, signed, signed_amount
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS
from stud8lib.practice.drills import Seed, SeedLike, drill_seed
from stud8lib.practice.opponents import EDITION, READER, played
from stud8lib.views.chances import deck_grid, marks_for
from stud8lib.views.controls import bar, button, fold, main_bar, note, select, stage
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.showdown import pot_lines, ruling, totals
from stud8lib.views.table import (
    action_buttons,
    action_log,
    beat_felt,
    empty_table,
    ending,
    showdown_felt,
    words,
)
from stud8lib.widgets.base import Widget
from stud8lib.widgets.house_choice import choice_of, house_key, keyed_house

ACTION_MS, STREET_MS = 700, 1300  # how long each kind of beat stays
_SEATS = {str(count): str(count) for count in range(2, MOST_PLAYERS + 1)}


@lru_cache(maxsize=4)
def _beats(
    seats: int, house: House, chip: Amount, seed: Seed, actions: tuple[str, ...]
) -> list[Beat]:
    return beats(played(seats, house, chip, seed, actions))


def _read_seed(typed: SeedLike) -> Seed:
    seed = drill_seed(typed)
    if seed.edition > EDITION:
        raise MalformedInput(f"{quote(typed)} isn't the seed of a hand to play.", "seed")
    return seed


@dataclass(frozen=True)
class Play(Widget):
    """With no seed yet, it deals a fresh hand as soon as it is running."""

    kind = "play"
    seats: int = kept(4)
    seed: int | None = kept(None)
    edition: int = kept(1)  # of the seed
    dealt_under: str = kept("lesson")  # a hand in play keeps the house that it began in
    actions: tuple[str, ...] = kept(())
    hands: int = kept(0)  # how many were played before this one
    carried: str = kept("0")  # and what the reader won or lost on them
    beat: int = 0  # how far the telling has got

    @property
    def whole_seed(self) -> Seed:
        return Seed(self.edition, self.seed or 0)

    @cached_property
    def beats(self) -> list[Beat]:
        house = keyed_house(self.dealt_under)
        return _beats(self.seats, house, self.houses.chip, self.whole_seed, self.actions)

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
            return self._dealt(_read_seed(value)).caught_up()
        actions = tuple(action.kind for action in value.log if action.player == READER)
        if value.deck != self.hand.deck:
            raise IllegalInput("That hand is from another deal. Give its seed instead.")
        return replace(self, actions=actions).caught_up()

    def caught_up(self) -> Self:
        return self if self.seed is None else replace(self, beat=len(self.beats) - 1)

    def _dealt(self, seed: Seed) -> Self:
        """A hand that was finished goes into the running score, however the next is dealt."""
        hands, net = self._so_far
        seats, house = int(self.typed("seats")), house_key(self.house)
        seated = replace(self.filled({"seed": str(seed)}), seats=seats, dealt_under=house)
        dealt = replace(seated, seed=seed.number, edition=seed.edition, actions=(), beat=0)
        dealt = replace(dealt, hands=hands, carried=str(net))
        return dealt.losing("the last hand") if self.actions else dealt

    @property
    def _is_changed(self) -> bool:
        """Whether the reader has chosen another table than the one that was dealt to."""
        chosen = self.typed("seats"), house_key(self.house)
        return self.seed is not None and chosen != (str(self.seats), self.dealt_under)

    def _as_chosen(self) -> Self:
        """Until the reader has acted, nothing is lost by dealing again."""
        return self._dealt(self.whole_seed) if self._is_changed and not self.actions else self

    def update(self, event: Event) -> Self:
        return super().update(event)._as_chosen()

    def resumed(self) -> Self:
        return super().resumed()._as_chosen().caught_up()

    @property
    def _so_far(self) -> tuple[int, Amount]:
        """How many hands the reader has finished, and their result."""
        result = None if self.seed is None else self.hand.settlement
        net = signed_amount(Decimal(self.carried)) + (result.net[READER] if result else 0)
        return self.hands + bool(result), net

    def on_new(self, event: Event) -> Self:
        return self._dealt(Seed(EDITION, Luck("new", event.now, self.seed).below(10**6)))

    def on_repeat(self, event: Event) -> Self:
        return self._dealt(_read_seed(self.typed("seed")))

    def on_tick(self, event: Event) -> Self:
        if self.seed is None:
            return self.on_new(event)
        return self if self.is_caught_up else replace(self, beat=self.beat + 1)

    def on_skip(self, event: Event) -> Self:
        return self.caught_up()

    def on_act(self, event: Event) -> Self:
        action, _, turn = event.value.partition(" ")
        if not self.is_caught_up or turn != str(len(self.hand.log)):
            return self
        acted = self.filled({"seed": str(self.whole_seed)})
        return replace(acted, actions=(*self.actions, self.hand.legal(action)), beat=self.beat + 1)

    def on_undo(self, event: Event) -> Self:
        return replace(self, actions=self.actions[:-1]).caught_up()

    def on_save(self, event: Event) -> Self:
        from stud8lib.history.phh import to_phh  # a page fetches it only when it's needed

        return self.downloading(f"stud8-{self.whole_seed}.phh", to_phh(self.hand))

    @property
    def _shown(self) -> Beat:
        return self.beats[min(self.beat, len(self.beats) - 1)]

    @cached_property
    def _your_result(self) -> Settlement | None:
        """The settlement as it's put into words, with the reader called You."""
        return as_you(self.hand, READER).settlement if self.is_caught_up else None

    def menu(self) -> h.Node:
        shown, result = self._shown, self._your_result
        is_other = self.seed is not None and self.typed("seed").strip() != str(self.whole_seed)
        playing = f"This hand has {self.seats} seats, under {self.hand.house.name}."
        return [
            bar(select("Seats", "seats", self.typed("seats"), _SEATS), self.house_field()),
            note(f"{playing} Your change starts with the next hand." if self._is_changed else ""),
            note(unconfirmed(self.house, houses.RULES)),
            bar(
                self.text_field("Seed", "seed", inputmode="numeric", data_enter="repeat"),
                button("Deal this seed", "repeat"),
            ),
            note(f"Not dealt yet. The hand on the table is seed {self.whole_seed}." * is_other),
            bar(
                bool(self.actions) and button("Undo my last action", "undo"),
                result is not None and button("Save as PHH", "save"),
            ),
            self.seed is not None
            and [
                result is not None
                and fold("Who got what", pot_lines(result), totals(result), ruling(result)),
                fold("The action so far", action_log(as_you(shown.hand, READER))),
                fold("Live and dead cards", deck_grid(marks_for(shown.hand, READER, shown.street))),
            ],
        ]

    def _tally(self) -> h.Node:
        count, net = self._so_far
        fresh = "We'll keep your score from hand to hand."
        return note(f"After {count} hands: {signed(net)}" if count > 1 else fresh)

    def view(self) -> h.Node:
        if self.seed is None:
            return stage(empty_table(self.seats, READER), words("Shuffling…"), None, data_tick=0)
        beat, is_out = self._shown, READER not in self._shown.hand.boards
        is_turn = self.is_caught_up and bool(self.hand.to_act)
        said: h.Node
        if self.settlement and self._your_result:
            felt = showdown_felt(self.hand, self.settlement, [READER], READER)
            said = ending(self._your_result, self._tally())
            buttons = main_bar(button("Next hand", "new", primary=True, data_focus=True))
        else:
            felt = beat_felt(beat._replace(player=READER) if is_turn else beat, [READER], READER)
            told = beat.sentence(READER)
            facts = coach_line(seen_by(beat.hand, READER, beat.street))
            said = (
                [h.span(".s8-unseen", data_say=True)[told], words(facts)]
                if is_turn
                else words(told)
            )
            skip = main_bar(button("Skip to the end", "skip", data_focus=True))
            buttons = skip if is_out else action_buttons(self.hand, is_turn, len(self.hand.log))
        pause = None if self.is_caught_up else ACTION_MS if beat.is_action else STREET_MS
        moment = f"{self.seed} {self.seats} {len(self.actions)}"
        return stage(felt, said, buttons, data_tick=pause, data_show=moment)


@live
def play(seats: int = 4, seed: SeedLike = None, rules: str | House | None = None) -> Play:
    """Let the reader play 10/20, hand after hand, at a table of two to eight.

    >>> widgets.play(seats=4, seed=1)
    """
    if str(seats) not in _SEATS:
        raise IllegalInput(f"A table has from two to eight seats, not {quote(seats)}.")
    widget = Play(int(seats), None, form={"seats": str(seats)}, houses=choice_of(rules))
    return widget if seed is None else widget.with_value(str(seed))
