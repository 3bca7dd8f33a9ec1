"""A site gives away nothing that its author removed or left out, however it was built."""

import gzip
import json
import subprocess
import sys
import zipfile
from io import BytesIO

import nbformat
import pytest
from myst_nb.core.config import NbParserConfig
from myst_nb.core.read import read_myst_markdown_notebook
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from stud8lib.publish.chapters import chapters, read_notebook
from stud8lib.publish.course import Course
from stud8lib.publish.pages import BuildError
from stud8lib.publish.removal import as_python, clean, for_readers, imports_in
from stud8lib.publish.runnable import needs_more
from stud8lib.publish.site import build_site
from tests.support import plain_jupyter_book, write_files

pytestmark = pytest.mark.slow


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def notebook(*cells, **metadata):
    return nbformat.writes(new_notebook(cells=list(cells), metadata=metadata))


MARKDOWN_NOTEBOOK = """---
kernelspec: {name: python3, display_name: Python 3}
file_format: mystnb
---
# In Markdown

```{code-cell}
:tags: [remove-cell]
import math
key = "HUSH"
```

+++ {"tags": ["remove-cell"]}
HUSH
+++

```{code-cell}
math.floor(2.5)
```
"""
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


@pytest.mark.parametrize("started_by", ["stud8 book", "jupyter-book build"])
def test_nothing_private_is_in_any_file_of_the_site(tmp_path, started_by):
    course, said = write_files(tmp_path / "course", COURSE), []
    if started_by == "stud8 book":
        site = build_site(Course(course), said.append)
        assert "notes.txt" in said[-1] and "key.txt" not in said[-1] and "left-out" not in said[-1]
    else:
        site = plain_jupyter_book(course, tmp_path, said.append)

    assert [n for n in site if "pyodide" not in n and b"HUSH" in unpacked(site[n])] == []
    assert any(b"at home" in unpacked(site[name]) for name in site if "pf_fragment" in name)
    assert not (course / "labs" / "RAN").exists()
    assert [site[name] for name in site if name.endswith("/a sheet.txt")] == [b"For everyone"]
    assert b"but not this" in site["front.html"].replace(b'<span class="xref myst">', b"")

    quiz = site["quiz.html"].decode()
    assert "0.0125" in quiz and "4444" in quiz and "ZeroDivisionError" in quiz and "careful" in quiz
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
    "text",
    ["```{code-cell}\n:tags: [remove-cell]\nkey = 1\n```", '```python tags=["remove-input"]'],
)
def test_a_removed_cell_in_plain_markdown_is_refused_and_not_left_in_the_site(tmp_path, text):
    write_files(tmp_path, {"a.md": text})
    with pytest.raises(BuildError, match=r"a\.md has a cell with a remove- tag"):
        clean(tmp_path / "a.md", NbParserConfig())
    assert not (tmp_path / "a.md").exists()
