"""`python -m bench.loader STORE CAMPAIGN`: times the server's own loading of a campaign."""

import json
import sys
from time import perf_counter

from tablee.clients.installed import installed_library
from tablee.server.app.tuning import tune_process
from tablee.server.readmodels.loading import load
from tablee.server.runtime.reactor import run
from tablee.server.store.opening import open_store


def main(path, campaign):
    async def rebuild(reactor):
        store, library = open_store(reactor, path), installed_library()
        tune_process()
        try:
            started = perf_counter()
            loaded = await load(store, library, campaign)
            seconds = perf_counter() - started
            return {"events": loaded.position.state.seq - loaded.snapshot_seq, "seconds": seconds}
        finally:
            await store.close()

    print(json.dumps(run(rebuild)))


if __name__ == "__main__":
    main(*sys.argv[1:])
