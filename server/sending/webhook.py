"""Webhooks: one request for each public event, signed as Standard Webhooks says."""

import hmac
import json
from base64 import b64encode
from collections import deque
from datetime import UTC, datetime
from functools import cached_property, partial

from tablee.games.contract.read_model import LogEntry
from tablee.games.contract.rules import Scene
from tablee.games.reports.chronicle import Style
from tablee.projections.visibility import ONLOOKER

from .channel import SECOND, HookChannel, Next
from .courier import Answer, Post
from .guard import Url
from .lines import lines_of, story_of


def shown_secret(secret: bytes) -> str:
    return f"whsec_{b64encode(secret).decode()}"


class Webhook(HookChannel):
    GONE = (410,)

    @cached_property
    def _bodies(self) -> deque[tuple[int, bytes]]:
        return deque()

    async def next(self) -> Next | None:
        if not await self.is_on():
            return None
        campaign = self.campaign
        if self._bodies and await self.finds_retractions():
            self._bodies.clear()
        while not self._bodies and (entries := await self.next_page()):
            scene = Scene(campaign.rulebook, campaign.state, ONLOOKER)
            self._bodies.extend(
                await campaign.reading.runner.call(partial(self._compose, scene, entries))
            )
            if not self._bodies:
                self.progress.cursor = entries[-1].seq
        return partial(self._post, *self._bodies[0]) if self._bodies else None

    def sent(self, answer: Answer) -> None:
        self.progress.cursor = self._bodies.popleft()[0]

    def _compose(self, scene: Scene, entries: list[LogEntry]) -> list[tuple[int, bytes]]:
        story, bodies = story_of(scene, self.subscription.destination.language, Style()), []
        for entry, line in lines_of(story, entries):
            if entry.body:
                data = {"seq": entry.seq, "campaign": self.campaign.id, "step": entry.step}
                told = {"by": entry.by, "event": entry.data, "line": line.text if line else ""}
                if self.is_retracted(entry):
                    told |= {"event": {**entry.data, "text": ""}, "line": ""}
                at = datetime.fromtimestamp(entry.at / SECOND, UTC).isoformat("T", "milliseconds")
                body = {
                    "type": entry.type,
                    "timestamp": at.replace("+00:00", "Z"),
                    "data": data | told,
                }
                bodies.append(
                    (entry.seq, json.dumps(body, ensure_ascii=False, default=bytes.hex).encode())
                )
        return bodies

    def _post(self, seq: int, body: bytes) -> Post:
        destination = self.subscription.destination
        id_, timestamp = f"{self.subscription.id}_{seq}", str(self.now() // SECOND)
        signature = hmac.digest(destination.secret, f"{id_}.{timestamp}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "webhook-id": id_,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
        return Post(Url.of(destination.address), body, headers)
