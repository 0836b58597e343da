"""An archive as the `LogSource` of reports."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, BinaryIO, TypeVar

import click
from attrs import astuple
from msgpack import unpackb

from tablee.clients.installed import installed_library
from tablee.events.audit.archive import FOR_THE_TABLE, ArchiveReader, BadArchive
from tablee.events.record import Record
from tablee.events.serialize import pack
from tablee.games import ReadModel, Refusal
from tablee.games.contract.read_model import add_all
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.region import Region
from tablee.games.library import Library, Position
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import ONLOOKER, Viewer, as_seen_by
from tablee.server.images.pyramid import Pyramid, overview

from .base import naming, reading

T = TypeVar("T")
_PAGE = 200


class ArchivedLog:
    """A checked archive, copied to a scratch file: it may come down a pipe, and be large."""

    def __init__(self, library: Library, archive: ArchiveReader, scratch: IO[bytes]) -> None:
        self._scratch, self._ends = scratch, array("Q", [0])
        self.reached = 0
        """The last event that was read, which an error is most likely about."""
        self._blobs: dict[str, list[tuple[int, int]]] = {}
        """Where each part lies in the scratch file: by its blob, or by its map if it is masked."""
        self.end = folded(library, self._copied(archive))
        seats, seat = self.end.state[TABLE].seats, archive.header.seat
        if seat not in (None, FOR_THE_TABLE) and seat not in seats:
            raise BadArchive("the archive's header names a seat that its log does not have")
        self.owner = seats.get(seat or "")
        """The seat whose archive it is. None for a full one, or the table's."""

    async def read(self, after: int, limit: int) -> list[Record]:
        """One record at a time, so that `reached` names the one that a report fails on."""
        return list(self._records(after, after + min(limit, 1)))

    async def position_at(self, seq: int, seat: Seat | None = None) -> Position:
        if not seq:
            return self.end.library.start(next(self._records(0, 1)))
        seen = (as_seen_by(seat, each) if seat else each for each in self._records(0, seq))
        return folded(self.end.library, seen)

    async def value_of(self, model: ReadModel[T]) -> T:
        return add_all(model, model.kind(), self._records(0, self.end.state.seq))

    def viewer(self, named: str | None) -> Viewer:
        """A seat by its id or name. Unless one is named, the archive's own, or the whole table."""
        if named is None:
            return Viewer(self.owner or ONLOOKER)
        seats = self.end.state[TABLE].seats
        by_name = {seat.name.casefold(): seat for seat in seats.values()}
        seat = {"table": ONLOOKER, **seats}.get(named) or by_name.get(named.casefold())
        if seat is None:
            known = ", ".join(f"{each.id} ({each.name})" for each in seats.values())
            raise click.ClickException(f"there is no seat {named!r}: choose from table, {known}")
        return Viewer(self.owner or seat, seat)

    async def overview(self, map_: Map, lifted: Region | None) -> bytes:
        """A seat's archive has a map as she last saw it, and a full one has the original."""
        if map_.id in self._blobs:
            return b"".join(self._parts(map_.id))
        if map_.picture not in self._blobs:
            raise Refusal("map_picture_lost")
        with TemporaryFile() as file:
            file.writelines(self._parts(map_.picture))
            pyramid = Pyramid(file)
        if pyramid.size != (map_.width, map_.height):
            raise Refusal("map_picture_lost")
        return overview(pyramid, pyramid.size, lifted)

    def _copied(self, archive: ArchiveReader) -> Iterator[Record]:
        for each in archive.contents():
            if isinstance(each, Record):
                size = self._scratch.write(pack(astuple(each, recurse=False)))
                self._ends.append(self._ends[-1] + size)
                yield each
            else:
                place = self._scratch.tell(), self._scratch.write(each.data)
                self._blobs.setdefault(each.map or each.blob, []).append(place)

    def _parts(self, name: str) -> Iterator[bytes]:
        for start, size in self._blobs[name]:
            self._scratch.seek(start)
            yield self._scratch.read(size)

    def _records(self, after: int, until: int) -> Iterator[Record]:
        for at in range(after, min(until, len(self._ends) - 1)):
            self._scratch.seek(self._ends[at])
            self.reached, size = at + 1, self._ends[at + 1] - self._ends[at]
            yield Record(*unpackb(self._scratch.read(size), use_list=False))


@contextmanager
def opened(file: BinaryIO) -> Iterator[ArchivedLog]:
    """Check and fold a whole archive first, so that nothing is made of one that is altered."""
    library = installed_library()
    with reading(file, library) as archive, TemporaryFile() as scratch:
        log = ArchivedLog(library, archive, scratch)
        with naming(lambda: log.reached):
            yield log


def folded(library: Library, records: Iterable[Record]) -> Position:
    """The position after these records, which start at event 1."""
    left = iter(records)
    page = list(islice(left, _PAGE))
    position = library.start(page[0])
    while page:
        position, page = position.after(page), list(islice(left, _PAGE))
    return position
