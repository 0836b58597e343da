"""Adding an adventure to a binder. It never changes or replaces an entry that is there."""

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import IO

from attrs import define, evolve

from tablee.games import Refusal, Scene
from tablee.games.features.binder.events import EntryWritten
from tablee.games.features.binder.index import INDEX, Entry, Index
from tablee.games.features.binder.writing import NewEntry, checked
from tablee.games.features.maps.projections import SHELF, Shelf
from tablee.games.features.maps.shelf import NewMap
from tablee.games.features.pictures import Image
from tablee.projections.table import Seat
from tablee.server.campaign.campaign import Campaign
from tablee.server.images.converting import ENTRY_PICTURE, LARGEST_FILE, convert
from tablee.server.images.maps import Take
from tablee.server.images.pyramid import LARGEST_MAP
from tablee.server.readmodels.stored import StoredLog
from tablee.server.runtime.threads import Runner

from . import layouts, reading
from .exporting import picture_at, version_at
from .unzip import File


@define
class Import:
    new: list[NewEntry]
    entries: int
    """How many the adventure has, new or not."""
    namesakes: int
    """How many of the new ones have the folder and the title of an entry that says otherwise."""
    left_out: list[str]


async def prepare(
    campaign: Campaign, seat: Seat, file: IO[bytes], take: Take, name: str = ""
) -> Import:
    """Read and check a whole file, in threads and in the picture worker. Nothing is logged:
    only the pictures of maps are stored, by `take`.
    """
    # A runner of its own, or the table's reads and searches would wait for it.
    runner, log = campaign.services.runner(), campaign.reading.log(campaign.position)
    scene = Scene(campaign.rulebook, campaign.state, seat)
    contents = await runner.call(lambda: reading.read(scene, file, name))
    files = {each.path: each for note in contents.notes for each in note.pictures.values()}
    digests: dict[str, bytes] = {}
    converted: dict[bytes, Image] = {}

    def unpacked(each: File) -> bytes:
        content = each.read() if each.size <= LARGEST_FILE else b""
        digests[each.path] = sha256(content).digest()
        return content

    for each in files.values():
        content = await runner.call(partial(unpacked, each))
        if content and digests[each.path] not in converted:
            # One picture that cannot be read should not keep out hundreds of notes.
            with suppress(Refusal):
                converted[digests[each.path]] = await convert(
                    campaign.services.reactor, BytesIO(content), ENTRY_PICTURE, campaign.id
                )
    images = {path: converted[digest] for path, digest in digests.items() if digest in converted}
    found = Import([], len(contents.notes), 0, [*sorted(files.keys() - images), *contents.left_out])

    maps = [await _map_in(x.map, runner, take) if x.map else None for x in contents.notes]

    async def sort_out() -> None:
        binder = _Binder(log, seat, await log.value_of(INDEX), await log.value_of(SHELF))
        for note, map_ in zip(contents.notes, maps, strict=True):
            paths = {name: each.path for name, each in note.pictures.items() if each.path in images}
            entry = evolve(note.entry, pictures={name: images[at] for name, at in paths.items()})
            entry = evolve(entry, map=map_.added if map_ else None)
            written = checked(scene, entry)
            pictures = {name: {digests[at], _digest(images[at])} for name, at in paths.items()}
            if not await binder.has(written, pictures, map_.map.picture if map_ else None):
                found.new.append(entry)
                found.namesakes += binder.has_place(written)

    await runner.run(sort_out())
    return found


async def _map_in(files: reading.MapFiles, runner: Runner, take: Take) -> NewMap:
    pictured = None
    if files.picture:
        with reading.naming(files.picture.path):
            if files.picture.size > LARGEST_MAP:
                raise Refusal("too_large", most=LARGEST_MAP)
            pictured = await take(BytesIO(await runner.call(files.picture.read)))
    with reading.naming(files.named.path):
        return await runner.call(partial(layouts.laid_out, files.layout, pictured))


def _digest(image: Image) -> bytes:
    return sha256(image.webp).digest()


def _gist(written: EntryWritten, map_picture: str | None) -> bytes:
    parts = (written.kind, written.title, written.folder, written.text, written.play, map_picture)
    return sha256(json.dumps((parts, sorted(written.pictures)), sort_keys=True).encode()).digest()


class _Binder:
    """Finds the entries that are there already, even if the GM has since edited or moved them."""

    def __init__(self, log: StoredLog, seat: Seat, index: Index, shelf: Shelf) -> None:
        self._log, self._seat, self._shelf = log, seat, shelf
        self._unread = defaultdict[str, list[Entry]](list)
        """By each of their titles, past or present."""
        self._pictures = defaultdict[bytes, list[dict[str, int]]](list)
        """By `_gist`, the pictures of each version that has been read."""
        self._places = set()
        for _, entry in index.shared():
            for name in () if entry.removed else (entry.title, *entry.aliases):
                self._unread[name].append(entry)
                self._places.add((entry.folder, entry.title))

    def has_place(self, written: EntryWritten) -> bool:
        return (written.folder, written.title) in self._places

    async def has(
        self, written: EntryWritten, pictures: Mapping[str, set[bytes]], map_picture: str | None
    ) -> bool:
        """`pictures` gives the digests that each may have: as it came, and as it was converted."""
        for entry in self._unread.pop(written.title, ()):
            for seq in entry.versions:
                version = await version_at(self._log, seq)
                for folder in {version.folder, entry.folder}:
                    its_map = self._shelf.pictures.get(version.entry)
                    self._pictures[_gist(evolve(version, folder=folder), its_map)].append(
                        version.pictures
                    )
        for seqs in self._pictures[_gist(written, map_picture)]:
            logged = {
                name: await picture_at(self._log, self._seat, seq) for name, seq in seqs.items()
            }
            if all(image and _digest(image) in pictures[name] for name, image in logged.items()):
                return True
        return False
