"""In a course, a deal that names no house is played under the course's own."""

import json
import sys

import pytest

import stud8lib as s8
from stud8lib import charts, widgets
from stud8lib.game import course as courses
from stud8lib.hosts import cells
from stud8lib.practice.papers import read_paper_link
from stud8lib.publish.answers import difference, executed
from stud8lib.publish.chapters import read_notebook
from tests.courses import stud8
from tests.support import ROOT
from tests.widgets.support import do

CONFIG = "stud8: {chip: 5, house: {title: Oak, odd_chip_high: seat, cap: 2, tied_boards: suit}}"
FLUSHES = {"Eli": "Kc Qc 7c 5c 3c Td Js", "Nora": "Kh Qh 7h 5h 3h 9c Ad"}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "_config.yml").write_text(CONFIG)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("named", "awards"),
    [
        ({"pot": 55}, [30, 25]),  # the first seat gets the odd 5
        ({"pot": 55, "chip": 1}, [28, 27]),
        ({"pot": 51, "chip": 1}, [26, 25]),
        ({"pot": 55, "rules": "lesson"}, [27, 28]),  # hearts beat clubs
        ({"pot": 55, "rules": "lesson", "chip": 5}, [25, 30]),
        ({"pot": 55, "rules": "tda"}, [25, 30]),  # another house, in the course's chips
    ],
)
def test_a_result_a_question_a_homework_a_sheet_and_a_chart_all_agree(named, awards):
    deal = s8.settle(FLUSHES, **named)
    assert list(deal.awards.values()) == awards
    assert s8.diagnose(FLUSHES, deal.awards, **named) == []
    link = do(widgets.homework(deals=[deal]).state, "make").value
    sheet = widgets.worksheets("4-1", deals=[deal]).value
    for question in (
        widgets.ask_awards(deal).state.question,
        read_paper_link(link)[0],
        sheet.questions("A")[0],
    ):
        assert list(question.answer.values()) == awards
    for show in (widgets.reveal, widgets.divide, widgets.settle_pot):
        assert list(show(deal).value.awards.values()) == awards
    assert [int(row[2]) for row in charts.pot_flow(deal).rows] == awards


@pytest.mark.parametrize(
    "named", [{"pot": 52}, {"pot": 55, "rake": 4}, {"pot": 52, "rules": "tda"}]
)
def test_an_amount_that_the_courses_chip_cannot_pay_is_refused(named):
    with pytest.raises(s8.IllegalInput, match=r"smallest chip, 5.*pass chip=1"):
        s8.settle(FLUSHES, **named)
    with pytest.raises(s8.IllegalInput, match="pass chip=1"):
        s8.deal({"A": 500, "B": 500}, (1, 3, 10, 20))


def test_naming_the_courses_own_house_changes_nothing():
    assert s8.settle(FLUSHES, 55, s8.course_house()).awards == {"Eli": 30, "Nora": 25}


def test_a_deal_from_elsewhere_is_shown_as_it_was_settled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    deal = s8.settle(FLUSHES, pot=55)
    monkeypatch.chdir(tmp_path)
    assert list(widgets.ask_awards(deal).state.question.answer.values()) == [27, 28]
    sheet = widgets.worksheets("4-1", deals=[deal]).value
    assert list(sheet.questions("A")[0].answer.values()) == [27, 28]
    assert sheet.houses == "Oak (question 1: This book)"


def test_a_hand_is_dealt_under_the_courses_cap():
    hand = s8.deal({"A": 500, "B": 500, "C": 500}, (5, 5, 10, 20), seed=1).act("complete", "raise")
    assert (hand.house.title, hand.chip, list(hand.options)) == ("Oak", 5, ["fold", "call"])


def test_a_change_to_the_settings_is_seen_by_the_next_deal(tmp_path):
    assert s8.settle(FLUSHES, pot=55).awards == {"Eli": 30, "Nora": 25}
    (tmp_path / "_config.yml").write_text("stud8: {chip: 5}", "utf-16")
    assert s8.settle(FLUSHES, pot=55).awards == {"Eli": 25, "Nora": 30}


def test_another_tools_settings_are_left_unread(tmp_path):
    (tmp_path / "_config.yml").write_text("title: [not even YAML")
    assert s8.settle(FLUSHES, pot=55).awards == {"Eli": 27, "Nora": 28}


def test_a_course_that_cannot_be_read_never_pays_by_other_rules(monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    courses._terms_in.cache_clear()
    with pytest.raises(s8.Stud8Error, match="pip install pyyaml"):
        s8.settle(FLUSHES, pot=55)
    assert s8.settle(FLUSHES, pot=55, rules="lesson").awards == {"Eli": 27, "Nora": 28}


def test_a_ruling_and_a_drill_follow_the_courses_rulebook(tmp_path):
    (tmp_path / "_config.yml").write_text("stud8: {house: roberts}")
    assert widgets.ask_ruling("several-chips").state.question.right.startswith("It's a raise")
    assert widgets.ask_ruling("several-chips", rules="lesson").state.question.book == "wsop"
    assert widgets.ask(s8.drill("odd-chips", "4-1")).state.question.house.id == "roberts"


def test_a_cell_that_is_run_in_the_page_is_told_of_the_course(tmp_path, monkeypatch):
    record = courses.course_record(courses.course_terms(tmp_path))
    (tmp_path / "_config.yml").unlink()
    monkeypatch.setattr(courses, "_joined", [])
    ran = cells.run("import stud8lib as s8\ns8.course_house().title", record)
    assert json.loads(ran)["value"] == "'Oak'"


def test_a_worksheet_takes_a_folder_and_says_what_an_old_seed_leaves_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    said = stud8("worksheet", tmp_path, "--seed", 7, "--out", tmp_path / "out").output
    assert "For every topic, use 4-7" in said
    assert "House: Oak" in (tmp_path / "out" / "key.html").read_text("utf-8")


@pytest.mark.slow
def test_the_books_own_chapters_stay_true_to_their_text(tmp_path):
    others = ("fine-points", "more-questions", "every-rule", "games-next-door")
    book = read_notebook(ROOT / "book" / "start-here.ipynb")
    for path in sorted(ROOT.glob("book/*.ipynb")):
        if path.stem[0].isdigit() or path.stem in others:
            book.cells += [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    for number, cell in enumerate(book.cells):
        cell.id = str(number)
    fresh = executed(book, tmp_path / "all.ipynb", {})
    changes = {
        old.source: difference(old.get("outputs", ()), new.get("outputs", ()))
        for old, new in zip(book.cells, fresh.cells, strict=True)
    }
    assert not {source: change for source, change in changes.items() if change}
