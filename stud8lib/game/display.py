"""The hook by which a value shows itself in a notebook."""


class Shown:
    """Mixed into each type that has a view in `stud8lib.views.values`."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        try:
            from stud8lib.views.values import value_html
        except ModuleNotFoundError:  # installed with --no-deps, so it prints as plain text
            return None
        return value_html(self)
