"""SAGAS: three Actions a turn, Reactions, oppositions and conditions."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablee import games as t

from . import (
    actions,
    attacks,
    characters,
    contests,
    creatures,
    drops,
    encounters,
    events,
    fights,
    grid,
    groups,
    harm,
    moves,
    placing,
    powers,
    refunds,
    revisions,
    sheets,
)
from .events import SheetWritten
from .projections import (
    ATTACK,
    BIOGRAPHIES,
    BUDGETS,
    CONDITIONS,
    CONTEST,
    EXTRAS,
    FIGHT,
    GRID,
    HELPERS,
    HIDDEN,
    POWERS,
    PROFILES,
    QUESTIONS,
    REVISIONS,
    SHEETS,
    VOLLEY,
)
from .sheet_files import SagasFormat
from .terrain import Place
from .texts import TEXTS
from .view import sections

_COMMAND_MODULES = (
    *(attacks, powers, moves, actions, contests, groups, fights),
    *(sheets, creatures, harm, grid, placing, revisions),
)
_LEAD = (
    *("make_hero", "make_creatures", "bring_on", "deploy", "start_fight", "roll_initiative"),
    *("roll_for_creatures", "attack", "roll", "roll_damage", "parry", "interpose", "escape"),
    *("prepare", "save", "answer", "end_turn", "end_fight", "rally", "roll_in_group"),
)
_EVENING_OPENERS = (
    *("attack", "strike", "use_power", "react", "grapple", "move", "jump", "stand_up", "wait"),
    *("save", "analyse", "improvise", "prepare", "escape", "end_turn", "aid", "parry", "interpose"),
    *("ask", "attempt", "roll", "roll_damage", "roll_initiative", "roll_for_creatures"),
    *("heroic_turn", "heroic_next_round", "ask_group", "roll_in_group"),
)
_MINOR = (
    *("add_creatures", "hide", "stop_fight", "lay_grid", "remove_grid", "place", "erase_power"),
    *("make_map", "line_up"),
    *(
        "harm",
        "heal",
        "afflict",
        "inspire",
        "interrupt",
        "strike_aid",
        "release",
        "disarm_creature",
    ),
)


class Sagas(t.Game):
    name = "sagas"
    version = 2
    oldest_version = 1
    audited_dice = {"sagas": 20, "sagas.damage_rolled": None}
    page = Path(__file__).parent / "page"
    events = t.events_in(events)
    projections: Sequence[t.Projection[Any]] = (
        *(SHEETS, POWERS, CONDITIONS, HIDDEN, GRID, EXTRAS, PROFILES, BIOGRAPHIES, VOLLEY),
        *(FIGHT, BUDGETS, HELPERS, QUESTIONS, CONTEST, ATTACK, REVISIONS, refunds.PAID),
        groups.GROUP,
    )
    commands = (
        *contests.first,
        *(command for module in _COMMAND_MODULES for command in module.commands),
    )
    options = (
        *(t.Number(f"sagas.{band}", 1, 15, default=reach) for band, reach in grid.REACHES.items()),
        t.Flag("sagas.wait_once"),
    )
    lead = tuple(f"sagas.{name}" for name in _LEAD)
    minor = tuple(f"sagas.{name}" for name in _MINOR)
    evening_openers = tuple(f"sagas.{name}" for name in _EVENING_OPENERS)
    stale_aims = ("group",)
    standing = ("sagas.parry",)
    refusals_by_answer = ("off_the_map",)
    preparable = encounters.PREPARABLE
    adventures = (
        t.Adventure(
            "salt",
            ("Le salaire du sel", "The Wages of Salt"),
            ("Cinq mineurs au fond, et l’eau qui monte.", "Five miners below, and water rising."),
            Path(__file__).parent / "ready_made" / "salt",
        ),
    )
    sheet_format = SagasFormat()
    texts = {**TEXTS, **t.example_texts(sheet_format)}

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        return sections(scene)

    def values(self, scene: t.Scene, character: t.Character) -> Mapping[str, int]:
        sheet = scene[SHEETS][character.id]
        numbers = {"PV": sheet.hp, "Armure": sheet.armour, "Initiative": sheet.initiative}
        return numbers | sheet.characteristics

    def audience(self, scene: t.Scene, character: str) -> t.Audience:
        return characters.audience(scene, character)

    def token_audience(self, scene: t.Scene, character: str) -> t.Audience:
        return characters.square_audience(scene, character)

    def token_move(
        self, scene: t.Scene, character: str, to: Place
    ) -> Iterable[tuple[str, Mapping[str, Any]]] | None:
        return drops.drop(scene, character, to)

    def token_reach(self, scene: t.Scene, character: str) -> Iterable[Place] | None:
        return drops.reach(scene, character)

    def own_grid(self, scene: t.Scene) -> tuple[int, int, Mapping[str, tuple[int, int]]] | None:
        laid = scene[GRID]
        cells = {each: grid.cell_of(square) for each, square in laid.squares.items()}
        return (laid.columns, laid.rows, cells) if laid.columns else None

    def react(self, act: t.Act, event: t.Event) -> None:
        match event:
            case t.TurnEnded():
                fights.after_turn(act, event)
            case t.CampSet(camp="bystander"):
                t.leave_order(act, event.character)
            case t.CheckWithdrawn():
                refunds.after_withdrawal(act, event.check)
            case t.CharacterAdded() if event.character not in act[SHEETS]:
                act.emit(SheetWritten(event.character, sheets.BLANK))
            case t.CharacterChanged() if characters.has(act, event.character, "invisible"):
                # She may have a new player, who never saw where she went.
                grid.tell_square(act, event.character)
            case t.CharacterRetired() if event.character in act[ATTACK].characters:
                if act[ATTACK].check in act[t.CHECKS]:
                    act.emit(t.CheckWithdrawn(act[ATTACK].check))
        # Before anything settles or is offered, since ranges are read from the squares.
        grid.keep_up(act, event)

    def advance(self, act: t.Act) -> None:
        harm.end_abandoned_holds(act)
        powers.reach_next_target(act)
        fights.advance(act)

    def might_answer(self, scene: t.Scene, check: t.Check) -> Iterable[str]:
        return attacks.might_answer(scene) if check.id == scene[ATTACK].check else ()

    def settle(self, act: t.Act, check: t.Check) -> None:
        if check.id == act[ATTACK].check:
            attacks.land(act)
        else:
            contests.settle(act)

    def takes_effects(self, scene: t.Scene, check: t.Check) -> bool:
        return check.id == scene[CONTEST].check

    def refuse_effect(
        self, scene: t.Scene, check: t.Check, character: str, effect: t.Effect
    ) -> t.Refusal | None:
        return revisions.refuse_effect(scene, check, character, effect)

    def apply_effect(self, act: t.Act, check: t.Check, character: str, effect: t.Effect) -> None:
        revisions.apply_effect(act, character, effect)


GAME = Sagas()
