"""Fails if a fault that nothing catches changes a ruling, or is not listed with its reason.

To try only some modules, name them: `python -m tests.mutants game.pots odds.equity`.
"""

import os
import signal
import sys
import tomllib
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from multiprocessing import get_context
from pathlib import Path

import matplotlib.figure  # noqa: F401  (slow, so it is imported once and not in each fork)
import pytest
from IPython import display  # noqa: F401

from tests.mutants import chapters, faults, rulings
from tests.mutants.covered import COVERED, MARKING_TESTS, ODDS_CHAPTERS, ROOT

PATIENCE = 30  # seconds of processor time, after which a fault is taken to loop for ever
SURVIVORS = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
LISTED = {line for group in SURVIVORS["survivors"] for line in group["faults"]}


def _by_chapters(names, kinds_of_ruling):
    chapter = chapters.first_to_fail(names)
    try:
        return chapter, None if chapter else rulings.digest(kinds_of_ruling)
    except Exception as error:
        return None, repr(error)


def _by_marking_tests():
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    quickly = ["-x", "--noconftest", "--tb=no", "-o", "addopts=", "-p", "no:cacheprovider"]
    with redirect_stdout(StringIO()):
        failed = pytest.main([*quickly, *(str(ROOT / path) for path in MARKING_TESTS)])
    return "a marking test" if failed else None, None


CATCHERS = {
    "chapters": partial(_by_chapters, list(chapters.CHAPTERS), rulings.OF_THE_GAME),
    "every rule": lambda: (chapters.first_to_fail(["every-rule"]), None),
    "odds chapters": partial(_by_chapters, ODDS_CHAPTERS, rulings.OF_THE_ODDS),
    "marking tests": _by_marking_tests,
}


def _give_up(*_):
    raise TimeoutError


def outcome(caught_by, fault):
    """What catches the fault, or else a digest of the rulings. Run it in a fork."""
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    faults.plant(fault)
    return CATCHERS[caught_by]()


def outcomes(every, caught_by="chapters"):
    with get_context("fork").Pool(os.cpu_count(), maxtasksperchild=1) as pool:
        yield from pool.imap(partial(outcome, caught_by), every)


def survivors_of(every, caught_by):
    """Each fault that is not caught, and whether it changes a ruling."""
    results = outcomes([None, *every], caught_by)
    failing, sound = next(results)
    assert not failing, f"{failing} fails with no fault: run make refresh, and make test"
    for fault, (catcher, digest) in zip(every, results, strict=True):
        if not catcher:
            yield fault, digest != sound


def main(chosen):
    tried, survivors, problems = [], [], 0
    for covered in COVERED:
        every = [one for one in faults.generated(covered) if not chosen or one.module in chosen]
        tried += every
        for fault, changes_a_ruling in survivors_of(every, covered.caught_by) if every else ():
            survivors.append(fault)
            if changes_a_ruling or fault.wrong not in LISTED:
                problems += 1
                problem = "CHANGES A RULING" if changes_a_ruling else "NOT LISTED"
                print(f"{problem}  {fault.module}: {fault.wrong}", flush=True)
                print(f"    was: {fault.right}", flush=True)
    assert tried, f"No faults are made in {chosen}."
    expected = LISTED & {fault.wrong for fault in tried} if chosen else LISTED
    for line in expected - {fault.wrong for fault in survivors}:
        problems += 1
        print(f"NO LONGER SURVIVES  {line}")
    print(f"{len(tried) - len(survivors)} of {len(tried)} faults caught; {problems} to look at")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
