"""The proof of one roll, from a short stretch of the log that ends with it."""

from collections.abc import AsyncIterator

from attrs import evolve, frozen

from tablee.events.audit.claims import DieSizes
from tablee.events.audit.log import Auditor, BadEvent, Proof
from tablee.events.record import Record, body_digest
from tablee.events.serialize import unpack

from .roll_events import Papers
from .roll_index import Body, Read

FAILED = "failed"
_FARTHEST_SEAL = 2_000


@frozen
class Stretch:
    """Where to look. Whoever has the log can do so without trusting the file."""

    since: int
    first: int
    """The first event of the command that rolled."""
    last: int
    reveal: int | None = None


@frozen
class Graded:
    grade: str
    faces: dict[int, list[int]]
    """Those that were checked, by seq."""
    fault: str | None = None


def stretch_of(papers: Papers, *, whole: bool) -> Stretch:
    """A draw is checked from its sealing: however far back, if the `whole` log is at hand."""
    sealings = (str(entry.data.get("sealing", ""))[1:].partition("-")[0] for entry in papers.throws)
    sealed = [int(seq) for seq in sealings if seq.isdecimal()]
    near = [seq for seq in sealed if whole or papers.start - seq <= _FARTHEST_SEAL]
    last = max(entry.seq for entry in (*papers.step, *papers.throws))
    reveal = papers.reveals[0].seq if papers.reveals else None
    return Stretch(max(min([papers.start, *near]) - 1, 1), papers.start, last, reveal)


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
