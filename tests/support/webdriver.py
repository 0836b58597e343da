"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket, since
Debian has no geckodriver.
"""

import json
import os
import shutil
import signal
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from .proxy import connected, free_port

_SECONDS = 30
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_ROUTES = {
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "ExecuteScript": "POST /execute/sync",
    "ElementClick": "POST /element/{id}/click",
    "ElementSendKeys": "POST /element/{id}/value",
    "PerformActions": "POST /actions",
    "SetWindowRect": "POST /window/rect",
    "TakeScreenshot": "GET /screenshot",
}
_FIREFOX_PREFERENCES = {
    # With no name resolved, Firefox reaches nothing but the address that a test gives it.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "intl.accept_languages": "fr",
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# A browser's toolbar would keep its window wider than a phone.
_NARROW_FIREFOX = ":root, #nav-bar { min-width: 0 !important }"
_NARROW_GTK = "* { min-width: 0; padding: 0; margin: 0 }"
_FIND = """const [selector, words] = arguments;
    const found = [...document.querySelectorAll(selector)].find(
        each => each.getClientRects().length && !each.disabled && each.textContent.includes(words));
"""
_AIM = f"""{_FIND}
    if (!found || document.querySelector("[data-held]")) return null;
    found.scrollIntoView({{ block: "center", behavior: "instant" }});
    const {{ x, y, width, height }} = found.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return found.contains(hit) ? [found, x, y] : null;
"""
_NOTE_PROBLEMS = """window.problems = [];
    for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(name, event => problems.push(`${name} ${event.message ?? event.reason}`));
    console.error = (...words) => problems.push(words.join(" "));
"""


class DriverError(Exception):
    pass


class Window:
    """One person's browser. Each step waits for its element: a selector, and words in it."""

    def __init__(self, command):
        self._command = command

    def resize(self, width, height):
        self._command("SetWindowRect", width=width, height=height)

    def visit(self, url):
        self._command("Navigate", url=url)
        self.run(_NOTE_PROBLEMS)

    def reload(self):
        assert self.run("return problems") == []
        self._command("Refresh")
        self.run(_NOTE_PROBLEMS)

    def run(self, script, *arguments):
        return self._command("ExecuteScript", script=script, args=arguments)

    def sees(self, selector, words=""):
        deadline = time.monotonic() + _SECONDS
        while not (found := self.run(f"{_FIND} return found", selector, words)):
            if time.monotonic() > deadline:
                shown = self.run("return [document.body.innerText, problems]")
                raise AssertionError(f"no {selector} with {words!r} in {shown}")
            time.sleep(0.1)
        return found

    def click(self, selector, words=""):
        """Waits until the element stays in place and takes taps, as a person does."""
        self.sees(selector, words)
        before, deadline = None, time.monotonic() + _SECONDS
        while not (aimed := self.run(_AIM, selector, words)) or aimed != before:
            assert time.monotonic() < deadline, f"{selector} is covered, or keeps moving"
            before = aimed
            time.sleep(0.3)
        self._command("ElementClick", id=aimed[0][_ELEMENT])

    def drag(self, selector, right=0, down=0):
        """With the mouse, from the element's centre. With no distance, it is a click there."""
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", self.sees(selector))
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        first, *rest = (
            {"type": "pointerMove", "x": x + right * at // 2, "y": y + down * at // 2}
            for at in range(3)
        )
        press, release = ({"type": f"pointer{each}", "button": 0} for each in ("Down", "Up"))
        steps = [first, press, *rest, {"type": "pause", "duration": 200}, release]
        self._command("PerformActions", actions=[{"type": "pointer", "id": "0", "actions": steps}])

    def type(self, selector, words, text):
        """Types in a box, or in the one that a label is for."""
        box = self.run("return arguments[0].control ?? arguments[0]", self.sees(selector, words))
        self._command("ElementSendKeys", id=box[_ELEMENT], text=text)

    def look(self, name):
        """Fails on an error in the page or on sideways scroll. With SCREENSHOTS, saves the view."""
        if folder := os.environ.get("SCREENSHOTS"):
            # WebKit's picture is of the last frame that it has painted.
            time.sleep(1)
            picture = self._command("TakeScreenshot", full=False)
            Path(folder, f"{name}.png").write_bytes(b64decode(picture))
        assert self.run("return problems") == []
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@contextmanager
def _running(command, home):
    """Runs a program in a home of its own, and ends it with all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(home):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox")
    _write(home / "chrome/userChrome.css", _NARROW_FIREFOX)
    preferences = _FIREFOX_PREFERENCES | {"marionette.port": (port := free_port())}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    _write(home / "user.js", "\n".join(lines))
    with (
        _running([program, "--headless", "--marionette", "--profile", home], home) as process,
        connected(port, process) as connection,
        connection.makefile("rb") as answers,
    ):
        connection.settimeout(2 * _SECONDS)

        def receive():
            length = b"".join(iter(lambda: answers.read(1) or b":", b":"))
            return json.loads(answers.read(int(length)))

        def command(name, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise DriverError(error)
            return result.get("value")

        receive()
        command("NewSession")
        yield Window(command)


@contextmanager
def webkit(home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs WebKitWebDriver and xvfb-run")
    _write(home / ".config/gtk-3.0/gtk.css", _NARROW_GTK)
    port = free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with _running([*screen, "WebKitWebDriver", f"--port={port}"], home) as process:
        connected(port, process).close()

        def request(method, path, body):
            connection = HTTPConnection("127.0.0.1", port, timeout=2 * _SECONDS)
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            with connection.getresponse() as answer:
                value = json.load(answer)["value"]
            connection.close()
            if answer.status != 200:
                raise DriverError(value)
            return value

        session = request("POST", "/session", {"capabilities": {}})["sessionId"]

        def command(name, **parameters):
            method, path = _ROUTES[name].format(**parameters).split()
            return request(method, f"/session/{session}{path}", parameters)

        yield Window(command)
