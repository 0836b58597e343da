import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.logs import ANNE, another_face, archive_of, evening, rechained, with_body
from support.toy import ToyGame
from tablee.games.library import Library
from tablee.server.cli import main

EVENING = evening()
FIRST_ROLL = next(record.seq for record in EVENING.records if record.mark)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr("tablee.clients.installed.load_library", lambda _: Library([ToyGame()]))

    def run(command, archive, *flags):
        (tmp_path / "archive").write_bytes(archive)
        arguments = [command, str(tmp_path / "archive"), *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def failure(result):
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    return line


def test_log_prints_a_line_per_event_with_type_and_data_where_visible(run):
    lines = list(map(json.loads, run("log", EVENING.archive(ANNE), "--json").stdout.splitlines()))
    assert [line["seq"] for line in lines] == [record.seq for record in EVENING.records]
    visible = [record.body is not None for record in EVENING.seen_by(ANNE)]
    assert ["type" in line for line in lines] == ["data" in line for line in lines] == visible
    assert (lines[7]["type"], lines[7]["data"]) == ("said", {"text": "Bonsoir"})


def test_log_is_readable_without_json(run):
    lines = run("log", EVENING.archive(ANNE)).stdout.splitlines()
    assert lines[7] == '     8  2023-11-14 22:13:20Z  s2   said {"text": "Bonsoir"}'
    assert lines[12].endswith("(a hidden roll)")


def test_log_tells_a_hidden_roll_from_its_announcement(run):
    archive = (Path(__file__).parents[2] / "fixtures/format_1/free.seat.tablee").read_bytes()
    lines = run("log", archive).stdout.splitlines()
    announced = [at for at, line in enumerate(lines) if line.endswith("roll is announced)")]
    assert announced and all(lines[at + 1].endswith("(a hidden roll)") for at in announced)


def test_replay_prints_the_state_at_the_end_or_at_an_event(run):
    def state(*flags):
        return json.loads(run("replay", EVENING.archive(), "--json", *flags).stdout)

    assert state() == json.loads(json.dumps(EVENING.state.describe(), default=bytes.hex))
    early = state("--at", "4")
    assert (early["seq"], list(early["table"]["seats"]), early["toy"]) == (4, ["s1", "s2"], 0)
    assert "before 999" in failure(run("replay", EVENING.archive(), "--at", "999"))


def test_verify_counts_the_rolls_by_what_is_proven(run):
    result = run("verify", EVENING.archive(ANNE))
    assert result.exit_code == 0
    assert result.stdout.startswith(f"{len(EVENING.records)} events verified")
    assert "3 rolls proven" in result.stdout and "2 rolls sealed" in result.stdout


@pytest.mark.parametrize("command", ["log", "replay", "verify"])
def test_a_bad_archive_is_one_line_that_names_the_first_bad_event(run, command):
    altered = archive_of(with_body(EVENING.records, FIRST_ROLL, another_face))
    assert f"event {FIRST_ROLL}:" in failure(run(command, altered))
    assert "cut short" in failure(run(command, EVENING.archive()[:-1]))
    assert "not a Tablée archive" in failure(run(command, b"PK"))


@pytest.mark.parametrize(
    ("command", "seq", "change", "cause"),
    [
        ("replay", 1, lambda body: body["data"].update(game="chess"), "chess"),
        ("replay", 1, lambda body: body["data"].pop("game"), "event 1: it cannot be read"),
        ("replay", 8, lambda body: body.update(v=2), "event 8: 'said' version 2"),
        ("log", 8, lambda body: body["data"].update(text={b"a": 1}), "event 8: it cannot be read"),
    ],
)
def test_a_sound_archive_of_unknown_content_verifies_but_is_not_read(
    run, command, seq, change, cause
):
    archive = archive_of(rechained(with_body(EVENING.records, seq, change)))
    assert run("verify", archive).exit_code == 0
    assert cause in failure(run(command, archive))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["verify", "missing.tablee"], "No such file"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--store", "mysql://db"], "--store"),
        (["serve", "--public-url", "table.example"], "https://"),
    ],
)
def test_a_wrong_argument_is_one_line(arguments, cause):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    (line,) = result.stderr.splitlines()
    assert result.exit_code != 0 and cause in line


def failure_to_serve(folder, *flags, **variables):
    command = [sys.executable, "-c", "from tablee.server.cli import main; main()", "serve", *flags]
    ended = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    (line,) = ended.stderr.splitlines()
    return line


@pytest.mark.slow
def test_serve_names_a_store_that_it_cannot_open(tmp_path):
    (tmp_path / "notes.txt").write_text("Ne pas oublier les dés. " * 20)
    line = failure_to_serve(tmp_path, "--port", "0", TABLEE_STORE="notes.txt")
    assert "notes.txt" in line and "not a database" in line


@pytest.mark.slow
def test_serve_names_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = failure_to_serve(tmp_path, "--port", str(port))
    assert f"cannot listen on 127.0.0.1 port {port}" in line
