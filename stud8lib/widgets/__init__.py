"""What the chapters call. Each widget is live in a notebook and in the published book."""

from stud8lib.views.code_checks import check_division, check_high, check_low
from stud8lib.views.examples import outs, paid, ranked, turn
from stud8lib.views.figures import (
    by_house,
    by_rulebook,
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
    ask_gather,
    ask_likelier,
    ask_low,
    ask_ruling,
    ask_shows_first,
    ask_winners,
)
from stud8lib.widgets.claims import as_the_text_says
from stud8lib.widgets.compare_lows import compare_lows
from stud8lib.widgets.deal import deal
from stud8lib.widgets.deal_a_hand import deal_a_hand
from stud8lib.widgets.divide import divide
from stud8lib.widgets.exam import exam
from stud8lib.widgets.exercise import exercise
from stud8lib.widgets.homework import homework
from stud8lib.widgets.live import live
from stud8lib.widgets.my_house import my_house
from stud8lib.widgets.odds import odds
from stud8lib.widgets.pick_five import pick_five
from stud8lib.widgets.play import play
from stud8lib.widgets.practice import practice
from stud8lib.widgets.replay import replay
from stud8lib.widgets.report import report
from stud8lib.widgets.reveal import reveal
from stud8lib.widgets.search import search
from stud8lib.widgets.settle_pot import settle_pot
from stud8lib.widgets.sprint import sprint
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
ask_gather = live(ask_gather)
ask_likelier = live(ask_likelier)
ask_low = live(ask_low)
ask_ruling = live(ask_ruling)
ask_shows_first = live(ask_shows_first)
ask_winners = live(ask_winners)
compare_lows = live(compare_lows)
deal = live(deal)
deal_a_hand = live(deal_a_hand)
divide = live(divide)
exam = live(exam)
exercise = live(exercise)
homework = live(homework)
my_house = live(my_house)
odds = live(odds)
pick_five = live(pick_five)
play = live(play)
practice = live(practice)
replay = live(replay)
report = live(report)
reveal = live(reveal)
search = live(search)
settle_pot = live(settle_pot)
sprint = live(sprint)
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
    "ask_gather",
    "ask_likelier",
    "ask_low",
    "ask_ruling",
    "ask_shows_first",
    "ask_winners",
    "by_house",
    "by_rulebook",
    "check_division",
    "check_high",
    "check_low",
    "compare_lows",
    "deal",
    "deal_a_hand",
    "divide",
    "exam",
    "exercise",
    "high_rankings",
    "homework",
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
    "report",
    "reveal",
    "search",
    "settle_pot",
    "showdown",
    "sprint",
    "track",
    "turn",
    "walkthrough",
    "worksheets",
]
