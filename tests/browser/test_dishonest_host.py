"""Each way that a host might cheat is caught or flagged in the page."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from support import marks
from support.browser import DESKTOP
from support.dishonest import DISHONEST, copy_store, rewrite
from support.marks import alarm, is_alarmed, is_at_ease, is_marked, line, why
from support.process import TABLEE, ServerProcess
from support.wires import Wire, elsewhere, open_table, seat_a_tarot_character

STORE = "tablee.db"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("dishonest"), DISHONEST) as process:
        yield process


def forget_alarms(person):
    marks.checks(person).get_by_role("button", name="Oublier ces alertes").click()
    expect(alarm(person)).to_have_count(0)


def test_rigged_rolls_fail_and_ignored_witnesses_say_so(host, person):
    anne, bruno = person(), person(DESKTOP)
    wire = Wire(anne)
    gm = open_table(host, "free", Anne=anne, Bruno=bruno)

    def cheat(name):
        elsewhere(anne, gm, "say", text=f"!{name}")

    bruno.is_witness()
    cheat("leave_a_witness_out")
    elsewhere(anne, gm, "roll", expr="1d20 oubliée", nonce=True)
    is_marked(bruno, "oubliée", "keyless")
    expect(why(anne, "oubliée")).to_contain_text("n’était pas témoin")
    cheat("ignore_the_shares")
    elsewhere(anne, gm, "roll", expr="1d20 sourde", nonce=True)
    expect(why(anne, "sourde")).to_contain_text("n’est pas dans ce jet")

    cheat("refuse")
    anne.say("/r 1d20 refusé")
    expect(anne.page.get_by_label("Message")).to_have_value("/r 1d20 refusé")
    anne.say("/r 1d20 refusé")
    is_marked(anne, "refusé", "proven")
    refused, accepted = (each["nonce"] for each in wire.sent if each["t"] == "do")
    assert refused == accepted
    expect(alarm(anne)).to_have_count(0)

    for name, shown, kind in [
        ("ignore_nonce", "ignore_nonce)", "nonce_ignored"),
        ("use_another_lane", "use_another_lane)", "nonce_ignored"),
        ("choose_formula", "lance 1d2 ", "nonce_misused"),
        ("roll_twice_and_hide_the_first", "fait un jet secret", "nonce_misused"),
        ("choose_faces", "choose_faces)", "faces"),
        ("roll_twice_in_private", "in_private)", "secret"),
    ]:
        cheat(name)
        anne.say(f"/r 10d20 # {name}")
        is_marked(anne, shown, "failed")
        is_alarmed(anne, kind)
        bruno.catch_up_with(anne)
        expect(marks.mark(bruno, shown)).not_to_have_attribute("data-proof", re.compile("^p"))
    is_marked(bruno, "choose_faces)", "failed")

    anne.look("proofs-failed")
    alarm(anne).get_by_role("button", name="J’ai lu").click()
    anne.page.reload()
    expect(alarm(anne)).to_contain_text("a échoué à une vérification")
    expect(why(anne, "ignore_nonce)")).to_contain_text("Ce jet ne prouve rien")
    is_marked(anne, "oubliée", "unproven")
    line(bruno, "choose_faces)").get_by_role("link").click()
    expect(bruno.page.locator(".proof")).to_contain_text("ne sont pas celles que donne la preuve")
    expect(bruno.page.locator(".proof .die")).to_have_count(10)

    forget_alarms(anne)
    cheat("refuse_and_change_the_secret")
    anne.say("/r 1d20")
    is_alarmed(anne, "nonce_dropped")

    bruno.page.go_back()
    cheat("invent_a_witness")
    anne.say("/r 1d20 compère")
    is_marked(bruno, "compère", "failed")


def test_raised_stakes_are_flagged_and_a_stacked_deck_fails(host, person):
    anne = person()
    gm = open_table(host, "tarot", Anne=anne)
    seat_a_tarot_character(anne)
    drawn = anne.page.locator("#chronicle [data-type='tarot.drawn'] .proof-mark")

    anne.do("tarot.attempt")
    expect(drawn.last).to_have_attribute("data-proof", "proven")
    elsewhere(anne, gm, "say", text="!raise_the_stakes")
    anne.do("tarot.attempt")
    expect(drawn).to_have_count(2)
    anne.panel("chronicle")
    drawn.last.click()
    expect(anne.page.locator("#chronicle .proof-why")).to_contain_text("l’enjeu a pu changer")
    expect(why(anne, "mélangée et scellée")).to_contain_text("Annoncé")
    expect(alarm(anne)).to_have_count(0)

    elsewhere(anne, gm, "say", text="!burn_dice")
    anne.do("tarot.attempt")
    burnt = anne.page.locator("#chronicle .proof-mark", has_text="3d6")
    expect(burnt).to_have_attribute("data-proof", "unproven")

    elsewhere(anne, gm, "say", text="!stack_the_pile")
    elsewhere(anne, gm, "undo")
    for _ in range(2):
        anne.do("tarot.attempt")
    is_alarmed(anne, "stacked")


def test_a_past_that_changes_is_noticed_whether_the_page_is_open_or_not(server, person, tmp_path):
    anne, store = person(), tmp_path / STORE
    gm = open_table(server, "free", Anne=anne)
    address = anne.page.url
    for text in ("Je promets.", "Je jure.", "Nous verrons.", "Bonne nuit."):
        anne.say(text)
    expect(line(anne, "Bonne nuit.")).to_be_visible()
    is_at_ease(anne)

    def restart(meanwhile):
        server.kill()
        meanwhile()
        server.start()

    restart(lambda: rewrite(store, "reorder", "Je jure."))
    is_alarmed(anne, "history")
    expect(anne.chronicle().nth(-2)).to_contain_text("Je jure.")
    forget_alarms(anne)
    is_at_ease(anne)

    # Closed, and by her return the forgery lies beyond the events that a page is sent.
    anne.page.goto(marks.on_a_lan(server.url))
    restart(lambda: rewrite(store, "edit", "Je promets."))
    elsewhere(anne, gm, "say", times=10, text="[[1d6]]" * 10)
    anne.page.goto(address)
    is_alarmed(anne, "history")
    forget_alarms(anne)
    is_at_ease(anne)

    # Two histories from one backup: Anne's other device is only ever shown the second.
    copy_store(store, tmp_path / "backup")
    anne.say("/r 1d20 critique")
    is_marked(anne, "critique", "proven")
    is_at_ease(anne)
    kept = marks.receipts_of(anne, tmp_path / "anne.json")
    restart(lambda: copy_store(tmp_path / "backup", store))
    is_alarmed(anne, "shorter")
    assert "restaurée" not in alarm(anne).inner_text()
    laptop = person()
    laptop.page.goto(f"{marks.on_a_lan(server.url)}/#token={anne.token}")
    laptop.say("Tout va bien.")
    expect(line(laptop, "Tout va bien.")).to_be_visible()
    is_at_ease(laptop)
    expect(marks.compare(laptop, kept)).to_contain_text("contredisent votre histoire")
    is_alarmed(laptop, "friend")
    laptop.page.close()
    forget_alarms(anne)

    restore = [*TABLEE, "restore", "backup", "--store", "restored.db"]
    server.environment["TABLEE_STORE"] = "restored.db"
    restart(lambda: subprocess.run(restore, cwd=tmp_path, check=True, capture_output=True))
    expect(alarm(anne)).to_contain_text("annonce qu’une sauvegarde a été restaurée")
    alarm(anne).get_by_role("button", name="J’ai lu").click()
    anne.say("/r 1d20 reprise")
    is_marked(anne, "reprise", "proven")
    is_at_ease(anne)


def test_events_and_receipts_altered_on_their_way_are_caught(host, person):
    anne = person()
    wire = Wire(anne)
    # A secure origin, where the browser's own Ed25519 does the work.
    gm = open_table(host, "free", origin=host.url, Anne=anne)
    is_at_ease(anne)

    def altered(kind, change, alarmed):
        wire.alter = lambda message: change(message) if message["t"] == kind else message
        elsewhere(anne, gm, "say", text="[[1d6]] [[1d6]]")
        is_alarmed(anne, alarmed)

    altered("receipt", lambda message: message | {"signature": bytes(64)}, "forged")
    altered("events", lambda message: message | {"events": message["events"][1:]}, "gap")
    wire.alter = lambda message: message | {"key": bytes(32)}
    anne.page.reload()
    is_alarmed(anne, "key")


def test_a_line_that_names_another_card_than_was_drawn_has_no_tick(host, person):
    alice = person()
    gm = open_table(host, "tarot", Alice=alice)
    seat_a_tarot_character(alice)
    elsewhere(alice, gm, "say", text="!name_another_card")
    alice.do("tarot.attempt")
    drawn = alice.page.locator("#chronicle [data-type='tarot.drawn'] .proof-mark")
    expect(drawn).to_have_attribute("data-proof", "unproven")
    alice.panel("chronicle")
    drawn.click()
    expect(alice.page.locator("#chronicle .proof-why")).to_contain_text(
        "ne montre pas ce qui a été tiré"
    )
