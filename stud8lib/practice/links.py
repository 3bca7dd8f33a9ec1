"""Shared links. Each is a URL fragment that starts with its kind and its version."""

import base64
import json
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any

from stud8lib.game.chips import as_typed
from stud8lib.game.deal import deal
from stud8lib.game.errors import IllegalInput, MalformedInput
from stud8lib.game.houses import LESSON, House, house_record, recorded_house
from stud8lib.game.showdown import Player, Showdown, read_showdown
from stud8lib.practice.drills import Seed, drill_seed, read_topic
from stud8lib.practice.topics import EDITIONS
from stud8lib.questions.choice import MultipleChoice, read_choice

# In 1 the house is a profile's id. We write 3 only for side pots, and 4 if they aren't counted.
POT_FORMATS = (1, 2, 3, 4)
CHOICE_FORMAT = 1
LINK_LIMIT = 10_000

_DAMAGED = "This link is damaged, perhaps cut short. Ask for it again."


def _opened(link: str, kind: str, versions: Collection[int]) -> tuple[int, str] | None:
    """The version in `#kind=version.` and what follows, or None for an anchor in the page."""
    if len(link) > LINK_LIMIT:
        raise IllegalInput(f"This link is too long: the limit is {LINK_LIMIT:,} characters.")
    fragment = "".join(link.rpartition("#")[2].split())
    found = re.fullmatch(rf"{kind}=([0-9]{{0,9}})\.?(.*?)\.?", fragment)
    if found is None:
        if "=" in link.partition("#")[2]:  # no heading's anchor has one
            raise MalformedInput(_DAMAGED)
        return None
    version = int(found[1] or 0)
    if version > max(versions):
        raise MalformedInput("This link is from a newer edition of the book.")
    if version not in versions:
        raise MalformedInput(_DAMAGED)
    return version, found[2]


def sealed(text: str) -> str:
    """Add a checksum, so that a link that's cut or changed can't open as another deal."""
    return f"{text}.{zlib.crc32(text.encode(errors='replace')):08x}"


def unsealed(whole: str) -> str:
    text = whole.rpartition(".")[0]
    if sealed(text) != whole:
        raise MalformedInput(_DAMAGED)
    return text


def packed(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def unpacked(payload: str) -> Any:
    return json.loads(base64.urlsafe_b64decode(payload + "=="))


@contextmanager
def or_damaged() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, RecursionError) as error:
        raise MalformedInput(_DAMAGED) from error


def question_link(topic: str, seed: Seed, house: House = LESSON) -> str:
    """The link to a drill. Its version is its edition, and 1 has no checksum or house."""
    if seed.edition == 1:
        return f"#q=1.{topic}.{seed.number}"
    rules = "" if house == LESSON else f".{packed(house_record(house))}"
    return f"#q={sealed(f'{seed.edition}.{topic}.{seed.number}{rules}')}"


def read_question_link(link: str) -> tuple[str, Seed, House] | None:
    found = _opened(link, "q", EDITIONS)
    if found is None:
        return None
    edition, body = found
    text = f"1.{body}" if edition == 1 else unsealed(f"{edition}.{body}")
    with or_damaged():
        _, topic, number, *rules = text.split(".")
        house = recorded_house(unpacked(rules[0])) if rules else LESSON
        seed = drill_seed(f"{edition}-{number}")
    return read_topic(topic, edition), seed, house


def check_is_plain(showdown: Showdown) -> None:
    """Refuse a showdown that a link or a form can't hold without changing its payout."""
    is_side_pot_raked = isinstance(showdown.rake, tuple) and any(showdown.rake[1:])
    if is_side_pot_raked or any(seat.mucked or seat.dead for seat in showdown.seats):
        raise IllegalInput("There's no place here for a muck, dead money or a side pot's rake.")


def pot_fields(showdown: Showdown) -> list[object]:
    check_is_plain(showdown)
    whole = showdown.pot
    players = [
        [seat.name, str(seat.cards), as_typed(seat.paid) if whole is None else None, seat.folded]
        for seat in showdown.seats
    ]
    piles = [[as_typed(size), list(names)] for size, names in showdown.side_pots]
    return [
        players,
        None if whole is None else as_typed(whole),
        house_record(showdown.house),
        str(showdown.community or ""),
        as_typed(showdown.chip),
        as_typed(showdown.total_rake),
        *piles,
    ]


def read_pot_fields(fields: Any) -> Showdown:
    players, pot, rules, shared, chip, rake, *piles = fields
    seated = [Player(name, held, paid, folded is True) for name, held, paid, folded in players]
    return read_showdown(seated, pot, recorded_house(rules), shared, chip, str(rake), piles)


def choice_fields(question: MultipleChoice) -> dict[str, object]:
    """A teacher's own question. Its table is stored as the cards and the actions so far."""
    fields = {"text": question.text, "options": question.options, "right": question.right}
    fields |= {"reason": question.reason, "cards": str(question.cards)}
    if not (hand := question.hand):
        return {**fields, "hand": None}
    if hand.community:
        raise IllegalInput("There's no place here for a table with a community card.")
    seats = [[one.name, as_typed(one.stack + one.paid), str(one.cards)] for one in hand.seats]
    stakes, actions = [*map(as_typed, astuple(hand.stakes))], [one.kind for one in hand.log]
    return {
        **fields,
        "hand": [seats, stakes, house_record(hand.house), as_typed(hand.chip), actions],
    }


def read_choice_fields(fields: Any) -> MultipleChoice:
    given = dict(fields)
    if given.get("hand"):
        seats, stakes, rules, chip, actions = given["hand"]
        stacks, held = ({seat[0]: seat[n] for seat in seats if len(seat) == 3} for n in (1, 2))
        given["hand"] = deal(stacks, stakes, held, recorded_house(rules), 0, chip).act(*actions)
    return read_choice(**given)


def link_to(kind: str, version: int, fields: object) -> str:
    return f"#{kind}={version}.{sealed(packed(fields))}"


def fields_in(link: str, kind: str, versions: Collection[int]) -> Any:
    """What `link_to` was given, or None for an anchor in the page."""
    found = _opened(link, kind, versions)
    with or_damaged():
        return found and unpacked(unsealed(found[1]))


def pot_link(showdown: Showdown, fields: list[object] | None = None) -> str:
    version = 2 if not showdown.side_pots else 3 if showdown.pot else 4
    return link_to("pot", version, fields or pot_fields(showdown))


def read_pot_link(link: str) -> Showdown | None:
    fields = fields_in(link, "pot", POT_FORMATS)
    with or_damaged():
        return None if fields is None else read_pot_fields(fields)


def choice_link(question: MultipleChoice) -> str:
    return link_to("ask", CHOICE_FORMAT, choice_fields(question))
