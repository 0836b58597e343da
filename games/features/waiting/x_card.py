"""The X card: anyone stops the story, and nothing that is kept says who.

With no sender there is no command id, so each command names the count of pauses that it saw:
that is what makes a retry do nothing.
"""

from collections.abc import Iterator

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.events.table import Role
from tablee.games.contract.commands import Commands
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Scene
from tablee.projections.projection import Projection

_ANYONE: tuple[Role, ...] = ("gm", "player", "spectator")


@frozen
class Paused(LastingEvent):
    TYPE = "paused"
    pause: int


@frozen
class Resumed(LastingEvent):
    TYPE = "resumed"
    pause: int


@frozen
class Pause:
    count: int = 0
    on: bool = False


PAUSE = Projection("pause", Pause, lasting=True)

commands = Commands()


@PAUSE.on(Paused, Resumed)
def _turned(_: Pause, event: Paused | Resumed) -> Pause:
    return Pause(event.pause, isinstance(event, Paused))


def _forms(scene: Scene, *, on: bool) -> Iterator[Form]:
    if scene[PAUSE].on == on:
        yield Form(aim={"pause": scene[PAUSE].count})


@commands.add("pause", _ANYONE, "own", lambda scene: _forms(scene, on=False), anonymous=True)
def pause_(act: Act, pause: int) -> None:
    act.emit(Paused(pause + 1))


# Whoever resumes is often whoever paused, so this one names nobody either.
@commands.add("resume", _ANYONE, "own", lambda scene: _forms(scene, on=True), anonymous=True)
def resume(act: Act, pause: int) -> None:
    act.emit(Resumed(pause))
