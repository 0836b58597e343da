"""Campaigns that go on from a copy: an import, a fork or a restored backup.

A copy is written page by page, and exists only once its new epoch lists it.
"""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import BinaryIO

from attrs import frozen

from tablee.events.audit.archive import ArchiveReader, BadArchive, BlobPart
from tablee.events.audit.links import Link, link_of, pack_links, unpack_links
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED, from_plain, unpack
from tablee.events.table import EpochStarted, Reason
from tablee.games import Refusal, Text
from tablee.games.contract.names import visible_name
from tablee.games.engine.referee import Referee
from tablee.games.features.waiting.deadlines import CLOCKS
from tablee.games.rerun.findings import Differs
from tablee.games.rerun.versions import Versions
from tablee.projections.state import State
from tablee.projections.table import TABLE, Table
from tablee.server.campaign.appends import append_of
from tablee.server.campaign.versions import refuse_if_behind, versions_in, with_versions
from tablee.server.keys import new_token
from tablee.server.readmodels import checkpoints
from tablee.server.readmodels.loading import END, Loaded, load, logged, pages, reporting_damage
from tablee.server.readmodels.prebuild import Caches, CopyCaches
from tablee.server.services import Services, in_threads
from tablee.server.store import Append, Conflict, Damaged, StoreError, StoreFull, blobs, due

from .maps import MapsInLog, parts_of

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_PAGE = 200
_PAGE_BYTES = 2**20
MOST_LINKS_BYTES = 2 * 2**20
"""Every device at the table is sent the event that holds them."""


@frozen
class Copy:
    table: Table
    invite: str
    tokens: Mapping[str, str]
    """By seat."""


class _Draft:
    """A log being written under an id that nobody can reach yet.

    It is folded on the way, which shows that it loads and leaves it with its caches.
    """

    def __init__(self, services: Services, wished_id: str | None) -> None:
        self._services = services
        self._copy_caches: CopyCaches | None = None
        self.id = wished_id or new_token(services.entropy, 9)
        self.is_begun = False
        self.maps = MapsInLog()

    async def write(self, records: Sequence[Record]) -> None:
        with reporting_damage():
            self._copy_caches = self._copy_caches or CopyCaches(
                self._services.library.start(records[0])
            )
        try:
            await self._services.store.append(Append(self.id, records))
        except Conflict:
            if self.is_begun:
                raise
            self.id = new_token(self._services.entropy, 9)
            await self._services.store.append(Append(self.id, records))
        self.is_begun = True
        await self._copy_caches.take(self._caches(), records)
        self.maps.take(records)

    async def write_blob(self, it: BlobPart) -> None:
        if it.blob in self.maps.pictures.values():
            await blobs.put(self._services.store, self.id, it.blob, it.part, it.data)

    async def finish(self) -> Loaded:
        assert self._copy_caches is not None
        await self._copy_caches.finish(self._caches())
        return Loaded(self._copy_caches.whole.position, {}, 0)

    def _caches(self) -> Caches:
        return Caches(self._services.store, self._services.library, self.id)


@asynccontextmanager
async def _drafting(services: Services, wished_id: str | None = None) -> AsyncIterator[_Draft]:
    draft = _Draft(services, wished_id)
    try:
        yield draft
    except BaseException as error:
        if draft.is_begun:
            with suppress(StoreError):
                await services.store.discard(draft.id)
        if isinstance(error, StoreFull):
            raise Refusal("storage_full") from error
        raise


def _pages_in(archive: ArchiveReader, versions: Versions) -> Iterator[list[Record] | BlobPart]:
    page, size = list[Record](), 0
    for item in archive.contents():
        if isinstance(item, Record):
            # A log that is already at fault can be imported, and `verify` goes on saying so.
            with suppress(Differs):
                versions.take(item.seq, archive.auditor.body or {})
            page.append(item)
            size += len(item.body or b"")
        if page and (len(page) == _PAGE or size > _PAGE_BYTES or isinstance(item, BlobPart)):
            yield page
            page, size = [], 0
        if isinstance(item, BlobPart):
            yield item
    if page:
        yield page


@in_threads
async def import_archive(services: Services, file: BinaryIO, id_: str | None = None) -> Copy:
    """Import a full archive. Unless given an id, it keeps its own, if this store has it free."""
    try:
        archive = ArchiveReader(file, services.library.die_sizes)
        if archive.header.seat is not None:
            raise Refusal("partial_archive")
        wished = id_ or archive.header.campaign
        # Look the id up first: an append of pages that the store already has raises no conflict.
        is_free = _ID.fullmatch(wished) and not await services.store.listing(wished)
        async with _drafting(services, wished if is_free else None) as draft:
            versions = Versions()
            for page in _pages_in(archive, versions):
                await (draft.write(page) if isinstance(page, list) else draft.write_blob(page))
            copied = await draft.finish()
            refuse_if_behind(copied.position.rulebook, versions.latest)
            assert archive.receipt is not None
            if not any(seat.role == "gm" for seat in copied.position.state[TABLE].seated()):
                raise BadArchive("its table has no GM")
            return await _begin(services, copied, "import", draft.id, archive.receipt.signature)
    except BadArchive as error:
        raise Refusal(error.code, cause=str(error)) from error
    except Refusal as refusal:
        if refusal.code == "campaign_damaged":
            raise Refusal("archive_unreadable", **refusal.details) from refusal
        raise


@in_threads
async def fork(
    services: Services,
    campaign: str,
    at: int | None,
    name: str | None,
    id_: str | None = None,
    announce: Callable[[], Awaitable[object]] | None = None,
) -> Copy:
    """Copy a campaign up to the end of the command that holds event `at`; by default, all.

    `announce` must succeed before the copy can be reached. It is a method of an `OnReactor`.
    """
    store, library = services.store, services.library
    name = Text("name", 120, optional=True).read({"name": name})
    name = name and visible_name(name)
    # Load it only to find its end, so that the sound start of a damaged log can be forked.
    if at and await store.listing(campaign) and await store.read(campaign, at - 1, 1):
        last = await _end_of_command(services, campaign, at)
    else:
        last = (await load(store, library, campaign)).position.state.seq
        if at is not None:
            raise Refusal("out_of_range", field="seq", least=1, most=last)
    async with _drafting(services, id_) as draft:
        async for page in pages(store, campaign, 0, last):
            await draft.write(page)
        for picture in draft.maps.names():
            async for part in parts_of(store, campaign, picture):
                await draft.write_blob(part)
        copied = await draft.finish()
        rulebook = copied.position.rulebook
        with suppress(Damaged):
            # Leave out an add-on that came on after this point.
            since = versions_in(await store.private(campaign)).items()
            used = {n: v for n, v in since if n in rulebook.versions or n.startswith("tablee.")}
            refuse_if_behind(rulebook, used)
        signature = _own_signature(services, copied.position.state)
        links = None if signature else await _links_after(services, campaign, last)
        if announce:
            await announce()
        return await _begin(services, copied, "fork", draft.id, signature, name, links)


async def mark_restored(services: Services, campaign: str) -> None:
    """Start the epoch of a restored campaign, which nobody may be playing. Its links stay valid."""
    caches = Caches(services.store, services.library, campaign)
    if await caches.reaches((done := await caches.progress()).seq + checkpoints.EVERY):
        # Leave a refusal to the load below, which decides whether it can be restored.
        with suppress(Refusal):
            await caches.prepare(done)
    loaded = await load(services.store, services.library, campaign)
    await _begin(
        services, loaded, "restore", campaign, _own_signature(services, loaded.position.state)
    )


async def _end_of_command(services: Services, campaign: str, seq: int) -> int:
    """The last seq of the command that holds this event. If damage may have taken the end of that
    command, the last of the one before."""
    (last,) = await logged(services.store, campaign, seq - 1, 1)
    try:
        async for page in pages(services.store, campaign, seq, END, may_end=True):
            for record in page:
                if "step" not in unpack(record.body or b""):
                    return last.seq
                last = record
    except Damaged:
        if (start := unpack(last.body or b"").get("step", last.seq)) == 1:
            raise
        return int(start) - 1
    return last.seq


async def _links_after(services: Services, campaign: str, seq: int) -> bytes | None:
    """The chain from this event to the next epoch, which holds the old key's signature."""
    links, size = list[Link](), 0
    with suppress(Damaged):
        async for page in pages(services.store, campaign, seq, END, may_end=True):
            for record in page:
                if (body := unpack(record.body or b""))["type"] == EpochStarted.TYPE:
                    return _links_to(from_plain(body["data"], EpochStarted), links)
                links.append(link_of(record))
                if (size := size + len(record.mark) + len(record.digest)) > MOST_LINKS_BYTES:
                    return None
    return None


def _links_to(epoch: EpochStarted, links: list[Link]) -> bytes | None:
    further, signature = list[Link](), epoch.signature
    if epoch.links:
        # It is such a fork itself. It may have been imported with anything in this field.
        try:
            further, signature = unpack_links(epoch.links)
        except MALFORMED:
            return None
    packed = pack_links(links + further, signature) if signature else None
    return packed if packed and len(packed) <= MOST_LINKS_BYTES else None


def _own_signature(services: Services, state: State) -> bytes | None:
    table, signer = state[TABLE], services.keys.signer
    if table.key != signer.key:
        return None
    return signer.receipt(table.campaign, state.seq, state.head).signature


async def _begin(
    services: Services,
    copied: Loaded,
    reason: Reason,
    id_: str,
    signature: bytes | None,
    name: str | None = None,
    links: bytes | None = None,
) -> Copy:
    position, keys, before = copied.position, services.keys, copied.position.state[TABLE]
    past = before.campaign, before.key, position.state.head, signature
    epoch = EpochStarted(reason, id_, name or before.name, keys.signer.key, *past, links=links)
    referee = Referee(position.rulebook, services.now, services.entropy)
    change = referee.start_epoch(position.state, copied.private, epoch)
    change = with_versions(change, copied.private, position.rulebook)
    append, tokens = append_of(change, None, keys, services.entropy)
    await services.store.append(append)
    with suppress(StoreError):
        await services.store.save_snapshot(id_, position.at(change.state).snapshot())
    if change.state[CLOCKS].running:
        # If this fails, the first load does it.
        with suppress(StoreError):
            await due.follow(services.store, id_)
    table = change.state[TABLE]
    return Copy(table, keys.invite(id_, table.invite_generation), tokens)


def links_of(copy: Copy, origin: str) -> dict[str, object]:
    """As the API answers: the first GM's seat and the invite, then a link for every seat."""
    seats = [
        {
            "seat": seat.id,
            "name": seat.name,
            "role": seat.role,
            "token": copy.tokens[seat.id],
            "url": f"{origin}/#token={copy.tokens[seat.id]}",
        }
        for seat in copy.table.seated()
        if seat.id in copy.tokens
    ]
    first = next((each for each in seats if each["role"] == "gm"), seats[0] if seats else {})
    return {
        "campaign": copy.table.campaign,
        "name": copy.table.name,
        "seat": first.get("seat"),
        "token": first.get("token"),
        "invite": copy.invite,
        "invite_url": f"{origin}/#invite={copy.invite}",
        "seats": seats,
    }
