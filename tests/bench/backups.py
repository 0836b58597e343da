"""A quiet table's wait for its rolls while a large store is backed up, on the server's own core."""

import time

from . import servers
from .case import Case, Unable
from .neighbours import beside
from .rolls_log import add_campaign

_LONGEST = 600


def measure(run):
    store = run.scratch / "tablee.db"
    if not store.exists():
        add_campaign(store, "large", run.size(200_000, 5_000))
        with servers.tablee(store) as server:
            servers.await_rest(server)
    folder = run.scratch / f"backups-{run.round}"

    def backing_up(server, times):
        yield
        deadline = time.monotonic() + _LONGEST
        while not list(folder.glob("*.backup")):
            if time.monotonic() > deadline:
                raise Unable("no backup was made")
            time.sleep(0.05)

    during = beside(backing_up, 1, store=store, backups=folder)

    def as_long(server, times):
        yield
        time.sleep(during["seconds"])

    yield "During a backup", during
    yield "With --no-backups", beside(as_long, 1, store=store)


CASE = Case(
    "Beside a backup of 200,000 rolls",
    measure,
    {"median": "Median wait, ms", "longest": "Longest wait, ms", "seconds": "Watched for, s"},
)
