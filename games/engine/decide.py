"""`decide`: from a command to its events, or a refusal."""

from collections.abc import Mapping
from typing import Any

from tablee.events.base import Event
from tablee.events.table import (
    EpochStarted,
    PileOpened,
    PileSealed,
    RoleChanged,
    Rolled,
    SeatRemoved,
    Struck,
)
from tablee.games.contract.act import Act
from tablee.games.contract.forms import REASON, choose
from tablee.games.contract.refusal import Refusal
from tablee.games.features.checks import settle_unanswerable
from tablee.games.features.physical_dice import OPTION as PHYSICAL_DICE
from tablee.games.features.votes import count_if_complete
from tablee.projections.table import PILES

_MOST_EVENTS = 2000


def decide(
    act: Act, name: str, given: Mapping[str, Any], stakes: bytes | None = None
) -> dict[str, Any]:
    """Run the command in the act, with all that follows from it. Returns its checked arguments."""
    command = act.rulebook.commands.get(name)
    if command is None:
        raise Refusal("unknown_command", command=name[:40])
    if act.seat.role not in command.roles:
        raise Refusal("forbidden")
    if act.entered and not act.option(PHYSICAL_DICE):
        raise Refusal("physical_dice_off")
    form = choose(command.forms(act), given)
    args = form.read(given)
    if stakes is not None and stakes != form.stakes_hash():
        raise Refusal("stakes_changed")
    own_args = dict(args)
    try:
        act.override = own_args.pop(REASON.name) if form.override else None
        command.run(act, **own_args)
        act.override = None
        _follow_up(act)
    except Refusal as refusal:
        if act.rolled:
            # The sender keeps her nonce, so such a refusal would tell her about her next dice.
            raise RuntimeError(f"{name} was refused after its dice were rolled") from refusal
        raise
    act.finish()
    return args


def needs_cause(event: Event) -> bool:
    """Whether a command that emits this is logged with its arguments, to be run again."""
    if isinstance(event, Rolled):
        return False
    moves_piles = isinstance(event, (Struck, PileSealed, PileOpened))
    return not event.LASTING or moves_piles or bool(getattr(event, "dice", None))


def begin_epoch(act: Act, epoch: EpochStarted) -> None:
    """The rules find their piles unsealed, and seal what remains."""
    act.emit(epoch)
    for rules in act.rulebook.rules if act[PILES] else ():
        rules.advance(act)


def _unblocks(event: Event) -> bool:
    # A turn, a check or a vote may have been waiting for the seat that is gone.
    if isinstance(event, (SeatRemoved, RoleChanged)):
        return True
    return not (event.LASTING or isinstance(event, Rolled))


def _follow_up(act: Act) -> None:
    handled, may_unblock = 0, False
    while handled < len(act.drafts):
        if handled > _MOST_EVENTS:
            raise RuntimeError("the rules keep reacting to their own events")
        event = act.drafts[handled].event
        for rules in act.rulebook.reacting:
            rules.react(act, event)
        handled += 1
        may_unblock = may_unblock or _unblocks(event)
        if may_unblock and handled == len(act.drafts):
            settle_unanswerable(act)
            count_if_complete(act)
            for rules in act.rulebook.advancing:
                if handled == len(act.drafts):
                    rules.advance(act)
