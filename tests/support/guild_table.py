"""A guild adventure under way, on raw sockets."""


async def take(socket, command, **args):
    await socket.sync()
    return await socket.do(command, socket.offer(command)["args"] | args)


async def adventure(live, *names):
    """The GM's socket, then the players', in their order of play."""
    gm, *players = await live.raw_table("guild", *names)
    await take(gm, "guild.found", name="Les Lanternes", motto="Jamais sans lumière")
    items = [{"name": name} for name in ("corde", "épée", "lanterne")]
    for name, player in zip(names, players, strict=True):
        sheet = {"name": name, "concept": "voleuse", "ability": "siffler", "items": items}
        await take(player, "guild.make_adventurer", **sheet)
    await take(gm, "guild.start_adventure", title="Le marais")
    for player in players:
        await player.sync()
    return gm, *players


async def roll_open_to_help(gm, roller):
    """Nothing is above "yes, and", so the GM undoes any such roll."""
    while True:
        await take(roller, "guild.roll")
        if roller.bodies("guild.rolled")[-1]["data"]["outcome"] != "yes_and":
            return
        await gm.do("undo")
