"""`tablee serve`: run a server until it is told to stop, or its store fails."""

import os
import re
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

import click
from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError, ReactorNotRunning
from twisted.internet.selectreactor import SelectReactor
from twisted.logger import Logger
from twisted.python.failure import Failure

from tablee import __version__
from tablee.clients.installed import installed_library
from tablee.server.runtime.reactor import use_monotonic_clock
from tablee.server.store import StoreError

from .announce import announce, announce_tunnel
from .assembly import Server, Settings, start
from .logs import Log
from .tuning import tune_process

_STOP_SECONDS = 20
_OTHER_FILES = 128
"""Descriptors kept for the store, and for the connections that are being refused."""
_MOST_SELECTED = 512 if sys.platform == "win32" else 1024
"""The descriptors that select() takes, which Twisted uses on Windows and macOS."""

_log = Logger()


def serve(settings: Settings, *, as_json: bool, level: str) -> None:
    from twisted.internet import reactor as installed

    reactor: Any = installed
    use_monotonic_clock(reactor)
    problems: list[str] = []

    def stop() -> None:
        # A second Ctrl-C, or one that make passes on, finds the server already stopping.
        with suppress(ReactorNotRunning):
            reactor.stop()

    def give_up(problem: str) -> None:
        problems.append(problem)
        stop()

    def store_failed(error: StoreError) -> None:
        give_up(f"the store could not be written ({error}); start the server again to recover")

    async def begin() -> None:
        library = installed_library()
        tune_process()
        fitted = _within_open_files(settings, uses_select=isinstance(reactor, SelectReactor))
        server = await start(reactor, fitted, library, store_failed)
        reactor.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromCoroutine(finish(server))
        )
        _log.info(
            "Tablée {version} listens on {host} port {port}",
            version=__version__,
            host=settings.host,
            port=server.port,
        )
        if not as_json:
            announce(evolve(settings, port=server.port), server.host.services.keys.admin_key)
        elif not settings.admin_key:
            _log.warn("A JSON log never shows the admin key: choose one with TABLEE_ADMIN_KEY")
        if settings.share:
            server.share(settings.share, partial(online, server.host.services.keys.admin_key))

    def online(admin_key: str, url: str, before: str | None) -> None:
        _log.info("Online at {url}", url=url)
        if not as_json:
            announce_tunnel(settings, admin_key, url, before)

    async def finish(server: Server) -> None:
        _log.info("Stopping")
        deadline = reactor.callLater(_STOP_SECONDS, _exit_now)
        await server.stop()
        deadline.cancel()
        _log.info("Stopped")

    def could_not_begin(failure: Failure) -> None:
        error = failure.value
        if isinstance(error, CannotListenError):
            cause = error.socketError
            give_up(f"cannot listen on {settings.host} port {settings.port}: {cause}")
        else:
            give_up(str(error) if isinstance(error, StoreError) else failure.getTraceback())

    log = Log(sys.stderr, as_json=as_json, level=level, secrets=_secrets_in(settings))
    log.begin()
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(begin()).addErrback(could_not_begin))
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: reactor.callFromThread(stop))
    reactor.run(installSignalHandlers=False)
    if problems and as_json:
        _log.critical("{problem}", problem=problems[0])
        sys.exit(1)
    if problems:
        raise click.ClickException(log.without_secrets(problems[0]))


def _exit_now() -> None:
    # An ordinary exit would wait for the store's thread. Answered commands are already durable.
    _log.error("The store did not close within {seconds} seconds", seconds=_STOP_SECONDS)
    os._exit(1)


def _secrets_in(settings: Settings) -> list[str | None]:
    store = str(settings.store)
    passwords = re.findall(r"://[^:/@]*:(.+)@", store) + re.findall(r"password=([^&]+)", store)
    chosen = settings.admin_key, settings.access.metrics_key, os.environ.get("PGPASSWORD")
    return [*chosen, *passwords, *map(unquote, passwords)]


def _within_open_files(settings: Settings, *, uses_select: bool) -> Settings:
    """Lower the limit on connections to fit the files that can be open and watched."""
    limits = settings.access.limits
    wanted = limits.connections + _OTHER_FILES
    files = _raise_file_limit(min(wanted, _MOST_SELECTED) if uses_select else wanted)
    if files == wanted:
        return settings
    limits = evolve(limits, connections=max(files // 2, files - _OTHER_FILES))
    return evolve(settings, access=evolve(settings.access, limits=limits))


def _raise_file_limit(wanted: int) -> int:
    """Ask the system for that many open files, and return how many of them it allows."""
    if sys.platform == "win32":
        return wanted
    import resource

    files, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY or files >= wanted:
        return wanted
    granted = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (granted, ceiling))
    except (ValueError, OSError):
        return files
    return granted
