"""The pictures of maps: taking one into the store, and making what a seat may see of it.

The store has the file as it came. Decoded maps and encoded tiles are caches of this process.
"""

from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha256
from os import SEEK_END
from tempfile import TemporaryFile
from typing import IO, Any, Generic, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from twisted.internet.defer import DeferredSemaphore

from tablee.clients.shared.lock import Lock
from tablee.events.serialize import pack
from tablee.games import Grid, Refusal
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.region import Region
from tablee.games.features.maps.walls import Walls
from tablee.server.limits.rates import MIB
from tablee.server.runtime.reactor import shielded
from tablee.server.runtime.threads import Runner
from tablee.server.services import Services
from tablee.server.store import StoreFull, blobs

from .converting import in_turn
from .pyramid import Pyramid, fog_over, overview, tile_box

T = TypeVar("T")
Take = Callable[[IO[bytes]], Awaitable[Map]]

_MOST_DECODED = 1024 * MIB
_LEAST_DECODED = 16 * MIB
"""What a small map counts for, since each also holds a file open."""
_MOST_ENCODED = 32 * MIB


class _Recent(Generic[T]):
    """The values that were used last, up to a total weight. The latest always stays."""

    def __init__(self, most: int, weight: Callable[[T], int]) -> None:
        self._values = OrderedDict[Hashable, T]()
        self._room, self._weight = most, weight

    def get(self, key: Hashable) -> T | None:
        if key in self._values:
            self._values.move_to_end(key)
        return self._values.get(key)

    def add(self, key: Hashable, value: T) -> T:
        if key not in self._values:
            self._values[key] = value
            self._room -= self._weight(value)
            while self._room < 0 and len(self._values) > 1:
                self._room += self._weight(self._values.popitem(last=False)[1])
        return value


class MapPictures:
    def __init__(self, services: Services) -> None:
        self._reactor, self._store = services.reactor, services.store
        self._runner = partial(Runner, services.reactor, services.executor)
        limits = services.admission.limits
        self._quota = limits.scaled(limits.maps_per_campaign)
        self._decoded = _Recent[Pyramid](_MOST_DECODED, lambda it: max(it.bytes, _LEAST_DECODED))
        self._encoded = _Recent[bytes](_MOST_ENCODED, lambda it: len(it) + 256)
        self._turns = WeakValueDictionary[Hashable, Lock]()
        self._encoders = DeferredSemaphore(2)

    @asynccontextmanager
    async def taking(self, campaign: str) -> AsyncIterator[Take]:
        """Gives a function that stores a file's picture, and returns a map with no id. If the
        block is refused, the pictures that it added are removed."""
        added: dict[str, int] = {}
        async with self._turns.setdefault((campaign,), Lock()):
            try:
                yield partial(self._take, campaign, added)
            except (Refusal, StoreFull):
                for name, size in added.items():
                    await blobs.remove(self._store, campaign, name, size)
                raise

    async def _take(self, campaign: str, added: dict[str, int], file: IO[bytes]) -> Map:
        pyramid = await in_turn(self._reactor, campaign, partial(Pyramid, file))
        size = pyramid.inner[1] if pyramid.inner else file.seek(0, SEEK_END)
        stored = await blobs.sizes(self._store, campaign)
        if sum((stored | {pyramid.name: size}).values()) > self._quota:
            raise Refusal("map_quota", most=round(self._quota / MIB))
        if pyramid.name not in stored:
            added[pyramid.name] = size
        file.seek(0)
        parts: Iterator[bytes] = iter(partial(file.read, blobs.PART_BYTES), b"")
        if pyramid.inner:
            parts = pyramid.inner_parts(blobs.PART_BYTES)
        for at, data in enumerate(parts):
            await blobs.put(self._store, campaign, pyramid.name, at, data)
        self._decoded.add((campaign, pyramid.name), pyramid)
        x, y = pyramid.corner
        grid = Grid("square", pyramid.square, x, y) if pyramid.square else Grid()
        walls = Walls().changed(pyramid.walls)
        return Map("", *pyramid.size, grid, False, pyramid.name, walls=walls)

    async def tile(
        self, campaign: str, map_: Map, lifted: Region | None, level: int, column: int, row: int
    ) -> bytes | None:
        """None where there is nothing to see. With no `lifted`, there is no fog."""
        size = map_.width, map_.height
        if not (box := tile_box(size, level, column, row)):
            raise Refusal("unknown_picture")

        def cut() -> tuple[Region, bytes | None]:
            fog = fog_over(size, lifted, level, box)
            return fog, None if fog == fog_over(size, Region(), level, box) else _digest(fog)

        fog, digest = await self._runner().call(cut)
        if digest is None or map_.picture is None:
            return None
        key = campaign, map_.picture, level, box, digest
        return await self._made(key, campaign, map_, lambda it: it.tile(level, box, fog))

    async def overview(self, campaign: str, map_: Map, lifted: Region | None) -> bytes:
        size = map_.width, map_.height
        key = campaign, map_.picture, size, None if lifted is None else _digest(lifted)
        return await self._made(key, campaign, map_, lambda it: overview(it, size, lifted))

    async def _made(
        self, key: Hashable, campaign: str, map_: Map, make: Callable[[Any], bytes]
    ) -> bytes:
        """A campaign encodes one picture at a time, and its other seats then find it made."""
        if found := self._encoded.get(key):
            return found
        pyramid = await shielded(self._pyramid(campaign, map_.picture)) if map_.picture else None
        if pyramid and pyramid.size != (map_.width, map_.height):
            raise Refusal("map_picture_lost")
        async with self._turns.setdefault(campaign, Lock()), self._encoders:
            found = self._encoded.get(key)
            return found or self._encoded.add(
                key, await self._runner().call(partial(make, pyramid))
            )

    async def _pyramid(self, campaign: str, name: str) -> Pyramid:
        async with self._turns.setdefault((campaign, name), Lock()):
            if found := self._decoded.get((campaign, name)):
                return found
            with TemporaryFile() as file:
                digest = sha256()
                async for data in blobs.parts(self._store, campaign, name):
                    file.write(data)
                    digest.update(data)
                if digest.hexdigest() != name:
                    raise Refusal("map_picture_lost")
                found = await in_turn(self._reactor, campaign, partial(Pyramid, file))
            return self._decoded.add((campaign, name), found)


_of_servers = WeakKeyDictionary[Services, MapPictures]()


def map_pictures(services: Services) -> MapPictures:
    if services not in _of_servers:
        _of_servers[services] = MapPictures(services)
    return _of_servers[services]


def _digest(region: Region) -> bytes:
    return sha256(pack((region.ys, region.rows))).digest()
