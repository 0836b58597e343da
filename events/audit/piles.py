"""Follows sealed bags and decks through a log: what was sealed, drawn, shown and counted."""

from collections import Counter
from typing import Any

from attrs import Factory, define

from tablee.events.pieces import piece_commitment, pieces_in
from tablee.events.table import Piece, PileDrawn, PileOpened, PileSealed

from .verdicts import Fault, Proof


@define
class _Sealing:
    commitments: list[bytes]
    among: dict[str, int]
    step: int
    left: list[int]
    shown: dict[int, str] = Factory(dict)


class PileAuditor:
    def __init__(self) -> None:
        self._sealings: dict[str, _Sealing] = {}
        self._current: dict[str, str | None] = {}
        self._unshown: list[tuple[str, int]] = []
        self.counted = 0

    @property
    def unopened(self) -> int:
        return len(self._sealings)

    def void(self) -> None:
        """At a new epoch: pieces in hands can still be checked, but nothing more may be drawn."""
        self._current = dict.fromkeys(self._current)

    def pass_hidden(self) -> None:
        self._unshown = []

    def end_step(self) -> None:
        unshown, self._unshown = self._unshown, []
        if unshown:
            raise Fault("piece", "the pieces drawn before it were shown to nobody")

    def check(self, name: str, body: dict[str, Any], step: int, knows_all: bool) -> Proof | None:
        """Check one event. Returns a grade only for a draw that is less than fully proven."""
        data = body["data"]
        if name == PileDrawn.TYPE:
            return self._drawn(data, body["sides"], step, knows_all)
        if name in ("cards_seen", "cards_discarded") and not _names_its_pieces(data):
            raise Fault("piece", "it names other cards than its pieces")
        if name == PileSealed.TYPE:
            if data["sealing"] in self._sealings:
                raise Fault("pile", "it seals a pile again under the same name")
            commitments = data["commitments"]
            left = list(range(len(commitments)))
            self._sealings[data["sealing"]] = _Sealing(commitments, data["among"], step, left)
            self._current[data["pile"]] = data["sealing"]
        elif name == PileOpened.TYPE:
            self._opened(data["sealing"], pieces_in(data))
        elif pieces := pieces_in(data):
            self._shown(pieces, data)
        return None

    def _drawn(
        self, data: dict[str, Any], sides: list[Any], step: int, knows_all: bool
    ) -> Proof | None:
        self._unshown += [(data["sealing"], position) for position in data["positions"]]
        if data["pile"] not in self._current and not knows_all:
            return Proof.UNSEEN_SEAL
        sealing = self._sealings.get(data["sealing"])
        if sealing is None or self._current.get(data["pile"]) != data["sealing"]:
            raise Fault("pile", "it draws from a sealing that is not the pile's")
        sizes = [len(sealing.left) - drawn for drawn in range(len(sides))]
        if sides != sizes or [sealing.left.pop(n - 1) for n in data["dice"]] != data["positions"]:
            raise Fault("pile", "its positions are not those that its dice pick")
        return Proof.LATE_SEAL if sealing.step == step else None

    def _shown(self, pieces: list[Piece], data: dict[str, Any]) -> None:
        unshown, self._unshown = self._unshown, []
        if unshown:
            values = [piece.value for piece in pieces]
            named = data.get("colours", [data["card"]] if "card" in data else values)
            if unshown != [(piece.sealing, piece.position) for piece in pieces] or named != values:
                raise Fault("piece", "it hands over other pieces than those drawn")
        for piece in pieces:
            if sealing := self._sealings.get(piece.sealing):
                sealed = sealing.commitments[piece.position]
                if piece.position in sealing.left or piece_commitment(piece) != sealed:
                    raise Fault("piece", "it shows a piece that was not sealed and drawn")
                sealing.shown[piece.position] = piece.value
                if Counter(sealing.shown.values())[piece.value] > sealing.among.get(piece.value, 0):
                    raise Fault("stacked", "it shows a piece that the pile was not to hold")

    def _opened(self, name: str, pieces: list[Piece]) -> None:
        if sealing := self._sealings.pop(name, None):
            if list(map(piece_commitment, pieces)) != sealing.commitments:
                raise Fault("piece", "it opens other pieces than those sealed")
            if Counter(piece.value for piece in pieces) - Counter(sealing.among):
                raise Fault("stacked", "the pile that it opens did not hold what it was said to")
            self.counted += 1


def _names_its_pieces(data: dict[str, Any]) -> bool:
    """A deck's card is named by its piece's value, unless it is sealed by number."""
    values = [piece.value for piece in pieces_in(data)]
    return len(data["cards"]) == len(values) and all(
        card == value or (value.isascii() and value.isdecimal())
        for card, value in zip(data["cards"], values, strict=True)
    )
