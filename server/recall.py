"""Some commands speak of past events, which are in the store and not in the state."""

from heapq import merge
from itertools import islice

from attrs import Factory, define, evolve

from ..events.plain import unpack
from ..events.record import GM, Record
from ..events.table import Revealed
from ..games.furniture.reveals import MOST_AT_ONCE
from ..games.referee import Request, seated
from ..projections.state import State
from ..projections.table import TABLE, Seat
from .seqs import Seqs
from .store import Store
from .tallies import Tally

RECALLING = frozenset(
    {"contest", "reveal", "reveal_all"}
    | {"bookmark", "remove_bookmark", "show_handout", "show_portrait"}
)


@define
class SecretRolls:
    keepers: dict[str, Seqs] = Factory(dict)
    """The rolls not revealed yet, by who may reveal them: a seat, or the GM."""

    def add(self, record: Record) -> None:
        assert record.body is not None
        audience = record.audience
        if record.mark and audience and "opening" in unpack(record.body):
            # A roll inside a whisper belongs to several, and stays theirs.
            if GM in audience or len(audience) == 1:
                keeper = GM if GM in audience else audience[0]
                self.keepers.setdefault(keeper, Seqs()).add(record.seq)
        elif Revealed.TYPE.encode() in record.body[:16]:
            seq = unpack(record.body)["data"].get("seq")
            for seqs in self.keepers.values():
                if seq in seqs:
                    seqs.discard(seq)

    def of(self, seat: Seat) -> list[Seqs]:
        keepers = (seat.id, GM) if seat.role == "gm" else (seat.id,)
        return [self.keepers[each] for each in keepers if each in self.keepers]


SECRET_ROLLS = Tally("secret rolls", SecretRolls, SecretRolls.add)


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
