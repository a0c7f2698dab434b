"""Saved seats: the small files that bring a player back to a shared table."""

import glob
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from yahtz.dice import DiceSource
from yahtz.errors import Notify, YahtzError, skipping_bad_file
from yahtz.files.json_files import Fields, Malformed, field, items, number, optional, read_document
from yahtz.files.locks import Locks
from yahtz.files.safe import remove_dead_drafts
from yahtz.game import COMPUTERS
from yahtz.language import _
from yahtz.names import clean_name, is_same_person, name_key
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.store.migration import upgrade_seat
from yahtz.store.record_format import read_dice
from yahtz.store.saver import Saver
from yahtz.user import User

# The name of the files' format.
KIND = "ticket"


class HostSettings(NamedTuple):
    """The part of a saved seat that only a host has."""

    computers: tuple[str, ...]
    wait_for: int
    dice: DiceSource
    # The keys of the joiners' seats, in order. There are none until the game begins.
    keys: tuple[str, ...] = ()


class SavedSeat(NamedTuple):
    """All that one login needs to return to a table."""

    # The file that holds the other fields.
    path: str
    code: str
    # The people at this login.
    names: tuple[str, ...]
    # The path of the game's record. There is no such file until the game begins.
    record: str
    scores: str | None
    rules: str
    hints: bool = False
    host: HostSettings | None = None
    # A joiner's secret key and seat number, and the user id of the host's account.
    key: str = ""
    seat: int = 0
    owner: int | None = None
    # Once this is true, a record that is missing was erased on purpose, to forget the game.
    had_record: bool = False
    # When the seat was taken, in seconds since 1970.
    taken: int = 0
    # True from when a finished game is all saved until the next begins. Such a seat is there only
    # to be taken over, so it lasts no longer than the process that holds it.
    is_between_games: bool = False

    @property
    def has_begun(self) -> bool:
        """True if the game's record exists, and a host has the keys to go with it."""
        has_record = os.path.isfile(self.record) and os.path.getsize(self.record) > 0
        return has_record and bool(not self.host or self.host.keys)

    @property
    def handle(self) -> str:
        """The short name by which commands take this seat."""
        return "t" + os.path.basename(self.path)[:6]

    @property
    def lock_name(self) -> str:
        return os.path.basename(self.path)

    def to_json(self, user: User) -> Fields:
        fields = self._asdict()
        del fields["path"], fields["host"]
        host = self.host and {**self.host._asdict(), "dice": self.host.dice.stored()}
        # A relative path lets the data directory be moved.
        fields["record"] = self.record.removeprefix(user.directory + os.sep)
        return {**fields, "terms": host}


def new_seat_path(user: User) -> str:
    return user.path("tables", f"{os.urandom(8).hex()}.json")


def saved_seats(user: User, notify: Notify) -> list[SavedSeat]:
    """Return the user's seats, after removing the temporary files that kills left."""
    seats, folder = [], user.path("tables")
    remove_dead_drafts(folder)
    for name in sorted(glob.glob("*.json", root_dir=folder)):
        with skipping_bad_file(notify):
            if seat := read_seat(user, os.path.join(folder, name)):
                seats.append(seat)
    return [seat for seat in seats if os.path.exists(seat.record) or not seat.had_record]


def seats_to_return_to(saver: Saver) -> list[SavedSeat]:
    """Return the user's seats, after deleting any that was abandoned between two games."""
    seats = []
    for seat in saved_seats(saver.user, saver.notify):
        if not seat.is_between_games or saver.locks.is_held_elsewhere(seat.lock_name):
            seats.append(seat)
        else:
            with suppress(OSError):
                os.unlink(seat.path)
    return seats


def latest_seat(seats: list[SavedSeat]) -> SavedSeat | None:
    """Return the seat that was taken last, or None if there are no seats."""
    return max(seats, key=lambda seat: seat.taken, default=None)


def seats_of(names: Sequence[str], seats: list[SavedSeat]) -> list[SavedSeat]:
    """Return the seats that hold all these names. "Ann" finds "Ann (2)" if no seat is Ann's."""
    wanted = set(map(name_key, names))
    exact = [seat for seat in seats if wanted <= set(map(name_key, seat.names))]
    return exact or [s for s in seats if all(is_same_person(s.names[0], name) for name in names)]


def seats_for_record(seats: list[SavedSeat], path: str) -> list[SavedSeat]:
    return [seat for seat in seats if os.path.realpath(seat.record) == os.path.realpath(path)]


def only_seat(seats: list[SavedSeat], locks: Locks) -> SavedSeat:
    """Return the one of a table's seats that is not in use. Raise YahtzError if that is unclear."""
    candidates = [seat for seat in seats if not locks.is_held_elsewhere(seat.lock_name)] or seats
    if len(candidates) > 1:
        names = ", ".join(sorted(seat.names[0] for seat in candidates))
        which = _("This account has several seats at that table: {names}. Add --player NAME.")
        raise YahtzError(which.format(names=names))
    return candidates[0]


def read_seat(user: User, path: str) -> SavedSeat | None:
    """Return the seat in a file, or None if there is no such file."""

    def convert(fields: Fields) -> SavedSeat:
        fields = upgrade_seat(fields, path)
        names = tuple(map(clean_name, items(fields, "names", str)))
        host, rules = optional(fields, "terms", dict), field(fields, "rules", str)
        if not (names and all(names)) or rules not in RULE_SETS:
            raise Malformed("a name is blank, or the rules are unknown")
        return SavedSeat(
            path,
            field(fields, "code", str),
            names,
            user.path(field(fields, "record", str)),
            optional(fields, "scores", str),
            rules,
            field(fields, "hints", bool),
            _read_host_settings(host) if host else None,
            field(fields, "key", str),
            number(fields, "seat", 0, MOST_SEATS - 1),
            optional(fields, "owner", int),
            field(fields, "had_record", bool),
            number(fields, "taken", 0, 10**10),
            bool(optional(fields, "is_between_games", bool)),
        )

    return read_document(path, KIND, convert)


def _read_host_settings(fields: Fields) -> HostSettings:
    computers = tuple(items(fields, "computers", str))
    if not set(computers).issubset(COMPUTERS):
        raise Malformed("it names an unknown computer")
    wait_for, dice = number(fields, "wait_for", 1, MOST_SEATS - 1), field(fields, "dice", dict)
    return HostSettings(computers, wait_for, read_dice(dice), tuple(items(fields, "keys", str)))
