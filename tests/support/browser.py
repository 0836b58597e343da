"""People at a table, each in a browser of her own, who use the page by its visible words."""

import os
import re
import shutil
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tablee.events.serialize import unpack

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
        resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(n => `${id}: ${n.target} ${n.failureSummary}`));
}"""

# No push service is called: the browser is handed these subscriptions, one after the other. The
# headless shell also denies notifications, whatever is granted.
STAND_IN_NOTIFICATIONS = """subscriptions => {
    const current = () => sessionStorage.key_ && {
        options: { applicationServerKey: Uint8Array.from(sessionStorage.key_.split(",")).buffer },
        toJSON: () => subscriptions[sessionStorage.ended?.length ?? 0],
        async unsubscribe() { sessionStorage.key_ = ""; sessionStorage.ended = "x"; },
    };
    Object.assign(PushManager.prototype, {
        getSubscription: async () => current() || null,
        async subscribe({ applicationServerKey }) {
            if (!subscriptions.length) throw new DOMException("No push service", "AbortError");
            sessionStorage.key_ = applicationServerKey;
            return current();
        },
    });
    if (Notification.permission !== "denied") return;
    const shown = [];
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    Object.assign(ServiceWorkerRegistration.prototype, {
        showNotification: async (_, given) => shown.push({ ...given, close: () => shown.pop() }),
        getNotifications: async () => shown,
    });
}"""

expect.set_options(timeout=20_000)


def chromium():
    """The program's path, or None. The headless shell is much the lighter."""
    names = [os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Person:
    def __init__(self, browser, viewport, **options):
        self.context = browser.new_context(viewport=viewport, **{"locale": "fr-FR"} | options)
        self.context.set_default_timeout(20_000)
        self.problems = []
        self.asked = []
        """The text of each confirmation that she was asked for. She agrees to all."""
        self.while_asked = lambda: None
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("dialog", self._agree)
        return self.page

    def _agree(self, dialog):
        self.asked.append(dialog.message)
        self.while_asked()
        dialog.accept()

    def _note(self, message):
        # The browser itself reports each refused request, and each attempt to reach a dead server.
        from_network = re.search("WebSocket connection to|Failed to load resource", message.text)
        if message.type == "error" and (not from_network or "status of 404" in message.text):
            self.problems.append(message.text)

    def create(self, link, campaign, name, game):
        """Returns the invite link."""
        self.page.goto(link)
        self.page.get_by_label("Nom de la campagne").fill(campaign)
        self.page.get_by_label("Votre nom").fill(name)
        if not (radio := self.page.get_by_role("radio", name=game)).count():
            self.page.get_by_text("D’autres jeux").first.click()
        radio.check()
        self.page.get_by_role("button", name="Créer la campagne").click()
        return self.page.locator("#play").get_by_label("Lien d’invitation").input_value()

    def join(self, invite, name, button="Prendre place"):
        self.page.goto(invite)
        self.page.get_by_label("Votre nom").fill(name)
        self.page.get_by_role("button", name=button).click()
        self.is_online()

    def is_online(self):
        expect(self.page.locator(".link-state")).to_have_text("En ligne")

    def is_offline(self):
        expect(self.page.locator(".link-state")).to_have_text("Reconnexion…")

    def panel(self, name):
        # Not for any nav: that of a replay which is being left would do.
        tab = self.page.locator(f"nav [data-tab={name}]")
        tab.wait_for(state="attached")
        if tab.is_visible():
            tab.click()
        expect(self.page.locator(f"#{name}")).to_be_visible()
        return self.page.locator(f"#{name}")

    def offer(self, command, panel="play", about=None):
        """The offer's button or form, unfolded. `about` is a name on it, or on its sheet."""
        within = self.panel(panel)
        if about and panel == "sheets":
            within = within.locator(".sheet", has=self.page.locator("h2", has_text=about))
        offer = within.locator(f'.offer[data-command="{command}"]')
        offer = (offer.filter(has_text=about) if about and panel != "sheets" else offer).first
        offer = self._here_or_searched(offer, command, about)
        if not offer.is_visible():
            offer.locator("xpath=ancestor::details[1]/summary").click()
        if offer.locator('.opener[aria-expanded="false"]').count():
            offer.locator(".opener").click()
            offer.locator("form").wait_for()
        return offer

    def _here_or_searched(self, offer, command, about):
        """The GM's commands about a character or a counter are in no panel: she searches."""
        found = self.page.locator(f'#actions .offer[data-command="{command}"]', has_text=about)
        for _ in range(80):
            with suppress(PlaywrightTimeout):
                offer.wait_for(state="attached", timeout=250)
                return offer
            if not found.count():
                self.search(command)
            if found.count() and not offer.count():
                return found.first
            self.page.keyboard.press("Escape")
        raise AssertionError(f"{command} is not offered")

    def search(self, words):
        self.page.keyboard.press("Control+k")
        self.page.locator("#actions [type=search]").fill(words)
        self.page.locator("#actions .found").wait_for(state="attached")
        return self.page.locator("#actions")

    def fill(self, offer, answers):
        """By label: True ticks a box, and anything else is typed or chosen."""
        for label, answer in answers.items():
            words = r"\s".join(map(re.escape, label.split()))
            named = offer.get_by_label(re.compile(rf"^\s*{words}"))
            if answer is True:
                named.and_(offer.locator("input[type=checkbox]")).first.check()
                continue
            field = named.and_(offer.locator(":not([type=radio], button)")).first
            kind = field.evaluate("field => field.role ?? field.tagName")
            if kind == "radiogroup":
                name = str(answer).replace("-", "−") if isinstance(answer, int) else answer
                field.get_by_role("radio", name=name, exact=True).check()
            elif kind == "SELECT":
                field.select_option(label=answer)
            else:
                field.fill(str(answer))

    def do(self, command, answers=None, panel="play", about=None):
        offer = self.offer(command, panel, about)
        self.fill(offer, answers or {})
        self.press(offer.get_by_role("button").last)

    def press(self, button):
        """Returns once the server has accepted what the button sends."""
        before = self.seq()
        button.click()
        self.page.wait_for_function(
            """before => document.querySelector('.table').dataset.seq > before
                && !Object.keys(localStorage).some(key => key.includes('outbox'))""",
            arg=before,
        )
        expect(self.page.locator(".notice, .offer .error")).to_have_count(0)

    @contextmanager
    def taps(self, count):
        """Fails unless what is done within takes that many taps."""
        self.page.evaluate("window.taps = 0; window.onpointerdown = () => taps++; null")
        yield
        assert self.page.evaluate("taps") == count

    def post(self, route, body):
        """Calls a route as a program would, with her seat's token."""
        link = self.page.url
        name = "tablee seat " + re.search(r"seat=([^&]+)", link)[1]
        kept = unpack(b64decode(self.page.evaluate("name => localStorage[name]", name)))
        headers = {"authorization": f"Bearer {kept['token']}"}
        answer = self.page.request.post(urljoin(link, f"api/{route}"), data=body, headers=headers)
        assert answer.ok, answer.text()
        return answer.json()

    def say(self, text):
        box = self.panel("chronicle").get_by_label("Message")
        box.fill(text)
        box.press("Enter")

    def is_witness(self):
        """A page promises its share some time after it is online, and before its first message."""
        self.say("Prête")
        expect(self.chronicle().last).to_contain_text("Prête")

    def seq(self):
        return int(self.page.locator(".table").get_attribute("data-seq"))

    def catch_up_with(self, other):
        self.page.wait_for_function(
            "seq => document.querySelector('.table')?.dataset.seq >= seq", arg=other.seq()
        )

    def comes_to(self, condition):
        """For what no locator can wait for. A view may come well after its events."""
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            self.page.wait_for_timeout(50)

    def chronicle(self):
        return self.page.locator("#chronicle .lines:not(.unsent) li")

    def sheet(self, name):
        return self.page.locator(".sheet", has=self.page.locator("h2", has_text=name))

    def has_stress(self, name, stress):
        expect(self.sheet(name).locator(".pips")).to_have_attribute(
            "aria-label", f"Stress {stress}/3"
        )

    def look(self, name):
        """Fails on sideways scroll, and on any serious finding of axe-core.

        With SCREENSHOTS set, saves what the person sees.
        """
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")
        too_wide = self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll('.table > [id], .log')]
                .filter(box => box.scrollWidth > box.clientWidth + 1)
                .map(box => box.id || box.tagName)"""
        )
        assert not too_wide
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        findings = self.page.evaluate(_SERIOUS_FINDINGS)
        assert not findings, "\n".join(findings)


def make_adventurer(player, name, concept, ability, items):
    form = player.offer("guild.make_adventurer")
    player.fill(form, {"Nom": name, "Concept": concept, "Capacité": ability})
    for row, (item, kind) in zip(form.locator(".subform").all(), items, strict=True):
        player.fill(row, {"Nom": item, "Sorte": kind})
    player.look("2-adventurer")
    player.press(form.get_by_role("button", name="Créer un aventurier").last)
