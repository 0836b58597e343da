"""The machine under the benchmark: its cores, what a process takes of it, and what it runs."""

import json
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import time
from functools import cache
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile, gettempdir

from .case import Unable

HERE = Path(__file__).parent
LOGS = HERE / ".logs"
"""Long logs take minutes to make, so they are kept here from one run to the next."""
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]
_OLDEST_NODE = 22
_NO_PEERS = "the peers are not installed: run the benchmark with `make bench`"


def pinned(command, *cores):
    return ["taskset", "-c", ",".join(map(str, cores)), *map(str, command)]


def cpu_seconds(pid):
    """Of all the process's threads, to the nanosecond: /proc only counts hundredths."""
    # What clock_getcpuclockid(3) gives on Linux; Python does not wrap it.
    return time.clock_gettime(~pid << 3 | 2)


def memory_bytes(pid, *, peak=False):
    status = Path(f"/proc/{pid}/status").read_text()
    return 1024 * int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[1])


@cache
def node():
    """The program, once it is known to be recent enough and to have the peers."""
    found = shutil.which("node")
    release = found and _output(found, "--version")
    if not found or int(release[1:].partition(".")[0]) < _OLDEST_NODE:
        has = f"{found} is {release}" if found else "there is no node on PATH"
        raise Unable(f"Colyseus and the load generator need Node {_OLDEST_NODE} or later; {has}")
    if not (HERE / "node_modules").is_dir():
        raise Unable(_NO_PEERS)
    return found


def description():
    if len(CORES) < 2:
        raise Unable("it takes two cores, one for the server and one for its load; there is one")
    if not shutil.which("taskset"):
        raise Unable("there is no taskset on PATH, to pin each process: install util-linux")
    if not (HERE / ".peers").is_dir():
        raise Unable(_NO_PEERS)
    folder = gettempdir()
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    files = _output("df", "--output=fstype", folder).split()[-1]
    if files == "tmpfs":
        raise Unable(f"{folder} is in memory, where a sync costs nothing: set TMPDIR to a disk")
    peers = json.loads((HERE / "package.json").read_text())["dependencies"]
    versions = {
        "Tablée": version("tablee"),
        "Python": platform.python_version(),
        "Twisted": version("twisted"),
        "Autobahn": version("autobahn"),
        "SQLite": sqlite3.sqlite_version,
        "Node": _output("node", "--version")[1:] if shutil.which("node") else "missing",
        "boardgame.io": peers["boardgame.io"],
        "Colyseus": peers["@colyseus/core"],
        "eventsourcing": version("eventsourcing"),
    }
    return (
        f"{len(CORES)} cores, {cpu[1] if cpu else platform.machine()}, {memory:.0f} GiB, "
        f"Linux; {files}, where a sync takes {_sync_ms():.2f} ms. "
        + ", ".join(f"{name} {release}" for name, release in versions.items())
        + "."
    )


def _sync_ms():
    times = []
    with TemporaryFile(buffering=0) as file:
        for _ in range(50):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return 1000 * median(times)


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
