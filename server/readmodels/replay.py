"""Frames from a store, a few records at a time, so that live tables never wait for a replay."""

from collections.abc import AsyncIterator

from attrs import frozen

from tablee.events.record import Record
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Library
from tablee.games.reports.replay.drawing import Sections
from tablee.games.reports.replay.frames import Frame, Reel, continues
from tablee.games.reports.replay.outline import Outline
from tablee.games.views.build import past_view
from tablee.projections.state import State
from tablee.projections.visibility import Viewer
from tablee.server.store import Store

from .checkpoints import state_at
from .stored import Tally

OUTLINE = Tally("outline", Outline, Outline.add)

_AT_A_TIME = 40


@frozen
class Past:
    """One viewer's way into a campaign's log, up to `state`."""

    store: Store
    library: Library
    campaign: str
    rulebook: Rulebook
    state: State
    viewer: Viewer

    async def outline(self) -> Outline:
        return await OUTLINE.of(self.store, self.state)

    async def reel(self, after: int) -> Reel:
        rulebook, state = await state_at(self.store, self.library, self.campaign, after)
        return Reel(self.library, rulebook, state, self.viewer)

    async def frames(self, reel: Reel, until: int) -> AsyncIterator[list[Frame]]:
        """Up to the end of the command that holds event `until`."""
        until = await self.end_of_command(until)
        while (left := until - reel.state.seq) > 0:
            yield reel.add(await self._read(reel.state.seq, min(left, _AT_A_TIME)))
        yield reel.flush()

    async def view_at(self, seq: int) -> Sections:
        reel = await self.reel(await self.end_of_command(seq))
        return past_view(reel.rulebook, reel.state, self.viewer)

    async def end_of_command(self, seq: int) -> int:
        if seq >= self.state.seq:
            return self.state.seq
        (last,) = await self._read(seq - 1, 1)
        while (left := self.state.seq - last.seq) > 0:
            for record in await self._read(last.seq, min(left, _AT_A_TIME)):
                if not continues(last, self.viewer.filter(record)):
                    return last.seq
                last = record
        return last.seq

    async def _read(self, after: int, limit: int) -> list[Record]:
        return await self.store.read(self.campaign, after, limit)
