"""Finding the mistakes that would explain a payout."""

from __future__ import annotations

from collections.abc import Mapping

from stud8lib.coach.mistakes.base import Mistake
from stud8lib.game.chips import AmountLike, amount
from stud8lib.game.errors import IllegalInput, expect, quote
from stud8lib.game.houses import House
from stud8lib.game.notation import CardsLike
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Players, read_showdown
from stud8lib.questions.awards import DividePot
from stud8lib.questions.parts import Answer, Award


def diagnose(
    players: Players | Settlement,
    awards: Mapping[str, AmountLike],
    pot: AmountLike | None = None,
    rules: str | House | None = None,
    community: CardsLike | None = None,
    chip: AmountLike | None = None,
) -> list[Mistake]:
    """Every mistake that gives this payout, likeliest first. A name left out gets nothing.

    Give the deal as you would to `settle`, or just give the result of `settle`.

    >>> hands = {"Nora": "Ac 2d 3h 4s 6c Kd Qh", "Eli": "Js Jd Jc 9s 9h 8d 2c"}
    >>> s8.diagnose(hands, {"Nora": 51, "Eli": 50}, pot=101)[0].id
    'odd-chip-to-low'
    """
    if not isinstance(players, Settlement):
        showdown = read_showdown(players, pot, rules, community, chip)
    elif all(term is None for term in (pot, rules, community, chip)):
        showdown = players.showdown
    else:
        raise IllegalInput(
            "A result of settle() has its own pot and rules, so give just the awards."
        )
    expect(awards, Mapping, "a mapping of names to awards")
    given = {seat.name: amount(awards.get(seat.name, 0)) for seat in showdown.seats}
    for name in awards:
        if name not in given:
            raise IllegalInput(f"There is an award for {quote(name)}, who has no seat.")
    if len(showdown.hands) < 2 or any(given[name] for name in given.keys() - showdown.hands.keys()):
        return []  # no wrong rule in the catalogue pays a folded hand
    answer: Answer = {Award(name): chips for name, chips in given.items()}
    question = DividePot(showdown)
    if not question.differences(answer, question.answer):
        return []
    return [rule.mistake(question.evidence(rule)) for rule in question.culprits(answer)]
