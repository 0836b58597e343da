"""Runs a log's commands again, each under the versions that decided it, and reports differences.

It uses the logged faces, which `events/audit` has checked. A seat's log has no whole state, so
only its free rolls can be worked out again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

from attrs import evolve

from tablee.events import table
from tablee.events.base import events_in
from tablee.events.codec import Body, Codec, UnreadableEvent
from tablee.events.dice import Mark
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED, to_plain, unpack
from tablee.events.table import Commanded, Enrolled, EpochStarted, LaneOpened, Revealed, Rolled
from tablee.games import notation
from tablee.games.contract.physical_dice import OPTION as PHYSICAL_DICE
from tablee.games.contract.physical_dice import EnteredDice
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, RecallToRoll, Scene
from tablee.games.contract.texts import TEXTS
from tablee.games.engine.decide import begin_epoch, decide, needs_cause
from tablee.games.engine.referee import first_gm, seated
from tablee.games.engine.rulebook import explain
from tablee.games.library import Library, Position
from tablee.projections.state import Entry

from .findings import Differs, Findings, Step, Unchecked
from .logged import LoggedDice, LoggedVault
from .sums import check_formulas, check_sum, notation_of
from .table_events import check_table_events
from .versions import Versions
from .withheld import PAGES, Withheld

_TABLE_CODEC = Codec(events_in(table))
"""Reads talk and free rolls, whatever the game."""


class Rerun:
    def __init__(self, library: Library, *, whole: bool) -> None:
        """`whole` is for a log that lacks nothing but, perhaps, whispers and notes."""
        self.commands = self.free_rolls = 0
        self.under_other_rules = 0
        """Commands left unchecked, since the rules here cannot decide as their version did."""
        self.without_stakes = 0
        """Game rolls whose sender neither signed nor said what she took the stakes to be."""
        self.stopped: Unchecked | None = None
        """From where the state is unknown. Versions and free rolls are still checked."""
        self.findings, self.withheld = Findings(), Withheld()
        self.position: Position | None = None
        self._library, self._whole = library, whole
        self._vault, self._versions = LoggedVault(), Versions()
        self._step: Step = []
        self._start = self._last = 0
        self._unread = 0
        """The latest event that could not be read, whose command is therefore incomplete."""

    def take(self, record: Record, body: dict[str, Any] | None, step: int | None = None) -> None:
        """Take the next record, with its body unpacked, or the `step` of a withheld roll."""
        seq = self._last = record.seq
        start = body.get("step", seq) if body else 0
        if start != self._start:
            self._end_step()
            self._start = start
        if seq == 1:
            with self._stopping(seq):
                self.position = self._library.start(record)
        if body is not None:
            with self._finding(seq):
                self._versions.take(seq, body)
            if decoded := self._decode(record):
                self._step.append((record, decoded))
        elif self._whole:
            with self._finding(seq):
                self.withheld.take(record, step)
            self._fold([self.withheld.stand_in(record, step)])

    def finish(self) -> None:
        self._end_step()
        if self.stopped:
            self.findings.unchecked.append(evolve(self.stopped, last=self._last))

    @property
    def _known(self) -> Position | None:
        """The position, as long as it is the table's own."""
        return self.position if self._whole and not self.stopped else None

    def _decode(self, record: Record) -> Body | None:
        assert record.body is not None
        if self.position and not self.stopped:
            with self._stopping(record.seq):
                return self.position.rulebook.codec.decode(record.body)
        try:
            return _TABLE_CODEC.decode(record.body)
        except UnreadableEvent:
            self._unread = record.seq
            return None

    def _end_step(self) -> None:
        step, self._step, before = self._step, [], self._known
        if not step:
            return
        with self._finding(step[0][0].seq):
            self._check(step, before)
        self._fold([(r, body, Mark.from_bytes(r.mark) if r.mark else None) for r, body in step])
        if before and (after := self._known):
            with self._finding(step[0][0].seq):
                check_table_events(step, before.state, after.state)

    def _fold(self, entries: Sequence[Entry]) -> None:
        if (position := self.position) and not self.stopped:
            with self._stopping(entries[0][0].seq):
                state = position.rulebook.projector.evolve(position.state, entries)
                self.position = position.at(state)

    @contextmanager
    def _finding(self, seq: int) -> Iterator[None]:
        """Note a difference for anything that the block raises: the log may hold anything."""
        try:
            yield
        except Differs as error:
            self.findings.differ(error.seq or seq, str(error))
        except Refusal as refusal:
            words = explain(refusal, "en", self.position.rulebook.texts if self.position else TEXTS)
            self.findings.differ(seq, f"the rules refuse its command: {words}")
        except MemoryError:
            raise
        except Exception as error:
            self.findings.differ(seq, f"the rules fail on its command ({error!r})")

    @contextmanager
    def _stopping(self, seq: int) -> Iterator[None]:
        """Give up the state if the block cannot read or fold an event."""
        first = self._step[0][0].seq if self._step else seq
        try:
            yield
        except Refusal as refusal:
            self.stopped = Unchecked(first, seq, "not_installed", explain(refusal, "en"))
        except (UnreadableEvent, *MALFORMED) as error:
            reason = f"they stopped at event {seq}: {error}"
            self.stopped = Unchecked(first, seq, "unreadable", reason)

    def _skip(self, step: Step, code: str, reason: str) -> None:
        self.findings.skip(Unchecked(step[0][0].seq, step[-1][0].seq, code, reason))

    def _check(self, step: Step, position: Position | None) -> None:
        for record, body in step:
            if isinstance(body.event, Revealed):
                self._check_revealed(record, body.event)
            elif isinstance(body.event, Rolled):
                is_known = self._adds_up(record, body, body.event)
                if is_known and position and not step[0][1].cause:
                    self._check_roller(position, record.seq, body, body.event)
        if self._unread < self._start:
            check_formulas(step)
        if position:
            self._vault.begin([body for _, body in step])
            try:
                self._check_command(position, step)
            finally:
                self._vault.end()

    def _check_revealed(self, record: Record, reveal: Revealed) -> None:
        """Add up a revealed free roll, unless the log has shown it already."""
        shown = unpack(reveal.body)
        was_hidden = not self._whole or (self.withheld.rolls and "step" in shown)
        if was_hidden and shown["type"] == Rolled.TYPE:
            body = _TABLE_CODEC.decode(reveal.body)
            assert isinstance(body.event, Rolled)
            self._adds_up(record, body, body.event)

    def _adds_up(self, record: Record, body: Body, roll: Rolled) -> bool:
        """False for a notation that this release does not have. Raises `Differs`."""
        if (version := notation_of(roll)) not in notation.PARSERS:
            reason = f"it was read by version {version} of the dice notation"
            self._skip([(record, body)], "other_version", reason)
            return False
        self.free_rolls += 1
        check_sum(record.seq, body, roll)
        return True

    def _check_roller(self, position: Position, seq: int, body: Body, roll: Rolled) -> None:
        """What a free roll owes to the table's state: its sheet's values, and dice by hand."""
        if not (roll.values or body.entered):
            return
        latest, seat = position.rulebook, seated(position.state, body.by or "")
        if body.entered and not Scene(latest, position.state, seat).option(PHYSICAL_DICE):
            raise Differs("its dice were entered by hand, which the table did not allow", seq)
        if not roll.values:
            return
        # A roll logs no version of the game, so any since the last command's may have decided it.
        game, since = latest.game, self._versions.latest.get(latest.game.name, 1)
        for version in range(game.version, since - 1, -1):
            if rulebook := latest.as_logged(latest.logged_versions | {game.name: version}):
                scene = Scene(rulebook, position.state, seat)
                sheets = (game.values(scene, each) for each in scene.controlled())
                if any(roll.values.items() <= each.items() for each in sheets):
                    return
        if since <= game.version:
            raise Differs("it names values that the roller's sheet did not have", seq)
        reason = "it names values from another version of the game"
        self.findings.skip(Unchecked(seq, seq, "other_version", reason))

    def _check_command(self, position: Position, step: Step) -> None:
        bodies = [body for _, body in step]
        first, cause, state = bodies[0].event, bodies[0].cause, position.state
        if self._start != step[0][0].seq:
            # Showing an entry mixes withheld events with public ones, and no rule gave either.
            if not cause and all(isinstance(body.event, PAGES) for body in bodies):
                return
            if not self.withheld.began(self._start):
                raise Differs("it belongs to a command that the log does not have")
            self._skip(step, "withheld", "it follows from a whisper or a note, which is withheld")
            return
        self.withheld.check_shown(self._start, bodies[0])
        epoch = first if isinstance(first, EpochStarted) else None
        if not (decided := epoch or cause):
            for record, body in step:
                if needs_cause(body.event):
                    raise Differs("no command gave it", record.seq)
            return
        for each in (position.rulebook.game, *position.rulebook.addons):
            if decided.rules is not None and each.name not in decided.rules:
                raise Differs(f"it names no version of {each.name}")
        rulebook = position.rulebook.as_logged(decided.rules)
        if rulebook is None:
            self.under_other_rules += 1
            self._skip(step, "other_version", "it was decided by another version of the rules")
            return
        if isinstance(decided, EpochStarted):
            act = Act(rulebook, state, first_gm(state), EnteredDice(()), self._vault)
            begin_epoch(rulebook, act, decided)
            _compare(step, [evolve(each, by=None) for each in act.drafts])
            return
        self.commands += 1
        act = Act(rulebook, state, seated(state, bodies[0].by or ""), _dice(bodies), self._vault)
        command = rulebook.commands.get(decided.command)
        if command and isinstance(command.recalls, RecallToRoll):
            act.model = command.recalls.from_log([body.event for body in bodies])
        # Only the opening beside the mark has been checked: any other could name other stakes.
        opening = next((body.opening for record, body in step if record.mark), None)
        self.without_stakes += bool(opening and opening.stakes is None and not opening.request)
        decide(rulebook, act, decided.command, decided.args, opening.stakes if opening else None)
        _compare(step, act.drafts)


def _dice(bodies: Sequence[Body]) -> LoggedDice | EnteredDice:
    entered = [face for body in bodies if body.entered for face in to_plain(body.event)["dice"]]
    return EnteredDice(entered) if entered else LoggedDice(bodies)


def _compare(step: Step, ruled: Sequence[Body]) -> None:
    logged = [
        each for each in step if not isinstance(each[1].event, Commanded | LaneOpened | Enrolled)
    ]
    for found, expected in zip_longest(logged, ruled):
        if found is None:
            raise Differs(f"the rules go on with a {expected.event.TYPE}", step[-1][0].seq)
        record, body = found
        if expected is None or expected.event.TYPE != body.event.TYPE:
            instead = expected.event.TYPE if expected else "nothing more"
            raise Differs(f"the rules give {instead}, not {body.event.TYPE}", record.seq)
        theirs, ours = _facts(body), _facts(expected)
        if names := [name for name in ours if ours[name] != theirs[name]]:
            words = (f"{name} {ours[name]!r:.80}, not {theirs[name]!r:.80}" for name in names)
            raise Differs(f"in {body.event.TYPE}, the rules give {'; '.join(words)}", record.seq)


def _facts(body: Body) -> dict[str, Any]:
    around = {"the audience": body.to, "the override": body.override, "the dice": body.sides}
    return {**to_plain(body.event), **around, "the sender": body.by, "by hand": body.entered}
