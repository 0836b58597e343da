from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults

from tablee.clients import reissue_link

KEY = "k" * 22


@ensureDeferred
async def test_a_join_that_is_tried_again_under_its_key_gives_the_same_seat(live):
    invitation, _ = await live.table("free", "Ana")
    invite = invitation.url.partition("=")[2]

    async def join(key=KEY):
        body = {"invite": invite, "name": "Ana", "key": key}
        return (await live.http("POST", "/api/join", body)).json

    first, *others = await gatherResults([Deferred.fromCoroutine(join()) for _ in range(3)])
    assert others == [first, first] and first["seat"] == "s3"
    await live.restart()
    assert await join() == first
    assert (await live.http("GET", "/api/export", bearer=first["token"])).status == 200
    assert (await join("j" * 22))["seat"] == "s4"
    assert (await join("short"))["code"] == "bad_message"
    await reissue_link(invitation.gm, "s3")
    assert (await join())["seat"] == "s5"
