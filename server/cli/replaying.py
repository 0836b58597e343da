"""Reading a campaign back from its archive."""

import json
from datetime import UTC, datetime
from typing import Any, BinaryIO

import click

from ...events.plain import unpack
from ...events.record import Record
from ..library import Library
from .base import ARCHIVE, JSON, main, naming, reading, to_json


@main.command()
@ARCHIVE
@JSON
def log(file: BinaryIO, as_json: bool) -> None:
    """Print an archive's events, one a line."""
    with reading(file) as archive:
        for record in archive.records():
            body = {} if record.body is None else unpack(record.body)
            with naming(record):
                whole = {"seq": record.seq, "at": record.at, **body}
                line = to_json(whole) if as_json else _readable(record, body)
            click.echo(line)


@main.command()
@ARCHIVE
@click.option("--at", type=click.IntRange(min=1), help="Stop after this event.")
@JSON
def replay(file: BinaryIO, at: int | None, as_json: bool) -> None:
    """Rebuild the state of an archive's campaign, and print it."""
    library = Library.installed()
    with reading(file) as archive:
        for record in archive.records():
            with naming(record):
                if record.seq == 1:
                    rulebook = library.rulebook_of(record)
                    state = rulebook.projector.initial
                if at is None or record.seq <= at:
                    state = rulebook.projector.replay(state, (record,))
                    rulebook, state = library.follow(rulebook, state)
    if at is not None and at > state.seq:
        raise click.ClickException(f"the archive ends at event {state.seq}, before {at}")
    click.echo(to_json(state.describe(), indent=None if as_json else 2))


def _readable(record: Record, body: dict[str, Any]) -> str:
    time = datetime.fromtimestamp(record.at / 1000, UTC).strftime("%Y-%m-%d %H:%M:%SZ")
    if not body:
        return f"{record.seq:>6}  {time}  ({'a hidden roll' if record.mark else 'hidden'})"
    data = json.dumps(body["data"], default=bytes.hex, ensure_ascii=False)
    return f"{record.seq:>6}  {time}  {body.get('by', '-'):<4} {body['type']} {data}"
