"""What brings a player back to a shared table, and the claim that one process has on it."""

import glob
import os
import signal
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from typing import NamedTuple

from yahtz.dice import DiceSource
from yahtz.errors import YahtzError, skipped_file_notice
from yahtz.files.json_files import (
    Fields,
    Malformed,
    field,
    items,
    number,
    optional,
    read_document,
    write_document,
)
from yahtz.files.safe import (
    LOCK_TIMEOUT,
    Notify,
    check_name_is_free,
    is_locked,
    lock,
    make_parent,
    open_regular,
    write_all,
)
from yahtz.game import COMPUTERS
from yahtz.language import _
from yahtz.names import clean_name
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.store.records.file import SavedGame
from yahtz.store.records.format import read_dice
from yahtz.store.records.history import new_listing
from yahtz.store.records.record import Record
from yahtz.store.saver import Saver
from yahtz.user import User


class Terms(NamedTuple):
    """What the host alone knows."""

    rules: str
    computers: tuple[str, ...]
    wait_for: int
    dice: DiceSource
    # Those of the joiners' seats. One is blanked once its owner has the whole game.
    keys: tuple[str, ...] = ()


class Ticket(NamedTuple):
    code: str
    # The people at this login.
    names: tuple[str, ...]
    # From the data directory. There is no such file until the game begins.
    record: str
    scores: str | None
    hints: bool = False
    terms: Terms | None = None
    # A joiner's key and seat, and the host's account.
    key: str = ""
    seat: int = 0
    owner: int | None = None
    # Once this is true, a record that is missing was erased, to forget the game.
    had_record: bool = False

    def for_next_game(self, user: User) -> "Ticket":
        return self._replace(record=new_listing(user).own_path, had_record=False)

    @property
    def record_path(self) -> str:
        return self.record

    @property
    def has_begun(self) -> bool:
        return os.path.isfile(self.record_path) and os.path.getsize(self.record_path) > 0


class Stored(NamedTuple):
    path: str
    ticket: Ticket
    written: float

    @property
    def is_claimed(self) -> bool:
        return is_locked(_lock_path(self.path))


class Claim:
    """While it is open, no other process plays from this ticket."""

    def __init__(self, saver: Saver, ticket: Ticket, path: str | None = None) -> None:
        """With a path, it ends any process that still holds the ticket stored there."""
        self.ticket = ticket
        self.saver = saver
        self.stored = path is not None
        self.path = path or saver.user.path("tables", f"{os.urandom(8).hex()}.json")
        self._lock: FileIO | None = None
        self._settled: Record | None = None
        self.has_unsaved_data = False
        saver.add(self)
        try:
            self._take_lock()
        except OSError as error:
            saver.report_failure(self.path, error)
        if path:
            self.ticket = _read(saver.user, path) or ticket

    def store(self, ticket: Ticket) -> None:
        self.ticket, self.stored, self._settled = ticket, False, None
        self.has_unsaved_data = True
        self.saver.flush()

    def start_game(self, record: Record) -> SavedGame:
        try:
            check_name_is_free(self.ticket.record_path)
        except YahtzError as error:
            # Another player at this table gave --record the same name.
            if not self.ticket.record.startswith(self.saver.user.directory):
                self.saver.notify(str(error))
                self.store(self.ticket.for_next_game(self.saver.user))
        live = SavedGame.start(self.saver, record, self.ticket.record_path)
        self.store(self.ticket._replace(had_record=not live.has_unsaved_data))
        return live

    def _take_lock(self) -> None:
        # The tickets hold keys.
        make_parent(self.path, private=True)
        self._lock = self._lock or open_regular(_lock_path(self.path), "a+")
        if not lock(self._lock, LOCK_TIMEOUT):
            _evict(self._lock)
        self._lock.truncate(0)
        write_all(self._lock, f"{os.uname().nodename} {os.getpid()}".encode())

    def flush(self) -> None:
        ticket = self.ticket
        terms = ticket.terms and {**ticket.terms._asdict(), "dice": ticket.terms.dice.stored()}
        make_parent(self.path, private=True)
        fields = {**ticket._asdict(), "terms": terms}
        write_document(self.path, "ticket", fields, durable=self.saver.at_terminal)
        self.stored, self.has_unsaved_data = True, False

    def settle(self, record: Record) -> None:
        """Nobody else is owed anything, so the ticket lasts only until the record has ended."""
        self._settled = record
        self.is_saved()

    def is_saved(self) -> bool:
        """After one more try at what the disk has refused."""
        is_saved = self.saver.flush()
        if self._settled and self._settled.ended:
            self.discard()
        return is_saved or self.saver.flush()

    def discard(self) -> None:
        self.has_unsaved_data = False
        self.stored = False
        with suppress(OSError):
            os.unlink(self.path)

    def close(self) -> None:
        if self._lock:
            if not os.path.exists(self.path):
                with suppress(OSError):
                    os.unlink(_lock_path(self.path))
            self._lock.close()


def stored_tickets(user: User, notify: Notify) -> Iterator[Stored]:
    for path in glob.glob(os.path.join(glob.escape(user.path("tables")), "*.json")):
        try:
            ticket = _read(user, path)
            if ticket and (ticket.has_begun or not ticket.had_record):
                yield Stored(path, ticket, os.path.getmtime(path))
        except YahtzError as error:
            notify(skipped_file_notice(error))
        except FileNotFoundError:
            # Its game ended just now.
            continue


def _read(user: User, path: str) -> Ticket | None:
    ticket = read_document(path, "ticket", _ticket)
    return ticket and ticket._replace(record=user.path(ticket.record))


def _lock_path(path: str) -> str:
    return path.removesuffix(".json") + ".lock"


def _evict(file: FileIO) -> None:
    """The holder may be stopped, or stuck on a dead terminal. It has saved every move."""
    file.seek(0)
    machine, _space, process = file.read(300).decode(errors="replace").rpartition(" ")
    if machine == os.uname().nodename and process.isdecimal() and int(process) > 1:
        for request in (signal.SIGUSR1, signal.SIGKILL):
            with suppress(OSError):
                os.kill(int(process), request)
            if lock(file, 2 * LOCK_TIMEOUT):
                return
    file.close()
    raise YahtzError(_("That seat is in use on another machine. End that yahtz first."))


def _ticket(fields: Fields) -> Ticket:
    names, terms = (
        tuple(map(clean_name, items(fields, "names", str))),
        optional(fields, "terms", dict),
    )
    if not (names and all(names)):
        raise Malformed("a name is blank")
    return Ticket(
        field(fields, "code", str),
        names,
        field(fields, "record", str),
        optional(fields, "scores", str),
        field(fields, "hints", bool),
        None if terms is None else _terms(terms),
        field(fields, "key", str),
        number(fields, "seat", 0, MOST_SEATS - 1),
        optional(fields, "owner", int),
        field(fields, "had_record", bool),
    )


def _terms(fields: Fields) -> Terms:
    rules, computers = field(fields, "rules", str), tuple(items(fields, "computers", str))
    if rules not in RULE_SETS or not set(computers).issubset(COMPUTERS):
        raise Malformed("it names unknown rules or an unknown computer")
    wait_for, dice = number(fields, "wait_for", 1, MOST_SEATS - 1), field(fields, "dice", dict)
    return Terms(rules, computers, wait_for, read_dice(dice), tuple(items(fields, "keys", str)))
