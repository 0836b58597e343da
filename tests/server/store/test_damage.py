"""A damaged campaign costs only itself, and players, the log and every command say so."""

import json
import shutil
from pathlib import Path

import pytest
from attrs import define, evolve
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.threads import deferToThread

from support.commands import checked, contents, failure, tablee
from support.damage import PAGE, flip, leaves_of, overwrite, page_with, tamper, warnings
from support.live import ADMIN_KEY, LiveServer
from support.logs import read_archive
from support.postgres import sql
from support.waiting import eventually
from tablee.clients import Seat, export_archive, join
from tablee.server.cluster import node
from tablee.server.store import StoreError
from tablee.server.store.opening import open_store

REFUSED = 4001
D6 = {"expr": "1d6"}
LINES = 300
AT = "campaign = ? AND seq = ?"
OLD = 40


@define
class Pair:
    """Two campaigns in a stopped server: the one that a test harms, and the one that it spares."""

    live: LiveServer
    sick: Seat
    sound: Seat
    last: int

    @property
    def id(self):
        return self.sick.campaign

    @property
    def store(self):
        return "--store", self.live.path

    async def refusal(self):
        """What a player of the damaged campaign is told on connecting."""
        socket = await self.live.socket(language="en")
        socket.send("hello", token=self.sick.token)
        assert await socket.dismissal() == (REFUSED, "campaign_damaged")
        return socket.answers[None]["message"]

    async def plays(self, seat, live=None):
        """The records of a campaign that takes a roll, and whose archive then verifies."""
        live = live or self.live
        await (await live.raw(seat)).do("roll", D6)
        return read_archive(await export_archive(evolve(seat, server=live.url)))[1]

    async def is_deleted(self):
        answer = await self.live.http("DELETE", f"/api/campaigns/{self.id}", bearer=ADMIN_KEY)
        listed = (await self.live.http("GET", "/api/campaigns", bearer=ADMIN_KEY)).json["campaigns"]
        return answer.status < 300 and self.id not in [each["campaign"] for each in listed]


async def pair_in(live, game="free"):
    (sick,) = await live.raw_table(game)
    for id_ in [sick.start("say", {"text": f"Ligne {at:03}. " * 9}) for at in range(LINES)]:
        await sick.answer(id_)
    (sound,) = await live.raw_table("free")
    for _ in range(30):
        await sound.do("say", {"text": "Tout va bien. " * 9})
    await live.stop()
    return Pair(live, sick.seat, sound.seat, sick.seqs[-1])


def swap(address, id_):
    for old, new in ((OLD, -1), (OLD + 1, OLD), (-1, OLD + 1)):
        tamper(address, f"UPDATE events SET seq = ? WHERE {AT}", new, id_, old)


OLD_DAMAGE = {
    "byte": (lambda at, id_: flip(at, "events", "body", AT, id_, OLD), "does not match its hash"),
    "head": (lambda at, id_: flip(at, "events", "head", AT, id_, OLD), "does not match its hash"),
    "gap": (lambda at, id_: tamper(at, f"DELETE FROM events WHERE {AT}", id_, OLD), "is missing"),
    "order": (swap, "does not match its hash"),
    "audience": (
        lambda at, id_: tamper(at, f"UPDATE events SET audience = 's9' WHERE {AT}", id_, OLD),
        "has another audience than it was written with",
    ),
}


@pytest.mark.parametrize("kind", OLD_DAMAGE)
@ensureDeferred
async def test_an_old_event_that_is_damaged_is_never_served_and_is_named_everywhere(
    address, serve, tmp_path, kind
):
    pair, (harm, fault) = await pair_in(await serve(address)), OLD_DAMAGE[kind]
    live, cause = pair.live, f"event {OLD} {fault}"
    assert await checked(address) == {}
    harm(address, pair.id)
    assert cause in await failure("export", pair.id, "--out", tmp_path / "out", *pair.store)
    assert not (tmp_path / "out").exists()
    await live.start()
    with warnings() as logged:
        for path in ("replay?after=0", "events?after=39", "recap?after=0", "chronicle"):
            answer = await live.http("GET", f"/api/{path}", bearer=pair.sick.token)
            assert answer.refusal == (500, "campaign_damaged") and cause in answer.json["message"]
    assert logged == [f"Campaign {pair.id} is damaged: {cause}. Run tablee check"]
    assert (await live.http("GET", "/healthz")).json == {"status": "ok", "damaged": 1}
    metrics = (await live.http("GET", "/metrics", bearer=ADMIN_KEY)).body
    assert b"tablee_store_damage 1.0" in metrics
    listed = (await live.http("GET", "/api/campaigns", bearer=ADMIN_KEY)).json["campaigns"]
    assert [each.get("damaged") for each in listed] == [None, cause]
    assert await checked(address) == {pair.id: [cause]}
    # Its snapshot comes after the damage, so it can still be played, and restored as it is.
    await (await live.raw(pair.sick)).do("roll", D6)
    await pair.plays(pair.sound)
    backup, restored = tmp_path / "backup", tmp_path / "restored.db"
    assert f"{pair.id} at event {OLD}" in await failure("backup", backup, *pair.store)
    await tablee("restore", backup, "--store", restored)
    assert await checked(restored) == {pair.id: [cause]}
    await (await (await serve(restored)).raw(pair.sick)).do("roll", D6)

    assert await pair.is_deleted()
    assert await checked(address) == {} and pair.id not in str(contents(address))
    assert (await live.http("GET", "/healthz")).json == {"status": "ok"}


@pytest.mark.parametrize("witness", ["commands", "snapshots"])
@ensureDeferred
async def test_a_log_that_has_lost_its_end_is_found_and_can_be_restored_up_to_there(
    address, serve, tmp_path, witness
):
    pair = await pair_in(await serve(address))
    tamper(address, "DELETE FROM events WHERE campaign = ? AND seq > ?", pair.id, pair.last - 2)
    cause = f"event {pair.last - 1} is missing"
    if witness == "snapshots":
        tamper(address, "DELETE FROM commands")
        await pair.live.start()
        assert cause in await pair.refusal()
        await tablee("backup", tmp_path / "backup", *pair.store)
    else:
        tamper(address, "DELETE FROM snapshots")
        assert pair.id in await failure("backup", tmp_path / "backup", *pair.store)
    assert await checked(address) == {pair.id: [cause]}

    restore = "restore", tmp_path / "backup", "--store", tmp_path / "new.db"
    line = await failure(*restore)
    assert cause in line and f"--shorten={pair.id}" in line and f"--without={pair.id}" in line
    await tablee(*restore, f"--shorten={pair.id}")
    assert await checked(tmp_path / "new.db") == {}
    records = await pair.plays(pair.sick, await serve(tmp_path / "new.db"))
    assert sum(b"Ligne" in each.body for each in records) == LINES - 2


SECRETS = {
    "lane": (lambda at, *row: flip(at, "private", "value", *row), "lane:s1", "secret of lane s1"),
    "lost": (
        lambda at, where, *given: tamper(at, f"DELETE FROM private WHERE {where}", *given),
        *("lane:s1", "secret of lane s1"),
    ),
    "pile": (lambda at, *row: flip(at, "private", "value", *row), "sealing:%", "order of pile"),
}


@pytest.mark.parametrize("kind", SECRETS)
@ensureDeferred
async def test_no_die_comes_from_a_damaged_secret_and_a_restore_deals_new_ones(
    address, serve, tmp_path, kind
):
    live, (harm, name, cause) = await serve(address), SECRETS[kind]
    (gm,), (other,) = await live.raw_table("tarot"), await live.raw_table("free")
    await gm.do("tarot.recall", {"reason": "On bat les cartes"})
    pair = Pair(live, gm.seat, other.seat, gm.seqs[-1])
    await live.stop()
    assert await checked(address) == {}
    harm(address, "campaign = ? AND name LIKE ?", pair.id, name)
    await live.start()
    assert cause in await pair.refusal()
    ((found,),) = (await checked(address)).values()
    assert cause in found
    await pair.plays(pair.sound)
    await tablee("backup", tmp_path / "backup", *pair.store)
    await tablee("restore", tmp_path / "backup", "--store", tmp_path / "new.db")
    assert await checked(tmp_path / "new.db") == {}
    await pair.plays(pair.sick, await serve(tmp_path / "new.db"))


@ensureDeferred
async def test_a_secret_that_changes_under_a_running_node_is_not_taken_up(nodes, database):
    (gm,) = await nodes[0].raw_table("free")
    flip(database, "private", "value", "name = 'lane:s1'")
    await nodes[0].http("GET", "/api/evenings", bearer=gm.seat.token)
    await gm.dismissal()
    assert "secret of lane s1" in await Pair(nodes[0], gm.seat, gm.seat, 0).refusal()


@ensureDeferred
async def test_a_damaged_cache_is_noted_and_costs_nothing(address, serve):
    pair = await pair_in(await serve(address))
    flip(address, "snapshots", "snapshot", "campaign = ? AND name = 'state'", pair.id)
    said = await tablee("check", *pair.store)
    assert f"{pair.id} “Les Marais”: note: caches that are damaged" in said and "0 damaged" in said
    await pair.live.start()
    await pair.plays(pair.sick)
    await pair.live.stop()
    assert "note" not in await tablee("check", *pair.store)


BESIDE_THE_LOG = {
    "DELETE FROM campaigns WHERE campaign = ?": "missing from the list",
    "UPDATE campaigns SET game = 'gold' WHERE campaign = ?": "not that of its log",
    "DELETE FROM credentials WHERE holder = 's1' AND campaign = ?": "link of seat s1 is missing",
    "DELETE FROM credentials WHERE holder = 'invite' AND campaign = ?": "its invite",
}


@ensureDeferred
async def test_check_holds_the_list_the_links_and_the_keys_against_the_logs(address, serve):
    live = await serve(address)
    ids = [(await live.table("free"))[0].gm.campaign for _ in BESIDE_THE_LOG]
    await live.stop()
    for id_, statement in zip(ids, BESIDE_THE_LOG, strict=True):
        tamper(address, statement, id_)
    # The sweep at a start must not take the unlisted one for a copy that died.
    await live.start()
    await live.stop()
    found = await checked(address)
    for id_, cause in zip(ids, BESIDE_THE_LOG.values(), strict=True):
        assert len(found[id_]) == 1 and cause in found[id_][0]
    flip(address, "settings", "value", "name = 'signing'")
    assert all("signing key" in causes[-1] for causes in (await checked(address)).values())


@ensureDeferred
async def test_a_zeroed_page_of_one_log_leaves_the_rest_served_and_backed_up(live, serve, tmp_path):
    pair = await pair_in(live)
    tamper(live.path, "DELETE FROM snapshots")
    overwrite(live.path, page_with(live.path, "events", b"Ligne 100"))
    await live.start()
    with warnings() as logged:
        assert "cannot be read" in await pair.refusal()
    found = await checked(live.path)
    assert found.keys() == {None, pair.id} and "SQLite" in found[None][0]
    assert len(found[pair.id]) == 1
    assert logged == [f"Campaign {pair.id} is damaged: {found[pair.id][0]}. Run tablee check"]
    await pair.plays(pair.sound)

    backup, target = tmp_path / "backup", tmp_path / "new.db"
    assert f"{pair.id} at event" in await failure("backup", backup, *pair.store)
    assert f"Ligne {LINES - 1}".encode() in backup.read_bytes()
    await tablee("restore", backup, "--store", target, f"--shorten={pair.id}")
    new = await serve(target)
    assert 80 < sum(b"Ligne" in each.body for each in await pair.plays(pair.sick, new)) <= 100
    await pair.plays(pair.sound, new)

    assert await pair.is_deleted()
    await pair.plays(pair.sound)
    await live.restart()
    await pair.plays(pair.sound)
    assert not live.store_failures
    await tablee("backup", tmp_path / "second", *pair.store)


@pytest.mark.parametrize(
    "name",
    [
        *("sqlite_autoindex_events_1", "sqlite_autoindex_credentials_1", "campaigns"),
        *("sqlite_autoindex_snapshots_1", "snapshots", "commands", "private"),
    ],
)
@ensureDeferred
async def test_whatever_else_is_zeroed_a_backup_and_a_restore_lose_no_event_and_no_link(
    live, serve, tmp_path, name
):
    pair = await pair_in(live)
    before = contents(live.path)["events"]
    leaves = leaves_of(live.path, name)
    overwrite(live.path, leaves[len(leaves) // 2])
    assert await checked(live.path)
    assert "is damaged" in await failure("backup", tmp_path / "backup", *pair.store)
    assert contents(tmp_path / "backup")["events"] == before
    await tablee("restore", tmp_path / "backup", "--store", tmp_path / "new.db")
    assert await checked(tmp_path / "new.db") == {}
    new = await serve(tmp_path / "new.db")
    for seat in (pair.sick, pair.sound):
        await pair.plays(seat, new)
    await join(f"{new.url}/#invite={(await new.raw(pair.sick)).view['invite']}", "Anne")


@pytest.mark.parametrize("name", ["sqlite_autoindex_credentials_1", "snapshots"])
@ensureDeferred
async def test_play_goes_on_without_the_caches_or_the_index_of_links(live, name):
    pair = await pair_in(live)
    overwrite(live.path, leaves_of(live.path, name)[0])
    await live.start()
    for seat in (pair.sick, pair.sound):
        await pair.plays(seat)
    assert await pair.is_deleted()


@pytest.mark.parametrize("name", ["credentials", "settings"])
@ensureDeferred
async def test_a_campaign_whose_links_or_keys_are_lost_is_restored_and_gets_a_new_link(
    live, serve, tmp_path, name
):
    (gm,) = await live.raw_table("free")
    await gm.do("say", {"text": "Avant"})
    await live.stop()
    overwrite(live.path, leaves_of(live.path, name)[0])
    backup, new = tmp_path / "backup", ("--store", tmp_path / "new.db")
    assert "cannot be read" in await failure("backup", backup, "--store", live.path)
    await tablee("restore", backup, *new)
    id_ = (await tablee("campaigns", "list", *new)).split()[0]
    token = (await tablee("campaigns", "link", id_, *new)).strip().partition("#token=")[2]
    assert await checked(new[1]) == {}
    pair = Pair(await serve(new[1]), evolve(gm.seat, token=token), gm.seat, 0)
    assert any(b"Avant" in each.body for each in await pair.plays(pair.sick))


@ensureDeferred
async def test_a_deletion_does_not_follow_a_damaged_index_to_another_campaign_s_row(live):
    (sick,), (sound,) = await live.raw_table("free"), await live.raw_table("free")
    pair = Pair(live, sick.seat, sound.seat, 3)
    await live.stop()
    # An entry of the index is a campaign, a seq and a rowid. Row 5 is the other's second event.
    (leaf,) = leaves_of(live.path, "sqlite_autoindex_events_1")
    entry = live.path.read_bytes().index(pair.id.encode() + b"\3\3", leaf)
    overwrite(live.path, entry + len(pair.id) + 1, b"\5")
    assert "index" in (await checked(live.path))[pair.id][0]
    await live.start()
    assert await pair.is_deleted()
    await pair.plays(pair.sound)


@pytest.mark.parametrize("leaf", [0, -1])
@ensureDeferred
async def test_others_still_write_when_the_first_or_last_page_of_events_is_zeroed(live, leaf):
    (other,) = await live.raw_table("free")
    for _ in range(30):
        await other.do("say", {"text": "La première page. " * 9})
    pair = await pair_in(live)
    overwrite(live.path, leaves_of(live.path, "events")[leaf])
    await live.start()
    for _ in range(3):
        await pair.plays(pair.sick)


@ensureDeferred
async def test_a_file_cut_short_is_refused_as_it_is_and_its_start_is_saved(live, serve, tmp_path):
    (early,) = await live.raw_table("free")
    pair = await pair_in(live)
    whole = live.path.read_bytes()
    for size in (0, 100, PAGE, len(whole) - 3 * PAGE):
        live.path.write_bytes(whole[:size])
        with pytest.raises(StoreError, match=r"cut short|run tablee check"):
            open_store(reactor, live.path)
        assert live.path.read_bytes() == whole[:size]
        assert None in await checked(live.path)
    assert "cut short" in await failure("backup", tmp_path / "backup", *pair.store)
    shorten = f"--shorten={pair.id}", f"--without={pair.sound.campaign}"
    await tablee("restore", tmp_path / "backup", "--store", tmp_path / "new.db", *shorten)
    new = await serve(tmp_path / "new.db")
    for seat in (early.seat, pair.sick):
        await pair.plays(seat, new)


@ensureDeferred
async def test_a_lost_wal_and_a_lost_file_are_said(live, serve, tmp_path):
    await live.raw_table("free")
    for name in ("served.db", "checked.db"):
        for ending in ("", "-shm"):
            shutil.copy(f"{live.path}{ending}", tmp_path / f"{name}{ending}")
    assert "-wal has been removed" in (await checked(tmp_path / "checked.db"))[None][0]
    await live.stop()
    live.path.unlink()
    with warnings() as logged:
        assert (await (await serve(tmp_path / "served.db")).http("GET", "/healthz")).json["damaged"]
        await live.start()
    assert "-wal has been removed" in logged[0] and "is gone" in logged[1]


@ensureDeferred
async def test_a_damaged_store_is_not_moved(live, database):
    pair = await pair_in(live)
    flip(live.path, "events", "body", AT, pair.id, OLD)
    assert "was not moved" in await failure("move", *pair.store, "--to", database)
    assert not contents(database)["events"]
    await live.start()


@pytest.mark.parametrize(
    ("relation", "content"),
    [("events", bytes(8192)), ("events", b"\xff" * 8192), ("events_pkey", bytes(8192))],
    ids=["zeroed", "garbled", "index"],
)
@ensureDeferred
async def test_a_damaged_page_of_postgresql_costs_one_campaign(
    postgres, database, serve, tmp_path, monkeypatch, relation, content
):
    monkeypatch.setattr(node, "PULSE", 0.05)
    # Ids that put the damaged campaign's index pages before the other's.
    ids = iter(["a" * 12, "b" * 12])
    monkeypatch.setattr("tablee.server.host.host.new_token", lambda *_: next(ids))
    pair = await pair_in(await serve(database))
    live, before = pair.live, contents(database)["events"]
    sql(database, "DELETE FROM snapshots")
    sql(database, "VACUUM FREEZE events")
    sql(database, "CHECKPOINT")
    ((file,),) = sql(database, "SELECT pg_relation_filepath(%s)", relation)
    postgres.crash()
    overwrite(Path(postgres.folder, "data", file), 8192, content)
    await deferToThread(postgres.start)
    await live.start()
    assert "event " in await pair.refusal()
    await eventually(lambda: live.server.host.healthy)
    assert list(await live.store.heads([pair.id, pair.sound.campaign]))[-1] == pair.sound.campaign
    assert (await checked(database)).keys() - {None} == {pair.id}
    assert pair.id in await failure("backup", tmp_path / "backup", *pair.store)
    assert (contents(tmp_path / "backup")["events"] == before) == (relation == "events_pkey")
    await tablee(
        "restore", tmp_path / "backup", "--store", tmp_path / "new", f"--shorten={pair.id}"
    )
    assert await checked(tmp_path / "new") == {}
    await pair.plays(pair.sound)
    assert await pair.is_deleted()
    await pair.plays(pair.sound)


@ensureDeferred
async def test_the_metrics_that_a_host_watches_exist_before_the_first_fault(live):
    lines = (await live.http("GET", "/metrics", bearer=ADMIN_KEY)).body.decode().splitlines()
    for code in ("internal_error", "storage_full", "campaign_damaged"):
        assert f'tablee_refusals_total{{code="{code}"}} 0.0' in lines
    assert {"tablee_store_damage 0.0", 'tablee_http_responses_total{status="507"} 0.0'} < {*lines}


@ensureDeferred
async def test_the_sound_start_of_a_damaged_log_can_be_forked(address, serve):
    pair = await pair_in(await serve(address))
    flip(address, "events", "body", AT, pair.id, OLD)
    links = json.loads(await tablee("fork", pair.id, "--at", OLD - 5, "--json", *pair.store))
    await pair.live.start()
    records = await pair.plays(evolve(pair.sick, token=links["token"]))
    assert b"epoch_started" in records[OLD - 5].body
