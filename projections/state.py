"""The state of a campaign, and `evolve`, which is the only way to the next one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeVar

from attrs import evolve

from tablee.events.base import Event
from tablee.events.codec import Codec, FoldBody
from tablee.events.dice import FoldMark, Mark, fold_mark
from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import to_plain
from tablee.events.table import (
    AddonAdded,
    PileOpened,
    PileSealed,
    Restored,
    RoleChanged,
    SeatRemoved,
    Struck,
)
from tablee.events.value import value

from .actions import TURNS
from .characters import CHARACTERS
from .checks import CHECKS
from .evening import COUNTERS, SITTING, VOTE
from .projection import Projection
from .stress import STRESS
from .table import LANES, PILES, ROSTER, TABLE, after_marks

S = TypeVar("S")
Values = dict[str, Any]
Entry = tuple[Record, FoldBody | None, Mark | FoldMark | None]
"""A record with its decoded body, unless that is hidden, and its mark."""
Folded = dict[tuple[int, int], Values]
"""Folds that were already made, by the identities of a play and an event that are still alive."""

UNDO_DEPTH = 100
"""How many commands in a row can be struck. It is what keeps state from growing with the log."""

_ENDING_REDO = (PileOpened, SeatRemoved, RoleChanged, AddonAdded)
"""After these a struck command cannot come back: a hand that it dealt is known to all, or it was
decided for other seats or under other rules."""

_SHARED: tuple[Projection[Any], ...] = (
    *(TABLE, LANES, ROSTER, PILES),
    *(CHARACTERS, STRESS, TURNS, CHECKS, SITTING, VOTE, COUNTERS),
)


@value
class Step:
    """What one command did that undo can strike, and the play that it found."""

    start: int
    seqs: tuple[int, ...]
    events: tuple[Event, ...]
    before: Values

    def extended(self, seq: int, event: Event) -> "Step":
        return Step(self.start, (*self.seqs, seq), (*self.events, event), self.before)


@value
class StruckStep:
    """A step that redo can bring back."""

    start: int
    seqs: tuple[int, ...]
    events: tuple[Event, ...]
    """Empty in the archive of a seat that saw none of them."""
    resealed: tuple[str, ...] = ()
    """The piles that were sealed again while it was next to come back."""


@value
class State:
    seq: int
    head: bytes
    lasting: Values
    play: Values
    steps: tuple[Step, ...]
    struck: tuple[StruckStep, ...] = ()
    """The latest to be struck comes last. Any new play or dice empty it, so that nobody can
    choose between two rolls."""

    def __getitem__(self, projection: Projection[S]) -> S:
        found: S = (self.lasting if projection.lasting else self.play)[projection.name]
        return found

    def describe(self) -> dict[str, Any]:
        """Every projection, as plain data."""
        values = {name: to_plain(value) for name, value in (self.lasting | self.play).items()}
        return {"seq": self.seq, "head": self.head, **values}


class Projector:
    """The shared projections and those of one set of rules, folded together."""

    def __init__(self, projections: Iterable[Projection[Any]], codec: Codec) -> None:
        self.codec = codec
        self.projections = (*_SHARED, *projections)
        if len({each.name for each in self.projections}) < len(self.projections):
            raise ValueError("two projections share a name")
        self._folds: dict[type[Event], list[tuple[str, Callable[..., Any]]]] = defaultdict(list)
        for projection in self.projections:
            for event, fold in projection.folds.items():
                self._folds[event].append((projection.name, fold))
        lasting = {each.name: each.initial for each in self.projections if each.lasting}
        play = {each.name: each.initial for each in self.projections if not each.lasting}
        self.initial = State(0, NO_HEAD, lasting, play, ())

    def take_over(self, state: State) -> State:
        """Extend a state from a projector that had fewer projections. The new ones start now."""
        lasting, play = self.initial.lasting, self.initial.play
        steps = tuple(evolve(step, before=play | step.before) for step in state.steps)
        return evolve(state, lasting=lasting | state.lasting, play=play | state.play, steps=steps)

    def replay(self, state: State, records: Iterable[Record]) -> State:
        records = list(records)
        bodies = self.codec.fold_bodies([record.body for record in records])
        marks = [fold_mark(record.mark) if record.mark else None for record in records]
        return self.evolve(state, list(zip(records, bodies, marks, strict=True)))

    def evolve(self, state: State, entries: Sequence[Entry], known: Folded | None = None) -> State:
        """The state after these records. No state is built for those in between."""
        if not entries:
            return state
        lasting, play, folds = state.lasting, state.play, self._folds
        steps, struck = list(state.steps), state.struck
        marks: list[Mark | FoldMark] = []
        for record, body, mark in entries:
            if mark is not None:
                marks.append(mark)
                struck = ()
            if body is None:
                continue
            event = body.event
            if not event.LASTING:
                seq, start, struck = record.seq, body.step, ()
                if start and steps and steps[-1].start == start:
                    steps[-1] = steps[-1].extended(seq, event)
                else:
                    steps.append(Step(start or seq, (seq,), (event,), play))
                if type(event) in folds:
                    play = (known and known.get((id(play), id(event)))) or self.fold(play, event)
            elif isinstance(event, Struck):
                del steps[:-UNDO_DEPTH]
                if _names_last(event, steps):
                    step = steps.pop()
                    play = step.before
                    struck += (StruckStep(step.start, step.seqs, step.events),)
                elif event.seqs:
                    struck = (*struck[1 - UNDO_DEPTH :], StruckStep(event.seqs[0], event.seqs, ()))
            elif struck and isinstance(event, Restored):
                if _names_last(event, struck):
                    back, struck = struck[-1], struck[:-1]
                    if back.events:
                        steps.append(Step(back.start, back.seqs, back.events, play))
                    play = reduce(self.fold, back.events, play)
            else:
                if struck:
                    struck = _after_lasting(struck, event)
                if type(event) in folds:
                    lasting, marks = self.fold(_marked(lasting, marks), event), []
        del steps[:-UNDO_DEPTH]
        return State(record.seq, record.head, _marked(lasting, marks), play, tuple(steps), struck)

    def apply(
        self,
        lasting: Values,
        play: Values,
        steps: Sequence[Step],
        struck: Sequence[StruckStep],
        event: Event,
    ) -> tuple[Values, Values]:
        """The projections after one event. A map that it leaves alone is the same object."""
        if not event.LASTING:
            return lasting, self.fold(play, event)
        if isinstance(event, Struck):
            return lasting, steps[-1].before if _names_last(event, steps) else play
        if isinstance(event, Restored) and _names_last(event, struck):
            return lasting, reduce(self.fold, struck[-1].events, play)
        return self.fold(lasting, event), play

    def fold(self, values: Values, event: Event) -> Values:
        for name, fold in self._folds.get(type(event), ()):
            values = values | {name: fold(values[name], event)}
        return values


def _marked(lasting: Values, marks: list[Mark | FoldMark]) -> Values:
    return lasting | {LANES.name: after_marks(lasting[LANES.name], marks)} if marks else lasting


def _names_last(event: Struck | Restored, steps: Sequence[Step | StruckStep]) -> bool:
    # In a seat's archive, the command that it names may be one that the seat never saw.
    return bool(steps) and steps[-1].seqs[0] in event.seqs


def _after_lasting(struck: tuple[StruckStep, ...], event: Event) -> tuple[StruckStep, ...]:
    if isinstance(event, PileSealed) and event.pile not in struck[-1].resealed:
        return (*struck[:-1], evolve(struck[-1], resealed=(*struck[-1].resealed, event.pile)))
    return () if isinstance(event, _ENDING_REDO) else struck
