"""Markdown, replies, edits, pictures, the story's filter, the recap and the first unread line."""

import base64
import json
import re
from functools import partial
from urllib.request import Request, urlopen

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.photos import saved
from support.wires import elsewhere

PNG = saved(Image.new("RGB", (300, 200), "teal"), "PNG")
AS_TYPED = "2*3*4, snake_case_name, <3 <b>x</b> [a](javascript:alert(1))\n- Bonjour\n- Salut"
GIVE_FILE = """(box, [kind, bytes]) => {
    const data = new DataTransfer();
    const content = Uint8Array.from(atob(bytes), char => char.charCodeAt(0));
    data.items.add(new File([content], "carte.png", { type: "image/png" }));
    const how = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, how));
}"""


@pytest.fixture
def table(server, person):
    """The GM on a laptop, Anne on a phone, and Bruno, who has no page."""
    gm, anne = person(DESKTOP), person()
    invite = gm.create(server.link, "Les Marais", "Maud", "Table libre")
    anne.join(invite, "Anne")
    body = json.dumps({"invite": invite.split("=")[-1], "name": "Bruno"}).encode()
    with urlopen(Request(f"{server.url}/api/join", body)) as answer:
        token = json.load(answer)["token"]
    return gm, anne, partial(elsewhere, gm, token)


def line(person, words):
    return person.chronicle().filter(has=person.page.locator(".words", has_text=words)).first


def act(person, words, button):
    person.panel("chronicle")
    line(person, words).get_by_role("button", name="Actions").press("Enter")
    person.panel("chronicle").get_by_role("button", name=button).press("Enter")


def test_markdown_is_light_and_loads_nothing(table):
    gm, anne, bruno = table
    asked = []
    anne.context.on("request", lambda request: asked.append(request.url))
    anne.say(AS_TYPED)
    gm.say("*soupire* **Il frappe [[1d1+4]]** ! Voir « https://example.org/a_b_c».\n> `cité`")
    gm.say("![carte](https://example.org/carte.png)")
    for hostile in ("*_" * 5000, "[" * 9999, "*a* " * 2400, "> " * 4999):
        bruno("say", text=f"{hostile}x"[-10_000:].replace("[[", "[ "))
    gm.say("Fin")
    expect(line(anne, "Fin")).to_be_visible()
    assert line(anne, "Bonjour").locator(".words").inner_text() == AS_TYPED
    said = line(anne, "soupire")
    expect(said.locator("em")).to_have_text("soupire")
    expect(said.locator("strong .inline-roll")).to_have_text("1d1+4 = 5")
    expect(said.locator("blockquote code")).to_have_text("cité")
    links = anne.page.locator(".log .words a").evaluate_all("all => all.map(a => a.href)")
    assert links == ["https://example.org/a_b_c", "https://example.org/carte.png"]
    assert anne.page.locator(".log .words *").count() < 60
    assert not [url for url in asked if "example.org" in url]


def test_replies_edits_and_retractions_live_and_in_the_exported_chronicle(table, tmp_path):
    gm, anne, _ = table
    anne.say("Je frape [[1d1+2]]")
    act(gm, "frape", "Répondre")
    gm.page.keyboard.type("Touché, pour *[[1d1]]* point\n")
    expect(line(anne, "Touché").locator(".quote")).to_contain_text("Anne Je frape")

    box = anne.page.get_by_label("Message")
    box.fill("Un brouillon")
    act(anne, "frape", "Modifier")
    expect(box).to_have_value("Je frape [[1d1+2]]")
    anne.say("Je frappe [[1d20]]")
    expect(anne.page.locator(".composer .error")).to_contain_text("Les jets faits restent faits")
    anne.look("writing-edit")
    anne.say("Je frappe [[1d1+2]]")
    expect(box).to_have_value("Un brouillon")
    line(gm, "Je frappe 1d1+2 = 3").get_by_role("button", name="modifié").click()
    expect(line(gm, "frappe")).to_contain_text("Premiers mots : Je frape")

    gm.say("/w anne Le **passeur** ment")
    act(anne, "passeur", "Répondre")
    expect(anne.page.locator(".composer")).to_contain_text("Chuchoté à Maud")
    anne.page.get_by_label("Pour qui").select_option(value="")
    anne.say("Je le savais")
    expect(anne.page.locator(".composer .error")).to_contain_text("Ce message était chuchoté")
    anne.page.get_by_label("Pour qui").select_option(label="Chuchoter à Maud")
    box.press("Enter")
    expect(line(gm, "savais").locator(".quote")).to_contain_text("Le passeur ment")
    line(anne, "savais").get_by_role("button", name="Actions").press("Enter")
    anne.look("writing-phone")

    act(gm, "frappe", "Retirer")
    expect(line(anne, "Message retiré")).to_contain_text("par Maud")
    expect(line(anne, "Touché").locator(".quote")).to_have_text("Anne Message retiré")
    expect(anne.page.locator(".log [data-proof=proven]")).to_have_count(2)
    gm.look("writing-desktop")

    with gm.page.expect_download() as download:
        gm.panel("archives").get_by_role("button", name=re.compile("HTML")).click()
    download.value.save_as(tmp_path / "chronicle.html")
    gm.open_tab().goto((tmp_path / "chronicle.html").as_uri())
    expect(gm.page.locator(".replay")).to_have_attribute("aria-busy", "false")
    gm.page.keyboard.press("End")
    expect(line(gm, "Touché").locator("em")).to_have_text("1d1 = 1")
    expect(line(gm, "Touché").locator(".quote")).to_have_text("Anne Message retiré")
    expect(gm.page.locator(".log .more")).to_have_count(0)


def test_a_picture_is_picked_pasted_or_dropped(table):
    gm, anne, _ = table
    picker = anne.page.get_by_label("Joindre une image")
    picker.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"Du texte"})
    anne.say("/w maud Mon plan")
    expect(anne.page.locator(".composer .error")).to_contain_text("n’est pas une image")
    picker.set_input_files({"name": "plan.png", "mimeType": "image/png", "buffer": PNG})
    anne.look("writing-attached")
    anne.page.get_by_label("Message").press("Enter")
    expect(line(gm, "Mon plan").locator("img")).to_have_js_property("naturalWidth", 300)
    expect(line(gm, "Mon plan")).to_contain_text("pour Anne, Maud")
    expect(anne.page.get_by_label("Message")).to_have_value("")

    box = gm.page.get_by_label("Message")
    for count, kind in enumerate(("paste", "drop"), 2):
        box.evaluate(GIVE_FILE, [kind, base64.b64encode(PNG).decode()])
        box.press("Enter")
        expect(anne.page.locator(".log .message-picture img")).to_have_count(count)
        expect(gm.page.locator(".draft-note")).to_have_count(0)
    anne.look("writing-pictures")
    anne.page.get_by_role("button", name="Image envoyée par Maud").last.click()
    expect(anne.page.locator("dialog img")).to_be_visible()
    act(gm, "Mon plan", "Retirer")
    expect(anne.page.locator(".log .message-picture")).to_have_count(2)


def test_after_a_long_absence_the_story_opens_where_she_left_it(table, server):
    gm, anne, bruno = table
    anne.say("À demain")
    gm.catch_up_with(anne)
    expect(line(anne, "À demain")).to_be_visible()
    address = anne.page.url
    anne.page.goto("about:blank")
    gm.page.get_by_label("Qui parle").select_option(value="narrator")
    gm.say("La **brume** se lève.")
    expect(line(gm, "brume")).to_be_visible()
    first = gm.seq() + 1
    gm.page.goto(f"{server.url}/healthz")
    bruno("say", text="Un gros mot")
    bruno("say", text="Écoutez")
    bruno("say", 330, text="Blague [[1d6]]")
    bruno("retract_message", seq=first)
    bruno("say", text="Je disais donc", reply=first + 1)

    anne.page.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    anne.page.goto(address)
    expect(anne.page.locator(".missed")).to_contain_text("Messages : 333")
    expect(anne.page.locator(".lately .quote")).to_contain_text("Écoutez")
    anne.page.reload()
    story = anne.panel("chronicle")
    expect(line(anne, "brume")).to_be_in_viewport()
    expect(line(anne, "Message retiré")).to_be_in_viewport()
    anne.look("writing-first-unread")
    story.locator(f'[data-seq="{first + 60}"]').evaluate("line => line.scrollIntoView(false)")
    unread = first + 62
    anne.look("writing-read-on")

    anne.page.get_by_role("link", name="Lire le résumé").click()
    expect(anne.page.locator(".recap .card").first.locator("strong")).to_have_text("brume")
    expect(anne.page.locator(".left-out")).to_contain_text("jets (326)")
    anne.look("writing-recap")
    anne.page.goto(address)
    anne.page.reload()
    anne.panel("chronicle")
    expect(story.locator(f'[data-seq="{unread}"]')).to_be_in_viewport()
    expect(anne.page.locator(".missed")).to_have_count(0)

    story.locator(".to-present").click()
    story.get_by_role("button", name="L’histoire seule").press("Enter")
    expect(story.locator("[data-type=rolled]")).to_have_count(0)
    story.get_by_role("button", name="Mécanique (2)").press("Enter")
    expect(story.locator("[data-type=rolled]")).to_have_count(1)
    expect(line(anne, "Je disais donc")).to_be_in_viewport()
    anne.look("writing-story-alone")


def test_a_key_neither_draws_the_page_nor_lays_out_the_chronicle(table):
    gm, _, bruno = table
    bruno("say", 39, text="Blague")
    bruno("say", text="Blague 39")
    expect(line(gm, "Blague 39")).to_be_in_viewport()
    box = gm.page.get_by_label("Message")
    box.press_sequentially("Je ")
    # Each drawing sets the tab's title, whoever asked for it.
    gm.page.evaluate("""() => {
        window.drawings = 0;
        Object.defineProperty(document, "title", { set: () => drawings++, get: () => "" });
    }""")
    box.press_sequentially("longe la rive")
    box.press("Shift+Enter")
    box.press("Shift+Enter")
    expect(line(gm, "Blague 39")).to_be_in_viewport(ratio=1)
    # A receipt for the last messages may still come, and is drawn.
    drawings = gm.page.evaluate("drawings")
    assert drawings <= 2
    bruno("say", text="Encore")
    gm.page.wait_for_function("before => drawings > before", arg=drawings)
    expect(gm.page.locator(".log")).to_have_css("contain", "strict")
    gm.page.reload()
    expect(box).to_have_value("Je longe la rive\n\n")
