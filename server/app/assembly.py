"""Putting a server together, and taking it apart in order."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import Factory, frozen
from twisted.internet.defer import maybeDeferred
from twisted.internet.task import LoopingCall

from tablee.games.library import Library
from tablee.server.admin.admin import Admin
from tablee.server.admin.backups import Backups
from tablee.server.admin.tunnel import Tunnel
from tablee.server.admin.tunnel_programs import Program
from tablee.server.cluster.node import Node
from tablee.server.host.bots import PACE
from tablee.server.host.host import IDLE_SECONDS, Host
from tablee.server.http.routes import Api
from tablee.server.http.site import TableSite
from tablee.server.keys import Keys, new_token
from tablee.server.limits.admission import Admission
from tablee.server.limits.rates import Access
from tablee.server.readmodels.background import CacheBuilder
from tablee.server.sending.dispatcher import Dispatcher
from tablee.server.services import Services
from tablee.server.store import SharedStore, StoreFailed
from tablee.server.store.opening import Address, open_store
from tablee.server.transfer.sweeper import start_sweeping, sweep_all
from tablee.server.websocket.protocol import SocketFactory


@frozen
class Settings:
    store: Address
    host: str = "127.0.0.1"
    port: int = 8080
    admin_key: str | None = None
    public_url: str | None = None
    idle_seconds: float = IDLE_SECONDS
    bot_pace: float = PACE
    access: Access = Factory(Access)
    backups: Path | None = None
    """The folder of automatic backups, if any are made."""
    backups_mib: int | None = None
    share: type[Program] | None = None
    """The tunnel that `tablee serve` runs, with `Server.share`."""


@frozen
class Server:
    host: Host
    sockets: SocketFactory
    listening: Any
    sweeper: LoopingCall
    cache_builder: CacheBuilder
    admin: Admin
    dispatcher: Dispatcher

    @property
    def port(self) -> int:
        return int(self.listening.getHost().port)

    def share(self, program: type[Program], on_up: Callable[[str, str | None], None]) -> None:
        """Run a tunnel. Whenever it comes up, `on_up` is given its address and the one before."""
        services = self.host.services

        def follow(url: str) -> None:
            before, services.public_url = services.public_url, url
            if url != before:
                # A page makes its invites from the address that it was welcomed with.
                self.sockets.have_all_reconnect()
            on_up(url, before)

        self.admin.tunnel = Tunnel(services.reactor, program, self.port, follow)

    async def stop(self) -> None:
        self.sweeper.stop()
        self.cache_builder.stop()
        await maybeDeferred(self.listening.stopListening)
        await self.listening.factory.drain()
        await self.dispatcher.stop()
        await self.host.close()
        await self.sockets.close_all()
        await self.admin.stop()
        await self.host.services.store.close()


async def open_host(
    reactor: Any, settings: Settings, library: Library, on_failure: Callable[[StoreFailed], None]
) -> Host:
    """A host on the settings' store, with no port open. Close the host, then its store."""
    store = open_store(reactor, settings.store)
    try:
        keys = await Keys.kept_in(store, os.urandom, settings.admin_key)
        node = None
        if isinstance(store, SharedStore):
            node = Node(reactor, store, new_token(os.urandom, 9))
            await node.start()
        else:
            await sweep_all(store)
    except BaseException:
        await store.close()
        raise
    admission = Admission(reactor, settings.access)
    services = Services(reactor, store, keys, os.urandom, library, settings.public_url, admission)
    return Host(services, on_failure, settings.idle_seconds, settings.bot_pace, node)


async def start(
    reactor: Any, settings: Settings, library: Library, on_failure: Callable[[StoreFailed], None]
) -> Server:
    host = await open_host(reactor, settings, library, on_failure)
    try:
        sockets = SocketFactory(host, reactor)
        admin = Admin(host, settings.store)
        dispatcher = Dispatcher(host)
        site = TableSite(Api(host, admin, dispatcher.courier), sockets, reactor)
        listening = reactor.listenTCP(settings.port, site, backlog=4096, interface=settings.host)
    except BaseException:
        await host.close()
        await host.services.store.close()
        raise
    if settings.backups:
        admin.backups = Backups(
            host.services, settings.store, settings.backups, settings.backups_mib
        )
    sweeper = start_sweeping(reactor, host.services.store)
    dispatcher.start()
    cache_builder = CacheBuilder(host.services, host.states)
    return Server(host, sockets, listening, sweeper, cache_builder, admin, dispatcher)
