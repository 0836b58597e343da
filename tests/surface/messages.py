"""What passes on a socket only in particular cases, each seen to have its effect."""

from unittest.mock import patch

from twisted.internet.defer import Deferred
from twisted.web.client import Agent

from support.simulation.network import Connection
from support.simulation.world import World
from tablee.clients import Client, list_evenings
from tablee.events.dice import Mark, hash_nonce
from tablee.server.campaign import left_rolls, roll_call


async def observe_messages(visit, folder):
    invitation, (anne, bruno) = await visit.live.table("guild", "Anne", "Bruno")
    await _sign(visit, invitation.gm, anne, folder / "devices")
    await _name_the_table(visit, anne)
    gm, player = [await visit.sit({"token": each.token}) for each in (invitation.gm, bruno)]
    await _roll_unsigned(gm, player)
    await _answer_a_call(gm, player)
    await _look(visit, player)
    await _keep_a_view(visit, bruno)
    for message in (*gm.messages, *player.messages, *_pulsed()):
        visit.note("message", message)
    visit.facts.append(("section offers", visit.keys_of(player.view["offers"])))
    await _be_sent_away(visit, gm, player, anne)


def _overheard(visit, seat, folder):
    """A client that signs, and whose messages are noted, both ways."""
    client = Client(seat, receipts=folder / "kept")
    line = client._connection
    send, receive = line.send, line.on_message
    line.send = lambda message: (visit.note("sends", message), send(message))
    line.on_message = lambda message: (visit.note("message", message), receive(message))
    return client


async def _sign(visit, gm_seat, seat, folder):
    """Signed rolls, one of them left for a witness; a key that vouches; views as changes."""
    (folder / "phone").mkdir(parents=True)
    async with _overheard(visit, gm_seat, folder) as gm:
        with patch.object(left_rolls, "DELAY", 0):
            await gm.leave(seat.id, "roll", expr="1d6")
            async with _overheard(visit, seat, folder) as anne:
                async for event in gm.events():
                    if event.type == "left_roll_ended":
                        assert event.data["how"] == "roll_made"
                        break
                await anne.do("roll", expr="1d6 + 1 # signé")
                await anne.do("pause")
                await anne.do("resume")
                async with _overheard(visit, seat, folder / "phone") as phone:
                    await anne.until(lambda: len(anne.keys) == len(phone.keys))
                    await anne.accept(phone.key)
    async with _overheard(visit, gm_seat, folder) as gm:
        assert all(each.trusted for each in gm.keys)


async def _name_the_table(visit, seat):
    """Servers read neither name, but a balancer's configuration does."""
    async with Client(seat) as client:
        factory = client._connection._factory
        address = factory.resource.replace(seat.campaign, "ID")
    with patch.object(Agent, "request", autospec=True, side_effect=Agent.request) as request:
        await list_evenings(seat)
    headers = request.call_args.args[3].getAllRawHeaders()
    named = [name.decode() for name, values in headers if values == [seat.campaign.encode()]]
    visit.facts.append(("socket /ws", [address, *factory.protocols]))
    visit.facts += [(f"header {name}", ["sent"]) for name in named]


async def _roll_unsigned(gm, player):
    dice = {"nonce": bytes(32), "commitment": player.welcome["commitment"], "respelling": True}
    rolled = await player.do("roll", {"expr": "2 dés 6"}, id="once", **dice)
    assert await player.do("roll", {"expr": "2 dés 6"}, id="once", retry=True, **dice) == rolled
    await gm.do("set_option", {"option": "physical_dice", "value": True})
    assert (await player.refusal("roll", {"expr": "2d6"}, faces=[4]))["code"] == "faces_needed"
    assert (await player.do("roll", {"expr": "2d6"}, faces=[4, 2]))["data"]["total"] == 6


async def _answer_a_call(gm, player):
    share = b"s" * 32
    promise = {"commitment": hash_nonce(share), "answers_calls": True}
    player.send("witness", **promise)
    await player.sync()
    # She is called however lately she spoke, and is never given up on.
    with patch.multiple(roll_call, FRESH=-1, PATIENCE=1000):
        rolling = gm.start("roll", {"expr": "1d6"}, nonce=b"n" * 32)
        await player.until(lambda: player.all("roll_call"))
        player.send("witness", **promise)
        await player.called(share)
    player.send("witness", nonce=share)
    (witness,) = Mark.from_bytes(gm.event((await gm.answer(rolling))["seq"])["mark"]).witnesses
    assert witness.seat == player.welcome["seat"]


async def _look(visit, player):
    player.send("looking", on=True)
    await player.sync()
    async with visit.live.server.host.using(player.welcome["campaign"]) as campaign:
        assert campaign.presence.looking == {player.welcome["seat"]}


async def _keep_a_view(visit, seat):
    first = await visit.sit({"token": seat.token}, changes=True)
    again = await visit.sit({"token": seat.token}, changes=True, view=first.all("view")[-1]["tag"])
    visit.note("message", again.all("view")[0])


async def _be_sent_away(visit, gm, player, other):
    await gm.do("set_role", {"seat": player.welcome["seat"], "role": "spectator"})
    removed = await visit.sit({"token": other.token})
    await gm.do("remove_seat", {"seat": other.id})
    gm.send_frame(bytes(2**16 + 1))
    for cause, socket in {"come back": player, "stay away": removed, "too large": gm}.items():
        visit.facts.append((f"close {(await socket.dismissal())[0]}", [cause]))


class _SeveralNodes(World):
    shared_odds = 1


def _pulsed():
    """What one of several nodes sends to an idle client up to a pulse, on a simulated clock."""
    world, heard = _SeveralNodes(0), []
    hello = {"t": "hello", "idle_pulse": True}
    line = Connection(world, lambda: line.send(hello), heard.append, lambda: None)

    async def sit():
        gm, _ = await world.nodes[0].host.create("Les Marais", "free", [], "Arbitre")
        hello["token"] = gm.token
        line.start()

    Deferred.fromCoroutine(sit())
    try:
        world.run_until(lambda: {"t": "pulse"} in heard)
    finally:
        line.stop()
        world.wind_down()
    return heard
