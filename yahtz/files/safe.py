"""Ways to open and write files that a kill or a full disk cannot leave half done."""

import errno
import itertools
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import FileIO

from yahtz.errors import YahtzError, cause
from yahtz.files.places import account_directory
from yahtz.language import _

Notify = Callable[[str], None]


def open_regular(path: str, mode: str = "r") -> FileIO:
    """Opens unbuffered, and refuses a device or FIFO, which could block or never end."""
    if "\0" in path:
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        raise OSError(errno.EILSEQ, "This locale cannot spell its name") from None
    no_wait = getattr(os, "O_NONBLOCK", 0)
    file = FileIO(path, mode, opener=lambda name, flags: os.open(name, flags | no_wait, 0o666))
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, "Not a regular file")
    return file


def read_limited(path: str, limit: int, what: str, opened: FileIO | None = None) -> bytes:
    """A whole file. Raises YahtzError if it cannot be read, or is over `limit` bytes."""
    try:
        with nullcontext(opened) if opened else open_regular(path) as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise YahtzError(f"{path} is larger than {limit >> 20} MiB, the limit for {what}.")
            return file.read(size)
    except OSError as error:
        raise YahtzError(f"Cannot read {path} ({cause(error)}).") from None


def check_name_is_free(path: str) -> None:
    """Refuses a name for a new record, unless writing there would destroy nothing."""
    try:
        found = os.stat(path)
    except OSError:
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise YahtzError(_("The folder for {path} does not exist.").format(path=path)) from None
        return
    if found.st_size or not (stat.S_ISREG(found.st_mode) or stat.S_ISCHR(found.st_mode)):
        message = _("{path} already exists, and is left as it is. Give --record a new name.")
        raise YahtzError(message.format(path=path))


def make_parent(path: str, private: bool = False) -> None:
    """For a file in the data directory, which is for its owner's eyes alone."""
    if account_directory().startswith("~"):
        raise OSError(errno.ENOENT, "There is no home directory; set HOME or YAHTZ_HOME")
    if not os.path.isdir(os.path.dirname(path)):
        os.makedirs(account_directory(), 0o700, exist_ok=True)
        os.makedirs(os.path.dirname(path), 0o700 if private else 0o777, exist_ok=True)


def unused_bad_name(path: str) -> str:
    """A free name under which to keep a file that cannot be read."""
    names = (f"{path}.bad{number or ''}" for number in itertools.count())
    return next(name for name in names if not os.path.lexists(name))


def write_all(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


def create_whole(path: str, data: bytes) -> None:
    """Makes a file appear complete or not at all. One that got there first is left alone."""
    with _draft(path, data) as draft:
        try:
            os.link(draft, path)
        except OSError:
            # FAT and some network file systems have no hard links.
            if not os.path.exists(path):
                os.rename(draft, path)
    sync_directory(path)


def replace_whole(path: str, data: bytes, durable: bool = True) -> None:
    """Leaves the old contents or the new. `durable` is slower, and outlasts a power cut."""
    with _draft(path, data, durable) as draft:
        os.replace(draft, path)
    if durable:
        sync_directory(path)


def sync_directory(path: str) -> None:
    """A new name outlasts a power cut only once its directory is synced, where that can be done."""
    with suppress(OSError):
        directory = os.open(os.path.dirname(path) or os.curdir, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)


@contextmanager
def _draft(path: str, data: bytes, durable: bool = True) -> Iterator[str]:
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with FileIO(draft, "x") as file:
            write_all(file, data)
            if durable:
                os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            os.unlink(draft)


def lock(file: FileIO, timeout: float) -> bool:
    """Waits at most `timeout` seconds, since a stopped process may hold on for ever.

    A file open only for reading gets a shared lock, as NFS allows it no other. While a file is
    locked, read it through this same object, as SMB refuses any other.
    """
    deadline = time.monotonic() + timeout
    while True:
        try:
            _lock_or_raise(file.fileno(), file.writable())
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                # This file system has no locks, which is no reason to stop playing.
                return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.005)
        else:
            return True


def _lock_or_raise(descriptor: int, exclusive: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        # Locks there keep readers out, so take a byte far past any contents.
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, 1 << 30, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)
    else:
        import fcntl

        fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
