"""Declaring commands: who may give each, where it shows, and which past events it needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from tablee.events.table import Role

from .forms import Form
from .rules import Command, Given, Place, Recall, Scene

GM_ONLY: tuple[Role, ...] = ("gm",)
PLAYERS: tuple[Role, ...] = ("player",)
GM_AND_PLAYERS: tuple[Role, ...] = ("gm", "player")
EVERYONE: tuple[Role, ...] = ("gm", "player", "spectator")

Run = TypeVar("Run", bound=Callable[..., Iterator[Given] | None])


def _named_seq(scene: Scene, args: Mapping[str, Any], _: None) -> list[int]:
    return [args["seq"]] if args["seq"] else []


BY_SEQ = Recall(_named_seq)
"""Recalls the event that the command's argument `seq` names."""


class Commands:
    """A module's commands, in the order that they are offered."""

    def __init__(self) -> None:
        self._commands: list[Command] = []

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def add(
        self,
        name: str,
        roles: tuple[Role, ...],
        place: Place,
        forms: Form | Callable[[Scene], Iterable[Form]],
        *,
        anonymous: bool = False,
        recalls: Recall | None = None,
    ) -> Callable[[Run], Run]:
        def register(run: Run) -> Run:
            listed = (lambda _: (forms,)) if isinstance(forms, Form) else forms
            self._commands.append(Command(name, roles, place, listed, run, anonymous, recalls))
            return run

        return register
