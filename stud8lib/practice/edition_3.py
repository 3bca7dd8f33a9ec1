"""Edition 3 of the drills: edition 2's topics, and a live dealer's. It is frozen, and so are the
order and the number of the situations and options of each ruling that it names.
"""

from collections.abc import Callable
from functools import partial

from stud8lib.coach.questions.base import Question
from stud8lib.practice import edition_2
from stud8lib.practice.dealer_scenes import gathering, pot_order, ruling_on, showing
from stud8lib.practice.topics import Target, Topic

_SEATS = {1: range(3, 4), 2: range(4, 5), 3: range(5, 6)}


def _rulings(*levels: str) -> tuple[Target, ...]:
    """The ids of the rulings at each level."""
    return tuple(
        Target(ruling, partial(ruling_on, ruling), level)
        for level, rulings in enumerate(levels, 1)
        for ruling in rulings.split()
    )


def _at_tables(
    scene: Callable[..., Question | None], *aims: tuple[str, int, int]
) -> tuple[Target, ...]:
    """Each aim is a mistake, how many players are all-in, and a level."""
    return tuple(
        Target(mistake, partial(scene, all_ins, seats=_SEATS[level]), level)
        for mistake, all_ins, level in aims
    )


TOPICS = edition_2.TOPICS | {
    "gather": Topic(
        "Side pots from the bets",
        _at_tables(
            gathering,
            ("one-pot-for-every-bet", 1, 1),
            ("one-pot-for-every-bet", 1, 2),
            ("folded-bets-left-out", 1, 2),
            ("one-pot-for-every-bet", 2, 3),
        ),
    ),
    "shows-first": Topic(
        "Who shows first",
        _at_tables(
            showing,
            ("last-to-act-shows-first", 0, 1),
            ("best-board-shows-first", 0, 1),
            ("first-bettor-shows-first", 0, 2),
            ("last-to-act-shows-first", 0, 2),
            ("best-board-shows-first", 1, 3),
        ),
    ),
    "procedure": Topic(
        "Running a hand",
        (
            *_rulings(
                "check-raise words-bind cards-speak",
                "announcing oversized-chip show-order show-all-seven",
                "string-raise speak-up",
            ),
            Target("pot-order", pot_order, 3),
        ),
    ),
    "rulings": Topic(
        "When something goes wrong",
        _rulings(
            "misdeal exposed-down-card picked-up-cards short-bet",
            "late-misdeal wrong-bring-in absent-player fold-to-no-bet",
            "out-of-turn early-card last-card-up",
        ),
    ),
}
