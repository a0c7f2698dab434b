"""Codes, the sockets at which tables meet, and the signs of tables that are not over.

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
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from yahtz.errors import YahtzError, cause
from yahtz.files.safe import open_regular
from yahtz.names import from_full_width
from yahtz.table.folder import make_tables_folder, table_files, tables_folder

# No two of these look alike. Eight of them give 39 bits.
ALPHABET, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8
HASH_ROUNDS = 20_000
PREFIX, SIGN = "yahtz-table-", "-open-"
LONGEST_ADDRESS = 100
# Seconds. A younger socket may belong to a host that is about to listen.
STALE_AFTER = 60


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _letter in range(CODE_LENGTH))


def parse_code(typed: str) -> str:
    """Return the code in what was typed, which may be the whole invitation."""
    code = from_full_width(typed).upper().rpartition("JOIN ")[2].rpartition(":")[2]
    return "".join(code.replace("-", " ").split())


def check_sockets() -> None:
    """Raise YahtzError if tables cannot work here: no Unix sockets, or an unreadable folder."""
    if not hasattr(socket, "AF_UNIX"):
        raise YahtzError("Tables need Unix sockets, which this system lacks. Play over SSH.")
    try:
        os.scandir(tables_folder()).close()
    except PermissionError as error:
        raise YahtzError(f"Cannot look for tables in {tables_folder()} ({cause(error)}).") from None
    except OSError:
        pass


class Listener:
    """The socket at which a host listens."""

    def __init__(self, code: str) -> None:
        name = _socket_name(code, os.geteuid())
        self._path = os.path.join(tables_folder(), name + secrets.token_hex(4))
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            make_tables_folder()
            _remove_dead_sockets(name)
            _at_path(self.socket.bind, self._path)
            os.chmod(self._path, 0o666)
            self.socket.listen()
        except OSError as error:
            self.close()
            problem = f"Cannot open a table in {tables_folder()} ({cause(error)})."
            raise YahtzError(f"{problem} YAHTZ_TABLES can name another folder.") from None
        self.socket.setblocking(False)

    @property
    def exists(self) -> bool:
        """False once a cleaner of temporary files has removed the socket."""
        return os.path.lexists(self._path)

    def close(self) -> None:
        self.socket.close()
        with suppress(OSError):
            os.unlink(self._path)


def connect(code: str, owner: int | None) -> tuple[socket.socket, int] | None:
    """Connect to the table with this code, and return the socket and its owner's user id.

    Return None if there is none. With `owner`, no other account's table is accepted.
    """
    for path, found in table_files(PREFIX, owner):
        if os.path.basename(path).startswith(_socket_name(code, found.st_uid)):
            with suppress(OSError):
                if stat.S_ISSOCK(found.st_mode):
                    return _connection(path), found.st_uid
    return None


def put_up_sign(code: str) -> None:
    """Leave an empty file which says that this table goes on, even while its host is away."""
    if not has_sign(code, os.geteuid()):
        name = _socket_name(code, os.geteuid()) + SIGN + secrets.token_hex(4)
        open_regular(os.path.join(make_tables_folder(), name), "x").close()


def take_down_sign(code: str) -> None:
    for path, _found in table_files(_socket_name(code, os.geteuid()) + SIGN, os.geteuid()):
        with suppress(OSError):
            os.unlink(path)


def has_sign(code: str, owner: int) -> bool:
    return any(table_files(_socket_name(code, owner) + SIGN, owner))


def _socket_name(code: str, owner: int) -> str:
    """Return how the socket's name begins for this code and account."""
    return PREFIX + hashlib.sha256(_slow_hash(code) + str(owner).encode()).hexdigest()[:20]


@cache
def _slow_hash(code: str) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", code.encode(errors="replace"), b"yahtz", HASH_ROUNDS)


def _remove_dead_sockets(own_name: str) -> None:
    """Remove the sockets that this account's killed hosts left behind."""
    for path, found in table_files(PREFIX, os.geteuid()):
        is_own = os.path.basename(path).startswith(own_name)
        if stat.S_ISSOCK(found.st_mode) and (is_own or time.time() - found.st_mtime > STALE_AFTER):
            with suppress(OSError):
                try:
                    _connection(path).close()
                except ConnectionRefusedError:
                    os.unlink(path)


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
    """Call `bind` or `connect` with a path, from inside its folder if the path is too long."""
    if len(os.fsencode(path)) <= LONGEST_ADDRESS:
        action(path)
        return
    before = os.getcwd()
    os.chdir(os.path.dirname(path))
    try:
        action(os.path.basename(path))
    finally:
        os.chdir(before)
