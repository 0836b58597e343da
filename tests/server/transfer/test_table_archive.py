"""The table's archive withholds whispers and notes alone, and the rules run again on it."""

import io

import pytest
from attrs import frozen
from click.testing import CliRunner
from pytest_twisted import ensureDeferred

from support.games import EVERY_GAME
from support.live import ADMIN_KEY
from support.logs import ANNE, BRUNO, CAMPAIGN, GM, SIGNER, Log, rechained, with_body
from support.played import LIBRARY, played, records_in
from tablee import games as t
from tablee.clients import export_archive, verify_archive
from tablee.events.audit.archive import FOR_THE_TABLE, ArchiveWriter
from tablee.events.serialize import unpack
from tablee.games.library import Library
from tablee.games.rerun.withheld import Withholding
from tablee.projections.table import TABLE
from tablee.server.cli import main

FREE = LIBRARY.games["free"]


def for_table(records, hiding=(), steps=None, campaign=CAMPAIGN):
    """`hiding` and `steps` are what a dishonest host withholds besides, and says of it."""
    given, honest = Withholding().page(records)
    given = [each.placeholder() if each.seq in hiding else each for each in given]
    writer = ArchiveWriter(campaign, FOR_THE_TABLE, SIGNER)
    start = writer.start() + writer.add(given, honest | (steps or {}))
    return start + writer.finish(records[-1].seq, records[-1].head)


def report_of(*args, **options):
    return verify_archive(io.BytesIO(for_table(*args, **options)))


@ensureDeferred
async def test_the_gm_takes_it_the_table_is_told_and_any_player_runs_the_rules_again(live):
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    await anne.do("say", {"text": "entre nous [[1d6 poison]]", "to": ["s3"]})
    await gm.do("add_note", {"text": "le majordome"})
    await gm.do("roll", {"expr": "1d20 embuscade", "mode": "self"})
    await gm.do("add_counter", {"name": "Torches", "value": 3})
    denied = await live.http("POST", "/api/export/table", bearer=anne.seat.token)
    assert denied.refusal == (403, "forbidden")
    archive = await export_archive(gm.seat, for_table=True)
    assert not any(text in archive for text in (b"entre nous", b"poison", b"majordome"))
    assert b"embuscade" in archive
    await bruno.sync()
    assert [body["by"] for body in bruno.bodies("table_archive_taken")] == ["s1"]

    result = CliRunner().invoke(main, ["verify", "--strict", "-"], archive)
    assert result.exit_code == 0
    assert "3 events withheld as whispers and notes, with 1 roll among them" in result.stdout
    assert "the rules give the same for 1 command and 1 free roll" in result.stdout
    for command in ("log", "replay", "evenings", "chronicle", "luck"):
        assert CliRunner().invoke(main, [command, "-"], archive).exit_code == 0
    imported = await live.http("POST", "/api/import", archive, ADMIN_KEY)
    assert imported.refusal == (400, "partial_archive")


def test_undo_and_redo_of_whispered_rolls_are_run_again_without_them():
    log = Log(FREE)
    log.do(GM, "add_counter", name="Torches", value=3)
    log.do(ANNE, "say", text="[[1d6]] chut [[1d8]]", to=[BRUNO])
    note = log.do(ANNE, "add_note", text="chut")
    log.do(ANNE, "edit_note", note=f"m{note}", revision=1, text="chut chut")
    log.do(ANNE, "erase_note", note=f"m{note}", revision=2)
    log.do(GM, "say", text="chut [[1d4]]", to=[ANNE], witnesses=[ANNE])
    log.resolve(ANNE)
    log.do(GM, "say", text="chut [[1d4]]", to=[ANNE], witnesses=[ANNE])
    log.adopt(log.referee.drop(log.state, {}))
    for command in ("undo", "undo", "redo", "undo", "undo", "redo"):
        log.do(GM, command)
    log.do(GM, "add_counter", name="Vivres", value=1)
    report = report_of(log.records)
    assert b"chut" not in for_table(log.records)
    assert (report.differences, report.unchecked, report.commands_run) == ((), (), 8)
    assert (report.withheld, report.withheld_rolls) == (10, 3)


@pytest.mark.slow
@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_is_checked_as_fully_as_on_the_full_archive(game):
    records, own = records_in(played(game)), Log().state[TABLE]
    ours = with_body(records, 1, lambda b: b["data"].update(campaign=own.campaign, key=own.key))
    report, full = report_of(rechained(ours)), verify_archive(io.BytesIO(played(game)))
    assert (report.differences, report.unchecked) == ((), ())
    assert report.commands_run == full.commands_run and report.withheld


def test_a_game_event_withheld_as_a_whisper_shows_in_what_depends_on_it():
    log = Log(FREE)
    hidden = log.do(GM, "add_counter", name="Torches", value=3)
    counter = unpack(log.records[-1].body)["data"]["counter"]
    later = log.do(GM, "set_counter", counter=counter, value=2)
    (found,) = report_of(log.records, [hidden]).differences
    assert found.startswith(f"event {later}: the rules refuse its command")


def test_a_roll_cannot_be_withheld_alone_nor_its_announcement():
    log = Log(FREE)
    said = log.do(ANNE, "say", text="Bonsoir")
    roll = log.do(ANNE, "roll", expr="1d20")
    for steps in ({}, {roll: roll}, {roll: said}):
        (found,) = report_of(log.records, [roll], steps).differences
        assert found == f"event {roll}: a roll is withheld that is in no whisper"
    intent = log.do(GM, "roll", expr="1d20", witnesses=[ANNE])
    log.resolve(ANNE)
    assert report_of(log.records, [intent]).differences[0].startswith(f"event {intent}: the ann")


def test_part_of_a_command_cannot_be_withheld():
    log = Log(FREE)
    log.do(GM, "add_counter", name="Torches", value=3)
    last = log.do(ANNE, "say", text="[[1d6]] [[1d8]] [[1d10]]")
    assert all(report_of(log.records, [seq]).differences for seq in (last - 3, last - 1, last))


@frozen
class Overheard(t.Event):
    TYPE = "ears.overheard"


class Ears(t.Game):
    name = "ears"
    events = (Overheard,)

    def react(self, act, event):
        if event.TYPE == "said":
            act.emit(Overheard())


def test_a_whisper_that_a_game_follows_up_stays_private_and_is_listed_as_unchecked(monkeypatch):
    monkeypatch.setattr("tablee.clients.installed.load_library", lambda _: Library([Ears()]))
    log = Log(Ears())
    seq = log.do(ANNE, "say", text="chut [[1d6]]", to=[BRUNO])
    report = report_of(log.records)
    assert b"chut" not in for_table(log.records) and report.differences == ()
    assert [(each.first, each.code) for each in report.unchecked] == [(seq, "withheld")]
