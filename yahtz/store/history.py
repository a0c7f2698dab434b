"""The history: a user's folder of past and unfinished games, with one file to a game.

An unfinished game whose record lies elsewhere has a link there: a file that holds its path.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError, cause, skipped_file_notice
from yahtz.files.safe import (
    Notify,
    create_whole,
    is_locked,
    make_parent,
    read_limited,
    replace_whole,
)
from yahtz.record import Record
from yahtz.store.record_format import RecordText, Summary, read_record_file, record_text
from yahtz.user import User

RECORD, LINK = ".jsonl", ".link"
FOLDER = "games"
# This file names the latest game while it is unfinished, which spares the title a search.
LAST_GAME = "last-game"


class Listing(NamedTuple):
    """One file in the history: a record, or a link to one."""

    own_path: str

    @property
    def name(self) -> str:
        return os.path.basename(self.own_path)

    @property
    def handle(self) -> str:
        """The short name, such as g604d4c, by which commands take this game."""
        return os.path.splitext(self.name)[0].rpartition("-")[2]

    @property
    def path(self) -> str:
        """The path of the record, following a link. It is empty if the link is gone."""
        return _read_small_file(self.own_path) if self.name.endswith(LINK) else self.own_path

    @property
    def copy_path(self) -> str:
        """The path of the copy that replaces a link once its game is finished."""
        return self.own_path.removesuffix(LINK) + RECORD


def named_listing(user: User, name: str) -> Listing:
    return Listing(user.path(FOLDER, name))


def new_listing(user: User, suffix: str = RECORD) -> Listing:
    """Return a listing with a new handle. Its file is not created."""
    # The handle starts with a letter, so that it is never taken for a count or a date.
    handle = "g" + os.urandom(3).hex()
    return named_listing(user, f"{time.strftime('%Y%m%d-%H%M%S')}-{handle}{suffix}")


def listing_for(user: User, path: str) -> Listing:
    """Return the listing of the record at `path`, creating a link if it lies elsewhere."""
    if os.path.dirname(path) == user.path(FOLDER):
        return Listing(path)
    real = os.path.realpath(path)
    if os.path.dirname(real) == os.path.realpath(user.path(FOLDER)):
        return named_listing(user, os.path.basename(real))
    links = (listing for listing in _all_listings(user) if listing.name.endswith(LINK))
    if not (link := next((link for link in links if link.path == real), None)):
        link = new_listing(user, LINK)
        make_parent(link.own_path)
        create_whole(link.own_path, os.fsencode(real))
    return link


def note_last_game(user: User, listing: Listing) -> None:
    replace_whole(user.path(LAST_GAME), os.fsencode(listing.name), durable=False)


def store_finished(user: User, listing: Listing, record: Record) -> None:
    """Stop offering a finished game, and replace its link with a copy that outlasts the file."""
    if listing.name.endswith(LINK):
        create_whole(listing.copy_path, record_text(record).encode())
        os.unlink(listing.own_path)
    if _read_small_file(user.path(LAST_GAME)) == listing.name:
        os.unlink(user.path(LAST_GAME))


def update_copy(user: User, path: str, record: Record) -> None:
    """Make the history's copy of the game in `path` agree with this record, if it has a copy."""
    for listing, summary in summaries(recent(user), notify=lambda message: None):
        if summary.header.id == record.header.id:
            if not os.path.samefile(listing.path, path):
                replace_whole(listing.path, record_text(record).encode())
            return


def last_game_if_unfinished(user: User) -> Listing | None:
    """Return the latest game if it has a finished turn and can be resumed now."""
    if name := _read_small_file(user.path(LAST_GAME)):
        last = named_listing(user, name)
        with suppress(YahtzError):
            text = read_record_file(last.path)
            if text.can_be_resumed and not is_locked(last.path):
                return last if any(card.turns_taken for card in text.record().game.cards) else None
    return None


def recent(user: User) -> list[Listing]:
    """Return every game in the history, the last played first."""
    played = []
    for listing in _all_listings(user):
        with suppress(OSError):
            # A kill can leave a file made but not yet written.
            if (found := os.stat(listing.path)).st_size:
                played.append((found.st_mtime_ns, listing))
    return [listing for _time, listing in sorted(played, reverse=True)]


def recent_texts(user: User, notify: Notify) -> Iterator[tuple[str, RecordText]]:
    """Yield each record's path and text, latest first, with a notice for any that is unreadable."""
    for listing in recent(user):
        try:
            yield listing.path, read_record_file(listing.path)
        except YahtzError as error:
            notify(skipped_file_notice(error))


def summaries(listings: list[Listing], notify: Notify) -> Iterator[tuple[Listing, Summary]]:
    """Yield each listing with its game's summary, with a notice for any that is damaged."""
    for listing in listings:
        try:
            yield listing, read_record_file(listing.path).summary()
        except YahtzError as error:
            notify(skipped_file_notice(error))


def locate(user: User, file_or_handle: str) -> str:
    """Return the path of the record that the user named. A guest may name only a handle."""
    if not user.is_guest and os.path.lexists(file_or_handle):
        return file_or_handle
    for listing in recent(user):
        if listing.handle == file_or_handle.lower():
            return listing.path
    kinds = "game" if user.is_guest else "file or game"
    raise YahtzError(f"There is no {kinds} '{file_or_handle}'. See '{user.command_hint('games')}'.")


def find_record(user: User, file_or_handle: str | None, notify: Notify) -> Record:
    """Return the record that the user named, or else that of the latest finished game."""
    if file_or_handle is not None:
        return read_record_file(locate(user, file_or_handle)).record()
    for _path, text in recent_texts(user, notify):
        try:
            if text.ended:
                return text.record()
        except YahtzError as error:
            notify(skipped_file_notice(error))
    raise YahtzError(f"There is no finished game yet. See '{user.command_hint('games')}'.")


def unfinished_games(user: User, notify: Notify, since: float) -> Iterator[str]:
    """Yield the path of each unfinished game at one keyboard played since then, latest first."""
    for path, text in recent_texts(user, notify):
        if modified(path) < since:
            return
        try:
            if text.can_be_resumed and not text.header().shared:
                yield path
        except YahtzError as error:
            notify(skipped_file_notice(error))


def modified(path: str) -> float:
    """Return when a file was last changed, or 0 if it has just been removed."""
    with suppress(OSError):
        return os.path.getmtime(path)
    return 0


def _all_listings(user: User) -> list[Listing]:
    folder = user.path(FOLDER)
    try:
        names = os.listdir(folder)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise YahtzError(f"Cannot read {folder} ({cause(error)}).") from None
    return [Listing(os.path.join(folder, name)) for name in names if name.endswith((RECORD, LINK))]


def _read_small_file(path: str) -> str:
    """Return the name or path that a file holds, or "" if it cannot be read."""
    try:
        return os.fsdecode(read_limited(path, 1 << 20, "a link"))
    except YahtzError:
        return ""
