import warnings
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import HandHistory

import stud8lib as s8
from stud8lib.coach.commentary import why_turn
from stud8lib.history.loading import SIZE_LIMIT, read_histories
from tests.history.support import FOLDER, only_hand, sample
from tests.support import random_play

SAMPLES = sorted(path.name for path in FOLDER.iterdir())


def test_a_raked_side_pot_with_awkward_names():
    hand = only_hand(sample("raked-side-pot.txt"))
    awards = {"Ann [2]": "1.52", "Ann": "3.44", "<b>$x$</b>": "1.90", "O'Neil: folds": "0"}
    assert list(hand.settlement.awards.items()) == [(n, Decimal(a)) for n, a in awards.items()]
    assert [pot.rake for pot in hand.settlement.pots] == [Decimal("0.15"), Decimal("0.19")]
    assert not hand.disagreements


def test_a_tournament_with_a_tied_half_a_muck_and_another_game():
    read = read_histories(sample("tournament.txt"))
    folded, tied = read.hands
    assert (folded.settlement.awards, folded.settlement.returned) == (
        {"Nora": 2, "Eli": 0},
        {"Nora": 10},
    )
    assert str(folded.steps()[-1].seats[1].cards) == "?? ?? 9d"
    assert tied.settlement.awards == {"Nora": 9, "Eli": 3, "Tessa": 0}  # she mucked a full house
    assert [(skip.line, skip.game) for skip in read.skipped] == [(21, "Razz")]


def test_a_community_card():
    hand = only_hand(sample("community-card.txt"))
    assert {name: won for name, won in hand.settlement.awards.items() if won} == {
        "Ann": 16,
        "Bob": 16,
    }
    assert (str(hand.settlement.lows["Ann"]), hand.notes) == ("5-4-3-2-A", ())


def test_an_unknown_door_card_may_bring_in():
    hand = only_hand(sample("unknown-door.phh"))
    assert hand.settlement.net == {"Nora": Decimal("-2.25"), "Eli": Decimal("-0.75"), "Tessa": 3}
    assert "can't check that" in why_turn(hand.steps()[0])


def test_heads_up_antes_are_reversed():
    fields = "variant='F7S/8'\nantes=[2,1]\nbring_in=3\nsmall_bet=10\nbig_bet=20\n"
    cards = "'d dh p1 As2c3d4h5s9cTd','d dh p2 KsKdKcQsQh8d7c'"
    hand = only_hand(f"{fields}starting_stacks=[1,50]\nactions=[{cards}]")
    assert [seat.paid for seat in hand.steps()[0].seats] == [1, 2]


def test_a_disagreement_is_reported_and_the_engine_stands():
    hand = only_hand(sample("raked-side-pot.txt").replace("collected $1.91", "collected $2.91"))
    assert hand.settlement.awards["Ann"] == Decimal("3.44")
    assert hand.disagreements == (
        "The record gives 4.44 to Ann, but the cards and the action give 3.44.",
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "reason"),
    [
        ("raked-side-pot.txt", "Ann: bets $0.50", "Ann: bets $1", 29, "bet (0.50)"),
        ("raked-side-pot.txt", "Ann: checks\n", "", 43, "out of turn"),
        ("raked-side-pot.txt", "Ann: checks", "Ann: calls many", 43, "Can't read"),
        ("raked-side-pot.txt", "folds [Jc]", "folds [Kc]", 1, "two places"),
        ("raked-side-pot.txt", "[3d 4h] [5s]", "[3d 4c] [5s]", 33, "was dealt"),
        ("raked-side-pot.txt", "Total pot", "", 62, "cut off"),
        ("unknown-door.phh", '"p1 cc"', '"p9 cc"', 11, "isn't an action"),
        ("unknown-door.phh", "small_bet = 2", "small_bet = ", 4, "isn't valid PHH"),
    ],
)
def test_a_bad_hand_is_reported_with_its_line(name, old, new, line, reason):
    (skipped,) = read_histories(sample(name).replace(old, new)).skipped
    assert skipped.line == line
    assert reason in skipped.reason


def test_other_hands_load_around_a_bad_one():
    cut = sample("raked-side-pot.txt")[:900]
    read = read_histories(
        f"{cut}\n\n{sample('tournament.txt').rstrip()}{sample('community-card.txt')}"
    )
    assert (len(read.hands), len(read.skipped)) == (3, 2)


def test_a_hand_with_no_header_is_not_lost_in_silence():
    read = read_histories(sample("raked-side-pot.txt")[300:] + sample("community-card.txt"))
    assert len(read.hands) == 1
    assert "lost its first line" in read.skipped[0].reason


def test_many_hands_in_a_phhs_file():
    one = sample("unknown-door.phh")
    read = read_histories(f"[1]\n{one}\n[2]\nvariant = 'NT'\n[3]\nvariant = \n[4]\n{one}")
    assert len(read.hands) == 2
    assert [skip.game for skip in read.skipped] == ["No-Limit Hold'em", ""]


@pytest.mark.parametrize("content", [b"", b"Full Tilt Poker Game #1: Stud H/L", bytes(range(256))])
def test_a_file_that_is_no_history_says_what_is_read(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(s8.Stud8Error, match=r"PokerStars text.*PHH"):
        s8.load_histories(tmp_path / "file")


def test_a_file_that_is_too_large_or_missing(tmp_path):
    with pytest.raises(s8.Stud8Error, match="Can't open"):
        s8.load_histories(tmp_path / "file")
    with (tmp_path / "file").open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(s8.Stud8Error, match="50 MB"):
        s8.load_histories(tmp_path / "file")


VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: text.replace("\n", "\n    ").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "a note": lambda text: (
        f"Friday's game: see below\n[from Eli]\nbuy-in = 20 each\n\n{text}".encode()
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variants_read_the_same(tmp_path, name, variant):
    (tmp_path / "file").write_bytes(VARIANTS[variant](sample(name)))
    read, clean = s8.load_histories(tmp_path / "file"), read_histories(sample(name))
    assert [hand.settlement for hand in read.hands] == [hand.settlement for hand in clean.hands]
    assert len(read.skipped) == len(clean.skipped) + (variant == "a note")


@given(
    st.integers(0, 10**6),
    st.lists(st.integers(1, 200), min_size=2, max_size=8),
    st.sampled_from(list(s8.HOUSES)),
)
def test_a_played_hand_survives_a_round_trip(seed, chips, rules):
    names = ['"Al"', "B\\ob", "Zoë", "🂡", "p1 f", "F#", "[1]", "<b>"]
    played = random_play(seed, dict(zip(names, chips, strict=False)), rules)[-1]
    hand = only_hand(s8.to_phh(played))
    assert hand.steps()[-1].log == played.log
    assert hand.settlement.pots == played.settlement.pots
    assert not hand.disagreements and not hand.notes


@given(st.integers(0, 10**6), st.integers(2, 7))
def test_pokerkit_plays_our_phh_to_the_same_pot(seed, count):
    played = random_play(seed, dict.fromkeys("ABCDEFG"[:count], 1000), "pokerstars")[-1]
    with warnings.catch_warnings(action="ignore"):
        *_, state = HandHistory.loads(s8.to_phh(played))
    assert not state.status
    for theirs, ours in zip(state.payoffs, played.settlement.net.values(), strict=True):
        assert abs(theirs - ours) <= 2  # PokerKit gives odd chips by seat


_JUNK = "0 1 99 -5 . , [ ] ' \" ?? Ah inf nan 1e999 {} [] true p1 sm = $ ***"
JUNK = st.sampled_from([*_JUNK.split(), "", "\n"])


@st.composite
def damaged(draw):
    text = sample(draw(st.sampled_from(SAMPLES)))
    for _ in range(draw(st.integers(1, 3))):
        mark = draw(st.sampled_from(["\n", " ", ""]))
        pieces = text.split(mark) if mark else list(text)
        here, there = (draw(st.integers(0, len(pieces) - 1)) for _ in "ab")
        pieces[here] = draw(JUNK | st.just(pieces[there]) | st.text(max_size=3))
        text = mark.join(pieces)
    return text


SHOWN = set()


@given(st.lists(damaged(), min_size=5, max_size=5))
def test_a_damaged_history_gives_a_result_or_a_message(texts):
    for text in texts:
        try:
            read = read_histories(text)
        except s8.Stud8Error:
            continue
        assert all(skip.game or skip.reason.startswith("Line ") for skip in read.skipped)
        for hand in read.hands:
            if (whole := repr(hand.record)) not in SHOWN:  # damage often leaves a hand as it was
                assert hand._repr_html_() and hand.steps()[-1]._repr_html_()
                SHOWN.add(whole)
