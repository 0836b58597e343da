"""Frames: one command's events as a viewer may see them, and the sections that they changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from tablee.events.record import Record
from tablee.events.serialize import unpack
from tablee.games.library import Position
from tablee.games.views.build import shows_the_same
from tablee.games.views.past import PastViews, Sections
from tablee.projections.state import State
from tablee.projections.visibility import Viewer

from .messages import Message


@frozen
class Frame:
    records: Sequence[Record]
    sections: Sections
    """The sections that changed. The first frame has them all."""
    state: State
    """The whole state that it leaves, which is not the viewer's to see."""
    messages: Mapping[int, Message] = Factory(dict)
    """For a story in words: by seq, the messages that it answers or that were later revised."""

    def to_wire(self) -> dict[str, Any]:
        return {"events": [each.to_wire() for each in self.records], "sections": self.sections}


class FrameBuilder:
    """Turns the records that follow a position into frames.

    Rules make no view in the middle of a command, so a frame is given once its command is whole.
    """

    def __init__(self, position: Position, viewer: Viewer) -> None:
        self.position = position
        self.view: Sections = {}
        self._viewer = viewer
        self._views = PastViews(position, viewer)
        self._drawn: State | None = None
        self._pending: list[Record] = []

    @property
    def seq(self) -> int:
        return self.position.state.seq

    def add(self, records: Iterable[Record]) -> Iterator[Frame]:
        for record in records:
            seen = self._viewer.filter(record)
            if self._pending and not continues(self._pending[-1], seen):
                yield from self.flush()
            self.position = self.position.after((record,))
            self._pending.append(seen)

    def flush(self) -> list[Frame]:
        """The last frame, once its command is known to be over."""
        records, self._pending = self._pending, []
        return [Frame(records, self._changes(), self.position.state)] if records else []

    def restart(self) -> None:
        """The next frame will have every section."""
        self.view, self._drawn = {}, None

    def _changes(self) -> Sections:
        state = self.position.state
        if self._drawn and shows_the_same(self._drawn, state):
            return {}
        before, self._drawn = self.view, state
        if self._views.rulebook is not self.position.rulebook:
            self._views = PastViews(self.position, self._viewer)
        self.view = self._views.of(state)
        changed = {n: v for n, v in self.view.items() if n not in before or before[n] != v}
        return changed | dict.fromkeys(before.keys() - self.view.keys())


def continues(previous: Record, record: Record) -> bool:
    """Whether both are of one command, judged on what is seen: a placeholder has only its time."""
    if record.at != previous.at:
        return False
    return record.body is None or "step" in unpack(record.body)
