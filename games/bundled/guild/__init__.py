"""The guild game: 2D6, Stress and trials. Its rules are by JanVanHouten and Nicolas Folliot."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablee import games as t

from . import (
    abilities,
    adventures,
    consequences,
    events,
    help,
    items,
    overrides,
    party,
    rest_and_camaraderie,
    rolls,
    settling,
    sheets,
    trials,
)
from .events import Narrated
from .projections import CAMARADERIE, GUILD, PARTY, RELAY, ROLL, TRIAL
from .sheet_files import AdventurerFormat
from .texts import TEXTS

_OPTIONS = ("single_help", "fresh_evenings", "name_next", "flashbacks", "rest", "camaraderie")
_COMMAND_MODULES = (
    *(sheets, adventures, rolls, help, abilities, consequences),
    *(settling, trials, items, rest_and_camaraderie, overrides),
)


class GuildGame(t.Game):
    name = "guild"
    version = 2
    oldest_version = 1
    audited_dice = {"guild": 6}
    page = Path(__file__).parent / "page"
    lobby_order = -1
    events = t.events_in(events)
    projections: Sequence[t.Projection[Any]] = (GUILD, PARTY, ROLL, RELAY, TRIAL, CAMARADERIE)
    commands = tuple(command for module in _COMMAND_MODULES for command in module.commands)
    options = tuple(t.Flag(f"guild.{option}") for option in _OPTIONS)
    lead = (
        *("guild.found", "guild.make_adventurer", "guild.start_adventure", "guild.roll"),
        *("guild.proclaim", "guild.consequences", "guild.name_next", "guild.prolong_trial"),
        "guild.falter",
    )
    minor = (
        *("guild.strike_claim", "guild.ease_trial", "guild.set_trial_rules", "guild.cancel_trial"),
        *("guild.rename", "guild.erase_entry", "guild.discard_item"),
    )
    evening_openers = (
        *("guild.roll", "guild.send_animal", "guild.falter", "guild.last_stand", "guild.decide"),
        *("guild.use_ability", "guild.ask", "guild.call_group", "guild.proclaim", "guild.help"),
        *("guild.sacrifice", "guild.name_next", "guild.start_trial", "guild.prolong_trial"),
    )
    stale_aims = ("trial",)
    recap_events = (Narrated,)
    preparable = (trials.PREPARABLE, adventures.PREPARABLE)
    adventures = (
        t.Adventure(
            "bell",
            ("La cloche qui manquait", "The Missing Bell"),
            ("Une noce, la brume, et un clocher vide.", "A wedding, the fog, and an empty belfry."),
            Path(__file__).parent / "ready_made" / "bell",
        ),
    )
    sheet_format = AdventurerFormat()
    has_emblem = True
    texts = {**TEXTS, **t.example_texts(sheet_format)}

    def sections(self, scene: t.Scene) -> Mapping[str, Any]:
        # The game has no secrets: every seat sees the same.
        whole = {each.name: scene[each] for each in self.projections}
        return whole | {"guild.namer": adventures.namer(scene)}

    def values(self, scene: t.Scene, character: t.Character) -> Mapping[str, int]:
        return {"Stress": party.stress_of(scene, character.id)}

    def react(self, act: t.Act, event: t.Event) -> None:
        if isinstance(event, t.EveningStarted) and act.option("guild.fresh_evenings"):
            adventures.clear_stress(act)

    def advance(self, act: t.Act) -> None:
        adventures.advance(act)

    def might_answer(self, scene: t.Scene, check: t.Check) -> Iterable[str]:
        helpers = (each for each in party.standing(scene) if help.might_help(scene, each))
        return (each.seat for each in helpers if each.seat)

    def settle(self, act: t.Act, check: t.Check) -> None:
        settling.settle(act)

    def takes_effects(self, scene: t.Scene, check: t.Check) -> bool:
        roll = scene[ROLL]
        return bool(roll.dice) if check.open else not party.is_exhausted(scene, roll.character)

    def refuse_effect(
        self, scene: t.Scene, check: t.Check, character: str, effect: t.Effect
    ) -> t.Refusal | None:
        return settling.refuse_effect(scene, effect)

    def apply_effect(self, act: t.Act, check: t.Check, character: str, effect: t.Effect) -> None:
        settling.apply_effect(act, effect)


GAME = GuildGame()
