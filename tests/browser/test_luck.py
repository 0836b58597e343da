"""The GM of a guild turns luck on in mid-adventure, through the page."""

from playwright.sync_api import expect

from support.browser import DESKTOP, make_adventurer

KIT = [("Corde", "Objet"), ("Crochet", "Objet"), ("Sac", "Objet")]


def test_luck_joins_an_adventure_under_way(server, person):
    gm, alice = person(DESKTOP), person()
    alice.join(gm.create(server.link, "Les Marais", "Maëlle", "La guilde"), "Alice")
    alice.do("guild.found", {"Nom": "Les Lanternes", "Devise": "Jamais sans goûter !"})
    make_adventurer(alice, "Zaza", "Voleuse de poules", "Ninja", KIT)
    gm.catch_up_with(alice)
    gm.do("guild.start_adventure", {"Titre": "La cloche engloutie"})
    gm.do("guild.start_trial", {"Nom": "Traverser le marais", "Ou une difficulté précise": 4})

    gm.do("add_addon", panel="table")
    gm.offer("luck.fill")
    expect(gm.page.locator('[data-command="luck.deal"]')).to_have_count(0)
    gm.look("luck-1-fill")
    gm.do("luck.fill")
    gm.do("luck.deal")
    expect(alice.page.locator(".bag")).to_have_text("Réserve : 115")
    gm.press(gm.page.get_by_role("button", name="Annuler la dernière action"))
    expect(alice.page.locator(".held")).to_have_count(0)
    gm.do("luck.deal")

    gm.do("luck.give_token", {"Pour qui": "Alice", "Couleur": "bleu", "Motif": "Un vœu"}, "table")
    gm.do("guild.ask")
    alice.catch_up_with(gm)
    alice.panel("play").locator(".held[data-colour=blue]").click()
    alice.look("luck-2-blue")
    alice.press(alice.page.get_by_role("button", name="Jouer ce jeton"))
    expect(alice.page.locator(".waiting", has_text="Un jeton bleu a déjà décidé")).to_be_visible()
    alice.look("luck-3-held")
    alice.do("guild.roll", {"Le concept": True})
    expect(gm.page.locator(".roll .verdict")).to_have_attribute("data-outcome", "yes_and")

    gm.catch_up_with(alice)
    gm.do("end_evening", panel="table")
    alice.offer("luck.learn")
    alice.look("luck-4-xp")
    alice.do("luck.learn")
    expect(gm.sheet("Zaza")).to_contain_text("La chance")
    expect(gm.sheet("Zaza").locator(".tag", has_text="XP")).to_contain_text("Concept")
