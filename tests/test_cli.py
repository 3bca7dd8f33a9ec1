import gzip
import socket
import subprocess
import sys
import zipfile
from decimal import Decimal
from io import BytesIO

import htpy as h
import pytest
import yaml

import stud8lib as s8
from stud8lib.practice.links import pot_link
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.publish import bundle
from stud8lib.publish.chapters import copy_chapters
from stud8lib.publish.files import OutputFolder
from stud8lib.views.text import plain_text
from tests.courses import stud8
from tests.support import write_files
from tests.widgets.support import elements


def test_importing_the_library_loads_only_the_standard_library():
    code = "import sys; old = {*sys.modules}; import stud8lib; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"stud8lib"}


def test_showing_a_card_loads_no_widget_library_and_brings_its_styles():
    code = "import sys, stud8lib; print(stud8lib.cards('Ah')._repr_html_(), *sys.modules)"
    shown = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert "ace of hearts" in shown and ".s8-card {" in shown and "ipywidgets" not in shown


def test_a_worksheet_holds_no_answer_and_its_key_holds_all(tmp_path):
    assert (
        stud8(
            "worksheet", "--seed", 7, "--out", tmp_path, "--versions", 2, "--house", "TDA"
        ).exit_code
        == 0
    )
    pages = [(tmp_path / name).read_text("utf-8") for name in ("worksheet.html", "key.html")]
    sheet, key = (plain_text(page.partition("</style>")[2]) for page in pages)
    for drill in plan_worksheet(7, rules="tda").drills("B"):
        working = plain_text(str(h.div[drill.question.worked_on_paper()])).splitlines()[-1]
        assert working in key and working not in sheet
    assert sheet.count("· House: TDA") == 2 and key.count("Seed 7 · House: TDA") == 3
    assert "seed" not in pages[0].lower() and "B12. " in sheet
    for page in pages:
        names = {name for _, attributes in elements(page) for name in attributes}
        names -= {"data-key", "data-token"}  # each holds only a seat's name
        assert not (
            {name for name in names if name in ("src", "href", "hidden") or "data-" in name}
            - {"data-from", "data-to", "data-say"}
        )


@pytest.mark.parametrize(
    ("option", "value"),
    [("--topics", "bluffing"), ("--count", 9999), ("--house", "vegas"), ("--seed", "x")],
)
def test_a_bad_option_is_quoted(tmp_path, option, value):
    result = stud8("worksheet", "--seed", 1, "--out", tmp_path, option, value)
    assert result.exit_code == 1 and f'"{value}"' in result.output
    assert not list(tmp_path.iterdir())


def test_out_replaces_its_own_files_and_no_others(tmp_path):
    assert stud8("worksheet", "--seed", 1, "--out", tmp_path).exit_code == 0
    assert stud8("worksheet", "--seed", 2, "--out", tmp_path).exit_code == 0
    (tmp_path / "key.html").write_text("my notes")
    assert "Nothing was written" in stud8("worksheet", "--seed", 3, "--out", tmp_path).output
    assert (tmp_path / "key.html").read_text() == "my notes"
    assert plan_worksheet(2).code in (tmp_path / "worksheet.html").read_text("utf-8")


def test_a_new_site_removes_only_the_old_sites_files(tmp_path):
    OutputFolder(tmp_path, "book").write({"old/a.js": b"1", "b.js": b"2"})
    (tmp_path / "CNAME").write_text("mine")
    OutputFolder(tmp_path, "book").write({"b.js": b"3"})
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["CNAME", "b.js"]
    with pytest.raises(s8.Stud8Error, match="CNAME"):
        OutputFolder(tmp_path, "book").write({"CNAME": b""})


def test_a_draft_that_a_killed_build_left_is_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr("stud8lib.publish.site.build_site", lambda *_: {"a.html": b"A"})
    write_files(tmp_path, {"old/.answers.html.stud8-draft": "HUSH"})
    assert stud8("book", "--out", tmp_path).exit_code == 0
    assert not list(tmp_path.rglob("*draft"))


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = stud8("book", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "is busy" in result.output


def test_teach_never_overwrites_an_edit(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    first, second, *_ = copy_chapters(tmp_path / "class")
    first.write_text("edited")
    second.unlink()
    assert copy_chapters(tmp_path / "class") == [second]
    assert first.read_text() == "edited"


def test_only_a_new_copy_of_the_chapters_gets_contents_and_settings(tmp_path):
    copy_chapters(tmp_path)
    contents = yaml.safe_load((tmp_path / "_toc.yml").read_bytes())
    assert contents["root"] == "start-here"
    assert contents["chapters"][:2] == [{"glob": "[0-9]*"}, {"file": "settle-a-pot"}]
    assert len(contents["chapters"]) == len(list(tmp_path.glob("[a-z]*.ipynb")))
    assert "sphinx_extension" in (tmp_path / "_config.yml").read_text("utf-8")
    for name in ("_toc.yml", "_config.yml"):
        (tmp_path / name).unlink()
    copy_chapters(tmp_path)  # contents would now make the teacher's own pages private
    assert not list(tmp_path.glob("*.yml"))


def test_teach_leaves_out_a_dropped_chapter_unless_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda options: None)
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_PATH"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))
    dropped = tmp_path / "class" / "11-the-odds.ipynb"
    stud8("teach", dropped.parent)
    dropped.unlink()
    assert "--restore" in stud8("teach", dropped.parent).output and not dropped.exists()
    assert "Copied 1 chapter" in stud8("teach", dropped.parent, "--restore").output


def test_without_npm_the_site_points_at_the_cdn(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(bundle, "SOURCE", tmp_path)
    bundle.write_runtime(tmp_path / "release")
    assert f"/pyodide/v{bundle.PYODIDE_VERSION}/" in (tmp_path / "release/settings.js").read_text()
    with gzip.open(tmp_path / "release/engine.pack") as engine:
        assert "htpy/__init__.py" in zipfile.ZipFile(BytesIO(engine.read())).namelist()


def test_a_worksheet_is_fresh_unless_it_is_given_a_seed(tmp_path):
    assert len({stud8("worksheet", "--out", tmp_path, "--count", 1).output for _ in "abc"}) == 3


def test_a_worksheet_takes_the_courses_house_and_chip_and_a_teachers_deals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_config.yml").write_text(
        "stud8: {chip: 5, house: {title: Oak, odd_chip_high: seat}}"
    )
    flushes = {"Eli": "Kc Qc 7c 5c 3c Td Js", "Nora": "Kh Qh 7h 5h 3h 9c Ad"}
    link = pot_link(s8.settle(flushes, pot=55, chip=5).showdown)
    (tmp_path / "deals.txt").write_text(f"Friday's pot\r\nsettle-a-pot.html{link}\r\n", "utf-16")
    stud8("worksheet", "--out", "sheets", "--deals", "deals.txt", "--topics", "odd chips")
    key = plain_text((tmp_path / "sheets" / "key.html").read_text("utf-8").partition("</style>")[2])
    assert "House: Oak" in key and "\n1 | 30 / 25\n" in key and key.count("Smallest chip: 5") == 13


@pytest.mark.parametrize("chip", [5, Decimal("0.25")])
def test_another_chip_multiplies_every_amount_and_changes_nothing_else(chip):
    plain, scaled = (plan_worksheet("3-3", count=60, chip=one).questions("A") for one in (1, chip))
    money = ("call", "divide", "quarters", "side-pots", "odd-chips", "gather")
    for before, after in zip(plain, scaled, strict=True):
        is_money = before.topic in money
        assert after.answer == {p: v * chip if is_money else v for p, v in before.answer.items()}
