"""Writing a page: its cards, charts and buttons, and the scripts that make its widgets live."""

import json
import re
from pathlib import Path
from typing import Any

import htpy as h
from docutils import nodes
from markupsafe import Markup
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from stud8lib.coach.rulings import MISTAKES
from stud8lib.game.course import course_record, course_terms
from stud8lib.game.notation import cards
from stud8lib.publish.bundle import WEB, release_name
from stud8lib.publish.reading import raw_html
from stud8lib.views.cards import NOTATION, face, prose
from stud8lib.views.stored import felt_of

_SCRIPTS = (
    *("page", "engine", "keeping", "progress", "storage", "widget"),
    *("effects", "morph", "steady", "merging", "safekeeping", "projector", "echo", "notice"),
    *("onward", "cells", "home"),
)
# Thebe's scripts are added even when it's off, and then throw. No page can use a kernel's state.
# Sphinx's highlighter would wipe the mark by which a page knows its own link.
_UNWANTED = ("thebe", "widget-state", "sphinx_highlight")


class UnlinkMissingPages(SphinxPostTransform):
    """A link to a page that the teacher has left out becomes plain words."""

    default_priority = 5  # before MyST looks for its target

    def run(self, **_: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            if link["reftype"] != "myst":
                continue
            target = link["reftarget"].partition("#")[0]
            is_left_out = link["refdomain"] == "doc" and target not in self.env.found_docs
            if is_left_out or (not link["refdomain"] and target.endswith((".ipynb", ".md"))):
                link.replace_self(link.children[0].children or nodes.Text(target))


def _unframe_outputs(doctree: nodes.document) -> None:
    """Take the theme's classes off our outputs, or the dark theme puts them on white."""
    for raw in list(doctree.findall(nodes.raw)):
        if "text_html" in raw["classes"] and 'class="s8' in raw.astext():
            raw.parent.replace(raw, raw_html(felt_of(raw.astext())))


def _put_folded_code_last(doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if "tag_hide-input" in cell["classes"] and cell.children:
            cell.append(cell.pop(0))


def _fold_sections(doctree: nodes.document) -> None:
    """Fold away the whole of any section that has a cell tagged `fold-section`."""
    cells = doctree.findall(nodes.container)
    for section in {cell.parent for cell in cells if "tag_fold-section" in cell["classes"]}:
        opening = f'<details class="s8-section">{h.summary[section[0].astext()]}'
        place = section.parent.index(section)
        section.parent[place : place + 1] = [raw_html(opening), section, raw_html("</details>")]


def _inline_charts(doctree: nodes.document, source: Path) -> None:
    """Put each chart's SVG into the page, so that it takes the theme, with alt text."""
    for image in list(doctree.findall(nodes.image)):
        numbers = image.next_node(nodes.raw, siblings=True)
        if numbers is not None and (alt := re.search(r'data-alt="([^"]*)"', numbers.astext())):
            drawing = (source / image["uri"]).read_text("utf-8")
            inline = f'<svg class="s8-chart" role="img" aria-label="{alt[1]}"'
            image.replace_self(raw_html(drawing.replace("<svg", inline, 1)))


def _mark_bold_openings(doctree: nodes.document) -> None:
    """Make a bold link on its own line a button, and give bold terms an anchor for search."""
    for entry in doctree.findall(nodes.paragraph):
        term = next((part for part in entry.children if part.astext()), None)
        if isinstance(term, nodes.strong):
            link = term.next_node(nodes.reference)
            if link is not None and link.astext() == entry.astext():
                entry["classes"].append("s8-next")
            if isinstance(entry.parent, nodes.section):
                entry["ids"].append(nodes.make_id(f"term {term.astext()}"))


def _draw_cards_in_prose(doctree: nodes.document) -> None:
    for text in list(doctree.findall(nodes.Text)):
        is_code = isinstance(text.parent, nodes.FixedTextElement | nodes.literal | nodes.title)
        if not is_code and NOTATION.search(text):
            pieces = [
                raw_html(str(prose(piece))) if index % 2 else nodes.Text(piece)
                for index, piece in enumerate(NOTATION.split(str(text)))
            ]
            text.parent.replace(text, pieces)


def dress(app: Sphinx, doctree: nodes.document, name: str) -> None:
    _unframe_outputs(doctree)
    _put_folded_code_last(doctree)
    _fold_sections(doctree)
    _inline_charts(doctree, Path(app.srcdir))
    _mark_bold_openings(doctree)
    _draw_cards_in_prose(doctree)


def _links_left_out(app: Sphinx, name: str) -> str:
    """Styles that hide a verdict's link to any chapter that this course doesn't have."""
    beside = {
        Path(page).name for page in app.env.found_docs if Path(page).parent == Path(name).parent
    }
    missing = sorted({rule.section.chapter for rule in MISTAKES.values()} - beside)
    return "".join(f'.s8 a[href^="{chapter}.html"] {{ display: none; }}' for chapter in missing)


def _front(title: str) -> str:
    """The front of the book: its title, with whatever comes before a colon set above it."""
    above, _, main = title.rpartition(":")
    wheel = [face(card) for card in cards("5c 4d 3s 2h As")]
    return str(
        h.div(".s8-front.s8")[
            h.p[h.small[above], " ", main], h.div(".s8-fan", aria_hidden="true")[wheel]
        ]
    )


def _drop_unwanted_files(app: Sphinx, context: dict[str, Any]) -> None:
    launch = app.config.html_theme_options.get("launch_buttons") or {}
    unwanted = re.compile("|".join(name for name in _UNWANTED if not launch.get(name)), re.I)
    for files in (context.get("script_files", []), context.get("css_files", [])):
        files[:] = [one for one in files if not unwanted.search(f"{one.filename}{one.attributes}")]


def prepare_page(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
    _drop_unwanted_files(app, context)
    release = release_name()
    if not app.config.html_favicon:
        context["favicon_url"] = context["pathto"](f"_static/{release}/icon.svg", resource=True)
    links = {"manifest": "manifest.json", "apple-touch-icon": f"_static/{release}/icon.png"}
    # This label would hide the fold's own words from a screen reader.
    context["body"] = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
    if "s8-run-it" in context["body"] and (course := course_record(course_terms(Path(app.srcdir)))):
        context["body"] = f"{context['body']}{h.template(data_course=course)}"
    if old_pages := app.config.stud8_moved.get(Path(name).name):
        context["body"] = f"{context['body']}{h.template(data_moved_from=json.dumps(old_pages))}"
    if "s8-next" in context["body"]:  # the page has a way on of its own
        context["theme_show_prev_next"] = False
    if name == app.config.root_doc:
        context["body"] = f"{_front(app.config.html_title)}{context['body']}"
    if app.config.html_theme != "sphinx_book_theme":  # our scripts and search look for this tag
        context["body"] = f"<article>{context['body']}</article>"
    ahead = re.findall(r'data-ahead="(\w+)"', context["body"])
    # With replies to hand, the page comes first and Python's download after it.
    live = {"data-live": "true"} if "stud8-widget" in context["body"] and not ahead else {}
    folder = context["pathto"](f"_static/{release}/", resource=True)
    is_wide = bool(re.search(r" data-(asks|tool)\b", context["body"]))
    boot = h.script(live, data_release=folder, data_edition="", data_wide=is_wide)[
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
