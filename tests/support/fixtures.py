"""Fixtures for tests over real sockets."""

import pytest_twisted

from support.live import LiveServer
from support.toy import ToyGame
from tablee.server.library import Library


@pytest_twisted.async_yield_fixture()
async def live(tmp_path):
    """A server in this process, on a free loopback port and a SQLite file of its own."""
    server = LiveServer(tmp_path / "tablee.db")
    await server.start()
    yield server
    await server.close()


@pytest_twisted.async_fixture()
async def toy(live):
    """The toy game, now the only one that `live` serves."""
    game = ToyGame()
    await live.restart(Library([game]))
    return game
