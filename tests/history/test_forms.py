"""Histories as sites, editors and other programs really write them."""

import re
import warnings
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import HandHistory

import stud8lib as s8
from stud8lib.history.loading import decoded, read_histories
from tests.history.support import only_hand, sample
from tests.support import case_named, each_case, random_play
from tests.widgets.support import do, text, upload, widgets

CLEAN = case_named("history-forms", "clean")["text"]
HEADER = "7 Card Stud Hi/Lo Limit ($2.50/$5.00 USD)"
SHOWN = case_named("history-forms", "phh-user-table")["text"].partition("[_notes]")[0]
SPLIT = case_named("history-forms", "phh-winnings-in-cents")["text"].partition("currency")[0]
HIDDEN = case_named("history-forms", "phh-shown-with-unknowns")["text"]


def won(hand):
    return {name: chips for name, chips in hand.settlement.awards.items() if chips}


@each_case("history-forms")
def test_each_form_gives_its_result(case, tmp_path):
    (tmp_path / "file").write_bytes(case["text"].encode(case["encoding"]))
    read = s8.load_histories(tmp_path / "file")
    awards = [{name: Decimal(chips) for name, chips in one.items()} for one in case["awards"]]
    assert list(map(won, read.hands)) == awards
    assert not any(hand.disagreements for hand in read.hands)
    for word, skip in zip(case["skipped"], read.skipped, strict=True):
        assert word in skip.reason


@pytest.mark.parametrize(
    "header",
    [
        "HORSE (7 Card Stud Hi/Lo Limit, $2.50/$5.00 USD)",
        "Triple Stud (7 Card Stud Hi/Lo Limit, $2.50/$5)",
        "$2.50/$5 Limit Seven-Card Stud High-Low",
        "{Razz 1/2 club} Stud H/L (2.50/5.00 CAD)",
    ],
)
def test_a_header_is_read_for_what_it_holds(header):
    assert won(only_hand(CLEAN.replace(HEADER, header))) == {"Ann": Decimal("2.80")}


REWRITES = {
    "upper case": str.upper,
    "lower case": str.lower,
    "wide spacing": lambda text: text.replace(" ", "  ").replace(":  ", " :\t"),
    "marks after": lambda text: re.sub(r"\$([\d.,]*\d)", r"\1 kr", text),
    "decimal commas": lambda text: re.sub(
        r"\$([\d.,]*\d)", lambda m: m[1].translate({44: ".", 46: ","}) + "€", text
    ),
    "long marks": lambda text: text.replace("$", "US$ "),
    "notes": lambda text: re.sub(
        r"(?m)(: (?:calls|bets|checks|raises).*)$", r"\1 (time bank 2)", text
    ),
}


@pytest.mark.parametrize("name", ["raked-side-pot.txt", "tournament.txt", "community-card.txt"])
@pytest.mark.parametrize("rewrite", REWRITES)
def test_marks_spacing_case_and_notes_change_nothing(name, rewrite):
    clean, read = (read_histories(one) for one in (sample(name), REWRITES[rewrite](sample(name))))
    assert len(read.skipped) == len(clean.skipped)
    for ours, theirs in zip(read.hands, clean.hands, strict=True):
        assert list(won(ours).values()) == list(won(theirs).values()) and not ours.disagreements


def test_a_hand_that_is_cut_off_anywhere_never_takes_the_next():
    for end in range(CLEAN.index(":") + 1, CLEAN.index("| Rake")):
        read = read_histories(CLEAN[:end] + CLEAN.replace("#1", "#2"))
        assert [hand.record.title for hand in read.hands] == ["Hand #2"], CLEAN[:end]
        assert ["cut off" in skip.reason for skip in read.skipped] == [True], CLEAN[:end]


def test_a_header_in_chat_starts_no_hand():
    chat = 'Bob said, "PokerStars Hand #9: Razz Limit (1/2)"\nBob: folds'
    assert won(only_hand(CLEAN.replace("Bob: folds", chat))) == {"Ann": Decimal("2.80")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_and_marks_are_decoded_rightly(encoding):
    history = f"{CLEAN}\n\n".replace("Ann", "ÅÅÅ").replace("$", "€") * 3
    assert decoded(history.encode(encoding)) == history


@pytest.mark.parametrize("stray", [b"\xff", b"\x81", b"\xc3"])
def test_a_stray_byte_changes_no_other_hand(stray):
    one = f"{CLEAN}\n".replace("Ann", "ÁÅ★").replace("$", "€").encode()
    first, *_, last = read_histories(decoded(one + one.replace(b"'T'", stray) + one)).hands
    assert won(first) == won(last) == {"ÁÅ★": Decimal("2.80")}


def test_a_file_that_cannot_be_read_is_named_and_the_paste_box_is_not_blamed(tmp_path):
    (tmp_path / "notes.txt").write_text("my notes")
    with pytest.raises(s8.Stud8Error, match=r'"notes\.txt" can.t be read'):
        s8.load_histories(tmp_path / "notes.txt")
    widget = upload(widgets.replay(), "file", "my notes", "notes.txt")
    assert '"notes.txt" can\'t be read' in text(widget) and "aria-invalid" not in widget.html()


def test_a_difference_of_an_odd_chip_is_put_down_to_the_unconfirmed_rule():
    odd, more = (only_hand(f"{SPLIT}winnings = {paid}") for paid in ([8, 7, 0], [11, 4, 0]))
    assert won(odd) == {"Player 1": 7, "Player 2": 8} and "unconfirmed" in odd.notes[0]
    assert "differs by an odd chip" in odd._repr_html_() and not more.notes
    assert not only_hand(f"{SPLIT}winnings = [8, 7, 0]\n_house = 'tda'").notes


def test_winnings_short_of_the_pot_suggest_a_rake():
    hand = only_hand(f"{SHOWN}winnings = [14.25, 0, 0]")
    assert "0.75 less than the pot, which suggests a rake" in hand.disagreements[-1]


@given(st.integers(0, 10**6), st.lists(st.integers(1, 90), min_size=2, max_size=8))
def test_a_hand_saved_at_any_point_replays_that_far(seed, chips):
    states = random_play(seed, dict(zip("ABCDEFGH", chips, strict=False)))
    played = states[seed % len(states)]
    hand = only_hand(s8.to_phh(played))
    assert hand.steps()[-1].log == played.log
    assert (hand.settlement is None) == (played.settlement is None)


def test_an_unfinished_hand_is_stepped_through_and_pays_nobody():
    shown = text(do(widgets.replay(sample("unknown-door.phh").replace('"p1 f",', "")), "beat", 99))
    assert "stops on fourth street" in shown and "wins" not in shown


@pytest.mark.parametrize("antes", [[0, 0, 6], [6, 0, 0], [1, 2, 3], [4, 4, 4]])
@pytest.mark.parametrize("trimmed", ["false", "true"])
def test_antes_are_paid_as_pokerkit_pays_them(antes, trimmed):
    history = case_named("history-forms", "phh-short-ante")["text"].replace("[2,2,2]", str(antes))
    is_short = antes[0] and (antes[1] or trimmed == "false")
    history = history if is_short else SHOWN.replace("[2,2,2]", str(antes))
    history += f"ante_trimming_status = {trimmed}\n"
    with warnings.catch_warnings(action="ignore"):
        *_, state = HandHistory.loads(history)
    hand = only_hand(history)
    assert list(hand.settlement.net.values()) == state.payoffs
    if trimmed == "false":
        assert only_hand(s8.to_phh(hand.steps()[-1])).settlement.net == hand.settlement.net


@pytest.mark.parametrize(
    ("history", "awards"),
    [
        (HIDDEN.replace('"p3 sm ????2c8c8dJc??",', ""), {"Player 1": 15}),
        (SHOWN + 'players = ["Al", "al", "Bo"]', {"Al (p1)": 15}),
        (SHOWN + '_house = "Bellagio"\n_chip = "red"', {"Player 1": 15}),
        (SHOWN + "[_house]\ncity = 'Reno'\n[notes]\nby = 'me'", {"Player 1": 15}),
        (f"[1]\n{SHOWN}[1._notes]\nby = 'me'", {"Player 1": 15}),
        (
            SHOWN.replace("[2,2,2]", "[2e-3, 0.002, 0.002]").replace("= 3", "= 0.003"),
            {"Player 1": Decimal("0.015")},
        ),
    ],
    ids=["a hidden loser", "one name", "own fields", "own tables", "a table in a table", "mills"],
)
def test_other_valid_phh(history, awards):
    assert won(only_hand(history)) == awards


@pytest.mark.parametrize(
    "history",
    [HIDDEN + "winnings = [0, 0, 15]", re.sub(r', "p\d sm [^"]*"', "", HIDDEN)],
    ids=["the record pays it", "nobody has shown"],
)
def test_a_hidden_hand_that_may_have_won_is_never_called_a_loser(history):
    hand = only_hand(history)
    assert hand.settlement is None and "hides cards of Player 3" in hand.notes[0]
