"""A folder of notebooks as a book: its files, its settings and its pages."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sphinx.util.matching import Matcher

from stud8lib.game.course import CONFIG, read_yaml
from stud8lib.game.errors import Stud8Error, in_file
from stud8lib.game.words import capital
from stud8lib.publish.files import PACKAGE, files_in

# A wheel carries the book inside the package. In a checkout it is beside it.
SOURCE = PACKAGE / "_source" if (PACKAGE / "_source").is_dir() else PACKAGE.parent
PAGES = (".ipynb", ".md", ".rst")
TOC = "_toc.yml"
EXTENSION = "stud8lib.publish.sphinx_extension"
DEFAULTS = read_yaml(Path(__file__).with_name("defaults.yml").read_bytes())

_FIRST = ("start-here", "index", "intro", "introduction")
_NO_BOOK = (
    "This copy of stud8lib came from a book's site, so it has no chapters. Install it from its"
    " repository to get them, or start a course of your own with: stud8 new FOLDER"
)


def chapters() -> list[Path]:
    if not (SOURCE / "book").is_dir():
        raise Stud8Error(_NO_BOOK)
    return sorted((SOURCE / "book").glob("*.ipynb"))


def settings_in(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    with in_file(path.name):
        return read_yaml(path.read_bytes()) if path.is_file() else {}


def place_of(path: Path) -> tuple[object, ...]:
    """A front page, then numbered ones, then the book's others in its order, then the rest."""
    ours = re.findall(r"book/(\D[\w-]*)", str(settings_in(SOURCE / TOC)))
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.as_posix().lower())
    among_ours = ours.index(path.stem) if path.stem in ours else len(ours)
    return path.stem.lower() not in _FIRST, not path.stem[0].isdigit(), among_ours, natural


def contents_of(root: str, entries: list[dict[str, str]]) -> dict[str, Any]:
    """What a `_toc.yml` holds."""
    return {"format": "jb-book", "root": root} | ({"chapters": entries} if entries else {})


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
        """The author's own settings."""
        return settings_in(self.folder / CONFIG)

    @property
    def title(self) -> str:
        return str(self.config.get("title") or capital(re.sub("[-_]", " ", self.folder.name)))

    @property
    def execute(self) -> dict[str, Any]:
        return {**DEFAULTS["execute"], **(self.config.get("execute") or {})}

    @cached_property
    def pages(self) -> list[Path]:
        """Every notebook and Markdown file that `exclude_patterns` lets in, in a natural order."""
        is_excluded = Matcher(self.config.get("exclude_patterns") or DEFAULTS["exclude_patterns"])
        names = [path.relative_to(self.folder) for path in self.files]
        pairs = {name.with_suffix(".md") for name in names if name.suffix == ".ipynb"}  # Jupytext's
        return [
            self.folder / name
            for name in sorted(set(names) - pairs, key=place_of)
            if name.suffix in (".ipynb", ".md")
            and not any(is_excluded(one.as_posix()) for one in (name, *name.parents[:-1]))
        ]

    def default_toc(self) -> dict[str, Any]:
        if not self.pages:
            raise Stud8Error(f"There's no notebook or Markdown page in {self.folder}.")
        root, *rest = map(self.name_of, self.pages)
        return contents_of(root, [{"file": name} for name in rest])

    def runs(self, page: Path) -> bool:
        """Whether the `execute` settings let this page be run."""
        mode, excluded = self.execute["execute_notebooks"], self.execute.get("exclude_patterns")
        is_off = mode in ("off", False)  # YAML reads a bare off as False
        return not is_off and not any(map(page.match, excluded or ()))

    def __str__(self) -> str:
        if self.is_ours:
            return "the lesson book that comes with stud8lib"
        return f'the course "{self.title}" in {self.folder}'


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
