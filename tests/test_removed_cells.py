"""A site gives away nothing that its author removed or left out, however it was built."""

import gzip
import json
import subprocess
import sys
import zipfile
from io import BytesIO

import pytest
from myst_nb.core.config import NbParserConfig
from myst_nb.core.read import read_myst_markdown_notebook
from nbformat.v4 import new_markdown_cell, new_notebook

from stud8lib.game.errors import Stud8Error
from stud8lib.publish.chapters import chapters, read_notebook
from stud8lib.publish.course import Course
from stud8lib.publish.pages import BuildError
from stud8lib.publish.removal import as_python, clean, for_readers, imports_in
from stud8lib.publish.runnable import needs_more
from stud8lib.publish.site import build_site
from tests.courses import MARKDOWN_NOTEBOOK, code, notebook, stud8
from tests.support import plain_jupyter_book, write_files

pytestmark = pytest.mark.slow


FRONT = """# Front

I keep key.rst and (_static/marks.txt) at home. <!-- <a href="key.txt">The key</a> -->
Take [a sheet](_static/a%20sheet.txt) and [the notes](notes.txt), but not [this](left-out.ipynb)
or <a href="left-out.ipynb">this</a>.

{download}`blank.ipynb` {download}`blank-too.md` <a href="blank.ipynb" download>Blank</a>

<!--
<img src="key.txt">
-->
"""
QUIZ = notebook(
    new_markdown_cell("# HUSH [x](_static/marks.txt)", metadata={"tags": ["remove-cell"]}),
    new_markdown_cell("# Quiz\n{nb-download}`quiz.ipynb`"),
    code("def half(pot):\n    ..."),
    code("import math  # HUSH\ndef half(pot):\n    return 1 / pot if 'HUSH' else 0", "remove-cell"),
    code("half(80)"),
    code("half(0)", "raises-exception"),
    code("%env TOKEN=HUSH\nanswer = 'HUSH'\nprint(answer)", "remove_cell", note="HUSH"),
    code("if True:\n    answer = 1\nanswer"),
    code("import warnings\nwarnings.warn('careful' or 'HUSH')\nlen('HUSH') * 1111", "remove-input"),
    code("len('HUSH')", mystnb={"remove_code_source": True}),
    code("import ipywidgets\nipywidgets.Text('HUSH')", "remove-cell"),
    code("print('hush'.upper())", "remove-output"),
    code("print('hush'.upper())", "remove-stdout"),
    code("math.floor(60.5)"),
    code("%%time\n1 / 0 + len('HUSH')", "remove-input", "raises-exception"),
    code("if True:\n\t[][len('HUSH')]", "remove-input", "raises-exception"),
    code(
        "raise ExceptionGroup('two things', [KeyError(len('HUSH'))])",
        "remove-input",
        "raises-exception",
    ),
)
COURSE = {
    "_config.yml": "sphinx: {extra_extensions: [stud8lib.publish.sphinx_extension]}\n"
    "exclude_patterns: ['**/*-solution.ipynb']",
    "_toc.yml": "format: jb-book\nroot: front\n"
    "chapters: [{file: quiz}, {file: lab}, {file: markdown}, {glob: labs/*}]",
    "front.md": FRONT,
    "quiz.ipynb": QUIZ,
    "lab.ipynb": notebook(code("len('HUSH')"), mystnb={"remove_code_source": True}),
    "markdown.md": MARKDOWN_NOTEBOOK,
    "blank-too.md": MARKDOWN_NOTEBOOK,
    "blank.ipynb": notebook(code("answer = None"), code("answer = 'HUSH'", "remove-cell")),
    "left-out.ipynb": notebook(new_markdown_cell("# HUSH"), orphan=True),
    "labs/one.md": "# Lab one",
    "labs/one-solution.ipynb": notebook(new_markdown_cell("# HUSH"), code("open('RAN', 'w')")),
    **dict.fromkeys(("key.rst", "key.txt", "_static/marks.txt", "_static/old/a sheet.txt"), "HUSH"),
    **dict.fromkeys(("notes.txt", "_static/a sheet.txt"), "For everyone"),
}


def unpacked(content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(content))
        return b"".join(map(archive.read, archive.namelist()))
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


def given_away(site):
    return [name for name in site if "pyodide" not in name and b"HUSH" in unpacked(site[name])]


def test_a_new_course_is_safe_when_built_plainly_even_over_an_older_build(tmp_path):
    course, said = tmp_path / "course", []
    assert stud8("new", course).exit_code == 0
    secret = code("key = 'HUSH'", "remove-cell")
    files = {
        "01-lows.ipynb": notebook(new_markdown_cell("# Lows"), secret),
        "solutions.ipynb": notebook(new_markdown_cell("# HUSH")),
    }
    settings = (write_files(course, files) / "_config.yml").read_text("utf-8")
    (course / "_config.yml").write_text("execute: {execute_notebooks: 'off'}")
    assert "solutions.html" in given_away(plain_jupyter_book(course, tmp_path))

    (course / "_config.yml").write_text(settings, "utf-8")
    site = plain_jupyter_book(course, tmp_path, said.append)
    assert given_away(site) == [] and "teacher.html" in site
    assert any("solutions.ipynb isn't in _toc.yml" in line for line in said)
    front = site["start-here.html"]
    assert b"stud8-widget" in front and b"01-lows.html" in front and b"teacher.html" not in front

    (course / "start-here.ipynb").unlink()
    site = plain_jupyter_book(course, tmp_path)
    assert b"01-lows.html" in site["index.html"] and "start-here.html" not in site


@pytest.mark.parametrize("started_by", ["stud8 book", "jupyter-book build"])
def test_nothing_private_is_in_any_file_of_the_site(tmp_path, started_by):
    course, said = write_files(tmp_path / "course", COURSE), []
    if started_by == "stud8 book":
        site = build_site(Course(course), said.append)
        assert "notes.txt" in said[-1] and "key.txt" not in said[-1] and "left-out" not in said[-1]
    else:
        site = plain_jupyter_book(course, tmp_path, said.append)

    assert given_away(site) == []
    assert any("_static/marks.txt and _static/old/a sheet.txt" in line for line in said)
    (wheel,) = (zipfile.ZipFile(BytesIO(site[name])) for name in site if name.endswith(".whl"))
    notebooks = {name for name in wheel.namelist() if name.endswith(".ipynb")}
    assert {name.rpartition("/")[0] for name in notebooks} == {"stud8lib/publish/blank"}
    assert any(b"at home" in unpacked(site[name]) for name in site if "pf_fragment" in name)
    assert not (course / "labs" / "RAN").exists()
    assert {site[name] for name in site if name.endswith("/a sheet.txt")} == {b"For everyone"}
    assert b"but not this" in site["front.html"].replace(b'<span class="xref myst">', b"")

    quiz = site["quiz.html"].decode()
    assert "0.0125" in quiz and "4444" in quiz and "ZeroDivisionError" in quiz and "careful" in quiz
    assert "IndexError" in quiz and "two things" in quiz
    assert 'data-code="import math\n\nmath.floor(60.5)"' in quiz and 'half(80)"' not in quiz
    (advice,) = [line for line in said if "hide-cell" in line]
    assert "quiz.ipynb" in advice and "[3], [4] and [6]" in advice

    offered = {name.rpartition("/")[2]: site[name] for name in site if "_downloads" in name}
    assert offered.keys() >= {"blank.ipynb", "blank-too.md", "quiz.ipynb"}
    for copy in (offered["blank.ipynb"], site["blank.ipynb"]):
        assert [cell["source"] for cell in json.loads(copy)["cells"]] == [["answer = None"]]
    cells = read_myst_markdown_notebook(offered["blank-too.md"].decode()).cells
    assert [cell.source for cell in cells] == ["# In Markdown", "import math", "math.floor(2.5)"]


@pytest.mark.parametrize(
    ("removed", "kept"),
    [
        ("from math import e, pi  # a hint\nkey = e", "from math import e, pi"),
        (
            "%pip install x --index-url https://me:token@example.org\nimport xml.dom",
            "import xml.dom",
        ),
        ("def solve():\n    import secrets", ""),
        ("not Python at all", ""),
    ],
)
def test_only_plain_imports_are_left_of_a_removed_cell(removed, kept):
    cells = [code(removed, "remove-cell"), code("1")]
    public = for_readers(new_notebook(cells=cells), NbParserConfig())
    assert [cell.source for cell in public.cells] == [one for one in (kept, "1") if one]


@pytest.mark.parametrize(
    ("removed", "shown", "is_stranded"),
    [
        ("from math import e, pi\nkey = e", "pi", False),
        ("%pip list\nfrom math import pi", "pi", False),
        ("def solve():\n    return 1", "def solve(): ...\nsolve()", False),
        ("key = 1", "def f(key): return key\nfor key in [2]: f(key)", False),
        ("a = 1", "a += 1", True),
        ("import random\nrandom.seed(1)", "random.random()", True),
        ("def f():\n    return a\na = 1", "f()", True),
        ("exec('pot = 120')", "pot", True),
        ("%run set_up.py", "pot", True),
    ],
)
def test_a_cell_is_stranded_only_if_it_may_need_removed_code(removed, shown, is_stranded):
    assert needs_more([imports_in(removed)], [as_python(removed)], shown) == is_stranded


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_a_downloaded_chapter_has_no_hidden_checks_and_defines_every_name(path):
    public = for_readers(read_notebook(path), NbParserConfig())
    source = "\n".join(cell.source for cell in public.cells if cell.cell_type == "code")
    assert "as_the_text_says" not in source or path.stem == "gallery"
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
    assert subprocess.run(ruff, input=source.encode()).returncode == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "```{code-cell}\n:tags: [remove-cell]\nkey = 1\n```"),
        ("a.md", '```python tags=["remove-input"]'),
        ("a.py", '# %% tags=["remove-cell"]\nkey = 1'),
        ("a.py", '# + {"tags": ["remove-cell"]}\nkey = 1'),
    ],
)
def test_a_removed_cell_in_a_text_file_is_refused_and_not_left_in_the_site(tmp_path, name, text):
    write_files(tmp_path, {name: text})
    with pytest.raises(BuildError, match=f"{name} has a cell with a remove- tag"):
        clean(tmp_path / name, NbParserConfig())
    assert not (tmp_path / name).exists()


def test_a_linked_script_with_a_removed_cell_stops_the_build(tmp_path):
    files = {"a.md": "# A\n[The lab](lab.py)", "lab.py": '# %% tags=["remove-cell"]\nkey = 1'}
    with pytest.raises(Stud8Error, match=r"lab\.py has a cell with a remove- tag"):
        build_site(Course(write_files(tmp_path, files)), print)
