"""The checks that are not settled yet: asked for, or rolled and open to answers."""

from attrs import evolve, frozen

from tablee.events.play import CheckAsked, CheckOpened, CheckPassed, CheckSettled, CheckWithdrawn

from .projection import Projection, without


@frozen
class Check:
    id: str
    characters: tuple[str, ...]
    open: bool = False
    passed: tuple[str, ...] = ()


Checks = dict[str, Check]
CHECKS = Projection("checks", Checks)


@CHECKS.on(CheckAsked)
def _asked(checks: Checks, event: CheckAsked) -> Checks:
    return checks | {event.check: Check(event.check, event.characters)}


@CHECKS.on(CheckOpened)
def _opened(checks: Checks, event: CheckOpened) -> Checks:
    # Reopening means a new result, so earlier passes no longer count.
    return checks | {event.check: evolve(checks[event.check], open=True, passed=())}


@CHECKS.on(CheckPassed)
def _passed(checks: Checks, event: CheckPassed) -> Checks:
    check = checks[event.check]
    return checks | {check.id: evolve(check, passed=(*check.passed, event.seat))}


@CHECKS.on(CheckSettled, CheckWithdrawn)
def _closed(checks: Checks, event: CheckSettled | CheckWithdrawn) -> Checks:
    return without(checks, event.check)
