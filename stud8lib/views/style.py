"""The one stylesheet, kept as a file for each job."""

_SHARED = ("base", "cards", "controls", "ledger", "table")


def stylesheet(*extra: str) -> str:
    """The rules that every view needs, then those named in `extra`."""
    from importlib.resources import files  # slow to import in Pyodide, and seldom needed there

    folder = files("stud8lib.views") / "styles"
    return "\n".join((folder / f"{name}.css").read_text("utf-8") for name in (*_SHARED, *extra))
