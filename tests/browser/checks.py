"""What any page is held to: axe-core, and the same replies from CPython."""

import json

from stud8lib.hosts.session import restore
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# A page has thousands of cards, and most look alike. Text has the same colours wherever its tags,
# classes and states are the same all the way up, so one of each look is checked in each theme.
VIOLATIONS = """async (colourRules) => {
  const looks = new Map([[document.querySelector("article"), ""]]);
  const samples = new Map();
  for (const node of document.querySelectorAll("article *")) {
    const states = [...node.attributes].filter(({ name }) => /^(class|style|open|inert)$/.test(name)
      || /disabled|pressed|invalid|current/.test(name)).map(({ name, value }) => name + value);
    const look = `${looks.get(node.parentElement)}>${node.tagName} ${states}`;
    looks.set(node, look);
    const hasWords = [...node.childNodes].some(({ data }) => /\\w/.test(data ?? ""));
    const isShown = (hasWords || node.value) && node.checkVisibility();
    if (isShown && !samples.has(look)) samples.set(look, node);
  }
  const run = async (nodes, options) =>
    (await axe.run(nodes, { ...options, resultTypes: ["violations"] })).violations;
  const rules = Object.fromEntries(colourRules.map((rule) => [rule, { enabled: false }]));
  const found = { "any theme": await run("article", { rules }) };
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    found[theme] = await run([...samples.values()], { runOnly: colourRules });
  }
  return found;
}"""

# A long page leaves its distant outputs undrawn, and axe can misread the colours in those. See
# https://github.com/dequelabs/axe-core/issues/2768
DRAW_EVERYTHING = ".cell_output { content-visibility: visible !important }"


def serious_faults(page):
    """What axe finds, with every output drawn as it is once a reader has scrolled to it."""
    page.add_script_tag(path=AXE)
    page.add_style_tag(content=DRAW_EVERYTHING)
    return [
        (theme, fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"])
        for theme, found in page.evaluate(VIOLATIONS, COLOUR_RULES).items()
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def assert_cpython_agrees(traffic):
    sessions = {sent["id"]: restore(sent["state"]) for sent in traffic["sent"] if "state" in sent}
    events = [sent for sent in traffic["sent"] if "event" in sent]
    assert events and len(events) - len(traffic["replies"]) in (0, 1)  # a tick may be on its way
    for sent, answered in zip(events, traffic["replies"], strict=False):
        assert json.loads(answered["reply"]) == json.loads(
            sessions[sent["id"]].handle(sent["event"])
        )
