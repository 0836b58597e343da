"""Deciding a command: check its arguments, run it, then let all the rules follow it up."""

from collections.abc import Mapping, Sequence
from itertools import islice
from types import GeneratorType
from typing import Any

from tablee.events.base import Event
from tablee.events.play import EveningStarted
from tablee.events.record import Record
from tablee.events.table import (
    EpochStarted,
    PileOpened,
    PileSealed,
    Restored,
    RoleChanged,
    Rolled,
    SeatRemoved,
    Struck,
)
from tablee.games.contract.forms import REASON, choose
from tablee.games.contract.physical_dice import OPTION as PHYSICAL_DICE
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Command, Recall, RecallToRoll, Scene
from tablee.projections.evening import SITTING
from tablee.projections.projection import without
from tablee.projections.state import State
from tablee.projections.table import PILES, Seat

from .rulebook import Rulebook
from .texts_given import checked_texts

MOST_RECALLED = 1000
_MOST_EVENTS = 2000


def decide(
    rulebook: Rulebook, act: Act, name: str, given: Mapping[str, Any], stakes: bytes | None = None
) -> dict[str, Any]:
    """Run the command in the act, with all that follows from it. Returns its checked arguments."""
    try:
        args = _give(rulebook, act, name, given, stakes)
    except Refusal as refusal:
        if act.rolled:
            # A refusal leaves the sender's nonce unspent, so this one would leak her next dice.
            raise RuntimeError(f"{name} was refused after its dice were rolled") from refusal
        raise
    act.finish()
    return args


def _give(
    rulebook: Rulebook, act: Act, name: str, given: Mapping[str, Any], stakes: bytes | None
) -> dict[str, Any]:
    command = _command(rulebook, act.seat, name)
    if act.entered and not act.option(PHYSICAL_DICE):
        raise Refusal("physical_dice_off")
    form = choose(command.forms(act), given, rulebook.stale_aims)
    args = form.read(given)
    # Talk is never a key, and a table may well talk about anything.
    if name not in ("say", "roll") and act.version("tablee.core") >= 2:
        args = checked_texts(form.inputs(), args)
    if stakes is not None and stakes != form.stakes_hash():
        raise Refusal("stakes_changed")
    handled = len(act.drafts) + _reopen_evening(rulebook, act, name)
    act.override = args[REASON.name] if form.override else None
    parts = command.run(act, **(without(args, REASON.name) if form.override else args))
    if isinstance(parts, GeneratorType):
        for part, its_args in parts:
            _follow_up(rulebook, act, handled)
            _give(rulebook, act, part, its_args, None)
            handled = len(act.drafts)
            if act.rolled:
                raise RuntimeError(f"{part} rolls, so it cannot be given as part of {name}")
    act.override = None
    if name in rulebook.recalling and any(needs_cause(each.event) for each in act.drafts):
        # `verify` reads a log once, so it could not hand this command its past again.
        raise RuntimeError(f"{name} recalls events, so its own must be lasting, with no dice")
    _follow_up(rulebook, act, handled)
    return args


def seqs_recalled(
    rulebook: Rulebook, state: State, seat: Seat, name: str, given: Mapping[str, Any], model: Any
) -> list[int]:
    """The past events to read for a command, given the value of the read model that it asks for."""
    scene = Scene(rulebook, state, seat)
    try:
        command = _command(rulebook, seat, name)
        args = choose(command.forms(scene), given).read(given)
    except Refusal:
        # `decide` will refuse it in the same way.
        return []
    seqs = command.recalls.pick(scene, args, model) if command.recalls else ()
    return [seq for seq in islice(seqs, MOST_RECALLED) if 1 <= seq <= state.seq]


def as_recalled(recall: Recall, past: Sequence[Record], model: Any) -> dict[str, Any]:
    """The `past` and the `model` of a request, from what was read for it."""
    if isinstance(recall, RecallToRoll):
        return {"past": (), "model": recall.gather(model, past)}
    return {"past": tuple(past), "model": model}


def needs_cause(event: Event) -> bool:
    """Whether a command that emits this is logged with its arguments, to be run again."""
    if isinstance(event, Rolled):
        return False
    moves_piles = isinstance(event, (Struck, Restored, PileSealed, PileOpened))
    if getattr(event, "IS_RERUN", False):
        return True
    return not event.LASTING or moves_piles or bool(getattr(event, "dice", None))


def begin_epoch(rulebook: Rulebook, act: Act, epoch: EpochStarted) -> None:
    """Emit the start of an epoch. It voids every sealing, so the rules seal their piles again."""
    act.emit(epoch)
    for rules in rulebook.advancing if act[PILES] else ():
        rules.advance(act)


def _command(rulebook: Rulebook, seat: Seat, name: str) -> Command:
    command = rulebook.commands.get(name)
    if command is None:
        raise Refusal("unknown_command", command=name[:40])
    if seat.role not in command.roles:
        raise Refusal("forbidden")
    return command


def _unblocks(event: Event) -> bool:
    """Whether play may be able to move on after this event."""
    # A turn, a check or a vote may have been waiting for the seat that is gone.
    if isinstance(event, (SeatRemoved, RoleChanged)):
        return True
    return not (event.LASTING or isinstance(event, Rolled))


def _reopen_evening(rulebook: Rulebook, act: Act, command: str) -> int:
    """Open the next evening if play resumes. Returns how many events have been reacted to."""
    resumes = act[SITTING].closed and command in rulebook.game.evening_openers
    if not resumes or act.version("tablee.evenings") < 2:
        return 0
    started = EveningStarted(act[SITTING].evening + 1)
    act.emit(started)
    # React before the command runs, or what a new evening resets would undo that command.
    for rules in rulebook.reacting:
        rules.react(act, started)
    return 1


def _follow_up(rulebook: Rulebook, act: Act, handled: int) -> None:
    may_unblock, most = False, len(act.drafts) + _MOST_EVENTS
    while handled < len(act.drafts):
        if handled > most:
            raise RuntimeError("the rules keep reacting to their own events")
        event = act.drafts[handled].event
        for rules in rulebook.reacting:
            rules.react(act, event)
        handled += 1
        may_unblock = may_unblock or _unblocks(event)
        if may_unblock and handled == len(act.drafts):
            for feature in rulebook.concluding:
                feature.conclude(act)
            for rules in rulebook.advancing:
                if handled == len(act.drafts):
                    rules.advance(act)
