"""Exporting, importing, forking and deleting campaigns over HTTP. Archives are streamed."""

import json
from io import BytesIO
from typing import Any, BinaryIO

import msgpack
from twisted.web.client import FileBodyProducer

from tablee.clients.shared.progress import Progress, seekable, watched
from tablee.clients.shared.wire import Refused

from .api import Api, receive, route
from .campaigns import Invitation, Seat, api_of, seat_in


async def export_archive(seat: Seat, *, full: bool = False, for_table: bool = False) -> bytes:
    """The log as the seat may see it. The GM may ask for it `full`, or `for_table`, which
    withholds only whispers and notes; the table is then told."""
    archive = BytesIO()
    await save_archive(seat, archive, full=full, for_table=for_table)
    return archive.getvalue()


async def save_archive(
    seat: Seat,
    file: BinaryIO,
    *,
    full: bool = False,
    for_table: bool = False,
    progress: Progress | None = None,
) -> None:
    if full and for_table:
        raise ValueError("an archive is either full or for the table")
    send, kind = api_of(seat).send, "full" if full else "table" if for_table else None
    asked = send("POST", route("export", kind), {}) if kind else send("GET", route("export"))
    await _save(await asked, file, progress)


async def save_campaign(
    server: str, admin_key: str, campaign: str, file: BinaryIO, *, progress: Progress | None = None
) -> None:
    """The full archive, taken by the host."""
    await RemoteAdmin(server, admin_key).export(campaign, file, progress)


async def import_archive(
    server: str, admin_key: str, file: BinaryIO, *, progress: Progress | None = None
) -> Invitation:
    return _invitation(server, await RemoteAdmin(server, admin_key).import_(file, progress))


async def fork_campaign(
    server: str, admin_key: str, campaign: str, *, at: int | None = None, name: str | None = None
) -> Invitation:
    return _invitation(server, await RemoteAdmin(server, admin_key).fork(campaign, at, name))


async def delete_campaign(server: str, admin_key: str, campaign: str) -> list[str]:
    """Delete it for good. Returns the backups that still hold it."""
    return await RemoteAdmin(server, admin_key).delete(campaign)


class RemoteAdmin(Api):
    """The admin's operations, through a running server."""

    async def delete(self, campaign: str) -> list[str]:
        answer = await self.json("DELETE", route("campaigns", campaign), {})
        return list(answer.get("backups", ()))

    async def gms(self) -> list[dict[str, Any]]:
        return list((await self.json("GET", route("gms")))["gms"])

    async def add_gm(self, given: dict[str, Any]) -> dict[str, Any]:
        return await self.json("POST", route("gms"), given)

    async def renew_gm(self, gm: str) -> dict[str, Any]:
        return await self.json("POST", route("gms", gm, "link"), {})

    async def set_gm_quota(self, gm: str, given: dict[str, Any]) -> dict[str, Any]:
        return await self.json("POST", route("gms", gm), given)

    async def revoke_gm(self, gm: str) -> dict[str, Any]:
        return await self.json("DELETE", route("gms", gm), {})

    async def new_gm_link(self, campaign: str) -> str:
        return str((await self.json("POST", route("campaigns", campaign, "link"), {}))["url"])

    async def export(self, campaign: str, file: BinaryIO, progress: Progress | None) -> None:
        await _save(await self.send("GET", route("export", campaign=campaign)), file, progress)

    async def fork(self, campaign: str, at: int | None, name: str | None) -> dict[str, Any]:
        body = {"seq": at, "name": name}
        return await self.json("POST", route("campaigns", campaign, "fork"), body)

    async def import_(self, file: BinaryIO, progress: Progress | None) -> dict[str, Any]:
        """Each byte counts twice in the progress: once sent, and once checked."""
        report, pending = progress or (lambda *_: None), b""
        answer: dict[str, Any] = {"code": "http_error", "message": "the answer was cut short"}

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
            response = await self.send("POST", route("import"), body, "application/x-ndjson")
            await receive(response, take)
        if "code" in answer:
            raise Refused(answer["code"], answer["message"])
        return answer


async def _save(response: Any, file: BinaryIO, progress: Progress | None) -> None:
    # An archive's items are a header, the events and a trailer.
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
    seats = {each["seat"]: seat_in(links | each, server) for each in links["seats"]}
    return Invitation(seat_in(links, server), links["invite_url"], seats)
