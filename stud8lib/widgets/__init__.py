"""What the chapters call. Each widget is live in a notebook and in the published book."""

from stud8lib.views.examples import outs, paid, ranked, turn
from stud8lib.views.figures import (
    by_house,
    high_rankings,
    house_rules,
    low_ladder,
    neighbours,
    outcomes,
    showdown,
)
from stud8lib.widgets.ask import (
    ask,
    ask_amount,
    ask_awards,
    ask_best_low,
    ask_draw,
    ask_first,
    ask_fives,
    ask_likelier,
    ask_low,
    ask_winners,
)
from stud8lib.widgets.compare_lows import compare_lows
from stud8lib.widgets.deal import deal
from stud8lib.widgets.divide import divide
from stud8lib.widgets.exercise import exercise
from stud8lib.widgets.my_house import my_house
from stud8lib.widgets.odds import odds
from stud8lib.widgets.pick_five import pick_five
from stud8lib.widgets.play import play
from stud8lib.widgets.practice import practice
from stud8lib.widgets.replay import replay
from stud8lib.widgets.reveal import reveal
from stud8lib.widgets.search import search
from stud8lib.widgets.settle_pot import settle_pot
from stud8lib.widgets.track import track
from stud8lib.widgets.walkthrough import walkthrough
from stud8lib.widgets.worksheets import worksheets

__all__ = [
    "ask",
    "ask_amount",
    "ask_awards",
    "ask_best_low",
    "ask_draw",
    "ask_first",
    "ask_fives",
    "ask_likelier",
    "ask_low",
    "ask_winners",
    "by_house",
    "compare_lows",
    "deal",
    "divide",
    "exercise",
    "high_rankings",
    "house_rules",
    "low_ladder",
    "my_house",
    "neighbours",
    "odds",
    "outcomes",
    "outs",
    "paid",
    "pick_five",
    "play",
    "practice",
    "ranked",
    "replay",
    "reveal",
    "search",
    "settle_pot",
    "showdown",
    "track",
    "turn",
    "walkthrough",
    "worksheets",
]
