"""`tablee backup`, `restore`, `move` and `campaigns`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from tablee.server.runtime.reactor import run
from tablee.server.store import Listing, copying
from tablee.server.store.opening import open_source, path_in

from .admin import ADMIN_KEY, PUBLIC_URL, SERVER, STORE, TAKES_AN_ID, as_admin, explained
from .base import JSON, main, printable, to_json
from .remote import TIMEOUT

_FILE = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@main.command()
@_FILE
@STORE
def backup(file: Path, store: str) -> None:
    """Copy every campaign, and the keys, to a new FILE. Servers may keep running."""
    with explained():
        copying.back_up(store, file)
        with open_source(file) as source:
            count, bad = len(list(source.rows("campaigns"))), copying.first_bad_events(source)
    click.echo(f"{_campaigns(count)} in {file}. It holds every secret: keep it private.")
    if bad:
        places = ", ".join(f"{id_} at event {seq}" for id_, seq in bad.items())
        raise click.ClickException(f"the store is damaged, so keep your older backups: {places}")


@main.command()
@_FILE
@STORE
@click.option("--without", multiple=True, metavar="ID", help="Leave this campaign out.")
def restore(file: Path, store: str, without: tuple[str, ...]) -> None:
    """Fill an empty store from a backup. Links stay valid, and every table is told."""
    from tablee.server.app import offline

    with explained():
        count = run(lambda reactor: offline.restore(reactor, file, store, without))
    click.echo(f"{_campaigns(count)} restored, with fresh dice.")


@main.command()
@STORE
@click.option("--to", required=True, metavar="postgresql://…", help="An empty database.")
def move(store: str, to: str) -> None:
    """Move a whole SQLite store to PostgreSQL. Links stay valid. Stop its server first."""
    with explained():
        path = path_in(store)
        if path is None or path_in(to):
            raise click.ClickException("--store takes a SQLite file, and --to postgresql://…")
        copying.move(path, to)
    click.echo(f"Moved. Serve the new store from now on; {path} is kept, as a backup.")


@main.group()
def campaigns() -> None:
    """List or delete campaigns, or let a GM back in."""


@campaigns.command("list")
@STORE
@JSON
def list_(store: str, as_json: bool) -> None:
    """Every campaign, the newest first. Servers may keep running."""
    listings = _listings(store)
    if as_json:
        click.echo(to_json([asdict(each) for each in listings]))
        return
    for each in listings:
        day = datetime.fromtimestamp(each.created / 1000, UTC).date()
        click.echo(printable(f"{each.campaign}  {day}  {each.game:<6} {each.name}"))


@campaigns.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@STORE
@SERVER
@ADMIN_KEY
@click.option("--yes", is_flag=True, help="Do not ask.")
def delete(campaign: str, yes: bool, **target: Any) -> None:
    """Delete a CAMPAIGN for good: its log, pictures and links."""
    name = campaign if target["server"] else _name_of(campaign, target["store"])
    if not yes:
        click.confirm(f"Delete {name} for good?", abort=True)
    as_admin(lambda admin: admin.delete(campaign), **target)
    click.echo(f"{name} is deleted. Backups still hold it.")


@campaigns.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@STORE
@SERVER
@ADMIN_KEY
@PUBLIC_URL
def link(campaign: str, **target: Any) -> None:
    """Print a new link for a CAMPAIGN's GM. Her old one stops working, and the table is told."""
    click.echo(as_admin(lambda admin: admin.new_gm_link(campaign), timeout=TIMEOUT, **target))


def _campaigns(count: int) -> str:
    return f"{count} campaign{'' if count == 1 else 's'}"


def _listings(store: str) -> list[Listing]:
    with explained(), open_source(store) as source:
        listings = [Listing(*row) for row in source.rows("campaigns")]
    return sorted(listings, key=lambda each: -each.created)


def _name_of(campaign: str, store: str) -> str:
    for each in _listings(store):
        if each.campaign == campaign:
            return printable(f"“{each.name}”")
    raise click.ClickException(f"this store has no campaign {campaign}")
