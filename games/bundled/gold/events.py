"""The gold game's events. Their fields are a storage format."""

from typing import Literal

from attrs import frozen

from tablee import games as t

from .pools import Outcome, Pool

Harm = Literal["setback", "wound", "death"]
Keep = Literal["better", "worse"]


@frozen
class Danger:
    harm: Harm
    words: str = ""


@frozen
class SheetWritten(t.Event):
    TYPE = "gold.sheet_written"
    character: str
    scores: dict[str, int]
    motivations: tuple[str, ...]


@frozen
class DangersWorded(t.Event):
    TYPE = "gold.dangers_worded"
    dangers: tuple[Danger, ...]
    """What a failure risks with one motivation, with two and with three."""
    usual: bool


@frozen
class Asked(t.Event):
    TYPE = "gold.asked"
    check: str
    character: str
    characteristic: str
    difficulty: int
    about: str


@frozen
class Opposed(t.Event):
    TYPE = "gold.opposed"
    check: str
    character: str
    characteristic: str
    opponent: str
    opposing: str
    """The opponent's characteristic."""
    break_ties: bool
    about: str


@frozen
class Staked(t.Event):
    TYPE = "gold.staked"
    check: str
    character: str
    score: int
    motivations: tuple[str, ...]
    """The motivations invoked. Their dice follow the characteristic's, in this order."""
    dangers: tuple[Danger, ...]
    """One for each motivation. The last is accepted; the others apply if claims are struck."""
    harm: Harm | None = None
    words: str | None = None


@frozen
class Rolled(t.Event):
    TYPE = "gold.rolled"
    check: str
    character: str
    dice: Pool
    difficulty: int
    margin: int
    outcome: Outcome


@frozen
class SideRolled(t.Event):
    TYPE = "gold.side_rolled"
    check: str
    character: str
    dice: Pool


@frozen
class Judged(t.Event):
    """The first side's result: after both sides' dice, or after anything that changed it."""

    TYPE = "gold.judged"
    check: str
    character: str
    margin: int
    outcome: Outcome


@frozen
class MotivationStruck(t.Event):
    TYPE = "gold.motivation_struck"
    check: str
    character: str
    motivation: str
    kept: Pool
    """The dice that still count; none before the roll."""


@frozen
class Rerolled(t.Event):
    TYPE = "gold.rerolled"
    check: str
    character: str
    dice: Pool
    keep: Keep
    kept: Pool


@frozen
class Shifted(t.Event):
    TYPE = "gold.shifted"
    check: str
    character: str
    effect: str
    margin: int | None = None


@frozen
class DifficultySet(t.Event):
    TYPE = "gold.difficulty_set"
    check: str
    character: str
    difficulty: int


@frozen
class SacrificeOffered(t.Event):
    TYPE = "gold.sacrifice_offered"
    check: str
    character: str
    motivation: str
    loss: str


@frozen
class Settled(t.Event):
    """One side's final result. Logged again if the GM corrects the roll."""

    TYPE = "gold.settled"
    check: str
    character: str
    margin: int
    outcome: Outcome
    harm: Harm | None = None
    """The harm that she now risks, if any."""
    words: str | None = None


@frozen
class Sacrificed(t.Event):
    TYPE = "gold.sacrificed"
    check: str
    character: str
    mark: str
    motivation: str
    loss: str


@frozen
class Spared(t.Event):
    TYPE = "gold.spared"
    check: str
    character: str


@frozen
class Harmed(t.Event):
    TYPE = "gold.harmed"
    character: str
    mark: str
    harm: Harm
    words: str
    check: str | None = None


@frozen
class MarkCarried(t.Event):
    """A harm or a loss that was already on an imported sheet."""

    TYPE = "gold.mark_carried"
    character: str
    mark: str
    kind: str
    words: str
    motivation: str | None = None


@frozen
class MarkErased(t.Event):
    TYPE = "gold.mark_erased"
    character: str
    mark: str
    kind: str
    words: str
