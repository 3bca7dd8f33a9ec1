"""Charts in matplotlib. Each has alt text, and shows its numbers as text beneath it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from stud8lib.game import hands
from stud8lib.game.cards import RANK_NAMES, Cards
from stud8lib.game.chips import Amount, money, signed
from stud8lib.game.errors import IllegalInput
from stud8lib.game.notation import CardsLike, exactly
from stud8lib.game.settlement import Settlement
from stud8lib.game.words import STREETS, capital, listed, percent
from stud8lib.odds.census import census
from stud8lib.odds.draws import low_chance, low_outs, read_draw
from stud8lib.odds.equity import Chance
from stud8lib.views.controls import fold, grid
from stud8lib.views.style import output

INK, PAPER, NEUTRAL = "#1f2622", "#fffefb", "#dcd8ca"
COLOURS = {"high": "#f0b65f", "low": "#8dbdf0", "uncontested": NEUTRAL}
WIDTH = 4.4  # inches: at this width, 11-point text can still be read on a phone
TEXT: dict[str, Any] = {"color": INK, "fontsize": 11, "parse_math": False, "va": "center"}


class Chart(Figure):
    """nbval skips pictures, so the table shown with each is what it checks."""

    def __init__(
        self,
        title: str,
        alt: str,
        heads: Sequence[str],
        rows: Sequence[Sequence[str]],
        height: float,
    ) -> None:
        super().__init__(figsize=(WIDTH, height), facecolor=PAPER, layout="constrained")
        self.alt, self.heads, self.rows = f"{title}. {alt}", heads, rows
        self.suptitle(title, color=INK, fontsize=12, fontweight="bold", parse_math=False)

    def canvas_axes(self, rows: float) -> Axes:
        """Bare axes, one unit wide and `rows` high, counting down from the top."""
        axes = self.add_subplot(xlim=(0, 1), ylim=(rows, 0))
        axes.set_axis_off()
        return axes

    def numbers(self) -> str:
        return output(fold("The chart's numbers", grid(self.heads, self.rows)), data_alt=self.alt)

    def _ipython_display_(self) -> None:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=200, metadata={"Software": None})
        about = {"image/png": {"alt": self.alt, "width": 480}}
        display({"image/png": picture.getvalue(), "text/plain": self.alt}, metadata=about, raw=True)
        text = "\n".join(" | ".join(row) for row in [self.heads, *self.rows])
        display({"text/html": self.numbers(), "text/plain": text}, raw=True)


def _short(name: str) -> str:
    return name if len(name) <= 10 else f"{name[:9]}…"


def _box(axes: Axes, x: float, y: float, width: float, height: float, colour: str) -> None:
    axes.add_patch(Rectangle((x, y), width, height, facecolor=colour, clip_on=False))


def pot_flow(result: Settlement) -> Chart:
    """Each pot flowing to its halves, and on to the players."""
    shares = [
        (p, half, share)
        for p in result.pots_as_awarded
        for half in p.halves
        for share in half.shares
    ]
    rows = [(f"{capital(p.name)}, {half.side}", s.player, money(s.amount)) for p, half, s in shares]
    winners = {s.player: result.awards[s.player] for _, _, s in shares if s.amount}
    alt = f"It pays {listed(f'{name} {money(chips)}' for name, chips in winners.items())}."
    tall = max(3, len(winners), sum(len(pot.halves) for pot in result.pots))
    title = f"Where the {money(result.total)} goes"
    chart = Chart(title, alt, ["From", "To", "Chips"], rows, 0.7 + 0.72 * tall)
    axes, whole = chart.canvas_axes(1), float(result.total) or 1

    # A node is its column, label, colour and chips. A link joins two nodes by their keys.
    nodes: dict[object, tuple[int, str, str, Amount]] = {}
    links: list[tuple[object, object, Amount, str]] = []
    for pot in result.pots_as_awarded:
        nodes[0, pot.name] = (0, capital(pot.name), NEUTRAL, pot.amount)
        for half in pot.halves:
            key: object = (1, pot.name, half.side)
            colour = COLOURS[half.side]
            nodes[key] = (1, _short(capital(half.side)), colour, half.amount)
            links.append(((0, pot.name), key, half.amount, colour))
            links += [(key, (2, s.player), s.amount, colour) for s in half.shares if s.amount]
    nodes |= {(2, name): (2, _short(name), NEUTRAL, chips) for name, chips in winners.items()}

    lefts, width, scale, tops = (0, 0.385, 0.77), 0.23, 0.3 / whole, {}
    for column, left in enumerate(lefts):
        members = {key: node for key, node in nodes.items() if node[0] == column}
        spare, y = 0.7 / max(len(members), 1), 0.0
        for key, (_, label, colour, chips) in members.items():
            height = spare + float(chips) * scale
            _box(axes, left, y + 0.01, width, height - 0.02, colour)
            axes.text(
                left + width / 2, y + height / 2, f"{label}\n{money(chips)}", ha="center", **TEXT
            )
            tops[key], y = y + spare / 2, y + height
    used: dict[object, float] = defaultdict(float)
    steps = [step / 24 for step in range(25)]
    for source, target, chips, colour in links:
        thick, x = float(chips) * scale, lefts[nodes[source][0]] + width
        start, end = tops[source] + used[source, "out"], tops[target] + used[target, "in"]
        used[source, "out"] += thick
        used[target, "in"] += thick
        edge = [start + (end - start) * t * t * (3 - 2 * t) for t in steps]
        across = [x + (lefts[1] - width) * t for t in steps]
        axes.fill_between(across, edge, [y + thick for y in edge], color=colour, alpha=0.7, lw=0)
    return chart


def paid_and_won(result: Settlement) -> Chart:
    """What each player put in, beside what they took out."""
    if result.showdown.pot is not None:
        raise IllegalInput("This chart needs what each player paid, not just the pot.")
    paid = {s.name: s.paid - result.returned.get(s.name, 0) for s in result.showdown.seats}
    net = {name: signed(chips) for name, chips in result.net.items()}
    rows = [(name, money(paid[name]), money(result.awards[name]), net[name]) for name in paid]
    alt = f"Net results: {listed(f'{name} {net[name]}' for name in paid)}."
    chart = Chart(
        "Paid against won", alt, ["Player", "Paid", "Won", "Net"], rows, 0.6 + 0.75 * len(paid)
    )
    axes = chart.canvas_axes(len(paid))
    scale = 0.48 / (float(max(*paid.values(), *result.awards.values())) or 1)
    for row, name in enumerate(paid):
        axes.text(0, row + 0.5, f"{_short(name)}\nnet {net[name]}", **TEXT)
        bars = (("paid", paid[name], NEUTRAL), ("won", result.awards[name], "#3f9673"))
        for y, (word, chips, colour) in zip((row + 0.12, row + 0.5), bars, strict=True):
            _box(axes, 0.27, y, float(chips) * scale, 0.35, colour)
            axes.text(0.29 + float(chips) * scale, y + 0.19, f"{word} {money(chips)}", **TEXT)
    return chart


def selections(hand: CardsLike) -> Chart:
    """The 21 selections, with the place of each for high and for low. Longer is better."""
    every = sorted(hands.selections(hand), key=lambda one: one.high, reverse=True)
    highs = sorted({one.high for one in every}, reverse=True)
    lows = sorted({one.low for one in every if one.low}, reverse=True)
    rows = [
        (
            one.cards.label,
            f"{highs.index(one.high) + 1}. {one.high.category.label}",
            f"{lows.index(one.low) + 1}. {one.low}" if one.low else "–",
        )
        for one in every
    ]
    alt = f"The best high is {highs[0]}. " + (
        f"The best low is {lows[0]}." if lows else "None is a low."
    )
    chart = Chart(
        "The 21 selections, ranked each way", alt, ["Five cards", "High", "Low"], rows, 5.6
    )
    axes = chart.canvas_axes(22)
    small: dict[str, Any] = TEXT | {"fontsize": 9.5}
    columns = (0, 0.38, 0.74)
    for x, head in zip(columns, chart.heads, strict=True):
        axes.text(x, 0.4, head, fontweight="bold", **TEXT)
    for y, (one, row) in enumerate(zip(every, rows, strict=True), 1):
        _box(
            axes,
            0.37,
            y + 0.08,
            0.35 * (1 - highs.index(one.high) / len(highs)),
            0.84,
            COLOURS["high"],
        )
        if one.low:
            _box(
                axes,
                0.73,
                y + 0.08,
                0.27 * (1 - lows.index(one.low) / len(lows)),
                0.84,
                COLOURS["low"],
            )
        for x, text in zip(columns, row, strict=True):
            axes.text(x, y + 0.55, text, **small)
    return chart


def _chances(title: str, head: str, chances: Mapping[str, Chance]) -> Chart:
    rows = [(label, percent(chance)) for label, chance in chances.items()]
    alt = f"{'; '.join(': '.join(row) for row in rows)}."
    chart = Chart(title, alt, [head, "Chance"], rows, 0.6 + 0.42 * len(rows))
    axes, scale = chart.canvas_axes(len(rows)), 0.5 / (float(max(chances.values())) or 1)
    for y, (label, chance) in enumerate(chances.items()):
        _box(axes, 0.33, y + 0.14, float(chance) * scale, 0.72, COLOURS["low"])
        axes.text(0.31, y + 0.52, label, ha="right", **TEXT)
        axes.text(0.345 + float(chance) * scale, y + 0.52, percent(chance), **TEXT)
    return chart


def low_frequencies() -> Chart:
    """How often seven random cards make each low."""
    counts = census()
    lows = {f"{capital(RANK_NAMES[top])} low": n / counts.hands for top, n in counts.lows.items()}
    any_low = sum(counts.lows.values()) / counts.hands
    return _chances("How often seven cards make a low", "Low", lows | {"Any low": any_low})


def draw_by_street(hand: CardsLike) -> Chart:
    """The chance of finishing with a low, as each of these cards arrives."""
    held = exactly(hand, 3, 7, "A hand")
    chances = {
        f"{capital(STREETS[n])}, {held[n - 1].label}" if n > 3 else "Third": low_chance(held[:n])
        for n in range(3, len(held) + 1)
    }
    return _chances(f"The chance of a low from {Cards(held[:3]).label}", "Street", chances)


def dead_cards(hand: CardsLike) -> Chart:
    """The chance of a low as the cards that help are seen elsewhere, two at a time."""
    held, live = read_draw(hand, "")
    outs = sorted(low_outs(held, live), key=lambda card: card.suit)  # spread over the ranks
    chances = {
        f"{n} outs dead": low_chance(held, outs[:n]) for n in range(0, min(len(outs), 8) + 1, 2)
    }
    return _chances(f"What dead cards cost {held.label}", "Seen", chances)
