"""The chapters are the regression suite. These tests keep that claim honest."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from stud8lib.publish.chapters import chapters
from tests.courses import OPENS_ON_AN_ERROR, copy_project
from tests.mutants.__main__ import outcomes
from tests.mutants.faults import planted
from tests.support import ROOT

pytestmark = pytest.mark.slow

each_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def nbval(folder, chapter):
    """Run one chapter of the copy in `folder`, against the copy's library."""
    (notebook,) = folder.glob(f"book/{chapter}*.ipynb")
    command = [sys.executable, "-m", "pytest", "-xq", "--color=no", str(notebook)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@each_chapter
def test_every_cell_has_been_run_and_none_is_exempt(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "NBVAL" not in cell.source.upper()
        for tag in cell.metadata.get("tags", ()):
            assert re.fullmatch("(hide|show)-input|remove-(cell|output)|fold-section", tag)
        assert all("data" in output for output in cell.outputs)  # so no error, and no warning


@each_chapter
def test_no_widget_state_is_stored_and_no_directive_is_used(path):
    assert not re.search("vnd.jupyter.widget|<style", path.read_text("utf-8"))
    assert not any(
        re.search(r"```\{|:::|\{\w+\}`", cell.source) for cell in cells(path, "markdown")
    )


@each_chapter
def test_a_stored_output_is_a_page_with_no_control_and_nothing_to_tap(path):
    for cell in cells(path, "code"):
        for output in cell.outputs:
            page = BeautifulSoup(output.data.get("text/html", ""), "html.parser")
            assert not page.select("button, input, select, textarea, label, fieldset, script")
            assert not page.select("[style], [hidden]")
            assert not re.search(r"\b(Tap|Drag|Press|Type) |\?\?", page.text)
            assert (
                "summary" in str(page) or not page.select("[data-asks]") or "guided" in cell.source
            )
        if "as_the_text_says" in cell.source and "remove-cell" in cell.metadata.get("tags", ()):
            assert cell.metadata.jupyter.source_hidden


def test_the_search_is_stored_with_all_21_and_the_best_marked():
    (path,) = (ROOT / "book").glob("02-*.ipynb")
    (cell,) = (one for one in cells(path, "code") if "widgets.search" in one.source)
    _, _, *rows = cell.outputs[0].data["text/plain"].splitlines()
    assert len(rows) == 21
    assert [row for row in rows if "(best)" in row] == [
        "A♣ 2♦ 3♣ 4♥ 6♣ | Ace high | 6-4-3-2-A (best)",
        "A♣ 3♣ 6♣ 8♣ K♣ | An ace-high flush (best) | –",
    ]


def test_the_front_page_gives_each_chapters_own_minutes_and_they_come_to_under_an_hour():
    front = cells(ROOT / "book" / "start-here.ipynb", "markdown")[0].source
    minutes = dict(re.findall(r"\((\S+\.ipynb)\) (\d+) min", front))
    assert len(minutes) == 11 and sum(map(int, minutes.values())) < 60
    for name in list(minutes)[1:]:  # the first chapter opens straight on the table
        assert f"*About {minutes[name]} minutes*" in (ROOT / "book" / name).read_text("utf-8")


def test_nbval_fails_when_a_stored_answer_is_changed(tmp_path):
    copy_project(tmp_path)
    chapter = tmp_path / "book" / "09-six-exercises.ipynb"
    chapter.write_text(chapter.read_text("utf-8").replace("Eli gets 125", "Eli gets 126"), "utf-8")
    result = nbval(tmp_path, "09")
    assert result.returncode == 1
    assert re.search(r"was: .*Eli gets 126.*\n.*now: .*Eli gets 125", result.stdout)


def test_nbval_fails_on_a_widget_that_opens_on_an_error(tmp_path):
    copy_project(tmp_path)
    notebook = nbformat.read(ROOT / "book" / "checklist.ipynb", as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(OPENS_ON_AN_ERROR)]
    nbformat.write(notebook, tmp_path / "book" / "broken.ipynb")
    result = nbval(tmp_path, "broken")
    assert result.returncode == 1 and "would open on an error" in result.stdout


def test_nbval_fails_when_the_engine_has_a_planted_fault(tmp_path):
    copy_project(tmp_path)
    fault = planted("game.settle", "return amount - low, low", "return low, amount - low")
    (tmp_path / "stud8lib" / "game" / "settle.py").write_text(fault.source, "utf-8")
    assert "The answer has changed" in nbval(tmp_path, "08").stdout


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each fault is tried in a fork")
def test_the_chapters_catch_faults_that_no_operator_makes():
    flush = "(Category.FLUSH if flush else _BY_GROUPS[groups], *ordered"
    faults = [
        planted("game.hands", flush, f"{flush}[: 1 if flush else 5]"),
        planted(
            "game.betting",
            "self.is_half_a_bet(self.level - self.acted_at[name])",
            "2 * (self.level - self.acted_at[name]) > self.size",
        ),
        planted("game.showdown", "if not (seat.folded or seat.mucked)", "if not seat.folded"),
        planted(
            "game.settle",
            "take_rake(self.pots(), showdown.rake)",
            "take_rake(self.pots()[::-1], showdown.rake)[::-1]",
        ),
        planted("game.odd_chips", "Claim((rank, card.suit)", "Claim((card.rank, card.suit)"),
        planted("game.hands", "for card in sorted(hand) if", "for card in sorted(hand)[::-1] if"),
        planted("game.order", "boards[name][0])", "(boards[name][0].low_rank, boards[name][0]))"),
        planted("game.settlement", "self.pots[::-1]", "self.pots"),
        planted("game.table_work", "raised[-1] if", "raised[:2][-1] if"),
        planted("game.settle", "in showdown.side_pots)]", "in showdown.side_pots[:1])]"),
        planted("coach.aloud", "1, len(pot.halves) * len", "1, 2 * len"),
        planted("coach.aloud", "the_pot(sides[-1].name)", "the_pot(main.name)"),
        planted("coach.aloud", "low_cards(hand)) == 4", "low_cards(hand)) >= 4"),
        planted("coach.facts", "for card in outs})) < needed", "for card in outs})) <= needed"),
        planted("odds.equity", "0 < _share(fortune) <=", "_share(fortune) =="),
    ]
    sound, *caught = (chapter for chapter, _ in outcomes([None, *faults], "every rule"))
    assert sound is None
    assert not [fault.wrong for fault, chapter in zip(faults, caught, strict=True) if not chapter]


def test_someone_elses_changed_output_fails_nbval_even_if_it_has_a_state(tmp_path):
    source = "from IPython.display import HTML\nHTML('<p data-state=\"open\">A door</p>')"
    shown = {
        "text/html": '<p data-state="shut">A door</p>',
        "text/plain": "<IPython.core.display.HTML object>",
    }
    output = nbformat.v4.new_output("execute_result", shown, execution_count=1)
    cell = nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "theirs.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in result.stdout and "shut" in result.stdout
