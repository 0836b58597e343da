"""Showing an entry: its open part is logged for its readers, with copies of its pictures."""

from collections.abc import Iterable, Iterator, Mapping

from tablee.games.contract.rules import Act
from tablee.games.features.pictures.events import PictureLogged
from tablee.games.features.pictures.storage import Image, image_in
from tablee.projections.table import TABLE

from .events import EntryHidden, EntryShown, EntryWritten
from .index import Entry, Index, Links, Seats, Showing, audience_of, content_of, digest_of
from .markup import MASK, Reference, name_key, with_references, without_passages


def log_picture(act: Act, image: Image, to: tuple[str, ...] | None) -> int:
    """Log a picture that counts against the campaign's quota alone, and return its seq."""
    act.emit(PictureLogged("", image.webp), to)
    return act.seq + len(act.drafts) - 1


def open_title(title: str) -> str:
    return without_passages(title) or MASK


def _includes(seats: Seats, others: Seats) -> bool:
    return seats is None or (others is not None and {*others} <= {*seats})


def linking_to(index: Index, id_: str) -> Iterator[Entry]:
    """The other shown entries that have an open link to this one."""
    links = Links(index.shared())
    for other, entry in index.shared():
        targets = entry.links if entry.showings and other != id_ else ()
        if any(links.find(target, entry.folder) == id_ for target in targets):
            yield entry


class Publisher:
    """Emits what readers get in one command. It reads versions and pictures from `act.past`."""

    def __init__(self, act: Act, readers: Mapping[str, Seats] | None = None) -> None:
        """`readers` are those that this command gives, by entry."""
        self._act, self._readers = act, readers or {}
        self._index: Index = act.model
        self._links = Links(self._index.shared())
        gms = {seat.id for seat in act[TABLE].seats.values() if seat.role == "gm"}
        self._notes = Links(each for each in self._index.entries.items() if each[1].owner in gms)
        self._past = {each.seq: each for each in act.past if act.sees(each.to)}

    def version_of(self, entry: Entry) -> EntryWritten | None:
        found = self._past.get(entry.versions[-1])
        return content_of(found) if found else None

    def show(self, written: EntryWritten, seats: Seats, had: Showing | None = None) -> None:
        """Log the open part for these readers, unless it is what they `had`."""
        to, copies = audience_of(seats), dict[str, int]()

        def opened(reference: Reference) -> str:
            if not (reference.embeds and (seq := written.pictures.get(reference.target))):
                return self._link(reference, written.folder, seats)
            # Name it by a number, since a file's name may tell more than its picture.
            if (name := str(seq)) not in copies:
                if had and name in had.pictures:
                    copies[name] = had.pictures[name]
                elif seq in self._past and (image := image_in(self._past[seq].record)):
                    copies[name] = log_picture(self._act, image, to)
            return f"![[{name}]]" if name in copies else ""

        text = with_references(without_passages(written.text), opened)
        title, again = open_title(written.title), had is not None
        shown = EntryShown(written.entry, written.kind, title, text, copies, seats, again)
        if not had or had.digest != digest_of(shown):
            self._act.emit(shown, to)

    def update(self, written: EntryWritten, showings: Iterable[Showing]) -> None:
        for each in showings:
            self.show(written, each.seats, each)

    def _link(self, reference: Reference, folder: str, seats: Seats) -> str:
        """A link to an entry that all these readers have. Else its own words, and never a title."""
        path, _, heading = (target := reference.target).partition("#")
        name = path.rpartition("/")[2]
        # A GM's personal note is never shown, so neither is its title.
        id_ = self._links.find(target, folder) or self._notes.find(target, folder)
        if id_ is None:
            return "" if reference.embeds else reference.words or name or heading
        entry = self._index.entries[id_]
        if entry.owner or not _includes(self._readers.get(id_, entry.readers), seats):
            # Obsidian repeats the title, as in `[Crypt](Crypt.md)` or `[[Deep/Crypt|Crypt]]`.
            titles = ("", name_key(name), name_key(entry.title))
            is_title = name_key(reference.words) in titles and reference.words != target
            return "" if reference.embeds else MASK if is_title else reference.words
        title = open_title(entry.title)
        words = reference.words or (name if name_key(name) == name_key(title) else title)
        return f"[[{id_}|{words}]]"


def hide(act: Act, id_: str, seats: Seats) -> None:
    # Emit one event for each reader, so that none learns of the others.
    for seat in (None,) if seats is None else seats:
        act.emit(EntryHidden(id_, seat), audience_of((seat,) if seat else None))
