"""The file format of receipts, and the check of a log against the receipts that people kept."""

import json
from collections import defaultdict
from collections.abc import Iterable

from attrs import asdict, frozen

from tablee.events.serialize import MALFORMED
from tablee.events.signing import Receipt

from .verdicts import BadEvent

FORMAT = "tablee.receipts"
VERSION = 1


class BadReceipts(Exception):
    """A file of receipts that cannot be read, or that holds a false signature."""


@frozen
class KeptReceipt:
    campaign: str
    key: bytes
    seq: int
    head: bytes
    signature: bytes


def dump_receipts(receipts: Iterable[KeptReceipt]) -> str:
    document = {"format": FORMAT, "version": VERSION, "receipts": list(map(asdict, receipts))}
    return json.dumps(document, default=bytes.hex)


def load_receipts(data: bytes) -> list[KeptReceipt]:
    """Read a file of receipts, checking each signature against the key that it names."""
    try:
        document = json.loads(data)
        if document["format"] != FORMAT:
            raise ValueError
        if document["version"] != VERSION:
            raise BadReceipts("these receipts come from a newer Tablée")
        return [_read(**each) for each in document["receipts"]]
    except MALFORMED:
        raise BadReceipts("this is not a file of Tablée receipts") from None


def _read(campaign: str, key: str, seq: int, head: str, signature: str, **_: object) -> KeptReceipt:
    kept = KeptReceipt(campaign, bytes.fromhex(key), seq, *map(bytes.fromhex, (head, signature)))
    if not Receipt(seq, kept.head, kept.signature).is_signed(kept.key, campaign):
        raise BadReceipts(f"the receipt for event {seq} is not signed by its key")
    return kept


class ReceiptCheck:
    """Compares receipts with a log. Call `check` for each record, then `finish`."""

    def __init__(self, receipts: Iterable[KeptReceipt]) -> None:
        self._by_seq: dict[int, list[KeptReceipt]] = defaultdict(list)
        for receipt in receipts:
            self._by_seq[receipt.seq].append(receipt)
        self.matched = 0
        self.ignored = 0
        """Receipts of another campaign, or of the original after this copy was taken."""
        self._signers: set[tuple[str, bytes]] = set()
        self._passed: list[KeptReceipt] = []

    def check(self, seq: int, head: bytes, signer: tuple[str, bytes]) -> None:
        """`signer` is the campaign id and the key that the log has at this seq."""
        self._signers.add(signer)
        for receipt in self._by_seq.pop(seq, ()):
            if receipt.head == head:
                self.matched += 1
            elif (receipt.campaign, receipt.key) == signer:
                raise BadEvent(seq, "the server signed another history, as a receipt proves")
            else:
                self.ignored += 1
            self._passed.append(receipt)

    def finish(self, last: int, signer: tuple[str, bytes]) -> None:
        later = [receipt for seq in sorted(self._by_seq) for receipt in self._by_seq[seq]]
        self.ignored += len(later)
        campaigns = {campaign for campaign, _ in self._signers}
        for receipt in (*self._passed, *later):
            named = receipt.campaign, receipt.key
            if receipt.campaign in campaigns and named not in self._signers:
                raise BadEvent(receipt.seq, "its receipt bears a key that this log never names")
            if named == signer and receipt.seq > last:
                raise BadEvent(
                    last + 1,
                    f"the archive ends before it, but the server signed event {receipt.seq}: "
                    "the history was cut, unless the archive is older than the receipt",
                )
