"""The Sphinx extension that makes the built book live."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

import htpy as h
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from stud8lib.game.errors import Stud8Error
from stud8lib.game.notation import cards
from stud8lib.hosts.notebook import WEB
from stud8lib.publish.bundle import PYODIDE_VERSION, engine_files, write_runtime
from stud8lib.publish.licences import licences
from stud8lib.publish.offline import write_service_worker
from stud8lib.views.cards import NOTATION, face, prose
from stud8lib.views.style import EMBEDDED

NO_NPM = (
    "npm was not found, so this site loads Pyodide from its public CDN and cannot work offline."
)


class Unindexed(nodes.General, nodes.Inline, nodes.Element):  # type: ignore[misc]
    """HTML that the search index does not see, so that no search result gives an answer away."""


def _write_unindexed(translator: HTML5Translator, node: Unindexed) -> None:
    translator.body.append(node["html"])
    raise nodes.SkipNode


@cache
def _release(source: Path) -> str:
    """The folder for this release's engine. A page can then only ever load its own."""
    inputs = [path for _, path in engine_files()]
    inputs += sorted([*WEB.iterdir(), *source.glob("book/*.ipynb"), *source.glob("_*.yml")])
    content = b"".join(path.read_bytes() for path in inputs) + PYODIDE_VERSION.encode()
    return f"stud8-{hashlib.sha256(content).hexdigest()[:12]}"


def _run_everything(app: Sphinx, env: Any, *_: object) -> list[str]:
    """Sphinx does not notice a changed library, and a stale answer must never be published."""
    return sorted(env.found_docs)


def _dress(app: Sphinx, doctree: nodes.document, name: str) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if "text_html" in raw["classes"]:
            raw.replace_self(Unindexed(html=EMBEDDED.sub("", raw.astext())))
    for cell in list(doctree.findall(nodes.container)):  # folded code goes under its output
        if "tag_hide-input" in cell["classes"]:
            cell.append(cell.pop(0))
    for image in list(doctree.findall(nodes.image)):  # a chart's alt text travels with its numbers
        numbers = image.next_node(Unindexed, siblings=True)
        if numbers is not None and (alt := re.search(r'data-alt="([^"]*)"', numbers["html"])):
            drawing = Path(app.srcdir, image["uri"]).read_text("utf-8")
            inline = f'<svg class="s8-chart" role="img" aria-label="{alt[1]}"'
            image.replace_self(Unindexed(html=drawing.replace("<svg", inline, 1)))
    for text in list(doctree.findall(nodes.Text)):
        is_code = isinstance(text.parent, nodes.FixedTextElement | nodes.literal | nodes.title)
        if NOTATION.search(text) and not is_code:
            pieces = [
                Unindexed(html=str(prose(piece))) if index % 2 else nodes.Text(piece)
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
    release = _release(Path(app.srcdir))
    context["favicon_url"] = context["pathto"](f"_static/{release}/icon.svg", resource=True)
    licences = context["pathto"]("licences.txt", resource=True)
    context["theme_extra_footer"] += f'<p><a href="{licences}">Licences of bundled software</a></p>'
    # This label would hide the fold's own words from a screen reader.
    context["body"] = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
    if name == app.config.root_doc:
        context["body"] = f"{_front(app.config.html_title)}{context['body']}"
    live = {"data-live": "true"} if "stud8-widget" in context["body"] else {}
    app.add_js_file(f"{release}/boot.js", priority=1, loading_method="async", **live)
    for sheet in ("stud8.css", "book.css", "fonts.css"):
        app.add_css_file(f"{release}/{sheet}", priority=900)


def _finish(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    site, release = Path(app.outdir), _release(Path(app.srcdir))
    try:
        if not write_runtime(site / "_static" / release):
            logging.getLogger(__name__).info(NO_NPM)
    except Stud8Error as error:
        raise ExtensionError(str(error)) from error
    # The theme always links this megabyte of icons. Its styles draw them from a small font.
    (site / "_static" / "scripts" / "fontawesome.js").write_text("", "utf-8")
    (site / ".nojekyll").touch()
    (site / "licences.txt").write_text(licences(), "utf-8")
    write_service_worker(site, release)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_node(Unindexed, html=(_write_unindexed, None))
    app.connect("env-get-outdated", _run_everything)
    app.connect("doctree-resolved", _dress)
    app.connect("html-page-context", _prepare_page, priority=900)
    app.connect("build-finished", _finish, priority=900)
    return {"parallel_read_safe": True}
