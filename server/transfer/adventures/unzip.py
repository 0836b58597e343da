"""The files of a zip, however Windows or macOS made it. Nothing is written to the disk."""

import struct
import zlib
from collections.abc import Iterator
from copy import copy
from stat import S_ISLNK
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from attrs import frozen

from tablee.games import Refusal
from tablee.games.contract.normalizing import normalize
from tablee.server.limits.rates import MIB

MOST_FILES = 50_000
MOST_UNPACKED = 500 * MIB
_LONGEST_LISTING = 16 * MIB
_DEFLATE64 = 9
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_CODE_PAGES = ("cp850", "cp1252")
_UNICODE_NAME = 0x7075
_DAMAGED = (BadZipFile, zlib.error, struct.error, EOFError, ValueError, OSError, RuntimeError)


@frozen
class File:
    path: str
    """From the adventure's own folder, with `/` and composed accents."""
    _archive: ZipFile
    _info: ZipInfo

    @property
    def size(self) -> int:
        return self._info.file_size

    def read(self) -> bytes:
        """Its content. No more is unpacked than the `size` that the zip declares."""
        if self._info.compress_type not in (ZIP_STORED, ZIP_DEFLATED, _DEFLATE64):
            raise Refusal("zip_method")
        try:
            if self._info.compress_type == _DEFLATE64:
                return self._inflate64()
            with self._archive.open(self._info) as opened:
                return opened.read(self.size + 1)
        except ImportError:
            raise Refusal("zip_method") from None
        except _DAMAGED as error:
            raise Refusal("zip_damaged") from error

    def _inflate64(self) -> bytes:
        """Windows uses Deflate64 in a large zip, and `zipfile` does not know it."""
        from inflate64 import Inflater

        # Read the packed bytes as if they were a stored file with no checksum.
        packed, inflater, content = copy(self._info), Inflater(), bytearray()
        packed.compress_type, packed.file_size = ZIP_STORED, packed.compress_size
        del packed.CRC
        with self._archive.open(packed) as opened:
            # Small pieces, since one byte can unpack to 30,000.
            while len(content) <= self.size and not inflater.eof and (piece := opened.read(512)):
                content += inflater.inflate(piece)
        if len(content) != self.size or zlib.crc32(content) != self._info.CRC:
            raise BadZipFile
        return bytes(content)


class _Bounded:
    """A file that refuses one long read: `zipfile` takes in the whole list of files at once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.most: float = _LONGEST_LISTING

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise Refusal("zip_too_many", most=MOST_FILES)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def files_in(file: IO[bytes]) -> list[File]:
    """The files of a zip, less the hidden ones, and without the folder that wraps them all."""
    bounded: Any = _Bounded(file)
    try:
        archive = ZipFile(bounded)
    except _DAMAGED as error:
        raise Refusal("zip_damaged") from error
    bounded.most, infos = float("inf"), archive.infolist()
    if len(infos) > MOST_FILES:
        raise Refusal("zip_too_many", most=MOST_FILES)
    if any(each.flag_bits & _ENCRYPTED for each in infos):
        raise Refusal("zip_encrypted")
    if sum(max(each.file_size, each.compress_size) for each in infos) > MOST_UNPACKED:
        raise Refusal("zip_unpacks_too_large", most=MOST_UNPACKED // MIB)
    paths = [_parts(name) for name in _names(infos)]
    kept = [
        (parts, info)
        for parts, info in zip(paths, infos, strict=True)
        if parts[-1] and not S_ISLNK(info.external_attr >> 16) and not any(map(is_hidden, parts))
    ]
    depth = _wrapping([parts for parts, _ in kept], paths)
    return [File("/".join(parts[depth:]), archive, info) for parts, info in kept]


def is_hidden(name: str) -> bool:
    """Whether a file or a folder is one that a system or an editor keeps for itself."""
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def _parts(name: str) -> list[str]:
    """A path's names. The last is empty for a folder."""
    *folders, last = normalize("NFC", name).replace("\\", "/").split("/")
    return [*(each for each in folders if each not in ("", ".", "..")), last]


def _wrapping(kept: list[list[str]], paths: list[list[str]]) -> int:
    """How many folders wrap the adventure: down to that of an Obsidian vault, or else one."""
    vaults = (parts[: parts.index(".obsidian")] for parts in paths if ".obsidian" in parts)
    top = min(vaults, key=len, default=kept[0][:1] if kept else [])
    return len(top) if all(parts[:-1][: len(top)] == top for parts in kept) else 0


def _names(infos: list[ZipInfo]) -> Iterator[str]:
    """A zip may not say how its names are encoded. macOS means UTF-8, and Windows a code page."""
    raws = [it.orig_filename.encode("utf-8" if it.flag_bits & _UTF_8 else "cp437") for it in infos]
    every = b"".join(raw for raw in raws if not _is_utf_8(raw))
    # What is a small accented letter in one of these is a capital or a sign in the other.
    page = max(_CODE_PAGES, key=lambda it: sum(map(str.islower, every.decode(it, "ignore"))))
    for info, raw in zip(infos, raws, strict=True):
        encoding = "utf-8" if _is_utf_8(raw) else page
        yield _unicode_name(info.extra) or raw.decode(encoding, "replace")


def _is_utf_8(raw: bytes) -> bool:
    return raw.decode(errors="ignore").encode() == raw


def _unicode_name(extra: bytes) -> str:
    """The name that 7-Zip and WinRAR add in an extra field, after a version and a checksum."""
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        if kind == _UNICODE_NAME:
            return extra[at + 9 : at + 4 + size].decode(errors="replace")
        at += 4 + size
    return ""
