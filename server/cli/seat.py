"""Commands that a seat sends to a running server, given its link: `contest`, `undo` and others."""

from functools import partial
from typing import Any

import click

from tablee import clients
from tablee.clients.http.api import Api
from tablee.clients.http.campaigns import split_link
from tablee.games.features.contests import VERDICTS

from .base import main, progress_bar, setting, written_whole
from .remote import TIMEOUT, ask

LINK = setting("link", required=True, help="Your seat's link, from the Table panel.")


@main.command()
@LINK
@click.argument("seq", type=click.IntRange(min=1))
@click.argument("reason")
def contest(link: str, seq: int, reason: str) -> None:
    """Contest the roll at event SEQ, as a player. The whole table reads the REASON."""
    _give(link, "contest", roll=seq, reason=reason)


@main.command()
@LINK
@click.argument("seq", type=click.IntRange(min=1))
@click.argument("verdict", type=click.Choice(VERDICTS))
@click.argument("ruling")
def rule(link: str, seq: int, verdict: str, ruling: str) -> None:
    """Close the contests of the roll at event SEQ, as the GM."""
    _give(link, "rule_on_contest", roll=seq, verdict=verdict, ruling=ruling)


@main.command()
@LINK
@click.argument("seq", type=click.IntRange(min=1), required=False)
@click.option("--all", "every", is_flag=True, help="Every secret roll that you may reveal.")
def reveal(link: str, seq: int | None, every: bool) -> None:
    """Show the whole table the secret roll at event SEQ."""
    if every == (seq is not None):
        raise click.UsageError("give either SEQ or --all")
    _give(link, "reveal_all" if every else "reveal", roll=seq)


@main.command()
@LINK
@click.argument("name")
@click.option("--at", type=click.IntRange(min=1), help="The event; by default, this moment.")
def bookmark(link: str, name: str, at: int | None) -> None:
    """Give a NAME to a moment, for replays. The whole table reads it."""
    _give(link, "bookmark", name=name, **({"seq": at} if at else {}))


@main.command()
@LINK
@click.option("--seq", type=click.IntRange(min=1), help="Only if this event is the one to go.")
def undo(link: str, seq: int | None) -> None:
    """Strike the latest roll or game command still standing, as the GM."""
    _give(link, "undo", seq=seq)


@main.command()
@LINK
@click.option("--seq", type=click.IntRange(min=1), help="Only if this event is the one to return.")
def redo(link: str, seq: int | None) -> None:
    """Take back the latest undo, as the GM, if nobody has played since."""
    _give(link, "redo", seq=seq)


@main.command()
@LINK
@click.option("--out", required=True, type=click.Path(dir_okay=False), help="The archive.")
@click.option("--full", is_flag=True, help="With every secret, as the GM. The table is told.")
@click.option(
    "--for-table",
    is_flag=True,
    help="With all but whispers and the binder, as the GM, for players to verify. It shows the "
    "walls and tokens of every map that was opened. The table is told.",
)
def download(link: str, out: str, full: bool, for_table: bool) -> None:
    """Save the archive of what your seat may see."""
    if full and for_table:
        raise click.UsageError("give either --full or --for-table")
    seat = seat_of(link)
    with progress_bar("Downloading") as progress, written_whole(out) as file:
        save = partial(clients.save_archive, full=full, for_table=for_table, progress=progress)
        ask(seat.server, lambda: save(seat, file))


def _give(link: str, command: str, roll: int | None = None, **args: Any) -> None:
    """Send a table command. `roll` names the roll that it is about, by any of its events."""
    seat = seat_of(link)

    async def give() -> int:
        # Fail now if the server is down: `Client` would keep trying to connect.
        await Api(seat.server).get("/healthz")
        if roll:
            args["seq"] = (await clients.roll_file(seat, roll))["seq"]
        async with clients.Client(seat, device="command-line") as table:
            return await table.do(command, **args)

    logged = ask(seat.server, give, TIMEOUT)
    where = f", in the file of roll {args['seq']}" if roll else ""
    click.echo(f"On record as event {logged}{where}")


def seat_of(link: str) -> clients.Seat:
    server, token = split_link(link, "token")
    if not token or not server.startswith(("http://", "https://")):
        raise click.UsageError("a seat's link ends in #token=…; in a shell, put it in quotes")
    return clients.Seat(server, token)
