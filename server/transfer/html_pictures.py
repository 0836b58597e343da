"""What an HTML chronicle needs beside its frames, to show its pictures and its maps."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec

from tablee.games import LogEntry, Refusal
from tablee.games.features.maps import heading
from tablee.games.features.maps.events import MapShown
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.projections import OPEN_MAPS, TABLETOP
from tablee.games.features.maps.region import Region
from tablee.games.features.pictures import image_in
from tablee.games.reports.replay.frames import Frame
from tablee.games.reports.replay.past import Past
from tablee.server.images.pyramid import TILE, levels_of

Overview = Callable[[Map, Region | None], Awaitable[bytes]]
"""Gives a map's picture as WebP, with only that region lifted, or refuses."""


class Pictures:
    def __init__(self, past: Past, overview: Overview) -> None:
        self._past, self._overview = past, overview
        self._is_gm = past.viewer.seat.role == "gm"
        self._first = 0
        """The first event of the evening under way, or 0 before its first frame."""
        self._earlier: set[int] = set()
        """The pictures that an evening shows and does not hold."""
        self._maps: dict[str, Map] = {}
        self._lifted: dict[str, Region] = {}
        """By map, all that the players have been shown of it."""
        self._known: Map | None = None

    def begin_evening(self) -> None:
        self._first = 0

    def take(self, frame: Frame) -> dict[str, Any] | None:
        """Note what a frame shows. Returns the map on the table if this frame is the first to have
        it: the page follows it from there by its events."""
        is_first, self._first = not self._first, self._first or frame.records[0].seq
        entries = list(map(LogEntry.of, frame.records))
        gallery = frame.sections.get("pictures") or {}
        named = [gallery.get("emblem"), *gallery.get("portraits", {}).values()]
        for entry in entries:
            if entry.type in ("said", "handout_shown", "entry_shown"):
                named += [entry.data.get("picture"), *entry.data.get("pictures", {}).values()]
        self._earlier.update(seq for seq in named if seq and seq < self._first)
        if not (known := frame.state[TABLETOP].map):
            return None
        whole = self._maps[known.id] = frame.state[OPEN_MAPS].get(known.id, known)
        if known is not self._known and not known.blank:
            self._lifted[known.id] = self._lifted.get(known.id, Region()) | known.lifted
        self._known = known
        if not (is_first or any(each.type == MapShown.TYPE for each in entries)):
            return None
        map_ = whole if self._is_gm else known
        parts = {"lifted": map_.lifted, "walls": map_.walls.lines, "marks": map_.marks}
        tiles = {"tile": TILE, "levels": levels_of((map_.width, map_.height))}
        plan: dict[str, Any] = msgspec.to_builtins(heading(map_) | parts | tiles)
        return plan

    async def files(self) -> AsyncIterator[tuple[int | str, bytes]]:
        """Each picture as WebP, under its event's seq or its map's id."""
        for seq in sorted(self._earlier):
            (record,) = await self._past.log.read(seq - 1, 1)
            if image := image_in(self._past.viewer.filter(record)):
                yield seq, image.webp
        for id_, lifted in self._lifted.items():
            # A map whose picture is lost is shown as a blank sheet.
            with suppress(Refusal):
                yield id_, await self._overview(self._maps[id_], None if self._is_gm else lifted)
