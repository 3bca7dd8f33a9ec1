"""The one stylesheet, kept as a file for each job."""

import pkgutil
from functools import cache

_SHARED = (
    "base",
    "cards",
    "chips",
    "controls",
    "keeping",
    "felt",
    "table",
    "deck",
    "settle",
    "chances",
    "answers",
    "stage",
    "results",
    "dealing",
    "print",
)


@cache
def stylesheet(*extra: str) -> str:
    """The rules that every view needs, then those named in `extra`."""
    sheets = (pkgutil.get_data(__name__, f"styles/{name}.css") for name in (*_SHARED, *extra))
    return "\n".join((sheet or b"").decode().replace("\r\n", "\n") for sheet in sheets)
