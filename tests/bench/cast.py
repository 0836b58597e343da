"""Loads and seeks of one campaign, with a small cast and with hundreds of retired characters.

Each has a server of its own, and they take turns. The campaign is forked several times before the
server restarts, so that one process gives as many cold loads.
"""

import json
import shutil
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median
from urllib.request import Request, urlopen

from tablee.server.readmodels.checkpoints import EVERY

from . import servers
from .case import Case, Target, Unable
from .growth_log import built
from .machine import LOGS, cpu_seconds
from .seats import Seat, fetch

RETIRED = 600
"""About one for each evening of a campaign of a million events."""
SMALL, LARGE = "small cast", f"{RETIRED} retired characters"
EVENTS = 6_000
FORKS = 7
"""The first is not measured: it runs the server's code once."""
SEEKS = (2, 3, 4, 5)
"""Checkpoints after the last retirement. Each seek lands halfway from one to the next."""


def _prepare(log, store):
    """A store of forks, each with its caches, and a player's token for each."""
    shutil.copy(log.store, store)
    with servers.tablee(store) as server:
        address = f"{server.url}/api/campaigns/{log.campaign}/fork"
        request = Request(address, b"{}", {"authorization": f"Bearer {servers.ADMIN_KEY}"})
        tokens = []
        for _ in range(FORKS):
            with urlopen(request) as answer:
                tokens.append(json.load(answer)["seats"][1]["token"])
        servers.await_rest(server)
    store.with_suffix(".json").write_text(json.dumps(tokens))


@contextmanager
def _timed(server, samples, figure):
    cpu, started = cpu_seconds(server.pid), time.perf_counter()
    yield
    samples[f"{figure}_ms"].append(1000 * (time.perf_counter() - started))
    samples[f"{figure}_cpu_ms"].append(1000 * (cpu_seconds(server.pid) - cpu))


def measure(run):
    subjects = {}
    with ExitStack() as stack:
        for name, retired in run.each({SMALL: 0, LARGE: RETIRED}):
            store = run.scratch / f"{retired}.db"
            if run.round == 0:
                _prepare(built(EVENTS, LOGS, retired=retired), store)
            tokens = json.loads(store.with_suffix(".json").read_text())
            subjects[name] = stack.enter_context(servers.tablee(store)), tokens, defaultdict(list)
        for server, *_ in subjects.values():
            servers.await_rest(server)
        for fork in range(FORKS):
            for server, tokens, samples in subjects.values():
                with _timed(server, samples if fork else defaultdict(list), "load"):
                    seat = Seat(server, tokens[fork])
                seat.close()
            for checkpoint in SEEKS:
                path = f"view?at={checkpoint * EVERY + EVERY // 2}"
                for server, tokens, samples in subjects.values():
                    with _timed(server, samples if fork else defaultdict(list), "seek"):
                        status = fetch(server, "GET", path, tokens[fork])
                    if status != 200:
                        raise Unable(f"{path}: {status}")
    for name, (*_, samples) in subjects.items():
        yield name, {figure: median(values) for figure, values in samples.items()}


_FIGURES = {
    "load_ms": "A cold load, ms",
    "load_cpu_ms": "A cold load, the server’s CPU, ms",
    "seek_ms": "A seek, ms",
    "seek_cpu_ms": "A seek, the server’s CPU, ms",
}

CASE = Case(
    "A large cast: loads and seeks",
    measure,
    _FIGURES,
    tuple(
        Target(f"{label.removesuffix(', ms')}, large cast to small", key, LARGE, (SMALL,), most=1.1)
        for key, label in _FIGURES.items()
    ),
    transposed=True,
)
