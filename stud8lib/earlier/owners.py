"""What the book first called the hands that have no owner. Stored work is still found by these."""

from stud8lib.questions.draws import FIRST, FOLDED, SECOND, SHOWING
from stud8lib.views.felt import LONE_HAND

FIRST_CALLED = {
    LONE_HAND: "This hand",
    SHOWING: "An opponent",
    FOLDED: "Others",
    FIRST: "The first",
    SECOND: "The second",
}
