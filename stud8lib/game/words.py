"""The game's own words, and the small pieces of English that join them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

Side: TypeAlias = Literal["high", "low"]
ActionKind: TypeAlias = Literal["fold", "check", "bring-in", "call", "bet", "complete", "raise"]

SIDES: tuple[Side, ...] = ("high", "low")
WAGERS: tuple[ActionKind, ...] = ("bet", "complete", "raise")  # each puts the wager up


STREETS = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}

NAMES = ("Nora", "Eli", "Tessa", "Max", "Ida", "Omar", "June", "Theo")  # for made-up players
YOU = "You"  # a player with this name is spoken to, and not about

# Each verb as it goes after "they", and after "she". Any other just takes an s.
_IRREGULAR = {
    "be": ("are", "is"),
    "was": ("were", "was"),
    "have": ("have", "has"),
    "don't": ("don't", "doesn't"),
}


def listed(items: Iterable[object], last: str = "and") -> str:
    """`Nora, Eli and Max`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def named(who: str | Iterable[str], last: str = "and", opens: bool = False) -> str:
    """One player or several, as a sentence has them: `you and Eli`, or `You and Eli` to open it."""
    names = [who] if isinstance(who, str) else list(who)
    others = [name for name in names if not _is_you(name)]
    you = [YOU if opens else "you"] if len(others) < len(names) else []
    return listed([*you, *others], last)


def agreeing(who: str | Sequence[str], verb: str) -> str:
    """The verb as it goes with this subject: `wins` for Nora, and `win` for you or for several."""
    first, *others = [who] if isinstance(who, str) else who
    they, she = _IRREGULAR.get(verb, (verb, f"{verb}s"))
    return they if others or _is_you(first) else she


def does(who: str | Sequence[str], verb: str, opens: bool = True) -> str:
    """A subject with its verb: `Nora wins`, `You win`, `Nora and Eli tie`."""
    return f"{named(who, opens=opens)} {agreeing(who, verb)}"


def whose(name: str, opens: bool = False) -> str:
    """`Nora's`, or `your`."""
    if _is_you(name):
        return "Your" if opens else "your"
    return f"{name}'s"


def _is_you(name: str) -> bool:
    return name.casefold() == "you"


def counted(count: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: Fraction | float) -> str:
    """Rounding never turns a possibility into an impossibility, or into a certainty."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{float(chance):.1%}"


def percentages(shares: Sequence[Fraction | float], places: int = 0) -> list[str]:
    """The parts of a whole, rounded so that they still add up to 100%.

    The biggest remainders go up. If a part is tiny, they all get a decimal place.
    """
    places = 1 if any(0 < share < 0.01 for share in shares) else places
    whole = 100 * 10**places
    points = [int(whole * share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda one: points[one] - whole * shares[one])
    for one in by_remainder[: whole - sum(points)]:
        points[one] += 1
    return [
        percent(share) if share % 1 and point in (0, whole) else f"{point / whole:.{places}%}"
        for point, share in zip(points, shares, strict=True)
    ]


def squeezed(name: object) -> str:
    """A name without its letter case, spaces or punctuation, so that any spelling finds it."""
    return "".join(filter(str.isalnum, str(name))).casefold()


def pot_name(index: int, count: int) -> str:
    if index == 0:
        return "main pot" if count > 1 else "pot"
    return f"side pot {index}" if count > 2 else "side pot"


def the_pot(name: str) -> str:
    """A pot's name as a sentence has it: `the main pot`, but `side pot 2`."""
    return name if name[-1].isdigit() else f"the {name}"
