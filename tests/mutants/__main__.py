"""Fails if a fault that the chapters miss changes a ruling, or is not listed with its reason."""

import os
import signal
import sys
import tomllib
from collections import Counter
from multiprocessing import get_context
from pathlib import Path

import matplotlib.figure  # noqa: F401  (slow, so it is imported once and not in each fork)
from IPython import display  # noqa: F401

from tests.mutants import chapters, faults, rulings

PATIENCE = 60  # seconds, after which a fault is taken to loop for ever
SURVIVORS = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))


def _give_up(*_):
    raise TimeoutError


def outcome(fault):
    """The chapter that catches the fault, or else a digest of the rulings. Run it in a fork."""
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(PATIENCE)
    if fault:
        faults.plant(fault)
    chapter = chapters.first_to_fail()
    try:
        return chapter, None if chapter else rulings.digest()
    except Exception as error:
        return None, repr(error)


def outcomes(every):
    with get_context("fork").Pool(os.cpu_count(), maxtasksperchild=1) as pool:
        yield from pool.imap(outcome, every)


def main(modules):
    every = [fault for module in modules for fault in faults.generated(module)]
    results = outcomes([None, *every])
    failing, sound = next(results)
    assert not failing, f"{failing} fails with no fault: run make refresh"
    listed = {key: group["why"] for group in SURVIVORS["survivors"] for key in group["faults"]}
    caught, survivors, problems = Counter(), set(), 0
    for fault, (chapter, digest) in zip(every, results, strict=True):
        if chapter:
            caught[chapter] += 1
            continue
        survivors.add(fault.key)
        if digest != sound or fault.key not in listed:
            problems += 1
            problem = "CHANGES A RULING" if digest != sound else "NOT LISTED"
            print(f"{problem}  {fault.key}\n    was: {fault.right}", flush=True)
    for key in listed.keys() - survivors:
        if key.partition(":")[0] in modules:
            problems += 1
            print(f"NO LONGER SURVIVES  {key}")
    print(f"{caught.total()} of {len(every)} faults caught; {problems} to look at")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or faults.RULE_MODULES))
