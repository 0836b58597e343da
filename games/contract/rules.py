"""What a game, or an add-on to any game, gives the table. The core knows no game but by this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from attrs import frozen

from tablee.events.base import Event
from tablee.events.record import Audience
from tablee.events.table import Role
from tablee.projections.characters import Character
from tablee.projections.checks import Check
from tablee.projections.projection import Projection

from .fields import Field
from .forms import Form
from .refusal import Refusal
from .sheet_format import SheetFormat

if TYPE_CHECKING:
    from .act import Act
    from .scene import Scene

LANGUAGES = ("fr", "en")
Texts = Mapping[str, tuple[str, str]]
"""By key, the French and the English."""

Place = Literal["play", "sheet", "table", "talk", "seats", "settings", "own", "past"]
"""Where a page shows an offer. One in `own` has controls of its own; so has one in `past`, which
is about an earlier event or a file, and cannot be filled in from its fields alone."""

GM_ONLY: tuple[Role, ...] = ("gm",)
PLAYERS: tuple[Role, ...] = ("player",)
GM_AND_PLAYERS: tuple[Role, ...] = ("gm", "player")

Run = TypeVar("Run", bound=Callable[..., None])


def keyed(**families: Texts) -> Texts:
    """`keyed(field={"name": …})` has the key `field.name`."""
    return {
        f"{family}.{key}": pair for family, texts in families.items() for key, pair in texts.items()
    }


def example_texts(sheet_format: SheetFormat) -> Texts:
    """What a page shows of each example. A game adds these to its own texts."""
    return keyed(
        term={each.id: (each.name, each.name) for each in sheet_format.examples},
        pitch={each.id: each.pitch for each in sheet_format.examples},
    )


@frozen
class Command:
    name: str
    roles: tuple[Role, ...]
    place: Place
    forms: Callable[[Scene], Iterable[Form]]
    run: Callable[..., None]
    """Takes the act, then each of the form's arguments by name."""
    anonymous: bool = False
    """Nothing that is stored names its sender. Its events must be lasting and public."""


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
    ) -> Callable[[Run], Run]:
        def register(run: Run) -> Run:
            listed = (lambda _: (forms,)) if isinstance(forms, Form) else forms
            self._commands.append(Command(name, roles, place, listed, run, anonymous))
            return run

        return register


class Effect(StrEnum):
    """What an add-on may do to one side of an open check. Each game says what that means."""

    REDRAW_KEEP_BETTER = "redraw_keep_better"
    REDRAW_KEEP_WORSE = "redraw_keep_worse"
    BARE_SUCCESS = "bare_success"
    BARE_FAILURE = "bare_failure"
    NO_CRITICAL = "no_critical"
    RESOUNDING_SUCCESS = "resounding_success"
    CRITICAL_FAILURE = "critical_failure"


class Rules:
    """An add-on, and the base of a game. It holds no state: the projections do."""

    name: str
    version: int = 1
    """Raised when a command would now give other events for the same dice."""
    events: Sequence[type[Event]] = ()
    projections: Sequence[Projection[Any]] = ()
    commands: Sequence[Command] = ()
    lead: Sequence[str] = ()
    """The commands that play waits for. A page opens their forms, and a bot takes them first."""
    minor: Sequence[str] = ()
    """The commands that are seldom needed. A page folds them away."""
    standing: Sequence[str] = ()
    """Answers to an open check that a player may give once and for all, each with a text
    `term.<command>`. Their forms have no field and no stakes, and do not read `act.seat`."""
    options: Sequence[Field] = ()
    """Campaign settings: flags, numbers or choices, each with a default."""
    texts: Texts = {}
    page: Path | None = None
    """A folder of its package that holds `page.js`, its own look in the page, and `page.css`."""

    def sections(self, scene: Scene) -> Mapping[str, Any]:
        """This seat's share of the view, by section name. It must hold nothing hidden from her."""
        return {}

    def react(self, act: Act, event: Event) -> None:
        """Follow up an event of the running command, whoever emitted it."""

    def advance(self, act: Act) -> None:
        """Do what needs nobody's word. Called after a command, until nothing more happens."""

    def might_answer(self, scene: Scene, check: Check) -> Iterable[str]:
        """The seats that an open check should wait for, judged on public facts alone."""
        return ()

    def foretells(self, scene: Scene, check: str, character: str) -> bool | None:
        """Whether this side is bound to end at its best, or its worst, whatever its dice show."""
        return None


class Game(Rules):
    early_effects: Sequence[Effect] = ()
    """The effects that it applies itself to a check not yet rolled, in place of the roll."""
    sheet_format: SheetFormat | None = None
    """With one, its characters can be exported, imported, and picked from examples."""
    has_emblem: bool = False
    """Whether the company has a sheet of its own, which carries a picture."""
    position: int = 0
    """Where it comes in the list of games: lowest first, then by name."""

    def values(self, scene: Scene, character: Character) -> Mapping[str, int]:
        """The numbers on a sheet that a free roll may name."""
        return {}

    def audience(self, scene: Scene, character: str) -> Audience:
        """Who may know of a character. The shared view, forms and commands obey it."""
        return None

    def settle(self, act: Act, check: Check) -> None:
        """Apply the final outcome of a check. Called once, just before it is marked settled."""

    def takes_effects(self, scene: Scene, check: Check) -> bool:
        """Whether any effect could bear on the check, now or once rolled, on public facts alone."""
        return False

    def refuse_effect(
        self, scene: Scene, check: Check, character: str, effect: Effect
    ) -> Refusal | None:
        """Why the effect could change nothing, judged on what this seat can see."""
        return Refusal("no_effect")

    def apply_effect(self, act: Act, check: Check, character: str, effect: Effect) -> None:
        """Called only where `refuse_effect` had no objection."""
