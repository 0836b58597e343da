"""Nothing that is sent out depends on what is under a map's fog, or on a map in the binder.

One evening is played at two tables that differ in those alone, each with a webhook, a Discord
mirror and a player's device. Both give as many commands, since gaps in `seq` are no secret.
"""

from pytest_twisted import ensureDeferred

from support.maps import box, xy
from support.raw import body_of
from support.sending import asleep
from support.stand_ins import Discord, PushService, Receiver
from tablee import clients

ANNE = "1" * 18


async def play(live, gm, anne, secret, shift):
    """The fog stays from column 6 on. `secret` names what is hidden, and `shift` moves it."""

    async def do(command, **args):
        await gm.do(command, args)

    async def new_map(title, columns):
        await do("add_blank_map", title=title, columns=columns, rows=10, fog=True)
        return last("map_added", "map_opened")["map"]["id"]

    def last(*types):
        bodies = (body_of(each) for each in reversed(gm.events) if "body" in each)
        return next(each["data"] for each in bodies if each["type"] in types)

    def at(column, row):
        return xy((35 + 70 * column, 35 + 70 * row))[0]

    async def place(map_, column, row, **token):
        await do("add_token", map=map_, **at(column, row), **token)
        return {"map": map_, "token": last("token_set")["id"]}

    async def furnish(map_):
        x = 70 * (9 + shift)
        await do("set_walls", map=map_, walls=[{"x": x, "y": 0, "x2": x, "y2": 70, "kind": "door"}])
        await do("use_door", map=map_, x=x, y=35, open=True)
        await do("set_pin", map=map_, text=f"Or {secret}", hidden=False, **at(10, shift))
        await do("set_pin", map=map_, text=f"Piège {secret}", **at(3, shift))
        await do("draw_on_map", map=map_, points=[at(1, 1), at(2, shift)], hidden=True)
        lurker = await place(map_, 11, shift, name=f"Rôdeur {secret}")
        spy = await place(map_, 4, shift, name=f"Espion {secret}", hidden=True)
        await do("move_token", **lurker, **at(12 + shift, 5))
        await do("move_token", **spy, **at(5, 5 + shift))
        await do("undo")
        await do("redo")
        await do("change_token", **spy, name=f"Traître {secret}")
        await do("remove_token", **lurker)

    iris = last("character_added")["character"]
    await do("sagas.make_creatures", name="Ogre", weapon="Massue", initiative=20)
    ogre = last("character_added")["character"]
    await do("sagas.add_creatures", name=f"Ombre {secret}", weapon="Griffe", hidden=True)
    shade = last("character_added")["character"]

    cave = await new_map(f"Grotte {secret}", 16)
    await furnish(cave)
    hers, his = await place(cave, 0, 8, character=iris), await place(cave, 3, 8, character=ogre)
    shades = await place(cave, 2, 2 + shift, character=shade)
    await do("lift_fog", map=cave, points=box(0, 0, 420, 700))
    await do("show_map", map=cave)
    await furnish(cave)
    await do("move_token", **shades, **at(1, 4 + shift))
    await anne.do("move_token", hers | at(1, 8))

    kept = await new_map(f"Crypte {secret}", 20 + shift)
    await do("lift_fog", map=kept, points=box(0, 0, 700 + shift, 700))
    await furnish(kept)

    # The Ogre walks into the fog and on under it, and then it is her turn.
    await do("sagas.start_fight")
    await asleep(live)
    await anne.do("sagas.roll_initiative", {"character": iris})
    await do("move_token", **his, **at(7, 7 + shift))
    await do("move_token", **his, **at(9 + shift, 6))
    await do("sagas.end_turn", **gm.offer("sagas.end_turn")["args"])
    await asleep(live)


async def all_that_is_sent(live, secret, shift):
    """The webhook's events, Discord's lines and the pushes, less what is random or the time."""
    with Receiver() as receiver, Discord() as discord, PushService() as push_service:
        # With no rate limit to wait for, all has been sent whenever the server sleeps.
        discord.window = 0
        gm, anne = await live.raw_table("sagas", "Anne")
        # Made first: until then she is awaited, and a push for that would race with the command.
        hero = {"seat": "s2", "name": "Iris", "weapon": "Épée", "initiative": -10}
        await anne.do("sagas.make_hero", hero)
        await gm.sync()
        receiver.secret = (await clients.add_hook(gm.seat, "webhook", receiver.url)).secret
        await clients.add_hook(gm.seat, "discord", discord.url)
        await clients.set_discord_id(anne.seat, ANNE)
        await clients.subscribe_to_push(anne.seat, push_service.subscription())
        await play(live, gm, anne, secret, shift)
    assert secret in str([body_of(each) for each in gm.events])
    assert secret not in str([receiver.events(), discord.taken, push_service.taken])
    events = [
        {**each["data"], "type": each["type"], "campaign": ""}
        for each in receiver.events()
        if each["type"] not in ("hook_added", "sagas.initiative_rolled")
    ]
    lines = [each for each in discord.text.splitlines() if "’s Initiative: " not in each]
    return events, lines, push_service.bodies()


@ensureDeferred
async def test_tables_that_differ_only_under_the_fog_send_the_same(sender):
    events, lines, pushes = await all_that_is_sent(sender, "CACHÉ", 0)
    assert (events, lines, pushes) == await all_that_is_sent(sender, "SECRET", 1)
    on_the_map = [each["type"] for each in events if each["type"].startswith(("map", "token"))]
    assert on_the_map == ["map_shown", "token_set", "token_set", "token_moved", "token_lost"]
    assert lines[-1] == f"<@{ANNE}> It is your turn."
    assert pushes == ["Play is waiting for a move from you.", "It is your turn."]
