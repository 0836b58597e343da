"""Asking for one's seat back from the invite, and the GM's answer.

Both are public, so that no GM can quietly let someone into a player's seat and her whispers.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from tablee.events.base import LastingEvent
from tablee.events.table import EpochStarted, InviteRenewed, LinkReissued, SeatRemoved
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.forms import Form
from tablee.games.contract.language import keyed
from tablee.games.contract.rules import Act, Feature, Scene
from tablee.projections.projection import Projection
from tablee.projections.table import TABLE

MOST_CLAIMS = 4
"""For one seat: how many may wait, and how many answers are kept for their askers to fetch."""


@frozen
class SeatClaimed(LastingEvent):
    TYPE = "seat_claimed"
    claim: int
    """This event's seq, which the asker and the GM are both shown."""
    seat: str
    lock: bytes
    """The hash of a key that the asker's device chose, and must show to get the token."""


@frozen
class ClaimGranted(LastingEvent):
    TYPE = "claim_granted"
    claim: int
    seat: str


@frozen
class ClaimDeclined(LastingEvent):
    TYPE = "claim_declined"
    claim: int
    seat: str


@frozen
class Claim:
    number: int
    seat: str
    lock: bytes
    state: str = "waiting"
    """Or `granted`, or `declined`."""


Claims = tuple[Claim, ...]
CLAIMS = Projection("tablee.claims", Claims, lasting=True)


def waiting(claims: Claims) -> list[Claim]:
    return [each for each in claims if each.state == "waiting"]


@CLAIMS.on(SeatClaimed)
def _claimed(claims: Claims, event: SeatClaimed) -> Claims:
    answered = [each for each in claims if each.seat == event.seat and each.state != "waiting"]
    kept = (each for each in claims if each not in answered[:-MOST_CLAIMS])
    return (*kept, Claim(event.claim, event.seat, event.lock))


def _answered(claims: Claims, event: ClaimGranted | ClaimDeclined) -> Claims:
    state = "granted" if isinstance(event, ClaimGranted) else "declined"
    return tuple(evolve(c, state=state) if c.number == event.claim else c for c in claims)


def _revoked(claims: Claims, event: LinkReissued | SeatRemoved) -> Claims:
    return tuple(each for each in claims if each.seat != event.seat)


CLAIMS.on(ClaimGranted)(_answered)
CLAIMS.on(ClaimDeclined)(_answered)
CLAIMS.on(LinkReissued)(_revoked)
CLAIMS.on(SeatRemoved)(_revoked)
CLAIMS.on(InviteRenewed)(lambda *_: ())
CLAIMS.on(EpochStarted)(lambda *_: ())

commands = Commands()


def _forms(scene: Scene) -> Iterator[Form]:
    for each in waiting(scene[CLAIMS]):
        yield Form(aim={"claim": each.number}, subject=scene[TABLE].seats[each.seat].name)


def _seat_of(act: Act, claim: int) -> str:
    return next(each.seat for each in act[CLAIMS] if each.number == claim)


@commands.add("grant_claim", GM_ONLY, "own", _forms)
def grant(act: Act, claim: int) -> None:
    act.emit(ClaimGranted(claim, _seat_of(act, claim)))


@commands.add("decline_claim", GM_ONLY, "own", _forms)
def decline(act: Act, claim: int) -> None:
    act.emit(ClaimDeclined(claim, _seat_of(act, claim)))


class SeatClaims(Feature):
    name = "tablee.seat_claims"
    events = (SeatClaimed, ClaimGranted, ClaimDeclined)
    projections = (CLAIMS,)
    commands = tuple(commands)
    stale_aims = ("claim",)
    texts = keyed(
        command={
            "grant_claim": ("Lui rendre sa place", "Give the seat back"),
            "decline_claim": ("Refuser", "Decline"),
        },
        event={
            "seat_claimed": ("Quelqu’un demande à reprendre la place de {seat:seat} (demande n° {claim}).", "Someone asks for {seat:seat}’s seat back (request no. {claim})."),  # noqa: E501
            "claim_granted": ("L’arbitre rend sa place à {seat:seat} (demande n° {claim}).", "The GM gives {seat:seat}’s seat back (request no. {claim})."),  # noqa: E501
            "claim_declined": ("L’arbitre refuse la demande n° {claim}.", "The GM declines request no. {claim}."),  # noqa: E501
        },
    )  # fmt: skip
