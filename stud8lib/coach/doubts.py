"""Payments that no real hand would give, and so are likely to have been mistyped."""

from stud8lib.game.chips import money
from stud8lib.game.pots import uncalled
from stud8lib.game.showdown import Showdown

LOPSIDED = 20  # a limit bet is never this many times all that its caller paid


def doubts(showdown: Showdown) -> list[str]:
    if showdown.pot is not None:
        return []
    live = [seat for seat in showdown.seats if not seat.folded]
    most, returned, found = max(seat.paid for seat in live), uncalled(showdown.seats), []
    for seat in showdown.seats:
        excess = returned.get(seat.name, 0)
        if seat.folded and seat.paid > most:
            found.append(
                f"{seat.name} folded, yet paid {money(seat.paid)}. Nobody who is still in paid"
                f" more than {money(most)}, so there was no bet to fold to."
            )
        elif not (seat.folded or seat.paid) and most:
            found.append(f"{seat.name} is still in, but paid nothing, not even an ante.")
        elif len(live) > 1 and 0 < LOPSIDED * (seat.paid - excess) < excess:
            found.append(
                f"{seat.name} paid {money(seat.paid)}, and nobody else more than"
                f" {money(seat.paid - excess)}. No limit bet is that large."
            )
    return found
