"""Sealed bags and decks: the order is fixed before anyone draws, and the dice pick within it.

Sealings are never rewound. Rules keep track of which pieces are where, and seal what remains
again after an undo or a refill, at best in an earlier command than the next draw.
"""

from collections.abc import Iterable, Sequence

from ..events.dice import SECRET_BYTES, DiceStream, Opening
from ..events.hashing import tagged_hash
from ..events.plain import from_plain, pack, to_plain, unpack
from ..events.record import SALT_BYTES
from ..events.table import Piece, PileDrawn, PileOpened, PileSealed
from ..projections.table import PILES
from .act import Act


def piece_commitment(piece: Piece) -> bytes:
    return tagged_hash(b"tablee.piece", piece.salt, piece.value.encode())


def seal(act: Act, pile: str, values: Sequence[str]) -> str:
    """Shuffle the values in private and commit to each position. Returns the sealing's id."""
    sealing, left = act.new_id("p"), list(values)
    shuffle = DiceStream(Opening(act.entropy(SECRET_BYTES), b""))
    pieces = [
        Piece(sealing, position, left.pop(shuffle.roll(len(left)) - 1), act.entropy(SALT_BYTES))
        for position in range(len(values))
    ]
    act.private_changes[_private_name(sealing)] = pack(to_plain(pieces))
    act.emit(PileSealed(pile, sealing, tuple(map(piece_commitment, pieces))))
    return sealing


def is_sealed(act: Act, pile: str) -> bool:
    """False before the first sealing, and for a log that came without its private values."""
    sealed = act[PILES].get(pile)
    return sealed is not None and _is_kept(act, sealed.sealing)


def draw(act: Act, pile: str, count: int = 1) -> tuple[Piece, ...]:
    """All see which positions went; the caller's own event shows the pieces to the drawer."""
    sealed = act[PILES][pile]
    left = list(sealed.remaining)
    faces = tuple(act.roll(len(left) - drawn) for drawn in range(count))
    positions = tuple(left.pop(face - 1) for face in faces)
    act.emit(PileDrawn(pile, faces, positions))
    pieces = _pieces(act, sealed.sealing)
    return tuple(pieces[position] for position in positions)


def open_whole(act: Act, sealing: str) -> None:
    """Show a finished sealing for all to count. None of its pieces may still be in a hand."""
    act.emit(PileOpened(sealing, _pieces(act, sealing)))
    act.private_changes[_private_name(sealing)] = None


def open_finished(act: Act, pile: str, held: Iterable[Piece]) -> None:
    """Open the replaced sealings that can no longer give away one of the `held` pieces.

    A sealing also waits for all earlier ones, since what it lacks is what hands took from those.
    Pieces must leave a hand face up: then one that undo puts back is no secret any more.
    """
    in_hands = {piece.sealing for piece in held}
    for sealing in act[PILES][pile].replaced if pile in act[PILES] else ():
        if sealing in in_hands:
            return
        if _is_kept(act, sealing):
            open_whole(act, sealing)


def _is_kept(act: Act, sealing: str) -> bool:
    return act.private(_private_name(sealing)) is not None


def _pieces(act: Act, sealing: str) -> tuple[Piece, ...]:
    kept = act.private(_private_name(sealing))
    if kept is None:
        raise RuntimeError(f"sealing {sealing} is already open")
    return from_plain(unpack(kept), tuple[Piece, ...])


def _private_name(sealing: str) -> str:
    return f"sealing:{sealing}"
