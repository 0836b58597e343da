"""Appends for the tests of stores, which look inside no body."""

from tablee.events.record import NO_HEAD, chain
from tablee.server.store import Append


def records(*seqs, body=b"body", audience=None):
    return [chain(NO_HEAD, seq, 1000 + seq, b"mark", b"salt", body, audience) for seq in seqs]


def append(campaign, *seqs, body=b"body", **beside):
    return Append(campaign, records(*seqs, body=body), **beside)


async def seqs_in(store, campaign):
    return [record.seq for record in await store.read(campaign, 0, 1000)]
