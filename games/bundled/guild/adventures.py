"""Commands that start and end an adventure, and the passing of turns within it."""

from collections.abc import Iterator
from typing import Any

from tablee import games as t

from .events import AdventureEnded, AdventureStarted, Returned
from .party import (
    EXHAUSTED,
    add_stress,
    adventurers,
    can_play,
    fallen_without_successor,
    names,
    standing,
)
from .projections import GUILD, PARTY, ROLL, TRIAL
from .trials import cancel_trial, has_round_limit, run_out_of_time

_TITLE = t.Text("title", 120)

commands = t.Commands()


def clear_stress(act: t.Act) -> None:
    for each in adventurers(act):
        add_stress(act, each.id, -EXHAUSTED, "recovered")


def _start_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[GUILD].adventure is None:
        party = names(standing(scene))
        missing = "no_guild" if not scene[GUILD].name else None if party else "no_adventurers"
        blocked = t.Refusal(missing) if missing else None
        left_out = ", ".join(each.name for each in fallen_without_successor(scene))
        cautions = [t.Caution("guild.left_out", {"names": left_out})] if left_out else []
        fields = [_TITLE, t.Order("order", party)]
        yield t.Form(fields, blocked=blocked, cautions=cautions)


def _start_unless_started(scene: t.Scene, args: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    return [("guild.start_adventure", args)] if scene[GUILD].adventure is None else []


PREPARABLE = t.Preparable("guild.start_adventure", (), lambda _: [_TITLE], _start_unless_started)


@commands.add("guild.start_adventure", t.GM_ONLY, "play", _start_forms)
def start_adventure(act: t.Act, title: str, order: tuple[str, ...]) -> None:
    if not act[t.SITTING].running:
        act.emit(t.EveningStarted(act[t.SITTING].evening + 1))
    left_out = fallen_without_successor(act) if act.version("guild") >= 2 else []
    act.emit(AdventureStarted(title, tuple(each.id for each in left_out) or None))
    clear_stress(act)
    act.emit(t.OrderSet(order))


def _end_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[GUILD].adventure is not None:
        trial = scene[TRIAL]
        cautions = [t.Caution("guild.trial_cancelled", {"name": trial.name})] if trial.live else []
        yield t.Form([t.Text("summary", 1000, lines=True, optional=True)], cautions=cautions)


@commands.add("guild.end_adventure", t.GM_ONLY, "table", _end_forms)
def end_adventure(act: t.Act, summary: str) -> None:
    t.close_all(act)
    if act[TRIAL].live:
        cancel_trial(act)
    act.emit(AdventureEnded(act.new_id("e"), act[GUILD].adventure or "", summary))
    act.emit(t.TurnsStopped())
    clear_stress(act)


def _return_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in adventurers(scene):
        if scene[PARTY][each.id].out and each.id not in scene[t.TURNS].active:
            replaced = any(other.seat == each.seat for other in standing(scene))
            refused = replaced and scene.version("guild") >= 2
            blocked = t.Refusal("has_another_character") if refused else None
            yield t.Form(aim={"character": each.id}, subject=each.name, blocked=blocked)


@commands.add("guild.bring_back", t.GM_ONLY, "sheet", _return_forms)
def bring_back(act: t.Act, character: str) -> None:
    act.emit(Returned(character))
    if act[GUILD].adventure is not None:
        t.join_order(act, character)


def advance(act: t.Act) -> None:
    """After each command: end the turn if it is over, or start the next if none is running."""
    if act[GUILD].adventure is None:
        return
    run_out_of_time(act)
    roll, active = act[ROLL], act[t.TURNS].active
    if not active:
        if (candidates := _candidates(act)) and not namer(act):
            t.start_turn(act, candidates[0], in_order=not act.option("guild.name_next"))
    elif roll.holds_turn and roll.outcome:
        # A plain "Oui" has no consequence for the GM to choose.
        if roll.settled and roll.outcome == "yes":
            t.end_turn(act)
    elif not can_play(act, active[0]):
        t.end_turn(act, skipped=True)


def _candidates(scene: t.Scene) -> list[str]:
    trial = scene[TRIAL]
    waiting = t.next_up(scene[t.TURNS], lambda each: can_play(scene, each))
    if scene.option("guild.name_next") and has_round_limit(trial):
        return [each for each in waiting if each not in trial.played] or waiting
    return waiting


def namer(scene: t.Scene) -> str | None:
    """The adventurer whose player has to name the next, if there is a choice to make."""
    if not scene.option("guild.name_next"):
        return None
    turns = scene[t.TURNS]
    if turns.active or not turns.previous:
        return None
    previous = scene[t.CHARACTERS][turns.previous[0]]
    has_say = not previous.retired and scene.is_present(previous.seat)
    return previous.id if has_say and len(_candidates(scene)) > 1 else None


def _naming_forms(scene: t.Scene) -> Iterator[t.Form]:
    who = namer(scene)
    for each in scene.controlled() if who else ():
        if each.id == who:
            choice = t.Choice("next", names(scene[t.CHARACTERS][id_] for id_ in _candidates(scene)))
            yield t.Form([choice], {"turn": scene[t.TURNS].turn}, override=scene.stands_in(each))


@commands.add("guild.name_next", t.GM_AND_PLAYERS, "play", _naming_forms)
def name_next(act: t.Act, turn: int, next: str) -> None:
    t.start_turn(act, next, in_order=False)
