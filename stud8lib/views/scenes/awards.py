"""Dividing a pot: piles that are cut and pushed to the seats, or amounts that are typed."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from stud8lib.coach.piles import Piles
from stud8lib.coach.questions.parts import Award, Net
from stud8lib.coach.questions.pots import DividePot
from stud8lib.game.chips import Amount, money, signed
from stud8lib.views.chips import chips, figure
from stud8lib.views.controls import bar, button
from stud8lib.views.felt import Spot, dealt, felt
from stud8lib.views.readings import both_ways
from stud8lib.views.scenes.reply import Reply, Scene
from stud8lib.views.showdown import piles_row, stack, terms_of, whole_pot


def _middle(piles: Piles) -> h.Element:
    return h.div(".s8-piles", role="group", aria_label="Piles in the middle")[
        [
            button(
                chips(amount),
                "move",
                f"hold {index}",
                pressed=index == piles.held,
                look="s8-pile",
                aria_label=f"Pile of {money(amount)}",
                data_token="held" if index == piles.held else None,
                data_from="held" if index else None,
            )
            for index, amount in enumerate(piles.middle)
        ]
    ]


def _tray(name: str, piles: Piles) -> h.Element:
    has = piles.stacks.get(name, 0)
    return button(
        stack(has, "held"),
        "move",
        f"push {piles.names.index(name)}",
        look="s8-tray",
        aria_label=f"Push to {name}, who has {money(has)}",
    )


def _corrected(given: Amount, due: Amount, overpaid: str) -> h.Element:
    """The right stack. Chips that went astray are seen to come from a seat that had too many."""
    if given == due:
        return h.span(".s8-tray.s8-right")[stack(due, ""), h.span(".s8-sign-of")["✓"]]
    source = f"seat {overpaid}" if overpaid and given < due else ""
    change = h.span(".s8-change")[
        h.span(".s8-unseen")[f" not {money(given)}: "], figure(signed(due - given))
    ]
    return h.span(".s8-tray.s8-wrong")[stack(due, source), change]


def _tools(reply: Reply, is_typed: bool) -> h.Node:
    net = [field for part, field in reply.fields.items() if isinstance(part, Net)]
    can_move = not is_typed and bool(reply.piles and reply.piles.middle)
    tools: h.Node = [
        [button(f"Cut in {n}", "move", f"cut {n}", enabled=can_move) for n in (2, 3)],
        button("Take", "taking", enabled=can_move, aria_label="Take an amount out of the pile"),
        button("Undo", "undo-move", enabled=not is_typed),
        button("Chips" if is_typed else "Type", "typing"),
    ]
    return [h.div(".s8-bar.s8-tools")[reply.taking or tools], bool(net) and bar(net)]


def divide_pot(question: DividePot, reply: Reply, spots: Sequence[Spot]) -> Scene:
    showdown, piles = question.showdown, reply.piles
    assert piles is not None
    is_typed = any(isinstance(part, Award) for part in reply.fields)
    given, due = reply.given or {}, reply.answer or {}
    back = question.result.returned if given and question.awarded(given) != given else {}
    due = {**due, **{Award(name): due[Award(name)] + chips for name, chips in back.items()}}
    overpaid = [n for n in showdown.hands if due and given[Award(n)] > due[Award(n)]]

    def shown(spot: Spot) -> Spot:
        part = Award(spot.name)
        if spot.name not in showdown.hands:
            return spot
        if due:
            tray = _corrected(given[part], due[part], overpaid[0] if overpaid else "")
            read = both_ways(dealt(spot.name, spot.cards, showdown.community))
            return replace(read, aside=tray, look="corrected" if part in reply.wrong else "")
        return replace(spot, aside=reply.fields[part] if is_typed else _tray(spot.name, piles))

    head = piles_row(whole_pot(showdown)) if is_typed or due else _middle(piles)
    if due:
        said = ["These are the right stacks."] if overpaid or reply.wrong else []
        said += [f"{name}'s includes the uncalled {money(chips)}." for name, chips in back.items()]
        foot = " ".join(said)
    elif is_typed:
        foot = "Type what each player is awarded."
    else:
        foot = "Cut the lit pile, or tap who gets it." if piles.middle else "Now check it."
    seats = [shown(spot) for spot in spots]
    return Scene(felt(seats, head, terms_of(showdown) or foot), _tools(reply, is_typed))
