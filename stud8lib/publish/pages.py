"""Which of a course's files are its pages. Those that aren't in its contents stay private."""

import os
import re
from collections.abc import Iterable, Iterator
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

from stud8lib.game.words import listed
from stud8lib.publish.course import TOC, Course
from stud8lib.publish.site import PREFIX

_TAKEN = ("search", "whole-lesson")  # every site has pages of its own by these names
_ORPHAN = re.compile(rb'^ *"?orphan"?: *true', re.MULTILINE)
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
        every = get_matching_files(course.folder, config.include_patterns, config.exclude_patterns)
        files = sorted(name for name in every if name.endswith(tuple(config.source_suffix)))
        # Where a notebook and a Markdown page have one name, the notebook comes last and wins.
        in_order = sorted(files, key=lambda name: name.endswith(".ipynb"))
        self.by_stem = {name.rpartition(".")[0]: name for name in in_order}
        self.named = self.by_stem | {name: name for name in files}
        self.listed = {self.named.get(normpath(entry)) for entry in self.given}
        self.files: dict[str, str] = {}  # by address
        self.documents: list[Document] = []
        self.missing: list[str] = []

    def _pages_of(self, entry: Any) -> list[Any]:
        """What an entry puts in the contents: each page that it stands for, by its address."""
        if isinstance(entry, GlobItem):
            matches = (name for stem, name in sorted(self.by_stem.items()) if patmatch(stem, entry))
            taken = {*self.listed, *self.files.values()}
            return [page for name in matches if name not in taken for page in self._add(name)]
        if not isinstance(entry, FileItem):
            return [entry]
        document = self.given[entry]
        for tree in document.subtrees:
            tree.items = [page for item in tree.items for page in self._pages_of(item)]
        trees = [tree for tree in document.subtrees if tree.items]
        if file := self.named.get(normpath(entry)):
            return self._add(file, trees, document.title)
        self.missing.append(entry)
        return [page for tree in trees for page in tree.items]

    def _add(self, file: str, trees: Iterable[Any] = (), title: str | None = None) -> list[Any]:
        address = _address(file)
        self.files[address] = file
        self.documents.append(Document(address, list(trees), title))
        is_front = file == self.named.get(normpath(self.given.root.docname))
        if not is_front and _ORPHAN.search((self.course.folder / file).read_bytes()):
            say(f"{file} is an orphan, so only someone who knows {address}.html sees it.")
            return []
        return [FileItem(address)]

    def site_map(self) -> SiteMap:
        """If the front page has been deleted, the first page that's left takes its place."""
        given = self.given.root
        pages = [one for one in self._pages_of(FileItem(given.docname)) if one in self.files]
        if not (front := next(iter(pages or self.files), None)):
            raise BuildError(f"There's no front page. {TOC} lists none that's here.")
        documents = {document.docname: document for document in self.documents}
        if given.docname in self.missing:
            for tree in given.subtrees:
                tree.items = [item for item in tree.items if item != front]
            documents[front].subtrees += [tree for tree in given.subtrees if tree.items]
        site_map = SiteMap(documents[front], self.given.meta, self.given.file_format)
        site_map.update(documents)
        return site_map

    def remarks(self) -> Iterator[str]:
        if self.missing:
            yield f"{TOC} lists {listed(self.missing)}, which we can't find. The rest is built."
        for address, name in self.files.items():
            if not name.startswith(address):
                yield f"The site has a page by the name of {name}, so yours is at {address}.html."
        for name in map(self.course.name_of, self.course.files):
            if name.endswith(".ipynb") and name in self.named and name not in self.files.values():
                yield f"{name} isn't in {TOC}, so it stays private."
            elif name.endswith((".Rmd", ".qmd")) and name not in self.named:
                yield f"{name} {_UNSUPPORTED}"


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
    for remark in contents.remarks():
        say(remark)
