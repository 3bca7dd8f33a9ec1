"""Amounts of chips or money: integers or Decimals. A float is read as it is written."""

import re
import unicodedata
from decimal import Decimal
from numbers import Integral, Real
from typing import TypeAlias

from stud8lib.game.errors import IllegalInput, MalformedInput, quote

Amount: TypeAlias = int | Decimal
AmountLike: TypeAlias = Amount | float | str

AMOUNT_LIMIT = 10**15
PLACES_LIMIT = 8

_CURRENCY = r"(?:[$€£¥₹]|usd|eur|gbp|chips?)?"
_TYPED = re.compile(rf"([+-]?) ?{_CURRENCY} ?([+-]?)([0-9.,' ]*[0-9])[.,]? ?{_CURRENCY}")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = re.compile(r"(?P<whole>\d*)(?:[.,](?P<part>\d+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)


def _read(text: str) -> Decimal:
    if not text.strip():
        raise MalformedInput("Type an amount here, like 120 or 2.50.")
    plain = unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-").replace("’", "'")
    typed = _TYPED.fullmatch(plain) if len(plain) <= 40 else None
    digits = typed[3].strip() if typed else ""
    number = _GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits)
    if not typed or not number or (typed[1] and typed[2]):
        raise MalformedInput(f"{quote(text)} isn't an amount. Write a number, like 120 or 2.50.")
    # Dollars and pounds are written with commas between thousands; bare digits could be either.
    if _TWO_WAYS.fullmatch(digits) and not ("," in digits and re.search("[$£]|usd|gbp", plain)):
        whole, part = re.split("[.,]", digits)
        raise MalformedInput(
            f"Does {quote(text)} mean {whole}{part} or {money(Decimal(f'{whole}.{part}'))}?"
            f" Type {whole}{part} for the first. For the second, add a 0 to the end."
        )
    whole = re.sub(r"\D", "", number["whole"]) or "0"
    return Decimal(f"{typed[1]}{typed[2]}{whole}.{number['part'] or ''}")


def _exact(value: object) -> Amount | str:
    """Any of Python's or NumPy's numbers as one of ours."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal | str):
        raise MalformedInput(f"{quote(value)} isn't an amount. Use a number or text.")
    if isinstance(value, Decimal | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    written = Decimal(str(float(value) if "/" in str(value) else value))
    if written.is_nan():
        raise MalformedInput(f"{quote(value)} isn't an amount. Is a cell of your table empty?")
    if written.is_finite() and -int(written.as_tuple().exponent) > PLACES_LIMIT:
        raise MalformedInput(
            f"{quote(value)} isn't an exact amount, as often happens in sums of floats."
            f" If you mean {round(float(value), 2)}, write that, or use round(amount, 2)."
        )
    return int(written) if written.is_finite() and written == int(written) else written


def signed_amount(given: AmountLike) -> Amount:
    """Read an amount that may be below zero, from a number or from text such as `$1,250`."""
    if type(given) is int and abs(given) <= AMOUNT_LIMIT:  # the usual case, and much the quickest
        return given
    value = _exact(given)
    number = _read(value) if isinstance(value, str) else Decimal(value)
    typed = quote(value if isinstance(value, str) else number)
    if not number.is_finite() or number.copy_abs() > AMOUNT_LIMIT:
        raise IllegalInput(f"{typed} is too large: the limit is {AMOUNT_LIMIT:,}.")
    if number != round(number, PLACES_LIMIT):
        raise IllegalInput(f"{typed} has more than {PLACES_LIMIT} decimal places.")
    return int(number) if isinstance(value, int | str) and number == int(number) else number


def amount(value: AmountLike, chip: Amount | None = None) -> Amount:
    """Read an amount that is not negative and, if `chip` is given, can be paid in such chips."""
    number = signed_amount(value)
    if number < 0:
        raise IllegalInput(f"{quote(value)} is negative. An amount must be zero or more.")
    if chip and number % chip:
        raise IllegalInput(
            f"{quote(value)} isn't a multiple of the smallest chip, {money(chip)}."
            " Change the amount, or set a smaller chip."
        )
    return number


def smallest_chip(value: AmountLike) -> Amount:
    chip = amount(value)
    if not chip:
        raise IllegalInput(f"The smallest chip can't be {quote(value)}. It must be more than zero.")
    return chip


def money(value: Amount) -> str:
    """An amount for a reader: `1250`, `12,500`, `2.50`, `−30`."""
    size = abs(Decimal(value)).normalize()
    places = 0 if size == int(size) else max(2, len(f"{size:f}".partition(".")[2]))
    return f"{'−' if value < 0 else ''}{size:{',' if size >= 10_000 else ''}.{places}f}"


def signed(value: Amount) -> str:
    return f"+{money(value)}" if value > 0 else money(value)


def name_and_amount(name: str, value: Amount) -> str:
    """`Eli 45`, but `Player 2: 45`, since a 2 and a 45 side by side could be read as 245."""
    return f"{name}{':' if name[-1].isdigit() else ''} {money(value)}"


def as_typed(value: Amount) -> str:
    """An amount for a text field, in a form that reads back in one way only."""
    text = money(value).replace(",", "").replace("−", "-")
    return f"{text}0" if _TWO_WAYS.fullmatch(text.lstrip("-")) else text
