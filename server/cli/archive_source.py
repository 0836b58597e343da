"""An archive to replay. It is read once for its outline, and again for its frames."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

import click
from attrs import frozen

from tablee.clients.installed import installed_library
from tablee.clients.shared.progress import seekable
from tablee.events.record import Record
from tablee.games.contract.read_model import LogEntry
from tablee.games.library import Position
from tablee.games.reports.replay.frames import FrameBuilder
from tablee.games.reports.replay.outline import Outline
from tablee.projections.table import TABLE, Seat, Table
from tablee.projections.visibility import ONLOOKER, Viewer

from .base import naming, reading

_PAGE = 200


@frozen
class Archived:
    file: BinaryIO
    start: Position
    end: Position
    outline: Outline
    owner: Seat | None
    """The seat whose archive it is. None for a full one."""

    @property
    def table(self) -> Table:
        return self.end.state[TABLE]

    def viewer(self, named: str | None) -> Viewer:
        """A seat by its id or name. Unless one is named, the archive's own, or the whole table."""
        if named is None:
            return Viewer(self.owner or ONLOOKER)
        seats = list(self.table.seats.values())
        by_name = {seat.name.casefold(): seat for seat in seats}
        by_id = {"table": ONLOOKER, **self.table.seats}
        seat = by_id.get(named) or by_name.get(named.casefold())
        if seat is None:
            known = ", ".join(f"{each.id} ({each.name})" for each in seats)
            raise click.ClickException(f"there is no seat {named!r}: choose from table, {known}")
        return Viewer(self.owner or seat, seat)

    def records(self) -> Iterator[Record]:
        self.file.seek(0)
        with reading(self.file) as archive:
            yield from archive.records()

    def builder(self, viewer: Viewer) -> FrameBuilder:
        return FrameBuilder(self.start, viewer)


@contextmanager
def opened(file: BinaryIO) -> Iterator[Archived]:
    """Check and fold a whole archive first, so that nothing is made of one that is altered."""
    outline = Outline()
    with seekable(file) as kept, reading(kept) as archive:
        start, end = folded(archive.records(), outline.add)
        owner = end.state[TABLE].seats.get(archive.header.seat or "")
        yield Archived(kept, start, end, outline, owner)


def folded(
    records: Iterable[Record], *takers: Callable[[LogEntry], None]
) -> tuple[Position, Position]:
    """The positions before and after these records, from event 1. Each taker is given them all."""
    left = iter(records)
    page = list(islice(left, _PAGE))
    start = end = installed_library().start(page[0])
    while page:
        end = end.after(page)
        for record in page:
            with naming(record):
                for take in takers:
                    take(LogEntry.of(record))
        page = list(islice(left, _PAGE))
    return start, end
