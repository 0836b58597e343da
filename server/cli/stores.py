"""`tablee check`, `backup`, `restore`, `move` and `campaigns`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from tablee.clients.installed import installed_library
from tablee.server.runtime.reactor import run
from tablee.server.store import Listing, copying
from tablee.server.store.opening import open_source, path_in
from tablee.server.store.survey import Survey

from .admin import ADMIN_KEY, PUBLIC_URL, SERVER, STORE, TAKES_AN_ID, as_admin, explained
from .base import JSON, main, printable, to_json
from .remote import TIMEOUT

_FILE = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@main.command()
@STORE
@JSON
def check(store: str, as_json: bool) -> None:
    """Read a whole store, and name what is damaged. Servers may keep running."""
    from tablee.server.app import checking

    with explained():
        found = checking.check(store, installed_library())
    if as_json:
        click.echo(to_json({"sound": found.is_sound} | asdict(found)))
    else:
        lines = [f"The store: {cause}" for cause in found.damage]
        for each in found.campaigns:
            said = (*each.damage, *(f"note: {note}" for note in each.notes))
            lines += [f"{each.campaign} “{each.name}”: {words}" for words in said]
        events = sum(each.sound_events for each in found.campaigns)
        sick = sum(bool(each.damage) for each in found.campaigns)
        lines.append(f"{_campaigns(len(found.campaigns))}, {sick} damaged; {events} sound events.")
        click.echo("\n".join(map(printable, lines)))
    if not found.is_sound:
        advice = "tablee backup saves what can be read, and tablee restore makes a store from that"
        if found.damage and not found.campaigns:
            advice = "restore an older backup"
        raise click.ClickException(f"the store is damaged: {advice}")


@main.command()
@_FILE
@STORE
def backup(file: Path, store: str) -> None:
    """Copy every campaign, and the keys, to a new FILE. Servers may keep running."""
    with explained():
        survey = copying.back_up(store, file)
    count = len(survey.listings)
    click.echo(f"{_campaigns(count)} in {file}. It holds every secret: keep it private.")
    if places := _damage_in(survey):
        raise click.ClickException(f"the store is damaged, so keep your older backups: {places}")


@main.command()
@_FILE
@STORE
@click.option("--without", multiple=True, metavar="ID", help="Leave this campaign out.")
@click.option(
    "--shorten", multiple=True, metavar="ID", help="Keep this campaign up to its first damage."
)
def restore(file: Path, store: str, without: tuple[str, ...], shorten: tuple[str, ...]) -> None:
    """Fill an empty store from a backup. Links stay valid, and every table is told."""
    from tablee.server.app import offline

    def report(survey: Survey) -> None:
        for id_, causes in survey.damage.items():
            if id_ not in without:
                click.echo(printable(f"{id_ or 'The backup'}: {'; '.join(causes)}"), err=True)

    with explained():
        count = run(lambda reactor: offline.restore(reactor, file, store, without, shorten, report))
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
    backups = as_admin(lambda admin: admin.delete(campaign), **target)
    held = "These backups still hold it:" if backups else "No backup that Tablée knows of holds it."
    click.echo("\n  ".join([f"{name} is deleted. {held}", *map(printable, backups)]))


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


def _damage_in(survey: Survey) -> str:
    places = []
    for id_, causes in survey.damage.items():
        bad = survey.bad_events.get(id_ or "")
        places.append(f"{id_} at event {bad.seq}" if bad else f"{id_ or 'in all'} ({causes[0]})")
    return printable(", ".join(places))


def _listings(store: str) -> list[Listing]:
    with explained(), open_source(store) as source:
        listings = [Listing(*row) for row in source.rows("campaigns")]
    return sorted(listings, key=lambda each: -each.created)


def _name_of(campaign: str, store: str) -> str:
    for each in _listings(store):
        if each.campaign == campaign:
            return printable(f"“{each.name}”")
    raise click.ClickException(f"this store has no campaign {campaign}")
