"""Case files and small builders that the tests share."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.game.luck import Luck
from stud8lib.game.showdown import Seat
from stud8lib.practice.drills import Seed
from stud8lib.practice.topics import EDITIONS
from stud8lib.questions.draws import CanMakeLow
from stud8lib.questions.rulings import GiveRuling
from stud8lib.questions.turns import TableQuestion
from stud8lib.questions.winners import PotQuestion
from stud8lib.views.felt import LONE_HAND

ROOT = Path(__file__).parent.parent
STAKES = s8.Stakes(1, 3, 10, 20)
EXERCISE_4_TAPS = [
    *("king of clubs", "king of diamonds", "Low", "king of clubs", "king of diamonds"),
    *("Answer", "Continue", "Hi: Tessa", "Lo: Nora", "Lo: Eli", "Answer", "Continue"),
    *("Split in 2", "Push to Tessa", "Split in 2", "Push to Nora", "Push to Eli", "Answer"),
]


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
        assert len(states) < 2000, "the hand doesn't end"
    return states


def seeds_of(topic, count):
    """So many from each edition that has the topic."""
    editions = (edition for edition, topics in EDITIONS.items() if topic in topics)
    return [Seed(edition, number) for edition in editions for number in range(count)]


def mark(question, *values):
    """The verdict on these values, one for each part in order."""
    return question.mark(dict(zip(question.parts, values, strict=False)))


def seats_of(question):
    """Every seat of a question, with a hand that is shown alone as a seat too."""
    if isinstance(question, TableQuestion | GiveRuling):
        return question.hand.seats
    if isinstance(question, PotQuestion):
        return question.showdown.seats
    if isinstance(question, CanMakeLow):
        return (Seat(LONE_HAND, question.hand), *question.others)
    return tuple(Seat(name, hand) for name, hand in question.hands.items())


houses = st.builds(
    s8.House,
    id=st.sampled_from(["oak", "lesson", "own"]),
    title=st.sampled_from(["Oak Room", "This book", '<b>"Zoë\\']),
    cap=st.none() | st.integers(1, 6),
    cap_lifted=st.sampled_from(["round-begins-heads-up", "heads-up", "two-dealt-in", "never"]),
    tied_boards=st.sampled_from(["seat", "suit"]),
    odd_chip_high=st.sampled_from(["highest-of-five", "highest-of-seven", "seat"]),
    odd_chip_low=st.sampled_from(["highest-of-five", "lowest-of-seven", "seat"]),
    evens_out=st.booleans(),
    last_chip=st.sampled_from(["by-half", "as-high"]),
    spare_cards=st.integers(0, 2),
    community_leads=st.booleans(),
    deals_to_folded=st.booleans(),
    unconfirmed=st.sampled_from([(), ("cap", "evens_out")]),
)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def plain_jupyter_book(course, out, report=print):
    """Every file of the site that `jupyter-book build` makes, by name."""
    command = [
        sys.executable,
        "-B",
        "-c",
        "from jupyter_book.cli.main import main; main()",
        "build",
    ]
    built = subprocess.run([*command, course, "--path-output", out], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    for line in built.stdout.splitlines():
        report(line)
    site = out / "_build" / "html"
    files = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


LOW, FULL = "As 2c 3d 4h 6s 9c Td", "Ks Kd Kc Qs Qh 8d 7c"

SAME_LOW, TWO_PAIR = "6h 4s 3s 2h Ac Jd Tc", "9s 9h 5d 5c 8s Jh 2d"
