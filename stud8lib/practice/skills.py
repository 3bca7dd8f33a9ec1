"""The topics from easiest to hardest, with the one that each stands on and where it is taught."""

from typing import NamedTuple

from stud8lib.coach.mistakes.base import Section


class Skill(NamedTuple):
    beneath: str
    section: Section


SKILLS = {
    topic: Skill(beneath, Section(chapter, heading))
    for topic, beneath, chapter, heading in (
        ("is-low", "", "03-reading-a-low", "Count ranks"),
        ("bring-in", "", "04-who-acts-first", "The bring-in"),
        ("which-low", "is-low", "03-reading-a-low", "Then compare from the top"),
        ("fives", "is-low", "02-seven-cards-two-hands", "Any five of the seven"),
        ("leader", "bring-in", "04-who-acts-first", "The best board leads"),
        ("halves", "which-low", "01-the-game", "One pot, two prizes"),
        ("call", "leader", "05-betting", "Completing"),
        ("divide", "halves", "06-dividing-the-pot", "Halve first"),
        ("quarters", "divide", "06-dividing-the-pot", "A tie divides its own half"),
        ("can-low", "is-low", "10-exposed-cards", "Can it still get there"),
        ("side-pots", "divide", "07-side-pots", "List who is eligible"),
        ("odd-chips", "quarters", "08-odd-chips", "Within a half"),
        ("shows-first", "leader", "12-running-a-hand", "Who shows first"),
        ("gather", "call", "12-running-a-hand", "Side pots from the bets"),
        ("procedure", "shows-first", "12-running-a-hand", "Words and chips"),
        ("rulings", "procedure", "13-when-something-goes-wrong", "In short"),
    )
}
