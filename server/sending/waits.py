"""What the table waits for from a seat, named so that each wait is told once."""

from typing import Any

from tablee.games.contract.rules import Scene
from tablee.games.features.checks import known_among, shown_checks
from tablee.games.features.left_rolls import LEFT_ROLLS
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS
from tablee.projections.evening import VOTE
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign


async def waits_of(campaign: Campaign, seat: Seat, language: str) -> list[str]:
    """Each starts with its reason, as the view's `awaited` gives it."""
    scene = Scene(campaign.rulebook, campaign.state, seat)
    reasons = (await campaign.view_cache.view(seat, language, "awaited"))["awaited"]
    hers = (each["id"] for each in shown_checks(scene) if _is_hers(scene, seat.id, each))
    turn = scene[TURNS].turn
    moments = {"turn": turn, "move": turn, "check": next(hers, ""), "vote": scene[VOTE].id}
    return [f"{reason} {moments.get(reason, '')}" for reason in reasons]


def reason_of(wait: str) -> str:
    return wait.partition(" ")[0]


def is_plain_to(onlooker: Scene, seat: str, wait: str) -> bool:
    """Whether what the whole table sees accounts for a seat's wait."""
    match reason_of(wait):
        case "turn" | "move":
            active = onlooker[TURNS].active
            return len(known_among(onlooker, active)) == len(active)
        case "check":
            is_witness = any(each.witness == seat for each in onlooker[LEFT_ROLLS].values())
            checks = shown_checks(onlooker)
            return is_witness or any(_is_hers(onlooker, seat, each) for each in checks)
        case reason:
            return reason == "vote"


def _is_hers(scene: Scene, seat: str, check: dict[str, Any]) -> bool:
    players = (scene[CHARACTERS][each].seat for each in check["characters"])
    return seat in check["waiting"] or seat in players
