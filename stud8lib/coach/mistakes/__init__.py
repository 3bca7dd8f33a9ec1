"""The catalogue of wrong rules. Each can be run, and overrides one step of the real engine."""

from stud8lib.coach.mistakes import hands, money, table, winners
from stud8lib.coach.mistakes.base import Rule

# A question tries only the lists that belong to what it asks. When several rules fit one answer
# equally well, the earlier is named first, so the more particular ones come first.
LOW_RULES: tuple[type[Rule], ...] = (
    winners.ReadsLowUpward,
    winners.AddsLowRanks,
    winners.TopCardOnly,
    winners.SixthCardBreaksLowTie,
    winners.SuitBreaksLowTie,
    hands.CountsCards,
    hands.NoQualifier,
    hands.StraightOrFlushSpoilsLow,
    hands.AceNeverLow,
    hands.EightDoesNotQualify,
    hands.PairSpoilsLow,
    hands.OmahaConstruction,
)
HAND_RULES: tuple[type[Rule], ...] = (
    winners.KickersIgnored,
    winners.SixthCardBreaksHighTie,
    winners.SuitBreaksHighTie,
    hands.ThreePair,
    hands.FirstGoodHigh,
    hands.WheelIsNoStraight,
    hands.OneFiveForBoth,
    *LOW_RULES,
)
WINNER_RULES: tuple[type[Rule], ...] = (
    money.NoSidePots,
    winners.BeatenLowIsDead,
    winners.OutsideLowSplitsSidePot,
    winners.WheelAlwaysScoops,
    *HAND_RULES,
    winners.EveryLowIsPaid,
    winners.NobodyScoops,
)
CHIP_RULES: tuple[type[Rule], ...] = (
    money.OddChipToLow,
    money.OddChipBySeat,
    money.MergesPots,
    money.WinnersShareEqually,
    money.LowHalfHeldOver,
    money.FoldedChipsLeftOut,
    money.AwardIsProfit,
)
DRAW_RULES: tuple[type[Rule], ...] = (
    hands.FoldedCardsAreLive,
    hands.SeenCardsAreLive,
    hands.AceNeverLow,
    hands.EightDoesNotQualify,
    hands.NoQualifier,
    hands.PairSpoilsLow,
    hands.CountsCards,
)
ORDER_RULES: tuple[type[Rule], ...] = (
    table.AceBringsIn,
    table.DoorTieBySeat,
    table.TiedBoardsBySuit,
    table.TiedBoardsBySeat,
    table.BoardKickersIgnored,
    table.FourFlushBeatsPair,
    table.LastLeaderLeads,
    table.RazzOrder,
)
BETTING_RULES: tuple[type[Rule], ...] = (
    table.ShortAllInIsABet,
    table.HalfABetIsCompleted,
    table.OpenPairBigBet,
    table.SmallBetOnLateStreets,
    table.ForgetsOwnWager,
    table.CompletionAddsFullBet,
    table.AnteCountsTowardCall,
)
GATHERING_RULES: tuple[type[Rule], ...] = (table.OnePotForEveryBet, table.FoldedBetsLeftOut)
SHOWING_RULES: tuple[type[Rule], ...] = (
    table.FirstBettorShowsFirst,
    table.BestBoardShowsFirst,
    table.LastToActShowsFirst,
)
RULES: dict[str, type[Rule]] = {
    rule.id: rule
    for rule in (
        *(*WINNER_RULES, *CHIP_RULES, *DRAW_RULES, *ORDER_RULES, *BETTING_RULES),
        *(*GATHERING_RULES, *SHOWING_RULES),
    )
}
