"""The archive: one msgpack stream of a header, every event in order, any blobs, and a signed end.

Both directions stream, so memory does not grow with the log.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any, BinaryIO

import msgpack
from attrs import evolve, frozen

from tablee.events.hashing import tagged_hash
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED, from_plain, pack, to_plain, to_sparse
from tablee.events.signing import Receipt, Signer, is_signed
from tablee.events.table import Revealed

from .claims import DieSizes
from .log import Auditor, BadEvent, Proof
from .signatures import Signatures, Verdict

FORMAT = "tablee.archive"
VERSION = 2
"""Version 2 adds blobs. An archive with none is written as version 1."""
FOR_THE_TABLE = "table"
"""The `seat` of the archive that withholds only whispers and notes. No seat has this id."""
_LARGEST_ITEM = 16 * 2**20
_CHUNK = 2**16
_HASH = re.compile("[0-9a-f]{64}")


class BadArchive(Exception):
    """`code` is `not_an_archive`, `archive_newer`, `archive_cut` or `archive_altered`."""

    def __init__(self, reason: str, code: str = "archive_altered") -> None:
        super().__init__(reason)
        self.code = code


@frozen
class Header:
    campaign: str
    key: bytes
    seat: str | None
    """Whose view of the log this is; None for the full archive."""


@frozen
class BlobPart:
    """A piece of the picture of a map. A blob's parts come together and in order."""

    blob: str
    """The SHA-256 of the whole, in hexadecimal."""
    part: int
    data: bytes
    map: str | None = None
    """Set if this is not the original, but what the archive's seat was shown of that map."""


@frozen
class _End:
    end: Receipt
    seal: bytes
    """Signs every byte before the end, so that nothing can be withheld or re-encoded unseen."""


class ArchiveWriter:
    def __init__(self, campaign: str, seat: str | None, signer: Signer) -> None:
        self._header = Header(campaign, signer.key, seat)
        self._signer = signer
        self._written = sha256()

    def start(self, with_blobs: bool = False) -> bytes:
        version = VERSION if with_blobs else 1
        return self._note(pack({"format": FORMAT, "version": version, **to_plain(self._header)}))

    def add_blob(self, part: BlobPart) -> bytes:
        return self._note(pack(to_sparse(part)))

    def add(self, records: Iterable[Record], steps: Mapping[int, int] | None = None) -> bytes:
        """`steps` has the step of each roll that the table's archive withholds, by seq."""
        wires = (record.to_wire() for record in records)
        if steps:
            wires = (w | {"step": steps[w["seq"]]} if w["seq"] in steps else w for w in wires)
        return self._note(b"".join(map(pack, wires)))

    def finish(self, seq: int, head: bytes) -> bytes:
        receipt = self._signer.receipt(self._header.campaign, seq, head)
        return pack(to_plain(_End(receipt, self._signer.sign(_seal(self._written.digest())))))

    def _note(self, data: bytes) -> bytes:
        self._written.update(data)
        return data


class ArchiveReader:
    """Checks everything as it reads: an archive is sound once `records` has run to its end."""

    def __init__(
        self, file: BinaryIO, die_sizes: DieSizes, signatures: Signatures | None = None
    ) -> None:
        """Without `signatures`, which take longer than all the rest, grades ignore who asked."""
        self._signatures = signatures
        self.signed: Counter[Proof] = Counter()
        """Those of `proofs` whose request was signed."""
        self._items = _items(file)
        self._read = sha256()
        self.auditor = Auditor(die_sizes, whole=True)
        self.proofs: Counter[Proof] = Counter()
        self.revealed: Counter[Proof] = Counter()
        self.receipt: Receipt | None = None
        """The receipt at the end of the archive, once it has been checked."""
        self.withheld_step: int | None = None
        """The step of the last record, if it is a roll that the table's archive withholds."""
        self._blob, self._parts, self._blob_digest = "", 0, sha256()
        self._version = 1
        self.header = self._read_header()

    def records(self) -> Iterator[Record]:
        return (each for each in self.contents() if isinstance(each, Record))

    def contents(self) -> Iterator[Record | BlobPart]:
        """The records, then the parts of blobs."""
        try:
            for item, raw in self._items:
                if "end" in item:
                    self._end_blob()
                    self._check_end(from_plain(item, _End), raw)
                    return
                self._read.update(raw)
                if self._blob or ("blob" in item and self._version > 1):
                    yield self._check_part(from_plain(item, BlobPart))
                    continue
                self.withheld_step = item["step"] if type(item.get("step")) is int else None
                yield self._check_record(Record.from_wire(item))
        except BadEvent as error:
            raise BadArchive(str(error)) from error
        except MALFORMED as error:
            raise BadArchive(f"event {self.auditor.seq + 1}: it is malformed") from error
        except EOFError:
            pass
        raise BadArchive(
            f"event {self.auditor.seq + 1}: the archive is cut short here", "archive_cut"
        )

    def _read_header(self) -> Header:
        try:
            item, raw = next(self._items)
            if item["format"] == FORMAT and type(item["version"]) is int:
                if not 1 <= item["version"] <= VERSION:
                    raise BadArchive(
                        f"this archive has format version {item['version']}, unknown or newer "
                        f"than the version {VERSION} that this Tablée reads: upgrade Tablée",
                        "archive_newer",
                    )
                self._read.update(raw)
                self._version = item["version"]
                return from_plain(item, Header)
        except (StopIteration, EOFError, *MALFORMED):
            pass
        raise BadArchive("this is not a Tablée archive", "not_an_archive")

    def _check_part(self, part: BlobPart) -> BlobPart:
        if part.blob != self._blob or part.part == 0:
            self._end_blob()
            self._blob, self._parts, self._blob_digest = part.blob, 0, sha256()
        if part.part != self._parts or not (self.auditor.seq and _HASH.fullmatch(part.blob)):
            raise BadArchive("the picture of a map is out of place")
        self._parts += 1
        self._blob_digest.update(part.data)
        return part

    def _end_blob(self) -> None:
        if self._blob and self._blob_digest.hexdigest() != self._blob:
            raise BadArchive(f"the picture of a map ({self._blob[:8]}) does not match its hash")

    def _check_record(self, record: Record) -> Record:
        proof = self.auditor.check(record)
        body = self.auditor.body or {}
        verdict = Verdict(proof) if proof else None
        if self._signatures:
            verdict = self._signatures.check(record, self.auditor.body, proof)
        if verdict and body.get("type") == Revealed.TYPE:
            self.revealed[verdict.proof] += 1
        elif verdict:
            self.proofs[verdict.proof] += 1
            self.signed[verdict.proof] += verdict.signed
        if record.body is None and self.header.seat is None:
            raise BadEvent(record.seq, "its body is missing from a full archive")
        if self.auditor.signer is None:
            raise BadEvent(1, "it does not begin a campaign")
        if "to" not in body:
            return record
        return evolve(record, audience=tuple(map(str, body["to"])))

    def _check_end(self, end: _End, raw: bytes) -> None:
        header, last = self.header, self.auditor.seq
        if not last or (end.end.seq, end.end.head) != (last, self.auditor.head):
            raise BadArchive(f"event {last} is not the one that the archive's end names")
        if self.auditor.signer != (header.campaign, header.key):
            raise BadArchive("the log names another campaign or key than the archive's header")
        if not end.end.is_signed(header.key, header.campaign):
            raise BadArchive(f"event {last}: its head does not bear the server's signature")
        sealed = is_signed(header.key, _seal(self._read.digest()), end.seal)
        if not sealed or raw != pack(to_plain(end)):
            raise BadArchive("the archive was changed after the server sealed it")
        with suppress(EOFError, *MALFORMED):
            if next(self._items, None) is None:
                self.receipt = end.end
                return
        raise BadArchive("something follows the end of the archive")


def _seal(file_digest: bytes) -> bytes:
    return tagged_hash(b"tablee.archive", file_digest)


def _items(file: BinaryIO) -> Iterator[tuple[Any, bytes]]:
    """Each top-level value with its own bytes; a last, unfinished one raises EOFError."""
    unpacker = msgpack.Unpacker(max_buffer_size=_LARGEST_ITEM, max_array_len=16, max_map_len=16)
    pending, consumed = bytearray(), 0
    while chunk := file.read(_CHUNK):
        pending += chunk
        if len(pending) > _LARGEST_ITEM:
            raise ValueError("an item is larger than any that a server writes")
        unpacker.feed(chunk)
        for item in unpacker:
            size, consumed = unpacker.tell() - consumed, unpacker.tell()
            yield item, bytes(pending[:size])
            del pending[:size]
    if pending:
        raise EOFError
