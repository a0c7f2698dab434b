"""The history: a user's folder of past and unfinished games, with one file to a game.

A game that --record keeps elsewhere has a link there: a file that holds the other file's path.
That file is the record until the game is finished and copied into the history. From then on the
history's copy is the record. A score sheet keeps its link, so that corrections reach the file too.
"""

import datetime
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import Notify, YahtzError, skipping_bad_file, trying_to
from yahtz.files import safe
from yahtz.language import _
from yahtz.record import Record
from yahtz.signals import interruptible
from yahtz.store.record_format import Summary, place_in_time, read_record_file, record_text
from yahtz.user import User

RECORD, LINK = ".jsonl", ".link"
FOLDER = "games"
# This file names the game that was played last.
LAST_GAME = "last-game"
# Matches what that file holds, or what a crash leaves: zeros, or a name with the last one's tail.
OWN_LAST_GAME = rb"\0*|[^/\n]+\.jsonl.*"


class Listing(NamedTuple):
    """One game in the history, by the path of its record or link without the ending."""

    stem: str

    @property
    def name(self) -> str:
        return os.path.basename(self.own_path)

    @property
    def handle(self) -> str:
        """The short name, such as g604d4c, by which commands take this game."""
        return os.path.basename(self.stem).rpartition("-")[2]

    @property
    def own_path(self) -> str:
        return self.stem + RECORD

    @property
    def linked_path(self) -> str:
        """The path of the file that --record named. It is empty if there is no link."""
        return _read_small_file(self.stem + LINK)

    @property
    def path(self) -> str:
        """The path of the game's record."""
        return self.own_path if os.path.lexists(self.own_path) else self.linked_path

    def link_to(self, path: str) -> None:
        safe.make_parent(self.stem)
        safe.replace_whole(self.stem + LINK, os.fsencode(os.path.realpath(path)))

    def forget(self) -> None:
        for ending in (LINK, RECORD):
            with suppress(FileNotFoundError):
                os.unlink(self.stem + ending)


def named_listing(user: User, name: str) -> Listing:
    return Listing(user.path(FOLDER, os.path.splitext(name)[0]))


def new_listing(user: User) -> Listing:
    """Return a listing with a new handle. Its file is not created."""
    # The handle starts with a letter, so that it is never taken for a count or a date.
    handle = "g" + os.urandom(3).hex()
    return Listing(user.path(FOLDER, f"{datetime.datetime.now():%Y%m%d-%H%M%S-%f}-{handle}"))


def listing_of(user: User, path: str) -> Listing | None:
    """Return the listing of the game whose record is at `path`, if it has one."""
    if os.path.dirname(path) == user.path(FOLDER):
        return named_listing(user, os.path.basename(path))
    real = os.path.realpath(path)
    if os.path.dirname(real) == os.path.realpath(user.path(FOLDER)):
        return named_listing(user, os.path.basename(real))
    return next((one for one in _all_listings(user, LINK) if one.path == real), None)


def listing_with_handle(user: User, handle: str) -> Listing | None:
    named = (one for one in _all_listings(user) if one.handle == handle.lower())
    return next((one for one in named if os.path.exists(one.path)), None)


def note_last_game(user: User, listing: Listing) -> None:
    """Write the game's name in place, as a rename is far slower. Someone else's file is spared."""
    path = user.path(LAST_GAME)
    with safe.open_regular(path, "r+" if os.path.exists(path) else "w+") as file:
        held, name = file.read(1024), os.fsencode(listing.name)
        if held != name and re.fullmatch(OWN_LAST_GAME, held):
            file.seek(0)
            file.truncate(file.write(name))


def copy_record(listing: Listing, written: str, record: Record) -> None:
    """After a write to one of a game's two files, bring the other up to date."""
    if os.path.realpath(written) != os.path.realpath(listing.own_path):
        if record.ended or os.path.exists(listing.own_path):
            safe.replace_whole(listing.own_path, record_text(record).encode())
            if not record.header.allows_corrections:
                with suppress(FileNotFoundError):
                    os.unlink(listing.stem + LINK)
    elif _holds_game(listing.linked_path, record):
        with suppress(OSError):
            safe.replace_whole(listing.linked_path, record_text(record).encode())


def path_to_correct(user: User, path: str, notify: Notify) -> str:
    """Return the history's record of the score sheet at `path` if it has one, or else `path`.

    A file that has come to differ from that record is set aside, and written afresh.
    """
    text = read_record_file(path)
    if not (header := text.header()).allows_corrections:
        return path
    listing = listing_of(user, path)
    if not listing:
        # An unfinished copy is a game of its own, unless a correction has reopened it.
        games = summaries(_all_listings(user, RECORD), notify=lambda message: None)
        listing = next((one for one, game in games if game.header.id == header.id), None)
        if not (listing and (text.ended or listing.linked_path == os.path.realpath(path))):
            return path
        listing.link_to(path)
    record, named = read_record_file(listing.path).record(), listing.linked_path
    if _holds_game(named, record):
        safe.remove_dead_drafts(os.path.dirname(named))
        # The history's record is sound, so no fault in a copy may keep it from opening.
        with suppress(OSError):
            _renew_copy(named, record_text(record), notify)
    return listing.path


def _renew_copy(path: str, text: str, notify: Notify) -> None:
    """Write a record to its copy, first setting that aside, unless it already says the same."""
    with suppress(YahtzError):
        if record_text(read_record_file(path).record()) == text:
            return
    os.rename(path, kept := safe.unused_name(path + ".old"))
    differs = _("{path} differed from the history's record. It is kept as {kept}.")
    notify(differs.format(path=path, kept=kept))
    safe.replace_whole(path, text.encode(), mode=stat.S_IMODE(os.stat(kept).st_mode))


def last_game_if_unfinished(user: User) -> Listing | None:
    """Return the latest game if it has a finished turn and can be resumed now."""
    last = named_listing(user, _read_small_file(user.path(LAST_GAME)))
    with suppress(YahtzError):
        text = read_record_file(last.path)
        if text.can_be_resumed and not safe.is_locked(last.path):
            return last if any(card.turns_taken for card in text.record().game.cards) else None
    return None


def recent(user: User) -> list[Listing]:
    """Return every game in the history, the last begun first."""
    places = ((place_in_time(one.path), one) for one in interruptible(_all_listings(user)))
    return [listing for _place, listing in sorted((one for one in places if one[0]), reverse=True)]


def last_played_first(user: User) -> Iterator[Listing]:
    """Yield the game that was played last, if that is known, and then the others as `recent`."""
    last = named_listing(user, _read_small_file(user.path(LAST_GAME)))
    if place_in_time(last.path):
        yield last
    yield from (listing for listing in interruptible(recent(user)) if listing != last)


def summaries(listings: Iterable[Listing], notify: Notify) -> Iterator[tuple[Listing, Summary]]:
    """Yield each listing with its game's summary, with a notice for any that is damaged."""
    for listing in interruptible(listings):
        with skipping_bad_file(notify):
            yield listing, read_record_file(listing.path).summary()


def locate(user: User, file_or_handle: str) -> str:
    """Return the path of the record that the user named. A guest may name only a handle."""
    if not user.is_guest and os.path.lexists(file_or_handle):
        return file_or_handle
    if listing := listing_with_handle(user, file_or_handle):
        return listing.path
    kinds = "game" if user.is_guest else "file or game"
    raise YahtzError(f"There is no {kinds} '{file_or_handle}'. See '{user.command_hint('games')}'.")


def find_record(user: User, file_or_handle: str | None, notify: Notify) -> Record:
    """Return the record that the user named, or else that of the latest finished game."""
    if file_or_handle is not None:
        return read_record_file(locate(user, file_or_handle)).record()
    for listing in last_played_first(user):
        with skipping_bad_file(notify):
            if (text := read_record_file(listing.path)).ended:
                return text.record()
    raise YahtzError(f"There is no finished game yet. See '{user.command_hint('games')}'.")


def _all_listings(user: User, ending: str | tuple[str, ...] = (RECORD, LINK)) -> list[Listing]:
    """Return the games that have a file with this ending, after removing what kills have left."""
    folder = user.path(FOLDER)
    names = []
    with trying_to(f"read {folder}"), suppress(FileNotFoundError):
        names = os.listdir(folder)
    safe.remove_dead_drafts(folder)
    stems = {name.rpartition(".")[0] for name in names if name.endswith(ending)}
    return [Listing(os.path.join(folder, stem)) for stem in sorted(stems)]


def _holds_game(path: str, record: Record) -> bool:
    """Return whether a file is still a record of this game. Its name may have been used again."""
    place = place_in_time(path)
    return bool(place and place[1] == record.header.id)


def _read_small_file(path: str) -> str:
    """Return the name or path that a file holds, or "" if it cannot be read."""
    try:
        return os.fsdecode(safe.read_limited(path, 1 << 20, "a link"))
    except (YahtzError, UnicodeError):
        return ""
