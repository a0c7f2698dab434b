"""Codes, and the sockets at which tables meet.

Anyone can list the sockets, so a name is a slow hash of the code. The hash covers the socket's
owner too, so that a copy of the name under another account draws no joiner. The name ends at
random, so that nobody can take it in advance.
"""

import hashlib
import os
import secrets
import socket
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from yahtz.errors import YahtzError, cause
from yahtz.names import from_full_width

# No two of these look alike. Eight of them give 39 bits.
ALPHABET, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8
HASH_ROUNDS = 20_000
PREFIX = "yahtz-table-"
LONGEST_ADDRESS = 100
# Seconds. A younger socket may belong to a host that is about to listen.
STALE_AFTER = 60


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _letter in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """People paste the whole invitation, too."""
    code = from_full_width(typed).upper().rpartition("JOIN ")[2]
    return "".join(code.replace("-", " ").split())


def check_sockets() -> None:
    if not hasattr(socket, "AF_UNIX"):
        raise YahtzError("Tables need Unix sockets, which this system lacks. Play over SSH.")


class Door:
    """The socket at which a host listens."""

    def __init__(self, code: str) -> None:
        name = _name(code, os.geteuid())
        self._path = os.path.join(_folder(), name + secrets.token_hex(4))
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            _make_folder()
            _sweep(name)
            _at_path(self.socket.bind, self._path)
            os.chmod(self._path, 0o666)
            self.socket.listen()
        except OSError as error:
            self.close()
            problem = f"Cannot open a table in {_folder()} ({cause(error)})."
            raise YahtzError(f"{problem} YAHTZ_TABLES can name another folder.") from None
        self.socket.setblocking(False)

    @property
    def stands(self) -> bool:
        """False once a cleaner of temporary files has removed it."""
        return os.path.lexists(self._path)

    def close(self) -> None:
        self.socket.close()
        with suppress(OSError):
            os.unlink(self._path)


def connect(code: str, owner: int | None) -> tuple[socket.socket, int] | None:
    """The table with this code, and its owner. With `owner`, no other account's will do."""
    for entry, found in _sockets():
        is_table = entry.name.startswith(_name(code, found.st_uid))
        if is_table and owner in (None, found.st_uid):
            with suppress(OSError):
                return _connection(entry.path), found.st_uid
    return None


def _folder() -> str:
    # Not TMPDIR, which macOS and some Linux systems make private to each account.
    return os.environ.get("YAHTZ_TABLES") or "/tmp"


def _make_folder() -> None:
    with suppress(FileExistsError):
        os.makedirs(_folder())
        os.chmod(_folder(), 0o1777)


def _name(code: str, owner: int) -> str:
    return PREFIX + hashlib.sha256(_slow_hash(code) + str(owner).encode()).hexdigest()[:20]


@cache
def _slow_hash(code: str) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", code.encode(errors="replace"), b"yahtz", HASH_ROUNDS)


def _sockets() -> Iterator[tuple[os.DirEntry[str], os.stat_result]]:
    with suppress(OSError), os.scandir(_folder()) as entries:
        for entry in entries:
            if entry.name.startswith(PREFIX):
                with suppress(OSError):
                    if stat.S_ISSOCK((found := entry.stat(follow_symlinks=False)).st_mode):
                        yield entry, found


def _sweep(own_name: str) -> None:
    """Removes the sockets that this account's killed hosts left behind."""
    for entry, found in _sockets():
        is_old = entry.name.startswith(own_name) or time.time() - found.st_mtime > STALE_AFTER
        if is_old and found.st_uid == os.geteuid():
            with suppress(OSError):
                try:
                    _connection(entry.path).close()
                except ConnectionRefusedError:
                    os.unlink(entry.path)


def _connection(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(1)
    try:
        _at_path(connection.connect, path)
    except OSError:
        connection.close()
        raise
    return connection


def _at_path(action: Callable[[str], None], path: str) -> None:
    """A socket's address is short, so one in a deep folder is reached from inside that folder."""
    if len(os.fsencode(path)) <= LONGEST_ADDRESS:
        action(path)
        return
    before = os.getcwd()
    os.chdir(os.path.dirname(path))
    try:
        action(os.path.basename(path))
    finally:
        os.chdir(before)
