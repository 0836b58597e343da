"""The proof of one roll, from a short stretch of the log that ends with it."""

from collections.abc import AsyncIterator

from attrs import evolve, frozen

from tablee.events.audit.claims import DieSizes
from tablee.events.audit.log import Auditor, BadEvent, Proof
from tablee.events.record import Record, body_digest
from tablee.events.serialize import unpack

from .roll_events import RollEvents
from .roll_index import Body, Read

FAILED = "failed"
_FARTHEST_SEAL = 2_000


@frozen
class Stretch:
    """The part of a log that proves a roll. With it, a client can grade the roll for itself."""

    since: int
    first: int
    """The first event of the command that rolled."""
    last: int
    reveal: int | None = None


@frozen
class Graded:
    grade: str
    faces: dict[int, list[int]]
    """The faces that were checked, by seq."""
    fault: str | None = None


def stretch_of(events: RollEvents, *, whole: bool) -> Stretch:
    """The stretch for a roll. A draw's starts at its sealing, if near or the log is `whole`."""
    sealings = (str(entry.data.get("sealing", ""))[1:].partition("-")[0] for entry in events.throws)
    sealed = [int(seq) for seq in sealings if seq.isdecimal()]
    near = [seq for seq in sealed if whole or events.start - seq <= _FARTHEST_SEAL]
    last = max(entry.seq for entry in (*events.step, *events.throws))
    reveal = events.reveals[0].seq if events.reveals else None
    return Stretch(max(min([events.start, *near]) - 1, 1), events.start, last, reveal)


async def grade(read: Read, stretch: Stretch, die_sizes: DieSizes) -> Graded:
    auditor, proofs, faces = Auditor(die_sizes, whole=False), list[Proof](), {}
    try:
        async for record in _uncovered(read, stretch):
            proof = auditor.check(record)
            if record.seq >= stretch.first:
                proofs += [proof] if proof else []
                if record.body is not None and "sides" in (body := unpack(record.body)):
                    faces[record.seq] = body["data"]["dice"]
    except BadEvent as error:
        return Graded(FAILED, {}, str(error))
    if not proofs and not faces:
        return Graded(Proof.SEALED.value, {})
    if not proofs:
        return Graded(FAILED, {}, f"event {stretch.first}: its dice come with no proof")
    return Graded(next((each for each in proofs if each != Proof.PROVEN), proofs[0]).value, faces)


async def _uncovered(read: Read, stretch: Stretch) -> AsyncIterator[Record]:
    reveals = await read(stretch.reveal - 1, 1) if stretch.reveal else []
    shown: Body = next((unpack(each.body)["data"] for each in reveals if each.body), {})
    after = stretch.since - 1
    while after < stretch.last and (records := await read(after, min(stretch.last - after, 500))):
        for record in records:
            if record.seq == shown.get("seq"):
                # With its digest worked out anew, the chain tells whether this is the hidden body.
                salt, body = shown["salt"], shown["body"]
                record = evolve(record, salt=salt, body=body, digest=body_digest(salt, body))
            yield record
        after += len(records)
