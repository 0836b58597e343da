"""Each server as a process of its own, on loopback and on its own core, and the load on it."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

from support import caddy

from .case import Unable
from .machine import GENERATOR_CORE, HERE, SERVER_CORE, cpu_seconds, node, pinned

HOST = "127.0.0.1"
ADMIN_KEY = "the-key-of-the-benchmark"
TABLEE = (Path(sys.executable).with_name("tablee"),)
_FIRST_RELEASE = "ac156edaeca362c9fef185e2988e7a3526795ee5"
_START_SECONDS = 60
_LOAD_SECONDS = 300
_REST_SECONDS = 1800
_SPELL_SECONDS = 1.5
"""Longer than the server's wait between two looks for caches to make."""
_RESTING_LOAD = 0.02


@frozen
class Server:
    protocol: str
    port: int
    pid: int

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"


@contextmanager
def tablee(store=None, core=SERVER_CORE, program=TABLEE, backups=None, flags=()):
    """`tablee serve` as it ships, but for rate limits and backups. By default on a new file."""
    port = _free_port()
    command = [*program, "serve", "--port", port, *flags]
    command += ["--store", store] if store else []
    settings = {"TABLEE_RATE_LIMIT": "0", "TABLEE_ADMIN_KEY": ADMIN_KEY}
    settings |= {"TABLEE_BACKUPS": str(backups)} if backups else {"TABLEE_NO_BACKUPS": "1"}
    with _running(pinned(command, core), port, settings) as pid:
        yield Server("tablee", port, pid)


def first_release(run):
    """The `program` of the first release, installed from the repository's history."""
    if not (folder := run.scratch / "first").exists():
        source = f"git+{HERE.parents[1].resolve().as_uri()}@{_FIRST_RELEASE}"
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, "--target", folder, source], check=True, capture_output=True)
    return "env", f"PYTHONPATH={folder}", *TABLEE


@contextmanager
def balancer(nodes):
    """Caddy as it is shipped, but without TLS."""
    if not caddy.program():
        raise Unable("there is no caddy on PATH: install it, or name it with CADDY")
    port = _free_port()
    with (
        TemporaryDirectory(prefix="tablee-bench-") as folder,
        caddy.caddy(Path(folder), f"http://{HOST}:{port}", nodes) as process,
    ):
        _await_port(process, port)
        yield Server("tablee", port, process.pid)


def colyseus(store="none"):
    return _peer("colyseus", store)


def boardgame(store="memory", moves=0):
    """Every match starts with that many moves in its log."""
    return _peer("boardgame", store, moves)


def load(script, *servers, **settings):
    """Runs one of the generator's scripts against the servers, and gives its figures."""
    settings = {
        "protocol": servers[0].protocol,
        "ports": [each.port for each in servers],
        "pids": [each.pid for each in servers],
        "adminKey": ADMIN_KEY,
    } | settings
    command = pinned([node(), HERE / "load" / f"{script}.mjs"], GENERATOR_CORE)
    return figures_from(command, json.dumps(settings))


def figures_from(command, given=""):
    """The JSON that a process prints."""
    name = " ".join(command)
    try:
        ended = subprocess.run(
            command, input=given, capture_output=True, text=True, timeout=_LOAD_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise Unable(f"this did not end within {_LOAD_SECONDS} s: {name}") from error
    if ended.returncode:
        raise Unable(f"this failed: {name} {given}\n{ended.stderr}")
    return json.loads(ended.stdout)


def await_rest(server):
    """Until Tablée has made the caches that its store lacked, which it does in the background."""
    deadline = time.monotonic() + _REST_SECONDS
    while time.monotonic() < deadline:
        before = cpu_seconds(server.pid)
        time.sleep(_SPELL_SECONDS)
        if cpu_seconds(server.pid) - before < _RESTING_LOAD * _SPELL_SECONDS:
            return
    raise Unable("the server never came to rest")


@contextmanager
def _peer(name, *arguments):
    port = _free_port()
    command = [node(), "--no-warnings", HERE / "peers" / f"{name}.mjs", port, *arguments]
    with _running(pinned(command, SERVER_CORE), port, {"NODE_ENV": "production"}) as pid:
        yield Server(name, port, pid)


@contextmanager
def _running(command, port, settings):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("TABLEE_")} | settings
    with (
        TemporaryDirectory(prefix="tablee-bench-") as folder,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL
        ) as process,
    ):
        try:
            _await_port(process, port)
            yield process.pid
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


def _await_port(process, port):
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.03)
    raise Unable(f"this server did not start: {' '.join(process.args)}")


def _free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]
