"""The quick reading of a body gives what the slow one does, or gives way to it."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Dict  # noqa: UP035

import pytest
from attrs import field, frozen

from tablee.clients.installed import installed_library
from tablee.events.base import Event
from tablee.events.codec import Body, Codec, UnreadableEvent
from tablee.events.fast_decode import _stored_as
from tablee.events.hashing import tagged_hash
from tablee.events.record import NO_HEAD, chain
from tablee.events.serialize import pack
from tablee.events.table import Said


@frozen
class Shouted(Event):
    TYPE = "shouted"
    text: str = field(converter=str.upper)


@frozen
class Counted(Event):
    TYPE = "counted"
    VERSION = 2
    count: int

    @classmethod
    def upgrade(cls, version, data):
        return {"count": data["count"] * 10}


@frozen
class Listed(Event):
    TYPE = "listed"
    items: Sequence[int]


@frozen
class Numbered(Event):
    TYPE = "numbered"
    names: dict[int, str]


@frozen
class Loose(Event):
    TYPE = "loose"
    info: dict[str, Any]


@frozen
class Bare(Event):
    TYPE = "bare"
    info: Dict  # noqa: UP006


@frozen(cache_hash=True)
class Hashed(Event):
    TYPE = "hashed"


STORE = Path(__file__).parents[1] / "fixtures/format_1/store.db"
CODEC = Codec([Said, Shouted, Counted])


def stored(kind, version=1, **data):
    return pack({"type": kind, "v": version, "data": data, "step": 4})


@pytest.mark.parametrize(
    ("data", "event"),
    [
        (stored("shouted", text="holà"), Shouted("HOLÀ")),
        (stored("counted", count=3), Counted(30)),
        (stored("counted", 2, count=3), Counted(3)),
        (stored("counted", 2, count="3"), Counted(3)),
    ],
)
def test_converters_upgrades_and_loose_types_go_the_slow_way(data, event):
    for _ in ("before it has met the kind", "after"):
        assert CODEC.decode(data) == Body(event, step=4)
        assert (CODEC.fold_body(data).event, CODEC.fold_body(data).step) == (event, 4)


@pytest.mark.parametrize("data", [b"", b"\xc1", stored("counted", 3, count=3), stored("said")])
def test_what_neither_can_read_is_named(data):
    for read in (CODEC.decode, CODEC.fold_body):
        with pytest.raises(UnreadableEvent):
            read(data)


@pytest.mark.parametrize("event", [Listed((1, 2)), Hashed()])
def test_an_event_is_read_the_same_every_time(event):
    codec = Codec([type(event)])
    assert {codec.decode(codec.encode(Body(event))).event for _ in range(2)} == {event}


def test_a_key_that_no_verifier_reads_is_never_read():
    codec = Codec([Numbered])
    codec.decode(stored("numbered", names={}))
    with pytest.raises(UnreadableEvent):
        codec.decode(stored("numbered", names={1: "un"}))


def test_a_map_of_no_declared_type_is_read():
    data = stored("bare", info={"a": 1})
    assert Codec([Bare]).fold_body(data).event == Codec([Bare]).decode(data).event == Bare({"a": 1})


@pytest.mark.parametrize(
    ("sound", "unsound"),
    [
        (Numbered({}), Numbered({1: "un"})),
        (Loose({}), Loose({"a": {1: 2}})),
        (Counted(1), Counted("one")),
    ],
)
def test_what_could_not_be_read_back_is_never_written(sound, unsound):
    codec = Codec([type(sound)])
    for _ in ("before it has met the kind", "after"):
        with pytest.raises(ValueError, match=f"{sound.TYPE} could not be read back"):
            codec.encode(Body(unsound))
        assert codec.decode(codec.encode(Body(sound))).event == sound


def test_every_event_of_our_own_goes_the_quick_way():
    library = installed_library()
    codecs = [library.rulebook(game, list(library.addons)).codec for game in library.games]
    kinds = {kind for codec in codecs for kind in codec.types.values()}
    assert len(kinds) > 100
    # These are rare, and hold walls that cache their hash, which takes a call of `__init__`.
    whole_maps = {"map_added", "map_opened", "map_closed", "map_shown"}
    assert {kind.TYPE for kind in kinds if not _stored_as(kind, ())} == whole_maps


def test_both_ways_read_the_released_events_alike():
    library, kinds = installed_library(), set()
    with closing(sqlite3.connect(f"{STORE.as_uri()}?immutable=1", uri=True)) as db:
        for game, data in db.execute("SELECT game, body FROM events NATURAL JOIN campaigns"):
            codec = library.rulebook(game, ["luck"]).codec
            kinds.add(type(codec.decode(data).event))
            assert repr(codec.decode(data)) == repr(codec._decode_any(data))
            assert codec._bodies.decode(data).event == codec.fold_body(data).event
    assert len(kinds) > 180


@pytest.mark.parametrize(("head", "salt"), [(NO_HEAD, b"s" * 16), (b"short", b"salt")])
def test_the_chain_s_hashes_are_the_tagged_ones(head, salt):
    record = chain(head, 3, 1_700, b"mark", salt, b"body", None)
    digest = tagged_hash(b"tablee.body", salt, b"body")
    place = (3).to_bytes(8), (1_700).to_bytes(8)
    assert record.digest == digest
    assert record.head == tagged_hash(b"tablee.head", head, *place, b"mark", digest)
