"""Every write is whole or not at all, and running again recovers."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import stud8lib as s8
from stud8lib.publish.chapters import chapters, copy_chapters, for_class, read_notebook
from stud8lib.publish.files import OutputFolder
from tests.courses import stud8

pytestmark = pytest.mark.slow

resource = pytest.importorskip("resource")


def on_a_full_disk(folder, *arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_960, 40_960))

    command = [sys.executable, "-B", "-m", "stud8lib", *map(str, arguments)]
    home = {name: str(folder.parent / "home") for name in ("JUPYTER_DATA_DIR", "IPYTHONDIR")}
    done = subprocess.run(
        command, cwd=folder, env=os.environ | home, preexec_fn=limit, capture_output=True, text=True
    )
    assert done.returncode == 1 and "Error: Could not write" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "home"))
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def notebook_of(source, **metadata):
    cells = [nbformat.v4.new_code_cell(source)]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata))


def test_refresh_leaves_the_notebook_as_it_was(folder):
    (folder / "mine.ipynb").write_text(notebook_of("'x' * 50_000"))
    (folder / "mine.ipynb").chmod(0o640)
    before = contents(folder)
    on_a_full_disk(folder, "refresh", "mine.ipynb")
    assert contents(folder) == before
    assert stud8("refresh", folder / "mine.ipynb").exit_code == 0
    assert "x" * 50_000 in (folder / "mine.ipynb").read_text()
    assert (folder / "mine.ipynb").stat().st_mode & 0o777 == 0o640


def test_teach_leaves_no_cut_off_chapter(folder):
    on_a_full_disk(folder, "teach", ".", "--no-browser")
    assert not contents(folder)
    copy_chapters(folder)
    copies = {path.name: for_class(read_notebook(path)) for path in chapters()}
    assert copies.items() <= contents(folder).items()


def test_worksheet_keeps_the_old_sheets_and_its_own_folder(folder):
    stud8("worksheet", "--seed", 1, "--out", folder)
    before = contents(folder)
    on_a_full_disk(folder, "worksheet", "--seed", 2, "--count", 30, "--out", ".")
    assert contents(folder) == before
    assert stud8("worksheet", "--seed", 2, "--out", folder).exit_code == 0


def test_a_run_that_stopped_between_two_files_can_be_repeated(folder, monkeypatch):
    OutputFolder(folder, "book").write({"a": b"1", "b": b"1"})
    rename = Path.replace

    def fail_at_b(draft, path):
        if path.name == "b":
            raise OSError(5, "Input/output error")
        return rename(draft, path)

    with monkeypatch.context() as patch, pytest.raises(s8.Stud8Error):
        patch.setattr(Path, "replace", fail_at_b)
        OutputFolder(folder, "book").write({"a": b"2", "b": b"2"})
    assert [(folder / name).read_bytes() for name in "ab"] == [b"2", b"1"]
    OutputFolder(folder, "book").write({"a": b"3", "b": b"3"})
    assert [(folder / name).read_bytes() for name in "ab"] == [b"3", b"3"]


@pytest.mark.parametrize(
    "mine", ["index.html", "offline.js", "book/glossary.html", "_static", ".."]
)
def test_book_checks_its_destination_before_it_builds(folder, mine):
    (folder / "book").mkdir()
    (folder / ("notes" if mine == ".." else mine)).write_text("mine")
    result = stud8("book", "--out", folder / "notes" / "site" if mine == ".." else folder)
    assert result.output.startswith("Error: ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *((text, "isn't a Jupyter notebook") for text in ("", "notes", "[]", "{}", "\udcff")),
        ('{"nbformat": 4, "nbformat_minor": 5}', "isn't a Jupyter notebook"),
        (
            notebook_of("1", kernelspec={"name": "r9", "display_name": "R", "language": "R"}),
            'kernel "r9"',
        ),
        (notebook_of("import os; os._exit(1)"), "left as it was"),
    ],
    ids=range(8),
)
def test_refresh_says_what_is_wrong(folder, content, message):
    (folder / "a.ipynb").write_text(content, errors="surrogateescape")
    result = stud8("refresh", folder / "a.ipynb")
    assert result.exit_code == 1 and message in result.output
