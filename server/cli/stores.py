"""`tablee backup`, `restore`, `move` and `campaigns`.

Each imports the part of the server that it needs, so that the commands on archives start sooner.
"""

import json
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import click
from attrs import asdict

from tablee.clients.http.campaigns import request
from tablee.games import Refusal
from tablee.games.engine.rulebook import explain
from tablee.server.runtime.reactor import run

from .base import JSON, main, printable, setting, to_json
from .remote import PATIENCE, ask

T = TypeVar("T")

STORE = setting("store", default="tablee.db", help="A SQLite file, or postgresql://…")
_FILE = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
SERVER = click.option("--server", help="Ask the server at this address, which has the store.")
ADMIN_KEY = setting("admin-key", help="With --server; by default, the one that the store keeps.")
PUBLIC_URL = setting("public-url", default="http://127.0.0.1:8080", help="The start of the links.")
# A campaign's id may start with a dash.
TAKES_AN_ID = {"ignore_unknown_options": True}


@main.command()
@_FILE
@STORE
def backup(file: Path, store: str) -> None:
    """Copy every campaign, and the keys, to a new FILE. Servers may keep running."""
    from tablee.server.store.copying import back_up, first_bad_events
    from tablee.server.store.opening import open_source

    with _explained():
        back_up(store, file)
        with open_source(file) as source:
            count, bad = len(list(source.rows("campaigns"))), first_bad_events(source)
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

    with _explained():
        count = run(lambda reactor: offline.restore(reactor, file, store, without))
    click.echo(f"{_campaigns(count)} restored, with fresh dice.")


@main.command()
@STORE
@click.option("--to", required=True, metavar="postgresql://…", help="An empty database.")
def move(store: str, to: str) -> None:
    """Move a whole SQLite store to PostgreSQL. Links stay valid. Stop its server first."""
    from tablee.server.store import copying
    from tablee.server.store.opening import path_in

    with _explained():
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
def delete(campaign: str, store: str, server: str | None, admin_key: str | None, yes: bool) -> None:
    """Delete a CAMPAIGN for good: its log, pictures and links."""

    async def asking(server: str, key: str) -> None:
        await request("DELETE", _address_of(server, campaign), key, {})

    name = campaign if server else _name_of(campaign, store)
    if not yes:
        click.confirm(f"Delete {name} for good?", abort=True)
    as_host(store, server, admin_key, lambda host: host.delete(campaign), asking)
    click.echo(f"{name} is deleted. Backups still hold it.")


@campaigns.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@STORE
@SERVER
@ADMIN_KEY
@PUBLIC_URL
def link(
    campaign: str, store: str, server: str | None, admin_key: str | None, public_url: str
) -> None:
    """Print a new link for a CAMPAIGN's GM. Her old one stops working, and the table is told."""
    from tablee.server.app.offline import reissue_gm_token

    async def directly(host: Any) -> str:
        return f"{public_url.rstrip('/')}/#token={await reissue_gm_token(host, campaign)}"

    async def asking(server: str, key: str) -> str:
        answer = await request("POST", f"{_address_of(server, campaign)}/link", key, {})
        return str(json.loads(answer)["url"])

    click.echo(as_host(store, server, admin_key, directly, asking, patience=PATIENCE))


def as_host(
    store: str,
    server: str | None,
    admin_key: str | None,
    directly: Callable[[Any], Awaitable[T]],
    asking: Callable[[str, str], Coroutine[Any, Any, T]],
    *,
    create: bool = False,
    patience: float | None = None,
) -> T:
    """`directly` takes a host of the store; with a server, `asking` takes it and the admin key."""
    from tablee.server.app.offline import hosting

    async def on_store(reactor: Any) -> T:
        async with hosting(reactor, store, create=create) as host:
            return await directly(host)

    if server is None:
        with _explained("stop it, or give its address with --server"):
            return run(on_store)
    if not server.startswith(("http://", "https://")):
        raise click.ClickException("--server starts with http:// or https://")
    key = admin_key or _kept_admin_key(store)
    return ask(server, lambda: asking(server, key), patience)


def _address_of(server: str, campaign: str) -> str:
    return f"{server.rstrip('/')}/api/campaigns/{quote(campaign, safe='')}"


def _campaigns(count: int) -> str:
    return f"{count} campaign{'' if count == 1 else 's'}"


def _listings(store: str) -> list[Any]:
    from tablee.server.store import Listing
    from tablee.server.store.opening import open_source

    with _explained(), open_source(store) as source:
        listings = [Listing(*row) for row in source.rows("campaigns")]
    return sorted(listings, key=lambda each: -each.created)


def _name_of(campaign: str, store: str) -> str:
    for each in _listings(store):
        if each.campaign == campaign:
            return printable(f"“{each.name}”")
    raise click.ClickException(f"this store has no campaign {campaign}")


def _kept_admin_key(store: str) -> str:
    from tablee.server.keys import Keys
    from tablee.server.store.opening import open_source

    with _explained(), open_source(store) as source:
        kept = {row[0]: row[1] for row in source.rows("settings")}
    if not kept.keys() >= {"master", "signing"}:
        raise click.ClickException("this store keeps no admin key: give it with --admin-key")
    return Keys(kept["master"], kept["signing"], None).admin_key


@contextmanager
def _explained(if_in_use: str = "stop it first") -> Iterator[None]:
    from tablee.server.services import Unavailable
    from tablee.server.store import StoreError, StoreInUse

    try:
        yield
    except StoreInUse as error:
        raise click.ClickException(f"{error}: {if_in_use}") from error
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    except Unavailable as error:
        raise click.ClickException(f"the store failed: {error.__cause__}") from error
    except Refusal as refusal:
        raise click.ClickException(explain(refusal, "en")) from refusal
