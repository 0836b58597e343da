"""`tablee verify`."""

from typing import BinaryIO

import click

from ...events.audit import Proof
from .base import ARCHIVE, main, reading

_PROOFS = {
    Proof.PROVEN: "proven",
    Proof.SEALED: "sealed (hidden from this seat)",
    Proof.NO_NONCE: "unproven (the roller sent no nonce)",
    Proof.UNNAMED: "unproven (the roller named no commitment)",
    Proof.UNWITNESSED: "unproven (the GM's, without all its witnesses)",
    Proof.DROPPED: "announced and dropped",
}


@main.command()
@ARCHIVE
def verify(file: BinaryIO) -> None:
    """Check an archive's chain, signatures and dice, offline."""
    with reading(file) as archive:
        events = sum(1 for _ in archive.records())
    click.echo(f"{events} events verified, signed by the key {archive.header.key.hex()}")
    for proof, words in _PROOFS.items():
        if count := archive.proofs[proof]:
            click.echo(f"  {count} {'roll' if count == 1 else 'rolls'} {words}")
