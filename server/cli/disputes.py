"""`tablee audit` and `luck`, which read an archive."""

from array import array
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, BinaryIO

import click

from tablee.events.audit.archive import ArchiveReader, BadArchive
from tablee.events.record import Record
from tablee.events.serialize import pack, unpack
from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.contract.read_model import LogEntry
from tablee.games.engine.rulebook import explain
from tablee.games.library import Position
from tablee.games.reports.disputes.as_text import file_as_text, report_as_text
from tablee.games.reports.disputes.dice_counts import DiceCounts
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.games.reports.disputes.roll_file import Source, collect_at_once, write
from tablee.games.reports.disputes.roll_index import Index
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat

from .archive_source import folded
from .base import ARCHIVE, JSON, in_utc, main, naming, reading, to_json

_LANGUAGE = click.option(
    "--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True
)


@main.command()
@ARCHIVE
@click.argument("seq", type=click.IntRange(min=1))
@_LANGUAGE
@JSON
def audit(file: BinaryIO, seq: int, language: str, as_json: bool) -> None:
    """Print the file of the roll at event SEQ, once the whole archive has been checked."""
    index = Index()
    with reading(file) as archive, TemporaryFile() as scratch:
        spool = _Spool(scratch)
        _, now = folded(archive.records(), spool.add, index.add)

        async def read(after: int, limit: int) -> list[Record]:
            return list(spool.records(after, after + limit))

        async def position_at(seq: int) -> Position:
            return folded(spool.records(0, seq))[1]

        viewer = _viewer(archive, now.state)
        source = Source(now, viewer, index, read, position_at, is_local=True)
        try:
            with naming(next(spool.records(min(seq, now.state.seq) - 1, seq))):
                written = write(collect_at_once(source, seq), language)
                text = to_json(written) if as_json else file_as_text(written, language, in_utc)
        except Refusal as refusal:
            raise click.ClickException(explain(refusal, language, now.rulebook.texts)) from None
    click.echo(text)


@main.command()
@ARCHIVE
@_LANGUAGE
@JSON
def luck(file: BinaryIO, language: str, as_json: bool) -> None:
    """Print each seat's dice against what chance leads one to expect."""
    counted = DiceCounts()
    with reading(file) as archive:
        _, now = folded(archive.records(), counted.add)
        report = luck_report(counted, now.state[TABLE], _viewer(archive, now.state), language)
    click.echo(to_json(report) if as_json else report_as_text(report, language))


class _Spool:
    """An archive's records in a temporary file, since it may come down a pipe and be large."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._ends = array("Q", [0])

    def add(self, entry: LogEntry) -> None:
        self._ends.append(self._ends[-1] + self._scratch.write(pack(entry.record.to_wire())))

    def records(self, after: int, until: int) -> Iterator[Record]:
        for at in range(after, min(until, len(self._ends) - 1)):
            self._scratch.seek(self._ends[at])
            yield Record.from_wire(unpack(self._scratch.read(self._ends[at + 1] - self._ends[at])))


def _viewer(archive: ArchiveReader, state: State) -> Seat | None:
    seat = archive.header.seat
    if seat is not None and seat not in state[TABLE].seats:
        raise BadArchive("the archive's header names a seat that its log does not have")
    return None if seat is None else state[TABLE].seats[seat]
