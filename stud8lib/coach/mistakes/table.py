"""Wrong rules for a hand in play: who acts, for how much, where it goes, and who shows first."""

from dataclasses import replace
from typing import ClassVar

from stud8lib.coach.mistakes.base import Section, TableReader
from stud8lib.coach.mistakes.winners import KickersIgnored
from stud8lib.coach.neighbours import unqualified_low
from stud8lib.game import order, table_work
from stud8lib.game.betting import Round
from stud8lib.game.cards import Card, Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.hands import Category, best, high_of
from stud8lib.game.houses import House
from stud8lib.game.words import STREETS, agreeing, named, whose

ORDER, BETTING, DEALING = "04-who-acts-first", "05-betting", "12-running-a-hand"


def _aces_low(boards: order.Boards) -> order.Boards:
    return {name: Cards(Card(c.low_rank, c.suit) for c in board) for name, board in boards.items()}


class AceBringsIn(TableReader):
    id = "ace-brings-in"
    title = "Counting the ace as low for the bring-in"
    truth = "For the bring-in, the ace is the highest card."
    section = Section(ORDER, "The bring-in")

    def leader(self) -> str:
        hand = self.hand
        return order.low_card(_aces_low(hand.boards)) if hand.street == 3 else super().leader()


class RazzOrder(TableReader):
    id = "razz-order"
    title = "Starting from the wrong end"
    truth = "The lowest card brings it in. After that, the best high hand showing goes first."
    section = Section(ORDER, "The best board goes first")
    elsewhere = "It's the other way round in Razz, which is stud played for low only."

    def leader(self) -> str:
        boards = self.hand.lead_boards
        if self.hand.street == 3:
            return max(boards, key=_aces_low(boards).__getitem__)
        return max(boards, key=lambda name: unqualified_low(boards[name]))

    def has_premise(self) -> bool:
        boards = self.hand.lead_boards
        return high_of(boards[self.leader()]) != high_of(boards[super().leader()])


class DoorTieBySeat(TableReader):
    id = "door-tie-by-seat"
    title = "Breaking the tie by seat"
    truth = "If two low cards have the same rank, the lower suit brings it in."
    section = Section(ORDER, "The bring-in")
    elsewhere = "Seats do settle tied boards on later streets, in most houses."

    def leader(self) -> str:
        suitless = {name: Cards([Card(up[0].rank, 0)]) for name, up in self.hand.boards.items()}
        return order.low_card(suitless) if self.hand.street == 3 else super().leader()


class LastLeaderLeads(TableReader):
    id = "last-leader-leads"
    title = "Letting the same player go first again"
    truth = "Look at the up cards again on every street, because the lead can change."
    section = Section(ORDER, "The best board goes first")
    elsewhere = "The order stays put only in games with a button, such as hold'em."

    def leader(self) -> str:
        before = max(3, self.hand.street - 1)
        boards = {name: Cards(board[: before - 2]) for name, board in self.hand.boards.items()}
        return order.leader(boards, before, self.hand.house)

    def has_premise(self) -> bool:
        """The player did act first on the street before."""
        before = [one.player for one in self.hand.log if one.street == self.hand.street - 1]
        return before[:1] == [self.first()]


class BoardKickersIgnored(TableReader):
    id = "board-kickers-ignored"
    title = "Stopping at the top card"
    truth = "If the top cards or the pairs match, the next highest card decides who's first."
    section = Section(ORDER, "The best board goes first")

    def leader(self) -> str:
        if self.hand.street == 3:
            return super().leader()
        boards = self.hand.lead_boards
        tied = best({name: KickersIgnored().high(boards[name]) for name in boards}, boards)
        return order.break_tie(boards, tied, self.hand.house)


class _BreaksTiedBoards(TableReader):
    section = Section("fine-points", "Tied boards")
    by: ClassVar[str]

    @classmethod
    def is_right_in(cls, house: House) -> bool:
        return house.tied_boards == cls.by

    def leader(self) -> str:
        hand = self.hand
        return order.leader(hand.lead_boards, hand.street, replace(hand.house, tied_boards=self.by))


class TiedBoardsBySuit(_BreaksTiedBoards):
    id = "tied-boards-by-suit"
    title = "Breaking the tie by suit"
    truth = "When two boards tie here, the first one clockwise from the dealer acts first."
    elsewhere = "Suits do settle tied boards under the TDA's rules."
    by = "suit"


class TiedBoardsBySeat(_BreaksTiedBoards):
    id = "tied-boards-by-seat"
    title = "Breaking the tie by seat"
    truth = "When two boards tie here, the one with the highest card by suit acts first."
    elsewhere = "Seats do settle tied boards in most other houses."
    by = "seat"


class FourFlushBeatsPair(TableReader):
    id = "four-flush-beats-pair"
    title = "Counting four to a flush or straight"
    truth = "Four cards to a flush or a straight aren't a hand yet, so any pair beats them."
    section = Section(ORDER, "The best board goes first")
    elsewhere = "Four-card draws do beat a pair in Sökö, or Canadian stud."

    def leader(self) -> str:
        def draws(board: Cards) -> bool:
            ranks = sorted({card.rank for card in board})
            in_a_row = len(ranks) == 4 and ranks[3] - ranks[0] == 3
            return in_a_row or (len(board) == 4 and len({card.suit for card in board}) == 1)

        boards, leader = self.hand.lead_boards, super().leader()
        drawing = {name: board for name, board in boards.items() if draws(board)}
        if drawing and high_of(boards[leader]).category <= Category.ONE_PAIR:
            return order.best_boards(drawing)[0]
        return leader


class _Miscounts(TableReader):
    def resized(self, size: Amount) -> Round:
        """This round as it would stand had every bet been `size`."""
        betting = self.hand.betting
        if betting.level != betting.bets * betting.size:  # a short all-in does not scale
            return betting
        wagers = {name: chips // betting.size * size for name, chips in betting.wagers.items()}
        level = betting.bets * size
        return replace(betting, size=size, wagers=wagers, level=level, full=level)

    def evidence(self) -> list[str]:
        hand = self.hand
        return [f"On {STREETS[hand.street]} street here, a full bet is {money(hand.betting.size)}."]


class OpenPairBigBet(_Miscounts):
    id = "open-pair-big-bet"
    title = "Using the big bet for a pair showing"
    truth = "Fourth street is always the small bet, even with a pair showing."
    section = Section(BETTING, "Small and big bets")
    elsewhere = "An open pair does allow the big bet in Stud High cash games."

    def pairs(self) -> list[Cards]:
        return [up for up in self.hand.boards.values() if len(up) == 2 and up[0].rank == up[1].rank]

    def betting(self) -> Round:
        return self.resized(self.hand.stakes.big_bet) if self.pairs() else super().betting()

    def evidence(self) -> list[str]:
        return [f"The {self.pairs()[0].label} changes nothing.", *super().evidence()]


class SmallBetOnLateStreets(_Miscounts):
    id = "small-bet-on-late-streets"
    title = "Staying with the small bet"
    truth = "From fifth street on, every bet and raise is the big bet."
    section = Section(BETTING, "Small and big bets")

    def betting(self) -> Round:
        hand = self.hand
        return self.resized(hand.stakes.small_bet) if hand.street >= 5 else super().betting()


class ForgetsOwnWager(_Miscounts):
    id = "forgets-own-wager"
    title = "Paying the whole bet again"
    truth = "Chips that you've already put in on this street count, including the bring-in."
    section = Section(BETTING, "What it costs to call")

    def betting(self) -> Round:
        return replace(super().betting(), wagers={})

    def evidence(self) -> list[str]:
        betting = self.hand.betting
        name = betting.waiting[0]
        has, chips = agreeing(name, "have"), money(betting.wagers.get(name, 0))
        return [f"{named(name, opens=True)} already {has} {chips} in."]


class CompletionAddsFullBet(_Miscounts):
    id = "completion-adds-full-bet"
    title = "Adding a full bet to the bring-in"
    truth = "Completing only brings the bet up to the small bet. It doesn't add one on top."
    section = Section(BETTING, "Completing")
    elsewhere = "A raise over the big blind in limit hold'em does add a full bet."

    def betting(self) -> Round:
        hand, betting = self.hand, super().betting()
        if hand.street > 3 or not any(action.kind == "bring-in" for action in hand.log):
            return betting
        extra = hand.stakes.bring_in
        wagers = {name: put + extra if put > extra else put for name, put in betting.wagers.items()}
        level = betting.level + extra if betting.bets else betting.level
        return replace(betting, wagers=wagers, level=level, full=betting.full + extra)


class AnteCountsTowardCall(_Miscounts):
    id = "ante-counts-toward-call"
    title = "Counting the ante toward the bet"
    truth = "Your ante went in before the betting started, so it doesn't count toward a call."
    section = Section(BETTING, "What it costs to call")
    elsewhere = "A blind in hold'em does count toward a call."

    def betting(self) -> Round:
        betting, ante = super().betting(), self.hand.stakes.ante if self.hand.street == 3 else 0
        return replace(betting, wagers={n: betting.wagers.get(n, 0) + ante for n in betting.stacks})

    def evidence(self) -> list[str]:
        player, ante = self.hand.betting.waiting[0], money(self.hand.stakes.ante)
        return [f"{whose(player, opens=True)} ante of {ante} takes nothing off."]


class ShortAllInIsABet(_Miscounts):
    id = "short-all-in-is-a-bet"
    title = "Raising on top of a short all-in"
    truth = (
        "An all-in for less than half a bet isn't a bet. You can complete it, but you can't raise"
        " it."
    )
    section = Section("fine-points", "Short all-ins")

    def betting(self) -> Round:
        betting = super().betting()
        is_bring_in = self.hand.street == 3 and not betting.bets
        return betting if is_bring_in else replace(betting, full=betting.level)


class HalfABetIsCompleted(_Miscounts):
    id = "half-a-bet-is-completed"
    title = "Completing an all-in that counts as a bet"
    truth = "An all-in of half a bet or more counts as a full bet, so a raise adds a bet to it."
    section = Section("fine-points", "Short all-ins")

    def betting(self) -> Round:
        betting = super().betting()
        return replace(betting, full=betting.full // betting.size * betting.size)


class OnePotForEveryBet(TableReader):
    id = "one-pot-for-every-bet"
    title = "Sweeping every bet into one pot"
    truth = (
        "An all-in player can only win their own amount from each bet. The rest starts a side pot."
    )
    section = Section(DEALING, "Side pots from the bets")

    def gathered(self) -> dict[str, Amount]:
        right = super().gathered()
        first = next(name for name, chips in right.items() if chips)
        return dict.fromkeys(right, 0) | {first: sum(right.values())}


class FoldedBetsLeftOut(TableReader):
    id = "folded-bets-left-out"
    title = "Leaving a folded player's bet behind"
    truth = "If a player bets and then folds, their bet is gathered like any other."
    section = Section(DEALING, "Side pots from the bets")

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
    section = Section(DEALING, "Who shows first")

    def shows_first(self) -> str | None:
        return self.leader()


class FirstBettorShowsFirst(TableReader):
    id = "first-bettor-shows-first"
    title = "Asking the bettor to show before the raiser"
    truth = "The last player to bet or raise shows first."
    section = Section(DEALING, "Who shows first")

    def shows_first(self) -> str | None:
        _, raised = table_work.last_round(self.hand)
        return next((name for name in raised if name in self.hand.boards), super().shows_first())


class LastToActShowsFirst(TableReader):
    id = "last-to-act-shows-first"
    title = "Asking the last to act to show first"
    truth = "A caller has paid to see, so shows later. If nobody bet, the first to act shows first."
    section = Section(DEALING, "Who shows first")

    def shows_first(self) -> str | None:
        acted, _ = table_work.last_round(self.hand)
        return next(name for name in reversed(acted) if name in self.hand.boards)
