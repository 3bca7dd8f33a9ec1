"""The sprint, the exam and a homework, as a reader sits them."""

import json

import pytest

import stud8lib as s8
from stud8lib.coach.mistakes import RULES
from stud8lib.coach.rulings import MISTAKES
from stud8lib.practice.gradebook import make_gradebook
from stud8lib.practice.links import pot_link
from stud8lib.practice.sheets import worksheet_page
from stud8lib.practice.topics import TOPICS
from stud8lib.views.interaction import Event
from stud8lib.views.text import plain_text
from tests.support import case_named, settle_case
from tests.widgets.support import (
    Tab,
    actions,
    attempts,
    blamed,
    do,
    enter,
    figures,
    in_error,
    sat,
    tap,
    text,
    widgets,
)

OAK = s8.House("oak", "Oak Room", odd_chip_high="seat", odd_chip_low="seat")


def tapping(tab, is_right, now):
    (part, *_), widget = tab.widget.question.parts, tab.widget
    (right,) = part.picks_for(widget.question.answer[part])
    pick = right if is_right else (right + 1) % len(part.options)
    return tab.send("choose", f"{widget.reply.slots[part]} {pick}", now)


def test_a_sprint_gets_harder_ends_after_three_minutes_and_keeps_the_best_score():
    tab = Tab(widgets.sprint()).send("start", "timed", 5000)
    for second in range(1, 16):
        tapping(tab, second != 2, 5000 + 1000 * second)
    assert tab.widget.levels[0] == 1 and tab.widget.levels[-1] == 3
    assert "0:01" in tab.send("tick", now=184_500).text
    tapping(tab, True, 185_000)  # too late to count
    assert figures(tab) == [14, 15] and tab.widget.misses == [1]
    assert len(attempts(Tab(widgets.practice()).stored(tab.entries).widget)) == 1
    again = Tab(widgets.sprint()).stored(tab.entries).send("start", "timed", 10**6).send("stop")
    assert again.widget.best == 14 and "14" in again.text


def test_the_clock_starts_when_the_first_question_is_on_show():
    tab = Tab(widgets.sprint()).send("start", "timed", 5000)
    assert "3:00" in tab.send("tick", now=45_000).text  # Python took 40 seconds to arrive
    assert "2:59" in tab.send("tick", now=46_000).text
    assert figures(tab.send("tick", now=225_000)) == [0, 0]


def test_a_double_tap_does_not_answer_the_next_question():
    tab = tapping(Tab(widgets.sprint()).send("start", "timed", 5000), True, 7000)
    assert len(tapping(tab, False, 7100).widget.answers) == 1


def test_a_sprint_can_be_done_with_no_clock():
    tab = Tab(widgets.sprint()).send("start", now=1)
    for hour in range(1, 31):
        tapping(tab, True, hour * 3_600_000)
    assert figures(tab) == [30, 30] and not tab.widget.best


def test_an_exam_gives_nothing_away_until_its_end():
    widget = do(widgets.exam(), "new", now=1000)
    assert {widget.topic_of(step) for step in range(20)} == set(TOPICS)
    for step in range(20):
        widget = do(do(enter(widget, widget.question.answer), "hint"), "tell")
        shown = text(widget)
        assert not any(word in shown for word in ("Hint", "Worked", "✓", "✗", "Quarters"))
        widget = do(widget, "check", now=1000 + 7000 * (step + 1))
    finished = do(widget, "finish")
    assert figures(finished) == [20, 20] and "miss" not in actions(finished)
    assert all(topic.title in text(finished) for topic in TOPICS.values())


def test_an_exam_outlasts_a_reload():
    tab = Tab(widgets.exam()).send("new", now=1000).send("step", "1", 4000)
    again = tab.reloaded().widget
    assert again.questions == tab.widget.questions and again.step == 1


def test_each_miss_is_shown_on_the_felt_with_its_mistake_and_its_section():
    link = do(widgets.homework(), "make", count="3", topics="which-low").value
    widget = tap(sat(link, wrong={1}), "Go over your misses")
    (mistake, *_) = widget.value[1].verdict.mistakes
    assert figures(widget) == [2, 3] and widget.question == widget.questions[1]
    assert blamed(widget) == mistake.id and RULES[mistake.id].section.heading in text(widget)


def test_a_homework_has_the_teachers_deals_count_and_house():
    result = settle_case(case_named("showdowns", "odd-102") | {"rules": OAK})
    form = {"title": "Week 1", "topics": "odd-chips", "deals": pot_link(result.showdown)}
    for count in (0, 4):
        made = do(widgets.homework(OAK), "make", count=str(count), **form)
        paper = Tab(widgets.exam(), link=made.value).widget.questions
        assert (paper.title, len(paper)) == ("Week 1", 1 + count)
        assert paper[0].result.awards == result.awards
        assert {question.house for question in paper} == {OAK}


def test_a_homework_link_that_is_cut_short_says_so():
    link = do(widgets.homework(), "make").value
    for end in range(len("#set="), len(link), 7):
        assert "cut short" in Tab(widgets.exam(), link=link[:end]).text


def place(tab):
    """Whose paper is being sat, and which of its questions is on show."""
    assert "check" in actions(tab) and tab.widget.student in tab.text
    return tab.widget.student, tab.widget.step


def test_a_homework_link_opened_again_or_another_one_loses_no_answer():
    first, second = (do(widgets.homework(), "make", now=now).value for now in (1, 2))
    tab = Tab(widgets.exam(), link=first).send("begin", name="Ann").tap("Skip")
    assert place(tab.reloaded(first)) == ("Ann", 1)
    assert place(tab.reloaded(second).reloaded(first).send("begin", name="ann")) == ("Ann", 1)


TWO_LOWS = do(widgets.homework(), "make", count="2", topics="is-low").value
NEXT_STUDENT = {
    "by the link": lambda tab: tab.visited_anew(TWO_LOWS),
    "from the menu": lambda tab: tab.visited_anew(),
    "by a reload": lambda tab: tab.reloaded(TWO_LOWS),
    "by Back, to a page that was kept": lambda tab: tab.stored(tab.entries),
    "by Done": lambda tab: tab.tap("Done, next student"),
}


def finished_by(name):
    tab = Tab(widgets.exam(), link=TWO_LOWS).send("begin", name=name)
    return tab.tap("Yes", "Answer", "No", "Answer", "Finish")


@pytest.mark.parametrize("how", NEXT_STUDENT)
def test_the_next_student_gets_a_blank_paper_and_the_first_keeps_theirs(how):
    first = finished_by("Annabel")
    result = first.text
    assert figures(first)[1] == 2 and "Annabel" in result
    second = NEXT_STUDENT[how](first)
    assert not any(word in second.reply["html"] for word in ("Annabel", "2 right", "Bring back"))
    assert in_error(second.send("begin")) == ["name"]
    assert place(second.send("begin", name="Bob")) == ("Bob", 0)
    assert not second.widget.entries.picks and "bring-back" not in actions(second.tap("Skip"))
    assert second.visited_anew(TWO_LOWS).send("begin", name="ANNABEL").tap("Yes").text == result
    assert place(second.visited_anew(TWO_LOWS).send("begin", name=" BOB").tap("Yes")) == ("Bob", 1)


def test_a_second_sam_is_asked_and_gets_a_paper_and_a_mark_of_their_own():
    tab = finished_by("Sam")
    result, first = tab.text, tab.send("save").reply["download"]["text"]
    tab.tap("Done, next student").send("begin", name="sam")
    assert "Is this you?" in tab.text and "right" not in tab.text
    assert place(tab.tap("No, give me a blank one")) == ("sam 2", 0)
    second = tab.tap("Skip", "Skip", "Finish").send("save").reply["download"]["text"]
    book = make_gradebook([("a.json", first.encode()), ("b.json", second.encode())])
    assert list(book.scores) == ["Sam", "sam 2"]
    assert tab.tap("Done, next student").send("begin", name="Sam").tap("Yes").text == result


def test_an_export_has_only_the_papers_of_the_student_who_is_still_here():
    def exported(exam):
        store = exam.entries | {"work/book/exam/exam-0123abcd/0": exam.record}
        practice = Tab(widgets.practice()).handle(Event("export", data=store))
        return practice.reply["download"]["text"], practice.text

    tab = finished_by("Annabel").tap("Done, next student")
    file, said = exported(tab)
    assert "annabel" not in file.lower() and "leaves out 1 homework paper" in said
    file, _ = exported(tab.send("begin", name="Bob").tap("Yes"))
    assert "annabel" not in file.lower() and "/bob" in file


def test_a_homework_and_a_worksheet_state_the_rules_that_differ_from_the_books():
    link = do(widgets.homework(OAK, topics="odd-chips", count=2), "make").value
    front = Tab(widgets.exam(), link=link)
    sheet = plain_text(worksheet_page(widgets.worksheets("4-1", OAK).value))
    for shown in (front.text, front.send("begin", name="Ann").text, sheet):
        assert "Odd chip in a tied high: first clockwise from the dealer." in shown
        assert "Bets on a street" not in shown


def test_a_finished_paper_cannot_be_handed_in_under_another_name():
    tab = finished_by("Zoë  O'Neil ")
    assert 'name="name"' not in tab.reply["html"]
    saved = tab.send("save", name="Bob").reply["download"]
    assert saved["name"] == "stud8-homework-Zoë-O-Neil.json"
    assert json.loads(saved["text"])["name"] == "Zoë O'Neil"


@pytest.mark.parametrize("skips", [1, 2])
def test_a_paper_in_progress_says_whose_it_is_and_can_be_handed_over(skips):
    tab = Tab(widgets.exam(), link=TWO_LOWS).send("begin", name="Ann").tap("Yes", *["Skip"] * skips)
    hers = tab.text
    tab = tab.reloaded(TWO_LOWS)
    assert "Ann" in tab.text and "Ann" not in tab.tap("Switch student").text
    assert place(tab.send("begin", name="Bob")) == ("Bob", 0) and not tab.widget.entries.picks
    assert tab.tap("Switch student").send("begin", name="Ann").tap("Yes").text == hers


def test_an_imported_copy_of_a_paper_keeps_its_students_name_and_its_own_place():
    ((name, hers),) = ((k, v) for k, v in finished_by("Ann").entries.items() if "paper/" in k)
    tab = Tab(widgets.exam(), link=TWO_LOWS, entries={name: "{}", f"{name} 2": hers})
    tab.send("begin", name="Ann 2").tap("Yes")
    assert json.loads(tab.record)["work"]["opened_as"] == "ann 2"  # a stored format
    assert json.loads(tab.send("save").reply["download"]["text"])["name"] == "Ann"
    assert tab.reply["put"].keys() == {f"{name} 2"}


def test_a_students_paper_that_an_import_set_aside_asks_who_is_there():
    hers = Tab(widgets.exam(), link=TWO_LOWS).send("begin", name="Ann").record
    record = json.dumps({"version": 1, "aside": [["my other work", json.loads(hers)["work"]]]})
    shown = Tab(widgets.exam(), record, link=TWO_LOWS)
    assert "begin" in actions(shown) and "Ann" not in shown.text


def test_a_pot_that_is_half_pushed_is_not_called_answered():
    link = do(widgets.homework(), "make", count="1", topics="divide").value
    tab = Tab(widgets.exam(), link=link).send("begin", name="Ann")
    shown = tab.tap("Split in 2", "Push to", "Skip").text
    assert "With chips still in the middle: 1." in shown


@pytest.mark.parametrize("name", ["", "  ", "x" * 61])
def test_a_homework_needs_a_name(name):
    tab = Tab(widgets.exam(), link=TWO_LOWS).send("begin", name=name)
    assert in_error(tab) == ["name"] and not tab.widget.is_sitting


def test_a_stored_paper_with_no_student_is_given_its_name_at_the_end():
    record = json.loads(finished_by("Ann").record)
    del record["work"]["student"], record["work"]["form"]
    tab = Tab(widgets.exam(), json.dumps(record))
    assert "download" not in tab.send("save").reply and in_error(tab) == ["name"]
    assert json.loads(tab.send("save", name="Zoë").reply["download"]["text"])["name"] == "Zoë"


def test_the_players_check_asks_ten_questions_from_the_lesson_alone():
    for now in range(12):
        paper = do(widgets.exam(), "new", "check", now).questions
        chapters = {int(MISTAKES[question.aim].section.chapter[:2]) for question in paper}
        topics = {paper.topic(step) for step in range(len(paper))}
        assert len(topics) == 10 and max(chapters) <= 11
        assert {int(TOPICS[one].section.chapter[:2]) for one in topics} == {*range(1, 9), 10}


def test_any_question_can_be_reached_and_a_second_tap_answers_nothing():
    widget = do(do(widgets.exam(), "new", "check", 1), "edit", question="7")
    once = do(enter(widget, widget.question.answer), "check", 7)
    assert (once.step, do(once, "check", 7)) == (8, once) and '"7">8 of 10 •' in once.html()


def test_the_players_check_never_opens_on_odd_chips():
    firsts = {do(widgets.exam(), "new", "check", now=now).topic_of(0) for now in range(30)}
    assert len(firsts) > 2 and not firsts & {"odd-chips", "side-pots"}
