"""The binder, as a seat may see it: its list, one entry, and writing one too long for a socket."""

from typing import Any

import msgspec
from twisted.web.server import Request

from tablee.events.serialize import to_sparse
from tablee.games import LogEntry, Refusal, Scene, Text, notation
from tablee.games.engine.rulebook import explain
from tablee.games.features.binder.index import INDEX, Entry, Links, content_of
from tablee.games.features.binder.markup import references, without_passages
from tablee.games.features.binder.playing import fields_of, preparable
from tablee.games.features.binder.writing import KINDS, LONGEST_TEXT
from tablee.games.features.tables import shelf
from tablee.games.features.tables.reading import read_table
from tablee.projections.table import Seat
from tablee.projections.visibility import sees
from tablee.server.campaign.campaign import Campaign
from tablee.server.readmodels.stored import StoredLog

from .base import UPLOADS, Upload, as_encoded_json, as_json, body_of, language_in, number_in, route
from .commands import at_table, perform

MOST_VERSIONS = 100
"""How many versions one answer of the history lists."""

# JSON may spell a character in twelve bytes.
UPLOADS[b"/api/binder"] = Upload(16 * LONGEST_TEXT, for_admin=False)


def _row(id_: str, entry: Entry, seat: Seat) -> dict[str, Any]:
    row = {"id": id_, "kind": entry.kind, "title": entry.title, "folder": entry.folder}
    flags = {"own": entry.owner is not None, "playable": entry.playable, "removed": entry.removed}
    flags |= {"everyone": entry.readers is None, "writable": bool(entry.owner) or seat.role == "gm"}
    more = {"to": entry.readers, "revision": entry.versions[-1], **flags}
    return row | {name: value for name, value in more.items() if value}


def _forms(scene: Scene) -> list[dict[str, Any]]:
    """What a GM fills in for each command that can be prepared."""
    forms = []
    for name, it in preparable(scene).items() if scene.is_gm else ():
        fields = [each.describe() for each in fields_of(scene, it)]
        forms.append({"command": name, "kinds": it.kinds, "fields": fields})
    return forms


async def _seen(log: StoredLog, seat: Seat, id_: str) -> dict[str, Entry]:
    seen = dict((await log.value_of(INDEX)).seen_by(seat))
    if id_ not in seen:
        raise Refusal("unknown_entry")
    return seen


async def _version(log: StoredLog, seq: int) -> tuple[LogEntry, dict[str, Any]]:
    logged = LogEntry.of((await log.read(seq - 1, 1))[0])
    return logged, to_sparse(content_of(logged))


async def _table(
    log: StoredLog, seat: Seat, id_: str, content: dict[str, Any], language: str
) -> dict[str, Any]:
    """A table's `die` and `rows` and, for its writers, the `problem` that a roll would meet."""
    index, read = await log.value_of(INDEX), dict[str, Any]()
    entry = index.entries[id_]
    try:
        read = to_sparse(read_table(without_passages(content["text"])))
        if sees(seat, entry.writers):
            seqs = [index.entries[each].versions[-1] for each in shelf.reached(index, id_)]
            records = [(await log.read(seq - 1, 1))[0] for seq in seqs]
            shelf.Shelf(shelf.gathered(index, records), max(notation.PARSERS))
    except Refusal as refusal:
        named = Refusal(refusal.code, **{"table": content["title"]} | refusal.details)
        read["problem"] = explain(named, language, log.end.rulebook.texts)
    return read


@route("/api/tables/read", methods=["POST"])
@at_table
async def read_pasted_table(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """The `die` and `rows` of a pasted `text`. Nothing is stored."""

    def reading() -> bytes:
        text = Text("text", LONGEST_TEXT, lines=True).read(body_of(request))
        try:
            return as_json(request, to_sparse(read_table(without_passages(text))))
        except Refusal as refusal:
            raise Refusal(refusal.code, table="…", **refusal.details) from None

    return await campaign.reading.runner.call(reading)


@route("/api/binder", methods=["GET"])
@at_table
async def list_entries(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    log = campaign.reading.log(campaign.position)

    async def listing() -> bytes:
        rows = [_row(id_, each, seat) for id_, each in (await log.value_of(INDEX)).seen_by(seat)]
        forms = _forms(Scene(log.end.rulebook, log.end.state, seat))
        answer = {"head": log.end.state.seq, "entries": rows, "kinds": KINDS, "preparable": forms}
        return msgspec.json.encode(answer)

    return as_encoded_json(request, await campaign.reading.report(listing))


@route("/api/binder/<id_>", methods=["GET"])
@at_table
async def read_entry(request: Request, campaign: Campaign, seat: Seat, id_: str) -> bytes:
    log = campaign.reading.log(campaign.position)

    async def reading() -> bytes:
        entry = (seen := await _seen(log, seat, id_))[id_]
        if (revision := number_in(request, "revision", entry.versions[-1])) not in entry.versions:
            raise Refusal("unknown_entry")
        _, content = await _version(log, revision)
        links, targets = Links(seen.items()), {each.target for each in references(content["text"])}
        found = {target: links.find(target, entry.folder) for target in sorted(targets)}
        parts = {name: content[name] for name in ("kind", "title", "text", "pictures", "play")}
        answer = _row(id_, entry, seat) | parts | {"revision": revision}
        if content["kind"] == shelf.KIND:
            answer["table"] = await _table(log, seat, id_, content, language_in(request))
        return as_json(request, answer | {"links": {name: to for name, to in found.items() if to}})

    return await campaign.reading.report(reading)


@route("/api/binder/<id_>/history", methods=["GET"])
@at_table
async def entry_history(request: Request, campaign: Campaign, seat: Seat, id_: str) -> bytes:
    log, before = campaign.reading.log(campaign.position), number_in(request, "before", 2**53)

    async def listing() -> bytes:
        seqs = [seq for seq in (await _seen(log, seat, id_))[id_].versions[::-1] if seq < before]
        versions = []
        for seq in seqs[:MOST_VERSIONS]:
            logged, content = await _version(log, seq)
            versions.append(
                {"revision": seq, "at": logged.at, "by": logged.by, "title": content["title"]}
            )
        return as_json(request, {"versions": versions, "more": len(seqs) > MOST_VERSIONS})

    return await campaign.reading.report(listing)


@route("/api/binder", methods=["POST"])
@at_table
async def write_entry(request: Request, campaign: Campaign, seat: Seat) -> bytes:
    """The body holds the arguments of `write_entry` and, for a safe retry, an `id`."""
    args = await campaign.reading.runner.call(lambda: body_of(request))
    seq = await perform(campaign, seat, args.pop("id", None), "write_entry", args)
    return as_json(request, {"entry": args.get("entry") or f"b{seq}", "seq": seq})
