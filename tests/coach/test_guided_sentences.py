"""A guided hand tells the truth when stacks are short, by a check that shares no code with it."""

import re
from collections import Counter
from functools import cache

import pytest

import stud8lib as s8
from stud8lib.game.luck import Luck
from stud8lib.views.text import plain_text
from tests import plain_rules
from tests.support import STAKES
from tests.widgets.support import do, text, widgets

NAMES = ("Ann", "Bob", "Cy", "Di")
ENDING = [("showdown", "Pot {pot}, put in {put_in}, won {won}."), ("push", "That's it.")]
MISCONJUGATED = re.compile(r"\b[Yy]ou(?:'s| \w+s\b|(?: \w+)+ and is\b)")


def played(seed):
    """Three or four players, mostly short, and in half the hands some with equal lows."""
    luck, names = Luck("guided", seed), NAMES[: 3 + seed % 2]
    stacks = {name: luck.pick([12, 19, 27, 27, 44, 44, 90, 400]) for name in names}
    ranks = luck.sample("A2345678", 5)
    twins = enumerate(luck.sample(names, luck.between(2, 3)))
    cards = {
        name: " ".join(rank + "cdhs"[(n + place) % 4] for place, rank in enumerate(ranks))
        for n, name in twins
    }
    first = hand = s8.deal(stacks, STAKES, cards if seed % 4 < 2 else None, seed=seed)
    while hand.to_act:
        weighted = [one for one in hand.options for _ in range(1 if one == "fold" else 9)]
        hand = hand.act(luck.pick(weighted))
    return first, hand


@cache
def guided_hands():
    """Each hand that gets to a showdown, from the seat of each player who's in it."""
    found = []
    for first, last in map(played, range(90)):
        actions = " ".join(action.kind for action in last.log)
        for seat in last.boards if len(last.boards) > 1 else ():
            found.append((widgets.guided_hand(first, actions, seat, ENDING), last, seat))
    return found


def pots_of(last):
    """For each pot, last first: its name, its size, and the winners of each side that has any."""
    hands = {seat.name: str(seat.cards).split() for seat in last.seats if not seat.folded}
    sizes = plain_rules.pots({seat.name: seat.paid for seat in last.seats}, hands)
    sides = ["the side pot"] if len(sizes) == 2 else [f"side pot {n}" for n in (1, 2, 3)]
    pots = []
    for name, (players, size) in zip(["the main pot", *sides], sizes.items(), strict=False):
        theirs = {player: hands[player] for player in players}
        won = {side: plain_rules.winners(side, theirs) for side in ("high", "low")}
        won = {side: names for side, names in won.items() if names}
        pots.append((name, size, won if len(players) > 1 else {"alone": list(players)}))
    return pots[::-1]


def money_of(last, seat):
    """What this player put in, without any bet that came back, and what they won."""
    paid = {one.name: one.paid for one in last.seats}
    put_in = min(paid[seat], sorted(paid.values())[-2])
    return put_in, plain_rules.awards(last.settlement.showdown)[seat]


def claim_holds(claim, pots, seat):
    """Whether a headline's words are true, and leave out no pot that the player won from."""
    ours = {name: {s for s in won if seat in won[s]} for name, _, won in pots}
    everyone = {player for *_, won in pots for names in won.values() for player in names}
    if claim in ("Not this time", "You scoop!"):
        return everyone == {seat} if claim == "You scoop!" else seat not in everyone
    if claim.endswith(" scoops"):
        return everyone == {claim.removesuffix(" scoops")} != {seat}
    if len(pots) == 1:
        ((name, _, won),) = pots
        side, is_split = min(ours[name]), "low" in won
        one_half = is_split and len(ours[name]) == 1
        return {
            "You win a share of both halves": len(ours[name]) == 2,
            f"You win the {side} half": one_half and won[side] == [seat],
            "Quartered": one_half and len(won[side]) == 2,
            f"A tie for {side}": one_half and len(won[side]) > 2,
            "A tie": not is_split and len(won["high"]) > 1,
        }[claim]
    parts = re.findall(r"(the \w+ half of |a share of )?(the \w+ pot|side pot \d)", claim)
    winners = {name: won for name, _, won in pots}
    return [name for _, name in parts] == [name for name in ours if ours[name]] and all(
        part_holds(part, winners[name], seat) for part, name in parts
    )


def part_holds(part, won, seat):
    if part.endswith("half of "):
        side = part.split()[1]
        ours = {one: names for one, names in won.items() if seat in names}
        return len(won) == 2 and ours == {side: [seat]}
    has_it_all = all(names == [seat] for names in won.values())
    return has_it_all == (part == "")


def test_the_headline_is_true():
    claims = Counter()
    for widget, last, seat in guided_hands():
        pushed = do(widget, "next", 0)
        headline = plain_text(re.search('"s8-headline">(.*?)</p>', pushed.html())[1])
        claim, rest = re.match(r"([^:!]*!?):? (.*)", headline).groups()
        put_in, won = money_of(last, seat)
        assert claim_holds(claim, pots_of(last), seat), headline
        net = f"{won - put_in:+}".replace("-", "−") if won != put_in else "you break even"
        assert rest in (net, f"you put in {put_in} and got {won} back", f"you're down {put_in}")
        claims.update(re.findall("scoop|half of|share of|win the side pot|Not this", claim))
    assert len(claims) == 5


def test_every_pot_is_told_with_its_winners():
    for widget, last, seat in guided_hands():
        said = re.search("s8-headline.*?</p><p>(.*?)</p>", do(widget, "next", 0).html())[1]
        pots, said = pots_of(last), plain_text(said)
        tellings = re.split(r"In (?:the \w+ pot|side pot \d): ", said)[len(pots) > 1 :]
        for telling, (_, _, won) in zip(tellings, pots, strict=True):
            found = re.findall(
                r"(?:^|\. )([\w, ]+?) (?:wins?|tie for|takes?) (high|low|it)", telling
            )
            told = {
                side.replace("it", "alone"): set(re.split(", | and ", who.replace("You", seat)))
                for who, side in found
            }
            assert told == {side: set(names) for side, names in won.items()}, said
            assert ("has a low" in telling) == (list(won) == ["high"])
        assert seat not in said and not MISCONJUGATED.search(said), said


def test_the_figures_and_the_piles_leave_out_an_uncalled_bet():
    uncalled = 0
    for widget, last, seat in guided_hands():
        pot, (put_in, won) = sum(size for _, size, _ in pots_of(last)), money_of(last, seat)
        assert f"Pot {pot}, put in {put_in}, won {won}." in text(widget)
        middle = plain_text(widget.html().partition("s8-piles")[2].partition("s8-message")[0])
        assert sum(map(int, re.findall(r": (\d+)", middle))) == pot
        assert "ncontested" not in middle
        uncalled += pot < last.pot
    assert uncalled


def test_each_action_is_told_with_a_verb_that_fits_its_subject():
    all_ins = 0
    for widget, last, seat in guided_hands()[::4]:
        script = [("look", "Ready?"), *ENDING]
        widget = widgets.guided_hand(widget.hand, " ".join(widget.actions), seat, script)
        widget, said = do(widget, "next", 0), []
        while "data-tick" in (html := widget.html()):
            said.append(plain_text(re.search('"s8-call" data-say>(.*?)</p>', html)[1]))
            widget = do(widget, "tick")
        for line, action in zip(filter(None, said), last.log, strict=True):
            verb, is_you = action.kind.removesuffix("-in"), action.player == seat
            assert line.startswith(f"You {verb}" if is_you else f"{action.player} {verb}s")
            assert line.endswith(f" and {'are' if is_you else 'is'} all-in.") == action.all_in
            assert not MISCONJUGATED.search(line)
            all_ins += is_you and action.all_in
    assert all_ins


def after_a_tap(seat, stacks, cards, actions, script):
    """What's said when the reader, who is Cy, taps this seat at the script's last `first`."""
    hand = s8.deal(stacks, STAKES, cards, seed=1)
    widget = widgets.guided_hand(hand, actions, "Cy", [*script, ("look", "Yes, {first}: {board}.")])
    for step, (cue, _) in enumerate(script[:-1]):
        widget = do(widget, "act", f"{cue} {step}").resumed()
    return text(do(widget, "choose", f"{list(stacks).index(seat)} {widget.step}"))


TO_FOURTH = [("call", "Call."), ("first", "Who's first?")]


def test_a_board_that_ties_is_not_called_lower():
    cards = {"Ann": "2h 3h Kc 9c", "Bob": "2s 3s 4c 5c", "Cy": "2d 3d Kd 9d"}
    said = after_a_tap("Cy", dict.fromkeys(cards, 99), cards, "bring-in call call", TO_FOURTH)
    assert "You show king high, which only ties for the highest" in said


def test_the_player_who_acts_for_an_all_in_leader_is_no_mistake():
    cards = {"Ann": "2h 3h Kc Kd", "Bob": "2s 3s 4c 5c", "Cy": "2d 3d 8d 9d"}
    stacks = {"Ann": 4, "Bob": 99, "Cy": 99}
    assert "Bob acts first, but" in after_a_tap(
        "Bob", stacks, cards, "bring-in call call", TO_FOURTH
    )


def test_when_the_cards_are_run_out_the_boards_are_those_on_show():
    cards = {"Ann": "2h 3h Kc 9c 5d 6d", "Cy": "2d 3d 8d 7s As Ah", "Bob": "2s 3s 4c 5c 6c 9h"}
    stacks = {"Bob": 99, "Cy": 4, "Ann": 4}
    said = after_a_tap("Ann", stacks, cards, "bring-in call call", TO_FOURTH)
    assert "Yes, Ann: king high." in said


def test_only_the_reader_can_be_called_you():
    hand = s8.deal({"You": 99, "Bob": 99}, STAKES, seed=1)
    with pytest.raises(s8.IllegalInput, match="nobody else can be called You"):
        widgets.guided_hand(hand, "bring-in", "Bob", [("look", "Look.")])
