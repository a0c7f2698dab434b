"""Reads and writes picture libraries: `.syi` files that hold eleven captioned pictures.

MANUAL.txt describes the layout.
"""

import json
import os
import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, TooNew, field, items, number, parse_object
from yahtz.files.safe import read_limited
from yahtz.names import printable

BUILT_IN = os.path.join(os.path.dirname(__file__), "builtin.syi")
MAGIC, VERSION = b"YAHTZSYI", 1
# The file header: magic, version, the CRC-32 of all that follows, and the length of the index.
HEAD = struct.Struct("<8sHII")
PICTURES = 11
WIDEST, TALLEST = 320, 240
LARGEST_LIBRARY = 4 << 20
LONGEST_TEXT = 300

# One text in each of its languages, keyed by "en" or "fr".
Words = dict[str, str]


class Picture(NamedTuple):
    title: Words
    description: Words
    width: int
    height: int
    # Red, green and blue bytes, row by row from the top.
    pixels: bytes


class Library:
    """The pictures of one library file, each decompressed when it is asked for.

    Opening a file that is not a whole library raises YahtzError, with the cause.
    """

    def __init__(self, path: str = BUILT_IN) -> None:
        self.path = path
        try:
            self._compressed = _unpack(read_limited(path, LARGEST_LIBRARY, "a library"))
        except Malformed as error:
            raise self._unusable_error(str(error)) from None

    def picture(self, level: int) -> Picture:
        """Return the picture for a level. Level 0 is the one shown at a negative percentage."""
        compressed = self._compressed[level]
        size = 3 * compressed.width * compressed.height
        try:
            pixels = zlib.decompressobj().decompress(compressed.pixels, size + 1)
        except zlib.error:
            pixels = b""
        if len(pixels) != size:
            raise self._unusable_error(f"picture {level} is damaged")
        return compressed._replace(pixels=pixels)

    def checked(self) -> "Library":
        """Decompress every picture now, so that none can fail during a game, and return self."""
        for level in range(PICTURES):
            self.picture(level)
        return self

    def _unusable_error(self, why: str) -> YahtzError:
        return YahtzError(f"{self.path} is not a usable library: {why}.")


def pack(pictures: Sequence[Picture]) -> bytes:
    """Return the bytes of a library file that holds these pictures, level 0 first."""
    streams = [zlib.compress(picture.pixels, 9) for picture in pictures]
    entries = [
        {"title": title, "description": words, "width": width, "height": height, "bytes": len(data)}
        for (title, words, width, height, _pixels), data in zip(pictures, streams, strict=True)
    ]
    index = json.dumps({"pictures": entries}).encode()
    body = index + b"".join(streams)
    return HEAD.pack(MAGIC, VERSION, zlib.crc32(body), len(index)) + body


def _unpack(data: bytes) -> list[Picture]:
    """Parse a library file and return its pictures, with their pixels still compressed."""
    if not data.startswith(MAGIC) or len(data) < HEAD.size:
        raise Malformed("it was not made by 'yahtz library build'")
    _magic, version, checksum, start = HEAD.unpack_from(data)
    if version != VERSION:
        raise TooNew(version)
    body = data[HEAD.size :]
    if zlib.crc32(body) != checksum:
        raise Malformed("it is damaged or cut short")
    entries = items(parse_object(body[:start]), "pictures", dict)
    if len(entries) != PICTURES:
        raise Malformed(f"it holds {len(entries)} pictures, not {PICTURES}")
    pictures = []
    for entry in entries:
        end = start + number(entry, "bytes", 1, LARGEST_LIBRARY)
        size = number(entry, "width", 1, WIDEST), number(entry, "height", 1, TALLEST)
        words = _read_words(entry, "title"), _read_words(entry, "description")
        pictures.append(Picture(*words, *size, body[start:end]))
        start = end
    return pictures


def _read_words(entry: Fields, key: str) -> Words:
    """Read a text in all its languages from an index entry, cut short and made safe to print."""
    texts = field(entry, key, dict)
    return {code: printable(field(texts, code, str)[:LONGEST_TEXT]) for code in texts}
