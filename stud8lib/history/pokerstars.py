"""Reading one hand of PokerStars text."""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from stud8lib.game.betting import Stakes
from stud8lib.game.cards import HIDDEN, Card, Cards
from stud8lib.game.chips import Amount, amount
from stud8lib.game.errors import IllegalInput, MalformedInput, Stud8Error, quote
from stud8lib.game.houses import HOUSES
from stud8lib.game.notation import card, cards
from stud8lib.game.showdown import MOST_PLAYERS, Seat
from stud8lib.history.record import (
    BadHand,
    Cancelled,
    Move,
    MoveKind,
    OtherGame,
    Record,
    at_line,
    with_shown,
)

LINE_LIMIT = 1000  # no line that matters is this long


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


# A header can start in the middle of a line, where a file was cut off and another joined to it.
# One that ends in a quotation mark is chat.
_HEADER = _pattern(
    r"PokerStars[ \t]{1,9}(?:\w{1,20}[ \t]{1,9}){0,2}(?:Hand|Game)[ \t]{0,9}#[ \t]{0,9}(\d{1,30})"
    r"[ \t]{0,9}:(?![^\n]{0,1000}\"[ \t]{0,99}$)"
)
_SUMMARY = _pattern(r"\*\*\*[ \t]{0,9}SUMMARY[ \t]{0,9}\*\*\*[ \t]{0,99}$")
# A summary's own lines. A few others can come between them, but not after a blank line.
_SUMMARY_LINES = _pattern(r"(?:(?:\n[ \t]*+\S.*+){0,4}?\s*+(?:Total\s+pot|Board|Seat\s*\d).*+)++")
_SPLIT = r"(?: ?hi?(?:gh)? ?[/ -]? ?lo?w?\b| ?/ ?8)"
_STUD = r"(?:7|seven)[ -]card stud"
_GAME = _pattern(
    rf"(?P<ours>(?:{_STUD}|stud){_SPLIT})|{_STUD}|razz|hold.?em|badugi|5 card draw"
    rf"|(?:\d card )?(?:omaha|courchevel){_SPLIT}?|(?:triple|single) draw \S+ lowball"
)
_MARK = r"[^\d()\[\]|/:]{0,8}?"  # a currency mark is whatever stands beside the number
_NUMBER = r"(\d(?:[\d,.']*\d)?(?: \d{3}(?:[.,]\d+)?\b)*)"
_SUM = _MARK + _NUMBER + _MARK
_NOTE = r"(?:\W.*)?"
_DATE = _pattern(r"\d+/\d+/\d+")
_STAKES = _pattern(rf"{_NUMBER}({_MARK}/{_MARK}){_NUMBER}( [a-z]{{3}}\b)?")
_SEAT = _pattern(rf"Seat (\d{{1,2}}) ?: ?(.+?) ?\({_SUM} in chips.*")
_STREET = _pattern(r"\*\*\* ?(?:([3-7])\w\w STREET|RIVER) ?\*\*\*(?: ?\[(.+)\])?")
_ACTION = _pattern(
    r" ?: ?(?:(folds|checks)|(posts the ante|brings[ -]in for|calls|bets"
    rf"|(?:raises|completes it) (?:.*? )?to){_SUM}){_NOTE}"
)
_KINDS: dict[str, MoveKind] = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "brings": "bring-in",
}
_VERB = _pattern(r" ?: ?(?:folds|checks|posts|brings|calls|bets|raises|completes|shows)\b")
_SHOWS = _pattern(r"(?: ?: ?shows| showed| (mucked)) ?\[([^\]]+)\].*")
_DEALT = _pattern(r"Dealt to (.*)")
_COLLECTED = _pattern(rf" collected{_SUM} from .*pot.*")
_UNCALLED = _pattern(rf"Uncalled bet ?\({_SUM}\) ?returned to (.+)")
_TOTAL = _pattern(rf"Total pot{_MARK}{_NUMBER}(.*?)\| ?Rake{_MARK}{_NUMBER}.*")
_POT = _pattern(rf"pot(?:-\d)? {_MARK}{_NUMBER}")
_CANCELLED = _pattern(r"^[ \t]{0,99}Hand[ \t]+(?:was[ \t]+)?cancell?ed\b")
_CUT_OFF = "The hand is cut off before its summary."


def starts(text: str) -> list[int]:
    """Where each header is. One that follows a `#` is a comment in a PHH hand."""
    every = (header.start() for header in _HEADER.finditer(text))
    return [start for start in every if not text.endswith(("#", "# "), 0, start)]


def has_summary(text: str) -> bool:
    return bool(_SUMMARY.search(text))


def length(text: str) -> int:
    """How much of this text belongs to the hand that it begins with."""
    summary = _SUMMARY.search(text)
    lines = summary and _SUMMARY_LINES.match(text, summary.end())
    return lines.end() if lines else len(text)


@lru_cache(maxsize=4096)
def _sum(digits: str) -> Amount:
    return amount(re.sub(r",(?=\d{3})", "", digits))


class _Reader:
    """Takes a hand line by line. Chat and notices match nothing, and so are passed over."""

    def __init__(self, header: str) -> None:
        plain = re.sub(r"\{.*\}", "", header)  # a home game's club can be called anything
        number, game = _HEADER.match(header), _GAME.search(plain)
        if number is None or game is None:
            raise MalformedInput(f"The header names no game: {quote(header)}.")
        if not game["ours"]:
            raise OtherGame(game[0])
        stakes = _STAKES.search(_DATE.sub(":", plain.replace(game[0], ":")))
        if stakes is None:
            raise MalformedInput(f"The header gives no stakes: {quote(header)}.")
        small, between, big, code = stakes.groups()
        self.title = f"Hand #{number[1]}"
        self.bets = _sum(small), _sum(big)
        self.cash = bool(between.strip("/ ") or code or any(bet % 1 for bet in self.bets))
        self.seats: dict[int, tuple[str, Amount]] = {}
        self.names: list[str] = []  # longest first, since one name can begin another
        self.antes: dict[str, Amount] = {}
        self.held: dict[str, Cards] = {}
        self.shown: set[str] = set()
        self.moves: list[Move] = []
        self.awards: dict[str, Amount] = {}
        self.returned: dict[str, Amount] = {}
        self.community: Card | None = None
        self.street = 0
        self.rake: Amount | None = None
        self.pots: tuple[Amount, ...] = ()

    def read(self, number: int, line: str) -> None:
        if ' said, "' in line.lower():
            return
        if self.rake is None and any(self._act(number, *one) for one in self._named(line)):
            return
        if not self.street and (seat := _SEAT.fullmatch(line)):
            if int(seat[1]) in self.seats or seat[2] in self.names or self.names[MOST_PLAYERS:]:
                raise IllegalInput(f"{quote(line)} repeats a seat or a name, or is one too many.")
            self.seats[int(seat[1])] = seat[2], _sum(seat[3])
            self.names = sorted([*self.names, seat[2]], key=len, reverse=True)
        elif self.rake is not None:
            seated = line.partition(":")[2].lstrip() if line.lower().startswith("seat ") else ""
            for name, rest in self._named(seated):
                self._show(name, rest)
        elif street := _STREET.fullmatch(line):
            self.street = int(street[1] or 7)
            self.community = card(street[2]) if street[2] else None
        elif dealt := _DEALT.fullmatch(line):
            self._deal(dealt[1])
        elif uncalled := _UNCALLED.fullmatch(line):
            self.returned[uncalled[2]] = _sum(uncalled[1])
        elif total := _TOTAL.fullmatch(line):
            self.rake = _sum(total[3])
            pots = _POT.findall(total[2])
            self.pots = tuple(map(_sum, pots)) or (_sum(total[1]) - self.rake,)

    def _named(self, line: str) -> list[tuple[str, str]]:
        return [(name, line[len(name) :]) for name in self.names if line.startswith(name)]

    def _act(self, number: int, name: str, rest: str) -> bool:
        if action := _ACTION.fullmatch(rest):
            verb = (action[1] or action[2]).lower()
            chips = _sum(action[3]) if action[3] else None
            if verb == "posts the ante":
                self.antes[name] = chips or 0
            else:
                self.moves.append(
                    Move(number, self.street, name, _KINDS.get(verb[:6], "wager"), chips)
                )
        elif collected := _COLLECTED.fullmatch(rest):
            self.awards[name] = self.awards.get(name, 0) + _sum(collected[1])
        elif not self._show(name, rest):
            if _VERB.match(rest):
                raise MalformedInput(f"Can't read {quote(name + rest)}.")
            return False
        return True

    def _deal(self, text: str) -> None:
        for name, rest in self._named(text):
            if re.fullmatch(r"(?: ?\[[^\]]*\])+", rest):
                dealt = list(cards(rest.replace("[", " ").replace("]", " ")))  # the quick way
                if len(dealt) == min(self.street, 6) - 2:  # an opponent's up cards
                    dealt = [HIDDEN, HIDDEN, *dealt]
                elif len(dealt) != self.street:
                    raise IllegalInput(f"{name} has the wrong number of cards: {quote(rest)}.")
                before = self.held.get(name, Cards())
                if any(old not in (HIDDEN, new) for old, new in zip(before, dealt, strict=False)):
                    raise IllegalInput(f"{name} now has {quote(rest)}, but was dealt {before}.")
                self.held[name] = Cards(dealt)
                return
        raise MalformedInput(f"Cards are dealt to someone with no seat: {quote(text)}.")

    def _show(self, name: str, rest: str) -> bool:
        shows = _SHOWS.fullmatch(rest)
        if shows and name in self.held:
            held = [*self.held[name], *[HIDDEN] * 7][: self.street - bool(self.community)]
            own = Cards(one for one in cards(shows[2]) if one != self.community)
            self.held[name] = with_shown(name, Cards(held), own)
            self.shown |= set() if shows[1] else {name}
        return bool(shows)

    def _bring_in(self) -> Amount:
        """Find the bring-in, which the header omits. If it was short, the calls give it."""
        stacks = dict(self.seats.values())
        posted: Amount = 0
        for move in takewhile(lambda move: move.street == 3 and move.kind != "wager", self.moves):
            posted = max(posted, move.chips or 0)
            if move.chips and move.chips < stacks[move.player] - self.antes.get(move.player, 0):
                break
        return posted

    def record(self, first_line: int, last_line: int) -> Record:
        if self.rake is None:
            raise BadHand(last_line, _CUT_OFF)
        seats = tuple(
            Seat(name, self.held[name], ante, stack - ante, mucked=name not in self.shown)
            for _, (name, stack) in sorted(self.seats.items())
            if name in self.held
            for ante in [self.antes.get(name, 0)]
        )
        if missing := self.antes.keys() - self.held.keys():
            raise IllegalInput(f"{min(missing)} antes, but is dealt no cards.")
        return Record(
            self.title,
            first_line,
            last_line,
            Stakes(max(self.antes.values(), default=0), self._bring_in(), *self.bets),
            HOUSES["pokerstars"],
            Decimal("0.01") if self.cash else 1,
            seats,
            self.community,
            tuple(self.moves),
            self.street,
            rake=self.rake,
            pots=self.pots,
            awards=self.awards,
            returned=self.returned,
        )


def read_hand(text: str, first_line: int) -> Record:
    header, *lines = (" ".join(line.split())[:LINE_LIMIT] for line in text.rstrip().split("\n"))
    last_line = first_line + len(lines)
    if not lines:
        raise BadHand(last_line, _CUT_OFF)
    with at_line(first_line):
        reader = _Reader(header)
        if _CANCELLED.search(text):
            raise Cancelled(first_line, "The hand was cancelled.")
        for number, line in enumerate(lines, first_line + 1):
            try:
                reader.read(number, line)
            except Stud8Error as error:
                is_cut = number == last_line and reader.rake is None
                raise BadHand(number, _CUT_OFF if is_cut else str(error)) from error
        return reader.record(first_line, last_line)
