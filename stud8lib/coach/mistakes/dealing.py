"""Wrong rules for gathering the bets, and for who shows first."""

from stud8lib.coach.mistakes.base import Section, TableReader
from stud8lib.coach.mistakes.procedure import CHAPTER
from stud8lib.game import table_work
from stud8lib.game.chips import Amount

GATHERING, SHOWING = (
    Section(CHAPTER, "Side pots from the bets"),
    Section(CHAPTER, "Who shows first"),
)


class OnePotForEveryBet(TableReader):
    id = "one-pot-for-every-bet"
    title = "Sweeping every bet into one pot"
    truth = "An all-in can win only its own amount from each bet. The rest starts a side pot."
    section = GATHERING

    def gathered(self) -> dict[str, Amount]:
        right = super().gathered()
        first = next(name for name, chips in right.items() if chips)
        return dict.fromkeys(right, 0) | {first: sum(right.values())}


class FoldedBetsLeftOut(TableReader):
    id = "folded-bets-left-out"
    title = "Leaving a folded player's bet behind"
    truth = "A bet that was made before a fold is gathered like any other."
    section = GATHERING

    def gathered(self) -> dict[str, Amount]:
        bets = table_work.bets_in_front(self.hand)
        return table_work.gathered(self.hand, {n: bets[n] for n in bets if n in self.hand.boards})


class BestBoardShowsFirst(TableReader):
    id = "best-board-shows-first"
    title = "Asking the best board to show, whatever the betting"
    truth = (
        "The last to bet or raise shows first, or with no bet the first to act. A player who is"
        " all-in for the main pot waits."
    )
    section = SHOWING

    def shows_first(self) -> str | None:
        return self.leader()


class FirstBettorShowsFirst(TableReader):
    id = "first-bettor-shows-first"
    title = "Asking the bettor to show before the raiser"
    truth = "It is the last player to put the wager up who shows first."
    section = SHOWING

    def shows_first(self) -> str | None:
        _, raised = table_work.last_round(self.hand)
        return next((name for name in raised if name in self.hand.boards), super().shows_first())


class LastToActShowsFirst(TableReader):
    id = "last-to-act-shows-first"
    title = "Asking the last to act to show first"
    truth = "A caller has paid to see, and shows later. With no bet, the first to act shows first."
    section = SHOWING

    def shows_first(self) -> str | None:
        acted, _ = table_work.last_round(self.hand)
        return next(name for name in reversed(acted) if name in self.hand.boards)
