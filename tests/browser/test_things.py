"""Acting on a creature, a character, a counter or a number, and searching for a command."""

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE
from support.map_user import MapUser
from support.played import LIBRARY
from support.process import ServerProcess
from support.wires import elsewhere, open_table

PLAYERS = ("Anne", "Basile", "Chloé", "Driss", "Elsa", "Félix")
IS_UNCOVERED = """it => {
    const { left, top, bottom } = it.getBoundingClientRect();
    return [top + 1, bottom - 1].every(y => it.contains(document.elementFromPoint(left + 20, y)));
}"""


@pytest.fixture
def table(person, tmp_path):
    """A GM and six players with a character each. Anne alone has a page, on a phone."""

    def seat(game, viewport=DESKTOP):
        gm = person(viewport, has_touch=viewport == PHONE, service_workers="block")
        anne = person()
        gm.token = open_table(server, game, Anne=anne)
        gm.page.goto(f"{server.url}/#token={gm.token}")
        gm.give = lambda command, **args: elsewhere(gm, gm.token, command, **args)
        invite = gm.panel("table").get_by_label("Lien d’invitation").input_value()
        for name in PLAYERS[1:]:
            body = {"invite": invite.split("=")[1], "name": name}
            assert gm.page.request.post(f"{server.url}/api/join", data=body).ok
        examples = [each.id for each in LIBRARY.games[game].sheet_format.examples]
        for number in range(6):
            example = examples[number % len(examples)]
            gm.give("take_example", seat=f"s{number + 2}", example=example, reason="Vite")
        expect(gm.panel("play").locator(".cast li")).to_have_count(6)
        return gm, anne

    with ServerProcess(tmp_path, environment={"TABLEE_RATE_LIMIT": "0"}) as server:
        yield seat
    assert server.errors.read_text() == ""


def bring_a_horde(gm):
    sheet = {"weapon": "Dague", "initiative": -10, "max_hp": 20}
    gm.give("sagas.make_creatures", name="Gobelin", count=12, **sheet)
    gm.give("sagas.add_creatures", name="Squelette", count=12, **sheet)
    gm.give("sagas.add_creatures", name="Loup", count=4, camp="ally", **sheet)
    gm.give("sagas.add_creatures", name="Le meunier", camp="bystander", **sheet)
    gm.give("add_counter", name="Torches", value=20)
    expect(gm.page.locator(".counter")).to_be_visible()


def tile(person, name):
    return person.page.locator("#play .cast button", has=person.page.get_by_text(name, exact=True))


def action(person, name):
    return person.page.locator("#actions").get_by_role("button", name=name, exact=True).last


def test_a_gm_on_a_laptop_runs_a_horde_by_touch(table):
    gm, anne = table("sagas")
    bring_a_horde(gm)
    seven_off_is_three_taps_and_one_line(gm, anne, DESKTOP)
    several_creatures_at_once_a_change_of_camp_and_hiding(gm, anne)
    six_players_are_asked_in_four_taps(gm, anne, "sagas", 14, "sagas.roll_in_group")


def test_a_gm_on_a_phone_takes_as_few_taps(table):
    gm, anne = table("sagas", PHONE)
    bring_a_horde(gm)
    seven_off_is_three_taps_and_one_line(gm, anne, PHONE)


def seven_off_is_three_taps_and_one_line(gm, anne, viewport):
    gm.look(f"things-cast-{viewport['width']}")
    counter = gm.page.locator(".counter .thing")
    for thing, act, line in (
        (tile(gm, "Squelette 3"), "Infliger des dégâts", "Squelette 3 : 7, reste 13 PV."),
        (counter, "− Enlever", "Torches : 13"),
    ):
        anne.catch_up_with(gm)
        lines = anne.chronicle().all_text_contents()
        with gm.taps(3):
            thing.click()
            action(gm, "7").click()
            gm.look(f"things-{line[:7]}-{viewport['width']}")
            gm.press(action(gm, act))
        expect(anne.chronicle().last).to_contain_text(line)
        assert anne.chronicle().all_text_contents()[-2] == lines[-1]
        expect(gm.page.locator("#actions")).to_have_count(0)
        expect(thing).to_be_in_viewport()
    for command in ("sagas.harm", "sagas.afflict", "set_counter", "retire_character", "move"):
        expect(gm.page.locator(f'[data-command="{command}"]')).to_have_count(0)


def several_creatures_at_once_a_change_of_camp_and_hiding(gm, anne):
    panel = gm.page.locator("#actions")
    tile(gm, "Gobelin 1").click()
    panel.get_by_text("Viser aussi").click()
    gm.fill(panel, {"Gobelin 2": True, "Combien": 12, "Type de dégâts": "feu"})
    gm.press(action(gm, "Infliger des dégâts"))
    expect(anne.chronicle().filter(has_text="12 (feu), reste 8 PV")).to_have_count(2)

    # A form that was begun on one creature is never sent for it from another's panel.
    for name in ("Gobelin 3", "Gobelin 4"):
        tile(gm, name).click()
        if name == "Gobelin 3":
            action(gm, "Changer de camp").click()
            panel.get_by_role("radio", name="Allié").check()
    gm.press(action(gm, "Changer de camp"))
    expect(anne.page.locator(".camp", has_text="Alliés")).to_contain_text("Gobelin 4")
    expect(anne.page.locator(".camp", has_text="Ennemis")).to_contain_text("Gobelin 3")

    tile(gm, "Le meunier").click()
    gm.press(action(gm, "Cacher des créatures"))
    expect(tile(anne, "Le meunier")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "difficulty", "roll"), [("gold", 5, "gold.roll"), ("tarot", 9, "tarot.draw")]
)
def test_the_same_roll_is_asked_of_six_players(table, game, difficulty, roll):
    six_players_are_asked_in_four_taps(*table(game), game, difficulty, roll)


def six_players_are_asked_in_four_taps(gm, anne, game, difficulty, roll):
    form = gm.page.locator(f'#play [data-command="{game}.ask_group"]')
    with gm.taps(3 if game == "tarot" else 4):
        form.get_by_role("button").click()
        if game != "tarot":
            form.locator("[data-field=characteristic] input").last.click()
        if game != "gold":
            form.get_by_label("Difficulté", exact=True).click()
        gm.fill(form, {"Difficulté": difficulty})
        gm.look(f"things-ask-{game}")
        gm.press(form.get_by_role("button").last)
    expect(gm.page.locator(f'#play .offer[data-command="{roll}"]')).to_have_count(6)
    expect(anne.chronicle().last).to_contain_text(f"ifficulté {difficulty}")
    expect(anne.offer(roll).get_by_role("button").last).to_be_in_viewport(ratio=1)
    anne.look(f"things-asked-{game}")
    anne.do(roll)
    expect(gm.page.locator(".roll .verdict")).to_have_count(1)
    gm.look(f"things-rolled-{game}")


def test_in_the_guild_one_rolls_for_all_and_stress_and_a_trial_are_tapped(table):
    gm, anne = table("guild")
    gm.give("guild.found", name="Les Lanternes", motto="En avant")
    gm.give("guild.start_adventure", title="La cloche")
    gm.give("guild.start_trial", name="Le gué", difficulty=9)
    form = gm.page.locator('#play [data-command="guild.ask"]')
    with gm.taps(2):
        form.get_by_role("checkbox").click()
        gm.press(form.get_by_role("button").last)
    expect(anne.offer("guild.proclaim")).to_be_visible()

    with gm.taps(3):
        gm.page.locator(".trial button").click()
        action(gm, "7").click()
        gm.press(gm.page.locator('#actions [data-command="guild.ease_trial"]'))
    expect(anne.page.locator(".gauge strong")).to_have_text("2")

    gm.panel("sheets").get_by_role("button", name="Stress 0/3").first.click()
    form = gm.page.locator("#actions .offer.open")
    gm.fill(form, {"Stress": 2, "Motif": "Une chute"})
    gm.look("things-stress")
    gm.press(form.get_by_role("button").last)
    expect(anne.page.locator(".adventure .pips")).to_have_attribute("aria-label", "Stress 2/3")


def test_a_number_on_a_sheet_is_rolled_by_its_player_and_corrected_by_the_gm(table):
    gm, anne = table("gold")
    anne.panel("sheets").locator(".own").get_by_role("button", name="Astuce").click()
    expect(action(anne, "Tenter une action")).to_be_visible()
    anne.look("things-number")
    anne.press(action(anne, "Tenter une action"))
    expect(gm.page.locator(".roll")).to_contain_text("Astuce")

    gm.panel("sheets").get_by_role("button", name="Lutte").first.click()
    before = anne.page.locator(".own .scores strong").all_text_contents()
    form = gm.page.locator('#actions [data-command="gold.set_sheet"]')
    if not form.locator("form").count():
        form.get_by_role("button").click()
    expect(form.get_by_role("radiogroup")).to_have_count(1)
    gm.fill(form, {"Lutte": 6, "Motif": "Entraînement"})
    gm.press(form.get_by_role("button").last)
    expect(anne.page.locator(".own .scores strong")).to_have_text(["6", *before[1:]])


def test_on_a_phone_she_attacks_with_no_scroll_and_speaks_with_no_tab(table):
    gm, anne = table("sagas")
    bring_a_horde(gm)
    gm.give("set_scene", title="Le moulin", text="La roue grince.")
    for number in range(3, 8):
        gm.give("step_away", seat=f"s{number}", reason="Un café")
    gm.do("sagas.set_sheet", {"Bonus d’Initiative": 20, "Motif": "Vive"}, "sheets", "Brunehaut")
    gm.give("sagas.start_fight")
    anne.do("sagas.roll_initiative")
    attack = anne.page.locator('#play [data-command="sagas.attack"] .primary')
    for step in range(2):
        expect(attack).to_be_in_viewport(ratio=1)
        anne.look(f"things-turn-{step}")
        with anne.taps(1):
            anne.press(attack)
        if not step:
            gm.give("sagas.lay_grid", columns=4, rows=12)
            gm.do("sagas.place", {"Qui": "Gobelin 1", "Case": "A2"})
            anne.catch_up_with(gm)
    gm.look("things-fight")
    expect(gm.page.locator('#play [data-command="sagas.aid"]', has_text="Loup")).to_have_count(0)
    tile(gm, "Loup 2").click()
    expect(action(gm, "Aider (Réaction)")).to_be_visible()
    target = anne.page.locator('#play [data-command="sagas.attack"] .pill').first
    for height in (740, 640, 600, 560, 540):
        anne.page.set_viewport_size({"width": 360, "height": height})
        anne.page.wait_for_function("height => innerHeight === height", arg=height)
        expect(attack).to_be_in_viewport(ratio=1)
        anne.page.wait_for_function(IS_UNCOVERED, arg=target.element_handle())
    anne.look("things-turn-short")
    box = anne.page.get_by_label("Message")
    expect(box).to_be_in_viewport(ratio=1)
    with anne.taps(1):
        box.click()
        anne.page.keyboard.type("À moi !\n")
    expect(gm.chronicle().last).to_contain_text("À moi !")

    MapUser(anne).tap(35, 105)
    expect(action(anne, "Attaquer · Hache")).to_be_in_viewport(ratio=1)
    anne.look("things-target")
    anne.press(action(anne, "Attaquer · Hache"))
    expect(gm.chronicle().filter(has_text="Dégâts sur Gobelin 1")).to_have_count(3)


def test_commands_are_searched_by_keyboard_whatever_their_accents_and_case(table):
    gm, anne = table("tarot")
    keys, panel = gm.page.keyboard, gm.page.locator("#actions")
    gm.search("")
    gm.look("things-search")
    keys.type("SCENE ")
    expect(panel.locator(".offer")).to_have_text(["Nouvelle scène"])
    gm.search("compteur  AJOUT")
    keys.type("\nVivres\n")
    expect(anne.page.locator(".counter")).to_have_text("Vivres 0")
    expect(panel).to_have_count(0)

    gm.search("vivre")
    keys.type("\n12\n")
    expect(anne.page.locator(".counter")).to_have_text("Vivres −12")

    gm.search("VRAIS DES")
    keys.press("ArrowDown")
    expect(panel.locator(".offer button")).to_be_focused()
    keys.press("Escape")
    expect(panel).to_have_count(0)
    expect(anne.search("compteur")).to_contain_text("Aucune commande")

    # On a slow link, the keypad takes the keyboard when it arrives.
    held = []
    gm.page.route(
        "**/actions.later*", lambda route: route.continue_() if held else held.append(route)
    )
    gm.page.reload()
    with gm.page.expect_request("**/actions.later*"):
        gm.page.locator(".counter .thing").click()
    expect(panel).to_contain_text("Chargement")
    held[0].continue_()
    expect(panel.get_by_label("Combien")).to_be_focused()

    # And an Enter in the search waits for the results.
    held.clear()
    gm.page.reload()
    expect(gm.page.locator(".counter")).to_be_visible()
    with gm.page.expect_request("**/actions.later*"):
        keys.press("Control+k")
    keys.type("vivre\n")
    held[0].continue_()
    expect(panel.get_by_label("Combien")).to_be_focused()
