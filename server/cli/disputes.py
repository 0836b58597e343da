"""`tablee audit` and `luck`, which read an archive."""

from typing import BinaryIO

import click

from tablee.games import Refusal
from tablee.games.contract.language import LANGUAGES
from tablee.games.engine.rulebook import explain
from tablee.games.reports.disputes.as_text import file_as_text, report_as_text
from tablee.games.reports.disputes.dice_counts import DICE_COUNTS
from tablee.games.reports.disputes.fairness_report import luck_report
from tablee.games.reports.disputes.roll_file import collect, write
from tablee.games.reports.source import at_once
from tablee.projections.table import TABLE

from .archive_source import opened
from .base import ARCHIVE, JSON, in_utc, main, to_json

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
    with opened(file) as log:
        try:
            written = write(at_once(collect(log, log.owner, seq, far=True)), language)
        except Refusal as refusal:
            raise click.ClickException(explain(refusal, language, log.end.rulebook.texts)) from None
        click.echo(to_json(written) if as_json else file_as_text(written, language, in_utc))


@main.command()
@ARCHIVE
@_LANGUAGE
@JSON
def luck(file: BinaryIO, language: str, as_json: bool) -> None:
    """Print each seat's dice against what chance leads one to expect."""
    with opened(file) as log:
        counted = at_once(log.value_of(DICE_COUNTS))
        report = luck_report(counted, log.end.state[TABLE], log.owner, language)
        click.echo(to_json(report) if as_json else report_as_text(report, language))
