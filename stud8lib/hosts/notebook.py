"""The notebook host: a widget's Python runs in the kernel, through anywidget."""

import logging
import zlib
from pathlib import Path
from typing import Any

import anywidget
import htpy as h
import traitlets

from stud8lib.game.errors import expect
from stud8lib.hosts.session import Session, first_view
from stud8lib.questions.base import Question
from stud8lib.questions.choice import MultipleChoice
from stud8lib.views.controls import lines, note, title
from stud8lib.views.stored import as_a_page, with_felt
from stud8lib.views.style import stylesheet
from stud8lib.views.text import plain_text
from stud8lib.widgets.base import Widget
from stud8lib.widgets.question_view import answer_fold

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


def _asked(question: Question, answer: h.Node) -> h.Node:
    choices = question.options if isinstance(question, MultipleChoice) else ()
    return [
        title(question.prompt),
        question.picture(),
        lines(map(question.worded, choices)),
        answer,
    ]


def stored_page(widget: Widget) -> str:
    """What a notebook stores of a widget: its questions, or else its story, or else its view."""
    questions, folded = widget.on_a_page, widget.folded()
    page: h.Node
    if widget.live_only:
        page = note(f"{widget.live_only} Run the notebook to use it.")
    elif len(questions) == 1:
        page = _asked(questions[0], folded)
    elif questions:
        page = [_asked(one, answer_fold(one)) for one in questions]
    else:
        page = widget.story() or widget.view()
    return as_a_page(page, data_live=True, data_asks=widget.is_finished is not None)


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
        """The live view, a page to store, and the first view for the published book."""
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        page = stored_page(self.state)
        html = with_felt(page, first_view(self.state))
        return data | {"text/html": html, "text/plain": plain_text(page)}, metadata
