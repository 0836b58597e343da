"""Converting an uploaded file to a small WebP picture with no metadata.

Decoders are C code fed by strangers, and a few bytes can ask them for gigabytes. So each file goes
to a process of its own, with a ceiling on its memory and its time, and two run at a time,
for two different campaigns.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import IO, Any, TypeVar
from weakref import WeakValueDictionary

from attrs import frozen
from twisted.internet.defer import Deferred, DeferredSemaphore
from twisted.logger import Logger
from twisted.python.failure import Failure

from tablee.clients.shared.lock import Lock
from tablee.games import Refusal
from tablee.games.features.pictures import Image
from tablee.server.runtime.reactor import Reactor, shielded

T = TypeVar("T")

LARGEST_FILE = 30 * 2**20
_SECONDS = 60
_WORKER = Path(__file__).with_name("worker.py")
_in_use = DeferredSemaphore(2)
_turns = WeakValueDictionary[str, Lock]()
_log = Logger()


@frozen
class Size:
    side: int
    """The longer side, in pixels."""
    most_bytes: int


ENTRY_PICTURE = Size(side=2000, most_bytes=200_000)


async def convert(reactor: Reactor, file: IO[bytes], size: Size, campaign: str = "") -> Image:
    """The picture in the rest of the file, made to fit the size."""
    return await in_turn(reactor, campaign, lambda: _converted(file, size))


async def in_turn(reactor: Reactor, campaign: str, work: Callable[[], T]) -> T:
    """Call a function that waits for a worker, in a thread, once there is room for one."""

    async def locked() -> T:
        done: Deferred[T] = Deferred()

        def run() -> None:
            try:
                reactor.callFromThread(done.callback, work())
            except Exception:
                reactor.callFromThread(done.errback, Failure())

        async with _turns.setdefault(campaign, Lock()), _in_use:
            Thread(target=run, name="tablee-images", daemon=True).start()
            return await done

    return await shielded(locked())


def run_worker(command: list[str], seconds: float, **streams: Any) -> Any:
    """What it wrote, if that was captured."""
    try:
        done = subprocess.run(command, timeout=seconds, **streams)
    except (OSError, subprocess.TimeoutExpired) as error:
        _log.warn("A picture could not be read: {error!r}", error=error)
        raise Refusal("picture_failed") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        _log.warn("A picture could not be read ({code}): {said}", code=done.returncode, said=said)
        raise Refusal("picture_failed")
    return done.stdout


def _converted(file: IO[bytes], size: Size) -> Image:
    # This fails at once if the sender gave up while waiting, since the file is then closed.
    content = file.read()
    command = [sys.executable, "-P", str(_WORKER), str(size.side), str(size.most_bytes)]
    written = run_worker(command, _SECONDS, input=content, capture_output=True)
    if written.startswith(b"RIFF"):
        return Image(written)
    raise Refusal(**json.loads(written))
