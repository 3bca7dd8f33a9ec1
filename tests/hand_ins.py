"""A homework, and its hand-ins in the forms that reach a teacher."""

from email.message import EmailMessage
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from stud8lib.practice.hand_ins import HandIn
from stud8lib.practice.links import pot_link
from stud8lib.practice.papers import Paper
from stud8lib.practice.worksheet import plan_worksheet
from tests.marking.support import SIDE_POT, SPLIT


def homework(title, *deals, topics="", count=0):
    links = " ".join(pot_link(deal.showdown) for deal in deals)
    return Paper(title, plan_worksheet("3-1", topics, count, deals=links))


WEEK_1, WEEK_2 = homework("Week 1", SPLIT, SIDE_POT, SIDE_POT), homework("Week 2", SPLIT)

HALVES, THIRDS, NO_SIDE_POT = ["50", "50"], ["75", "125", "50"], ["125", "125", "0"]

ALL_RIGHT = [HALVES, THIRDS, THIRDS]


def rights(book):
    return {name: row[0] for name, row in book.scores.items()}


def zipped(files):
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, inside in files.items():
            archive.writestr(name, inside)
    return content.getvalue()


NOW, MINUTE = 1_760_000_000_000, 60_000


def work(name, right=3, at=NOW):
    """The first `right` of the three questions are right, and the rest are blank."""
    return HandIn(name, WEEK_1.link, (*ALL_RIGHT[:right], *[()] * (3 - right)), at)


def mail(words, encoding="quoted-printable", attached=None):
    message = EmailMessage()
    message["From"], message["Subject"] = "tom@example.org", "Homework"
    message.set_content(words, cte=encoding)
    if attached is not None:
        message.add_alternative(f"<p>{words}</p>", subtype="html", cte=encoding)
        for name, content in attached.items():
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()
