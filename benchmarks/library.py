"""Every public function and every widget in CPython, each on a small input and a large one.

The inputs are dealt afresh for each run, so that nothing can be tuned to them or cached.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import randrange, sample
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import stud8lib as s8
from benchmarks.figure import Figure, p95
from stud8lib import charts
from stud8lib.game.cards import DECK
from stud8lib.game.luck import Luck
from stud8lib.practice.topics import TOPICS
from stud8lib.widgets.base import Widget
from tests.history import support as histories
from tests.support import STAKES, random_play
from tests.widgets.every_widget import possible_events
from tests.widgets.support import Tab, widgets

RUNS = 5
REDEALS = 20
SIZES = {"small": 2, "large": 7}  # players


class Deal:
    """One random deal, in each of the forms that the library takes."""

    def __init__(self, size: int, folder: str) -> None:
        deck, self.size, self.folder = sample(DECK, 52), size, folder
        self.hands = {f"P{n}": str(s8.Cards(deck[7 * n : 7 * n + 7])) for n in range(size)}
        self.seven, self.other, *_ = self.hands.values()
        self.players = [s8.Player(*one, paid=randrange(1, 500)) for one in self.hands.items()]
        self.result = s8.settle(self.players)
        self.three, self.dead = self.seven[:8], s8.Cards(deck[14 : 7 * size])
        self.starts = [hand[:8] for hand in self.hands.values()]
        self.stacks, self.seed = dict.fromkeys(self.hands, 400), randrange(10**9)
        self.first, *_, self.last = random_play(self.seed, self.stacks)
        self.actions = " ".join(action.kind for action in self.last.log)
        self.history = histories.sample("raked-side-pot.txt") * (1 if size == 2 else 200)
        self.file = Path(folder, "hands.txt")
        self.file.write_text(self.history, "utf-8")


Call = Callable[[Deal], object]
FUNCTIONS: dict[str, Call] = {
    "best_high": lambda d: [s8.best_high(hand) for hand in d.hands.values()],
    "best_low": lambda d: [s8.best_low(hand) for hand in d.hands.values()],
    "card": lambda d: [s8.card(hand[:2]) for hand in d.hands.values()],
    "cards": lambda d: s8.cards(", ".join(d.hands.values()).upper()),
    "census": lambda d: s8.census(),
    "course_house": lambda d: s8.course_house(),
    "deal": lambda d: s8.deal(d.stacks, STAKES, seed=d.seed).act(*d.actions.split()).settlement,
    "diagnose": lambda d: s8.diagnose(d.players, {"P0": d.result.total + 1}),
    "drill": lambda d: [s8.drill(topic) for topic in sample(list(TOPICS), d.size)],
    "equity": lambda d: s8.equity(d.starts).shares,
    "load_histories": lambda d: s8.load_histories(d.file),
    "low_chance": lambda d: s8.low_chance(d.three, d.dead),
    "low_chance_by_top": lambda d: s8.low_chance_by_top(d.three, d.dead),
    "selections": lambda d: [s8.selections(hand) for hand in d.hands.values()],
    "random_cards": lambda d: s8.random_cards(7 * d.size),
    "settle": lambda d: s8.settle(d.players),
    "to_phh": lambda d: s8.to_phh(d.last),
}
CHARTS: dict[str, Call] = {
    "dead_cards": lambda d: charts.dead_cards(d.three),
    "draw_by_street": lambda d: charts.draw_by_street(d.seven),
    "low_frequencies": lambda d: charts.low_frequencies(),
    "paid_and_won": lambda d: charts.paid_and_won(d.result),
    "pot_flow": lambda d: charts.pot_flow(d.result),
    "selections": lambda d: charts.selections(d.seven),
}
ARGUMENTS: dict[str, Callable[[Deal], tuple]] = {
    "ask": lambda d: (s8.drill("side-pots"),),
    "ask_amount": lambda d: (d.first, "complete"),
    "ask_best_low": lambda d: (d.hands,),
    "ask_choice": lambda d: ("Who?", list(d.hands), "P0", "Because.", "", d.first),
    "ask_price": lambda d: (d.three, {"Eli": d.other[:8]}, 100, 20),
    "ask_rather": lambda d: d.starts[:3],
    "guided_hand": lambda d: (d.first, d.actions, "P0", [("first", "Who?"), ("look", "{first}")]),
    "ask_draw": lambda d: (d.three, "", d.dead),
    "ask_first": lambda d: (d.first,),
    "ask_gather": lambda d: (s8.drill("gather").question.hand,),
    "ask_ruling": lambda d: ("misdeal", 1, d.seed),
    "ask_shows_first": lambda d: (s8.drill("shows-first").question.hand,),
    "by_rulebook": lambda d: ("misdeal",),
    "deal_a_hand": lambda d: (d.size + 1, d.seed),
    "ask_likelier": lambda d: (d.three, d.other[:14]),
    "check_division": lambda d: (lambda pot, highs, lows: {},),
    "check_high": lambda d: (lambda seven: s8.best_high(seven).cards,),
    "check_low": lambda d: (lambda seven: (low := s8.best_low(seven)) and low.ranks,),
    "compare_lows": lambda d: (d.seven, d.other),
    "odds": lambda d: ([hand[:17] for hand in d.hands.values()],),
    "outcomes": lambda d: ({"One": d.result},),
    "outs": lambda d: (d.three, d.dead),
    "play": lambda d: (d.size, d.seed),
    "ranked": lambda d: ("high", *d.hands.values()),
    "replay": lambda d: (d.history,),
    "track": lambda d: (d.first, d.actions, "P0"),
    "turn": lambda d: (d.first,),
    "walkthrough": lambda d: (d.first, d.actions),
    **dict.fromkeys(("ask_fives", "ask_low", "deal", "pick_five", "search"), lambda d: (d.seven,)),
    **dict.fromkeys(
        (
            *("ask_awards", "ask_winners", "by_house", "divide", "exercise", "neighbours"),
            *("paid", "reveal", "settle_pot", "showdown"),
        ),
        lambda d: (d.result,),
    ),
}


class Run(NamedTuple):
    milliseconds: float
    result: object
    deal: Deal


def timed(call: Call, deal: Deal) -> Run:
    start = perf_counter()
    result = call(deal)
    return Run(1000 * (perf_counter() - start), result, deal)


def run(call: Call, deal: Deal) -> Run:
    """Time a call, and deal again if it refuses the cards, as `ask_rather` does a close call.

    A call that refuses every deal is broken, so its last error gets through.
    """
    for _ in range(REDEALS):
        with suppress(s8.IllegalInput):
            return timed(call, deal)
        deal = Deal(deal.size, deal.folder)
    return timed(call, deal)


def clicks(widget: object, deal: Deal) -> Iterator[float]:
    """Twelve random clicks, each from the event's JSON to the reply's."""
    tab, luck = Tab(widget), Luck(deal.seed)
    for _ in range(12):
        events = [event for event in possible_events(tab.reply["html"], luck) if not event.fields]
        if events:
            event, start = luck.pick(events), perf_counter()
            tab.handle(event)
            yield 1000 * (perf_counter() - start)


def figures() -> Iterator[Figure]:
    assert set(FUNCTIONS) == {name for name in s8.__all__ if name.islower()}
    assert set(CHARTS) == set(charts.__all__)
    with TemporaryDirectory() as folder:
        for size, players in SIZES.items():
            deals = [Deal(players, folder) for _ in range(RUNS)]
            for name, call in FUNCTIONS.items():
                times = [run(call, deal).milliseconds for deal in deals]
                yield Figure(f"s8.{name}, {size}", median(times), "ms")
            for name, call in CHARTS.items():
                drawn = run(lambda d, call=call: call(d).svg(), deals[0])
                yield Figure(f"charts.{name}, {size}", drawn.milliseconds, "ms")
            for name in sorted({*widgets.__all__} - {"as_the_text_says", "live"}):
                yield from widget_figures(name, size, deals)


def widget_figures(name: str, size: str, deals: list[Deal]) -> Iterator[Figure]:
    def made(deal: Deal) -> object:
        widget = getattr(widgets, name)(*ARGUMENTS.get(name, lambda _: ())(deal))
        if isinstance(widget, Widget):
            widget.html()
        return widget

    runs = [run(made, deal) for deal in deals]
    yield Figure(f"widgets.{name}, {size}", median(one.milliseconds for one in runs), "ms")
    live = [(one.result, one.deal) for one in runs if isinstance(one.result, Widget)]
    if times := [time for one in live for time in clicks(*one)]:
        yield Figure("  a click, 95th percentile", p95(times), "ms")
