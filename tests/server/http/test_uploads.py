"""A large body is kept only for someone who may send it, on disk, and while there is room."""

import pytest
from pytest_twisted import ensureDeferred

from support.limits import limited, measured, opened
from support.live import ADMIN_KEY
from support.raw import exchange, request_bytes, response_on
from support.waiting import eventually, pause
from tablee.server.http.routes import UPLOADS
from tablee.server.http.routes.base import Upload
from tablee.server.limits.rates import MIB

BY_SEAT, BY_ADMIN = "/api/by-seat", "/api/by-admin"
REACHED_ITS_ROUTE = (404, "no_route")


@pytest.fixture(autouse=True)
def uploads(monkeypatch):
    monkeypatch.setitem(UPLOADS, BY_SEAT.encode(), Upload(MIB, for_admin=False))
    monkeypatch.setitem(UPLOADS, BY_ADMIN.encode(), Upload(MIB, for_admin=True))


def announcing(path, bearer, size=MIB):
    return request_bytes("POST", path, b"", bearer, content_length=size)


async def token(live):
    return (await live.table("free"))[0].gm.token


@ensureDeferred
async def test_the_credential_is_checked_before_the_body_comes(live):
    seat = await token(live)
    for path, bearer, size, refusal in [
        (BY_ADMIN, seat, MIB, (401, "bad_admin_key")),
        (BY_ADMIN, None, 100 * MIB, (401, "bad_admin_key")),
        (BY_ADMIN, ADMIN_KEY, MIB + 1, (413, "too_large")),
        (BY_SEAT, ADMIN_KEY, MIB, (401, "bad_token")),
        (BY_SEAT, seat, MIB + 1, (413, "too_large")),
    ]:
        assert (await exchange(live.port, announcing(path, bearer, size))).refusal == refusal
    for path, bearer in ((BY_ADMIN, ADMIN_KEY), (BY_SEAT, seat)):
        for size in (20_000, MIB):
            assert (await live.http("POST", path, bytes(size), bearer)).refusal == REACHED_ITS_ROUTE
    assert measured(live, "uploading_bytes") == 0


@ensureDeferred
async def test_a_client_that_reads_only_once_it_has_sent_everything_gets_its_refusal(live):
    wire = await opened(live, request_bytes("POST", BY_ADMIN, bytes(8 * MIB), "guess"))
    wire.transport.pauseProducing()
    await eventually(lambda: not wire.transport.dataBuffer and not wire.transport._tempDataLen)
    wire.transport.resumeProducing()
    assert (await response_on(wire)).refusal == (401, "bad_admin_key")


@ensureDeferred
async def test_a_body_of_unknown_length_is_stopped_at_its_limit(live):
    head = f"POST {BY_SEAT} HTTP/1.1\r\nauthorization: Bearer {await token(live)}\r\n"
    chunks = b"transfer-encoding: chunked\r\n\r\n" + b"10000\r\n%b\r\n" % bytes(2**16) * 17
    assert (await exchange(live.port, head.encode() + chunks)).refusal == (413, "too_large")
    assert measured(live, "uploading_bytes") == 0


@ensureDeferred
async def test_room_is_shared_between_campaigns_and_given_back(live):
    await limited(live, uploading=2 * MIB, uploading_per_campaign=MIB)
    ours, theirs, third = [announcing(BY_SEAT, await token(live)) for _ in range(3)]
    first = await opened(live, ours)
    await eventually(lambda: measured(live, "uploading_bytes") == MIB)
    assert (await exchange(live.port, ours)).refusal == (503, "server_busy")
    await opened(live, theirs)
    await eventually(lambda: measured(live, "uploading_bytes") == 2 * MIB)
    assert (await exchange(live.port, third)).refusal == (503, "server_busy")
    await first.close()
    await eventually(lambda: measured(live, "uploading_bytes") == MIB)
    assert (await exchange(live.port, third + bytes(MIB))).refusal == REACHED_ITS_ROUTE


@ensureDeferred
async def test_a_file_larger_than_a_campaign_s_share_may_come_alone(live):
    await limited(live, uploading_per_campaign=MIB // 2)
    ours = announcing(BY_SEAT, await token(live))
    first = await opened(live, ours)
    await eventually(lambda: measured(live, "uploading_bytes") == MIB)
    assert (await exchange(live.port, ours)).refusal == (503, "server_busy")
    await first.close()


@ensureDeferred
async def test_an_upload_never_takes_the_last_of_the_disk(live):
    await limited(live, spare_disk=2**60)
    for request in (announcing(BY_ADMIN, ADMIN_KEY), announcing(BY_SEAT, await token(live))):
        assert (await exchange(live.port, request)).refusal == (507, "storage_full")


@ensureDeferred
async def test_an_upload_is_given_time_for_as_long_as_it_moves(live):
    await limited(live)
    wire = await opened(live, announcing(BY_ADMIN, ADMIN_KEY))
    (channel,) = await eventually(lambda: live.server.listening.factory.channels)
    for sent in (100_000, 200_000):
        wire.transport.write(bytes(100_000))
        await eventually(lambda n=sent: channel.requests and channel.requests[0].received == n)
        channel._deadline.reset(0)
        await pause(0.01)
        assert not channel.is_rejected
    channel._deadline.reset(0)
    assert (await response_on(wire)).refusal == (408, "too_slow")
