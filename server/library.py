"""The installed games and add-ons, ours too, found through the `tablee.games` entry point."""

from collections.abc import Iterable, Sequence
from importlib.metadata import entry_points

from twisted.logger import Logger

from ..events.plain import unpack
from ..events.record import Record
from ..games import Game, Refusal, Rules
from ..games.rulebook import Rulebook

_log = Logger()


class Library:
    def __init__(self, rules: Iterable[Rules]) -> None:
        self._rules = {each.name: each for each in rules}
        self.games = {name: each for name, each in self._rules.items() if isinstance(each, Game)}
        self._rulebooks: dict[tuple[str, ...], Rulebook] = {}

    @classmethod
    def installed(cls) -> "Library":
        found = []
        for entry in sorted(entry_points(group="tablee.games"), key=lambda entry: entry.name):
            try:
                found.append(entry.load())
            except Exception:
                _log.failure("The game {name} cannot be loaded, and is left out", name=entry.name)
        return cls(found)

    def rulebook(self, game: str, addons: Sequence[str] = ()) -> Rulebook:
        key = (game, *dict.fromkeys(addons))
        if key not in self._rulebooks:
            if game not in self.games:
                raise Refusal("unknown_game", game=game[:40], games=", ".join(self.games))
            for addon in addons:
                if addon not in self._rules or addon in self.games:
                    raise Refusal("unknown_addon", addon=addon[:40])
            self._rulebooks[key] = Rulebook(self.games[game], [self._rules[a] for a in key[1:]])
        return self._rulebooks[key]

    def rulebook_of(self, first: Record) -> Rulebook:
        """The rules that a log's first event names."""
        created = unpack(first.body or b"")["data"]
        return self.rulebook(created["game"], created["addons"])
