"""`tablee simulate`."""

from pathlib import Path
from typing import BinaryIO

import click

from tablee.clients.installed import installed_library
from tablee.games import Refusal
from tablee.games.definitions.starters import BLANK
from tablee.games.engine.rulebook import explain

from .base import main
from .games import rules_at


@main.command()
@click.option(
    "--game", required=True, help="The name of an installed game, or a definition's path."
)
@click.option("--luck", is_flag=True, help="Play with the bag of luck.")
@click.option("--commands", required=True, type=click.IntRange(min=0), help="How many to play.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same archive.")
@click.option("--out", required=True, type=click.File("wb", atomic=True), help="The archive.")
def simulate(game: str, luck: bool, commands: int, seed: int, out: BinaryIO) -> None:
    """Let bots play through the real rules, and write the full archive."""
    from tablee.clients.bots.simulation import Simulation

    library, definition = installed_library(), None
    if game not in library.games and Path(game).is_file():
        game, definition = BLANK, rules_at(Path(game)).text
    try:
        rulebook = library.rulebook(game, ["luck"] if luck else [])
    except Refusal as refusal:
        raise click.ClickException(explain(refusal, "en")) from refusal
    simulation = Simulation(rulebook, seed, definition)
    out.writelines(simulation.archive(commands))
    click.echo(f"{commands} commands gave {simulation.state.seq} events", err=True)
