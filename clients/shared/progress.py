"""File helpers for long reads: reporting progress, and making a pipe seekable."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader, RawIOBase
from tempfile import TemporaryFile
from typing import Any, BinaryIO

Progress = Callable[[int, int], object]
"""A callback that takes the amount done and the total."""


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
    """The file, wrapped to report each read. A pipe has no size, and is returned as it is."""
    return BufferedReader(_ProgressReader(file, progress)) if file.seekable() else file


@contextmanager
def seekable(file: BinaryIO) -> Iterator[BinaryIO]:
    """The file itself or, for a pipe, a temporary copy on disk."""
    if file.seekable():
        yield file
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        yield copy
