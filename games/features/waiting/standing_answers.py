"""Answers to open checks that a seat gives once and for all. Any rules can list theirs."""

from collections.abc import Iterator

from attrs import frozen

from tablee.events.base import LastingEvent
from tablee.events.play import CheckPassed
from tablee.games.contract.commands import GM_AND_PLAYERS, Commands
from tablee.games.contract.fields import Flag
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Scene
from tablee.games.features.checks import waiting_for
from tablee.projections.checks import CHECKS
from tablee.projections.projection import Projection, without
from tablee.projections.table import TABLE

PASS = "pass"


@frozen
class StandingSet(LastingEvent):
    TYPE = "standing_set"
    seat: str
    answer: str
    """The command that is given for her."""
    on: bool


Standing = dict[str, tuple[str, ...]]
STANDING = Projection("standing", Standing, lasting=True)

commands = Commands()


@STANDING.on(StandingSet)
def _set(standing: Standing, event: StandingSet) -> Standing:
    others = tuple(each for each in standing.get(event.seat, ()) if each != event.answer)
    answers = (*others, event.answer) if event.on else others
    return standing | {event.seat: answers} if answers else without(standing, event.seat)


def _forms(scene: Scene) -> Iterator[Form]:
    given = scene[STANDING].get(scene.seat.id, ())
    of_the_rules = (name for rules in scene.rulebook.rules for name in rules.standing)
    for name in (PASS,) if scene.is_gm else (*of_the_rules, PASS):
        yield Form([Flag("value", default=name in given)], {"answer": name})


@commands.add("set_standing", GM_AND_PLAYERS, "own", _forms)
def set_standing(act: Act, answer: str, value: bool) -> None:
    act.emit(StandingSet(act.seat.id, answer, value))
    for check in act[CHECKS]:
        _answer_for(act, act.seat.id, check)
    pass_for_the_unawaited(act)


def answer(act: Act, check: str) -> None:
    """Give the standing answers to a check that has just opened, for absent players too."""
    for seat in act[STANDING]:
        _answer_for(act, seat, check)


def _answer_for(act: Act, seat: str, check: str) -> None:
    player = act[TABLE].seats[seat]
    if player.removed or player.role != "player":
        return
    for name in act[STANDING].get(seat, ()):
        command = act.rulebook.commands.get(name)
        if command and name != PASS and check in act[CHECKS] and act[CHECKS][check].open:
            forms = command.forms(act.for_seat(player))
            if form := next((each for each in forms if _needs_no_word(each, check)), None):
                command.run(act, **form.aim)


def _needs_no_word(form: Form, check: str) -> bool:
    is_plain = not (form.blocked or form.inputs()) and form.stakes is None
    return is_plain and form.aim.get("check") == check


def pass_for_the_unawaited(act: Act) -> bool:
    """Pass for each seat whose standing answer is to pass. Returns whether any did."""
    unawaited = [seat for seat, answers in act[STANDING].items() if PASS in answers]
    passes = [
        CheckPassed(check.id, seat)
        for check in (act[CHECKS].values() if unawaited else ())
        for seat in waiting_for(act, check)
        if seat in unawaited
    ]
    for each in passes:
        act.emit(each)
    return bool(passes)
