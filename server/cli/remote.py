"""The one way for a command to reach a running server. `clients/http` makes the requests."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.web.client import RequestTransmissionFailed, ResponseFailed

from tablee.clients import Refused
from tablee.server.runtime.reactor import run

T = TypeVar("T")

TIMEOUT = 120
"""Seconds to wait for a request whose work does not grow with the campaign."""

_NO_ANSWER = (
    *(ConnectError, ConnectingCancelledError, DNSLookupError, TimeoutError),
    *(RequestTransmissionFailed, ResponseFailed),
)


def ask(server: str, work: Callable[[], Coroutine[Any, Any, T]], timeout: float | None = None) -> T:
    """Run `work`, which calls the server. A refusal, or no answer, ends the command in one line."""
    from twisted.internet import reactor

    def start(clock: Any) -> Deferred[T]:
        answer = Deferred.fromCoroutine(work())
        return answer.addTimeout(timeout, clock) if timeout else answer

    silence = f"no Tablée server answers at {server}"
    try:
        return run(start, reactor)
    except Refused as refused:
        words = {
            "bad_admin_key": "the server has another key: see --admin-key",
            "http_error": f"{silence}: {refused.message}",
        }
        raise click.ClickException(words.get(refused.code, refused.message)) from refused
    # A ValueError is an address that cannot be one, or an answer that is not JSON.
    except (*_NO_ANSWER, ValueError) as error:
        raise click.ClickException(f"{silence}: {_cause_of(error)}") from error


def _cause_of(error: Exception) -> str:
    # Twisted wraps what cut a request short in a list of failures.
    causes = [each.value for each in getattr(error, "reasons", ())]
    return str(causes[0] if causes else error) or type(error).__name__
