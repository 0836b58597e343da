"""The gold game: pools of d6, and motivations that buy dice with danger."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablee import games as t

from . import asking, dangers, events, revisions, rolls, sheets
from .pools import FATES
from .projections import LADDER, ROLLS, SHEETS, Roll
from .sheet_files import GoldFormat
from .texts import TEXTS

_COMMAND_MODULES = (rolls, dangers, asking, sheets, revisions)
_SHOWN_OF_A_SIDE = (
    *("character", "characteristic", "score", "motivations"),
    *("dangers", "dice", "offering"),
)


def _shown(scene: t.Scene, roll: Roll) -> dict[str, Any]:
    """With each side's own result and danger, so that a client works out neither."""
    sides = []
    for side in roll.sides:
        result = roll.result(side.character) if roll.outcome else None
        sides.append(
            {name: getattr(side, name) for name in _SHOWN_OF_A_SIDE}
            | {"margin": result and result.margin, "outcome": result and result.outcome}
            | {"threat": dangers.threat(scene, roll, side)}
        )
    return {
        "check": roll.check,
        "about": roll.about,
        "difficulty": roll.difficulty,
        "settled": roll.settled,
        "shifts": roll.shifts,
        "sides": sides,
    }


class GoldGame(t.Game):
    name = "gold"
    version = 2
    oldest_version = 1
    audited_dice = {"gold": 6}
    page = Path(__file__).parent / "page"
    events = t.events_in(events)
    projections: Sequence[t.Projection[Any]] = (SHEETS, LADDER, ROLLS)
    commands = tuple(command for module in _COMMAND_MODULES for command in module.commands)
    options = (t.Flag("gold.break_ties"),)
    lead = (
        *("start_evening", "gold.make_character", "gold.ask", "gold.declare", "gold.roll"),
        *("gold.sacrifice", "gold.confirm_harm", "gold.spare"),
    )
    minor = ("gold.strike_motivation", "gold.set_difficulty")
    evening_openers = (
        "gold.ask",
        "gold.ask_group",
        "gold.oppose",
        "gold.challenge",
        "gold.attempt",
    )
    early_effects = tuple(FATES)
    preparable = (
        t.Preparable("gold.word_dangers", ("trial", "encounter")),
        t.Preparable("gold.make_npc", ("character", "encounter")),
    )
    sheet_format = GoldFormat()
    texts = {**TEXTS, **t.example_texts(sheet_format)}

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        # The game has no secrets: every seat sees the same.
        return {
            "gold.sheets": scene[SHEETS],
            "gold.dangers": scene[LADDER].dangers,
            "gold.rolls": [_shown(scene, roll) for roll in scene[ROLLS].values()],
        }

    def values(self, scene: t.Scene, character: t.Character) -> Mapping[str, int]:
        scores = scene[SHEETS][character.id].scores
        return {word: score for name, score in scores.items() for word in TEXTS[f"term.{name}"]}

    def react(self, act: t.Act, event: t.Event) -> None:
        if isinstance(event, t.CharacterAdded):
            sheets.give_plain_sheet(act, event.character)
        elif isinstance(event, t.EveningEnded):
            t.close_all(act)

    def evening_cautions(self, scene: t.Scene) -> Iterable[t.Caution]:
        return [t.Caution("checks_closed")] if scene[t.CHECKS] else []

    def might_answer(self, scene: t.Scene, check: t.Check) -> Iterable[str]:
        return dangers.might_sacrifice(scene, scene[ROLLS][check.id])

    def settle(self, act: t.Act, check: t.Check) -> None:
        dangers.settle(act, act[ROLLS][check.id])

    def takes_effects(self, scene: t.Scene, check: t.Check) -> bool:
        return True

    def refuse_effect(
        self, scene: t.Scene, check: t.Check, character: str, effect: t.Effect
    ) -> t.Refusal | None:
        return revisions.refuse_effect(scene[ROLLS][check.id], character, effect)

    def apply_effect(self, act: t.Act, check: t.Check, character: str, effect: t.Effect) -> None:
        revisions.apply_effect(act, act[ROLLS][check.id], character, effect)


GAME = GoldGame()
