"""What the chapters call. Each widget is live in a notebook and in the published book."""

from stud8lib.views.code_checks import check_division, check_high, check_low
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
from stud8lib.widgets.claims import as_the_text_says
from stud8lib.widgets.compare_lows import compare_lows
from stud8lib.widgets.deal import deal
from stud8lib.widgets.divide import divide
from stud8lib.widgets.exercise import exercise
from stud8lib.widgets.live import live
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

ask = live(ask)
ask_amount = live(ask_amount)
ask_awards = live(ask_awards)
ask_best_low = live(ask_best_low)
ask_draw = live(ask_draw)
ask_first = live(ask_first)
ask_fives = live(ask_fives)
ask_likelier = live(ask_likelier)
ask_low = live(ask_low)
ask_winners = live(ask_winners)
compare_lows = live(compare_lows)
deal = live(deal)
divide = live(divide)
exercise = live(exercise)
my_house = live(my_house)
odds = live(odds)
pick_five = live(pick_five)
play = live(play)
practice = live(practice)
replay = live(replay)
reveal = live(reveal)
search = live(search)
settle_pot = live(settle_pot)
track = live(track)
walkthrough = live(walkthrough)
worksheets = live(worksheets)

__all__ = [
    "as_the_text_says",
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
    "check_division",
    "check_high",
    "check_low",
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
