"""Reading one hand of PokerStars text."""

import re
from collections.abc import Iterator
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
from stud8lib.history.record import BadHand, Move, MoveKind, OtherGame, Record, at_line, with_shown

LINE_LIMIT = 1000  # no line that matters is this long

# A header starts a line, or follows a summary line where files were joined with no line end.
_HEADER = re.compile(
    r"^(?:Seat \d: [^\n\"]{0,300}?)?[ \t\ufeff]{0,99}(PokerStars (?:\w+ ){0,2}(?:Hand|Game) #\d+)",
    re.IGNORECASE | re.MULTILINE,
)
_SUMMARY = re.compile(r"^[ \t]{0,99}\*\*\* SUMMARY \*\*\*", re.MULTILINE)
_GAME = re.compile(
    r"7 card stud(?: hi/lo)?|razz|hold'em|(?:\d card )?(?:omaha|courchevel)(?: hi/lo)?|badugi"
    r"|(?:triple|single) draw \S+ lowball|5 card draw",
    re.IGNORECASE,
)
_SUM = r"[$€£₹]?(\d(?:[\d,.]*\d)?)"
_STAKES = re.compile(rf"\({_SUM}/{_SUM}(?: [A-Za-z]+)?\)")
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+?) \({_SUM} in chips(?:, [^)]*)?\).*")
_STREET = re.compile(r"\*\*\* ?(?:([3-7])\w\w STREET|RIVER) ?\*\*\*(?: \[(.+)\])?", re.IGNORECASE)
_ACTION = re.compile(
    rf": (?:(folds)(?: \[.*\])?|(checks)|(?:(posts the ante|brings[ -]in for|calls|bets)"
    rf"|(raises|completes it)(?: \S+)? to) {_SUM}(?: and is all-in)?)"
)
_KINDS: dict[str, MoveKind] = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "brings": "bring-in",
}
_VERB = re.compile(r": (?:folds|checks|posts|brings|calls|bets|raises|completes|shows)\b")
_SHOWS = re.compile(r"(?:: shows| showed| (mucked)) \[([^\]]+)\].*")
_COLLECTED = re.compile(rf" collected {_SUM} from .*pot.*")
_UNCALLED = re.compile(rf"Uncalled bet \({_SUM}\) returned to (.+)")
_TOTAL = re.compile(rf"Total pot {_SUM}(.*)\| Rake {_SUM}.*")


def starts(text: str) -> Iterator[int]:
    """Each header, and each summary that has lost its header, so that no hand goes unreported."""
    headers = {header.start(1) for header in _HEADER.finditer(text)}
    summaries = [summary.start() for summary in _SUMMARY.finditer(text)] if headers else []
    in_hand = False
    for position in sorted([*headers, *summaries]):
        if position in headers or not in_hand:
            yield position
        in_hand = position in headers


@lru_cache(maxsize=4096)
def _sum(digits: str) -> Amount:
    return amount(re.sub(r",(?=\d{3})", "", digits))


class _Reader:
    """Takes a hand line by line. Chat and notices match nothing, and so are passed over."""

    def __init__(self, header: str) -> None:
        if _SUMMARY.match(header):
            raise MalformedInput("The hand that ends here has lost its first line.")
        plain = re.sub(r"\{.*\}", "", header)  # a home game's club can be called anything
        game = _GAME.search(plain)
        if game is None:
            raise MalformedInput(f"The header names no game: {quote(header)}.")
        if game[0].lower() != "7 card stud hi/lo":
            raise OtherGame(game[0])
        stakes = _STAKES.search(plain, game.end())
        if stakes is None:
            raise MalformedInput(f"The header gives no stakes: {quote(header)}.")
        self.title = f"Hand #{re.findall(r'#([0-9]*)', header)[0][:20]}"
        self.bets = _sum(stakes[1]), _sum(stakes[2])
        self.cash = not stakes[0][1].isdigit() or "." in stakes[0]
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
        if ' said, "' in line:
            return
        if self.rake is None and any(self._act(number, *one) for one in self._named(line)):
            return
        if not self.street and (seat := _SEAT.fullmatch(line)):
            if int(seat[1]) in self.seats or seat[2] in self.names or self.names[MOST_PLAYERS:]:
                raise IllegalInput(f"{quote(line)} repeats a seat or a name, or is one too many.")
            self.seats[int(seat[1])] = seat[2], _sum(seat[3])
            self.names = sorted([*self.names, seat[2]], key=len, reverse=True)
        elif self.rake is not None:
            for name, rest in self._named(
                line.partition(": ")[2] if line.startswith("Seat ") else ""
            ):
                self._show(name, rest)
        elif street := _STREET.fullmatch(line):
            self.street = int(street[1] or 7)
            self.community = card(street[2]) if street[2] else None
        elif line.startswith("Dealt to "):
            self._deal(line.removeprefix("Dealt to "))
        elif uncalled := _UNCALLED.fullmatch(line):
            self.returned[uncalled[2]] = _sum(uncalled[1])
        elif total := _TOTAL.fullmatch(line):
            self.rake = _sum(total[3])
            pots = re.findall(rf"pot(?:-\d)? {_SUM}", total[2])
            self.pots = tuple(map(_sum, pots)) or (_sum(total[1]) - self.rake,)

    def _named(self, line: str) -> list[tuple[str, str]]:
        return [(name, line[len(name) :]) for name in self.names if line.startswith(name)]

    def _act(self, number: int, name: str, rest: str) -> bool:
        if action := _ACTION.fullmatch(rest):
            verb = next(filter(None, action.groups()))
            chips = _sum(action[5]) if action[5] else None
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
                raise MalformedInput(f"Cannot read {quote(name + rest)}.")
            return False
        return True

    def _deal(self, text: str) -> None:
        for name, rest in self._named(text):
            if re.fullmatch(r"(?: \[[^\]]*\])+", rest):
                dealt = list(cards(rest.replace("[", "").replace("]", "")))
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
        """The header omits it. If it was posted short, all-in, the calls that follow give it."""
        stacks = dict(self.seats.values())
        posted: Amount = 0
        for move in takewhile(lambda move: move.street == 3 and move.kind != "wager", self.moves):
            posted = max(posted, move.chips or 0)
            if move.chips and move.chips < stacks[move.player] - self.antes.get(move.player, 0):
                break
        return posted

    def record(self, first_line: int, last_line: int) -> Record:
        if self.rake is None:
            raise BadHand(last_line, "The hand is cut off before its summary.")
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
    header, *lines = text.rstrip().split("\n")
    with at_line(first_line):
        reader = _Reader(header[:LINE_LIMIT])
        for number, line in enumerate(lines, first_line + 1):
            try:
                reader.read(number, line.strip()[:LINE_LIMIT])
            except Stud8Error as error:
                raise BadHand(number, str(error)) from error
        return reader.record(first_line, first_line + len(lines))
