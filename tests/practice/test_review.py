import json
from dataclasses import replace

import pytest

import stud8lib as s8
from stud8lib.practice import progress, review
from stud8lib.practice.editions import Seed
from stud8lib.practice.progress import Attempt
from stud8lib.practice.review import DAY

MISS = Attempt(
    "which-low", Seed(1, 1), "adds-low-ranks", 0, False, ("adds-low-ranks", "reads-low-upward")
)
OTHERS = [Attempt("call", Seed(2, seed), "forgets-own-wager", seed, True) for seed in (1, 2)]


def test_a_miss_comes_back_after_two_other_questions():
    assert not review.next_question([MISS, OTHERS[0]], "", 10)[2]
    topic, seed, is_review = review.next_question([MISS, *OTHERS], "", 10)
    assert is_review
    assert (topic, s8.drill(topic, seed).target) == ("which-low", "adds-low-ranks")


def test_reviews_spread_out_and_then_end():
    attempts, waits = [MISS, *OTHERS], []
    while reviews := review.schedule(attempts):
        now = max(reviews[0].due_at, attempts[-1].at)
        waits.append((now - attempts[-1].at) // DAY)
        attempts += [replace(MISS, at=now, right=True), *(replace(o, at=now) for o in OTHERS)]
    assert waits == [0, 1, 3, 7, 21]


def test_a_second_miss_starts_again():
    passed = [MISS, *OTHERS, replace(MISS, at=5, right=True), *OTHERS]
    assert review.schedule(passed)[0].passed == 1
    assert review.schedule([*passed, replace(MISS, at=9)])[0].passed == 0


def test_a_miss_with_no_named_mistake_brings_back_the_topic():
    (due,) = review.schedule([replace(MISS, mistakes=())])
    assert (due.topic, due.mistake) == ("which-low", "")


def test_export_and_import():
    assert progress.read_file(progress.write_file([MISS, *OTHERS])) == [MISS, *OTHERS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a whole progress file"),
        ("[" * 100_000, "not a whole progress file"),
        (json.dumps({"format": "stud8-practice", "version": 99}), "newer edition"),
        (json.dumps({"format": "stud8-practice", "version": 1, "attempts": [3]}), "damaged"),
    ],
    ids=["empty", "nested", "newer", "damaged"],
)
def test_a_file_that_cannot_be_imported(text, message):
    with pytest.raises(s8.Stud8Error, match=message):
        progress.read_file(text)


def test_damaged_entries_are_counted_and_the_rest_are_read():
    store = {"a": "{", "b": MISS.stored, "c": "[]", "d": MISS.stored.replace(":2,", ":99,", 1)}
    assert progress.read_store(store) == ([MISS], 3)
