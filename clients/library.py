"""The installed games and add-ons, ours too, found through the `tablee.games` entry point."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import EntryPoint, entry_points

from twisted.logger import Logger

from ..events.codec import UnreadableEvent
from ..events.plain import MALFORMED, unpack
from ..events.record import Record
from ..games import Game, Refusal, Rules
from ..games.contract import LANGUAGES
from ..games.rulebook import Rulebook
from ..projections.state import State
from ..projections.table import TABLE

_log = Logger()


class _NoGame(Game):
    name = ""


def _sound(name: str, rules: object) -> Rules:
    """Finds now the faults that would otherwise break the list of games, or a table later."""
    if not isinstance(rules, Rules):
        raise TypeError(f"the entry point gives {rules!r}, not an instance of Game or Rules")
    if rules.name != name:
        raise ValueError(f"the entry point must be called {rules.name!r}, as its rules are")
    for key, pair in rules.texts.items():
        is_pair = isinstance(pair, tuple | list) and len(pair) == len(LANGUAGES)
        if not is_pair or not all(isinstance(text, str) for text in (key, *pair)):
            raise TypeError(f"the text {key!r} must be a pair: French, English")
    if isinstance(rules, Game):
        Rulebook(rules)
    else:
        Rulebook(_NoGame(), [rules])
    return rules


class Library:
    def __init__(self, rules: Iterable[Rules]) -> None:
        self._rules = {each.name: each for each in rules}
        self.games = {name: each for name, each in self._rules.items() if isinstance(each, Game)}
        self.addons = {name: each for name, each in self._rules.items() if name not in self.games}
        self._rulebooks: dict[tuple[str, ...], Rulebook] = {}

    @classmethod
    def installed(cls) -> "Library":
        return cls.load(entry_points(group="tablee.games"))

    @classmethod
    def load(cls, entries: Iterable[EntryPoint]) -> "Library":
        """One that is broken is logged and left out. Ours go first, so that none is displaced."""
        found: dict[str, Rules] = {}
        for entry in sorted(entries, key=lambda each: not each.value.startswith("tablee.")):
            try:
                if entry.name in found:
                    raise ValueError("another game or add-on has this name")
                found[entry.name] = _sound(entry.name, entry.load())
            except (Exception, SystemExit):
                _log.failure("The game {name} cannot be loaded, and is left out", name=entry.name)
        return cls(found[name] for name in sorted(found))

    def rulebook(self, game: str, addons: Sequence[str] = ()) -> Rulebook:
        key = (game, *dict.fromkeys(addons))
        if key not in self._rulebooks:
            if game not in self.games:
                raise Refusal("unknown_game", game=game[:40], games=", ".join(self.games))
            for addon in addons:
                if addon not in self.addons:
                    raise Refusal("unknown_addon", addon=addon[:40])
            used = [self.addons[name] for name in key[1:]]
            spare = [each for each in self.addons.values() if each not in used]
            self._rulebooks[key] = Rulebook(self.games[game], used, spare)
        return self._rulebooks[key]

    def rulebook_of(self, first: Record) -> Rulebook:
        """The rules that a log's first event names."""
        created = unpack(first.body or b"")["data"]
        return self.rulebook(created["game"], created["addons"])

    def follow(self, rulebook: Rulebook, state: State) -> tuple[Rulebook, State]:
        """Call after each record: the rules change when the GM turns on an add-on."""
        table = state[TABLE]
        if len(table.addons) <= len(rulebook.addons):
            return rulebook, state
        wider = self.rulebook(table.game, table.addons)
        return wider, wider.projector.take_over(state)

    def replay(
        self, rulebook: Rulebook, state: State, records: Sequence[Record]
    ) -> tuple[Rulebook, State]:
        """The rules and the state after these records. `UnreadableEvent` names the one at fault."""
        with suppress(UnreadableEvent, *MALFORMED):
            after = rulebook.projector.replay(state, records)
            if len(after[TABLE].addons) <= len(rulebook.addons):
                return rulebook, after
        # The rules change on the way, or a record is at fault: one at a time finds where.
        for record in records:
            try:
                state = rulebook.projector.replay(state, (record,))
            except (UnreadableEvent, *MALFORMED) as error:
                raise UnreadableEvent(f"event {record.seq}: {error}") from error
            rulebook, state = self.follow(rulebook, state)
        return rulebook, state
