"""Widgets as ipywidgets, values as tables, and cells as the page runs them."""

import json
from types import SimpleNamespace

import anywidget
import pandas as pd
import pytest
from ipywidgets import VBox, link

import stud8lib as s8
from stud8lib import widgets
from stud8lib.hosts import cells
from stud8lib.hosts.cells import run
from stud8lib.hosts.notebook import LiveWidget, stored_page
from stud8lib.publish.chapters import chapters, read_notebook
from stud8lib.publish.runnable import runnable, with_set_up
from stud8lib.views.stored import FELT, felt_of
from tests.support import case_named, settle_case
from tests.widgets.every_widget import WIDGETS, used
from tests.widgets.support import Tab

SIX = case_named("showdowns", "exercise-6")
ACES = "Ac Ad 2s 4h 6c 8d Qs"


def click(widget, action, value=""):
    message = json.dumps({"action": action, "value": value}).encode()
    widget._receive(None, {"id": 1, "last": True}, [memoryview(message)])


def test_an_answer_can_be_set_read_and_observed():
    quiz, seen = widgets.ask_awards(settle_case(SIX)), []
    quiz.observe(lambda change: seen.append(change.new), "value")
    assert VBox([quiz]).children == (quiz,) and quiz.value == ({}, None)
    quiz.value = {"Nora": 125, "Eli": 125, "Tessa": 0}
    quiz.value = SIX["awards"]
    wrong, right = seen
    assert wrong.verdict.mistakes[0].id == "no-side-pots"
    assert right.verdict.right and right.answer == SIX["awards"]
    click(quiz, "restart")
    assert seen[2:] == [({}, None)]


@pytest.mark.parametrize(
    ("quiz", "answer"),
    [
        (lambda: widgets.ask_low(ACES), True),
        (
            lambda: widgets.pick_five(ACES),
            {"For high": "Ac Ad Qs 8d 6c", "For low": "Ad 2s 4h 6c 8d"},
        ),
        (lambda: widgets.ask_best_low({"A": ACES, "B": "Kc Kd Ks Qc Qd Jc Jd"}), "A"),
    ],
)
def test_each_kind_of_answer_is_taken_as_python_writes_it(quiz, answer):
    widget = quiz()
    widget.value = answer
    assert widget.value.verdict.right
    with pytest.raises(s8.Stud8Error):
        widget.value = "Zed"
    assert widget.value.verdict.right


def test_two_widgets_can_be_linked():
    dealer, searcher = widgets.deal(ACES), widgets.search(ACES)
    link((dealer, "value"), (searcher, "value"))
    click(dealer, "deal", "low")
    assert searcher.state.hand == dealer.value != s8.cards(ACES)


@pytest.mark.parametrize("name", [name for name in WIDGETS if WIDGETS[name].value is not None])
def test_every_widget_takes_its_own_value_back(name):
    for tab in used(name, 3, 12):
        if (value := tab.widget.value) is not None:
            assert tab.widget.with_value(value).value == value


def test_the_bundle_keeps_anywidgets_metadata_and_brings_its_styles(monkeypatch):
    bundle = ({"view": 1, "text/plain": ""}, {"view": {"colab": 2}})
    monkeypatch.setattr(anywidget.AnyWidget, "_repr_mimebundle_", lambda _: bundle)
    data, metadata = LiveWidget(WIDGETS["deal"])._repr_mimebundle_()
    assert data["view"] == 1 and metadata == bundle[1] and "<style" in data["text/html"]


def test_a_class_can_deal_the_rest_of_a_hand_and_group_the_results():
    start = s8.cards("Ac 2d 3h")
    assert {*s8.random_cards(49, dead=start), *start} == set(s8.DECK)
    table = pd.DataFrame(settle_case(SIX).rows()).set_index("player")
    assert table["category"].tolist() == ["straight", "full house", "flush"]
    assert table["wins_high"].tolist() == [False, True, False]
    assert table["wins_low"].tolist() == [True, False, True]
    assert s8.diagnose(settle_case(SIX), {"Nora": 125, "Eli": 125})[0].id == "no-side-pots"


def test_an_authors_bold_is_bold_and_a_players_asterisks_are_not():
    quiz = widgets.ask_choice(
        "Who **must** ante?", ["**All**", "None"], "**All**", "It's **stud**."
    )
    quiz.value = "**All**"
    for html in (quiz.state.html(), stored_page(quiz.state)):
        assert "**" not in html and "<b>stud</b>" in html
    starred = s8.deal({"**Al**": 500, "Bo": 500}, (1, 3, 10, 20), {"**Al**": "Ah Ad 2c"}, seed=1)
    assert "**Al** has the lowest" in starred._repr_html_()


def test_a_drill_can_deal_more_and_keeps_the_one_on_show():
    tab = Tab(widgets.ask(s8.drill("divide", "4-10", chip=5), more=True).state)
    first = tab.widget.question
    dealt = tab.tap("Deal another").widget.question
    assert dealt != first and dealt.showdown.chip == 5 and tab.reloaded().widget.question == dealt
    assert json.loads(tab.record)["work"].keys() == {"seed"}  # a stored format


def test_results_go_into_pandas():
    table = pd.DataFrame(settle_case(SIX).rows()).set_index("player")
    assert table["award"].to_dict() == SIX["awards"] and table["net"].sum() == 0
    assert pd.DataFrame(s8.selections(ACES).rows())["low"].count() == 2
    assert pd.DataFrame(s8.equity([ACES, "Kc Kd Ks Qc Qd Jc Jd"]).rows())["share"].tolist() == [
        0.5,
        0.5,
    ]


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_each_cell_runs_by_itself_to_its_stored_answer(path, monkeypatch):
    monkeypatch.setattr("stud8lib.hosts.session.sys", SimpleNamespace(platform="emscripten"))
    monkeypatch.setattr(cells, "first_view", stored_page)
    monkeypatch.setattr(cells, "felt_of", lambda output: FELT.sub("", output))
    earlier = []
    for cell in read_notebook(path).cells:
        if cell.cell_type != "code":
            continue
        if cell.outputs and "data-code" in runnable(earlier, cell.source):
            result = json.loads(run(with_set_up(earlier, cell.source)))
            assert "error" not in result
            assert result.get("html", "") == cell.outputs[-1].data.get("text/html", "")
        earlier.append(cell.source)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("x = 1\nx + y", "Line 2: x + y\nNameError: name 'y' is not defined"),
        ("def f(:\n  pass", "Line 1: def f(:\nPython can't read this line"),
        ("import stud8lib\nstud8lib.cards('Ah Kx')", "isn't a suit"),
        ("import itertool", "No module named 'itertool'. Check the spelling."),
        ("from fractions import Fracton", "'Fracton' from 'fractions'. Check the spelling."),
        ("from stud8lib import widget", "'widget' from 'stud8lib'. Check the spelling."),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_an_error_in_a_cell_is_readable(code, error):
    said = json.loads(run(code))["error"]
    assert error in said and "Traceback" not in said and ".py" not in said


def test_printing_too_much_is_cut_short_and_the_code_goes_on():
    result = json.loads(run("for n in range(30_000): print(7)\nn"))
    assert result == {
        "printed": "7\n" * 10_000 + "\nOnly the first 20,000 characters are shown.",
        "value": "29999",
    }


@pytest.mark.parametrize(
    ("check", "function", "said"),
    [
        (widgets.check_high, lambda seven: None, "isn't five of these cards"),
        (
            widgets.check_low,
            lambda seven: (low := s8.best_low(seven)) and sum(low.ranks),
            "your keys",
        ),
        (widgets.check_division, lambda pot, highs, lows: {highs[0]: pot}, "A pot of 120 pays"),
        (widgets.check_division, lambda pot: 0, "raised TypeError"),
    ],
)
def test_a_students_wrong_function_gets_a_deal_on_the_felt(check, function, said):
    shown = check(function)
    assert said in repr(shown) and "s8-felt" in felt_of(shown.html)
