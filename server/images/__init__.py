"""From whatever file someone sent to a small, clean picture.

Decoders are C code fed by strangers, and a few bytes can ask them for gigabytes. So each file goes
to a process of its own, with a ceiling on its memory and its time, and one runs at a time.
"""

import json
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import IO

from attrs import frozen
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from tablee.clients.shared.lock import Lock
from tablee.games import Refusal
from tablee.games.features.pictures import Image
from tablee.server.runtime.reactor import Reactor, shielded

_SECONDS = 60
_WORKER = Path(__file__).with_name("worker.py")
_in_use = Lock()
_log = Logger()


@frozen
class Size:
    side: int
    """The longer one, in pixels."""
    weight: int
    """In bytes."""


async def develop(reactor: Reactor, file: IO[bytes], size: Size) -> Image:
    """Of the rest of the file."""

    async def in_turn() -> Image:
        developed: Deferred[Image] = Deferred()

        def work() -> None:
            try:
                reactor.callFromThread(developed.callback, _run_worker(file, size))
            except Exception:
                reactor.callFromThread(developed.errback, Failure())

        async with _in_use:
            Thread(target=work, name="darkroom", daemon=True).start()
            return await developed

    return await shielded(in_turn())


def _run_worker(file: IO[bytes], size: Size) -> Image:
    # The file is closed, and this fails at once, if its sender gave up while it waited.
    content = file.read()
    command = [sys.executable, "-P", str(_WORKER), str(size.side), str(size.weight)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        _log.warn("A picture could not be read: {error!r}", error=error)
        raise Refusal("picture_failed") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        _log.warn("A picture could not be read ({code}): {said}", code=done.returncode, said=said)
        raise Refusal("picture_failed")
    if done.stdout.startswith(b"RIFF"):
        return Image(done.stdout)
    raise Refusal(**json.loads(done.stdout))
