"""A course's pages, run and made ready for Jupyter Book. A notebook is run again only if its code,
the library, or a file that it might read has changed.
"""

import glob
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from copy import deepcopy
from html import unescape
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import htpy as h
import nbformat
import yaml
from bs4 import BeautifulSoup
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from stud8lib.game.course import course_terms
from stud8lib.game.errors import Stud8Error
from stud8lib.game.words import capital
from stud8lib.publish.caches import digest, digest_of_files
from stud8lib.publish.chapters import VIEW_TYPE, difference, executed, is_python, read_notebook
from stud8lib.publish.course import Course
from stud8lib.publish.files import write_whole
from stud8lib.publish.removal import for_readers
from stud8lib.views.figures import OUTDATED

Report = Callable[[str], None]

_LINK = re.compile(r"(?<!!)\[([^\]\n]*)\]\(<?([^():#<>\n]+\.(?:ipynb|md))(#[^)>\n]*)?>?\)")
_REMOVED_IN_MARKDOWN = re.compile(
    r"^(:?tags:.*|\+\+\+.*| *- *\W?)remove[-_](cell|input)\b", re.MULTILINE
)
_HEADING = re.compile(r"^ {0,3}(#{1,6} |=+ *$)", re.MULTILINE)
_NOT_LIVE = "This widget works only in a notebook."
_OWN_CLASS = re.compile(r'"\$":"(?!stud8lib\.)\w+\.')  # in a state: a page can't import it
_HOMEWORK_PAGE = ("# Homework", "from stud8lib import widgets\n\nwidgets.exam()")


def _code(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _outputs(notebook: Any) -> list[Any]:
    return [output for cell in _code(notebook) for output in cell.outputs]


def _as_a_picture(html: str) -> str:
    view = BeautifulSoup(html, "html.parser")
    for root in view.select(".stud8-widget"):
        root.attrs = {"class": "s8 mathjax_ignore"}
        root.append(BeautifulSoup(str(h.p(".s8-note")[_NOT_LIVE]), "html.parser"))
    return str(view)


def _with_pasted_images(cell: Any) -> str:
    """Jupyter Book doesn't read a cell's attachments, so each one goes into its text."""
    text = str(cell.source)
    for name, image in cell.pop("attachments", {}).items():
        kind, data = next(iter(image.items()))
        for spelled in {name, quote(name)}:
            text = text.replace(
                f"attachment:{spelled}", f"data:{kind};base64,{''.join(data.split())}"
            )
    return text


def _notebook_in(path: Path) -> Any:
    """None for a page that has no cells."""
    if path.suffix == ".ipynb":
        return read_notebook(path)
    text = path.read_text("utf-8-sig")
    if is_myst_markdown_notebook(text):
        return read_myst_markdown_notebook(text, path=path)
    return None


class Stage:
    def __init__(self, course: Course, runs: Path, report: Report) -> None:
        self.course, self.runs, self.report = course, runs, report
        self.others = [
            path
            for path in course.files
            if path not in course.pages
            and path.suffix != ".ipynb"
            and path.name not in ("_config.yml", "_toc.yml")
        ]
        self.surroundings = digest_of_files(self.others), list(map(self._name, self.others))
        self.notebooks = {page: _notebook_in(page) for page in course.pages}
        self.used: set[Path] = set()
        self._add_homework_pages()
        runs.mkdir(exist_ok=True)

    def _add_homework_pages(self) -> None:
        """A homework's link opens the `exam` page beside the form that made it."""
        addresses = {self.course.address(page) for page in self.notebooks}
        for page, notebook in list(self.notebooks.items()):
            exam = page.with_name("exam.ipynb")
            sets_homework = notebook and any("homework(" in cell.source for cell in _code(notebook))
            if sets_homework and self.course.address(exam) not in addresses:
                title, code = _HOMEWORK_PAGE
                cells = [
                    new_markdown_cell(title),
                    new_code_cell(code, metadata={"tags": ["hide-input"]}),
                ]
                self.notebooks[exam] = new_notebook(cells=cells, metadata={"orphan": True})

    def _name(self, path: Path) -> str:
        return path.relative_to(self.course.folder).as_posix()

    def _run(self, notebook: Any, path: Path) -> Any:
        """A copy of the notebook with fresh outputs."""
        notebook = deepcopy(notebook)
        code = [cell.source for cell in _code(notebook)]
        named = (one for one in self.course.files if one != path and one.name in "".join(code))
        allows_errors = bool(self.course.config["execute"].get("allow_errors"))
        key = self.surroundings, digest_of_files(named), course_terms(path.parent), allows_errors
        run = (
            self.runs
            / f"{digest(key, self._name(path), code, notebook.metadata.get('kernelspec'))}.json"
        )
        self.used.add(run)
        try:
            cells = json.loads(run.read_bytes())
        except (FileNotFoundError, ValueError):
            self.report(f"Running {self._name(path)}")
            cells = _code(executed(notebook, path, allows_errors))
            write_whole({run: json.dumps(cells).encode()})
        for cell, ran in zip(_code(notebook), cells, strict=True):
            cell.update(
                nbformat.from_dict({key: ran[key] for key in ("outputs", "execution_count")})
            )
        return notebook

    def _source_name(self, page: Path) -> str:
        """A page with cells is handed on as a notebook, whatever it was written as."""
        return self.course.address(page) + (".ipynb" if self.notebooks[page] else page.suffix)

    def _relinked(self, text: str, page: Path) -> str:
        """A link follows its page. If the teacher has left that out, it becomes plain words."""

        def relinked(link: re.Match[str]) -> str:
            target = Path(normpath(page.parent / unquote(link[2])))
            if target not in self.notebooks:
                return link[0] if self.course.is_ours or link[2].startswith("/") else link[1]
            file = Path(unquote(link[2])).with_name(Path(self._source_name(target)).name)
            return f"[{link[1]}]({quote(file.as_posix())}{link[3] or ''})"

        return _LINK.sub(relinked, text)

    def _try_download(self, notebook: Any, path: Path) -> None:
        """Reading the code cannot show all that it depends on, so we run what is left of it."""
        advice = 'Tag the set-up that it needs "hide-cell", which publishes it folded away.'
        try:
            ran = self._run(notebook, path)
        except Stud8Error as error:
            raise Stud8Error(
                f"{self._name(path)} doesn't run without its removed code, so readers couldn't"
                f" run it. {advice}\n{str(error).splitlines()[-1]}"
            ) from error
        if any(
            shown.outputs and fresh.outputs and difference(shown.outputs, fresh.outputs)
            for shown, fresh in zip(_code(notebook), _code(ran), strict=True)
        ):
            self.report(f"{self._name(path)} runs differently without its removed code. {advice}")

    def _for_readers(self, notebook: Any, path: Path) -> Any:
        name, whole = self._name(path), self._run(notebook, path)
        if any(OUTDATED in output.get("text", "") for output in _outputs(whole)):
            if self.course.is_ours:
                raise Stud8Error(f"{name}: {OUTDATED}")
            self.report(f"{name} has text that doesn't agree with its deal any more.")
        notebook, has_lost_code = for_readers(whole, self.course.config["sphinx"]["config"])
        if has_lost_code:
            self._try_download(notebook, path)
        for output in _outputs(notebook):
            if VIEW_TYPE in output.get("data", ()):
                self.report(f"{name} shows an ordinary ipywidget, which can't be live on the web.")
                output.data = {"text/plain": _NOT_LIVE}
            elif _OWN_CLASS.search(unescape(html := output.get("data", {}).get("text/html", ""))):
                self.report(
                    f"{name} shows a widget class of its own, so it's a picture on the web."
                )
                output.data["text/html"] = _as_a_picture(html)
        return notebook

    def _page(self, path: Path) -> bytes:
        if not self.notebooks[path]:
            text = path.read_text("utf-8-sig")
            if _REMOVED_IN_MARKDOWN.search(text):
                raise Stud8Error(
                    f"{self._name(path)} has a cell with a remove- tag, but anyone can download a"
                    " Markdown page whole. Delete the cell, or save the page as a notebook."
                )
            return self._relinked(text, path).encode()
        notebook = self._for_readers(self.notebooks[path], path)
        if is_python(notebook):
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            notebook.metadata["kernelspec"] = kernel
            notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
        notebook.metadata.pop("widgets", None)
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in prose:
            cell.source = self._relinked(_with_pasted_images(cell), path)
        if not any(_HEADING.search(cell.source) for cell in prose):
            title = f"# {capital(re.sub('[-_]', ' ', path.stem))}"
            notebook.cells.insert(0, new_markdown_cell(title))
        for number, cell in enumerate(notebook.cells):  # a Markdown page's cells get random ones
            cell["id"] = f"cell-{number}"
        return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")

    def _unused_static_files(self) -> list[str]:
        """Jupyter Book would publish all of `_static`, even a file that nothing refers to."""
        folder = self.course.folder / "_static"
        inside = [path for path in self.others if path.is_relative_to(folder)]
        styles = [path for path in inside if path.suffix in (".css", ".js")]
        named = b"".join([str(self.course.config).encode(), *map(Path.read_bytes, styles)])
        unused = (one for one in inside if one not in styles and one.name.encode() not in named)
        return [glob.escape(path.relative_to(folder).as_posix()) for path in unused]

    def _settings(self, pages: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        config = deepcopy(self.course.config)
        config["exclude_patterns"] += self._unused_static_files()
        config["execute"] = {"execute_notebooks": "off"}
        config["sphinx"]["config"]["include_patterns"] = list(map(glob.escape, pages))
        yield "_config.yml", yaml.safe_dump(config, allow_unicode=True).encode()
        yield "_toc.yml", yaml.safe_dump(self.course.toc, sort_keys=False).encode()

    def files(self, pool: Executor) -> dict[str, bytes]:
        """The pages and the settings. Which of the `others` to publish is up to Jupyter Book."""
        names = map(self._source_name, self.notebooks)
        pages = dict(zip(names, pool.map(self._page, self.notebooks), strict=True))
        for run in set(self.runs.iterdir()) - self.used:
            run.unlink()
        return pages | dict(self._settings(pages))

    def published(self, site: Mapping[str, bytes]) -> list[str]:
        """The course's pages, and those of its other files that have ended up in the site."""
        contents = set(site.values())
        sizes = set(map(len, contents)) - {0}
        files = (one for one in self.others if one.stat().st_size in sizes)
        files = (one for one in files if one.read_bytes() in contents)
        return [self._name(path) for path in (*self.notebooks, *files)]
