"""What a page says of its checks."""

import re

from playwright.sync_api import expect


def on_a_lan(link):
    """Plain HTTP and not localhost, so with no crypto.subtle."""
    return link.replace("127.0.0.1", "table.test")


def line(person, words):
    return person.chronicle().filter(has_text=words).last


def mark(person, words):
    return line(person, words).locator(".proof-mark").first


def is_marked(person, words, state):
    expect(mark(person, words)).to_have_attribute("data-proof", state)


def why(person, words):
    person.panel("chronicle")
    mark(person, words).click()
    return line(person, words).locator(".proof-why")


def alarm(person):
    return person.page.locator(".proof-alarm")


def is_alarmed(person, kind):
    expect(alarm(person)).to_have_attribute("data-kinds", re.compile(rf"\b{kind}\b"))


def checks(person):
    return person.panel("archives").locator(".checks")


def is_at_ease(person):
    """Every check has ended, on a signed head, and none has failed."""
    card = checks(person)
    expect(card).to_contain_text("Tout ce que cet appareil a vu se tient")
    expect(card).to_contain_text(f"signé par le serveur : événement {person.seq()}.")
    expect(alarm(person)).to_have_count(0)


def receipts_of(person, path):
    with person.page.expect_download() as download:
        checks(person).get_by_role("button", name="Télécharger mes reçus").click()
    download.value.save_as(path)
    return path


def compare(person, path):
    checks(person).locator("input[type=file]").set_input_files(path)
    return checks(person).get_by_role("status")
