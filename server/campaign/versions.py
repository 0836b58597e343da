"""Keeps a server from deciding under older rules than a campaign's log, which `verify` would fail.

The versions that last decided are a private value, so that no load has to search the log for them.
"""

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve

from tablee.events.serialize import MALFORMED, pack, unpack
from tablee.games import Refusal
from tablee.games.engine.referee import Change
from tablee.games.engine.releases import in_full
from tablee.games.engine.rulebook import Rulebook

_NAME = "versions"


def with_versions(change: Change, private: Mapping[str, bytes], rulebook: Rulebook) -> Change:
    """The change, noting the versions that decided it. Refuses if later ones have decided."""
    ours = pack(rulebook.logged_versions)
    if change.private.get(_NAME, private.get(_NAME)) == ours:
        return change
    refuse_if_behind(rulebook, versions_in(private))
    return evolve(change, private=change.private | {_NAME: ours})


def versions_in(private: Mapping[str, bytes]) -> dict[str, int]:
    with suppress(*MALFORMED):
        return in_full({name: int(version) for name, version in unpack(private[_NAME]).items()})
    return {}


def refuse_if_behind(rulebook: Rulebook, logged: Mapping[str, int]) -> None:
    if name := rulebook.behind(logged):
        raise Refusal("rules_newer", rules=f"{name!s:.40} {logged[name]}")
