"""The Discord mirror: the public story in as few messages as will hold it, then the mentions."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import Any
from urllib.parse import parse_qs, urlencode

from attrs import define, evolve

from tablee import __version__
from tablee.games import Refusal
from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.rules import Scene
from tablee.games.reports.chronicle import Style
from tablee.projections.table import TABLE
from tablee.projections.visibility import ONLOOKER

from .channel import MINUTE, HookChannel, Next, delay_of
from .courier import Answer, Post
from .guard import Url
from .lines import lines_of, story_of
from .texts import words
from .waits import is_plain_to, reason_of, waits_of

LONGEST = 2000
_HOSTS = re.compile(r"((ptb|canary|www)\.)?discord(app)?\.com\.?")
_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?.*)?")
# A link is left whole, since Discord reads no markup in one and would keep the backslashes.
_LINK_OR_MARKUP = re.compile(
    r"(https?://[a-z0-9][\w./%?=&#+:-]*[a-z0-9/])(?!\S)|[\\*_~|`\[\]<>#]", re.ASCII | re.IGNORECASE
)
_LIST = re.compile(r"^([ \t]*\d*)(-|(?<=\d)\.(?= ))", re.MULTILINE)
_WHOLE_CHARACTER = re.compile(r"\\.|\*\*|.", re.DOTALL)
_NO_PREVIEWS = 4
_NEEDS_A_THREAD, _TITLE_BLOCKED = 220001, 200001
_PLAIN_TITLE = "Tablée"


def is_discord(url: Url) -> bool:
    return bool(_HOSTS.fullmatch(url.host))


def check_address(url: Url, *, is_allowed: bool) -> None:
    if not (is_allowed or (is_discord(url) and _PATH.fullmatch(url.path))):
        raise Refusal("not_discord")


class _Markup(Style):
    def words(self, text: str) -> str:
        return _LINK_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)

    def strong(self, escaped: str) -> str:
        return f"**{escaped.strip()}**"


@define
class _Piece:
    """A line of the story, or as much of one as a message holds."""

    text: str
    done: Callable[[], None] = lambda: None
    """Moves the progress past it."""
    users: tuple[str, ...] = ()
    """Those whom it may ping."""


_Message = list[_Piece]


class Discord(HookChannel):
    GONE = (401, 403, 404)
    _title = ""
    """That of the thread that the next message opens, if it must."""

    @cached_property
    def _messages(self) -> deque[_Message]:
        return deque()

    async def next(self) -> Next | None:
        if not await self.is_on():
            return None
        campaign = self.campaign
        if self._messages and (self._mention_failed() or await self.finds_retractions()):
            self._messages.clear()
        while not self._messages and (entries := await self.next_page()):
            scene = Scene(campaign.rulebook, campaign.state, ONLOOKER)
            self._messages.extend(
                await campaign.reading.runner.call(partial(self._compose, scene, entries))
            )
            if not self._messages:
                self._reach(entries[-1].seq)
        if not self._messages:
            await self._mention()
        return self._post if self._messages else None

    def sent(self, answer: Answer) -> None:
        self._messages.popleft()[-1].done()
        if self._title:
            self._title, self.progress.thread = "", str(answer.json().get("channel_id", ""))[:32]

    def take(self, answer: Answer) -> bool:
        is_changed = answer.status == 400 and self._get_round_refusal(answer)
        is_alive, progress = super().take(answer), self.progress
        if is_changed:
            # Try the changed request at once: it is in memory alone, and a long wait would lose it.
            progress.not_before = 0
        if answer.headers.get("x-ratelimit-remaining") == "0":
            reset = self.now() + delay_of(answer.headers.get("x-ratelimit-reset-after"))
            progress.not_before = max(progress.not_before, reset)
        return is_alive or is_changed

    def delay_asked(self, answer: Answer) -> int:
        return max(super().delay_asked(answer), delay_of(answer.json().get("retry_after")))

    def _mention_failed(self) -> bool:
        """If so it is made again for the next try, when she may no longer be awaited."""
        return bool(self._messages[0][0].users and self.progress.tries)

    def _get_round_refusal(self, answer: Answer) -> bool:
        """Change a request that Discord will never take. Returns whether it could.

        A forum wants a thread. A server's filter may refuse some words, which must not hold up the
        rest: a title is replaced, and on a retry a message is halved until their line is alone,
        then that is replaced.
        """
        message, code = self._messages[0], answer.json().get("code")
        if code == _NEEDS_A_THREAD and not self._title:
            self._title = self.campaign.state[TABLE].name[:50]
            return True
        if code == _TITLE_BLOCKED and self._title not in ("", _PLAIN_TITLE):
            self._title = _PLAIN_TITLE
            return True
        if code in (_NEEDS_A_THREAD, _TITLE_BLOCKED):
            return False
        if message[0].users or not self.progress.tries:
            return False
        if half := len(message) // 2:
            self._messages[0] = message[half:]
            self._messages.appendleft(message[:half])
            return True
        if message[0].text == (refused := words("refused", self.subscription.destination.language)):
            # The line was not the cause, so the next try has it again.
            self._messages.clear()
            return False
        message[0].text = refused
        return True

    def _compose(self, scene: Scene, entries: list[LogEntry]) -> list[_Message]:
        story = story_of(scene, self.subscription.destination.language, _Markup())
        messages: list[_Message] = []
        explained = 0
        for entry, line in lines_of(story, entries):
            if line and not self.is_retracted(entry):
                text = _LIST.sub(r"\1\\\2", line.text)
                # A command's events all carry its reason; once is enough.
                if explained != entry.step and (reason := story.override(line)):
                    explained, text = entry.step, f"{text} ({reason})"
                done = self.progress.pieces if entry.seq == self.cursor + 1 else 0
                for count, piece in enumerate(islice(_pieces(text), done, None), done + 1):
                    if not messages or _length(f"{_content(messages[-1])}\n{piece}") > LONGEST:
                        messages.append([])
                    messages[-1].append(_Piece(piece, partial(self._reach, entry.seq - 1, count)))
            if messages:
                messages[-1][-1].done = partial(self._reach, entry.seq)
        return messages

    def _reach(self, seq: int, pieces: int = 0) -> None:
        self.progress.cursor, self.progress.pieces = seq, pieces

    async def _mention(self) -> None:
        """Queue one message for those who are newly awaited. It holds no user's words."""
        campaign, progress = self.campaign, self.progress
        language, calls, told = self.subscription.destination.language, {}, {}
        onlooker = Scene(campaign.rulebook, campaign.state, ONLOOKER)
        for seat in campaign.state[TABLE].seated():
            if seat.id in self.mentions:
                waits = await waits_of(campaign, seat, language)
                waits = [each for each in waits if is_plain_to(onlooker, seat.id, each)]
                known = progress.told[seat.id] = [
                    each for each in progress.told.get(seat.id, ()) if each in waits
                ]
                new = [each for each in waits if each not in known]
                if new and self.may_send(seat.id, MINUTE):
                    calls[self.mentions[seat.id]], told[seat.id] = (
                        words(reason_of(new[0]), language),
                        waits,
                    )

        def done() -> None:
            progress.told |= told
            for id_ in told:
                self.count(id_, MINUTE)

        # If play has moved meanwhile, its story goes first.
        if calls and self.cursor == campaign.state.seq and await self._last_move_is_public():
            content = "\n".join(f"<@{user}> {text}" for user, text in calls.items())
            self._messages.extend([_Piece(each, users=tuple(calls))] for each in _pieces(content))
            self._messages[-1][-1].done = done

    async def _last_move_is_public(self) -> bool:
        seqs = self.campaign.state.steps[-1].seqs if self.campaign.state.steps else ()
        entries = await self.read(ONLOOKER, seqs[0] - 1, len(seqs)) if seqs else []
        return not entries or any(each.body for each in entries)

    def _post(self) -> Post:
        message, url = self._messages[0], Url.of(self.subscription.destination.address)
        path, _, query = url.path.partition("?")
        # Without `wait`, Discord answers 204 even for a message that it then loses.
        asked = {"wait": "true"}
        if thread := self.progress.thread or parse_qs(query).get("thread_id", [""])[0]:
            asked["thread_id"] = thread
        body: dict[str, Any] = {"content": _content(message), "flags": _NO_PREVIEWS}
        users = message[0].users
        body["allowed_mentions"] = {"parse": [], "users": users} if users else {"parse": []}
        if self._title:
            body["thread_name"] = self._title
        agent = f"DiscordBot ({self.subscription.destination.origin}, {__version__})"
        headers = {"content-type": "application/json", "user-agent": agent}
        return Post(
            evolve(url, path=f"{path}?{urlencode(asked)}"), json.dumps(body).encode(), headers
        )


def _content(message: _Message) -> str:
    return "\n".join(each.text for each in message)


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(text: str) -> Iterator[str]:
    """A line cut to fit in messages: at a space where there is one, and never inside an escape."""
    while _length(text) > LONGEST:
        end = size = 0
        for each in _WHOLE_CHARACTER.finditer(text):
            if (size := size + _length(each[0])) > LONGEST:
                break
            end = each.end()
        cut = max(text.rfind(each, LONGEST // 4, end) for each in " \n")
        end = cut if cut > 0 else end
        if piece := text[:end].strip():
            yield piece
        text = _LIST.sub(r"\1\\\2", text[end:].lstrip(), 1)
    if text.strip():
        yield text
