"""The table `due`: when each followed campaign must next be loaded, and which server holds it.

A row with no `node` is asleep until `at`, or for good if that is null. A trigger sets its `at` to 0
in the commit of any new event, so no crash can lose the news. A row with a `node` is leased to that
server until `at`, after which any server may claim it.
"""

from . import Store

_FOLLOW = """
    INSERT INTO due SELECT campaign, 0, NULL FROM campaigns WHERE campaign = ?
    ON CONFLICT (campaign) DO UPDATE SET at = 0 WHERE due.node IS NULL
"""
_RELEASE = """
    UPDATE due SET node = NULL,
    at = CASE WHEN (SELECT max(seq) FROM events WHERE campaign = ?) > ? THEN 0 ELSE ? END
    WHERE campaign = ? AND node = ?
"""


async def follow(store: Store, campaign: str) -> None:
    """Have a campaign looked at now, and after each of its events from now on."""
    await store.write(_FOLLOW, campaign)


async def forget(store: Store, campaign: str) -> None:
    await store.write("DELETE FROM due WHERE campaign = ?", campaign)


async def overdue(store: Store, now: int, most: int) -> list[str]:
    query = "SELECT campaign FROM due WHERE at <= ? ORDER BY at LIMIT ?"
    return [campaign for (campaign,) in await store.select(query, now, most)]


async def claim(store: Store, campaign: str, node: str, now: int, until: int) -> bool:
    statement = "UPDATE due SET node = ?, at = ? WHERE campaign = ? AND (at <= ? OR node = ?)"
    await store.write(statement, node, until, campaign, now, node)
    query = "SELECT 1 FROM due WHERE campaign = ? AND node = ?"
    return bool(await store.select(query, campaign, node))


async def renew(store: Store, node: str, until: int) -> list[str]:
    """Extend a server's leases, and return the campaigns that it still holds."""
    await store.write("UPDATE due SET at = ? WHERE node = ?", until, node)
    rows = await store.select("SELECT campaign FROM due WHERE node = ?", node)
    return [campaign for (campaign,) in rows]


async def release(store: Store, campaign: str, node: str, seq: int, at: int | None) -> None:
    """Put a campaign to sleep until `at`, unless its log has gone past `seq`."""
    await store.write(_RELEASE, campaign, seq, at, campaign, node, between_appends_to=campaign)


async def release_all(store: Store) -> None:
    """For a store that has one server: any lease is that of a run that was killed."""
    if await store.select("SELECT 1 FROM due WHERE node IS NOT NULL LIMIT 1"):
        await store.write("UPDATE due SET at = 0, node = NULL WHERE node IS NOT NULL")
