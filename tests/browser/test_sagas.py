"""A GM and two players fight goblins through the page. The dice are the server's own."""

import re

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.map_user import MapUser


def make_hero(player, name, initiative):
    numbers = {"PV": 30, "Armure": 2, "Bonus d’Initiative": initiative}
    form = player.offer("sagas.make_hero")
    player.fill(form, {"Nom": name, **numbers, "Arme": "Épée", "Dégâts": "1d4+3"})
    player.look("sagas-1-hero")
    player.press(form.get_by_role("button").last)


def has_actions(person, label):
    expect(person.page.locator("#play .pips").first).to_have_attribute("aria-label", label)


def test_a_fight_on_a_grid_with_an_ambush(server, person):
    gm, alice, basile = person(DESKTOP), person(), person(color_scheme="dark")
    invite = gm.create(server.link, "Le Col des Corbeaux", "Maëlle", "SAGAS")
    # These bonuses fix the order whatever the dice: the heroes, then the goblins.
    for player, name, hero in ((alice, "Alice", "Séraphine"), (basile, "Basile", "Bran")):
        player.join(invite, name)
        make_hero(player, hero, initiative=20)
    band = {"Nom": "Gobelin", "Nombre": 6, "PV": 4, "Bonus d’Initiative": -10, "Arme": "Fronde"}
    gm.do("sagas.make_creatures", band | {"Dégâts": "1d4+2", "Portée": "Au-delà", "Cachées": True})
    gm.do("sagas.lay_grid", panel="table")
    alice.catch_up_with(gm)
    expect(gm.page.locator(".map-token")).to_have_count(8)
    expect(alice.page.locator(".map-token")).to_have_count(2)
    assert "Gobelin" not in alice.page.content()

    ambush = gm.offer("sagas.bring_on")
    expect(ambush.locator("input:checked")).to_have_count(0)
    ambush.get_by_label("Gobelin 6").check()
    ambush.get_by_label("Gobelin 6").uncheck()
    ambush.get_by_role("button").last.click()
    expect(ambush.locator(".error")).to_be_visible()
    gm.look("sagas-1-none-ticked")
    assert "Gobelin" not in alice.page.content()
    gm.fill(ambush, {"Gobelin 1": True, "Gobelin 2": True})
    gm.press(ambush.get_by_role("button").last)
    gm.do("sagas.place", {"Qui": "Gobelin 1", "Case": "E2"})
    gm.do("sagas.start_fight")
    alice.do("sagas.roll_initiative", {"Bran": True})
    basile.do("sagas.roll_initiative")
    expect(alice.page.locator("#play")).to_contain_text("Tour Héroïque : ")
    has_actions(alice, "Actions 3/3")
    alice.look("sagas-2-heroic-turn")

    hers = MapUser(alice)
    with hers.sending():
        hers.drag(hers.place_of("Séraphine"), (245, 105))
    MapUser(gm).has_token("Séraphine", (245, 105))
    alice.look("sagas-2-moved")
    alice.do("sagas.grapple")
    expect(gm.offer("sagas.roll").locator(".odds")).to_contain_text("Égalité")
    gm.look("sagas-3-opposition")
    gm.do("sagas.roll")
    expect(alice.page.locator(".roll .verdict")).to_be_visible()
    basile.do("sagas.analyse", {"Question": "Sont-ils seuls ?"})
    gm.do("sagas.answer", {"Réponse": "Non."})
    expect(alice.offer("sagas.attack").locator(".odds")).to_contain_text("Met à 0 PV 100")
    alice.look("sagas-4-attack")
    alice.do("sagas.attack")
    expect(gm.sheet("Gobelin 1")).to_contain_text("Hors de combat")
    basile.do("sagas.end_turn")

    expect(gm.page.locator(".turn h2")).to_contain_text("Gobelin 2")
    gm.do("sagas.attack", {"Cible": "Bran"})
    expect(basile.page.locator(".roll")).to_contain_text("pas encore subis")
    damage = int(basile.page.locator(".roll .throw strong").inner_text())
    basile.look("sagas-5-parry")
    basile.do("sagas.parry")
    expect(basile.sheet("Bran")).to_contain_text(f"{30 - damage + 2}/30 PV")
    has_actions(basile, "Prochain tour 2/3")
    gm.do("sagas.afflict", {"Bran": True, "État": "Étourdi", "Durée": 1})
    has_actions(basile, "Prochain tour 1/3")
    basile.panel("sheets")
    basile.look("sagas-6-sheets")
    gm.look("sagas-6-gm")

    gm.do("sagas.harm", {"Gobelin 2": True, "Combien": 9})
    gm.do("sagas.end_fight")
    expect(alice.chronicle().filter(has_text="Le combat est terminé")).to_have_count(1)
    assert "Gobelin 3" not in alice.page.content()


def test_a_spell_over_two_turns_is_shielded_and_finished_in_a_heroic_turn(server, person):
    gm, alice, basile = person(DESKTOP), person(), person()
    invite = gm.create(server.link, "Le Gué", "Maëlle", "SAGAS")
    alice.join(invite, "Alice")
    make_hero(alice, "Séraphine", initiative=20)
    basile.join(invite, "Basile")
    make_hero(basile, "Bran", initiative=-10)
    alice.do("sagas.write_power", {"Nom": "Brasier", "Coût": 4, "Dégâts": "1d6+int"}, "sheets")
    expect(alice.sheet("Séraphine")).to_contain_text("1d6+INT")
    gm.do("sagas.make_creatures", {"Nom": "Ogre", "PV": 30, "Arme": "Massue", "Dégâts": "1d4+2"})
    gm.do("sagas.start_fight")
    alice.do("sagas.roll_initiative")
    basile.do("sagas.roll_initiative")
    gm.catch_up_with(basile)
    # Séraphine is first whatever the dice, but no bonus can promise the Ogre second place.
    reorder = gm.offer("set_order", panel="table")
    if "Ogre" in reorder.locator(".ordering li").last.inner_text():
        reorder.locator(".ordering li").last.get_by_role("button").first.click()
    reorder.get_by_role("textbox").fill("Il surgit")
    gm.press(reorder.get_by_role("button").last)
    expect(gm.page.locator(".turn li")).to_have_text(["Séraphine", "Ogre", "Bran"])

    alice.do("sagas.prepare")
    gm.do("sagas.attack", {"Cible": "Séraphine"})
    basile.do("sagas.interpose")
    gm.catch_up_with(basile)
    gm.press(gm.page.get_by_role("button", name="Annuler la dernière action"))
    expect(basile.sheet("Bran")).to_contain_text("30/30 PV")
    basile.do("sagas.interpose")
    gm.catch_up_with(basile)
    gm.do("sagas.afflict", {"Séraphine": True, "État": "Exposé"})
    expect(alice.chronicle().filter(has_text="Séraphine : état Exposé.")).to_have_count(1)
    expect(alice.sheet("Séraphine")).to_contain_text("Qui lance des dés contre")
    gm.do("sagas.end_turn")

    alice.do("sagas.heroic_next_round", {"Bran": True})
    expect(basile.page.locator("#play")).to_contain_text("Tour Héroïque à venir")
    basile.do("sagas.improvise", {"Texte": "Il boit une potion."})
    expect(basile.chronicle().last).to_have_text(re.compile(r"une potion\.\s*$"))
    basile.do("sagas.end_turn")
    expect(alice.page.locator("#play")).to_contain_text("Tour Héroïque : Séraphine, Bran")
    expect(alice.offer("sagas.attack", about="Brasier")).to_contain_text("Déjà payé : 3")
    alice.look("sagas-7-spell")
    alice.do("sagas.attack", about="Brasier")
    has_actions(alice, "Actions 2/3")


def test_the_page_says_why_a_total_changed_who_is_done_and_what_would_be_lost(server, person):
    gm, alice, basile = person(), person(), person()
    invite = gm.create(server.link, "Le Gué", "Maëlle", "SAGAS")
    for player, name, hero in ((alice, "Alice", "Séraphine"), (basile, "Basile", "Bran")):
        player.join(invite, name)
        make_hero(player, hero, initiative=20)
    gm.catch_up_with(basile)
    gm.do("add_addon", panel="table")
    gm.do("luck.give_token", {"Pour qui": "Maëlle", "Couleur": "blanc", "Motif": "Don"}, "table")
    gm.do("sagas.ask", {"Difficulté": 1})
    alice.do("sagas.roll")
    first_total = alice.page.locator(".roll strong").first.inner_text()
    gm.catch_up_with(alice)
    gm.panel("play").locator(".held[data-colour=white]").click()
    gm.press(gm.page.get_by_role("button", name="Jouer ce jeton"))
    expect(alice.page.locator(".roll s")).to_have_text(first_total)
    expect(alice.page.locator(".roll")).to_contain_text(re.compile(r"revu\s:\séchec de justesse"))
    alice.look("sagas-8-token")

    for _ in range(2):
        assert alice.asked == []
        alice.do("sagas.write_power", {"Nom": "Brasier", "Coût": 4, "Dégâts": "1d6"}, "sheets")
    assert "remplacera" in alice.asked.pop()

    gm.do("sagas.make_creatures", {"Nom": "Ogre", "Bonus d’Initiative": -10, "Arme": "Massue"})
    gm.do("sagas.start_fight")
    alice.do("sagas.roll_initiative", {"Bran": True})
    basile.do("sagas.roll_initiative")
    basile.do("sagas.end_turn")
    expect(basile.page.locator(".turn h2")).to_have_text("À Séraphine de jouer")
    expect(basile.page.locator("#play")).to_contain_text("Tour fini")
    basile.look("sagas-9-done")
    expect(alice.page.locator(".turn.mine")).to_be_visible()

    alice.do("sagas.prepare")
    gm.do("sagas.attack", {"Cible": "Séraphine"})
    alice.offer("sagas.parry")
    alice.look("sagas-10-parry")
    alice.do("sagas.parry")
    assert "Brasier" in alice.asked.pop()
