"""The two ways to end a turn without dice: an ability, or a decision."""

from collections.abc import Iterator

from tablee import games as t

from . import party
from .events import AbilityUsed, Decided, ModifierLeft, Shielded
from .projections import PARTY, TRIAL
from .rolls import ABOUT
from .texts import TEXTS
from .trials import move_trial

BUILT_IN = (
    "smooth_talker",
    "druid",
    "bodyguard",
    "ninja",
    "tracker",
    "dragon_blood",
    "healer",
    "secret_technique",
)
SHIELDED_COMRADES = 3
TRIAL_PROGRESS = 2
_DECISION = t.Text("text", 1000, lines=True)

commands = t.Commands()


def ability_named(typed: str) -> str:
    """The id of the built-in ability with this name, so that typing it works; else the text."""
    spellings = {name.casefold(): each for each in BUILT_IN for name in TEXTS[f"term.{each}"]}
    return spellings.get(typed.casefold(), typed)


def _ability_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in party.up_next(scene):
        if party.why_not_act(scene, each.id):
            yield party.turn_form(scene, each, ())
            continue
        fields: list[t.Field] = []
        blocked = t.Refusal("exhausted") if party.is_exhausted(scene, each.id) else None
        if party.sheet_of(scene, each.id).ability == "healer":
            comrades = party.names(other for other in party.standing(scene) if other is not each)
            fields.append(t.Choice("target", comrades))
            blocked = blocked or (None if comrades else t.Refusal("nobody_to_heal"))
        if scene[TRIAL].live:
            fields.append(t.Flag("useful"))
        yield party.turn_form(scene, each, [*fields, ABOUT], blocked=blocked)


@commands.add("guild.use_ability", t.GM_AND_PLAYERS, "play", _ability_forms)
def use_ability(
    act: t.Act,
    turn: int,
    character: str,
    about: str,
    target: str | None = None,
    useful: bool = False,
) -> None:
    t.close_all(act)
    ability = act[PARTY][character].ability
    act.emit(AbilityUsed(character, ability, about, target))
    party.add_stress(act, character, 1, "ability")
    if target:
        party.add_stress(act, target, -party.EXHAUSTED, "healed")
    elif ability == "secret_technique":
        act.emit(ModifierLeft(character, +1))
    elif ability == "bodyguard" and (comrades := _next_comrades(act, character)):
        act.emit(Shielded(comrades[:SHIELDED_COMRADES], shielded=True))
    if useful:
        move_trial(act, -TRIAL_PROGRESS)
    t.end_turn(act)


def _next_comrades(scene: t.Scene, character: str) -> tuple[str, ...]:
    """The comrades in the order that they would play: the rest of this round, then the next."""
    turns = scene[t.TURNS]
    comrades = [each for each in turns.order if each != character and party.can_play(scene, each)]
    return tuple(sorted(comrades, key=turns.played.__contains__))


def _decision_forms(scene: t.Scene) -> Iterator[t.Form]:
    return (party.turn_form(scene, each, [_DECISION]) for each in party.up_next(scene))


@commands.add("guild.decide", t.GM_AND_PLAYERS, "play", _decision_forms)
def decide(act: t.Act, turn: int, character: str, text: str) -> None:
    act.emit(Decided(character, text))
    t.end_turn(act)
