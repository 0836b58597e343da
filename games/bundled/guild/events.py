"""The guild game's events. Each records its result, so that no fold has to apply a rule."""

from typing import Literal

from attrs import frozen

from tablee.games import Event

from .outcomes import Modifier, Outcome, Shift

ItemKind = Literal["gear", "armour", "animal"]
Condition = Literal["ready", "broken", "dropped", "wounded"]
Means = Literal["dice", "animal", "exhausted", "last_stand"]
TrialStatus = Literal["running", "out_of_time", "won", "lost", "cancelled"]


@frozen
class Item:
    id: str
    name: str
    kind: ItemKind
    uses: int | None
    """The uses left in a consumable; None for any other item."""
    condition: Condition = "ready"
    dented: bool = False
    """For armour: it has already absorbed a wound in this adventure."""

    @property
    def usable(self) -> bool:
        return self.condition == "ready" and self.uses != 0


@frozen
class Founded(Event):
    TYPE = "guild.founded"
    name: str
    motto: str


@frozen
class EntryWritten(Event):
    TYPE = "guild.entry_written"
    entry: str
    text: str


@frozen
class EntryErased(Event):
    TYPE = "guild.entry_erased"
    entry: str


@frozen
class SheetWritten(Event):
    TYPE = "guild.sheet_written"
    character: str
    concept: str
    ability: str
    """The name of a built-in ability, or the player's own words."""
    items: tuple[Item, ...]


@frozen
class ItemChanged(Event):
    TYPE = "guild.item_changed"
    character: str
    item: Item
    what: str


@frozen
class ItemDiscarded(Event):
    TYPE = "guild.item_discarded"
    character: str
    item: Item


@frozen
class AdventureStarted(Event):
    TYPE = "guild.adventure_started"
    title: str


@frozen
class AdventureEnded(Event):
    TYPE = "guild.adventure_ended"
    entry: str
    title: str
    summary: str


@frozen
class Asked(Event):
    TYPE = "guild.asked"
    check: str
    character: str
    about: str
    group: bool
    marked: bool
    modifier: int


@frozen
class MottoProclaimed(Event):
    TYPE = "guild.motto_proclaimed"
    motto: str
    seats: tuple[str, ...]


@frozen
class Staked(Event):
    TYPE = "guild.staked"
    check: str
    character: str
    about: str
    means: Means
    group: bool
    modifiers: tuple[Modifier, ...]
    bonus: int
    items: tuple[str, ...]
    animal: str | None = None
    trial: str | None = None


@frozen
class Rolled(Event):
    TYPE = "guild.rolled"
    check: str
    character: str
    dice: tuple[int, ...]
    bonus: int
    group: bool
    outcome: Outcome


@frozen
class Foregone(Event):
    """An outcome reached without dice: an exhausted adventurer's failure, or a last stand."""

    TYPE = "guild.foregone"
    check: str
    character: str
    means: Means
    outcome: Outcome
    flashback: str | None = None


@frozen
class Helped(Event):
    TYPE = "guild.helped"
    check: str
    helper: str
    how: str
    sacrifice: bool
    outcome: Outcome
    flashback: str | None = None


@frozen
class Restaked(Event):
    """The GM struck a claim or marked the approach. The dice stand."""

    TYPE = "guild.restaked"
    check: str
    source: str
    struck: bool
    modifiers: tuple[Modifier, ...]
    bonus: int
    outcome: Outcome


@frozen
class Shifted(Event):
    TYPE = "guild.shifted"
    check: str
    shift: Shift
    outcome: Outcome


@frozen
class Rerolled(Event):
    TYPE = "guild.rerolled"
    check: str
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    outcome: Outcome


@frozen
class Settled(Event):
    TYPE = "guild.settled"
    check: str
    character: str
    outcome: Outcome
    progress: int
    """How much it lowers its trial's difficulty; 0 outside a trial."""


@frozen
class ConsequencesChosen(Event):
    TYPE = "guild.consequences_chosen"
    check: str
    twists: tuple[str, ...]
    text: str
    endangered: str | None = None


@frozen
class Narrated(Event):
    TYPE = "guild.narrated"
    text: str
    speaker: str | None = None


@frozen
class Shielded(Event):
    TYPE = "guild.shielded"
    characters: tuple[str, ...]
    shielded: bool


@frozen
class AttackWarded(Event):
    TYPE = "guild.attack_warded"
    character: str


@frozen
class ModifierLeft(Event):
    TYPE = "guild.modifier_left"
    character: str
    amount: int


@frozen
class ModifierSet(Event):
    TYPE = "guild.modifier_set"
    amount: int


@frozen
class AbilityUsed(Event):
    TYPE = "guild.ability_used"
    character: str
    ability: str
    about: str
    target: str | None = None


@frozen
class Decided(Event):
    TYPE = "guild.decided"
    character: str
    text: str


@frozen
class Fell(Event):
    TYPE = "guild.fell"
    character: str


@frozen
class Returned(Event):
    TYPE = "guild.returned"
    character: str


@frozen
class TrialStarted(Event):
    TYPE = "guild.trial_started"
    trial: str
    name: str
    difficulty: int


@frozen
class TrialRuled(Event):
    TYPE = "guild.trial_ruled"
    rules: tuple[str, ...]
    note: str
    round_from: int
    """The first turn that counts towards a limit of one round."""


@frozen
class TrialMoved(Event):
    TYPE = "guild.trial_moved"
    name: str
    difficulty: int
    change: int


@frozen
class TrialTurned(Event):
    TYPE = "guild.trial_turned"
    name: str
    status: TrialStatus


@frozen
class Rested(Event):
    TYPE = "guild.rested"
    amount: int


@frozen
class TokensSet(Event):
    TYPE = "guild.tokens_set"
    count: int
    character: str | None = None
    """None for the tokens on the table."""


@frozen
class TokenGiven(Event):
    TYPE = "guild.token_given"
    character: str
    why: str
