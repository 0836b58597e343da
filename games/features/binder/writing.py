"""The commands that write, move, show and remove entries. Undo leaves them all standing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import Factory, asdict, evolve, frozen

from tablee.events.base import Event
from tablee.events.record import GM
from tablee.games.contract.commands import GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Field, Flag, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Recall, Scene
from tablee.games.features.gm_tools.notes import NOTES, NoteErased
from tablee.games.features.pictures import handouts, storage
from tablee.games.features.pictures.projections import GALLERY
from tablee.games.features.pictures.storage import Image

from .events import EntryMoved, EntryRemoved, EntryWritten
from .index import INDEX, Entry, Index, Links
from .markup import references
from .playing import Prepared, check_prepared
from .showing import Publisher, hide, linking_to, log_picture

KINDS = ("note", "place", "character", "scene", "encounter", "trial", "handout", "clock", "table")
MAP = "map"
"""The kind of a map's entry, which no entry can be given, or lose."""
MOST_ENTRIES = 10_000
MOST_OWN = 2_000
MOST_PICTURES = 60
LONGEST_TITLE = 200
LONGEST_TEXT = 200_000
_MOST_ALIASES = 20
_MOST_RECALLED = 16 * 2**20
"""Room for the longest text with all its pictures, which showing logs again."""

commands = Commands()


@frozen
class _Part(Text):
    """A text that an edit may leave out, to keep it as it is."""

    def empty(self) -> Any:
        return None


@frozen
class _Folder(_Part):
    def check(self, value: Any) -> str:
        return "/".join(filter(None, map(str.strip, super().check(value).split("/"))))


@frozen
class _Pictures(Field):
    """The seq of each picture, by the name that the text gives it."""

    KIND = "pictures"

    def check(self, value: Any) -> dict[str, int]:
        if not isinstance(value, dict) or "__proto__" in value:
            raise self._wrong()
        name, seq = Text(self.name, 400), Number(self.name, 1, 2**53)
        return {name.check(key): seq.check(each) for key, each in value.items()}


@frozen
class NewEntry:
    """An entry for `write_entries`. It holds pictures, so no message can hold one."""

    title: str
    kind: str = "note"
    folder: str = ""
    text: str = ""
    pictures: Mapping[str, Image] = Factory(dict)
    """By the `target` of each reference that embeds one."""
    play: Sequence[Mapping[str, Any]] = ()
    aliases: Sequence[str] = ()
    map: Callable[[str, Callable[[str], str | None]], Event] | None = None
    """For a map: its event, from the entry's id and a function that finds a link's entry."""


@frozen
class _NewEntries(Field):
    KIND = "entries"

    def check(self, value: Any) -> Sequence[NewEntry]:
        if not (value and isinstance(value, list) and all(isinstance(x, NewEntry) for x in value)):
            raise self._wrong()
        return value


_BLANK = EntryWritten("", "note", "")
_ENTRY = Text("entry", 40)
_REVISION = Number("revision", 1, 2**53, optional=True)
_FOLDER = _Folder("folder", 400, optional=True)
_OWN = Flag("own")
_CONTENT = (
    Choice("kind", (*KINDS, MAP), optional=True),
    _Part("title", LONGEST_TITLE, optional=True),
    _FOLDER,
    _Part("text", LONGEST_TEXT, lines=True, optional=True),
    _Pictures("pictures", optional=True),
    Prepared("play", optional=True),
)


def _recall(pick: Callable[[Scene, Mapping[str, Any], Index], Iterable[int]]) -> Recall:
    return Recall(pick, INDEX, _MOST_RECALLED)


_INDEX_ALONE = _recall(lambda *_: ())


def _found(scene: Scene, index: Index, id_: str) -> Entry:
    """An entry that this seat may write. Any other is refused as if there were none."""
    entry = index.entries.get(id_)
    if entry is None or not scene.sees(entry.writers):
        raise Refusal("unknown_entry")
    return entry


def _require_room(index: Index, owner: str | None, more: int) -> None:
    most = MOST_OWN if owner else MOST_ENTRIES
    if (
        more + sum(each.owner == owner and not each.removed for each in index.entries.values())
        > most
    ):
        raise Refusal("too_many_entries", most=most)


def _checked(scene: Scene, written: EntryWritten) -> EntryWritten:
    """The version as it is stored, less the pictures that its text no longer names."""
    if not written.title:
        raise Refusal("missing_argument", field="title")
    named = {each.target for each in references(written.text) if each.embeds}
    pictures = {name: seq for name, seq in written.pictures.items() if name in named}
    if len(pictures) > MOST_PICTURES:
        raise Refusal("too_many_entry_pictures", most=MOST_PICTURES)
    check_prepared(scene, written.play)
    return evolve(written, pictures=pictures)


def checked(scene: Scene, new: NewEntry) -> EntryWritten:
    """A new entry's first version, but for its id and its pictures' seqs. Raises `Refusal`."""
    given = asdict(new, recurse=False) | {"pictures": dict.fromkeys(new.pictures, 1)}
    if given.pop("map"):
        given["kind"] = MAP
    aliases = tuple(Text("title", LONGEST_TITLE).check(each) for each in given.pop("aliases"))
    parts = {name: part for name, part in Form(_CONTENT).read(given).items() if part is not None}
    return _checked(scene, evolve(_BLANK, **parts, aliases=aliases[:_MOST_ALIASES]))


def _take_over(act: Act, id_: str) -> bool:
    """Take a first-release note or handout out of the state, so that it has one way to change."""
    if id_ in act[GALLERY].handouts:
        handouts.remove_handout(act, id_)
    elif id_ in act[NOTES].get(act.seat.id, ()):
        act.emit(NoteErased(act.seat.id, id_), (act.seat.id,))
    else:
        return False
    return True


def _latest(publisher: Publisher, entry: Entry) -> EntryWritten:
    written = publisher.version_of(entry)
    assert written is not None
    return evolve(written, folder=entry.folder)


def _for_writing(scene: Scene, args: Mapping[str, Any], index: Index) -> Iterator[int]:
    if args["entry"]:
        entry = _found(scene, index, args["entry"])
        yield entry.versions[-1]
        if entry.showings:
            yield from (args["pictures"] or {}).values() or entry.pictures


_WRITE = Form([evolve(_ENTRY, optional=True), _REVISION, _OWN, *_CONTENT])


@commands.add("write_entry", GM_AND_PLAYERS, "past", _WRITE, recalls=_recall(_for_writing))
def write_entry(act: Act, entry: str, revision: int | None, own: bool, **content: Any) -> None:
    """Write a new entry, or the parts given of the next version of one. That restores it too."""
    given = {name: part for name, part in content.items() if part is not None}
    if given.get("kind") == MAP or (entry and _found(act, act.model, entry).kind == MAP):
        given.pop("kind", None)
    if not entry:
        owner = act.seat.id if own or not act.is_gm else None
        _require_room(act.model, owner, 1)
        first = evolve(_BLANK, entry=act.new_id("b"), owner=owner, **given)
        act.emit(_checked(act, first), (owner or GM,))
        return
    found, publisher = _found(act, act.model, entry), Publisher(act)
    if revision is None:
        raise Refusal("missing_argument", field="revision")
    if revision != found.versions[-1]:
        raise Refusal("entry_changed")
    if found.removed:
        _require_room(act.model, found.owner, 1)
    written = _checked(act, evolve(_latest(publisher, found), **given))
    _take_over(act, entry)
    act.emit(written, found.writers)
    publisher.update(written, found.showings)


@commands.add(
    "write_entries", GM_ONLY, "past", Form([_NewEntries("entries")]), recalls=_INDEX_ALONE
)
def write_entries(act: Act, entries: Sequence[NewEntry]) -> None:
    """Add many entries in one commit, with each distinct picture logged once."""
    _require_room(act.model, None, len(entries))
    images = dict.fromkeys(image for each in entries for image in each.pictures.values())
    seqs = {image: log_picture(act, image, (GM,)) for image in images}
    added = {}
    for each in entries:
        written = checked(act, each)
        pictures = {name: seqs[each.pictures[name]] for name in written.pictures}
        id_ = f"b{act.seq + len(act.drafts)}"
        act.emit(evolve(written, entry=id_, pictures=pictures), (GM,))
        added[id_] = Entry(written.kind, written.title, written.folder, aliases=[*written.aliases])
    links = Links([*added.items(), *act.model.shared()])
    for id_, each in zip(added, entries, strict=True):
        if each.map:
            act.emit(each.map(id_, partial(links.find, folder=each.folder)), (GM,))


@commands.add("add_entry_picture", GM_AND_PLAYERS, "past", Form([storage.Upload("picture"), _OWN]))
def add_entry_picture(act: Act, picture: Image, own: bool) -> None:
    if act.is_gm:
        log_picture(act, picture, (act.seat.id if own else GM,))
    else:
        storage.log(act, picture, (act.seat.id,))


def _for_showing(scene: Scene, args: Mapping[str, Any], index: Index) -> list[int]:
    entry = _found(scene, index, args["entry"])
    linking = (each.versions[-1] for each in linking_to(index, args["entry"]))
    return [entry.versions[-1], *entry.pictures, *linking]


def _show_forms(scene: Scene) -> Iterator[Form]:
    yield Form([_ENTRY, *handouts.audience_fields(scene)])


@commands.add("show_entry", GM_ONLY, "past", _show_forms, recalls=_recall(_for_showing))
def show_entry(act: Act, entry: str, everyone: bool, to: tuple[str, ...]) -> None:
    """Make these seats its readers. Any other reader loses it."""
    found, seats = _found(act, act.model, entry), None if everyone else to
    if found.removed or found.owner:
        raise Refusal("unknown_entry" if found.removed else "own_entry")
    had, publisher = found.readers, Publisher(act, {entry: seats})
    if (had is None) == everyone and (everyone or {*to} == {*(had or ())}):
        raise Refusal("same_readers")
    written = _latest(publisher, found)
    if _take_over(act, entry):
        act.emit(written, found.writers)
        publisher.update(written, found.showings)
    if not everyone:
        hide(act, entry, None if had is None else tuple(each for each in had if each not in to))
    if (new := seats and tuple(each for each in seats if each not in (had or ()))) != ():
        publisher.show(written, new)
        # Its readers may have other entries whose links to it were masked.
        for each in linking_to(act.model, entry):
            linking = publisher.version_of(each)
            if linking and linking.entry not in act[GALLERY].handouts:
                publisher.update(evolve(linking, folder=each.folder), each.showings)


def _remove(act: Act, id_: str, entry: Entry) -> None:
    hide(act, id_, entry.readers)
    _take_over(act, id_)
    act.emit(EntryRemoved(id_), entry.writers)


@commands.add("remove_entry", GM_AND_PLAYERS, "past", Form([_ENTRY]), recalls=_INDEX_ALONE)
def remove_entry(act: Act, entry: str) -> None:
    if (found := _found(act, act.model, entry)).removed:
        raise Refusal("unknown_entry")
    _remove(act, entry, found)


def _within(act: Act, folder: str | None) -> list[tuple[str, Entry]]:
    index: Index = act.model
    hers = (each for each in index.entries.items() if act.sees(each[1].writers))
    found = [x for x in hers if not x[1].removed and f"{x[1].folder}/".startswith(f"{folder}/")]
    if not (folder and found):
        raise Refusal("unknown_folder")
    return found


_MOVE = Form([_FOLDER, evolve(_FOLDER, name="into")])


@commands.add("move_folder", GM_AND_PLAYERS, "past", _MOVE, recalls=_INDEX_ALONE)
def move_folder(act: Act, folder: str, into: str | None) -> None:
    """Give a folder another path, which renames it too."""
    for id_, entry in _within(act, folder):
        path = _FOLDER.check((into or "") + entry.folder[len(folder) :])
        act.emit(EntryMoved(id_, path), entry.writers)


@commands.add("remove_folder", GM_AND_PLAYERS, "past", Form([_FOLDER]), recalls=_INDEX_ALONE)
def remove_folder(act: Act, folder: str) -> None:
    for id_, entry in _within(act, folder):
        _remove(act, id_, entry)
