"""The one queue of writes that the disk has refused."""

import errno
import os
import sys
from contextlib import closing
from functools import partial
from unittest import mock

from tests.helpers.support import spawn
from yahtz.store.saver import Saver
from yahtz.user import User

ERRORS = {"full": errno.ENOSPC, "broken": errno.EIO}


def why_unsaved():
    """Return what another yahtz would say of this process's unsaved moves."""
    code = "import yahtz.store.saver as s; saver = s.Saver(s.User(), print, False); "
    code += f"saver.locks.take('own'); print(saver.why_unsaved({os.getpid()}))"
    return spawn("", "-c", code, program=[sys.executable]).out.strip()


def test_a_refused_write_is_reported_once_and_only_the_newest_is_made_again():
    notices, written, has_room = [], [], False

    def writing(text):
        def write():
            if not has_room:
                raise OSError(28, "No space left on device")
            written.append(text)

        return write

    with closing(Saver(User(), notices.append, at_terminal=False)) as saver:
        for path, text in (("a", "old"), ("b", "other"), ("a", "new"), ("c", "cancelled")):
            saver.save(path, writing(text))
        saver.cancel("c")
        assert not saver.flush()
        has_room = True
    assert written == ["new", "other"]
    assert notices == ["Cannot save to a (No space left on device). Play goes on."]


def test_a_failure_shows_to_others_until_every_write_is_made():
    full = {"a", "b"}

    def write(path):
        if path in full:
            raise OSError("no number")

    with closing(Saver(User(), print, at_terminal=False)) as saver:
        saver.save("fine", lambda: None)
        for path in "ab":
            saver.save(path, partial(write, path))
        full.remove("a")
        assert (saver.flush(), why_unsaved()) == (False, os.strerror(errno.EIO))
        full.clear()
        assert (saver.flush(), why_unsaved()) == (True, "")


def test_a_failure_shows_to_others_whatever_fails_or_succeeds_after_it():
    writes = {name: mock.Mock(side_effect=OSError(number, "")) for name, number in ERRORS.items()}
    with closing(Saver(User(), print, at_terminal=False)) as saver:
        for path, write in writes.items():
            saver.save(path, write)
        saver.save("fine", lambda: None)
        assert why_unsaved() == os.strerror(errno.ENOSPC)
        for write in writes.values():
            write.side_effect = None
        assert (saver.flush(), why_unsaved()) == (True, "")
