"""Moving campaigns through a server's API. Archives stream, in both directions."""

import json
from io import BytesIO
from typing import Any, BinaryIO
from urllib.parse import quote

import msgpack
from twisted.web.client import FileBodyProducer

from tablee.clients.shared.progress import Progress, seekable, watched
from tablee.clients.shared.wire import Refused

from .campaigns import Invitation, Seat, receive, request, send


async def export_archive(seat: Seat, *, full: bool = False) -> bytes:
    """The log as the seat may see it. The GM may ask for it `full`; the table is then told."""
    archive = BytesIO()
    await save_archive(seat, archive, full=full)
    return archive.getvalue()


async def save_archive(
    seat: Seat, file: BinaryIO, *, full: bool = False, progress: Progress | None = None
) -> None:
    url, token = f"{seat.server}/api/export", seat.token
    asked = send("POST", f"{url}/full", token, {}) if full else send("GET", url, token, None)
    await _save(await asked, file, progress)


async def save_campaign(
    server: str, admin_key: str, campaign: str, file: BinaryIO, *, progress: Progress | None = None
) -> None:
    """The full archive, taken by the host."""
    url = f"{server.rstrip('/')}/api/export?campaign={quote(campaign, safe='')}"
    await _save(await send("GET", url, admin_key, None), file, progress)


async def import_archive(
    server: str, admin_key: str, file: BinaryIO, *, progress: Progress | None = None
) -> Invitation:
    return _invitation(server, await upload(server, admin_key, file, progress))


async def fork_campaign(
    server: str, admin_key: str, campaign: str, *, at: int | None = None, name: str | None = None
) -> Invitation:
    return _invitation(server, await ask_for_fork(server, admin_key, campaign, at, name))


async def ask_for_fork(
    server: str, admin_key: str, campaign: str, at: int | None, name: str | None
) -> Any:
    url = f"{server.rstrip('/')}/api/campaigns/{quote(campaign, safe='')}/fork"
    return json.loads(await request("POST", url, admin_key, {"seq": at, "name": name}))


async def upload(server: str, admin_key: str, file: BinaryIO, progress: Progress | None) -> Any:
    """Each byte counts twice in the progress: once sent, and once checked."""
    report, url = progress or (lambda *_: None), f"{server.rstrip('/')}/api/import"
    answer: dict[str, Any] = {"code": "http_error", "message": "the answer was cut short"}
    pending = b""

    def take(chunk: bytes) -> None:
        nonlocal answer, pending
        *lines, pending = (pending + chunk).split(b"\n")
        for line in map(json.loads, lines):
            if "read" in line:
                report(line["size"] + line["read"], 2 * line["size"])
            else:
                answer = line

    with seekable(file) as kept:
        body = FileBodyProducer(watched(kept, lambda sent, size: report(sent, 2 * size)))
        await receive(await send("POST", url, admin_key, body, "application/x-ndjson"), take)
    if "code" in answer:
        raise Refused(answer["code"], answer["message"])
    return answer


async def _save(response: Any, file: BinaryIO, progress: Progress | None) -> None:
    items = int(response.headers.getRawHeaders("tablee-events", ["0"])[0]) + 2
    counter, counted = msgpack.Unpacker(), 0

    def take(chunk: bytes) -> None:
        nonlocal counted
        file.write(chunk)
        if progress:
            counter.feed(chunk)
            counted += sum(1 for _ in counter)
            progress(counted, items)

    await receive(response, take)


def _invitation(server: str, links: dict[str, Any]) -> Invitation:
    server, campaign = server.rstrip("/"), links["campaign"]
    seats = {e["seat"]: Seat(server, e["token"], e["seat"], campaign) for e in links["seats"]}
    gm = Seat(server, links["token"], links["seat"], campaign)
    return Invitation(gm, links["invite_url"], seats)
