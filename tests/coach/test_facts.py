"""Every coach line is true, by a check that shares no code with it, and gives nothing away."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import stud8lib as s8
from stud8lib.coach.facts import coach_line, seen_by
from stud8lib.game.luck import Luck
from stud8lib.game.words import NAMES
from tests.support import random_play

NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
KINDS = (
    *("high", "a pair of", "two pair", "three", "a straight to"),
    *("-high flush", "a full house", "four", "a straight flush"),
)


def lows(cards):
    return {1 if card.rank == 14 else card.rank for card in cards if not 8 < card.rank < 14}


def kind_of(cards):
    """Its place in KINDS."""

    def read(five):
        ranks = sorted(card.rank for card in five)
        shape = sorted(Counter(ranks).values(), reverse=True)
        is_run = shape == [1] * 5 and (ranks[4] - ranks[0] == 4 or ranks == [2, 3, 4, 5, 14])
        is_flush = len(five) == 5 and len({card.suit for card in five}) == 1
        if is_run or is_flush:
            return 8 if is_run and is_flush else 5 if is_flush else 4
        pairs = shape.count(2)
        return 7 if shape[0] == 4 else (6 if pairs else 3) if shape[0] == 3 else pairs

    return max(map(read, combinations(cards, min(5, len(cards)))))


def assert_true(line, own, boards, others_seen):
    line, live = line.replace("*", ""), set(s8.DECK) - {*own, *others_seen}
    assert ("no pair" if len(own) < 5 and not kind_of(own) else KINDS[kind_of(own)]) in line
    can_get_there = any(
        len(lows(own) | set(more)) >= 5
        for size in range(8 - len(own))
        for more in combinations(lows(live), size)
    )
    assert can_get_there != bool(re.search("you can't make a low|and no low", line))
    made = re.search(r"([-A\d]{9}) low", line)
    best = "-".join(map(str, sorted(lows(own))[4::-1])).replace("1", "A")
    assert (made and made[1]) == (best if len(lows(own)) >= 5 else None)
    if outs := re.search(r"(\d+) of the (\d+) unseen", line):
        helpful = sum(bool(lows([card]) - lows(own)) for card in live)
        assert (int(outs[1]), int(outs[2])) == (helpful, len(live))
        needs = re.search(r"needs (\w+) more", line)
        assert 5 - len(lows(own)) == (NUMBERS[needs[1]] if needs else 1)
    assert ("a single miss" in line) == (can_get_there and 1 < 5 - len(lows(own)) == 7 - len(own))
    barred = [name for name, up in boards.items() if len(lows(up)) + 7 - len(up) < 5]
    said = re.search(r"\. ([^.]*) can(?:'t)? make a low\.$", line)
    assert bool(said) == bool(barred)
    if said and said[1] == "Nobody else":
        assert barred == list(boards)
    elif said and said[1].endswith("players"):
        assert NUMBERS[said[1].split()[0].lower()] == len(barred)
    elif said:
        assert said[1].split(" and ") == barred


def moments():
    for seed in range(150):
        for hand in random_play(seed, dict.fromkeys(NAMES[: 2 + seed % 7], 5000)):
            if hand.to_act and (hand.opening or seed % 10 == 0):
                yield hand, hand.to_act


def test_every_line_is_true():
    lines = []
    for hand, name in moments():
        (own,) = (list(seat.cards) for seat in hand.seats if seat.name == name)
        others = [seat for seat in hand.seats if seat.name != name]
        boards = {seat.name: seat.cards[2:6] for seat in others if not seat.folded}
        seen = [card for seat in others for card in seat.cards[2:6]]
        lines.append(coach_line(seen_by(hand, name, hand.street)))
        assert_true(lines[-1], own + [hand.community] * bool(hand.community), boards, seen)
    for words in ("would make your low", "more ranks", "a low now", "Nobody else", "players can't"):
        assert any(words in line for line in lines)


def test_a_line_stays_the_same_when_hidden_cards_change():
    for hand, name in moments():
        dealt = {card for seat in hand.seats for card in seat.cards} | {hand.community}
        down = [c for s in hand.seats if s.name != name for c in s.cards if c not in s.cards[2:6]]
        pool = Luck(len(hand.log)).shuffled([*down, *(c for c in s8.DECK if c not in dealt)])
        seats = tuple(
            replace(s, cards=s8.Cards(pool.pop() if c in down else c for c in s.cards))
            for s in hand.seats
        )
        lines = {
            coach_line(seen_by(one, name, hand.street))
            for one in (hand, replace(hand, seats=seats))
        }
        assert len(lines) == 1
