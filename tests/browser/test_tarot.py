"""A deal, then checks with tokens, through the page. The cards and the bag are the server's own."""

import json
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from support.browser import DESKTOP


def create_campaign(server):
    body = json.dumps({"name": "Les Lames de minuit", "game": "tarot", "luck": True}).encode()
    headers = {"Authorization": f"Bearer {server.admin_key}", "Content-Type": "application/json"}
    with urlopen(Request(f"{server.url}/api/campaigns", body, headers)) as answer:
        return json.load(answer)


def make_character(player, name, attribute, skill):
    form = player.offer("tarot.make_character")
    player.fill(form, {"Nom": name})
    form.get_by_role("group", name="Compétences").get_by_role("button").click()
    expect(form.locator(".subform")).to_have_count(2)
    for row, trait in zip(form.locator(".subform").all(), (attribute, skill), strict=True):
        player.fill(row, {"Nom": trait, "Niveau": 2})
    player.look("tarot-1-character")
    player.press(form.get_by_role("button", name="Créer un personnage").last)


def tokens_of(person):
    chips = person.panel("play").locator(".held").all()
    return sum(int(chip.get_attribute("data-count")) for chip in chips)


def play_token(person, colour, picture):
    """Two taps: the chip, then the roll."""
    person.panel("play").locator(f".held[data-colour={colour}]").click()
    button = person.page.get_by_role("button", name="Jouer ce jeton")
    expect(button).to_be_in_viewport()
    person.look(picture)
    person.press(button)


def test_a_deal_and_checks_with_tokens(server, person):
    gm, alice, basile = person(DESKTOP), person(), person(color_scheme="dark")
    campaign = create_campaign(server)
    gm.page.goto(f"{server.url}/#token={campaign['token']}")
    gm.is_online()
    alice.join(campaign["invite_url"], "Alice")
    basile.join(campaign["invite_url"], "Basile")
    make_character(alice, "Éloïse", "Adresse", "Escrime")
    make_character(basile, "Gontran", "Force", "Cuisine")
    gm.do("luck.set_levels", {"Niveaux de chance": 3}, "sheets", "Éloïse")
    gm.do("luck.set_levels", {"Niveaux de malchance": 1}, "sheets", "Gontran")

    gm.do("start_evening")
    gm.do("luck.deal")
    alice.offer("luck.take")
    alice.look("tarot-2-lucky")
    gm.look("tarot-2-gm")
    alice.do("luck.take", {"Jetons à piocher": 0})
    gm.catch_up_with(alice)
    gm.do("luck.end_deal")
    alice.catch_up_with(gm)
    alice.look("tarot-3-buying")
    for colour in ("bleu", "rouge", "vert"):
        alice.press(alice.page.get_by_role("button", name=f"Acheter un jeton {colour}"))
    for each in (gm, basile):
        each.catch_up_with(alice)
    assert [tokens_of(each) for each in (alice, basile, gm)] == [6, 3, 5]
    expect(basile.page.locator(".holder", has_text="Alice")).to_have_text("Alice 6")
    expect(gm.page.locator(".holder .chip")).to_have_count(0)
    expect(gm.chronicle().filter(has_text="Alice a reçu")).to_have_count(0)
    expect(alice.chronicle().filter(has_text="Alice a reçu")).to_have_count(4)
    expect(basile.page.locator(".bag")).to_have_text("Réserve : 109")

    # No run of tens from one deck reaches this.
    gm.do("tarot.ask", {"Ce qui est tenté": "Un duel", "Difficulté": 30, "Modificateur": -10})
    form = alice.offer("tarot.draw")
    alice.fill(form, {"Compétence": "Escrime"})
    expect(form.locator(".odds li")).to_have_count(4)
    alice.look("tarot-4-odds")
    alice.do("tarot.draw")
    verdict = basile.page.locator(".attempt .verdict")
    expect(verdict).to_contain_text("Échec")
    play_token(alice, "red", "tarot-5-red")
    expect(verdict).to_have_text("Réussite")
    expect(basile.page.locator(".attempt")).to_contain_text("Marge 0")
    expect(basile.page.locator(".discard").get_by_role("img", name="rouge")).to_be_visible()
    basile.look("tarot-6-open")
    gm.look("tarot-6-gm")
    play_token(alice, "blue", "tarot-7-blue")
    expect(verdict).to_have_text("Réussite critique")
    expect(basile.page.locator(".attempt.past")).to_be_visible()
    alice.look("tarot-8-settled")
    assert tokens_of(alice) == 4

    gm.catch_up_with(alice)
    gm.do("end_evening", panel="table")
    xp = (
        alice.offer("luck.learn")
        .locator("[name=xp]:checked + span, [type=number]")
        .evaluate("field => field.value ?? field.textContent")
    )
    alice.do("luck.learn")
    expect(basile.panel("sheets")).to_contain_text(f"Escrime : {xp} XP")
    basile.look("tarot-9-sheets")
    assert 4 <= int(xp) <= 10
