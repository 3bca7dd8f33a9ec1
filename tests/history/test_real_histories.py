"""Real hands, which are under other people's licences and so are not part of this project."""

import re
import tomllib
from collections import Counter
from decimal import Decimal

import pytest

import stud8lib as s8
from tests.support import ROOT

REAL = ROOT.parent / "shared" / "histories"
pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="the real histories aren't here")


def test_every_pokerstars_hand_replays_to_the_cent():
    replayed = 0
    for path in REAL.glob("stars-*.txt"):
        texts = re.split(r"(?=PokerStars )", path.read_text(encoding="utf-8-sig"))
        ours = [text for text in texts if "stud hi/lo" in text.partition("\n")[0].lower()]
        for hand, text in zip(s8.load_histories(path).hands, ours, strict=True):
            collected = Counter()
            for name, chips in re.findall(r"^(.+) collected \$?([\d.]+) from", text, re.MULTILINE):
                collected[name] += Decimal(chips)
            assert +Counter(hand.settlement.awards) == collected
            assert not hand.disagreements
            replayed += 1
    assert replayed == 21


@pytest.mark.parametrize("number", [48, 49, 50, 51])
def test_each_phh_hand_replays_to_its_finishing_stacks(number):
    path = REAL / f"wsop-2023-hand-{number}.phh"
    record, (hand,) = tomllib.loads(path.read_text(encoding="utf-8")), s8.load_histories(path).hands
    changes = zip(record["starting_stacks"], hand.settlement.net.values(), strict=True)
    assert [stack + net for stack, net in changes] == record["finishing_stacks"]


@pytest.mark.parametrize(
    ("name", "game"), [("razz", "Razz"), ("stud-high-community", "7 Card Stud")]
)
def test_other_games_are_turned_away_by_name(name, game):
    read = s8.load_histories(REAL / f"other-game-{name}.txt")
    assert (read.hands, [skip.game for skip in read.skipped]) == ((), [game])
