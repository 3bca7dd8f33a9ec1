"""What must be true of a deal for each mistake to be possible. No wrong rule is consulted."""

from collections import Counter
from itertools import combinations

from tests import plain_rules as plain
from tests.plain_rules import low_rank, strength
from tests.support import seats_of

ABOUT_HIGH_OR_CHIPS = {
    *("nobody-scoops", "one-five-for-both", "every-low-is-paid", "wheel-always-scoops"),
    *("wheel-is-no-straight", "three-pair", "kickers-ignored", "first-good-high"),
}
ONLY_ABOUT_CHIPS = {
    *("odd-chip-to-low", "odd-chip-by-seat", "merges-pots", "winners-share-equally"),
    *("low-half-held-over", "folded-chips-left-out", "award-is-profit", "no-side-pots"),
}
WHEEL = [-5, -4, -3, -2, -1]
STRAIGHT = plain.KINDS.index("run")


class Deal:
    def __init__(self, question):
        seats = seats_of(question)
        self.hands = {seat.name: str(seat.cards).split() for seat in seats if not seat.folded}
        self.highs = {name: strength("high", hand) for name, hand in self.hands.items()}
        self.lows = {name: strength("low", hand) for name, hand in self.hands.items()}
        self.folded_chips = sum(seat.paid for seat in seats if seat.folded)
        sizes = {tuple(self.hands): getattr(getattr(question, "showdown", None), "pot", 0)}
        if any(seat.paid for seat in seats):
            sizes = plain.pots({seat.name: seat.paid for seat in seats}, self.hands)
        self.pots = [
            (size, players, *(self.winners(side, players) for side in ("high", "low")))
            for players, size in sizes.items()
        ]

    def winners(self, side, players):
        return plain.winners(side, {name: self.hands[name] for name in players})

    def made(self):
        """Each hand that has a low, with the low's ranks."""
        return [(self.hands[n], [-r for r in low]) for n, low in self.lows.items() if low]

    def low_fives(self):
        for name, hand in self.hands.items():
            for five in combinations(hand, 5):
                if self.lows[name] and plain.five_low(five) == self.lows[name]:
                    yield name, five

    def any_pot(self, test):
        return any(test(*pot) for pot in self.pots)


def ranks(hand):
    return Counter(map(low_rank, hand))


def two_lows(deal):
    return len(deal.made()) > 1


def tied_low(deal):
    return deal.any_pot(lambda size, players, high, low: len(low) > 1)


def tied_high(deal):
    return deal.any_pot(lambda size, players, high, low: len(high) > 1)


def no_low(deal):
    return deal.any_pot(lambda size, players, high, low: not low)


def a_wheel(deal):
    return WHEEL in deal.lows.values()


def a_low_that_is_a_high(deal):
    return any(plain.five_high(five)[0] >= STRAIGHT for _, five in deal.low_fives())


def outside_low(deal):
    return deal.any_pot(lambda size, players, high, low: set(deal.pots[0][3]) - set(players))


PREMISES = {
    "adds-low-ranks": two_lows,
    "reads-low-upward": two_lows,
    "every-low-is-paid": two_lows,
    "top-card-only": lambda deal: len({low[0] for _, low in deal.made()}) < len(deal.made()),
    "sixth-card-breaks-low-tie": tied_low,
    "suit-breaks-low-tie": tied_low,
    "sixth-card-breaks-high-tie": tied_high,
    "suit-breaks-high-tie": tied_high,
    "kickers-ignored": lambda deal: any(
        one != other and one[0] == other[0] and one[1][0] == other[1][0]
        for one, other in combinations(deal.highs.values(), 2)
    ),
    "ace-never-low": lambda deal: any(1 in low for _, low in deal.made()),
    "eight-does-not-qualify": lambda deal: any(8 in low for _, low in deal.made()),
    "razz-no-qualifier": no_low,
    "low-half-held-over": no_low,
    "pair-spoils-low": lambda deal: any(len(ranks(hand)) < 7 for hand, _ in deal.made()),
    "counts-cards-not-ranks": lambda deal: any(
        count > 1 and rank <= 8 for h in deal.hands.values() for rank, count in ranks(h).items()
    ),
    "straight-or-flush-spoils-low": a_low_that_is_a_high,
    "first-good-high": a_low_that_is_a_high,
    "omaha-two-plus-three": lambda deal: any(
        max(
            plain.READ[side](two + three)
            for two in combinations(hand[:2] + hand[6:], 2)
            for three in combinations(hand[2:6], 3)
        )
        != strength(side, hand)
        for hand in deal.hands.values()
        for side in plain.READ
    ),
    "one-five-for-both": lambda deal: any(
        plain.five_high(five) != deal.highs[name] for name, five in deal.low_fives()
    ),
    "wheel-is-no-straight": a_wheel,
    "wheel-always-scoops": a_wheel,
    "three-pair": lambda deal: any(
        sorted(ranks(hand).values()) == [1, 2, 2, 2] for hand in deal.hands.values()
    ),
    "nobody-scoops": lambda deal: deal.any_pot(lambda _, __, high, low: set(high) & set(low)),
    "beaten-low-is-dead": outside_low,
    "outside-low-splits-side-pot": lambda deal: outside_low(deal) and no_low(deal),
    "winners-share-equally": lambda deal: tied_low(deal) or tied_high(deal),
    "no-side-pots": lambda deal: len({(*high, "|", *low) for *_, high, low in deal.pots}) > 1,
    "merges-pots": lambda deal: len({(*h, "|", *low) for *_, h, low in deal.pots}) < len(deal.pots),
    "folded-chips-left-out": lambda deal: deal.folded_chips,
    "odd-chip-to-low": lambda deal: deal.any_pot(lambda size, _, __, low: low and size % 2),
    "odd-chip-by-seat": lambda deal: tied_low(deal) or tied_high(deal),
    "award-is-profit": lambda deal: True,
}


def winning(rule, question, side):
    """Those who win this side of some pot, rightly or under the rule."""
    deal, dealer = Deal(question), question.dealer(rule)
    return {
        name
        for _, players, *_ in deal.pots
        for name in deal.winners(side, players) + dealer.winners(side, players)
    }


def steps_astray(rule, question):
    """How many fives a rule picks that are not the best, and then whether it changes a winner."""
    if not hasattr(rule, "low_cards"):
        return 0, rule.id not in ONLY_ABOUT_CHIPS
    sides = ("low",) if question.prompt.endswith("low?") else ("high", "low")
    astray = 0
    for seat in seats_of(question):
        for side in () if seat.folded else sides:
            five, hand = getattr(rule(), side)(seat.cards), str(seat.cards).split()
            if hasattr(question, "showdown") and seat.name not in winning(rule, question, side):
                continue
            right = strength(side, hand)
            picked = str(five.cards).split() if five else None
            astray += (plain.READ[side](picked) or ["no low"] if picked else []) != right
    return astray, True


def ranks_of(hand, name):
    return sorted(card.rank for card in hand.boards[name])


def is_drawing(board):
    held = sorted({card.rank for card in board})
    in_a_row = len(held) == 4 and held[3] - held[0] == 3
    return in_a_row or (len(board) == 4 and len({card.suit for card in board}) == 1)


def this_street(hand):
    return [action for action in hand.log if action.street == hand.street]


def twins(hand, name):
    return ranks_of(hand, name) == ranks_of(hand, hand.to_act)


# Each takes the hand and the wrong answer.
TABLE_PREMISES = {
    "ace-brings-in": lambda hand, name: ranks_of(hand, name) == [14],
    "razz-order": lambda hand, name: not twins(hand, name),
    "door-tie-by-seat": lambda hand, name: hand.street == 3 and twins(hand, name),
    "tied-boards-by-suit": lambda hand, name: twins(hand, name) and hand.house.id != "tda",
    "tied-boards-by-seat": lambda hand, name: twins(hand, name) and hand.house.id == "tda",
    "board-kickers-ignored": lambda hand, name: (
        set(ranks_of(hand, name)) & set(ranks_of(hand, hand.to_act)) and not twins(hand, name)
    ),
    "four-flush-beats-pair": lambda hand, name: is_drawing(hand.boards[name]),
    "last-leader-leads": lambda hand, name: (
        next(one.player for one in hand.log if one.street == hand.street - 1) == name
    ),
    "open-pair-big-bet": lambda hand, _: any(
        len(up) == 2 and up[0].rank == up[1].rank for up in hand.boards.values()
    ),
    "small-bet-on-late-streets": lambda hand, _: hand.street >= 5,
    "forgets-own-wager": lambda hand, _: any(
        one.player == hand.to_act and one.chips for one in this_street(hand)
    ),
    "completion-adds-full-bet": lambda hand, _: hand.street == 3 and hand.log[0].kind == "bring-in",
    "ante-counts-toward-call": lambda hand, _: hand.street == 3,
    "short-all-in-is-a-bet": lambda hand, _: 2 * hand.log[-1].to < hand.betting.size,
    "half-a-bet-is-completed": lambda hand, _: 1 < hand.betting.size / hand.log[-1].to <= 2,
}
