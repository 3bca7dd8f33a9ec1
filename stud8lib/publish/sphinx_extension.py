"""The Sphinx extension that makes the built book live."""

import gzip
import json
import re
import shutil
from functools import partial
from html import unescape
from os.path import normpath
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote, unquote, urlsplit

import htpy as h
from docutils import nodes
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.ext.mathjax import MATHJAX_URL

from stud8lib.coach.rulings import MISTAKES
from stud8lib.game.course import course_record, course_terms
from stud8lib.game.notation import cards
from stud8lib.hosts.session import read_state
from stud8lib.publish.ahead import replies_of
from stud8lib.publish.bundle import MATHJAX, WEB, release_name, runtime, write_service_worker
from stud8lib.publish.caches import MARK, cache_folder, digest, newest
from stud8lib.publish.chapters import for_class, read_notebook
from stud8lib.publish.course import PAGES
from stud8lib.publish.files import write_whole
from stud8lib.publish.licences import licences
from stud8lib.publish.runnable import runnable
from stud8lib.publish.search import article_of, write_index
from stud8lib.publish.wheel import WHEEL, write_wheel
from stud8lib.publish.whole_lesson import whole_lesson
from stud8lib.views.cards import NOTATION, face, prose
from stud8lib.views.style import EMBEDDED

# The theme links these from every page. Icons are drawn by styles, and search is Pagefind's.
# Sphinx's highlighter would also wipe the mark by which a page knows its own link.
_UNUSED = (
    *("_static/scripts/fontawesome.js", "_static/searchtools.js"),
    *("_static/language_data.js", "_static/sphinx_highlight.js", "searchindex.js"),
)


_SCRIPTS = (
    *("page", "engine", "keeping", "progress", "storage", "widget"),
    *("effects", "morph", "steady", "merging", "safekeeping", "projector"),
)
_ADDRESS = re.compile(r"""\s(?:src|href|data|poster)=["']([^"'#?:]{1,250})["'#?]""")
_BY_CHOOSING = re.compile(r'(data-state="(?P<state>[^"]*)"[^>]*) data-by-choosing')


def _html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _run_everything(app: Sphinx, env: Any, *_: object) -> list[str]:
    """Sphinx does not notice a changed library, and a stale answer must never be published."""
    return [] if app.config.nb_execution_mode == "off" else sorted(env.found_docs)


def _configure(app: Sphinx, config: Any) -> None:
    config.html_context["stud8_wheel"] = WHEEL
    if config.mathjax_path == MATHJAX_URL and (runtime() / release_name() / MATHJAX).exists():
        config.mathjax_path = f"{release_name()}/{MATHJAX}"


def _find_images(app: Sphinx, doctree: nodes.document) -> None:
    """JupyterLab reads `%20` in an image's name as a space, and Sphinx doesn't."""
    for image in doctree.findall(nodes.image):
        if not urlsplit(image["uri"]).scheme:
            image["uri"] = unquote(image["uri"])


def _publish_what_html_shows(app: Sphinx, name: str, html: str) -> None:
    """Sphinx publishes the files that Markdown refers to, but doesn't look inside HTML."""
    source = Path(app.srcdir)
    for address in _ADDRESS.findall(html):
        file = Path(normpath((source / name).parent / unquote(unescape(address))))
        is_page = file.suffix in (*PAGES, ".yml")
        if file.is_relative_to(source) and not is_page and file.is_file():
            copy = Path(app.outdir, file.relative_to(source))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def _make_runnable(cells: list[nodes.container], source: Path) -> None:
    notebook = read_notebook(source) if cells else None
    for cell in cells:
        for code in [
            one for one in cell.findall(nodes.container) if "cell_input" in one["classes"]
        ]:
            assert notebook is not None
            *earlier, this = notebook.cells[: cell["cell_index"] + 1]
            before = [one.source for one in earlier if one.cell_type == "code"]
            code.append(_html(runnable(before, this.source)))


def _links_left_out(app: Sphinx, name: str) -> str:
    """A verdict offers a section to read. If the course lacks its chapter, the offer is hidden."""
    beside = {
        Path(page).name for page in app.env.found_docs if Path(page).parent == Path(name).parent
    }
    missing = sorted({rule.section.chapter for rule in MISTAKES.values()} - beside)
    return "".join(f'.s8 a[href^="{chapter}.html"] {{ display: none; }}' for chapter in missing)


def _with_replies(app: Sphinx, found: re.Match[str]) -> str:
    """Store a widget's replies in a file of their own, and name that file in its tag."""
    name = digest(release_name(), found["state"])
    kept = newest(cache_folder("replies") / release_name(), keeping=3) / f"{name}.pack"
    if not kept.exists():
        replies = json.dumps(
            replies_of(read_state(unescape(found["state"]))), separators=(",", ":")
        )
        write_whole({kept: gzip.compress(replies.encode(), mtime=0)})
    Path(app.outdir, "_static", "replies").mkdir(parents=True, exist_ok=True)
    shutil.copy(kept, Path(app.outdir, "_static", "replies"))
    return f'{found[1]} data-ahead="{name}"'


def _dress(app: Sphinx, doctree: nodes.document, name: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        _publish_what_html_shows(app, name, raw.astext())
        if "text_html" in raw["classes"] and 'class="s8' in raw.astext():
            # Without its classes, since the dark theme puts other HTML on a white ground.
            html = EMBEDDED.sub("", raw.astext())
            raw.parent.replace(raw, _html(_BY_CHOOSING.sub(partial(_with_replies, app), html)))
    for link in doctree.findall(nodes.reference):  # a bold link on a line of its own is a button
        if isinstance(link.parent, nodes.strong) and link.parent.parent.astext() == link.astext():
            link.parent.parent["classes"].append("s8-next")
    cells = [
        one for one in doctree.findall(nodes.container) if one.get("nb_element") == "cell_code"
    ]
    _make_runnable(cells, Path(app.env.doc2path(name)))
    for cell in cells:  # folded code goes under its output
        if "tag_hide-input" in cell["classes"] and cell.children:
            cell.append(cell.pop(0))
    for image in list(doctree.findall(nodes.image)):  # a chart's alt text travels with its numbers
        numbers = image.next_node(nodes.raw, siblings=True)
        if numbers is not None and (alt := re.search(r'data-alt="([^"]*)"', numbers.astext())):
            drawing = Path(app.srcdir, image["uri"]).read_text("utf-8")
            inline = f'<svg class="s8-chart" role="img" aria-label="{alt[1]}"'
            image.replace_self(_html(drawing.replace("<svg", inline, 1)))
    for entry in doctree.findall(nodes.paragraph):  # search can land on a glossary's entry
        term = next((part for part in entry.children if part.astext()), None)
        if isinstance(entry.parent, nodes.section) and isinstance(term, nodes.strong):
            entry["ids"].append(nodes.make_id(f"term {term.astext()}"))
    for text in list(doctree.findall(nodes.Text)):
        is_code = isinstance(text.parent, nodes.FixedTextElement | nodes.literal | nodes.title)
        if NOTATION.search(text) and not is_code:
            pieces = [
                _html(str(prose(piece))) if index % 2 else nodes.Text(piece)
                for index, piece in enumerate(NOTATION.split(str(text)))
            ]
            text.parent.replace(text, pieces)


def _front(title: str) -> str:
    """The front of the book: its title, with whatever comes before a colon set above it."""
    above, _, main = title.rpartition(":")
    wheel = [face(card) for card in cards("5c 4d 3s 2h As")]
    return str(
        h.div(".s8-front.s8")[
            h.p[h.small[above], " ", main], h.div(".s8-fan", aria_hidden="true")[wheel]
        ]
    )


def _prepare_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], _: object
) -> None:
    # Thebe's scripts are added twice, and the second copy throws. No page can use kernel state.
    unwanted = re.compile("thebe|widget-state", re.IGNORECASE)
    for files in (context.get("script_files", []), context.get("css_files", [])):
        files[:] = [one for one in files if not unwanted.search(f"{one.filename}{one.attributes}")]
    release = release_name()
    context["favicon_url"] = context["pathto"](f"_static/{release}/icon.svg", resource=True)
    links = {"manifest": "manifest.json", "apple-touch-icon": f"_static/{release}/icon.png"}
    # This label would hide the fold's own words from a screen reader.
    context["body"] = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
    if "s8-run-it" in context["body"] and (course := course_record(course_terms(Path(app.srcdir)))):
        context["body"] = f"{context['body']}{h.template(data_course=course)}"
    if "s8-next" in context["body"]:  # the page has a way on of its own
        context["theme_show_prev_next"] = False
    if name == app.config.root_doc:
        context["body"] = f"{_front(app.config.html_title)}{context['body']}"
    ahead = re.findall(r'data-ahead="(\w+)"', context["body"])
    # With replies to hand, the page comes first and Python's download after it.
    live = {"data-live": "true"} if "stud8-widget" in context["body"] and not ahead else {}
    folder = context["pathto"](f"_static/{release}/", resource=True)
    boot = h.script(live, data_release=folder, data_edition="")[
        Markup((WEB / "boot.js").read_text("utf-8"))
    ]
    context["metatags"] = h.fragment[  # ahead of the theme's styles, which would hold it up
        boot,
        [h.link(rel="modulepreload", href=f"{folder}{script}.js") for script in _SCRIPTS],
        (hidden := _links_left_out(app, name)) and h.style[Markup(hidden)],
        Markup(context.get("metatags", "")),
        [h.link(rel=rel, href=context["pathto"](to, resource=True)) for rel, to in links.items()],
    ]
    for sheet in ("stud8.css", "book.css", "front.css", "figures.css", "icons.css", "fonts.css"):
        app.add_css_file(f"{release}/{sheet}", priority=900)


def _manifest(title: str, release: str) -> str:
    """What a phone needs to put the book on its home screen."""
    icon = {"src": f"_static/{release}/icon.png", "sizes": "512x512", "purpose": "any maskable"}
    names = {"name": title, "short_name": title.partition(":")[0]}
    colours = {"background_color": "#124232", "theme_color": "#124232"}
    return json.dumps(
        names | colours | {"start_url": ".", "display": "minimal-ui", "icons": [icon]}
    )


def _finish(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    site, release = Path(app.outdir), release_name()
    has_maths = cast(Any, app.env.get_domain("math")).has_equations()
    left_out = shutil.ignore_patterns(MARK, *([] if has_maths else [MATHJAX]))
    shutil.copytree(runtime(), site / "_static", ignore=left_out, dirs_exist_ok=True)
    write_wheel(site)
    for download in site.glob("_sources/**/*.ipynb"):
        download.write_bytes(for_class(download, WHEEL))
    if "index" not in app.env.found_docs:  # Jupyter Book's own doesn't spell out an accent
        refresh = f"0; url={quote(app.config.root_doc)}.html"
        (site / "index.html").write_text(
            str(h.meta(http_equiv="refresh", content=refresh)), "utf-8"
        )
    for name in _UNUSED:
        (site / name).write_text("", "utf-8")
    (site / ".nojekyll").touch()
    (site / "licences.txt").write_text(licences(), "utf-8")
    (site / "manifest.json").write_text(_manifest(app.config.html_title, release), "utf-8")
    pages = [f"{name}.html" for name in app.env.collect_relations()]
    articles = {page: article_of(site / page) for page in pages}
    (site / "whole-lesson.html").write_text(whole_lesson(app.config.html_title, articles), "utf-8")
    write_index(site, articles)
    write_service_worker(site)


def setup(app: Sphinx) -> dict[str, bool]:
    app.config.templates_path.append(str(Path(__file__).with_name("templates")))
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _find_images, priority=100)
    app.connect("env-get-outdated", _run_everything)
    app.connect("doctree-resolved", _dress)
    app.connect("html-page-context", _prepare_page, priority=900)
    app.connect("build-finished", _finish, priority=900)
    return {"parallel_read_safe": True}
