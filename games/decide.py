"""`decide`: from a command to its events, or a refusal."""

from collections.abc import Mapping
from typing import Any

from ..events.table import Rolled, SeatRemoved
from .act import Act
from .common.checks import settle_unanswerable
from .common.votes import count_if_complete
from .forms import REASON, choose
from .refusal import Refusal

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


def moves_play(act: Act) -> bool:
    """Whether this is a game command, as opposed to talk, a free roll or a matter of seats."""
    return any(not (each.event.LASTING or isinstance(each.event, Rolled)) for each in act.drafts)


def _may_unblock_play(act: Act) -> bool:
    # A turn, a check or a vote may have been waiting for the seat that is gone.
    return moves_play(act) or any(isinstance(each.event, SeatRemoved) for each in act.drafts)


def _follow_up(act: Act) -> None:
    handled = 0
    while handled < len(act.drafts):
        if handled > _MOST_EVENTS:
            raise RuntimeError("the rules keep reacting to their own events")
        for rules in act.rulebook.rules:
            rules.react(act, act.drafts[handled].event)
        handled += 1
        if handled == len(act.drafts) and _may_unblock_play(act):
            settle_unanswerable(act)
            count_if_complete(act)
            for rules in act.rulebook.rules:
                if handled == len(act.drafts):
                    rules.advance(act)
