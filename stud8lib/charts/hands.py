"""Charts of hands: the 21 selections, and the chances of a low."""

from __future__ import annotations

from collections.abc import Mapping

from matplotlib.axes import Axes

from stud8lib.charts.chart import COLOURS, SOFT, Chart
from stud8lib.coach.explain import in_short
from stud8lib.game import hands
from stud8lib.game.cards import RANK_NAMES, Cards
from stud8lib.game.notation import CardsLike, cards, exactly
from stud8lib.game.words import STREETS, capital, percent
from stud8lib.odds.census import census
from stud8lib.odds.draws import low_chance, low_outs, read_draw
from stud8lib.odds.equity import Chance


def selections(hand: CardsLike, ax: Axes | None = None) -> Chart:
    """The 21 selections, with the place of each for high and for low. Longer is better.

    >>> charts.selections("Ac 2d 3h 4s 6c Kd Qh")
    """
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
    subject = cards(hand).label
    heads = ["Five cards", "High", "Low"]
    chart = Chart("The 21 selections, ranked each way", subject, alt, heads, rows, 19, ax)
    for x, head in zip((0, 0.35, 0.7), heads, strict=True):
        chart.label(x, 0.4, head, color=SOFT, fontsize=9.5, fontweight="bold")
    for index, one in enumerate(every):
        y = 1.3 + 0.85 * index
        chart.label(0, y, one.cards.label, fontsize=9.5)
        chart.box(
            0.35, y - 0.3, 0.1 * (1 - highs.index(one.high) / len(highs)), 0.6, COLOURS["high"]
        )
        chart.label(0.46, y, in_short(one.high), fontsize=9.5)
        if one.low:
            chart.box(
                0.7, y - 0.3, 0.09 * (1 - lows.index(one.low) / len(lows)), 0.6, COLOURS["low"]
            )
            chart.label(0.8, y, str(one.low), fontsize=9.5)
    return chart


def _chances(
    title: str, subject: str, head: str, chances: Mapping[str, Chance], ax: Axes | None
) -> Chart:
    rows = [(label, percent(chance)) for label, chance in chances.items()]
    alt = f"{'; '.join(': '.join(row) for row in rows)}."
    chart = Chart(title, subject, alt, [head, "Chance"], rows, 1.5 * len(rows), ax)
    scale = 0.52 / (float(max(chances.values())) or 1)
    for index, (label, chance) in enumerate(chances.items()):
        y = 1.5 * index + 0.75
        chart.box(0.3, y - 0.55, float(chance) * scale, 1.1, COLOURS["low"])
        chart.label(0, y, label)
        chart.label(0.315 + float(chance) * scale, y, percent(chance))
    return chart


def low_frequencies(ax: Axes | None = None) -> Chart:
    """How often seven random cards make each low.

    >>> charts.low_frequencies()
    """
    counts = census()
    lows = {f"{capital(RANK_NAMES[top])} low": n / counts.hands for top, n in counts.lows.items()}
    any_low = sum(counts.lows.values()) / counts.hands
    subject = f"All {counts.hands:,} hands"
    return _chances(
        "How often seven cards make a low", subject, "Low", lows | {"Any low": any_low}, ax
    )


def draw_by_street(hand: CardsLike, ax: Axes | None = None) -> Chart:
    """The chance of finishing with a low, as each of these cards arrives.

    >>> charts.draw_by_street("Ac 2d 3h 4s 6c Kd Qh")
    """
    held = exactly(hand, 3, 7, "A hand")
    chances = {
        f"{capital(STREETS[n])}, {held[n - 1].label}" if n > 3 else "Third": low_chance(held[:n])
        for n in range(3, len(held) + 1)
    }
    return _chances(
        "The chance of a low", f"Starting from {Cards(held[:3]).label}", "Street", chances, ax
    )


def dead_cards(hand: CardsLike, ax: Axes | None = None) -> Chart:
    """The chance of a low as the cards that help are seen elsewhere, two at a time.

    >>> charts.dead_cards("Ac 2d 3h")
    """
    held, live = read_draw(hand, "")
    outs = sorted(low_outs(held, live), key=lambda card: card.suit)  # spread over the ranks
    chances = {
        f"{n} outs dead": low_chance(held, outs[:n]) for n in range(0, min(len(outs), 8) + 1, 2)
    }
    return _chances(
        "What dead cards cost", f"The chance of a low for {held.label}", "Seen", chances, ax
    )
