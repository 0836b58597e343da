"""Projections of the latest check: a contest (d20s) or an attack (damage dice), never both.

Each outlives its settling, because the GM can revise it until the next check is asked for.
"""

from typing import Any

from attrs import evolve, frozen

from tablee.games import CheckAsked, CheckWithdrawn, Projection

from . import events as e
from .model import Condition, ContestKind, Outcome, Power, Side


@frozen
class Contest:
    check: str = ""
    kind: ContestKind = "plain"
    sides: tuple[Side, ...] = ()
    """Whoever acts, then her opponent if she has one."""
    about: str = ""
    difficulty: int | None = None
    power: Power | None = None
    hold: Condition | None = None
    """What an escape would end."""
    outcome: Outcome | None = None
    """For the first side."""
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
    """Set once it is parried."""
    lost: int | None = None
    """Set once it has landed."""

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.character, self.target) if self.check else ()

    @property
    def damage(self) -> int:
        return max(0, self.amount - (self.armour or 0))


CONTEST = Projection("sagas.contest", Contest)
ATTACK = Projection("sagas.attack", Attack)


@CONTEST.on(CheckAsked, CheckWithdrawn)
def _contest_over(_: Contest, __: CheckAsked | CheckWithdrawn) -> Contest:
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


@ATTACK.on(CheckAsked, CheckWithdrawn)
def _attack_over(_: Attack, __: CheckAsked | CheckWithdrawn) -> Attack:
    return ATTACK.initial


@ATTACK.on(e.AttackStaked)
def _attack_staked(_: Attack, event: e.AttackStaked) -> Attack:
    return Attack(event.check, event.character, event.target, event.power)


@ATTACK.on(e.Weighed)
def _attack_weighed(attack: Attack, event: e.Weighed) -> Attack:
    return evolve(attack, reasons=event.reasons) if event.check == attack.check else attack


@ATTACK.on(e.DamageRolled)
def _damage_rolled(attack: Attack, event: e.DamageRolled) -> Attack:
    return evolve(
        attack, faces=event.dice, dropped=event.dropped, throws=event.throws, amount=event.amount
    )


@ATTACK.on(e.DamageRevised)
def _damage_revised(attack: Attack, event: e.DamageRevised) -> Attack:
    revised = evolve(attack, amount=event.amount, throws=(event.amount,), lost=event.lost)
    if event.cause != "aid_struck":
        return revised
    return evolve(revised, dropped=tuple(range(len(attack.faces) // 2, len(attack.faces))))


@ATTACK.on(e.Parried)
def _parried(attack: Attack, event: e.Parried) -> Attack:
    return evolve(attack, target=event.character, armour=event.armour)


@ATTACK.on(e.Hit)
def _landed(attack: Attack, event: e.Hit) -> Attack:
    return evolve(attack, lost=event.lost) if event.check == attack.check else attack
