"""The projection of Actions and Reactions. A budget runs from the end of one turn to the next."""

from typing import Any

from attrs import evolve, frozen

from tablee.games import Projection, TurnEnded

from . import events as e

ACTIONS = 3
REACTIONS = 3


@frozen
class Preparation:
    what: str
    name: str
    paid: int
    cost: int
    turn: int


@frozen
class Budget:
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


Budgets = dict[str, Budget]
BUDGETS = Projection("sagas.budgets", Budgets)


def _of(budgets: Budgets, character: str) -> Budget:
    return budgets.get(character, Budget())


def _changed(budgets: Budgets, character: str, **changes: Any) -> Budgets:
    return budgets | {character: evolve(_of(budgets, character), **changes)}


@BUDGETS.on(e.FightStarted, e.FightEnded)
def _reset(_: Budgets, __: e.FightStarted | e.FightEnded) -> Budgets:
    return {}


@BUDGETS.on(TurnEnded)
def _refilled(budgets: Budgets, event: TurnEnded) -> Budgets:
    ended = {character: _of(budgets, character) for character in event.characters}
    return budgets | {
        character: Budget(extra=budget.waited, preparing=budget.preparing)
        for character, budget in ended.items()
    }


@BUDGETS.on(e.Spent)
def _spent(budgets: Budgets, event: e.Spent) -> Budgets:
    budget = _of(budgets, event.character)
    if event.reaction:
        return _changed(budgets, event.character, reactions=budget.reactions + event.amount)
    preparing = None if event.completes else budget.preparing
    spent = budget.spent + event.amount
    return _changed(budgets, event.character, spent=spent, preparing=preparing)


@BUDGETS.on(e.Waited)
def _waited(budgets: Budgets, event: e.Waited) -> Budgets:
    return _changed(budgets, event.character, waited=_of(budgets, event.character).waited + 1)


@BUDGETS.on(e.Prepared)
def _prepared(budgets: Budgets, event: e.Prepared) -> Budgets:
    preparing = Preparation(event.what, event.name, event.paid, event.cost, event.turn)
    return _changed(budgets, event.character, preparing=preparing)


@BUDGETS.on(e.Interrupted)
def _interrupted(budgets: Budgets, event: e.Interrupted) -> Budgets:
    return _changed(budgets, event.character, preparing=None)


@BUDGETS.on(e.EscapeRolled)
def _tried(budgets: Budgets, event: e.EscapeRolled) -> Budgets:
    tried = dict.fromkeys((*_of(budgets, event.character).tried, event.condition))
    return _changed(budgets, event.character, tried=tuple(tried))


@BUDGETS.on(e.Finished)
def _finished(budgets: Budgets, event: e.Finished) -> Budgets:
    return _changed(budgets, event.character, finished=True)


@BUDGETS.on(e.BudgetSet)
def _set(budgets: Budgets, event: e.BudgetSet) -> Budgets:
    used = REACTIONS - event.reactions
    return _changed(budgets, event.character, reactions=used, adjustment=event.adjustment)
