"""A site gives away nothing that its author removed, and its downloads still run."""

import gzip
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import stud8lib as s8
from stud8lib.publish.chapters import chapters, executed, read_notebook
from stud8lib.publish.course import Course
from stud8lib.publish.removal import for_readers
from stud8lib.publish.site import build_site

pytestmark = pytest.mark.slow


def code(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": list(tags)}, **more)


def test_nothing_removed_or_only_mentioned_is_anywhere_in_the_site(tmp_path):
    prose = (
        "# Quiz\nI keep key.rst and (_static/marks.txt) at home."
        " Take [a sheet](_static/a%20sheet.txt) and [the notes](notes.txt)."
    )
    removed = new_markdown_cell("# HUSH [x](_static/marks.txt)", metadata={"tags": ["remove-cell"]})
    cells = [
        removed,
        new_markdown_cell(prose),
        code("pot = 120; answer = 'HUSH'  # HUSH\nprint(answer)", "remove-cell"),
        code("print('HUSH')", "remove_cell"),
        code("print(len('HUSH') * 1111)", "remove-input"),
        code("print('hush'.upper())", "remove-output"),
        code("print('hush'.upper())", "remove-stdout"),
        code("[answer // 2 for answer in [pot]]", "hide-input"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "quiz.ipynb")
    (tmp_path / "_static" / "old").mkdir(parents=True)
    for name in ("key.rst", "_static/marks.txt", "_static/old/a sheet.txt"):
        (tmp_path / name).write_text("HUSH")
    for name in ("notes.txt", "_static/a sheet.txt"):
        (tmp_path / name).write_text("For everyone")
    said = []
    site = build_site(Course(tmp_path), said.append)

    assert "Publishing:\n  quiz.ipynb\n  notes.txt\n  _static/a sheet.txt" in said
    searched = b"".join(gzip.decompress(site[name]) for name in site if "pf_fragment" in name)
    assert b"at home" in searched and b"HUSH" not in searched
    assert [name for name in site if b"HUSH" in site[name] and "pyodide" not in name] == []
    assert [site[name] for name in site if name.endswith("/a sheet.txt")] == [b"For everyone"]
    assert b"4444" in site["quiz.html"] and b'data-code="pot = 120' in site["quiz.html"]
    download = nbformat.reads(site["_sources/quiz.ipynb"].decode(), as_version=4)
    assert executed(download, tmp_path / "quiz.ipynb").cells[-1].outputs[0].data == {
        "text/plain": "[60]"
    }


@pytest.mark.parametrize(
    ("removed", "shown", "kept"),
    [
        ("from math import e, pi\nkey = e", "pi", "from math import pi"),
        ("from math import *\nkey = 1", "pi", "from math import *"),
        ("a = 1\na += 1\nassert a == 2", "a", "a = 1\na += 1"),
        ("import xml.dom\nimport xml.sax", "xml.dom", None),
        ("a = 1", "a += 1", "a = 1"),
        ("import random\nrandom.seed(1)", "random.random()", None),
        ("import random\na = [1]\nrandom.shuffle(a)", "a", None),
        ("def f():\n    return a\na = 1", "f()", None),
        ("a = []\ndef f():\n    a.append(1)\nf()", "a", None),
        (
            "%pip list\n!echo key\na = 1",
            "%time a",
            "get_ipython().run_line_magic('pip', 'list')\na = 1",
        ),
        ("def solve():\n    return 1", "def solve(): ...\nsolve()", ""),
        ("key = 1", "def f(key): return key\nfor key in [2]: f(key)", ""),
    ],
)
def test_removed_code_is_kept_only_where_it_is_needed(removed, shown, kept):
    public, _ = for_readers(new_notebook(cells=[code(removed, "remove-cell"), code(shown)]), {})
    sources = [removed if kept is None else kept, shown]
    assert [cell.source for cell in public.cells] == [one for one in sources if one]


def test_a_widget_keeps_the_line_that_makes_it_and_settings_can_remove_code():
    widget = new_output("display_data", {"text/html": '<div class="stud8-widget"></div>'})
    cells = [code("key = 1\nask()", outputs=[widget]), code("key")]
    public, _ = for_readers(new_notebook(cells=cells), {"nb_remove_code_source": True})
    assert [cell.source for cell in public.cells] == ["ask()"]


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_downloaded_chapter_has_no_hidden_checks_and_defines_every_name(path):
    public, has_lost_code = for_readers(read_notebook(path), {})
    source = "\n".join(cell.source for cell in public.cells if cell.cell_type == "code")
    assert not has_lost_code and ("as_the_text_says" not in source or path.stem == "gallery")
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
    assert subprocess.run(ruff, input=source.encode()).returncode == 0


def test_the_build_stops_if_a_download_would_not_run(tmp_path):
    cells = [code("exec('pot = 120')", "remove-cell"), code("pot")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "a.ipynb")
    with pytest.raises(s8.Stud8Error, match=r"a\.ipynb doesn't run without its removed code"):
        build_site(Course(tmp_path), print)


def test_the_build_stops_at_a_removed_cell_in_a_markdown_page(tmp_path):
    (tmp_path / "a.md").write_text("# A\n```{code-cell}\n:tags: [remove-cell]\nkey = 1\n```")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: a")
    with pytest.raises(s8.Stud8Error, match=r"a\.md has a cell with a remove- tag"):
        build_site(Course(tmp_path), print)
