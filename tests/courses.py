"""Making notebooks and courses, and running the command on them."""

import shutil

import nbformat
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from stud8lib.cli import main
from tests.support import ROOT


def stud8(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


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


NPM = ("package.json", "package-lock.json")

OPENS_ON_AN_ERROR = """
from stud8lib import widgets
widgets.deal("As 2s 3s 4s 5s 6s 7s").state.filled({"hand": "As Z"})
"""


def copy_project(folder, chapters=True):
    for name in ("stud8lib", "book") if chapters else ("stud8lib",):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("conftest.py", "pyproject.toml", "_config.yml", "_toc.yml", *NPM):
        shutil.copy(ROOT / name, folder)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")


def write(path, *sources):
    path.parent.mkdir(exist_ok=True)
    cells = [new_markdown_cell(s) if s.startswith("# ") else new_code_cell(s) for s in sources]
    nbformat.write(new_notebook(cells=cells), path)
