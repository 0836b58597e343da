"""The one way from a command to a server that runs."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import click
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.web.client import RequestTransmissionFailed, ResponseFailed

from tablee.clients import Refused
from tablee.server.runtime.reactor import run

T = TypeVar("T")

PATIENCE = 120
"""In seconds, for what does not grow with a campaign."""

_NO_ANSWER = (
    *(ConnectError, ConnectingCancelledError, DNSLookupError, TimeoutError),
    *(RequestTransmissionFailed, ResponseFailed),
)


def ask(
    server: str, work: Callable[[], Coroutine[Any, Any, T]], patience: float | None = None
) -> T:
    """Run calls of the client. A refusal, or no answer, ends the command with one line."""
    from twisted.internet import reactor

    def start(clock: Any) -> Deferred[T]:
        answer = Deferred.fromCoroutine(work())
        return answer.addTimeout(patience, clock) if patience else answer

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
