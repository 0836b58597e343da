"""These fields are a storage format."""

from attrs import frozen

from tablee.events.base import Event


@frozen
class Call:
    """Dice to roll: on the table whose rows have this `root`, or else for their total."""

    die: str
    root: bytes | None = None


@frozen
class DrawnRow:
    """One row, with what ties it to its table's root."""

    texts: tuple[str, ...]
    """Its words before, between and after its calls."""
    calls: tuple[Call, ...]
    salt: bytes
    path: tuple[bytes, ...]


@frozen
class TableSealed(Event):
    """It comes before the dice, so a signed roll's plan fixes every row while they are unknown."""

    TYPE = "table_sealed"
    title: str
    call: Call


@frozen
class TableRolled(Event):
    """One throw: the table's own, which has the `title`, or one that a row called for."""

    TYPE = "table_rolled"
    die: str
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    total: int
    title: str | None = None
    row: DrawnRow | None = None
    text: str | None = None
    """The whole result, on the last throw."""
