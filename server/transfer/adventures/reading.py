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
    MOST_ENTRIES,
    NewEntry,
    checked,
)
from tablee.games.features.pictures import Image
from tablee.games.reports.text_match import normalized
from tablee.server.limits.rates import MIB
from tablee.server.transfer.decoding import decoded

from . import front_matter
from .unzip import File, files_in

PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif", ".heic", ".heif")
MOST_PICTURES = 1000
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
    if not texts:
        raise Refusal("adventure_empty")
    if len(texts) > MOST_ENTRIES:
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    if sum(each.size for each in texts) > MOST_TEXT:
        raise Refusal("adventure_too_long", most=MOST_TEXT // MIB)
    reader, notes = _Reader(scene, files), []
    for each in texts:
        with _naming(each.path):
            if each.size > _LARGEST_NOTE:
                raise Refusal("too_long", field="text", most=LONGEST_TEXT)
            notes.append(reader.note(each.path, _text(each.read())))
    embedded = {each.path for note in notes for each in note.pictures.values()}
    if len(embedded) > MOST_PICTURES:
        raise Refusal("adventure_too_many_pictures", most=MOST_PICTURES)
    left_out = [each.path for each in files if not (_is_note(each.path) or each.path in embedded)]
    return Contents(_with_file_names(texts, notes), left_out)


def _is_note(path: str) -> bool:
    return path.lower().endswith(_NOTES) and not path.lower().endswith(_DRAWING)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details | {"file": path}) from refusal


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
        named.append(Note(entry, note.pictures))
    return named


def linked_name(target: str) -> str:
    """The name that a link gives, without its folder or its heading."""
    return name_key(basename(target.partition("#")[0]))


class _Reader:
    def __init__(self, scene: Scene, files: Sequence[File]) -> None:
        self._scene, self._yaml_left = scene, MOST_YAML
        texts = scene.rulebook.texts
        self._kinds = {normalized(word): it for it in KINDS for word in (it, *texts[f"term.{it}"])}
        pictures = [each for each in files if each.path.lower().endswith(PICTURES)]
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
        given = self._taken(properties or {})
        # Any other property, such as tags, is kept for the GM.
        if properties != {}:
            others = front_matter.dumped(properties) if properties else written
            text = f"%%\n{re.sub('%(?=%)', '% ', others)}%%\n\n{text.strip()}"
        named, folder = given.pop("pictures", {}), dirname(path)
        embeds = (each.target for each in references(text) if each.embeds)
        found = {name: self._picture(str(named.get(name, name)), folder) for name in embeds}
        pictures = {name: file for name, file in found.items() if file}
        place = {"title": title or PurePosixPath(path).stem, "folder": folder}
        entry = NewEntry(**place | given, text=text)
        checked(self._scene, evolve(entry, pictures=dict.fromkeys(pictures, Image(b""))))
        return Note(entry, pictures)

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
