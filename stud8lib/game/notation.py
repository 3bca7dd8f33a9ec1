"""Reading cards as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeAlias

from stud8lib.game.cards import (
    DECK,
    HIDDEN,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    Card,
    Cards,
    rank_plural,
)
from stud8lib.game.errors import IllegalInput, MalformedInput, expect, quote
from stud8lib.game.words import counted

CardsLike: TypeAlias = str | Iterable[Card | str]

TEXT_LIMIT = 2000

_RANKS = (
    {RANK_LETTERS[rank].lower(): rank for rank in range(2, 15)}
    | {RANK_NAMES[rank]: rank for rank in range(2, 15)}
    | {"10": 10, "deuce": 2, "trey": 3}
)
_SUITS = {
    spelling: suit
    for suit, signs in enumerate(("♣♧", "♦♢◆◇", "♥♡❤", "♠♤"))
    for spelling in (SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], SUIT_LETTERS[suit], *signs)
}
_RANK, _SUIT = ("|".join(sorted(words, key=len, reverse=True)) for words in (_RANKS, _SUITS))
# The longest spelling is tried first, so that "ace" is not read as "Ac".
_TOKEN = re.compile(
    rf"(?P<hidden>\?\?|xx?|\*|(?<!\S)\?(?!\S))|(?P<rank>{_RANK})(?: *(?:of *)?(?P<suit>{_SUIT}))?"
    r"|(?:[\s,;:./\\|+&_·•、。()\[\]{}<>'\"`‘’“”‐‑‒–—−-]|\band\b)+"
)
_SHORTHAND = re.compile(r"(?:10|[2-9tjqka]){2,3}[so](?![a-z0-9])")
_STRETCH = re.compile("[+‐‑‒–—−-]")
_CLEAN = {str(card): card for card in DECK}


def _plain(character: str) -> str:
    if "\U0001f0a1" <= character <= "\U0001f0de":  # the playing-card block, read by its names
        return f" {unicodedata.name(character, character).removeprefix('PLAYING CARD ')} "
    invisible = unicodedata.category(character) == "Cf" or character in "\ufe0e\ufe0f"
    return "" if invisible else character


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """Each card, or bare rank, in the text."""
    if len(text) > TEXT_LIMIT:
        raise IllegalInput(f"{quote(text)} is too long: the limit is {TEXT_LIMIT:,} characters.")
    plain = "".join(map(_plain, unicodedata.normalize("NFKC", text))).lower()
    position = 0
    while position < len(plain):
        token = _TOKEN.match(plain, position)
        if token is None:
            raise MalformedInput(f"Can't read {quote(text)}: {_fault(plain[position:])}")
        position = token.end()
        if token["hidden"] or token["rank"]:
            yield token


def _fault(rest: str) -> str:
    if one := re.match(rf"1({_SUIT})?(?!\d)", rest):
        suit = one[1] or ""
        return f"is 1{suit} meant to be A{suit} or 10{suit}?"
    if rest[0] in _SUITS:
        return f"{quote(rest[0])} is a suit with no rank before it. Write Ah or A♥."
    return f"{quote(rest.split()[0])} isn't a card. Write a rank and a suit, like Ah or 10♦."


def _card(token: re.Match[str], text: str) -> Card:
    if token["hidden"]:
        return HIDDEN
    rank = _RANKS[token["rank"]]
    plural = token[0] == rank_plural(rank)  # "aces" is not the ace of spades
    if token["suit"] and not plural:
        return Card(rank, _SUITS[token["suit"]])
    following = token.string[token.end() : token.end() + 1]
    if _SHORTHAND.match(token.string, token.start()):
        fault = "that is shorthand for a starting hand. Give each card its own suit, like Ah 2h."
    elif following.isalpha() and following not in _RANKS:
        fault = f"{quote(following)} isn't a suit. Use c, d, h or s."
    else:
        fault = f"the {RANK_NAMES[rank]} has no suit. Add c, d, h or s."
    raise MalformedInput(f"Can't read {quote(text)}: {fault}")


def _read(text: str) -> list[Card]:
    if len(text) <= TEXT_LIMIT and all(word in _CLEAN for word in text.split()):
        return [_CLEAN[word] for word in text.split()]
    return [_card(token, text) for token in _tokens(text)]


def cards(hand: CardsLike) -> Cards:
    """Read cards from text such as `Ah Kd`, `A♥K♦` or `(A♣ 2♦) / 3♠`.

    A hidden card is `??`, `x` or `*`.

    >>> s8.cards("A♥ 10♣")
    cards('Ah Tc')
    """
    if isinstance(hand, Card):
        hand = [hand]
    if not isinstance(hand, Iterable):
        raise MalformedInput(f"{quote(hand)} isn't a hand. Write cards as text, like Ah Kd.")
    read: list[Card] = []
    for item in [hand] if isinstance(hand, str) else hand:
        read += [item] if isinstance(item, Card) else _read(str(item))
        if len(read) > len(DECK):
            raise IllegalInput(f"{quote(hand)} is more cards than a deck holds.")
    for index, one in enumerate(read):
        if one != HIDDEN and one in read[:index]:
            typed = hand if isinstance(hand, str) else Cards(read)
            raise IllegalInput(f"The {one.name} appears twice in {quote(typed)}.")
    return Cards(read)


def one_hand(hand: CardsLike) -> Cards:
    """Read cards where other calculators take a range of hands, which must not pass for one."""
    if isinstance(hand, str) and _could_be_a_range(hand):
        raise MalformedInput(
            f"Is {quote(hand)} a range of hands? Only one hand can be read here. Write its cards"
            " with spaces between them, and ?? for any that you can't see."
        )
    return cards(hand)


def _could_be_a_range(text: str) -> bool:
    """`As2s,Ah2h` lists hands, and `KsKd+` and `As-5s 2h` stretch one. `As-2s-3s` is just cards."""
    tokens = list(_tokens(text))
    if not tokens:
        return False
    plain = tokens[0].string
    gaps = [plain[one.end() : following.start()] for one, following in pairwise(tokens)]
    groups = re.split("[,;|]", "".join(f"c{gap}" for gap in gaps) + "c")
    stretched = [bool(_STRETCH.search(gap)) for gap in gaps]
    is_separator = len(gaps) > 1 and all(stretched)
    return (
        sum(group.count("c") > 1 for group in groups) > 1
        or bool(_STRETCH.search(plain[tokens[-1].end() :]))
        or (any(stretched) and not is_separator)
    )


def exactly(hand: CardsLike, fewest: int, most: int, what: str) -> Cards:
    """Read a hand that must have `fewest` to `most` cards, none of them hidden."""
    read = cards(hand)
    typed = quote(hand if isinstance(hand, str) else read)
    if not fewest <= len(read) <= most:
        wanted = counted(most, "card") if fewest == most else f"{fewest} to {most} cards"
        has = f"{typed} has {len(read)}" if read else "has none"
        raise IllegalInput(f"{what} needs {wanted}, but {has}.")
    if HIDDEN in read:
        raise IllegalInput(f"{what} has a hidden card in {typed}. Every card must be shown.")
    return read


def card(text: CardsLike) -> Card:
    """Read one card.

    >>> s8.card("ten of clubs")
    card('Tc')
    """
    return exactly(text, 1, 1, "This")[0]


def ranks(text: str) -> list[int]:
    """Read ranks alone, such as `8-6-4-2-A` or `86421`. Whole cards will do too."""
    expect(text, str, "a low as text, such as 8-6-4-2-A")
    is_bare = not re.search(r"[^\W\dtjqka]|[♣♦♥♠]", text, re.IGNORECASE)
    tokens = list(_tokens(re.sub(r"1(?!0)", "A", text) if is_bare else text))
    if any(token["suit"] or token["hidden"] for token in tokens):
        return [one.rank for one in exactly(text, 5, 7, "A hand")]
    read = [_RANKS[token["rank"]] for token in tokens]
    if not 5 <= len(read) <= 7:
        raise IllegalInput(f"A hand needs 5 to 7 ranks, but {quote(text)} has {len(read)}.")
    for rank in read:
        if read.count(rank) > 4:
            raise IllegalInput(f"{quote(text)} has the {RANK_NAMES[rank]} more than four times.")
    return read
