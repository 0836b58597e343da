"""What a page needs to draw a definition's sheets, and the values to draw in them."""

from functools import lru_cache
from typing import Any

from .game import Rules
from .reading import found
from .sheets import NUMERIC, Sheet, Slot


@lru_cache(maxsize=256)
def layout_of(rules: Rules) -> dict[str, Any]:
    definition = rules.definition
    layout: dict[str, Any] = {"name": definition.name, "hash": rules.hash}
    for key in ("sheet", "group", "conditions"):
        layout[key] = [_slot(rules, s) for s in rules.sheets.slots.values() if s.path[0] == key]
    layout["rolls"] = [
        {
            **_named(each),
            "dice": [_named(group) for group in each.dice],
            "moves": [_named(move) for move in each.moves],
            "outcomes": [_named(it) | {"grade": it.grade} for it in rules.rolls[each.id].ranked],
        }
        for each in definition.rolls
    ]
    layout["examples"] = [_named(each) for each in definition.examples]
    return layout


def _named(part: Any) -> dict[str, Any]:
    return {"id": part.id, "name": part.name} | ({"about": part.about} if part.about else {})


def _slot(rules: Rules, slot: Slot) -> dict[str, Any]:
    part, rolls = slot.part, list(rules.rolls.values())
    taps = [{"roll": found(rolls, part.roll).id}] if getattr(part, "roll", "") else []
    taps += [
        {"roll": roll.id, "ask": question.id}
        for roll in rolls
        for question in roll.questions
        if slot in question.among and not roll.part.chained
    ]
    more = {
        "section": getattr(part, "section", ""),
        "signed": getattr(part, "signed", False),
        "options": [_named(each) for each in part.options] if slot.kind == "choice" else [],
        "columns": [_slot(rules, each) for each in slot.columns],
        "for_players": slot.for_players and "columns" not in slot.path,
        "rolls": taps,
    }
    limits = {"min": slot.least} if slot.kind in NUMERIC else {}
    return _named(part) | {"kind": slot.kind} | limits | {k: v for k, v in more.items() if v}


@lru_cache(maxsize=2048)
def shown(rules: Rules, sheet: Sheet, *, of_group: bool = False) -> dict[str, Any]:
    """A character's values, or the group's, and the most that each gauge and track can hold."""
    slots = [each for each in rules.sheets.slots.values() if each.of_group == of_group]
    bounded = [each.id for each in slots if each.kind in ("gauge", "track")]
    return {
        "values": {each.id: sheet.shown[each.id] for each in slots},
        "max": {id_: sheet.values[f"{id_}.max"] for id_ in bounded},
    }
