"""Whatever is pasted together, every hand loads and any other text is mentioned."""

from itertools import product

import pytest

from stud8lib.history.loading import read_histories
from tests.history.support import sample
from tests.widgets.support import do, text, widgets

PHH, STARS = sample("unknown-door.phh"), sample("raked-side-pot.txt")
UNNAMED = PHH.replace('players = ["Nora", "Eli", "Tessa"]\n', "")
# Each hand, by the name in its first seat.
HANDS = {"Nora": PHH, "Player 1": UNNAMED, "Ann [2]": STARS}
OTHER_SITE = "Full Tilt Poker Game #1: Stud H/L\nSeat 1: Al (500)\nDealt to Al [2c]\n"


def first_seats(read):
    return [hand.record.seats[0].name for hand in read.hands]


@pytest.mark.parametrize("between", ["", "\n", "\n\n", "\n\n*** # 2 ***\n"])
def test_hands_load_in_any_order_and_mix_of_formats(between):
    for names in product(HANDS, repeat=3):
        read = read_histories(between.join(HANDS[name].rstrip() for name in names))
        assert (first_seats(read), read.skipped) == (list(names), ())
        assert all(hand.settlement and not hand.disagreements for hand in read.hands)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        (f"{UNNAMED}\nplayers = ['A', 'B', 'C']\n{UNNAMED}", ["Player 1", "A"]),
        (PHH.replace("players", "\nplayers") * 2, ["Nora", "Nora"]),
        (f"{UNNAMED}[_notes]\nplayers = 'friends'\n{PHH}", ["Player 1", "Nora"]),
        (f"{PHH}[1]\n{UNNAMED}[2]\n{PHH}{UNNAMED}", ["Nora", "Player 1"] * 2),
        (f"# {STARS.splitlines()[0]}\n{PHH}", ["Nora"]),
        (f'{PHH}_story = """\nA long\nnight"""\n{STARS}', ["Nora", "Ann [2]"]),
    ],
    ids=["own first field", "own last fields", "a user's table", "phhs", "a comment", "long text"],
)
def test_each_field_stays_with_its_own_hand(pasted, names):
    read = read_histories(pasted)
    assert (first_seats(read), read.skipped) == (names, ())


@pytest.mark.parametrize("note", ["And then this one:\n", OTHER_SITE])
@pytest.mark.parametrize("place", range(3))
def test_other_text_is_mentioned_with_its_line_and_costs_no_hand(note, place):
    for names in product(["Nora", "Ann [2]"], repeat=2):
        pieces = [HANDS[name] for name in names]
        pieces.insert(place, note)
        pasted = "\n".join(pieces)
        read, line = read_histories(pasted), pasted.split("\n").index(note.split("\n")[0]) + 1
        (skipped,) = read.skipped
        assert first_seats(read) == list(names)
        assert skipped.reason.startswith(f'Line {line}: "{note[:15]}')
        assert f"The text at line {line} wasn't read" in repr(read)


@pytest.mark.parametrize("cut", [PHH[:200], STARS[:900]])
@pytest.mark.parametrize("name", HANDS)
def test_a_hand_that_is_cut_off_never_takes_the_next(cut, name):
    read = read_histories(f"{cut}\n{HANDS[name]}")
    assert first_seats(read) == [name]
    assert ["cut off" in skipped.reason for skipped in read.skipped] == [True]


def test_a_field_given_twice_in_one_hand_is_not_guessed_at():
    read = read_histories(f"{PHH}antes = [1, 1, 1]\n")
    assert not read.hands and read.skipped[0].reason.startswith("Line 19: ")


def test_replay_says_what_it_loaded_and_what_it_did_not():
    shown = text(do(widgets.replay(), "paste", text=f"From Eli\n{STARS}\n{PHH}\n{PHH}"))
    assert "3 Stud/8 hands loaded. The text at line 1 wasn't read as a hand." in shown
    assert '"From Eli" isn\'t a hand' in shown
