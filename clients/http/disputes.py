"""A roll's file and the luck report, from a server. A contest is a command: see `Client.do`."""

from typing import Any

from tablee.clients.installed import installed_die_sizes
from tablee.events.record import Record
from tablee.events.serialize import from_plain, unpack
from tablee.games.contract.texts import TEXTS
from tablee.games.reports.chronicle import Narrator
from tablee.games.reports.disputes.grading import FAILED, Graded, Stretch, grade
from tablee.games.reports.disputes.roll_file import proof_of
from tablee.games.reports.disputes.texts import TEXTS as OWN_TEXTS

from .api import route
from .campaigns import Seat, api_of


async def roll_file(seat: Seat, seq: int, *, language: str = "en") -> dict[str, Any]:
    """The file of the roll at event `seq`. Its `proof` is worked out here, from the log."""
    file = await api_of(seat).json("GET", route("rolls", seq, lang=language))

    async def read(after: int, limit: int) -> list[Record]:
        page = unpack(await api_of(seat).get(route("events", after=after, limit=limit)))
        return [Record.from_wire(wire) for wire in page["events"]]

    stretch = from_plain(file["proof"]["stretch"], Stretch)
    graded = await grade(read, stretch, installed_die_sizes())
    shown = {each["seq"]: each["faces"] for each in file["dice"]}
    is_this_roll = stretch.first <= seq <= stretch.last and (
        seq in shown or seq not in graded.faces
    )
    agrees = all(graded.faces.get(at) == faces for at, faces in shown.items())
    if graded.grade != FAILED and not (is_this_roll and agrees):
        graded = Graded(FAILED, {}, f"event {seq}: its file shows other dice than the log")
    narrator = Narrator({**TEXTS, **OWN_TEXTS}, language, {}, {})
    return file | {"proof": proof_of(graded, stretch, narrator)}


async def luck_report(seat: Seat, *, language: str = "en") -> dict[str, Any]:
    """The luck report on the rolls that this seat may see."""
    return await api_of(seat).json("GET", route("luck", lang=language))
