"""The hook by which a value shows itself in a notebook."""


class Shown:
    """Mixed into each type that has a view in `stud8lib.views.values`."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from stud8lib.views.values import value_html

        return value_html(self)
