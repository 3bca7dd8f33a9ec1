"""A teacher's own folder of notebooks: finding, checking and building it."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import stud8lib as s8
from stud8lib.game.course import course_terms
from stud8lib.hosts import cells
from stud8lib.hosts.session import first_view
from stud8lib.publish import sphinx_extension
from stud8lib.publish.bundle import runtime
from stud8lib.publish.caches import cache_folder, digest
from stud8lib.publish.chapters import for_class, read_notebook
from stud8lib.publish.course import SOURCE, Course, find_course
from stud8lib.publish.runnable import as_python, runnable, with_set_up
from stud8lib.publish.site import build_site
from stud8lib.publish.whole_lesson import whole_lesson
from tests.courses import (
    MARKDOWN_NOTEBOOK,
    OPENS_ON_AN_ERROR,
    code,
    copy_project,
    notebook,
    stud8,
    write,
)
from tests.support import write_files
from tests.widgets.every_widget import WIDGETS, each_widget

pytestmark = pytest.mark.slow

ON_NO_PORT = """import os, ipykernel
assert os.name != "posix" or ipykernel.get_connection_info(unpack=True)["transport"] == "ipc"
"""


def failed_check(folder):
    """The lines between the check's opening one and its last."""
    checked = stud8("check", folder)
    assert checked.exit_code == 1
    return checked.output.splitlines()[1:-1]


def test_with_no_configuration_the_order_is_the_natural_one(tmp_path):
    order = ["start-here", "2 lows", "07-side-pots", "10-mine", "practice", "glossary", "Extra"]
    for name in [*order, ".ipynb_checkpoints/old", "_build/copy"]:
        write(tmp_path / f"{name}.ipynb")
    assert [page.stem for page in Course(tmp_path).pages] == order


def test_the_gaps_in_a_table_of_contents_are_named_and_the_rest_is_built(tmp_path):
    gaps = "{caption: X, chapters: [{file: gone}, {file: slides}]}"
    toc = (
        f"format: jb-book\nroot: c\nparts: [{gaps}, {{caption: Y, chapters: [{{file: a.ipynb}}]}}]"
    )
    config = "execute: {execute_notebooks: off}"
    write_files(tmp_path, {"_toc.yml": toc, "_config.yml": config, "slides.Rmd": "# Slides"})
    for name in "abc":
        write(tmp_path / f"{name}.ipynb", "raise RuntimeError('needs a database')")
    stray = json.loads((tmp_path / "a.ipynb").read_bytes())
    stray["cells"][0]["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "Timbuktu", "metadata": {}, "id": "1"}
    ]
    stray["cells"] += [{"cell_type": "markdown", "source": "Hi", "outputs": [], "prompt": 1}]
    (tmp_path / "a.ipynb").write_text(json.dumps(stray | {"signature": ""}))
    said = []
    site = build_site(Course(tmp_path), said.append)
    assert b"Timbuktu" in site["a.html"] and "b.html" not in site
    assert [line.split()[0] for line in said[1:4]] == ["_toc.yml", "b.ipynb", "slides.Rmd"]
    assert "gone and slides" in said[1] and "format" in said[3]
    assert "nothing to check" in stud8("check", tmp_path).output


def test_the_working_folder_is_the_course_only_if_it_holds_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "taxes.ipynb", "1 + 1")
    assert find_course(None).is_ours
    write(tmp_path / "mine.ipynb", "import stud8lib")
    assert str(find_course(None)).endswith(f"in {tmp_path}")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("stud8: [", "while parsing"),
        ("- title", "names with values"),
        ("stud8: {huose: tda}", '"huose"'),
        ("stud8: {house: {capp: 5}}", '"capp"'),
        ("stud8: {house: {tied_boards: rank}}", "tied_boards"),
        ("stud8: {chip: 0}", "smallest chip"),
    ],
)
def test_a_fault_in_the_settings_is_named(tmp_path, config, message):
    (tmp_path / "_config.yml").write_text(config)
    with pytest.raises(s8.Stud8Error, match=f"_config.yml.*{message}"):
        course_terms(tmp_path), Course(tmp_path).config


def test_a_copy_for_class_opens_folded_and_says_how_to_run_it():
    copy = nbformat.reads(
        for_class(read_notebook(SOURCE / "book" / "07-side-pots.ipynb")).decode(), as_version=4
    )
    nbformat.validate(copy)
    code = [cell for cell in copy.cells if cell.cell_type == "code"]
    assert "Run All Cells" in copy.cells[0].source
    assert code[1].outputs[0].data["text/html"].startswith("<div")
    *lesson, by_hand, by_the_engine, slider, checks = code
    assert all(cell.metadata.jupyter.source_hidden for cell in (*lesson, checks))
    assert not any("jupyter" in cell.metadata for cell in (by_hand, by_the_engine, slider))
    assert "raises-exception" not in str(copy)
    assert not any("assert" in cell.source.splitlines()[0] for cell in code)  # the line on show


def test_check_fails_on_an_unrun_cell_or_an_error_and_refresh_shows_the_change(tmp_path):
    write(tmp_path / "a.ipynb", "import stud8lib as s8\ns8.best_low('As 2c 3d 4h 5s')", "")
    write(tmp_path / "b.ipynb", *["1"] * 9)
    assert [line.partition(" hasn't been run")[0] for line in failed_check(tmp_path)] == [
        "a.ipynb",
        "b.ipynb",
    ]
    assert "now: Low 5-4-3-2-A" in stud8("refresh", tmp_path).output
    assert stud8("check", tmp_path).exit_code == 0
    (tmp_path / "a.ipynb").write_bytes(
        for_class(read_notebook(tmp_path / "a.ipynb")).replace(b"2c 3d", b"As 3d")
    )
    assert "appears twice" in failed_check(tmp_path)[-1]


def test_a_build_runs_only_what_has_changed_and_is_never_stale(tmp_path):
    shows_a_file = "open('pot.txt').read()"
    write(tmp_path / "1 one.ipynb", "# One\nSee [the odds](11-the-odds.ipynb#top).", shows_a_file)
    links = "# Two\n[The key](key.txt) <a href='key.txt'>twice</a>"
    write(tmp_path / "two.ipynb", links, "import ipywidgets\nipywidgets.IntSlider()")
    write_files(tmp_path, {"pot.txt": "first pot", "key.txt": "HUSH"})

    def build():
        said = []
        site = build_site(Course(tmp_path), said.append)
        return site, [line[4:] for line in said if line.startswith("Ran ")], " ".join(said)

    site, ran, said = build()
    assert len(ran) == 2 and "two.ipynb shows an ordinary ipywidget" in said
    assert b"See the odds." in site["1 one.html"] and b"only in a notebook" in site["two.html"]
    again, ran, said = build()
    assert (again, ran) == (site, []) and "ipywidget" in said and b"HUSH" in site.values()

    write(tmp_path / "two.ipynb", "# Renamed", ON_NO_PORT)
    site, ran, said = build()
    assert ran == ["two.ipynb"] and b"Renamed" in site["1 one.html"] and "WARNING" not in said
    assert b"HUSH" not in site.values()

    (tmp_path / "two.ipynb").unlink()
    before = (tmp_path / "pot.txt").stat()
    (tmp_path / "pot.txt").write_text("other pot")
    os.utime(tmp_path / "pot.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    site, ran, _ = build()
    assert ran == ["1 one.ipynb"] and b"other pot" in site["1 one.html"]
    assert not [name for name in site if "two." in name]


def test_a_changed_library_runs_every_notebook_again(monkeypatch, tmp_path):
    write(tmp_path / "a.ipynb", "1 + 1")
    env = SimpleNamespace(found_docs={"a"}, doc2path=lambda page: tmp_path / f"{page}.ipynb")
    env.mystnb_config = SimpleNamespace(execution_mode="force")
    outdated = partial(sphinx_extension._pages_to_run_again, Course(tmp_path), None, env)
    assert (outdated(), outdated()) == (["a"], [])
    monkeypatch.setattr(sphinx_extension, "environment_digest", lambda: "another")
    assert outdated() == ["a"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (OPENS_ON_AN_ERROR, "would open on an error"),
        ("from stud8lib.widgets import *\nwith as_the_text_says():\n  assert 0", "another deal"),
        ("# [a link](nowhere.ipynb)", "nowhere"),
    ],
    ids=["a widget's error", "outdated text", "a warning"],
)
def test_the_lesson_books_build_fails(tmp_path, source, complaint):
    copy_project(tmp_path, chapters=False)
    write(tmp_path / "book" / "start-here.ipynb", "# Only", source)
    command = [sys.executable, "-m", "stud8lib", "book", "book", "--out", "site"]
    its_own = os.environ | {"PYTHONPATH": str(tmp_path)}
    built = subprocess.run(command, cwd=tmp_path, env=its_own, capture_output=True, text=True)
    assert built.returncode == 1 and complaint in built.stderr


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"intro.md": "# Café".encode("cp1252")}, "intro.md isn't in UTF-8"),
        (
            {"a.ipynb": notebook(code("while True: pass")), "_config.yml": "execute: {timeout: 1}"},
            "(?s)a.ipynb didn't run to its end.*timed out",
        ),
    ],
    ids=["another encoding", "a timeout"],
)
def test_a_page_that_cannot_be_built_is_named(tmp_path, files, complaint):
    with pytest.raises(s8.Stud8Error, match=complaint):
        build_site(Course(write_files(tmp_path, files)), print)


# While nbclient runs a notebook, it catches the signal with which Sphinx stops a reading process.
ANOTHER_GOES_ON = """
is_reading = multiprocessing.Event()

def read(app, page, text):
    if page == "a" and is_reading.wait(60):
        time.sleep(1)
        raise ValueError("a is broken")
    if page == "b":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        is_reading.set()
        time.sleep(120)
"""
AT_ONCE = """
os.register_at_fork(after_in_parent=lambda: time.sleep(0.2))

def read(app, page, text):
    if page == "a":
        raise ValueError("a is broken")
"""
SET_UP = """
def setup(app):
    app.connect("source-read", read)
    return {"parallel_read_safe": True}
"""


@pytest.mark.skipif(os.name != "posix", reason="pages are read side by side only on POSIX")
@pytest.mark.parametrize("how", [ANOTHER_GOES_ON, AT_ONCE], ids=["another goes on", "at once"])
def test_a_page_that_fails_beside_others_ends_the_build(tmp_path, how):
    files = {f"{name}.md": "# Notes" for name in [*"abcde", "start-here"]}
    files["_config.yml"] = (
        "sphinx: {local_extensions: {failing: .}, config: {stud8_parallel: true}}"
    )
    files["failing.py"] = f"import multiprocessing, os, signal, time{how}{SET_UP}"
    course = write_files(tmp_path / "course", files)
    command = [sys.executable, "-m", "stud8lib", "book", course, "--out", tmp_path / "site"]
    built = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert built.returncode == 1 and "a is broken" in built.stderr


def test_a_kernel_starts_where_a_socket_files_path_would_be_too_long(tmp_path, monkeypatch):
    (deep := tmp_path / ("long" * 30)).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    write(tmp_path / "a.ipynb", "6 * 7")
    assert "42" in stud8("refresh", tmp_path / "a.ipynb").output


def test_a_cell_gets_just_the_set_up_that_it_needs():
    earlier = ["from math import e, pi, tau\nb = 1", "a = [pi]\nb = 2\nprint(b)", "a.append(tau)"]
    assert with_set_up(earlier, "a, b") == (
        "from math import pi, tau\na = [pi]\nb = 2\na.append(tau)\n\na, b"
    )
    assert "needs a notebook" in runnable(["from stud8lib import charts"], "charts.pot_flow(1)")


def test_a_cell_runs_in_the_page_whatever_else_was_beside_its_import():
    imports = "import matplotlib.pyplot as plt\nfrom math import comb"
    code = with_set_up([as_python(f"%matplotlib inline\n{imports}")], "comb(52, 7)")
    assert json.loads(cells.run(code))["value"] == "133784560"
    assert runnable([], imports) == ""
    assert "needs a notebook" in runnable([as_python("%%time\nhands = 21")], "hands")


def pytest_nbval(folder):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-qrA", "."]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    results = [line.split()[:3] for line in done.stdout.splitlines() if ".ipynb::Cell" in line]
    return {
        f"{where.partition('.')[0]} {cell}": result
        for result, where, cell in results
        if result in ("PASSED", "FAILED")
    }


def store(path, *cells):
    for number, cell in enumerate(cells, 1):
        cell.execution_count = number
    nbformat.write(new_notebook(cells=list(cells)), path)


def test_plain_nbval_leaves_other_notebooks_alone(tmp_path):
    def tagged(source, *outputs):
        return new_code_cell(source, outputs=[*outputs], metadata={"tags": ["raises-exception"]})

    def drawing(shown, stored):
        output = new_output("display_data", {"image/svg+xml": stored})
        return new_code_cell(f"display({{'image/svg+xml': {shown!r}}}, raw=True)", outputs=[output])

    error = new_output("error", ename="ValueError", evalue="no", traceback=[])
    store(
        tmp_path / "other.ipynb",
        drawing("<svg><circle/></svg>", "<svg><rect/></svg>"),
        drawing("<svg><rect/></svg>", "<svg><rect/></svg>"),
        drawing("<svg>\n1 var(--s8-ink, #000)</svg>", "<svg>\n2 var(--s8-ink, #000)</svg>"),
        tagged("import stud8lib\nraise ValueError('no')", error),
    )
    assert pytest_nbval(tmp_path) == {
        "other 0": "FAILED",
        "other 1": "PASSED",
        "other 2": "PASSED",  # one of our charts
        "other 3": "PASSED",  # an error that its author meant
    }


def test_check_passes_a_layout_and_fails_text_that_disagrees_even_after_a_refresh(tmp_path):
    imports = "from ipywidgets import VBox\nfrom stud8lib import widgets"
    layout = "VBox([widgets.deal('As 2s 3s 4s 5s 6s 7s')])"
    write(tmp_path / "same.ipynb", imports, layout, ON_NO_PORT)
    write(
        tmp_path / "edited.ipynb",
        imports,
        layout,
        "pot = 78\nwith widgets.as_the_text_says():\n    assert pot > 0 and pot == 60",
    )
    stud8("refresh", tmp_path)
    edited = tmp_path / "edited.ipynb"
    edited.write_bytes(edited.read_bytes().replace(b"6s 7s')", b"6s Kd')"))
    said = "\n".join(failed_check(tmp_path))
    assert "same.ipynb" not in said and "The answer has changed" in said
    assert "pot is 78, but the text says 60" in said and "refresh" not in said
    assert "edited.ipynb [3]" in said  # as JupyterLab numbers it


REDRAWN = (
    "from IPython.display import clear_output\nfor n in (3, 4):\n clear_output(True); print(n)",
    "import pandas as pd\npd.DataFrame({'chance': [7 / 22]}).style.format('{:.0%}')",
    "# NBVAL_IGNORE_OUTPUT\nimport time\ntime.time()",
)


def test_check_says_how_to_ignore_what_varies_and_notices_changed_markdown(tmp_path):
    write(
        tmp_path / "a.ipynb", "import IPython, time\ntime.time()", "IPython.display.Markdown('6')"
    )
    stud8("refresh", tmp_path)
    (tmp_path / "a.ipynb").write_text((tmp_path / "a.ipynb").read_text().replace("'6'", "'7'"))
    varies, changed = (line for line in failed_check(tmp_path) if line.startswith("a.ipynb"))
    assert varies.endswith("# NBVAL_IGNORE_OUTPUT") and changed.endswith("The answer has changed.")


def test_check_passes_straight_after_a_refresh_and_says_what_it_skips(tmp_path):
    cells = code("input()", "skip-execution"), code("import warnings\nwarnings.warn('short deck')")
    files = {
        "_config.yml": "execute: {allow_errors: true, exclude_patterns: [database*]}",
        "a.ipynb": notebook(*cells, code("1 / 0"), code("object()"), *map(code, REDRAWN)),
        "database.ipynb": notebook(code("open('RAN', 'w')")),
        "week.md": MARKDOWN_NOTEBOOK,
    }
    assert stud8("refresh", write_files(tmp_path, files)).exit_code == 0
    checked = stud8("check", tmp_path)
    assert checked.exit_code == 0 and not (tmp_path / "RAN").exists()
    assert "Skipping database.ipynb" in checked.output and "Skipping week.md" in checked.output


def test_suits_are_printed_when_the_output_is_not_set_to_utf_8(tmp_path):
    def run(command):
        arguments = [sys.executable, "-m", "stud8lib", command, tmp_path]
        windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(arguments, env=windows, capture_output=True).stdout.decode()

    write(tmp_path / "a.ipynb", "print('K♣')")
    assert "now: K♣" in run("refresh")


@each_widget
def test_any_widget_alone_can_be_printed_as_the_whole_lesson(name, tmp_path):
    html = f"<article><section>Alone{first_view(WIDGETS[name])}</section></article>"
    assert "Alone" in whole_lesson(SimpleNamespace(html_title="A"), {"a.html": html}, tmp_path)


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    shutil.copytree(runtime().parent, tmp_path / ".cache" / "runtimes")
    monkeypatch.setenv("STUD8_CACHE", str(tmp_path / ".cache"))  # other tests share the usual one
    write(tmp_path / "a.ipynb", "# One", "1 + 1")
    whole = build_site(Course(tmp_path), print)
    (work,) = cache_folder("courses", digest(tmp_path)).iterdir()
    next(runtime().glob("*/page.js")).unlink()
    (work / "_build" / "html" / "a.html").unlink()
    (work / "_build" / "jupyter_execute" / "a.ipynb").write_text("")
    again = build_site(Course(tmp_path), print)
    assert again.keys() == whole.keys() and b"One" in again["a.html"]
    assert any(name.endswith("/page.js") for name in again)


def test_with_no_contents_a_markdown_page_is_published_and_there_is_nothing_to_check(tmp_path):
    (tmp_path / "intro.md").write_text("# Welcome")
    checked = stud8("check", tmp_path)
    assert checked.exit_code == 0 and "nothing to check" in checked.output
    write(tmp_path / "lows.ipynb")
    (tmp_path / "lows.md").write_text("Its Jupytext pair")
    assert [page.name for page in Course(tmp_path).pages] == ["intro.md", "lows.ipynb"]


def test_a_failure_and_a_changed_answer_each_take_a_few_lines(tmp_path):
    seven = (SOURCE / "book" / "07-side-pots.ipynb").read_text("utf-8")
    (tmp_path / "a.ipynb").write_text(seven.replace("paid=12,", "paid=13,"), "utf-8")
    said = failed_check(tmp_path)
    assert "now: " in str(said) and len(said) < 25
    write(tmp_path / "a.ipynb", "# A", "pot = 1\npot / 0")
    assert stud8("book", tmp_path, "--out", tmp_path / "site").output.splitlines()[-2:] == [
        "In the cell that ends: pot / 0",
        "  ZeroDivisionError: division by zero",
    ]
    write(tmp_path / "a.ipynb", "# A")
    (tmp_path / "_config.yml").write_text("sphinx: {extra_extensions: [nowhere]}")
    failure = stud8("book", tmp_path, "--out", tmp_path / "site").output.partition("Error: ")[2]
    assert "nowhere" in failure and len(failure.splitlines()) < 4 and "Traceback" not in failure
