"""Buttons, fields and messages. The script sends a button's `data-do` and `value` as an event."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, wraps
from typing import ParamSpec, cast

import htpy as h
from markupsafe import Markup

from stud8lib.coach.mistakes.base import Section
from stud8lib.views.cards import prose

# The root of every output. The second class stops a notebook from reading `$x$` as mathematics.
FRAME = ".s8.mathjax_ignore"
P = ParamSpec("P")


def as_html(draw: Callable[P, h.Element]) -> Callable[P, Markup]:
    """Turn a part of a view into HTML as soon as it's drawn.

    htpy hands each piece of text up through every element around it, so a deep tree is slow.
    """

    @wraps(draw)
    def drawn(*args: P.args, **kwargs: P.kwargs) -> Markup:
        return Markup(draw(*args, **kwargs))

    return drawn


def reused(draw: Callable[P, h.Element]) -> Callable[P, Markup]:
    """Keep the HTML of a control, since most are just the same from one tap to the next."""
    return cast(Callable[P, Markup], lru_cache(maxsize=512, typed=True)(as_html(draw)))


@reused
def _button(label: str, look: str | None, **attributes: h.Attribute) -> h.Element:
    return h.button({"class": look}, type="button", **attributes)[label]


def button(
    label: h.Node,
    action: str,
    value: str | int | None = None,
    *,
    primary: bool = False,
    pressed: bool | None = None,
    enabled: bool = True,
    look: str = "",
    **attributes: h.Attribute,
) -> Markup:
    """A button that sends `action`. When it's not `enabled` it can still hold the focus."""
    return _button(
        label if isinstance(label, str) else Markup(h.fragment[label]),
        "s8-primary" if primary else look or None,
        data_do=action,
        value=value,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        aria_disabled=None if enabled else "true",
        **attributes,
    )


def copy_button(label: str, text: str, primary: bool = False, enabled: bool = True) -> h.Element:
    looks = {
        "class": "s8-primary" if primary else None,
        "aria-disabled": None if enabled else "true",
    }
    return h.button(looks, type="button", data_copy=text)[label]


@as_html
def bar(*items: h.Node) -> h.Element:
    return h.div(".s8-bar")[items]


def problem(message: str) -> h.Node:
    return message and h.span(".s8-problem", data_say=True, data_show=True)[prose(message)]


def invalid(is_so: object) -> str | None:
    """The `aria_invalid` of a field whose message is shown elsewhere."""
    return "true" if is_so else None


@reused
def text_field(
    label: str,
    name: str,
    value: str,
    error: str = "",
    **attributes: h.Attribute,
) -> h.Element:
    return h.label(".s8-field", data_key=name)[
        h.span[label],
        h.input(
            type="text",
            name=name,
            value=value,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            **{"aria_invalid": invalid(error), **attributes},
        ),
        problem(error),
    ]


def text_area(label: str, name: str, value: str, error: str = "") -> h.Element:
    """A box for several lines. It starts with a line end, since browsers drop the first."""
    area = h.textarea(
        name=name, rows=4, spellcheck="false", autocomplete="off", aria_invalid=invalid(error)
    )
    return h.label(".s8-field.s8-wide")[h.span[label], area["\n", value], problem(error)]


@reused
def _select(label: str, name: str, value: str, *choices: tuple[str, str]) -> h.Element:
    options = [h.option(value=key, selected=key == value)[text] for key, text in choices]
    return h.label(".s8-field", data_key=name)[
        h.span[label], h.select(name=name, autocomplete="off")[options]
    ]


def select(label: str, name: str, value: str, choices: Mapping[str, str]) -> Markup:
    """A list to choose from. `autocomplete` is off, or Back would bring up a stale choice."""
    return _select(label, name, value, *choices.items())


def file_field(label: str, action: str, limit: int, multiple: bool = False) -> h.Element:
    """A field whose files go to `action`. The script refuses any that's over the limit."""
    return h.label(".s8-field.s8-wide")[
        h.span[label], h.input(type="file", data_do=action, data_limit=limit, multiple=multiple)
    ]


@as_html
def fold(summary: str, *body: h.Node, key: str | None = None) -> h.Element:
    """Something to unfold, even with no script. It closes again when its `key` changes."""
    return h.details(".s8-fold", data_key=key or summary)[h.summary[summary], h.div[body]]


def fading(is_stale: bool, *content: h.Node) -> h.Element:
    """Dim a result that's out of date, and leave it where it is so that nothing jumps."""
    return h.div(class_=["s8-result", {"s8-stale": is_stale}], inert=is_stale)[content]


def news(message: str) -> h.Node:
    """A confirmation, which the script brings into view."""
    return message and h.p(".s8-news", data_say=True, data_show=True)[prose(message)]


def title(text: h.Node, **attributes: h.Attribute) -> h.Element:
    return h.p(".s8-title", **attributes)[h.b[text]]


def note(text: str, **attributes: h.Attribute) -> h.Element:
    return h.p(".s8-note", **attributes)[prose(text)]


@as_html
def lines(sentences: Iterable[str]) -> h.Element:
    return h.ul(".s8-lines")[[h.li[prose(sentence)] for sentence in sentences]]


@as_html
def grid(
    heads: Sequence[h.Node],
    rows: Iterable[Sequence[h.Node]],
    caption: str = "",
    words: bool = False,
) -> h.Element:
    """A table whose first column names the rows. The others hold numbers unless `words`."""
    rows = list(rows)
    width = (
        0
        if words
        else max((sum(len(str(cell)) + 1 for cell in row[1:]) for row in rows), default=0)
    )
    fit = f"--length:{width}" if width else None  # figures shrink to fit, and are never cut off
    return h.table(class_=["s8-grid", {"s8-words": words}], style=fit)[
        caption and h.caption[caption],
        h.thead[h.tr[[h.th(scope="col")[head] for head in heads]]],
        h.tbody[[h.tr[h.th(scope="row")[r[0]], [h.td[cell] for cell in r[1:]]] for r in rows]],
    ]


def progress(label: str, done: int, total: int) -> h.Element:
    return h.label(".s8-field.s8-wide")[h.span[label], h.progress(value=done, max=total)]


def anchor(section: Section) -> str:
    return f"{section.chapter}.html#{re.sub(r'[^a-z]+', '-', section.heading.lower())}"


def link_to(section: Section, words: str = "") -> h.Element:
    notebook = f"{section.chapter}.ipynb#{section.heading.replace(' ', '-')}"
    return h.a(href=anchor(section), data_notebook=notebook)[words or f"Read “{section.heading}”"]


def box(look: str, headline: str, sentence: str = "", *more: h.Node) -> h.Element:
    return h.div(class_=["s8-verdict", look and f"s8-{look}"], data_key=look)[
        h.div(data_say=True, data_show=True)[
            h.p(".s8-headline")[h.b[headline]], sentence and h.p[prose(sentence)]
        ],
        more,
    ]


def stage(
    felt: h.Node, said: h.Node, buttons: h.Node, heading: h.Node = None, **attributes: h.Attribute
) -> h.Element:
    """A felt with its words and buttons: under it on a phone, and beside it on a wide screen."""
    return h.div(".s8-question", **attributes)[
        heading, h.div(".s8-scene")[felt], h.div(".s8-message")[said], h.div(".s8-dock")[buttons]
    ]


def main_bar(*buttons: h.Node) -> h.Element:
    return h.div(".s8-bar.s8-main")[buttons]


def onward_button(label: str = "Continue", primary: bool = True) -> h.Element:
    """A button that takes the reader to whatever comes after this widget."""
    look = "s8-primary" if primary else None
    return h.button(class_=look, type="button", data_onward=True, data_focus=True)[label]


def passing_bar() -> h.Element:
    """The way on from a widget that's there to explore, and asks nothing."""
    return h.div(".s8-bar.s8-main.s8-passing")[onward_button()]


def page_link(label: str, page: str, primary: bool = True) -> h.Element:
    """A button that leads to another page of the book."""
    look = {"s8-link": True, "s8-primary": primary}
    return h.a(class_=look, href=f"{page}.html", data_notebook=f"{page}.ipynb")[label]
