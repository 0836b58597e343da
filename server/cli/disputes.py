"""`tablee audit` and `luck` read an archive; `contest` and `rule` speak to a live table."""

from array import array
from collections.abc import Iterator
from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO
from urllib.parse import parse_qs, urlsplit

import click
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError
from twisted.internet.task import react
from twisted.python.failure import Failure
from twisted.web.client import ResponseFailed

from ... import clients
from ...events.archive import ArchiveReader, BadArchive
from ...events.plain import pack, unpack
from ...events.record import Record
from ...games import Refusal
from ...games.disputes.counting import Luck
from ...games.disputes.excerpt import Index
from ...games.disputes.luck_report import luck_report
from ...games.disputes.prose import file_as_text, report_as_text
from ...games.disputes.roll_file import Source, collect_at_once, write
from ...games.furniture.contests import VERDICTS
from ...games.rulebook import LANGUAGES, Rulebook, explain
from ...projections.state import State
from ...projections.table import TABLE, Seat
from ..library import Library
from .base import ARCHIVE, JSON, main, naming, reading, setting, to_json

_LANGUAGE = click.option(
    "--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True
)
_LINK = setting("link", required=True, help="Your seat's link, from the Table panel.")
_PATIENCE = 120


@main.command()
@ARCHIVE
@click.argument("seq", type=click.IntRange(min=1))
@_LANGUAGE
@JSON
def audit(file: BinaryIO, seq: int, language: str, as_json: bool) -> None:
    """Print the file of the roll at event SEQ, once the whole archive has been checked."""
    library, index = Library.installed(), Index()
    with reading(file) as archive, TemporaryFile() as scratch:
        spool, fold = _Spool(scratch), _Fold(library)
        for record in archive.records():
            spool.add(record)
            with naming(record):
                fold.add(record)
                index.add(record)

        async def read(after: int, limit: int) -> list[Record]:
            return list(spool.records(after, after + limit))

        async def state_at(seq: int) -> tuple[Rulebook, State]:
            earlier = _Fold(library)
            for record in spool.records(0, seq):
                earlier.add(record)
            return earlier.rulebook, earlier.state

        viewer = _viewer(archive, fold.state)
        source = Source(fold.rulebook, fold.state, viewer, index, read, state_at, at_hand=True)
        try:
            with naming(next(spool.records(min(seq, fold.state.seq) - 1, seq))):
                written = write(collect_at_once(source, seq), language)
                text = to_json(written) if as_json else file_as_text(written, language, _clock)
        except Refusal as refusal:
            raise click.ClickException(explain(refusal, language, fold.rulebook.texts)) from None
    click.echo(text)


@main.command()
@ARCHIVE
@_LANGUAGE
@JSON
def luck(file: BinaryIO, language: str, as_json: bool) -> None:
    """Print each seat's dice against what chance leads one to expect."""
    fold, counted = _Fold(Library.installed()), Luck()
    with reading(file) as archive:
        for record in archive.records():
            with naming(record):
                fold.add(record)
                counted.add(record)
        report = luck_report(counted, fold.state[TABLE], _viewer(archive, fold.state), language)
    click.echo(to_json(report) if as_json else report_as_text(report, language))


@main.command()
@_LINK
@click.argument("seq", type=click.IntRange(min=1))
@click.argument("reason")
def contest(link: str, seq: int, reason: str) -> None:
    """Contest the roll at event SEQ, as a player. The whole table reads the REASON."""
    _give(link, "contest", seq, reason=reason)


@main.command()
@_LINK
@click.argument("seq", type=click.IntRange(min=1))
@click.argument("verdict", type=click.Choice(VERDICTS))
@click.argument("ruling")
def rule(link: str, seq: int, verdict: str, ruling: str) -> None:
    """Close the contests of the roll at event SEQ, as the GM."""
    _give(link, "rule_on_contest", seq, verdict=verdict, ruling=ruling)


def _give(link: str, command: str, seq: int, **args: Any) -> None:
    parts = urlsplit(link.strip())
    tokens = parse_qs(parts.fragment).get("token")
    if not tokens or parts.scheme not in ("http", "https"):
        raise click.UsageError("a seat's link ends in #token=…; in a shell, put it in quotes")
    seat = clients.Seat(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", tokens[0])

    async def give() -> None:
        file = await clients.roll_file(seat, seq)
        async with clients.Client(seat, device="command-line") as table:
            logged = await table.do(command, seq=file["seq"], **args)
        click.echo(f"On record as event {logged}, in the file of roll {file['seq']}")

    def failed(failure: Failure) -> None:
        failure.trap(clients.Refused, ConnectError, OSError, ResponseFailed, TimeoutError)
        cause = failure.value if failure.check(clients.Refused) else f"no answer from {seat.server}"
        click.ClickException(str(cause)).show()
        raise SystemExit(1)

    react(
        lambda clock: Deferred.fromCoroutine(give()).addTimeout(_PATIENCE, clock).addErrback(failed)
    )


class _Fold:
    rulebook: Rulebook
    state: State

    def __init__(self, library: Library) -> None:
        self._library = library

    def add(self, record: Record) -> None:
        if record.seq == 1:
            self.rulebook = self._library.rulebook_of(record)
            self.state = self.rulebook.projector.initial
        state = self.rulebook.projector.replay(self.state, (record,))
        self.rulebook, self.state = self._library.follow(self.rulebook, state)


class _Spool:
    """An archive may come down a pipe, and be larger than memory."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._ends = array("Q", [0])

    def add(self, record: Record) -> None:
        self._ends.append(self._ends[-1] + self._scratch.write(pack(record.to_wire())))

    def records(self, after: int, until: int) -> Iterator[Record]:
        for at in range(after, min(until, len(self._ends) - 1)):
            self._scratch.seek(self._ends[at])
            yield Record.from_wire(unpack(self._scratch.read(self._ends[at + 1] - self._ends[at])))


def _viewer(archive: ArchiveReader, state: State) -> Seat | None:
    seat = archive.header.seat
    if seat is not None and seat not in state[TABLE].seats:
        raise BadArchive("the archive's header names a seat that its log does not have")
    return None if seat is None else state[TABLE].seats[seat]


def _clock(at: int) -> str:
    return datetime.fromtimestamp(at / 1000, UTC).strftime("%Y-%m-%d %H:%M:%SZ")
