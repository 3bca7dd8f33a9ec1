from io import BytesIO

import pytest
from matplotlib.figure import Figure

import stud8lib as s8
from stud8lib import charts
from tests.support import case_named, each_case, settle_case


def labels(chart):
    chart.savefig(BytesIO())
    return [text.get_text() for text in chart.axes[0].texts]


@each_case("showdowns")
def test_the_flow_ends_at_the_right_awards(case):
    drawn = labels(charts.pot_flow(settle_case(case)))
    assert all(f"{name}: {chips}" in drawn for name, chips in case["awards"].items() if chips)


@each_case("showdowns")
def test_the_flow_is_to_scale_and_its_ribbons_fill_its_boxes(case):
    result = settle_case(case)
    axes = charts.pot_flow(result).axes[0]
    scale = sum(box.get_height() for box in axes.patches if box.get_x() == 0) / result.total
    players = sorted(box.get_height() / scale for box in axes.patches if box.get_x() > 0.9)
    assert players == pytest.approx(sorted(filter(None, case["awards"].values())))
    for box in axes.patches:
        edge = box.get_x() if box.get_x() > 0 else box.get_width()
        outlines = [ribbon.get_paths()[0].vertices for ribbon in axes.collections]
        ends = [[y for x, y in outline if x == pytest.approx(edge)] for outline in outlines]
        inside = [
            ys
            for ys in ends
            if ys and box.get_y() < sum(ys) / len(ys) < box.get_y() + box.get_height()
        ]
        assert sum(max(ys) - min(ys) for ys in inside) == pytest.approx(box.get_height())


def test_no_text_runs_over_a_bar():
    chart = charts.selections("Ah 2h 4h 6h 8h 3c 5d")
    chart.savefig(BytesIO())
    (axes,) = chart.axes
    bars = [bar.get_window_extent() for bar in axes.patches]
    assert not any(text.get_window_extent().count_overlaps(bars) for text in axes.texts)


def test_paid_against_won_leaves_out_an_uncalled_bet():
    chart = charts.paid_and_won(settle_case(case_named("showdowns", "uncalled-and-folded")))
    assert ("Tessa", "81", "102", "+21") in chart.rows
    assert "Tessa +21" in chart.alt


@pytest.mark.parametrize("draw", [charts.pot_flow, charts.paid_and_won])
def test_a_name_is_not_read_as_mathematics(draw):
    players = [s8.Player(r"$\x$", paid=5), s8.Player("B", paid=5, folded=True)]
    assert any(label.startswith(r"$\x$") for label in labels(draw(s8.settle(players))))


def test_the_numbers_behind_the_odds_charts():
    assert charts.low_frequencies().rows[-1] == ("Any low", "18.3%")
    assert [row[1] for row in charts.draw_by_street("Ac 2d 3h Ks Qs").rows] == [
        "48.3%",
        "32.4%",
        "14.8%",
    ]
    assert charts.dead_cards("Ac 2d 3h 4s Kc Qd").rows[1] == ("2 outs dead", "31.8%")
    assert len(charts.selections("Ah 2h 4h 6h 8h 3c 5d").rows) == 21


def test_on_the_readers_own_axes_a_chart_fits_and_shows_nothing_more(capsys):
    axes = Figure(figsize=(5, 3)).subplots()
    charts.selections("Ah 2h 4h 6h 8h 3c 5d", ax=axes)._ipython_display_()
    axes.figure.savefig(BytesIO())
    boxes = [text.get_window_extent() for text in axes.texts]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes) and not capsys.readouterr().out
