"""Automatic backups, and their folder."""

import os
import shutil
import signal
from collections import namedtuple
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from support.commands import checked, tablee
from support.damage import flip
from support.live import ADMIN_KEY
from support.process import ServerProcess
from support.tunnels import is_running
from support.waiting import eventually, pause
from tablee.clients import create_campaign, delete_campaign
from tablee.server.admin import backups
from tablee.server.admin.backup_folder import BackupFolder

MIB, HOUR, DAY = 2**20, 3600, 86_400
START = datetime(2026, 1, 2, 18, tzinfo=UTC).timestamp()
Usage = namedtuple("Usage", "total used free")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "TICK", 0.01)
    monkeypatch.setattr(backups, "LAST_SECONDS", 60)
    return tmp_path / "copies"


def files(folder):
    return sorted(folder.glob("*.backup"))


async def shown(live):
    return (await live.http("GET", "/api/host", bearer=ADMIN_KEY)).json


async def settled(live):
    """Once the first look at the store has led to all that it will."""
    await eventually(lambda: live.server.admin.backups._tried_at)
    return await shown(live)


def back_up(folder, at, *, is_good=True, size=0):
    folder.name(at, "state", is_good=is_good).write_bytes(bytes(size))
    folder.rotate(at)


def disk_of(monkeypatch, folder, free):
    """A disk that has this many bytes, beyond play's spare room, for what is in the folder."""

    def usage(_):
        return Usage(
            2**40, 0, 512 * MIB + free - sum(each.stat().st_size for each in files(folder))
        )

    monkeypatch.setattr(shutil, "disk_usage", usage)


@pytest.mark.slow
@ensureDeferred
async def test_an_evening_is_backed_up_to_its_end_and_only_if_it_changed(serve, address, folder):
    live = await serve(address, backups=folder)
    (gm,) = await live.raw_table("free")
    status = await settled(live)
    assert (
        status["failing"] == [] and status["backups"]["last_good"]["name"] == files(folder)[0].name
    )
    assert status["campaigns"][0]["events"] > 0 and status["campaigns"][0]["bytes"] > 0
    await gm.do("say", {"text": "Le dernier mot"})
    await live.restart(backups=folder)
    made = files(folder)
    assert b"Le dernier mot" in made[-1].read_bytes() and await checked(made[-1]) == {}
    await settled(live)
    await live.stop()
    assert files(folder) == made == sorted(folder.iterdir())
    assert await tablee("restore", made[-1], "--store", folder.with_name("restored.db"))


@pytest.mark.slow
@ensureDeferred
async def test_deleting_names_the_backups_that_hold_the_campaign(live, folder, tmp_path):
    old, older = [(await live.table("free"))[0].gm.campaign for _ in range(2)]
    await tablee("backup", tmp_path / "monday.backup", "--store", live.path)
    await live.restart(backups=folder)
    await settled(live)
    (tmp_path / "notes.backup").write_text("Not a store")
    holders = [str(each) for each in (*files(folder), tmp_path / "monday.backup")]
    assert await delete_campaign(live.url, ADMIN_KEY, old) == holders
    # Of two backups begun in one second, only one is kept.
    await pause(1)

    # One that is under way is dropped, since it could not be named.
    new = (await live.table("free"))[0].gm.campaign
    maker = live.server.admin.backups
    maker._rest = 0
    await eventually(lambda: maker._child)
    assert await delete_campaign(live.url, ADMIN_KEY, new) == []
    await live.stop()
    assert not any(new.encode() in each.read_bytes() for each in files(folder))
    printed = await tablee("campaigns", "delete", "--yes", "--store", live.path, "--", older)
    assert printed.split()[-3:] == [*map(str, files(folder)), holders[-1]]


@pytest.mark.slow
@ensureDeferred
async def test_damage_is_reported_and_its_backup_is_not_called_good(live, folder):
    (gm,) = await live.raw_table("free")
    await live.restart(backups=folder)
    good = (await settled(live))["backups"]["last_good"]
    await live.restart()
    await (await live.raw(gm.seat)).do("say", {"text": "Encore"})
    await live.stop()
    flip(live.path, "events", "body", "seq = 2")
    await live.start(backups=folder)
    status = await settled(live)
    found = {"what": "backups.damaged", "detail": "“Les Marais”: event 2 does not match its hash"}
    assert found in status["failing"] and status["backups"]["last_good"] == good
    await live.restart(backups=folder)
    assert "backups.damaged" in [each["what"] for each in (await settled(live))["failing"]]
    assert (await live.http("GET", "/api/campaigns", bearer=ADMIN_KEY)).json["failing"]


@pytest.mark.parametrize("problem", ["no_room", "failed"])
@ensureDeferred
async def test_a_backup_that_cannot_be_made_is_shown_and_play_goes_on(
    live, folder, monkeypatch, problem
):
    if problem == "failed":
        folder.write_text("A file is in the way")
    else:
        disk_of(monkeypatch, folder, 1000)
    await live.restart(backups=folder)
    (gm,) = await live.raw_table("free")
    assert [each["what"] for each in (await settled(live))["failing"]] == [f"backups.{problem}"]
    assert await gm.do("say", {"text": "On joue"})
    await live.stop()


@ensureDeferred
async def test_backups_give_their_room_to_play_but_for_the_last(live, folder, monkeypatch):
    await live.restart(backups=folder)
    folder.mkdir()
    for day in range(4):
        back_up(live.server.admin.backups._folder, START + day * DAY, size=1000)
    made = files(folder)
    disk_of(monkeypatch, folder, 2500)
    await eventually(lambda: files(folder) == made[2:])
    disk_of(monkeypatch, folder, -MIB)
    await eventually(lambda: files(folder) == made[3:])


@pytest.mark.slow
@ensureDeferred
async def test_they_are_on_by_default_and_a_kill_in_mid_backup_leaves_nothing(tmp_path):
    folder = tmp_path / "tablee.db.backups"
    with ServerProcess(tmp_path, environment={"TABLEE_NO_BACKUPS": ""}) as server:
        await create_campaign(server.url, server.admin_key, "Les Marais", "free")
        await eventually(lambda: list(folder.glob(".draft-*")))
        (tether,) = children_of(server.process.pid)
        (worker,) = children_of(tether)
        os.kill(worker, signal.SIGSTOP)
        server.kill()
        await eventually(lambda: not is_running(worker))
        assert files(folder) == []
        server.start()
        await eventually(lambda: files(folder))
    (made,) = folder.iterdir()
    assert await checked(made) == {} and not made.stat().st_mode & 0o077


def children_of(pid):
    return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def test_a_laptop_that_runs_three_hours_a_week_keeps_weeks_and_months(tmp_path):
    folder, other = BackupFolder(tmp_path, "ours"), BackupFolder(tmp_path, "theirs")
    back_up(other, START)
    (tmp_path / "monday.backup").touch()
    evenings = [START + week * 7 * DAY for week in range(30)]
    for at in (evening + hour * HOUR for evening in evenings for hour in range(4)):
        back_up(folder, at)
    # After a year in a cupboard.
    back_up(folder, now := at + 365 * DAY)
    kept = [each.at for each in folder.backups(now)]
    assert kept[:4] == [now, at, at - HOUR, at - 2 * HOUR] and len(kept) <= 14
    assert {each + 3 * HOUR for each in evenings[-6:]} < set(kept) and at - kept[-1] > 100 * DAY
    assert len(files(tmp_path)) == len(kept) + 2


def test_neither_damage_nor_the_budget_nor_a_wrong_clock_takes_the_last_good_one(tmp_path):
    folder = BackupFolder(tmp_path, "ours", budget=3500)
    for day in range(5):
        back_up(folder, START + (900 + day) * DAY, size=1000)
    assert len(files(tmp_path)) == 3
    back_up(folder, START, size=1000)
    for day in range(1, 300, 10):
        back_up(folder, now := START + day * DAY, is_good=False, size=2000)
    assert [(each.at, each.is_good) for each in folder.backups(now)] == [
        (now, False),
        (START, True),
    ]
