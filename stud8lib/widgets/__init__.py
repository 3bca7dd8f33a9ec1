"""What the chapters call. Each widget is live in a notebook and in the published book."""

from stud8lib.widgets.calculator import odds
from stud8lib.widgets.comparing import compare_lows
from stud8lib.widgets.dealing import deal
from stud8lib.widgets.dividing import divide
from stud8lib.widgets.figures import (
    by_house,
    high_rankings,
    house_rules,
    low_ladder,
    neighbours,
    outcomes,
    showdown,
)
from stud8lib.widgets.one_question import (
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
from stud8lib.widgets.picking import pick_five
from stud8lib.widgets.playing import play
from stud8lib.widgets.practising import practice
from stud8lib.widgets.printing import worksheets
from stud8lib.widgets.replaying import replay
from stud8lib.widgets.revealing import reveal
from stud8lib.widgets.searching import search
from stud8lib.widgets.settling import settle_pot
from stud8lib.widgets.steps import exercise, walkthrough
from stud8lib.widgets.tracking import track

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
    "neighbours",
    "odds",
    "outcomes",
    "pick_five",
    "play",
    "practice",
    "replay",
    "reveal",
    "search",
    "settle_pot",
    "showdown",
    "track",
    "walkthrough",
    "worksheets",
]
