"""What a phone downloads before it can play."""

from playwright.sync_api import expect

_RECEIVED = """performance.getEntries().filter(entry => entry.encodedBodySize)
    .map(entry => [new URL(entry.name).pathname, entry.encodedBodySize])"""


def test_the_first_load_of_the_heaviest_table_is_under_150_kb(server, person):
    gm, alice = person(), person()
    invite = gm.create(server.link, "Le Col", "Maëlle", "SAGAS")
    gm.do("add_addon", panel="table")
    frames = []
    alice.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    alice.join(invite, "Alice")
    expect(alice.page.locator(".examples button").first).to_be_visible()
    alice.page.wait_for_load_state("networkidle")
    alice.look("ease-examples")

    files = alice.page.evaluate(_RECEIVED)
    assert {"/", "/games/sagas.js", "/games/luck.css", "/api/texts"} <= dict(files).keys()
    weight = sum(size for _, size in files) + sum(map(len, frames))
    print(f"{weight} bytes in {len(files)} files and {len(frames)} messages")
    assert weight < 150_000, sorted(files, key=lambda file: -file[1])
