"""PokerStars text written for these tests. Each payout was worked out by hand."""

from pathlib import Path

FOLDER = Path(__file__).parent / "samples"


def sample(name):
    return (FOLDER / name).read_text(encoding="utf-8")
