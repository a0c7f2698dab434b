"""Finds games in the history: the latest, the unfinished, or one by its handle."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from yahtz.errors import YahtzError, cause, skipped_file_notice
from yahtz.files.places import data_path, last_game_path
from yahtz.files.safe import Notify, create_whole, make_parent, read_limited, replace_whole
from yahtz.reach import guest, spelled
from yahtz.store.records.file import is_live
from yahtz.store.records.format import RecordText, Summary, read_text, record_text
from yahtz.store.records.record import Record

RECORD, LINK = ".jsonl", ".link"


class Listing:
    """A file in the folder."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def handle(self) -> str:
        return os.path.splitext(self.name)[0].rpartition("-")[2]

    @property
    def own_path(self) -> str:
        return data_path("games", self.name)

    @property
    def path(self) -> str:
        """Where the record is."""
        return _read_note(self.own_path) if self.name.endswith(LINK) else self.own_path

    @property
    def lasting_path(self) -> str:
        """The same, even after a finished game's link has been swapped for a copy."""
        return self.path or self.own_path.removesuffix(LINK) + RECORD


def new_listing(suffix: str = RECORD) -> Listing:
    # The handle starts with a letter, so that it is never taken for a count or a date.
    handle = "g" + os.urandom(3).hex()
    return Listing(f"{time.strftime('%Y%m%d-%H%M%S')}-{handle}{suffix}")


def new_record_name() -> str:
    """For a game that is yet to begin: its record's path from the data directory."""
    return os.path.join("games", new_listing().name)


def listing_for(path: str) -> Listing:
    """The listing of a record, wherever it lies. One is made if there is none."""
    if os.path.dirname(path) == data_path("games"):
        return Listing(os.path.basename(path))
    real = os.path.realpath(path)
    if os.path.dirname(real) == os.path.realpath(data_path("games")):
        return Listing(os.path.basename(real))
    links = (Listing(name) for name in listed_names() if name.endswith(LINK))
    if not (link := next((link for link in links if link.path == real), None)):
        link = new_listing(LINK)
        make_parent(link.own_path)
        create_whole(link.own_path, os.fsencode(real))
    return link


def take_in(listing: Listing, record: Record) -> None:
    """Swaps a finished game's link for a copy, which outlasts the player's own file."""
    if listing.name.endswith(LINK):
        create_whole(listing.own_path.removesuffix(LINK) + RECORD, record_text(record).encode())
        os.unlink(listing.own_path)


def note_last_game(listing: Listing) -> None:
    """Spares the title a search through every game."""
    replace_whole(last_game_path(), os.fsencode(listing.name), durable=False)


def forget_last_game(listing: Listing) -> None:
    if _read_note(last_game_path()) == listing.name:
        os.unlink(last_game_path())


def last_game() -> Listing | None:
    return Listing(name) if (name := _read_note(last_game_path())) else None


def listed_names() -> list[str]:
    folder = data_path("games")
    try:
        return [name for name in os.listdir(folder) if name.endswith((RECORD, LINK))]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise YahtzError(f"Cannot read {folder} ({cause(error)}).") from None


def _read_note(path: str) -> str:
    try:
        return os.fsdecode(read_limited(path, 1 << 20, "a link"))
    except YahtzError:
        return ""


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
            notify(skipped_file_notice(error))


def summaries(listings: list[Listing], notify: Notify) -> Iterator[tuple[Listing, Summary]]:
    """One bad record does not hide the rest."""
    for listing in listings:
        try:
            yield listing, read_text(listing.path).summary()
        except YahtzError as error:
            notify(skipped_file_notice(error))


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
            notify(skipped_file_notice(error))
    raise YahtzError(f"There is no finished game yet. See '{spelled('games')}'.")
