"""The code that faults are made in, and what has to catch them. If a module moves, say so here."""

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "stud8lib"


class Covered(NamedTuple):
    """`files` are under the library's folder. If `only` names functions, the rest are left out."""

    caught_by: str
    files: str
    only: str = ""


COVERED = [
    Covered("chapters", "game/*.py odds/draws.py"),
    Covered("chapters", "coach/aloud.py"),
    Covered("chapters", "coach/explain.py", "outcome payout _winners"),
    Covered("odds chapters", "odds/ranking.py odds/equity.py odds/census.py"),
    Covered(
        "marking tests",
        "questions/*.py",
        "mark differences right parts_due solve fits culprits may_be_chance catches departure"
        " meaning",
    ),
    Covered(
        "marking tests",
        "questions/parts.py",
        "picks_named toggled read completed value_of picks_for written brief",
    ),
    Covered("marking tests", "practice/papers.py", "topic __getitem__ __len__"),
    Covered("marking tests", "practice/marks.py"),
    Covered("marking tests", "questions/written.py", "written read_written verdict_on"),
    Covered("marking tests", "practice/hand_ins.py", "read_hand_in"),
    Covered(
        "marking tests",
        "practice/gradebook.py",
        "faults misses marks scores _marks _marked _rows gradebook_of",
    ),
]
ODDS_CHAPTERS = ["every-rule", "11-the-odds"]
MARKING_TESTS = ["tests/marking"]

# These read input, shuffle or choose words, and decide no answer. The unit tests hold them.
LEFT_OUT = {"__init__", "chips", "course", "display", "errors", "luck", "notation", "words"}
FUNCTIONS_LEFT_OUT = {
    *("why_it_costs", "_why_wager", "told"),  # words
    "random_cards",  # a shuffle
    "outcome_of",  # only Look back uses this, and a unit test holds it to `settle`
    "times",  # only a course with its own chip uses this
}


def modules(covered):
    """Their names without the library's, such as `game.pots`."""
    for pattern in covered.files.split():
        paths = [path for path in sorted(LIBRARY.glob(pattern)) if path.stem not in LEFT_OUT]
        assert paths, f"Nothing matches {pattern}. Has it moved?"
        yield from (".".join(path.relative_to(LIBRARY).with_suffix("").parts) for path in paths)
