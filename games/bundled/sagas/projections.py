"""The state of SAGAS and its folds: sheets, powers, conditions, the grid, the fight, each
character's budget of Actions and Reactions, and the latest check.

A seat's own log lacks what was hidden from her, so a fold may rely on an earlier event only if
everyone who sees this event saw that one.
"""

from typing import Any, TypeVar

from attrs import Factory, astuple, evolve, frozen

from tablee import games as t

from . import events as e
from .model import Condition, ContestKind, Extras, Outcome, Power, Profile, Sheet, Side

V = TypeVar("V")

ACTIONS = 3
REACTIONS = 3


@frozen
class Grid:
    columns: int = 0
    """0 where the table plays without one."""
    rows: int = 0
    squares: dict[str, str] = Factory(dict)


@frozen
class Fight:
    on: bool = False
    initiative: dict[str, int] = Factory(dict)
    bands: tuple[tuple[str, ...], ...] = ()
    """The groups of heroes whose heroic turn is paid for and has not begun."""
    due: dict[str, int] = Factory(dict)
    """By the hero who called it, the first round in which a band may play its heroic turn."""
    last: str | None = None
    """Who played the last turn, skipped or not."""
    lull: bool = False
    """The creatures have played and no hero has acted since: a heroic turn can be called."""

    def is_due(self, band: tuple[str, ...], round_: int) -> bool:
        return self.due.get(band[0], 0) <= round_


@frozen
class Preparation:
    what: str
    name: str
    paid: int
    cost: int
    turn: int


@frozen
class Budget:
    """What a character has spent of her Actions and Reactions. It resets as her turn ends."""

    spent: int = 0
    reactions: int = 0
    extra: int = 0
    """Actions earned by waiting last turn."""
    waited: int = 0
    adjustment: int = 0
    """The GM's correction to this turn's Actions."""
    preparing: Preparation | None = None
    tried: tuple[str, ...] = ()
    """The conditions that she has tried to escape this turn."""
    finished: bool = False

    def allowance(self, *, stunned: bool, heroic: bool) -> int:
        """The Actions of her turn, spent or not, before any correction."""
        actions = max(0, ACTIONS + self.extra - self.reactions - stunned)
        return min(actions, ACTIONS) if heroic else actions


@frozen
class Contest:
    """The latest d20 check. It stays once settled, for the GM to revise, until the next check."""

    check: str = ""
    kind: ContestKind = "plain"
    sides: tuple[Side, ...] = ()
    """Whoever acts, then her opponent if she has one."""
    about: str = ""
    difficulty: int | None = None
    power: Power | None = None
    hold: Condition | None = None
    """The condition that an escape would end."""
    outcome: Outcome | None = None
    """The first side's outcome; None until every side has rolled."""
    settled: bool = False

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple([side.character for side in self.sides])

    def side(self, character: str) -> Side:
        return self.sides[self.characters.index(character)]

    def opponent(self, character: str) -> Side | None:
        return next((side for side in self.sides if side.character != character), None)

    def with_side(self, character: str, **changes: Any) -> "Contest":
        changed = evolve(self.side(character), **changes)
        sides = tuple(changed if side.character == character else side for side in self.sides)
        return evolve(self, sides=sides)


@frozen
class Attack:
    check: str = ""
    character: str = ""
    target: str = ""
    power: Power = Power("", "")
    reasons: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    throws: tuple[int, ...] = ()
    """Empty until rolled; two with Avantage or Désavantage."""
    amount: int = 0
    armour: int | None = None
    """The Armure that parried it; None if nobody has."""
    lost: int | None = None
    """The PV that the target lost; None until the attack lands."""

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.character, self.target) if self.check else ()

    @property
    def damage(self) -> int:
        return max(0, self.amount - (self.armour or 0))


@frozen
class Volley:
    """A power with several targets, and those that it has yet to reach."""

    character: str = ""
    power: Power = Power("", "")
    targets: tuple[str, ...] = ()


FRESH_BUDGET = Budget()

Sheets = dict[str, Sheet]
Powers = dict[str, dict[str, Power]]
AllExtras = dict[str, dict[str, Extras]]
Profiles = dict[str, Profile]
Conditions = dict[str, Condition]
Hidden = tuple[str, ...]
Budgets = dict[str, Budget]
ByCharacter = dict[str, str]
Revisions = dict[str, tuple[str, ...]]

SHEETS = t.Projection("sagas.sheets", Sheets)
POWERS = t.Projection("sagas.powers", Powers)
EXTRAS = t.Projection("sagas.extras", AllExtras)
"""By character, then by power, where it has any."""
PROFILES = t.Projection("sagas.profiles", Profiles)
BIOGRAPHIES = t.Projection("sagas.biographies", ByCharacter)
VOLLEY = t.Projection("sagas.volley", Volley)
CONDITIONS = t.Projection("sagas.conditions", Conditions)
HIDDEN = t.Projection("sagas.hidden", Hidden)
GRID = t.Projection("sagas.grid", Grid)
FIGHT = t.Projection("sagas.fight", Fight)
BUDGETS = t.Projection("sagas.budgets", Budgets)
QUESTIONS = t.Projection("sagas.questions", ByCharacter)
HELPERS = t.Projection("sagas.helpers", ByCharacter)
"""By character, the ally who aids her next roll."""
CONTEST = t.Projection("sagas.contest", Contest)
ATTACK = t.Projection("sagas.attack", Attack)
REVISIONS = t.Projection("sagas.revisions", Revisions)
"""Why the latest check changed after its dice: by character for a d20, or under `damage`.

It is kept out of `Contest` and `Attack`, whose fields are part of the stakes in older logs.
"""


def _forgotten(mapping: dict[str, V], event: t.CharacterRetired) -> dict[str, V]:
    return t.without(mapping, event.character)


SHEETS.on(t.CharacterRetired)(_forgotten)
POWERS.on(t.CharacterRetired)(_forgotten)
QUESTIONS.on(t.CharacterRetired)(_forgotten)
EXTRAS.on(t.CharacterRetired)(_forgotten)
PROFILES.on(t.CharacterRetired)(_forgotten)
BIOGRAPHIES.on(t.CharacterRetired)(_forgotten)


@SHEETS.on(e.SheetWritten, e.Shown)
def _sheet_written(sheets: Sheets, event: e.SheetWritten | e.Shown) -> Sheets:
    return sheets | {event.character: event.sheet}


@SHEETS.on(e.HealthChanged)
def _health_changed(sheets: Sheets, event: e.HealthChanged) -> Sheets:
    return sheets | {event.character: evolve(sheets[event.character], hp=event.hp)}


@SHEETS.on(e.InspirationChanged)
def _inspired(sheets: Sheets, event: e.InspirationChanged) -> Sheets:
    sheet = evolve(sheets[event.character], inspiration=event.inspiration)
    return sheets | {event.character: sheet}


@POWERS.on(e.PowerWritten)
def _power_written(powers: Powers, event: e.PowerWritten) -> Powers:
    own = powers.get(event.character, {}) | {event.power.id: event.power}
    return powers | {event.character: own}


@POWERS.on(e.PowerErased)
def _power_erased(powers: Powers, event: e.PowerErased) -> Powers:
    return powers | {event.character: t.without(powers[event.character], event.power.id)}


@EXTRAS.on(e.ExtrasWritten)
def _extras_written(extras: AllExtras, event: e.ExtrasWritten) -> AllExtras:
    return extras | {event.character: extras.get(event.character, {}) | {event.power: event.extras}}


@EXTRAS.on(e.PowerErased)
def _extras_erased(extras: AllExtras, event: e.PowerErased) -> AllExtras:
    own = extras.get(event.character)
    return extras | {event.character: t.without(own, event.power.id)} if own else extras


@PROFILES.on(e.ProfileWritten)
def _profile_written(profiles: Profiles, event: e.ProfileWritten) -> Profiles:
    return profiles | {event.character: event.profile}


@PROFILES.on(e.ExperienceGained)
def _experience_gained(profiles: Profiles, event: e.ExperienceGained) -> Profiles:
    profile = evolve(profiles.get(event.character, Profile()), experience=event.experience)
    return profiles | {event.character: profile}


@BIOGRAPHIES.on(e.BiographyWritten)
def _biography_written(texts: ByCharacter, event: e.BiographyWritten) -> ByCharacter:
    return texts | {event.character: event.text}


@VOLLEY.on(e.TargetsLeft)
def _targets_left(_: Volley, event: e.TargetsLeft) -> Volley:
    return Volley(event.character, event.power, event.targets)


@VOLLEY.on(t.CheckWithdrawn, e.FightEnded)
def _volley_dropped(_: Volley, __: t.CheckWithdrawn | e.FightEnded) -> Volley:
    return VOLLEY.initial


@CONDITIONS.on(e.ConditionApplied)
def _applied(conditions: Conditions, event: e.ConditionApplied) -> Conditions:
    return conditions | {event.id: Condition(*astuple(event))}


@CONDITIONS.on(e.ConditionEnded)
def _ended(conditions: Conditions, event: e.ConditionEnded) -> Conditions:
    return t.without(conditions, event.id)


@CONDITIONS.on(t.TurnEnded)
def _aged(conditions: Conditions, event: t.TurnEnded) -> Conditions:
    aged = {
        id_: evolve(each, turns=each.turns - 1)
        for id_, each in conditions.items()
        if each.turns and each.character in event.characters
    }
    return conditions | aged if aged else conditions


@CONDITIONS.on(e.Shown, t.CharacterRetired)
def _replaced(conditions: Conditions, event: e.Shown | t.CharacterRetired) -> Conditions:
    others = {id_: each for id_, each in conditions.items() if each.character != event.character}
    own = event.conditions if isinstance(event, e.Shown) else ()
    return others | {each.id: each for each in own}


@HIDDEN.on(e.Concealed)
def _concealed(hidden: Hidden, event: e.Concealed) -> Hidden:
    return (*hidden, event.character)


@HIDDEN.on(e.Shown)
def _shown(hidden: Hidden, event: e.Shown) -> Hidden:
    # A creature retired while hidden stays listed: the table must never learn of it.
    return tuple(each for each in hidden if each != event.character)


@GRID.on(e.GridLaid, e.GridRemoved)
def _laid(_: Grid, event: e.GridLaid | e.GridRemoved) -> Grid:
    return Grid(event.columns, event.rows) if isinstance(event, e.GridLaid) else Grid()


@GRID.on(e.Placed)
def _placed(grid: Grid, event: e.Placed) -> Grid:
    return evolve(grid, squares=grid.squares | {event.character: event.square})


@GRID.on(t.CharacterRetired)
def _left_grid(grid: Grid, event: t.CharacterRetired) -> Grid:
    return evolve(grid, squares=t.without(grid.squares, event.character))


@FIGHT.on(e.FightStarted, e.FightEnded)
def _fight(_: Fight, event: e.FightStarted | e.FightEnded) -> Fight:
    return Fight(on=isinstance(event, e.FightStarted))


@FIGHT.on(e.InitiativeRolled)
def _initiative(fight: Fight, event: e.InitiativeRolled) -> Fight:
    return evolve(fight, initiative=fight.initiative | {event.character: event.total})


@FIGHT.on(e.Concealed, t.CharacterRetired)
def _left_fight(fight: Fight, event: e.Concealed | t.CharacterRetired) -> Fight:
    return evolve(fight, initiative=t.without(fight.initiative, event.character))


@FIGHT.on(t.CampSet)
def _stood_aside(fight: Fight, event: t.CampSet) -> Fight:
    if event.camp != "bystander":
        return fight
    return evolve(fight, initiative=t.without(fight.initiative, event.character))


@FIGHT.on(e.HeroicTurnCalled)
def _called(fight: Fight, event: e.HeroicTurnCalled) -> Fight:
    bands = (*fight.bands, (event.character, *event.partners))
    return evolve(fight, bands=bands, due=fight.due | {event.character: event.round or 0})


@FIGHT.on(t.TurnStarted)
def _turn_started(fight: Fight, event: t.TurnStarted) -> Fight:
    waiting = tuple(
        band
        for band in fight.bands
        if set(band).isdisjoint(event.characters) or not fight.is_due(band, event.round)
    )
    return evolve(fight, bands=waiting, lull=fight.lull and len(event.characters) == 1)


@FIGHT.on(t.TurnEnded)
def _turn_ended(fight: Fight, event: t.TurnEnded) -> Fight:
    return evolve(fight, last=event.characters[0], lull=fight.lull and not event.skipped)


@FIGHT.on(e.CreaturesDone)
def _lull_began(fight: Fight, _: e.CreaturesDone) -> Fight:
    return evolve(fight, lull=True)


def _lull_ended(fight: Fight, event: e.Spent | e.Finished | e.EscapeRolled) -> Fight:
    is_reaction = isinstance(event, e.Spent) and event.reaction
    return evolve(fight, lull=False) if fight.lull and not is_reaction else fight


FIGHT.on(e.Spent, e.Moved)(_lull_ended)
FIGHT.on(e.Finished, e.EscapeRolled)(_lull_ended)


@QUESTIONS.on(e.Analysed)
def _analysed(questions: ByCharacter, event: e.Analysed) -> ByCharacter:
    return questions | {event.character: event.question}


@QUESTIONS.on(e.Answered)
def _answered(questions: ByCharacter, event: e.Answered) -> ByCharacter:
    return t.without(questions, event.character)


@HELPERS.on(e.Aided)
def _aided(helpers: ByCharacter, event: e.Aided) -> ByCharacter:
    return helpers | {event.ally: event.character}


@HELPERS.on(e.Weighed, t.CharacterRetired)
def _aid_used(helpers: ByCharacter, event: e.Weighed | t.CharacterRetired) -> ByCharacter:
    return t.without(helpers, event.character)


@HELPERS.on(e.Refunded)
def _aid_refunded(helpers: ByCharacter, event: e.Refunded) -> ByCharacter:
    return t.without(helpers, event.ally) if event.ally else helpers


@HELPERS.on(t.TurnEnded, e.FightEnded)
def _aid_lapsed(helpers: ByCharacter, _: t.TurnEnded | e.FightEnded) -> ByCharacter:
    return {} if helpers else helpers


def _with_budget(budgets: Budgets, character: str, **changes: Any) -> Budgets:
    return budgets | {character: evolve(budgets.get(character, FRESH_BUDGET), **changes)}


@BUDGETS.on(e.FightStarted, e.FightEnded)
def _budgets_reset(_: Budgets, __: e.FightStarted | e.FightEnded) -> Budgets:
    return {}


@BUDGETS.on(t.TurnEnded)
def _refilled(budgets: Budgets, event: t.TurnEnded) -> Budgets:
    ended = {character: budgets.get(character, FRESH_BUDGET) for character in event.characters}
    return budgets | {
        character: Budget(extra=budget.waited, preparing=budget.preparing)
        for character, budget in ended.items()
    }


@BUDGETS.on(e.Spent, e.Moved)
def _spent(budgets: Budgets, event: e.Spent) -> Budgets:
    budget = budgets.get(event.character, FRESH_BUDGET)
    if event.reaction:
        return _with_budget(budgets, event.character, reactions=budget.reactions + event.amount)
    preparing = None if event.completes else budget.preparing
    spent = budget.spent + event.amount
    return _with_budget(budgets, event.character, spent=spent, preparing=preparing)


@BUDGETS.on(e.Refunded)
def _refunded(budgets: Budgets, event: e.Refunded) -> Budgets:
    budget, count = budgets.get(event.character, FRESH_BUDGET), event.amount
    if event.reaction:
        return _with_budget(budgets, event.character, reactions=max(0, budget.reactions - count))
    return _with_budget(budgets, event.character, spent=budget.spent - count)


@BUDGETS.on(e.Waited)
def _waited(budgets: Budgets, event: e.Waited) -> Budgets:
    waited = budgets.get(event.character, FRESH_BUDGET).waited + 1
    return _with_budget(budgets, event.character, waited=waited)


@BUDGETS.on(e.Prepared)
def _prepared(budgets: Budgets, event: e.Prepared) -> Budgets:
    preparing = Preparation(event.what, event.name, event.paid, event.cost, event.turn)
    return _with_budget(budgets, event.character, preparing=preparing)


@BUDGETS.on(e.Interrupted)
def _interrupted(budgets: Budgets, event: e.Interrupted) -> Budgets:
    return _with_budget(budgets, event.character, preparing=None)


@BUDGETS.on(e.EscapeRolled)
def _tried(budgets: Budgets, event: e.EscapeRolled) -> Budgets:
    tried = dict.fromkeys((*budgets.get(event.character, FRESH_BUDGET).tried, event.condition))
    return _with_budget(budgets, event.character, tried=tuple(tried))


@BUDGETS.on(e.Finished)
def _finished(budgets: Budgets, event: e.Finished) -> Budgets:
    return _with_budget(budgets, event.character, finished=True)


@BUDGETS.on(e.BudgetSet)
def _budget_set(budgets: Budgets, event: e.BudgetSet) -> Budgets:
    used = REACTIONS - event.reactions
    return _with_budget(budgets, event.character, reactions=used, adjustment=event.adjustment)


@CONTEST.on(t.CheckAsked, t.CheckWithdrawn)
def _contest_over(_: Contest, __: t.CheckAsked | t.CheckWithdrawn) -> Contest:
    return CONTEST.initial


@CONTEST.on(e.Staked)
def _staked(_: Contest, event: e.Staked) -> Contest:
    return Contest(
        event.check, event.kind, event.sides, event.about, event.difficulty, event.power, event.hold
    )


@CONTEST.on(e.Weighed)
def _side_weighed(contest: Contest, event: e.Weighed) -> Contest:
    if event.check != contest.check:
        return contest
    return contest.with_side(event.character, reasons=event.reasons)


@CONTEST.on(e.Rolled, e.EscapeRolled)
def _rolled(contest: Contest, event: e.Rolled | e.EscapeRolled) -> Contest:
    rolled = contest.with_side(
        event.character, faces=event.dice, face=event.face, total=event.total
    )
    if isinstance(event, e.Rolled):
        return evolve(rolled, outcome=event.outcome)
    return evolve(rolled, outcome="success" if event.freed else "failure")


@CONTEST.on(e.Revised)
def _revised(contest: Contest, event: e.Revised) -> Contest:
    faces = contest.side(event.character).faces + event.dice
    revised = contest.with_side(
        event.character, faces=faces, face=event.face, total=event.total, revised=True
    )
    return evolve(revised, outcome=event.outcome)


@CONTEST.on(e.Settled)
def _settled(contest: Contest, _: e.Settled) -> Contest:
    return evolve(contest, settled=True)


@ATTACK.on(t.CheckAsked, t.CheckWithdrawn)
def _attack_over(_: Attack, __: t.CheckAsked | t.CheckWithdrawn) -> Attack:
    return ATTACK.initial


@ATTACK.on(e.AttackStaked)
def _attack_staked(_: Attack, event: e.AttackStaked) -> Attack:
    return Attack(event.check, event.character, event.target, event.power)


@ATTACK.on(e.Weighed)
def _attack_weighed(attack: Attack, event: e.Weighed) -> Attack:
    return evolve(attack, reasons=event.reasons) if event.check == attack.check else attack


@ATTACK.on(e.DamageRolled)
def _damage_rolled(attack: Attack, event: e.DamageRolled) -> Attack:
    if event.healing:
        return attack
    return evolve(
        attack, faces=event.dice, dropped=event.dropped, throws=event.throws, amount=event.amount
    )


@ATTACK.on(e.DamageShared)
def _damage_shared(attack: Attack, event: e.DamageShared) -> Attack:
    return evolve(attack, throws=(event.amount,), amount=event.amount)


@ATTACK.on(e.DamageRevised)
def _damage_revised(attack: Attack, event: e.DamageRevised) -> Attack:
    revised = evolve(attack, amount=event.amount, throws=(event.amount,), lost=event.lost)
    if event.cause != "aid_struck":
        return revised
    return evolve(revised, dropped=tuple(range(len(attack.faces) // 2, len(attack.faces))))


@REVISIONS.on(e.Revised, e.DamageRevised)
def _cause_noted(causes: Revisions, event: e.Revised | e.DamageRevised) -> Revisions:
    key = event.character if isinstance(event, e.Revised) else "damage"
    others = (each for each in causes.get(key, ()) if each != event.cause)
    return causes | {key: (*others, event.cause)}


@REVISIONS.on(t.CheckAsked)
def _causes_cleared(causes: Revisions, _: t.CheckAsked) -> Revisions:
    return {} if causes else causes


@ATTACK.on(e.Parried)
def _parried(attack: Attack, event: e.Parried) -> Attack:
    return evolve(attack, target=event.character, armour=event.armour)


@ATTACK.on(e.Hit)
def _landed(attack: Attack, event: e.Hit) -> Attack:
    return evolve(attack, lost=event.lost) if event.check == attack.check else attack
