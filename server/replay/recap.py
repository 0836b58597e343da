"""What a seat missed: what happened, what was said to her, and what changed for her characters."""

import re
from collections.abc import Iterator
from typing import Any

from ...events.table import Said
from ...games.chronicle import Style
from ...games.views import past_view
from .frames import Sections
from .reading import Past
from .story import Line, Story

FURTHEST = 3_000
"""A recap is for reading: it looks at no more than the latest events."""
MOST_LINES = 8
MOST_MESSAGES = 20
_LONGEST_LINE = 400
_MILESTONES = frozenset(
    {"scene_set", "bookmarked", "vote_closed", "character_added", "character_retired"}
    | {"seat_joined", "evening_started", "evening_ended"}
)


async def recap(past: Past, after: int | None, language: str) -> dict[str, Any]:
    """Without `after`, since the last thing that the seat did."""
    outline, head, me = await past.outline(), past.state.seq, past.viewer.own
    after = min(outline.last_acts.get(me.id, 0) if after is None else after, head)
    start = max(after, head - FURTHEST)
    story, struck = Story(past.rulebook.texts, language, Style()), set(outline.struck)
    before = await past.view_at(start) if start else {}
    lines = [
        line
        async for frames in past.frames(await past.reel(start), head)
        for frame in frames
        for line in story.lines(frame)
        if line.seq not in struck
    ]
    now = past_view(past.rulebook, past.state, past.viewer)
    own = {each["id"]: each["name"] for each in now["characters"] if each["seat"] == me.id}
    called = re.compile(
        "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in (me.name, *own.values())), re.I
    )
    to_me: list[Line] = []
    mine: list[Line] = []
    others: list[Line] = []
    for line in lines:
        kind, data = line.body.get("type"), line.body.get("data", {})
        for_me = me.id in line.body.get("to", ())
        if kind == Said.TYPE:
            if line.body["by"] != me.id:
                (to_me if for_me or called.search(data["text"]) else others).append(line)
        elif for_me or data.get("seat") == me.id or data.get("character") in tuple(own):
            mine.append(line)
        elif kind:
            others.append(line)
    telling = sorted(others, key=lambda line: _weight(line, story))[-MOST_LINES:]
    return {
        "after": after,
        "head": head,
        "partial": start > after,
        "messages": sum(line.body.get("type") == Said.TYPE for line in lines),
        "rolls": sum(line.is_roll for line in lines),
        "happened": _listed(sorted(telling, key=lambda line: line.seq)),
        "to_me": _listed(to_me[-MOST_MESSAGES:]),
        "mine": _listed(mine[-MOST_LINES:]),
        "stress": list(_stress(before, now, own, story)),
        "left_out": len(lines) - len(telling) - len(to_me[-MOST_MESSAGES:] + mine[-MOST_LINES:]),
    }


def _weight(line: Line, story: Story) -> int:
    """What is told comes before how things came out, and that before the rest."""
    kind = line.body["type"]
    if kind in _MILESTONES or kind.endswith("narrated") or "voice" in line.body["data"]:
        return 3
    if ":verdict}" in (story.narrator.text(f"event.{kind}") or ""):
        return 1 if line.is_roll else 2
    return 1 if kind == Said.TYPE or line.is_roll else 0


def _stress(before: Sections, now: Sections, own: dict[str, str], story: Story) -> Iterator[str]:
    earlier = {each["id"]: each["stress"] for each in before.get("characters", ())}
    for each in now["characters"]:
        if each["id"] in own and each["stress"] != (was := earlier.get(each["id"], 0)):
            yield story.say("stress", name=each["name"], before=was, now=each["stress"])


def _listed(lines: list[Line]) -> list[dict[str, Any]]:
    return [{"seq": line.seq, "at": line.at, "text": _abridged(line.text)} for line in lines]


def _abridged(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE].rstrip() + "…"
