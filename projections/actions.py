"""Action state: the order of play, who acts now, and who has acted this round."""

from attrs import evolve, frozen

from tablee.events.play import OrderSet, TurnEnded, TurnsStopped, TurnStarted

from .projection import Projection


@frozen
class Turns:
    order: tuple[str, ...] = ()
    turn: int = 0
    """The turn's number in the whole campaign, so that a command can name the turn it means."""
    round: int = 0
    active: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    previous: tuple[str, ...] = ()
    """Who played the last turn that ended, unless it was skipped."""


TURNS = Projection("turns", Turns)


@TURNS.on(OrderSet)
def _ordered(turns: Turns, event: OrderSet) -> Turns:
    return evolve(turns, order=event.order)


@TURNS.on(TurnStarted)
def _started(turns: Turns, event: TurnStarted) -> Turns:
    played = (turns.played if event.round == turns.round else ()) + event.passed_over
    return evolve(turns, turn=event.turn, round=event.round, active=event.characters, played=played)


@TURNS.on(TurnEnded)
def _ended(turns: Turns, event: TurnEnded) -> Turns:
    previous = () if event.skipped else event.characters
    return evolve(turns, active=(), played=turns.played + event.characters, previous=previous)


@TURNS.on(TurnsStopped)
def _stopped(turns: Turns, _: TurnsStopped) -> Turns:
    return Turns(turn=turns.turn)
