"""`tablee export`, `import` and `fork`: on a store, or through the server that has it."""

from typing import Any, BinaryIO

import click

from .admin import ADMIN_KEY, PUBLIC_URL, SERVER, STORE, TAKES_AN_ID, as_admin
from .base import ARCHIVE, JSON, main, printable, progress_bar, to_json, written_whole


@main.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@click.option("--out", required=True, type=click.Path(dir_okay=False), help="The archive.")
@STORE
@SERVER
@ADMIN_KEY
def export(campaign: str, out: str, **target: Any) -> None:
    """Write a CAMPAIGN's full archive."""
    with progress_bar("Exporting") as progress, written_whole(out) as file:
        as_admin(lambda admin: admin.export(campaign, file, progress), **target)


@main.command("import")
@ARCHIVE
@STORE
@SERVER
@ADMIN_KEY
@PUBLIC_URL
@JSON
def import_(file: BinaryIO, as_json: bool, **target: Any) -> None:
    """Bring a full archive into a store, and print new links."""
    with progress_bar("Importing") as progress:
        links = as_admin(lambda admin: admin.import_(file, progress), create=True, **target)
    _show(links, as_json)


@main.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@click.option("--at", type=click.IntRange(min=1), help="The last event kept; by default, all are.")
@click.option("--name", help="The new campaign's; by default, the same.")
@STORE
@SERVER
@ADMIN_KEY
@PUBLIC_URL
@JSON
def fork(campaign: str, at: int | None, name: str | None, as_json: bool, **target: Any) -> None:
    """Start a new campaign from an event of CAMPAIGN, which does not change."""
    _show(as_admin(lambda admin: admin.fork(campaign, at, name), **target), as_json)


def _show(links: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(to_json(links))
        return
    click.echo(printable(f"“{links['name']}” is ready, as the campaign {links['campaign']}."))
    for seat in links["seats"]:
        click.echo(printable(f"  {seat['name']} ({seat['role']}): {seat['url']}"))
    click.echo(f"  To invite someone new: {links['invite_url']}")
