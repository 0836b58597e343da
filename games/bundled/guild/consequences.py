"""The GM's commands: choosing the consequences of a roll, and narrating at any time."""

from collections.abc import Iterator

from attrs import evolve

from tablee.games import (
    GM_ONLY,
    Act,
    Choice,
    Choices,
    Commands,
    Field,
    Flag,
    Form,
    Number,
    Scene,
    Text,
    close_all,
    end_turn,
)

from . import items as gear
from .events import AttackWarded, ConsequencesChosen, ItemChanged, ModifierLeft, Narrated
from .party import EXHAUSTED, add_stress, names, standing
from .projections import PARTY, ROLL, TRIAL, Roll
from .trials import move_trial

_TWISTS = {
    "no_and": ("adversity", "obstacle"),
    "no": ("adversity",),
    "yes_but": ("obstacle",),
    "yes": (),
    "yes_and": ("advantage",),
}
_HARM = Choice("harm", ("strain", "wound", "attack"), default="strain")

commands = Commands()


def harm_adventurer(act: Act, character: str, stress: int, harm: str) -> None:
    sheet = act[PARTY][character]
    if stress and harm == "attack" and sheet.shielded:
        act.emit(AttackWarded(character))
        return
    if harm != "strain":
        armour = [i for i in sheet.items if i.kind == "armour" and i.usable and not i.dented]
        for piece in armour[:stress]:
            act.emit(ItemChanged(character, evolve(piece, dented=True), "dented"))
            stress -= 1
    add_stress(act, character, stress, harm)


def _failure_fields(scene: Scene, roll: Roll) -> Iterator[Field]:
    worst, trial = roll.outcome == "no_and", scene[TRIAL]
    yield from (Number("stress", 0, 2 if worst else 1, default=0), _HARM)
    if items := gear.carried(scene, roll.character, gear.is_in_hand):
        if worst:
            yield Choice("break_item", items, optional=True)
        yield Choice("drop_item", items, optional=True)
    if gear.carried(scene, roll.character, lambda item: item.id == roll.animal):
        yield Flag("wound_animal")
    if trial.live and trial.id == roll.trial and "recovery" in trial.rules:
        yield Flag("raise_trial")


def _consequence_forms(scene: Scene) -> Iterator[Form]:
    roll = scene[ROLL]
    if not roll.holds_turn or roll.outcome is None:
        return
    twists = _TWISTS[roll.outcome]
    fields: list[Field] = [Choices("twists", twists)] if twists else []
    if roll.outcome in ("no_and", "no"):
        fields += _failure_fields(scene, roll)
    elif roll.outcome == "yes_but":
        fields += [Flag("hinder_next"), Choice("endanger", names(standing(scene)), optional=True)]
    elif roll.outcome == "yes_and":
        fields.append(Flag("boost_next"))
        if gear.has_room(scene, roll.character):
            fields.append(Text("found", gear.NAME.max_length, optional=True))
    fields.append(Text("text", 2000, lines=True, optional=True))
    # The aim names the outcome, so the command is stale if help changes it meanwhile.
    yield Form(fields, {"check": roll.check, "outcome": roll.outcome})


@commands.add("guild.consequences", GM_ONLY, "play", _consequence_forms)
def consequences(
    act: Act,
    check: str,
    outcome: str,
    text: str,
    twists: tuple[str, ...] = (),
    stress: int = 0,
    harm: str = "strain",
    break_item: str | None = None,
    drop_item: str | None = None,
    wound_animal: bool = False,
    raise_trial: bool = False,
    hinder_next: bool = False,
    endanger: str | None = None,
    boost_next: bool = False,
    found: str = "",
) -> None:
    close_all(act)
    roll = act[ROLL]
    act.emit(ConsequencesChosen(check, twists, text, endanger))
    harm_adventurer(act, roll.character, stress, harm)
    if drop_item:
        gear.set_condition(act, drop_item, "dropped")
    if break_item:
        gear.set_condition(act, break_item, "broken")
    if wound_animal and roll.animal:
        gear.set_condition(act, roll.animal, "wounded")
    if raise_trial:
        move_trial(act, +1)
    if hinder_next or boost_next:
        act.emit(ModifierLeft(roll.character, +1 if boost_next else -1))
    if found:
        gear.give_item(act, roll.character, found, "gear")
    end_turn(act)


def _narration_forms(scene: Scene) -> Iterator[Form]:
    fields: list[Field] = [Text("text", 4000, lines=True)]
    if cast := names(each for each in scene.characters() if each.seat is None):
        fields.append(Choice("speaker", cast, optional=True))
    if targets := names(standing(scene)):
        fields += [Choices("targets", targets), Number("stress", 0, EXHAUSTED, default=0), _HARM]
    yield Form(fields)


@commands.add("guild.narrate", GM_ONLY, "play", _narration_forms)
def narrate(
    act: Act,
    text: str,
    speaker: str | None = None,
    targets: tuple[str, ...] = (),
    stress: int = 0,
    harm: str = "strain",
) -> None:
    act.emit(Narrated(text, speaker))
    for character in targets:
        harm_adventurer(act, character, stress, harm)
