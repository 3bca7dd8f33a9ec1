"""Every widget on a small phone, with as many seats as it takes: nothing is covered or cut off."""

import ast
import re
from pathlib import Path

import nbformat

from stud8lib.hosts.notebook import LiveWidget
from stud8lib.hosts.session import first_view
from tests.browser.support import NO_PAUSES, SAME_DEALS, press, settled
from tests.support import ROOT

SET_UP = """
names = ["Nora", "Eli", "Tessa", "Max", "Ida", "Omar", "June", "Christopher"]
stacks = dict.fromkeys(names, 2500) | {"Eli": 14, "Ida": 34}
full = s8.deal(stacks, (1, 3, 10, 20), seed=4, rules="lesson")
crowd, on = full, {}
while crowd.to_act:
    on.setdefault(crowd.street, crowd)
    crowd = crowd.act(next(a for a in ("complete", "bet", "call", "check") if a in crowd.options))
to_the_end = " ".join(action.kind for action in crowd.log)
hands = crowd.settlement
seven_hands = {name: s8.random_cards(49, seed=2)[7 * n :][:7] for n, name in enumerate(names[1:])}
"""
CROWDED = {
    **dict.fromkeys(
        ["ask_winners", "ask_awards", "exercise", "divide", "reveal", "settle_pot"], "hands"
    ),
    "ask_best_low": "seven_hands",
    "ask_first": "on[6]",
    "ask_amount": "on[6].act('bet', 'raise', 'call', 'call'), 'call'",
    "ask_gather": "on[6]",
    "ask_shows_first": "crowd",
    "walkthrough": "full, to_the_end",
    "track": "full, to_the_end, 'Nora'",
    "odds": "[held[:5] for held in seven_hands.values()]",
    "play": "seats=8, seed='3-5'",
    "deal_a_hand": "seats=8, seed=1",
    "replay": "s8.to_phh(crowd)",
}


def crowded(source):
    """A cell of the gallery, with the most seats if its widget takes any number."""
    found = re.search(r"^widgets\.(\w+)\(", source, re.MULTILINE)
    is_crowded = found and found[1] in CROWDED
    return f"widgets.{found[1]}({CROWDED[found[1]]})" if is_crowded else source


def the_gallery_crowded():
    """Each of its widgets, as a page has it before any tap."""
    gallery = nbformat.read(ROOT / "book" / "gallery.ipynb", 4)
    first, *rest = (one.source for one in gallery.cells if one.cell_type == "code")
    names = {}
    exec(first + SET_UP, names)
    for source in (crowded(one) for one in rest if "charts." not in one):
        *before, last = ast.parse(source).body
        exec(ast.unparse(before), names)
        made = eval(ast.unparse(last), names) if isinstance(last, ast.Expr) else None
        if isinstance(made, LiveWidget):
            view = first_view(made.state).replace(" data-by-choosing", "")
            yield f'<div class="cell"><div class="cell_output">{view}</div></div>'


def test_no_tap_leaves_anything_covered_cut_off_or_out_of_place(visit, new_profile, site):
    html = (site / "book" / "odds-calculator.html").read_text("utf-8")
    opening, closing = html.index(">", html.index("<article")) + 1, html.rindex("</article>")
    html = html[:opening] + "".join(the_gallery_crowded()) + html[closing:]
    profile = new_profile(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    profile.route(
        "**/crowded.html", lambda route: route.fulfill(content_type="text/html", body=html)
    )
    profile.add_init_script(path=Path(__file__).with_name("steady.js"))
    profile.add_init_script(SAME_DEALS + NO_PAUSES)
    page = visit("crowded", profile)
    play, faults = page.locator("[data-name^=play-]"), []
    while not play.locator("[data-do=look]").count():
        faults += play.evaluate("steady.crowded")
        play.locator("[data-key=Call]:not([aria-disabled]), [data-do=push]").first.click()
        page.wait_for_function("!document.querySelector('[data-name^=play-] [data-tick]')")
        settled(page)
    for name in ("Look back", "Their cards"):
        press(play, name)
        faults += play.evaluate("steady.crowded")
    widgets = page.locator(".stud8-widget").all()
    faults += [
        f"{widget.get_attribute('data-name')}: {fault}"
        for widget in widgets
        for fault in widget.evaluate("root => steady.use(root, 14)")
    ]
    assert len(widgets) > 30 and not faults, "\n".join(faults)
