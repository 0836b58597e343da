"""The `tablee` command. A failure is one line and a non-zero exit."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

import click

from .. import __version__
from ..events.archive import ArchiveReader, BadArchive
from ..events.audit import Proof
from ..events.codec import UnreadableEvent
from ..events.plain import MALFORMED, unpack
from ..events.record import Record
from ..games import Refusal
from ..games.rulebook import explain
from .library import Library

_Command = Callable[..., None]

_ARCHIVE = click.argument("file", type=click.File("rb"))
_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
_PROOFS = {
    Proof.PROVEN: "proven",
    Proof.SEALED: "sealed (hidden from this seat)",
    Proof.NO_NONCE: "unproven (the roller sent no nonce)",
    Proof.UNNAMED: "unproven (the roller named no commitment)",
    Proof.UNWITNESSED: "unproven (the GM's, without all its witnesses)",
    Proof.DROPPED: "announced and dropped",
}


def _setting(name: str, **details: Any) -> Callable[[_Command], _Command]:
    variable = f"TABLEE_{name.upper().replace('-', '_')}"
    return click.option(
        f"--{name}", envvar=variable, show_envvar=True, show_default=True, **details
    )


class _Terse(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # Without its context, Click leaves out the three lines on usage.
            raise click.UsageError(error.format_message()) from error


@click.group(cls=_Terse)
@click.version_option(__version__)
def main() -> None:
    """A server for tabletop role-playing games, with dice that anyone can check."""


@main.command()
@_setting("store", default="tablee.db", help="The SQLite file that holds every campaign.")
@_setting("host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@_setting("port", default=8080, type=click.IntRange(0, 65535), help="0 takes any free port.")
@_setting("public-url", help="The address that players use, if a proxy stands in front.")
@_setting("admin-key", help="The key that may create campaigns; otherwise one is made and kept.")
def serve(store: str, host: str, port: int, public_url: str | None, admin_key: str | None) -> None:
    """Serve the page, the API and the socket on one port."""
    # Imported here, so that the commands on archives start without Twisted's web stack.
    from .serve import serve as run
    from .service import Settings

    if "://" in store:
        raise click.ClickException("--store takes the path of a SQLite file, not an address")
    if public_url and not re.match(r"https?://[^/]", public_url):
        raise click.ClickException("--public-url starts with http:// or https://")
    origin = public_url.rstrip("/") if public_url else None
    run(Settings(Path(store).expanduser(), host, port, admin_key, origin))


@main.command()
@_ARCHIVE
@_JSON
def log(file: BinaryIO, as_json: bool) -> None:
    """Print an archive's events, one a line."""
    with _reading(file) as archive:
        for record in archive.records():
            body = {} if record.body is None else unpack(record.body)
            with _naming(record):
                whole = {"seq": record.seq, "at": record.at, **body}
                line = _to_json(whole) if as_json else _readable(record, body)
            click.echo(line)


@main.command()
@_ARCHIVE
@click.option("--at", type=click.IntRange(min=1), help="Stop after this event.")
@_JSON
def replay(file: BinaryIO, at: int | None, as_json: bool) -> None:
    """Rebuild the state of an archive's campaign, and print it."""
    library = Library.installed()
    with _reading(file) as archive:
        for record in archive.records():
            with _naming(record):
                if record.seq == 1:
                    rulebook = library.rulebook_of(record)
                    state = rulebook.projector.initial
                if at is None or record.seq <= at:
                    state = rulebook.projector.replay(state, (record,))
                    rulebook, state = library.follow(rulebook, state)
    if at is not None and at > state.seq:
        raise click.ClickException(f"the archive ends at event {state.seq}, before {at}")
    click.echo(_to_json(state.describe(), indent=None if as_json else 2))


@main.command()
@_ARCHIVE
def verify(file: BinaryIO) -> None:
    """Check an archive's chain, signatures and dice, offline."""
    with _reading(file) as archive:
        events = sum(1 for _ in archive.records())
    click.echo(f"{events} events verified, signed by the key {archive.header.key.hex()}")
    for proof, words in _PROOFS.items():
        if count := archive.proofs[proof]:
            click.echo(f"  {count} {'roll' if count == 1 else 'rolls'} {words}")


@main.command()
@click.option("--game", required=True, help="guild, gold, sagas, tarot, free or an installed game.")
@click.option("--luck", is_flag=True, help="Play with the bag of luck.")
@click.option("--commands", required=True, type=click.IntRange(min=0), help="How many to play.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same archive.")
@click.option("--out", required=True, type=click.File("wb", atomic=True), help="The archive.")
def simulate(game: str, luck: bool, commands: int, seed: int, out: BinaryIO) -> None:
    """Let bots play through the real rules, and write the full archive."""
    from ..clients.simulation import Simulation

    try:
        rulebook = Library.installed().rulebook(game, ["luck"] if luck else [])
    except Refusal as refusal:
        raise click.ClickException(explain(refusal, "en")) from refusal
    simulation = Simulation(rulebook, seed)
    out.writelines(simulation.archive(commands))
    click.echo(f"{commands} commands gave {simulation.state.seq} events", err=True)


@contextmanager
def _reading(file: BinaryIO) -> Iterator[ArchiveReader]:
    try:
        yield ArchiveReader(file)
    except BadArchive as error:
        raise click.ClickException(str(error)) from error
    except Refusal as refusal:
        raise click.ClickException(explain(refusal, "en")) from refusal


@contextmanager
def _naming(record: Record) -> Iterator[None]:
    """A sound chain says nothing of what is in it: anyone can sign an archive."""
    try:
        yield
    except UnreadableEvent as error:
        raise BadArchive(f"event {record.seq}: {error}") from error
    except MALFORMED as error:
        raise BadArchive(f"event {record.seq}: it cannot be read ({error!r})") from error


def _to_json(value: Any, indent: int | None = None) -> str:
    # Escaped unless it is for people: a pipe on Windows is not UTF-8.
    return json.dumps(value, default=bytes.hex, indent=indent, ensure_ascii=indent is None)


def _readable(record: Record, body: dict[str, Any]) -> str:
    time = datetime.fromtimestamp(record.at / 1000, UTC).strftime("%Y-%m-%d %H:%M:%SZ")
    if not body:
        return f"{record.seq:>6}  {time}  ({'a hidden roll' if record.mark else 'hidden'})"
    data = json.dumps(body["data"], default=bytes.hex, ensure_ascii=False)
    return f"{record.seq:>6}  {time}  {body.get('by', '-'):<4} {body['type']} {data}"
