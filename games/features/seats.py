"""The GM's commands to remove a seat and to renew the invite."""

from collections.abc import Iterator

from tablee.events.table import InviteRenewed, SeatRemoved
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.forms import Form
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.table import TABLE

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


class Seats(Feature):
    name = "tablee.seats"
    commands = tuple(commands)
