"""`tablee games`: checking a definition, and getting a starter or the schema."""

import sys
from pathlib import Path

import click

from tablee.games.contract.language import LANGUAGES
from tablee.games.definitions.format import schema
from tablee.games.definitions.game import Rules
from tablee.games.definitions.mistakes import Invalid
from tablee.games.definitions.starters import STARTERS, starter
from tablee.server.transfer.definition_file import LARGEST, source_in, written

from .base import main, printable

_LANGUAGE = click.option(
    "--language", type=click.Choice(LANGUAGES), default="en", show_default=True
)


@main.group()
def games() -> None:
    """Work on a game that is described by a file."""


def rules_at(path: Path, language: str = "en") -> Rules:
    """The rules in a file. If it has mistakes, name each and exit with 1."""
    source = None
    try:
        with path.open("rb") as file:
            source = source_in(file.read(LARGEST + 1))
        return Rules(source)
    except Invalid as error:
        for each in error.mistakes:
            keys = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in each.path)[1:]
            column = "" if each.at is None else f":{each.at + 1}"
            where = f" ({keys}{column})" if keys else ""
            click.echo(printable(f"{path.name}: {each.in_full(source, language)}{where}"))
        sys.exit(1)


@games.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_LANGUAGE
def check(file: Path, language: str) -> None:
    """Name each mistake in a definition, with its place. Exits with 1 if there is any."""
    rules = rules_at(file, language)
    verdict = "aucune erreur" if language == "fr" else "no mistake"
    click.echo(printable(f"{rules.definition.name}: {verdict} (SHA-256 {rules.hash})"))


@games.command("starter")
@click.argument("name", type=click.Choice(STARTERS))
@_LANGUAGE
def print_starter(name: str, language: str) -> None:
    """Print a starter's definition, to begin your own from."""
    click.echo(starter(name, language).encode(), nl=False)


@games.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of definitions."""
    click.echo(written(schema()), nl=False)
