"""Some commands speak of past events, which are in the store and not in the state."""

from heapq import merge
from itertools import islice

from attrs import evolve

from tablee.games.engine.referee import Request, seated
from tablee.games.features.reveals import MOST_AT_ONCE
from tablee.projections.state import State
from tablee.projections.table import TABLE
from tablee.server.readmodels.secret_rolls import SECRET_ROLLS
from tablee.server.store import Store

RECALLING = frozenset(
    {"contest", "reveal", "reveal_all"}
    | {"bookmark", "remove_bookmark", "show_handout", "show_portrait"}
)


async def recall(store: Store, state: State, request: Request) -> Request:
    """The request, with the record that its `seq` names, or the secret rolls that it reveals."""
    seq = request.args.get("seq")
    seqs = [seq] if type(seq) is int and 1 <= seq <= state.seq else []
    if request.command in ("reveal", "reveal_all"):
        secret = (await SECRET_ROLLS.of(store, state)).of(seated(state, request.seat))
        if request.command == "reveal_all":
            seqs = list(islice(merge(*secret), MOST_AT_ONCE))
        else:
            seqs = [each for each in seqs if any(each in kept for kept in secret)]
    campaign = state[TABLE].campaign
    past = [(await store.read(campaign, each - 1, 1))[0] for each in seqs]
    return evolve(request, past=tuple(past))
