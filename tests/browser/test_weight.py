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
    # On a home network there is no crypto.subtle, so the page fetches its own signature checker.
    with alice.page.expect_request_finished(lambda request: request.url.endswith("ed25519.js")):
        alice.join(invite.replace("127.0.0.1", "table.test"), "Alice")
    expect(alice.page.locator(".examples button").first).to_be_visible()
    alice.page.wait_for_load_state("networkidle")
    alice.look("ease-examples")

    files = alice.page.evaluate(_RECEIVED)
    assert {"/", "/games/luck.css", "/api/texts", "/vendor/ed25519.js"} <= dict(files).keys()
    weight = sum(size for _, size in files) + sum(map(len, frames))
    print(f"{weight} bytes in {len(files)} files and {len(frames)} messages")
    assert weight < 150_000, sorted(files, key=lambda file: -file[1])
