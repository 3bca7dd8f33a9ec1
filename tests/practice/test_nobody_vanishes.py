"""Every hand-in that goes into a report comes out as a mark, or in a remark that names its file."""

import csv
import json
import textwrap
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from click.testing import CliRunner

import stud8lib as s8
from stud8lib.cli import main
from stud8lib.hosts.desk import name_of
from stud8lib.practice.gradebook import make_gradebook
from stud8lib.views.interaction import Event
from tests.hand_ins import MINUTE, NOW, WEEK_1, mail, rights, work, zipped
from tests.support import load
from tests.widgets.support import Tab, do, text, widgets


def locked(archive):
    """The zip of one file, with the flag set that says it needs a password."""
    flags = archive.rindex(b"PK\1\2") + 8
    return archive[:flags] + bytes([archive[flags] | 1]) + archive[flags + 1 :]


def nested(content, depth):
    return nested(zipped({"in.zip": content}), depth - 1) if depth else content


def wrapped(code, width, joint):
    return joint.join(textwrap.wrap(code, width))


TOM, UMA = work("Tom"), work("Uma", 1)
BOTH = f"{TOM.code}\n{UMA.code}"
MAILBOX = b"From tom@example.org Thu Oct  9 08:53:20 2025\n"


@pytest.mark.parametrize(
    "content",
    [
        f"Tom,loved it <3,{TOM.code}\nUma,is 8 > 7?,{UMA.code}".encode(),
        f"a<b {TOM.code} and <{UMA.code}>".encode(),
        f"<3\n> {wrapped(TOM.code, 9, chr(10) + '> ')}\n{UMA.code}".encode(),
        f"<p>{wrapped(TOM.code, 60, '<wbr>&nbsp;')}</p><input value='{UMA.code}'>".encode(),
        f"S{TOM.code[1:]} {UMA.code.partition(':')[2]}".encode(),
        f"{TOM.code}\n{json.dumps(UMA.record, indent=2)}".encode(),
        f"{TOM.text}\n{UMA.text}".encode(),
        '{},"{}"'.format(TOM.code, UMA.text.replace('"', '""')).encode(),
        BOTH.encode("utf-16"),
        f"&#{'9' * 5000}; {BOTH}".encode(),
        mail(BOTH),
        mail(BOTH, "base64", {}),
        mail(TOM.code, attached={"mine.zip": zipped({"a": UMA.text})}),
        f"Subject: {TOM.code}\nContent-Type: text/plain\n\n{UMA.code}".encode(),
        b"".join(MAILBOX + mail(one.code, "base64") for one in (TOM, UMA)),
        zipped({". Tom_102/a.json": TOM.text, ".json": UMA.text, ".DS_Store": "x"}),
        nested(BOTH.encode(), 5),
    ],
    ids=lambda _: "",
)
def test_two_hand_ins_are_two_marks_however_they_were_sent(content):
    book = make_gradebook([("sent", content)])
    assert rights(book) == {"Tom": 3, "Uma": 1} and not book.remarks


@pytest.mark.parametrize(
    "mangled",
    [
        UMA.code[15:],
        UMA.code[-40:],
        UMA.code.upper(),
        UMA.code.partition(":")[2].lower(),
        json.dumps(UMA.record, sort_keys=True),
        '"{}"'.format(json.dumps(UMA.record, sort_keys=True).replace('"', '""')),
        UMA.text[30:],
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("wrap", [str.encode, mail])
def test_a_hand_in_that_cannot_be_read_is_named_even_beside_one_that_can(mangled, wrap):
    book = make_gradebook([("form.csv", wrap(f"Name,Code\nUma,{mangled}\nTom,{TOM.code}\n"))])
    assert rights(book) == {"Tom": 3} and len(book.remarks) == 1 and "form.csv" in book.remarks[0]


def test_a_forms_own_words_and_the_homeworks_link_are_no_sign_of_a_hand_in():
    form = f'"Your stud8-hand-in","answers",Link\n{TOM.code},none,exam.html{WEEK_1.link}\n'
    assert not make_gradebook([("form.csv", form.encode())]).remarks


def test_an_email_that_is_nested_too_deeply_stops_nobody_elses_mark():
    deep = b"Content-Type: message/rfc822\n\n" * 1500 + UMA.code.encode()
    book = make_gradebook([("deep.eml", deep), ("tom", TOM.code.encode())])
    assert rights(book) == {"Tom": 3} and "deep.eml" in book.remarks[0]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("0012345", "3/4", "June 2", "1e5", "TRUE", "12:30")),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("June", "Ann 2", "Mae", "O'Neil-Lee")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet_whatever_separates_its_cells(name, cell):
    book = make_gradebook([("a", work(name).code.encode())])
    for table in (book.scores_csv(), book.answers_csv()):
        (row,) = table.splitlines()[1:]
        assert next(csv.reader([row]))[0] == cell and len(*csv.reader([row], delimiter=";")) == 1


def test_300_pasted_hand_ins_in_a_classs_zip_in_a_terms_zip():
    pasted = "\n".join(work(f"Student {n}").code for n in range(300))
    archive = BytesIO()
    with ZipFile(archive, "w") as stored:  # as it's not squeezed, it's over 100 KB too
        stored.writestr("responses.csv", pasted)
    book = make_gradebook([("term.zip", zipped({"class.zip": archive.getvalue()}))])
    assert len(pasted) > 100_000 and len(book.scores) == 300 and not book.remarks


def in_bzip2():
    with ZipFile(content := BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a", UMA.text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (locked(zipped({"a": UMA.text})), "password"),
        (in_bzip2(), "unusual way"),
        (zipped({"a": UMA.text})[:-30], "damaged zip"),
        (zipped({}), "empty zip"),
        (zipped({"[Content_Types].xml": "", "sheet.xml": UMA.code}), "Save it as text"),
        (nested(UMA.text, 6), "inside 5 other files"),
        (mail("I forgot to attach it"), "no hand-in"),
        (UMA.text.ljust(100_001).encode(), "100 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_remark_gives_the_true_cause_in_the_page_too(content, cause):
    files = {"tom": TOM.text.encode(), "odd": content}
    (said,) = make_gradebook(files.items()).remarks
    assert said.startswith("“odd") and cause in said
    assert widgets.report().with_value(files).value.remarks == [said]


def test_the_page_judges_a_date_by_when_the_hand_ins_were_added():
    pasted = f"{work('Sam', 1, NOW).code} {work('Sam', 3, NOW + 9000 * MINUTE).code}"
    early, late = (
        do(widgets.report(), "paste", now=now, pasted=pasted) for now in (NOW, NOW + 9000 * MINUTE)
    )
    assert list(rights(early.value).values()) == [1, 3] and "in the future" in text(early)
    assert "3 (earlier: 1)" in text(late)


def test_a_stored_report_keeps_its_reasons_and_the_day_that_it_was_made():
    stored = load("format-7-report")
    book = Tab(widgets.report(), json.dumps(stored["record"])).widget.value
    assert name_of(widgets.report()) == stored["name"]
    assert rights(book) == {"Sam": 1, "Sam (ahead.json)": 3}
    assert "Uma/a.json” is left out. It's locked with a password" in book.remarks[0]


def test_the_limit_on_files_counts_those_added_before():
    full = widgets.report().update(Event("files", sizes=[("empty", 0)] * 10_000))
    with pytest.raises(s8.IllegalInput, match="can take 10,000 files"):
        full.on_files(Event("files", sizes=[("one more", 0)]))


def run(folder, out):
    ran = CliRunner().invoke(main, ["report", str(folder), "--out", str(out)])
    assert ran.exit_code == 0, ran.output
    return ran.output


def test_the_command_reads_every_folder_but_not_its_own_report(tmp_path):
    places = {"class/. Tom/a": TOM, "elsewhere/a": UMA, "class/out/a": work("Vic")}
    for name, one in (places | {"class/.git/a": work("Wes")}).items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(one.text)
    (tmp_path / "class/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "class/loop").symlink_to(tmp_path / "class")
    first, again = (run(tmp_path / "class", tmp_path / "class/out") for _ in range(2))
    remark, wrote = first.splitlines()
    assert again == first and ".git” is left out" in remark and "for 3 students" in wrote


class Postbag:
    """A class's files, packed at random. It knows the mark that each hand-in should get."""

    NAMES = ("Sam Lee", "sam lee", "Dara O'Neill", "Dara O\u2019Neill", "Álvaro", "<3", "a > b")
    CHAT = ("loved it <3", "is 8 > 7?", "a<b", "Tom & Zoë", '"hi"', "<p>", "{", "", "x=")

    def __init__(self, seed):
        self.luck, self.count, self.marks, self.lost = Random(seed), 0, [], []

    def name(self):
        self.count += 1
        return f"{self.luck.choice(['', '.', '. ', '_', 'é '])}f{self.count}x"

    def hand_in(self):
        name, right = self.luck.choice(self.NAMES), self.luck.randrange(4)
        at = self.luck.choice([NOW, NOW, 2 * NOW]) + len(self.marks) * MINUTE
        self.marks.append(right)
        return work(name, right, at)

    def pasted(self, name):
        luck, lines = self.luck, []
        for _ in range(luck.randint(1, 5)):
            if luck.random() < 0.15:
                self.lost.append(name)
                code = work(f"Cut {len(self.lost)}").code[: -luck.randint(1, 200)]
            else:
                code = self.hand_in().code
            joint = luck.choice(["\n", "\r\n", "\n> ", "<br>", "\u00a0"])
            lines += [luck.choice(self.CHAT), wrapped(code, luck.choice([8, 70, 999]), joint)]
        return ",\n".join(lines)

    def files(self, depth):
        """Each file's path and its bytes."""
        luck, files = self.luck, {}
        for _ in range(luck.randint(1, 4)):
            name = self.name()
            match luck.randrange(7 if depth else 4):
                case 0:
                    files[name] = self.hand_in().text.encode(luck.choice(["utf-8", "utf-16"]))
                case 1:
                    files[name] = self.pasted(name).encode(luck.choice(["utf-8-sig", "utf-16"]))
                case 2:
                    files[name] = mail(self.pasted(name), luck.choice(["base64", "8bit"]))
                case 3:
                    self.lost.append(name)
                    files[name] = locked(zipped({"a": UMA.text}))
                case 4:
                    files[name] = zipped(self.files(depth - 1))
                case 5:
                    files[name] = mail("Attached", attached=self.files(depth - 1))
                case 6:
                    files |= {f"{name}/{path}": one for path, one in self.files(depth - 1).items()}
        return files


@pytest.mark.parametrize("seed", range(40))
def test_every_hand_in_comes_out_as_a_mark_or_a_named_remark(seed, tmp_path):
    bag = Postbag(seed)
    files = bag.files(depth=3) | {"last.json": bag.hand_in().text.encode()}
    for path, content in files.items():
        (tmp_path / "class" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / path).write_bytes(content)
    said = run(tmp_path / "class", tmp_path / "out").splitlines()

    def table(name):
        return list(csv.DictReader((tmp_path / "out" / name).read_text("utf-8-sig").splitlines()))

    assert sorted(int(row["Right"]) for row in table("report.csv")) == sorted(bag.marks)
    shown = [(row.get("Notes") or "").count(" of 3 in ") or 1 for row in table("gradebook.csv")]
    assert sum(shown) == len(bag.marks)
    left_out = [remark for remark in said if "” is left out" in remark]
    assert len(left_out) == len(bag.lost)
    for name in bag.lost:
        assert sum(name.strip() in remark for remark in left_out) == bag.lost.count(name)
    in_the_page = widgets.report().with_value(files).value
    assert sorted(n for (row,) in in_the_page.marks.values() for n in row) == sorted(bag.marks)
