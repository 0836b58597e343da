"""Reading an adventure: each Markdown file becomes an entry, with the pictures that it embeds.

A note's text is kept as it is. The binder itself resolves its links, and withholds its passages.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from posixpath import basename, dirname, normpath
from typing import IO, Any

from attrs import evolve, frozen

from tablee.games import Refusal, Scene
from tablee.games.contract.normalizing import normalize
from tablee.games.features.binder.markup import name_key, references, without_passages
from tablee.games.features.binder.writing import (
    KINDS,
    LONGEST_TEXT,
    MAP,
    MOST_ENTRIES,
    NewEntry,
    checked,
)
from tablee.games.features.pictures import Image
from tablee.games.reports.text_match import normalized
from tablee.server.limits.rates import MIB
from tablee.server.transfer.decoding import decoded

from . import front_matter, layouts
from .unzip import File, files_in

PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif", ".heic", ".heif")
MOST_PICTURES = 1000
MOST_MAPS = 200
MOST_TEXT = 50 * MIB
MOST_YAML = 5 * MIB
"""Of all the notes together. YAML is much the slowest part to read."""
_NOTES = (".md", ".markdown")
_DRAWING = ".excalidraw.md"
_LARGEST_NOTE = 4 * (LONGEST_TEXT + front_matter.LONGEST)
_OTHER_KINDS = (b"%PDF-", b"Rar!", b"7z\xbc", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")
_BINARY = re.compile(r"[\0-\x08\x0e-\x1a]")
_LONGEST_GUESSED_TITLE = 80


@frozen
class Note:
    """An entry whose pictures are still files."""

    entry: NewEntry
    pictures: dict[str, File]
    """By the name that its text gives each."""
    map: "MapFiles | None" = None


@frozen
class MapFiles:
    named: File
    """The one that the note names: a layout, a picture or a Universal VTT file."""
    picture: File | None
    layout: layouts.Layout


@frozen
class Contents:
    notes: list[Note]
    left_out: list[str]
    """The files that are neither notes nor pictures that a note embeds."""


def read(scene: Scene, file: IO[bytes], name: str = "") -> Contents:
    """What a zip or one Markdown file holds, checked. `name` is the file's, if it is known."""
    start = file.read(_LARGEST_NOTE + 1)
    if start.startswith(_OTHER_KINDS):
        raise Refusal("not_an_adventure")
    if not start.startswith((b"PK\3\4", b"PK\5\6", b"PK\7\b")):
        return Contents([_lone_note(scene, start, name)], [])
    files = files_in(file)
    texts = [each for each in files if _is_note(each.path)]
    if not texts and not any(map(_is_universal_vtt, files)):
        raise Refusal("adventure_empty")
    if len(texts) > MOST_ENTRIES:
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    if sum(each.size for each in texts) > MOST_TEXT:
        raise Refusal("adventure_too_long", most=MOST_TEXT // MIB)
    reader, notes = _Reader(scene, files), []
    for each in texts:
        with naming(each.path):
            if each.size > _LARGEST_NOTE:
                raise Refusal("too_long", field="text", most=LONGEST_TEXT)
            notes.append(reader.note(each.path, _text(each.read())))
    embedded = {each.path for note in notes for each in note.pictures.values()}
    if len(embedded) > MOST_PICTURES:
        raise Refusal("adventure_too_many_pictures", most=MOST_PICTURES)
    notes, maps = _with_file_names(texts, notes), [note.map for note in notes if note.map]
    embedded.update(file.path for each in maps for file in (each.named, each.picture) if file)
    for each in files:
        if _is_universal_vtt(each) and each.path not in embedded:
            entry = NewEntry(PurePosixPath(each.path).stem, folder=dirname(each.path))
            with naming(each.path):
                checked(scene, entry)
            notes.append(Note(entry, {}, MapFiles(each, each, layouts.Layout())))
            embedded.add(each.path)
    if sum(bool(each.map) for each in notes) > MOST_MAPS:
        raise Refusal("too_many", most=MOST_MAPS)
    left_out = [each.path for each in files if not (_is_note(each.path) or each.path in embedded)]
    return Contents(notes, left_out)


def _is_universal_vtt(file: File) -> bool:
    return file.path.lower().endswith(layouts.UNIVERSAL_VTT)


def _is_picture(file: File) -> bool:
    return file.path.lower().endswith(PICTURES)


def _is_note(path: str) -> bool:
    return path.lower().endswith(_NOTES) and not path.lower().endswith(_DRAWING)


@contextmanager
def naming(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, **{"file": path} | refusal.details) from refusal


def _text(content: bytes) -> str:
    text = decoded(content)
    if _BINARY.search(text):
        raise Refusal("not_markdown")
    return normalize("NFC", re.sub(r"\r\r?\n|\r", "\n", text))


def _lone_note(scene: Scene, content: bytes, name: str) -> Note:
    if len(content) > _LARGEST_NOTE:
        raise Refusal("note_too_long", most=LONGEST_TEXT)
    try:
        text = _text(content)
    except Refusal as refusal:
        raise Refusal("not_an_adventure") from refusal
    if not text.strip():
        raise Refusal("file_empty")
    first_line = without_passages(front_matter.split(text)[1]).partition("\n")[0]
    title = first_line.strip("#*_ ")[:_LONGEST_GUESSED_TITLE].strip() or "…"
    return _Reader(scene, ()).note("", text, PurePosixPath(normalize("NFC", name)).stem or title)


def _with_file_names(files: Sequence[File], notes: Sequence[Note]) -> list[Note]:
    """Gives a note that has another title its file's name as an alias, where a link uses that."""
    targets = (each.target for note in notes for each in references(note.entry.text))
    linked, named = {linked_name(each) for each in targets}, []
    for file, note in zip(files, notes, strict=True):
        stem, entry = PurePosixPath(file.path).stem, note.entry
        if name_key(stem) in linked and name_key(stem) != name_key(entry.title):
            entry = evolve(entry, aliases=[stem, *entry.aliases])
        named.append(evolve(note, entry=entry))
    return named


def linked_name(target: str) -> str:
    """The name that a link gives, without its folder or its heading."""
    return name_key(basename(target.partition("#")[0]))


class _Reader:
    def __init__(self, scene: Scene, files: Sequence[File]) -> None:
        self._scene, self._yaml_left = scene, MOST_YAML
        texts = scene.rulebook.texts
        self._kinds = {normalized(word): it for it in KINDS for word in (it, *texts[f"term.{it}"])}
        endings = (*PICTURES, *layouts.UNIVERSAL_VTT, layouts.ENDING)
        pictures = [each for each in files if each.path.lower().endswith(endings)]
        # Each end of each path, since a link may give any. The shortest path comes last, and stays.
        self._by_end: dict[str, File] = {}
        for each in sorted(pictures, key=lambda it: -it.path.count("/")):
            parts = name_key(each.path).split("/")
            self._by_end |= {"/".join(parts[at:]): each for at in range(len(parts))[-8:]}
        self._by_end |= {name_key(each.path): each for each in pictures}

    def note(self, path: str, text: str, title: str = "") -> Note:
        written, text = front_matter.split(text)
        self._yaml_left -= len(written)
        if self._yaml_left < 0:
            raise Refusal("too_long", field="YAML", most=MOST_YAML)
        properties = front_matter.parsed(written)
        map_ = self._map(properties or {}, dirname(path))
        given = self._taken(properties or {})
        # Any other property, such as tags, is kept for the GM.
        if properties != {}:
            others = front_matter.dumped(properties) if properties else written
            text = f"%%\n{re.sub('%(?=%)', '% ', others)}%%\n\n{text.strip()}"
        named, folder = given.pop("pictures", {}), dirname(path)
        embeds = (each.target for each in references(text) if each.embeds)
        found = {name: self._picture(str(named.get(name, name)), folder) for name in embeds}
        pictures = {name: file for name, file in found.items() if file and _is_picture(file)}
        place = {"title": title or PurePosixPath(path).stem, "folder": folder}
        entry = NewEntry(**place | given, text=text)
        checked(self._scene, evolve(entry, pictures=dict.fromkeys(pictures, Image(b""))))
        return Note(entry, pictures, map_)

    def _map(self, properties: dict[Any, Any], folder: str) -> MapFiles | None:
        """Removes the property `map`, if it names one of the adventure's files."""
        named = properties.get("map")
        if not (isinstance(named, str) and (file := self._picture(named.strip("![] "), folder))):
            return None
        del properties["map"]
        if properties.get("kind") == MAP:
            del properties["kind"]
        if not file.path.lower().endswith(layouts.ENDING):
            return MapFiles(file, file, layouts.Layout())
        with naming(file.path):
            if file.size > layouts.LARGEST_LAYOUT:
                raise Refusal("too_large", most=layouts.LARGEST_LAYOUT)
            layout = layouts.parsed(file.read())
            picture = self._picture(layout.picture, dirname(file.path)) if layout.picture else None
            if layout.picture and not picture:
                raise Refusal("map_file_part", part="picture")
        return MapFiles(file, picture, layout)

    def _taken(self, properties: dict[Any, Any]) -> dict[str, Any]:
        """Removes the properties that the binder has a place for, and returns them."""
        given: dict[str, Any] = {}
        for key, value in list(properties.items()):
            word = "" if isinstance(value, list | dict | None) else str(value).strip()
            match str(key).lower(), value:
                case "kind" | "type", str() if normalized(word) in self._kinds:
                    given["kind"] = self._kinds[normalized(word)]
                case "title" | "folder", _ if word:
                    given[key.lower()] = " ".join(word.splitlines())
                case "aliases" | "alias", _:
                    listed = value if isinstance(value, list) else word.split(",")
                    given["aliases"] = [str(each) for each in listed if str(each or "").strip()]
                case "pictures", dict():
                    given["pictures"] = value
                case "play", list() if any(isinstance(each, dict) for each in value):
                    given["play"] = value
                case "play", {"command": _}:
                    given["play"] = [value]
                case _:
                    continue
            del properties[key]
        return given

    def _picture(self, target: str, folder: str) -> File | None:
        """As Obsidian looks: beside the note, then by the end of a path, then by the name alone."""
        path = name_key(target.replace("\\", "/"))
        for each in (path, path.partition("#")[0]):
            for way in (normpath(f"/{name_key(folder)}/{each}"), each, basename(each)):
                if found := self._by_end.get(way.lstrip("/")):
                    return found
        return None
