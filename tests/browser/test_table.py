"""What every table's page does, whatever its game: talk, free rolls, seats and links."""

import msgpack
import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP

MARKUP = '<img src=x onerror="alert(1)"> {by:seat} [x]'


@pytest.fixture
def table(server, person):
    gm, alice = person(DESKTOP), person()
    invite = gm.create(server.link, "Taverne", "Maëlle", "Table libre")
    alice.join(invite, "Alice")
    return gm, alice, invite


def seat_row(gm, name):
    row = gm.panel("table").locator(".seats > li", has_text=name)
    row.get_by_text("Gérer").click()
    return row


def test_whispers_and_secret_rolls_reach_their_audience_alone(table, person):
    gm, alice, invite = table
    basile = person()
    basile.join(invite, "Basile")
    audience = alice.panel("chronicle").get_by_label("Pour qui")
    audience.select_option(label="Chuchoter à Maëlle")
    alice.say("Je vole la bourse [[1d20]]")
    expect(gm.chronicle().filter(has_text="Je vole la bourse")).to_have_count(1)
    expect(basile.chronicle().last).to_contain_text("Alice fait un jet secret")

    # Someone who is whispering does not expect her next roll to be public.
    alice.say("/r 1d20 vol")
    expect(basile.chronicle().filter(has_text="Alice fait un jet secret")).to_have_count(2)

    alice.panel("chronicle").get_by_role("button", name="Dés", exact=True).click()
    audience.select_option(label="L’arbitre seulement")
    alice.say("3d6 intuition")
    expect(gm.chronicle().last.locator(".die")).to_have_count(3)
    expect(alice.chronicle().last).to_contain_text("Alice fait un jet secret")
    basile.catch_up_with(gm)
    assert "bourse" not in basile.page.content()
    assert "intuition" not in alice.page.content() + basile.page.content()


def test_what_people_write_stays_text(table, person):
    gm, _, invite = table
    guest = person()
    guest.join(invite, MARKUP)
    guest.say(MARKUP + "x" * 300)
    expect(gm.chronicle().last).to_contain_text(f"{MARKUP} {MARKUP}")
    guest.look("long-word")
    gm.do("add_counter", {"Nom": MARKUP}, "table")
    gm.do("add_npc", {"Nom": MARKUP}, "table")
    for panel in ("play", "sheets", "table"):
        expect(guest.panel(panel)).to_contain_text(MARKUP)
    for each in (gm, guest):
        assert each.page.locator("img[src=x]").count() == 0


def test_a_refused_roll_gives_its_words_back_across_a_reload_and_sends_no_nonce(table):
    _, alice, _ = table
    sent = []
    alice.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    alice.page.reload()
    alice.say("/r 3d6>4")
    expect(alice.page.get_by_role("alert")).to_contain_text("3d6cs>4")
    alice.page.reload()
    expect(alice.panel("chronicle").get_by_label("Message")).to_have_value("/r 3d6>4")
    alice.say("/r 3d6cs>4")
    alice.say("/r 1d8")
    expect(alice.chronicle().last).to_contain_text("Alice lance 1d8")

    nonces = [each["nonce"] for each in map(msgpack.unpackb, sent) if each["t"] == "do"]
    assert len(set(nonces)) == len(nonces) == 2


def test_a_lost_link_is_replaced_and_a_seat_opens_on_several_devices(table, person):
    gm, alice, _ = table
    row = seat_row(gm, "Alice")
    row.get_by_role("button", name="Remplacer son lien perdu").click()
    link = row.get_by_label("Nouveau lien d’Alice").input_value()
    expect(alice.page.get_by_role("status")).to_contain_text("a remplacé votre lien")

    laptop = person(DESKTOP)
    for device in (alice, laptop):
        device.page.goto(link)
        device.is_online()
        assert "token" not in device.page.url
    laptop.say("/r 2d6")
    alice.say("/r 1d4")
    for formula in ("2d6", "1d4"):
        expect(gm.chronicle().filter(has_text=f"Alice lance {formula}")).to_have_count(1)


def test_a_removed_seat_is_sent_away_and_a_renewed_invite_no_longer_opens(table):
    gm, alice, invite = table
    gm.press(seat_row(gm, "Alice").get_by_role("button", name="Retirer de la table"))
    expect(alice.page.get_by_role("status")).to_contain_text("a retiré votre place")
    gm.do("renew_invite", panel="table")
    alice.page.goto(invite)
    expect(alice.page.get_by_role("status")).to_contain_text("invitation n’est plus valable")
    alice.join(gm.page.locator("#table").get_by_label("Lien d’invitation").input_value(), "Alice")


def test_a_spectator_sees_the_table_and_has_no_dice(table, person):
    gm, _, invite = table
    guest = person()
    guest.join(invite, "Tante Odile", "Regarder seulement")
    gm.page.get_by_role("button", name="Annuler la dernière action").click()
    expect(gm.page.locator(".notice")).to_contain_text("rien à annuler")
    gm.page.locator(".notice button").click()
    gm.do("add_counter", {"Nom": "Torches", "Valeur": 4}, "table")
    expect(guest.panel("play")).to_contain_text("Torches 4")
    gm.page.get_by_role("button", name="Diminuer : Torches").dblclick()
    expect(guest.page.locator(".counter")).to_have_text("Torches 2")
    expect(guest.panel("chronicle").get_by_role("button", name="Dés")).to_have_count(0)
    row = gm.panel("table").locator(".seats > li", has_text="Odile")
    expect(row).to_contain_text("regarde · en ligne")


def test_the_page_and_its_refusals_switch_to_english(table):
    _, alice, _ = table
    alice.panel("table").get_by_role("button", name="English").click()
    expect(alice.page.locator(".link-state")).to_have_text("Online")
    alice.say("/r 1d6/0")
    expect(alice.page.get_by_role("alert")).to_contain_text("divide by zero")
    expect(alice.chronicle().last).to_contain_text("Alice takes a seat.")


def test_a_latecomer_can_read_back_to_the_first_event(table, person):
    gm, alice, invite = table
    alice.panel("chronicle").get_by_label("Message").focus()
    for number in range(105):
        alice.page.keyboard.insert_text(f"mot {number}")
        alice.page.keyboard.press("Enter")
    expect(gm.chronicle().last).to_contain_text("mot 104")
    late = person()
    late.join(invite, "Zoé")
    assert "commence" not in late.chronicle().first.text_content()
    late.panel("chronicle").locator(".log").press("Home")
    expect(late.chronicle().first).to_contain_text("La campagne « Taverne » commence.")
    words = late.page.locator("#chronicle [data-type=said] .words").all_text_contents()
    assert words == [f"mot {number}" for number in range(105)]


def test_a_gm_who_lost_her_seat_takes_it_back_through_the_servers_link(table, server, person):
    gm, alice, _ = table
    elsewhere = person()
    elsewhere.page.goto(server.link)
    elsewhere.page.get_by_role("button", name="Taverne").click()
    elsewhere.do("add_counter", {"Nom": "Torches"}, "table")
    expect(gm.page.get_by_role("status")).to_contain_text("a remplacé votre lien")
    expect(alice.chronicle().filter(has_text="Le lien de Maëlle est remplacé")).to_have_count(1)


def test_a_browser_that_stores_nothing_keeps_its_seat_in_its_address(table, person):
    guest = person()
    guest.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })"
    )
    guest.join(table[-1], "Zoé")
    guest.page.get_by_role("alert").get_by_role("button").click()
    guest.panel("table").get_by_role("button", name="English").click()
    expect(guest.page.locator(".link-state")).to_have_text("Online")
