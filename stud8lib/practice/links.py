"""Shared links. Each is a URL fragment that starts with its kind and its format's number."""

import base64
import json
import re
import zlib

from stud8lib.game.chips import as_typed
from stud8lib.game.errors import IllegalInput, MalformedInput
from stud8lib.game.luck import read_seed
from stud8lib.game.showdown import Player, Showdown, read_showdown
from stud8lib.practice.drills import FORMAT, read_topic

POT_FORMAT = 1
LINK_LIMIT = 10_000

_DAMAGED = "This link is damaged, perhaps cut short. Ask for it again."


def _body(link: str, kind: str, version: int) -> str | None:
    """What follows `#kind=version.`, or None if the fragment is only an anchor in the page."""
    if len(link) > LINK_LIMIT:
        raise IllegalInput(f"This link is too long: the limit is {LINK_LIMIT:,} characters.")
    found = re.fullmatch(
        rf"{kind}=(\d{{0,9}})\.?(.*?)\.?", "".join(link.rpartition("#")[2].split())
    )
    if found is None:
        if "=" in link.partition("#")[2]:  # no heading's anchor has one
            raise MalformedInput(_DAMAGED)
        return None
    if found[1] != str(version):
        newer = found[1] and int(found[1]) > version
        raise MalformedInput(
            "This link is from a newer edition of the book." if newer else _DAMAGED
        )
    return found[2]


def question_link(topic: str, seed: int) -> str:
    return f"#q={FORMAT}.{topic}.{seed}"


def read_question_link(link: str) -> tuple[str, int] | None:
    body = _body(link, "q", FORMAT)
    if body is None:
        return None
    topic, _, seed = body.partition(".")
    if not seed.isdecimal():
        raise MalformedInput(_DAMAGED)
    return read_topic(topic), read_seed(seed)


def _checksum(payload: str) -> str:
    """Without one, a changed character could open as a different pot."""
    return f"{zlib.crc32(payload.encode(errors='replace')):08x}"


def pot_link(showdown: Showdown) -> str:
    whole = showdown.pot
    rake = showdown.total_rake
    players = [
        [seat.name, str(seat.cards), as_typed(seat.paid) if whole is None else None, seat.folded]
        for seat in showdown.seats
    ]
    pot = None if whole is None else as_typed(whole)
    shared = str(showdown.community or "")
    fields = [players, pot, showdown.house.id, shared, as_typed(showdown.chip), as_typed(rake)]
    packed = base64.urlsafe_b64encode(json.dumps(fields, separators=(",", ":")).encode())
    payload = packed.decode().rstrip("=")
    return f"#pot={POT_FORMAT}.{payload}.{_checksum(payload)}"


def read_pot_link(link: str) -> Showdown | None:
    body = _body(link, "pot", POT_FORMAT)
    if body is None:
        return None
    payload, _, checksum = body.partition(".")
    if checksum != _checksum(payload):
        raise MalformedInput(_DAMAGED)
    try:
        players, pot, rules, shared, chip, rake = json.loads(
            base64.urlsafe_b64decode(payload + "==")
        )
        seated = [Player(name, held, paid, folded is True) for name, held, paid, folded in players]
        return read_showdown(seated, pot, rules, shared, chip, str(rake))
    except (ValueError, TypeError, RecursionError) as error:
        raise MalformedInput(_DAMAGED) from error
