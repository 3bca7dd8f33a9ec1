"""What any page is held to: axe-core, and the same replies from CPython."""

import json

from stud8lib.hosts.session import restore
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

COLOUR_RULES = ["color-contrast", "link-in-text-block"]

VIOLATIONS = """async (rules) =>
  (await axe.run("article", { ...rules, resultTypes: ["violations"] })).violations"""


def serious_faults(page):
    """The dark theme changes nothing but colours, so only they are checked a second time."""
    faults = []
    for theme, rules in {"light": {}, "dark": {"runOnly": COLOUR_RULES}}.items():
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        found = page.evaluate(VIOLATIONS, rules)
        faults += [
            (theme, fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
    return faults


def assert_cpython_agrees(traffic):
    sessions = {sent["id"]: restore(sent["state"]) for sent in traffic["sent"] if "state" in sent}
    events = [sent for sent in traffic["sent"] if "event" in sent]
    assert events and len(events) - len(traffic["replies"]) in (0, 1)  # a tick may be on its way
    for sent, answered in zip(events, traffic["replies"], strict=False):
        assert json.loads(answered["reply"]) == json.loads(
            sessions[sent["id"]].handle(sent["event"])
        )
