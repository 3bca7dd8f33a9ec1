"""A course's pages, run and made ready for Jupyter Book. A notebook is run again only if its code,
the library, or a file that it might read has changed.
"""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from os.path import normpath, relpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
import yaml

from stud8lib.game.errors import Stud8Error
from stud8lib.game.words import capital
from stud8lib.hosts.settings import course_rules
from stud8lib.publish.caches import digest, digest_of_files
from stud8lib.publish.chapters import VIEW_TYPE, difference, executed, read_notebook
from stud8lib.publish.course import PAGES, Course
from stud8lib.publish.files import write_whole
from stud8lib.publish.removal import for_readers
from stud8lib.views.figures import OUTDATED

Report = Callable[[str], None]

_LINK = re.compile(r"(?<!!)\[([^\]\n]+)\]\(([^():#\n]+\.(?:ipynb|md))(?:#[^)\n]*)?\)")
_BEFORE_AN_ADDRESS = (  # of a link or an image in Markdown, HTML or MyST, perhaps inside JSON
    r"(?:\]\(|\]:|url\(|(?:src|href|data|poster)=|\{download\}`(?:[^`<]*<)?"
    r"|\{(?:image|figure|include|literalinclude)\}|:file:) *\\?[<\"']?(?:\./)?"
)
_REMOVED_IN_MARKDOWN = re.compile(
    r"^(:?tags:.*|\+\+\+.*| *- *\W?)remove[-_](cell|input)\b", re.MULTILINE
)
_NOT_LIVE = "This widget works only in a notebook."


def _code(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _outputs(notebook: Any) -> list[Any]:
    return [output for cell in _code(notebook) for output in cell.outputs]


class Stage:
    def __init__(self, course: Course, runs: Path, report: Report) -> None:
        self.course, self.runs, self.report = course, runs, report
        self.others = [
            path
            for path in course.files
            if path.suffix not in PAGES and path.name not in ("_config.yml", "_toc.yml")
        ]
        self.surroundings = digest_of_files(self.others), list(map(self._name, self.others))
        self.used: set[Path] = set()
        runs.mkdir(exist_ok=True)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.course.folder).as_posix()

    def _run(self, notebook: Any, path: Path) -> Any:
        """A copy of the notebook with fresh outputs."""
        notebook = deepcopy(notebook)
        code = [cell.source for cell in _code(notebook)]
        named = (one for one in self.course.files if one != path and one.name in "".join(code))
        key = self.surroundings, digest_of_files(named), course_rules(path.parent)
        run = (
            self.runs
            / f"{digest(key, self._name(path), code, notebook.metadata.get('kernelspec'))}.json"
        )
        self.used.add(run)
        try:
            cells = json.loads(run.read_bytes())
        except (FileNotFoundError, ValueError):
            self.report(f"Running {self._name(path)}")
            cells = _code(executed(notebook, path))
            write_whole({run: json.dumps(cells).encode()})
        for cell, ran in zip(_code(notebook), cells, strict=True):
            cell.update(
                nbformat.from_dict({key: ran[key] for key in ("outputs", "execution_count")})
            )
        return notebook

    def _unlinked(self, text: str, page: Path) -> str:
        """A link to a page that a teacher has left out becomes plain words."""

        def kept(link: re.Match[str]) -> str:
            target = Path(normpath(page.parent / unquote(link[2])))
            return link[0] if self.course.is_ours or target in self.course.pages else link[1]

        return _LINK.sub(kept, text)

    def _try_download(self, notebook: Any, path: Path) -> None:
        """Reading the code cannot show all that it depends on, so we run what is left of it."""
        advice = 'Tag the set-up that it needs "hide-cell", which publishes it folded away.'
        try:
            ran = self._run(notebook, path)
        except Stud8Error as error:
            raise Stud8Error(
                f"{self._name(path)} doesn't run without its removed code, so readers couldn't"
                f" run it. {advice}\n{error.__cause__}"
            ) from error
        if any(
            shown.outputs and fresh.outputs and difference(shown.outputs, fresh.outputs)
            for shown, fresh in zip(_code(notebook), _code(ran), strict=True)
        ):
            self.report(f"{self._name(path)} runs differently without its removed code. {advice}")

    def _for_readers(self, path: Path) -> Any:
        name, whole = self._name(path), self._run(read_notebook(path), path)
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
        return notebook

    def _page(self, path: Path) -> bytes:
        if path.suffix == ".md":
            text = path.read_text("utf-8-sig")
            if _REMOVED_IN_MARKDOWN.search(text):
                raise Stud8Error(
                    f"{self._name(path)} has a cell with a remove- tag, but anyone can download a"
                    " Markdown page whole. Delete the cell, or save the page as a notebook."
                )
            return self._unlinked(text, path).encode()
        notebook = self._for_readers(path)
        notebook.metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        }
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in prose:
            cell.source = self._unlinked(cell.source, path)
        if not any(re.search(r"^ {0,3}#{1,6} ", cell.source, re.MULTILINE) for cell in prose):
            title = nbformat.v4.new_markdown_cell(f"# {capital(re.sub('[-_]', ' ', path.stem))}")
            title.pop("id")
            notebook.cells.insert(
                0, title | {"id": "title"} if notebook.nbformat_minor > 4 else title
            )
        return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")

    def _settings(self) -> Iterator[tuple[str, bytes]]:
        config = deepcopy(self.course.config)
        config.pop("stud8", None)
        config["execute"] = {"execute_notebooks": "off"}
        config["sphinx"]["config"]["include_patterns"] = [f"**{suffix}" for suffix in PAGES]
        yield "_config.yml", yaml.safe_dump(config, allow_unicode=True).encode()
        yield "_toc.yml", yaml.safe_dump(self.course.toc, sort_keys=False).encode()

    def _linked(self, page: Path, content: bytes) -> Iterator[Path]:
        """The files that a page links to or shows. Just mentioning a name is not enough."""
        text = unquote(content.decode())
        for one in self.others:
            for address in (Path(relpath(one, page.parent)).as_posix(), f"/{self._name(one)}"):
                link = rf"{_BEFORE_AN_ADDRESS}{re.escape(address)}(?![\w.-])"
                if address in text and re.search(link, text):
                    yield one

    def files(self, pool: Executor) -> dict[str, bytes]:
        """The pages and the files that they link to, and the settings and those that they name."""
        pages = dict(zip(self.course.pages, pool.map(self._page, self.course.pages), strict=True))
        settings = dict(self._settings())
        config = settings["_config.yml"].decode()
        used = {one for one in self.others if re.search(rf"[ /']{re.escape(one.name)}", config)}
        used.update(one for page, content in pages.items() for one in self._linked(page, content))
        files = pages | {one: one.read_bytes() for one in sorted(used)}
        self.report("\n  ".join(["Publishing:", *map(self._name, files)]))
        for run in set(self.runs.iterdir()) - self.used:
            run.unlink()
        return {self._name(path): content for path, content in files.items()} | settings
