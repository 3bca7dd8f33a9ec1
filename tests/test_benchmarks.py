"""The benchmarks deal at random, and must get to their end whatever they're dealt."""

import pytest

import stud8lib as s8
from benchmarks import library


def test_a_deal_that_is_too_close_to_call_is_dealt_again(tmp_path, monkeypatch):
    close = library.Deal(2, tmp_path)
    close.starts = ["Ac 2d 3h 4s 9c Kd", "Ad 2c 3s 4h 9d Kc"]
    clear = library.Deal(2, tmp_path)
    clear.starts = ["Ac 2d 3h 4s 5c Kd", "Qd Jc 9s 7h 2c Kc"]
    monkeypatch.setattr(library, "Deal", lambda size, folder: clear)
    made, _ = library.widget_figures("ask_rather", "small", [close])
    assert "ask_rather" in str(made)


def test_a_call_that_refuses_every_deal_still_fails(tmp_path):
    with pytest.raises(s8.IllegalInput):
        library.run(lambda deal: s8.best_high("Ac Ac"), library.Deal(2, tmp_path))
