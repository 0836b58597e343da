"""A Chromium tab, driven by the DevTools protocol alone.

Playwright records every request and its body on the page's own thread, which a timing would count.
"""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory

from support.browser import chromium

from .case import Unable

_SECONDS = 120
# Chromium reads commands from descriptor 3, and answers on 4.
_PIPED = 'exec "$@" --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1'
_FLAGS = "--headless", "--no-sandbox", "--disable-background-networking"


class Tab:
    def __init__(self, process):
        self._process, self._ids, self._unread, self._session = process, count(1), b"", {}
        self.events = []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)

    def send(self, method, **params):
        asked = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(asked).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != asked["id"]:
            self.events.append(message)
        if "error" in message:
            raise Unable(f"{method}: {message['error']}")
        return message["result"]

    def evaluate(self, expression):
        answer = self.send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise Unable(f"the page failed: {answer['result']}")
        return answer["result"].get("value")

    def wait_for(self, condition):
        deadline = time.monotonic() + _SECONDS
        while not self.evaluate(f"Boolean({condition})"):
            if time.monotonic() > deadline:
                raise Unable(f"the page never came to {condition}")
            time.sleep(0.1)

    def _receive(self):
        while b"\0" not in self._unread:
            if not (more := self._process.stdout.read1()):
                raise Unable("Chromium has stopped")
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)


@contextmanager
def tab():
    if chromium() is None:
        raise Unable("needs Chromium: put it on PATH, or name it in CHROMIUM")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["sh", "-c", _PIPED, "sh", chromium(), *_FLAGS, f"--user-data-dir={profile}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            try:
                yield Tab(process)
            finally:
                process.terminate()
