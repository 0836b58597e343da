"""Deadlines, the X card, a change of role and the list of one's tables, over real sockets."""

import pytest
import pytest_twisted
from twisted.internet.defer import Deferred, gatherResults

from support.live import ADMIN_KEY
from support.sending import adventure, asleep
from support.waiting import eventually, pause, soon
from tablee.clients import Refused, fork_campaign
from tablee.events.serialize import unpack

HOUR = 3600


def logged(live, kind):
    bodies = (unpack(body) for (body,) in live.sql("SELECT body FROM events ORDER BY seq"))
    return [body for body in bodies if body["type"] == kind]


async def standing(live, seat, query=""):
    return (await live.http("GET", f"/api/awaited{query}", bearer=seat.token)).json


@pytest_twisted.ensureDeferred
async def test_a_deadline_outlasts_restarts_and_falls_once_however_late(live, later):
    _, (anne, luc), clients = await adventure(live)
    for client in clients:
        await client.close()
    later(HOUR / 2)
    await live.restart()
    (deadline,) = (await standing(live, anne))["deadlines"]
    assert deadline["kind"] == "turn" and HOUR / 4 < deadline["left"] <= HOUR / 2
    assert logged(live, "deadline_passed") == []

    await live.stop()
    later(100 * HOUR)
    await live.start()
    assert (await standing(live, anne))["awaited"] == []
    assert (await standing(live, luc))["awaited"] == ["turn"]
    await live.restart()
    assert (await standing(live, luc))["deadlines"][0]["left"] > HOUR / 2
    await pause(0.05)
    (passed,) = logged(live, "deadline_passed")
    assert passed["by"] == "s1" and passed["override"] == "time is up"
    search = await live.http("POST", "/api/search", {"text": "attente"}, luc.token)
    assert search.json["found"][0]["line"] == "Le temps d’attente est écoulé. (délai écoulé)"


@pytest_twisted.ensureDeferred
async def test_deadlines_fall_with_nobody_connected_and_stop_after_an_idle_round(
    quick, serve, address, later
):
    live = await serve(address)
    _, (anne, _), clients = await adventure(live)
    for client in clients:
        await client.close()
    for seconds, passed in ((HOUR - 60, 0), (61, 1), (HOUR + 1, 2), (9 * HOUR, 2)):
        await live.restart()
        await asleep(live)
        later(seconds)
        await asleep(live)
        assert len(logged(live, "deadline_passed")) == passed
    assert len(logged(live, "deadlines_stopped")) == 1 and live.server.host.states() == {}
    assert (await standing(live, anne))["awaited"] == ["turn"]


@pytest_twisted.ensureDeferred
async def test_a_deadline_falls_in_a_fork_that_nobody_has_opened(sender, later):
    gm, _, _ = await adventure(sender)
    await fork_campaign(sender.url, ADMIN_KEY, gm.campaign)
    await sender.server.host.delete(gm.campaign)
    await asleep(sender)
    later(HOUR + 1)
    await asleep(sender)
    assert len(logged(sender, "deadline_passed")) == 1


@pytest_twisted.ensureDeferred
async def test_a_deadline_falls_at_an_open_table_and_the_gm_can_undo_it(live, later):
    _, (anne, _), (gm, _, luc) = await adventure(live)
    await live.stop()
    later(HOUR - 1)
    await live.start()
    await standing(live, anne)
    await soon(luc.until(lambda: luc.view["awaited"] == ["turn"]))
    await soon(gm.do("undo"))
    now = await standing(live, anne)
    assert now["awaited"] == ["turn"] and now["deadlines"][0]["left"] > HOUR / 2


@pytest_twisted.ensureDeferred
async def test_a_clock_that_is_set_back_adds_nothing_to_a_deadline(live, later):
    _, (anne, _), _ = await adventure(live)
    later(HOUR / 2)
    (before,) = (await standing(live, anne))["deadlines"]
    later(-2 * HOUR)
    (after,) = (await standing(live, anne))["deadlines"]
    assert 0 < after["left"] <= before["left"] <= HOUR / 2


@pytest_twisted.ensureDeferred
async def test_two_nodes_that_find_a_deadline_passed_skip_one_turn(nodes, later):
    _, (anne, _), (gm, *_) = await adventure(nodes[0])
    await standing(nodes[1], anne)
    later(HOUR)
    await gatherResults([Deferred.fromCoroutine(standing(node, anne)) for node in nodes])
    await soon(gm.do("say", text="Et maintenant ?"))
    log = unpack((await nodes[0].http("GET", "/api/events", bearer=anne.token)).body)["events"]
    assert [unpack(each["body"])["type"] for each in log].count("deadline_passed") == 1
    assert gm.view["turns"]["turn"] == 2


@pytest_twisted.ensureDeferred
async def test_the_list_of_tables_counts_only_what_others_said_to_that_seat(live):
    _, (anne, luc), (gm, player, _) = await adventure(live)
    read = (await standing(live, anne))["seq"]
    await soon(gm.do("say", text="Bonsoir"))
    await soon(gm.do("say", text="Psst", to=["s3"]))
    await soon(player.do("say", text="Me voilà"))
    counts = [(await standing(live, seat, f"?after={read}"))["unread"] for seat in (anne, luc)]
    assert counts == [1, 3]
    assert (await standing(live, anne, "?after=999999"))["unread"] == 0
    assert (await live.http("GET", "/api/awaited", bearer="guess")).json["code"] == "bad_token"


@pytest_twisted.ensureDeferred
async def test_no_byte_of_the_store_or_of_an_archive_says_who_played_the_x_card(live):
    gm, anne, luc = await live.raw_table("free", "Anne", "Luc")

    def all_but_events():
        names = live.sql("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'events'")
        return {name: live.sql(f"SELECT * FROM {name}") for (name,) in names}

    before, start = all_but_events(), live.count_events()
    for socket, command, count in ((anne, "pause", 0), (luc, "resume", 1), (anne, "pause", 0)):
        answers = len(socket.all("done") + socket.all("refused"))
        socket.send("do", id=f"telltale-{command}", command=command, args={"pause": count})
        await socket.until(lambda s=socket, n=answers: len(s.all("done") + s.all("refused")) > n)
    assert [each["code"] for each in anne.all("refused")] == ["stale"]
    assert all_but_events() == before
    stored = live.sql("SELECT body, mark, audience FROM events WHERE seq > ?", start)
    assert [(unpack(body), mark, to) for body, mark, to in stored] == [
        ({"type": kind, "v": 1, "data": {"pause": 1}}, b"", None) for kind in ("paused", "resumed")
    ]
    archive = (await live.http("POST", "/api/export/full", b"{}", gm.seat.token)).body
    files = b"".join(each.read_bytes() for each in live.path.parent.glob("tablee.db*"))
    assert b"paused" in archive and b"paused" in files
    assert b"telltale" not in archive + files


@pytest_twisted.ensureDeferred
async def test_an_open_page_gains_and_loses_the_gms_sight_with_its_role(live):
    invitation, (seat,) = await live.table("free", "Anne")
    gm, anne = await live.client(invitation.gm), await live.raw(seat)
    await soon(gm.do("set_role", seat="s2", role="gm"))
    await eventually(lambda: live.count_welcomed() == 1)
    anne = await live.client(seat)
    assert anne.view["invite"] == gm.view["invite"]

    await soon(anne.do("set_role", seat="s1", role="player"))
    await soon(anne.do("roll", expr="1d20", mode="blind"))
    with pytest.raises(Refused):
        await soon(gm.do("undo"))
    demoted = await live.raw(invitation.gm, after=0)
    assert "invite" not in demoted.all("view")[0]["sections"]
    assert "body" not in demoted.all("events")[-1]["events"][-1]
