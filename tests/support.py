"""Case files and small builders that the tests share."""

import json
from pathlib import Path

import pytest

import stud8lib as s8
from stud8lib.game.luck import Luck

ROOT = Path(__file__).parent.parent
STAKES = s8.Stakes(1, 3, 10, 20)


def load(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def each_case(name):
    return pytest.mark.parametrize("case", load(name), ids=lambda case: case.get("id"))


def case_named(name, case_id):
    return next(case for case in load(name) if case["id"] == case_id)


def players_of(case):
    return [s8.Player(**player) for player in case["players"]]


def settle_case(case):
    options = {key: case[key] for key in ("pot", "rules", "community") if key in case}
    return s8.settle(players_of(case), **options)


def random_play(seed, stacks, rules="lesson"):
    """Every state of a hand played at random, with folds rare enough to reach showdowns."""
    luck = Luck("play", seed)
    states = [s8.deal(stacks, STAKES, rules=rules, seed=seed)]
    while states[-1].to_act:
        weighted = [a for a in states[-1].options for _ in range(1 if a == "fold" else 6)]
        states.append(states[-1].act(luck.pick(weighted)))
        assert len(states) < 2000, "the hand does not end"
    return states
