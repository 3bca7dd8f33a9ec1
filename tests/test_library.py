"""The library as a programmer meets it: what it loads, what it exports and what it says."""

import doctest
import inspect
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import jedi
import pytest
from matplotlib.figure import Figure

import stud8lib as s8
from stud8lib import charts, widgets
from tests.support import ROOT

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (s8, widgets, charts)
    for name in module.__all__
    if not name.isupper()
}
# What the examples in docstrings take as read.
GIVEN = {
    **{"s8": s8, "widgets": widgets, "charts": charts},
    "result": s8.settle({"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}, pot=120),
    "hand": s8.deal({"Nora": 500, "Eli": 500}, s8.Stakes(1, 3, 10, 20), seed=1),
}
WITH_NO_DEPENDENCIES = """
import sys
import stud8lib as s8
print(*(one.__file__ for name, one in sys.modules.items() if name.startswith("stud8lib")), sep="|")
result = s8.settle({"A": "Ac 2d 3h 4s 6c Kd Qh", "B": "Js Jd Jc 9s 9h 8d 2c"}, pot=101)
print(result.awards, result._repr_html_(), s8.best_low("A♣ 2♦ 3♥ 4♠ 8♣"), s8.low_chance("Kc Kd Ks"))
"""


def test_every_package_that_the_library_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", one)[0] for one in project["dependencies"]}
    source = "\n".join(path.read_text("utf-8") for path in ROOT.glob("stud8lib/**/*.py"))
    imports = re.findall(r"^ *(?:from (\w+)\S* import |import (\w+)\S*(?: as \w+)?$)", source, re.M)
    outside = {"".join(one) for one in imports} - sys.stdlib_module_names - {"stud8lib"}
    installed = packages_distributions()
    needed = {installed[name][0].lower().replace("_", "-") for name in outside}
    assert {"htpy", "myst-nb"} <= needed <= declared


def test_with_no_dependencies_the_rules_load_alone_and_settle_a_pot(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, ROOT]
    subprocess.run(pip, check=True)
    bare = [sys.executable, "-S", "-c", WITH_NO_DEPENDENCIES]  # -S hides all other packages
    files, said = subprocess.check_output(bare, cwd=tmp_path, text=True).splitlines()
    loaded = [Path(file) for file in files.split("|")]
    assert {path.parent.name for path in loaded} == {"stud8lib", "game"}
    assert said == "{'A': 50, 'B': 51} None 8-4-3-2-A 0"


def test_our_pytest_plugin_needs_nothing_but_pytest():
    code = "import sys, stud8lib.publish.nbval_plugin; print({'htpy', 'nbformat'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_names_that_load_late_are_there_for_tab_completion():
    script = jedi.Script("import stud8lib\nstud8lib.", project=jedi.Project(ROOT))
    assert {one.name for one in script.complete()} & set(dir(s8)) >= {*s8.__all__, "__version__"}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_says_what_it_is_and_shows_a_call_that_works(name):
    words = inspect.getdoc(PUBLIC[name])
    test = doctest.DocTestParser().get_doctest(words, dict(GIVEN), name, None, 0)
    assert test.examples and not words.startswith(">>>")
    for example in test.examples:
        example.want = example.want or "..."  # a widget shows itself
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed
    if inspect.isfunction(PUBLIC[name]) and name != "stud8lib.widgets.live":
        assert "stud8lib." not in str(inspect.signature(PUBLIC[name]))


def test_the_gallery_shows_every_widget_and_chart():
    gallery = (ROOT / "book" / "gallery.ipynb").read_text("utf-8")
    calls = [name.removeprefix("stud8lib.") for name in PUBLIC if name.count(".") == 2]
    assert [call for call in calls if f"{call}(" not in gallery] == ["widgets.live"]


def test_a_verdict_prints_as_words():
    quiz = widgets.ask_low(cards="Ac 2d 3h 4s 8c Kd Qh")
    quiz.value = "Yes"
    assert str(quiz.value.verdict) == "Right."
    quiz.value = "No"
    assert "Not quite" in repr(quiz.value) and "Mistake(" not in repr(quiz.value)


def test_one_import_and_tab_find_everything_and_nothing_else():
    code = "import stud8lib as s8; print(s8.widgets.ask_low.__name__, s8.charts.pot_flow.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"ask_low",
        b"pot_flow",
    ]
    assert {"widgets", "charts"} <= {*dir(s8)} and "game" not in dir(s8)
    assert all(callable(getattr(one, name)) for one in (widgets, charts) for name in dir(one))


def test_random_cards():
    seven = s8.random_cards(seed=3)
    assert len(set(seven)) == 7 and seven == s8.random_cards(seed=3) != s8.random_cards(seed=4)
    assert sorted(s8.random_cards(52)) == sorted(s8.DECK)
    with pytest.raises(s8.IllegalInput):
        s8.random_cards(53)


def test_a_chart_can_be_drawn_into_your_own_figure():
    left, right = Figure().subplots(1, 2)
    charts.pot_flow(GIVEN["result"], ax=left)
    charts.dead_cards("Ac 2d 3h", ax=right)
    assert "Nora: 60" in [one.get_text() for one in left.texts] and len(right.patches) == 5


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (
            lambda: s8.settle(
                [s8.Player("Ann", "Ac 2d 3h 4s 6c Kd Qh"), s8.Player("Bo", folded=True)]
            ),
            "paid=",
        ),
        (lambda: widgets.ask_awards(GIVEN["result"], catch="oops"), "odd-chip-to-low"),
        (
            lambda: widgets.guided_hand(GIVEN["hand"], "bring-in cal", "Nora", [("look", "Hi")]),
            "call",
        ),
        (
            lambda: widgets.guided_hand(GIVEN["hand"], "bring-in call", "Nora", [("cal", "Hi")]),
            "call",
        ),
    ],
)
def test_an_error_says_what_to_write(call, advice):
    with pytest.raises(s8.Stud8Error, match=advice):
        call()
