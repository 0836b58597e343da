"""`tablee serve`."""

import re
from pathlib import Path

import click

from .base import main, setting


@main.command()
@setting("store", default="tablee.db", help="The SQLite file that holds every campaign.")
@setting("host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 for all.")
@setting("port", default=8080, type=click.IntRange(0, 65535), help="0 takes any free port.")
@setting("public-url", help="The address that players use, if a proxy stands in front.")
@setting("admin-key", help="The key that may create campaigns; otherwise one is made and kept.")
def serve(store: str, host: str, port: int, public_url: str | None, admin_key: str | None) -> None:
    """Serve the page, the API and the socket on one port."""
    # Imported here, so that the commands on archives start without Twisted's web stack.
    from ..serve import serve as run
    from ..service import Settings

    if "://" in store:
        raise click.ClickException("--store takes the path of a SQLite file, not an address")
    if public_url and not re.match(r"https?://[^/]", public_url):
        raise click.ClickException("--public-url starts with http:// or https://")
    origin = public_url.rstrip("/") if public_url else None
    run(Settings(Path(store).expanduser(), host, port, admin_key, origin))
