"""How a log names the versions of the features: by a release, and by what differs from it.

This is part of the storage format. A later release may add a row, and never changes one.
"""

from collections.abc import Mapping

Versions = Mapping[str, int]
RELEASE = "tablee.release"
"""Among the logged versions, the number of a row below. A log that names none means the first."""


def _at(version: int, names: str) -> dict[str, int]:
    return {f"tablee.{name}": version for name in names.split()}


FIRST = _at(
    1,
    "core notation bookmarks contests reveals physical_dice gm_tools waiting pictures sheet_files "
    "talk checks turns votes counters characters evenings seats addons undo",
)
_SECOND = (
    FIRST
    | _at(2, "core notation waiting talk votes characters evenings")
    | _at(1, "redo left_rolls camps binder proposals evening_titles journal seat_claims")
    | _at(1, "messages hooks maps tables decks saved_rolls")
)
_RELEASES = {1: FIRST, 2: _SECOND}


def as_written(versions: Versions) -> dict[str, int]:
    """What a log says for these versions. It is in every command, so it is kept short."""
    number = max(n for n, row in _RELEASES.items() if n == 1 or row.keys() <= versions.keys())
    written = {name: v for name, v in versions.items() if _RELEASES[number].get(name) != v}
    return written if number == 1 else written | {RELEASE: number}


def in_full(written: Versions, if_later: Versions = FIRST) -> dict[str, int]:
    """Every version that a log means by these. A feature that is left out did not exist yet.

    A release later than ours stays named, so that no rulebook fits; `if_later` stands for its row.
    """
    if (row := _RELEASES.get(written.get(RELEASE, 1))) is None:
        return {**if_later, **written}
    return row | {name: version for name, version in written.items() if name != RELEASE}
