"""The notebook host: a widget's Python runs in the kernel, through anywidget."""

import logging
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from stud8lib.hosts.session import Session, first_view
from stud8lib.views.style import styled, stylesheet
from stud8lib.views.text import plain_text
from stud8lib.widgets.base import Widget

WEB = Path(__file__).parent / "web"
SHARED_SCRIPTS = ("widget.js", "morph.js", "steady.js", "effects.js", "storage.js")
VIEW_TYPE = "application/vnd.jupyter.widget-view+json"


class LiveWidget(anywidget.AnyWidget):
    """A widget as an `ipywidgets.DOMWidget`."""

    _esm = (WEB / "notebook.js").read_text("utf-8")
    _css = stylesheet()
    modules = traitlets.Dict(
        {name: (WEB / name).read_text("utf-8") for name in SHARED_SCRIPTS}
    ).tag(sync=True)
    first = traitlets.Unicode().tag(sync=True)

    def __init__(self, widget: Widget) -> None:
        super().__init__(first=first_view(widget, with_state=False))
        self._session = Session(widget)
        self._pieces: list[bytes] = []
        self.on_msg(self._receive)

    def _receive(self, sender: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        """An event comes in pieces, because Jupyter drops a connection that sends over 10 MB."""
        self._pieces += map(bytes, buffers)
        if not content["last"]:
            return
        message, _, upload = b"".join(self._pieces).partition(b"\n")
        self._pieces = []
        try:
            self.send(
                {"id": content["id"], "reply": self._session.handle(message.decode(), upload)}
            )
        except Exception as error:
            logging.getLogger(__name__).exception("A widget failed")
            self.send({"id": content["id"], "fault": repr(error)})


def show_widget(widget: Widget) -> dict[str, object]:
    """The live view, with the first view beside it for nbval, print and the published book."""
    view = {"version_major": 2, "version_minor": 1, "model_id": LiveWidget(widget).model_id}
    html = first_view(widget)
    return {VIEW_TYPE: view, "text/html": styled(html), "text/plain": plain_text(html)}
