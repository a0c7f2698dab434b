"""The top ten and its 240 bytes."""

import datetime
import struct
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.names import clean_name

PLACES = 10
NAME_BYTES = 20
RECORD = struct.Struct(f"<{NAME_BYTES}sHH")
SIZE = PLACES * RECORD.size
FAT_EPOCH = 1980


class NotATopTen(ValueError):
    """Some bytes are not in the layout of a top-score file."""


class Entry(NamedTuple):
    name: str
    score: int
    date: datetime.date


def new_entry(name: str, score: int, date: datetime.date) -> Entry:
    """Return an entry cut to what the file can hold, so that it reads back the same."""
    short_name = name.encode()[:NAME_BYTES].decode(errors="ignore")
    if not FAT_EPOCH <= date.year < FAT_EPOCH + 128:
        date = datetime.date(FAT_EPOCH, 1, 1)
    return Entry(_safe_name(short_name), min(score, 0xFFFF), date)


def merge(ranking: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """Return the best ten of both lists. Of two equal scores, the earlier stays ahead."""
    return sorted([*ranking, *entries], key=lambda entry: -entry.score)[:PLACES]


def is_among(entry: Entry, others: Sequence[Entry]) -> bool:
    """Return whether this very object is in the list; an older entry can equal a new one."""
    return any(entry is other for other in others)


def pack(ranking: Sequence[Entry]) -> bytes:
    """Return the 240 bytes of a top-score file."""
    records = (
        RECORD.pack(name.encode(), score, (date.year - FAT_EPOCH) << 9 | date.month << 5 | date.day)
        for name, score, date in ranking
    )
    return b"".join(records).ljust(SIZE, b"\0")


def unpack(data: bytes) -> list[Entry]:
    """Return the ranking in a top-score file's bytes. Raise NotATopTen for any other layout."""
    if not data:
        return []
    if len(data) != SIZE:
        raise NotATopTen(f"it is not {SIZE} bytes long")
    # Plain text can pass every other check, but a real score has a byte below Tab.
    if min(data) >= ord("\t"):
        raise NotATopTen("it holds no scores")
    used = -(-len(data.rstrip(b"\0")) // RECORD.size)
    try:
        ranking = [_decode_entry(*row) for row in RECORD.iter_unpack(data[: used * RECORD.size])]
    except ValueError:
        raise NotATopTen("a name or date in it is garbled") from None
    if ranking != merge(ranking, []):
        raise NotATopTen("its scores are out of order")
    return ranking


def _decode_entry(padded_name: bytes, score: int, fat_date: int) -> Entry:
    """Decode one stored row. Raise ValueError if its name or date is invalid."""
    name = padded_name.rstrip(b"\0").decode()
    if not name or "\0" in name:
        raise ValueError(name)
    date = datetime.date(FAT_EPOCH + (fat_date >> 9), fat_date >> 5 & 15, fat_date & 31)
    return Entry(_safe_name(name), score, date)


def _safe_name(name: str) -> str:
    return clean_name(name) or "?"
