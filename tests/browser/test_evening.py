"""A GM and three players play an adventure through the page, and the server is killed halfway.

The dice are the server's own, so the evening takes each roll as it comes.
"""

import json
import subprocess

from playwright.sync_api import expect

from support.browser import DESKTOP, make_adventurer
from support.process import TABLEE

STEPS = ["no_and", "no", "yes_but", "yes", "yes_and"]


def outcome(person):
    return person.page.locator(".roll .verdict").get_attribute("data-outcome")


def roll_something_helpable(gm, player, answers):
    """The GM takes back a roll that leaves no room for two steps of help."""
    while True:
        player.do("guild.roll", answers)
        gm.catch_up_with(player)
        if STEPS.index(outcome(player)) <= STEPS.index("yes_but"):
            return outcome(player)
        gm.press(gm.page.get_by_role("button", name="Annuler la dernière action"))
        player.catch_up_with(gm)
        expect(player.page.locator("#chronicle .struck").last).to_be_attached()


def test_a_whole_evening_survives_a_killed_server(server, person, tmp_path):
    gm, alice, basile, chloe = person(DESKTOP), person(), person(), person(color_scheme="dark")
    everyone = (gm, alice, basile, chloe)

    invite = gm.create(server.link, "Les Marais de Brume", "Maëlle", "La guilde")
    gm.look("1-invite")
    for player, name in ((alice, "Alice"), (basile, "Basile"), (chloe, "Chloé")):
        player.join(invite, name)
    alice.do("guild.found", {"Nom": "Les Lanternes", "Devise": "Jamais sans goûter !"})
    make_adventurer(
        alice,
        "Éloïse d’Œuf",
        "Cartographe myope mais têtue",
        "Pisteuse",
        [("Longue-vue", "Objet"), ("Fumigène x2", "Objet"), ("Cuirasse", "Armure")],
    )
    make_adventurer(
        basile,
        "Gontran",
        "Cuisinier à la retraite",
        "Sang de dragon",
        [("Louche", "Objet"), ("Marmite", "Armure"), ("Oie", "Animal")],
    )
    make_adventurer(
        chloe,
        "Zaza",
        "Voleuse de poules",
        "Ninja",
        [("Corde", "Objet"), ("Crochet", "Objet"), ("Sac", "Objet")],
    )
    gm.catch_up_with(chloe)
    gm.do("guild.start_adventure", {"Titre": "La cloche engloutie"})

    rows = gm.offer("open_vote", "table").locator(".subform").all()
    for row, answer in zip(rows, ("Le gué", "La digue"), strict=True):
        gm.fill(row, {"Réponse": answer})
    gm.do("open_vote", {"Question": "Par où passer ?"}, "table")
    for player, answer in ((alice, "Le gué"), (basile, "La digue"), (chloe, "Le gué")):
        player.press(player.offer("vote").get_by_role("button", name=answer))
    expect(gm.chronicle().last).to_contain_text("Le gué l’emporte")

    gm.do("guild.narrate", {"Texte": "La vase avale la barque.", "Zaza": True, "Stress": 3})
    chloe.has_stress("Zaza", 3)
    gm.do("guild.start_trial", {"Nom": "Traverser le marais", "Ou une difficulté précise": 4})
    alice.catch_up_with(gm)
    expect(alice.page.get_by_role("heading", name="À vous de jouer")).to_be_visible()
    alice.look("3-my-turn")

    rolled = roll_something_helpable(gm, alice, {"Le concept": True, "Longue-vue": True})
    basile.catch_up_with(gm)
    help_form = basile.offer("guild.help")
    basile.fill(help_form, {"Comment": "Je tends ma louche"})
    basile.look("4-help")
    gm.look("4-gm")
    seen = [each.chronicle().all_text_contents() for each in (gm, alice)]

    server.kill()
    for each in everyone:
        each.is_offline()
    help_form.get_by_role("button", name="Aider").last.click()
    alice.say("Vous m’entendez ? <b>Allô</b>")
    alice.look("5-offline")
    alice.page.close()
    server.start()
    alice.open_tab().goto(server.url)
    alice.page.get_by_role("link", name="Les Marais de Brume · Alice").click()
    for each in everyone:
        each.is_online()

    for each in everyone:
        each.has_stress("Gontran", 1)
        expect(each.chronicle().filter(has_text="Je tends ma louche")).to_have_count(1)
        expect(each.chronicle().filter(has_text="<b>Allô</b>")).to_have_count(1)
    assert gm.chronicle().all_text_contents()[: len(seen[0])] == seen[0]
    assert seen[1][-1] in alice.chronicle().all_text_contents()
    assert outcome(chloe) == STEPS[STEPS.index(rolled) + 1]

    chloe.do("guild.sacrifice", {"Comment": "Je sers de pont"})
    final = STEPS[STEPS.index(rolled) + 2]
    expect(gm.page.locator(".roll .verdict")).to_have_attribute("data-outcome", final)
    expect(gm.sheet("Zaza")).to_contain_text("Hors de l’aventure")
    if final != "yes":
        gm.do("guild.consequences", {"Texte": "La rive est en vue."})
    expect(alice.page.locator(".gauge strong")).to_have_text("2" if final == "yes_and" else "3")

    basile.do("guild.call_group", {"Ce qui est tenté": "Hisser la barque"})
    for player in (alice, basile):
        player.do("guild.proclaim")
    basile.do("guild.roll")
    expect(basile.page.locator(".roll")).to_contain_text("Devise +1")
    gm.catch_up_with(basile)
    # Whatever the dice did to the trial, a ruling on the same roll corrects it.
    if outcome(gm) != "yes_but":
        gm.do("guild.set_outcome", {"Résultat": "Oui mais…", "Motif": "La devise les porte"})
    gm.do("guild.consequences", {"−1 à la suivante": True})
    alice.do("guild.use_ability", {"Utile": True})
    chloe.catch_up_with(alice)
    expect(chloe.chronicle().filter(has_text="Traverser le marais").last).to_contain_text(
        "remportée"
    )

    gm.say("/r 2d6 + 1 dégâts")
    expect(chloe.chronicle().last).to_contain_text("Maëlle lance 2d6 + 1 (dégâts)")
    gm.do("guild.end_adventure", {"Ce que la guilde": "La cloche sonne à nouveau."}, "table")
    gm.do("guild.bring_back", panel="sheets", about="Zaza")
    for each in everyone:
        each.has_stress("Gontran", 0)
        expect(each.page.locator(".charter")).to_contain_text("La cloche sonne à nouveau.")
    for panel in ("chronicle", "sheets", "table"):
        chloe.panel(panel)
        chloe.look(f"6-{panel}")
    gm.look("7-gm")

    with alice.page.expect_download() as download:
        alice.panel("archives").get_by_role("button", name="Télécharger mon archive").click()
    download.value.save_as(archive := tmp_path / "evening.tablee")
    report = subprocess.check_output([*TABLEE, "verify", archive], text=True)
    lines = subprocess.check_output([*TABLEE, "log", archive, "--json"], text=True).splitlines()
    rolls = sum(json.loads(line).get("type") in ("rolled", "guild.rolled") for line in lines)
    assert f" {rolls} rolls proven" in report
