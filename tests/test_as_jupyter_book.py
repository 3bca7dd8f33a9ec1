"""`stud8 book` gives the same pages as plain Jupyter Book, which is what builds them."""

import gzip
import json
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_output

from stud8lib.publish.bundle import WEB
from stud8lib.publish.course import Course
from stud8lib.publish.site import build_site
from tests.courses import code, notebook
from tests.support import plain_jupyter_book, write_files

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
repository: {url: "https://github.com/example/lows", branch: main}
html: {use_repository_button: true, use_issues_button: true, favicon: tab.png}
launch_buttons: {colab_url: "https://colab.research.google.com"}
sphinx:
  local_extensions: {shout: extensions}
  extra_extensions: [sphinx_proof, sphinx_exercise] # the first fails if pages are read in parallel
  config:
    mathjax3_config: {tex: {macros: {Low: Timbuktu}}}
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
- {file: boxes}
- {file: genindex}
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

```{index} Samarkand
```

By {prf:ref}`rule`, the chance is $P(\\Low)$. <a href="_static/slides/week1.html">The slides</a>
"""
BOXES = """---
kernelspec: {name: python3, display_name: Python 3, language: python}
jupytext: {text_representation: {extension: .md, format_name: myst}}
---
# Boxes

```{prf:theorem} Five ranks
:label: rule
A low needs five ranks.
```

```{exercise}
:label: first
What's half of 101?
```

```{solution-start} first
:label: first-answer
```

```{code-cell}
101 // 2
```

```{solution-end}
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
    "course/boxes.md": BOXES,
    "course/genindex.md": "# Index",
    "course/tab.png": PICTURE,
    "course/_static/slides/week1.html": '<img src="pics/wheel.png" alt="A wheel">',
    "course/_static/slides/pics/wheel.png": PICTURE,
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


def links(site, page):
    """Where a reader can go from the page, and its icon.

    Our bar has no list of the page's sections, and our menu has its own download.
    """
    whole = BeautifulSoup(site[page], "html.parser")
    for replaced in whole.select(".bd-toc, #jb-print-docs-body, .dropdown-download-buttons"):
        replaced.extract()
    return {one["href"] for one in whole.select("a[href], link[rel=icon]")}


def test_each_page_has_the_text_pictures_and_links_that_jupyter_book_gives_it(tmp_path):
    course = write_files(tmp_path, FILES) / "course"
    for name in ("lessons", "pics"):
        (course / name).symlink_to(tmp_path / name)
    before, said = set(course.rglob("*")), []
    ours = build_site(Course(course), said.append)
    assert set(course.rglob("*")) - before == {course / "made.png"}
    assert not [line for line in said if "WARNING" in line and "shout" not in line]
    plain = plain_jupyter_book(course, tmp_path / "plain")

    pages = [f"{name}.html" for name in ("intro", "odds", "database", "lessons/week1", "notes")]
    for page in [*pages, "labs/one.html", "uses-it.html", "boxes.html", "genindex.html"]:
        assert as_read(ours, page) == as_read(plain, page)
        assert links(plain, page) <= links(ours, page)
        added = {link.rpartition("/")[2] for link in links(ours, page) - links(plain, page)}
        assert all(re.search(r"\.(ipynb|md|rst|whl)$|whole-lesson|licences", one) for one in added)
    assert {name for name in plain if name.endswith((".html", ".png"))} <= ours.keys()
    repository = "https://github.com/example/lows"
    colab = "https://colab.research.google.com/github/example/lows/blob/main/odds.ipynb"
    assert {repository, colab, "_static/tab.png"} <= links(ours, "odds.html")
    assert any(link.startswith(f"{repository}/issues") for link in links(ours, "odds.html"))
    assert b"Samarkand" in ours["genindex.html"] and "50" in as_read(ours, "boxes.html")["text"]
    assert b'"macros": {"Low": "Timbuktu"}' in ours["whole-lesson.html"]
    assert "_static/slides/pics/wheel.png" in ours

    intro, odds, database, *_ = (as_read(ours, page) for page in pages)
    assert {"Zanzibar", "7/22", "SCOOP", "Oak"} <= set(intro["text"]) and len(intro["files"]) == 4
    assert "1. Odds" in intro["menu"] and intro["author"] == "By Ida Dealer"
    assert {"7/22", "42"} <= set(odds["text"]) and not {"Stale", "noise"} & set(odds["text"])
    assert odds["files"] == [PICTURE] and "Timbuktu" in database["text"]
    assert "Stale" not in str(json.loads(ours["_sources/odds.ipynb"]))


def test_an_authors_settings_win_and_a_cached_page_is_never_stale(tmp_path):
    config = """
execute: {execute_notebooks: cache}
sphinx:
  extra_extensions: ""
  config: {html_theme_options: {use_download_button: false, footer_content_items: [author.html]}}
"""
    cells = code("key = 'HUSH'", "remove-cell"), code("print(open('pot.txt').read())")
    files = {"_config.yml": config, "pot.txt": "Pot 111"}

    def build(heading):
        said, page = [], notebook(new_markdown_cell(heading), *cells, **KERNEL)
        site = build_site(Course(write_files(tmp_path, files | {"a.ipynb": page})), said.append)
        return site, "Ran a.ipynb" in said

    site, ran = build("# Pots")
    assert ran and b"Pot 111" in site["a.html"]
    assert not re.search(b"Download|imaginary", site["a.html"])
    assert not [name for name in site if "_sources" in name or b"HUSH" in site[name]]
    site, ran = build("# Other words")
    assert not ran and b"Other words" in site["a.html"]
    files["pot.txt"] = "Pot 222"
    site, ran = build("# Other words")
    assert ran and b"Pot 222" in site["a.html"]


def test_another_theme_gets_search_and_a_page_to_print(tmp_path):
    files = {"_config.yml": "sphinx: {config: {html_theme: alabaster}}", "a.md": "# A\nTimbuktu"}
    site = build_site(Course(write_files(tmp_path, files)), print)
    assert b"alabaster.css" in site["a.html"] and b"s8-search" in site["search.html"]
    assert b"Timbuktu" in site["whole-lesson.html"]
    assert any(b"Timbuktu" in gzip.decompress(site[n]) for n in site if "pf_fragment" in n)
