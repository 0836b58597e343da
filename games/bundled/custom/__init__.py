"""The game that plays any definition, and the starters, which are that game with one to begin."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablee import games as t
from tablee.games.definitions.layout import layout_of, shown
from tablee.games.definitions.starters import BLANK, defining_with, starter

from . import defining, luck, moves, rolling, sheets, turns
from .events import EVENTS, Adopted, OrderRolledOn, RolledOn
from .projections import GROUP, PROJECTIONS, SCORES
from .table import audience_of, rules_at, sheet_of
from .texts import TEXTS

__all__ = ["Adopted", "DefinedGame"]


class DefinedGame(t.Game):
    """Until it is given a definition, it adds nothing to a table but the GM's `custom.define`."""

    name = BLANK
    oldest_version = 1
    page = Path(__file__).parent / "page"
    lobby_order = 3
    events: Sequence[type[t.Event]] = EVENTS
    projections = PROJECTIONS
    commands = tuple(
        c for module in (sheets, rolling, moves, turns, defining) for c in module.commands
    )
    lead: Sequence[str] = ("custom.create", "custom.answer", "custom.end_turn")
    minor: Sequence[str] = ("custom.stop_turns",)
    stale_aims = ("rules",)
    further_dice = (RolledOn, OrderRolledOn)
    evening_openers = ("custom.roll", "custom.call", "custom.enter")
    refusals_by_answer = (
        "custom.cannot_pay",
        "custom.mistake",
        "custom.too_many_dice",
    )
    preparable = (t.Preparable("custom.add_npc", ("character", "encounter"), sheets.npc_fields),)
    texts = TEXTS

    def sheet_format_at(self, scene: t.Scene) -> t.SheetFormat | None:
        rules = rules_at(scene)
        return sheets.format_of(rules) if rules else None

    def definition(self, scene: t.Scene) -> str | None:
        rules = rules_at(scene)
        return rules.text if rules else None

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        if (rules := rules_at(scene)) is None:
            return {}
        conditions = [each.id for each in rules.sheets.slots.values() if each.kind == "condition"]
        seen = {}
        for each in scene.characters():
            sheet = sheet_of(scene, each.id)
            if scene.sees(audience_of(scene, each.id)):
                seen[each.id] = shown(rules, sheet)
            else:
                seen[each.id] = {"values": {id_: sheet.shown[id_] for id_ in conditions}}
        return {
            "custom.layout": layout_of(rules),
            "custom.sheets": seen,
            "custom.group": shown(rules, sheet_of(scene, GROUP), of_group=True),
            "custom.scores": scene[SCORES],
        }

    def values(self, scene: t.Scene, character: t.Character) -> Mapping[str, int]:
        if (rules := rules_at(scene)) is None:
            return {}
        values = sheet_of(scene, character.id).values
        slots = (each for each in rules.sheets.slots.values() if each.kind not in ("text", "list"))
        return {each.name: int(values[each.id]) for each in slots}

    def react(self, act: t.Act, event: t.Event) -> None:
        turns.react(act, event)

    def advance(self, act: t.Act) -> None:
        turns.advance(act)

    def might_answer(self, scene: t.Scene, check: t.Check) -> Iterable[str]:
        return moves.might_answer(scene, check)

    def settle(self, act: t.Act, check: t.Check) -> None:
        rolling.settle(act, check)

    def takes_effects(self, scene: t.Scene, check: t.Check) -> bool:
        return luck.takes_effects(scene, check)

    def refuse_effect(
        self, scene: t.Scene, check: t.Check, character: str, effect: t.Effect
    ) -> t.Refusal | None:
        return luck.refuse_effect(scene, check, effect)

    def apply_effect(self, act: t.Act, check: t.Check, character: str, effect: t.Effect) -> None:
        luck.apply_effect(act, check, effect)


class _Custom(DefinedGame):
    audited_dice = {"custom": None}


class _Starter(DefinedGame):
    lobby_order = 2

    def __init__(self, name: str) -> None:
        self.name = name
        fr, en = (json.loads(starter(name, language)) for language in ("fr", "en"))
        own = {
            f"game.{name}": (fr["name"], en["name"]),
            f"about.{name}": (fr["about"], en["about"]),
        }
        self.texts = {**TEXTS, **own}

    def opening(self, language: str) -> Sequence[tuple[str, Mapping[str, Any]]]:
        return [defining_with(starter(self.name, language))]


GAME = _Custom()
D20, D100, POOL = _Starter("d20"), _Starter("d100"), _Starter("pool")
MOVES, LADDER, ORACLE = _Starter("moves"), _Starter("ladder"), _Starter("oracle")
