"""What a chapter can show. Each widget is live in a notebook and in the published book."""

from stud8lib.questions.awards import ask_awards as ask_awards
from stud8lib.questions.cards import ask_low as ask_low
from stud8lib.questions.choice import ask_choice as ask_choice
from stud8lib.questions.dealing import ask_gather as ask_gather
from stud8lib.questions.dealing import ask_shows_first as ask_shows_first
from stud8lib.questions.draws import ask_draw as ask_draw
from stud8lib.questions.draws import ask_likelier as ask_likelier
from stud8lib.questions.draws import ask_rather as ask_rather
from stud8lib.questions.fives import ask_fives as ask_fives
from stud8lib.questions.price import ask_price as ask_price
from stud8lib.questions.rulings import ask_ruling as ask_ruling
from stud8lib.questions.turns import ask_amount as ask_amount
from stud8lib.questions.turns import ask_first as ask_first
from stud8lib.questions.winners import ask_best_low as ask_best_low
from stud8lib.questions.winners import ask_winners as ask_winners
from stud8lib.views.code_checks import check_division as check_division
from stud8lib.views.code_checks import check_high as check_high
from stud8lib.views.code_checks import check_low as check_low
from stud8lib.views.figures import by_house as by_house
from stud8lib.views.figures import by_rulebook as by_rulebook
from stud8lib.views.figures import high_rankings as high_rankings
from stud8lib.views.figures import house_rules as house_rules
from stud8lib.views.figures import low_ladder as low_ladder
from stud8lib.views.figures import neighbours as neighbours
from stud8lib.views.figures import outcomes as outcomes
from stud8lib.views.figures import outs as outs
from stud8lib.views.figures import paid as paid
from stud8lib.views.figures import ranked as ranked
from stud8lib.views.figures import showdown as showdown
from stud8lib.views.figures import turn as turn
from stud8lib.views.interaction import live as live
from stud8lib.views.text_checks import as_the_text_says as as_the_text_says
from stud8lib.widgets.asking import ask as ask
from stud8lib.widgets.compare_lows import compare_lows as compare_lows
from stud8lib.widgets.deal_a_hand import deal_a_hand as deal_a_hand
from stud8lib.widgets.divide import divide as divide
from stud8lib.widgets.exam import exam as exam
from stud8lib.widgets.exercise import exercise as exercise
from stud8lib.widgets.guided_hand import guided_hand as guided_hand
from stud8lib.widgets.my_house import my_house as my_house
from stud8lib.widgets.odds import odds as odds
from stud8lib.widgets.one_hand import deal as deal
from stud8lib.widgets.one_hand import pick_five as pick_five
from stud8lib.widgets.one_hand import search as search
from stud8lib.widgets.play import play as play
from stud8lib.widgets.practice import practice as practice
from stud8lib.widgets.replay import replay as replay
from stud8lib.widgets.report import report as report
from stud8lib.widgets.reveal import reveal as reveal
from stud8lib.widgets.setting_work import homework as homework
from stud8lib.widgets.setting_work import worksheets as worksheets
from stud8lib.widgets.settle_pot import settle_pot as settle_pot
from stud8lib.widgets.sprint import sprint as sprint
from stud8lib.widgets.track import track as track
from stud8lib.widgets.walkthrough import walkthrough as walkthrough

__all__ = sorted(name for name, value in globals().items() if callable(value))


def __dir__() -> list[str]:
    return __all__
