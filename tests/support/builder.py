"""A GM in the builder, who goes by its visible words."""

import re

from playwright.sync_api import expect


class Builder:
    def __init__(self, person, link="Créer les règles du jeu"):
        self.page = person.page
        person.panel("sheets").get_by_role("link", name=link).click()
        self.forms, self.trial = self.page.locator(".forms"), self.page.locator(".trial")

    def press(self, words):
        self.page.get_by_role("button", name=words).first.click()

    def tab(self, name):
        self.page.locator(".builder > nav").get_by_role("button", name=name).click()
        return self.forms

    def add(self, within, key, words, answers=None):
        """Adds a part to one of the lists of `within`, and returns it."""
        holder = self.key(within, key)
        holder.locator("> .adding").get_by_role("button", name=f"+ {words}").click()
        return self.fill(holder.locator("> ul > :is(.open, .small)").last, answers or {})

    def open(self, within, key, name, answers=None):
        holder = self.key(within, key)
        holder.locator("> ul > li > .heading", has=self.page.get_by_text(name, exact=True)).click()
        return self.fill(holder.locator("> ul > .open"), answers or {})

    def key(self, within, key):
        return within.locator(f"> .inputs > [data-key={key}]")

    def option(self, within, words):
        if (menu := within.locator("> .tools > [aria-expanded=false]")).count():
            menu.click()
        within.locator("> .others > button", has_text=words).click()

    def fill(self, part, answers):
        for label, answer in answers.items():
            named = part.get_by_label(re.compile(rf"^\s*{re.escape(label)}\s*$")).first
            if isinstance(answer, bool):
                named.set_checked(answer)
            elif named.evaluate("box => box.tagName") == "SELECT":
                named.select_option(label=answer)
            else:
                named.fill(str(answer))
        return part

    def has_odds(self, *lines):
        for each in lines:
            expect(self.trial.locator(".odds")).to_contain_text(each)

    def play(self):
        self.press("Jouer avec ces règles")
        expect(self.page.locator(".table")).to_be_visible()
