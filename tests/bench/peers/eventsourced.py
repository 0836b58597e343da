"""`python -m bench.peers.eventsourced STORE [ROLLS]`: writes that many rolls, or rebuilds them."""

import gc
import json
import sys
from collections import defaultdict
from random import Random
from time import perf_counter
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

_TABLE = UUID(int=1)
_IN_ONE_SAVE = 1000


class Table(Aggregate):
    def __init__(self):
        self.totals = defaultdict(int)

    @staticmethod
    def create_id():
        return _TABLE

    @event("Rolled")
    def roll(self, seat, expr, faces):
        self.totals[seat] += sum(faces)


def write(application, rolls):
    table, random = Table(), Random(0)
    for number in range(1, rolls + 1):
        dice = [random.randint(1, 6), random.randint(1, 6)]
        table.roll(f"s{number % 6}", "2d6", dice)
        if number % _IN_ONE_SAVE == 0 or number == rolls:
            application.save(table)
    return {"events": table.version}


def rebuild(application):
    # As Tablée sets its collector.
    gc.freeze()
    gc.set_threshold(5_000)
    started = perf_counter()
    table = application.repository.get(_TABLE)
    return {"events": table.version, "seconds": perf_counter() - started}


def main(store, rolls=None):
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": store}
    application = Application(env=settings)
    print(json.dumps(write(application, int(rolls)) if rolls else rebuild(application)))
    application.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
