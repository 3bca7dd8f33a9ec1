"""The catalogue of wrong rules. Each can be run, and overrides one step of the real engine."""

from stud8lib.coach.mistakes import hands, money, table, winners
from stud8lib.coach.mistakes.base import Rule

# Each list is in the order that its rules are offered when several fit one answer.
HAND_RULES: tuple[type[Rule], ...] = (
    winners.AddsLowRanks,
    winners.ReadsLowUpward,
    winners.TopCardOnly,
    winners.SixthCardBreaksLowTie,
    winners.SuitBreaksLowTie,
    winners.SixthCardBreaksHighTie,
    winners.SuitBreaksHighTie,
    hands.AceNeverLow,
    hands.EightDoesNotQualify,
    hands.NoQualifier,
    hands.PairSpoilsLow,
    hands.CountsCards,
    hands.StraightOrFlushSpoilsLow,
    hands.OmahaConstruction,
    hands.OneFiveForBoth,
    hands.WheelIsNoStraight,
    hands.ThreePair,
)
POT_RULES: tuple[type[Rule], ...] = (
    winners.EveryLowIsPaid,
    winners.NobodyScoops,
    winners.WheelAlwaysScoops,
    winners.BeatenLowIsDead,
    winners.OutsideLowSplitsSidePot,
    money.LowHalfHeldOver,
    money.WinnersShareEqually,
    money.NoSidePots,
    money.FoldedChipsLeftOut,
    money.MergesPots,
    money.OddChipToLow,
    money.OddChipBySeat,
    money.AwardIsProfit,
)
DRAW_RULES: tuple[type[Rule], ...] = (
    hands.FoldedCardsAreLive,
    hands.AceNeverLow,
    hands.EightDoesNotQualify,
    hands.NoQualifier,
    hands.PairSpoilsLow,
    hands.CountsCards,
)
ORDER_RULES: tuple[type[Rule], ...] = (
    table.AceBringsIn,
    table.RazzOrder,
    table.DoorTieBySeat,
    table.LastLeaderLeads,
    table.FourFlushBeatsPair,
)
BETTING_RULES: tuple[type[Rule], ...] = (
    table.OpenPairBigBet,
    table.SmallBetOnLateStreets,
    table.ForgetsOwnWager,
    table.CompletionAddsFullBet,
    table.AnteCountsTowardCall,
)
RULES = {
    rule.id: rule for rule in (*HAND_RULES, *POT_RULES, *DRAW_RULES, *ORDER_RULES, *BETTING_RULES)
}
