"""Reading a campaign back from its archive."""

import json
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from typing import Any, BinaryIO

import click

from tablee.clients.installed import installed_library
from tablee.events.dice import Mark
from tablee.events.record import Record
from tablee.events.serialize import to_plain, unpack
from tablee.games.contract.language import LANGUAGES
from tablee.games.reports.chronicle import Style
from tablee.games.reports.replay.exports import Export
from tablee.games.reports.replay.outline import OUTLINE
from tablee.games.reports.replay.past import Past
from tablee.games.reports.replay.recap import recap as recap_of
from tablee.games.reports.replay.story import Story
from tablee.games.reports.source import at_once
from tablee.projections.visibility import ONLOOKER
from tablee.server.transfer.formats import FORMATS

from .archive_source import folded, opened
from .base import ARCHIVE, JSON, in_utc, main, naming, printable, reading, to_json

_SEATS = "a seat, by its id or name, or `table` for what all may see"
_LANGUAGE = click.option("--lang", type=click.Choice(LANGUAGES), default="fr", show_default=True)


@main.command()
@ARCHIVE
@JSON
def log(file: BinaryIO, as_json: bool) -> None:
    """Print an archive's events, one a line."""
    with reading(file, installed_library()) as archive:
        for record in archive.records():
            body = {} if record.body is None else unpack(record.body)
            with naming(lambda: archive.auditor.seq):
                whole = {"seq": record.seq, "at": record.at, **body}
                line = to_json(whole) if as_json else _readable(record, body)
            click.echo(line)


@main.command()
@ARCHIVE
@click.option("--at", type=click.IntRange(min=1), help="Stop after this event.")
@click.option("--as", "seat", metavar="SEAT", help=f"Print the view of {_SEATS}.")
@JSON
def replay(file: BinaryIO, at: int | None, seat: str | None, as_json: bool) -> None:
    """Rebuild the state of an archive's campaign, and print it."""
    found = _state_at(file, at) if seat is None else _view_at(file, at, seat)
    click.echo(to_json(found, indent=None if as_json else 2))


@main.command()
@ARCHIVE
@JSON
def evenings(file: BinaryIO, as_json: bool) -> None:
    """List an archive's evenings, each with its bookmarks."""
    with opened(file) as log:
        outline = at_once(log.value_of(OUTLINE))
    for each in outline.evenings():
        marks = [mark for mark in outline.bookmarks if each.first <= mark.seq <= each.last]
        if as_json:
            click.echo(to_json(to_plain(each) | {"bookmarks": to_plain(marks)}))
            continue
        started, ended = (datetime.fromtimestamp(at / 1000) for at in (each.started, each.ended))
        when = f"{started:%Y-%m-%d %H:%M} to {ended:%H:%M}"
        click.echo(f"{each.number:>4}  {when}  events {each.first} to {each.last}")
        for mark in marks:
            click.echo(printable(f"      bookmark at {mark.seq}: {mark.name}"))


@main.command()
@ARCHIVE
@click.option("--out", type=click.File("wb", atomic=True), default="-", help="The file to write.")
@click.option(
    "--format",
    "ending",
    type=click.Choice(list(FORMATS)),
    help="Markdown, or a page that replays by itself. By default, as the name of --out ends.",
)
@click.option("--evening", type=int, help="Its number in `tablee evenings`. By default, all.")
@click.option(
    "--as",
    "seat",
    metavar="SEAT",
    help=f"Tell it as seen by {_SEATS}. By default, the archive's seat, or else the table.",
)
@_LANGUAGE
def chronicle(
    file: BinaryIO,
    out: BinaryIO,
    ending: str | None,
    evening: int | None,
    seat: str | None,
    lang: str,
) -> None:
    """Write an archive's chronicle, to read or to replay."""
    is_page = str(getattr(out, "name", "")).lower().endswith((".html", ".htm"))
    form = FORMATS[ending or ("html" if is_page else "md")]
    with opened(file) as log:
        past, outline = Past(log, log.viewer(seat)), at_once(log.value_of(OUTLINE))
        if evening is not None and not 1 <= evening <= (most := len(outline.evenings())):
            raise click.ClickException(f"the archive's evenings go from 1 to {most}")
        export = Export.of(log.end, outline, past.viewer, evening, lang, None)
        at_once(_write(form.pieces(past, export, log.overview), out))


@main.command()
@ARCHIVE
@click.option(
    "--after",
    type=click.IntRange(min=0),
    help="The last event seen. By default, the last that the seat caused.",
)
@click.option("--as", "seat", metavar="SEAT", help="For a full archive: a seat's id or name.")
@_LANGUAGE
@JSON
def recap(file: BinaryIO, after: int | None, seat: str | None, lang: str, as_json: bool) -> None:
    """Print what a seat has missed."""
    with opened(file) as log:
        viewer, texts = log.viewer(seat), log.end.rulebook.texts
        if viewer.seat is ONLOOKER:
            raise click.ClickException(
                "a recap is for the archive's own seat; with a full archive, name one with --as"
            )
        _require_event(after, log.end.state.seq)
        found = at_once(recap_of(Past(log, viewer), after, lang))
    lines = [to_json(found)] if as_json else _recap_lines(found, Story(texts, lang, Style()))
    for line in lines:
        click.echo(printable(line))


def _recap_lines(told: dict[str, Any], story: Story) -> Iterator[str]:
    yield story.say("counts", **told)
    if told["partial"]:
        yield story.say("partial")
    for part in ("story", "to_me", "happened", "mine"):
        lines = [
            f"{line['seq']:>6}  {line['text']}" + (line["note"] and f" ({line['note']})")
            for line in told.get(part, told["happened"])
            if line["first"] == (part == "story")
        ]
        if part == "mine":
            lines += [f"{'':>6}  {line}" for line in told["stress"]]
        if lines:
            yield from ("", story.say(part), *lines)
    if told["left_out"]:
        yield from ("", story.say("left_out", **told["left_out_by_kind"]))


async def _write(pieces: AsyncIterator[bytes], out: BinaryIO) -> None:
    async for piece in pieces:
        out.write(piece)


def _view_at(file: BinaryIO, at: int | None, seat: str) -> dict[str, Any]:
    with opened(file) as log:
        _require_event(at, log.end.state.seq)
        return at_once(Past(log, log.viewer(seat)).view_at(at or log.end.state.seq))


def _state_at(file: BinaryIO, at: int | None) -> dict[str, Any]:
    library = installed_library()
    with reading(file, library) as archive:
        # What comes after `at` is still read, and so checked.
        wanted = (each for each in archive.records() if at is None or each.seq <= at)
        state = folded(library, wanted).state
    _require_event(at, state.seq)
    return state.describe()


def _require_event(at: int | None, head: int) -> None:
    if at is not None and at > head:
        raise click.ClickException(f"the archive ends at event {head}, before {at}")


def _readable(record: Record, body: dict[str, Any]) -> str:
    time = in_utc(record.at)
    if not body:
        return f"{record.seq:>6}  {time}  ({_placeholder(record)})"
    data = json.dumps(body["data"], default=bytes.hex, ensure_ascii=False)
    return f"{record.seq:>6}  {time}  {body.get('by', '-'):<4} {body['type']} {data}"


def _placeholder(record: Record) -> str:
    if not record.mark:
        return "hidden"
    return "a hidden roll" if Mark.from_bytes(record.mark).next else "a hidden roll is announced"
