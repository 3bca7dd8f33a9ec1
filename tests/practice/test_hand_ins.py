"""A class's files, as a teacher really gets them."""

import csv
import json
import textwrap

import pytest
from click.testing import CliRunner

import stud8lib as s8
from stud8lib.cli import main
from stud8lib.practice.gradebook import make_gradebook
from stud8lib.practice.hand_ins import read_hand_in
from stud8lib.practice.papers import read_paper_link
from stud8lib.practice.results import report_files
from tests.hand_ins import rights, zipped
from tests.widgets.support import (
    do,
    elements,
    in_error,
    sat,
    tap,
    text,
    widgets,
)

LINK, OTHER = (
    do(widgets.homework(), "make", now=now, title=title, count="16").value
    for now, title in ((1, "<i>Week 1"), (2, "Week 2"))
)


def hand_in(name, wrong=(), link=LINK):
    return sat(link, wrong, name).hand_in.text.encode()


ANN, BOB, EVE = hand_in("Ann"), hand_in("<b>Bob", {0, 1}), hand_in("=1+1", {1})


def edited(content, **changes):
    return json.dumps(json.loads(content) | changes).encode()


def test_every_answer_is_a_column_and_the_most_missed_question_is_on_the_felt():
    files = {"a": edited(ANN, at=1_800_000_000_000), "b": BOB, "e": EVE}
    book = make_gradebook(files.items())
    heads, bob, eve, ann = csv.reader(book.answers_csv().removeprefix("\ufeff").splitlines())
    assert heads[:7] == ["Student", "Right", "Asked", "Homework", "Finished (UTC)", "Q1", "Q2"]
    assert ann == ["Ann", "16", "16", "<i>Week 1", "2027-01-15 08:00", *"1" * 16]
    assert bob[5:8] == ["0", "0", "1"] and eve[:2] == ["'=1+1", "15"]
    missed = sat(LINK, {1})
    shown = widgets.report().with_value(files)
    assert f"What to teach again\n{missed.value[1].fault[0]}: 2 of 3" in text(shown)
    assert f"2. {missed.questions[1].prompt}\nMissed by 2 of 3" in text(shown)
    working = missed.questions[1].working()[0]
    assert working not in text(shown) and working in text(tap(shown, "Show the answer"))
    second = tap(shown, "Show the answer")
    while "Missed by 2" in text(second):
        second = tap(second, "Go on|Next question")
    assert f"1. {missed.questions[0].prompt}\nMissed by 1 of 3" in text(second)
    assert missed.questions[1].prompt in text(tap(second, "Back"))


def test_a_zip_is_read_by_content_with_its_folders_and_the_zips_inside_it():
    archive = {
        "Ann_1_file/renamed.txt": ANN,
        "Bob_2_file/mine.zip": zipped({"no suffix": BOB}),
        "Eve_3_file/essay.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
        "__MACOSX/Ann_1_file/._renamed.txt": "x",
    }
    book = widgets.report().with_value({"class.bin": zipped(archive)}).value
    assert rights(book) == {"<b>Bob": 14, "Ann": 16}
    assert [remark.split()[0] for remark in book.remarks] == ["“class.bin/Eve_3_file/essay.docx”"]


def test_a_zip_that_unpacks_to_too_much_is_refused():
    bomb = zipped(dict.fromkeys(map(str, range(501)), b" " * 100_000))
    with pytest.raises(s8.IllegalInput, match="50 MB once they're unzipped"):
        make_gradebook([("bomb.zip", bomb)])


def test_hand_ins_can_be_pasted_however_a_message_has_wrapped_them():
    ann, bob = (read_hand_in(content).code for content in (ANN, BOB))
    wrapped = "\r\n".join(textwrap.wrap(ann, 70, break_on_hyphens=False))
    report = do(widgets.report(), "paste", pasted=f"Hi, here's mine:\n{wrapped}\n<p>{bob}</p> Bob")
    assert rights(report.value) == {"<b>Bob": 14, "Ann": 16} and not report.typed("pasted")
    one_cut_short = do(widgets.report(), "paste", pasted=f"{ann[:40]}\n{bob}").value
    assert rights(one_cut_short) == {"<b>Bob": 14} and len(one_cut_short.remarks) == 1
    cut_short = do(report, "paste", pasted=ann[:-9])
    assert in_error(cut_short) == ["pasted"] and cut_short.typed("pasted") == ann[:-9]


def test_a_hand_ins_name_has_its_homework_and_nothing_claims_that_it_was_saved():
    saved = do(sat(OTHER, name="Zoë B/"), "save")
    assert saved.effects["download"]["name"] == "stud8-Week-2-Zoë-B.json"
    assert "Saved" not in text(saved) and "Copy it as text" in text(saved)


def test_the_same_choices_make_the_same_link():
    def link(now, **choices):
        return do(widgets.homework(topics=["Side pots"], count=3, **choices), "make", now=now).value

    assert link(1, title="Week 1") == link(2, title="Week 1") != link(1, title="Week 2")
    paper = read_paper_link(link(1, title="Week 1"))
    assert (paper.title, [one.topic for one in paper]) == ("Week 1", ["side-pots"] * 3)


def test_names_titles_and_file_names_stay_text():
    files = {"a": BOB, "<u>.json": b"{"}
    for page in (
        widgets.report().with_value(files).html(),
        report_files(make_gradebook(files.items()))["report.html"],
    ):
        assert "&lt;b&gt;Bob" in page and "&lt;i&gt;Week 1" in page
        assert "u" not in {tag for tag, _ in elements(page)}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\uff1d1"])
def test_no_name_is_a_formula(name):
    _, row = make_gradebook([("a", edited(ANN, name=name))]).scores_csv().splitlines()
    assert row.startswith("'")


def test_a_name_keeps_its_joiners_and_loses_its_control_codes():
    report = make_gradebook([("a", edited(ANN, name="علی\u200cرضا\n\x1bB"))])
    assert list(rights(report)) == ["علی\u200cرضا B"]


def test_a_score_in_a_file_is_not_trusted():
    assert rights(make_gradebook([("b", edited(BOB, right=16, score=16))])) == {"<b>Bob": 14}


@pytest.mark.parametrize(
    "resaved",
    [
        lambda saved: saved.encode("utf-8-sig"),
        lambda saved: saved.encode("utf-16"),
        lambda saved: json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n").encode(),
    ],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(resaved):
    assert rights(make_gradebook([("b", resaved(BOB.decode()))])) == {"<b>Bob": 14}


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        (b"PK" + EVE, "damaged"),
        (EVE[:-20], "damaged"),
        (b"", "damaged"),
        (b"\xff\x00" * 9, "damaged"),
        (b"[" * 50_000, "damaged"),
        (b" " * 200_000, "over the limit"),
        (edited(EVE, version=3), "newer edition"),
        (edited(EVE, answers=[]), "wrong number of answers"),
        (edited(EVE, answers=[[[99]]] * 16), "doesn't fit"),
        (edited(EVE, answers=[[None]] * 16), "damaged"),
        (edited(EVE, name=3), "damaged"),
        (edited(EVE, assignment=LINK[:-3]), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_left_out_is_named_and_the_rest_are_read(content, remark):
    report = make_gradebook([("a", ANN), ("odd.json", content), ("b", BOB)])
    (said,) = report.remarks
    assert said.startswith("“odd.json” is left out.") and remark in said
    assert rights(report) == {"Ann": 16, "<b>Bob": 14}


def test_the_command_takes_files_or_a_folder_and_one_assignment(tmp_path):
    for name, content in {"a": ANN, "b": BOB, "z": hand_in("Zoë", link=OTHER)}.items():
        (tmp_path / f"{name}.json").write_bytes(content)
    command = ["report", str(tmp_path), str(tmp_path / "lost"), "--out", str(tmp_path / "out")]
    said = CliRunner().invoke(main, command).output
    assert (
        "lost” is left out. It can't be opened" in said and "for 3 students and 2 homeworks" in said
    )
    CliRunner().invoke(main, [*command, "--assignment", f"exam.html{OTHER}"])
    assert "Zoë,16,16" in (tmp_path / "out" / "report.csv").read_text("utf-8-sig")
    assert "Week 2" in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert CliRunner().invoke(main, [command[0], *command[2:]]).exit_code == 1
