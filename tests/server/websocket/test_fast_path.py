"""If one of these fails after an upgrade, the server still works, but is slower than it was."""

import random
import socket
from types import SimpleNamespace

import pytest
from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket import protocol
from pytest_twisted import ensureDeferred
from twisted.python import log

from tablee.server.websocket import fast_path
from tablee.server.websocket.protocol import frame_header


def only_socket(live):
    (found,) = live.server.sockets.sockets
    return found


async def play(live):
    (gm,) = await live.raw_table("free")
    for length in (1, 200, 9_000):
        assert (await gm.do("say", {"text": "é" * length}))["data"]["text"] == "é" * length
    return gm


@ensureDeferred
async def test_the_libraries_are_as_the_shortcuts_expect(live):
    await play(live)
    served = only_socket(live)
    assert type(served)._parse is WebSocketServerProtocol._dataReceived
    assert served.autoPingInterval == 25 and "autoPingInterval" not in vars(served)
    assert [vars(served)[name] for name in fast_path._HANDSHAKE] == [None] * 8


@ensureDeferred
async def test_play_needs_none_of_the_logging_that_is_skipped(live, monkeypatch):
    for module in (protocol, fast_path.websocket):
        for name in vars(module).keys() & fast_path._DEBUG_FORMATS:
            monkeypatch.setattr(module, name, getattr(module, name))
    monkeypatch.setattr(log, "callWithLogger", log.callWithLogger)
    fast_path.skip_unread_logging()
    await play(live)
    assert {getattr(protocol, name) for name in fast_path._DEBUG_FORMATS} == {fast_path._as_it_is}


@ensureDeferred
async def test_a_browser_s_offer_to_compress_reaches_the_factory_s_option(live):
    offered = await live.socket(sec_websocket_extensions="permessage-deflate")
    assert " 101 " in offered.handshake and "deflate" not in offered.handshake


@pytest.mark.parametrize("is_expected", [True, False])
@ensureDeferred
async def test_only_a_transport_of_the_expected_kind_is_bypassed(live, monkeypatch, is_expected):
    gm = await play(live)
    transport, written = only_socket(live).transport, []
    write = transport.write
    monkeypatch.setattr(transport, "write", lambda data: (written.append(data), write(data)))
    if not is_expected:
        monkeypatch.setattr(fast_path, "tcp", SimpleNamespace())
    assert (await gm.do("say", {"text": "court"}))["data"]["text"] == "court"
    assert bool(written) != is_expected


@ensureDeferred
async def test_what_the_system_does_not_take_at_once_follows_in_order(live):
    gm, anne = await live.raw_table("free", "Anne")
    served = live.server_side(anne)
    served.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    anne.stall()
    said = []
    while not (served.dataBuffer or served._tempDataLen):
        said.append((await gm.do("say", {"text": f"{len(said)} " + "é" * 9_000}))["data"])
    said.append((await gm.do("say", {"text": "fin"}))["data"])
    anne.transport.resumeProducing()
    await anne.until(lambda: anne.events[-1] == gm.events[-1])
    assert anne.events[-len(said) :] == gm.events[-len(said) :]


@pytest.mark.parametrize("length", [0, 1, 125, 126, 65_535, 65_536])
def test_a_header_is_autobahn_s_own(length):
    message = random.Random(length).randbytes(length)
    prepared = protocol.WebSocketServerFactory.prepareMessage
    factory = type("Factory", (), {"isServer": True})()
    assert frame_header(length) + message == prepared(factory, message, True).payloadHybi


@ensureDeferred
async def test_small_frames_are_unmasked_as_autobahn_would(live, monkeypatch):
    native = protocol.create_xor_masker
    monkeypatch.setattr(protocol, "create_xor_masker", native)
    fast_path.mask_small_frames_in_python()
    draw = random.Random(7)
    for length in range(1, 513, 7):
        mask, data, cut = draw.randbytes(4), draw.randbytes(length), draw.randrange(length)
        ours = protocol.create_xor_masker(mask, length)
        assert ours.process(data[:cut]) + ours.process(data[cut:]) == native(mask).process(data)
        assert ours.pointer() == length
    gm = await play(live)
    await gm.do("say", {"text": "court"})
    assert type(only_socket(live).current_frame_masker) is type(ours) is not type(native(mask))
