"""A class's files, as a teacher really gets them."""

import csv
import json

import pytest
from click.testing import CliRunner

import stud8lib as s8
from stud8lib.cli import main
from stud8lib.practice import hand_ins
from stud8lib.practice.hand_ins import make_report
from stud8lib.practice.results import report_files
from tests.widgets.support import do, elements, sat, text, widgets

LINK, OTHER = (
    do(widgets.homework(), "make", now=now, title=title, count="16").value
    for now, title in ((1, "<i>Week 1"), (2, "Week 2"))
)


def hand_in(name, wrong=(), link=LINK):
    return sat(link, wrong).filled({"name": name}).hand_in.text.encode()


ANN, BOB, EVE = hand_in("Ann"), hand_in("<b>Bob", {0, 1}), hand_in("=1+1", {1})


def edited(content, **changes):
    return json.dumps(json.loads(content) | changes).encode()


def rights(report):
    return {one.name: sum(mark.right for mark in one.marks) for one in report.students}


def test_a_class_is_one_table_of_students_by_mistake():
    report = make_report([("a", ANN), ("b", BOB), ("e", EVE)])
    titles = [one.verdict.mistakes[0].title for one in sat(LINK, {0, 1}).value[1::-1]]
    assert list(csv.reader(report.csv().removeprefix("\ufeff").splitlines())) == [
        ["Student", "Right", "Asked", "Median seconds", *titles],
        ["<b>Bob", "14", "16", "4.0", "1", "1"],
        ["'=1+1", "15", "16", "4.0", "1", "0"],
        ["Ann", "16", "16", "4.0", "0", "0"],
    ]
    shown = text(widgets.report().with_value({"a": ANN, "b": BOB, "e": EVE}))
    assert f"What to teach again\n{titles[0]}: 2 of 3" in shown


def test_names_titles_and_file_names_stay_text():
    files = {"a": BOB, "<u>.json": b"{"}
    for page in (
        widgets.report().with_value(files).html(),
        report_files(make_report(files.items()))["report.html"],
    ):
        assert "&lt;b&gt;Bob" in page and "&lt;i&gt;Week 1" in page
        assert "u" not in {tag for tag, _ in elements(page)}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\uff1d1"])
def test_no_name_is_a_formula(name):
    _, row = make_report([("a", edited(ANN, name=name))]).csv().splitlines()
    assert row.startswith("'")


def test_a_name_keeps_its_joiners_and_loses_its_control_codes():
    report = make_report([("a", edited(ANN, name="علی\u200cرضا\n\x1bB"))])
    assert list(rights(report)) == ["علی\u200cرضا B"]


def test_a_score_in_a_file_is_not_trusted():
    assert rights(make_report([("b", edited(BOB, right=16, score=16))])) == {"<b>Bob": 14}


@pytest.mark.parametrize(
    "resaved",
    [
        lambda saved: saved.encode("utf-8-sig"),
        lambda saved: saved.encode("utf-16"),
        lambda saved: json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n").encode(),
    ],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(resaved):
    assert rights(make_report([("b", resaved(BOB.decode()))])) == {"<b>Bob": 14}


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        (ANN, 'duplicate of "a"'),
        (hand_in("Zoë", link=OTHER), 'another assignment, "Week 2"'),
        (EVE[:-20], "damaged"),
        (b"", "damaged"),
        (b"\xff\x00" * 9, "damaged"),
        (b"[" * 50_000, "damaged"),
        (b" " * 200_000, "over the limit"),
        (edited(EVE, version=2), "newer edition"),
        (edited(EVE, answers=[]), "wrong number of answers"),
        (edited(EVE, answers=[[[99]]] * 16), "doesn't fit"),
        (edited(EVE, answers=[[None]] * 16), "damaged"),
        (edited(EVE, name=3), "damaged"),
        (edited(EVE, assignment=LINK[:-3]), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_left_out_is_named_and_the_rest_are_read(content, remark):
    report = make_report([("a", ANN), ("odd.json", content), ("b", BOB)])
    (said,) = report.remarks
    assert said.startswith('"odd.json" is left out.') and remark in said
    assert rights(report) == {"Ann": 16, "<b>Bob": 14}


def test_two_students_of_one_name_are_both_kept():
    report = make_report([("a", ANN), ("b", edited(BOB, name="ann"))])
    assert rights(report) == {"Ann": 16, "ann (2)": 14} and "repeats a name" in report.remarks[0]


def test_too_many_files_are_refused():
    with pytest.raises(s8.Stud8Error, match="2,000 files at most"):
        make_report([("a", ANN)] * (hand_ins.MOST_FILES + 1))


def test_the_command_takes_files_or_a_folder_and_one_assignment(tmp_path):
    for name, content in {"a": ANN, "b": BOB, "z": hand_in("Zoë", link=OTHER)}.items():
        (tmp_path / f"{name}.json").write_bytes(content)
    command = ["report", str(tmp_path), str(tmp_path / "lost"), "--out", str(tmp_path / "out")]
    said = CliRunner().invoke(main, command).output
    assert "lost can't be opened" in said and "z.json" in said and "for 2 students" in said
    CliRunner().invoke(main, [*command, "--assignment", f"exam.html{OTHER}"])
    assert "Zoë,16,16" in (tmp_path / "out" / "report.csv").read_text("utf-8-sig")
    assert "Week 2" in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert CliRunner().invoke(main, [command[0], *command[2:]]).exit_code == 1
