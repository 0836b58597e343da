"""Servers that share a store send each other reports of what is not in the log, such as presence.

A server listens on a channel of its own, and on that of each campaign that it holds. It says on a
campaign's channel that it has come or gone. Other reports go to the servers that hold the campaign
too, its peers, and only when something changes.

The log does not depend on reports: the store alone orders events.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Protocol

from attrs import Factory, define
from twisted.internet.interfaces import IDelayedCall

from tablee.clients.shared.lock import Lock
from tablee.events.serialize import MALFORMED
from tablee.server.runtime.reactor import Reactor, cancel, spawn
from tablee.server.store import SharedStore, StoreError

from .reports import Notifications, Report


class Member(Protocol):
    """A campaign that is loaded on this server."""

    id: str

    @property
    def nodes(self) -> Collection[str]:
        """The other servers whose reports it has."""

    def report(self) -> Report: ...

    def hear(self, node: str, report: Report | None) -> None:
        """Take another server's report, or None if that server is gone from the campaign."""

    def check_head(self, head: bytes | None) -> None:
        """Catch up if the store's last head, None for a deleted campaign, is not this copy's."""

    def pulse(self) -> None:
        """Tell its clients that the store has answered."""

    def store_failed(self, error: StoreError) -> None: ...


@define
class _Peer:
    heard_at: float
    campaigns: set[str] = Factory(set)


class Peers:
    def __init__(self, reactor: Reactor, store: SharedStore, node: str) -> None:
        self.members: dict[str, Member] = {}
        self.doubted: set[str] = set()
        """The campaigns of which a commit may have gone unreported."""
        self._reactor = reactor
        self._store = store
        self._own_channel = f"node {node}"
        self._notifications = Notifications(node)
        self._peers: dict[str, _Peer] = {}
        self._unsent: dict[str, bool] = {}
        """The campaigns to report on: true for their own channel, false for their peers alone."""
        self._is_beat_due = False
        self._sending = Lock()
        self._next_send: IDelayedCall | None = None
        self._stopped = False

    async def start(self) -> None:
        await self._store.listen(self._hear, self._listening)
        self._store.subscribe(self._own_channel, on=True)

    async def stop(self) -> None:
        self._stopped = True
        cancel(self._next_send)
        await self._send()

    def enter(self, member: Member) -> None:
        self.members[member.id] = member
        self._store.subscribe(member.id, on=True)

    def leave(self, member: Member) -> None:
        del self.members[member.id]
        for node in member.nodes:
            self._unshare(node, member.id)
        self._store.subscribe(member.id, on=False)
        self.tell(member.id, everyone=True)

    def tell(self, campaign: str, *, everyone: bool = False) -> None:
        """Queue a campaign's report. Those of one turn of the reactor are sent together."""
        self._unsent[campaign] = everyone or self._unsent.get(campaign, False)
        self._send_soon()

    def beat(self, silent_since: float) -> None:
        """Tell peers that this server lives, forget the silent ones, and retry a failed send."""
        for node, peer in list(self._peers.items()):
            if peer.heard_at <= silent_since:
                for id_ in sorted(peer.campaigns):
                    self._take(self.members[id_], node, None)
                    # If it was only frozen, it will find this and report again.
                    self.tell(id_, everyone=True)
        if self._peers or self._unsent:
            self._is_beat_due = True
            self._send_soon()

    def _listening(self, channels: list[str]) -> None:
        """Start afresh in each campaign: what was said before now may have been missed."""
        for id_ in channels:
            if member := self.members.get(id_):
                for node in list(member.nodes):
                    self._take(member, node, None)
                self.doubted.add(id_)
                self.tell(id_, everyone=True)

    def _send_soon(self) -> None:
        if self._next_send is None and not self._stopped:
            self._next_send = self._reactor.callLater(0, lambda: spawn(self._send()))

    async def _send(self) -> None:
        async with self._sending:
            unsent, self._unsent, self._next_send = self._unsent, {}, None
            try:
                if notifications := self._written(unsent):
                    await self._store.broadcast(notifications)
            except StoreError:
                self._unsent |= dict.fromkeys(unsent, True)

    def _written(self, unsent: dict[str, bool]) -> list[tuple[str, bytes]]:
        write, written = self._notifications.write, []
        by_node = defaultdict[str, dict[str, Report | None]](dict)
        if self._is_beat_due:
            self._is_beat_due = False
            by_node.update({node: {} for node in self._peers})
        for id_, everyone in unsent.items():
            member = self.members.get(id_)
            report = member.report() if member else None
            if everyone:
                written += [(id_, each) for each in write({id_: report}, wants_replies=True)]
            elif member:
                for node in member.nodes:
                    by_node[node][id_] = report
        for node, reports in by_node.items():
            written += [(f"node {node}", each) for each in write(reports, wants_replies=False)]
        return written

    def _hear(self, notification: bytes) -> None:
        try:
            node, wants_replies, reports = self._notifications.read(notification)
        except MALFORMED:
            # It may come from another release. Events are still found by checking heads.
            return
        if peer := self._peers.get(node):
            peer.heard_at = self._reactor.seconds()
        for id_, report in reports.items():
            if member := self.members.get(id_):
                if report and (wants_replies or node not in member.nodes):
                    self.tell(id_)
                self._take(member, node, report)

    def _take(self, member: Member, node: str, report: Report | None) -> None:
        if report is None:
            self.doubted.add(member.id)
            self._unshare(node, member.id)
        elif node not in member.nodes:
            self._peers.setdefault(node, _Peer(self._reactor.seconds())).campaigns.add(member.id)
        member.hear(node, report)

    def _unshare(self, node: str, campaign: str) -> None:
        if peer := self._peers.get(node):
            peer.campaigns.discard(campaign)
            if not peer.campaigns:
                del self._peers[node]
