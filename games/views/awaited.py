"""Whether the table is waiting for a seat. It is read off her offers, so none is made twice."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablee.games.contract.rules import Scene
from tablee.games.features.checks import known_among, shown_checks
from tablee.games.features.contests import CONTESTS
from tablee.games.features.left_rolls import LEFT_ROLLS
from tablee.games.features.seat_claims import CLAIMS, waiting
from tablee.games.features.waiting.x_card import PAUSE
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS
from tablee.projections.checks import CHECKS
from tablee.projections.evening import SITTING, VOTE

Plain = Mapping[str, Any]


def is_lead(offer: Plain) -> bool:
    """Whether play may be waiting for the seat to take it."""
    is_own = "blocked" not in offer and "override" not in offer
    return is_own and offer.get("rank") == "lead" and offer["place"] == "play"


def awaited(scene: Scene, leads: Iterable[Plain]) -> list[str]:
    """Why the table waits for a seat: `turn`, `check`, `vote`, `move`, `contest` or `seat`."""
    me = scene.seat.id
    if scene[PAUSE].on or me in scene[SITTING].away:
        return []
    checks = shown_checks(scene)
    reasons = ["check" for check in checks if me in check["waiting"]]
    for offer in leads:
        if reason := _reason(scene, offer, has_checks=bool(checks)):
            reasons.append(reason)
    if scene.is_gm and scene[CONTESTS].open:
        reasons.append("contest")
    if scene.is_gm and waiting(scene[CLAIMS]):
        reasons.append("seat")
    if any(each.witness == me for each in scene[LEFT_ROLLS].values()):
        reasons.append("check")
    return list(dict.fromkeys(reasons))


def _reason(scene: Scene, offer: Plain, *, has_checks: bool) -> str | None:
    me, args = scene.seat.id, offer["args"]
    if "vote" in args:
        return None if me in scene[VOTE].hands and not scene[VOTE].tied else "vote"
    players_up = [scene[CHARACTERS][each].seat for each in known_among(scene, scene[TURNS].active)]
    if me in players_up:
        return "turn"
    if "check" in args:
        check = scene[CHECKS].get(args["check"])
        return None if check and me in check.passed else "check"
    # Some moves are always open: a GM can ask for a roll, and a player can act between turns.
    if scene.is_gm:
        is_idle = not has_checks and not any(players_up)
        return "move" if is_idle or args or "stakes" in offer else None
    return None if "turn" in args else "move"
