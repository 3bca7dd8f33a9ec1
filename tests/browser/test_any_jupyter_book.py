"""Jupyter Book's own starter book, with all that teachers really put in theirs added to it."""

import base64
import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from stud8lib.publish.bundle import WEB
from tests.browser.support import hosting, press, wait_for_python

PICTURE = (WEB / "icon.png").read_bytes()
MARKDOWN_NOTEBOOK = """---
jupytext: {text_representation: {format_name: myst}}
kernelspec: {name: python3, display_name: Python 3}
---
# Lows

```{code-cell}
:tags: [remove-cell]
import stud8lib as s8
"HUSH"
```

```{code-cell}
print(s8.low_chance("Ac 2d 3h 4s Kc Qd", dead="5d 6c"))
```
"""
PROSE = """# Introducción

We play $10/$20 with a $1 ante. Each half is $p / 2$.
See [the lows](week1.md) and [searching](search.ipynb).

![Spaced](Screenshot%201.png) ![Pasted](attachment:image.png)

<p align="center"><img src="img/felt.png" alt="Tagged" width="20"></p>
"""
PILE = """
from dataclasses import dataclass
import htpy as h
from stud8lib import widgets
from stud8lib.widgets.base import Widget

@dataclass(frozen=True)
class Pile(Widget):
    def view(self):
        return h.p["Five chips"]

widgets.live(Pile)()
"""
CONTENTS = """format: jb-book
root: Introducción
chapters: [{file: intro, sections: [{file: markdown.md}]}, {file: ./notebooks},
  {file: markdown-notebooks}, {file: search},
  {glob: "week?"}, {title: Elsewhere, url: "http://127.0.0.1/"}]
"""


def add_a_teachers_pages(book):
    prose = new_markdown_cell(PROSE)
    prose.attachments = {"image.png": {"image/png": base64.b64encode(PICTURE).decode()}}
    on_purpose = new_code_cell("import stud8lib as s8\ns8.cards('1h')")
    on_purpose.metadata.tags, on_purpose.execution_count = ["raises-exception"], 1
    on_purpose.outputs = [new_output("error", ename="MalformedInput", evalue="", traceback=[])]
    cells = [
        prose,
        on_purpose,
        new_code_cell(PILE),
        new_code_cell("widgets.ask_low('Ac 2d 3h 4s 6c Kd Qh')"),
    ]
    kernel = {"name": "conda-base-py", "display_name": "base", "language": "python"}
    first = nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    (book / "Introducción.ipynb").write_text(first.replace('_minor": 5', '_minor": 4'), "utf-8")
    search = new_markdown_cell(r"# Searching" + "\n\n" + r"Zanzibar is $\frac{7}{22}$.")
    nbformat.write(new_notebook(cells=[search]), book / "search.ipynb")
    (book / "week1.md").write_text(MARKDOWN_NOTEBOOK)
    (book / "_toc.yml").write_text(CONTENTS, "utf-8")
    (book / "img").mkdir()
    for name in ("Screenshot 1.png", "img/felt.png"):
        (book / name).write_bytes(PICTURE)


def test_it_builds_checks_and_works_with_no_other_host(python, new_profile, tmp_path):
    python("-c", "from jupyter_book.cli.main import main; main()", "create", "book")
    add_a_teachers_pages(tmp_path / "book")
    built = python("-m", "stud8lib", "book", "book", "--out", "site")
    assert built.returncode == 0 and "WARNING" not in built.stdout, built.stdout + built.stderr
    assert "yours is at search-page.html" in built.stdout and "img/felt.png" in built.stdout
    assert not [one for one in tmp_path.glob("site/**/week1.*") if b"HUSH" in one.read_bytes()]
    assert python("-m", "stud8lib", "refresh", "book").returncode == 0
    checked = python("-m", "stud8lib", "check", "book")
    assert checked.returncode == 0, checked.stdout

    page = new_profile().new_page()
    with hosting(tmp_path / "site") as host:
        page.goto(host)
        wait_for_python(page)
        for words in (
            "We play $10/$20 with a $1 ante.",
            "Can't read",
            "works only in a notebook",
        ):
            expect(page.locator("article")).to_contain_text(words)
        for name in ("Spaced", "Pasted", "Tagged"):
            expect(page.get_by_alt_text(name)).to_have_js_property("naturalWidth", 512)
        press(page, "Yes")
        expect(page.locator(".s8-headline")).to_contain_text("✓")

        page.locator(".primary-toggle:visible").click()
        with page.expect_download() as saved:
            page.get_by_role("link", name="Download this page").click()
        (wheel,) = re.findall(r"%pip install (\S+)`", saved.value.path().read_text("utf-8"))
        assert wheel.startswith(host)
        pip = ["-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", "reader"]
        assert python(*pip, tmp_path / "site" / wheel.removeprefix(host)).returncode == 0
        reader = {"PYTHONPATH": str(tmp_path / "reader")}
        assert python("-m", "stud8lib", "new", "mine", **reader).returncode == 0
        assert "has no chapters" in python("-m", "stud8lib", "teach", "copy", **reader).stderr

        page.keyboard.press("Escape")
        page.get_by_role("link", name="the lows").click()
        expect(page.locator("article")).to_contain_text("7/22")
        page.go_back()
        page.get_by_role("link", name="searching", exact=True).click()
        expect(
            page.locator("article p", has_text="Zanzibar").locator("mjx-container svg")
        ).to_be_visible()
        page.goto(f"{host}whole-lesson.html")
        expect(page.locator("mjx-container svg")).to_have_count(1)
