"""What an edition of the drills is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from stud8lib.coach.questions.base import Question
from stud8lib.game.houses import House
from stud8lib.game.luck import Luck
from stud8lib.practice.shapes import Hands, Shape, suited

Scene: TypeAlias = Callable[[Luck, House], Question | None]


class Target(NamedTuple):
    """A mistake's id, with a scene that is likely to catch it, at a level from 1 (plain) to 3.

    It is used only under the houses that it `suits`.
    """

    mistake: str
    scene: Scene
    level: int = 1
    suits: Callable[[House], bool] = lambda _: True


@dataclass(frozen=True)
class Topic:
    """A target that is listed twice comes up twice as often."""

    title: str
    targets: tuple[Target, ...]


def shaped_topic(
    title: str, scene: Callable[[Hands, Luck, House], Question | None], *targets: tuple[str, Shape]
) -> Topic:
    """A topic with one scene, and a shape of hands for each mistake."""
    return Topic(
        title, tuple(Target(mistake, partial(scene, suited(shape))) for mistake, shape in targets)
    )
