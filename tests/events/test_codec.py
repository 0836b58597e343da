import msgpack
import pytest
from attrs import frozen

from tablee.events.base import Event
from tablee.events.codec import Body, Cause, Codec, UnreadableEvent
from tablee.events.dice import Opening
from tablee.events.table import LaneOpened, Rolled, Said


@frozen
class Found(Event):
    TYPE = "found"
    VERSION = 3
    coins: int
    where: str

    @classmethod
    def upgrade(cls, version, data):
        return {"coins": data["gold"]} if version == 1 else data | {"where": "somewhere"}


@frozen
class Handed(Event):
    TYPE = "handed"
    giver: str | None
    taker: str | None = "the guild"
    note: str | None = None


CODEC = Codec([Said, Rolled, LaneOpened, Found, Handed])


def stored(kind, version, data):
    return msgpack.packb({"type": kind, "v": version, "data": data})


def test_a_body_is_a_map_with_type_version_and_data():
    expected = {"type": "said", "v": 1, "data": {"text": "Éloïse"}, "by": "s2"}
    assert msgpack.unpackb(CODEC.encode(Body(Said("Éloïse"), "s2"))) == expected


def test_a_body_comes_back_with_all_its_circumstances():
    body = Body(
        Rolled("1d6+1dF", "gm", 3, (4, -1), (), "dégâts", {"FOR": 2}),
        by="s2",
        to=("s2", "gm"),
        step=7,
        override="pour elle",
        cause=Cause("roll", {"expr": "1d6+1dF"}, {"free": 1}),
        sides=(6, "F"),
        opening=Opening(b"secret", b""),
    )
    assert CODEC.decode(CODEC.encode(body)) == body


def test_none_is_left_out_only_where_it_is_the_default():
    data = CODEC.encode(Body(Handed(None, None)))
    assert msgpack.unpackb(data)["data"] == {"giver": None, "taker": None}
    assert CODEC.decode(data).event == Handed(None, None)


def test_an_empty_audience_is_not_the_whole_table():
    assert CODEC.decode(CODEC.encode(Body(Said("chut"), to=()))).to == ()


@pytest.mark.parametrize(("version", "data"), [(1, {"gold": 5}), (2, {"coins": 5})])
def test_old_versions_are_upgraded_step_by_step(version, data):
    assert CODEC.decode(stored("found", version, data)).event == Found(5, "somewhere")


@pytest.mark.parametrize(("kind", "version"), [("found", 4), ("unheard_of", 1)])
def test_an_event_from_newer_rules_says_so(kind, version):
    with pytest.raises(UnreadableEvent, match=f"{kind}.*newer rules"):
        CODEC.decode(stored(kind, version, {}))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xc1",
        msgpack.packb([1]),
        stored("said", 1, {}),
        stored("said", 0, {"text": "no upgrade leads from here"}),
        stored("said", "1", {"text": "a"}),
        stored("lane_opened", 1, {"lane": "s1", "commitment": 32}),
    ],
)
def test_a_malformed_body_is_unreadable(data):
    with pytest.raises(UnreadableEvent, match="malformed"):
        CODEC.decode(data)


def test_an_event_that_could_not_be_read_back_is_not_written():
    with pytest.raises(ValueError, match="found is not among"):
        Codec([Said]).encode(Body(Found(1, "here")))


def test_two_events_cannot_share_a_name():
    class Impostor(Event):
        TYPE = "said"

    with pytest.raises(ValueError, match="two events are named said"):
        Codec([Said, Impostor])
