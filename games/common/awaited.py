"""Whether the table is waiting for a seat. It is read off her view, so it costs no offer twice."""

from collections.abc import Mapping
from typing import Any

from ...projections.checks import CHECKS
from ..scene import Scene


def awaited(scene: Scene, view: Mapping[str, Any]) -> list[str]:
    """What she is awaited for: any of `turn`, `check`, `vote` and `move`."""
    me, turns, vote = scene.seat.id, view["turns"], view["vote"]
    if view["pause"]["on"] or me in view["sitting"]["away"]:
        return []
    players_up = {each["seat"] for each in view["characters"] if each["id"] in turns["active"]}
    is_idle = not view["checks"] and not any(players_up)
    reasons = ["check"] if any(me in check["waiting"] for check in view["checks"]) else []
    for offer in view["offers"]:
        is_own = not offer.keys() & {"blocked", "override"}
        if offer.get("rank") != "lead" or offer["place"] != "play" or not is_own:
            continue
        if "vote" in offer["args"]:
            reasons += [] if me in vote["hands"] and not vote["tied"] else ["vote"]
        elif me in players_up:
            reasons.append("turn")
        elif "check" in offer["args"]:
            check = scene[CHECKS].get(offer["args"]["check"])
            reasons += [] if check and me in check.passed else ["check"]
        elif _is_owed(scene, offer, is_idle=is_idle):
            reasons.append("move")
    return list(dict.fromkeys(reasons))


def _is_owed(scene: Scene, offer: Mapping[str, Any], *, is_idle: bool) -> bool:
    """Some moves are always open: a GM can ask for a roll, and a player can act between turns."""
    if scene.is_gm:
        return is_idle or bool(offer["args"]) or "stakes" in offer
    return "turn" not in offer["args"]
