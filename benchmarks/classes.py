"""`stud8 report` on a class's hand-ins, in wall-clock time."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import random, randrange
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figure import Figure, peak_memory
from stud8lib.practice.hand_ins import HandIn
from stud8lib.practice.papers import Paper
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.base import Question
from stud8lib.questions.parts import Number
from stud8lib.questions.written import Written, written


def an_answer(question: Question) -> Written:
    """Six in ten are right, three make the mistake aimed at, and one has random amounts."""
    given, chance = dict(question.answer), random()
    if chance < 0.3:
        given = dict(question.answer_with(question.aim))
    elif chance < 0.4:
        given |= {part: randrange(200) for part in given if isinstance(part, Number)}
    return written({part: given[part] for part in question.parts_due(given)})


def hand_ins(folder: str, students: int, weeks: int = 1) -> list[Path]:
    """For a fresh homework each week, of twenty questions on every topic."""
    files = []
    for week in range(1, weeks + 1):
        paper = Paper(f"Week {week}", plan_worksheet(None, count=20))
        for number in range(students):
            answers = tuple(map(an_answer, paper))
            hand_in = HandIn(f"Student {number}", paper.link, answers, 10**12 + week)
            files.append(Path(folder, hand_in.file_name))
            files[-1].write_text(hand_in.text, "utf-8")
    return files


def figures() -> Iterator[Figure]:
    for students, weeks in ((30, 1), (200, 10)):
        with TemporaryDirectory() as folder, TemporaryDirectory() as out:
            count = len(hand_ins(folder, students, weeks))
            archive = shutil.make_archive(f"{out}/class", "zip", folder)
            report = ["report", archive, "--out"]
            start = perf_counter()
            command = [sys.executable, "-m", "stud8lib", *report, f"{out}/timed"]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            seconds = perf_counter() - start
            yield Figure(f"stud8 report on a zip of {count:,} hand-ins", seconds, "s", most=5)
            if sys.platform == "linux":
                call = f"main({[*report, f'{out}/weighed']}, standalone_mode=False)"
                memory = peak_memory(f"from stud8lib.cli import main; {call}")
                yield Figure("  its peak memory", memory, "MB", most=300)
