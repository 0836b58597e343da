"""The compose file's topology from plain processes, behind the Caddyfile that is shipped.

It needs Caddy, on the path or named by `CADDY`, so it runs only when this file is named.
"""

import signal
import socket
import ssl
import time
import urllib.request
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults

from support.caddy import caddy
from support.logs import read_archive
from support.process import ServerProcess
from support.waiting import eventually, pause, soon
from tablee.clients import Client, create_campaign, export_archive, join


def fetch(url, bearer="", **headers):
    request = urllib.request.Request(url, headers={"authorization": f"Bearer {bearer}"} | headers)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=ssl.create_default_context()),
    )
    try:
        with opener.open(request, timeout=10) as answer:
            return answer.status, answer.read()
    except HTTPError as error:
        return error.code, error.read()
    except OSError:
        return None, b""


@pytest.fixture
def deployed(tmp_path, database, monkeypatch):
    """The public address, and the two nodes behind it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        domain = f"localhost:{free.getsockname()[1]}"
    variables = {"TABLEE_STORE": database, "TABLEE_TRUSTED_PROXY": "127.0.0.1 10.0.0.0/8"}
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "caddy/pki/authorities/local/root.crt"))
    with ExitStack() as stack:
        nodes = [stack.enter_context(ServerProcess(tmp_path, environment=variables)) for _ in "12"]
        stack.enter_context(caddy(tmp_path, domain, nodes))
        yield f"https://{domain}", nodes


def metric(node, name):
    lines = fetch(f"{node.url}/metrics", node.admin_key)[1].decode().splitlines()
    return sum(float(line.split()[1]) for line in lines if line.startswith(name))


def sockets_on(node):
    return metric(node, "tablee_sockets ")


@ensureDeferred
async def test_each_table_stays_on_one_node_and_tables_are_shared_out(deployed):
    url, nodes = deployed
    await eventually(lambda: fetch(f"{url}/healthz")[0] == 200)
    key, homes = nodes[0].admin_key, []
    for _ in range(20):
        # Made on a node, since Caddy would send it to either.
        seat = (await create_campaign(nodes[0].url, key, "Les Marais", "free")).gm
        seat = evolve(seat, server=url)
        loaded = metric(nodes[1], "tablee_campaigns")
        for _ in range(3):
            await export_archive(seat)
        home = int(metric(nodes[1], "tablee_campaigns") > loaded)
        clients = [await soon(Client(seat).connect()) for _ in range(3)]
        assert (sockets_on(nodes[home]), sockets_on(nodes[1 - home])) == (3, 0)
        homes.append(home)
        for each in clients:
            await each.close()
        await eventually(lambda: not any(map(sockets_on, nodes)))
    assert set(homes) == {0, 1}


@pytest.mark.parametrize("is_named", [True, False], ids=["named", "unnamed"])
@pytest.mark.parametrize(
    "fault", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP], ids=lambda s: s.name
)
@ensureDeferred
async def test_a_table_plays_on_when_a_node_goes(deployed, fault, is_named):
    url, nodes = deployed
    await eventually(lambda: fetch(f"{url}/healthz")[0] == 200)
    key = nodes[0].admin_key
    assert fetch(f"{url}/metrics", key)[0] == 404
    invitation = await create_campaign(url, key, "Les Marais", "free")
    seats = [invitation.gm]
    for name in "ABCDEF":
        seats.append(await join(f"{url}/#{invitation.url.partition('#')[2]}", name))
    campaign = seats[0].campaign
    seats = seats if is_named else [evolve(each, campaign="") for each in seats]
    clients = [await soon(Client(seat).connect()) for seat in seats]
    nodes.sort(key=sockets_on, reverse=True)
    waits, said = [], []

    async def play(client):
        for number in range(30):
            started = time.monotonic()
            await client.do("say", text=f"{client.seat}-{number}. [[1d6]]")
            waits.append(time.monotonic() - started)
            said.append(f"{client.seat}-{number}.".encode())
            await pause(0.1)

    try:
        playing = gatherResults([Deferred.fromCoroutine(play(each)) for each in clients])
        await eventually(lambda: len(said) > 50)
        nodes[0].process.send_signal(fault)
        await soon(playing)
    finally:
        nodes[0].kill()
        nodes[0].start()
        for each in clients:
            await each.close()
    _, records = read_archive(fetch(f"{url}/api/export?campaign={campaign}", key)[1])
    spoken = [record.body for record in records if b"\xa4said" in record.body]
    assert [sum(text in body for body in spoken) for text in said] == [1] * 210
    assert not any(each.alarms for each in clients)
    print(f"\n{fault.name}: the longest wait for an answer was {max(waits):.2f} s")
