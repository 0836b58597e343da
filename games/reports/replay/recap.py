"""What a seat missed: what happened, what was said to her, and what changed for her characters."""

import re
from bisect import insort
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from tablee.events.table import Said
from tablee.games.features.messages import REVISIONS
from tablee.games.features.talk import NARRATOR
from tablee.games.reports.chronicle import Style
from tablee.games.views.past import Sections, past_view
from tablee.projections.table import Seat

from .messages import Message
from .outline import OUTLINE
from .past import Past
from .story import Line, Story, abridged

FURTHEST = 3_000
"""How many of the latest events a recap looks at, at most."""
MOST_STORY_LINES = 40
MOST_LINES = 8
MOST_MESSAGES = 20
_LONGEST_LINE, _LONGEST_STORY_LINE = 400, 2000
_TURNING_POINTS = ("scene_set", "vote_opened", "vote_closed")
_MILESTONES = frozenset(
    {"bookmarked", "character_added", "character_retired", "seat_joined", "paused"}
    | {"evening_started", "evening_ended", "handout_shown", "entry_shown"}
)


async def recap(past: Past, after: int | None, language: str) -> dict[str, Any]:
    """What happened since event `after`: by default, since the viewer's last command."""
    outline, me, rulebook = await past.log.value_of(OUTLINE), past.viewer.own, past.log.end.rulebook
    after = min(outline.last_acts.get(me.id, 0) if after is None else after, past.head)
    start = max(after, past.head - FURTHEST)
    before, now = await past.view_at(start) if start else {}, past_view(past.log.end, past.viewer)
    story = Story(rulebook.texts, language, Style(), outline.struck)
    own = {each["id"]: each["name"] for each in now["characters"] if each["seat"] == me.id}
    narration = {kind.TYPE for each in rulebook.rules for kind in each.recap_events}
    picked, revisions = _Picked(me, own, story, narration), await past.log.value_of(REVISIONS)
    async for frame in past.frames(await past.builder(start), past.head):
        told = await past.with_messages(frame, revisions)
        for line in story.lines(told):
            # A message is told as it now stands. Only the last word on an older one is news.
            if line.is_revision:
                seq = line.body["data"]["seq"]
                is_news = seq <= start and revisions.latest[seq] == line.seq
            else:
                is_news = not (line.seq in told.messages and told.messages[line.seq].retracted)
            if is_news and not line.is_struck:
                picked.add(line, told.messages)
    happened = _listed(picked.first, story, first=True) + _listed(picked.others, story)
    left_out = picked.left_out()
    return {
        "after": after,
        "head": past.head,
        "partial": start > after,
        "messages": picked.messages,
        "rolls": picked.rolls,
        "happened": sorted(happened, key=lambda line: line["seq"]),
        "to_me": _listed(picked.to_me, story),
        "mine": _listed(picked.mine, story),
        "stress": list(_stress(before, now, own, story)),
        "left_out": sum(left_out.values()),
        "left_out_by_kind": left_out,
    }


class _Picked:
    """The lines worth showing so far. Each list has its own room: talk displaces no story."""

    def __init__(
        self, me: Seat, own: dict[str, str], story: Story, narration: Container[str]
    ) -> None:
        self.first: list[Line] = []
        self.to_me = deque[Line](maxlen=MOST_MESSAGES)
        self.mine = deque[Line](maxlen=MOST_LINES)
        self.others: list[Line] = []
        self.messages = self.rolls = 0
        self._kinds = Counter[str]()
        self._me, self._own, self._story, self._narration = me.id, tuple(own), story, narration
        names = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in (me.name, *own.values()))
        self._called = re.compile("|".join(names), re.I)

    def add(self, line: Line, messages: Mapping[int, Message]) -> None:
        kind, data = line.body.get("type"), line.body.get("data", {})
        for_me, is_talk = self._me in line.body.get("to", ()), kind == Said.TYPE or line.is_revision
        self._kinds[self._kind(line)] += 1
        self.messages += kind == Said.TYPE
        self.rolls += line.is_roll
        is_hers = data.get("seat") == self._me or data.get("character") in self._own
        if not kind or (is_talk and line.body["by"] == self._me):
            return
        if self._rank(line):
            insort(self.first, line, key=self._rank)
            del self.first[:-MOST_STORY_LINES]
        elif is_talk and (for_me or self._addresses_her(line, messages)):
            self.to_me.append(line)
        elif not is_talk and (for_me or is_hers):
            self.mine.append(line)
        else:
            insort(self.others, line, key=self._weight)
            del self.others[:-MOST_LINES]

    def left_out(self) -> dict[str, int]:
        kept = Counter(map(self._kind, (*self.first, *self.to_me, *self.mine, *self.others)))
        return {k: self._kinds[k] - kept[k] for k in ("story", "messages", "rolls", "other")}

    def _addresses_her(self, line: Line, messages: Mapping[int, Message]) -> bool:
        data = line.body["data"]
        now, answered = messages.get(line.seq), messages.get(data.get("reply", 0))
        is_called = self._called.search(now.text if now else data.get("text", ""))
        return bool(is_called or (answered and answered.by == self._me))

    def _kind(self, line: Line) -> str:
        if self._rank(line):
            return "story"
        is_said = line.body.get("type") == Said.TYPE
        return "messages" if is_said else "rolls" if line.is_roll else "other"

    def _rank(self, line: Line) -> int:
        """Her skipped turn, then scenes and votes, then narration. 0 for any other line."""
        kind, data = line.body.get("type", ""), line.body.get("data", {})
        if kind == "turn_ended":
            return 3 if any(each in self._own for each in data.get("characters", ())) else 0
        if kind in _TURNING_POINTS:
            return 2
        is_narrated = kind == Said.TYPE and data.get("voice") == NARRATOR and "to" not in line.body
        return int(is_narrated or kind in self._narration)

    def _weight(self, line: Line) -> int:
        """Among the rest: milestones, then outcomes and characters' words, then rolls and talk."""
        kind = line.body["type"]
        if kind in _MILESTONES:
            return 3
        if ":verdict}" in (self._story.narrator.text(f"event.{kind}") or ""):
            return 1 if line.is_roll else 2
        if kind == Said.TYPE:
            return 2 if "voice" in line.body["data"] else 1
        return int(line.is_roll)


def _stress(before: Sections, now: Sections, own: dict[str, str], story: Story) -> Iterator[str]:
    earlier = {each["id"]: each["stress"] for each in before.get("characters", ())}
    for each in now["characters"]:
        if each["id"] in own and each["stress"] != (was := earlier.get(each["id"], 0)):
            yield story.say("stress", name=each["name"], before=was, now=each["stress"])


def _listed(lines: Iterable[Line], story: Story, *, first: bool = False) -> list[dict[str, Any]]:
    most = _LONGEST_STORY_LINE if first else _LONGEST_LINE
    return [
        {"seq": line.seq, "at": line.at, "type": line.body["type"], "first": first}
        | {"text": abridged(line.text, most), "note": story.note(line)}
        for line in lines
    ]
