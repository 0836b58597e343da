"""Follows the versions that a log names: each is one that can have shipped, and none goes back.

It reads plain bodies, so it needs no game installed and goes on where the re-run has to stop.
"""

from bisect import bisect_right
from contextlib import suppress
from typing import Any

from tablee.events.serialize import MALFORMED, unpack
from tablee.events.table import EpochStarted, Revealed, Rolled
from tablee.games import notation
from tablee.games.engine.releases import FIRST, in_full

from .findings import Differs

_Body = dict[str, Any]


class Versions:
    def __init__(self) -> None:
        self.latest: dict[str, int] = {}
        """The highest version so far of each game, add-on and feature."""
        self._notations = [(0, 1)]
        """From which seq each notation was in use, for a roll that is revealed later."""

    def take(self, seq: int, body: _Body) -> None:
        """Take the next visible event. Raises `Differs`."""
        kind, data = body["type"], body["data"]
        if (cause := body.get("cause")) is not None:
            self._take_rules(seq, cause.get("rules") if isinstance(cause, dict) else None)
        # An event that is malformed in any other way stops the re-run, which says so.
        with suppress(*MALFORMED):
            if kind == EpochStarted.TYPE and data.get("rules") is None:
                # The first release logged none here, and a plug-in may have had any version.
                games = {n: v for n, v in self.latest.items() if not n.startswith("tablee.")}
                self._advance(seq, FIRST | games)
            elif kind == EpochStarted.TYPE:
                self._take_rules(seq, data["rules"])
            elif kind == Rolled.TYPE:
                self._advance(seq, self.latest | {notation.NAME: _notation_in(data)})
            elif kind == Revealed.TYPE and (shown := unpack(data["body"]))["type"] == Rolled.TYPE:
                at = bisect_right(self._notations, data["seq"], key=lambda each: each[0])
                _check_order(notation.NAME, _notation_in(shown["data"]), self._notations[at - 1][1])

    def _take_rules(self, seq: int, named: Any) -> None:
        if not isinstance(named, dict):
            raise Differs("it names no versions of the rules")
        for name, version in named.items():
            _check_shipped(name, version)
        self._advance(seq, in_full(named, FIRST | self.latest))

    def _advance(self, seq: int, versions: dict[str, int]) -> None:
        for name, before in self.latest.items():
            _check_order(name, versions.get(name, 0), before)
        self.latest = versions
        if versions[notation.NAME] > self._notations[-1][1]:
            self._notations.append((seq, versions[notation.NAME]))


def _notation_in(roll: _Body) -> int:
    version: int = 1 if roll.get("notation") is None else roll["notation"]
    _check_shipped(notation.NAME, version)
    return version


def _check_shipped(name: Any, version: Any) -> None:
    if type(name) is not str or type(version) is not int or version < 1:
        raise Differs(f"it names version {version!r:.20} of {name!r:.40}, which never existed")


def _check_order(name: str, version: int, before: int) -> None:
    if version < before:
        now = f"version {version}" if version else "none"
        raise Differs(f"it goes back from version {before} of {name!r:.40} to {now}")
