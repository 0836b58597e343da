"""Past a limit, one client is slowed, refused or cut off, and everybody else plays on."""

from pytest_twisted import ensureDeferred

from support.limits import BEHIND_A_PROXY, limited, measured, opened, times_met
from support.live import ADMIN_KEY, writer_held
from support.raw import PING, request_bytes, response_on
from support.waiting import eventually, pause
from tablee.server.limits import admission as admission_module
from tablee.server.limits.rates import Access, Limits, Rate
from tablee.server.websocket.session import MOST_UNANSWERED

COME_BACK = 4000
NEVER = 1e-6
HERE, THERE = {"x_forwarded_for": "192.0.2.1"}, {"x_forwarded_for": "192.0.2.2"}


@ensureDeferred
async def test_seven_friends_behind_one_router_meet_no_limit(live):
    invitation, seats = await live.table("free", *"ABCDEF")
    devices = [invitation.gm, *seats] * 2
    for _ in range(8):
        sockets = [await live.raw(seat) for seat in devices]
        live.drop_sockets()
    for number in range(300):
        scrubbed = await live.http("GET", f"/api/events?after={number}", bearer=seats[0].token)
        assert scrubbed.status == 200
    assert len(sockets) == 14
    (counted,) = live.server.sockets.admission.metrics.limits_met.collect()
    assert not any(each.value for each in counted.samples if each.name.endswith("_total"))


@ensureDeferred
async def test_a_seat_that_sends_too_fast_is_slowed_and_loses_nothing(live):
    await limited(live, seat=Rate(5, 200))
    (gm,) = await live.raw_table("free")
    ids = [gm.start("say", {"text": str(number)}) for number in range(40)]
    assert {(await gm.answer(id))["t"] for id in ids} == {"done"}
    assert [said["data"]["text"] for said in gm.bodies("said")] == list(map(str, range(40)))
    assert times_met(live, "seat_rate")


@ensureDeferred
async def test_a_seats_debt_follows_it_to_a_new_socket_and_holds_up_no_other_seat(live):
    await limited(live, seat=Rate(3, NEVER))
    gm, anne = await live.raw_table("free", "Anne")
    ids = [anne.start("say", {"text": "a"}) for _ in range(50)]
    await anne.answer(ids[3])
    again = await live.raw(anne.seat)
    again.start("say", {"text": "b"})
    await gm.do("say", {"text": "c"})
    await gm.do("say", {"text": "c"})
    assert [said["data"]["text"] for said in gm.bodies("said")] == list("aaaacc")


@ensureDeferred
async def test_a_scale_of_zero_lifts_the_rates_and_the_shares(live):
    slow = Rate(1, NEVER)
    await limited(live, scale=0, seat=slow, address=slow, connections_per_address=1)
    gm, _ = await live.raw_table("free", "Anne")
    await gm.flood(5)
    assert len(gm.bodies("said")) == 5


@ensureDeferred
async def test_no_more_is_read_from_a_socket_than_can_be_answered(live):
    (gm,) = await live.raw_table("free")
    (socket,) = live.server.sockets.sockets
    with writer_held(live.store):
        ids = [gm.start("say", {"text": "a" * 2000}) for _ in range(300)]
        await eventually(lambda: socket._session._inbox)
        await pause(0.05)
        assert socket._session._unanswered == MOST_UNANSWERED
        assert sum(map(len, socket._session._inbox)) < 2**17
    assert (await gm.answer(ids[-1]))["t"] == "done"
    assert len(gm.bodies("said")) == 300


@ensureDeferred
async def test_an_address_is_slowed_then_refused_in_its_language_and_alone(live):
    admission = await limited(live, BEHIND_A_PROXY, address=Rate(1, 20))
    admission.addresses.spend("192.0.2.1", 10)
    assert (await live.http("GET", "/api/games", **HERE)).status == 200
    admission.addresses.spend("192.0.2.1", 10_000)
    french = await live.http("GET", "/api/games", **HERE)
    english = await live.http("GET", "/api/games", accept_language="en", **HERE)
    assert french.refusal == (429, "rate_limited") and french.headers["retry-after"] == "2"
    assert "Trop de" in french.json["message"] and "Too many" in english.json["message"]
    assert " 429 " in (await live.socket(**HERE)).handshake
    assert (await live.http("GET", "/", **HERE)).status == 200
    assert (await live.http("GET", "/api/games", **THERE)).status == 200


@ensureDeferred
async def test_guessing_uses_up_an_address_that_no_header_can_change(live):
    await limited(live, address=Rate(30, NEVER))
    guesses = [
        await live.http("GET", "/api/campaigns", bearer="guess", x_forwarded_for=f"192.0.2.{n}")
        for n in range(4)
    ]
    assert [each.status for each in guesses] == [401, 401, 401, 429]


@ensureDeferred
async def test_connections_are_counted_by_real_address_and_in_all(live):
    await limited(live, BEHIND_A_PROXY, connections_per_address=2, connections=4)
    first, _ = await live.socket(**HERE), await live.socket(**HERE)
    assert (await live.http("GET", "/", **HERE)).refusal == (429, "too_many_connections")
    await eventually(lambda: measured(live, "connections") == 2)
    for _ in range(2):
        assert " 101 " in (await live.socket(**THERE)).handshake
    assert (await live.http("GET", "/")).refusal == (503, "server_busy")
    await first.close()
    await eventually(lambda: measured(live, "connections") == 3)
    assert (await live.http("GET", "/", **HERE)).status == 200


@ensureDeferred
async def test_connections_that_say_nothing_are_counted_too(live, monkeypatch):
    monkeypatch.setattr(admission_module, "_ROOM_TO_REFUSE", 1)
    await limited(live, connections_per_address=2)
    wires = [await opened(live) for _ in range(4)]
    await eventually(lambda: wires[3].lost)
    assert measured(live, "connections") == 3


@ensureDeferred
async def test_a_seats_oldest_socket_makes_way_for_its_newest(live):
    await limited(live, sockets_per_seat=2)
    (oldest,) = await live.raw_table("free")
    others = [await live.raw(oldest.seat) for _ in range(2)]
    assert await oldest.dismissal() == (COME_BACK, None)
    for each in others:
        await each.do("say", {"text": "Toujours là"})


@ensureDeferred
async def test_a_page_from_another_site_gets_no_socket_unless_it_is_listed(live):
    async def status(origin):
        return int((await live.socket(origin=origin)).handshake.split()[1])

    origins = live.url, "https://table.example", "https://friend.example", "null"
    assert [await status(each) for each in origins] == [101, 403, 403, 403]
    await live.restart(public_url=origins[1], access=Access(origins=(origins[2],)))
    assert [await status(each) for each in origins] == [101, 101, 101, 403]


@ensureDeferred
async def test_a_request_that_trickles_or_never_comes_is_cut_but_a_socket_is_not(live):
    admission = await limited(live)
    (gm,) = await live.raw_table("free")
    admission.limits = Limits(request_seconds=1)
    silent = await opened(live)
    trickle = await opened(live, b"GET /healthz HTTP/1.1\r\nhost: a\r\nx: ")
    body = await opened(live, request_bytes("POST", "/api/join", b"{", content_length=100))
    while not (trickle.received or trickle.lost):
        trickle.transport.write(b"a")
        await pause(0.02)
    for wire in (trickle, body):
        assert (await response_on(wire)).refusal == (408, "too_slow")
    await silent.until(lambda: silent.lost)
    await gm.do("say", {"text": "Toujours là"})


@ensureDeferred
async def test_requests_sent_ahead_by_a_client_that_does_not_read_are_not_answered(live):
    greedy = await opened(live, b"GET /assets/ed25519.js HTTP/1.1\r\nhost: a\r\n\r\n" * 1000)
    await greedy.until(lambda: greedy.lost)
    assert 0 < greedy.received.count(b"200 OK") < 20


@ensureDeferred
async def test_a_length_too_long_to_read_is_refused(live):
    answer = await live.http("POST", "/api/join", content_length="9" * 5000)
    assert answer.refusal == (400, "bad_message")


@ensureDeferred
async def test_a_flood_of_pings_is_cut(live):
    gm, anne = await live.raw_table("free", "Anne")
    for _ in range(5000):
        anne.send_frame(b"", PING)
    assert await anne.dismissal() == (None, None)
    await gm.do("say", {"text": "Toujours là"})


@ensureDeferred
async def test_a_reader_that_stalls_is_cut_off_and_resumes_where_it_was(live):
    admission = await limited(live)
    gm, slow = await live.raw_table("free", "Anne")
    slow.stall()
    transport = live.server_side(slow)
    slow.is_backed_up(transport)
    await gm.flood(30)
    (socket,) = (each for each in live.server.sockets.sockets if each.transport is transport)
    await eventually(lambda: slow.is_backed_up(transport))
    socket._stall._timer.reset(0)
    admission.limits = Limits(stall_seconds=0.05)
    await eventually(lambda: transport.disconnected)
    admission.limits = Limits(stall_seconds=30)
    back = await live.raw(slow.seat, after=slow.seqs[-1])
    await back.sync()
    assert slow.events + back.events == gm.events


@ensureDeferred
async def test_a_download_that_stalls_is_cut_off(live):
    admission = await limited(live)
    (gm,) = await live.raw_table("free")
    await gm.flood(30)
    admission.limits = Limits(stall_seconds=0.05)
    slow = await opened(live)
    slow.stall()
    transport = await eventually(lambda: live.server_side(slow))
    slow.is_backed_up(transport)
    slow.transport.write(request_bytes("GET", "/api/export", bearer=gm.seat.token))
    await eventually(lambda: transport.disconnected)
    assert times_met(live, "stall") == 1


@ensureDeferred
async def test_a_bug_fails_its_command_alone_in_the_rules_or_around_them(
    live, toy, logged_failures
):
    gm, anne = await live.raw_table("toy", "Anne")
    assert (await anne.refusal("toy.crash"))["code"] == "internal_error"
    append, live.store.append = live.store.append, lambda _: 1 / 0
    assert (await anne.refusal("toy.score"))["code"] == "internal_error"
    live.store.append = append
    await anne.do("toy.score")
    await gm.sync()
    assert gm.view["toy"] == 1
    assert [each["log_failure"].type for each in logged_failures] == [ZeroDivisionError] * 2
    logged_failures.clear()


@ensureDeferred
async def test_metrics_need_a_key_and_name_nobody(live):
    await live.restart(access=Access(metrics_key="for-prometheus"))
    (gm,) = await live.raw_table("free")
    await gm.do("say", {"text": "a"})
    await gm.refusal("dance")
    for wrong in (None, gm.seat.token):
        assert (await live.http("GET", "/metrics", bearer=wrong)).status == 401
    assert (await live.http("GET", "/api/campaigns", bearer="for-prometheus")).status == 401
    for key in (ADMIN_KEY, "for-prometheus"):
        text = (await live.http("GET", "/metrics", bearer=key)).body.decode()
        assert {
            "tablee_command_seconds_count 1.0",
            'tablee_refusals_total{code="unknown_command"} 1.0',
            'tablee_http_responses_total{status="401"} 3.0',
            "tablee_sockets 1.0",
            "tablee_campaigns_loaded 1.0",
        } <= set(text.splitlines())
        assert gm.seat.campaign not in text
