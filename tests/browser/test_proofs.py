"""Honest play, as the page checks it: marks, reveals, physical dice, receipts, and no alarm."""

import json

import pytest
from playwright.sync_api import expect

from support import marks
from support.browser import DESKTOP, PHONE
from support.marks import is_at_ease, is_marked, line, why
from support.wires import Wire, elsewhere, open_table, seat_a_tarot_character


@pytest.fixture
def table(server, person):
    gm, alice = person(DESKTOP), person()
    token = open_table(server, "free", Alice=alice)
    gm.page.goto(f"{marks.on_a_lan(server.url)}/#token={token}")
    gm.is_online()
    assert alice.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    return gm, alice


def test_rolls_are_marked_revealed_and_entered_by_hand(table, tmp_path):
    gm, alice = table
    alice.say("/r 2D6 + 1d4 dégâts")
    is_marked(gm, "dégâts", "proven")
    expect(marks.mark(alice, "dégâts")).to_have_text("2d6 + d4 prouvé")
    expect(why(alice, "dégâts")).to_contain_text("personne n’a pu prévoir")
    expect(line(alice, "dégâts")).to_contain_text("cet appareil a refait le total")
    gm.say("/r 1d20 embuscade")
    is_marked(alice, "embuscade", "proven")

    # The GM is no witness of her own rolls: she accepts the key of one, once.
    offer = why(gm, "embuscade").locator(".key-offer")
    expect(offer).to_contain_text(marks.checks(alice).locator(".key-print").inner_text())
    offer.get_by_role("button", name="c’est Alice").click()
    is_marked(gm, "embuscade", "proven")

    gm.page.get_by_role("button", name="Dés", exact=True).click()
    gm.page.get_by_label("Pour qui").select_option("self")
    for formula in ("3d8 piège", "1d10 poison", "1d100 trésor"):
        gm.say(formula)
    is_marked(gm, "trésor", "proven")
    is_marked(alice, "fait un jet secret", "sealed")
    expect(alice.page.get_by_role("button", name="Révéler ce jet")).to_have_count(0)
    line(gm, "piège").get_by_role("button", name="Révéler ce jet").click()
    is_marked(alice, "piège", "proven")
    expect(line(alice, "piège").locator(".die")).to_have_count(3)
    assert "poison" not in alice.page.content()
    marks.checks(gm).get_by_role("button", name="Révéler tous").click()
    expect(marks.checks(gm)).to_contain_text("Tous vos jets secrets sont révélés")
    is_marked(alice, "trésor", "proven")
    expect(gm.page.get_by_role("button", name="Révéler ce jet")).to_have_count(0)

    gm.panel("table").get_by_label("Autoriser les vrais dés").check()
    alice.panel("table").get_by_label("Je lance mes propres dés").check()
    asked = alice.page.get_by_role("dialog")
    alice.say("/r 1d6 + 1d100 + 1dF main")
    asked.get_by_role("button", name="Annuler").click()
    expect(alice.page.get_by_label("Message")).to_have_value("/r 1d6 + 1d100 + 1dF main")
    alice.page.get_by_label("Message").press("Enter")
    alice.look("proofs-own-die")
    asked.get_by_role("button", name="5").click()
    asked.get_by_role("spinbutton").fill("73")
    asked.get_by_role("button", name="Valider").click()
    asked.get_by_role("button", name="−").click()
    is_marked(gm, "main", "physical")
    expect(line(gm, "main")).to_contain_text("77")
    alice.say("/r 1d8 finalement")
    asked.get_by_role("button", name="Laisser le serveur").click()
    is_marked(alice, "finalement", "proven")

    is_at_ease(gm)
    is_at_ease(alice)
    expect(alice.page.locator(".fingerprint")).to_have_text(
        gm.page.locator(".fingerprint").inner_text()
    )
    kept = marks.receipts_of(gm, tmp_path / "gm.json")
    expect(marks.compare(alice, kept)).to_contain_text("racontent la même histoire")
    alice.look("proofs-card")
    receipts = json.loads(kept.read_text())
    last = receipts["receipts"][-1]
    for cause, content in {
        "ne contient pas de reçus": "bonjour",
        "plus récente": receipts | {"version": 2},
        "aucun reçu de cette campagne": receipts | {"receipts": [last | {"campaign": "autre"}]},
        "le fichier a été modifié": receipts | {"receipts": [last | {"head": "00" * 32}]},
    }.items():
        kept.write_text(json.dumps(content))
        expect(marks.compare(alice, kept)).to_contain_text(cause)
    is_at_ease(alice)


def test_a_crash_retries_undo_two_tabs_and_two_devices_raise_no_alarm(table, server, person):
    gm, alice = table
    laptop = person(DESKTOP)
    alice.panel("table").locator("summary", has_text="lien").last.click()
    link = alice.page.locator("details .link input").last.input_value()
    asked = []
    laptop.page.on("request", lambda request: asked.append(request.url + str(request.post_data)))
    laptop_wire = Wire(laptop)
    laptop.page.goto(f"{marks.on_a_lan(server.url)}/#{link.partition('#')[2]}")
    laptop.is_online()
    first_tab, address = alice.page, alice.page.url
    alice.say("/r 3d6>4")
    expect(alice.page.get_by_role("alert")).to_contain_text("3d6cs>4")
    second_tab = alice.open_tab()
    wire = Wire(alice)
    second_tab.goto(address)
    alice.say("/r 2d6 un")
    laptop.say("Et [[1d20+2 avantage]] puis [[2dF]]")
    is_marked(alice, "2dF", "proven")
    gm.say("/r 1d20 deux")
    is_marked(laptop, "deux", "proven")
    gm.press(gm.page.get_by_role("button", name="Annuler").first)

    wire.carries_down = False
    alice.say("/r 1d8+333")
    is_marked(gm, "+333", "proven")
    server.kill()
    gm.is_offline()
    gm.say("/r 1d4 quatre")
    alice.page = first_tab
    alice.say("/r 1d10 cinq")
    wire.mend()
    server.start()
    is_marked(alice, "cinq", "proven")
    expect(line(alice, "quatre")).to_be_visible()
    is_at_ease(alice)
    alice.page = second_tab
    for each in (gm, alice, laptop):
        is_marked(each, "cinq", "proven")
        is_at_ease(each)
        expect(each.chronicle().filter(has_text="+333")).to_have_count(1)
        expect(each.page.locator(".new-key")).to_have_count(0)
    key = link.partition("signs=")[2]
    assert len(key) == 64 and key not in laptop.page.url + str(asked) + str(laptop_wire.sent)


def test_a_new_device_is_announced_and_one_tap_on_the_first_vouches_for_it(table, server, person):
    gm, alice = table
    laptop = person()
    # A secure origin, so that the browser's own Ed25519 meets ours.
    laptop.page.goto(f"{server.url}/#token={alice.token}")
    laptop.say("/r 1d20 nouveau")
    alice.say("/r 1d20 habituel")
    expect(gm.page.locator(".new-key")).to_contain_text("Un nouvel appareil joue pour Alice")
    expect(why(alice, "nouveau")).to_contain_text("que personne n’a encore reconnu")
    is_marked(gm, "nouveau", "unproven")
    is_marked(laptop, "nouveau", "proven")
    alice.look("proofs-new-key")
    laptop.look("proofs-earlier-key")

    for each, answer in ((alice, "mon autre appareil"), (laptop, "C’était bien moi")):
        each.page.locator(".new-key").get_by_role("button", name=answer).click()
    gm.say("/r 1d20 guetteur")
    expect(line(gm, "guetteur")).to_be_visible()
    for _ in range(2):
        for each in (gm, alice, laptop):
            is_marked(each, "nouveau", "proven")
            is_marked(each, "habituel", "proven")
            expect(each.page.locator(".new-key")).to_have_count(0)
            is_at_ease(each)
            each.page.reload()
        is_marked(alice, "guetteur", "proven")
        is_marked(laptop, "guetteur", "proven")


def test_a_seat_with_no_key_gets_a_lesser_mark(server, person):
    alice = person()
    gm = open_table(server, "free", Alice=alice)
    alice.is_witness()
    elsewhere(alice, gm, "roll", expr="1d20 programme", nonce=True)
    is_marked(alice, "programme", "keyless")
    expect(why(alice, "programme")).to_contain_text("Seul le serveur dit")
    alice.say("/r 2d6 pour moi")
    expect(why(alice, "pour moi")).to_contain_text("Prouvé")
    alice.look("proofs-marks")


def test_a_d10_that_stands_for_a_card_has_no_line_and_keeps_its_tick(server, person):
    alice = person()
    gm = open_table(server, "tarot", Alice=alice)
    elsewhere(alice, gm, "set_option", option="tarot.d10", value=True)
    seat_a_tarot_character(alice)
    alice.do("tarot.attempt")
    drawn = alice.page.locator("#chronicle [data-type='tarot.drawn'] .proof-mark")
    expect(drawn).to_contain_text("d10")
    expect(drawn).to_have_attribute("data-proof", "proven")


def test_a_gm_leaves_a_roll_for_a_player_who_is_away(table):
    gm, alice = table
    gm.page.set_viewport_size(PHONE)
    address = alice.page.url
    is_at_ease(alice)
    alice.page.goto("about:blank")
    gm.panel("table").get_by_label("Mon prochain jet attend").select_option(label="Alice")
    gm.look("proofs-by-post")
    gm.say("/r 1d20 différé")
    expect(line(gm, "laisse un jet")).to_be_visible()
    expect(gm.page.get_by_text("Votre prochain jet attendra")).to_have_count(0)
    alice.page.goto(address)
    is_marked(alice, "différé", "proven")
    expect(why(gm, "différé")).to_contain_text("C’est normal pour l’arbitre")
    gm.look("proofs-left-out")
    is_at_ease(gm)
    is_at_ease(alice)
