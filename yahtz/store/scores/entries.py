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
    pass


class Entry(NamedTuple):
    name: str
    score: int
    date: datetime.date


def new_entry(name: str, score: int, date: datetime.date) -> Entry:
    """An entry exactly as it will read back, cut to what its fields can hold."""
    short_name = name.encode()[:NAME_BYTES].decode(errors="ignore")
    if not FAT_EPOCH <= date.year < FAT_EPOCH + 128:
        date = datetime.date(FAT_EPOCH, 1, 1)
    return Entry(_shown(short_name), min(score, 0xFFFF), date)


def merge(ranking: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """Best first. The sort is stable, so the earlier of two equals stays ahead."""
    return sorted([*ranking, *entries], key=lambda entry: -entry.score)[:PLACES]


def is_among(entry: Entry, others: Sequence[Entry]) -> bool:
    """By identity, since an older entry can equal a new one in every field."""
    return any(entry is other for other in others)


def pack(ranking: Sequence[Entry]) -> bytes:
    records = (
        RECORD.pack(name.encode(), score, (date.year - FAT_EPOCH) << 9 | date.month << 5 | date.day)
        for name, score, date in ranking
    )
    return b"".join(records).ljust(SIZE, b"\0")


def unpack(data: bytes) -> list[Entry]:
    if len(data) != SIZE:
        raise NotATopTen(f"it is not {SIZE} bytes long")
    # Plain text can pass every other check, but a real score has a byte below Tab.
    if min(data) >= ord("\t"):
        raise NotATopTen("it holds no scores")
    used = -(-len(data.rstrip(b"\0")) // RECORD.size)
    try:
        ranking = [_entry(*fields) for fields in RECORD.iter_unpack(data[: used * RECORD.size])]
    except ValueError:
        raise NotATopTen("a name or date in it is garbled") from None
    if ranking != merge(ranking, []):
        raise NotATopTen("its scores are out of order")
    return ranking


def _entry(padded_name: bytes, score: int, fat_date: int) -> Entry:
    name = padded_name.rstrip(b"\0").decode()
    if not name or "\0" in name:
        raise ValueError(name)
    date = datetime.date(FAT_EPOCH + (fat_date >> 9), fat_date >> 5 & 15, fat_date & 31)
    return Entry(_shown(name), score, date)


def _shown(name: str) -> str:
    return clean_name(name) or "?"
