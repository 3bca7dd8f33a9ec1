"""A course's pages, run and made ready for Jupyter Book. A notebook is run again only if its code,
the library, or a file that it might read has changed.
"""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
import yaml

from stud8lib.game.errors import Stud8Error
from stud8lib.game.words import capital
from stud8lib.hosts.settings import course_rules
from stud8lib.publish.caches import digest, digest_of_files
from stud8lib.publish.chapters import VIEW_TYPE, executed, read_notebook
from stud8lib.publish.course import PAGES, Course
from stud8lib.publish.files import write_whole
from stud8lib.widgets.claims import OUTDATED

Report = Callable[[str], None]

_LINK = re.compile(r"(?<!!)\[([^\]\n]+)\]\(([^():#\n]+\.(?:ipynb|md))(?:#[^)\n]*)?\)")
_NOT_LIVE = "This widget works only in a notebook."


def _code(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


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

    def _run(self, path: Path) -> Any:
        notebook = read_notebook(path)
        code = [cell.source for cell in _code(notebook)]
        named = (one for one in self.course.files if one != path and one.name in "".join(code))
        key = self.surroundings, digest_of_files(named), course_rules(path.parent)
        run = (
            self.runs
            / f"{digest(key, self._name(path), code, notebook.metadata.get('kernelspec'))}.json"
        )
        self.used.add(run)
        if not run.exists():
            self.report(f"Running {self._name(path)}")
            write_whole({run: json.dumps(_code(executed(path))).encode()})
        for cell, ran in zip(_code(notebook), json.loads(run.read_bytes()), strict=True):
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

    def _look_over(self, outputs: list[Any], name: str) -> None:
        for output in outputs:
            if VIEW_TYPE in output.get("data", ()):
                self.report(f"{name} shows an ordinary ipywidget, which cannot be live on the web.")
                output.data = {"text/plain": _NOT_LIVE}
            if OUTDATED in output.get("text", ""):
                if self.course.is_ours:
                    raise Stud8Error(f"{name}: {OUTDATED}")
                self.report(f"{name} has text that does not agree with its deal any more.")

    def _page(self, path: Path) -> bytes:
        if path.suffix == ".md":
            return self._unlinked(path.read_text("utf-8-sig"), path).encode()
        notebook = self._run(path)
        notebook.metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        }
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in prose:
            cell.source = self._unlinked(cell.source, path)
        for cell in _code(notebook):
            self._look_over(cell.outputs, self._name(path))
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
        config["sphinx"]["config"]["include_patterns"] = ["**"]
        yield "_config.yml", yaml.safe_dump(config, allow_unicode=True).encode()
        yield "_toc.yml", yaml.safe_dump(self.course.toc, sort_keys=False).encode()

    def files(self, pool: Executor) -> dict[str, bytes]:
        """The pages, the settings, and every other file that either of them names."""
        pages = self.course.pages
        files = dict(zip(map(self._name, pages), pool.map(self._page, pages), strict=True))
        files |= self._settings()
        text = unquote(b"".join(files.values()).decode()) if self.others else ""
        files |= {self._name(one): one.read_bytes() for one in self.others if one.name in text}
        for run in set(self.runs.iterdir()) - self.used:
            run.unlink()
        return files
