"""A GM gives a seat another role. A table may have several GMs, and always has one."""

from collections.abc import Iterator

from tablee.events.play import CameBack
from tablee.events.table import Role, RoleChanged
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Scene
from tablee.projections.evening import SITTING
from tablee.projections.table import TABLE

_ROLES = ("gm", "player", "spectator")

commands = Commands()


def _forms(scene: Scene) -> Iterator[Form]:
    seats = scene[TABLE].seated()
    gms = [seat for seat in seats if seat.role == "gm"]
    for seat in seats:
        if not seat.bot:
            others = {role: None for role in _ROLES if role != seat.role}
            blocked = Refusal("last_gm") if gms == [seat] else None
            yield Form([Choice("role", others)], {"seat": seat.id}, seat.name, blocked)


@commands.add("set_role", GM_ONLY, "own", _forms)
def set_role(act: Act, seat: str, role: Role) -> None:
    # End the seat's absence first, since only a player can come back from one.
    if seat in act[SITTING].away:
        act.emit(CameBack(seat))
    act.emit(RoleChanged(seat, role))
