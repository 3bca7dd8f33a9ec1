"""Play a hand from one seat, against simple opponents."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import htpy as h

from stud8lib.coach.explain import unconfirmed
from stud8lib.coach.turns import why_amount, why_turn
from stud8lib.game import houses
from stud8lib.game.betting import Stakes
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand, deal
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck, read_seed
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import MOST_PLAYERS, check_names
from stud8lib.game.terms import ActionKind
from stud8lib.game.words import STREETS, capital
from stud8lib.history.phh_writer import to_phh
from stud8lib.practice.opponents import play_until
from stud8lib.practice.scenes import NAMES
from stud8lib.views.cards import prose
from stud8lib.views.controls import bar, button, fold, lines, note, select, title
from stud8lib.views.deck import deck_grid, marks_for
from stud8lib.views.table import action_log, table
from stud8lib.widgets.base import Effects, Event
from stud8lib.widgets.parts.ending import Ending
from stud8lib.widgets.parts.house_choice import HouseChoice

READER = "Hero"
STAKES = Stakes(1, 3, 10, 20)
STACK = 1000
_SEATS = {str(count): str(count) for count in range(2, MOST_PLAYERS + 1)}


@lru_cache(maxsize=256)
def _played(seats: int, house: House, seed: int, actions: tuple[str, ...]) -> Hand:
    """The hand after the reader's actions, with the opponents' in between."""
    if actions:
        return play_until(_played(seats, house, seed, actions[:-1]).act(actions[-1]), READER, seed)
    names = list(NAMES[: seats - 1])
    names.insert(Luck("seat", seed).below(seats), READER)
    return play_until(deal(dict.fromkeys(names, STACK), STAKES, None, house, seed), READER, seed)


def _label(hand: Hand, action: ActionKind) -> str:
    cost, have = hand.options[action], hand.betting.wagers.get(READER, 0)
    if action not in ("complete", "raise"):
        return capital(action) + (f" {money(cost)}" if cost else "")
    return f"{capital(action)} to {money(have + cost)}" + (f" ({money(cost)} more)" if have else "")


@dataclass(frozen=True)
class Play(Ending, HouseChoice):
    seats: int
    seed: int
    actions: tuple[str, ...] = ()

    @property
    def hand(self) -> Hand:
        return _played(self.seats, self.house, self.seed, self.actions)

    @property
    def settlement(self) -> Settlement | None:
        return self.hand.settlement

    def _dealt(self, seed: int) -> Self:
        fresh = self.unanswered().filled({"seed": str(seed)})
        return replace(fresh, seats=int(self.typed("seats")), seed=seed, actions=())

    def on_edit(self, event: Event) -> Self:
        changed = event.fields.keys() & {"seats", "house"}
        return self._dealt(self.seed).filled({"seed": self.typed("seed")}) if changed else self

    def on_new(self, event: Event) -> Self:
        return self._dealt(Luck("new", event.now, self.seed).below(10**6))

    def on_repeat(self, event: Event) -> Self:
        return self._dealt(read_seed(self.typed("seed")))

    def on_act(self, event: Event) -> Self:
        return replace(self, actions=(*self.actions, self.hand.legal(event.value)))

    def on_undo(self, event: Event) -> Self:
        return replace(self.unanswered(), actions=self.actions[:-1])

    def on_save(self, event: Event) -> Self:
        return self

    def effects(self, event: Event) -> Effects:
        if event.action != "save":
            return {}
        return {"download": {"name": f"stud8-{self.seed}.phh", "text": to_phh(self.hand)}}

    def _turn(self, hand: Hand) -> h.Node:
        mine = [index for index, action in enumerate(hand.log) if action.player == READER]
        since = ", ".join(map(str, hand.log[mine[-1] if mine else 0 :]))
        own = next(seat.cards for seat in hand.seats if seat.name == READER)
        labels = {action: _label(hand, action) for action in hand.options}
        reasons = [why_amount(hand, action) for action, cost in hand.options.items() if cost]
        return [
            h.div(data_say=True)[
                since and h.p[f"{since}."],
                title(
                    prose(f"Your turn on {STREETS[hand.street]} street, with {own.label}."),
                    tabindex=-1,
                    data_focus=True,
                ),
            ],
            bar(
                [
                    button(label, "act", action, primary=action != "fold")
                    for action, label in labels.items()
                ]
            ),
            lines(filter(None, [why_turn(hand), *reasons, hand.betting.bar_to_raising(READER)])),
        ]

    def view(self) -> h.Node:
        hand, result = self.hand, self.settlement
        return [
            table(hand, [READER, *(result.highs if result else ())]),
            h.div(".s8-turn")[self.ending(result) if result else self._turn(hand)],
            h.div(".s8-group")[
                bar(
                    button("Undo", "undo", enabled=bool(self.actions)),
                    button("New deal", "new", primary=bool(result)),
                    bool(result) and button("Save as PHH", "save"),
                ),
            ],
            fold("The action so far", action_log(hand)),
            fold("Live and dead cards", deck_grid(marks_for(hand, READER))),
            bar(
                select("Seats", "seats", self.typed("seats"), _SEATS),
                self.house_field(),
            ),
            note(unconfirmed(hand.house, houses.RULES)),
            bar(
                self.text_field("Seed", "seed", inputmode="numeric", data_enter="repeat"),
                button("Deal this seed", "repeat"),
            ),
            note(f"You are {READER}. The same seed and seats give the same deal."),
        ]


def play(seats: int = 4, seed: int = 1, rules: str | House = "lesson") -> Play:
    """A table of two to eight, at 10/20 with an ante of 1 and a bring-in of 3."""
    check_names([f"Player {seat + 1}" for seat in range(min(seats, MOST_PLAYERS + 1))])
    seed = read_seed(seed)
    form = {"seats": str(seats), "seed": str(seed)}
    return Play(seats, seed, form=form, given_house=houses.house(rules))
