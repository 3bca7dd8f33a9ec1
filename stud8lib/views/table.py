"""The oval table, for a hand in play. The reader sits at the bottom, or else the dealer does."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach.commentary import Beat
from stud8lib.coach.explain import how_it_ended
from stud8lib.coach.facts import how_it_went
from stud8lib.coach.story import Pile
from stud8lib.game.cards import HIDDEN, Cards
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Action, Hand
from stud8lib.game.houses import LESSON
from stud8lib.game.order import clockwise
from stud8lib.game.pots import build_pots, uncalled
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Seat
from stud8lib.game.words import (
    NAMES,
    STREETS,
    WAGERS,
    YOU,
    ActionKind,
    agreeing,
    capital,
    named,
    pot_name,
)
from stud8lib.views.cards import face, prose
from stud8lib.views.chips import chips
from stud8lib.views.controls import as_html, box, button, lines, main_bar
from stud8lib.views.felt import Spot, card_row, dealt, felt
from stud8lib.views.readings import as_it_won
from stud8lib.views.showdown import piles_row, stack


def _did(action: Action) -> str:
    """`calls` or `brings in`, with no amount."""
    verb, _, rest = action.kind.partition("-")
    return f"{agreeing(action.player, verb)} {rest}".strip()


def bet(amount: Amount, is_counted: bool = True) -> h.Element:
    """Chips in front of a seat. When they are gathered, they are seen to slide to the pot."""
    return h.span(".s8-bet", data_to="pile 0")[chips(amount, is_counted)]


def said(words: str) -> h.Element:
    return h.span(".s8-did", data_key=words)[words]


def _spot(hand: Hand, seat: Seat, street: int, is_seen: bool, amounts: bool) -> Spot:
    held, shared = Cards(seat.cards[:street]), hand.community if street == 7 else None
    done = [one for one in hand.log if (one.player, one.street) == (seat.name, street)]
    if seat.folded:
        spot = Spot(seat.name, Cards(), paid="folded", look="out")
    elif is_seen:
        spot = dealt(seat.name, Cards([*held, shared]) if shared else held, shared)
    else:
        spot = Spot(seat.name, held.face_down)
    if not seat.folded:
        is_run_out = not hand.to_act and all(one.street < street for one in hand.log)
        behind = seat.stack + (uncalled(hand.seats).get(seat.name, 0) if is_run_out else 0)
        spot = replace(spot, paid=(money(behind) if amounts else "") if behind else "all-in")
    if not done:
        return spot
    last = done[-1]
    wager = last.to > 0 and bet(last.to, amounts or last.all_in)
    return replace(spot, note=not seat.folded and said(capital(_did(last))), aside=wager)


def table_spots(
    hand: Hand, street: int, seen: Collection[str] = (), amounts: bool = True
) -> list[Spot]:
    """The seats as they stood on this street. `seen` names those whose down cards show."""
    return [_spot(hand, seat, street, seat.name in seen, amounts) for seat in hand.seats]


def acting(spots: Sequence[Spot], name: str | None) -> list[Spot]:
    return [replace(s, look="acting") if s.name == name and s.look != "out" else s for s in spots]


def _places(count: int) -> list[tuple[str, int]]:
    """Each seat's side and row, clockwise from the bottom: up the left, and down the right."""
    top, rows = count % 2, range(count // 2)
    left = [("left", top + 1 + row) for row in reversed(rows)]
    return [*left, *([("top", 1)] if top else []), *(("right", top + 1 + row) for row in rows)]


@as_html
def _seat(spot: Spot, side: str, row: int, name: str) -> h.Element:
    is_mucked = not spot.cards and spot.look == "out"
    return h.div(
        class_=["s8-place", f"s8-on-{side}", spot.look and f"s8-{spot.look}"],
        style=f"grid-row:{row}",
        data_key=spot.name,
        data_token=f"seat {spot.name}",
    )[
        h.div(".s8-plate")[h.b[name], " ", spot.paid],
        h.div(".s8-muck")
        if is_mucked
        else h.div(class_=["s8-cards", {"s8-picking": bool(spot.key_for)}], data_to="deck")[
            card_row(spot, "deck")
        ],
        h.div(".s8-in-front")[spot.note, " ", h.span(".s8-aside")[spot.aside]],
        spot.press,
    ]


@as_html
def oval(spots: Sequence[Spot], middle: h.Node, reader: str = "", terms: str = "") -> h.Element:
    """`spots` are clockwise from the dealer. With a `reader`, the table turns to seat them."""
    by_name = {spot.name: spot for spot in spots}
    others = clockwise(list(by_name), reader)[1:] if reader else list(by_name)
    places = dict(zip(others, _places(len(others)), strict=True))
    rows = max(row for _, row in places.values())
    is_open = any(len(by_name[name].cards.known) > 4 for name in others)  # so seats need more room
    seats = [
        _seat(spot, "bottom", rows + 2, YOU)
        if spot.name == reader
        else _seat(spot, *places[spot.name], spot.name)
        for spot in spots
    ]
    dealer = (
        not reader
        and h.div(".s8-dealer", style=f"grid-row:{rows + 2}")[
            h.i(".s8-muck", data_token="deck"), h.span[h.b["Dealer"], " ", h.small[terms]]
        ]
    )
    first_row = rows + 1 if is_open else len(others) % 2 + 1
    centre = h.div(
        ".s8-middle",
        style=f"grid-row:{first_row}/{rows + 2}",
        data_token="deck" if reader else None,
    )[middle]
    looks = {"s8-open": is_open, "s8-seated": bool(reader)}
    return h.div(class_=["s8-felt s8-table", looks])[h.div(".s8-oval")[dealer, seats, centre]]


def before_the_deal(hand: Hand, reader: str) -> h.Node:
    """Everyone has their chips, and the deck is in the middle with the name of the game."""
    stacks = {seat.name: seat.stack + seat.paid for seat in hand.seats}
    spots = [Spot(name, Cards(), aside=chips(stack)) for name, stack in stacks.items()]
    limits = f"{money(hand.stakes.small_bet)}/{money(hand.stakes.big_bet)}"
    game = h.div(".s8-game")[h.div[[face(HIDDEN)] * 5], h.b["Stud Hi-Lo"], h.small[limits]]
    return oval(spots, game, reader)


def empty_table(seats: int, reader: str = "") -> h.Node:
    """Before the cards come out."""
    names = [*NAMES[: seats - 1], reader] if reader else NAMES[:seats]
    return oval([Spot(name, Cards()) for name in names], None, reader)


def _gathered(hand: Hand, street: int) -> list[Pile]:
    """What is in the middle, without the bets that are still in front of the players.

    Any that went uncalled on an earlier street has gone back.
    """
    bets = {one.player: one.to for one in hand.log if one.street == street}
    seats = [replace(seat, paid=seat.paid - bets.get(seat.name, 0)) for seat in hand.seats]
    has_side_pots = any(not (s.stack or s.folded or s.name in bets) for s in seats)
    pots = build_pots(seats) if has_side_pots else []
    piles = [Pile(capital(pot_name(n, len(pots))), pot.amount) for n, pot in enumerate(pots)]
    return piles or [Pile("", sum(seat.paid for seat in seats) - sum(uncalled(seats).values()))]


def _terms(hand: Hand) -> str:
    stakes, house = hand.stakes, f" · {hand.house.name}" if hand.house != LESSON else ""
    bring_in = f", bring-in {money(stakes.bring_in)}" if stakes.bring_in else ""
    limits = f"{money(stakes.small_bet)}/{money(stakes.big_bet)}"
    return f"· bets {limits}, ante {money(stakes.ante)}{bring_in}{house}"


def table_felt(
    hand: Hand,
    street: int,
    spots: Sequence[Spot],
    piles: Sequence[Pile] | None = None,
    reader: str = "",
) -> h.Node:
    """The table on this street. With no `piles`, the middle has what's been gathered."""
    shared = hand.community if street == 7 else None
    middle = [
        shared and h.span[h.span(".s8-unseen")["Community card "], face(shared, "shared")],
        piles_row(_gathered(hand, street) if piles is None else piles),
        h.small[f"{capital(STREETS[street])} street"],
    ]
    return oval(spots, middle, reader, _terms(hand))


def words(text: str) -> h.Element:
    """What is said under the table, or beside it on a wide screen."""
    return h.p(".s8-call", data_say=True)[prose(text)]


def table(hand: Hand) -> h.Node:
    """The hand as it stands."""
    return table_felt(hand, hand.street, acting(table_spots(hand, hand.street), hand.to_act))


def beat_felt(beat: Beat, seen: Collection[str], reader: str = "") -> h.Node:
    spots = acting(table_spots(beat.hand, beat.street, seen), beat.player)
    return table_felt(beat.hand, beat.street, spots, reader=reader)


def moment_felt(hand: Hand, name: str, called: str, is_turned_up: bool) -> h.Node:
    """The hands that were still in, in rows, with this player's first. A crowd is drawn small."""
    spots = table_spots(hand, hand.street, hand.boards if is_turned_up else [name], False)
    rows = {
        spot.name: replace(spot, paid="", aside=None, look="seen" if len(hand.boards) > 3 else "")
        for spot in spots
        if spot.name in (name, *hand.boards)
    }
    own = replace(rows.pop(name), name=called, look="")
    return felt([own, *rows.values()], layout="plain")


def showdown_felt(
    hand: Hand, result: Settlement, seen: Collection[str], reader: str = "", waiting: int = 0
) -> h.Node:
    """Each hand that was shown, with its winning cards first and the chips pushed to it.

    So many pots are still `waiting` in the middle. The main pot is the last to go. Two hands side
    by side on the oval would run together, so then they're all spread in rows.
    """
    pushed = [
        share for pot in result.pots[waiting:] for half in pot.halves for share in half.shares
    ]

    def shown(seat: Seat) -> Spot:
        spot = _spot(hand, seat, hand.street, seat.name in seen, amounts=True)
        spot = replace(spot, note=None, aside=None)
        if seat.folded:
            return spot
        if seat.name in result.highs:
            held = dealt(seat.name, result.showdown.hands[seat.name], hand.community)
            spot = as_it_won(held, result)
        won = sum(share.amount for share in pushed if share.player == seat.name)
        has = seat.stack + result.returned.get(seat.name, 0) + won
        paid = "all-in" if waiting and not has else money(has)
        spot = replace(spot, paid=paid)
        return replace(spot, aside=stack(won), look="acting") if won else spot

    spots = [shown(seat) for seat in hand.seats]
    middle = piles_row(_waiting_piles(result, waiting))
    if len(result.highs.keys() - {reader}) < 2:
        return oval(spots, middle, reader, _terms(hand))
    rows = [
        replace(spot, name=YOU if spot.name == reader else spot.name, look="", paid="")
        for spot in spots
        if spot.name in hand.boards
    ]
    return felt(rows, middle if waiting else "")


def _waiting_piles(result: Settlement, count: int) -> list[Pile]:
    """A pile for each pot, or for each half if there's only one pot and it's to be split."""
    pots = result.pots[:count]
    if pots and pots[0].low and not result.has_side_pots:
        return [Pile(capital(half.side), half.amount) for half in pots[0].halves]
    return [Pile(capital(pot.name), pot.amount) for pot in pots]


def ending(result: Settlement, *more: h.Node) -> h.Element:
    """How a hand ended, told to the player who's called You."""
    look = "right" if result.net[YOU] > 0 else ""
    return box(look, how_it_went(result, YOU), how_it_ended(result), *more)


def action_buttons(hand: Hand, is_due: bool, turn: object, main: str = "") -> h.Element:
    """Fold, call and raise, each always in the same place, and good for one `turn`.

    The `main` action stands out. Unless you name one, none does, since that would be advice.
    """
    options = hand.options if is_due else {}

    def one(name: str, *kinds: ActionKind) -> h.Node:
        kind = next((kind for kind in kinds if kind in options), None)
        label, cost = capital(kind or name), options[kind] if kind else 0
        if kind in ("complete", "raise"):
            label += f" to {money(hand.betting.wagers.get(hand.to_act or '', 0) + cost)}"
        elif cost:
            label += f" {money(cost)}"
        is_main = main in kinds if main else name == "Call"
        return button(
            label,
            "act",
            f"{kind} {turn}",
            enabled=bool(kind),
            primary=main in kinds and bool(kind),
            data_key=name,
            data_focus=is_main,
            data_once=name == "Fold",
        )

    calls = one("Call", "check", "call", "bring-in")
    return main_bar(one("Fold", "fold"), calls, one("Raise", *WAGERS))


def street_so_far(hand: Hand) -> str:
    """This street's action without its amounts, which the reader is to work out."""
    done = [
        one.told(not n) if one.all_in else f"{named(one.player, opens=not n)} {_did(one)}"
        for n, one in enumerate(action for action in hand.log if action.street == hand.street)
    ]
    return f"{', '.join(done)}." if done else ""


def street_in_full(hand: Hand, street: int, opens: bool = True) -> str:
    actions = (one for one in hand.log if one.street == street)
    done = ", ".join(one.told(opens and not n) for n, one in enumerate(actions))
    return done and f"{done}."


def action_log(hand: Hand) -> h.Node:
    streets = dict.fromkeys(action.street for action in hand.log)
    return lines(f"{capital(STREETS[n])} street: {street_in_full(hand, n, False)}" for n in streets)
