"""A scripted hand, a sentence and a tap at a time. The words are the author's, and every card,
figure and verdict is the engine's.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, combinations
from typing import NamedTuple, Self

import htpy as h
from markupsafe import Markup

from stud8lib.coach.commentary import Beat, as_you, beats, why_not_leader
from stud8lib.coach.facts import seen_by
from stud8lib.coach.story import Pile
from stud8lib.game.cards import Cards
from stud8lib.game.chips import money
from stud8lib.game.deal import Hand
from stud8lib.game.errors import IllegalInput, MalformedInput, expect, quote
from stud8lib.game.hands import five_of, high_of, low_of
from stud8lib.game.order import leader
from stud8lib.game.words import SIDES, STREETS, WAGERS, YOU, ActionKind, Side, capital, does, listed
from stud8lib.views.cards import with_bold
from stud8lib.views.controls import (
    button,
    grid,
    main_bar,
    note,
    onward_button,
    page_link,
    stage,
    title,
)
from stud8lib.views.felt import Spot
from stud8lib.views.interaction import Event, kept, live
from stud8lib.views.table import (
    acting,
    action_buttons,
    beat_felt,
    before_the_deal,
    ending,
    showdown_felt,
    street_in_full,
    table_felt,
    table_spots,
    words,
)
from stud8lib.widgets.base import Widget
from stud8lib.widgets.walkthrough import scripted_actions

BEAT_MS = 800
_AT_THE_END = ("high", "low", "showdown", "push", "finish")
_ACTIONS: tuple[ActionKind, ...] = ("check", "bring-in", "call", *WAGERS)
_INSTRUCTION = re.compile(r"(?<=[.!?]) \*\*[^*]+\*\*$")  # a last sentence, all in bold
_CUES = ("ante", "look", "first", *_ACTIONS, *_AT_THE_END)


class Cue(NamedTuple):
    """What the reader is to `do`, what they're told, and what they're told if they do otherwise."""

    do: str
    words: str
    otherwise: str = ""


@lru_cache(maxsize=4)
def _beats(hand: Hand, actions: tuple[str, ...]) -> list[Beat]:
    return beats(accumulate(actions, Hand.act, initial=hand))


def _stops(script: Sequence[Cue], told: Sequence[Beat], seat: str) -> Iterator[int]:
    """The beat at which the hand waits for each cue."""
    at, has_acted = 0, False
    for cue in script:
        later = range(at + 2 if has_acted else at + 1, len(told))
        if cue.do in _AT_THE_END:
            at = len(told) - 1
        elif cue.do in _ACTIONS:
            turn = next((n for n in later if told[n].is_action and told[n].player == seat), None)
            if turn is None or told[turn].hand.log[-1].kind != cue.do:
                raise IllegalInput(
                    f"The script says {cue.do}, but that isn't {seat}'s next action."
                )
            at = turn - 1
        elif has_acted:
            at = next((n for n in later if not told[n].is_action), at)
        has_acted = cue.do in _ACTIONS
        yield at


def _on_show(beat: Beat) -> Hand:
    """The hand as far as this beat has dealt it. After an all-in, the real one is ahead."""
    hand, street = beat.hand, beat.street
    if street == hand.street:
        return hand
    seats = tuple(replace(seat, cards=Cards(seat.cards[:street])) for seat in hand.seats)
    shown = replace(hand, seats=seats, street=street, community=None)
    return replace(shown, leader=leader(shown.boards, street, hand.house))


def _figures(beat: Beat, seat: str) -> dict[str, object]:
    """What a script's words can refer to."""
    hand, seen = beat.hand, seen_by(beat.hand, seat, beat.street)
    shown, result = _on_show(beat), hand.settlement
    (first,) = (one for one in shown.seats if one.name == shown.leader)  # who may have folded since
    board = shown.lead_boards.get(first.name, first.cards.up)
    returned = result.returned if result else {}
    amounts = {
        **asdict(hand.stakes),
        "pot": result.total if result else hand.pot,
        "cost": hand.options.get("call", 0),
        "won": result.awards[seat] if result else 0,
        "put_in": next(one.paid for one in hand.seats if one.name == seat) - returned.get(seat, 0),
    }
    return {name: money(amount) for name, amount in amounts.items()} | {
        "first": first.name,
        "door": board[0].label,
        "board": high_of(board),
        "card": seen.own[-1].label,
        "high": high_of(seen.own),
        "low": low_of(seen.own) or "no low",
        "outs": len(seen.outs),
        "unseen": len(seen.unseen),
    }


def _streets(hand: Hand) -> h.Node:
    rows = [
        (
            capital(STREETS[street]),
            {3: "2 down, 1 up", 7: "1 down"}.get(street, "1 up"),
            "Lowest card" if street == 3 else "Highest showing",
            money(hand.stakes.bet(street)),
        )
        for street in STREETS
    ]
    return grid(["Street", "You get", "Who starts", "Bet"], rows, words=True)


@dataclass(frozen=True)
class GuidedHand(Widget):
    kind = "guided_hand"
    hand: Hand
    actions: tuple[str, ...]
    seat: str
    script: tuple[tuple[str, ...], ...]
    step: int = kept(0)
    picked: tuple[int, ...] = kept(())  # positions among the reader's cards
    beat: int = 0

    @cached_property
    def cues(self) -> list[Cue]:
        return [Cue(*cue) for cue in self.script]

    @property
    def beats(self) -> list[Beat]:
        return _beats(self.hand, self.actions)

    @cached_property
    def stops(self) -> list[int]:
        return list(_stops(self.cues, self.beats, self.seat))

    @property
    def cue(self) -> Cue:
        return self.cues[self.step]

    @property
    def shown(self) -> Beat:
        return self.beats[self.beat]

    @property
    def is_waiting(self) -> bool:
        return self.beat == self.stops[self.step]

    @property
    def setting(self) -> object:
        return self.beats[-1].hand, self.seat, [cue.do for cue in self.cues]

    @property
    def value(self) -> Hand:
        return self.shown.hand

    @property
    def is_finished(self) -> bool:
        return self.step == len(self.cues) - 1 or self.cue.do == "push"

    @property
    def is_by_choosing(self) -> bool:
        return True

    def resumed(self) -> Self:
        return replace(super().resumed(), beat=self.stops[self.step])

    def words_of(self, step: int) -> str:
        figures = _figures(self.beats[self.stops[step]], self.seat)
        return self.cues[step].words.format_map(figures)

    def _onward(self) -> Self:
        step = min(self.step + 1, len(self.cues) - 1)
        return replace(self, step=step, picked=(), beat=min(self.beat + 1, self.stops[step]))

    def _not_that(self, said: str) -> Self:
        own = self.cue.otherwise.format_map(_figures(self.shown, self.seat))
        return replace(self, news=own or said)

    def _is_for_now(self, event: Event) -> bool:
        return self.is_waiting and event.value.rpartition(" ")[2] == str(self.step)

    def on_tick(self, event: Event) -> Self:
        return replace(self, beat=min(self.beat + 1, self.stops[self.step]))

    def on_next(self, event: Event) -> Self:
        return self._onward() if self._is_for_now(event) else self

    def on_act(self, event: Event) -> Self:
        if not self._is_for_now(event):
            return self
        if event.value.split()[0] == self.cue.do:
            return self._onward()
        return self._not_that(f"You could, but let's **{self.cue.do}** this time.")

    def on_choose(self, event: Event) -> Self:
        if not self._is_for_now(event):
            return self
        index = int(event.value.split()[0])
        return self._seat_tapped(index) if self.cue.do == "first" else self._card_tapped(index)

    def _seat_tapped(self, index: int) -> Self:
        hand = as_you(_on_show(self.shown), self.seat)
        name = hand.seats[index].name
        if name == hand.leader:
            return self._onward()
        if name == hand.to_act:  # which is no mistake, since the turn does pass to them
            leads = "lowest card" if hand.street == 3 else "best hand showing"
            why = f"but only because the player with the {leads} is all-in"
            return replace(self, news=f"{does(name, 'act')} first, {why}. **Tap that player.**")
        return self._not_that(f"{why_not_leader(hand, name)} **Try again.**")

    def _card_tapped(self, index: int) -> Self:
        """Pick a card if it belongs in a best five, so the reader can't reach a dead end."""
        own, picked = seen_by(self.shown.hand, self.seat, 7).own, sorted({*self.picked, index})
        side: Side = "high" if self.cue.do == "high" else "low"
        best, wanted = five_of(own, side), {own[n] for n in picked}
        fives = (Cards(five) for five in combinations(own, 5) if wanted <= set(five))
        if not any(five_of(five, side) == best for five in fives):
            return self._not_that(
                f"The {own[index].label} isn't part of your best {side}. **Try another card.**"
            )
        return self._onward() if len(picked) == 5 else replace(self, picked=tuple(picked))

    def _tappable(self, index: int, spot: Spot) -> Spot:
        if self.cue.do == "first" and spot.cards:
            who = YOU if spot.name == self.seat else spot.name
            name = f"{who}, showing {' and '.join(card.name for card in spot.cards.up)}"
            seat = button("", "choose", f"{index} {self.step}", look="s8-cover", aria_label=name)
            return replace(spot, press=seat)
        if self.cue.do not in SIDES or spot.name != self.seat:
            return spot

        def key_for(n: int, card: Markup) -> h.Node:
            value, pressed = f"{n} {self.step}", n in self.picked
            return button(card, "choose", value, pressed=pressed, look="s8-key", data_key=n)

        picked = (spot.cards[n] for n in self.picked)
        return replace(spot.marking(picked, "lifted", self.cue.do), key_for=key_for)

    def _felt(self) -> h.Node:
        hand, street, you, do = self.shown.hand, self.shown.street, self.seat, self.cue.do
        if not self.is_waiting:
            return beat_felt(self.shown._replace(player=None), [you], you)
        if do == "ante":
            return before_the_deal(hand, you)
        if (result := hand.settlement) and do in ("showdown", "push"):
            return showdown_felt(hand, result, [you], you, 0 if do == "push" else len(result.pots))
        spots = table_spots(hand, street, [you])
        spots = acting(spots, you) if do in _ACTIONS else spots
        piles = [Pile("", result.total)] if result and do in SIDES else None
        spots = [replace(spot, note=None, aside=None) for spot in spots] if piles else spots
        return table_felt(
            hand, street, [self._tappable(*one) for one in enumerate(spots)], piles, you
        )

    def _buttons(self) -> h.Node:
        do, hand = self.cue.do, self.shown.hand
        if do in _ACTIONS or not self.is_waiting:
            return action_buttons(hand, self.is_waiting, self.step, do)
        if do in ("first", *SIDES):
            return main_bar(note(f"{len(self.picked)} of 5" if do in SIDES else ""))
        if self.step == len(self.cues) - 1:
            return main_bar(onward_button())
        label = f"Ante {money(hand.stakes.ante)}" if do == "ante" else "Continue"
        return main_bar(button(label, "next", self.step, primary=True, data_focus=True))

    def view(self) -> h.Node:
        told = self.words_of(self.step)
        if self.cue.do == "finish":
            ways_on = (
                page_link("Play a hand of your own", "play-a-hand", primary=False),
                onward_button("Read on"),
            )
            recap = h.div(".s8-recap")[
                (words(with_bold(one)) for one in told.splitlines()), _streets(self.hand)
            ]
            return stage(None, recap, main_bar(*ways_on), data_show="finish")
        said: h.Node = words(with_bold(self.news or told))
        if not self.is_waiting:
            said = words(self.shown.sentence(self.seat) if self.shown.is_action else "")
        elif self.cue.do == "push" and (result := as_you(self.shown.hand, self.seat).settlement):
            said = ending(result, words(with_bold(told)))
        pause = None if self.is_waiting else BEAT_MS
        return stage(self._felt(), said, self._buttons(), data_tick=pause, data_show=str(self.step))

    def story(self) -> h.Node:
        """Each street's table, the script's words without their instructions, and the betting."""
        hand, you = self.beats[-1].hand, self.seat
        told: dict[int | str, list[h.Node]] = defaultdict(list)  # by street, and then by the cue
        for step, cue in enumerate(self.cues):
            when = cue.do if cue.do in _AT_THE_END else self.beats[self.stops[step]].street
            said = _INSTRUCTION.sub("", self.words_of(step))
            told[when] += [words(with_bold(line)) for line in said.splitlines()]
        page: list[h.Node] = [note("Cards in parentheses are face down.")]
        for beat in (beat for beat in self.beats if beat.kind == "street"):
            spots = table_spots(beat.hand, beat.street, [you], amounts=False)
            page += [table_felt(beat.hand, beat.street, spots, (), you), told[beat.street]]
            page.append(words(street_in_full(as_you(hand, you), beat.street)))
        if result := hand.settlement:
            reading = [told[cue] for cue in ("high", "low", "showdown")]
            page += [title("The showdown"), reading, showdown_felt(hand, result, [you], you)]
        return [
            page,
            told["push"],
            told["finish"],
            self.cues[-1].do == "finish" and _streets(self.hand),
        ]


@live
def guided_hand(hand: Hand, actions: str, seat: str, script: Sequence[Sequence[str]]) -> GuidedHand:
    """Guide the reader through a hand from `s8.deal`, as the player called `seat`.

    Each line of the script is a cue, your words, and if you like your words for a wrong tap. The
    cues are ante, look, first, the reader's own actions, high, low, showdown, push and finish.
    Your words can use **bold**, and these figures: {ante}, {bring_in}, {small_bet}, {big_bet},
    {pot}, {cost}, {first}, {door}, {board}, {card}, {high}, {low}, {outs}, {unseen}, {put_in}
    and {won}. Once the betting is over, {pot} and {put_in} leave out a bet that nobody called. Put
    an instruction last and in bold, and a stored notebook leaves it out.

    >>> script = [("first", "Who has the lowest card?"), ("look", "Yes, {first} has the {door}.")]
    >>> widgets.guided_hand(hand, "bring-in call", "Nora", script)
    """
    steps = scripted_actions(hand, actions, seat)
    if any(one.name.casefold() == "you" and one.name != seat for one in hand.seats):
        raise IllegalInput(f"The reader plays {seat}, so nobody else can be called You.")
    expect(script, list | tuple, "a list of cues, each with its words")
    for cue in script or [()]:
        is_text = isinstance(cue, list | tuple) and all(isinstance(part, str) for part in cue)
        if not (is_text and len(cue) in (2, 3) and cue[0] in _CUES):
            raise MalformedInput(
                f"{quote(cue)} isn't a cue and its words. Use {listed(_CUES, 'or')}."
            )
    widget = GuidedHand(hand, steps, seat, tuple(map(tuple, script)))
    last = widget.beats[-1]
    if {cue.do for cue in widget.cues} & {*_AT_THE_END} and not (
        last.hand.settlement and seat in last.hand.settlement.highs
    ):
        raise IllegalInput(f"For the script to end so, the actions must take {seat} to a showdown.")
    if any(cue.do == "low" for cue in widget.cues) and not low_of(seen_by(last.hand, seat, 7).own):
        raise IllegalInput(f"The script asks for a low, but {seat} doesn't make one.")
    for cue, stop in zip(widget.cues, widget.stops, strict=True):
        shown = _on_show(widget.beats[stop])
        if cue.do == "first" and shown.leader not in shown.boards:
            raise IllegalInput(f"The script asks who's first, after {shown.leader} has folded.")
        try:
            (cue.words + cue.otherwise).format_map(_figures(last, seat))
        except (LookupError, ValueError, AttributeError) as error:
            raise MalformedInput(
                f"{quote(cue.words)} has a figure that the hand can't give: {error}."
            ) from error
    return widget.resumed()
