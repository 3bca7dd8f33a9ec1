from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stud8lib as s8
from stud8lib.game import chips, notation
from tests.support import each_case


@each_case("typed-cards")
def test_typed_cards(case):
    if "cards" in case:
        assert str(s8.cards(case["text"])) == case["cards"]
    else:
        with pytest.raises(s8.Stud8Error, match=case["text"]):
            s8.cards(case["text"])


@pytest.mark.parametrize(
    "text",
    [
        *("A h K d", "A ♥ K ♦", "ah;kd", "Ah|Kd", "{Ah}{Kd}", "Ah – Kd", "“Ah”, ‘Kd’", "Ah.Kd."),
        *("\ufeffAh\u200bKd", "A♥\ufe0eK♦\ufe0e", "🂱🃎", "\n\nAh\n\nKd\n", "['Ah', 'Kd']"),
        "Ace of Hearts and king of diamonds",
    ],
)
def test_other_ways_to_type_two_cards(text):
    assert str(s8.cards(text)) == "Ah Kd"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ah ah", "ace of hearts appears twice"),
        ("10h Th", "ten of hearts appears twice"),
        ("1h", "Ah or 10h"),
        ("Kd 1♠", "A♠ or 10♠"),
        ("A2s", "shorthand"),
        ("AKo", "shorthand"),
        ("Qh T9s", "shorthand"),
        ("Ah Kx", "isn't a suit"),
        ("Ah K", "king has no suit"),
        ("kings", "king has no suit"),
        ("A 2s", "ace has no suit"),
        ("♥A ♦K", "no rank before it"),
        ("11h", "isn't a card"),
        ("Ah " * 1000, "too long"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(s8.Stud8Error, match=cause):
        s8.cards(text)


def test_repr_rebuilds_the_cards():
    hand = s8.cards("?? ?? 10h")
    assert repr(hand) == "cards('?? ?? Th')"
    assert eval(repr(hand), vars(s8)) == hand


@pytest.mark.parametrize("text", ["8-6-4-2-A", "8642a", "8, 6, 4, 2, A", "8c 6d 4h 2s As"])
def test_ranks_alone(text):
    assert notation.ranks(text) == [8, 6, 4, 2, 14]


@given(st.text() | st.text("AaKkTt1029hdcsx♥♠ ?-,(/of"))
def test_any_text_is_read_or_refused(text):
    try:
        read = s8.cards(text)
    except s8.Stud8Error:
        return
    assert s8.cards(str(read)) == read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("$1,250", "1250"), ("2.50", "2.5"), ("2,50", "2.5"), (" 120 ", "120"), (".5", "0.5")),
        *(("1 250", "1250"), ("1'250", "1250"), ("1,250.75", "1250.75"), ("1.250,75 €", "1250.75")),
        *(("1,250,000", "1250000"), ("0,125", "0.125"), ("£5", "5"), ("１２", "12"), ("5.", "5")),
    ],
)
def test_amounts_as_typed(text, value):
    assert chips.amount(text) == Decimal(value)


@pytest.mark.parametrize("text", ["1,250", "1.250", "€1.250", "$1.250"])
def test_an_ambiguous_amount_is_asked_about(text):
    with pytest.raises(s8.MalformedInput, match=r"mean 1250 or 1\.25\?"):
        chips.amount(text)


@pytest.mark.parametrize(
    "value",
    [
        "",
        "ten",
        "1e3",
        "1,2,3",
        "12 34",
        "1.2.3",
        "--5",
        "9" * 30,
        0.1 + 0.2,
        float("nan"),
        True,
        Decimal("NaN"),
        None,
    ],
)
def test_what_is_no_amount(value):
    with pytest.raises(s8.Stud8Error):
        chips.amount(value)


@given(st.decimals(-(10**9), 10**9, places=3))
def test_an_amount_put_in_a_field_reads_back(value):
    assert chips.signed_amount(chips.as_typed(value)) == value


def test_text_stands_for_a_card_when_looking_in_a_hand():
    hand = s8.cards("Ac 2d")
    assert "Ac" in hand and "2♦" in hand and "As" not in hand
    assert (hand.index("2d"), hand.count("a♣")) == (1, 1)
    with pytest.raises(s8.MalformedInput):
        assert "Az" in hand


def test_a_doubtful_amount_is_asked_about_in_its_own_digits():
    with pytest.raises(s8.MalformedInput, match=r"mean 1203 or 1\.203\? Type 1203"):
        chips.amount("1,203")
