"""A view as plain text, for `text/plain` outputs and for readable test failures."""

import re
from html.parser import HTMLParser

_BLOCKS = {
    "p",
    "div",
    "li",
    "tr",
    "summary",
    "label",
    "caption",
    "section",
    "dt",
    "dd",
    "figcaption",
    "ul",
}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.muted = self.is_spare = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.is_spare = self.is_spare or tag == "template"
        self.muted = tag == "style" or (tag == "option" and "selected" not in values)
        if self.is_spare:
            return
        if tag == "input":
            self.pieces.append(f" [{values.get('value') or ''}] ")
        else:
            self.pieces.append(
                "\n" if tag in _BLOCKS else {"button": " [", "td": " | ", "th": " | "}.get(tag, "")
            )

    def handle_endtag(self, tag: str) -> None:
        self.muted, self.is_spare = False, self.is_spare and tag != "template"
        ending = "\n" if tag in _BLOCKS else {"button": "] ", "s": " (dead)"}.get(tag, "")
        self.pieces.append("" if self.is_spare else ending)

    def handle_data(self, data: str) -> None:
        self.pieces.append("" if self.muted else data.replace("\ufe0e", ""))


def plain_text(html: str) -> str:
    parser = _Text()
    parser.feed(html)
    parser.close()
    lines = (re.sub(r"\s+", " ", line).strip(" |") for line in "".join(parser.pieces).split("\n"))
    return "\n".join(filter(None, lines))
