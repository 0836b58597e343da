"""The binder's read model: which entries there are, where their texts lie, and who has each.

It holds no text. First-release notes and handouts are entries too, under their own ids.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from attrs import Factory, define, evolve, frozen

from tablee.events.record import GM, Audience
from tablee.events.serialize import pack
from tablee.games.contract.read_model import LogEntry, ReadModel
from tablee.games.features.gm_tools.notes import NoteErased, NoteWritten
from tablee.games.features.pictures.events import HandoutRemoved, HandoutShown
from tablee.projections.table import Seat
from tablee.projections.visibility import sees

from .events import EntryHidden, EntryMoved, EntryRemoved, EntryShown, EntryWritten
from .markup import name_key, references, without_passages

Seats = tuple[str, ...] | None
"""Readers besides the GMs; None is the whole table."""
_NOTE_TITLE = 60


def audience_of(seats: Seats) -> Audience:
    return None if seats is None else (GM, *seats)


def digest_of(shown: EntryShown) -> bytes:
    return sha256(pack((shown.kind, shown.title, shown.text))).digest()[:12]


@frozen
class Showing:
    """What some readers have of an entry."""

    seq: int
    seats: Seats
    kind: str
    title: str
    pictures: dict[str, int] = Factory(dict)
    digest: bytes = b""


@define
class Entry:
    kind: str = ""
    title: str = ""
    folder: str = ""
    owner: str | None = None
    versions: list[int] = Factory(list)
    """The seq of each, oldest first. The last is the entry's `revision`."""
    aliases: list[str] = Factory(list)
    """With its former titles, so that a new title breaks no link."""
    links: list[str] = Factory(list)
    """The targets of the links outside its GM passages."""
    pictures: list[int] = Factory(list)
    playable: bool = False
    removed: bool = False
    showings: list[Showing] = Factory(list)

    @property
    def writers(self) -> tuple[str]:
        return (self.owner or GM,)

    @property
    def readers(self) -> Seats:
        if any(each.seats is None for each in self.showings):
            return None
        return tuple(seat for each in self.showings for seat in each.seats or ())

    def shown_to(self, seat: Seat) -> Showing | None:
        return next((each for each in self.showings if sees(seat, audience_of(each.seats))), None)

    def hide(self, seats: Seats) -> None:
        """Take it from these readers."""
        if seats is None:
            self.showings = []
            return
        left = ((each, [x for x in each.seats or () if x not in seats]) for each in self.showings)
        self.showings = [evolve(each, seats=tuple(kept)) for each, kept in left if kept]


def content_of(logged: LogEntry) -> EntryWritten | None:
    """What an event gives of an entry: a version, or the part of one that was shown."""
    if shown := logged.event(EntryShown):
        return EntryWritten(shown.entry, shown.kind, shown.title, "", shown.text, shown.pictures)
    if note := logged.event(NoteWritten):
        title = note.text.partition("\n")[0].strip("# \r")[:_NOTE_TITLE] or "…"
        return EntryWritten(note.note, "note", title, text=note.text, owner=note.seat)
    if handout := logged.event(HandoutShown):
        pictures = {"picture": handout.picture} if handout.picture else {}
        text = f"![[picture]]\n\n{handout.text}" if pictures else handout.text
        return EntryWritten(handout.handout, "handout", handout.title, "", text.strip(), pictures)
    return logged.event(EntryWritten)


@define
class Index:
    entries: dict[str, Entry] = Factory(dict)

    def add(self, logged: LogEntry) -> None:
        data = logged.body.get("data", {})
        match logged.type:
            case EntryWritten.TYPE | NoteWritten.TYPE:
                self._write(logged)
            case HandoutShown.TYPE:
                if data["handout"] not in self.entries:
                    self._write(logged)
                seats = None if data.get("seats") is None else tuple(data["seats"])
                self._show(data["handout"], Showing(logged.seq, seats, "handout", data["title"]))
            case EntryShown.TYPE if it := logged.event(EntryShown):
                shown = Showing(logged.seq, it.seats, it.kind, it.title, it.pictures, digest_of(it))
                self._show(it.entry, shown)
            case EntryHidden.TYPE:
                self._entry(data["entry"]).hide((data["seat"],) if "seat" in data else None)
            case EntryMoved.TYPE:
                self._entry(data["entry"]).folder = data["folder"]
            case EntryRemoved.TYPE | NoteErased.TYPE | HandoutRemoved.TYPE:
                entry = self._entry(data.get("entry") or data.get("note") or data["handout"])
                entry.removed, entry.showings = True, []

    def _entry(self, id_: str) -> Entry:
        # A seat's own log has showings of entries whose writing it lacks.
        return self.entries.setdefault(id_, Entry())

    def _write(self, logged: LogEntry) -> None:
        written = content_of(logged)
        assert written is not None
        entry = self._entry(written.entry)
        names = {*entry.aliases, entry.title, *written.aliases} - {"", written.title}
        entry.kind, entry.title, entry.folder = written.kind, written.title, written.folder
        entry.owner, entry.aliases, entry.removed = written.owner, sorted(names), False
        entry.links = sorted({each.target for each in references(without_passages(written.text))})
        entry.pictures, entry.playable = list(written.pictures.values()), bool(written.play)
        entry.versions.append(logged.seq)

    def _show(self, id_: str, showing: Showing) -> None:
        if showing.seats != ():
            entry = self._entry(id_)
            entry.hide(showing.seats)
            entry.showings.append(showing)

    def shared(self) -> Iterator[tuple[str, Entry]]:
        """The GMs' entries, removed ones included."""
        return ((id_, each) for id_, each in self.entries.items() if each.owner is None)

    def seen_by(self, seat: Seat) -> Iterator[tuple[str, Entry]]:
        """Her entries as they are, and those that she was shown, with nothing but that showing.

        An entry that she cannot write has one version, the event to read, and no other reader.
        """
        for id_, each in self.entries.items():
            if sees(seat, each.writers):
                yield id_, each
            elif shown := each.shown_to(seat):
                hers = evolve(shown, seats=shown.seats and (seat.id,))
                yield id_, Entry(shown.kind, shown.title, versions=[shown.seq], showings=[hers])


INDEX = ReadModel("tablee.binder", Index, Index.add)


class Links:
    """Finds the entry that a link names: by id, by path, by title, then by another of its names."""

    def __init__(self, entries: Iterable[tuple[str, Entry]]) -> None:
        self._entries = dict(entries)
        self._named: dict[str, list[str]] = {}
        for id_, entry in self._entries.items():
            for name in (entry.title, *entry.aliases):
                self._named.setdefault(name_key(name), []).append(id_)

    def find(self, target: str, folder: str) -> str | None:
        """`folder` is that of the entry that holds the link, which settles a tie."""
        path, _, name = name_key(target.partition("#")[0]).rpartition("/")
        if name_key(target) in self._named:
            path, name = "", name_key(target)

        def rank(id_: str) -> tuple[bool, ...]:
            entry = self._entries[id_]
            is_on_path = bool(entry.folder) and f"/{path}".endswith(f"/{name_key(entry.folder)}")
            is_titled = name_key(entry.title) == name
            return not entry.removed, is_on_path, is_titled, entry.folder == folder

        by_id = target if target in self._entries else None
        return max(self._named.get(name, ()), key=rank, default=by_id)
