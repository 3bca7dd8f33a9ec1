"""Seven cards that can be typed, tapped or dealt: to read, to pick five from, or to search."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import htpy as h
from markupsafe import Markup

from stud8lib.coach.explain import in_short
from stud8lib.game.cards import DECK, Cards
from stud8lib.game.errors import Stud8Error, located
from stud8lib.game.hands import High, Low, Selection, Selections, high_of, low_of, selections
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.words import Side, capital
from stud8lib.questions.fives import PickFives
from stud8lib.views.cards import loose, prose, tag, tiny
from stud8lib.views.controls import (
    bar,
    box,
    button,
    fading,
    fold,
    grid,
    main_bar,
    onward_button,
    stage,
)
from stud8lib.views.felt import LONE_HAND, Spot, dealt, felt
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.readings import both_ways, lifting
from stud8lib.widgets.asking import Asking
from stud8lib.widgets.card_entry import CardEntry, Slot
from stud8lib.widgets.question_view import question_view


@dataclass(frozen=True)
class OneHand(CardEntry):
    first: Cards
    changed: str = kept("")  # the last whole hand that the reader gave

    @cached_property
    def hand(self) -> Cards:
        return exactly(self.changed, 7, 7, "A hand") if self.changed else self.first

    @property
    def setting(self) -> object:
        return self.first

    @property
    def room(self) -> dict[str, int]:
        return {"hand": 7}

    def typed(self, name: str) -> str:
        return self.form.get(name, str(self.first) if name == "hand" else "")

    @cached_property
    def read(self) -> Cards | Stud8Error:
        try:
            with located("hand"):
                return exactly(self.typed("hand"), 7, 7, "A hand")
        except Stud8Error as error:
            return error

    @property
    def is_stale(self) -> bool:
        return isinstance(self.read, Stud8Error)

    @property
    def spotlight(self) -> str:
        """Changes when there's a new hand to scroll to, but not while cards are being tapped in."""
        return "" if self.picking or self.is_stale else str(self.hand)

    @property
    def value(self) -> Any:
        return self.hand

    def with_value(self, value: Any) -> Self:
        return self.filled({"hand": str(exactly(value, 7, 7, "A hand"))})

    def restarted(self) -> Self:
        """This widget as it should be when its cards have changed."""
        raise NotImplementedError

    def filled(self, texts: Mapping[str, str]) -> Self:
        typed = super().filled(texts)
        is_new = isinstance(typed.read, Cards) and typed.read != self.hand
        return replace(typed.restarted(), changed=str(typed.read)) if is_new else typed

    def on_deal(self, event: Event) -> Self:
        luck = Luck("hand", event.now, self.hand)

        def attempt() -> Cards | None:
            hand = Cards(luck.sample(DECK, 7))
            return hand if event.value != "low" or low_of(hand) else None

        fresh = replace(self.filled({"hand": str(keep_trying(attempt))}), picking="")
        return fresh.losing("the last hand") if self.changed else fresh

    def on_clear(self, event: Event) -> Self:
        return self.filled({"hand": ""}).at_slot(Slot("hand", 0)).losing("the cards")

    def own_hand(self) -> h.Node:
        """The way to try other cards."""
        error = self.read if isinstance(self.read, Stud8Error) else None
        dealing = bar(button("Deal a hand", "deal"), button("Deal a low", "deal", "low"))
        own = self.slots(Spot("", self.held("hand"), "Tap a card to change it"), "hand")
        deck = self.deck(button("Clear", "clear"))
        field = self.cards_field("Or type your own seven cards", "hand", error)
        return fold("Try other cards", dealing, felt([own], layout="plain"), deck, field)


@dataclass(frozen=True)
class _AsksForFives(OneHand, Asking):
    @cached_property
    def question(self) -> PickFives:
        return PickFives({LONE_HAND: self.hand})

    def restarted(self) -> Self:
        return self.unanswered()


@dataclass(frozen=True)
class Deal(_AsksForFives):
    kind = "deal"

    @property
    def on_a_page(self) -> list[PickFives]:
        return [self.question]

    def view(self) -> h.Node:
        is_read, (spot,) = self.entries.told is not None, self.question.spots()
        shown = felt([both_ways(spot) if is_read else spot], layout="plain")
        said = is_read and box("", self.question.point)
        buttons = main_bar(
            button("Show me", "tell", "open", enabled=not is_read),
            button("Deal another", "deal", primary=True),
        )
        table = stage(
            h.div(data_say=not is_read)[shown], said, buttons, data_show=self.spotlight or None
        )
        return [fading(self.is_stale, table), self.own_hand()]


@live
def deal(cards: CardsLike) -> Deal:
    """Show seven cards to read, with the answer folded away, and deal others at a tap.

    >>> widgets.deal("Ac 2d 3h 4s 6c Kd Qh")
    """
    return Deal(exactly(cards, 7, 7, "A hand"))


@dataclass(frozen=True)
class PickFive(_AsksForFives):
    kind = "pick_five"

    @property
    def is_finished(self) -> bool:
        return self.reply.is_tried

    @property
    def on_paper(self) -> list[PickFives]:
        return [self.question]

    @property
    def value(self) -> Any:
        """It's the reader's answer here, and not the cards."""
        return super(OneHand, self).value

    def with_value(self, value: Any) -> Self:
        return super(OneHand, self).with_value(value)

    def view(self) -> h.Node:
        return [
            fading(self.is_stale, question_view(self.reply, key=self.spotlight)),
            self.own_hand(),
        ]


@live
def pick_five(cards: CardsLike) -> PickFive:
    """Let the reader pick the best five each way, from these seven cards or any others.

    >>> widgets.pick_five("Ac 2d 3h 4s 6c Kd Qh")
    """
    return PickFive(exactly(cards, 7, 7, "A hand"))


END = 21  # one step past the last selection, where the two winners are shown
PAUSE_MS = 700
_MAKES, _GAP = h.span(".s8-makes"), Markup(h.i(".s8-gap"))


@lru_cache(maxsize=4)
def _selections(hand: Cards) -> Selections:
    return selections(hand)


@lru_cache(maxsize=256)
def _cell(hand: Cards, index: int, is_current: bool, best: tuple[str, ...]) -> Markup:
    """The five in their places among the seven, and what they make each way."""
    one = _selections(hand)[index]
    five = Markup().join(tiny(card) if card in one.cards else _GAP for card in hand)
    names = ", ".join(card.name for card in hand if card in one.cards)
    low = h.b[str(one.low).replace("-", "")] if one.low else None
    sides = bool(best) and h.span(".s8-unseen")[f", best {' and '.join(best)}"]
    inside: h.Node = [
        h.span(class_="s8-five", role="img", aria_label=names)[five],
        " ",
        _MAKES[in_short(one.high), " ", low],
        sides,
    ]
    look = " ".join(["s8-cell", *(f"s8-best-{side}" for side in best)])
    return button(inside, "jump", index, pressed=is_current, look=look)


def _leader(side: Side, name: str, five: Cards) -> h.Element:
    """The best five so far. It's keyed by its cards, so that a new best flies in."""
    return h.div(data_key=f"{side} {five}", data_from="seat ")[
        tag(side, name) if five else name, loose(five)
    ]


def _made(one: Selection) -> str:
    return f"{capital(str(one.high))}; {f'low {one.low}' if one.low else 'no low'}"


@dataclass(frozen=True)
class Search(OneHand):
    kind = "search"
    step: int = kept(0)
    playing: bool = False

    def restarted(self) -> Self:
        return replace(self, step=0, playing=False)

    def resumed(self) -> Self:
        return replace(super().resumed(), playing=False)

    def on_jump(self, event: Event) -> Self:
        return replace(self, step=int(event.value), playing=False)

    def on_play(self, event: Event) -> Self:
        return replace(self, playing=not self.playing, step=self.step % END, picking="")

    def on_tick(self, event: Event) -> Self:
        step = self.step + 1 if self.playing else self.step
        return replace(self, step=step, playing=self.playing and step < END)

    def story(self) -> h.Node:
        every = _selections(self.hand)
        high, low = high_of(self.hand), low_of(self.hand)

        def made(five: High | Low | None, best: High | Low | None) -> h.Node:
            said = capital(str(five)) if five else "–"
            return h.b[f"{said} (best)"] if five and five == best else said

        rows = [(prose(one.cards.label), made(one.high, high), made(one.low, low)) for one in every]
        shown = felt([dealt("", self.hand)], layout="plain")
        return [shown, grid(["Five cards", "High", "Low"], rows, words=True)]

    def folded(self) -> None:
        """The view lists all 21 already."""

    def view(self) -> h.Node:
        every, spot = _selections(self.hand), dealt("", self.hand)
        seen = every[: self.step + 1]
        high = max(one.high for one in seen)
        low = max((one.low for one in seen if one.low), default=None)

        def best(index: int) -> tuple[str, ...]:
            one = every[index]
            sides = {"high": one.high == high, "low": low and one.low == low}
            return tuple(side for side in sides if sides[side] and index <= self.step)

        if is_over := self.step == END:
            spot = replace(both_ways(spot), note="The two winners")
        else:
            now = every[self.step]
            spot = replace(lifting(spot, now.cards), note=f"{self.step + 1} of 21: {_made(now)}")
        leaders = [
            _leader("high", in_short(high), high.cards),
            _leader("low", str(low) if low else "No low", low.cards if low else Cards()),
        ]
        foot = h.div(".s8-best")[h.small["Best of all 21" if is_over else "Best so far"], leaders]
        play = "Pause" if self.playing else "Play again" if is_over else "Play"
        spotlight = f"{self.hand} {self.step}" if self.spotlight else None
        pause = self.playing and PAUSE_MS
        shown = h.div(data_say=not self.playing, data_tick=pause, data_show=spotlight)[
            felt([spot], foot=foot, layout="plain")
        ]
        cells = (_cell(self.hand, index, index == self.step, best(index)) for index in range(END))
        buttons = main_bar(
            button("Deal", "deal", aria_label="Deal a new hand"),
            button(play, "play", primary=not is_over),
            onward_button(primary=is_over),
        )
        search = stage(shown, h.div(".s8-cells")[cells], buttons)
        return [fading(self.is_stale, search), self.own_hand()]


@live
def search(cards: CardsLike) -> Search:
    """Step through all 21 ways to choose five of these seven cards.

    >>> widgets.search("Ac 2d 3h 4s 6c Kd Qh")
    """
    return Search(exactly(cards, 7, 7, "A hand"))
