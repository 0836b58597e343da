"""The games and add-ons that are installed, and the rulebook of any table made from them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from tablee.events.codec import UnreadableEvent
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED, unpack
from tablee.projections.state import State
from tablee.projections.table import TABLE

from .contract.refusal import Refusal
from .contract.rules import Game, Rules
from .engine.rulebook import Rulebook


class Library:
    def __init__(self, rules: Iterable[Rules]) -> None:
        self._rules = {each.name: each for each in rules}
        self.games = {name: each for name, each in self._rules.items() if isinstance(each, Game)}
        self.addons = {name: each for name, each in self._rules.items() if name not in self.games}
        self._rulebooks: dict[tuple[str, ...], Rulebook] = {}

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
