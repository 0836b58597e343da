"""Real clients that talk, whisper and roll through any weather, and what must hold afterwards."""

import re
from collections import Counter

import msgpack

from tablee.clients import Refused
from tablee.events.dice import Mark

_TAG = re.compile(rb"tag[a-z]{12}")


class Player:
    """Each of her commands carries a tag of its own, by which the log is checked."""

    def __init__(self, client, company, random):
        self.client = client
        self.company = company
        self.random = random
        self.done = {}
        """By tag, the seq that the server answered with."""
        self.readers = {}
        """By tag, the seats that were meant to see it."""

    async def move(self):
        tag = "tag" + "".join(self.random.choices("abcdefghijklmnopqrstuvwxyz", k=12))
        me, other = self.client.seat, self.random.choice(self.company)
        command, args, self.readers[tag] = self.random.choice(
            [
                ("say", {"text": tag}, self.company),
                ("say", {"text": tag, "to": [other]}, (me, other)),
                ("roll", {"expr": f"2d6 # {tag}"}, self.company),
                ("roll", {"expr": f"1d20 # {tag}", "mode": "self"}, (me,)),
            ]
        )
        try:
            self.done[tag] = await self.client.do(command, **args)
        except Refused as refused:
            assert refused.code == "storage_full", f"{me} was refused: {refused}"

    def has_settled(self, last):
        receipt = self.client.receipt
        is_signed = receipt is not None and (receipt.seq, receipt.head) == (last.seq, last.head)
        return is_signed and self.client.seq == last.seq and self.client.connected


def check_log(records, players):
    """Each command that was answered "done" is there once, at its seq, and no other is."""
    found, nonces = [], Counter()
    for record in records:
        body = msgpack.unpackb(record.body)
        if body["type"] in ("said", "rolled"):
            found.append((_TAG.search(record.body)[0].decode(), record.seq))
        if record.mark:
            nonces.update(each.nonce for each in Mark.from_bytes(record.mark).witnesses or ())
    answered = [each for player in players for each in player.done.items()]
    assert not set(answered) - set(found), "an acknowledged event is lost or has moved"
    assert sorted(found) == sorted(answered), "an event is doubled, or was refused"
    assert all(count == 1 for nonce, count in nonces.items() if nonce), "a nonce served twice"


async def check_client(player, players, records, received):
    client = player.client
    events = [await client.next_event() for _ in range(client.seq)]
    assert [each.seq for each in events] == [each.seq for each in records], "a history has a gap"
    assert not client.alarms, "a client is alarmed"
    meant = {tag for each in players for tag in each.done if client.seat in each.readers[tag]}
    seen = {tag.decode() for tag in _TAG.findall(received)}
    assert not seen - meant, "a secret is in the wrong client's bytes"
    assert not meant - seen, "a client has missed what was meant for her"
