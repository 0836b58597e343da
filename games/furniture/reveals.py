"""Showing the table a hidden roll: by the GM if she saw it, or by a roller who alone did."""

from attrs import Factory, define

from ...events.plain import unpack
from ...events.record import GM, Record
from ...events.table import Revealed
from ...projections.table import Seat
from ..act import Act
from ..contract import GM_AND_PLAYERS, Commands, Rules, keyed
from ..fields import Number
from ..forms import Form
from ..refusal import Refusal

MOST_AT_ONCE = 1000

commands = Commands()


@define
class SecretRolls:
    keepers: dict[str, list[int]] = Factory(dict)
    """The rolls not revealed yet, by who may reveal them: a seat, or the GM."""

    def add(self, record: Record) -> None:
        assert record.body is not None
        audience = record.audience
        if record.mark and audience and "opening" in unpack(record.body):
            # A roll inside a whisper belongs to several, and stays theirs.
            if GM in audience or len(audience) == 1:
                keeper = GM if GM in audience else audience[0]
                self.keepers.setdefault(keeper, []).append(record.seq)
        elif Revealed.TYPE.encode() in record.body[:16]:
            seq = unpack(record.body)["data"].get("seq")
            for seqs in self.keepers.values():
                if seq in seqs:
                    seqs.remove(seq)

    def of(self, seat: Seat) -> list[int]:
        as_gm = self.keepers.get(GM, []) if seat.role == "gm" else []
        return sorted([*self.keepers.get(seat.id, ()), *as_gm])


@commands.add("reveal_all", GM_AND_PLAYERS, "past", Form())
@commands.add("reveal", GM_AND_PLAYERS, "past", Form([Number("seq", 1, 2**53)]))
def reveal(act: Act, seq: int | None = None) -> None:
    """`act.past` holds only rolls that `SecretRolls` gives this seat."""
    if not act.past:
        raise Refusal("nothing_to_reveal")
    for record in act.past:
        assert record.salt is not None and record.body is not None
        act.emit(Revealed(record.seq, record.salt, record.body, record.mark))


class Reveals(Rules):
    name = "reveals"
    commands = tuple(commands)
    texts = keyed(
        command={
            "reveal": ("Révéler ce jet", "Reveal this roll"),
            "reveal_all": ("Révéler tous mes jets secrets", "Reveal all my secret rolls"),
        },
        event={"revealed": ("{by:seat} révèle un jet secret.", "{by:seat} reveals a secret roll.")},
        refusal={
            "nothing_to_reveal": (
                "Vous n’avez pas de jet secret à révéler ici.",
                "You have no secret roll to reveal here.",
            )
        },
    )


RULES = Reveals()
