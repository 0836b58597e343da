"""Games that are played from a definition: their sheets and rolls, and the builder."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.browser import DESKTOP
from support.builder import Builder


def tap(within, name):
    within.locator("button.thing", has_text=name).first.click()
    return within.locator(".tapped")


def test_a_starter_is_played_from_its_sheets(server, person):
    gm, anne = person(DESKTOP), person()
    gm.page.goto(server.link)
    expect(gm.page.get_by_role("radio")).to_have_count(6)
    gm.look("definitions-lobby")
    anne.join(gm.create(server.link, "Caravane", "Maud", "vingt faces"), "Anne")
    anne.look("definitions-examples")
    anne.press(anne.page.get_by_role("button", name="Brunehaut"))
    anne.look("definitions-play")

    anne.panel("sheets")
    hers, gms = anne.sheet("Brunehaut"), gm.sheet("Brunehaut")
    anne.look("definitions-sheet")
    anne.press(hers.locator(".gauge > button").first)
    expect(gms.locator(".gauge").first).to_contain_text("11/12")
    tap(hers, "11/12").get_by_label("De combien").fill("4")
    anne.press(hers.get_by_role("button", name="Retirer", exact=True))
    expect(gm.page.locator(".cast")).to_contain_text("7/12")

    form = tap(hers, "FOR")
    # d20 + 3 reaches 12 on 9 to 19, and 20 is a critical success.
    expect(form.locator(".odds")).to_contain_text("Réussite 55 %")
    anne.fill(form, {"Difficulté": 40})
    expect(form.locator(".odds")).to_contain_text("Échec 90 %")
    anne.look("definitions-tapped")
    anne.press(form.get_by_role("button", name="Lancer", exact=True))
    expect(form.locator(".roll .verdict")).to_be_visible()
    anne.look("definitions-rolled")
    line = gm.chronicle().filter(has=gm.page.locator(".die")).last
    expect(line.locator(".die")).to_have_count(1)
    expect(line.locator("[data-proof]")).to_have_attribute("data-proof", "proven")

    form = tap(hers, "Modifier Armes")
    form.get_by_role("button", name="Ajouter").click()
    form.get_by_label("Nom").last.fill("<b>Hache</b>")
    anne.look("definitions-list")
    anne.press(form.get_by_role("button", name="Enregistrer"))
    expect(gms.locator(".block li").nth(1)).to_contain_text("<b>Hache</b>")
    anne.press(hers.get_by_role("button", name="Affaibli"))
    expect(gm.page.locator(".cast .tag")).to_have_text("Affaibli")

    binder = gm.panel("binder")
    binder.get_by_role("button", name="Nouvelle page").click()
    gm.fill(binder, {"Titre": "Ogre"})
    binder.get_by_label("Préparer…").select_option("custom.add_npc")
    gm.fill(binder.locator(".held"), {"Niveau": 5})
    gm.look("definitions-binder")
    binder.get_by_role("button", name="Enregistrer").click()
    gm.press(binder.get_by_role("button", name=re.compile("^(Jouer|Mettre en jeu)")))
    gm.page.locator(".cast .thing", has_text="Ogre").click()
    gm.page.locator(".keypad input").fill("1")
    gm.press(gm.page.locator(".keypad").get_by_role("button", name="Enlever"))
    expect(gm.page.locator(".cast .thing", has_text="Ogre")).to_contain_text("33/34")
    gm.look("definitions-gm")
    anne.catch_up_with(gm)
    expect(anne.sheet("Ogre").locator(".gauge, .scores")).to_have_count(0)

    with anne.page.expect_download() as download:
        hers.get_by_role("button", name="Exporter la fiche").click()
    anne.join(gm.create(server.link, "Le col", "Maud", "vingt faces"), "Anne")
    with anne.page.expect_file_chooser() as chooser:
        anne.panel("play").get_by_role("button", name="Importer ma fiche").click()
    chooser.value.set_files(download.value.path())
    expect(gms).to_contain_text("<b>Hache</b>")

    build = Builder(gm, "Modifier les règles")
    build.tab("Jeu")
    build.press("partir d’un autre jeu")
    gm.look("builder-begin")
    build.press("Poignée de d6")
    build.play()
    anne.panel("sheets")
    # This roll asks nothing but the value, so one tap makes it.
    anne.press(hers.get_by_role("button", name="Corps"))
    expect(hers.locator(".roll .die")).to_have_count(2)
    gm.panel("sheets")
    gm.press(gm.sheet("Le groupe").locator(".gauge > button").last)
    expect(anne.sheet("Le groupe")).to_contain_text("1/6")


def test_a_game_is_built_from_nothing_played_changed_and_passed_on(server, person, tmp_path):
    gm, anne = person(), person()
    anne.join(gm.create(server.link, "Veilleurs", "Maud", "Table libre"), "Anne")
    build = Builder(gm)
    build.press("De rien")
    limits = {"Rubrique": "Traits", "Au départ": 1, "Minimum": 0, "Maximum": 3}
    build.add(build.forms, "sheet", "Nombre", {"Nom": "Cran", **limits})
    build.add(build.forms, "sheet", "Nombre", {"Nom": "Ruse"})
    gauge = build.add(build.forms, "sheet", "Jauge", {"Nom": "Café", "Maximum": "3 + Crna"})
    expect(gauge.locator("p.error")).to_contain_text("Vouliez-vous dire « Cran » ?")
    expect(gm.page.get_by_role("button", name="Jouer avec")).to_be_disabled()
    gm.look("builder-mistake")

    gm.page.reload()
    build.press("À corriger (1)")
    expect(gauge.get_by_label("Maximum")).to_be_focused()
    gauge.get_by_label("Maximum").fill("3 +")
    gauge.get_by_role("button", name="Cran", exact=True).click()
    expect(build.trial.locator(".gauge")).to_contain_text("4/4")

    roll = build.add(build.tab("Jets"), "rolls", "Dés + valeur", {"Nom": "Agir"})
    # 2d6 + 1 reaches 8 in 21 cases of 36, and 10 in 10.
    build.has_odds("Réussite 58,3 %")
    build.open(roll, "ask", "Difficulté", {"Au départ": 10})
    build.has_odds("Réussite 27,8 %")
    gm.look("builder-roll")
    move = build.add(roll, "moves", "Relancer", {"Nom": "Une tasse", "Seulement si": "échec"})
    build.add(move, "cost", "Un coût", {"Payé en": "Café"})
    gm.look("builder-move")
    build.add(build.tab("Exemples"), "examples", "Un personnage", {"Nom": "Nox", "Cran": 2})
    build.press("Aperçu")
    expect(build.trial.locator(".gauge")).to_contain_text("5/5")
    gm.look("builder-preview")
    build.play()

    anne.press(anne.page.get_by_role("button", name="Nox"))
    anne.panel("sheets")
    form = tap(hers := anne.sheet("Nox"), "Cran")
    expect(form.locator(".odds")).to_contain_text("Réussite 41,7 %")
    anne.fill(form, {"Difficulté": 30})
    anne.press(form.get_by_role("button", name="Lancer", exact=True))
    anne.press(form.get_by_role("button", name="Une tasse"))
    expect(hers.locator(".gauge")).to_contain_text("4/5")
    rolls = gm.chronicle().filter(has=gm.page.locator(".verdict"))
    expect(rolls.locator("[data-proof=proven]")).to_have_count(2)

    build = Builder(gm, "Modifier les règles")
    build.tab("Fiche")
    build.open(build.forms, "sheet", "Cran").get_by_label("Nom").press_sequentially("Grand ")
    build.open(build.forms, "sheet", "Café", {"Nom": "Thé"})
    expect(gauge.get_by_label("Maximum")).to_have_value("3 + Grand Cran")
    build.open(build.forms, "sheet", "Ruse").get_by_role("button", name="Retirer").click()
    build.press("Annuler la dernière modification")
    build.tab("Jeu")
    expect(gm.page.locator(".builder")).to_have_attribute("aria-busy", "false")
    with gm.page.expect_download() as download:
        build.press("Exporter le jeu")
    build.play()
    expect(hers.locator(".gauge")).to_contain_text("Thé 4/5")
    expect(hers.locator(".scores li")).to_have_text(["2 Grand Cran", "1 Ruse"])
    expect(anne.chronicle().last).to_contain_text("Cran → Grand Cran, Café → Thé")
    expect(rolls.first).to_contain_text("(Cran, Difficulté 30)")

    other = person(DESKTOP)
    other.create(server.link, "Ailleurs", "Inès", "Votre propre jeu")
    build = Builder(other)
    file = other.page.get_by_label("importer le fichier")
    (odd := tmp_path / "odd.json").write_text("Des notes")
    file.set_input_files(odd)
    expect(other.page.get_by_role("alert")).to_contain_text("JSON")
    source = json.loads(Path(download.value.path()).read_text("utf-8"))
    odd.write_text(json.dumps(source | {"tables": [7], "turns": "oui", "couleur": 1}))
    file.set_input_files(odd)
    build.press("À corriger (3)")
    build.forms.locator("p.error").get_by_role("button", name="Retirer").click()
    build.press("À corriger (2)")
    build.key(build.forms, "tables").get_by_role("button", name="Retirer").click()
    build.press("À corriger (1)")
    build.fill(build.forms, {"On joue chacun son tour": True})
    build.play()
    other.do("custom.add_npc", {"Nom": "Rôdeur", "Grand Cran": 3}, "table")
    expect(other.page.locator(".cast")).to_contain_text("Thé 6/6")


def test_the_core_rolls_of_two_published_games_are_built(server, person):
    """Savage Worlds is by Shane Lacy Hensley, and the Year Zero Engine by Tomas Härenstam."""
    gm = person(DESKTOP)
    gm.create(server.link, "Essais", "Maud", "Votre propre jeu")
    build = Builder(gm)
    build.press("De rien")
    build.add(build.forms, "sheet", "Taille de dé", {"Nom": "Tir", "Au départ": "d8"})
    build.add(build.forms, "sheet", "Jauge", {"Nom": "Jetons", "Maximum": 3})
    build.add(build.forms, "sheet", "Jauge", {"Nom": "Vigueur", "Maximum": 3})
    build.add(build.forms, "sheet", "Nombre", {"Nom": "Survie", "Au départ": 2})

    roll = build.add(build.tab("Jets"), "rolls", "De simples dés", {"Nom": "Sauvage"})
    build.add(roll, "ask", "Valeur de la fiche", {"Nom": "Trait", "Tir": True})
    build.option(build.open(roll, "dice", "Lancer", {"Faces": "Trait"}), "Dés explosifs")
    build.option(build.add(roll, "dice", "D’autres dés", {"Nom": "Joker"}), "Dés explosifs")
    build.fill(roll, {"Total": "meilleur(Lancer; Joker)"})
    for name, when, grade in [
        ("Échec", "", "Échec"),
        ("Désastre", "Lancer = 1 et Joker = 1", "Désastre"),
        ("Prouesse", "total >= 8", "Réussite éclatante"),
        ("Succès", "total >= 4", "Réussite"),
    ]:
        answers = {"Nom": name, "Quand": when, "Compte comme": grade}
        build.add(roll, "outcomes", "Une issue", answers)
    move = build.add(roll, "moves", "Relancer", {"Nom": "Un jeton"})
    build.add(move, "cost", "Un coût", {"Payé en": "Jetons"})
    # 1/48; 3/8 × 3/6 less that; and 1 − 7/8 × 31/36.
    build.has_odds("Désastre 2,1 %", "Échec 16,7 %", "Prouesse 24,7 %")
    gm.look("builder-savage")

    roll = build.add(build.forms, "rolls", "Compter les succès", {"Nom": "Année zéro"})
    build.add(roll, "ask", "Valeur de la fiche", {"Nom": "Attribut", "Vigueur": True})
    build.add(roll, "dice", "D’autres dés", {"Nom": "Base", "Combien de dés": "Attribut"})
    build.fill(roll, {"Total": "nombre(dés = 6)"})
    push = {"Nom": "Forcer", "Seulement les dés où": "face > 1 et face < 6"}
    move = build.add(roll, "moves", "Relancer", push)
    build.option(move, "Conséquences")
    harm = {"Ce qui change": "Attribut", "Ajouter": "-nombre(Base = 1)"}
    build.add(move, "effects", "Changer une valeur", harm)
    # 1 − (5/6)^5.
    build.has_odds("Réussite 59,8 %")
    gm.look("builder-year-zero")
    build.play()

    gm.do("custom.add_npc", {"Nom": "Rôdeur"}, "table")
    gm.panel("sheets")
    for name in ("Tir", "Survie"):
        form = tap(gm.sheet("Rôdeur"), name)
        gm.press(form.get_by_role("button", name="Lancer", exact=True))
        expect(form.locator(".roll .verdict")).to_be_visible()
    expect(form.locator(".roll .die")).to_have_count(5)
    gm.look("builder-played")


def test_a_button_stays_under_the_finger_while_the_draft_is_checked(server, person):
    gm = person(DESKTOP)
    gm.create(server.link, "Essais", "Maud", "Votre propre jeu")
    build = Builder(gm)
    build.press("De rien")
    field = build.add(build.forms, "sheet", "Nombre")
    expect(field.locator("p.error")).to_be_visible()

    # Its answer removes the line of the mistake, which is above the button.
    checks = []
    gm.page.route("**/definitions/check", lambda route: checks.append(route))
    build.fill(field, {"Nom": "Force"})
    button = build.forms.get_by_role("button", name="+ Jauge")
    while not checks:
        button.hover()
    button.hover(position={"x": 20, "y": button.bounding_box()["height"] - 4})
    gm.page.mouse.down()
    with gm.page.expect_request_finished():
        checks[0].continue_()
    gm.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
    gm.page.mouse.up()
    expect(build.key(build.forms, "sheet").locator("> ul > li")).to_have_count(2)
