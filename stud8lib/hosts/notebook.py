"""The notebook host: a widget's Python runs in the kernel, through anywidget."""

import logging
import zlib
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from stud8lib.game.errors import expect
from stud8lib.hosts.session import Session, first_view
from stud8lib.views.style import styled, stylesheet
from stud8lib.views.text import plain_text
from stud8lib.widgets.base import Widget

WEB = Path(__file__).parent / "web"
SHARED_SCRIPTS = (
    "widget.js",
    "echo.js",
    "morph.js",
    "steady.js",
    "effects.js",
    "storage.js",
    "merging.js",
    "projector.js",
)


class LiveWidget(anywidget.AnyWidget):
    """A widget as an ipywidget. `value` can be read, set and observed; `state` has all the rest."""

    _esm = (WEB / "notebook.js").read_text("utf-8")
    _css = stylesheet()
    modules = traitlets.Dict(
        {name: (WEB / name).read_text("utf-8") for name in SHARED_SCRIPTS}
    ).tag(sync=True)
    first = traitlets.Unicode().tag(sync=True)
    value = traitlets.Any()

    def __init__(self, widget: Widget) -> None:
        expect(widget, Widget, "a widget of your own: those of stud8lib.widgets are live already")
        super().__init__(first=first_view(widget, with_state=False))
        self._session = Session(widget)
        self._pieces: list[bytes] = []
        self._publish()
        self.on_msg(self._receive)

    @property
    def state(self) -> Widget:
        return self._session.desk.widget

    def _publish(self) -> None:
        self._published = self.state.value
        self.value = self._published

    @traitlets.validate("value")
    def _take(self, proposal: dict[str, Any]) -> Any:
        if proposal["value"] != self._published:  # so it comes from Python, not the reader
            self.send({"reply": self._session.show(self.state.with_value(proposal["value"]))})
            self._published = self.state.value
        return self._published

    def _receive(self, sender: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        """Gather an event's pieces, and answer it. Jupyter can't take over 10 MB at once."""
        self._pieces += map(bytes, buffers)
        if not content["last"]:
            return
        message, _, upload = b"".join(self._pieces).partition(b"\n")
        self._pieces = []
        try:
            reply = self._session.handle(message.decode(), upload)
            self.send({"id": content["id"], "reply": reply})
        except Exception as error:
            logging.getLogger(__name__).exception("A widget failed")
            self.send({"id": content["id"], "fault": repr(error)})
        self._publish()

    def __repr__(self) -> str:
        """A checksum of the words on show, for nbval to compare when we're inside a `VBox`."""
        words = plain_text(self.state.html()).encode(errors="replace")
        return f"<{type(self.state).__name__} {zlib.crc32(words):08x}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live view, with a still one beside it for nbval, print and the published book."""
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        html = first_view(self.state)
        return data | {"text/html": styled(html), "text/plain": plain_text(html)}, metadata
