"""A rule set's top-score file, which every game that finishes shares.

The ranking is replaced by one write in place, under a lock. A rename would need a writable
directory and would change the owner, and a shared server can allow neither. 240 bytes lie in
one disk sector, so a kill leaves the old ranking or the new one.
"""

import errno
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO

from yahtz.errors import Notify, YahtzError, cause, trying_to
from yahtz.files import safe
from yahtz.files.places import account_directory, score_paths, wrapper_command
from yahtz.language import _
from yahtz.rules import RULE_SETS
from yahtz.rules.base import Rules
from yahtz.signals import keep_trying
from yahtz.store.entries import SIZE, Entry, NotATopTen, merge, pack, unpack
from yahtz.store.migration import former_top_tens
from yahtz.store.receipt import Receipt
from yahtz.user import User

LOCK_TIMEOUT = 10.0
NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
# An empty file with this ending says that the top ten beside it has been copied to an install.
COPIED = ".copied"


def read_entries(path: str) -> list[Entry]:
    """Return the ranking in a file, changing nothing. A missing file is an empty top ten."""
    try:
        with safe.open_regular(path) as file:
            keep_trying(lambda: safe.lock(file, 0), 1.0)
            return unpack(file.read(SIZE + 1))
    except FileNotFoundError:
        return []


class ScoreFile:
    """A locked top-score file and its ranking.

    Contents in another layout are set aside, if the file has one of our own names. Any other file
    is someone else's, and raises YahtzError.
    """

    def __init__(self, path: str, file: FileIO, user: User, notify: Notify) -> None:
        self._file = file
        self._stored = file.read(SIZE + 1)
        try:
            self.ranking = unpack(self._stored)
        except NotATopTen:
            own_names = [rules.score_file for rules in RULE_SETS.values()]
            if os.path.basename(path).upper() not in own_names:
                message = _("{path} is not a top-score file, and is left as it is.")
                raise YahtzError(message.format(path=path)) from None
            kept = _keep_copy(path, file, user)
            self.write([])
            file.truncate(SIZE)
            message = _("{path} was not a top-score file. It is kept as {kept}.")
            notify(message.format(path=path, kept=kept))
        if not self._stored:
            self.write([])

    def write(self, ranking: list[Entry]) -> None:
        """Store a ranking. If that fails, put the old one back and raise OSError."""
        data = pack(ranking)
        try:
            self._overwrite(data)
        except OSError:
            # Whatever part could be written can be written back.
            with suppress(OSError):
                self._overwrite(self._stored)
            raise
        self.ranking, self._stored = ranking, data

    def _overwrite(self, data: bytes) -> None:
        self._file.seek(0)
        safe.write_all(self._file, data)
        safe.sync(self._file.fileno())


@contextmanager
def locked_file(path: str, user: User, notify: Notify) -> Iterator[ScoreFile]:
    """Open and lock a top-score file, creating it if it is missing."""
    if not os.path.exists(path):
        if os.path.dirname(path) == account_directory():
            safe.make_parent(path)
        safe.create_whole(os.path.realpath(path), pack([]))
    with safe.open_regular(path, "r+") as file:
        if not keep_trying(lambda: safe.lock(file, 0), LOCK_TIMEOUT):
            raise OSError(errno.EBUSY, "Locked by another program")
        yield ScoreFile(path, file, user, notify)


def _keep_copy(path: str, file: FileIO, user: User) -> str:
    """Copy a file beside itself, or else into the data directory, and return the new path."""
    try:
        return _copy_to_free_name(file, path)
    except OSError:
        own = user.path(os.path.basename(path))
        safe.make_parent(own)
        return _copy_to_free_name(file, own)


def _copy_to_free_name(file: FileIO, stem: str) -> str:
    """Copy an open file to a name such as STEM.bad, and return that name."""
    name = safe.unused_name(stem + ".bad")
    file.seek(0)
    with FileIO(name, "x") as copy:
        try:
            while block := file.read(1 << 20):
                safe.write_all(copy, block)
            safe.sync(copy.fileno())
            safe.sync_directory(name)
        except OSError:
            os.unlink(name)
            raise
    return name


class TopTen:
    """The top ten that a game will enter. Opening it creates the file if there is none.

    `named_path` is the file that --scores named. `lacks_room` is true after a write failed because
    the disk was full, and `entered_before` after a game was refused as a repeat.
    """

    def __init__(self, user: User, rules: Rules, named_path: str | None, notify: Notify) -> None:
        self._paths = [named_path] if named_path else _usual_paths(user, rules, notify)
        self.is_named = bool(named_path)
        self._user = user
        self._notify = notify
        self._warned = False
        self.ranking: list[Entry] = []
        self.entered_before = self.lacks_room = False
        try:
            self._with_file(lambda file: None)
        except YahtzError as error:
            if named_path:
                raise
            self._warn_once(error)

    def enter(self, entries: Sequence[Entry], receipt: Receipt) -> bool:
        """Add a game's entries, unless it entered before. Return False if they were not stored."""
        self.entered_before = False

        def add(file: ScoreFile) -> None:
            merged = merge(file.ranking, entries)
            if receipt.has_entered(file.ranking):
                self.entered_before = True
                receipt.mark_entered()
            elif merged != file.ranking:
                receipt.expect(merged, entries)
                file.write(merged)
                receipt.mark_entered()

        try:
            self._with_file(add)
        except YahtzError as error:
            self._warn_once(error)
            self.ranking = merge(self.ranking, entries)
            return False
        return True

    def reload(self) -> list[Entry]:
        """Read the ranking again, to include games that entered since, and return it."""
        with suppress(OSError, NotATopTen):
            # The rows already here are kept, since a new entry is known by its identity.
            known, stored = list(self.ranking), read_entries(self._paths[0])
            self.ranking = [known.pop(known.index(row)) if row in known else row for row in stored]
        return self.ranking

    def _with_file(self, action: Callable[[ScoreFile], None]) -> None:
        """Run `action` on the first file that can be locked and written, and keep to that file."""
        problem = ""
        for index, path in enumerate(self._paths):
            try:
                with locked_file(path, self._user, self._notify) as file:
                    action(file)
            except OSError as error:
                problem = _("Cannot write {path} ({cause}).").format(path=path, cause=cause(error))
                self.lacks_room = error.errno in NO_ROOM
                continue
            if problem:
                self._notify(problem + " " + _("Top scores go to {path}.").format(path=path))
            self.ranking = file.ranking
            del self._paths[:index]
            return
        raise YahtzError(problem)

    def _warn_once(self, error: YahtzError) -> None:
        if not self._warned:
            self._notify(f"{error} " + _("Top scores cannot be kept."))
            self.reload()
        self._warned = True


def current_top_ten(
    user: User, rules: Rules, named_path: str | None, notify: Notify
) -> tuple[str, list[Entry]]:
    """Return the path and ranking that a game would use, without creating or mending a file."""
    path = named_path or _path_in_use(_usual_paths(user, rules, notify))
    try:
        with trying_to(f"read {path}"):
            return path, read_entries(path)
    except NotATopTen as error:
        raise YahtzError(f"{path} is not a top-score file: {error}.") from None


def _usual_paths(user: User, rules: Rules, notify: Notify) -> list[str]:
    """Return where a rule set's top ten may be, best first, after bringing older ones there."""
    paths = score_paths(rules.score_file)
    best, in_data_directory = paths[0], paths[-1]
    folder = os.path.dirname(best)
    for one in RULE_SETS.values():
        path = os.path.join(folder, one.score_file)
        for former in former_top_tens(path, is_in_use=path == best):
            with suppress(OSError, NotATopTen):
                if _copy_scores(former, path, user, notify):
                    os.rename(former, safe.unused_name(former + ".moved"))
    # Scores from uvx follow their player to an install of their own, but only once, so that erasing
    # the file starts afresh. They are copied, since another command may still use them.
    mark = in_data_directory + COPIED
    are_uncopied = os.path.exists(in_data_directory) and not os.path.exists(mark)
    is_install = best != in_data_directory and not wrapper_command()
    if are_uncopied and is_install and safe.can_write(folder):
        with suppress(OSError, NotATopTen):
            if _copy_scores(in_data_directory, best, user, notify):
                safe.open_regular(mark, "x").close()
    return paths


def _copy_scores(source: str, target: str, user: User, notify: Notify) -> bool:
    """Add one file's scores to another that lacks them, and return whether the first had any."""
    if entries := read_entries(source):
        with locked_file(target, user, notify) as file:
            missing = Counter(entries) - Counter(file.ranking)
            file.write(merge(file.ranking, list(missing.elements())))
    return bool(entries)


def _path_in_use(paths: Sequence[str]) -> str:
    """Return the first path, unless it cannot be written and the fallback exists."""
    best, fallback = paths[0], paths[-1]
    place = best if os.path.exists(best) else os.path.dirname(best)
    return fallback if os.path.exists(fallback) and not safe.can_write(place) else best


def is_top_ten(path: str) -> bool:
    """Return whether a top-score file is at this path. A record may name any file at all."""
    with suppress(OSError, ValueError):
        read_entries(path)
        return os.path.getsize(path) > 0
    return False
