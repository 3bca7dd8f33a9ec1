"""Charts of one settlement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes

from stud8lib.charts.chart import COLOURS, NEUTRAL, SOFT, Chart
from stud8lib.game.chips import Amount, money, name_and_amount, signed
from stud8lib.game.errors import IllegalInput, expect
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import capital, listed

_BAR = 0.03  # the width of a node
_FLOW = 7.0  # rows, for the whole pot
_LABEL = 1.25  # rows, above each node


@dataclass
class _Node:
    """Ribbons arrive, and leave, one beneath another from its top."""

    label: str
    amount: Amount
    colour: str
    x: float = 0
    arriving: float = 0
    leaving: float = 0


def _short(name: str) -> str:
    return name if len(name) <= 10 else f"{name[:9]}…"


def _column(chart: Chart, nodes: Sequence[_Node], x: float, scale: float, rows: float) -> None:
    y = (rows - _FLOW - _LABEL * len(nodes)) / 2
    for node in nodes:
        y += _LABEL
        node.x, node.arriving, node.leaving = x * (1 - _BAR), y, y
        chart.box(node.x, y, _BAR, float(node.amount) * scale, node.colour)
        align = {0.0: "left", 0.5: "center", 1.0: "right"}[x]
        chart.label(x, y - 0.5, f"{node.label}: {money(node.amount)}", ha=align)
        y += float(node.amount) * scale


def _ribbon(chart: Chart, source: _Node, target: _Node, thickness: float, colour: str) -> None:
    steps = [step / 24 for step in range(25)]
    start, drop = source.leaving, target.arriving - source.leaving
    edge = [start + drop * t * t * (3 - 2 * t) for t in steps]
    across = [source.x + _BAR + (target.x - source.x - _BAR) * t for t in steps]
    chart.plot.fill_between(
        across, edge, [y + thickness for y in edge], color=colour, alpha=0.4, lw=0
    )
    source.leaving += thickness
    target.arriving += thickness


def pot_flow(result: Settlement, ax: Axes | None = None) -> Chart:
    """Each pot flowing to its halves, and on to the players. Every thickness is to one scale.

    >>> charts.pot_flow(result)
    """
    expect(result, Settlement, "a result of settle()")
    pots, halves, players = list[_Node](), list[_Node](), dict[str, _Node]()
    links, rows = [], []
    for pot in result.pots_as_awarded:
        pots.append(_Node(capital(pot.name), pot.amount, NEUTRAL))
        for half in pot.halves:
            colour, side = COLOURS[half.side], "All" if half.side == "uncontested" else half.side
            halves.append(_Node(capital(side), half.amount, colour))
            links.append((pots[-1], halves[-1], half.amount, colour))
            for share in half.shares:
                name = share.player
                rows.append((f"{capital(pot.name)}, {half.side}", name, money(share.amount)))
                if share.amount:
                    players.setdefault(
                        name, _Node(_short(name), result.awards[name], COLOURS["won"])
                    )
                    links.append((halves[-1], players[name], share.amount, colour))
    alt = f"It pays {listed(name_and_amount(name, node.amount) for name, node in players.items())}."
    height = _FLOW + _LABEL * max(len(halves), len(players)) + 0.2
    title = f"Where the {money(result.total)} goes"
    chart = Chart(
        title, "From the pot to the players", alt, ["From", "To", "Chips"], rows, height, ax
    )
    scale = _FLOW / (float(result.total) or 1)
    for x, nodes in ((0.0, pots), (0.5, halves), (1.0, list(players.values()))):
        _column(chart, nodes, x, scale, height)
    for source, target, amount, colour in links:
        _ribbon(chart, source, target, float(amount) * scale, colour)
    return chart


def paid_and_won(result: Settlement, ax: Axes | None = None) -> Chart:
    """What each player put in, beside what they took out.

    >>> charts.paid_and_won(hand.act("bring-in", "fold").settlement)
    """
    expect(result, Settlement, "a result of settle()")
    if result.showdown.pot is not None:
        raise IllegalInput("This chart needs what each player put in, not just the pot.")
    paid = {s.name: s.paid - result.returned.get(s.name, 0) for s in result.showdown.seats}
    net = {name: signed(chips) for name, chips in result.net.items()}
    rows = [(name, money(paid[name]), money(result.awards[name]), net[name]) for name in paid]
    alt = f"Net results: {listed(f'{name} {net[name]}' for name in paid)}."
    heads = ["Player", "Put in", "Won", "Net"]
    chart = Chart(
        "What each put in, and got back",
        f"A pot of {money(result.total)}",
        alt,
        heads,
        rows,
        2.7 * len(paid),
        ax,
    )
    scale = 0.46 / (float(max(*paid.values(), *result.awards.values())) or 1)
    for index, name in enumerate(paid):
        top = 2.7 * index + 0.2
        chart.label(0, top + 0.5, _short(name), fontweight="bold")
        chart.label(0, top + 1.5, f"net {net[name]}", color=SOFT)
        bars = (("put in", paid[name], NEUTRAL), ("won", result.awards[name], COLOURS["won"]))
        for y, (word, chips, colour) in zip((top, top + 1), bars, strict=True):
            chart.box(0.27, y + 0.06, float(chips) * scale, 0.88, colour)
            chart.label(0.29 + float(chips) * scale, y + 0.5, f"{word} {money(chips)}")
    return chart
