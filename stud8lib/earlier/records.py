"""The names and the shapes under which earlier releases stored things."""

import pkgutil
import re
import tomllib

# An empty pot has always been stored under this form, whatever it has opened on since.
EMPTY_POT = {"seats": "2", "mode": "paid"}

# Imported work that's been set aside was stored under the words on its button.
SET_ASIDE_AS = {"my other work": "imported"}

_OPTIONS = tomllib.loads((pkgutil.get_data(__name__, "option_names.toml") or b"").decode())


def option_names(ruling: str, number: int) -> list[str]:
    """What a situation's options are stored as, if they go by their first wording."""
    return list(_OPTIONS.get(ruling, {}).get(str(number), ()))


def doubted_amounts(confirmed: str) -> str:
    """Release 4 stored the whole sentence of a doubt that the host had waved away."""
    return " ".join(re.findall(r"\d[\d.,]*\d|\d", re.sub("^.*? put in", "", confirmed)))
