"""A paper: the questions of an exam or a homework, and the link that carries them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any

from stud8lib.coach.rulings import MISTAKES
from stud8lib.game.chips import Amount, as_typed
from stud8lib.game.errors import IllegalInput, MalformedInput
from stud8lib.game.houses import House, house_record, recorded_house
from stud8lib.game.luck import Luck, keep_trying
from stud8lib.game.settle import Dealer
from stud8lib.game.showdown import Showdown
from stud8lib.practice import links
from stud8lib.practice.drills import Seed, aim_of, drill, drill_seed, read_topic
from stud8lib.practice.topics import CURRENT, EASIEST_FIRST, TOPICS
from stud8lib.practice.worksheet import COUNT_LIMIT, Own, Worksheet, plan_worksheet
from stud8lib.questions.base import Question
from stud8lib.questions.winners import contested

# We write the first that will do: 2 has a teacher's questions, 3 side pots and 4 chosen drills.
VERSIONS = (1, 2, 3, 4)
TITLE_LIMIT = 80
EXAM_QUESTIONS = 20


@dataclass(frozen=True)
class Paper(Sequence[Question]):
    """A worksheet's questions, shuffled. Each is dealt only when it is reached."""

    title: str
    sheet: Worksheet
    chosen: tuple[tuple[str, Seed], ...] = ()  # topics and seeds, to ask in place of the sheet's

    @cached_property
    def _seeds(self) -> Sequence[tuple[str, Seed]]:
        return self.chosen or Luck("paper", self.sheet.seed).shuffled(self.sheet.seeds("A"))

    @cached_property
    def _dealt(self) -> dict[int, Question]:
        return dict(enumerate(self.sheet.own_questions))

    def __len__(self) -> int:
        return len(self.sheet.deals) + self.sheet.count

    def __getitem__(self, index: Any) -> Any:
        if index not in self._dealt:
            topic, seed = self._seeds[index - len(self.sheet.deals)]
            self._dealt[index] = drill(topic, seed, self.sheet.house, self.sheet.chip).question
        return self._dealt[index]

    def topic(self, index: int) -> str:
        own = len(self.sheet.deals)
        return str(self[index].topic) if index < own else self._seeds[index - own][0]

    @cached_property
    def link(self) -> str:
        sheet = self.sheet
        deals = [
            links.pot_fields(one) if isinstance(one, Showdown) else links.choice_fields(one)
            for one in sheet.deals
        ]
        if len(self.title) > TITLE_LIMIT:
            raise IllegalInput(f"A title can have {TITLE_LIMIT} characters at most.", "title")
        terms = [house_record(sheet.house), as_typed(sheet.chip)]
        plan = [str(sheet.seed), " ".join(sheet.topics), sheet.count]
        drills = [[topic, str(seed)] for topic, seed in self.chosen]
        fields = [self.title, *plan, *terms, deals, *drills]
        needs = (
            2 if not isinstance(one, Showdown) else 3 if one.side_pots else 1 for one in sheet.deals
        )
        link = links.link_to("set", 4 if self.chosen else max(needs, default=1), fields)
        if len(link) > links.LINK_LIMIT - 500:  # which leaves room for the page's address
            raise IllegalInput("These deals make too long a link. Take some out.", "deals")
        return link


def _own(fields: object) -> Own:
    if isinstance(fields, dict):
        return links.read_choice_fields(fields)
    return contested(Dealer(links.read_pot_fields(fields)).settle())


@lru_cache(maxsize=64)
def read_paper_link(link: str) -> Paper:
    fields = links.fields_in(link, "set", VERSIONS)
    if fields is None:
        raise MalformedInput("This isn't a link to a homework. One ends in #set= and a code.")
    with links.or_damaged():
        title, seed, topics, count, rules, chip, deals, *drills = fields
        own = tuple(map(_own, deals))
        sheet = plan_worksheet(str(seed), topics, count or 1, 1, recorded_house(rules), chip)
        chosen = tuple((read_topic(topic, CURRENT), drill_seed(seed)) for topic, seed in drills)
        if not 0 < len(own) + count <= COUNT_LIMIT or len(chosen) not in (0, count):
            raise ValueError(count)
        return Paper(str(title)[:TITLE_LIMIT], replace(sheet, count=int(count), deals=own), chosen)


PLAYERS_CHECK = "The players' check"


def players_check(now: int, house: House, chip: Amount) -> Paper:
    """Ten questions from all over the lesson. The first is easy, and none is at the top level."""
    luck = Luck("check", now)
    taught = luck.shuffled(name for name, one in TOPICS.items() if one.section.is_in_the_lesson)
    one_for_each_chapter = {TOPICS[name].section.chapter: name for name in taught}.values()
    topics = luck.shuffled(list(dict.fromkeys([*one_for_each_chapter, *taught]))[:10])
    topics.insert(0, topics.pop(next(n for n, t in enumerate(topics) if t in EASIEST_FIRST[:6])))

    def fair_seed(topic: str) -> Seed | None:
        seed = Seed(CURRENT, luck.below(10**9))
        aim = aim_of(topic, seed, house)
        return seed if aim.level < 3 and MISTAKES[aim.mistake].section.is_in_the_lesson else None

    drills = tuple((topic, keep_trying(partial(fair_seed, topic))) for topic in topics)
    sheet = plan_worksheet(Seed(CURRENT, 0), " ".join(topics), len(drills), 1, house, chip)
    return Paper(PLAYERS_CHECK, sheet, drills)
