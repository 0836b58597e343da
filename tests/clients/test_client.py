import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, DeferredList

from support.guild_table import adventure
from support.live import ADMIN_KEY, writer_held
from support.logs import read_archive
from support.waiting import eventually, soon
from tablee.clients import Refused, Seat, create_campaign, export_archive, join
from tablee.events.serialize import pack
from tablee.server.campaign import witnesses
from tablee.server.websocket import inbound
from tablee.server.websocket.feed import RECENT, Feed


@pytest.fixture
def heard(monkeypatch):
    """The commands that reach the server, as they were sent."""
    commands, request = [], inbound.request
    monkeypatch.setattr(
        inbound, "request", lambda sent, *who: commands.append(sent) or request(sent, *who)
    )
    return commands


async def clients(live, game, *names):
    invitation, seats = await live.table(game, *names)
    return [await live.client(seat) for seat in (invitation.gm, *seats)]


async def read_until(client, seq):
    events = [await soon(client.next_event())]
    while events[-1].seq < seq:
        events.append(await soon(client.next_event()))
    return events


async def code_of(awaitable):
    with pytest.raises(Refused) as caught:
        await soon(awaitable)
    return caught.value.code


def begun(coroutine):
    return soon(Deferred.fromCoroutine(coroutine))


@ensureDeferred
async def test_a_client_reads_what_happens_from_now_on_or_from_where_it_asks(live):
    invitation, (seat,) = await live.table("free", "Anne")
    gm, anne = await live.client(invitation.gm, after=0), await live.client(seat)
    seq = await anne.do("say", text="Bonsoir")
    (said,) = await read_until(anne, seq)
    assert (said.type, said.data, said.by, said.to) == ("said", {"text": "Bonsoir"}, "s2", None)
    assert [event.seq for event in await read_until(gm, seq)] == list(range(1, seq + 1))
    assert (anne.seat, anne.seq, gm.presence) == ("s2", seq, ["s1", "s2"])


@ensureDeferred
async def test_rolls_are_proven_to_their_audience_and_sealed_to_others(live):
    gm, anne, bruno = await clients(live, "free", "Anne", "Bruno")
    for each in (anne, bruno):
        await each.do("say", text="Là")
    await anne.do("roll", expr="2d6")
    await anne.do("say", text="Je tente [[1d20]]")
    await anne.do("roll", expr="2d6", mode="gm")
    await gm.do("roll", expr="1d6")
    seq = await gm.do("roll", expr="1d6")
    for client, third in ((gm, "proven"), (anne, "proven"), (bruno, "sealed")):
        proofs = [event.proof for event in await read_until(client, seq) if event.proof]
        assert proofs == ["proven", "proven", third, "proven", "proven"]
        await soon(client.until(lambda c=client: c.receipt and c.receipt.seq == seq))
        assert client.alarms == []


@ensureDeferred
async def test_a_command_is_aimed_at_the_turn_that_the_view_shows(live):
    _, first, second = await adventure(live, "Anne", "Bruno")
    anne, bruno = await live.client(first.seat), await live.client(second.seat)
    assert "guild.roll" not in [offer["command"] for offer in bruno.offers]
    assert await code_of(bruno.do("guild.roll")) == "not_your_turn"
    assert await code_of(anne.do("guild.roll", turn=99)) == "stale"
    events = await read_until(anne, await anne.do("guild.roll", concept=True))
    (roll,) = [event for event in events if event.type == "guild.rolled"]
    assert (roll.proof, roll.data["bonus"]) == ("proven", 1)


@ensureDeferred
async def test_a_client_comes_back_after_a_restart_with_no_gap_or_repeat(live):
    gm, anne = await clients(live, "free", "Anne")
    start = await anne.do("roll", expr="1d6")
    await live.stop()
    await soon(gm.until(lambda: not gm.connected))
    given_while_down = begun(gm.do("add_counter", name="Torches"))
    await live.start()
    await given_while_down
    end = await anne.do("roll", expr="1d6")
    assert [event.seq for event in await read_until(anne, end)] == [start, start + 1, start + 2]
    assert (anne.view["counters"][0]["name"], anne.alarms) == ("Torches", [])


@ensureDeferred
async def test_a_client_cut_off_right_after_its_welcome_misses_nothing(live, monkeypatch):
    (gm,) = await live.raw_table("free")
    start, cut, let_in = Feed.start, [], Deferred()

    def welcome_only(feed, *arguments):
        feed.pause()
        start(feed, *arguments)
        cut.append(feed)

    monkeypatch.setattr(Feed, "start", welcome_only)
    connecting = begun(live.client(gm.seat)).chainDeferred(let_in)
    await eventually(lambda: cut)
    monkeypatch.undo()
    for _ in range(RECENT + 10):
        await gm.do("say", {"text": "a"})
    cut[0].dismiss(None)
    await connecting
    events = await read_until(await let_in, gm.seqs[-1])
    assert [event.seq for event in events] == gm.seqs[-RECENT - 10 :]


@ensureDeferred
async def test_a_command_whose_answer_was_lost_is_sent_again_and_counts_once(live, heard):
    (gm,) = await clients(live, "free")
    with writer_held(live.store) as waiting:
        rolling = begun(gm.do("roll", expr="1d6"))
        await eventually(waiting)
        live.drop_sockets()
        await soon(gm.until(lambda: not gm.connected))
    assert await rolling == live.count_events() == 5
    first, second = heard
    assert (first | {"retry": True}, gm.alarms) == (second, [])


@ensureDeferred
async def test_a_nonce_goes_only_with_dice_and_is_kept_until_they_have_used_it(live, heard):
    _, anne = await clients(live, "free", "Anne")
    await anne.do("say", text="Pas de dés")
    assert await code_of(anne.do("roll", expr="1d0")) == "dice_sides"
    await live.restart()
    await anne.do("roll", expr="1d6")
    await anne.do("roll", expr="1d6")
    talk, refused, *retried, later = [command.get("nonce") for command in heard]
    assert talk is None
    assert set(retried) == {refused} != {later}


@ensureDeferred
async def test_a_witness_answers_an_intent_that_outlived_the_server(live, monkeypatch):
    monkeypatch.setattr(witnesses, "PATIENCE", 1000)
    invitation, (seat,) = await live.table("free", "Anne")
    gm, anne = await live.client(invitation.gm), await live.client(seat)
    await anne.do("say", text="Là")
    with monkeypatch.context() as deaf:
        deaf.setattr(witnesses.Witnesses, "reveal", lambda *_: None)
        rolling = begun(gm.do("roll", expr="1d6"))
        await soon(anne.until(lambda: anne.seq == 9))
        await live.stop()
    await live.start()
    assert (await read_until(anne, await rolling))[-1].proof == "proven"
    assert read_archive(await export_archive(seat))[0].proofs == {"proven": 1}
    assert gm.alarms == anne.alarms == []


@ensureDeferred
async def test_messages_of_unknown_kinds_are_ignored(live, heard):
    (gm,) = await clients(live, "free")
    with writer_held(live.store) as waiting:
        saying = begun(gm.do("say", text="a"))
        await eventually(waiting)
        (socket,) = live.server.sockets.sockets
        socket.send(pack({"t": "queued", "id": heard[0]["id"]}))
    assert await saying == 5


@ensureDeferred
async def test_a_refusal_comes_in_the_clients_language(live):
    invitation, _ = await live.table("free")
    gm = await live.client(invitation.gm, language="fr")
    with pytest.raises(Refused, match="nothing_to_undo: Il n’y a plus rien"):
        await gm.do("undo")
    assert await code_of(gm.do("say", text="a" * 70_000)) == "too_large"


@ensureDeferred
async def test_a_client_that_is_sent_away_stops_trying(live):
    gm, anne = await clients(live, "free", "Anne")
    await gm.do("remove_seat", seat="s2")
    assert await code_of(anext(anne.events())) == "seat_removed"
    assert await code_of(anne.do("say", text="a")) == "seat_removed"
    assert await code_of(live.client(Seat(live.url, "a guess"))) == "bad_token"


@ensureDeferred
async def test_closing_ends_the_events_and_fails_all_that_waits(live):
    async def listen():
        return [event async for event in gm.events()]

    (gm,) = await clients(live, "free")
    await live.stop()
    listening = begun(listen())
    waiting = DeferredList([begun(code_of(gm.do("undo"))) for _ in range(300)])
    await gm.close()
    assert await listening == []
    assert set(await waiting) == {(True, "closed")}


@ensureDeferred
async def test_the_http_calls_name_what_is_wrong(live):
    assert await code_of(create_campaign(live.url, "guess", "A", "free")) == "bad_admin_key"
    assert await code_of(create_campaign(f"{live.url}/", ADMIN_KEY, "A", "go")) == "unknown_game"
    assert await code_of(join(f"{live.url}/#invite=guess", "Anne")) == "bad_invite"
    with pytest.raises(ValueError, match="#invite="):
        await join(live.url, "Anne")
    assert "secret" not in repr(Seat(live.url, "secret"))
