"""The secret rolls that have not been revealed."""

from attrs import Factory, define

from tablee.events.record import GM, Record
from tablee.events.serialize import unpack
from tablee.events.table import Revealed
from tablee.games.reports.seq_set import Seqs
from tablee.projections.table import Seat

from .stored import Tally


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
