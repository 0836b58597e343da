"""Putting a server together, and taking it apart in order."""

import os
from collections.abc import Callable
from typing import Any

from attrs import frozen
from twisted.internet.defer import maybeDeferred

from .api import Api
from .campaign import Services
from .host import IDLE_SECONDS, Host
from .keys import Keys
from .library import Library
from .robots import PACE
from .site import TableSite
from .store import StoreFailed
from .store.opening import Address, open_store
from .websocket import SocketFactory


@frozen
class Settings:
    store: Address
    host: str = "127.0.0.1"
    port: int = 8080
    admin_key: str | None = None
    public_url: str | None = None
    idle_seconds: float = IDLE_SECONDS
    bot_pace: float = PACE


@frozen
class Server:
    host: Host
    sockets: SocketFactory
    listening: Any

    @property
    def port(self) -> int:
        return int(self.listening.getHost().port)

    async def stop(self) -> None:
        await maybeDeferred(self.listening.stopListening)
        await self.host.close()
        await self.sockets.close_all()
        await self.host.services.store.close()


async def start(
    reactor: Any, settings: Settings, library: Library, on_failure: Callable[[StoreFailed], None]
) -> Server:
    store = open_store(reactor, settings.store)
    try:
        keys = await Keys.kept_in(store, os.urandom, settings.admin_key)
        services = Services(reactor, store, keys, os.urandom, library, settings.public_url)
        host = Host(services, on_failure, settings.idle_seconds, settings.bot_pace)
        sockets = SocketFactory(host, reactor)
        site = TableSite(Api(host), sockets, reactor)
        listening = reactor.listenTCP(settings.port, site, backlog=1024, interface=settings.host)
    except BaseException:
        await store.close()
        raise
    return Server(host, sockets, listening)
