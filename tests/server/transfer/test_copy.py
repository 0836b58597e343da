"""Import and fork: the same table and a valid audit, with fresh secrets, or nothing at all."""

import io
import json
import os
import tracemalloc

import msgpack
import pytest
from click.testing import CliRunner
from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY, limit_pages
from support.past import Played
from support.played import played, records_in, state_of
from tablee.clients import (
    Bot,
    Refused,
    export_archive,
    fork_campaign,
    import_archive,
    join,
    save_archive,
    verify_archive,
)
from tablee.events.serialize import unpack
from tablee.projections.table import LANES, PILES, TABLE
from tablee.server.cli import main

GAMES = ["guild", "gold", "sagas", "tarot", "free"]


async def imported(live, archive, **options):
    return await import_archive(live.url, ADMIN_KEY, io.BytesIO(archive), **options)


async def play_on(live, copy, moves=12):
    clients, bot = [await live.client(seat) for seat in copy.seats.values()], Bot(1)
    for turn in range(moves):
        client = clients[turn % len(clients)]
        await client.do("say", text="Me voilà à jour.")
        if move := bot.play(client.offers):
            await client.do(move.command, **move.args)
    await clients[0].do("undo")
    assert [alarm for client in clients for alarm in client.alarms] == []


def bodies_in(archive):
    return [unpack(record.body) for record in records_in(archive) if record.body]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@ensureDeferred
async def test_an_import_has_the_same_play_goes_on_and_still_verifies(live, game):
    before = state_of(played(game))
    copy = await imported(live, played(game))
    after = state_of(await export_archive(copy.gm, full=True))
    assert (after.play, after.steps) == (before.play, before.steps)
    assert (after[TABLE].seats, after[TABLE].campaign) == (before[TABLE].seats, "simulation")
    assert set(after[LANES].commitments.values()).isdisjoint(before[LANES].commitments.values())
    assert all(after[PILES][name].sealing != pile.sealing for name, pile in before[PILES].items())
    await play_on(live, copy)
    for seat, full in ((copy.gm, True), (list(copy.seats.values())[-1], False)):
        report = verify_archive(io.BytesIO(await export_archive(seat, full=full)))
        assert (report.differences, report.not_run) == ((), None)
        assert [(each.reason, each.signed) for each in report.epochs] == [("import", True)]


@ensureDeferred
async def test_a_campaign_moves_between_servers_with_its_secrets_kept(live, serve, tmp_path):
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    await anne.do("say", {"text": "entre nous", "to": [bruno.seat.id]})
    other, steps = await serve(tmp_path / "other.db"), []
    archive = await export_archive(gm.seat, full=True)
    copy = await imported(other, archive, progress=lambda *step: steps.append(step))
    seen = {id_: await export_archive(seat) for id_, seat in copy.seats.items()}
    assert [id_ for id_ in seen if b"entre nous" in seen[id_]] == ["s2", "s3"]
    assert (await join(copy.url, "Chloé")).id == "s4"
    assert steps == sorted(steps) and steps[-1] == (2 * len(archive),) * 2
    # Back home its id is taken, and the way there is still on record.
    again = await imported(live, await export_archive(copy.gm, full=True))
    assert copy.gm.campaign == gm.seat.campaign != again.gm.campaign
    report = verify_archive(io.BytesIO(await export_archive(again.gm)))
    assert len({report.key, *(each.previous_key for each in report.epochs)}) == 2


def newer(archive):
    unpacker = msgpack.Unpacker(io.BytesIO(archive))
    return msgpack.packb(unpacker.unpack() | {"version": 3}) + archive[unpacker.tell() :]


def altered(archive):
    at = archive.rindex(b"luck.")
    return archive[:at] + b"L" + archive[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "cause", "code"),
    [
        (lambda archive: archive[:-200], "cut short", "archive_cut"),
        (altered, "does not match its hash", "archive_altered"),
        (newer, "version 3, unknown or newer", "archive_newer"),
        (lambda _: b"Chers amis,", "not a Tablée archive", "not_an_archive"),
    ],
)
@ensureDeferred
async def test_a_bad_archive_is_refused_whole_with_its_cause(live, spoil, cause, code):
    with pytest.raises(Refused, match=cause):
        await imported(live, spoil(played("guild")))
    plain = await live.http("POST", "/api/import", spoil(played("guild")), ADMIN_KEY)
    assert plain.refusal == (400, code)
    assert (live.count_events(), await live.store.campaigns()) == (0, [])


@ensureDeferred
async def test_an_import_that_fills_the_disk_says_so(live):
    await limit_pages(live.store, 1)
    with pytest.raises(Refused, match="storage_full"):
        await imported(live, played("guild"), progress=lambda *_: None)


@ensureDeferred
async def test_a_seats_archive_cannot_be_imported(live):
    invitation, _ = await live.table("free")
    with pytest.raises(Refused, match="full archive is needed"):
        await imported(live, await export_archive(invitation.gm))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["guild", "tarot"])
@ensureDeferred
async def test_a_fork_from_any_event_is_that_moment_and_leaves_the_first_untouched(live, game):
    first = await imported(live, played(game))
    before = live.sql("SELECT * FROM events"), live.sql("SELECT * FROM private")
    bodies = bodies_in(played(game))
    intent = next(at for at, body in enumerate(bodies, 1) if body["type"] == "intended")
    mid_command = next(at for at, body in enumerate(bodies, 1) if at > 200 and "step" in body)
    for at in (1, intent, mid_command - 1, len(bodies)):
        copy = await fork_campaign(live.url, ADMIN_KEY, first.gm.campaign, at=at, name="Et si")
        archive = await export_archive(copy.gm, full=True)
        (*_, epoch) = verify_archive(io.BytesIO(archive)).epochs
        assert at < epoch.seq and all("step" in body for body in bodies[at : epoch.seq - 1])
        assert "step" not in [*bodies, {}][epoch.seq - 1]
        assert state_of(archive).play == state_of(played(game), epoch.seq - 1).play
        assert state_of(archive)[TABLE].name == "Et si"
        if at > 1:
            await play_on(live, copy, 6)
    mine = "WHERE campaign = 'simulation'"
    assert (
        live.sql(f"SELECT * FROM events {mine}"),
        live.sql(f"SELECT * FROM private {mine}"),
    ) == before


@pytest.mark.parametrize(
    ("campaign", "at", "code"),
    [("simulation", 10**6, "out_of_range"), ("x", 1, "unknown_campaign")],
)
@ensureDeferred
async def test_a_fork_of_nothing_is_refused(live, campaign, at, code):
    await imported(live, played("free"))
    with pytest.raises(Refused, match=code):
        await fork_campaign(live.url, ADMIN_KEY, campaign, at=at)


@pytest.mark.slow
@ensureDeferred
async def test_export_and_import_stream(live, tmp_path):
    (gm,) = await live.raw_table("free")
    await gm.flood(300)
    await gm.close()
    steps, path = [], tmp_path / "archive"
    tracemalloc.start()
    try:
        with path.open("wb") as file:
            await save_archive(gm.seat, file, full=True, progress=lambda *step: steps.append(step))
        with path.open("rb") as file:
            await import_archive(live.url, ADMIN_KEY, file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 2
    assert len(steps) > 10 and steps[-1][0] == steps[-1][1]


@ensureDeferred
async def test_an_archive_can_come_down_a_pipe(live):
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(Played().archive())
    with open(reading, "rb") as pipe:
        assert len((await import_archive(live.url, ADMIN_KEY, pipe)).seats) == 3


def test_the_command_line_imports_forks_and_exports(tmp_path):
    def run(*arguments, code=0):
        store = ["--store", str(tmp_path / "new.db")]
        result = CliRunner().invoke(main, [*arguments, *store], catch_exceptions=False)
        assert result.exit_code == code, result.stderr
        return result.stderr if code else result.stdout

    (source := tmp_path / "in.tablee").write_bytes(played("gold"))
    out = tmp_path / "out.tablee"
    assert run("import", str(source)).count("http://127.0.0.1:8080/#token=") >= 4
    forked = json.loads(run("fork", "simulation", "--at", "100", "--name", "Bis", "--json"))
    run("export", forked["campaign"], "--out", str(out))
    assert state_of(out.read_bytes())[TABLE].name == "Bis"
    assert "no such campaign" in run("export", "autre", "--out", str(out), code=1)
    assert verify_archive(out.open("rb")).differences == ()
    source.write_bytes(played("gold")[:-1])
    assert "cut short" in run("import", str(source), code=1)
