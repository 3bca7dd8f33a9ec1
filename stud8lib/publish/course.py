"""A folder of notebooks as a book, with the settings and contents that it gets by default."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sphinx.util.matching import Matcher

from stud8lib.game.course import CONFIG, read_yaml
from stud8lib.game.errors import Stud8Error, in_file
from stud8lib.game.words import capital
from stud8lib.publish.files import files_in

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the book inside the package. In a checkout it is beside it.
SOURCE = _PACKAGE / "_source" if (_PACKAGE / "_source").is_dir() else _PACKAGE.parent
PAGES = (".ipynb", ".md", ".rst")
TOC = "_toc.yml"

_FIRST = ("start-here", "index", "intro", "introduction")
_ORPHAN = re.compile(rb'^ *"?orphan"?: *true', re.MULTILINE)


def chapters() -> list[Path]:
    return sorted((SOURCE / "book").glob("*.ipynb"))


def _settings_in(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    with in_file(path.name):
        return read_yaml(path.read_bytes()) if path.is_file() else {}


def _place(path: Path) -> tuple[object, ...]:
    """A front page, then numbered ones, then the book's others in its order, then the rest."""
    ours = re.findall(r"book/(\D\S*)", (SOURCE / TOC).read_text("utf-8"))
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.as_posix().lower())
    among_ours = ours.index(path.stem) if path.stem in ours else len(ours)
    return path.stem.lower() not in _FIRST, not path.stem[0].isdigit(), among_ours, natural


def _merged(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    both = ours | {name: value for name, value in theirs.items() if value is not None}
    for name in ours.keys() & theirs.keys():
        if isinstance(ours[name], dict) and isinstance(theirs[name], dict):
            both[name] = _merged(ours[name], theirs[name])
        elif isinstance(ours[name], list) and isinstance(theirs[name], list):
            both[name] = ours[name] + [one for one in theirs[name] if one not in ours[name]]
    return both


@dataclass(frozen=True)
class Course:
    folder: Path

    @property
    def is_ours(self) -> bool:
        return self.folder == SOURCE.resolve()

    @cached_property
    def files(self) -> list[Path]:
        return chapters() if self.is_ours else list(files_in(self.folder))

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    @cached_property
    def config(self) -> dict[str, Any]:
        """The author's settings, laid over this book's."""
        title = {} if self.is_ours else {"title": capital(re.sub("[-_]", " ", self.folder.name))}
        return _merged(_settings_in(SOURCE / CONFIG) | title, _settings_in(self.folder / CONFIG))

    @cached_property
    def pages(self) -> list[Path]:
        """Every notebook and Markdown file that `exclude_patterns` lets in, in a natural order."""
        is_excluded = Matcher(self.config["exclude_patterns"])
        names = [path.relative_to(self.folder) for path in self.files]
        pairs = {name.with_suffix(".md") for name in names if name.suffix == ".ipynb"}  # Jupytext's
        return [
            self.folder / name
            for name in sorted(set(names) - pairs, key=_place)
            if name.suffix in (".ipynb", ".md")
            and not any(is_excluded(one.as_posix()) for one in (name, *name.parents[:-1]))
        ]

    @cached_property
    def unlisted(self) -> list[Path]:
        """With no `_toc.yml`, an `orphan` page is published but stays out of the contents."""
        pages = [] if (self.folder / TOC).exists() else self.pages[1:]
        return [page for page in pages if _ORPHAN.search(page.read_bytes())]

    def default_toc(self) -> dict[str, Any]:
        if not self.pages:
            raise Stud8Error(f"There's no notebook or Markdown page in {self.folder}.")
        root, *rest = (self.name_of(page) for page in self.pages if page not in self.unlisted)
        listed = {"chapters": [{"file": name} for name in rest]} if rest else {}
        return {"format": "jb-book", "root": root, **listed}

    def runs(self, page: Path) -> bool:
        """Whether the `execute` settings let this page be run."""
        execute = self.config["execute"]
        is_off = execute["execute_notebooks"] in ("off", False)  # YAML reads a bare off as False
        return not is_off and not any(map(page.match, execute.get("exclude_patterns") or ()))

    def __str__(self) -> str:
        if self.is_ours:
            return "the lesson book that comes with stud8lib"
        return f'the course "{self.config["title"]}" in {self.folder}'


def has_course(folder: Path) -> bool:
    """Whether a notebook in it, or in the parts that its contents list, uses this library."""
    parts = folder.glob("*/*.ipynb") if (folder / TOC).exists() else ()
    return any(b"stud8lib" in path.read_bytes() for path in (*folder.glob("*.ipynb"), *parts))


def find_course(folder: Path | None) -> Course:
    """With no folder: the working one if it holds a course, and otherwise the lesson book."""
    if folder is None:
        folder = Path.cwd() if has_course(Path.cwd()) else SOURCE
    is_our_chapters = folder.resolve() == (SOURCE / "book").resolve()
    return Course((SOURCE if is_our_chapters else folder).resolve())
