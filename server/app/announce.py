"""The links that a server prints as it starts."""

import click

from .addresses import own_addresses
from .assembly import Settings

_EVERYWHERE = ("0.0.0.0", "::", "")
_MOST_OTHERS = 4
_WAYS_IN = "--host 0.0.0.0 lets your network in, and --share the internet"


def announce(settings: Settings, admin_key: str) -> None:
    ending = "/" if settings.admin_key else f"/#key={admin_key}"

    def link(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}{ending}"

    is_everywhere = settings.host in _EVERYWHERE
    addresses = own_addresses() if is_everywhere and not settings.public_url else {}
    first, *others = list(addresses) or ["127.0.0.1" if is_everywhere else settings.host]
    if settings.admin_key:
        click.echo("Tablée is ready. Create a campaign with your admin key at:\n")
    else:
        click.echo("Tablée is ready. To create a campaign, open this private link:\n")
    click.echo(f"  {settings.public_url + ending if settings.public_url else link(first)}\n")
    if others:
        click.echo("If players cannot open your invite, start from the link on their network:\n")
        for each in others[:_MOST_OTHERS]:
            click.echo(f"  {link(each)}  ({addresses[each]})")
    if settings.share:
        click.echo(f"Starting {settings.share.NAME}, to let your players in…")
    elif first in ("127.0.0.1", "::1", "localhost") and not settings.public_url:
        advice = "it is on no network" if is_everywhere else _WAYS_IN
        click.echo(f"Only this computer can reach it; {advice}.")


def announce_tunnel(settings: Settings, admin_key: str, url: str, before: str | None) -> None:
    assert settings.share
    if url == before:
        click.echo(f"\nTablée is online again, at the same address: {url}/")
        return
    click.echo(f"\nTablée is online{', at a NEW address' if before else ''}:\n\n  {url}/\n")
    click.echo(f"Invites and QR codes use this address. {settings.share.ABOUT}")
    if before or not settings.share.IS_LASTING:
        click.echo(
            "To bring a table back, open your private link, then the campaign, and post its invite"
            " to the group: each player picks her name, and you agree with a tap."
        )
    if not settings.admin_key:
        click.echo(f"\nFrom another device, your private link is:\n\n  {url}/#key={admin_key}\n")
