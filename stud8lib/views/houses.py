"""The rules on which houses differ, in words."""

from collections.abc import Iterable

import htpy as h

from stud8lib.coach.rulings import BOOKS
from stud8lib.game.houses import LESSON, House
from stud8lib.views.controls import lines

TITLES = {
    "cap": "Bets on a street",
    "cap_lifted": "The cap is lifted",
    "tied_boards": "Tied boards: who leads",
    "odd_chip_high": "Odd chip in a tied high",
    "odd_chip_low": "Odd chip in a tied low",
    "evens_out": "The same players tie both ways",
    "spare_cards": "Cards needed for everyone's own seventh",
    "community_leads": "A community card counts for the lead",
    "deals_to_folded": "A seat that folds to no bet is dealt to",
    "rulebook": "When something goes wrong, it follows",
}
_WORDING = {
    "round-begins-heads-up": "if a round begins heads-up",
    "heads-up": "once heads-up, unless capped",
    "two-dealt-in": "with two left in the event",
    "suit": "highest card by suit",
    "None": "no cap",
    "True": "yes",
    "False": "no",
    "highest-of-five": "best suit on the top card that plays",
    "highest-of-seven": "highest of all seven cards",
    "lowest-of-seven": "lowest of all seven cards",
    "seat": "first clockwise from the dealer",
}


def in_words(house: House, rule: str) -> str:
    if rule == "spare_cards":
        return "one for each player" + (
            f", and {house.spare_cards} more" if house.spare_cards else ""
        )
    if rule == "evens_out" and not house.evens_out:
        return "each half by itself"
    if rule == "evens_out":
        as_high = ", with a last chip placed as for high" if house.last_chip == "as-high" else ""
        return f"shared as evenly as possible{as_high}"
    if rule == "rulebook":
        return BOOKS[house.rulebook]
    value = str(getattr(house, rule))
    return _WORDING.get(value, value)


def how_they_differ(houses: Iterable[House]) -> h.Node:
    """Each rule in which these houses differ from the book's, for whoever is marked under them."""

    def changes(house: House) -> list[str]:
        changed = (rule for rule in TITLES if in_words(house, rule) != in_words(LESSON, rule))
        return [f"{TITLES[rule]}: {in_words(house, rule)}." for rule in changed]

    return [
        h.div(".s8-house")[h.b[f"How {house.name} differs from the book"], lines(said)]
        for house in dict.fromkeys(houses)
        if (said := changes(house))
    ]
