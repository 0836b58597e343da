"""Adopting a definition, and changing it in mid-campaign."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablee import games as t
from tablee.games.definitions.format import LARGEST_FILE
from tablee.games.definitions.game import Rules, rules_in
from tablee.games.definitions.mistakes import Invalid

from .events import Adopted, Redefined
from .sheets import store_secret_numbers
from .table import refusal_for, rules_at

_DEFINITION = t.Text("definition", LARGEST_FILE, lines=True)
_LISTS = ("sheet", "group", "conditions", "tables", "rolls", "examples")

commands = t.Commands()


def _forms(scene: t.Scene) -> Iterator[t.Form]:
    rules = rules_at(scene)
    # Aimed at the rules that she edited, so that two GMs do not overwrite each other.
    yield t.Form([_DEFINITION], {"rules": rules.hash[:16] if rules else ""})


@commands.add("custom.define", t.GM_ONLY, "past", _forms)
def define(act: t.Act, rules: str, definition: str) -> None:
    try:
        new = rules_in(definition)
    except Invalid as error:
        source = None
        with suppress(ValueError, RecursionError):
            source = json.loads(definition)
        raise refusal_for(error, source) from None
    name, old = new.definition.name, rules_at(act)
    if old is None:
        act.emit(Adopted(name, new.hash, new.text))
        return
    if new.hash == old.hash:
        raise t.Refusal("custom.unchanged")
    # What was rolled under the old rules settles under them.
    t.close_all(act)
    before, after = _parts(old), _parts(new)
    added = tuple(after[key]["name"] for key in after if key not in before)
    removed = tuple(before[key]["name"] for key in before if key not in after)
    pairs = [
        (before[key], after[key]) for key in after if before.get(key, after[key]) != after[key]
    ]
    changed = tuple(" → ".join(dict.fromkeys(each["name"] for each in pair)) for pair in pairs)
    act.emit(Redefined(name, new.hash, new.text, added, changed, removed))
    for each in act.characters():
        store_secret_numbers(act, each.id)
    if old.definition.turns and not new.definition.turns and act[t.TURNS].order:
        act.emit(t.TurnsStopped())


def _parts(rules: Rules) -> dict[tuple[str, str], Any]:
    return {(key, each["id"]): each for key in _LISTS for each in rules.source.get(key, ())}
