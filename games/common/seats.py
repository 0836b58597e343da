"""The GM's say over who sits at the table."""

from collections.abc import Iterator

from ...events.table import InviteRenewed, SeatRemoved
from ...projections.table import TABLE
from ..act import Act
from ..contract import GM_ONLY, Commands
from ..forms import Form
from ..scene import Scene

commands = Commands()


def _remove_forms(scene: Scene) -> Iterator[Form]:
    for seat in scene[TABLE].seated():
        if seat.role != "gm":
            yield Form(aim={"seat": seat.id}, subject=seat.name)


@commands.add("remove_seat", GM_ONLY, "seats", _remove_forms)
def remove_seat(act: Act, seat: str) -> None:
    act.emit(SeatRemoved(seat))


@commands.add("renew_invite", GM_ONLY, "seats", Form())
def renew_invite(act: Act) -> None:
    act.emit(InviteRenewed(act[TABLE].invite_generation + 1))
