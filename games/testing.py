"""A table in memory with scripted dice, for given/when/then tests of any game."""

from collections import deque
from collections.abc import Iterable
from fractions import Fraction
from hashlib import shake_128
from itertools import count
from typing import Any, TypeVar

from attrs import evolve

from tablee.events.base import Event
from tablee.events.codec import Body
from tablee.events.dice import DiceStream, Opening, Sides, Witness, faces_of
from tablee.events.record import Record
from tablee.events.table import Role, SeatJoined
from tablee.projections.projection import Projection
from tablee.projections.state import State
from tablee.projections.table import TABLE
from tablee.projections.visibility import as_seen_by

from .contract.read_model import ReadModel, add_all
from .contract.refusal import Refusal
from .contract.rules import Game, Rules, Scene
from .engine.decide import as_recalled, seqs_recalled
from .engine.referee import Change, Referee, Request, keep
from .engine.rulebook import Rulebook
from .features import FEATURES
from .views.build import odds_asked, view

__all__ = ["Bench"]

S = TypeVar("S")


class _Script:
    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def roll(self, sides: Sides) -> int:
        if not self.faces:
            raise AssertionError("the command rolls more dice than were scripted")
        face = self.faces.popleft()
        if face not in faces_of(sides):
            raise AssertionError(f"a d{sides} cannot show {face}")
        return face


class Bench:
    """Runs commands through the real referee. The same seed gives the same log.

    `rulebook` and `records` are for Tablée's own tests: they are not promised, and may change.
    """

    def __init__(self, game: Game, *addons: Rules, seed: int = 0) -> None:
        self.rulebook = Rulebook(FEATURES, game, addons)
        self.records: list[Record] = []
        self._private: dict[str, bytes] = {}
        self._script: _Script | None = None
        draws, clock = count(), count(1)
        self._referee = Referee(
            self.rulebook,
            lambda: next(clock),
            lambda size: shake_128(f"{seed}:{next(draws)}".encode()).digest(size),
            self._dice,
        )
        self.gm = self._seat(self._referee.found("bench", "Bench", "GM", bytes(32)))
        for command, args in game.opening("en"):
            self.do(self.gm, command, **args)

    def __getitem__(self, projection: Projection[S]) -> S:
        return self.state[projection]

    def join(self, name: str, role: Role = "player") -> str:
        return self._seat(self._referee.join(self.state, name, role))

    def do(
        self, seat: str, command: str, /, *, faces: Iterable[int] | None = None, **args: Any
    ) -> tuple[Event, ...]:
        """Give a command, and get its events or a `Refusal`.

        The turn, check or character that it is aimed at is filled in where left out. Scripted
        `faces` must all be used; without them the dice are the lane's own.
        """
        self._script = None if faces is None else _Script(faces)
        args = self._aim(seat, command, args) | args
        request = self._recalling(Request(seat, command, args))
        change = self._referee.perform(self.state, self._private, request)
        if self._script and self._script.faces:
            raise AssertionError("the command rolls fewer dice than were scripted")
        return self._adopt(change)

    def refusal(self, seat: str, command: str, /, **args: Any) -> str:
        """The code with which a command is refused."""
        try:
            events = self.do(seat, command, **args)
        except Refusal as refusal:
            return refusal.code
        raise AssertionError(f"{command} was accepted: {events}")

    def view(self, seat: str, language: str = "fr") -> dict[str, Any]:
        return view(self.scene(seat), language)

    def offers(self, seat: str, command: str | None = None) -> list[dict[str, Any]]:
        """Those that the seat can take up now."""
        return [
            offer
            for offer in self.view(seat)["offers"]
            if "blocked" not in offer and command in (None, offer["command"])
        ]

    def odds(self, seat: str, command: str, /, **args: Any) -> dict[str, Fraction]:
        """The chances that the offer shows for these arguments, looked up as a page does."""
        offer = next(
            offer
            for offer in self.offers(seat, command)
            if all(args.get(name, value) == value for name, value in offer["args"].items())
        )
        if "odds_on_request" in offer:
            asked = odds_asked(self.scene(seat), command, offer["args"] | args)
            return {each.outcome: each.chance for each in asked}
        given = {field["name"]: field.get("default", ()) for field in offer["fields"]} | args
        row = 0
        for name, values in offer["odds"]["by"].items():
            value = given[name]
            if isinstance(value, list | tuple):
                value = min(len(value), values[-1])
            row = row * len(values) + values.index(value)
        return {name: Fraction(*ratio) for name, ratio in offer["odds"]["table"][row].items()}

    def log(self) -> list[Body]:
        return [self.rulebook.codec.decode(record.body or b"") for record in self.records]

    def replayed(self, seat: str | None = None) -> State:
        """The state rebuilt from the log alone, or from what one seat may see of it."""
        records = self.records
        if seat is not None:
            records = [as_seen_by(self[TABLE].seats[seat], record) for record in records]
        return self.rulebook.projector.replay(self.rulebook.projector.initial, records)

    def read(self, model: ReadModel[S]) -> S:
        """The value of a read model, for the whole log."""
        return add_all(model, model.kind(), self.records)

    def scene(self, seat: str) -> Scene:
        return Scene(self.rulebook, self.state, self[TABLE].seats[seat])

    def _aim(self, seat: str, name: str, args: dict[str, Any]) -> dict[str, Any]:
        command, scene = self.rulebook.commands.get(name), self.scene(seat)
        if command is None or scene.seat.role not in command.roles:
            return {}
        fitting = [form for form in command.forms(scene) if form.fits(args)]
        return dict(min(fitting, key=lambda form: bool(form.blocked)).aim) if fitting else {}

    def _recalling(self, request: Request) -> Request:
        name, seat = request.command, self[TABLE].seats.get(request.seat)
        command = self.rulebook.commands.get(name)
        if not (seat and command and command.recalls):
            return request
        model = self.read(command.recalls.model) if command.recalls.model else None
        seqs = seqs_recalled(self.rulebook, self.state, seat, name, request.args, model)
        past = [self.records[seq - 1] for seq in seqs]
        return evolve(request, **as_recalled(command.recalls, past, model))

    def _dice(self, opening: Opening, witnesses: tuple[Witness, ...] | None) -> Any:
        return self._script or DiceStream(opening, witnesses)

    def _seat(self, change: Change) -> str:
        return next(event.seat for event in self._adopt(change) if isinstance(event, SeatJoined))

    def _adopt(self, change: Change) -> tuple[Event, ...]:
        self.state = change.state
        self.records += change.records
        keep(self._private, change)
        return change.events
