"""Seven-Card Stud Hi-Lo, eight or better.

Importing this loads the rules alone, which need only the standard library. Odds, hand histories,
drills, `s8.widgets` and `s8.charts` load when you first use them.

>>> s8.settle({"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}, pot=120).awards
{'Nora': 60, 'Eli': 60}
"""

import importlib as _importlib
import typing as _typing

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import DECK, Card, Cards
from stud8lib.game.course import course_house
from stud8lib.game.deal import Hand, deal, random_cards
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error
from stud8lib.game.hands import Category, High, Low, best_high, best_low, selections
from stud8lib.game.houses import HOUSES, House
from stud8lib.game.notation import card, cards
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Player

__version__ = "5.0.0"
__all__ = [
    "DECK",
    "HOUSES",
    "Card",
    "Cards",
    "Category",
    "Hand",
    "High",
    "House",
    "IllegalInput",
    "Low",
    "MalformedInput",
    "Player",
    "Settlement",
    "Stakes",
    "Stud8Error",
    "best_high",
    "best_low",
    "card",
    "cards",
    "census",
    "course_house",
    "deal",
    "diagnose",
    "drill",
    "equity",
    "load_histories",
    "low_chance",
    "low_chance_by_top",
    "random_cards",
    "selections",
    "settle",
    "to_phh",
]

if _typing.TYPE_CHECKING:  # editors and type checkers see everything at once
    from stud8lib import charts as charts
    from stud8lib import widgets as widgets
    from stud8lib.history.loading import load_histories
    from stud8lib.history.phh import to_phh
    from stud8lib.odds.census import census
    from stud8lib.odds.draws import low_chance, low_chance_by_top
    from stud8lib.odds.equity import equity
    from stud8lib.practice.drills import drill
    from stud8lib.questions.diagnosis import diagnose
else:
    _HOMES = {
        "census": "odds.census",
        "diagnose": "questions.diagnosis",
        "drill": "practice.drills",
        "equity": "odds.equity",
        "load_histories": "history.loading",
        "low_chance": "odds.draws",
        "low_chance_by_top": "odds.draws",
        "to_phh": "history.phh",
    }

    def __getattr__(name: str) -> object:
        if name in ("charts", "widgets"):
            return _importlib.import_module(f"stud8lib.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'stud8lib' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"stud8lib.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "charts", "widgets", "__version__"]
