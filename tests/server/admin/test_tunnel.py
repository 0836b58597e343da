"""`--share`, with stand-ins for the two programs."""

import os
import signal
import subprocess

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.threads import deferToThread

from support.damage import warnings
from support.live import ADMIN_KEY, LiveServer
from support.process import TABLEE, ServerProcess
from support.tunnels import StandIns, is_running
from support.waiting import eventually, soon
from tablee.clients import create_campaign
from tablee.server.admin import tunnel
from tablee.server.admin.tunnel_programs import PROGRAMS

TAILSCALE = "https://pc.tail12.ts.net"


@pytest.fixture
def share(live, tmp_path, monkeypatch):
    """Starts a tunnel on `live`. Gives the stand-ins, and the addresses at which it came up."""
    monkeypatch.setattr(tunnel, "FIRST_RETRY", 0.01)

    def share(name, *plan):
        programs, ups = StandIns(tmp_path, *plan), []
        for variable, value in programs.variables.items():
            monkeypatch.setenv(variable, value)
        live.server.share(PROGRAMS[name], lambda url, _: ups.append(url))
        return programs, ups

    return share


async def failing(live):
    return (await live.http("GET", "/api/host", bearer=ADMIN_KEY)).json["failing"]


async def printed_until(server, words):
    def read():
        lines = []
        while not lines or words not in lines[-1]:
            lines.append(server.process.stdout.readline())
            assert lines[-1], server.errors.read_text()
        return "".join(lines)

    return await soon(deferToThread(read))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "url"), [("cloudflare", "https://words-0.trycloudflare.com"), ("tailscale", TAILSCALE)]
)
@ensureDeferred
async def test_one_flag_lets_visitors_in_each_as_herself_and_none_as_the_host(tmp_path, name, url):
    programs = StandIns(tmp_path)
    variables = programs.variables | {"TABLEE_SHARE": name, "TABLEE_RATE_LIMIT": "0.004"}
    with ServerProcess(tmp_path, environment=variables) as server:
        assert f"\n  {url}/\n" in await printed_until(server, f"{url}/#key={server.admin_key}")
        invitation = await create_campaign(server.url, server.admin_key, "Les Marais", "free")
        assert invitation.url.startswith(f"{url}/#invite=")

        far = LiveServer(None)
        far.port = programs.runs[0]["port"]
        assert (await far.http("GET", "/api/host", visitor="203.0.113.9")).status == 401
        stranger = await far.socket(origin="https://elsewhere.test", visitor="203.0.113.8")
        assert " 403 " in stranger.handshake
        # Two connections are allowed from an address, whatever its headers claim.
        sockets = []
        for number in range(3):
            claims = dict.fromkeys(("x_forwarded_for", "cf_connecting_ip"), f"192.0.2.{number}")
            sockets.append(await far.socket(origin=url, visitor="203.0.113.2", **claims))
        sockets.append(other := await far.socket(origin=url, visitor="203.0.113.3"))
        assert [each.handshake.split()[1] for each in sockets] == ["101", "101", "429", "101"]
        other.send("hello", token=invitation.gm.token)
        assert (await other.until(lambda: other.all("welcome")))[0]["url"] == url
        await far.close()
        assert "203.0.113.2 met the limit" in server.errors.read_text()
        if name == "cloudflare":
            server.kill()
            await eventually(lambda: not is_running(programs.runs[0]["pid"]))
    assert not is_running(programs.runs[0]["pid"])


@ensureDeferred
async def test_a_program_that_dies_is_run_again_and_pages_get_its_new_address(live, share):
    programs, ups = share("cloudflare", "offline", "slow")
    await eventually(lambda: live.server.admin.tunnel._program.url)
    (problem,) = await failing(live)
    assert problem["what"] == "tunnel.down" and "failed to request" in problem["detail"]
    assert live.server.host.services.public_url is None
    programs.signal("go")
    await eventually(lambda: ups)
    (gm,) = await live.raw_table("free")
    assert (gm.welcome["url"], await failing(live)) == ("https://words-1.trycloudflare.com", [])

    os.kill(programs.runs[-1]["pid"], signal.SIGKILL)
    assert await gm.until(lambda: gm.close_code) == 4000
    assert (await live.raw(gm.seat)).welcome["url"] == "https://words-2.trycloudflare.com"
    await live.stop()
    assert len(programs.runs) == 3 and not is_running(programs.runs[-1]["pid"])


@pytest.mark.parametrize("comes_back", [True, False])
@ensureDeferred
async def test_a_lost_connection_is_shown_and_waited_for(live, share, monkeypatch, comes_back):
    programs, ups = share("cloudflare", "drops")
    await eventually(lambda: ups)
    monkeypatch.setattr(tunnel, "PATIENCE", 60 if comes_back else 0)
    programs.signal("drop")
    await eventually(lambda: live.server.admin.tunnel.problem)
    monkeypatch.setattr(tunnel, "PATIENCE", 60)
    if comes_back:
        assert [each["what"] for each in await failing(live)] == ["tunnel.down"]
        programs.signal("go")
    await eventually(lambda: len(ups) == 2)
    assert (ups[0] == ups[1], await failing(live)) == (comes_back, [])


@ensureDeferred
async def test_each_of_tailscales_faults_gets_its_steps_once(live, share):
    faults = ("signed_out", "operator", "port_taken", "asks_and_exits", "asks_and_exits")
    with warnings() as lines:
        programs, ups = share("tailscale", *faults, "asks_and_waits")
        await eventually(lambda: len(programs.runs) == 6)
        link = "https://login.tailscale.com/f/funnel?node=n1"
        assert await failing(live) == [{"what": "tunnel.approval", "detail": link}]
        programs.signal("go")
        assert await eventually(lambda: ups) == [TAILSCALE]
    for line, words in zip(lines, ("sign in", "--operator", "serve status", link), strict=True):
        assert words in line


@ensureDeferred
async def test_a_configuration_that_cloudflared_cannot_work_beside_is_named(live, share, tmp_path):
    (config := tmp_path / ".cloudflared" / "config.yaml").parent.mkdir()
    config.touch()
    _, ups = share("cloudflare")
    await eventually(lambda: ups)
    assert await failing(live) == [{"what": "tunnel.config", "detail": str(config)}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--share tailscale", "https://tailscale.com/download"),
        ("--share cloudflare --public-url https://table.test", "leave out --public-url"),
        ("--share cloudflare --host 127.0.0.2", "0.0.0.0"),
    ],
)
def test_what_cannot_work_is_refused_with_the_way_out(tmp_path, flags, words):
    command, variables = [*TABLEE, "serve", *flags.split()], {"PATH": str(tmp_path)}
    ended = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, timeout=60)
    assert ended.returncode == 1 and words in ended.stderr.decode()
    assert not list(tmp_path.iterdir())
