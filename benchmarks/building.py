"""`stud8 book` on a copy of the chapters, in wall-clock time."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figure import Figure
from tests.support import ROOT


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        course = shutil.copytree(ROOT / "book", Path(scratch, "course"))
        (course / "_config.yml").write_text("sphinx: {config: {stud8_parallel: true}}")

        def seconds() -> float:
            command = [sys.executable, "-m", "stud8lib", "book", "course", "--out", "site"]
            cache, start = os.environ | {"STUD8_CACHE": f"{scratch}/cache"}, perf_counter()
            subprocess.run(command, cwd=scratch, env=cache, check=True, capture_output=True)
            return perf_counter() - start

        yield Figure("A first build", seconds(), "s")
        yield Figure("A build with nothing changed", seconds(), "s", most=5)
        chapter = course / "07-side-pots.ipynb"
        chapter.write_text(chapter.read_text("utf-8").replace("paid=12", "paid=13"), "utf-8")
        yield Figure("A build with one chapter changed", seconds(), "s", most=8)
