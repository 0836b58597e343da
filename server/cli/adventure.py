"""`tablee adventure import` and `export`, through a running server."""

from pathlib import Path

import click

from tablee import clients

from .base import JSON, main, printable, to_json, written_whole
from .remote import ask
from .seat import LINK, seat_of


@main.group()
def adventure() -> None:
    """Move a binder's entries between campaigns, as Markdown. It takes the GM's link."""


@adventure.command("import")
@LINK
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@JSON
def import_(link: str, path: Path, as_json: bool) -> None:
    """Add a zip, a folder or a Markdown file to the binder. Players are shown nothing."""
    seat = seat_of(link)
    done = ask(seat.server, lambda: clients.import_adventure(seat, path))
    if as_json:
        click.echo(to_json(done))
        return
    click.echo(f"Entries: {done['entries']}, of which {done['added']} were not in the binder.")
    if done["namesakes"]:
        click.echo(f"Added beside a different entry of the same name: {done['namesakes']}.")
    for name in done["left_out"]:
        click.echo(printable(f"Left out: {name}"))


@adventure.command()
@LINK
@click.option("--out", required=True, type=click.Path(dir_okay=False), help="The zip.")
def export(link: str, out: str) -> None:
    """Save the binder as a zip, with no seat, history or personal note."""
    seat = seat_of(link)
    with written_whole(out) as file:
        file.write(ask(seat.server, lambda: clients.export_adventure(seat)))
