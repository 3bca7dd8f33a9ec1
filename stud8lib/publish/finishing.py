"""The site around the pages: what goes into it, and what must not be left there."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

import htpy as h
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.util import logging

from stud8lib.game.words import listed
from stud8lib.hosts.session import first_view
from stud8lib.publish import removal
from stud8lib.publish.bundle import MATHJAX, release_name, runtime, write_service_worker
from stud8lib.publish.caches import MARK, digest, digest_of_files, newest, remembered
from stud8lib.publish.chapters import for_class
from stud8lib.publish.course import PAGES, Course
from stud8lib.publish.files import write_whole
from stud8lib.publish.licences import licences
from stud8lib.publish.pages import say
from stud8lib.publish.reading import as_it_ran, cache_of, notes_on
from stud8lib.publish.search import records_of, write_index
from stud8lib.publish.wheel import wheel_name, write_wheel
from stud8lib.publish.whole_lesson import whole_lesson
from stud8lib.widgets.exam import exam

# The theme links these whatever we say. Icons are drawn by styles, and search is Pagefind's.
_UNUSED = ("_static/scripts/fontawesome.js", "_static/searchtools.js", "_static/language_data.js")
_CAN_HAVE_CELLS = (".ipynb", ".md", ".rmd", ".qmd", ".myst", ".py", ".r", ".jl")
_SHORTCUTS = {"settle-a-pot": "Settle a pot", "play-a-hand": "Play a hand"}
_COPIES = ("_sources", "_images", "_downloads", "_static/replies", "reports")


def _manifest(title: str, release: str, pages: Iterable[str]) -> str:
    """What a phone needs to put the book on its home screen."""
    icon = {"src": f"_static/{release}/icon.png", "sizes": "512x512", "purpose": "any maskable"}
    names = {"name": title, "short_name": title.partition(":")[0]}
    colours = {"background_color": "#124232", "theme_color": "#124232"}
    tools = [
        {"name": name, "url": quote(page)}
        for tool, name in _SHORTCUTS.items()
        for page in pages
        if Path(page).stem == tool
    ]
    app = {"start_url": ".", "display": "minimal-ui", "icons": [icon], "shortcuts": tools}
    return json.dumps(names | colours | app)


def _article_in(page: Path) -> str:
    html = page.read_text("utf-8")
    return "".join(re.findall(r"(?s)<article.*</article>", html))


@contextmanager
def _optional(part: str) -> Iterator[None]:
    """An author's page can hold anything, and what we add to a book must never stop it."""
    try:
        yield
    except Exception as error:
        logging.getLogger(__name__).warning("The book was built without %s: %r", part, error)


class Site:
    """One build's output. Sphinx writes only the pages that have changed, and never deletes one."""

    def __init__(self, course: Course, app: Any) -> None:
        self.course, self.app, self.folder = course, app, Path(app.outdir)
        self.added: list[str] = []  # pages that aren't the author's
        self.was_written = False

    def start(self, app: Any) -> None:
        newest(cache_of(app), keeping=1)
        app.builder.search = app.builder.copysource = False  # we write both ourselves

    def pages_to_write_again(self, app: Sphinx, env: Any) -> list[str]:
        """Every page if any title, heading or glued value has changed, since all show them."""
        headings = sorted((page, toc.pformat()) for page, toc in env.tocs.items())
        targets = [sorted(domain.get_objects()) for domain in env.domains.values()]
        glued = sorted(Path(env.mystnb_config.output_folder).rglob("*.glue.json"))
        before = getattr(env, "stud8_shape", "")
        env.stud8_shape = digest(headings, targets, digest_of_files(glued))
        return [] if env.stud8_shape == before else list(env.found_docs)

    def clear_copies(self, app: Sphinx, builder: object) -> None:
        """Remove the files that we changed after Sphinx copied them, or it would warn."""
        self.was_written = True
        shutil.rmtree(self.folder / "_downloads", ignore_errors=True)
        for name in _UNUSED:
            (self.folder / name).unlink(missing_ok=True)

    def _download_name(self, page: str) -> str:
        has_cells = self.app.env.metadata[page].get("stud8_has_cells")
        return page + (".ipynb" if has_cells else Path(self.app.env.doc2path(page)).suffix)

    def write_download(self, app: Any, page: str, _: str, context: Any, doctree: object) -> None:
        if doctree is None or not context.get("sourcename"):
            return
        context["sourcename"] = self._download_name(page)
        copy = self.folder / "_sources" / context["sourcename"]
        copy.parent.mkdir(parents=True, exist_ok=True)
        if notebook := as_it_ran(app.env, page):
            public = removal.for_readers(notebook, app.env.mystnb_config)
            copy.write_bytes(for_class(public, wheel_name()))
        else:
            shutil.copyfile(app.env.doc2path(page), copy)

    def homework_pages(self, app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
        """Add an `exam` page beside any homework form that has none, for its links to open."""
        published = {Path(app.env.doc2path(page)).parent for page in app.env.found_docs}
        pages = (path for path in self.course.files if path.suffix in PAGES)
        setting = {path.parent for path in pages if b"homework(" in path.read_bytes()}
        for folder in sorted(setting & published):
            if (name := self.course.name_of(folder / "exam")) not in app.env.found_docs:
                with chdir(folder):  # to take the course's house
                    body = h.section[h.h1["Homework"], Markup(first_view(exam().state))]
                self.added.append(name)
                yield name, {"title": "Homework", "body": str(body)}, "page.html"

    def _linked(self) -> set[str]:
        """The course's files that pages refer to in raw HTML."""
        env = self.app.env
        return {name for page in env.found_docs for name in notes_on(env, page)["files"]}

    def _copy_what_pages_need(self) -> set[str]:
        """Copy the files that Sphinx doesn't know of, and list all that the pages use."""
        env = self.app.env
        copies = {name: self.course.folder / name for name in self._linked()}
        for page in env.found_docs:
            html = (self.folder / f"{page}.html").read_text("utf-8")
            for name in re.findall(r'data-ahead="(\w+)"', html):
                copies[f"_static/replies/{name}.pack"] = cache_of(self.app) / f"{name}.pack"
        for name, source in copies.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, self.folder / name)
        offered = env.found_docs if self.app.config.html_context["stud8_offers_download"] else ()
        return {
            *copies,
            *(f"{page}.html" for page in (*env.found_docs, *self.added)),
            *(f"_sources/{self._download_name(page)}" for page in offered),
            *(f"_images/{name}" for _, name in env.images.values()),
            *(f"_downloads/{name}" for _, name in env.dlfiles.values()),
        }

    def _unused_static_files(self) -> list[str]:
        """The files in `_static` that nothing refers to. Jupyter Book copies them anyway.

        A link into one of its folders counts for all of that folder.
        """
        names = list(map(self.course.name_of, self.course.files))
        styles = [n for n in names if re.match(r"_static/.*\.(css|js)$|_templates/", n)]
        texts = ((self.course.folder / name).read_text("utf-8", "replace") for name in styles)
        named = " ".join([str(self.course.config), *texts])
        linked = {Path(name).parts[:2] for name in (*self._linked(), *self.app.env.dlfiles)}
        return [
            name
            for name in names
            if name.startswith("_static/") and name not in styles
            if Path(name).parts[:2] not in linked and Path(name).name not in named
        ]

    def _take_out_the_private(self, wanted: set[str]) -> None:
        """Remove what Sphinx copied unasked, and what any earlier build left, even a plain one."""
        work = Path(self.app.doctreedir)
        record = work / "stud8-files.txt"  # what the last build's pages used
        names = record.read_text("utf-8").splitlines() if record.exists() else []
        found = [self.folder / name for name in (*names, *self._unused_static_files())]
        found += [path for name in _COPIES for path in (self.folder / name).rglob("*")]
        for tree in work.rglob("*.doctree"):
            found.append(self.folder / tree.relative_to(work).with_suffix(".html"))
        kept = {self.folder / name for name in (*wanted, "search.html", "genindex.html")}
        for path in filter(Path.is_file, set(found) - kept):
            path.unlink()
        record.write_text("\n".join(wanted), "utf-8")
        for path in list(self.folder.rglob("*.*")):
            is_ours = path.is_relative_to(self.folder / "_sources")
            if path.suffix.lower() in _CAN_HAVE_CELLS and path.is_file() and not is_ours:
                removal.clean(path, self.app.env.mystnb_config)

    def _add_the_rest(self) -> None:
        site, config, release = self.folder, self.app.config, release_name()
        for old in {*site.glob("_static/stud8-*/"), *site.glob("stud8lib-*.whl")}:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        has_maths = self.app.env.get_domain("math").has_equations()
        left_out = shutil.ignore_patterns(MARK, *([] if has_maths else [MATHJAX]))
        shutil.copytree(runtime(), site / "_static", ignore=left_out, dirs_exist_ok=True)
        write_wheel(site)
        pages = [f"{name}.html" for name in self.app.env.collect_relations()]
        texts = {
            **dict.fromkeys((*_UNUSED, "searchindex.js", ".nojekyll"), ""),
            "licences.txt": licences(),
            "manifest.json": _manifest(config.html_title, release, pages),
        }
        if "index" not in self.app.env.found_docs:  # Jupyter Book's own doesn't spell out an accent
            refresh = f"0; url={quote(config.root_doc)}.html"
            texts["index.html"] = str(h.meta(http_equiv="refresh", content=refresh))
        write_whole({site / name: text.encode() for name, text in texts.items()})
        articles, cache = {page: _article_in(site / page) for page in pages}, cache_of(self.app)
        with _optional("the page to print"):
            (site / "whole-lesson.html").write_text(whole_lesson(config, articles, cache), "utf-8")
        with _optional("search"):
            records = (remembered(cache, records_of, *one) for one in articles.items())
            write_index(site, chain.from_iterable(records))
        write_service_worker(site)

    def finish(self, app: Sphinx, failure: Exception | None) -> None:
        if app.builder.name != "html":
            return
        if failure:
            self._take_out_the_private(set())
            return
        if self.was_written:
            self._take_out_the_private(self._copy_what_pages_need())
            self._add_the_rest()
        if unused := self._unused_static_files():
            say(f"No page links to these, so they stay private: {listed(unused)}.")
        for page in sorted(app.env.found_docs):
            for remark in notes_on(app.env, page)["remarks"]:
                say(remark)
