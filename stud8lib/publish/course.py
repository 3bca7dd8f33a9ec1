"""A folder of notebooks as a book: which pages it has, in what order, and under what settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from sphinx.util.matching import patmatch

from stud8lib.game.course import read_yaml
from stud8lib.game.errors import Stud8Error, in_file
from stud8lib.game.words import capital, counted
from stud8lib.publish.chapters import SOURCE, chapters
from stud8lib.publish.files import files_in

PAGES = (".ipynb", ".md", ".rst")

_FIRST = ("start-here", "index", "intro", "introduction")
_TAKEN = ("search", "genindex", "whole-lesson")  # every site has pages of its own by these names


def _settings_in(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    with in_file(path.name):
        return read_yaml(path.read_bytes()) if path.is_file() else {}


def _named_in(entry: object) -> Iterator[str]:
    """Each `root`, `file` and `glob` of a table of contents, in order."""
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if key in ("root", "file", "glob"):
            yield str(value)
        for inner in value if isinstance(value, list) else ():
            yield from _named_in(inner)


@cache
def _our_order() -> list[str]:
    return [Path(name).name for name in _named_in(_settings_in(SOURCE / "_toc.yml"))]


def _place(path: Path) -> tuple[object, ...]:
    """A front page, then numbered ones, then the book's others in its order, then the rest."""
    ours = _our_order()
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.as_posix().lower())
    among_ours = ours.index(path.stem) if path.stem in ours and not path.stem[0].isdigit() else 999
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

    @cached_property
    def config(self) -> dict[str, Any]:
        ours = _settings_in(SOURCE / "_config.yml")
        title = {} if self.is_ours else {"title": capital(re.sub("[-_]", " ", self.folder.name))}
        return _merged(ours | title, _settings_in(self.folder / "_config.yml"))

    @cached_property
    def _names(self) -> dict[Path, Path]:
        return {path: path.relative_to(self.folder) for path in self.files if path.suffix in PAGES}

    def address(self, page: Path) -> str:
        """A page's name in the site, with no suffix."""
        name = page.relative_to(self.folder).with_suffix("").as_posix()
        return f"{name}-page" if name.lower() in _TAKEN else name

    def _found(self, name: str) -> list[Path]:
        """The pages that an entry in the table of contents names."""
        return [
            path
            for path, inside in self._names.items()
            if Path(name) in (inside, inside.with_suffix(""))
            or patmatch(inside.with_suffix("").as_posix(), name)
        ]

    def _without_the_missing(self, entry: Any) -> Any:
        if isinstance(entry, list):
            return list(filter(None, map(self._without_the_missing, entry)))
        if not isinstance(entry, dict):
            return entry
        if any(not self._found(str(entry[key])) for key in ("file", "glob") if key in entry):
            return None
        kept = {key: self._without_the_missing(value) for key, value in entry.items()}
        kept = {key: value for key, value in kept.items() if value != []}
        for key in kept.keys() & {"root", "file"}:
            kept[key] = self.address(self._found(str(kept[key]))[0])
        return kept if kept.keys() - {"caption", "numbered", "maxdepth"} else None

    @cached_property
    def given_toc(self) -> dict[str, Any]:
        return _settings_in(self.folder / "_toc.yml")

    @cached_property
    def toc(self) -> dict[str, Any]:
        return dict(self._without_the_missing(self._listed))

    @cached_property
    def _listed(self) -> dict[str, Any]:
        """The teacher's table of contents, or else one of every page."""
        if self.given_toc:
            if not self._found(str(self.given_toc.get("root"))):
                raise Stud8Error(
                    f"The root of {self.folder / '_toc.yml'} names no page that is there."
                )
            return self.given_toc
        names = {name for name in self._names.values() if name.suffix != ".rst"}
        if not names:
            raise Stud8Error(f"There's no notebook or Markdown page in {self.folder}.")
        pairs = {name.with_suffix(".md") for name in names if name.suffix == ".ipynb"}
        pages = sorted(names - pairs, key=_place)  # Jupytext makes such pairs
        root, *rest = (path.as_posix() for path in pages)
        return {"format": "jb-book", "root": root, "chapters": [{"file": name} for name in rest]}

    @cached_property
    def pages(self) -> list[Path]:
        """Where a notebook and a Markdown page have one name, it's the notebook."""
        found = (path for name in _named_in(self._listed) for path in self._found(name))
        pages: dict[str, Path] = {}
        for path in found:
            pages.setdefault(self.address(path), path)
        return list(pages.values())

    def remarks(self) -> Iterator[str]:
        for name in _named_in(self.given_toc):
            if not self._found(name):
                yield f"_toc.yml lists {name}, which isn't there, so it is left out."
        for path in self.pages:
            if (address := self.address(path)) != self._names[path].with_suffix("").as_posix():
                yield f"The site has its own {path.stem}.html, so {path.name} is at {address}.html."
        for path in self.files:
            if path.suffix == ".ipynb" and path not in self.pages:
                yield f"{path.relative_to(self.folder)} isn't in _toc.yml, so it is left out."

    def __str__(self) -> str:
        what = "the lesson book that comes with stud8lib" if self.is_ours else "the course"
        where = "" if self.is_ours else f' "{self.config["title"]}" in {self.folder}'
        return f"{what}{where} ({counted(len(self.pages), 'page')})"


def has_course(folder: Path) -> bool:
    """Whether a notebook in it, or in the parts that its contents list, uses this library."""
    parts = folder.glob("*/*.ipynb") if (folder / "_toc.yml").exists() else ()
    return any(b"stud8lib" in path.read_bytes() for path in (*folder.glob("*.ipynb"), *parts))


def find_course(folder: Path | None) -> Course:
    """With no folder: the working one if it holds a course, and otherwise the lesson book."""
    if folder is None:
        folder = Path.cwd() if has_course(Path.cwd()) else SOURCE
    is_our_chapters = folder.resolve() == (SOURCE / "book").resolve()
    return Course((SOURCE if is_our_chapters else folder).resolve())
