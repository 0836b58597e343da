"""Notifications, the Discord mirror and webhooks, through the page and its service worker."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, STAND_IN_NOTIFICATIONS
from support.process import ServerProcess

LOOKS_AWAY = "document.hasFocus = () => false; dispatchEvent(new Event('blur'))"
CATCH_NOTIFICATIONS = """() => { self.shown = new Promise(resolve => {
    registration.showNotification = async (title, options) => resolve({ title, ...options });
}); }"""
TAP = """async () => {
    const notification = { ...await shown, close() {} };
    const waitUntil = focusing => focusing.catch(() => {});
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
    return [notification.title, notification.body];
}"""


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path, environment={"TABLEE_ALLOW_HOOK_HOST": "127.0.0.1"}) as process:
        yield process
    assert process.errors.read_text() == ""


def eventually(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("the condition never held")


def test_a_player_is_pushed_once_she_looks_away_and_a_tap_opens_the_message(
    server, person, push_service
):
    gm, anne = person(DESKTOP), person(permissions=["notifications"], timezone_id="Asia/Tokyo")
    first, second = push_service.subscription(), push_service.subscription()
    anne.page.add_init_script(f"({STAND_IN_NOTIFICATIONS})({json.dumps([first, second])})")
    anne.join(gm.create(server.link, "Les Marais", "Maud", "Table libre"), "Anne")
    card = anne.panel("table").locator(".notify")
    with anne.page.expect_request(
        lambda sent: sent.url.endswith("/push") and sent.post_data
    ) as sent:
        card.get_by_label("Me prévenir").click()
    assert sent.value.post_data_json["quiet"] == {
        "from": "23:00",
        "until": "08:00",
        "zone": "Asia/Tokyo",
    }
    expect(card).to_contain_text("même page fermée")
    card.scroll_into_view_if_needed()
    anne.look("phone-notifications")
    with anne.page.expect_response(lambda got: got.url.endswith("/push") and got.request.post_data):
        card.get_by_label("Heures calmes").press("Space")

    anne.page.evaluate(LOOKS_AWAY)
    gm.say("/w Anne le passeur <b>ment</b>")
    eventually(lambda: push_service.taken)
    (worker,) = anne.context.service_workers
    worker.evaluate(CATCH_NOTIFICATIONS)
    devtools, registrations = anne.context.new_cdp_session(anne.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda said: registrations.extend(said["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: anne.page.title() and registrations)
    push = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send(
        "ServiceWorker.deliverPushMessage", push | {"data": json.dumps(push_service.taken[0])}
    )
    assert worker.evaluate(TAP) == ["Les Marais", "En privé · Maud : le passeur <b>ment</b>"]
    expect(anne.page.locator(".table")).to_have_attribute("data-showing", "chronicle")

    push_service.faults.append(410)
    gm.say("Anne ?")
    expect(anne.chronicle().last).to_contain_text("n’arrivent plus")
    with anne.page.expect_response(lambda got: got.request.method == "DELETE"):
        anne.page.reload()
    anne.page.evaluate(LOOKS_AWAY)
    gm.say("Anne, toujours là ?")
    eventually(lambda: push_service.bodies(second))

    anne.panel("table").get_by_text("Autre appareil, installer").click()
    with anne.page.expect_response(
        lambda got: got.request.method == "DELETE" and "/push/" in got.url
    ):
        anne.page.get_by_role("button", name="Oublier ma place").click()
    expect(anne.page.get_by_text("J’ai un code")).to_be_visible()


def test_the_gm_mirrors_the_story_and_a_player_gives_her_id(server, person, discord, receiver):
    gm, anne = person(DESKTOP), person()
    anne.join(gm.create(server.link, "Les Marais", "Maud", "Table libre"), "Anne")
    card = gm.panel("table").locator(".hooks")
    address = card.get_by_label("Adresse du webhook")
    address.fill("discord.com")
    address.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("pas une adresse web")
    receiver.outage = 503
    for url in (discord.url, receiver.url):
        address.fill(url)
        address.press("Enter")
        expect(address).to_have_value("")
    receiver.secret = card.get_by_label("Secret de signature").input_value()

    mine = anne.panel("table").locator(".notify")
    mine.get_by_label("Mon identifiant Discord").fill("1" * 18)
    mine.get_by_role("button", name="Enregistrer").click()
    expect(mine).to_contain_text("vous mentionnera")
    anne.look("phone-discord-id")
    anne.say("Bonsoir")
    expect(anne.page.locator(".mirrored")).to_contain_text("recopié vers Discord")
    anne.look("phone-mirrored")
    expect(card).to_contain_text("l’adresse répond 503")
    card.scroll_into_view_if_needed()
    gm.look("desktop-hooks")
    gm.page.set_viewport_size(anne.page.viewport_size)
    card.scroll_into_view_if_needed()
    gm.look("phone-hooks")
    table = gm.page
    gm.open_tab().goto(f"{server.url}/#host")
    expect(gm.page.locator("#failing li")).to_contain_text(
        re.compile("Les Marais — Un webhook ne reçoit plus rien.*erreur 503", re.DOTALL)
    )
    gm.page.set_viewport_size(anne.page.viewport_size)
    gm.look("phone-host-failing")
    gm.page.close()
    gm.page = table
    receiver.outage = None
    eventually(lambda: receiver.said() == ["Bonsoir"] and "Bonsoir" in discord.text)
    card.get_by_role("button", name="Arrêter Discord").click()
    expect(anne.chronicle().last).to_contain_text("n’est plus recopié vers Discord")
