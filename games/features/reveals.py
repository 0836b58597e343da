"""Showing the table a hidden roll: by the GM if she saw it, or by a roller who alone did."""

from tablee.events.table import Revealed
from tablee.games.contract.act import Act
from tablee.games.contract.fields import Number
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import GM_AND_PLAYERS, Commands, Rules, keyed

MOST_AT_ONCE = 1000

commands = Commands()


@commands.add("reveal_all", GM_AND_PLAYERS, "past", Form())
@commands.add("reveal", GM_AND_PLAYERS, "past", Form([Number("seq", 1, 2**53)]))
def reveal(act: Act, seq: int | None = None) -> None:
    """`act.past` holds only the secret rolls that this seat may reveal."""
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
