"""The contract: `Rules` and `Game`, and the `Scene` and `Act` that their methods are handed.

The core knows a game, an add-on or a feature by these classes alone. They refer to one another,
which is why they share a module. docs/program/games.md says which members are promised to games.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

from attrs import frozen

from tablee.events.base import Event
from tablee.events.codec import Body
from tablee.events.dice import Dice, Sides
from tablee.events.pieces import pieces_in
from tablee.events.record import Audience, Record
from tablee.events.serialize import to_plain
from tablee.events.table import Piece, Role
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.checks import Check
from tablee.projections.evening import SITTING
from tablee.projections.projection import Projection
from tablee.projections.state import Folded, Projector, State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import sees

from .examples import Adventure, Example
from .fields import Field
from .forms import Caution, Form
from .language import Texts
from .physical_dice import EnteredDice
from .read_model import LogEntry, ReadModel
from .refusal import Refusal
from .vault import Vault

S = TypeVar("S")
Given = tuple[str, Mapping[str, Any]]
"""A command's name and its arguments."""

Place = Literal["play", "sheet", "table", "talk", "seats", "settings", "own", "past"]
"""Where a page shows an offer. One in `own` has controls of its own; so has one in `past`, which
is about an earlier event or a file, and cannot be filled in from its fields alone."""


class Rules:
    """An add-on, and the base of a game and of a feature. It holds no state: projections do."""

    name: str
    version: int = 1
    """Raised when a command would now give other events for the same dice."""
    oldest_version: int | None = None
    """The oldest version that this code still decides, by asking `scene.version`. Without one,
    `verify` cannot check what an earlier version decided."""
    events: Sequence[type[Event]] = ()
    projections: Sequence[Projection[Any]] = ()
    read_models: Sequence[ReadModel[Any]] = ()
    commands: Sequence[Command] = ()
    lead: Sequence[str] = ()
    """The commands that play waits for. A page opens their forms, and a bot takes them first."""
    minor: Sequence[str] = ()
    """The commands that are seldom needed. A page folds them away."""
    standing: Sequence[str] = ()
    """Answers to an open check that a player may give once and for all, each with a text
    `term.<command>`. Their forms have no field and no stakes, and do not read `act.seat`."""
    stale_aims: Sequence[str] = ()
    """The aims that name a moment, such as a turn. Once it has passed, the refusal is `stale`."""
    audited_dice: Mapping[str, Sides | None] = {}
    """The size of its dice, for verifiers that run no rules: under its name for all its events,
    or under one event's type. None is any size."""
    further_dice: Sequence[type[Event]] = ()
    """The events that a command may go on rolling for as long as the faces require, as when a die
    explodes. Any other die that depends on an earlier face is graded `unplanned`."""
    redoable_piles: Sequence[str] = ()
    """The piles that it seals again on `Restored`. Redo is refused once an undo has sealed any
    other, which would no longer match what the rules say is in it."""
    recap_events: Sequence[type[Event]] = ()
    """The events that a recap tells before any other."""
    refusals_by_answer: Sequence[str] = ()
    """The codes with which it may refuse answers that fit a form. A bot then tries another move."""
    preparable: Sequence[Preparable] = ()
    """The GM's commands that an entry of the binder can hold ready."""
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
        """Do what waits for no command. Called after each one, until nothing more is emitted."""

    def might_answer(self, scene: Scene, check: Check) -> Iterable[str]:
        """The seats that an open check should wait for, judged on public facts alone."""
        return ()

    def foretells(self, scene: Scene, check: str, character: str) -> bool | None:
        """Whether this side is bound to end at its best, or its worst, whatever its dice show."""
        return None

    def evening_cautions(self, scene: Scene) -> Iterable[Caution]:
        """What these rules would take away if the GM ended the evening now."""
        return ()


class Game(Rules):
    early_effects: Sequence[Effect] = ()
    """The effects that it applies itself to a check not yet rolled, in place of the roll."""
    evening_openers: Sequence[str] = ()
    """The commands that open the next evening, when they are given after one has ended."""
    sheet_format: SheetFormat | None = None
    """With one, its characters can be exported, imported, and picked from examples."""
    adventures: Sequence[Adventure] = ()
    """They are offered when a campaign is created."""
    has_emblem: bool = False
    """Whether the company has a sheet of its own, which carries a picture."""
    lobby_order: int = 0
    """Where it comes on the home page: lowest first, then by name."""

    def opening(self, language: str) -> Sequence[Given]:
        """The commands that the GM gives as a campaign is created. They roll nothing."""
        return ()

    def sheet_format_at(self, scene: Scene) -> SheetFormat | None:
        """For a game whose sheets differ from one table to the next."""
        return self.sheet_format

    def definition(self, scene: Scene) -> str | None:
        """The JSON of the definition that the table plays, if it has one."""
        return None

    def values(self, scene: Scene, character: Character) -> Mapping[str, int]:
        """The numbers on a sheet that a free roll may name."""
        return {}

    def audience(self, scene: Scene, character: str) -> Audience:
        """Who may know of a character. The shared view, forms and commands obey it."""
        return None

    def token_audience(self, scene: Scene, character: str) -> Audience:
        """Who may see her token, where the fog is lifted."""
        return self.audience(scene, character)

    def token_move(
        self, scene: Scene, character: str, to: tuple[int, int]
    ) -> Iterable[Given] | None:
        """The commands to give when this seat drops her token there, or None for a free move. It
        may raise a `Refusal`."""
        return None

    def token_reach(self, scene: Scene, character: str) -> Iterable[tuple[int, int]] | None:
        """The places to mark when this seat picks up her token, or None if its move is free."""
        return None

    def own_grid(self, scene: Scene) -> tuple[int, int, Mapping[str, tuple[int, int]]] | None:
        """For a game that keeps a grid of its own: its columns, its rows and each character's
        cell. It is shown as a blank map while there is no other, and moved by `token_move`."""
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


class Feature(Rules):
    """Rules that every table has. Their names begin with `tablee.`."""

    oldest_version = 1

    def conclude(self, act: Act) -> None:
        """Close what no longer waits for anyone. All features do so before any rules `advance`."""


@frozen
class Command:
    name: str
    roles: tuple[Role, ...]
    place: Place
    forms: Callable[[Scene], Iterable[Form]]
    run: Callable[..., Iterator[Given] | None]
    """Takes the act, then each of the form's arguments by name. One that is a generator yields
    other commands, and each is given as part of it, with all that follows from it."""
    anonymous: bool = False
    """Nothing that is stored names its sender. Its events must be lasting and public."""
    recalls: Recall | None = None


@frozen
class Recall:
    """Which past events a command needs. They are read from the log for it, into `act.past`."""

    pick: Callable[[Scene, Mapping[str, Any], Any], Iterable[int]]
    """Gives their seqs, from the command's checked arguments and the value of `model`."""
    model: ReadModel[Any] | None = None
    most_bytes: int | None = None
    """Where the events stop, if they need more room than the server gives by default."""


@frozen
class Preparable:
    """A command of the GM's that rolls nothing, and that she can fill in long before giving it."""

    command: str
    kinds: Sequence[str] = ()
    """The kinds of entry that it is suggested for."""
    fields: Callable[[Scene], Sequence[Field]] | None = None
    """What she fills in. By default the fields of its form, which must then always be there."""
    give: Callable[[Scene, dict[str, Any]], Iterable[Given]] | None = None
    """From those answers, the commands to give. A generator finds the scene changed by each."""


@frozen
class RecallToCheck(Recall):
    """Recalls only for a command that has this argument, and only so that it may be refused.

    Such a command may roll: `verify` runs it again with no past.
    """

    argument: str = ""


@frozen(kw_only=True)
class RecallToRoll(RecallToCheck):
    """Recalls what a command rolls on. Its events must prove all that it used of that."""

    gather: Callable[[Any, Sequence[Record]], Any]
    """From the read model and the records, the plain data that the command gets as `act.model`."""
    from_log: Callable[[Sequence[Event]], Any]
    """From the command's logged events, the `act.model` with which `verify` runs it again."""


class Effect(StrEnum):
    """What an add-on may do to one side of an open check. Each game says what that means."""

    REDRAW_KEEP_BETTER = "redraw_keep_better"
    REDRAW_KEEP_WORSE = "redraw_keep_worse"
    BARE_SUCCESS = "bare_success"
    BARE_FAILURE = "bare_failure"
    NO_CRITICAL = "no_critical"
    RESOUNDING_SUCCESS = "resounding_success"
    CRITICAL_FAILURE = "critical_failure"


class SheetFormat:
    """A sheet as plain data, so that a character can be picked ready-made or leave in a file."""

    fields: Sequence[Field] = ()
    """All of a sheet but its name, with room for whatever play can make of it."""
    examples: Sequence[Example] = ()
    game: str | None = None
    """The game that its files name, where several games share them."""
    for_npcs: bool = True
    """Whether the GM's own characters can have such a sheet."""

    def in_play(self, scene: Scene) -> Iterable[Character]:
        """The characters whose players need no new one."""
        return scene.characters()

    def has_sheet(self, scene: Scene, character: str) -> bool:
        return True

    def read(self, scene: Scene, character: str) -> Mapping[str, Any]:
        """A value for each field. Only her player and the GM are given it."""
        raise NotImplementedError

    def write(self, act: Act, character: str, sheet: Mapping[str, Any]) -> None:
        """Give a character who has just been added the sheet that the fields have checked."""
        raise NotImplementedError

    def rewrite(self, act: Act, character: str, sheet: Mapping[str, Any]) -> None:
        """Give a character in play this sheet in place of hers. By default it is `write`, which
        serves only if that replaces what she had."""
        self.write(act, character, sheet)
        if to_plain(Form(self.fields).read(self.read(act, character))) != to_plain(sheet):
            raise Refusal("no_rewrite")

    def long_texts(self, scene: Scene, character: str) -> Mapping[str, str]:
        """By name, the texts of a sheet that this seat may read, and that no view carries."""
        return {}


class TableRules(Hashable, Protocol):
    """All the rules of a table, as far as a scene needs them. The engine's `Rulebook` is one."""

    game: Game
    rules: Sequence[Rules]
    showing: Sequence[Rules]
    """Those that have sections."""
    answering: Sequence[Rules]
    foretelling: Sequence[Rules]
    versions: Mapping[str, int]
    spare: Sequence[str]
    commands: Mapping[str, Command]
    ranks: dict[str, str]
    options: Mapping[str, Field]
    texts: Texts
    projector: Projector


class Scene:
    """The campaign as one seat finds it. `scene[PROJECTION]` is that projection's value."""

    def __init__(self, rulebook: TableRules, state: State, seat: Seat) -> None:
        self.rulebook = rulebook
        self.seat = seat
        self.steps = state.steps
        self.struck_steps = state.struck
        self._lasting = state.lasting
        self._play = state.play

    def __getitem__(self, projection: Projection[S]) -> S:
        value: S = (self._lasting if projection.lasting else self._play)[projection.name]
        return value

    @property
    def game(self) -> Game:
        return self.rulebook.game

    @property
    def is_gm(self) -> bool:
        return self.seat.role == "gm"

    def for_seat(self, seat: Seat) -> Scene:
        """A read-only scene of the same state, for another seat."""
        other = copy(self)
        other.seat = seat
        return other

    def item(self, projection: Projection[dict[str, S]], key: str) -> S | None:
        """`scene[projection].get(key)`. A view that reads this stands while other items change."""
        return self[projection].get(key)

    def memo(self, work: Callable[..., S], *args: Hashable) -> S:
        """`work(scene, *args)`, as `memoized` describes."""
        return work(self, *args)

    def version(self, name: str) -> int:
        """The version of these rules that is deciding: the latest, unless `verify` is running an
        old command again. It is 0 for a feature that did not exist then."""
        return self.rulebook.versions.get(name, 0)

    def has_text(self, key: str) -> bool:
        return key in self.rulebook.texts

    def sees(self, audience: Audience) -> bool:
        return sees(self.seat, audience)

    def knows(self, character: str) -> bool:
        audience = self.rulebook.game.audience(self, character)
        return audience is None or self.sees(audience)

    def option(self, name: str) -> Any:
        return self[SITTING].options.get(name, self.rulebook.options[name].default)

    def is_present(self, seat: str | None) -> bool:
        """Whether a seat is in play, by the log. A dropped connection changes nothing."""
        if seat is None:
            return True
        found = self[TABLE].seats[seat]
        return not found.removed and found.role != "spectator" and seat not in self[SITTING].away

    def players(self) -> list[Seat]:
        seats = self[TABLE].seats.values()
        return [seat for seat in seats if seat.role == "player" and self.is_present(seat.id)]

    def characters(self) -> list[Character]:
        """The characters in play that this seat may know of."""
        return list(self.memo(_in_play))

    def controls(self, character: Character) -> bool:
        """Whether this seat can act for her: its own, or anyone for the GM."""
        return self.is_gm or character.seat == self.seat.id

    def controlled(self) -> Iterator[Character]:
        return iter(self.memo(_controlled))

    def stands_in(self, character: Character) -> bool:
        """Whether acting for the character is an override."""
        return self.is_gm and character.seat not in (None, self.seat.id)


class Act(Scene):
    """One command in progress. Reading it shows the events emitted so far; the log has none yet."""

    def __init__(
        self,
        rulebook: TableRules,
        state: State,
        seat: Seat,
        dice: Dice,
        vault: Vault,
        past: tuple[Record, ...] = (),
        model: Any = None,
    ) -> None:
        super().__init__(rulebook, state, seat)
        self.drafts: list[Body] = []
        """The events emitted so far."""
        self.override: str | None = None
        self.entered = isinstance(dice, EnteredDice)
        self.rolled = False
        """Whether it has used the lane's dice."""
        self.past = tuple(map(LogEntry.of, past)) if past else ()
        self.model = model
        """The value of the read model that the command recalls by."""
        self.vault = vault
        self.unshown: tuple[Piece, ...] = ()
        """Pieces that were drawn, and that no event shows yet."""
        self._dice = dice
        self._sides: list[Sides] = []
        self._faces: list[int] = []
        self._start = state.seq + 1
        self._ids = 0
        self._folded: Folded = {}
        """For the referee, who then need not fold these events again."""

    @property
    def seq(self) -> int:
        """The seq of the command's first event."""
        return self._start

    @property
    def undone(self) -> tuple[Event, ...]:
        """In `react` to a `Struck`: the events that it strikes."""
        return self.steps[-1].events

    @property
    def redone(self) -> tuple[Event, ...]:
        """In `react` to a `Restored`: the events that it brings back."""
        return self.struck_steps[-1].events

    def new_id(self, prefix: str) -> str:
        """A name that the campaign never used, undone commands included."""
        self._ids += 1
        return f"{prefix}{self._start}" + (f"-{self._ids}" if self._ids > 1 else "")

    def roll(self, sides: Sides) -> int:
        """One die. The next event must list, under `dice`, every face rolled since the last."""
        face = self._dice.roll(sides)
        self._sides.append(sides)
        self._faces.append(face)
        self.rolled = not self.entered
        return face

    def emit(self, event: Event, to: Audience = None) -> None:
        sides, faces, self._sides, self._faces = tuple(self._sides) or None, self._faces, [], []
        if list(getattr(event, "dice", None) or ()) != faces:
            raise RuntimeError(f"`dice` of {event.TYPE} must be the faces rolled just before it")
        if self.unshown and (shown := pieces_in(to_plain(event))):
            if tuple(shown) != self.unshown:
                raise RuntimeError(f"{event.TYPE} must show the pieces drawn just before it")
            self.unshown = ()
        entered = self.entered and sides is not None
        self.drafts.append(
            Body(event, self.seat.id, to, None, self.override, None, sides, None, entered)
        )
        before = self._play
        self._lasting, self._play = self.rulebook.projector.apply(
            self._lasting, before, self.steps, self.struck_steps, event
        )
        self._folded[id(before), id(event)] = self._play

    def finish(self) -> None:
        """Raise if the rules broke the contract in this command."""
        if self._faces:
            raise RuntimeError("dice were rolled that no event records")
        if self.unshown:
            raise RuntimeError("pieces were drawn that no event shows")
        if isinstance(self._dice, EnteredDice):
            self._dice.finish()
        if not self.drafts:
            raise RuntimeError("a command must emit an event or be refused")
        if len(self.drafts) > 1 and len({draft.to for draft in self.drafts if draft.sides}) > 1:
            raise RuntimeError(
                "one opening reveals all of a command's dice: give them one audience"
            )


def _in_play(scene: Scene) -> list[Character]:
    everyone = scene[CHARACTERS].values()
    return [each for each in everyone if not each.retired and scene.knows(each.id)]


def _controlled(scene: Scene) -> list[Character]:
    everyone = scene.memo(_in_play)
    if scene.is_gm:
        return everyone
    me = scene.seat.id
    return [each for each in everyone if each.seat == me]
