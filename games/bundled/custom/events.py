"""The events of a game that is played from a definition.

Each carries the names that it shows, so that an old roll keeps its meaning when the rules change.
"""

from typing import Any

from attrs import frozen

from tablee import games as t
from tablee.games.definitions.dice import Kind
from tablee.games.definitions.readings import Die


@frozen
class Adopted(t.LastingEvent):
    """The table's first definition. It lasts, so that undo never leaves a table with no game."""

    TYPE = "custom.adopted"
    IS_RERUN = True
    name: str
    hash: str
    definition: str


@frozen
class Redefined(t.Event):
    TYPE = "custom.redefined"
    name: str
    hash: str
    definition: str
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]


@frozen
class Written(t.Event):
    """Values for a sheet, of which the story says nothing."""

    TYPE = "custom.written"
    character: str
    values: dict[str, Any]


@frozen
class Changed(t.Event):
    """One field changes. For a sheet that is the GM's secret, all are told `change` alone."""

    TYPE = "custom.changed"
    field: str
    name: str
    character: str | None = None
    """None for the group."""
    value: Any = None
    change: int | None = None
    shown: str | None = None


@frozen
class Asked(t.Event):
    TYPE = "custom.asked"
    check: str
    character: str
    roll: str
    name: str
    about: str
    answers: dict[str, Any]
    """Those that she is not asked for."""
    told: tuple[str, ...]


@frozen
class Staked(t.Event):
    """All that the outcome rests on besides the dice. It comes before them, and again before those
    of a move, so that a page can hold the result's dice against the faces that were thrown."""

    TYPE = "custom.staked"
    check: str
    """Empty for what settles at once: a secret roll, or an action with no dice."""
    character: str
    roll: str
    answers: dict[str, Any]
    known: dict[str, int]
    kinds: tuple[tuple[int, Kind], ...] = ()
    """The dice to be thrown, in order: how many of each kind."""
    staying: tuple[Die, ...] = ()
    """Earlier dice that stay beside the new ones."""
    fallback: tuple[Die, ...] = ()
    """Earlier dice that may stand in place of them all."""


@frozen
class Moved(t.Event):
    TYPE = "custom.moved"
    check: str
    move: str
    name: str
    told: tuple[str, ...]
    add: int
    character: str | None = None
    """None for a move of the GM's."""


@frozen
class _Result(t.Event):
    check: str
    character: str
    name: str
    about: str | None = None
    told: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    shown: tuple[Die, ...] | None = None
    """All the roll's dice as they now lie. None, as is all below, while more are to be thrown."""
    faces: str | None = None
    total: int | None = None
    outcome: str | None = None
    verdict: str | None = None
    grade: str | None = None
    notes: tuple[str, ...] = ()
    forced: bool = False


@frozen
class Rolled(_Result):
    TYPE = "custom.rolled"


@frozen
class RolledOn(_Result):
    """The further throws of dice that explode or are rolled again."""

    TYPE = "custom.rolled_on"


@frozen
class Resolved(_Result):
    """A result that no new die brought."""

    TYPE = "custom.resolved"


@frozen
class Told(t.Event):
    TYPE = "custom.told"
    character: str
    text: str
    table: str | None = None


@frozen
class OrderRolled(t.Event):
    TYPE = "custom.order_rolled"
    name: str
    dice: tuple[int, ...]


@frozen
class OrderRolledOn(OrderRolled):
    TYPE = "custom.order_rolled_on"


@frozen
class Ranked(t.Event):
    TYPE = "custom.ranked"
    character: str
    score: int | None = None


EVENTS = (
    *(Adopted, Redefined, Written, Changed, Asked, Staked, Moved),
    *(Rolled, RolledOn, Resolved, Told, OrderRolled, OrderRolledOn, Ranked),
)
