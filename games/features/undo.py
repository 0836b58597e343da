"""Undo strikes the latest roll or game command still standing. Nothing leaves the log."""

from tablee.events.table import Struck
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Number
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Feature
from tablee.projections.state import Step, StruckStep

SEQ = Number("seq", 1, 2**53, optional=True)
_OPEN, _NOTHING = Form([SEQ]), Form([SEQ], blocked=Refusal("nothing_to_undo"))

commands = Commands()


def require_aimed_at(step: Step | StruckStep, seq: int | None) -> None:
    """Refuse a command that names an event of another step: the table has moved since."""
    if seq is not None and not step.start <= seq <= step.seqs[-1]:
        raise Refusal("stale")


@commands.add("undo", GM_ONLY, "talk", lambda scene: [_OPEN if scene.steps else _NOTHING])
def undo(act: Act, seq: int | None) -> None:
    step = act.steps[-1]
    require_aimed_at(step, seq)
    act.emit(Struck(step.seqs))


class Undo(Feature):
    name = "tablee.undo"
    commands = tuple(commands)
