"""A command's `Plan`, worked out with dice that mean nothing, and the checks of a signed one."""

from collections.abc import Sequence
from typing import Any

from tablee.events.codec import Body
from tablee.events.dice import Opening, Sides, Signed, faces_of
from tablee.events.pieces import pieces_in
from tablee.events.record import Audience
from tablee.events.requests import Plan, hash_asked, hash_staked
from tablee.events.serialize import to_plain, to_sparse
from tablee.events.table import PileDrawn, Rolled
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act
from tablee.games.notation import MOST_DICE
from tablee.projections.state import State
from tablee.projections.table import ROSTER

from .rulebook import Rulebook


class MiddlingDice:
    """Faces from the middle of the die, which seldom call for further dice."""

    def __init__(self) -> None:
        self._rolled = 0

    def roll(self, sides: Sides) -> int:
        faces, self._rolled = faces_of(sides), self._rolled + 1
        # Go round the faces in the end, for rules that roll until they get one of them.
        return faces[((len(faces) - 1) // 2 + max(0, self._rolled - MOST_DICE // 10)) % len(faces)]


def plan_of(rulebook: Rulebook, act: Act, secret: bytes) -> Plan | None:
    """The plan of a rehearsed command, for the lane with this secret. None if it has no dice."""
    drafts = act.drafts
    rolls = [each for each in drafts if each.sides]
    if not rolls:
        return None
    free = [each.event for each in rolls if isinstance(each.event, Rolled)]
    if len(free) == len(rolls) and all(each.event.LASTING or each in rolls for each in drafts):
        return Plan(values=_values_named(drafts))
    further = (PileDrawn.TYPE, *rulebook.further_dice)
    went_on = [each for each in rolls[1:] if each.event.TYPE in further]
    if len(rolls) == 2 and went_on and went_on[0].event.TYPE != PileDrawn.TYPE:
        # Even middling faces can be thrown again, and the real ones will call for other dice.
        rolls.pop()
    # How many further dice there were would tell what a pile holds.
    while len(rolls) > 1 and all(each.event.TYPE in further for each in rolls[-2:]):
        rolls.pop()
    dice = tuple((each.event.TYPE, each.sides or ()) for each in rolls)
    until_dice = drafts[: drafts.index(rolls[0]) + 1]
    bodies = [{"type": e.event.TYPE, "data": to_sparse(e.event), "to": e.to} for e in until_dice]
    staked = hash_staked(secret, act.seq, bodies)
    return Plan(dice, further, secret=_is_secret(drafts, rolls[0].to), staked=staked)


def check_signed(
    state: State,
    signed: Signed,
    opening: Opening,
    given: dict[str, Any],
    args: dict[str, Any],
    free_rolls: Sequence[Body] | None,
) -> None:
    """Refuse what verifiers would blame on this server. None of it depends on the faces.

    `args` are those `given`, once checked. `free_rolls` are the events of a `roll` or a `say`.
    """
    if signed.asked != hash_asked(opening.nonce, opening.request or b"", opening.plan):
        raise Refusal("bad_message", cause="signed: asked is not the hash of this request")
    if signed.roster != state[ROSTER].digest_at(signed.seen):
        raise Refusal("bad_message", cause="signed: the roster is not this table's")
    # Python takes `true` for the 1 that a form is aimed at, and other verifiers do not.
    is_mistyped = [name for name, v in given.items() if type(v) is bool and args.get(name) is not v]
    if is_mistyped or (args != given and to_plain(args) != given):
        raise Refusal("bad_message", cause="request: args are not as `rehearse` gives them")
    if free_rolls and _values_named(free_rolls) != Plan.from_bytes(opening.plan).values:
        raise Refusal("stakes_changed")


def _values_named(drafts: Sequence[Body]) -> dict[str, int]:
    named: dict[str, int] = {}
    for each in drafts:
        if isinstance(each.event, Rolled) and each.event.values:
            named |= each.event.values
    return named


def _is_secret(drafts: Sequence[Body], audience: Audience) -> bool:
    """Whether an event is kept from some who see the dice, but for a piece that was just drawn."""
    drawn: set[tuple[str, int]] = set()
    for each in drafts:
        if isinstance(each.event, PileDrawn):
            drawn |= {(each.event.sealing, position) for position in each.event.positions}
        if each.to != audience:
            shown = {(piece.sealing, piece.position) for piece in pieces_in(to_plain(each.event))}
            if not (shown and shown <= drawn):
                return True
    return False
