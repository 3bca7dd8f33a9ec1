"""A view as a notebook stores it: a page of a book, which needs no styles, scripts or kernel.

A fresh output has that page, and beside it the felt, which the stylesheet shows in its place. A
notebook is saved with just the page, and the web book publishes just the felt.
"""

import re
from typing import Any

import htpy as h
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from stud8lib.game.words import capital
from stud8lib.views.controls import FRAME, note
from stud8lib.views.style import stylesheet

FELT = re.compile(r"<div hidden data-stud8>([\s\S]*?)<style data-stud8>[^<]*</style></div>")
VIEW_TYPE = "application/vnd.jupyter.widget-view+json"

_CONTROLS = "button, input, select, textarea, progress, label"
_ONLY_ON_SCREEN = (
    ".d-print-none, [aria-hidden], template, i, .s8-legend:has(i), .s8-won, .s8-plot, .s8-entry,"
    " .s8-keypad"
)
_KEPT = {*("p", "div", "ul", "ol", "li", "b", "s", "a", "details", "summary", "dl", "dt", "dd")}
_KEPT |= {"table", "caption", "thead", "tbody", "tr", "th", "td"}
_LIFTED = {"s8-lifted", "s8-high", "s8-low"}


def _parsed(node: h.Node) -> BeautifulSoup:
    return BeautifulSoup(str(h.fragment[node]), "html.parser")


def _inside(tags: list[Tag], joint: str = " ") -> Markup:
    """What's in these tags, leaving out any that have no words."""
    return Markup(joint.join(tag.decode_contents().strip() for tag in tags if tag.text.strip()))


def _card(card: Tag) -> h.Node:
    """A card as text. It keeps its name for a screen reader, and is bold if it plays."""
    looks = set(card.get_attribute_list("class"))
    text = card.text.replace("??", "?")
    marked = h.b[text] if looks & _LIFTED else h.s[text] if "s8-crossed" in looks else text
    return h.span(role="img", aria_label=str(card["aria-label"]))[marked]


def _hand(seat: Tag) -> Markup:
    """A seat's cards as players write them, with the down cards in parentheses."""
    cards = seat.select(".s8-cards .s8-card")
    is_down = [bool({"s8-down", "s8-back"} & set(one.get_attribute_list("class"))) for one in cards]
    written = (
        f"({_card(one)})" if down else str(_card(one))
        for one, down in zip(cards, is_down, strict=True)
    )
    return Markup(" ".join(written).replace(") (", " "))


def _row(seat: Tag) -> list[Markup]:
    """A seat's name, its cards, and whatever is said of it."""
    name = seat.select_one(".s8-who > b, .s8-plate > b, .s8-name")
    called = name and (name.extract().text or name.get("value") or name.get("placeholder"))
    for stack in seat.select(".s8-stack"):
        stack.insert(0, "gets ")
    if (plate := seat.select_one(".s8-plate")) and plate.text.strip()[:1].isdigit():
        plate.insert(0, "stack ")
    about = seat.select(".s8-who > small, .s8-about, .s8-in-front, .s8-plate, .s8-share")
    about += seat.select(":scope > .s8-aside")
    return [Markup.escape(called or ""), _hand(seat), _inside(about, " · ")]


def _as_rows(felt: Tag) -> BeautifulSoup:
    """A felt or a table, with each hand on a line."""
    rows = [_row(seat) for seat in felt.select(".s8-seat, .s8-place")]
    used = [any(column) for column in zip(*rows, strict=True)]
    cells = (h.th(scope="row", align="left"), h.td(align="left"), h.td(align="left"))
    lines = [
        h.tr[[cell[text] for cell, text, is_used in zip(cells, row, used, strict=True) if is_used]]
        for row in rows
    ]
    asked = felt.find_previous_sibling(class_="s8-title")
    street = [one for one in felt.select(".s8-middle > small") if one.text not in str(asked)]
    piles = felt.select(":is(.s8-head, .s8-middle) .s8-pile, .s8-middle > span")
    below = felt.select(".s8-dealer small, .s8-foot, .s8-beneath")
    return _parsed(
        [
            h.p[h.b[_inside(street)], " · " if street and piles else "", _inside(piles, " · ")],
            h.table[h.tbody[lines]],
            h.div[Markup(capital(_inside(below).removeprefix("· ")))],
        ]
    )


def _without_controls(page: BeautifulSoup) -> None:
    """Take out all that's there to be pressed. A card or a name stays, even if it could be."""
    for tag in page.select(_ONLY_ON_SCREEN):
        tag.extract()
    for fold in page.select("details"):
        if fold.select_one(_CONTROLS):
            fold.extract()
    for field in page.select("label:has(input[type=text])"):
        if typed := field.select("input")[0].get("value"):
            field.replace_with(_parsed(f"{field.select('span')[0].text}: {typed} "))
    for key in page.select(".s8-cards button"):
        key.unwrap()
    for tag in page.select(f":is({_CONTROLS}):not(.s8-name)"):
        tag.extract()


def _without_styles(page: BeautifulSoup) -> None:
    """Keep only the tags that mean something with no stylesheet, and have something in them."""
    for card in page.select(".s8-card, .s8-inline"):
        card.replace_with(_parsed(_card(card)))
    for tag in reversed(page.find_all()):
        is_all_blocks = tag.name == "div" and not _has_words_of_its_own(tag)
        is_empty = not tag.text.strip() and tag.name not in ("th", "td")
        if is_empty or is_all_blocks or (tag.name not in _KEPT and tag.get("role") != "img"):
            tag.unwrap()
            continue
        if notebook := tag.get("data-notebook"):
            tag["href"] = notebook
        meaningful = ("href", "scope", "align", "start", "role", "aria-label")
        tag.attrs = {name: tag[name] for name in meaningful if name in tag.attrs}
        tag.name = "p" if tag.name == "div" and not tag.find(["p", "ul"]) else tag.name


def _has_words_of_its_own(tag: Tag) -> bool:
    is_inline = (
        part for part in tag.children if getattr(part, "name", None) in (None, "b", "span")
    )
    return any(part.text.strip() for part in is_inline)


def as_a_page(view: h.Node, **attributes: h.Attribute) -> str:
    page = _parsed(view)
    _without_controls(page)
    for label in page.select(
        ":is(.s8-pots, .s8-about, .s8-in-front) :is(.s8-tag, li > b)"
    ):  # with no colours, they need commas
        if any(later.text.strip() for later in label.next_siblings):
            label.insert_after(",")
    for felt in page.select(".s8-felt"):
        felt.replace_with(_as_rows(felt))
    _without_styles(page)
    return str(h.div(f"{FRAME}.s8-stored", **attributes)[Markup(page)])


def with_felt(page: str, felt: str) -> str:
    """A fresh output. It brings its own styles, since some notebooks give each output a frame."""
    styles = h.style(data_stud8=True)[Markup(" ".join(stylesheet().split()))]
    return page + str(h.div(hidden=True, data_stud8=True)[Markup(felt), styles])


def felt_of(output: str) -> str:
    """The felt in a fresh output. Any other output is left as it is."""
    return found[1] if (found := FELT.search(output)) else output


def output(*content: h.Node, **attributes: h.Attribute) -> str:
    """A view with nothing to press, as a cell shows it."""
    view = Markup(h.fragment[content])
    return with_felt(as_a_page(view, **attributes), str(h.div(FRAME, **attributes)[view]))


NEEDS_A_KERNEL = as_a_page(note("Run this notebook to try this one out."), data_live=True)


def keep_answers_only(notebook: dict[str, Any]) -> None:
    """Store each output as a page. With no kernel, a live widget would only show an error."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(VIEW_TYPE, None):
                output["metadata"] = {}
                data.setdefault("text/html", NEEDS_A_KERNEL)
            if "text/html" in data:
                data["text/html"] = FELT.sub("", "".join(data["text/html"]))
