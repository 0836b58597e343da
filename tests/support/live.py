"""A real server in the test's own reactor, and the clients that a test opens on it."""

import sqlite3
from contextlib import closing, contextmanager
from threading import Event

from twisted.internet import reactor, tcp

from support.postgres import sql
from support.raw import RawSocket, exchange, request_bytes
from support.waiting import pause, soon
from tablee.clients import Client, create_campaign, join
from tablee.clients.installed import installed_library
from tablee.server.app.assembly import Settings, start

ADMIN_KEY = "a-test-admin-key"


@contextmanager
def writer_held(store):
    """As during a slow sync: what is appended meanwhile waits, and is not durable yet."""
    holding, released = Event(), Event()
    store._writer._gathers = False
    store._writer.submit(lambda _: (holding.set(), released.wait()))
    holding.wait()
    try:
        yield lambda: store._writer._queue.qsize()
    finally:
        store._writer._gathers = True
        released.set()


def limit_pages(store, most):
    """SQLite then answers as it does to a full disk. It never goes below the present size."""
    return store._writer.submit(lambda db: db.execute(f"PRAGMA max_page_count = {most}").fetchall())


class LiveServer:
    def __init__(self, path):
        self.path = path
        self.port = 0
        self.server = None
        self.store_failures = []
        self.closing = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def store(self):
        return self.server.host.services.store

    async def start(self, library=None, **settings):
        settings = Settings(self.path, port=self.port, **{"admin_key": ADMIN_KEY} | settings)
        library = library or installed_library()
        self.server = await start(reactor, settings, library, self.store_failures.append)
        self.port = self.server.port

    async def stop(self):
        server, self.server = self.server, None
        if server:
            await soon(server.stop())

    async def restart(self, library=None, **settings):
        await self.stop()
        await self.start(library, **settings)

    async def close(self):
        for each in self.closing:
            await each.close()
        await self.stop()
        # Lets closing HTTP connections take their timers with them.
        await pause(0.01)

    async def table(self, game, *players):
        """The invitation, which holds the GM's seat, and a seat for each name."""
        invitation = await create_campaign(self.url, ADMIN_KEY, "Les Marais", game)
        return invitation, [await join(invitation.url, name) for name in players]

    async def client(self, seat, **options):
        self.closing.append(Client(seat, **options))
        return await soon(self.closing[-1].connect())

    async def http(self, method, path, body=b"", bearer=None, **headers):
        return await exchange(self.port, request_bytes(method, path, body, bearer, **headers))

    async def socket(self, **handshake):
        """A raw socket that has not said hello."""
        self.closing.append(socket := RawSocket())
        return await socket.upgrade(self.port, **handshake)

    async def raw(self, seat, **hello):
        """A raw socket that has had its first view. It keeps its seat as `seat`."""
        socket = await self.socket()
        socket.seat = seat
        socket.send("hello", token=seat.token, **hello)
        await socket.until(lambda: socket.all("view"))
        return socket

    async def raw_table(self, game, *players):
        """A raw socket for the GM, then one for each name."""
        invitation, seats = await self.table(game, *players)
        return [await self.raw(seat) for seat in (invitation.gm, *seats)]

    def server_side(self, wire):
        """The server's transport for a raw connection, once it has accepted it."""
        accepted = (each for each in reactor.getReaders() if isinstance(each, tcp.Server))
        port = wire.transport.getHost().port
        return next((each for each in accepted if each.getPeer().port == port), None)

    def count_welcomed(self):
        return sum(each._session.feed is not None for each in self.server.sockets.sockets)

    def drop_sockets(self):
        for each in list(self.server.sockets.sockets):
            each.transport.abortConnection()

    def sql(self, statement, *parameters):
        """While the server runs, this can only read: it must stay the one that checkpoints."""
        if isinstance(self.path, str):
            return sql(self.path, statement.replace("?", "%s"), *parameters)
        uri = f"{self.path.as_uri()}?mode={'ro' if self.server else 'rw'}"
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as db:
            return db.execute(statement, parameters).fetchall()

    def count_events(self):
        return self.sql("SELECT count(*) FROM events")[0][0]
