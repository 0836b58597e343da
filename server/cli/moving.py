"""`tablee export`, `import` and `fork`: on a store, or through the server that has it."""

from collections.abc import Awaitable, Callable
from typing import Any, BinaryIO, TypeVar

import click

from ...clients.progress import watched
from .base import ARCHIVE, JSON, main, progress_bar, setting, to_json, written_whole
from .stores import (
    ADMIN_KEY,
    OR_ASK_IT,
    SERVER,
    STORE,
    TAKES_AN_ID,
    kept_admin_key,
    printable,
    run_on_store,
)

T = TypeVar("T")

_PUBLIC_URL = setting("public-url", default="http://127.0.0.1:8080", help="The start of the links.")


@main.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@click.option("--out", required=True, type=click.Path(dir_okay=False), help="The archive.")
@STORE
@SERVER
@ADMIN_KEY
def export(campaign: str, out: str, store: str, server: str | None, admin_key: str | None) -> None:
    """Write a CAMPAIGN's full archive."""
    from ...clients.archives import save_campaign
    from ..export import archive_of
    from ..loading import load

    with progress_bar("Exporting") as progress, written_whole(out) as file:

        async def directly(services: Any) -> None:
            state = (await load(services.store, services.library, campaign)).state
            async for chunk in archive_of(services, state, None, progress):
                file.write(chunk)

        async def asking(server: str, key: str) -> None:
            await save_campaign(server, key, campaign, file, progress=progress)

        _either(store, server, admin_key, directly, asking)


@main.command("import")
@ARCHIVE
@STORE
@SERVER
@ADMIN_KEY
@_PUBLIC_URL
@JSON
def import_(
    file: BinaryIO,
    store: str,
    server: str | None,
    admin_key: str | None,
    public_url: str,
    as_json: bool,
) -> None:
    """Bring a full archive into a store, and print new links."""
    from ...clients.archives import upload
    from ..epochs import import_archive, links_of

    with progress_bar("Importing") as progress:

        async def directly(services: Any) -> Any:
            copy = await import_archive(services, watched(file, progress))
            return links_of(copy, public_url.rstrip("/"))

        async def asking(server: str, key: str) -> Any:
            return await upload(server, key, file, progress)

        links = _either(store, server, admin_key, directly, asking, create=True)
    _show(links, as_json)


@main.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@click.option("--at", type=click.IntRange(min=1), help="The last event kept; by default, all are.")
@click.option("--name", help="The new campaign's; by default, the same.")
@STORE
@SERVER
@ADMIN_KEY
@_PUBLIC_URL
@JSON
def fork(
    campaign: str,
    at: int | None,
    name: str | None,
    store: str,
    server: str | None,
    admin_key: str | None,
    public_url: str,
    as_json: bool,
) -> None:
    """Start a new campaign from an event of CAMPAIGN, which does not change."""
    from ...clients.archives import ask_for_fork
    from .. import epochs

    async def directly(services: Any) -> Any:
        copy = await epochs.fork(services, campaign, at, name)
        return epochs.links_of(copy, public_url.rstrip("/"))

    async def asking(server: str, key: str) -> Any:
        return await ask_for_fork(server, key, campaign, at, name)

    _show(_either(store, server, admin_key, directly, asking), as_json)


def _either(
    store: str,
    server: str | None,
    admin_key: str | None,
    directly: Callable[[Any], Awaitable[T]],
    asking: Callable[[str, str], Awaitable[T]],
    *,
    create: bool = False,
) -> T:
    from twisted.internet.error import ConnectError, DNSLookupError
    from twisted.web.client import RequestTransmissionFailed, ResponseFailed

    from ...clients import Refused
    from ..upkeep import hosting

    async def on_store(reactor: Any) -> T:
        async with hosting(reactor, store, create=create) as host:
            return await directly(host.services)

    if server is None:
        return run_on_store(on_store, OR_ASK_IT)
    if not server.startswith(("http://", "https://")):
        raise click.ClickException("--server starts with http:// or https://")
    from twisted.internet import reactor

    key = admin_key or kept_admin_key(store)
    try:
        return run_on_store(lambda _: asking(server, key), reactor=reactor)
    except Refused as refused:
        if refused.code == "bad_admin_key":
            raise click.ClickException("the server has another key: see --admin-key") from refused
        raise click.ClickException(refused.message) from refused
    except (ConnectError, DNSLookupError, RequestTransmissionFailed, ResponseFailed) as error:
        raise click.ClickException(f"no Tablée server answers at {server}: {error}") from error


def _show(links: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(to_json(links))
        return
    click.echo(printable(f"“{links['name']}” is ready, as the campaign {links['campaign']}."))
    for seat in links["seats"]:
        click.echo(printable(f"  {seat['name']} ({seat['role']}): {seat['url']}"))
    click.echo(f"  To invite someone new: {links['invite_url']}")
