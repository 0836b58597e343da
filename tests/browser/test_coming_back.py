"""A seat is never lost: erased storage, another device, a new address, and no network."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from support.browser import AXE, DESKTOP
from support.marks import is_at_ease, is_marked, line, on_a_lan
from support.wires import elsewhere, open_table


def erase_script_storage(person):
    """As Safari does after a week: all but the server's cookies."""
    address = person.page.url
    session = person.context.new_cdp_session(person.page)
    origin = person.page.evaluate("location.origin")
    person.page.goto("about:blank")
    kinds = "local_storage,indexeddb,cache_storage,service_workers"
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})
    person.page.close()
    person.open_tab()
    return address


def tap(person, words):
    person.page.get_by_role("button", name=words).first.click()


def unfold_devices(person):
    person.panel("table").get_by_text("Autre appareil, installer").click()


def scanned(picture):
    """What a QR code says, to a reader that shares no code with the page."""
    picture.page.evaluate((AXE.parents[1] / "jsqr/dist/jsQR.js").read_text("utf-8"))
    return picture.evaluate("""async picture => {
        await picture.decode();
        const canvas = new OffscreenCanvas(400, 400).getContext("2d");
        canvas.drawImage(picture, 0, 0, 400, 400);
        return jsQR(canvas.getImageData(0, 0, 400, 400).data, 400, 400).data;
    }""")


def seat_names(person):
    return person.panel("table").locator(".seats li > b")


@pytest.mark.parametrize("reached", [on_a_lan, str])
def test_the_cookie_outlives_script_storage_and_one_tap_restores_her_ticks(server, person, reached):
    gm, bea = person(DESKTOP), person()
    invite = gm.create(reached(server.link), "Le Col", "Maud", "Table libre")
    open_table(server, "free", origin=reached(server.url), Béa=bea)
    bea.join(invite, "Béa")
    bea.say("/r 1d20 avant")
    is_marked(gm, "avant", "proven")
    assert bea.page.evaluate("document.cookie") == ""

    address = erase_script_storage(bea)
    bea.page.goto(address)
    expect(bea.page.locator(".new-key")).to_contain_text("n’a pas votre ancienne clé")
    bea.say("/r 1d20 après")
    is_marked(gm, "après", "unproven")
    bea.look("back-without-key")
    tap(gm, "Reconnaître : c’est Béa")
    is_marked(gm, "après", "proven")
    is_at_ease(bea)

    erase_script_storage(bea)
    bea.page.goto(invite)
    expect(bea.page.get_by_role("link", name="Reprendre ma place : Béa")).to_be_visible()
    bea.page.goto(reached(server.url))
    bea.page.get_by_role("link", name="Taverne").click()
    unfold_devices(bea)
    tap(bea, "Oublier ma place")
    expect(bea.page.get_by_role("link", name="Le Col")).to_be_visible()
    erase_script_storage(bea)
    bea.page.goto(reached(server.url))
    expect(bea.page.locator("a.button")).to_have_text([re.compile("Le Col")])

    erase_script_storage(gm)
    gm.page.goto(f"{reached(server.url)}/#last")
    expect(seat_names(gm)).to_have_text(["Maud", "Béa"])


def test_a_tablee_on_another_port_is_not_sent_the_cookie_and_its_page_cannot_use_it(server, person):
    cookies = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers["cookie"])
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()

    bea = person()
    open_table(server, "free", Béa=bea)
    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as neighbour:
        Thread(target=neighbour.serve_forever, daemon=True).start()
        port = neighbour.server_port
        bea.page.goto(f"http://table.test:{port}/api/cookie/{port}/seats")
        neighbour.shutdown()
    assert len(bea.context.cookies()) == 1 and set(cookies) == {None}
    attempt = """([url, type, token]) => fetch(url, { method: "POST", credentials: "include",
        headers: { "content-type": type }, body: JSON.stringify({ forget: [token] }) })
        .then(() => "read", () => "blocked")"""
    url = f"{on_a_lan(server.url)}/api/cookie/{server.port}/seats"
    for kind in ("application/json", "text/plain"):
        assert bea.page.evaluate(attempt, [url, kind, bea.token]) == "blocked"
    assert [each["value"] for each in bea.context.cookies()] == [bea.token]
    assert all("CORS" in each for each in bea.problems)
    bea.problems.clear()


def test_a_typed_code_carries_the_seat_and_a_qr_code_her_key_too(server, person):
    phone, laptop, tablet = person(), person(DESKTOP), person()
    open_table(server, "free", Béa=phone)
    sent = []
    for each in (phone, laptop, tablet):
        each.page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    unfold_devices(phone)
    tap(phone, "Afficher un code")
    code = phone.page.locator(".seat-code").inner_text()
    phone.page.locator(".devices .qr").scroll_into_view_if_needed()
    phone.look("back-code")

    laptop.page.goto(on_a_lan(server.url))
    laptop.page.get_by_label("Code", exact=True).fill("AAAA AAAA")
    laptop.page.keyboard.press("Enter")
    expect(laptop.page.get_by_role("alert")).to_contain_text("Ce code est faux")
    laptop.look("back-typing-code")
    laptop.page.get_by_label("Code", exact=True).fill(f"{code.lower().replace('-', ' ')} ")
    laptop.page.keyboard.press("Enter")
    laptop.say("Du portable")
    expect(line(phone, "Du portable")).to_contain_text("Béa")
    tap(phone, "mon autre appareil")

    tap(phone, "nouveau code")
    expect(phone.page.locator(".seat-code")).not_to_have_text(code)
    link = scanned(phone.page.locator(".devices .qr"))
    tablet.page.goto(link)
    tablet.say("/r 1d20 tablette")
    is_marked(phone, "tablette", "proven")
    key = link.partition("signs=")[2]
    assert len(key) == 64 and key not in str(sent) + tablet.page.url


def test_after_a_change_of_address_the_invite_brings_everyone_back(server, person):
    gm, bea, luc = person(), person(), person(DESKTOP)
    invite = gm.create(server.link, "Le Col", "Maud", "Table libre")
    bea.join(invite, "Béa")
    luc.join(invite, "Luc")
    luc.is_witness()
    gm.say("/r 1d6 jadis")
    is_marked(luc, "jadis", "proven")
    for each in (gm, bea, luc):
        each.page.goto("about:blank")

    bea.page.goto(on_a_lan(invite))
    bea.page.get_by_label("Votre nom").fill(" bea")
    bea.look("back-invite")
    bea.page.keyboard.press("Enter")
    expect(bea.page.get_by_role("alert")).to_contain_text("Béa a déjà une place")
    bea.look("back-namesake")
    tap(bea, "Oui, reprendre ma place")
    expect(bea.page.get_by_role("status")).to_contain_text("demande n°")
    bea.look("back-waiting")
    bea.page.goto("about:blank")
    luc.page.goto(on_a_lan(invite))
    tap(luc, "Maud")
    expect(luc.page.get_by_role("status")).to_contain_text("demande n°")

    gm.page.goto(on_a_lan(server.link))
    tap(gm, "Le Col")
    expect(gm.page.locator("#play").get_by_label("Lien d’invitation")).to_have_value(
        on_a_lan(invite)
    )
    tap(luc, "Revenir à l’invitation")
    tap(luc, "Luc")
    claims = gm.page.locator(".claim")
    expect(claims).to_have_count(2)
    gm.look("back-claims")
    gm.press(claims.filter(has_text="Luc").get_by_role("button", name="Refuser"))
    expect(luc.page.get_by_role("alert")).to_contain_text("a refusé")
    tap(luc, "Revenir à l’invitation")
    tap(luc, "Luc")
    for name in ("Luc", "Béa"):
        gm.press(claims.filter(has_text=name).get_by_role("button", name="Lui rendre"))
    luc.say("/r 1d20 revenu")
    is_marked(luc, "revenu", "proven")
    bea.page.goto(on_a_lan(invite))
    expect(seat_names(bea)).to_have_text(["Maud", "Béa", "Luc"])
    tap(bea, "C’était bien moi")
    expect(bea.page.locator(".new-key")).to_contain_text("Luc")
    bea.look("back-new-keys")
    tap(bea, "Reconnaître")
    is_marked(bea, "revenu", "proven")

    other = person()
    other.page.goto(invite)
    other.page.get_by_label("Votre nom").fill("Luc")
    tap(other, "Prendre place")
    tap(other, "Non, je suis une autre")
    expect(seat_names(gm).last).to_have_text("Luc (2)")


def has_a_copy(person, words):
    """Of the page, and of a story with these words."""
    is_kept = """async words => navigator.serviceWorker.controller && await caches.match("./")
        && (await (await caches.match("story"))?.text())?.includes(words)"""
    for _ in range(400):
        if person.page.evaluate(is_kept, words):
            return
        person.page.wait_for_timeout(50)
    pytest.fail("no copy was kept")


def test_the_page_installs_and_shows_the_last_story_with_no_server(server, person):
    bea, wide = person(), person(DESKTOP)
    gm = open_table(server, "guild", origin=server.url, Béa=bea, Luc=wide)
    bea.press(bea.page.locator(".examples button").first)
    elsewhere(bea, gm, "say", text="La cloche **sonne**")
    manifest = bea.context.new_cdp_session(bea.page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == f"{server.url}/#last"
    for icon in manifest["manifest"]["icons"]:
        assert bea.page.request.get(icon["url"]).headers["content-type"] == "image/png"
    for each in (bea, wide):
        has_a_copy(each, "La cloche")
        each.page.close()
    server.kill()

    for each, name in ((bea, "phone"), (wide, "wide")):
        each.open_tab().goto(f"{server.url}/#last")
        expect(line(each, "La cloche")).to_be_visible()
        expect(each.page.locator(".banner")).to_contain_text("dernière visite")
        each.look(f"offline-{name}")
    expect(bea.panel("sheets").locator(".sheet")).to_have_count(1)
    wide.page.goto(server.url)
    wide.page.get_by_role("link", name="Taverne").click()
    expect(line(wide, "La cloche")).to_be_visible()
    server.start()
    bea.is_online()
    is_at_ease(bea)
