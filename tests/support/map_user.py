"""Uses the map of someone's page, by places in the map's pixels."""

from contextlib import contextmanager
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

_ON_SCREEN = """([x, y]) => {
    const pieces = document.querySelector("#map .map-pieces");
    const { left, top } = pieces.getBoundingClientRect();
    const scale = parseFloat(pieces.style.getPropertyValue("--scale"));
    return [left + x * scale, top + y * scale];
}"""
_IS_DRAWN = """() => document.querySelector('#map[aria-busy="false"] .map-shapes')
    && !document.querySelector("#map [data-loading]")
    && !Object.keys(localStorage).some(key => key.includes("outbox"))"""
_PLACE = "it => ['--x', '--y'].map(name => Number(it.style.getPropertyValue(name)))"


class MapUser:
    """With a finger if her browser was made with `has_touch`, and otherwise with a mouse."""

    def __init__(self, person):
        self.person, self.page = person, person.page
        self.panel = self.page.locator("#map")
        self.bar = self.panel.locator(".map-bar")
        has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        self._screen = person.context.new_cdp_session(self.page) if has_touch else None

    def is_drawn(self):
        self.page.wait_for_function(_IS_DRAWN)

    def on_screen(self, place):
        return self.page.evaluate(_ON_SCREEN, list(place))

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def tool(self, name, **chosen):
        """Takes a tool, and chooses in its menus by their labels."""
        button = self.panel.locator(".map-tools").get_by_role("button", name=name, exact=True)
        if button.get_attribute("aria-pressed") != "true":
            button.click()
        for label, option in chosen.items():
            self.bar.get_by_label(label, exact=True).select_option(label=option)

    def token(self, name):
        return self.panel.locator(".map-token", has_text=name)

    def has_token(self, name, place):
        self.page.wait_for_function(
            f"([token, place]) => String(({_PLACE})(token)) === String(place)",
            arg=[self.token(name).element_handle(), list(place)],
        )

    def place_of(self, name):
        return tuple(self.token(name).evaluate(_PLACE))

    def tap(self, *place):
        self.is_drawn()
        x, y = self.on_screen(place)
        (self.page.touchscreen.tap if self._screen else self.page.mouse.click)(x, y)

    @contextmanager
    def holding(self, start, *path):
        self.is_drawn()
        first, *rest = (self.on_screen(each) for each in (start, *path))
        if self._screen:
            self.touch("touchStart", first)
            for x, y in rest:
                self.touch("touchMove", (x - 1, y))
                self.touch("touchMove", (x, y))
            yield
            self.touch("touchEnd")
            return
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for each in rest:
            self.page.mouse.move(*each, steps=2)
        yield
        self.page.mouse.up()

    def drag(self, start, *path):
        with self.holding(start, *path):
            pass

    def touch(self, kind, *fingers):
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    @contextmanager
    def sending(self):
        """Returns once the server has accepted what is done within."""
        before = self.person.seq()
        yield
        self.page.wait_for_function(
            "seq => document.querySelector('.table').dataset.seq > seq"
            " || document.querySelector('.notice')",
            arg=before,
        )
        self.is_drawn()
        assert self.page.locator(".notice").all_inner_texts() == []

    def colour_at(self, *place):
        self.is_drawn()
        x, y = self.on_screen(place)
        shot = self.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        return Image.open(BytesIO(shot)).convert("RGB").getpixel((0, 0))

    def sees(self, *place):
        """Whether her screen has anything but black there."""
        expect(self.panel).to_be_visible()
        return max(self.colour_at(*place)) > 16
