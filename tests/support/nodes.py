"""A table whose people sit on two servers of the test's own process."""

from support.waiting import eventually

NODE = "tablee.server.cluster.node"


async def split_table(nodes, game="free"):
    """The GM on the first server and Anne on the second, who see each other."""
    invitation, (seat,) = await nodes[0].table(game, "Anne")
    gm, anne = await nodes[0].raw(invitation.gm), await nodes[1].raw(seat)
    for each in (gm, anne):
        await sees(each, "s1", "s2")
    return gm, anne


def sees(socket, *seats):
    return socket.until(lambda: [m["seats"] for m in socket.all("presence")][-1:] == [list(seats)])


def loaded(node, socket):
    return node.server.host._slots[socket.seat.campaign].campaign


def deafen(node):
    node.store._listener._hear = lambda _: None


async def promise(anne, nodes):
    share = await anne.promise()
    await eventually(loaded(nodes[0], anne).witnesses.promised)
    return share
