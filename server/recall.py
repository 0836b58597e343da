"""Some commands speak of past events, which are in the store and not in the state."""

from attrs import evolve

from ..games.referee import Request
from ..projections.state import State
from ..projections.table import TABLE
from .store import Store

RECALLING = frozenset({"contest", "bookmark", "reveal"})


async def recall(store: Store, state: State, request: Request) -> Request:
    """The request, with the record that its `seq` names."""
    seq = request.args.get("seq")
    if type(seq) is not int or not 1 <= seq <= state.seq:
        return request
    return evolve(request, past=tuple(await store.read(state[TABLE].campaign, seq - 1, 1)))
