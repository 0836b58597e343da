"""From an invite to the dice in a few taps, in every game. Here the GM has the phone too."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE


@pytest.fixture
def sit_down(server, person):
    """A GM on a phone, and players who each take an example character."""

    def at(game, *viewports):
        gm, players = person(color_scheme="dark"), [person(each) for each in viewports]
        invite = gm.create(server.link, "Un soir", "Maëlle", game)
        for player, name in zip(players, ("Alice", "Basile"), strict=False):
            player.join(invite, name)
            with player.taps(1):
                player.press(player.page.locator(".examples button").first)
            gm.catch_up_with(player)
        return gm, *players

    return at


def button(person, name):
    """As it is found on the page, with nothing unfolded for it."""
    return person.page.locator("#play").get_by_role("button", name=name).last


def test_in_the_guild_a_roll_help_and_the_gms_usual_acts_are_quick(sit_down):
    gm, alice, basile = sit_down("La guilde", PHONE, DESKTOP)
    gm.do("guild.found", {"Nom": "Les Lanternes", "Devise": "En avant"})
    gm.do("guild.start_adventure", {"Titre": "La cloche"})
    gm.look("ease-guild-1-gm")
    with gm.taps(1):
        gm.press(button(gm, "Demander un jet"))
    alice.catch_up_with(gm)
    while True:
        with alice.taps(1):
            alice.press(button(alice, "Lancer 2D6"))
        gm.catch_up_with(alice)
        if gm.page.locator(".roll .verdict").get_attribute("data-outcome") in ("no", "yes_but"):
            break
        gm.press(button(gm, "Annuler"))
        alice.catch_up_with(gm)
    expect(alice.page.locator("#play")).to_contain_text("Basile peut encore répondre")
    expect(alice.page.locator('.roll .die[data-sides="6"] .spots')).to_have_count(2)
    gm.look("ease-guild-2-gm")
    with basile.taps(1):
        basile.press(button(basile, "Aider"))
    gm.catch_up_with(basile)
    with gm.taps(1):
        gm.press(button(gm, "Annuler"))
    with gm.taps(1):
        gm.press(button(gm, "Conséquences"))
    with gm.taps(2):
        button(gm, "Lancer 2D6").click()
        gm.press(button(gm, "Lancer 2D6"))
    expect(alice.chronicle().filter(has_text="L’arbitre joue à sa place")).to_have_count(1)
    with gm.taps(2):
        button(gm, "Passer le tour").click()
        gm.press(button(gm, "Passer le tour"))
    expect(alice.chronicle().filter(has_text="Pour faire avancer la partie")).to_have_count(1)


def test_for_gold_a_roll_is_a_characteristic_and_a_button(sit_down):
    gm, alice = sit_down("Pour l’or", DESKTOP)
    with alice.taps(2):
        alice.page.get_by_role("radio", name="Astuce").click()
        alice.press(button(alice, "Tenter une action"))
    expect(gm.page.locator(".roll")).to_contain_text("Astuce")
    gm.look("ease-gold-gm")


def test_in_tarot_a_draw_and_a_token_are_quick(sit_down):
    gm, alice = sit_down("Le tarot", DESKTOP)
    gm.do("add_addon", panel="table")
    gm.do("start_evening")
    gm.do("luck.give_token", {"Pour qui": "Alice", "Couleur": "rouge", "Motif": "Un vœu"}, "table")
    gm.do("tarot.ask", {"Difficulté": 30, "Modificateur": -10})
    with alice.taps(2):
        alice.page.get_by_role("radiogroup", name="Compétence").get_by_role("radio").last.click()
        alice.press(button(alice, "Tirer une carte"))
    expect(gm.page.locator(".attempt")).to_contain_text("Modificateur −10")
    gm.look("ease-tarot-gm")
    with alice.taps(2):
        button(alice, "rouge").click()
        alice.press(button(alice, "Jouer ce jeton"))
    expect(gm.page.locator(".attempt .verdict")).to_have_text("Réussite")


def test_in_sagas_a_check_and_a_parry_are_quick(sit_down):
    gm, alice = sit_down("SAGAS", DESKTOP)
    with alice.taps(2):
        alice.press(button(alice, "Tenter un jet"))
        alice.press(button(alice, "Lancer le d20"))
    expect(gm.page.locator('.roll .die[data-sides="20"]')).to_have_count(1)
    gm.do("sagas.make_creatures", {"Nom": "Ogre", "PV": 30, "Arme": "Massue", "Dégâts": "1d4+2"})
    gm.do("sagas.start_fight")
    alice.do("sagas.roll_initiative")
    gm.catch_up_with(alice)
    if "Ogre" not in gm.page.locator(".turn h2").inner_text():
        alice.do("sagas.end_turn")
        gm.catch_up_with(alice)
    gm.look("ease-sagas-gm")
    with gm.taps(1):
        gm.press(button(gm, "Attaquer"))
    expect(alice.page.locator("#play .blocked").first).to_contain_text("pas votre tour")
    with alice.taps(1):
        alice.press(button(alice, "Parer"))
    expect(gm.page.locator(".roll")).to_contain_text("Parade")


def tab_to(person, target):
    for _ in range(60):
        person.page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    raise AssertionError("the keyboard does not reach it")


def test_a_free_table_by_keyboard_and_screen_reader_in_the_browsers_language(server, person):
    gm, guest = person(), person(locale="en-GB", color_scheme="dark", reduced_motion="reduce")
    invite = gm.create(server.link, "Taverne", "Maëlle", "Table libre")
    with gm.taps(2):
        button(gm, "d20").click()
        gm.press(button(gm, "Lancer 1d20"))
    expect(gm.page.locator(".roll .die")).to_have_css("animation-name", "tumble")

    page, keyboard = guest.page, guest.page.keyboard
    page.goto(invite)
    tab_to(guest, page.get_by_label("Your name"))
    guest.look("ease-join")
    keyboard.type("Ada\n")
    expect(page.locator(".roll .die")).to_have_css("animation-name", "none")
    announced = page.locator(".announcer[aria-live]")
    expect(announced).not_to_contain_text("1d20")
    tab_to(guest, button(guest, "d6"))
    keyboard.type("  ")
    tab_to(guest, page.get_by_label("Modifier"))
    for key in ("ArrowDown", "Enter"):
        keyboard.press(key)
    expect(announced).to_have_text(re.compile(r"Ada rolls 2d6.1: \d \d += \d+"))
    guest.look("ease-tray")

    gm.do("add_counter", {"Nom": "Torches", "Valeur": 0}, "table")
    gm.press(gm.panel("play").get_by_role("button", name="Diminuer : Torches"))
    expect(page.locator(".counter")).to_have_text("Torches −1")

    tab_to(guest, page.get_by_role("button", name="Sheets"))
    keyboard.press("Enter")
    gm.press(button(gm, "Relancer 1d20"))
    expect(announced).to_contain_text("Maëlle rolls 1d20")
    expect(page.locator("#sheets")).to_be_visible()

    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Switch to the light theme").press("Enter")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
