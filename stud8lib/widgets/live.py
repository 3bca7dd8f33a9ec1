"""What makes each widget's function give an ipywidget, wherever there can be one."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from stud8lib.widgets.base import Widget

P = ParamSpec("P")


def live(make: Callable[P, Widget]) -> Callable[P, Any]:
    @wraps(make)
    def made(*args: P.args, **kwargs: P.kwargs) -> Any:
        widget = make(*args, **kwargs)
        if sys.platform == "emscripten":  # a cell that is run in the page hands it to the page
            return widget
        from stud8lib.hosts.notebook import LiveWidget

        return LiveWidget(widget)

    return made
