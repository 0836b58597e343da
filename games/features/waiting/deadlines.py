"""Deadlines. The rules read no clock: they log which event each wait runs from, and for how long.

The time of that event is in the log too, so any server can tell what is due, after any restart.
"""

from collections.abc import Iterator

from attrs import frozen

from tablee.events.base import Event, LastingEvent
from tablee.events.play import CheckOpened, TurnEnded
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Scene
from tablee.games.features.checks import close
from tablee.games.features.turns import skip
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS
from tablee.projections.checks import CHECKS
from tablee.projections.evening import SITTING
from tablee.projections.projection import Projection

from .texts import TIME_IS_UP
from .x_card import PAUSE

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
SECONDS = {
    "no_deadline": 0,
    "1_minute": _MINUTE,
    "5_minutes": 5 * _MINUTE,
    "1_hour": _HOUR,
    "12_hours": 12 * _HOUR,
    "1_day": _DAY,
    "3_days": 3 * _DAY,
    "1_week": 7 * _DAY,
}
OPTIONS = tuple(
    Choice(f"deadline.{kind}", tuple(SECONDS), default="no_deadline") for kind in ("turn", "check")
)


@frozen
class Clock:
    kind: str
    """`turn` or `check`."""
    target: str
    """The turn's number, or the check's id."""
    seconds: int
    since: int
    """The seq of the event whose time it runs from."""

    @property
    def id(self) -> str:
        """A unique id: a wait that undo brings back gets a new clock."""
        return f"{self.target}@{self.since}"


@frozen
class ClocksSet(LastingEvent):
    TYPE = "clocks_set"
    clocks: tuple[Clock, ...]
    missed: tuple[str, ...] | None = None
    """The characters whose turn the server has skipped since a person last played."""


@frozen
class DeadlinesStopped(LastingEvent):
    TYPE = "deadlines_stopped"


@frozen
class DeadlinePassed(Event):
    TYPE = "deadline_passed"
    clock: str


@frozen
class Clocks:
    running: tuple[Clock, ...] = ()
    missed: tuple[str, ...] = ()


CLOCKS = Projection("clocks", Clocks, lasting=True)

commands = Commands()


@CLOCKS.on(ClocksSet)
def _set(_: Clocks, event: ClocksSet) -> Clocks:
    return Clocks(event.clocks, event.missed or ())


def update_clocks(act: Act) -> None:
    """Give a clock to each wait that should have one, and stop the others."""
    running, missed = act[CLOCKS].running, _missed(act)
    clocks = []
    for wait in _waits(act):
        if wait[0] == "turn" and missed and set(_shown(act, act[TURNS].active)) <= set(missed):
            if _is_by_the_server(act) and DeadlinesStopped() not in (
                each.event for each in act.drafts
            ):
                act.emit(DeadlinesStopped())
            continue
        same = (each for each in running if (each.kind, each.target, each.seconds) == wait)
        kept = None if _has_new_result(act, wait[1]) else next(same, None)
        clocks.append(kept or Clock(*wait, act.seq))
    if Clocks(tuple(clocks), missed) != act[CLOCKS]:
        act.emit(ClocksSet(tuple(clocks), missed or None))


def _missed(act: Act) -> tuple[str, ...]:
    """Nobody is skipped twice unless a person plays, or an empty table would go round for ever."""
    if act.version("tablee.waiting") < 2 or not (_is_by_the_server(act) or act.seat.bot):
        return ()
    ended = (each.event for each in act.drafts if isinstance(each.event, TurnEnded))
    skipped = [one for each in ended if each.skipped for one in _shown(act, each.characters)]
    return tuple(dict.fromkeys((*act[CLOCKS].missed, *skipped)))


def _is_by_the_server(act: Act) -> bool:
    expiries = (each for each in act.drafts if isinstance(each.event, DeadlinePassed))
    return any(each.override == TIME_IS_UP for each in expiries)


def _shown(scene: Scene, characters: tuple[str, ...]) -> list[str]:
    """Their ids, but "" for a hidden one."""
    return [each if scene.game.audience(scene, each) is None else "" for each in characters]


def _has_new_result(act: Act, check: str) -> bool:
    events = (draft.event for draft in act.drafts)
    return any(isinstance(event, CheckOpened) and event.check == check for event in events)


def _is_between_evenings(scene: Scene) -> bool:
    return scene[SITTING].closed and scene.version("tablee.waiting") >= 2


def _waits(scene: Scene) -> Iterator[tuple[str, str, int]]:
    if scene[PAUSE].on or _is_between_evenings(scene):
        return
    open_checks = [check.id for check in scene[CHECKS].values() if check.open]
    if seconds := SECONDS[scene.option("deadline.check")]:
        yield from (("check", check, seconds) for check in open_checks)
    seconds = SECONDS[scene.option("deadline.turn")]
    if seconds and not open_checks and _turn_waits_for_its_player(scene):
        yield "turn", str(scene[TURNS].turn), seconds


def _turn_waits_for_its_player(scene: Scene) -> bool:
    """Whether the player who is up has a move to make. Time that the GM takes is not hers."""
    everyone = scene[CHARACTERS]
    up = {everyone[each].seat for each in scene[TURNS].active if each in everyone}
    leads = [each for each in scene.game.commands if each.name in scene.game.lead]
    return any(
        not form.blocked
        for hers in (scene.for_seat(seat) for seat in scene.players() if seat.id in up)
        for command in leads
        if command.place == "play" and "player" in command.roles
        for form in command.forms(hers)
    )


def known(scene: Scene) -> list[Clock]:
    def is_known(clock: Clock) -> bool:
        if clock.kind == "turn":
            return True
        check = scene[CHECKS].get(clock.target)
        return check is not None and any(map(scene.knows, check.characters))

    return list(filter(is_known, scene[CLOCKS].running))


def shown(scene: Scene) -> list[dict[str, object]]:
    return [{"id": each.id, "kind": each.kind, "target": each.target} for each in known(scene)]


def _expire_forms(scene: Scene) -> Iterator[Form]:
    return (Form(aim={"clock": each.id}, override=True) for each in scene[CLOCKS].running)


@commands.add("expire", GM_ONLY, "own", _expire_forms)
def expire(act: Act, clock: str) -> None:
    if _is_between_evenings(act):
        # Version 1 left this clock running when the evening ended.
        update_clocks(act)
        return
    due = next(each for each in act[CLOCKS].running if each.id == clock)
    act.emit(DeadlinePassed(clock))
    if due.kind == "turn":
        skip(act)
    else:
        close(act, act[CHECKS][due.target])
