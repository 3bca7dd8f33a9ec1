"""Which of a course's files are its pages. Those that aren't in its contents stay private."""

import os
from collections.abc import Iterable
from functools import partial
from logging import ERROR
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import Any

from sphinx import project
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx.util.matching import get_matching_files, patmatch
from sphinx_external_toc.api import Document, FileItem, GlobItem, SiteMap

from stud8lib.publish.course import TOC, Course
from stud8lib.publish.site import PREFIX

_TAKEN = ("search", "genindex", "whole-lesson")  # every site has pages of its own by these names
_UNSUPPORTED = "is in a format that Jupyter Book can't read. Save it as a notebook or as Markdown."


class BuildError(SphinxError):
    category = "The book can't be built"


def say(remark: str) -> None:
    logging.getLogger(__name__).info("%s%s", PREFIX, remark)


def _address(file: str) -> str:
    """A page's name in the site, with no suffix."""
    name = str(PurePosixPath(file).with_suffix(""))
    return f"{name}-page" if name.lower() in _TAKEN else name


class Pages(project.Project):
    """Sphinx's list of documents, which is ours and not everything in the folder."""

    def __init__(self, found: project.Project, files: dict[str, str]) -> None:
        super().__init__(found.srcdir, found.source_suffix)
        self.files, self.docnames = files, set(files)

    def discover(self, exclude_paths: Iterable[str] = (), include_paths: Any = ()) -> set[str]:
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        name = super().path2doc(filename)
        return name and _address(f"{name}.any")

    def doc2path(self, docname: str, absolute: bool) -> str:
        file = self.files.get(docname, f"{docname}.md")
        return str(Path(self.srcdir, file)) if absolute else file


class _Contents:
    """Goes through a table of contents, and finds the file for each entry."""

    def __init__(self, course: Course, config: Any) -> None:
        self.course, self.given = course, config.external_site_map
        self.suffixes = tuple(config.source_suffix)
        every = get_matching_files(course.folder, config.include_patterns, config.exclude_patterns)
        files = sorted(name for name in every if name.endswith(self.suffixes))
        # Where a notebook and a Markdown page have one name, the notebook comes last and wins.
        in_order = sorted(files, key=lambda name: name.endswith(".ipynb"))
        self.by_stem = {name.rpartition(".")[0]: name for name in in_order}
        self.named = self.by_stem | {name: name for name in files}
        self.files = {_address(name): name for name in map(course.name_of, course.unlisted)}
        self.documents: list[Document] = []

    def why_missing(self, entry: str) -> str:
        for path in self.course.files:
            name = self.course.name_of(path)
            if normpath(entry) in (name, name.rpartition(".")[0]) and not name.endswith(
                self.suffixes
            ):
                return f"{name} {_UNSUPPORTED}"
        return f"{TOC} lists {entry}, which is missing or excluded."

    def found(self, entry: Any) -> Any:
        """The entry under its page's address, or None if there's no such page."""
        if isinstance(entry, GlobItem):
            matches = (name for stem, name in self.by_stem.items() if patmatch(stem, entry))
            self.files = {_address(name): name for name in matches} | self.files
        if not isinstance(entry, FileItem):
            return entry
        if not (file := self.named.get(normpath(entry))):
            say(f"{self.why_missing(entry)} It's left out.")
            return None
        document = self.given[entry]
        for tree in document.subtrees:
            tree.items = list(filter(None, map(self.found, tree.items)))
        trees = [tree for tree in document.subtrees if tree.items]
        self.files[_address(file)] = file
        self.documents.append(Document(_address(file), trees, document.title))
        return FileItem(_address(file))

    def site_map(self) -> SiteMap:
        root = self.given.root.docname
        if normpath(root) not in self.named:
            raise BuildError(f"There's no front page. {self.why_missing(root)}")
        self.found(FileItem(root))
        site_map = SiteMap(self.documents[-1], self.given.meta, self.given.file_format)
        site_map.update({document.docname: document for document in self.documents})
        return site_map


def _use(files: dict[str, str], app: Sphinx) -> None:
    app.project = app.env.project = Pages(app.project, files)


def choose_pages(course: Course, app: Sphinx, config: Any) -> None:
    if not hasattr(config, "external_site_map"):  # Jupyter Book was asked for a single page
        return
    contents = _Contents(course, config)
    config.external_site_map = contents.site_map()
    config.root_doc = config.external_site_map.root.docname
    project.logger.setLevel(ERROR)  # Sphinx searches the folder first, and we ignore what it finds
    app.connect("builder-inited", partial(_use, contents.files), priority=1)
    unlisted = set(map(course.name_of, course.unlisted))
    for address, name in contents.files.items():
        if name in unlisted:
            say(f"{name} isn't in the contents, so only someone who knows {address}.html sees it.")
        elif not name.startswith(address):
            say(f"The site has its own {Path(name).stem}.html, so {name} is at {address}.html.")
    for path in course.files:
        name = course.name_of(path)
        if name not in contents.files.values():
            if name.endswith(".ipynb") and name in contents.named:
                say(f"{name} isn't in {TOC}, so it's left out.")
            elif name.endswith((".Rmd", ".qmd")) and not (course.folder / TOC).exists():
                say(f"{name} {_UNSUPPORTED}")
