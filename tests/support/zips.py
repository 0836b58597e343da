"""Zips as systems make them, written byte by byte, since `zipfile` would mend their names."""

import struct
import zlib

from inflate64 import Deflater


def zipped(files, encoding="utf-8", *, flags=0, method=8, extra=lambda name: b"", size=None):
    """`files` maps a path to a text or bytes. `size` is a false one, for every file."""
    body, listing = b"", b""
    for path, content in files.items():
        name, more = path.encode(encoding, "replace"), extra(path)
        content = content.encode() if isinstance(content, str) else content
        if method == 9:
            deflater = Deflater()
            packed = deflater.deflate(content) + deflater.flush()
        else:
            packed = zlib.compress(content, 1, -15)
        sizes = (zlib.crc32(content), len(packed), size or len(content), len(name), len(more))
        shared = struct.pack("<HHHHHIIIHH", 20, flags, method, 0, 33, *sizes)
        listing += (
            b"PK\1\2\x14\0" + shared + struct.pack("<HHHII", 0, 0, 0, 0, len(body)) + name + more
        )
        body += b"PK\3\4" + shared + name + more + packed
    counts = struct.pack("<HHHHIIH", 0, 0, len(files), len(files), len(listing), len(body), 0)
    return body + listing + b"PK\5\6" + counts


def unicode_name(path):
    """The extra field in which 7-Zip and WinRAR give a name that the code page lacks."""
    field = struct.pack("<BI", 1, zlib.crc32(path.encode("cp850", "replace"))) + path.encode()
    return struct.pack("<HH", 0x7075, len(field)) + field
