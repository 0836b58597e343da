"""Frames from a store, a few records at a time, so that live tables never wait for a replay."""

from collections.abc import AsyncIterator

from attrs import frozen

from tablee.events.record import Record
from tablee.games.library import Position
from tablee.games.reports.replay.frames import Frame, FrameBuilder, continues
from tablee.games.reports.replay.outline import OUTLINE, Outline
from tablee.games.views.past import Sections, past_view
from tablee.projections.visibility import Viewer
from tablee.server.store import Store

from .checkpoints import position_at
from .stored import value_of

_AT_A_TIME = 40


@frozen
class Past:
    """A campaign's log up to `end`, as one viewer may replay it."""

    store: Store
    campaign: str
    end: Position
    viewer: Viewer

    @property
    def head(self) -> int:
        return self.end.state.seq

    async def outline(self) -> Outline:
        return await value_of(OUTLINE, self.store, self.end.state)

    async def builder(self, after: int) -> FrameBuilder:
        position = await position_at(self.store, self.end.library, self.campaign, after)
        return FrameBuilder(position, self.viewer)

    async def frames(self, builder: FrameBuilder, until: int) -> AsyncIterator[list[Frame]]:
        """Frames, a few at a time, up to the end of the command that holds event `until`."""
        until = await self.end_of_command(until)
        while (left := until - builder.seq) > 0:
            yield builder.add(await self._read(builder.seq, min(left, _AT_A_TIME)))
        yield builder.flush()

    async def view_at(self, seq: int) -> Sections:
        builder = await self.builder(await self.end_of_command(seq))
        return past_view(builder.position, self.viewer)

    async def end_of_command(self, seq: int) -> int:
        if seq >= self.head:
            return self.head
        (last,) = await self._read(seq - 1, 1)
        while (left := self.head - last.seq) > 0:
            for record in await self._read(last.seq, min(left, _AT_A_TIME)):
                if not continues(last, self.viewer.filter(record)):
                    return last.seq
                last = record
        return last.seq

    async def _read(self, after: int, limit: int) -> list[Record]:
        return await self.store.read(self.campaign, after, limit)
