"""Playing a record through the engine, and setting the engine's payout beside the site's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from stud8lib.game import order
from stud8lib.game.cards import HIDDEN, Cards, check_distinct
from stud8lib.game.chips import Amount, money
from stud8lib.game.deal import Hand, start
from stud8lib.game.deck import Deck, runs_short
from stud8lib.game.display import Shown
from stud8lib.game.errors import IllegalInput
from stud8lib.game.pots import build_pots, uncalled
from stud8lib.game.settle import settle
from stud8lib.game.settlement import Settlement
from stud8lib.game.showdown import Player, Seat, check_names
from stud8lib.game.words import STREETS, WAGERS, ActionKind, listed
from stud8lib.history.record import BadHand, Move, Record, at_line

MOVE_LIMIT = 1000

_ODD_CHIP = (
    "Only an odd chip differs. This room's rule for odd chips is unconfirmed, and this book's rule"
    " stands in, so the record may well be right."
)


@dataclass(frozen=True, repr=False)
class RecordedHand(Shown):
    """`settlement` is the engine's, and `recorded` holds the site's awards, if it gives any.

    There is no settlement if the record stops early, or hides cards that decide it.
    """

    record: Record
    settlement: Settlement | None
    notes: tuple[str, ...]
    recorded: Mapping[str, Amount] | None = None
    disagreements: tuple[str, ...] = ()

    @property
    def differs_by_an_unconfirmed_rule(self) -> bool:
        """Whether all that is in dispute is an odd chip, in a house whose rule is not known."""
        result, recorded = self.settlement, self.recorded
        if not (
            result and recorded and result.has_odd_chip and self.record.house.odd_chips_unconfirmed
        ):
            return False
        errors = [recorded[name] - won for name, won in result.awards.items()]
        most = 2 * len(result.pots) * self.record.chip  # one for each half
        wrong = [error for error in errors if error]
        is_all = len(wrong) == len(self.disagreements) > 0
        return is_all and sum(wrong) == 0 and all(-most <= error <= most for error in wrong)

    def steps(self) -> list[Hand]:
        """The table before each action, and at the end."""
        return list(_play(self.record, []))

    def __repr__(self) -> str:
        return f"<{self.record.title}: {self.settlement or 'not settled'}>"


def _first_state(record: Record) -> Hand:
    check_names([seat.name for seat in record.seats])
    shared = Cards([record.community] if record.community else [])
    holdings = {f"{seat.name}'s hand": seat.cards for seat in record.seats}
    check_distinct(holdings | {"the community card": shared})
    if not 0 < record.stakes.small_bet <= record.stakes.big_bet:
        raise IllegalInput("The stakes can't be played.")
    for seat in record.seats:
        if seat.stack < 0 or not seat.stack + seat.paid or len(seat.cards) > 7 - len(shared):
            raise IllegalInput(f"{seat.name} has too few chips for the ante, or too many cards.")
    fixed = {seat.name: Cards([*seat.cards, *[HIDDEN] * 7][:7]) for seat in record.seats}
    anted = [replace(seat, cards=Cards(), mucked=False) for seat in record.seats]
    deck = Deck(shared, fixed, shares_last=bool(shared))
    return start(anted, record.stakes, deck, record.house, record.chip)


def _with_turn(hand: Hand, move: Move) -> Hand:
    """The hand with this move's player to act. The record decides only what the cards cannot."""
    if not hand.to_act:
        raise IllegalInput(f"{move.player} acts after the betting is over.")
    if move.street != hand.street:
        raise IllegalInput(
            f"{move.player} acts on the wrong street: it is {hand.to_act}'s turn on"
            f" {STREETS[hand.street]} street."
        )
    if hand.to_act == move.player:
        return hand
    for name in order.possible_leaders(hand.lead_boards, hand.street) if hand.opening else ():
        if hand.led_by(name).to_act == move.player:
            return hand.led_by(name)
    raise IllegalInput(f"{move.player} acts out of turn: {hand.to_act} is to act.")


def _action(hand: Hand, move: Move, notes: list[str]) -> tuple[ActionKind, Amount]:
    options, betting, name = hand.options, hand.betting, move.player
    meant = {"wager": WAGERS, "check-or-call": ("check", "call")}.get(move.kind, (move.kind,))
    kind = next((kind for kind in options if kind in meant), None)
    chips = move.chips
    if move.kind == "wager" and chips is not None:
        chips -= betting.wagers.get(name, 0)
    if kind and chips in (None, options[kind]):
        return kind, options[kind]
    # Rooms differ on what may follow a short all-in, and some cap a bet at what can be called.
    short = any(stack < betting.size + betting.owed(n) for n, stack in betting.stacks.items())
    most = min(betting.stacks[name], betting.owed(name) + betting.size)
    if move.kind == "wager" and short and chips and betting.owed(name) < chips <= most:
        notes.append(
            f"Line {move.line}: with a short stack in the hand, {name} puts in {money(chips)},"
            " which this book's rules would not allow. The replay follows the record."
        )
        return kind or "raise", chips
    did = move.kind.replace("-or-", " or ") + (f" {money(chips)}" if chips is not None else "")
    raise IllegalInput(f"{name} can't {did} here, but may {hand.choices()}.")


def _play(record: Record, notes: list[str]) -> Iterator[Hand]:
    if len(record.moves) > MOVE_LIMIT:
        raise BadHand(record.line, f"The hand has over {MOVE_LIMIT:,} actions.")
    with at_line(record.line):
        hand = _first_state(record)
    for move in record.moves:
        passed = move.street < hand.street or not hand.to_act
        if passed and move.kind in ("check", "check-or-call") and len(hand.betting.with_chips) < 2:
            continue  # some rooms let the last player with chips check
        with at_line(move.line):
            hand = _with_turn(hand, move)
            kind, chips = _action(hand, move, notes)
        yield hand
        hand = hand.record(kind, chips)
    yield hand


def _stops_early(record: Record, hand: Hand) -> str:
    if not hand.to_act and hand.street <= record.last_street:
        return ""
    street = STREETS[min(hand.street, max(record.last_street, 3))]
    return f"The history stops on {street} street, before the end."


def _hides_a_winner(record: Record, hand: Hand) -> str:
    """Whether a hidden hand may have won. It lost only if it was mucked and not paid."""
    hidden = [seat for seat in hand.seats if not seat.folded and HIDDEN in seat.cards]
    if not hidden:
        return ""
    mucked = {seat.name for seat in record.seats if seat.mucked}
    pots, returned = [pot.players for pot in build_pots(hand.seats)], uncalled(hand.seats)

    def may_win(seat: Seat) -> bool:
        rivals = [set(pot) - {seat.name} for pot in pots if seat.name in pot and len(pot) > 1]
        if seat.name not in mucked:
            return any(others - mucked for others in rivals)
        kept = returned.get(seat.name, 0) - seat.paid
        is_paid = (record.awards or {}).get(seat.name) or (record.net or {}).get(
            seat.name, kept
        ) > kept
        return any(others <= mucked for others in rivals) or bool(is_paid and rivals)

    names = [seat.name for seat in hidden if may_win(seat)]
    return (
        f"The record hides cards of {listed(names)}, so the pot can't be worked out."
        if names
        else ""
    )


def _rake(record: Record, hand: Hand) -> Amount | tuple[Amount, ...]:
    """The rake from each pot, where the record's pots show it, and otherwise its total."""
    pots = build_pots(hand.seats)
    parts = tuple(pot.amount - left for pot, left in zip(pots, record.pots, strict=False))
    fits = len(record.pots) == len(pots) and min(parts) >= 0 and sum(parts) == record.rake
    return parts if fits else record.rake


def _settle(record: Record, hand: Hand) -> Settlement:
    contested = len(hand.boards) > 1
    players = [
        Player(
            seat.name, seat.cards, seat.paid, seat.folded, contested and recorded.mucked, seat.dead
        )
        for seat, recorded in zip(hand.seats, record.seats, strict=True)
    ]
    shared = [hand.community] if hand.community else None
    return settle(players, None, record.house, shared, record.chip, _rake(record, hand))


def _recorded(record: Record, result: Settlement) -> dict[str, Amount] | None:
    if record.net is not None:
        return {
            name: won + record.net[name] - result.net[name] for name, won in result.awards.items()
        }
    if record.awards is not None:
        return {name: record.awards.get(name, 0) for name in result.awards}
    return None


def _disagreements(
    record: Record, result: Settlement, recorded: Mapping[str, Amount] | None
) -> Iterator[str]:
    for name, chips in (recorded or {}).items():
        if chips != result.awards[name]:
            yield (
                f"The record gives {money(chips)} to {name}, but the cards and the action give"
                f" {money(result.awards[name])}."
            )
    if recorded and not record.pots and (short := result.total - sum(recorded.values())) > 0:
        yield f"The record pays out {money(short)} less than the pot, which suggests a rake."
    if record.pots and sum(record.pots) != result.total:
        yield (
            f"After rake the record's pot is {money(sum(record.pots))}, but the action makes"
            f" {money(result.total)}."
        )
    if record.returned is not None and record.returned != result.returned:
        theirs, ours = (
            listed(f"{money(chips)} to {name}" for name, chips in back.items()) or "nothing"
            for back in (record.returned, result.returned)
        )
        yield f"The record returns {theirs} uncalled, but the action returns {ours}."


def replay(record: Record) -> RecordedHand:
    notes = list(record.notes)
    *_, hand = _play(record, notes)
    if (reason := _stops_early(record, hand)) and not record.may_stop:
        raise BadHand(record.last_line, reason)
    if reason := reason or _hides_a_winner(record, hand):
        return RecordedHand(record, None, (reason, *notes))
    with at_line(record.last_line):
        result = _settle(record, hand)
    if hand.community and not runs_short(hand.seats, len(hand.seats), hand.house):
        notes.append("The record has a community card, though the deck had cards enough.")
    passed_over = [s.name for s in result.showdown.seats if s.mucked and not s.folded]
    if record.may_stop and any(HIDDEN in s.cards for s in hand.seats if s.name in passed_over):
        notes.append("A hand that the record doesn't show in full is taken as mucked.")
    recorded = _recorded(record, result)
    differences = tuple(_disagreements(record, result, recorded))
    replayed = RecordedHand(record, result, tuple(notes), recorded, differences)
    if replayed.differs_by_an_unconfirmed_rule:
        return replace(replayed, notes=(_ODD_CHIP, *notes))
    return replayed
