"""What every chart is: a figure that is drawn in rows, and that follows the page's theme."""

import re
from collections.abc import Sequence
from io import BytesIO, StringIO
from typing import Any

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from stud8lib.game.errors import expect
from stud8lib.views.controls import fold, grid
from stud8lib.views.stored import output

INK, SOFT, PAPER = "#1f2622", "#56605a", "#fffefb"
COLOURS = {"high": "#e8a33d", "low": "#5c9fe3", "uncontested": "#a39e8b", "won": "#3f9673"}
NEUTRAL = COLOURS["uncontested"]
WIDTH = 4.4  # inches: at this width, 11-point text can still be read on a phone
ROW = 0.25  # inches, for a line of text
_HEAD = 2.3  # rows, for the title and the line beneath it
_THEMED = {INK: "--s8-ink", SOFT: "--s8-soft", PAPER: "--s8-paper"}


class Chart(Figure):
    """Its axes are one unit wide and `height` rows high, counting down from beneath the title.

    nbval skips pictures, so it shows its numbers too. Given `ax`, it draws there instead, in type
    small enough to fit, and shows nothing itself.
    """

    def __init__(
        self,
        title: str,
        subject: str,
        alt: str,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        height: float,
        ax: Axes | None,
    ) -> None:
        expect(ax, Axes | None, "a set of matplotlib axes")
        super().__init__(figsize=(WIDTH, ROW * (height + _HEAD)), facecolor=PAPER)
        self.alt, self.heads, self.rows = f"{title}. {subject}. {alt}", heads, rows
        self.plot = ax or self.add_axes((0, 0, 1, 1))
        self.plot.set(xlim=(-0.01, 1.01), ylim=(height, -_HEAD))
        self.plot.set_axis_off()
        room, needed = self.plot.bbox, self.bbox
        scale = min(room.width / needed.width, room.height / needed.height)
        self.type_scale = min(1, scale * self.dpi / self.plot.figure.dpi)
        self.label(0, -1.75, title, fontsize=13, fontweight="bold")
        self.label(0, -0.8, subject, color=SOFT, fontsize=10)

    def label(self, x: float, y: float, text: str, **style: Any) -> None:
        plain: dict[str, Any] = {
            "color": INK,
            "fontsize": 11,
            "parse_math": False,
            "va": "center_baseline",
        }
        style = plain | style
        self.plot.text(x, y, text, **style | {"fontsize": style["fontsize"] * self.type_scale})

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.plot.add_patch(Rectangle((x, y), width, height, facecolor=colour))

    def svg(self) -> str:
        """Its text stays text, so that in the book it takes the book's type and colours."""
        drawing = StringIO()
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": self.alt}):
            self.savefig(
                drawing, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
            )
        svg = drawing.getvalue()
        svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        svg = re.sub(r'(<g) id="[^"]*"', r"\1", svg)  # two charts on a page would share them
        svg = re.sub(
            r"font-family: 'DejaVu Sans'[^;]*", "font-family: var(--s8-sans, sans-serif)", svg
        )
        for colour, name in _THEMED.items():
            svg = svg.replace(f"fill: {colour}", f"fill: var({name}, {colour})")
        return svg

    def numbers(self) -> str:
        return output(fold("The chart's numbers", grid(self.heads, self.rows)), data_alt=self.alt)

    def _ipython_display_(self) -> None:
        if not self.axes:
            return
        self._display_the_picture()
        text = "\n".join(" | ".join(row) for row in [self.heads, *self.rows])
        display({"text/html": self.numbers(), "text/plain": text}, raw=True)

    def _display_the_picture(self) -> None:
        """The bitmap is for a notebook that is not trusted, and so may not show SVG."""
        bitmap = BytesIO()
        self.savefig(bitmap, format="png", dpi=200, metadata={"Software": None})
        picture = {
            "image/svg+xml": self.svg(),
            "image/png": bitmap.getvalue(),
            "text/plain": self.alt,
        }
        display(picture, metadata={"image/png": {"alt": self.alt, "width": 480}}, raw=True)
