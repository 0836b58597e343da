"""A roll's file and the luck report, from a server. A contest is a command: see `Client.do`."""

import json
from typing import Any
from urllib.parse import quote

from tablee.events.record import Record
from tablee.events.serialize import from_plain, unpack
from tablee.games.contract.texts import TEXTS
from tablee.games.reports.chronicle import Narrator
from tablee.games.reports.disputes.grading import FAILED, Graded, Stretch, grade
from tablee.games.reports.disputes.roll_file import proof_of
from tablee.games.reports.disputes.texts import TEXTS as OWN_TEXTS

from .campaigns import Seat, request


async def roll_file(seat: Seat, seq: int, *, language: str = "en") -> dict[str, Any]:
    """The file of the roll at event `seq`. Its `proof` is worked out here, from the log."""
    file: dict[str, Any] = json.loads(await _get(seat, f"rolls/{seq:d}?lang={quote(language)}"))

    async def read(after: int, limit: int) -> list[Record]:
        page = unpack(await _get(seat, f"events?after={after}&limit={limit}"))
        return [Record.from_wire(wire) for wire in page["events"]]

    stretch = from_plain(file["proof"]["stretch"], Stretch)
    graded = await grade(read, stretch)
    shown = {each["seq"]: each["faces"] for each in file["dice"]}
    is_this_roll = stretch.first <= seq <= stretch.last and shown.keys() >= graded.faces.keys() & {
        seq
    }
    agrees = all(graded.faces.get(at) == faces for at, faces in shown.items())
    if graded.grade != FAILED and not (is_this_roll and agrees):
        graded = Graded(FAILED, {}, f"event {seq}: its file shows other dice than the log")
    narrator = Narrator({**TEXTS, **OWN_TEXTS}, language, {}, {})
    return file | {"proof": proof_of(graded, stretch, narrator)}


async def luck_report(seat: Seat, *, language: str = "en") -> dict[str, Any]:
    """On the rolls that this seat may see."""
    report: dict[str, Any] = json.loads(await _get(seat, f"luck?lang={quote(language)}"))
    return report


async def _get(seat: Seat, path: str) -> bytes:
    return await request("GET", f"{seat.server}/api/{path}", seat.token, None)
