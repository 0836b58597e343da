"""The installed games and add-ons, and `Position`, which carries rules and state through a log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from tablee.events.codec import UnreadableEvent
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED, unpack
from tablee.events.value import value
from tablee.projections import snapshot
from tablee.projections.state import State
from tablee.projections.table import TABLE

from .contract.refusal import Refusal
from .contract.rules import Feature, Game, Rules
from .engine.rulebook import Rulebook
from .features import FEATURES


class Library:
    def __init__(self, rules: Iterable[Rules], features: Sequence[Feature] = FEATURES) -> None:
        self._features = features
        self._rules = {each.name: each for each in rules}
        self.games = {name: each for name, each in self._rules.items() if isinstance(each, Game)}
        self.addons = {name: each for name, each in self._rules.items() if name not in self.games}
        self.die_sizes = {k: v for r in self._rules.values() for k, v in r.audited_dice.items()}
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
            self._rulebooks[key] = Rulebook(self._features, self.games[game], used, spare)
        return self._rulebooks[key]

    def start(self, first: Record) -> "Position":
        """The position before a log's first event, under the rules that this event names."""
        try:
            created = unpack(first.body or b"")["data"]
            rulebook = self.rulebook(created["game"], created["addons"])
        except MALFORMED as error:
            raise UnreadableEvent("event 1: it cannot be read, and names no rules") from error
        return Position(self, rulebook, rulebook.projector.initial)

    def restore(self, game: str, stored: bytes) -> "Position | None":
        """The position in a snapshot, or None if it is damaged or other code made it."""
        addons = [name for name in snapshot.addons_in(stored) if name in self.addons]
        rulebook = self.rulebook(game, addons)
        state = snapshot.load(rulebook.projector, stored, rulebook.versions)
        return Position(self, rulebook, state) if state else None


@value
class Position:
    """A point in a log: the state there, and the rules in force.

    The two go together because the rules change when the GM turns on an add-on. Live play,
    loading, checkpoints, replay and `verify` all move through a log with this class.
    """

    library: Library
    rulebook: Rulebook
    state: State

    def at(self, state: State) -> "Position":
        """The position of a later state, which `rulebook` has folded from this one."""
        table = state[TABLE]
        if len(table.addons) <= len(self.rulebook.addons):
            return Position(self.library, self.rulebook, state)
        wider = self.library.rulebook(table.game, table.addons)
        return Position(self.library, wider, wider.projector.take_over(state))

    def after(self, records: Sequence[Record]) -> "Position":
        """The position after the next records. `UnreadableEvent` names the one at fault."""
        with suppress(UnreadableEvent, *MALFORMED):
            state = self.rulebook.projector.replay(self.state, records)
            if len(state[TABLE].addons) <= len(self.rulebook.addons):
                return Position(self.library, self.rulebook, state)
        # An add-on came on, or a record is at fault: fold them one by one to find where.
        position = self
        for record in records:
            try:
                state = position.rulebook.projector.replay(position.state, (record,))
            except (UnreadableEvent, *MALFORMED) as error:
                raise UnreadableEvent(f"event {record.seq}: {error}") from error
            position = position.at(state)
        return position

    def snapshot(self) -> bytes:
        """What `Library.restore` reads."""
        return snapshot.dump(self.rulebook.projector, self.state, self.rulebook.versions)
