"""`tablee serve`: run a server until it is told to stop, or can no longer vouch for its disk."""

import ipaddress
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import click
import ifaddr
from attrs import evolve
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError, ReactorNotRunning
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)
from twisted.python.failure import Failure

from .library import Library
from .service import Settings, start
from .store import StoreError

_EVERYWHERE = ("0.0.0.0", "::", "")


def serve(settings: Settings) -> None:
    from twisted.internet import reactor as installed

    reactor: Any = installed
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
        server = await start(reactor, settings, Library.installed(), store_failed)
        reactor.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromCoroutine(server.stop())
        )
        _announce(evolve(settings, port=server.port), server.host.services.keys.admin_key)

    def could_not_begin(failure: Failure) -> None:
        error = failure.value
        if isinstance(error, CannotListenError):
            cause = error.socketError
            give_up(f"cannot listen on {settings.host} port {settings.port}: {cause}")
        else:
            give_up(str(error) if isinstance(error, StoreError) else failure.getTraceback())

    # With the default of 5 ms, a busy reactor starves the store's thread of the interpreter.
    sys.setswitchinterval(0.0002)
    _log_warnings()
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(begin()).addErrback(could_not_begin))
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: reactor.callFromThread(stop))
    reactor.run(installSignalHandlers=False)
    if problems:
        raise click.ClickException(problems[0])


def _log_warnings() -> None:
    warnings = LogLevelFilterPredicate(LogLevel.warn)
    observer = FilteringLogObserver(textFileLogObserver(sys.stderr), [warnings])
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)


def _announce(settings: Settings, admin_key: str) -> None:
    name = _own_address() if settings.host in _EVERYWHERE else settings.host
    origin = settings.public_url or f"http://{f'[{name}]' if ':' in name else name}:{settings.port}"
    if settings.admin_key:
        click.echo(f"Tablée is ready. Create a campaign with your admin key at:\n\n  {origin}/\n")
    else:
        link = f"{origin}/#key={admin_key}"
        click.echo(f"Tablée is ready. To create a campaign, open this private link:\n\n  {link}\n")
    if name in ("127.0.0.1", "::1", "localhost") and not settings.public_url:
        click.echo("Only this computer can reach it; --host 0.0.0.0 lets your network in.")


def _own_address() -> str:
    """The address that friends on the same network are likeliest to reach."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    addresses = [ipaddress.IPv4Address(each) for each in found if isinstance(each, str)]
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    # Home routers hand out 192.168, and containers' bridges 172.
    usable.sort(key=lambda each: {192: 0, 172: 2}.get(each.packed[0], 1))
    return str(usable[0]) if usable else socket.gethostname()
