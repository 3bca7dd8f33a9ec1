"""`stud8 report` on a class's hand-ins, in wall-clock time."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import choice, random, randrange
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figure import Figure
from stud8lib.practice.hand_ins import HandIn
from stud8lib.practice.papers import Paper, Written, written
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.questions.base import Question
from stud8lib.questions.parts import Number


def an_answer(question: Question) -> Written:
    """Six in ten are right, three follow some wrong rule, and one has amounts picked at random."""
    given, chance = dict(question.answer), random()
    if chance < 0.3:
        given = dict(
            question.solve(choice(list(filter(question.is_changed_by, question.suspects))))
        )
    elif chance < 0.4:
        given |= {part: randrange(200) for part in given if isinstance(part, Number)}
    return written({part: given[part] for part in question.parts_due(given)})


def hand_ins(folder: str, students: int) -> list[Path]:
    """For a fresh homework of twenty questions on every topic."""
    paper = Paper("Week 1", plan_worksheet(None, count=20))
    files = [Path(folder, f"{number}.json") for number in range(students)]
    for file in files:
        answers, seconds = tuple(map(an_answer, paper)), tuple(randrange(60) for _ in paper)
        file.write_text(HandIn(f"Student {file.stem}", paper.link, answers, seconds).text, "utf-8")
    return files


def figures() -> Iterator[Figure]:
    for students in (30, 300, 2000):
        with TemporaryDirectory() as folder:
            hand_ins(folder, students)
            command = [sys.executable, "-m", "stud8lib", "report", folder, "--out", f"{folder}/out"]
            start = perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            yield Figure(f"stud8 report on {students:,} hand-ins", perf_counter() - start, "s")
