"""From what `--store` says to an open store."""

from pathlib import Path

from ..reactor import Reactor
from . import Store, StoreError
from .sqlite import SqliteStore

Address = str | Path
"""The path of a SQLite file, or `postgresql://…`."""


def open_store(reactor: Reactor, address: Address) -> Store:
    """Raises `StoreError`, whose message is fit to print: it never holds a password."""
    if isinstance(address, str) and "://" in address:
        raise StoreError("a store is the path of a SQLite file")
    return SqliteStore(reactor, Path(address).expanduser())
