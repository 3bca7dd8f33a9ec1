"""Play hand after hand from one seat, with a coach who sticks to the facts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import htpy as h

from stud8lib.coach.commentary import Beat, as_you, beats
from stud8lib.coach.explain import unconfirmed
from stud8lib.coach.facts import coach_line, seen_by, the_start
from stud8lib.game import houses
from stud8lib.game.chips import Amount, money, signed, signed_amount
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS
from stud8lib.game.words import counted
from stud8lib.practice.drills import Seed, SeedLike, drill_seed
from stud8lib.practice.fingerprints import fingerprint
from stud8lib.practice.opponents import EDITION, READER, played
from stud8lib.practice.shares import Shares
from stud8lib.questions.winners import WhoWins
from stud8lib.views.cards import with_bold
from stud8lib.views.chances import dead_cards_grid
from stud8lib.views.controls import bar, button, fold, main_bar, note, stage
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
from stud8lib.widgets.asking import Asking
from stud8lib.widgets.house_choice import keyed_house
from stud8lib.widgets.look_back import LookBack
from stud8lib.widgets.question_view import question_view
from stud8lib.widgets.seeded_table import SeededTable

ACTION_MS, STREET_MS = 700, 1300  # how long each kind of beat stays


class Table(NamedTuple):
    """All that decides how a hand goes."""

    seats: int
    house: House
    chip: Amount
    seed: Seed
    actions: tuple[str, ...]


@lru_cache(maxsize=4)
def _beats(table: Table) -> list[Beat]:
    return beats(played(*table))


@lru_cache(maxsize=4)
def _shares(table: Table) -> Shares:
    return Shares(played(*table), READER, against_regulars=table.seed.edition == EDITION)


@dataclass(frozen=True)
class Play(LookBack, SeededTable, Asking):
    kind = "play"
    live_only = "This is a table where you play hand after hand."
    sizes = range(2, MOST_PLAYERS + 1)
    edition: int = kept(1)  # of the seed
    actions: tuple[str, ...] = kept(())
    hands: int = kept(0)  # how many were played before this one
    carried: str = kept("0")  # and what the reader won or lost on them
    will_read: bool = kept(False)  # whether the showdown is still for the reader to read
    beat: int = 0  # how far the telling has got
    is_doubting: bool = False  # they've pressed Fold when they could have checked

    @property
    def whole_seed(self) -> Seed:
        return Seed(self.edition, self.seed or 0)

    @property
    def _table(self) -> Table:
        house = keyed_house(self.dealt_under)
        return Table(self.seats, house, self.houses.chip, self.whole_seed, self.actions)

    @cached_property
    def beats(self) -> list[Beat]:
        return _beats(self._table)

    @property
    def hand(self) -> Hand:
        return self.beats[-1].hand

    @property
    def subject(self) -> str:
        return f"{self.seed} {self.seats} {fingerprint(self.dealt_under, self.actions):08x}"

    @property
    def is_caught_up(self) -> bool:
        return self.seed is not None and self.beat >= len(self.beats) - 1

    @property
    def settlement(self) -> Settlement | None:
        return self.hand.settlement if self.is_caught_up and not self.question else None

    @cached_property
    def question(self) -> WhoWins | None:
        """The showdown, if the reader is in it and the chips haven't moved yet."""
        is_due = self.will_read and self.is_caught_up and READER in self.hand.boards
        result = as_you(self.hand, READER).settlement if is_due else None
        return WhoWins(result.showdown) if result and result.is_contested else None

    @property
    def looked_back_on(self) -> Shares:
        if not self.settlement:
            raise IllegalInput("You can look back once the hand is over.")
        return _shares(self._table)

    @property
    def value(self) -> Hand | None:
        return None if self.seed is None else self.hand

    def with_value(self, value: Any) -> Self:
        """Deal a seed, or go back to a state that this hand has been in."""
        if not isinstance(value, Hand):
            return self._given(value)
        actions = tuple(action.kind for action in value.log if action.player == READER)
        if value.deck != self.hand.deck:
            raise IllegalInput("That hand is from another deal. Give its seed instead.")
        return self._after(actions).caught_up()

    def _after(self, actions: tuple[str, ...]) -> Self:
        """The hand after these actions of the reader's, with nothing left over from its end."""
        plain = self.unanswered().not_looking_back()
        return replace(plain, actions=actions, will_read=False, is_doubting=False)

    def caught_up(self) -> Self:
        return self if self.seed is None else replace(self, beat=len(self.beats) - 1)

    @property
    def is_under_way(self) -> bool:
        return bool(self.actions)

    def dealt(self, seed: int, edition: int = 0) -> Self:
        """Deal this seed. The last hand goes into the score, as a fold if it was left half way."""
        hands, net = self._so_far
        said = ""
        if self.actions and self.hand.to_act:
            lost = next(seat.paid for seat in self.hand.seats if seat.name == READER)
            hands, net = hands + 1, net - lost
            said = f"You left the last hand with {money(lost)} in, so it counts as a fold."
        dealt = replace(super().dealt(seed)._after(()), edition=edition or self.edition)
        dealt = dealt.filled({"seed": str(dealt.whole_seed)})
        return replace(dealt, hands=hands, carried=str(net), news=said).caught_up()

    def _given(self, typed: SeedLike) -> Self:
        seed = drill_seed(typed)
        if seed.edition > EDITION:
            raise MalformedInput(f"{quote(typed)} isn't the seed of a hand to play.", "seed")
        return self.dealt(seed.number, seed.edition)

    def resumed(self) -> Self:
        return replace(super().resumed(), is_doubting=False).as_chosen().caught_up()

    @property
    def _so_far(self) -> tuple[int, Amount]:
        """How many hands the reader has finished, and their result."""
        result = None if self.seed is None else self.hand.settlement
        carried = signed_amount(Decimal(self.carried))
        return (self.hands + 1, carried + result.net[READER]) if result else (self.hands, carried)

    def on_new(self, event: Event) -> Self:
        return self.dealt(Luck("new", event.now, self.seed).below(10**6), EDITION)

    def on_repeat(self, event: Event) -> Self:
        return self._given(self.typed("seed"))

    def on_tick(self, event: Event) -> Self:
        if self.is_looking_back:
            return self.worked_on()
        is_telling = self.seed is not None and not self.is_caught_up
        return replace(self, beat=self.beat + 1) if is_telling else super().on_tick(event)

    def on_push(self, event: Event) -> Self:
        return self._after(self.actions) if self.question else self

    @property
    def _turn(self) -> str:
        """Names this turn of this hand. Buttons carry it, so a second tap can't act on the next."""
        return f"{self.hands}.{len(self.hand.log)}"

    def on_act(self, event: Event) -> Self:
        typed, _, turn = event.value.partition(" ")
        if not self.is_caught_up or turn != self._turn:
            return self
        action = self.hand.legal(typed)
        if action == "fold" and "check" in self.hand.options:
            return replace(self, is_doubting=True)
        return self._acted(action, event)

    def on_fold_anyway(self, event: Event) -> Self:
        return self._acted("fold", event) if self.is_doubting else self

    def _acted(self, action: str, event: Event) -> Self:
        """Take the action. A fold skips to the ending, or on third street to the next hand."""
        acted = self.filled({"seed": str(self.whole_seed)})._after((*self.actions, action))
        if action != "fold":
            return replace(acted, will_read=True, beat=self.beat + 1)
        if self.hand.street > 3:
            return acted.caught_up()
        return replace(acted.on_new(event), news="You folded, and here's a new hand.")

    def on_undo(self, event: Event) -> Self:
        return self._after(self.actions[:-1]).caught_up()

    def on_save(self, event: Event) -> Self:
        from stud8lib.history.phh import to_phh  # a page fetches it only when it's needed

        return self.downloading(f"stud8-{self.whole_seed}.phh", to_phh(self.hand))

    @property
    def _shown(self) -> Beat:
        return self.beats[min(self.beat, len(self.beats) - 1)]

    @cached_property
    def _your_result(self) -> Settlement | None:
        """The settlement as it's put into words, with the reader called You."""
        return as_you(self.hand, READER).settlement if self.settlement else None

    def menu(self) -> h.Node:
        shown, result = self._shown, self._your_result
        is_other = self.seed is not None and self.typed("seed").strip() != str(self.whole_seed)
        on_the_table = f"The hand on the table is seed {self.whole_seed}."
        retired = (
            "This seed is from an earlier edition, so it deals that edition's opponents."
            f" For today's regulars, use {EDITION}-{self.seed}."
        )
        playing = f"This hand has {self.seats} seats, under {self.hand.house.name}."
        return [
            self.table_fields(),
            note(f"{playing} Your change starts with the next hand." if self.is_changed else ""),
            note(unconfirmed(self.house, houses.OPTIONS)),
            note(retired if self.seed is not None and self.edition < EDITION else ""),
            bar(bool(self.actions) and button("Undo my last action", "undo")),
            self.seed is not None
            and [
                result is not None
                and fold("Who got what", pot_lines(result), totals(result), ruling(result)),
                fold("The action so far", action_log(as_you(shown.hand, READER))),
                h.div(".s8-unless-wide")[fold("Live and dead cards", self._dead_cards())],
            ],
            fold(
                "Seed and hand history",
                bar(
                    self.text_field("Seed", "seed", inputmode="numeric", data_enter="repeat"),
                    button("Deal this seed", "repeat"),
                ),
                note(f"Not dealt yet. {on_the_table}" if is_other else ""),
                bar(result is not None and button("Save as PHH", "save")),
            ),
        ]

    def _dead_cards(self) -> h.Node:
        return dead_cards_grid(self._shown.hand, READER, self._shown.street)

    def _tally(self) -> str:
        count, net = self._so_far
        return f"After {counted(count, 'hand')}: {signed(net)}" if count else ""

    def _in_play(self) -> h.Element:
        beat, is_turn = self._shown, self.is_caught_up
        felt = beat_felt(beat._replace(player=READER) if is_turn else beat, [READER], READER)
        said: h.Node = words(beat.sentence(READER))
        buttons = action_buttons(self.hand, is_turn, self._turn)
        if self.is_doubting:
            said = words(
                with_bold(
                    "Nobody has bet, so you can **check for free**. Do you still want to fold?"
                )
            )
            check = button("Check", "act", f"check {self._turn}", primary=True, data_focus=True)
            buttons = main_bar(button("Fold anyway", "fold-anyway"), check)
        elif is_turn:
            told = h.span(".s8-unseen", data_say=True)[self.news, " ", beat.sentence(READER)]
            seen = seen_by(beat.hand, READER, beat.street)
            facts = words(with_bold(the_start(seen.own) if beat.street == 3 else coach_line(seen)))
            said = [told, facts, not self.actions and note(f"{self.news} {self._tally()}".strip())]
        return stage(
            felt,
            said,
            [buttons, h.div(".s8-if-wide")[self._dead_cards()]],
            data_tick=None if is_turn else ACTION_MS if beat.is_action else STREET_MS,
            data_show=self._moment,
        )

    @property
    def _moment(self) -> str:
        return f"{self.seed} {self.seats} {len(self.actions)}"

    def _reading(self) -> h.Element:
        """Ask who wins before the chips move, with a button to skip that."""
        push = button("Push the chips", "push", primary=True, data_focus=True)
        answer = button("Answer", "check", primary=True, data_focus=True)
        is_untried = not (self.reply.verdict or self.reply.step_told)
        buttons = is_untried and main_bar(button("Skip", "push"), answer)
        return question_view(self.reply, push, f"showdown {self.seed}", buttons=buttons)

    def view(self) -> h.Node:
        return h.div(data_tool="play")[self._stage()]

    def _stage(self) -> h.Element:
        if self.seed is None:
            return stage(empty_table(self.seats, READER), words("Shuffling…"), None, data_tick=0)
        if self.question:
            return self._reading()
        if not (self.settlement and self._your_result):
            return self._in_play()
        next_hand = button("Next hand", "new", primary=True, data_focus=True)
        if self.is_looking_back:
            return self.look_back(READER, next_hand)
        return stage(
            showdown_felt(self.hand, self.settlement, [READER], READER),
            ending(self._your_result, note(self._tally())),
            main_bar(bool(self.looked_back_on.moments) and button("Look back", "look"), next_hand),
            data_show=f"{self._moment} over",
        )


@live
def play(seats: int = 4, seed: SeedLike = None, rules: str | House | None = None) -> Play:
    """Let the reader play 10/20, hand after hand, at a table of two to eight.

    A `seed` deals the same first hand every time. Give it as the table shows it, with its edition.

    >>> widgets.play(seats=4, seed="3-1")
    """
    widget = Play.of(seats, rules)
    return widget if seed is None else widget.with_value(str(seed))
