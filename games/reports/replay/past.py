"""Replaying a log for one viewer, one frame at a time, since a frame may hold a large section."""

from collections.abc import AsyncIterator

from attrs import evolve, frozen

from tablee.events.table import Said
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.messages import REVISIONS, Revisions
from tablee.games.library import Position
from tablee.games.reports.source import LogSource
from tablee.games.views.past import Sections, past_view
from tablee.projections.visibility import Viewer

from .exports import Export, Writer
from .frames import Frame, FrameBuilder, continues
from .messages import message_at

_AT_A_TIME = 500
_IN_A_COMMAND = 16


@frozen
class Past:
    log: LogSource
    viewer: Viewer

    @property
    def head(self) -> int:
        return self.log.end.state.seq

    async def builder(self, after: int) -> FrameBuilder:
        return FrameBuilder(await self.log.position_at(after), self.viewer)

    async def frames(self, builder: FrameBuilder, until: int) -> AsyncIterator[Frame]:
        """The frames up to the end of the command that holds event `until`."""
        until = await self._end_of_command(until)
        while (left := until - builder.seq) > 0:
            for frame in builder.add(await self.log.read(builder.seq, min(left, _AT_A_TIME))):
                yield frame
        for frame in builder.flush():
            yield frame

    async def with_messages(self, frame: Frame, revisions: Revisions) -> Frame:
        seqs = []
        for entry in map(LogEntry.of, frame.records):
            if entry.type == Said.TYPE:
                seqs += [entry.seq] if entry.seq in revisions.latest else []
                seqs += [entry.data["reply"]] if "reply" in entry.data else []
        found = {seq: await message_at(self.log, self.viewer, revisions, seq) for seq in seqs}
        return evolve(frame, messages={seq: each for seq, each in found.items() if each})

    async def position_at(self, seq: int) -> Position:
        """At the end of the command that holds event `seq`, since rules make no view before it."""
        return await self.log.position_at(await self._end_of_command(seq))

    async def view_at(self, seq: int) -> Sections:
        return past_view(await self.position_at(seq), self.viewer)

    async def exported(self, export: Export, writer: Writer) -> AsyncIterator[bytes]:
        """The chronicle as a file, piece by piece."""
        builder = await self.builder(export.evenings[0].first - 1)
        revisions = await self.log.value_of(REVISIONS)
        yield writer.start()
        for evening in export.evenings:
            builder.restart()
            yield writer.begin(evening)
            async for frame in self.frames(builder, evening.last):
                yield writer.add(await self.with_messages(frame, revisions))
        yield writer.finish()

    async def _end_of_command(self, seq: int) -> int:
        if seq >= self.head:
            return self.head
        (last,) = await self.log.read(seq - 1, 1)
        while (left := self.head - last.seq) > 0:
            for record in await self.log.read(last.seq, min(left, _IN_A_COMMAND)):
                if not continues(last, self.viewer.filter(record)):
                    return last.seq
                last = record
        return last.seq
