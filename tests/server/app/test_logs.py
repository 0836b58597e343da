"""What the server writes for its host: little, well formed, and with no credential in it."""

import io
import json
import os
import re
import subprocess
import sys
from urllib.parse import quote

from pytest_twisted import ensureDeferred
from twisted.logger import Logger

from support.raw import RawSocket, exchange, request_bytes
from tablee.server.app.logs import Log

ADMIN_KEY, METRICS_KEY, PASSWORD = "my-own-admin-key", "my-own-metrics-key", "mot de passe"
# Each join and each command fails with an error that quotes all that it was given.
LEAKY_SERVER = """
from tablee.games.engine.referee import Referee
from tablee.server.cli import main
from tablee.server.host.host import Host

def fail(*given, **named):
    raise RuntimeError([getattr(each, "args", each) for each in given])

Referee.perform = Host.join = fail
main()
"""


def log_and_lines(**options):
    out = io.StringIO()
    log = Log(out, **{"as_json": True, "level": "warn", "secrets": ()} | options)
    return log, lambda: out.getvalue().splitlines()


def test_a_line_that_keeps_coming_back_is_counted_and_not_written():
    now = 0
    log, lines = log_and_lines(now=lambda: now)
    for _ in range(100):
        Logger("tablee.admission", observer=log).warn("The limit on {limit}", limit="frames")
    now = 61
    for limit in ("frames", "stall"):
        Logger("tablee.admission", observer=log).warn("The limit on {limit}", limit=limit)
    entries = [(each["limit"], each.get("left_out")) for each in map(json.loads, lines())]
    assert entries == [("frames", None)] * 5 + [("frames", 95), ("stall", None)]


def test_a_terminal_gets_plain_lines_and_no_word_of_phones_that_drop_off():
    log, lines = log_and_lines(as_json=False)
    Logger("autobahn.twisted.websocket", observer=log).warn("dropping connection")
    Logger("tablee.serve", observer=log).info("Stopping")
    Logger("tablee.host", observer=log).warn("No snapshot of {id}", id="\x1b[2J")
    (line,) = lines()
    assert re.fullmatch(r"\d\d:\d\d:\d\d No snapshot of .\[2J", line) and "\x1b" not in line


@ensureDeferred
async def test_no_credential_reaches_the_log_even_from_an_error_that_quotes_it(database):
    settings = {"ADMIN_KEY": ADMIN_KEY, "METRICS_KEY": METRICS_KEY, "LOG_FORMAT": "json"}
    settings |= {"STORE": database.replace("@", f":{quote(PASSWORD)}@"), "PORT": "0"}
    server = subprocess.Popen(
        [sys.executable, "-c", LEAKY_SERVER, "serve"],
        env=os.environ | {f"TABLEE_{name}": value for name, value in settings.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        port = json.loads(server.stdout.readline())["port"]
        creation = request_bytes("POST", "/api/campaigns", {"name": "A", "game": "free"}, ADMIN_KEY)
        made = (await exchange(port, creation)).json
        secrets = [made["token"], made["invite"], ADMIN_KEY, METRICS_KEY, PASSWORD, quote(PASSWORD)]
        joining = request_bytes("POST", "/api/join", {"invite": made["invite"], "name": "Anne"})
        assert (await exchange(port, joining)).refusal == (500, "server_failed")
        gm = await RawSocket().upgrade(port)
        gm.send("hello", token=made["token"])
        assert (await gm.refusal("say", {"text": " ".join(secrets)}))["code"] == "internal_error"
        await gm.close()
    finally:
        server.terminate()
        written, _ = server.communicate(timeout=20)
    entries = [json.loads(line) for line in written.splitlines()]
    assert sum("[hidden]" in entry.get("traceback", "") for entry in entries) >= 2
    assert (server.returncode, entries[-1]["message"]) == (0, "Stopped")
    assert not [secret for secret in secrets if secret in written]


def test_a_database_that_cannot_be_reached_is_named_without_its_password(tmp_path):
    store = f"postgresql:///tablee?host={tmp_path}&password={quote(PASSWORD)}"
    command = [sys.executable, "-c", LEAKY_SERVER, "serve", "--store", store]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (line,) = (ended.stdout + ended.stderr).splitlines()
    assert ended.returncode == 1 and "PostgreSQL" in line
    assert PASSWORD not in line and quote(PASSWORD) not in line
