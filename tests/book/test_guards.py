"""Change a card in a deal that the prose describes, and the check at the end must object."""

import re

import nbformat
import pytest

from tests.support import ROOT

SLOW = re.compile(r"ask_(rather|price)")  # no check uses these
CHANGES = [
    ("01", "4h 5s Kd 3c", "4h 5s Kd 8c"),
    ("02", "6♣ 8♣ / (K♣)", "6♣ 8♣ / (Q♣)"),
    ("03", "Ah 2d 3s 7c 8c", "Ah 2d 3s 5c 8c"),
    ("06", "Ah 2h 4h 6h 8h 3c 5d", "Ah 2h 4h 6h 8c 3c Jd"),
    ("06", "4d 5h 6s 7c 8d", "4d 5h 6s 7c 9d"),
    ("07", "Ac 2d 3h 4s 6c", "Ac 2d 3h 4s 8c"),
    ("08", "Kh Qh 7h", "Ah Qh 7h"),
    ("08", "7s 5d 4d", "6s 5d 4d"),
    ("09", "Ah 2h 4h 6h 8h 3c 5d", "Ah 2h 4h 6h 8h 3c 3d"),
    ("09", "Ah 2h 4h 6h 8h 3c 5d", "Ah 2h 4h 6h 8s 3c 5d"),
    ("09", "Ac Ad 2s 4h 6c", "Ac Jd 2s 4h 6c"),
    ("09", "As Ad Kc Kh 9c 4d 2s", "As Ad Kc Kh 9c 5d 2s"),
    ("09", "Ah 2d 3c 4d 6h", "Ah 2d 3c 4d 7h"),
    ("09", "Ac Kc 8c 6c 4c", "Ac Kc 8c 6c 5c"),
    ("09", "As 2c 3d 4h 5s 9c Td", "As 2c 3d 4h Js 9c Td"),
    ("09", "Kc Kd Qc Qd 9s Th Js", "Kc Kd Qc Qd 9s Th Ts"),
    ("10", "Kc Qd 6h 8s", "Kc Qd 9h 8s"),
    ("11", '"8c 7d 2h", "As 3d 4c", "Ks', '"6c 7d 2h", "As 3d 4c", "Ks'),
]


@pytest.mark.parametrize(("chapter", "old", "new"), CHANGES)
def test_a_changed_card_is_noticed(chapter, old, new, capsys):
    (path,) = (ROOT / "book").glob(f"{chapter}*.ipynb")
    cells = [one.source for one in nbformat.read(path, 4).cells if one.cell_type == "code"]
    at = next(index for index, source in enumerate(cells) if old in source)
    cells[at], names = cells[at].replace(old, new), {}
    *lesson, check = (source for source in cells if not SLOW.search(source))
    for source in lesson:
        exec(source, names)
    assert not capsys.readouterr().out
    exec(check, names)
    assert capsys.readouterr().out
