"""Fixtures for tests of sending: quick timers, a clock to move, and the stand-ins."""

import time

import pytest
import pytest_twisted
from msgpack import unpackb

from support import stand_ins
from support.guild import KIT, rows
from support.live import ADMIN_KEY
from support.waiting import eventually, pause, soon
from tablee.server.limits.rates import Access, Limits
from tablee.server.sending import dispatcher, outbox
from tablee.server.services import Services

LOOPBACK = Access(Limits(scale=0), hook_hosts=("127.0.0.1",))


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(dispatcher, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(outbox, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(outbox, "LINGER_SECONDS", 0.05)


@pytest.fixture
def later(monkeypatch):
    """Moves the time that the server reads, and writes in the log, forward by some seconds."""
    now, moves = Services.now, []

    # Patched once, since a channel keeps the method that it was made with.
    monkeypatch.setattr(Services, "now", lambda services: now(services) + int(sum(moves) * 1000))
    monkeypatch.setattr(stand_ins.PushService, "now", lambda _: time.time() + sum(moves))
    return moves.append


@pytest_twisted.async_fixture()
async def sender(quick, serve, tmp_path):
    """A server that may call loopback."""
    return await serve(tmp_path / "tablee.db", access=LOOPBACK)


@pytest.fixture
def receiver():
    with stand_ins.Receiver() as running:
        yield running


@pytest.fixture
def discord():
    with stand_ins.Discord() as running:
        yield running


@pytest.fixture
def push_service():
    with stand_ins.PushService() as running:
        yield running


async def asleep(live):
    """Until all that can be sent for now has been, and no server holds a campaign."""
    # A test that calls this in a loop must let the server run, even when nothing is due yet.
    await pause(0.01)
    query = "SELECT 1 FROM due WHERE node IS NOT NULL OR at <= ?"
    await eventually(
        lambda: not (live.sql(query, live.server.host.services.now()) or _is_rate_limited(live))
    )


def _is_rate_limited(live):
    """Whether a campaign sleeps until a limit is reset, and not because a try has failed."""
    rows = live.sql("SELECT at, progress FROM due JOIN subscriptions USING (campaign)")
    found = ((at, unpackb(progress)) for at, progress in rows)
    return any(at == each["not_before"] and not each["tries"] for at, each in found)


async def shown_to_the_host(live):
    return (await live.http("GET", "/api/host", bearer=ADMIN_KEY)).json["failing"]


async def adventure(live):
    """A guild with an hour for each turn, where the first of two players is up."""
    invitation, seats = await live.table("guild", "Anne", "Luc")
    gm, *players = [await live.client(seat) for seat in (invitation.gm, *seats)]
    await soon(gm.do("guild.found", name="Les Lanternes", motto="Jamais dans le noir"))
    for player, seat, name in zip(players, ("s2", "s3"), ("Éloïse", "Brann"), strict=True):
        sheet = {"name": name, "concept": "Garde", "ability": "ninja", "items": rows(*KIT)}
        await soon(player.do("guild.make_adventurer", seat=seat, **sheet))
    await soon(gm.do("set_option", option="deadline.turn", value="1_hour"))
    await soon(gm.do("guild.start_adventure", title="Le marais"))
    return invitation.gm, seats, (gm, *players)
