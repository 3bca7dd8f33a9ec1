"""The words in `script.toml`, which chapters 1 and 9 hand to their widgets."""

import pkgutil
import tomllib

_WORDS = tomllib.loads((pkgutil.get_data(__name__, "script.toml") or b"").decode())
FIRST_HAND: list[list[str]] = _WORDS["first_hand"]
LESSONS: dict[int, str] = dict(enumerate(_WORDS["lessons"], 1))  # by the exercise's number
