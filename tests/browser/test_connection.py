"""A phone that sleeps, commands given offline, and a log too long for a page to hold."""

from playwright.sync_api import expect

from support.marks import alarm, is_at_ease, is_marked, line
from support.wires import Wire, elsewhere, open_table, seat_a_tarot_character
from tablee.server.websocket.feed import RECENT

KEPT_ENTRIES = 600


def wake(person, wire):
    wire.mend()
    person.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_what_is_done_on_a_dead_line_goes_once_or_is_shown_as_stale(server, person):
    anne = person()
    wire = Wire(anne)
    gm = open_table(server, "free", Anne=anne)
    answers = [{"answer": "Oui"}, {"answer": "Non"}]
    elsewhere(anne, gm, "open_vote", question="On entre ?", answers=answers)
    vote = anne.panel("play").get_by_role("button", name="Oui")
    vote.wait_for()

    wire.carries_down = False
    anne.say("/r 1d20 reçu")
    wire.cut()
    anne.say("Du tunnel")
    anne.panel("play")
    vote.click()
    offer = next(each for each in reversed(wire.received) if each["t"] == "view")
    (aim,) = (each["args"] for each in offer["sections"]["offers"] if each["command"] == "vote")
    elsewhere(anne, gm, "close_vote", **aim)
    wake(anne, wire)

    expect(anne.page.locator(".notice")).to_be_visible()
    is_marked(anne, "reçu", "proven")
    for words in ("reçu", "Du tunnel"):
        expect(anne.chronicle().filter(has_text=words)).to_have_count(1)
    assert [each["code"] for each in wire.received if each["t"] == "refused"] == ["stale"]
    assert [each.get("command") for each in wire.sent].count("roll") == 2
    assert [each.get("view") for each in wire.sent if each["t"] == "hello"][-1]
    expect(alarm(anne)).to_have_count(0)


def test_a_silent_node_is_left_as_soon_as_a_command_waits_and_the_table_is_named(server, person):
    anne = person()
    wire, named = Wire(anne), []
    wire.alter = lambda each: each | {"pulse": 0.5, "idle_pulse": 1000}
    anne.page.on("request", lambda request: named.append(request.headers.get("tablee-campaign")))
    open_table(server, "free", Anne=anne)
    anne.say("Un")
    expect(line(anne, "Un")).to_be_visible()
    before = [each["t"] for each in wire.sent].count("hello")
    anne.page.wait_for_timeout(2000)
    assert [each["t"] for each in wire.sent].count("hello") == before

    wire.mend()
    anne.say("Deux")
    expect(line(anne, "Deux")).to_be_visible()
    campaign = wire.received[0]["campaign"]
    assert wire.address.endswith(f"/ws?campaign={campaign}")
    assert campaign in named


def test_a_long_absence_is_checked_in_the_background_and_read_back_in_bounds(server, person):
    anne = person()
    wire = Wire(anne)
    gm = open_table(server, "tarot", Anne=anne)
    seat_a_tarot_character(anne)
    anne.say("/r 1d20 premier")
    is_marked(anne, "premier", "proven")
    elsewhere(anne, gm, "roll", expr="1d8 embuscade", mode="self", nonce=True)
    is_marked(anne, "fait un jet secret", "sealed")

    wire.cut()
    elsewhere(anne, gm, "say", times=60, text="[[1d6]]" * 10)
    elsewhere(anne, gm, "say", text="Enfin là")
    wake(anne, wire)
    expect(line(anne, "Enfin là")).to_be_visible()
    assert anne.chronicle().count() == RECENT
    assert [each.get("after") for each in wire.sent if each["t"] == "hello"][-1] is None
    # The deck and the secret roll were sealed long before what the page holds.
    anne.do("tarot.attempt")
    drawn = anne.page.locator("#chronicle [data-type='tarot.drawn'] .proof-mark")
    expect(drawn).to_have_attribute("data-proof", "proven")
    elsewhere(anne, gm, "reveal_all")
    is_marked(anne, "embuscade", "keyless")
    is_at_ease(anne)

    log = anne.panel("chronicle").locator(".log")
    while not line(anne, "premier").count():
        first = anne.chronicle().first.get_attribute("data-seq")
        log.evaluate("log => log.scrollTop = 0")
        expect(anne.chronicle().first).not_to_have_attribute("data-seq", first)
        assert anne.chronicle().count() <= KEPT_ENTRIES
    is_marked(anne, "premier", "proven")
    expect(line(anne, "Enfin là")).to_have_count(0)
    while not line(anne, "Enfin là").count():
        last = anne.chronicle().last.get_attribute("data-seq")
        log.evaluate("log => log.scrollTop = log.scrollHeight")
        expect(anne.chronicle().last).not_to_have_attribute("data-seq", last)
    seqs = anne.chronicle().evaluate_all("lines => lines.map(line => Number(line.dataset.seq))")
    assert seqs == sorted(set(seqs)) and len(seqs) <= KEPT_ENTRIES
    is_at_ease(anne)
