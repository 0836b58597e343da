"""The page's own table under Node, against a real server: what it signs, and what it ticks."""

import msgpack
import pytest
from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY
from support.raw import RawSocket, exchange, request_bytes
from support.waiting import PATIENCE, pause
from tablee.clients import create_campaign, fork_campaign, join

TICK = "proven"


class Device:
    """A tab, and its socket. `alter` changes what it receives, or drops it by returning None."""

    def __init__(self, tab, seat, port):
        self.tab, self.seat, self._port = tab, seat, port
        self.alter = lambda message: message
        self.sent, self.socket = [], None

    async def connect(self):
        await self.hang_up()
        self.socket, self._read = await RawSocket().upgrade(self._port), 0
        self.tab.connect()

    async def hang_up(self):
        socket, self.socket = self.socket, None
        if socket:
            self.tab.disconnect()
            await socket.close()

    async def relay(self):
        tab, socket = self.tab, self.socket
        while socket and (tab.sent or self._read < len(socket.messages)):
            if tab.sent:
                self.sent.append(msgpack.unpackb(tab.sent[0]))
                socket.send_frame(tab.sent.pop(0))
            else:
                self._read += 1
                if message := self.alter(socket.messages[self._read - 1]):
                    tab.receive(msgpack.packb(message))
        while tab.fetches:
            id_, path = tab.fetches.pop(0)
            asked = request_bytes("GET", f"/{path}", bearer=self.seat.token)
            tab.fetched(id_, (await exchange(self._port, asked)).body)
        assert not tab.errors

    @property
    def marks(self):
        return [each["code"] for each in self.tab.report()["marks"]]

    @property
    def alarms(self):
        return [each["kind"] for each in self.tab.report()["alarms"]]

    def last(self, kind):
        return [each for each in self.sent if each["t"] == kind][-1]


class Room:
    def __init__(self, live, pages):
        self._live, self._pages, self.devices = live, pages, []

    async def open(self, game="free"):
        self.invitation = await create_campaign(self._live.url, ADMIN_KEY, "Les Marais", game)
        players = [await join(self.invitation.url, name) for name in ("Anne", "Bruno")]
        return [await self.device(each, each.id) for each in (self.invitation.gm, *players)]

    async def device(self, seat, browser, alter=None, **options):
        tab = self._pages.open(browser, seat.campaign, seat.id, seat.token, **options)
        self.devices.append(device := Device(tab, seat, self._live.port))
        device.alter = alter or device.alter
        await device.connect()
        await self.until(lambda: tab.report()["view"])
        await self.until(lambda: True)
        return device

    async def reload(self, device, browser=None, **options):
        await device.hang_up()
        device.tab.close()
        self.devices.remove(device)
        return await self.device(device.seat, browser or device.seat.id, **options)

    async def until(self, condition):
        """Then every device has read all that the server had for it."""
        for _ in range(PATIENCE * 100):
            is_met = bool(condition())
            for each in self.devices:
                await each.relay()
                if each.socket:
                    await each.socket.sync()
                    await each.relay()
            if is_met:
                return
            await pause(0.002)
        raise AssertionError("the condition never held")

    async def do(self, device, command, **args):
        """The code of its refusal, or None."""
        device.tab.do(command, **args)
        await self.until(lambda: device.tab.answers)
        return device.tab.answers.pop()[1]


@pytest.fixture
def room(live, pages):
    pages.forget()
    room = Room(live, pages)
    yield room
    for each in room.devices:
        if each.socket:
            each.socket.transport.abortConnection()


@ensureDeferred
async def test_free_rolls_are_ticked_everywhere_even_after_a_typing_mistake(room):
    _, anne, _ = devices = await room.open()
    assert await room.do(anne, "roll", expr="3d6>4>")
    for expr in ("1d20+5", "\x85 2 dés 6 # Fouille ", "5d6!!"):
        assert not await room.do(anne, "roll", expr=expr)
    assert not await room.do(anne, "say", text=" Et [[1d8]] puis [[2dF]] ")
    assert [(each.marks, each.alarms) for each in devices] == [([TICK] * 5, [])] * 3
    assert len([each for each in anne.sent if each["t"] == "rehearse"]) == 4


@ensureDeferred
async def test_a_gms_roll_needs_a_witness_whom_the_device_knows(room):
    gm, anne, bruno = await room.open()
    await bruno.hang_up()
    await room.do(gm, "roll", expr="1d20")
    bruno = await room.reload(bruno)
    assert (gm.marks, anne.marks, bruno.marks) == (["left_out"], [TICK], ["left_out"])
    gm.tab.accept(anne.seat.id, anne.tab.report()["key"])
    gm, anne = await room.reload(gm), await room.reload(anne)
    assert (gm.marks, anne.marks, bruno.marks) == ([TICK], [TICK], ["left_out"])


@ensureDeferred
async def test_a_second_device_is_doubted_until_the_first_vouches_or_gives_its_key(room):
    gm, anne, _ = await room.open()
    laptop = await room.device(anne.seat, "laptop")
    tablet = await room.device(anne.seat, "tablet", key=anne.tab.report()["link_key"])
    for each in (laptop, tablet):
        await room.do(each, "roll", expr="1d6")
    assert gm.marks == anne.marks == ["new_key", TICK]
    assert laptop.marks == [TICK, "new_key"]
    anne.tab.accept(anne.seat.id, laptop.tab.report()["key"])
    await room.until(lambda: gm.marks == tablet.marks == [TICK, TICK])

    # A link cannot replace the key that a device has.
    key = anne.tab.report()["key"]
    assert (await room.reload(anne, key="00" * 32)).tab.report()["key"] == key


@ensureDeferred
async def test_a_request_is_stored_and_leaves_again_as_the_same_bytes(room):
    _, anne, _ = await room.open()
    anne.tab.do("roll", expr="1d20")
    lost = msgpack.unpackb(anne.tab.sent[-1])
    anne.tab.sent.clear()
    await anne.hang_up()
    anne.tab.do("roll", expr="1d8 hors ligne")
    second_tab = await room.device(anne.seat, anne.seat.id)
    await anne.connect()
    await room.until(lambda: len(anne.tab.answers) == 2)
    assert lost | {"retry": True} in second_tab.sent
    assert [(each.marks, each.alarms) for each in room.devices] == [([TICK] * 2, [])] * 4


@ensureDeferred
async def test_another_request_after_one_that_got_no_roll_is_a_second_try(room):
    gm, anne, _ = await room.open()
    anne.tab.do("roll", expr="1d20")
    id_ = msgpack.unpackb(anne.tab.sent[-1])["id"]
    anne.tab.sent.clear()
    anne.tab.receive(msgpack.packb({"t": "refused", "id": id_, "code": "no", "message": "Non."}))
    anne = await room.reload(anne)
    for expr in ("1d12", "1d10"):
        await room.do(anne, "roll", expr=expr)
    assert gm.marks == anne.marks == ["second_try", TICK]


@ensureDeferred
async def test_a_spent_commitment_gets_a_nonce_that_the_host_does_not_know(room):
    _, anne, _ = await room.open()
    await room.do(anne, "roll", expr="1d20")
    spent = anne.last("do")

    def offer_it_again(message):
        return message | {"commitment": spent["commitment"]} if "lane" in message else message

    anne.alter = offer_it_again
    await anne.connect()
    assert not await room.do(anne, "roll", expr="1d20"), "a later welcome is not believed"
    anne = await room.reload(anne, alter=offer_it_again)
    assert await room.do(anne, "roll", expr="1d20") == "stale_commitment"
    assert anne.last("do")["nonce"] != spent["nonce"]


@ensureDeferred
async def test_other_keys_after_a_reload_raise_an_alarm_and_end_the_ticks(room):
    _, anne, bruno = await room.open()
    for _ in range(60):
        await room.do(anne, "say", text="…")

    def with_another_key(message):
        if "roster" in message:
            message["roster"][0]["key"] = bytes(32)
        return message

    bruno = await room.reload(bruno, alter=with_another_key)
    await room.do(anne, "roll", expr="1d20")
    assert (bruno.alarms, bruno.marks) == (["roster", "split"], ["split"])
    assert not any(each["t"] == "witness" for each in bruno.sent)


@ensureDeferred
async def test_a_request_older_than_what_a_page_was_sent_is_read_back(room):
    gm, anne, bruno = await room.open()
    anne.tab.do("roll", expr="1d20")
    anne.tab.sent.clear()
    await anne.hang_up()
    for _ in range(7):
        await room.do(bruno, "say", text="[[1d6]]" * 10)
    await anne.connect()
    await room.until(lambda: anne.tab.answers)
    gm = await room.reload(gm)
    await room.until(lambda: set(gm.marks) == {TICK})
    assert len(gm.marks) > 50 and not gm.alarms


@ensureDeferred
async def test_a_page_answers_the_roll_call_and_finds_its_key_in_a_fork(room, live):
    gm, anne, _ = await room.open()
    promise = anne.last("witness")
    anne.tab.receive(msgpack.packb({"t": "roll_call"}))
    assert promise["answers_calls"] and anne.tab.sent == [msgpack.packb(promise)]

    await room.do(anne, "roll", expr="1d20")
    fork = await fork_campaign(live.url, ADMIN_KEY, gm.seat.campaign)
    forked = await room.device(fork.seats[gm.seat.id], gm.seat.id)
    assert forked.tab.report()["key"] == gm.tab.report()["key"]
    assert not any(each["t"] == "enrol" for each in forked.sent)
    assert (forked.marks, forked.alarms) == ([TICK], [])
