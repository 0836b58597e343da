"""The host can always delete a campaign, while the other tables play on."""

import os
import shutil
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred

from support.appends import append
from support.commands import checked, contents, tablee
from support.past import CAMPAIGN, Played
from support.past import serve as put
from support.waiting import soon
from tablee.clients import create_campaign
from tablee.server.store import Listing, deleting
from tablee.server.store.sqlite.room import RESERVE

MIB = 2**20
FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "format_1" / "store.db"


def room_taken(path):
    return sum(each.stat().st_size for each in path.parent.glob(f"{path.name}*"))


def noise():
    return {"text": os.urandom(5000).hex()}


@ensureDeferred
async def test_other_tables_commit_between_the_steps_of_a_deletion(address, serve):
    live = await serve(address)
    (other,) = await live.raw_table("free")
    listing = Listing("long", "Longue", "free", 1)
    await live.store.append(append("long", *range(1, 20 * deleting.MOST_ROWS), listing=listing))
    deletion, left = soon(live.server.host.delete("long")), set()
    while not deletion.called:
        await other.do("say", {"text": "On joue"})
        left.add(live.sql("SELECT count(*) FROM events WHERE campaign = 'long'")[0][0])
    await deletion
    assert len(left) > 3 and "long" not in str(contents(address))


@pytest.mark.parametrize("is_first_release", [False, True])
@ensureDeferred
async def test_the_file_shrinks_by_what_was_deleted(serve, tmp_path, is_first_release):
    path = tmp_path / "tablee.db"
    if is_first_release:
        shutil.copy(FIRST_RELEASE, path)
    live = await serve(path)
    path.with_name("tablee.db.version-1.backup").unlink(missing_ok=not is_first_release)
    (greedy,), (other,) = await live.raw_table("free"), await live.raw_table("free")
    await live.restart()
    before = path.stat().st_size
    greedy, other = await live.raw(greedy.seat), await live.raw(other.seat)
    for _ in range(5):
        await greedy.flood(10)
        await other.do("say", {"text": "Entre deux"})
    await live.restart()
    assert path.stat().st_size > before + 1.5 * MIB
    await live.server.host.delete(greedy.seat.campaign)
    assert room_taken(path) < before + RESERVE + MIB / 8
    assert await checked(path) == {}


@ensureDeferred
async def test_a_deletion_that_was_cut_short_is_out_of_reach_and_ends_at_the_next_start(live):
    (gm,) = await live.raw_table("free")
    await live.store.unlist(gm.seat.campaign)
    assert (await live.http("GET", "/api/evenings", bearer=gm.seat.token)).status == 401
    assert await checked(live.path) == {}
    await live.restart()
    assert gm.seat.campaign not in str(contents(live.path))


@pytest.mark.parametrize("address", ["sqlite"], indirect=True)
@pytest.mark.parametrize("by", ["the server", "the server, after a crash", "the command line"])
@ensureDeferred
async def test_the_campaign_that_filled_the_disk_is_deleted_and_play_resumes(address, process, by):
    server, disk, sockets = process
    tables = [await create_campaign(server.url, server.admin_key, name, "free") for name in "AB"]
    greedy, other = [await sockets.raw(each.gm) for each in tables]
    with disk.being("small", RESERVE + 3 * MIB):
        while (answer := await greedy.answer(greedy.start("say", noise())))["t"] == "done":
            pass
        assert answer["code"] == "storage_full"
        assert (await other.refusal("say", noise()))["code"] == "storage_full"
        if by == "the command line":
            server.kill()
            server.run("campaigns", "delete", greedy.seat.campaign, "--yes")
            server.start()
        else:
            if by != "the server":
                server.kill()
                server.start()
            path = f"/api/campaigns/{greedy.seat.campaign}"
            assert (await sockets.http("DELETE", path, bearer=server.admin_key)).status < 300
        assert room_taken(address) < RESERVE + MIB / 2
        await (await sockets.raw(other.seat)).do("say", noise())
    assert "1 campaign, 0 damaged" in await tablee("check", "--store", address)


@pytest.mark.parametrize("address", ["sqlite"], indirect=True)
@ensureDeferred
async def test_a_disk_that_filled_up_while_the_server_was_stopped_allows_it_too(address, process):
    server, disk, _ = process
    gm = (await create_campaign(server.url, server.admin_key, "A", "free")).gm
    server.process.terminate()
    server.process.communicate()
    with disk.being("small", room_taken(address)):
        server.run("campaigns", "delete", gm.campaign, "--yes")
    assert gm.campaign not in str(contents(address))
    server.start()


@pytest.mark.parametrize("address", ["postgres"], indirect=True)
@ensureDeferred
async def test_on_postgresql_a_deletion_needs_no_file_to_grow(address, process):
    server, disk, sockets = process
    greedy = await sockets.raw(
        (await create_campaign(server.url, server.admin_key, "A", "free")).gm
    )
    await greedy.flood(10)
    with disk.being("full"):
        path = f"/api/campaigns/{greedy.seat.campaign}"
        assert (await sockets.http("DELETE", path, bearer=server.admin_key)).status < 300
    assert greedy.seat.campaign not in str(contents(address))


READS = [
    *("replay?after=700", "recap?after=0", "chronicle", "chronicle?format=html", "view?at=900"),
    *("evenings", "export", "search"),
]


@pytest.mark.parametrize("path", READS)
@ensureDeferred
async def test_a_request_ends_when_its_campaign_is_deleted_under_it(address, serve, path):
    live, played = await serve(address), Played()
    played.chat(1200)
    gm, *_ = await put(live, played)
    await live.raw(gm)
    live.server.cache_builder.stop()
    store, read, reads, deleted = live.store, live.store.read, [], []

    async def read_then_delete(*asked):
        reads.append(page := await read(*asked))
        if len(page) > 1 and not deleted:
            deleted.append(len(reads))
            await live.server.host.delete(CAMPAIGN)
        return page

    store.read = lambda *asked: Deferred.fromCoroutine(read_then_delete(*asked))
    method, body = ("POST", {"text": "nulle part"}) if path == "search" else ("GET", b"")
    answer = await live.http(method, f"/api/{path}", body, gm.token)
    assert len(reads) <= deleted[0] + 2 and not store.damaged
    # A download that has begun is broken off.
    assert path == "export" or answer.refusal == (404, "unknown_campaign")
