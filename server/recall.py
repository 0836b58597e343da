"""Some commands speak of past events, which are in the store and not in the state."""

from attrs import evolve

from ..games.furniture.reveals import MOST_AT_ONCE, SecretRolls
from ..games.referee import Request, seated
from ..projections.state import State
from ..projections.table import TABLE
from .store import Store
from .tallies import Tally

RECALLING = frozenset(
    {"contest", "reveal", "reveal_all"}
    | {"bookmark", "remove_bookmark", "show_handout", "show_portrait"}
)

_SECRET_ROLLS = Tally("secret rolls", SecretRolls, SecretRolls.add)


async def recall(store: Store, state: State, request: Request) -> Request:
    """The request, with the record that its `seq` names, or the secret rolls that it reveals."""
    seq = request.args.get("seq")
    seqs = [seq] if type(seq) is int and 1 <= seq <= state.seq else []
    if request.command in ("reveal", "reveal_all"):
        secret = (await _SECRET_ROLLS.of(store, state)).of(seated(state, request.seat))
        seqs = [each for each in secret if request.command == "reveal_all" or each in seqs]
    campaign = state[TABLE].campaign
    past = [(await store.read(campaign, each - 1, 1))[0] for each in seqs[:MOST_AT_ONCE]]
    return evolve(request, past=tuple(past))
