"""Which pictures of maps go with a log, in an archive or a copy."""

from collections.abc import AsyncIterator, Iterable, Iterator

from attrs import evolve

from tablee.events.audit.archive import BlobPart
from tablee.events.record import Record
from tablee.events.serialize import pack
from tablee.games import LogEntry
from tablee.games.features.maps.events import MapAdded, MapOpened, MapSeen, MapShown
from tablee.games.features.maps.model import Map
from tablee.server.store import Store, blobs

# A body is a map whose type comes first, so other events need not be unpacked.
_NAMING, _SHOWING = (
    tuple(pack("type") + pack(each.TYPE) for each in kinds)
    for kinds in ((MapAdded, MapOpened), (MapShown, MapSeen))
)


class MapsInLog:
    def __init__(self) -> None:
        self.pictures: dict[str, str] = {}
        """By map, its blob."""
        self._shown: dict[str, Map] = {}
        self._on_table = ""

    def take(self, records: Iterable[Record], with_fog: bool = False) -> None:
        for record in records:
            body = record.body or b""
            if body.startswith(_NAMING, 1):
                map_ = LogEntry.of(record).data["map"]
                if map_.get("picture"):
                    self.pictures[map_["id"]] = map_["picture"]
            elif with_fog and body.startswith(_SHOWING, 1):
                self._follow(LogEntry.of(record))

    def names(self) -> list[str]:
        return list(dict.fromkeys(self.pictures.values()))

    def as_last_shown(self) -> Iterator[Map]:
        """Each map with a picture that has been on the table, under the fog that players left."""
        for id_, map_ in self._shown.items():
            if id_ in self.pictures and map_.lifted:
                yield evolve(map_, picture=self.pictures[id_])

    def _follow(self, logged: LogEntry) -> None:
        if (shown := logged.event(MapShown)) and shown.map:
            self._on_table, self._shown[shown.map.id] = shown.map.id, shown.map
        elif (seen := logged.event(MapSeen)) and self._on_table:
            self._shown[self._on_table] = self._shown[self._on_table].changed(seen.change)


async def parts_of(store: Store, campaign: str, name: str) -> AsyncIterator[BlobPart]:
    part = 0
    async for data in blobs.parts(store, campaign, name):
        yield BlobPart(name, part, data)
        part += 1
