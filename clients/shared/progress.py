"""Telling how far a long read has come."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader, RawIOBase
from tempfile import TemporaryFile
from typing import Any, BinaryIO

Progress = Callable[[int, int], object]
"""Takes how much is done, and how much there is."""


class _ProgressReader(RawIOBase):
    def __init__(self, file: BinaryIO, progress: Progress) -> None:
        self._file, self._progress = file, progress
        start = file.tell()
        self._size = file.seek(0, SEEK_END)
        file.seek(start)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        chunk = self._file.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._progress(self._file.tell(), self._size)
        return len(chunk)


def watched(file: BinaryIO, progress: Progress) -> BinaryIO:
    """The same bytes. A pipe has no size, and so no progress."""
    return BufferedReader(_ProgressReader(file, progress)) if file.seekable() else file


@contextmanager
def seekable(file: BinaryIO) -> Iterator[BinaryIO]:
    """The file, or a copy on disk of what a pipe brings."""
    if file.seekable():
        yield file
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        yield copy
