"""Ways to open, lock and write files that a kill or a full disk cannot leave half done."""

import errno
import itertools
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from io import FileIO

from yahtz.errors import YahtzError, trying_to
from yahtz.files.places import account_directory
from yahtz.language import _

# Seconds to wait for a lock, since a game that was just killed may not have released it yet.
LOCK_TIMEOUT = 0.5
# Matches the name of a file that is still being written. No person would choose such a name.
DRAFT_NAME = r"\.yahtz-draft-[0-9a-f]{16}\.tmp"
# The permissions that a new file has before the umask narrows them.
NEW_FILE_MODE = 0o666


def open_regular(path: str, mode: str = "r") -> FileIO:
    """Open a file unbuffered. Refuse a device or FIFO, which could block or never end."""
    if "\0" in path:
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise OSError(errno.EILSEQ, "This locale cannot spell its name") from None
    no_wait = getattr(os, "O_NONBLOCK", 0)
    file = FileIO(
        path, mode, opener=lambda name, flags: os.open(name, flags | no_wait, NEW_FILE_MODE)
    )
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, "Not a regular file")
    return file


def read_limited(path: str, limit: int, what: str, opened: FileIO | None = None) -> bytes:
    """Return a whole file. Raise YahtzError if it cannot be read, or is over `limit` bytes.

    `what` names the kind of file in that error. `opened` is the file, if it is already open.
    """
    with trying_to(f"read {path}"), nullcontext(opened) if opened else open_regular(path) as file:
        size = os.fstat(file.fileno()).st_size
        if size > limit:
            raise YahtzError(f"{path} is larger than {limit >> 20} MiB, the limit for {what}.")
        return file.read(size)


def check_name_is_free(path: str) -> None:
    """Raise YahtzError unless a new record can be written here without destroying anything."""
    try:
        found = os.stat(path)
    except OSError:
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise YahtzError(_("The folder for {path} does not exist.").format(path=path)) from None
        return
    if found.st_size or not (stat.S_ISREG(found.st_mode) or stat.S_ISCHR(found.st_mode)):
        message = _("{path} already exists, and is left as it is. Give --record a new name.")
        raise YahtzError(message.format(path=path))


def can_write(path: str) -> bool:
    """Return whether a file or folder can be written, by trying: on Windows `os.access` guesses."""
    with suppress(OSError):
        in_folder = _temporary_copy(os.path.join(path, ""), b"", durable=False)
        with in_folder if os.path.isdir(path) else open_regular(path, "r+"):
            return True
    return False


def make_parent(path: str, private: bool = False) -> None:
    """Create the folder that will hold `path`, and the owner-only data directory above it.

    With `private`, a new folder is owner-only too.
    """
    if account_directory().startswith("~"):
        raise OSError(errno.ENOENT, "There is no home directory; set HOME or YAHTZ_HOME")
    if not os.path.isdir(os.path.dirname(path)):
        os.makedirs(account_directory(), 0o700, exist_ok=True)
        os.makedirs(os.path.dirname(path), 0o700 if private else 0o777, exist_ok=True)


def unused_name(path: str) -> str:
    """Return a free name for keeping a file: PATH itself, or else PATH1, PATH2 and so on."""
    names = (f"{path}{number or ''}" for number in itertools.count())
    return next(name for name in names if not os.path.lexists(name))


def write_all(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


def create_whole(path: str, data: bytes) -> None:
    """Create a file that appears complete or not at all. An existing one is left alone."""
    with _temporary_copy(path, data) as draft:
        try:
            os.link(draft, path)
        except (OSError, AttributeError):
            # FAT and some network file systems have no hard links, and Android lacks the call.
            if not os.path.exists(path):
                os.rename(draft, path)
    sync_directory(path)


def replace_whole(path: str, data: bytes, durable: bool = True, mode: int | None = None) -> None:
    """Replace a file so that a crash leaves either the old contents or the new.

    `durable` is slower, and makes the new contents survive a power cut. The file keeps its
    permissions, unless `mode` gives them.
    """
    if mode is None and os.path.exists(path):
        mode = stat.S_IMODE(os.stat(path).st_mode)
    with _temporary_copy(path, data, durable, NEW_FILE_MODE if mode is None else mode) as draft:
        if mode is not None:
            # This only gives back what the umask took, so FAT and SMB mounts may safely refuse it.
            with suppress(OSError):
                os.chmod(draft, mode)
        os.replace(draft, path)
    if durable:
        sync_directory(path)


def sync(descriptor: int) -> None:
    """Make what has been written to a file survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. Some file systems lack this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_directory(path: str) -> None:
    """Sync the directory that holds `path`, so that a new name survives a power cut."""
    with suppress(OSError):
        directory = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            sync(directory)
        finally:
            os.close(directory)


@contextmanager
def _temporary_copy(
    path: str, data: bytes, durable: bool = True, mode: int = NEW_FILE_MODE
) -> Iterator[str]:
    """Write `data` to a temporary file beside `path`, yield its name, and then remove it."""
    draft = os.path.join(os.path.dirname(path), f".yahtz-draft-{os.urandom(8).hex()}.tmp")
    try:
        with FileIO(draft, "x", opener=partial(os.open, mode=mode)) as file:
            lock(file, 0)
            write_all(file, data)
            if durable:
                sync(file.fileno())
            if sys.platform == "win32":
                # Windows cannot rename a file that is open.
                file.close()
            yield draft
    finally:
        with suppress(OSError):
            os.unlink(draft)


def remove_dead_drafts(folder: str) -> None:
    """Remove the temporary files that kills have left in a folder. A live one is locked."""
    with suppress(OSError):
        for name in filter(re.compile(DRAFT_NAME).fullmatch, os.listdir(folder)):
            # The lock on another account's private draft cannot be seen.
            if os.access(path := os.path.join(folder, name), os.R_OK) and not is_locked(path):
                os.unlink(path)


def lock(file: FileIO, timeout: float, byte: int | None = None) -> bool:
    """Lock an open file, or one `byte` of it. Return False if `timeout` seconds pass first.

    There is always a timeout, since a stopped process may hold a lock for ever. A file open only
    for reading gets a shared lock, as NFS allows it no other. While a file is locked, read it
    through this same object, as SMB refuses any other.
    """
    deadline = time.monotonic() + timeout
    while True:
        try:
            set_lock(file, byte, is_locked=True)
            return True
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                # This file system has no locks, which is no reason to stop playing.
                return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.005)


def is_locked(path: str) -> bool:
    """Return whether a running program holds the lock on this file."""
    with suppress(OSError), open_regular(path) as file:
        return not lock(file, 0)
    return False


def set_lock(file: FileIO, byte: int | None, is_locked: bool) -> None:
    """Try once to lock or unlock a file or a byte, and raise OSError if that fails."""
    if sys.platform == "win32":
        import msvcrt

        # Locks there keep readers out, so a byte far past any contents stands for the file.
        position = file.tell()
        file.seek(1 << 30 if byte is None else byte)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if is_locked else msvcrt.LK_UNLCK, 1)
        finally:
            file.seek(position)
    else:
        import fcntl

        kind = fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH
        how = kind | fcntl.LOCK_NB if is_locked else fcntl.LOCK_UN
        if byte is None:
            fcntl.flock(file, how)
        else:
            fcntl.lockf(file, how, 1, byte)
