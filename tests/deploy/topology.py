"""The compose file's topology from plain processes, behind the Caddyfile that is shipped.

It needs Caddy, on the path or named by `CADDY`, so it runs only when this file is named.
"""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults

from support.logs import read_archive
from support.process import ServerProcess
from support.waiting import eventually, pause, soon
from tablee.clients import Client, create_campaign, join

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# Keeps Caddy on loopback, with its own authority, and out of the system's trust store.
LOCAL = """{{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    ocsp_stapling off
}}
import {shipped}
"""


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


@contextmanager
def caddy(folder, domain, nodes):
    program = os.environ.get("CADDY") or shutil.which("caddy")
    assert program, "this needs Caddy"
    (folder / "Caddyfile").write_text(LOCAL.format(shipped=CADDYFILE))
    variables = {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    variables["TABLEE_DOMAIN"] = domain
    variables["TABLEE_NODES"] = " ".join(f"127.0.0.1:{node.port}" for node in nodes)
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen([program, "run"], cwd=folder, env=variables, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()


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


def sockets_on(node):
    lines = fetch(f"{node.url}/metrics", node.admin_key)[1].decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("tablee_sockets "))


@pytest.mark.parametrize(
    "fault", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP], ids=lambda s: s.name
)
@ensureDeferred
async def test_a_table_plays_on_when_a_node_goes(deployed, fault):
    url, nodes = deployed
    await eventually(lambda: fetch(f"{url}/healthz")[0] == 200)
    key = nodes[0].admin_key
    assert fetch(f"{url}/metrics", key)[0] == 404
    invitation = await create_campaign(url, key, "Les Marais", "free")
    seats = [invitation.gm]
    for name in "ABCDEF":
        seats.append(await join(f"{url}/#{invitation.url.partition('#')[2]}", name))
    clients = [await soon(Client(seat).connect()) for seat in seats]
    assert all(sockets_on(node) for node in nodes)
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
    _, records = read_archive(fetch(f"{url}/api/export?campaign={seats[0].campaign}", key)[1])
    spoken = [record.body for record in records if b"\xa4said" in record.body]
    assert [sum(text in body for body in spoken) for text in said] == [1] * 210
    assert not any(each.alarms for each in clients)
    print(f"\n{fault.name}: the longest wait for an answer was {max(waits):.2f} s")
