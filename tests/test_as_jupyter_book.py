"""`stud8 book` gives the same pages as plain Jupyter Book, which is what builds them."""

import json

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_output

from stud8lib.publish.bundle import WEB
from stud8lib.publish.course import Course
from stud8lib.publish.site import build_site
from tests.support import plain_jupyter_book, write_files
from tests.test_removed_cells import code, notebook

pytestmark = pytest.mark.slow

PICTURE = (WEB / "icon.png").read_bytes()
KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
CONFIG = """
title: Many features
author: Ida Dealer
only_build_toc_files: true
exclude_patterns: ["**/*-solution.ipynb"]
execute: {execute_notebooks: force, exclude_patterns: [database*], stderr_output: remove}
parse: {myst_substitutions: {room: the Oak Room}}
sphinx: {local_extensions: {shout: extensions}}
"""
CONTENTS = """
format: jb-book
root: intro
options: {numbered: true}
chapters:
- {file: odds, sections: [{file: database}]}
- {file: lessons/week1, title: The first week}
- {file: notes}
- {file: uses-it}
- {glob: labs/*}
"""
INTRO = """# Front

Welcome to {{room}}, where {glue:text}`odds.ipynb::chance:` is a fair chance. See {numref}`chip`,
{ref}`the-low` and {eq}`half`. {shout}`scoop`

```{include} ../README.md
```

```{figure} ../images/chip.png
:name: chip
A chip
```

$$ p / 2 $$ (half)

![Linked](pics/chip.png) {download}`blank.ipynb` [The rules](rules.txt)

```{tableofcontents}
```
"""
SHOUT = """
from docutils import nodes
def setup(app):
    app.add_role("shout", lambda name, raw, text, *_: ([nodes.Text(text.upper())], []))
"""
STORED = code("raise RuntimeError('needs a database')")
STORED.outputs = [new_output("stream", name="stdout", text="Timbuktu\n")]
STALE = code("import sys\nprint('noise', file=sys.stderr)\n6 * 7")
STALE.outputs = [new_output("stream", name="stdout", text="Stale\n")]
FILES = {
    "README.md": "Zanzibar",
    "images/chip.png": PICTURE,
    "pics/chip.png": PICTURE + b"linked",
    "lessons/week1.md": "(the-low)=\n# Week one\n\nA footnote[^1].\n\n[^1]: Here it is.",
    "course/_config.yml": CONFIG,
    "course/_toc.yml": CONTENTS,
    "course/extensions/shout.py": SHOUT,
    "course/intro.md": INTRO,
    "course/rules.txt": "Eight or better",
    "course/notes.rst": "Notes\n=====\n\nIn *reStructuredText*.",
    "course/blank.ipynb": notebook(code("answer = None")),
    "course/labs/one.md": "# Lab one",
    "course/uses-it.md": "# Later\n![Made on an earlier page](made.png)",
    "course/labs/one-solution.ipynb": notebook(new_markdown_cell("# Solution"), code("1 / 0")),
    "course/database.ipynb": notebook(new_markdown_cell("# Database"), STORED, **KERNEL),
    "course/odds.ipynb": notebook(
        new_markdown_cell("# Odds\nThe chance is {glue:text}`chance` exactly."),
        code("from myst_nb import glue\nglue('chance', '7/22', display=False)", "remove-cell"),
        code("import shutil\nshutil.copy('../images/chip.png', 'made.png');"),
        new_markdown_cell("![Made by a cell](made.png)"),
        STALE,
        code("input()", "skip-execution"),
        **KERNEL,
    ),
}


def as_read(site, page):
    """What a page says and lists, and the content of each picture and download that it has."""
    whole = BeautifulSoup(site[page], "html.parser")
    article = whole.select_one("article")
    for ours in article.select(".s8-front, .s8-run-it"):
        ours.extract()
    addresses = [one.get("src") or one["href"] for one in article.select("img, a.download")]
    return {
        "text": article.get_text().split(),
        "menu": [link.get_text().strip() for link in whole.select(".bd-sidenav a")],
        "author": whole.select_one(".component-author").get_text().strip(),
        "files": [site[address.removeprefix("../")] for address in addresses],
    }


def test_each_page_has_the_text_pictures_and_downloads_that_jupyter_book_gives_it(tmp_path):
    course = write_files(tmp_path, FILES) / "course"
    for name in ("lessons", "pics"):
        (course / name).symlink_to(tmp_path / name)
    before, said = set(course.rglob("*")), []
    ours = build_site(Course(course), said.append)
    assert set(course.rglob("*")) - before == {course / "made.png"}
    assert not [line for line in said if "WARNING" in line and "shout" not in line]
    plain = plain_jupyter_book(course, tmp_path / "plain")

    pages = [f"{name}.html" for name in ("intro", "odds", "database", "lessons/week1", "notes")]
    for page in [*pages, "labs/one.html", "uses-it.html"]:
        assert as_read(ours, page) == as_read(plain, page)
    assert {name for name in plain if name.endswith(".html")} - ours.keys() <= {"genindex.html"}

    intro, odds, database, *_ = (as_read(ours, page) for page in pages)
    assert {"Zanzibar", "7/22", "SCOOP", "Oak"} <= set(intro["text"]) and len(intro["files"]) == 4
    assert "1. Odds" in intro["menu"] and intro["author"] == "By Ida Dealer"
    assert {"7/22", "42"} <= set(odds["text"]) and not {"Stale", "noise"} & set(odds["text"])
    assert odds["files"] == [PICTURE] and "Timbuktu" in database["text"]
    assert "Stale" not in str(json.loads(ours["_sources/odds.ipynb"]))
