"""Getting back to a seat: the cookie, one-time codes, and claims that the GM answers."""

from io import BytesIO

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, gatherResults

from tablee.clients import (
    Refused,
    claim_seat,
    export_archive,
    make_code,
    reissue_link,
    use_code,
    verify_archive,
)
from tablee.games.features.seat_claims import MOST_CLAIMS
from tablee.server.host import codes, tokens

OWN_PAGE = {"origin": "http://tablee.test", "content_type": "application/json"}


async def opens(live, seat):
    answer = await live.http("GET", "/api/awaited", bearer=seat.token)
    return answer.json["seat"] if answer.status == 200 else answer.json["code"]


async def refusal(asking):
    with pytest.raises(Refused) as refused:
        await asking
    return refused.value.code


def exchange(live, cookie="", headers=OWN_PAGE, **body):
    return live.http("POST", "/api/cookie/80/seats", body, cookie=cookie.split(";")[0], **headers)


@ensureDeferred
async def test_the_cookie_gives_back_each_live_seat_and_drops_the_others(live):
    (first, (anne, luc)), (second, _) = [await live.table("free", "Anne", "Luc") for _ in "ab"]
    kept = [anne.token, luc.token, second.gm.token]
    cookie = (await exchange(live, keep=kept)).headers["set-cookie"]
    assert cookie.split("; ")[1:] == ["Max-Age=34560000", "HttpOnly", "SameSite=Strict"]
    found = (await exchange(live, cookie)).json["seats"]
    assert [(each["name"], each["token"]) for each in found] == [
        *zip(("Anne", "Luc", "GM"), kept, strict=True)
    ]

    await reissue_link(first.gm, luc.id)
    answer = await exchange(live, cookie, forget=[anne.token], keep=[7, "a;b\r\n"])
    assert answer.json["dead"] == [luc.token]
    assert answer.headers["set-cookie"].startswith(f"tablee_seats={second.gm.token};")
    emptied = await exchange(live, answer.headers["set-cookie"], forget=kept)
    assert emptied.headers["set-cookie"].startswith("tablee_seats=; Max-Age=0;")


@ensureDeferred
async def test_the_cookie_serves_the_servers_own_page_alone(live):
    invitation, _ = await live.table("free")
    secure = OWN_PAGE | {"origin": "https://tablee.test"}
    cookie = (await exchange(live, "", secure, keep=[invitation.gm.token])).headers["set-cookie"]
    assert cookie.endswith("; Secure")
    others = ("https://other.test", "http://tablee.test:8080", "http://a.tablee.test", "null", "")
    for headers in [*({"origin": each} for each in others), {"content_type": "text/plain"}]:
        answer = await exchange(live, cookie, OWN_PAGE | headers)
        assert (answer.status, answer.headers.get("set-cookie")) == (403, None), headers
    assert (await live.http("GET", "/api/export", cookie=cookie.split(";")[0])).status == 401


@ensureDeferred
async def test_a_code_works_once_however_it_is_typed_and_the_first_device_goes_on(
    serve, address, monkeypatch
):
    live = await serve(address)
    invitation, (anne,) = await live.table("free", "Anne")
    monkeypatch.setattr(codes, "_ALPHABET", "01AZ" * 8)
    typings = (
        lambda code: f" {code.lower().replace('-', ' ')}.\n",
        lambda code: code.replace("0", "O").replace("1", "l").replace("-", "\u2013\u200b"),
        lambda code: "".join(chr(ord(each) + 0xFEE0) for each in code),
    )
    devices = [anne]
    for typing in typings:
        code = await make_code(devices[-1])
        devices.append(await use_code(live.url, typing(code)))
        assert await refusal(use_code(live.url, code)) == "bad_code"
    assert [await opens(live, each) for each in devices] == ["s2"] * 4

    unused, phone = await make_code(anne), await live.raw(devices[1])
    await reissue_link(invitation.gm, anne.id)
    assert await phone.dismissal() == (4001, "link_reissued")
    assert [await opens(live, each) for each in devices] == ["bad_token"] * 4
    assert await refusal(use_code(live.url, unused)) == "bad_code"


@ensureDeferred
async def test_codes_lapse_and_a_seat_keeps_its_latest_tokens(live, monkeypatch):
    _, (anne,) = await live.table("free", "Anne")
    monkeypatch.setattr(tokens, "MOST_TOKENS", 2)
    devices = [await use_code(live.url, await make_code(anne)) for _ in range(3)]
    assert [await opens(live, each) for each in (anne, *devices)] == ["s2", "bad_token", "s2", "s2"]
    replaced = await make_code(anne)
    monkeypatch.setattr(codes, "LIFETIME", 0)
    for code in (replaced, await make_code(anne)):
        assert await refusal(use_code(live.url, code)) == "bad_code"


@ensureDeferred
async def test_a_burst_of_guesses_is_cut_short_even_for_the_right_code(live):
    _, (anne,) = await live.table("free", "Anne")
    code = await make_code(anne)
    guesses = [Deferred.fromCoroutine(refusal(use_code(live.url, f"{n:08}"))) for n in range(30)]
    assert (await gatherResults(guesses)).count("bad_code") == 11
    assert await refusal(use_code(live.url, code)) == "too_many_guesses"


@ensureDeferred
async def test_one_of_two_nodes_takes_a_code_and_a_claim_crosses_them(nodes):
    invitation, (anne,) = await nodes[0].table("free", "Anne")
    body = {"code": await make_code(anne)}
    racing = [Deferred.fromCoroutine(each.http("POST", "/api/codes/use", body)) for each in nodes]
    assert sorted(each.status for each in await gatherResults(racing)) == [200, 403]

    gm = await nodes[0].raw(invitation.gm)
    claim = await claim_seat(invitation.url.replace(nodes[0].url, nodes[1].url), anne.id)
    await gm.until(lambda: gm.view["awaited"] == ["seat"])
    await gm.do("grant_claim", {"claim": claim.number})
    assert await opens(nodes[0], await claim.seat()) == "s2"


@ensureDeferred
async def test_a_claim_waits_through_a_restart_and_only_the_one_granted_gets_in(live, tmp_path):
    invitation, (anne, luc) = await live.table("free", "Anne", "Luc")
    hers, other = [await claim_seat(invitation.url, anne.id) for _ in "ab"]
    await live.restart()
    gm, player = await live.raw(invitation.gm), await live.raw(luc)
    assert (await player.refusal("grant_claim", {"claim": hers.number}))["code"] == "forbidden"
    assert await hers.seat() is None
    await gm.do("grant_claim", {"claim": hers.number})
    assert await other.seat() is None
    await gm.do("decline_claim", {"claim": other.number})
    assert (await gm.refusal("grant_claim", {"claim": other.number}))["code"] != "forbidden"
    assert await refusal(other.seat()) == "claim_declined"
    back = await hers.seat()
    assert back == await hers.seat() == evolve(anne, token=back.token)
    assert [await opens(live, each) for each in (anne, back)] == ["s2", "s2"]
    await player.until(lambda: player.bodies("claim_granted"))
    report = verify_archive(BytesIO(await export_archive(invitation.gm, full=True)))
    assert (report.differences, report.unchecked) == ((), ())

    await reissue_link(invitation.gm, anne.id)
    assert await opens(live, back) == "bad_token"
    assert await refusal(hers.seat()) == "unknown_claim"


@ensureDeferred
async def test_claims_are_bounded_and_a_new_invite_ends_them(live):
    invitation, (anne,) = await live.table("free", "Anne")
    claims = [await claim_seat(invitation.url, anne.id) for _ in range(MOST_CLAIMS)]
    assert await refusal(claim_seat(invitation.url, anne.id)) == "too_many_claims"
    for nobody in ("s9", "invite"):
        assert await refusal(claim_seat(invitation.url, nobody)) == "unknown_seat"
    gm = await live.raw(invitation.gm)
    await gm.do("renew_invite")
    assert gm.view["awaited"] == []
    assert await refusal(claims[0].seat()) == "bad_invite"
