"""Finds games in the history: the latest, the unfinished, or one by its handle."""

import os
from collections.abc import Iterator
from contextlib import suppress

from yahtz.errors import YahtzError, left_out
from yahtz.files.safe import Notify
from yahtz.reach import guest, spelled
from yahtz.store.records.file import is_live
from yahtz.store.records.listings import Listing, last_game, listed_names
from yahtz.store.records.reader import RecordText, Summary, read_text
from yahtz.store.records.record import Record


def last_game_if_unfinished() -> Listing | None:
    with suppress(YahtzError):
        last = last_game()
        if last and read_text(last.path).can_go_on and not is_live(last.path):
            return last
    return None


def recent() -> list[Listing]:
    """Last played first."""
    played = []
    for listing in map(Listing, listed_names()):
        with suppress(OSError):
            # A kill can leave a file made but not yet written.
            if (found := os.stat(listing.path)).st_size:
                played.append((found.st_mtime_ns, listing.name))
    return [Listing(name) for _time, name in sorted(played, reverse=True)]


def recent_texts(notify: Notify) -> Iterator[tuple[str, RecordText]]:
    """Each record with its path. One that cannot be read does not hide the rest."""
    for listing in recent():
        try:
            yield listing.path, read_text(listing.path)
        except YahtzError as error:
            notify(left_out(error))


def summaries(listings: list[Listing], notify: Notify) -> Iterator[tuple[Listing, Summary]]:
    """One bad record does not hide the rest."""
    for listing in listings:
        try:
            yield listing, read_text(listing.path).summary()
        except YahtzError as error:
            notify(left_out(error))


def locate(file_or_handle: str) -> str:
    if not guest() and os.path.lexists(file_or_handle):
        return file_or_handle
    for listing in recent():
        if listing.handle == file_or_handle.lower():
            return listing.path
    kinds = "game" if guest() else "file or game"
    raise YahtzError(f"There is no {kinds} '{file_or_handle}'. See '{spelled('games')}'.")


def find_record(file_or_handle: str | None, notify: Notify) -> Record:
    """The record that the player named, or else that of the latest finished game."""
    if file_or_handle is not None:
        return read_text(locate(file_or_handle)).record()
    for _path, text in recent_texts(notify):
        try:
            if text.ended:
                return text.record()
        except YahtzError as error:
            notify(left_out(error))
    raise YahtzError(f"There is no finished game yet. See '{spelled('games')}'.")
