"""What is tapped or typed is read as the learner meant it, or refused with a reason."""

from decimal import Decimal

import pytest

import stud8lib as s8
from tests.marking.support import ACES, FULL_HOUSE, SIDE_POT, SPLIT, question

(YES_OR_NO,) = question("low", ACES).parts
FOR_HIGH, FOR_LOW = question("fives", ACES).parts
HIGH_WINNERS, LOW_WINNERS = question("winners", SPLIT).parts
(LIKELIER,) = question("likelier", "Ac 2d 3h", "Ac 2d Kh").parts
AWARD, _, _, NET = question("awards", SIDE_POT, "Tessa").parts
NAMES = ["Al", "Maximiliana", "Bartholomeus", "Bartholomeus II"]
(FIRST,) = question("first", s8.deal(dict.fromkeys(NAMES, 99), s8.Stakes(1, 3, 10, 20))).parts


def tapped(part, taps):
    """The value after tapping these options, which have commas between them."""
    picks = ()
    for name in filter(None, taps.split(",")):
        picks = part.toggled(picks, part.options.index(name))
    return part.read(picks)


@pytest.mark.parametrize(
    ("part", "taps", "value"),
    [
        (YES_OR_NO, "Yes", True),
        (YES_OR_NO, "Yes,No", False),
        (FIRST, "Al,Maximiliana", "Maximiliana"),
        (FIRST, "Al", "Al"),
        (HIGH_WINNERS, "Eli,Nora", {"Nora", "Eli"}),
        (HIGH_WINNERS, "Eli,Nora,Eli", {"Nora"}),
        (HIGH_WINNERS, "Eli,Nora,Nora", {"Eli"}),
        (LOW_WINNERS, "Nora,No low", set()),
        (LOW_WINNERS, "No low,Eli", {"Eli"}),
        (FOR_HIGH, "Q♠,A♣,A♦,8♦,6♣", s8.cards("Ac Ad 6c 8d Qs")),
        (FOR_HIGH, "2♠,4♥", s8.cards("Ac Ad 6c 8d Qs")),
        (FOR_LOW, "A♣,2♠,4♥,6♣,Q♠,Q♠,8♦", s8.cards("Ac 2s 4h 6c 8d")),
        (FOR_LOW, "A♣,2♠,No low", s8.cards("")),
        (FOR_LOW, "No low,A♣,Q♠", s8.cards("Ad 2s 4h 6c 8d")),
    ],
)
def test_taps_are_read_and_the_value_can_be_tapped_again(part, taps, value):
    assert tapped(part, taps) == value
    assert part.read(part.picks_for(value)) == value


@pytest.mark.parametrize(
    ("part", "taps", "message"),
    [
        (YES_OR_NO, "", "Choose an answer first."),
        (LIKELIER, "", "Choose an answer first."),
        (HIGH_WINNERS, "Eli,Eli", "Tap who wins high."),
        (question("winners", SIDE_POT).parts[0], "", "Tap who wins high in the side pot."),
        (LOW_WINNERS, "", "Tap who wins low, or press No low."),
        (FOR_HIGH, "", "two to leave out."),
        (FOR_HIGH, "A♣", "two to leave out."),
        (FOR_HIGH, "A♣,A♦,2♠", "two to leave out."),
        (FOR_LOW, "A♣,A♦,2♠,4♥", "two to leave out, or press No low."),
        (FOR_LOW, "A♣,A♦,2♠,4♥,6♣,8♦", "That's five already. Tap one to put it back."),
    ],
)
def test_an_unfinished_answer_is_refused_and_not_marked(part, taps, message):
    with pytest.raises(s8.IllegalInput) as refusal:
        tapped(part, taps)
    assert str(refusal.value).endswith(message)


def test_picks_that_no_taps_could_make_are_refused():
    for picks in [(0, 1, 2, 3, 4, 5), (7, 0, 1)]:
        with pytest.raises(s8.IllegalInput, match="tap five cards"):
            FOR_LOW.read(picks)


@pytest.mark.parametrize("picks", [(0, 1), (1, 0)])
def test_yes_and_no_at_once_is_refused(picks):
    with pytest.raises(s8.IllegalInput, match="at once"):
        YES_OR_NO.read(picks)


def test_no_low_is_offered_only_for_low():
    offered = [
        part.options[-1] for part in (HIGH_WINNERS, LOW_WINNERS, FOR_HIGH, FOR_LOW, LIKELIER)
    ]
    assert offered == ["Eli", "No low", "Q♠", "No low", "The second"]


@pytest.mark.parametrize(
    ("part", "typed", "value"),
    [(AWARD, " 75 ", 75), (AWARD, "0", 0), (AWARD, "$2.50", Decimal("2.5")), (NET, "−50", -50)],
)
def test_a_typed_amount_is_read(part, typed, value):
    assert part.read(typed) == value


@pytest.mark.parametrize(
    ("part", "typed", "message"),
    [
        (AWARD, " ", "Say what Nora gets"),
        (NET, "", "Type a number"),
        (NET, "lots", "isn't an amount"),
    ],
)
def test_a_blank_or_a_word_is_never_taken_for_zero(part, typed, message):
    with pytest.raises(s8.Stud8Error, match=message):
        part.read(typed)


@pytest.mark.parametrize(
    ("part", "given", "value"),
    [
        (YES_OR_NO, True, True),
        (YES_OR_NO, "No", False),
        (HIGH_WINNERS, ["Eli", "Nora", "Eli"], {"Nora", "Eli"}),
        (HIGH_WINNERS, ("Eli",), {"Eli"}),
        (HIGH_WINNERS, {"Eli"}, {"Eli"}),
        (LOW_WINNERS, frozenset(), set()),
        (LOW_WINNERS, None, set()),
        (FOR_LOW, "8d 6c 4h 2s Ac", s8.cards("Ac 2s 4h 6c 8d")),
        (FOR_LOW, None, s8.cards("")),
    ],
)
def test_an_answer_can_be_given_in_python(part, given, value):
    assert part.read(part.picks_named(given)) == value


@pytest.mark.parametrize(("part", "given"), [(HIGH_WINNERS, ["Eli", "Zed"]), (FOR_LOW, FULL_HOUSE)])
def test_a_name_or_a_card_that_is_not_there_is_refused(part, given):
    with pytest.raises(s8.IllegalInput, match="isn't one of"):
        part.picks_named(given)


@pytest.mark.parametrize(
    ("part", "value", "in_the_key", "in_the_grid"),
    [
        (NET, -50, "−50", "−50"),
        (YES_OR_NO, False, "No", "No"),
        (HIGH_WINNERS, {"Eli", "Nora"}, "Nora and Eli", "Nora, Eli"),
        (LOW_WINNERS, set(), "No low", "No low"),
        (FOR_LOW, s8.cards("8d 6c 4h 2s Ac"), "8♦ 6♣ 4♥ 2♠ A♣", "8642A"),
        (FOR_LOW, s8.cards(""), "No low", "No low"),
        (FIRST, NAMES[0], NAMES[0], NAMES[0]),
        (FIRST, NAMES[1], NAMES[1], NAMES[1]),
        (FIRST, NAMES[2], NAMES[2], "Box 3"),
        (FIRST, NAMES[3], NAMES[3], "Box 4"),
    ],
)
def test_an_answer_is_written_for_someone_who_marks_by_hand(part, value, in_the_key, in_the_grid):
    assert (part.written(value), part.brief(value)) == (in_the_key, in_the_grid)
