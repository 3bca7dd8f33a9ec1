"""Seven-Card Stud Hi-Lo, eight or better. Importing this loads only the standard library."""

from stud8lib.coach.questions.pots import diagnose
from stud8lib.game.betting import Stakes
from stud8lib.game.cards import Card, Cards
from stud8lib.game.deal import deal
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error
from stud8lib.game.hands import best_high, best_low, selections
from stud8lib.game.houses import HOUSES, House
from stud8lib.game.notation import card, cards
from stud8lib.game.settle import settle
from stud8lib.game.showdown import Player
from stud8lib.history.loading import load_histories
from stud8lib.history.phh_writer import to_phh
from stud8lib.odds.census import census
from stud8lib.odds.draws import low_chance, low_chance_by_top
from stud8lib.odds.equity import equity
from stud8lib.practice.drills import drill

__all__ = [
    "HOUSES",
    "Card",
    "Cards",
    "House",
    "IllegalInput",
    "MalformedInput",
    "Player",
    "Stakes",
    "Stud8Error",
    "best_high",
    "best_low",
    "card",
    "cards",
    "census",
    "deal",
    "diagnose",
    "drill",
    "equity",
    "load_histories",
    "low_chance",
    "low_chance_by_top",
    "selections",
    "settle",
    "to_phh",
]
