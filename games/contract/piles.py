"""Sealed bags and decks: the order is fixed before anyone draws, and the dice pick within it.

Sealings are never rewound. Rules keep track of which pieces are where, and seal what remains
again after an undo or a refill, at best in an earlier command than the next draw.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from tablee.events.table import Piece, PileDrawn, PileOpened, PileSealed
from tablee.projections.table import PILES

from .refusal import Refusal
from .rules import Act


def seal(act: Act, pile: str, values: Sequence[str], held: Iterable[Piece] = ()) -> str:
    """Shuffle the values in private and commit to each position. Returns the sealing's id.

    All are told the values, mixed with those of the `held` pieces so that no hand is given away.
    """
    sealing = act.new_id("p")
    among = dict(sorted(Counter([*values, *(piece.value for piece in held)]).items()))
    act.emit(PileSealed(pile, sealing, act.vault.seal(sealing, values), among))
    return sealing


def is_sealed(act: Act, pile: str) -> bool:
    """Whether a pile can be drawn from: not before its first sealing, nor after a new epoch."""
    sealed = act[PILES].get(pile)
    return sealed is not None and act.vault.holds(sealed.sealing)


def draw(act: Act, pile: str, count: int = 1) -> tuple[Piece, ...]:
    """Draw pieces. All see which positions went; the caller's event must show the drawer them."""
    if act.entered:
        raise Refusal("physical_pile")
    sealed = act[PILES][pile]
    left = list(sealed.remaining)
    faces = tuple(act.roll(len(left) - drawn) for drawn in range(count))
    positions = tuple(left.pop(face - 1) for face in faces)
    act.emit(PileDrawn(pile, sealed.sealing, faces, positions))
    pieces = act.vault.take(sealed.sealing, positions)
    act.unshown += pieces
    return pieces


def open_whole(act: Act, sealing: str) -> None:
    """Show a finished sealing for all to count. None of its pieces may still be in a hand."""
    act.emit(PileOpened(sealing, act.vault.open(sealing)))


def open_finished(act: Act, pile: str, held: Iterable[Piece]) -> None:
    """Open the replaced sealings that can no longer give away one of the `held` pieces.

    A sealing also waits for all earlier ones, since what it lacks is what hands took from those.
    Pieces must leave a hand face up: then one that undo puts back is no secret any more.
    """
    in_hands = {piece.sealing for piece in held}
    for sealing in act[PILES][pile].replaced if pile in act[PILES] else ():
        if sealing in in_hands:
            return
        if act.vault.holds(sealing):
            open_whole(act, sealing)
