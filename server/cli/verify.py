"""`tablee verify`."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import click

from tablee.clients.proofs.archive import Report, verify_archive
from tablee.events.audit.archive import BadArchive
from tablee.events.audit.verdicts import Proof

from .base import ARCHIVE, main, shown_progress

_PROOFS = {
    Proof.PROVEN: "proven",
    Proof.SEALED: "sealed (hidden from this seat)",
    Proof.NO_NONCE: "unproven (the roller sent no nonce)",
    Proof.UNNAMED: "unproven (the roller named no commitment)",
    Proof.UNWITNESSED: "unproven (the GM's, without all its witnesses)",
    Proof.LATE_SEAL: "unproven (from a pile shuffled in mid-draw)",
    Proof.PHYSICAL: "unverified (physical dice)",
    Proof.DROPPED: "announced and dropped",
}
_EPOCHS = {"import": "imported", "fork": "forked", "restore": "restored from a backup"}


@main.command()
@ARCHIVE
@click.option(
    "--receipts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of receipts that a device kept. May be repeated.",
)
def verify(file: BinaryIO, receipts: tuple[Path, ...]) -> None:
    """Check an archive's chain, signatures, dice and outcomes, offline."""
    try:
        with shown_progress(file, "Verifying") as watched:
            report = verify_archive(watched, receipts)
    except BadArchive as error:
        raise click.ClickException(str(error)) from error
    if report.differences:
        first, *others = report.differences
        for each in others:
            click.echo(each)
        raise click.ClickException(first)
    for line in _lines(report):
        click.echo(line)


def _lines(report: Report) -> Iterator[str]:
    yield f"{report.events} events verified, signed by the key {report.key.hex()}"
    for epoch in report.epochs:
        signed = "signed" if epoch.signed else "NOT signed"
        yield (
            f"  {_EPOCHS[epoch.reason]} at event {epoch.seq}; what came before is {signed} "
            f"by the key {epoch.previous_key.hex()}"
        )
    for noun, counts in (("roll", report.rolls), ("revealed roll", report.revealed)):
        for proof, words in _PROOFS.items():
            if count := counts.get(proof):
                yield f"  {_count(count, noun)} {words}"
    if report.piles_counted or report.piles_unopened:
        counted = _count(report.piles_counted, "sealed pile")
        yield f"  {counted} opened and counted, {report.piles_unopened} not opened"
    if report.receipts_matched:
        ignored = f", {report.receipts_ignored} not for this log" * bool(report.receipts_ignored)
        yield f"  {_count(report.receipts_matched, 'receipt')} in agreement{ignored}"
    free_rolls = _count(report.free_rolls_run, "free roll")
    if report.full:
        commands = _count(report.commands_run, "command")
        yield f"  the rules give the same for {commands} and {free_rolls}"
    else:
        yield f"  {free_rolls} added up again; the game's outcomes need the full archive"
    if report.not_run:
        yield f"  NOT all checked against the rules: {report.not_run}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
