"""Trials: a difficulty that successes bring down to 0, and the GM's commands to run one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tablee import games as t

from .events import Narrated, TrialMoved, TrialRuled, TrialStarted, TrialTurned
from .party import playing
from .projections import GUILD, ROLL, TRIAL, Trial

RULES = ("one_round", "penalty", "recovery", "marked")
HARDEST = 50

commands = t.Commands()


def move_trial(act: t.Act, change: int) -> None:
    trial = act[TRIAL]
    difficulty = max(0, trial.difficulty + change)
    if difficulty != trial.difficulty:
        act.emit(TrialMoved(trial.name, difficulty, difficulty - trial.difficulty))
        if difficulty == 0 or trial.status == "won":
            act.emit(TrialTurned(trial.name, "running" if difficulty else "won"))


def has_round_limit(trial: Trial) -> bool:
    return trial.status == "running" and "one_round" in trial.rules


def run_out_of_time(act: t.Act) -> None:
    trial = act[TRIAL]
    has_begun = has_round_limit(trial) and trial.played
    if has_begun and all(each.id in trial.played for each in playing(act)):
        act.emit(TrialTurned(trial.name, "out_of_time"))


def _rule_fields(trial: Trial) -> tuple[t.Choices, t.Text]:
    note = t.Text("note", 500, optional=True, default=trial.note or None)
    return t.Choices("rules", RULES, default=list(trial.rules)), note


def _start_fields(_: t.Scene) -> list[t.Field]:
    scale = t.Choice("scale", ("players", "half_players"), default="players")
    difficulty = t.Number("difficulty", 1, HARDEST, optional=True)
    name = t.Text("name", 120, examples=("Passer le gué",))
    return [name, scale, difficulty, *_rule_fields(Trial())]


def _start_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[GUILD].adventure is not None and not scene[TRIAL].live:
        yield t.Form(_start_fields(scene))


def _start_prepared(scene: t.Scene, args: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    if scene[GUILD].adventure is None:
        raise t.Refusal("guild.adventure_first")
    if scene[TRIAL].live:
        raise t.Refusal("guild.trial_running", name=scene[TRIAL].name)
    return [("guild.start_trial", args)]


PREPARABLE = t.Preparable(
    "guild.start_trial", ("trial", "encounter"), _start_fields, _start_prepared
)


@commands.add("guild.start_trial", t.GM_ONLY, "play", _start_forms)
def start_trial(
    act: t.Act, name: str, scale: str, difficulty: int | None, rules: tuple[str, ...], note: str
) -> None:
    players = max(1, len({each.seat for each in playing(act)}))
    scaled = players if scale == "players" else (players + 1) // 2
    act.emit(TrialStarted(act.new_id("t"), name, difficulty or scaled))
    if rules or note:
        set_rules(act, rules, note)


def _forms(
    status: str | None = None,
    fields: Callable[[Trial], Iterable[t.Text | t.Number | t.Choices]] = lambda _: (),
    *,
    override: bool = False,
) -> Callable[[t.Scene], Iterator[t.Form]]:
    """A command's one form, offered while the trial is live and has the `status`, if given."""

    def forms(scene: t.Scene) -> Iterator[t.Form]:
        trial = scene[TRIAL]
        if trial.live and status in (None, trial.status):
            yield t.Form(fields(trial), {"trial": trial.id}, override=override)

    return forms


_prolong_forms = _forms("out_of_time", lambda _: [t.Text("consequence", 1000, lines=True)])
_ease_forms = _forms(fields=lambda trial: [t.Number("by", 1, trial.difficulty, default=1)])
_difficulty_forms = _forms(fields=lambda _: [t.Number("difficulty", 0, HARDEST)], override=True)


@commands.add("guild.lose_trial", t.GM_ONLY, "play", _forms("out_of_time"))
def lose_trial(act: t.Act, trial: str) -> None:
    act.emit(TrialTurned(act[TRIAL].name, "lost"))


@commands.add("guild.prolong_trial", t.GM_ONLY, "play", _prolong_forms)
def prolong_trial(act: t.Act, trial: str, consequence: str) -> None:
    now = act[TRIAL]
    act.emit(Narrated(consequence))
    act.emit(TrialTurned(now.name, "running"))
    set_rules(act, tuple(rule for rule in now.rules if rule != "one_round"), now.note)


@commands.add("guild.ease_trial", t.GM_ONLY, "play", _ease_forms)
def ease_trial(act: t.Act, trial: str, by: int) -> None:
    move_trial(act, -by)


@commands.add("guild.set_trial_rules", t.GM_ONLY, "play", _forms("running", _rule_fields))
def set_rules(act: t.Act, rules: tuple[str, ...], note: str, trial: str = "") -> None:
    now, turns, roll = act[TRIAL], act[t.TURNS], act[ROLL]
    # The one round starts with the next turn if this one's dice are already thrown.
    is_spent = not turns.active or (roll.holds_turn and roll.outcome is not None)
    round_from = now.round_from if "one_round" in now.rules else turns.turn + is_spent
    act.emit(TrialRuled(rules, note, round_from))


@commands.add("guild.cancel_trial", t.GM_ONLY, "play", _forms())
def cancel_trial(act: t.Act, trial: str = "") -> None:
    act.emit(TrialTurned(act[TRIAL].name, "cancelled"))


@commands.add("guild.set_difficulty", t.GM_ONLY, "play", _difficulty_forms)
def set_difficulty(act: t.Act, trial: str, difficulty: int) -> None:
    now = act[TRIAL]
    if difficulty == now.difficulty:
        act.emit(TrialMoved(now.name, difficulty, 0))
    move_trial(act, difficulty - now.difficulty)
