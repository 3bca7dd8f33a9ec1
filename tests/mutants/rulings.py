"""Many seeded rulings, boiled down to a digest. A fault that changes none leaves it as it was."""

import hashlib
from random import Random

RANKS, SUITS = "A2345678K9TJQ", "cdhs"


def _settlement(result):
    pots = [(p.amount, [(h.side, h.amount, h.winners) for h in p.halves]) for p in result.pots]
    fives = [str(five) for five in (*result.highs.values(), *result.lows.values())]
    return pots, fives, result.awards, result.returned, result.net, _in_words(result)


def _in_words(result):
    """What Settle a pot says, apart from which of several true reasons it picks."""
    from stud8lib.coach import aloud, explain

    shares = [aloud.shares(pot) for pot in result.pots]
    return explain.outcome(result), explain.payout(result), shares, list(aloud.remarks(result))


def _houses(s8):
    home = s8.House("home", "Home", odd_chip_high="seat", odd_chip_low="seat")
    return [
        *s8.HOUSES.values(),
        home,
        s8.House("suits", "Suits", tied_boards="suit", community_leads=True),
    ]


def _showdown(s8, random):
    """Few ranks, so that ties are common."""
    count, chip = random.randint(2, 5), random.choice([1, 1, 5])
    deck = [rank + suit for rank in RANKS[: random.choice([2 * count + 2, 13])] for suit in SUITS]
    random.shuffle(deck)
    shared = deck.pop() if random.random() < 0.25 else None
    stakes = random.sample(range(0, 40), 3)
    players = [
        s8.Player(
            f"P{seat}",
            [deck.pop() for _ in range(6 if shared else 7)],
            chip * random.choice(stakes),
            folded=seat > 0 and random.random() < 0.2,
            mucked=seat > 0 and random.random() < 0.1,
        )
        for seat in range(count)
    ]
    rake = chip * random.choice([0, 0, 1, 8])
    return _settlement(s8.settle(players, None, random.choice(_houses(s8)), shared, chip, rake))


def _near_twins(s8, random):
    """Three hands with nearly the same ranks, which often tie one way or both."""
    ranks, suits = random.sample(RANKS[:9], 9), {rank: random.sample(SUITS, 4) for rank in RANKS}
    held = [[*ranks[:6], random.choice(ranks[6:])] for _ in range(3)]
    hands = {f"P{seat}": [rank + suits[rank][seat] for rank in held[seat]] for seat in range(3)}
    return _settlement(s8.settle(hands, random.randint(60, 71), random.choice(_houses(s8))))


def _hand(s8, random):
    from stud8lib.game.table_work import bets_in_front, gathered, shows_first

    count, deep = random.choice([2, 3, 4, 7, 8, 8]), random.random() < 0.5
    stacks = {
        name: 900 if deep else random.randint(1, random.choice([8, 90]))
        for name in "ABCDEFGH"[:count]
    }
    stakes = s8.Stakes(1, random.choice([3, 3, 6]), 10, 20)
    hand = s8.deal(stacks, stakes, None, random.choice(_houses(s8)), random.randrange(10**6))
    weights = {"fold": random.choice([0.05, 0.5]), "check": 3, "call": 2, "bring-in": 2}
    turns = []
    while hand.to_act:
        options = list(hand.options)
        turns.append((hand.street, hand.to_act, hand.options, hand.pot))
        hand = hand.act(*random.choices(options, [weights.get(kind, 1) for kind in options]))
        if hand.opening or not hand.to_act:
            turns.append((gathered(hand, bets_in_front(hand)), shows_first(hand)))
    return turns, [str(seat.cards) for seat in hand.seats], _settlement(hand.settlement)


def _draw(s8, random):
    from stud8lib.odds.draws import high_outs, low_outs, read_draw

    seen = random.sample([rank + suit for rank in RANKS[:10] for suit in SUITS], 30)
    size = random.randint(1, 7)
    hand, dead = seen[:size], seen[size : size + random.choice([0, 4, 23])]
    draw = read_draw(hand, dead)
    return s8.low_chance_by_top(hand, dead), low_outs(*draw), high_outs(*draw)


def _ranking(s8, random):
    """Who beats whom by the fast ranking. Few ranks or few suits make for close hands."""
    from stud8lib.odds.ranking import KEYS, rank_seven

    ranks, suits = random.choice([(4, 4), (5, 4), (7, 4), (9, 4), (9, 2), (13, 2), (13, 4)])
    deck = s8.cards([rank + suit for rank in random.sample(RANKS, ranks) for suit in SUITS[:suits]])
    results = []
    for _ in range(100):
        keys = [KEYS[card] for card in random.sample(deck, 14)]
        sides = zip(rank_seven(keys[:7]), rank_seven(keys[7:]), strict=True)
        results += [(ours > theirs, ours == theirs, bool(ours)) for ours, theirs in sides]
    return results


def _equity(s8, random):
    """Near twins again, counted or sampled."""
    ranks, suits = random.sample(RANKS[:10], 7), {rank: random.sample(SUITS, 4) for rank in RANKS}
    sizes = random.choice([(6, 6), (7, 5), (6, 7, 6), (7, 7, 7, 6), (7, 7, 7)])
    hands = [[rank + suits[rank][seat] for rank in ranks[:n]] for seat, n in enumerate(sizes)]
    result = s8.equity(hands, "Qc Jd", random.choice([None, None, 30]), seed=1)
    return result.deals, result.rows(), result.intervals()


# Each kind of ruling, and how many seeds it is tried on.
OF_THE_GAME = {_showdown: 1500, _near_twins: 1500, _hand: 200, _draw: 60}
OF_THE_ODDS = {_ranking: 100, _equity: 40}


def digest(kinds):
    import stud8lib as s8

    found = hashlib.sha256()
    for ruling, count in kinds.items():
        for seed in range(count):
            try:
                outcome = ruling(s8, Random(seed))
            except s8.Stud8Error:
                outcome = "refused"
            found.update(repr(outcome).encode())
    return found.hexdigest()
