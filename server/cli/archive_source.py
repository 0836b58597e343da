"""An archive to look back on. It is read once for its outline, and again for its frames."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import click
from attrs import frozen

from tablee.clients.installed import installed_library
from tablee.clients.shared.progress import seekable
from tablee.events.record import Record
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Library
from tablee.games.reports.replay.frames import Reel
from tablee.games.reports.replay.outline import Outline
from tablee.projections.table import TABLE, Seat, Table
from tablee.projections.visibility import ONLOOKER, Viewer

from .base import naming, reading


@frozen
class Archived:
    """`rulebook` and `table` are those at its end."""

    file: BinaryIO
    library: Library
    first: Record
    outline: Outline
    rulebook: Rulebook
    table: Table
    owner: Seat | None
    """None for a full archive."""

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

    def reel(self, viewer: Viewer) -> Reel:
        return _reel(self.library, self.first, viewer)


@contextmanager
def opened(file: BinaryIO) -> Iterator[Archived]:
    """The whole archive is checked first, so nothing is made of one that is cut or altered."""
    library, outline = installed_library(), Outline()
    with seekable(file) as kept, reading(kept) as archive:
        for record in archive.records():
            with naming(record):
                if record.seq == 1:
                    first, reel = record, _reel(library, record, Viewer(ONLOOKER))
                reel.skip(record)
                outline.add(record)
        table = reel.state[TABLE]
        owner = None if archive.header.seat is None else table.seats.get(archive.header.seat)
        yield Archived(kept, library, first, outline, reel.rulebook, table, owner)


def _reel(library: Library, first: Record, viewer: Viewer) -> Reel:
    rulebook = library.rulebook_of(first)
    return Reel(library, rulebook, rulebook.projector.initial, viewer)
