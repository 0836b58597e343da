"""The events of SAGAS. Each records its result, so that no fold has to apply a rule."""

from attrs import frozen

from tablee import games as t

from .model import Condition, ContestKind, Extras, Kind, Outcome, Power, Profile, Sheet, Side


@frozen
class SheetWritten(t.Event):
    TYPE = "sagas.sheet_written"
    character: str
    sheet: Sheet
    untold: bool | None = None
    """True where the story has another line for it: an arrival, or an accepted change."""


@frozen
class PowerWritten(t.Event):
    TYPE = "sagas.power_written"
    character: str
    power: Power
    untold: bool | None = None


@frozen
class ExtrasWritten(t.Event):
    TYPE = "sagas.extras_written"
    character: str
    power: str
    extras: Extras


@frozen
class ProfileWritten(t.Event):
    TYPE = "sagas.profile_written"
    character: str
    profile: Profile


@frozen
class BiographyWritten(t.Event):
    TYPE = "sagas.biography_written"
    character: str
    text: str


@frozen
class ExperienceGained(t.Event):
    TYPE = "sagas.experience_gained"
    character: str
    experience: int
    change: int


@frozen
class PowerErased(t.Event):
    TYPE = "sagas.power_erased"
    character: str
    power: Power


@frozen
class Concealed(t.Event):
    TYPE = "sagas.concealed"
    character: str


@frozen
class Shown(t.Event):
    """A hidden creature is shown. It carries the sheet and conditions that players missed."""

    TYPE = "sagas.shown"
    character: str
    sheet: Sheet
    conditions: tuple[Condition, ...]


@frozen
class HealthChanged(t.Event):
    TYPE = "sagas.health_changed"
    character: str
    hp: int
    change: int
    by_hit: bool = False
    """Whether the `Hit` before it has already told this."""


@frozen
class Fell(t.Event):
    TYPE = "sagas.fell"
    character: str
    state: str


@frozen
class InspirationChanged(t.Event):
    TYPE = "sagas.inspiration_changed"
    character: str
    inspiration: int
    change: int


@frozen
class ConditionApplied(Condition, t.Event):
    TYPE = "sagas.condition_applied"


@frozen
class ConditionEnded(t.Event):
    TYPE = "sagas.condition_ended"
    id: str
    character: str
    kind: Kind
    cause: str


@frozen
class GridLaid(t.Event):
    TYPE = "sagas.grid_laid"
    columns: int
    rows: int


@frozen
class GridRemoved(t.Event):
    TYPE = "sagas.grid_removed"


@frozen
class Placed(t.Event):
    TYPE = "sagas.placed"
    character: str
    square: str


@frozen
class FightStarted(t.Event):
    TYPE = "sagas.fight_started"


@frozen
class FightEnded(t.Event):
    TYPE = "sagas.fight_ended"


@frozen
class InitiativeRolled(t.Event):
    TYPE = "sagas.initiative_rolled"
    character: str
    dice: tuple[int, ...]
    bonus: int
    total: int
    dropped: tuple[int, ...] = ()


@frozen
class CreaturesDone(t.Event):
    TYPE = "sagas.creatures_done"


@frozen
class HeroicTurnCalled(t.Event):
    TYPE = "sagas.heroic_turn_called"
    character: str
    partners: tuple[str, ...]
    round: int | None = None
    """The round that it is put off to; None for the current one."""


@frozen
class Finished(t.Event):
    """She has no more to do this turn. A heroic turn goes on for the others."""

    TYPE = "sagas.finished"
    character: str


@frozen
class Spent(t.Event):
    TYPE = "sagas.spent"
    character: str
    amount: int
    reaction: bool
    completes: bool = False
    """Whether this pays the rest of what she was preparing."""


@frozen
class Moved(Spent):
    """A move or a jump on a map, in a fight: `Spent` and `Acted` in one, since moves are many."""

    TYPE = "sagas.moved"
    action: str = "moves"


@frozen
class Refunded(t.Event):
    """Actions or Reactions come back, since the roll that they paid for was withdrawn."""

    TYPE = "sagas.refunded"
    character: str
    amount: int
    reaction: bool
    ally: str | None = None
    """For an aid, the ally who no longer has it."""


@frozen
class BudgetSet(t.Event):
    TYPE = "sagas.budget_set"
    character: str
    actions: int
    reactions: int
    adjustment: int


@frozen
class Prepared(t.Event):
    TYPE = "sagas.prepared"
    character: str
    what: str
    name: str
    paid: int
    cost: int
    turn: int


@frozen
class Interrupted(t.Event):
    TYPE = "sagas.interrupted"
    character: str
    name: str
    cause: str


@frozen
class Waited(t.Event):
    TYPE = "sagas.waited"
    character: str


@frozen
class Acted(t.Event):
    """An Action, for the chronicle only: what it changes has events of its own."""

    TYPE = "sagas.acted"
    character: str
    action: str
    text: str = ""
    target: str | None = None


@frozen
class PowerUsed(t.Event):
    TYPE = "sagas.power_used"
    character: str
    name: str
    target: str
    others: tuple[str, ...] | None = None
    """Its further targets."""


@frozen
class TargetsLeft(t.Event):
    """The targets that a power has yet to reach, each once the check before has settled."""

    TYPE = "sagas.targets_left"
    character: str
    power: Power
    targets: tuple[str, ...]


@frozen
class Analysed(t.Event):
    TYPE = "sagas.analysed"
    character: str
    question: str


@frozen
class Answered(t.Event):
    TYPE = "sagas.answered"
    character: str
    question: str
    answer: str


@frozen
class Aided(t.Event):
    TYPE = "sagas.aided"
    character: str
    ally: str
    how: str


@frozen
class Weighed(t.Event):
    """Why the roll that follows has Avantage or Désavantage."""

    TYPE = "sagas.weighed"
    check: str
    character: str
    reasons: tuple[str, ...]
    edge: str


@frozen
class GroupAsked(t.Event):
    """The same plain check is asked of several heroes."""

    TYPE = "sagas.group_asked"
    group: str
    characters: tuple[str, ...]
    characteristic: str
    difficulty: int
    edge: str | None = None
    about: str = ""


@frozen
class GroupAnswered(t.Event):
    """This check is hers, of those that were asked of the group."""

    TYPE = "sagas.group_answered"
    character: str
    check: str


@frozen
class GroupEnded(t.Event):
    TYPE = "sagas.group_ended"
    group: str


@frozen
class Staked(t.Event):
    TYPE = "sagas.staked"
    check: str
    kind: ContestKind
    character: str
    sides: tuple[Side, ...]
    about: str = ""
    difficulty: int | None = None
    power: Power | None = None
    hold: Condition | None = None


@frozen
class Rolled(t.Event):
    TYPE = "sagas.rolled"
    check: str
    character: str
    characteristic: str
    dice: tuple[int, ...]
    face: int
    bonus: int
    total: int
    outcome: Outcome | None = None
    """The first side's outcome, once every side has rolled."""
    dropped: tuple[int, ...] = ()


@frozen
class EscapeRolled(t.Event):
    TYPE = "sagas.escape_rolled"
    check: str
    character: str
    condition: str
    dice: tuple[int, ...]
    face: int
    bonus: int
    total: int
    to_beat: int
    freed: bool
    dropped: tuple[int, ...] = ()


@frozen
class Revised(t.Event):
    """One side's result after an add-on's effect, a ruling or a struck claim."""

    TYPE = "sagas.revised"
    check: str
    character: str
    cause: str
    dice: tuple[int, ...]
    face: int
    total: int
    outcome: Outcome


@frozen
class Settled(t.Event):
    TYPE = "sagas.settled"
    check: str
    character: str
    outcome: Outcome


@frozen
class AttackStaked(t.Event):
    TYPE = "sagas.attack_staked"
    check: str
    character: str
    target: str
    power: Power


@frozen
class DamageRolled(t.Event):
    TYPE = "sagas.damage_rolled"
    check: str
    character: str
    dice: tuple[int, ...]
    dropped: tuple[int, ...]
    bonus: int
    throws: tuple[int, ...]
    amount: int
    healing: bool | None = None
    """Healing has no event of its own: older devices take any other of this game's for a d20."""


@frozen
class DamageShared(t.Event):
    """A further target of an attack faces the damage that was rolled for the one before."""

    TYPE = "sagas.damage_shared"
    check: str
    target: str
    amount: int


@frozen
class DamageRevised(t.Event):
    TYPE = "sagas.damage_revised"
    cause: str
    amount: int
    lost: int | None = None


@frozen
class Parried(t.Event):
    TYPE = "sagas.parried"
    check: str
    character: str
    armour: int
    instead_of: str | None = None


@frozen
class Hit(t.Event):
    """Damage lands, from an attack or from the GM."""

    TYPE = "sagas.hit"
    character: str
    amount: int
    lost: int
    immune: bool
    damage_type: str | None = None
    check: str | None = None
    hp: int | None = None
    """The PV that it leaves, if it took any. Version 1 did not say."""
