"""A hurried person on a phone, while others play: a tap does what she meant, and nothing else."""

import pytest
from playwright.sync_api import expect

from support.map_user import MapUser
from support.wires import HOLD_SENDS, Wire, elsewhere, open_table

UNDO, REDO = "Annuler la dernière action", "Rétablir l’action annulée"


@pytest.fixture
def table(server, person):
    """Seats a GM and two players at a game, all on phones."""

    def seat(game):
        gm, anne, basile = (person(has_touch=True) for _ in range(3))
        gm.token = open_table(server, game, Anne=anne, Basile=basile)
        gm.page.goto(f"{server.url}/#token={gm.token}")
        gm.is_online()
        return gm, anne, basile

    return seat


def take_examples(*players):
    for player in players:
        player.press(player.page.locator(".examples button").first)


def middle(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_clock(person):
    # Let the last tap's timer end first: the false clock could not cancel it.
    person.page.evaluate("new Promise(end => setTimeout(() => setTimeout(end, 550)))")
    person.page.clock.install(time=0)
    person.page.clock.pause_at(60)


def touch_twice(person, button):
    """Two touches a quarter of a second apart, with the first one's answer in between."""
    spot, before = middle(button), person.seq()
    stop_clock(person)
    person.page.touchscreen.tap(*spot)
    person.page.wait_for_function(
        """seq => document.querySelector('.table').dataset.seq > seq
            && !Object.keys(localStorage).some(key => key.includes('outbox'))""",
        arg=before,
        polling=10,
    )
    person.page.clock.run_for(250)
    person.page.touchscreen.tap(*spot)


def test_a_double_touch_ends_one_creature_s_turn_and_says_so(table):
    gm, anne, _ = table("sagas")
    weapon = {"PV": 4, "Arme": "Dents", "Dégâts": "1d4"}
    anne.do("sagas.make_hero", {"Nom": "Bran", "Bonus d’Initiative": -10} | weapon)
    gm.do("sagas.make_creatures", {"Nom": "Rat", "Nombre": 3, "Bonus d’Initiative": 20} | weapon)
    gm.do("sagas.start_fight")
    anne.do("sagas.roll_initiative")
    touch_twice(gm, gm.offer("sagas.end_turn").get_by_role("button"))
    expect(gm.page.get_by_text("Double appui ignoré")).to_be_visible()
    gm.page.clock.resume()
    gm.look("taps-ignored")
    expect(gm.page.locator(".turn .played")).to_have_count(1)
    gm.do("sagas.end_turn")
    expect(gm.page.locator(".turn .played")).to_have_count(2)


def test_taps_in_a_row_typing_and_the_keyboard_all_count(table):
    gm, anne, _ = table("free")
    elsewhere(gm, gm.token, "add_counter", name="Torches")
    rolls = anne.chronicle().and_(anne.page.locator("[data-type=rolled]"))
    expect(anne.page.locator(".counter")).to_be_visible()
    stop_clock(anne)
    for _ in range(3):
        anne.page.touchscreen.tap(*middle(anne.page.get_by_role("button", name="d6").first))
    spot = middle(anne.page.get_by_role("button", name="Lancer 3d6"))
    # The second of these is a double tap: the button has become another.
    for _ in range(2):
        anne.page.touchscreen.tap(*spot)
        expect(rolls).to_have_count(1)
    anne.page.clock.run_for(600)
    for _ in range(3):
        anne.page.touchscreen.tap(*spot)
    expect(rolls).to_have_count(4)
    anne.page.get_by_role("button", name="Relancer 3d6").focus()
    for _ in range(2):
        anne.page.keyboard.press("Enter")
    anne.page.touchscreen.tap(*middle(anne.page.locator("nav [data-tab=chronicle]")))
    anne.page.get_by_label("Message").focus()
    anne.page.keyboard.type("/r 1d4\n/r 1d4\n")
    expect(rolls).to_have_count(8)

    stop_clock(gm)
    spot = middle(gm.page.locator(".counter button").last)
    for _ in range(12):
        gm.page.touchscreen.tap(*spot)
    expect(anne.page.locator(".counter strong")).to_have_text("12")


def test_a_count_that_changes_under_the_finger_is_added_to(table):
    gm, anne, _ = table("free")
    elsewhere(gm, gm.token, "add_counter", name="Torches")
    expect(gm.page.locator(".counter")).to_be_visible()
    stop_clock(gm)
    gm.page.evaluate(HOLD_SENDS)
    gm.page.mouse.click(*middle(gm.page.locator(".counter button").last))
    gm.page.mouse.down()
    gm.page.evaluate("letGo()")
    expect(anne.page.locator(".counter strong")).to_have_text("1")
    gm.page.mouse.up()
    expect(anne.page.locator(".counter strong")).to_have_text("2")


def test_a_button_stays_where_it_is_pressed_while_another_player_rolls(table):
    gm, anne, basile = table("free")
    elsewhere(gm, gm.token, "add_counter", name="Torches")
    button = gm.page.locator(".counter button").last
    spot = middle(button)
    stop_clock(gm)
    gm.page.mouse.move(*spot)
    gm.page.mouse.down()
    elsewhere(gm, basile.token, "roll", expr="1d1+41")
    gm.page.mouse.up()
    gm.page.clock.resume()
    expect(anne.page.locator(".counter strong")).to_have_text("1")
    expect(gm.page.locator(".roll .total")).to_have_text("42")
    assert middle(button) != spot

    # A press that is given up holds nothing back.
    gm.page.mouse.move(*middle(button))
    gm.page.mouse.down()
    elsewhere(gm, basile.token, "roll", expr="1d1+6")
    gm.page.mouse.move(1, 1)
    gm.page.mouse.up()
    expect(gm.page.locator(".roll .total")).to_have_text("7")
    expect(anne.page.locator(".counter strong")).to_have_text("1")


def test_a_row_of_the_map_s_list_keeps_her_press_and_her_focus_while_another_player_drags(table):
    gm, anne, basile = table("free")
    map_ = f"m{anne.seq() + 1}"
    elsewhere(gm, gm.token, "add_blank_map", title="Crypte", columns=10, rows=10, fog=False)
    for name, x, owner in (("Elle", 35, {"seat": "s2"}), ("Lui", 105, {"seat": "s3"})):
        elsewhere(gm, gm.token, "add_token", map=map_, name=name, x=x, y=35, **owner)
    elsewhere(gm, gm.token, "add_token", map=map_, name="Rat", x=245, y=35)
    elsewhere(gm, gm.token, "show_map", map=map_)
    hers, his = MapUser(anne), MapUser(basile)
    hers.tool("La carte en liste")
    with his.holding(his.place_of("Lui"), (385, 35)):
        expect(hers.panel.locator(".map-held")).to_have_count(1)
        spot = middle(hers.panel.locator("li", has_text="Lui").get_by_role("button"))
        stop_clock(anne)
        anne.page.mouse.move(*spot)
        anne.page.mouse.down()
    MapUser(gm).has_token("Lui", (385, 35))
    # His ruler, like his drop, has her map drawn without the page.
    his.tool("Règle")
    with his.holding((35, 175), (245, 175)):
        expect(gm.page.locator(".map-held")).to_have_text("Basile · 3 cases")
        anne.page.mouse.up()
    anne.page.clock.resume()
    expect(hers.bar.locator(".map-about b")).to_have_text("Lui")
    hers.has_token("Lui", (385, 35))

    # The two rows change places, one way and then the other.
    his.tool("Choisir et déplacer")
    for x, last in ((105, "Rat"), (385, "Lui")):
        hers.tool("La carte en liste")
        hers.panel.locator("li", has_text="Lui").get_by_role("button").focus()
        his.drag(his.place_of("Lui"), (x, 35))
        expect(hers.panel.locator(".map-list b").last).to_have_text(last)
        anne.page.keyboard.press("Enter")
        expect(hers.bar.locator(".map-about b")).to_have_text("Lui")


def test_gold_keeps_the_gm_s_pick_her_open_menu_and_an_opposition_s_ticks(table):
    gm, anne, basile = table("gold")
    take_examples(anne, basile)
    gm.catch_up_with(basile)
    asking = gm.offer("gold.ask")
    who = asking.locator("[data-field=character]")
    for pick in (1, 0):
        who.get_by_role("radio").nth(pick).click()
        asking.get_by_label("Ce qui").fill("Sauter")
        for player in (anne, basile):
            player.do("gold.attempt")
            gm.catch_up_with(player)
            expect(who.get_by_role("radio").nth(pick)).to_be_checked()
            expect(asking.get_by_label("Ce qui")).to_be_focused()
    gm.look("taps-gold-gm")

    opposing = gm.offer("gold.oppose")
    for box in opposing.get_by_role("checkbox").all():
        box.check()
    gm.do("gold.oppose")
    anne.offer("gold.declare").get_by_role("checkbox").last.check()
    basile.do("gold.declare")
    anne.catch_up_with(basile)
    expect(anne.offer("gold.roll").get_by_role("checkbox").last).to_be_checked()
    expect(anne.page.locator(".stranded")).to_have_count(0)


def test_a_menu_in_use_is_never_moved_and_a_choice_that_goes_is_named(table):
    gm, *_ = table("gold")
    for name in "ABCDEFGH":
        gm.do("gold.make_npc", {"Nom": f"Garde {name}"}, "sheets")
    asking = gm.offer("gold.ask")
    menu = asking.get_by_label("Personnage")
    menu.select_option(label="Garde C")
    menu.focus()
    menu.evaluate("menu => { window.blurs = 0; menu.onblur = () => blurs++ }")
    ids = menu.locator("option").evaluate_all("all => all.map(each => each.value).filter(Boolean)")
    elsewhere(gm, gm.token, "open_vote", question="Où ?", answers=[{"answer": x} for x in "AB"])
    elsewhere(gm, gm.token, "retire_character", character=ids[2])
    expect(asking.locator(".caution")).to_contain_text("ne propose plus votre choix : Garde C")
    expect(menu).to_have_value("")
    assert gm.page.evaluate("blurs") == 0
    gm.look("taps-choice-gone")


def test_undo_quotes_what_it_strikes_and_what_stays_and_redo_takes_it_back(table):
    gm, anne, basile = table("free")
    anne.say("/r 1d1+41")
    gm.catch_up_with(anne)
    expect(gm.chronicle().last).to_contain_text("42")
    gm.post("binder", {"title": "Le plan secret", "text": "Nord"})
    binder = gm.panel("binder")
    for name in ("Le plan secret", "Montrer"):
        binder.get_by_role("button", name=name).click()
    gm.press(binder.get_by_role("button", name="Montrer à toute la table"))
    lately = gm.panel("play").locator(".lately")
    gm.press(lately.get_by_role("button", name=UNDO))
    struck, stays = gm.asked[-1].split("\n\n")
    assert "Anne" in struck and "42" in struck and "plan" not in struck
    assert "ne s’annule pas" in stays and "Le plan secret" in stays
    expect(basile.page.locator(".roll")).to_contain_text("Jet annulé")
    gm.look("taps-redo")
    gm.panel("chronicle")
    gm.look("taps-redo-chronicle")

    gm.press(gm.page.get_by_role("button", name=REDO))
    assert "42" in gm.asked[-1]
    for _ in range(2):
        expect(basile.page.locator(".roll .total")).to_have_text("42")
        expect(basile.page.locator(".struck")).to_have_count(0)
        basile.page.reload()
    expect(gm.page.get_by_role("button", name=REDO)).to_have_count(0)


def test_undo_shows_no_secret_reads_far_back_and_misses_if_someone_plays_meanwhile(table):
    gm, anne, basile = table("free")
    elsewhere(anne, anne.token, "roll", expr="1d1+41 # trahison", mode="self")
    elsewhere(anne, anne.token, "say", times=70, text="bla")
    gm.page.reload()
    gm.page.evaluate("() => { window.confirm = (question) => { window.asked = question } }")
    gm.panel("play").get_by_role("button", name=UNDO).click()
    asked = gm.page.wait_for_function("() => window.asked").json_value()
    assert "Anne fait un jet secret" in asked and "trahison" not in asked and "42" not in asked

    gm.page.reload()
    gm.while_asked = lambda: elsewhere(basile, basile.token, "roll", expr="1d1+6")
    gm.panel("play").get_by_role("button", name=UNDO).click()
    expect(gm.page.locator(".notice")).to_contain_text("Quelqu’un a joué entre-temps")
    expect(gm.page.locator(".roll .total")).to_have_text("7")


def test_a_box_keeps_the_keyboard_when_a_game_reorders_its_offers(table):
    gm, anne, _ = table("sagas")
    wire = Wire(gm)
    gm.page.reload()
    box = gm.offer("open_vote", "table").get_by_label("Question")
    box.fill("Tor")
    box.evaluate("box => { window.blurs = 0; box.onblur = () => blurs++ }")

    def reordered(message):
        offers = message.get("sections", {}).get("offers", [])
        offers.sort(key=lambda offer: (offer["command"] == "open_vote") == (place == "last"))
        return message

    wire.alter = reordered
    for place in ("last", "first", "last"):
        count = gm.page.locator(".counter").count()
        elsewhere(anne, gm.token, "add_counter", name=f"{place} {count}")
        expect(gm.page.locator(".counter")).to_have_count(count + 1)
    gm.page.keyboard.type("ches")
    expect(box).to_have_value("Torches")
    assert gm.page.evaluate("blurs") == 0
