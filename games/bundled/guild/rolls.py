"""Asking for a roll, staking it and throwing the dice: alone, as a group, or through an animal."""

from collections.abc import Iterator
from typing import Any

from tablee import games as t

from . import items as gear
from .events import Asked, Fell, Foregone, Item, Means, MottoProclaimed, Rolled, Staked
from .outcomes import Modifier, Outcome, bonus_of, chances_with, outcome_of
from .party import is_exhausted, playing, turn_form, up_next, why_not_act
from .projections import GUILD, RELAY, ROLL, TRIAL, Roll

ABOUT = t.Text("about", 300, optional=True)
_BLANK = Roll()

commands = t.Commands()


def asked(scene: t.Scene) -> Roll:
    """The roll that was asked for and has no dice yet, or else a blank one."""
    roll = scene[ROLL]
    return roll if roll.holds_turn and roll.outcome is None else _BLANK


@t.memoized
def _is_asked(scene: t.Scene) -> bool:
    return bool(asked(scene).check)


@t.memoized
def _is_for_group(scene: t.Scene) -> bool:
    return asked(scene).group


@t.memoized
def table_modifiers(scene: t.Scene) -> list[Modifier]:
    """The modifiers that the roller does not choose: a comrade's, the trial's, the GM's."""
    roll, trial = asked(scene), scene[TRIAL]
    amounts = {
        "comrade": scene[RELAY].current,
        "trial": -(trial.live and "penalty" in trial.rules),
        "marked": -(roll.marked and trial.live and "marked" in trial.rules),
        "arbiter": roll.gm_modifier,
        "motto": int(roll.group and not _yet_to_proclaim(scene)),
    }
    return [Modifier(source, amount) for source, amount in amounts.items() if amount]


def _yet_to_proclaim(scene: t.Scene) -> list[str]:
    """The players present who have not joined in the motto."""
    seats = dict.fromkeys(each.seat for each in playing(scene))
    return [seat for seat in seats if seat and seat not in asked(scene).proclaimed]


def _motto_forms(scene: t.Scene) -> Iterator[t.Form]:
    silent = _yet_to_proclaim(scene) if _is_for_group(scene) else []
    if silent and (scene.is_gm or scene.seat.id in silent):
        yield t.Form(aim={"check": asked(scene).check}, subject=scene[GUILD].motto)


# Added before the roll, so that it is offered above it: once the dice are thrown, it is too late.
@commands.add("guild.confirm_motto", t.GM_ONLY, "play", _motto_forms)
@commands.add("guild.proclaim", t.PLAYERS, "play", _motto_forms)
def _proclaim(act: t.Act, check: str) -> None:
    seats = _yet_to_proclaim(act) if act.is_gm else [act.seat.id]
    act.emit(MottoProclaimed(act[GUILD].motto, tuple(seats)))


def _stakes(scene: t.Scene) -> dict[str, Any]:
    roll, trial = asked(scene), scene[TRIAL]
    return {
        "about": roll.about,
        "group": roll.group,
        "modifiers": table_modifiers(scene),
        "trial": trial.name if trial.live else None,
    }


def _odds(scene: t.Scene, **claims: tuple[int, ...]) -> t.Odds:
    roll, given = asked(scene), table_modifiers(scene)

    def chances(**ticked: int) -> t.Chances:
        modifiers = [*given, *map(Modifier, ticked, ticked.values())]
        by_dice = chances_with(bonus_of(modifiers, group=roll.group))
        return t.foretold(scene, roll.check, roll.character, by_dice)

    return t.Odds(claims, chances)


def _gives_bonus(item: Item) -> bool:
    return item.usable and item.kind != "animal"


def _roll_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in up_next(scene):
        if is_exhausted(scene, each.id):
            continue
        if why_not_act(scene, each.id):
            yield turn_form(scene, each, ())
            continue
        items = gear.carried(scene, each.id, _gives_bonus)
        for comrade in playing(scene) if asked(scene).group else ():
            theirs = gear.carried(scene, comrade.id, _gives_bonus)
            items |= {item: f"{name} · {comrade.name}" for item, name in theirs.items()}
        fields = [t.Flag("concept"), t.Choices("items", items), ABOUT]
        odds = _odds(scene, concept=(False, True), items=(0, 1))
        yield turn_form(scene, each, fields, stakes=_stakes(scene), odds=odds)


@commands.add("guild.roll", t.GM_AND_PLAYERS, "play", _roll_forms)
def roll(
    act: t.Act, turn: int, character: str, about: str, concept: bool, items: tuple[str, ...]
) -> None:
    claims = {"concept": concept, "item": bool(items)}
    _stake(act, character, about, "dice", [name for name in claims if claims[name]], items)
    _throw(act)


def _animal_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in up_next(scene):
        animals = gear.carried(scene, each.id, lambda item: item.usable and item.kind == "animal")
        if not animals or _is_for_group(scene):
            continue
        if why_not_act(scene, each.id):
            yield turn_form(scene, each, ())
        else:
            animal = t.Choice("animal", animals, default=next(iter(animals)))
            fields, odds = [animal, t.Flag("suits"), ABOUT], _odds(scene, suits=(False, True))
            yield turn_form(scene, each, fields, stakes=_stakes(scene), odds=odds)


@commands.add("guild.send_animal", t.GM_AND_PLAYERS, "play", _animal_forms)
def send_animal(
    act: t.Act, turn: int, character: str, animal: str, suits: bool, about: str
) -> None:
    _stake(act, character, about, "animal", ["animal"] if suits else [], (animal,))
    _throw(act)


def _exhausted_forms(scene: t.Scene, *fields: t.Field) -> Iterator[t.Form]:
    for each in up_next(scene):
        if is_exhausted(scene, each.id):
            yield turn_form(scene, each, fields)


@commands.add("guild.falter", t.GM_AND_PLAYERS, "play", lambda at: _exhausted_forms(at, ABOUT))
def falter(act: t.Act, turn: int, character: str, about: str) -> None:
    _resolve_without_dice(act, character, about, "exhausted", "no")


def flashback_fields(scene: t.Scene) -> list[t.Field]:
    flashback = t.Text("flashback", 2000, lines=True, optional=True)
    return [flashback] if scene.option("guild.flashbacks") else []


@commands.add(
    "guild.last_stand",
    t.GM_AND_PLAYERS,
    "play",
    lambda scene: _exhausted_forms(scene, t.Text("about", 300), *flashback_fields(scene)),
)
def last_stand(act: t.Act, turn: int, character: str, about: str, flashback: str = "") -> None:
    _resolve_without_dice(act, character, about, "last_stand", "yes_and", flashback)
    fall(act, character)


def fall(act: t.Act, character: str) -> None:
    act.emit(Fell(character))
    t.leave_order(act, character)


def _stake(
    act: t.Act, character: str, about: str, means: Means, claims: list[str], items: tuple[str, ...]
) -> None:
    roll, trial = asked(act), act[TRIAL]
    rolled = means in ("dice", "animal")
    modifiers = (*(Modifier(claim, 1) for claim in claims), *table_modifiers(act)) if rolled else ()
    act.emit(
        Staked(
            roll.check or t.ask(act, character),
            character,
            about or roll.about,
            means,
            roll.group,
            modifiers,
            bonus_of(modifiers, group=roll.group),
            tuple(gear.find(act, item)[1].name for item in items),
            items[0] if means == "animal" else None,
            trial.id if trial.live else None,
        )
    )
    for item in items:
        gear.spend(act, item)


def _throw(act: t.Act) -> None:
    roll, dice = act[ROLL], (act.roll(6), act.roll(6))
    outcome = outcome_of(dice, roll.bonus)
    act.emit(Rolled(roll.check, roll.character, dice, roll.bonus, roll.group, outcome))
    used_concept = any(modifier.source == "concept" for modifier in roll.modifiers)
    t.open_check(act, roll.check, {roll.character: ("concept",)} if used_concept else None)


def _resolve_without_dice(
    act: t.Act, character: str, about: str, means: Means, outcome: Outcome, flashback: str = ""
) -> None:
    _stake(act, character, about, means, [], ())
    act.emit(Foregone(act[ROLL].check, character, means, outcome, flashback or None))
    t.open_check(act, act[ROLL].check)


def _ask_forms(scene: t.Scene) -> Iterator[t.Form]:
    trial = scene[TRIAL]
    marked = [t.Flag("marked")] if trial.live and "marked" in trial.rules else []
    fields = [ABOUT, t.Flag("group"), *marked, t.Number("modifier", -3, 3, default=0)]
    for character in scene[t.TURNS].active:
        if not asked(scene).check and not why_not_act(scene, character):
            aim: dict[str, str | int] = {"turn": scene[t.TURNS].turn, "character": character}
            yield t.Form(fields, aim, scene[t.CHARACTERS][character].name)


@commands.add("guild.ask", t.GM_ONLY, "play", _ask_forms)
def ask_for_roll(
    act: t.Act,
    turn: int,
    character: str,
    about: str,
    group: bool,
    modifier: int,
    marked: bool = False,
) -> None:
    act.emit(Asked(t.ask(act, character), character, about, group, marked, modifier))


def _group_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in up_next(scene):
        if not _is_asked(scene) and not is_exhausted(scene, each.id):
            yield turn_form(scene, each, [ABOUT])


@commands.add("guild.call_group", t.PLAYERS, "play", _group_forms)
def call_group(act: t.Act, turn: int, character: str, about: str) -> None:
    ask_for_roll(act, turn, character, about, group=True, modifier=0)
