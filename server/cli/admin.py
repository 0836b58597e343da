"""Running an admin's command either on a store or, with `--server`, through a running server."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tablee.clients.http.archives import RemoteAdmin
from tablee.games import Refusal
from tablee.games.engine.rulebook import explain
from tablee.server.keys import Keys
from tablee.server.runtime.reactor import run
from tablee.server.services import Unavailable
from tablee.server.store import StoreError, StoreInUse
from tablee.server.store.opening import open_source

from .base import setting
from .remote import ask

if TYPE_CHECKING:
    from tablee.server.app.offline import LocalAdmin

T = TypeVar("T")

STORE = setting("store", default="tablee.db", help="A SQLite file, or a postgresql://… address.")
SERVER = click.option("--server", help="Ask the server at this address, which has the store.")
ADMIN_KEY = setting("admin-key", help="With --server; by default, the one that the store keeps.")
PUBLIC_URL = setting("public-url", default="http://127.0.0.1:8080", help="The start of the links.")
# A campaign's id may start with a dash.
TAKES_AN_ID = {"ignore_unknown_options": True}


def as_admin(
    work: Callable[["LocalAdmin | RemoteAdmin"], Coroutine[Any, Any, T]],
    store: str,
    server: str | None,
    admin_key: str | None,
    public_url: str = "",
    create: bool = False,
    timeout: float | None = None,
) -> T:
    """Run `work` where the options above say. `create` allows a store that does not exist yet."""
    if server is not None:
        if not server.startswith(("http://", "https://")):
            raise click.ClickException("--server starts with http:// or https://")
        remote = RemoteAdmin(server, admin_key or _kept_admin_key(store))
        return ask(server, lambda: work(remote), timeout)
    # Imported here, so that the commands on archives start sooner.
    from tablee.server.admin.admin import Admin
    from tablee.server.app import offline

    async def on_store(reactor: Any) -> T:
        async with offline.hosting(reactor, store, create=create) as host:
            return await work(offline.LocalAdmin(host, Admin(host, store), public_url.rstrip("/")))

    with explained("stop it, or give its address with --server"):
        return run(on_store)


def _kept_admin_key(store: str) -> str:
    with explained(), open_source(store) as source:
        kept = {row[0]: row[1] for row in source.rows("settings")}
    if not kept.keys() >= {"master", "signing"}:
        raise click.ClickException("this store keeps no admin key: give it with --admin-key")
    return Keys(kept["master"], kept["signing"], None).admin_key


@contextmanager
def explained(if_in_use: str = "stop it first") -> Iterator[None]:
    """Turn a store's error or a refusal into the command's one-line failure."""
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
