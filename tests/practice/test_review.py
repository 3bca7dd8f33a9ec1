import json

import pytest

import stud8lib as s8
from stud8lib.game.houses import LESSON
from stud8lib.practice import progress
from stud8lib.practice.drills import Seed
from stud8lib.practice.progress import Attempt
from stud8lib.practice.review import DAY, History, next_question

MISS = Attempt(
    "which-low", Seed(1, 1), "adds-low-ranks", 0, False, ("adds-low-ranks", "reads-low-upward")
)
OTHERS = [Attempt("call", Seed(2, seed), "forgets-own-wager", seed, True) for seed in (1, 2)]


def schedule(attempts):
    history = History()
    for number, attempt in enumerate(attempts):  # each is a question of its own
        history = history.adding([attempt._replace(seed=Seed(2, number))])
    return history.schedule()


def test_a_miss_comes_back_after_two_other_questions():
    assert not next_question(History([MISS, OTHERS[0]]), 10, LESSON).is_review
    topic, seed, is_review = next_question(History([MISS, *OTHERS]), 10, LESSON)
    assert is_review
    assert (topic, s8.drill(topic, seed).target) == ("which-low", "adds-low-ranks")


def test_reviews_spread_out_and_then_end():
    attempts, waits = [MISS, *OTHERS], []
    while reviews := schedule(attempts):
        now = max(reviews[0].due_at, attempts[-1].at)
        waits.append((now - attempts[-1].at) // DAY)
        attempts += [MISS._replace(at=now, right=True), *(o._replace(at=now) for o in OTHERS)]
    assert waits == [0, 1, 3, 7, 21]


def test_a_second_miss_starts_again():
    passed = [MISS, *OTHERS, MISS._replace(at=5, right=True), *OTHERS]
    assert schedule(passed)[0].passed == 1
    assert schedule([*passed, MISS._replace(at=9)])[0].passed == 0


def test_a_miss_with_no_named_mistake_brings_back_the_topic():
    (due,) = schedule([MISS._replace(mistakes=())])
    assert (due.topic, due.mistake) == ("which-low", "")


def test_export_and_import():
    assert progress.read_file(progress.write_file([MISS, *OTHERS], {})) == ([MISS, *OTHERS], {}, 0)


def test_an_export_takes_every_entry_but_the_private_ones():
    own = dict.fromkeys(("sprint", "a-kind-from-next-year/1", "pile"), '{"version":1}')
    private = ("waiting/book/exam/exam-1/0", "reviews", "python", "warned", MISS.key)
    private += ("work/book/for-teachers/report-0123abcd/0", "paper/0123abcd/ann")
    file = progress.write_file([], own | dict.fromkeys(private, '{"version":1}'))
    assert json.loads(file)["entries"] == own == progress.read_file(file).entries


def test_a_damaged_record_does_not_refuse_the_rest():
    entries = {"done/book/05-betting": '{"version":1}', "place": "{"}
    saved = json.loads(progress.write_file([MISS], entries))
    saved["entries"]["waiting/book/practice/ask-1/0"] = '{"version":1}'
    saved["attempts"] += [3, {"topic": "call"}]
    assert progress.read_file(json.dumps(saved)) == (
        [MISS],
        {"done/book/05-betting": '{"version":1}'},
        4,
    )


def test_the_export_of_a_very_long_history_can_be_imported():
    attempts = [MISS._replace(seed=Seed(2, 10**8 + n), at=18 * 10**11) for n in range(100_000)]
    assert len(progress.write_file(attempts, {})) < progress.FILE_LIMIT / 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "isn't a whole progress file"),
        ("[" * 100_000, "isn't a whole progress file"),
        (json.dumps({"format": "stud8-practice", "version": 99}), "newer edition"),
        (json.dumps({"format": "stud8-practice", "version": 1, "attempts": 3}), "lost its list"),
    ],
    ids=["empty", "nested", "newer", "damaged"],
)
def test_a_file_that_cannot_be_imported(text, message):
    with pytest.raises(s8.Stud8Error, match=message):
        progress.read_file(text)


def test_damaged_entries_are_counted_and_the_rest_are_read():
    texts = ["{", MISS.stored, "[]", MISS.stored.replace(":3,", ":99,", 1)]
    store = {f"stud8.practice.{index}": text for index, text in enumerate(texts)}
    assert progress.read_store(store) == ([MISS], 3)
