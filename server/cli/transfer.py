"""`tablee export`, `import` and `fork`: on a store, or through the server that has it."""

from typing import Any, BinaryIO

import click

from tablee.clients.http.archives import ask_for_fork, save_campaign, upload
from tablee.clients.shared.progress import watched

from .base import ARCHIVE, JSON, main, printable, progress_bar, to_json, written_whole
from .stores import ADMIN_KEY, PUBLIC_URL, SERVER, STORE, TAKES_AN_ID, as_host


@main.command(context_settings=TAKES_AN_ID)
@click.argument("campaign")
@click.option("--out", required=True, type=click.Path(dir_okay=False), help="The archive.")
@STORE
@SERVER
@ADMIN_KEY
def export(campaign: str, out: str, store: str, server: str | None, admin_key: str | None) -> None:
    """Write a CAMPAIGN's full archive."""
    from tablee.server.readmodels.loading import load
    from tablee.server.transfer.export import archive_of

    with progress_bar("Exporting") as progress, written_whole(out) as file:

        async def directly(host: Any) -> None:
            services = host.services
            state = (await load(services.store, services.library, campaign)).position.state
            async for chunk in archive_of(services, state, None, progress):
                file.write(chunk)

        async def asking(server: str, key: str) -> None:
            await save_campaign(server, key, campaign, file, progress=progress)

        as_host(store, server, admin_key, directly, asking)


@main.command("import")
@ARCHIVE
@STORE
@SERVER
@ADMIN_KEY
@PUBLIC_URL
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
    from tablee.server.transfer.copy import import_archive, links_of

    with progress_bar("Importing") as progress:

        async def directly(host: Any) -> Any:
            copy = await import_archive(host.services, watched(file, progress))
            return links_of(copy, public_url.rstrip("/"))

        async def asking(server: str, key: str) -> Any:
            return await upload(server, key, file, progress)

        links = as_host(store, server, admin_key, directly, asking, create=True)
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
    from tablee.server.transfer import copy

    async def directly(host: Any) -> Any:
        made = await copy.fork(host.services, campaign, at, name)
        return copy.links_of(made, public_url.rstrip("/"))

    async def asking(server: str, key: str) -> Any:
        return await ask_for_fork(server, key, campaign, at, name)

    _show(as_host(store, server, admin_key, directly, asking), as_json)


def _show(links: dict[str, Any], as_json: bool) -> None:
    if as_json:
        click.echo(to_json(links))
        return
    click.echo(printable(f"“{links['name']}” is ready, as the campaign {links['campaign']}."))
    for seat in links["seats"]:
        click.echo(printable(f"  {seat['name']} ({seat['role']}): {seat['url']}"))
    click.echo(f"  To invite someone new: {links['invite_url']}")
