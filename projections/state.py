"""The state of a campaign, and `evolve`, which is the only way to the next one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from tablee.events.base import Event
from tablee.events.codec import Codec, FoldBody
from tablee.events.dice import FoldMark, Mark, fold_mark
from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import to_plain
from tablee.events.table import Struck
from tablee.events.value import value

from .actions import TURNS
from .characters import CHARACTERS
from .checks import CHECKS
from .evening import COUNTERS, SITTING, VOTE
from .projection import Projection
from .stress import STRESS
from .table import LANES, PILES, TABLE, after_marks

S = TypeVar("S")
Values = dict[str, Any]
Entry = tuple[Record, FoldBody | None, Mark | FoldMark | None]
"""A record with its decoded body, unless that is hidden, and its mark."""

UNDO_DEPTH = 100
"""How many commands in a row can be struck. It is what keeps state from growing with the log."""

_SHARED: tuple[Projection[Any], ...] = (
    *(TABLE, LANES, PILES),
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
class State:
    seq: int
    head: bytes
    lasting: Values
    play: Values
    steps: tuple[Step, ...]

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
        return State(state.seq, state.head, lasting | state.lasting, play | state.play, steps)

    def replay(self, state: State, records: Iterable[Record]) -> State:
        records = list(records)
        bodies = self.codec.fold_bodies([record.body for record in records])
        marks = [fold_mark(record.mark) if record.mark else None for record in records]
        return self.evolve(state, list(zip(records, bodies, marks, strict=True)))

    def evolve(self, state: State, entries: Sequence[Entry]) -> State:
        """The state after these records. No state is built for those in between."""
        if not entries:
            return state
        lasting, play, folds = state.lasting, state.play, self._folds
        steps = list(state.steps)
        marks: list[Mark | FoldMark] = []
        for record, body, mark in entries:
            if mark is not None:
                marks.append(mark)
            if body is None:
                continue
            event = body.event
            if not event.LASTING:
                seq, start = record.seq, body.step
                if start and steps and steps[-1].start == start:
                    steps[-1] = steps[-1].extended(seq, event)
                else:
                    steps.append(Step(start or seq, (seq,), (event,), play))
                if type(event) in folds:
                    play = self.fold(play, event)
            elif isinstance(event, Struck):
                del steps[:-UNDO_DEPTH]
                if _strikes_last(event, steps):
                    play = steps.pop().before
            elif type(event) in folds:
                lasting, marks = self.fold(_marked(lasting, marks), event), []
        del steps[:-UNDO_DEPTH]
        return State(record.seq, record.head, _marked(lasting, marks), play, tuple(steps))

    def apply(
        self, lasting: Values, play: Values, steps: tuple[Step, ...], event: Event
    ) -> tuple[Values, Values]:
        """The projections after one event. A map that it leaves alone is the same object."""
        if isinstance(event, Struck):
            return lasting, steps[-1].before if _strikes_last(event, steps) else play
        if event.LASTING:
            return self.fold(lasting, event), play
        return lasting, self.fold(play, event)

    def fold(self, values: Values, event: Event) -> Values:
        for name, fold in self._folds.get(type(event), ()):
            values = values | {name: fold(values[name], event)}
        return values


def _marked(lasting: Values, marks: list[Mark | FoldMark]) -> Values:
    return lasting | {LANES.name: after_marks(lasting[LANES.name], marks)} if marks else lasting


def _strikes_last(event: Struck, steps: Sequence[Step]) -> bool:
    # In a seat's archive, the struck command may be one that the seat never saw.
    return bool(steps) and steps[-1].seqs[0] in event.seqs
