"""The one stylesheet, kept as a file for each job."""

import pkgutil
import re
from functools import cache

import htpy as h
from markupsafe import Markup

from stud8lib.views.controls import FRAME

_SHARED = (
    "base",
    "cards",
    "chips",
    "controls",
    "keeping",
    "felt",
    "table",
    "deck",
    "chances",
    "answers",
    "stage",
    "results",
    "dealing",
    "print",
)

# Styles are no part of an answer: stored outputs, the published book and nbval all leave this out.
EMBEDDED = re.compile(r"<style data-stud8>[^<]*</style>")
# Nor is a widget's state, which only a published page needs, and which names our modules.
NOT_STORED = re.compile(
    rf'{EMBEDDED.pattern}|(?<=s8 mathjax_ignore stud8-widget") data-state="[^"]*"'
)


@cache
def stylesheet(*extra: str) -> str:
    """The rules that every view needs, then those named in `extra`."""
    sheets = (pkgutil.get_data(__name__, f"styles/{name}.css") for name in (*_SHARED, *extra))
    return "\n".join((sheet or b"").decode().replace("\r\n", "\n") for sheet in sheets)


def styled(html: str) -> str:
    """An output with the styles beside it, since some notebooks give each its own frame."""
    return f"{html}{h.style(data_stud8=True)[Markup(' '.join(stylesheet().split()))]}"


def output(*content: h.Node, **attributes: h.Attribute) -> str:
    """A view as a notebook's cell shows it."""
    return styled(str(h.div(FRAME, **attributes)[content]))
