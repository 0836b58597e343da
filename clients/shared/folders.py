"""Zipping a folder of notes, as an adventure is imported."""

from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile


def zip_folder(folder: Path, into: IO[bytes]) -> None:
    """Write the folder, less its hidden files such as `.git`, and go back to the zip's start."""
    with ZipFile(into, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            within = path.relative_to(folder)
            if path.is_file() and not any(part.startswith(".") for part in within.parts):
                archive.write(path, Path("adventure") / within)
    into.seek(0)
