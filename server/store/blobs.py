"""A campaign's large files, each named by its hash. They are written and read a part at a time,
so that other tables' commands come between."""

from collections.abc import AsyncIterator
from hashlib import sha256
from itertools import count

from . import Store, Unreadable

PART_BYTES = 256 * 1024
# A deleted campaign's files must not return, and a damaged one is mended by sending it again.
_PUT = """
    INSERT INTO blobs SELECT ?, ?, ?, ? WHERE EXISTS (SELECT 1 FROM events WHERE campaign = ?)
    ON CONFLICT (campaign, name, part) DO UPDATE SET data = excluded.data
"""
_GET = "SELECT data FROM blobs WHERE campaign = ? AND name = ? AND part = ?"
_SIZES = "SELECT name, sum(length(data)) FROM blobs WHERE campaign = ? GROUP BY name"


async def put(store: Store, campaign: str, name: str, part: int, data: bytes) -> None:
    await store.write(_PUT, campaign, name, part, data, campaign)


async def parts(store: Store, campaign: str, name: str) -> AsyncIterator[bytes]:
    """Unchecked. They end at the first that is missing or cannot be read."""
    for part in count():
        try:
            rows = await store.select(_GET, campaign, name, part)
        except Unreadable:
            return
        if not (rows and isinstance(rows[0][0], bytes)):
            return
        yield rows[0][0]


async def is_sound(store: Store, campaign: str, name: str) -> bool:
    digest = sha256()
    async for data in parts(store, campaign, name):
        digest.update(data)
    return digest.hexdigest() == name


async def sizes(store: Store, campaign: str) -> dict[str, int]:
    return {name: int(size) for name, size in await store.select(_SIZES, campaign)}


async def remove(store: Store, campaign: str, name: str, size: int) -> None:
    for part in range(size // PART_BYTES, -1, -1):
        statement = "DELETE FROM blobs WHERE campaign = ? AND name = ? AND part = ?"
        await store.write(statement, campaign, name, part)
