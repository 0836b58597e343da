"""A real server in the test's own reactor, and the clients that a test opens on it."""

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from tablee.clients import Client, create_campaign, join
from tablee.server.library import Library
from tablee.server.service import Settings, start

ADMIN_KEY = "a-test-admin-key"
PATIENCE = 20


def soon(awaitable):
    """Fail, rather than hang, on something that never happens."""

    async def wait():
        return await awaitable

    return Deferred.fromCoroutine(wait()).addTimeout(PATIENCE, reactor)


def pause(seconds):
    return deferLater(reactor, seconds)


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

    async def start(self, library=None, **settings):
        settings = Settings(self.path, port=self.port, admin_key=ADMIN_KEY, **settings)
        library = library or Library.installed()
        self.server = await start(reactor, settings, library, self.store_failures.append)
        self.port = self.server.port

    async def stop(self):
        server, self.server = self.server, None
        if server:
            await server.stop()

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
