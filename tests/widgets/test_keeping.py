"""Nothing that a reader has done is lost, and none of it is shown against another deal."""

import json
from dataclasses import replace

import pytest

import stud8lib as s8
from stud8lib.hosts.desk import name_of
from stud8lib.practice import links
from stud8lib.views.interaction import Event
from tests.history.support import sample
from tests.support import EXERCISE_4_TAPS, case_named, load, settle_case
from tests.widgets.support import (
    Tab,
    actions,
    do,
    figures,
    in_error,
    paid,
    run_ticks,
    text,
    upload,
    verdicts,
    widgets,
)

FOUR = case_named("showdowns", "exercise-4")
DISPUTED = settle_case(case_named("showdowns", "uncalled-and-folded"))


def test_a_finished_exercise_stays_finished():
    tab = Tab(widgets.exercise(settle_case(FOUR)))
    assert not tab.tap(*EXERCISE_4_TAPS[:-1]).reply["done"]
    again = tab.tap("Answer").reloaded()
    assert again.reply["done"] and again.widget.is_finished
    assert not again.tap("Start again").reply["done"]


def test_any_edit_to_a_deal_gives_its_work_another_name():
    nora, *others = FOUR["players"]
    edits = [
        {},
        {"pot": 242},
        {"rules": "tda"},
        {"players": [*others, nora]},
        {"players": [nora | {"cards": nora["cards"].replace("Kc", "Kh")}, *others]},
    ]
    kinds = (widgets.exercise, widgets.ask_awards, widgets.ask_winners, widgets.divide)
    names = {name_of(kind(settle_case(FOUR | edit))) for edit in edits for kind in kinds}
    assert len(names) == len(edits) * len(kinds)


@pytest.mark.parametrize(
    "record",
    [
        "{",
        "[]",
        '{"version":2,"work":{"step":1}}',
        '{"version":1,"work":{"step":"2"}}',
        '{"version":1,"work":{"picks":3}}',
        '{"version":1,"work":{},"aside":[1]}',
    ],
)
def test_a_damaged_record_is_reported_and_left_as_it_was(record):
    tab = Tab(widgets.exercise(settle_case(FOUR)), record)
    assert "damaged" in tab.text and "unlock" in actions(tab.tap("Show me"))
    assert tab.record == record
    again = tab.send("unlock").reloaded()
    assert again.widget.question.hint in again.text and "unlock" not in actions(tab)


def test_a_fault_of_ours_is_not_blamed_on_the_saved_work(monkeypatch):
    tab = Tab(widgets.exercise(settle_case(FOUR))).tap("Show me")
    with monkeypatch.context() as patch:
        patch.setattr(type(tab.widget), "resumed", lambda _: {}["a bug"])
        again = tab.reloaded()
    assert "our fault" in again.text and "damaged" not in again.text
    assert "unlock" not in actions(again) and again.tap("Winners").record == tab.record
    assert again.tap("Try again").text == tab.text


def test_a_tap_that_waited_is_marked_against_the_question_that_was_on_the_screen():
    missed = Tab(widgets.ask_low("2c 3d 3h 5s 7c 7d 9h")).tap("Yes").entries
    opening = widgets.practice()
    tab = Tab(opening, entries=missed).tap("Yes" if all(opening.question.answer.values()) else "No")
    assert tab.widget.question == opening.question and verdicts(tab) == ["s8-right"]
    assert Tab(opening, entries=missed).send("tick", now=5000).widget.is_review


def test_a_tap_or_an_answer_for_other_cards_is_not_applied_to_these():
    tab = Tab(widgets.practice())
    seen = tab.widget.subject
    tab.send("other-tab", Tab(widgets.practice(), link="#q=1.is-low.5").record)
    tab.handle(Event("choose", "answer:0 0", {"answer:0": "7"}, seen=seen))
    assert not verdicts(tab) and not tab.widget.form and "didn't count" in tab.text
    assert verdicts(tab.handle(Event("choose", "answer:0 0", seen=tab.widget.subject)))


def test_a_newer_edition_in_another_tab_is_not_written_over():
    tab = Tab(widgets.settle_pot()).send("edit", name_0="Ann").send("other-tab", '{"version":2}')
    assert "keep" not in tab.send("edit", name_0="Bob").reply and "unlock" in actions(tab)


@pytest.mark.parametrize("tool", [widgets.play, widgets.deal_a_hand, widgets.worksheets])
def test_a_widget_that_only_set_itself_up_has_no_work(tool):
    tab = Tab(tool()).send("page", "https://example.org/").send("tick", now=5).send("tick")
    assert not tab.record and "restart" not in actions(tab)


def test_the_seed_of_a_sheet_that_was_downloaded_is_kept():
    tab = Tab(widgets.worksheets()).send("tick", now=5).tap("Download the worksheet")
    assert tab.reloaded().widget.value == tab.widget.value is not None


def test_a_report_that_is_too_large_to_keep_says_so_before_and_after():
    padded = load("format-4")["hand-in"].encode().ljust(90_000)
    files = [(f"{n}.json", 90_000) for n in range(12)]
    tab = Tab(widgets.report()).handle(Event("files", upload=padded * 12, sizes=files))
    assert "Download the report before you go" in tab.text and len(tab.record) < 1000
    assert tab.reloaded().widget.unkept == 12 and "12" in tab.reloaded().text


def test_a_settled_pot_outlasts_an_unfinished_edit_and_a_reload():
    tab = Tab(widgets.settle_pot(), link=links.pot_link(DISPUTED.showdown))
    again = tab.send("edit", paid_0="8x").reloaded()
    assert "[8x]" in again.text and in_error(again) == ["paid-0"]
    assert paid(again.widget)["Nora"] == 72 and "s8-stale" in again.reply["html"]


def test_typing_that_was_not_yet_sent_is_taken_up():
    record = json.dumps({"version": 1, "typed": {"name-0": "Zoë"}})
    assert "[Zoë]" in Tab(widgets.settle_pot(), record).text


def test_each_removed_player_can_be_brought_back():
    tab = Tab(widgets.settle_pot(), link=links.pot_link(DISPUTED.showdown))
    assert list(tab.tap("Remove Eli", "Remove Max").widget.result.awards) == ["Nora", "Tessa"]
    assert tab.tap("Bring back Max", "Bring back Eli").widget.result.awards == DISPUTED.awards


def test_the_first_removal_from_an_authors_pot_can_be_brought_back():
    tab = Tab(widgets.divide(DISPUTED)).tap("Remove Eli", "Bring back Eli")
    assert tab.widget.result.awards == DISPUTED.awards


def test_a_link_sets_a_draft_aside_and_neither_is_lost():
    draft = Tab(widgets.settle_pot()).send("edit", name_0="Zoë")
    opened = draft.reloaded(links.pot_link(DISPUTED.showdown)).send("edit", name_0="Ann")
    assert "[Zoë]" in opened.reloaded().tap("Bring back your pot").text
    assert "[Ann]" in opened.tap("Bring back your pot", "Bring back the other work").text


def test_a_reload_on_a_questions_link_keeps_its_answer():
    tab = Tab(widgets.practice(), link="#q=1.call.1").send("edit", **{"answer:0": "48"})
    assert "[48]" in tab.reloaded("#q=1.call.1").text
    other = tab.reloaded("#q=1.call.2")
    assert "[48]" not in other.text and "[48]" in other.reloaded("#q=1.call.1").text


def test_an_idle_tab_follows_another_and_a_used_one_keeps_both():
    first, second = Tab(widgets.settle_pot()), Tab(widgets.settle_pot())
    assert "[Ann]" in second.send("other-tab", first.send("edit", name_0="Ann").record).text
    assert "keep" not in second.reply
    first.send("other-tab", second.send("edit", name_0="Bob").record)
    assert "[Ann]" in first.text and "bring-back" in actions(first)
    assert "[Bob]" in first.send("edit", name_1="Cy").reloaded().tap("Bring back the other").text


def gives_up(tab):
    return tab.send("tell", "open")


@pytest.mark.parametrize("has_seen_the_score", [True, False])
@pytest.mark.parametrize("way_on", ["topic", "link"])
def test_whatever_follows_a_round_of_practice_starts_a_new_one(way_on, has_seen_the_score):
    tab = Tab(widgets.practice()).send("edit", topic="is-low")
    for now in range(9):
        gives_up(tab).send("next", now=now)
    assert "10 of 10" in gives_up(tab).text
    if has_seen_the_score:
        assert figures(tab.send("next")) == [0, 10]
    tab.send("link", "#q=1.call.1") if way_on == "link" else tab.send("edit", topic="call")
    assert "· 1 of 10" in tab.text and "· 2 of 10" in gives_up(tab).send("next").text


def test_an_export_leaves_out_the_classs_hand_ins():
    report = Tab(widgets.report()).send("paste", pasted=load("format-7")["hand-in as text"])
    store = {
        f"work/book/for-teachers/{name_of(report.widget)}/0": report.record,
        "work/report-writing/ask-0123abcd/0": '{"version":1}',
    }
    tab = Tab(widgets.practice()).handle(Event("export", data=store))
    exported = json.loads(tab.reply["download"]["text"])["entries"]
    assert list(exported) == ["work/report-writing/ask-0123abcd/0"]
    assert "hand-ins aren't in this file" in tab.text


def test_imported_work_outlasts_any_amount_of_later_work_and_each_lot_can_be_reached():
    aside = [["my other work", {"topic": "call", "seed": seed}] for seed in "12"]
    tab = Tab(widgets.practice(), json.dumps({"version": 1, "aside": aside}))
    for now in range(12):
        tab.send("next", now=now)
    ours = tab.widget.seed
    assert [tab.tap("Bring back my other work").widget.seed for _ in "abc"] == ["2", "1", ours]


def test_erasing_leaves_nothing_to_bring_back():
    tab = Tab(widgets.settle_pot()).send("edit", name_0="Ann").tap("Start again").send("resume")
    assert "bring-back" not in actions(tab) and "keep" not in tab.reply


def test_changing_the_house_leaves_a_hand_in_play():
    tab = Tab(widgets.play(4, seed=11)).tap("Call")
    log = tab.widget.hand.log
    tab.send("edit", house="tda")
    assert tab.widget.hand.log == log and tab.widget.hand.house.id == "lesson"
    assert tab.send("new").widget.hand.house.id == "tda"
    assert tab.tap("Bring back the last hand").widget.hand.log == log


def test_the_tools_follow_the_readers_own_house_and_the_lessons_do_not():
    tab = Tab(widgets.my_house())
    tab.handle(Event("save", fields={"title": "Oak", "cap": "None", "odd_chip_low": "seat"}))
    oak, stored = (
        s8.House("own", "Oak", cap=None, odd_chip_low="seat"),
        Event("stored", data=tab.entries),
    )
    for tool in (widgets.play, widgets.practice, widgets.settle_pot, widgets.worksheets):
        assert tool().update(stored).house == oak
    assert widgets.divide(DISPUTED).update(stored).house == s8.HOUSES["lesson"]
    other = Tab(widgets.practice()).handle(stored).send("edit", house="tda")
    later = widgets.play().update(replace(stored, data=other.entries))
    assert (later.house.id, later.houses.own) == ("tda", oak)


def test_opening_a_link_does_not_choose_a_house():
    link = links.pot_link(settle_case(FOUR | {"rules": "roberts"}).showdown)
    tab = Tab(widgets.settle_pot(), link=link).send("edit", house="tda")
    assert tab.widget.house.id == "tda" and not tab.entries


def test_a_links_house_does_not_stay_for_the_readers_next_pot():
    link = links.pot_link(settle_case(FOUR | {"rules": "roberts"}).showdown)
    tab = Tab(widgets.settle_pot(), link=link).send("edit", pot="102").visited_anew()
    assert tab.widget.value.showdown.house.id == "roberts"
    nora, eli, *_ = case_named("showdowns", "odd-102")["players"]
    tab.tap("Remove Tessa").send("edit", cards_0=nora["cards"], cards_1=eli["cards"])
    assert tab.reloaded().widget.value.showdown.house.id == "lesson"


def test_a_miss_in_a_chapter_is_the_first_thing_that_practice_asks():
    tab = Tab(widgets.ask_awards(settle_case(FOUR)))
    tab.tap("Split in 3", "Push to Nora", "Push to Eli", "Push to Tessa", "Answer")
    practice = widgets.practice().update(Event("stored", "all", data=tab.entries))
    practice = do(practice, "tick")
    assert practice.is_review and practice.drill.target == "winners-share-equally"
    assert " of 1 " not in text(practice).partition("Your progress")[2]


def test_of_a_long_history_the_hand_on_show_is_kept():
    content = sample("raked-side-pot.txt") * 120 + sample("community-card.txt")
    widget = run_ticks(upload(widgets.replay(), "file", content))
    record = json.dumps({"version": 1, "work": do(do(widget, "show", 120), "beat", 3).work})
    shown = Tab(widgets.replay(), record)
    assert len(record) < 10_000 and shown.widget.is_excerpt
    assert "Bob" in shown.text and shown.widget.step == 3
