"""What one device is pushed: that her seat is awaited, has been written to, or is running late."""

import hmac
import json
import re
from collections.abc import Callable
from functools import partial

from attrs import frozen

from tablee.events.table import LinkReissued, Said
from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.rules import Scene
from tablee.games.features.hooks import HookRemoved, PushDropped
from tablee.games.features.waiting.deadlines import Clock, known
from tablee.games.reports.chronicle import Style
from tablee.games.reports.text_match import normalized
from tablee.projections.characters import CHARACTERS
from tablee.projections.table import TABLE, Seat
from tablee.server.host.deadlines import time_left

from . import subscriptions, web_push
from .channel import DAY, MINUTE, SECOND, Channel, Next
from .courier import Answer, Post
from .guard import Url
from .lines import story_of
from .texts import duration, words
from .waits import reason_of, waits_of

PACES = {"awaited": MINUTE, "message": 5 * MINUTE, "reminder": MINUTE}
_MOST_UNREAD = 99
_LONGEST_TEXT = 300
_TIME_TO_PLAY = 30 * MINUTE
"""What a reminder leaves her between the deadline and her quiet hours."""
_NO_CONTACT = re.compile(
    r"http:.*|https://(.*\.)?(localhost|local|invalid)(:\d+)?|https://[\d.:\[\]]+"
)


@frozen
class _Notice:
    kind: str
    text: str
    panel: str
    lifetime: int
    done: Callable[[], None]


class Push(Channel):
    GONE = (404, 410)
    _notice: _Notice

    async def next(self) -> Next | None:
        campaign, progress = self.campaign, self.progress
        if progress.is_dead:
            return None
        if not (scene := await self._catch_up()):
            await subscriptions.remove(campaign.services.store, self.subscription)
            return None
        seat, language = scene.seat, self.subscription.destination.language
        waits = await waits_of(campaign, seat, language)
        clocks = await self._clocks(scene, waits)
        known = [*waits, *(clock.id for clock in clocks)]
        told = progress.told[seat.id] = [
            each for each in progress.told.get(seat.id, ()) if each in known
        ]
        due = [
            (clock, end)
            for clock, end in clocks.items()
            if clock.id not in told and self._is_time(clock, end)
        ]
        new = [each for each in waits if each not in told]
        if seat.id in campaign.presence.looking:
            told += [*new, *(clock.id for clock, _ in due)]
            progress.unread.clear()
            return None
        if not (due or new or progress.unread) or self._is_quiet():
            return None
        notice = (
            self._reminder(due, new, told) or self._call(new, told) or await self._message(scene)
        )
        if not notice:
            return None
        self._notice = notice
        return partial(self._post, notice)

    def sent(self, answer: Answer) -> None:
        self._notice.done()
        self.count(self._notice.kind, PACES[self._notice.kind])

    async def drop(self) -> None:
        """Its row stays, so that a page that gives the address again is told to get another."""
        campaign, seat = self.campaign, self.subscription.destination.seat
        event = PushDropped(seat)
        await campaign.change(lambda: campaign.referee.note(campaign.state, None, event, (seat,)))
        self.progress.is_dead, self.progress.not_before = True, 0

    async def _catch_up(self) -> Scene | None:
        """Note the messages for her, up to the end of the log. None if she has lost the seat."""
        campaign, destination, unread = (
            self.campaign,
            self.subscription.destination,
            self.progress.unread,
        )
        while True:
            seat = campaign.state[TABLE].seats[destination.seat]
            scene = Scene(campaign.rulebook, campaign.state, seat)
            if seat.removed:
                return None
            if not (entries := await self.read(seat, self.cursor)):
                return scene
            if any(
                each.type == LinkReissued.TYPE and each.data["seat"] == seat.id for each in entries
            ):
                return None
            calling = await campaign.reading.runner.call(partial(_calling, scene, entries))
            for entry in entries:
                if entry.seq in calling or await self._answers_her(seat, entry):
                    unread[str(entry.seq)] = entry.seq
                elif entry.type == "message_retracted":
                    unread.pop(str(entry.data["seq"]), None)
                elif entry.type == "message_edited" and str(entry.data["seq"]) in unread:
                    unread[str(entry.data["seq"])] = entry.seq
            for old in list(unread)[:-_MOST_UNREAD]:
                del unread[old]
            self.progress.cursor = entries[-1].seq

    async def _answers_her(self, seat: Seat, entry: LogEntry) -> bool:
        if entry.type != Said.TYPE or entry.by == seat.id or not entry.data.get("reply"):
            return False
        return any(each.by == seat.id for each in await self.read(seat, entry.data["reply"] - 1, 1))

    async def _clocks(self, scene: Scene, waits: list[str]) -> dict[Clock, int]:
        """The clocks that run against her, with the time at which each ends."""
        reasons = set(map(reason_of, waits))
        hers = (
            each
            for each in known(scene)
            if each.kind in reasons or (each.kind == "check" and "turn" in reasons)
        )
        return {
            each: self.now() + int(await time_left(self.campaign, each) * SECOND) for each in hers
        }

    def _is_time(self, clock: Clock, end: int) -> bool:
        """Whether to remind her now: with a quarter of the time left, or before her quiet hours."""
        at, quiet = end - min(clock.seconds * SECOND // 4, DAY), self.subscription.destination.quiet
        if quiet and (period := quiet.around(at)) and period[1] + _TIME_TO_PLAY > end:
            at = period[0] - _TIME_TO_PLAY
        if at > self.now():
            self.wake(at)
        return at <= self.now() < end

    def _is_quiet(self) -> bool:
        quiet = self.subscription.destination.quiet
        if period := quiet and quiet.around(self.now()):
            self.wake(period[1])
        return bool(period)

    def _reminder(
        self, due: list[tuple[Clock, int]], new: list[str], told: list[str]
    ) -> _Notice | None:
        if not (due and self.may_send("reminder", PACES["reminder"])):
            return None
        (clock, end), language = (
            min(due, key=lambda each: each[1]),
            self.subscription.destination.language,
        )
        left = end - self.now()
        text = words(f"reminder.{clock.kind}", language).format(left=duration(left // SECOND))
        return _Notice(
            "reminder",
            text,
            "play",
            left,
            lambda: told.extend([*new, *(each.id for each, _ in due)]),
        )

    def _call(self, new: list[str], told: list[str]) -> _Notice | None:
        if not (new and self.may_send("awaited", PACES["awaited"])):
            return None
        text = words(reason_of(new[0]), self.subscription.destination.language)
        return _Notice("awaited", text, "play", 3 * DAY, lambda: told.extend(new))

    async def _message(self, scene: Scene) -> _Notice | None:
        unread, language = self.progress.unread, self.subscription.destination.language
        if not (unread and self.may_send("message", PACES["message"])):
            return None
        # It is read again, as her seat is now: she may no longer be allowed to see it.
        (entry,) = await self.read(scene.seat, next(reversed(unread.values())) - 1, 1)
        if not (line := story_of(scene, language, Style()).line(entry, ())):
            unread.popitem()
            return await self._message(scene)
        text = line.text if len(line.text) <= _LONGEST_TEXT else f"{line.text[:_LONGEST_TEXT]}…"
        if entry.type == Said.TYPE and entry.to:
            text = words("whisper", language).format(text=text)
        if len(unread) > 1:
            text = words("several", language).format(text=text, count=len(unread))
        return _Notice("message", text, "chronicle", 3 * DAY, unread.clear)

    def _post(self, notice: _Notice) -> Post:
        campaign, destination = self.campaign, self.subscription.destination
        url, services = Url.of(destination.address), campaign.services
        # A later notice with the same tag replaces this one, on the device and while it waits.
        tag = f"{campaign.id} {notice.panel}"
        message = {
            "title": campaign.state[TABLE].name,
            "body": notice.text,
            "tag": tag,
            "lang": destination.language,
            "open": f"#seat={campaign.id}.{destination.seat}&panel={notice.panel}",
        }
        plain = json.dumps(message, ensure_ascii=False).encode()
        body = web_push.encrypted(
            plain, destination.public_key, destination.secret, services.entropy(16)
        )
        # Apple refuses a contact that is not a public address.
        contact = (
            "mailto:host@example.org"
            if _NO_CONTACT.fullmatch(destination.origin)
            else destination.origin
        )
        headers = {
            "authorization": web_push.authorization(services.keys, url.origin, contact, self.now()),
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "topic": hmac.digest(destination.secret, tag.encode(), "sha256")[:16].hex(),
            "ttl": str(max(1, notice.lifetime // SECOND)),
            "urgency": "high" if notice.panel == "play" else "normal",
        }
        return Post(url, body, headers)


def _calling(scene: Scene, entries: list[LogEntry]) -> set[int]:
    """The seqs of others' messages that are whispered to her or name her, and of her dead hooks."""
    me = scene.seat
    hers = (one for one in scene[CHARACTERS].values() if one.seat == me.id and not one.retired)
    names = {me.name, *(one.name for one in hers)}
    # Friends use a first name, but an article is none.
    names |= {first for first in (name.split()[0] for name in names) if len(first) > 3}
    named = re.compile(
        rf"(?<![^\W_])({'|'.join(re.escape(normalized(each)) for each in names)})(?![^\W_])"
    )

    def calls(entry: LogEntry) -> bool:
        if entry.type == HookRemoved.TYPE:
            return entry.data["seat"] == me.id and "reason" in entry.data
        if entry.type != Said.TYPE or entry.by == me.id:
            return False
        return entry.to is not None or bool(named.search(normalized(entry.data["text"])))

    return {entry.seq for entry in entries if calls(entry)}
