"""The values that events carry and projections keep: sheets, powers, conditions and sides."""

from typing import Literal, get_args

from attrs import frozen

Range = Literal["contact", "very_near", "near", "far"]
RANGES: tuple[Range, ...] = get_args(Range)

Kind = Literal[
    "slowed",
    "stunned",
    "immobilised",
    "paralysed",
    "exposed",
    "invulnerable",
    "grappled",
    "frightened",
    "invisible",
    "prone",
]
Outcome = Literal["failure", "tie", "success"]
ContestKind = Literal["plain", "opposition", "escape"]

STRENGTH = "FOR"
MOVE = "move"
"""Stands for a move, where a power's id would say what is paid for."""


@frozen
class Sheet:
    characteristics: dict[str, int]
    hp: int
    max_hp: int
    armour: int = 0
    initiative: int = 0
    inspiration: int = 0

    def bonus(self, characteristic: str) -> int:
        """Her bonus in a characteristic; 0 if the sheet lacks it."""
        return self.characteristics.get(characteristic, 0)


@frozen
class Power:
    """An attack, a spell or an ability, as the table defines it."""

    id: str
    name: str
    cost: int = 1
    range: Range = "contact"
    damage: str | None = None
    damage_type: str | None = None
    characteristic: str | None = None
    """The characteristic that the user rolls, if the power has to win an opposition."""
    against: str | None = None
    condition: Kind | None = None
    turns: int | None = None
    reaction: bool = False
    adds: str | None = None
    """A characteristic of its user's that is added to the damage."""


@frozen
class Extras:
    """The rest of a power. It is kept out of `Power`, whose fields are in older logs' stakes."""

    description: str = ""
    healing: str | None = None
    """Dice of PV to restore. The power's `adds` is added to them."""
    most_targets: int = 1
    area: int = 0
    """How many cells around its target it also strikes."""


@frozen
class Item:
    name: str
    count: int


@frozen
class Profile:
    """What a sheet keeps for the table's own use. No rule reads it."""

    level: int = 1
    experience: int = 0
    inventory: tuple[Item, ...] = ()


GRAPPLE = Power(
    "grapple", "grapple", characteristic=STRENGTH, against=STRENGTH, condition="grappled"
)


@frozen
class Condition:
    id: str
    character: str
    kind: Kind
    source: str | None = None
    """The character that it comes from."""
    origin: str | None = None
    """The name of the power that it comes from."""
    turns: int | None = None
    """How many more of its bearer's turns it lasts; None until something ends it."""
    damage_type: str | None = None
    to_beat: int | None = None
    characteristic: str | None = None
    """What the bearer rolls to beat `to_beat`."""

    @property
    def is_hold(self) -> bool:
        """Whether its source maintains it, so that it ends if the source lets go or falls."""
        return self.source is not None and (self.to_beat is not None or self.kind == "grappled")


@frozen
class Side:
    """One character's share of a d20 check."""

    character: str
    characteristic: str
    bonus: int
    granted: str | None = None
    """An Avantage or a Désavantage that the GM gave when asking."""
    reasons: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    """Empty until rolled."""
    face: int = 0
    total: int = 0
    revised: bool = False
