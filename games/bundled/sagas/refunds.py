"""Giving back what was paid for a roll that is withdrawn, or a heroic turn that never comes."""

from attrs import Factory, evolve, frozen

from tablee import games as t

from . import events as e
from .action_economy import is_up
from .characters import is_shown
from .model import Power
from .projections import FIGHT
from .sheets import change_inspiration


@frozen
class Paid:
    """What was paid towards the latest d20 check."""

    check: str = ""
    characters: tuple[str, ...] = ()
    power: Power | None = None
    spent: e.Spent | None = None
    """The payment for its power."""
    used_aids: dict[str, str] = Factory(dict)
    """By character, the helper whose aid went into her die."""
    aids: dict[str, str] = Factory(dict)
    """By character, the helper whose aid awaits her next die."""
    last_spent: e.Spent | None = None


PAID = t.Projection("sagas.paid", Paid)


@PAID.on(e.FightStarted, e.FightEnded)
def _reset(_: Paid, __: e.FightStarted | e.FightEnded) -> Paid:
    return Paid()


@PAID.on(e.Spent)
def _spent(paid: Paid, event: e.Spent) -> Paid:
    return evolve(paid, last_spent=event)


@PAID.on(e.TargetsLeft)
def _payment_used(paid: Paid, _: e.TargetsLeft) -> Paid:
    # A power that has been tried on its first target is not refunded for a further one.
    return evolve(paid, last_spent=None)


@PAID.on(e.Staked)
def _staked(paid: Paid, event: e.Staked) -> Paid:
    characters = tuple(side.character for side in event.sides)
    spent = paid.last_spent if event.power else None
    return Paid(event.check, characters, event.power, spent, aids=paid.aids)


@PAID.on(e.Aided)
def _aided(paid: Paid, event: e.Aided) -> Paid:
    return evolve(paid, aids=paid.aids | {event.ally: event.character})


@PAID.on(e.Weighed)
def _aid_used(paid: Paid, event: e.Weighed) -> Paid:
    if event.character not in paid.aids:
        return paid
    used = {event.character: paid.aids[event.character]} if event.check == paid.check else {}
    return evolve(paid, used_aids=paid.used_aids | used, aids=t.without(paid.aids, event.character))


@PAID.on(e.Refunded)
def _aid_refunded(paid: Paid, event: e.Refunded) -> Paid:
    return evolve(paid, aids=t.without(paid.aids, event.ally)) if event.ally else paid


@PAID.on(t.TurnEnded)
def _aids_lapsed(paid: Paid, _: t.TurnEnded) -> Paid:
    return evolve(paid, aids={}) if paid.aids else paid


def after_withdrawal(act: t.Act, check: str) -> None:
    paid = act[PAID]
    if act.version("sagas") < 2 or check != paid.check or not act[FIGHT].on:
        return
    for ally, helper in (paid.used_aids | paid.aids).items():
        if ally in paid.characters and is_shown(act, helper):
            act.emit(e.Refunded(helper, 1, reaction=True, ally=ally))
    spent, power = paid.spent, paid.power
    if not (spent and power and is_shown(act, spent.character)):
        return
    # Actions are of no use once their turn is over.
    if spent.reaction or is_up(act, spent.character):
        act.emit(e.Refunded(spent.character, spent.amount, spent.reaction))
        if spent.completes:
            earlier, last_turn = power.cost - spent.amount, act[t.TURNS].turn - 1
            act.emit(
                e.Prepared(spent.character, power.id, power.name, earlier, power.cost, last_turn)
            )


def before_fight_ends(act: t.Act) -> None:
    for caller, *_ in act[FIGHT].bands if act.version("sagas") >= 2 else ():
        if is_shown(act, caller):
            change_inspiration(act, caller, 1)
