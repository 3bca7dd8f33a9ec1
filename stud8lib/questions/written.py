"""An answer written down as plain data, which is how it's entered, stored, handed in and marked."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from stud8lib.game.chips import as_typed, signed_amount
from stud8lib.game.errors import IllegalInput, MalformedInput, quote
from stud8lib.game.words import listed
from stud8lib.questions.base import Question, Verdict
from stud8lib.questions.parts import Answer, AnyPart, Choice, Number, Picks

# For each part that was asked, the options picked or the number typed. It's a stored format.
Written: TypeAlias = tuple[Picks | str, ...]


def written(given: Answer) -> Written:
    return tuple(
        part.picks_for(value) if isinstance(part, Choice) else as_typed(value)
        for part, value in given.items()
    )


def written_from_python(question: Question, given: Any) -> Written:
    """Write down values that are given by their parts' labels. A lone value is for the first."""
    labels = [part.label for part in question.parts]
    if not isinstance(given, Mapping):
        given = {} if given is None else {labels[0]: given}
    for label in given:
        if label not in labels:
            raise IllegalInput(f"There's no {quote(label)} to answer, only {listed(labels)}.")

    def entry(part: AnyPart) -> Picks | str:
        if isinstance(part, Choice):
            return part.picks_named(given[part.label]) if part.label in given else ()
        return as_typed(signed_amount(given[part.label])) if part.label in given else ""

    return tuple(map(entry, question.parts))


def read_written(question: Question, entries: Written) -> Answer:
    given = dict[AnyPart, object]()
    for part, entry in zip(question.parts, entries, strict=False):
        if isinstance(part, Number) and isinstance(entry, str):
            given[part] = part.read(entry)
        elif isinstance(part, Choice) and isinstance(entry, tuple):
            if not set(entry) <= set(range(len(part.options))):
                break
            given[part] = part.read(tuple(dict.fromkeys(map(int, entry))))
    if list(given) != list(question.parts_due(given)):
        raise MalformedInput("An answer doesn't fit its question.")
    return given


def verdict_on(question: Question, answer: Written) -> Verdict | None:
    """Mark an answer, unless it's blank. Each is marked once, however many students give it."""
    if answer and answer not in question.verdicts:
        question.verdicts[answer] = question.mark(read_written(question, answer))
    return question.verdicts.get(answer)
