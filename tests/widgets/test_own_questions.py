"""A teacher's own question: in a chapter, on a worksheet, in a homework and in the report."""

import pytest

import stud8lib as s8
from stud8lib.practice.gradebook import make_gradebook
from stud8lib.practice.papers import read_paper_link
from stud8lib.practice.results import report_files
from stud8lib.practice.sheets import PAGES
from stud8lib.views.text import plain_text
from tests.support import load
from tests.widgets.support import (
    Tab,
    do,
    elements,
    figures,
    sat,
    tap,
    text,
    widgets,
)

HAND = s8.deal({"Ida": 500, "Max": 40}, (1, 3, 10, 20), seed=3).act("bring-in", "complete", "call")
OPTIONS = ["<u>Now", "Later", "Never"]
ASKED = widgets.ask_choice(
    "Sell <u>chips **now**?", OPTIONS, "later", "<u>Table stakes.", hand=HAND
)


def test_a_miss_gets_another_try_and_is_not_sent_to_practice():
    missed = tap(ASKED, "Never")
    assert "✗" in text(missed) and "Table stakes" not in text(missed) and not missed.effects
    assert "✓ Later\n<u>Table stakes." in text(tap(missed, "Try again", "Later"))


def test_it_goes_on_a_worksheet_and_only_the_key_has_its_reason():
    sheet = widgets.worksheets("4-1", deals=[ASKED]).value
    blank, key = (plain_text(page(sheet).partition("</style>")[2]) for page in PAGES.values())
    assert "1. Sell <u>chips now?" in blank and all(one in blank for one in OPTIONS)
    assert "Table stakes" in key and "Table stakes" not in blank and "\n1 | Later\n" in key


def test_it_goes_through_a_homework_to_the_report_with_its_table_and_stays_text():
    link = do(widgets.homework(deals=[ASKED], count=0), "make").value
    assert text(
        widgets.ask_choice("Q", OPTIONS, "Later", "R", hand=read_paper_link(link)[0].hand)
    ) == text(widgets.ask_choice("Q", OPTIONS, "Later", "R", hand=HAND))
    ann, bob = sat(link), tap(sat(link, {0}, "Bob"), "Go over")
    book = make_gradebook((one.hand_in.file_name, one.hand_in.text.encode()) for one in (ann, bob))
    assert book.scores == {"Ann": [1], "Bob": [0]} and "Table stakes" in text(bob)
    page = report_files(book)["report.html"]
    assert "Missed by 1 of 2" in page
    for html in (page, bob.html(), ASKED.html()):
        assert "&lt;u&gt;chips now" in html and "u" not in {tag for tag, _ in elements(html)}


@pytest.mark.parametrize("options", [["True", "False"], ["Yes", "True"], ["None", "No low"]])
@pytest.mark.parametrize("right", [0, 1])
def test_an_option_that_is_a_word_of_pythons_can_be_missed_in_a_homework(options, right):
    asked = widgets.ask_choice("Which?", options, options[right], "Because.")
    finished = sat(do(widgets.homework(deals=[asked], count=0), "make").value, {0})
    assert figures(finished) == [0, 1] and not finished.error[1]
    assert f"✗{options[1 - right]}" in text(tap(finished, "Go over")).replace("✗ ", "✗")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"right": "Soon"}, 'must be "<u>Now", "Later" or "Never"'),
        ({"options": ["Later"]}, "from 2 to 8 options"),
        ({"options": "Later"}, "a list of options"),
        ({"options": ["Later", "later "]}, "are the same"),
        ({"text": "x" * 601}, "from 1 to 600 characters"),
        ({"reason": " "}, "The reason needs"),
        ({"cards": "As", "hand": HAND}, "not both"),
    ],
)
def test_a_fault_in_a_question_is_named(given, message):
    sound = {"text": "When?", "options": OPTIONS, "right": "Later", "reason": "Because."}
    with pytest.raises(s8.Stud8Error, match=message):
        widgets.ask_choice(**sound | given)


def test_format_7_means_what_it_did():
    stored = load("format-7")
    own, drilled = read_paper_link(stored["homework link"])
    assert (own.text, own.options, own.right) == ("Sell chips?", ("Now", "Later"), "Later")
    assert (own.hand.pot, own.hand.to_act, drilled.topic) == (5, "Max", "is-low")
    form = widgets.homework().filled({"deals": stored["question link"]})
    assert read_paper_link(do(form, "make").value)[0] == own
    for kept in ("hand-in", "hand-in as text"):
        (student,) = make_gradebook([("a", stored[kept].encode())]).reports[0].students
        assert (student.name, student.date) == ("Zoë", "2027-01-15 08:00")
        assert [one.right for one in student.marks] == [False, True]
    exam = Tab(widgets.exam(), stored["a finished homework"]).widget
    assert exam.hand_in == student.hand_in
