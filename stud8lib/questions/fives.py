"""Picking the five cards that play, for high and for low."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import htpy as h
from markupsafe import Markup

from stud8lib.coach import explain, story
from stud8lib.coach.mistakes import HAND_RULES
from stud8lib.coach.mistakes.base import Rule
from stud8lib.coach.story import Step
from stud8lib.game.cards import Cards
from stud8lib.game.hands import high_of, low_of
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.words import SIDES, capital, does, listed, whose
from stud8lib.questions import inputs
from stud8lib.questions.base import Question, Scene
from stud8lib.questions.cards import CardQuestion, reader_of
from stud8lib.questions.parts import NO_LOW, Answer, AnyPart, Five
from stud8lib.questions.reply import Phase, Reply
from stud8lib.views.cards import prose
from stud8lib.views.controls import button
from stud8lib.views.felt import LONE_HAND, Spot, felt
from stud8lib.views.interaction import live
from stud8lib.views.readings import both_ways, lifting, one_way


class PickFives(CardQuestion):
    topic = "fives"
    hint = "For high, look for a flush, then a straight, then pairs. For low, start again."
    because = ""
    sides = SIDES
    suspects = HAND_RULES

    @property
    def prompt(self) -> str:
        name, *others = self.hands
        owner = "the" if others or name == LONE_HAND else whose(name)
        return f"Pick {owner} best five for high, and then for low."

    @cached_property
    def parts(self) -> list[Five]:
        return [
            Five(f"For {side}" if name == LONE_HAND else f"{name}, for {side}", side, name, hand)
            for name, hand in self.hands.items()
            for side in SIDES
        ]

    def solve(self, rule: type[Rule]) -> Answer:
        reader, answer = reader_of(rule), dict[AnyPart, Cards]()
        for part in self.parts:
            five = reader.high(part.hand) if part.side == "high" else reader.low(part.hand)
            answer[part] = five.cards if five else Cards()
        return answer

    @property
    def point(self) -> str:
        made = (
            f"{high_of(hand)}, and {f'{low} for low' if (low := low_of(hand)) else 'no low'}"
            for hand in self.hands.values()
        )
        return capital("; ".join(made))

    def story(self) -> list[Step]:
        return story.readings(self.hands)

    def may_be_chance(self, rule: type[Rule], given: Answer) -> bool:
        """It's no coincidence if the cards that the reader picked show the rule at work."""
        picked = [part for part in self.parts if given[part]]
        is_wrong = set(self.differences(given, self.answer)) & set(picked)
        if is_wrong and all(reader_of(rule).shows_in(p.hand, given[p]) for p in picked):
            return False
        return super().may_be_chance(rule, given)

    def slips(self, given: Answer, wrong: Sequence[AnyPart]) -> list[str]:
        part = next(part for part in self.parts if part in wrong)
        return [_slip(part, given[part]), explain.reading(part.player, part.hand, part.side)]

    def scene(self, reply: Reply, spots: Sequence[Spot]) -> Scene:
        """The hand that's being read, with cards to tap. Any other seats stay as they are."""
        active = next(part for part in self.parts if part == reply.focused)
        high, low = parts = [part for part in self.parts if part.player == active.player]
        spot = next(spot for spot in spots if spot.cards == active.hand)
        if reply.phase is Phase.ANSWERING:
            shown, said = _in_hand(spot, parts, active, reply)
        elif active in reply.wrong and reply.phase is Phase.MISSED:
            shown, said = lifting(spot, reply.given()[active], active.side), ""
        elif active in reply.wrong:
            shown, said = _refuted(spot, active, reply.given()[active], self.answer[active])
        elif reply.wrong:
            shown, said = (
                lifting(spot, reply.given()[active], active.side),
                f"Your {active.side} is right.",
            )
        else:
            shown, said = both_ways(spot, (), reply.given()[high], reply.given()[low]), ""

        def key_for(index: int, card: Markup) -> h.Node:
            value, pressed = f"{reply.slots[active]} {index}", index in reply.picked(active)
            return button(card, "choose", value, pressed=pressed, look="s8-key", data_key=index)

        seats = [replace(shown, key_for=key_for, press=None) if s is spot else s for s in spots]
        # The script can follow the picking from the start by itself, if it's given the words.
        is_blank = not any(map(reply.picked, parts))
        foot = [
            h.div(".s8-pills")[
                [
                    inputs.tab(
                        reply,
                        [p],
                        capital(p.side),
                        f"s8-{p.side}",
                        _to_pick(p) if is_blank else None,
                    )
                    for p in parts
                ],
                inputs.option(reply, low, len(low.hand), NO_LOW, "s8-pill s8-low"),
            ],
            h.p(data_say=True, data_show=reply.phase is Phase.ANSWERING)[prose(said)],
        ]
        return Scene(felt(seats, None, foot, "rows" if len(spots) > 1 else "plain"))


def _slip(part: Five, picked: Cards) -> str:
    if part.side == "high":
        is_same_kind = str(high_of(picked)) == str(high_of(part.hand))
        fault = "you've left out a better card" if is_same_kind else "you can do better"
        return f"That's {high_of(picked)}, but {fault}."
    if low := low_of(picked):
        return f"That's {low}, but you can go lower."
    return "Those five don't make a low." if picked else "There's a low here."


def _nearest(part: Five, picked: Cards, right: Cards) -> Cards:
    """Of equally good fives, the one that is nearest to the reader's."""
    fives = map(Cards, combinations(part.hand, 5))
    equals = [five for five in fives if part.meaning(five) == part.meaning(right)]
    return max(equals, key=lambda five: len(set(five) & set(picked)))


def _refuted(spot: Spot, part: Five, picked: Cards, right: Cards) -> tuple[Spot, str]:
    if not (picked and right):
        said = "These five make a low." if right else "There's no low here."
        return one_way(spot, "low"), said
    nearest = _nearest(part, picked, right)
    drop, add = [c for c in picked if c not in nearest], [c for c in nearest if c not in picked]
    kept = [card for card in picked if card not in drop]
    idle = [card for card in part.hand if card not in (*picked, *add)]
    spot = spot.marking(kept, "lifted", part.side).marking(idle, "dimmed")
    ins, outs = (listed(card.label for card in cards) for cards in (add, drop))
    return spot.marking(drop, "drop").marking(add, "add", "lifted"), f"Play {ins}, not {outs}."


def _in_hand(spot: Spot, parts: Sequence[Five], active: Five, reply: Reply) -> tuple[Spot, str]:
    """The cards picked so far, and what to do next."""
    for part in parts:
        picked = part.value_of(reply.picked(part))
        spot = spot.marking(picked, *([part.side, "lifted"] if part == active else [part.side]))
    count = len(active.value_of(reply.picked(active)))
    if count == 2:
        onward = "Low" if active.side == "high" else "Answer"
        return spot, f"2 of 5. If these are the two to leave out, press {onward}."
    if reply.picked(active) and not count:
        return spot, "You're saying there's no low."
    if count:
        return spot, f"{count} of 5 for {active.side}."
    return spot, _to_pick(active)


def _to_pick(part: Five) -> str:
    play = "play" if part.player == LONE_HAND else does(part.player, "play", opens=False)
    return f"Tap the five cards that {play} for {part.side}."


@live
def ask_fives(cards: CardsLike) -> Question:
    """Ask which five of these seven cards play for high, and which for low.

    >>> widgets.ask_fives("Ac 2d 3h 4s 6c Kd Qh")
    """
    return PickFives({LONE_HAND: exactly(cards, 7, 7, "A hand")})
