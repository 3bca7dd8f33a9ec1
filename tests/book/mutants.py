"""Plant single faults in the rules, and check that nbval alone catches each one.

Run with `python -m tests.book.mutants`. Each fault goes into a copy of the library, and names the
chapter that teaches the rule: it is that chapter which must fail.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support import ROOT


class Mutant(NamedTuple):
    fault: str
    chapter: str
    module: str
    right: str
    wrong: str


_FAULTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MUTANTS = [Mutant(fault, **change) for fault, change in _FAULTS.items()]


def copy_project(folder):
    for name in ("stud8lib", "book"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)


def nbval(folder, chapter):
    """Run one chapter of the copy in `folder`, against the copy's library."""
    (notebook,) = folder.glob(f"book/{chapter}*.ipynb")
    command = [sys.executable, "-m", "pytest", "-xq", "--color=no", str(notebook)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def run(mutant):
    with TemporaryDirectory() as scratch:
        copy_project(Path(scratch))
        path = Path(scratch, "stud8lib", f"{mutant.module}.py")
        source = path.read_text("utf-8").replace(mutant.right, mutant.wrong)
        compile(source, path, "exec")  # a fault that is only a syntax error would prove nothing
        path.write_text(source, "utf-8")
        return nbval(Path(scratch), mutant.chapter)


def how_caught(result):
    """Only a changed answer or a failed check counts, and not a crash."""
    if "Cell outputs differ" in result.stdout:
        return "an answer changed"
    if "AssertionError" in result.stdout or "IllegalInput" in result.stdout:
        return "a check in the chapter failed"
    return None


def main():
    survivors = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutant, result in zip(MUTANTS, pool.map(run, MUTANTS), strict=True):
            caught = how_caught(result)
            survivors += not caught
            print(f"{mutant.fault:42} chapter {mutant.chapter}: {caught or 'SURVIVED'}", flush=True)
    print(f"{len(MUTANTS) - survivors} of {len(MUTANTS)} faults caught")
    return bool(survivors)


if __name__ == "__main__":
    sys.exit(main())
