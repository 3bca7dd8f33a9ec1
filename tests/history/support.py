"""PokerStars text written for these tests. Each payout was worked out by hand."""

from pathlib import Path

from stud8lib.history.loading import read_histories

FOLDER = Path(__file__).parent / "samples"


def sample(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def only_hand(text):
    read = read_histories(text)
    assert not read.skipped
    (hand,) = read.hands
    return hand
