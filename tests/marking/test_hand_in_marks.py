"""A hand-in file is marked to the score and the faults that a teacher would give by hand."""

import json
from time import time

import pytest

import stud8lib as s8
from stud8lib.game.errors import Stud8Error
from stud8lib.practice.class_files import File
from stud8lib.practice.gradebook import gradebook_of, make_gradebook
from stud8lib.practice.hand_ins import HandIn, read_hand_in
from stud8lib.practice.marks import by_skill, score
from stud8lib.questions.written import read_written, written
from tests.hand_ins import ALL_RIGHT, HALVES, NO_SIDE_POT, THIRDS, WEEK_1, WEEK_2, homework
from tests.marking.support import ACES, SIDE_POT, SPLIT, question


def hand_in(name, answers, paper=WEEK_1, **changes):
    saved = {"format": "stud8-hand-in", "version": 2, "name": name, "assignment": paper.link}
    saved |= {"answers": answers, "at": 0} | changes
    return f"{name}.json", json.dumps(saved).encode()


def marks(*given, **changes):
    (student,) = make_gradebook([hand_in("Ann", *given, **changes)]).reports[0].students
    return student.marks


def scores(book):
    return [(name, *row) for name, row in book.scores.items()]


def test_a_blank_is_a_miss():
    marked = marks([HALVES, NO_SIDE_POT, []])
    assert [one.right for one in marked] == [True, False, False] and score(marked) == (1, 3)
    assert by_skill(marked) == {"Divide the pot": (1, 1), "Side pots": (0, 2)}


def test_a_miss_is_put_down_to_its_likeliest_mistake_or_else_to_its_topic():
    other, known, blank = marks([["63", "37"], NO_SIDE_POT, []])
    assert other.fault[0] == "Divide the pot: other misses"
    assert (known.fault[0], known.fault[1].chapter) == ("Playing it all as one pot", "07-side-pots")
    assert blank.fault[0] == "Side pots: left blank"
    (several,) = marks([["0", "100"]], WEEK_2)
    likeliest, _, *_ = several.verdict.mistakes
    assert several.fault == (likeliest.title, likeliest.section)


def test_each_drill_is_marked_against_its_own_deal_and_topic():
    paper = homework("Mixed", SPLIT, SIDE_POT, topics="is-low bring-in call", count=3)
    marked = marks([HALVES, THIRDS, [], [], []], paper)
    drills = [paper[step] for step in range(2, len(paper))]
    assert [one.right for one in marked] == [True, True, False, False, False]
    assert [one.topic for one in marked] == ["divide", "side-pots", *(one.topic for one in drills)]
    assert sorted(one.topic for one in drills) == ["bring-in", "call", "is-low"]
    assert score(marks([written(paper[step].answer) for step in range(5)], paper)).right == 5


@pytest.mark.parametrize(
    ("given", "stored", "values"),
    [
        (("low", ACES), ((1,),), [False]),
        (("winners", SPLIT), ((0, 1), (2,)), [{"Nora", "Eli"}, set()]),
        (("draw", "Ac 2d 3h"), ((0,), "20"), [True, 20]),
        (("draw", "Ac 2d 3h"), ((1,),), [False]),
        (("awards", SIDE_POT, "Tessa"), (*THIRDS, "-50"), [75, 125, 50, -50]),
    ],
)
def test_an_answer_is_stored_and_read_back(given, stored, values):
    asked = question(*given)
    answer = dict(zip(asked.parts, values, strict=False))
    assert written(answer) == stored and read_written(asked, stored) == answer


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        (("low", ACES), ((2,),)),
        (("low", ACES), ((-1,),)),
        (("low", ACES), ("0",)),
        (("awards", SPLIT), ("50",)),
        (("awards", SPLIT), ((0,), "50")),
        (("winners", SPLIT), ((9,), (0,))),
        (("draw", "Ac 2d 3h"), ((0,),)),
        (("draw", "Ac 2d 3h"), ((1,), "20")),
    ],
)
def test_an_answer_that_does_not_fit_is_refused_and_not_marked(given, stored):
    with pytest.raises(s8.MalformedInput, match="doesn't fit"):
        read_written(question(*given), stored)


def test_students_are_marked_one_by_one_and_the_commonest_fault_comes_first():
    report = make_gradebook(
        [
            hand_in("Cy", [[], THIRDS, []]),
            hand_in("bo", [HALVES, [], []]),
            hand_in("Al", [["63", "37"], THIRDS, THIRDS]),
            hand_in("Di", ALL_RIGHT),
        ]
    )
    assert scores(report) == [("Al", 2), ("bo", 1), ("Cy", 1), ("Di", 3)] and not report.remarks
    (week,) = report.reports
    assert [(title, who) for (title, _), who in week.faults.items()] == [
        ("Side pots: left blank", ["bo", "Cy"]),
        ("Divide the pot: left blank", ["Cy"]),
        ("Divide the pot: other misses", ["Al"]),
    ]
    assert week.misses == {0: 2, 1: 1, 2: 2} and "Notes" not in report.scores_csv()


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_hand_ins_by_one_student_the_later_counts(order):
    files = [hand_in("Ann", ALL_RIGHT, at=1000), hand_in("ann", [HALVES, [], []], at=2000)]
    book = make_gradebook(files[::order])
    assert scores(book) == [("ann", 1)] and book.reports[0].misses == {1: 1, 2: 1}
    (said,) = book.remarks
    assert "1 of 3 in “ann.json”" in said and "3 of 3 in “Ann.json”" in said
    assert "The latest counts" in said and book.marks == {"ann": [[1, 3]]}
    assert "3 of 3 in “Ann.json”" in book.scores_csv()
    _, later, earlier = book.answers_csv().splitlines()
    assert later.startswith("ann,1,3,") and later.endswith("From “ann.json”.")
    assert earlier.startswith("ann,3,3,") and earlier.endswith("“Ann.json”. A later one counts.")


def sam(path, answers, at, paper=WEEK_1):
    return path, hand_in("Sam", answers, paper, at=at)[1]


ONE_RIGHT = [HALVES, [], []]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("answers", "right"), [(ONE_RIGHT, 1), (ALL_RIGHT, 3)])
def test_namesakes_in_separate_folders_each_have_a_row(answers, right, order):
    files = [sam("101/a.json", ALL_RIGHT, 5), sam("102/a.json", answers, 9)]
    book = make_gradebook(files[::order])
    assert scores(book) == [("Sam (101)", 3), ("Sam (102)", right)]
    assert len(book.reports[0].students) == 2 and "in 2 rows" in book.remarks[0]
    for table in (book.scores_csv(), book.answers_csv()):
        _, first, second = table.splitlines()
        assert "“101/a.json”" in first and "“102/a.json”" in second


def test_a_namesakes_other_work_goes_by_its_folder_and_is_never_guessed():
    files = [sam("101/a", ALL_RIGHT, 1), sam("102/a", ONE_RIGHT, 2)]
    known, unknown = (sam(path, [HALVES], 3, WEEK_2) for path in ("102/b", "week 2/b"))
    assert scores(make_gradebook([*files, known])) == [("Sam (101)", 3, None), ("Sam (102)", 1, 1)]
    assert scores(make_gradebook([*files, unknown]))[0] == ("Sam", None, 1)
    assert scores(make_gradebook([files[0], unknown])) == [("Sam", 3, 1)]


@pytest.mark.parametrize("at", [0, 5, 10**14 - 1], ids=["no date", "the same", "in the future"])
def test_a_hand_in_replaces_no_other_unless_its_date_says_so(at):
    book = make_gradebook([sam("a", ONE_RIGHT, 5), sam("b", ALL_RIGHT, at)])
    assert scores(book) == [("Sam", 1), ("Sam (b)", 3)]
    assert ("in the future" in book.remarks[0]) == (at > 5)


def test_a_clock_may_be_a_day_fast():
    def rows(at):
        files = [File(*sam("a", ONE_RIGHT, 5)), File(*sam("b", ALL_RIGHT, at))]
        return scores(gradebook_of(files, now=10))

    assert rows(86_400_010) == [("Sam", 3)] and len(rows(86_400_011)) == 2


def test_with_no_time_given_the_future_is_judged_by_the_clock():
    def rows(days_ahead):
        at = int((time() + days_ahead * 86_400) * 1000)
        return len(make_gradebook([sam("a", ONE_RIGHT, 5), sam("b", ALL_RIGHT, at)]).rows)

    assert (rows(0), rows(2)) == (1, 2)


def test_the_latest_hand_in_replaces_all_earlier_ones_even_if_they_share_a_date():
    files = [sam("a", ONE_RIGHT, 1), sam("b", [[], [], []], 1), sam("c", ALL_RIGHT, 2)]
    assert make_gradebook(files).marks == {"Sam": [[3, 1, 0]]}


def test_a_copy_is_named_and_counted_once_but_with_no_date_it_could_be_a_namesakes():
    book = make_gradebook([sam("2/a", ALL_RIGHT, 5), sam("1/a", ALL_RIGHT, 5)])
    assert scores(book) == [("Sam", 3)] and book.remarks[0].startswith("“1/a” is left out")
    assert len(make_gradebook([sam("1/a", ALL_RIGHT, 0), sam("2/a", ALL_RIGHT, 0)]).scores) == 2


@pytest.mark.parametrize(
    "retyped", ["Al O\u2019Neill-Roy", "al o`neill\u2013roy", "\uff21l O'Neill-Roy\u200b"]
)
def test_a_name_is_the_same_however_a_keyboard_typed_it(retyped):
    files = [hand_in("Al O'Neill-Roy", ALL_RIGHT, at=1), hand_in(retyped, [HALVES], WEEK_2, at=2)]
    assert scores(make_gradebook(files)) == [("Al O'Neill-Roy", 3, 1)]


def test_names_are_in_alphabetical_order_whatever_their_accents():
    names = ["Alvaro", "Álvaro", "Amy", "de Wit", "Émile", "Ivy", "Łukasz", "Øystein", "Zed"]
    assert list(make_gradebook(hand_in(one, ALL_RIGHT) for one in names[::-1]).scores) == names


def test_each_homework_is_a_column_in_the_order_that_they_were_done():
    again = homework("Week 2", SIDE_POT)
    files = [
        hand_in("Bo", ALL_RIGHT, at=9),
        hand_in("Al", [HALVES], WEEK_2, at=5),
        hand_in("al", [HALVES, [], THIRDS], at=8),
        hand_in("Bo", [[]], again, at=20),
    ]
    book = make_gradebook(files)
    assert book.heads == ["Student", "Week 2 (of 1)", "Week 1 (of 3)", "Week 2, number 2 (of 1)"]
    assert scores(book) == [("Al", 1, 2, None), ("Bo", None, 3, 0)] and not book.remarks
    assert scores(make_gradebook(files, WEEK_2.link)) == [("Al", 1)]


@pytest.mark.parametrize(
    ("answers", "changes", "remark"),
    [
        ([HALVES, THIRDS], {}, "wrong number"),
        ([*ALL_RIGHT, HALVES], {}, "wrong number"),
        (ALL_RIGHT, {"at": -1}, "damaged"),
        (ALL_RIGHT, {"at": 10**14}, "damaged"),
        (ALL_RIGHT, {"at": 10**14 + 1}, "damaged"),
        (ALL_RIGHT, {"format": "stud8-exam"}, "not a hand-in"),
        (ALL_RIGHT, {"format": "stud8-progress"}, "not a hand-in"),
        (ALL_RIGHT, {"version": 0}, "damaged"),
        (ALL_RIGHT, {"version": 3}, "newer edition"),
    ],
)
def test_a_damaged_file_gets_no_marks_and_is_named(answers, changes, remark):
    report = make_gradebook([hand_in("Al", answers, **changes), hand_in("Bo", ALL_RIGHT)])
    (said,) = report.remarks
    assert scores(report) == [("Bo", 3)] and "“Al.json”" in said and remark in said


def test_a_hand_in_is_the_same_as_a_file_and_as_a_code():
    sent = HandIn("Al", WEEK_2.link, (("50", "50"),), at=10**14 - 1)
    assert read_hand_in(sent.text.encode()) == read_hand_in(sent.code.encode()) == sent


@pytest.mark.parametrize("kind", ["stud8-exam", "stud8-progress"])
def test_another_of_our_files_is_never_read_as_a_hand_in(kind):
    saved = {"format": kind, "version": 2, "name": "Al", "assignment": WEEK_2.link, "answers": []}
    with pytest.raises(Stud8Error, match="not a hand-in"):
        read_hand_in(json.dumps(saved).encode())


def test_a_version_1_hand_in_has_no_date():
    saved = {"format": "stud8-hand-in", "version": 1, "name": "Al", "assignment": WEEK_2.link}
    assert read_hand_in(json.dumps(saved | {"answers": [HALVES]}).encode()).at == 0


def test_a_file_of_100_kb_is_marked_and_a_larger_one_is_not():
    name, content = hand_in("Al", ALL_RIGHT)
    assert scores(make_gradebook([(name, content.ljust(100_000))])) == [("Al", 3)]
    assert "limit of 100 KB" in make_gradebook([(name, content.ljust(100_001))]).remarks[0]


def test_10000_files_are_taken_and_no_more():
    assert len(make_gradebook([("empty", b"")] * 10_000).remarks) == 10_000
    with pytest.raises(s8.IllegalInput, match="can take 10,000 files"):
        make_gradebook([("empty", b"")] * 10_001)


def test_a_drill_on_odd_chips_counts_as_one_even_if_it_has_a_side_pot():
    paper = homework("Odd chips", SPLIT, topics="odd-chips", count=3)
    assert paper[1].result.has_side_pots
    assert list(by_skill(marks([[]] * len(paper), paper))) == ["Divide the pot", "Odd chips"]


@pytest.mark.parametrize(("first", "copy"), [("a.json", "b.json"), ("b.json", "a.json")])
def test_a_copy_is_named_whatever_it_is_called(first, copy):
    _, content = hand_in("Ann", ALL_RIGHT)
    book = make_gradebook([(first, content), (copy, content)])
    (student,), (remark,) = book.reports[0].students, book.remarks
    assert student.file == first and remark.startswith(f"“{copy}” is left out")
